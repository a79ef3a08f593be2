//! The player in a 2D scene, who moves, touches and uses.

use std::collections::BTreeSet;

use maquette_sdk::prelude::*;
use maquette_tile_logic::Solidity;
use maquette_tiles::schema;

use crate::body::{Area, Body, Shape, X, Y};
use crate::camera::Follower;
use crate::figure::Figure;
use crate::parts::{SIDE_VIEW, is_of};
use crate::side_view::{Intent, Jumper};
use crate::surroundings::{Extent, Surroundings};
use crate::top_down;

/// How far it looks for room when it is put inside something, in metres.
const SEARCH: f64 = 12.0;
/// It is brought back once it is this far below every map, or has fallen for this long where there is none.
const LOST_METRES: f64 = 2.0;
const LOST_SECONDS: f64 = 4.0;

pub struct Character {
    pub id: Id,
    /// Where a level test is steering it.
    pub goal: Option<DVec2>,
    /// `None` if it is seen from above.
    pub jumper: Option<Jumper>,
    body: Body,
    /// Where it comes back after a fall.
    home: DVec2,
    facing: DVec2,
    /// The last map that it was in.
    map: Option<Extent>,
    surroundings: Surroundings,
    camera: Follower,
    figure: Option<Figure>,
    contacts: BTreeSet<Id>,
    was_using: bool,
    /// It is inside something, with no room nearby.
    is_walled_in: bool,
}

impl Character {
    pub fn new(character: Object<'_>) -> Result<Self> {
        let (id, feet) = (character.id(), character.pose(Space::World).position.truncate());
        let jumper = is_of(character, &[SIDE_VIEW]).then(Jumper::default);
        let (body, surroundings) =
            (Body { feet, size: box_size(character) }, Surroundings::new(character.editor(), id)?);
        let map = surroundings.map_at(body.area().centre());
        let camera = Follower { aim: body.area().centre() };
        camera.show(character, map)?;
        let (facing, figure) = (if jumper.is_some() { DVec2::X } else { DVec2::NEG_Y }, Figure::of(character)?);
        let (goal, contacts, was_using, is_walled_in) = Default::default();
        Ok(Self {
            id,
            goal,
            jumper,
            body,
            home: feet,
            facing,
            map,
            surroundings,
            camera,
            figure,
            contacts,
            was_using,
            is_walled_in,
        })
    }

    pub fn remember_place(&mut self) {
        self.home = self.body.feet;
    }

    pub fn tick(&mut self, editor: Editor<'_>, seconds: f64, changes: Changes<'_>) -> Result {
        let character = editor.object(self.id);
        let was = character.pose(Space::World).position;
        self.body.size = box_size(character);
        self.surroundings.follow(editor, changes)?;
        let is_placed = changes.changed().any(|(id, name)| id == self.id && name == names::POSITION);
        if is_placed || was.truncate().distance(self.body.feet) > 1e-4 {
            self.put(was.truncate());
        }
        if changes.tree() || changes.changed().any(|(_, name)| name == "tileset") {
            self.figure = Figure::of(character)?;
        }
        let number = |name| character.get::<f64>(name).unwrap_or_default().clamp(0.0, 100.0);
        let pace = number("speed") + self.jumper.as_ref().map_or(0.0, |jumper| jumper.velocity.length());
        let horizon = 2.0 + number("reach") + pace * seconds;
        let mut shapes = self.surroundings.near(editor, self.body.area().grown(horizon))?;

        let (start, step) = (self.body.feet, self.step(editor, number("speed") * seconds));
        let actions: &[&str] = if let Some(jumper) = &mut self.jumper {
            let (jump, down) = (held(editor, &["Space", "W", "ArrowUp"]), held(editor, &["S", "ArrowDown"]));
            let speed = step.x / seconds;
            jumper.tick(character, &mut self.body, &shapes, &Intent { speed, jump, down }, seconds);
            match jumper.ground {
                None if jumper.velocity.y > 0.0 => &["jump", "walk", "idle"],
                None => &["fall", "jump", "walk", "idle"],
                Some(_) if step.x != 0.0 => &["walk", "idle"],
                Some(_) => &["idle"],
            }
        } else {
            shapes.retain(|shape| shape.solidity != Solidity::OneWay);
            self.body.give_way(&shapes, None);
            top_down::walk(&mut self.body, &shapes, step);
            if step == DVec2::ZERO { &["idle"] } else { &["walk", "idle"] }
        };
        self.keep_to_the_maps(start);
        self.get_free(editor, &shapes)?;
        if self.body.feet.distance(start) > 1.0 {
            shapes = self.surroundings.near(editor, self.body.area().grown(horizon))?;
        }
        if step != DVec2::ZERO {
            let is_sideways = step.x.abs() >= step.y.abs() * 0.99;
            self.facing = if is_sideways { DVec2::X * step.x.signum() } else { DVec2::Y * step.y.signum() };
        }

        if self.body.feet.distance(was.truncate()) > 1e-7 {
            editor.write_in_play(self.id, names::POSITION, self.body.feet.extend(was.z), Space::World)?;
        }
        self.figure.iter().try_for_each(|figure| figure.show(editor, actions, self.facing))?;
        self.touch(editor, &shapes)?;
        let using = held(editor, &["E", "Enter"]);
        if !std::mem::replace(&mut self.was_using, using) && using {
            self.at_hand(editor, &shapes, number("reach")).map(|used| editor.report_use(used, self.id)).transpose()?;
        }
        self.camera.follow(self.body.area().centre(), number("camera_lag"), seconds);
        self.camera.show(character, self.map)
    }

    /// Where the keys or a test would have it go in this tick.
    fn step(&self, editor: Editor<'_>, stride: f64) -> DVec2 {
        let way = |more, less| f64::from(held(editor, more)) - f64::from(held(editor, less));
        let keys =
            DVec2::new(way(&["D", "ArrowRight"], &["A", "ArrowLeft"]), way(&["W", "ArrowUp"], &["S", "ArrowDown"]));
        let plane = if self.jumper.is_some() { DVec2::X } else { DVec2::ONE };
        match self.goal {
            Some(goal) => ((goal - self.body.feet) * plane).clamp_length_max(stride),
            None => (keys * plane).normalize_or_zero() * stride,
        }
    }

    fn put(&mut self, feet: DVec2) {
        (self.body.feet, self.is_walled_in) = (feet, false);
        self.jumper.iter_mut().for_each(Jumper::stop);
        self.camera.aim = self.body.area().centre();
        self.map = self.surroundings.map_at(self.camera.aim);
    }

    /// A map's sides are walls, except where another map adjoins. Seen from the side, its top and bottom are open.
    fn keep_to_the_maps(&mut self, start: DVec2) {
        let from = Body { feet: start, ..self.body }.area().centre();
        self.map = self.surroundings.map_at(from).or(self.map);
        let axes: &[usize] = if self.jumper.is_some() { &[X] } else { &[X, Y] };
        for (map, &axis) in
            self.map.iter().filter(|map| !map.is_infinite).flat_map(|map| axes.iter().map(move |axis| (map, axis)))
        {
            let area = self.body.area();
            for (edge, over) in [
                (area.least, (area.least - map.area.least)[axis].min(0.0)),
                (area.most, (area.most - map.area.most)[axis].max(0.0)),
            ] {
                let mut beyond = area.centre();
                beyond[axis] = edge[axis];
                if over != 0.0 && self.surroundings.map_at(beyond).is_none() {
                    self.body.feet[axis] -= over;
                }
            }
        }
        let floor = self.surroundings.maps.values().map(|map| map.area.least.y - LOST_METRES).reduce(f64::min);
        let is_lost = |jumper: &Jumper| {
            jumper.ground.is_none() && floor.map_or(jumper.airborne > LOST_SECONDS, |floor| self.body.feet.y < floor)
        };
        if self.jumper.as_ref().is_some_and(is_lost) {
            self.put(self.home);
        }
    }

    /// Comes out of a wall that it was put in, or that has closed on it.
    fn get_free(&mut self, editor: Editor<'_>, shapes: &[Shape]) -> Result {
        if !self.body.is_stuck(shapes) {
            self.is_walled_in = false;
        } else if !self.is_walled_in {
            let all = self.surroundings.near(editor, self.body.area().grown(SEARCH + 1.0))?;
            let is_allowed = |body: Body| {
                self.map.is_none_or(|map| {
                    map.is_infinite || map.area.holds(body.area().least) && map.area.holds(body.area().most)
                })
            };
            let free = self.body.freed(&all, SEARCH, is_allowed);
            (self.body, self.is_walled_in) = (free.unwrap_or(self.body), free.is_none());
            if self.is_walled_in {
                editor.log(
                    Level::Warning,
                    format!("The character is inside something solid, with no room within {SEARCH} m"),
                );
            }
        }
        Ok(())
    }

    /// Tells logic which triggers it has left and entered.
    fn touch(&mut self, editor: Editor<'_>, shapes: &[Shape]) -> Result {
        let triggers = shapes.iter().filter(|shape| shape.solidity == Solidity::Trigger);
        let now: BTreeSet<Id> =
            triggers.filter(|shape| shape.overlaps(self.body.area())).map(|shape| shape.object).collect();
        let mut left = self.contacts.difference(&now).filter(|&&id| editor.object(id).info().is_some());
        left.try_for_each(|&id| editor.report_contact(id, self.id, false))?;
        now.difference(&self.contacts).try_for_each(|&id| editor.report_contact(id, self.id, true))?;
        self.contacts = now;
        Ok(())
    }

    /// The nearest thing ahead or underfoot. An object comes before a zone, and a zone before a layer's cells.
    fn at_hand(&self, editor: Editor<'_>, shapes: &[Shape], reach: f64) -> Option<Id> {
        let (own, ahead) = (self.body.area(), self.body.area().shifted(self.facing * reach));
        let area = Area::around(&[own.least, own.most, ahead.least, ahead.most]);
        let rank = |shape: &Shape| {
            let is = |types: &[&str]| is_of(editor.object(shape.object), types);
            (is(&schema::LAYERS), is(&[schema::ZONE]), shape.area.centre().distance(area.centre()))
        };
        let within = shapes.iter().filter(|shape| shape.overlaps(area)).map(|shape| (rank(shape), shape.object));
        within.min_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal)).map(|(_, object)| object)
    }
}

fn held(editor: Editor<'_>, keys: &[&str]) -> bool {
    keys.iter().any(|key| editor.is_key_down(key))
}

fn box_size(character: Object<'_>) -> DVec2 {
    character.get("size").unwrap_or(DVec2::ONE).clamp(DVec2::splat(0.05), DVec2::splat(50.0))
}
