//! The stamp in a viewport: a ghost on the pointer, and a drag that fills.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use maquette_drafting::overlay::{self, ADDING, REMOVING, metres};
use maquette_drafting::{Options, Snap, WorkPlane, facing_axis, meet_plane, tidy};
use maquette_sdk::prelude::*;
use maquette_sdk::{Bounds, Pointer};

use crate::choice::Choice;
use crate::layout::{Module, Place, carried};
use crate::piece::{Copies, Piece};
use crate::stamp::{self, Site, TOOL};

const GHOST: Colour = Colour::hex(0xd8ecff).with_alpha(0.8);
/// More would slow the drag, and the outline shows the rest.
const MOST_GHOSTS: usize = 600;

pub fn register(plugin: &mut Plugin, copies: &Copies) {
    let (options, choice) = (stamp::options(), Choice::new(plugin, TOOL));
    let stamp = Stamp {
        options: options.clone(),
        choice: choice.clone(),
        copies: copies.clone(),
        site: None,
        touched: listen(plugin),
        start: None,
        under: None,
    };
    let stamp = Rc::new(RefCell::new(stamp));
    let (held, shown, chosen) = (stamp.clone(), options.clone(), choice.clone());
    plugin
        .tool(TOOL, move |viewport| held.borrow_mut().update(viewport))
        .modal("Stamp pieces", "stamp", "K")
        .help("Click or drag. Shift: a line of tiles, or a room of walls. R: turn. PageUp, PageDown: floor. X: erase. I: pick up a piece")
        .options(move |ui| {
            let pieces = chosen.pieces(ui.editor());
            let name = pieces.first().map_or("No piece".into(), |piece| piece.name(ui.editor()));
            ui.label(Widget::new(&name).strong(true));
            ui.command_icon("kits.stamp.turn");
            shown.show(ui, &["floor", "fill", "on_surface", "replace", "erase"]);
            Ok(())
        });
    options
        .switch(plugin, TOOL, "erase", "Erase pieces")
        .help("A stroke removes copies of this piece on this floor")
        .shortcut("X");

    let mut key = |id: &str, label, shortcut, icon, act: fn(&Stamp, Editor<'_>) -> Result| {
        let stamp = stamp.clone();
        let run = move |editor: Editor<'_>, _: &Value| act(&stamp.borrow(), editor);
        plugin.command(&format!("{TOOL}.{id}"), label, run).for_tool(TOOL).shortcut(shortcut).icon(icon);
    };
    key("turn", "Turn the piece", "R", "arrow-counter-clockwise", |stamp, _| stamp.turn(1));
    key("turn_back", "Turn the piece back", "Shift+R", "arrow-clockwise", |stamp, _| stamp.turn(3));
    key("up", "Stamp one floor higher", "PageUp", "arrow-up", |stamp, editor| stamp.climb(editor, 1.0));
    key("down", "Stamp one floor lower", "PageDown", "arrow-down", |stamp, editor| stamp.climb(editor, -1.0));
    key("pick", "Pick up the piece under the pointer", "I", "eyedropper", Stamp::pick);

    let (copies, settings) = (copies.clone(), options.names());
    plugin
        .command(TOOL, "Stamp", move |editor, arguments| stamp::command(editor, arguments, &options, &choice, &copies))
        .takes(["asset", "from", "to", "parent"])
        .takes(settings)
        .icon("stamp")
        .needs_arguments();
}

/// The objects that have changed since the site was surveyed, or `None` if it is better to start afresh.
type Touched = Rc<RefCell<Option<HashSet<Id>>>>;

fn listen(plugin: &mut Plugin) -> Touched {
    const MOST: usize = 50_000;
    let touched = Touched::default();
    let heard = touched.clone();
    plugin.on_changes(move |_, changes| {
        let heard = &mut *heard.borrow_mut();
        if let Some(ids) = heard {
            ids.extend(changes.created().chain(changes.deleted()).chain(changes.moved()));
            ids.extend(changes.changed().map(|(id, _)| id));
        }
        heard.take_if(|ids| changes.reset() || ids.len() > MOST);
    });
    touched
}

struct Stamp {
    options: Options,
    choice: Choice,
    copies: Copies,
    site: Option<Site>,
    touched: Touched,
    /// The viewport of the drag, and where it began.
    start: Option<(u64, DVec3)>,
    /// The ray through the pointer, when it was last in a viewport.
    under: Option<[DVec3; 2]>,
}

impl Stamp {
    fn turn(&self, by: i64) -> Result {
        self.options.set("turns", (self.options.get::<i64>("turns").rem_euclid(4) + by) % 4);
        Ok(())
    }

    /// By the piece's height, or by a grid step if it is flatter than that.
    fn climb(&self, editor: Editor<'_>, way: f64) -> Result {
        let grid = Snap::read(editor, false).grid;
        let storey = self.site.as_ref().map_or(grid, |site| (site.module.pitch.y / grid).round().max(1.0) * grid);
        self.options.set("floor", tidy(self.options.get::<f64>("floor") + way * storey));
        Ok(())
    }

    fn pick(&self, editor: Editor<'_>) -> Result {
        let hit = self.under.and_then(|[origin, direction]| editor.cast(origin, direction, &[]));
        let object = hit.map(|hit| crate::piece::whole(editor.object(hit.object)));
        let found = object.and_then(|object| Some((Piece::of_object(object)?, object.pose(Space::World))));
        let (piece, pose) = found.ok_or_else(|| Error::new("point at a model or a prefab to pick it up"))?;
        let facing = pose.rotation * DVec3::Z;
        self.options.set("turns", (facing.x.atan2(facing.z) / std::f64::consts::FRAC_PI_2).round() as i64);
        self.options.set("floor", tidy(pose.position.y));
        self.choice.set(editor, vec![piece]);
        Ok(())
    }

    fn update(&mut self, viewport: Viewport<'_>) -> Result<bool> {
        let start = self.start.take_if(|(id, _)| *id == viewport.id() || viewport.is_fresh());
        let start = start.filter(|_| !viewport.is_fresh()).map(|(_, start)| start);
        let Some(pointer) = viewport.pointer().filter(|pointer| !pointer.alt || start.is_some()) else {
            return Ok(false);
        };
        self.under = Some([pointer.ray_origin, pointer.ray_direction]);
        let snap = Snap::read(viewport.editor(), pointer.ctrl);
        let aim = self.survey(viewport.editor(), snap.grid).and_then(|()| self.aim(viewport, pointer, start));
        let (Ok(aim), Some(site)) = (&aim, &self.site) else {
            aim.err().inspect(|why| overlay::hint(viewport, pointer.position, why.message()));
            self.start = start.filter(|_| pointer.down).map(|start| (viewport.id(), start));
            return Ok(true);
        };
        let erases = self.options.get::<bool>("erase");
        let is_free = erases || self.options.get("on_surface") || !snap.on;
        let lattice = Snap { on: snap.on && !erases, grid: if is_free { snap.grid } else { site.module.step() } };
        let from = start.unwrap_or(lattice.point(*aim).with_y(aim.y));
        let (to, is_done) = (if start.is_some() { *aim } else { from }, start.is_some() && !pointer.down);
        if pointer.pressed || (start.is_some() && pointer.down) {
            self.start = Some((viewport.id(), from));
        }
        match erases {
            true => erase(viewport, pointer, site, [from, to], is_done)?,
            false => {
                overlay::grid(viewport, WorkPlane::level(from.y), from.with_y(0.0), lattice.grid, ADDING);
                self.lay(viewport, pointer, site, [from, to], is_done)?;
            }
        }
        Ok(true)
    }

    fn survey(&mut self, editor: Editor<'_>, grid: f64) -> Result {
        let piece = self.choice.pieces(editor).into_iter().next();
        let piece = piece.ok_or_else(|| Error::new("Choose a model or a prefab in Resources, or press I over one"))?;
        let module = Module::of(editor, &piece, grid)?;
        match (&mut self.site, self.touched.replace(Some(HashSet::new()))) {
            (Some(site), Some(touched)) if site.piece == piece && site.module == module => {
                // What is inside an object moves with it.
                let inside = touched.iter().flat_map(|&id| editor.descendants(Some(id)));
                let all: HashSet<Id> = inside.chain(touched.iter().copied()).collect();
                if !all.is_empty() {
                    site.update(editor, all, &self.copies);
                }
            }
            _ => self.site = Some(Site::survey(editor, piece, module, &self.copies)),
        }
        Ok(())
    }

    /// Where the pointer is on the floor. A drag stays at the height at which it began.
    fn aim(&self, viewport: Viewport<'_>, pointer: Pointer, start: Option<DVec3>) -> Result<DVec3> {
        if facing_axis(viewport).is_some_and(|axis| axis.y == 0.0) {
            return Err(Error::new("The floor is edge on in this view"));
        }
        let on_surface = start.is_none() && self.options.get("on_surface");
        let surface = on_surface.then(|| viewport.pick(pointer.ray_origin, pointer.ray_direction)).flatten();
        let floor = start.map_or(self.options.get("floor"), |start| start.y);
        let on_floor = || meet_plane(pointer, DVec3::Y * floor, DVec3::Y).map(|point| point.with_y(floor));
        let point = surface.map(|hit| hit.point.with_y((hit.point.y * 1e4).round() / 1e4)).or_else(on_floor);
        point.ok_or_else(|| Error::new(format!("The floor at {} m is not this way", metres(floor))))
    }

    fn lay(
        &self,
        viewport: Viewport<'_>,
        pointer: Pointer,
        site: &Site,
        [from, to]: [DVec3; 2],
        is_done: bool,
    ) -> Result {
        let (editor, start) =
            (viewport.editor(), Place { position: from, turns: self.options.get::<i64>("turns") % 4 });
        // The press may have been well off the place that it snapped to.
        let to = if from.distance(to) < site.module.step() * 0.75 { from } else { to };
        let places = match site.module.lay_out(start, to, stamp::fill(&self.options, site.module, pointer.shift)) {
            Ok(places) => places,
            Err(error) if is_done => return Err(error),
            Err(error) => {
                overlay::hint(viewport, pointer.position, error.message());
                return Ok(());
            }
        };
        let replaced = if self.options.get("replace") { site.replaced(editor, &places) } else { Vec::new() };
        if is_done {
            return editor.transact("Stamp", || {
                editor.delete(&replaced)?;
                site.stamp(editor, &places, None, &self.copies)
            });
        }
        let free: Vec<&Place> = places.iter().filter(|&&place| site.is_free(place)).collect();
        for place in free.iter().take(MOST_GHOSTS) {
            viewport.ghost(&site.piece.asset, Pose { scale: site.piece.scale, ..place.pose() }.to_affine(), GHOST);
        }
        let boxes = places.iter().map(|place| carried(site.module.bounds, place.pose()));
        if let Some(all) = boxes.reduce(|a, b| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) }) {
            let corners = footprint(all, from.y);
            overlay::outline(viewport, &corners, if free.is_empty() { REMOVING } else { ADDING });
            let [width, depth] = [all.size().x, all.size().z].map(|length| metres((length * 10.0).round() / 10.0));
            let hint = match (places.len(), free.len(), replaced.as_slice()) {
                (_, 0, _) => "Already there".into(),
                (1, _, []) => return Ok(()),
                (1, _, [old, ..]) => format!("Replaces {}", editor.object(*old).name()),
                (_, count, []) => format!("{count} new, {width} × {depth} m"),
                (_, count, old) => format!("{count} new, replacing {}, {width} × {depth} m", old.len()),
            };
            overlay::hint(viewport, pointer.position, &hint);
        }
        Ok(())
    }
}

fn erase(viewport: Viewport<'_>, pointer: Pointer, site: &Site, [from, to]: [DVec3; 2], is_done: bool) -> Result {
    let editor = viewport.editor();
    if is_done {
        return editor.transact("Erase pieces", || site.erase(editor, from, to));
    }
    let doomed = site.within(editor, from, to);
    doomed
        .iter()
        .take(MOST_GHOSTS)
        .for_each(|&(_, bounds)| overlay::fill(viewport, &footprint(bounds, from.y), REMOVING));
    overlay::outline(viewport, &footprint(Bounds { min: from, max: to }, from.y), REMOVING);
    overlay::hint(viewport, pointer.position, &format!("Erase {} × {}", doomed.len(), site.piece.name(editor)));
    Ok(())
}

fn footprint(bounds: Bounds, floor: f64) -> [DVec3; 4] {
    WorkPlane::level(floor).rectangle(bounds.min.with_y(0.0), bounds.max.with_y(0.0))
}
