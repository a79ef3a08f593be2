//! The scatter brush in a viewport.

use maquette_drafting::Options;
use maquette_drafting::overlay::{self, ADDING, REMOVING};
use maquette_sdk::prelude::*;

use crate::choice::Choice;
use crate::piece::Copies;
use crate::scatter::{self, Field, TOOL, Touch};

pub fn register(plugin: &mut Plugin, copies: &Copies) {
    let (options, choice) = (scatter::options(), Choice::new(plugin, TOOL));
    let mut brush =
        Brush { options: options.clone(), choice: choice.clone(), copies: copies.clone(), field: None, stroke: None };
    let (shown, chosen) = (options.clone(), choice.clone());
    plugin
        .tool(TOOL, move |viewport| brush.update(viewport))
        .modal("Scatter props", "spray-bottle", "Shift+K")
        .help("Choose props in Resources, then drag over a surface. Shift: erase. [ and ]: radius")
        .options(move |ui| {
            let held = match chosen.pieces(ui.editor()).as_slice() {
                [] => "No props".into(),
                [one] => one.name(ui.editor()).into(),
                many => format!("{} props", many.len()),
            };
            ui.label(Widget::new(&held).strong(true));
            shown.show(ui, &["radius", "density", "spacing", "erase"]);
            ui.menu("More", |ui| {
                ["size", "vary", "turn", "slope", "seed", "lean"].iter().try_for_each(|&name| {
                    ui.row(Widget::new("").id(name), |ui| {
                        shown.show(ui, &[name]);
                        Ok(())
                    })
                })
            })
        });
    options
        .switch(plugin, TOOL, "erase", "Erase props")
        .help("A stroke removes the chosen props, and nothing else")
        .shortcut("X");
    for (id, label, key, factor) in
        [("smaller", "Smaller brush", "OpenBracket", 0.8), ("larger", "Larger brush", "CloseBracket", 1.25)]
    {
        let options = options.clone();
        let resize = move |_: Editor<'_>, _: &Value| {
            options.set("radius", ((options.get::<f64>("radius") * factor * 100.0).round() / 100.0).clamp(0.05, 200.0));
            Ok(())
        };
        plugin.command(&format!("{TOOL}.{id}"), label, resize).for_tool(TOOL).shortcut(key);
    }
    let (copies, settings) = (copies.clone(), options.names());
    plugin
        .command(TOOL, "Scatter", move |editor, arguments| {
            scatter::command(editor, arguments, &options, &choice, &copies)
        })
        .takes(["assets", "points", "normal", "parent"])
        .takes(settings)
        .icon("spray-bottle")
        .needs_arguments();
}

struct Brush {
    options: Options,
    choice: Choice,
    copies: Copies,
    /// With the revision of the scene that it knows.
    field: Option<(u64, Field)>,
    /// With the viewport that it is in.
    stroke: Option<(u64, Gesture)>,
}

impl Brush {
    fn update(&mut self, viewport: Viewport<'_>) -> Result<bool> {
        let (editor, pointer) = (viewport.editor(), viewport.pointer());
        let stroke = self.stroke.take_if(|(id, _)| *id == viewport.id()).map(|(_, gesture)| gesture);
        let Some(pointer) = pointer.filter(|pointer| !pointer.alt || stroke.is_some()) else {
            return stroke.map_or(Ok(()), |stroke| stroke.commit(editor)).map(|()| false);
        };
        let (pieces, revision) = (self.choice.pieces(editor), self.copies.revision());
        if pieces.is_empty() {
            overlay::hint(viewport, pointer.position, "Choose models or prefabs in Resources");
            return Ok(true);
        }
        self.field
            .take_if(|(at, field)| stroke.is_none() && (pointer.pressed || *at != revision || field.pieces != pieces));
        let (_, field) = self.field.get_or_insert_with(|| (revision, Field::new(pieces, &self.options, &self.copies)));
        let (touch, erases) = (
            field.touch(editor, pointer.ray_origin, pointer.ray_direction),
            self.options.get::<bool>("erase") != pointer.shift,
        );
        touch.inspect(|&touch| {
            ring(viewport, touch, self.options.get("radius"), if erases { REMOVING } else { ADDING })
        });
        let stroke = match stroke {
            Some(stroke) => stroke,
            None if pointer.pressed => Gesture::begin(editor, if erases { "Erase props" } else { "Scatter" })?,
            None => return Ok(true),
        };
        if touch.is_none() {
            field.lift();
        }
        let sweep = || touch.map_or(Ok(()), |touch| field.sweep(editor, touch, erases, None));
        let swept = stroke.update(editor, sweep);
        match swept {
            Ok(true) if pointer.down => self.stroke = Some((viewport.id(), stroke)),
            _ => stroke.commit(editor)?,
        }
        swept.map(|_| true)
    }
}

fn ring(viewport: Viewport<'_>, touch: Touch, radius: f64, colour: Colour) {
    let (u, v) = touch.normal.any_orthonormal_pair();
    let corner = |step: i32| {
        let way = DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 48.0) * radius;
        touch.point + u * way.x + v * way.y
    };
    let corners: Vec<DVec3> = (0..48).map(corner).collect();
    overlay::fill(viewport, &corners, colour);
    overlay::outline(viewport, &corners, colour);
    viewport.line(touch.point, touch.point + touch.normal * radius / 4.0, colour, 1.5);
}
