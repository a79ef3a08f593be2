//! Giving faces materials: by a drop, a brush or a command.

use maquette_drafting::Options;
use maquette_drafting::overlay::{self, ADDING};
use maquette_sdk::Hit;
use maquette_sdk::model::Argument;
use maquette_sdk::model::asset;
use maquette_sdk::prelude::*;

use crate::face::Face;
use crate::shape::{self, MATERIAL};
use crate::spot::Spot;

const TOOL: &str = "blockout.paint";

pub fn register(plugin: &mut Plugin) {
    let options =
        Options::new([Property::asset(MATERIAL, asset::MATERIAL, "").help("With none, the brush clears faces")]);
    let mut brush = Brush { options: options.clone(), chosen: None, stroke: None };
    plugin
        .tool(TOOL, move |viewport| brush.update(viewport))
        .modal("Paint faces", "paint-roller", "Alt+B")
        .help("Choose a material in Resources, then click or drag over faces. Shift: the whole shape. Ctrl: pick up")
        .options(move |ui| {
            options.show(ui, &[MATERIAL]);
            Ok(())
        });
    plugin.command(TOOL, "Set face material", command).takes(["ids", "face", MATERIAL]).needs_arguments();
}

fn is_material(editor: Editor<'_>, reference: &str) -> bool {
    editor.asset_kind(reference).is_some_and(|kind| kind == asset::MATERIAL)
}

/// With no face, the whole shape.
fn paint(shape: Object<'_>, face: Option<Face>, material: &str) -> Result {
    if face.is_none() {
        let own = Face::ALL.map(Face::property).into_iter().filter(|name| !shape.text(name).is_empty());
        own.into_iter().try_for_each(|name| shape.set(&name, Value::asset("")))?;
    }
    shape.set(&face.map_or(MATERIAL.into(), Face::property), Value::asset(material))
}

pub fn dropped(shape: Object<'_>, asset: &str, hit: Hit) -> Result<bool> {
    let editor = shape.editor();
    let spot = Spot::of(editor, hit).filter(|_| is_material(editor, asset) && !shape::is_cutter(shape));
    Ok(spot.map(|spot| paint(editor.object(spot.owner), Some(spot.face), asset)).transpose()?.is_some())
}

fn command(editor: Editor<'_>, arguments: &Value) -> Result {
    let arguments = Arguments::of(arguments);
    let material: Text = arguments.required(MATERIAL)?;
    if !material.is_empty() && !is_material(editor, &material) {
        return Err(Error::new(format!("{material} is not a material")));
    }
    let face = arguments.optional::<Text>("face")?.map(|name| Face::named(&name, &Face::ALL)).transpose()?;
    shape::meant(editor, arguments, "ids")?.into_iter().try_for_each(|id| paint(editor.object(id), face, &material))
}

struct Brush {
    options: Options,
    /// What the browser had chosen when last asked.
    chosen: Option<Value>,
    /// With the viewport that it is in.
    stroke: Option<(u64, Gesture)>,
}

impl Brush {
    fn update(&mut self, viewport: Viewport<'_>) -> Result<bool> {
        let (editor, pointer) = (viewport.editor(), viewport.pointer());
        self.follow_browser(editor);
        let is_down = pointer.is_some_and(|pointer| pointer.down);
        if let Some((_, stroke)) = self.stroke.take_if(|(id, _)| *id == viewport.id() && !is_down) {
            stroke.commit(editor)?;
        }
        let Some(pointer) = pointer.filter(|pointer| !pointer.alt) else { return Ok(false) };
        let Some(spot) = Spot::under(viewport, pointer) else { return Ok(true) };
        let (owner, material) = (editor.object(spot.owner), self.options.get::<Text>(MATERIAL));
        if pointer.pressed && pointer.ctrl {
            let worn = [spot.face.property().as_str(), MATERIAL].map(|name| owner.text(name));
            self.options.set(MATERIAL, Value::asset(worn.into_iter().find(|one| !one.is_empty()).unwrap_or_default()));
        } else if pointer.pressed {
            self.stroke = Some((viewport.id(), Gesture::begin(editor, "Paint faces")?));
        }
        match &self.stroke {
            Some((_, stroke)) => {
                stroke.update(editor, || paint(owner, (!pointer.shift).then_some(spot.face), &material))?;
            }
            None => spot.polygons.iter().for_each(|corners| overlay::fill(viewport, corners, ADDING)),
        }
        let name = if material.is_empty() { "Clear" } else { asset::stem(&material) };
        let hint = match (pointer.ctrl, pointer.shift) {
            (true, _) => "Pick up".into(),
            (_, true) => format!("{name}: every face"),
            _ => format!("{name}: {}", spot.face.name()),
        };
        overlay::hint(viewport, pointer.position, &hint);
        Ok(true)
    }

    fn follow_browser(&mut self, editor: Editor<'_>) {
        let chosen = editor.setting(settings::CHOSEN_ASSETS);
        if chosen != self.chosen {
            let assets = chosen.as_ref().and_then(Vec::<Text>::read).unwrap_or_default();
            if let Some(material) = assets.into_iter().find(|one| is_material(editor, one)) {
                self.options.set(MATERIAL, Value::asset(material));
            }
            self.chosen = chosen;
        }
    }
}
