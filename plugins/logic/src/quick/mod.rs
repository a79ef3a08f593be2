//! The quick way: a viewport tool that makes nodes from a drag between two objects.

mod arrows;
mod options;
mod rule;

use std::cell::RefCell;
use std::rc::Rc;

use maquette_sdk::Pointer;
use maquette_sdk::prelude::*;

use self::rule::{Rule, Verb, verbs};
use crate::library::{Library, caption, is_part};
use crate::look::properties_of;
use crate::types::{LOGIC, SET_PROPERTY};

pub const TOOL: &str = "logic.link";
const IN_HAND: Colour = Colour::hex(0xffa53d);
/// How near the pointer must be to a sprite, in points.
const SPRITE_REACH: f64 = 13.0;

type Pairs = Vec<(Id, Id)>;

#[derive(Default)]
struct Linker {
    library: Rc<Library>,
    /// The object that the drag began on.
    dragged: Option<Id>,
    /// The rule that is being chosen, and the objects that its drag began and ended on.
    pending: Option<(Rule, [Id; 2])>,
    /// The objects that logic joins already, and those shown as sprites. `None` once the scene has changed.
    known: Option<(Pairs, Vec<Id>)>,
}

/// What is meant by a piece: the selected object that it is in, or else its prefab's instance, or else itself.
fn meant(editor: Editor<'_>, hit: Id) -> Id {
    let selected = editor.lineage(hit).find(|&id| editor.object(id).info().is_some_and(|info| info.selected));
    selected.or_else(|| editor.lineage(hit).find(|&id| !is_part(editor, id))).unwrap_or(hit)
}

fn under(viewport: Viewport<'_>, pointer: Pointer, sprites: &[Id]) -> Option<Id> {
    let distance = |&id: &Id| {
        Some((
            viewport.project(viewport.editor().object(id).pose(Space::World).position)?.distance(pointer.position),
            id,
        ))
    };
    let near = sprites.iter().filter_map(distance).filter(|(distance, _)| *distance <= SPRITE_REACH);
    let sprite = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
    sprite.or_else(|| Some(viewport.editor().touch(pointer.ray_origin, pointer.ray_direction)?.object))
}

impl Linker {
    /// What is solid is used and opens. What is not, such as a trigger or a lamp, is entered and has a property set.
    fn guess(&self, editor: Editor<'_>, hits: [Id; 2]) -> Result<Rule> {
        let (catalogue, [source, target]) = (self.library.catalogue(editor)?, hits.map(|hit| meant(editor, hit)));
        let [solid_source, solid_target] = hits.map(|hit| !editor.triangles(hit).is_empty());
        let verb = |cause, liked: &str| {
            let first = || verbs(&catalogue, cause).into_iter().flat_map(|(_, verbs)| verbs).next();
            Verb::find(&catalogue, cause, liked, None)
                .or_else(first)
                .ok_or_else(|| Error::new("no plugin gives nodes to link objects with"))
        };
        let settable = properties_of(editor.object(target))
            .into_iter()
            .find(|one| matches!(one.default, Value::Bool(_) | Value::Number(_)));
        let settable = settable.filter(|_| !solid_target);
        let cause = verb(true, if solid_source { "logic.on_use" } else { "logic.on_enter" })?;
        let effect = verb(false, if settable.is_some() { SET_PROPERTY } else { "logic.door" })?;
        let mut rule = Rule { source, cause, target, effect, values: Vec::new(), delay: 0.0, once: false };
        settable
            .filter(|_| rule.effect.type_id == SET_PROPERTY)
            .inspect(|property| rule.aim_at(editor, &property.name));
        Ok(rule)
    }

    fn update(&mut self, viewport: Viewport<'_>) -> Result<bool> {
        let editor = viewport.editor();
        if viewport.is_fresh() {
            (self.dragged, self.pending) = (None, None);
        }
        self.pending.take_if(|(_, hits)| hits.iter().any(|&id| editor.object(id).info().is_none()));
        let (linked, sprites) = match self.known.take() {
            Some(known) => known,
            None => (arrows::linked(editor, &self.library)?, editor.sprites().into_iter().take(2_000).collect()),
        };
        let ends = |from, to| arrows::anchor(viewport, from).zip(arrows::anchor(viewport, to));
        linked
            .iter()
            .filter_map(|(from, to)| ends(*from, *to))
            .for_each(|(from, to)| _ = arrows::arrow(viewport, from, to, 2.0, LOGIC));
        let pointed = viewport.pointer().map(|pointer| (pointer, under(viewport, pointer, &sprites)));
        self.known = Some((linked, sprites));
        if let Some((pointer, hit)) = pointed {
            self.point(viewport, pointer, hit)?;
        }
        if let Some((rule, _)) = &self.pending
            && let Some((from, to)) = ends(rule.source, rule.target)
        {
            let (middle, catalogue) =
                (arrows::arrow(viewport, from, to, 3.0, IN_HAND), self.library.catalogue(editor)?);
            let (cause, effect) = (rule.cause.label(&catalogue), rule.effect_label(&catalogue));
            viewport.label(
                DVec2::new(middle.x - 100.0, middle.y.min(from.y).min(to.y) - 60.0).max(DVec2::new(8.0, 36.0)),
                &format!("{cause}, then {effect}\nChange it above, and press Enter"),
            );
        }
        Ok(pointed.is_some())
    }

    fn point(&mut self, viewport: Viewport<'_>, pointer: Pointer, hit: Option<Id>) -> Result {
        let editor = viewport.editor();
        if pointer.pressed {
            (self.dragged, self.pending) = (hit, None);
        }
        if let Some(source) = self.dragged.take_if(|_| !pointer.down) {
            self.pending = hit
                .map(|target| self.guess(editor, [source, target]).map(|rule| (rule, [source, target])))
                .transpose()?;
            return Ok(());
        }
        if let Some(from) = self.dragged.and_then(|source| arrows::anchor(viewport, meant(editor, source))) {
            arrows::arrow(viewport, from, pointer.position, 3.0, IN_HAND);
        }
        if let Some(id) = hit.filter(|_| self.pending.is_none()).map(|hit| meant(editor, hit)) {
            arrows::anchor(viewport, id).inspect(|centre| arrows::ring(viewport, *centre, 9.0, IN_HAND));
            viewport.label(pointer.position + DVec2::splat(16.0), &caption(editor, id));
        }
        Ok(())
    }

    fn options(&mut self, ui: &mut Ui<'_>) -> Result {
        let editor = ui.editor();
        let Some((rule, hits)) = &mut self.pending else {
            ui.label(Widget::new("Drag from the cause to what it acts on").dim(true));
            ui.command("logic.edit");
            return Ok(());
        };
        rule.edit(ui, &*self.library.catalogue(editor)?, *hits)?;
        if ui.button(Widget::new("Add").icon("check").tooltip("Make the nodes (Enter)")).clicked() {
            self.accept(editor)
        } else {
            Ok(())
        }
    }

    fn accept(&mut self, editor: Editor<'_>) -> Result {
        let (rule, _) = self.pending.as_ref().ok_or_else(|| Error::new("drag from one object to another first"))?;
        add(editor, &self.library, rule)?;
        self.pending = None;
        Ok(())
    }
}

fn add(editor: Editor<'_>, library: &Library, rule: &Rule) -> Result {
    library.open.set(Some(rule.make(editor, &*library.catalogue(editor)?)?));
    Ok(())
}

pub fn register(plugin: &mut Plugin, library: &Rc<Library>) {
    let linker = Rc::new(RefCell::new(Linker { library: library.clone(), ..Linker::default() }));
    let [updated, drawn, told] = [(); 3].map(|()| linker.clone());
    plugin
        .tool(TOOL, move |viewport| updated.borrow_mut().update(viewport))
        .modal("Link", "lightning", "Shift+L")
        .help("Drag from one object to another, choose \"when this, do that\" above, and press Enter")
        .options(move |ui| drawn.borrow_mut().options(ui));
    plugin.on_changes(move |_, changes| {
        if changes.tree() || changes.changed().next().is_some() {
            told.borrow_mut().known = None;
        }
    });
    plugin
        .command("logic.accept_link", "Add the link", move |editor, _| linker.borrow_mut().accept(editor))
        .help("Makes nodes of the rule in the row above the viewport")
        .for_tool(TOOL)
        .shortcut("Enter");
    let library = library.clone();
    let when = move |editor: Editor<'_>, given: &Value| {
        add(editor, &library, &Rule::read(editor, &*library.catalogue(editor)?, given)?)
    };
    plugin
        .command("logic.link", "Link objects", when)
        .takes(["source", "event", "output", "target", "action", "input", "values", "delay", "once"])
        .needs_arguments();
}
