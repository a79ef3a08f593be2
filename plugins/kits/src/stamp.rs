//! Stamping and erasing pieces, and the command that does it for a script.

use std::collections::HashMap;

use maquette_drafting::{Options, Snap, take_up};
use maquette_sdk::Bounds;
use maquette_sdk::prelude::*;

use crate::choice::Choice;
use crate::layout::{Fill, Module, Place, carried};
use crate::nearby::Nearby;
use crate::piece::{Copies, Piece, is_erasable, pose_of};

pub const TOOL: &str = "kits.stamp";
/// A piece is a double if a copy already takes this much of its box. Walls that cross take less.
const DOUBLE: f64 = 0.45;
/// A piece replaces another if they share this much of the larger one's box.
const ALIKE: f64 = 0.7;

pub fn options() -> Options {
    Options::new([
        Property::number("floor", 0.0).range(-1e6..=1e6).unit("m").help("The height to stamp at (PageUp, PageDown)"),
        Property::choice("fill", &["auto", "line", "rectangle", "outline"])
            .help("Auto lays walls in a line and tiles in a rectangle. With Shift, walls make a room and tiles a line"),
        Property::bool("on_surface", false).help("Stands the piece on whatever is under the pointer, not on the floor"),
        Property::bool("replace", true)
            .help("Takes away another piece that fills the same box, as a wall does a doorway's"),
        Property::bool("erase", false).help("Erases copies of the piece on this floor (X)"),
        Property::int("turns", 0),
    ])
}

pub fn fill(options: &Options, module: Module, other: bool) -> Fill {
    match options.get::<Text>("fill").as_str() {
        "line" => Fill::Line,
        "rectangle" => Fill::Rectangle,
        "outline" => Fill::Outline,
        _ => module.natural_fill(other),
    }
}

/// A piece, and where its copies stand.
pub struct Site {
    pub piece: Piece,
    pub module: Module,
    standing: Nearby<(Id, Pose, Bounds)>,
    /// Other pieces of about its size.
    rivals: Nearby<(Id, Bounds)>,
    /// Where each of both is listed.
    centres: HashMap<Id, DVec3>,
    /// The assets that they show.
    roles: HashMap<Text, Role>,
}

/// What an asset is to a piece.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Copy,
    /// With the box around it.
    Rival(Bounds),
}

impl Site {
    pub fn survey(editor: Editor<'_>, piece: Piece, module: Module, copies: &Copies) -> Self {
        let reach = module.bounds.size().max_element();
        let (standing, rivals) = (Nearby::new(reach), Nearby::new(reach));
        let mut site = Self { piece, module, standing, rivals, centres: HashMap::new(), roles: HashMap::new() };
        site.update(editor, [], copies);
        site
    }

    /// Looks again at these objects, and at those whose asset has come to matter, as when it has finished loading.
    pub fn update(&mut self, editor: Editor<'_>, touched: impl IntoIterator<Item = Id>, copies: &Copies) {
        let assets = copies.assets(editor).into_iter();
        let roles = assets.filter_map(|asset| self.role_of(editor, &asset).map(|role| (asset, role))).collect();
        let old = std::mem::replace(&mut self.roles, roles);
        for (asset, role) in self.roles.clone().into_iter().filter(|(asset, role)| old.get(asset) != Some(role)) {
            for (id, pose) in copies.showing(editor, |reference| reference == asset) {
                self.list(id, Some((role, pose)));
            }
        }
        for object in touched.into_iter().map(|id| editor.object(id)) {
            let role = copies.asset_of(object).and_then(|asset| self.roles.get(&asset).copied());
            self.list(object.id(), role.and_then(|role| Some((role, pose_of(object)?))));
        }
    }

    fn role_of(&self, editor: Editor<'_>, reference: &str) -> Option<Role> {
        if self.piece.is(editor, reference) {
            return Some(Role::Copy);
        }
        let length = self.module.asset_bounds.size().max_element();
        let fits = |other: &Bounds| (ALIKE..=1.0 / ALIKE).contains(&(other.size().max_element() / length));
        editor.asset_bounds(reference).filter(fits).map(Role::Rival)
    }

    /// Lists an object as it is now, or takes it off the lists.
    fn list(&mut self, id: Id, now: Option<(Role, Pose)>) {
        if let Some(centre) = self.centres.remove(&id) {
            self.standing.remove(centre, |one| one.0 == id);
            self.rivals.remove(centre, |one| one.0 == id);
        }
        let Some((role, pose)) = now else { return };
        let bounds = carried(if let Role::Rival(own) = role { own } else { self.module.asset_bounds }, pose);
        self.centres.insert(id, bounds.centre());
        match role {
            Role::Copy => self.standing.add(bounds.centre(), (id, pose, bounds)),
            Role::Rival(_) => self.rivals.add(bounds.centre(), (id, bounds)),
        }
    }

    /// The other pieces that copies at these places would replace.
    pub fn replaced(&self, editor: Editor<'_>, places: &[Place]) -> Vec<Id> {
        let boxes =
            places.iter().filter(|&&place| self.is_free(place)).map(|one| carried(self.module.bounds, one.pose()));
        let alike = |new: Bounds| self.rivals.around(new.centre()).filter(move |(_, old)| shared(new, *old) >= ALIKE);
        boxes.flat_map(alike).map(|&(id, _)| id).filter(|&id| is_erasable(editor.object(id))).collect()
    }

    pub fn is_free(&self, place: Place) -> bool {
        let new = carried(self.module.bounds, place.pose());
        self.standing.around(new.centre()).all(|&(.., old)| shared(new, old) < DOUBLE)
    }

    /// Adds a piece at each place that is free, and selects them.
    pub fn stamp(&self, editor: Editor<'_>, places: &[Place], parent: Option<Id>, copies: &Copies) -> Result {
        let free = places.iter().filter(|&&place| self.is_free(place));
        let added: Vec<Id> =
            free.map(|place| self.piece.place(editor, place.pose(), parent, copies)).collect::<Result<_>>()?;
        if added.is_empty() { Ok(()) } else { editor.select(&added) }
    }

    /// The copies that reach into a rectangle, on the floor that `from` is on.
    pub fn within(&self, editor: Editor<'_>, from: DVec3, to: DVec3) -> Vec<(Id, Bounds)> {
        let (min, max, headroom) = (from.min(to), from.max(to), (self.module.pitch.y / 2.0).max(0.25));
        let is_within = |&&(id, pose, bounds): &&(Id, Pose, Bounds)| {
            [0, 2].iter().all(|&axis| bounds.min[axis] < max[axis] && bounds.max[axis] > min[axis])
                && (pose.position.y - from.y).abs() < headroom
                && is_erasable(editor.object(id))
        };
        let mut found: Vec<_> = self.standing.all().filter(is_within).map(|&(id, _, bounds)| (id, bounds)).collect();
        found.sort_by_key(|&(id, _)| id);
        found
    }

    pub fn erase(&self, editor: Editor<'_>, from: DVec3, to: DVec3) -> Result {
        editor.delete(&self.within(editor, from, to).into_iter().map(|(id, _)| id).collect::<Vec<_>>())
    }
}

/// How much of the larger box the two share. The larger is the measure, so that a small piece may stand in a large one.
fn shared(a: Bounds, b: Bounds) -> f64 {
    let both = (a.max.min(b.max) - a.min.max(b.min)).max(DVec3::ZERO).element_product();
    both / a.size().element_product().max(b.size().element_product())
}

/// With `from` it makes one stroke. Without, it takes the tool up with these options.
pub fn command(editor: Editor<'_>, arguments: &Value, held: &Options, choice: &Choice, copies: &Copies) -> Result {
    let arguments = Arguments::of(arguments);
    let named = arguments.optional::<Text>("asset")?.map(|asset| Piece::of_asset(editor, &asset)).transpose()?;
    let Some(from) = arguments.optional::<DVec3>("from")? else {
        held.take(arguments)?;
        named.into_iter().for_each(|piece| choice.set(editor, vec![piece]));
        return take_up(editor, TOOL);
    };
    let options = held.defaults();
    options.take(arguments)?;
    let piece = named.or_else(|| choice.pieces(editor).into_iter().next());
    let piece = piece.ok_or_else(|| Error::new("give an `asset`, or choose a model or prefab first"))?;
    let module = Module::of(editor, &piece, Snap::read(editor, false).grid)?;
    let (site, to) = (Site::survey(editor, piece, module, copies), arguments.optional("to")?.unwrap_or(from));
    let from = from + DVec3::Y * options.get::<f64>("floor");
    if options.get("erase") {
        return site.erase(editor, from, to);
    }
    let start = Place { position: from, turns: options.get::<i64>("turns").rem_euclid(4) };
    let places = module.lay_out(start, to, fill(&options, module, false))?;
    if options.get("replace") {
        editor.delete(&site.replaced(editor, &places))?;
    }
    site.stamp(editor, &places, arguments.optional("parent")?, copies)
}
