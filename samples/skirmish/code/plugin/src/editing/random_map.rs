//! A command that makes a whole map from a seed, by way of the terrain plugin's commands.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use maquette_sdk::prelude::*;
use skirmish_rules::{Grid, Map, TEAMS};

use super::MENU;
use crate::look::{self, TEAM_NAMES, grounded, raised};
use crate::reading::{self, BUILDING, FIELD, OBSTACLE, SITE, START, UNIT};

/// A custom property of the group that it makes, by which it finds that to replace it.
const MARK: &str = "random_map";
/// The height of every base and road.
const LEVEL: f64 = 4.0;
const BASE: f64 = 17.0;
/// The terrain goes on this far beyond the battlefield.
const VERGE: f64 = 16.0;

pub fn register(plugin: &mut Plugin) {
    plugin
        .command("skirmish.random_map", "Make a random map", make)
        .takes(["seed", "teams", "size"])
        .menu(MENU)
        .icon("dice-five")
        .help("Makes ground, bases and groves, in place of the last random map. It takes `seed`, `teams` and `size`");
}

struct Maker<'a> {
    editor: Editor<'a>,
    random: fastrand::Rng,
    grid: Grid,
    /// The middle and radius of each thing so far.
    taken: Vec<(DVec2, f64)>,
}

fn make(editor: Editor<'_>, arguments: &Value) -> Result {
    let whole = |name, usual: i64, range: std::ops::RangeInclusive<i64>| match arguments.entry(name).map(Value::to) {
        None => Ok(usual),
        Some(Some(given)) if range.contains(&given) => Ok(given),
        _ => Err(Error::new(format!("`{name}` must be a whole number from {} to {}", range.start(), range.end()))),
    };
    let seed = whole("seed", fastrand::i64(1..10_000), 0..=i32::MAX.into())?;
    let (teams, size) = (whole("teams", 2, 2..=TEAMS as i64)?, whole("size", 96, 80..=224)?);
    let mut earlier = editor.children(None);
    earlier.retain(|&id| editor.object(id).get(MARK) == Some(true));
    editor.delete(&earlier)?;
    if !reading::all(editor, FIELD).is_empty() {
        return Err(Error::new("this scene has a battlefield of its own. Make the random map in a new scene"));
    }

    let root =
        editor.create("core.group", None, &[(names::NAME, format!("Map {seed}").into()), (MARK, true.into())])?;
    let mut random = fastrand::Rng::with_seed(seed as u64);
    let turn = PI - FRAC_PI_4 + (random.f64() - 0.5) * 0.5;
    let way = |team: i64| DVec2::from_angle(turn + TAU * team as f64 / teams as f64);
    let homes: Vec<_> = (0..teams)
        .map(|team| (way(team) / way(team).abs().max_element() * (size as f64 / 2.0 - BASE)).round())
        .collect();
    let ground = shape_ground(editor, root, seed, size as f64, &homes)?;
    let field =
        [(names::NAME, "Battlefield".into()), ("ground", ground.into()), ("size", size.into()), ("seed", seed.into())];
    editor.create(FIELD, Some(root), &field)?;
    light(editor, root)?;

    let map = reading::read_scene(editor)?.map_or_else(Map::default, |reading| reading.map);
    let mut maker = Maker { editor, random, grid: Grid::new(&map), taken: Vec::new() };
    for (team, &home) in (1..).zip(&homes) {
        maker.base(root, team, home)?;
        maker.taken.extend((0..=20).map(|step| (home * f64::from(step) / 20.0, 3.5)));
    }
    maker.wilds(root, size)?;
    editor.select(&[])?;
    // With no window there is no view.
    if editor.has_command("view.frame_all") { editor.run_command("view.frame_all", &[]) } else { Ok(()) }
}

/// Hills and lakes, with a level base for each team and a road from it to the middle.
fn shape_ground(editor: Editor<'_>, root: Id, seed: i64, size: f64, homes: &[DVec2]) -> Result<Id> {
    let (side, resolution) = (size + 2.0 * VERGE, if size > 96.0 { 257_i64 } else { 129 });
    let terrain = [(names::NAME, "Ground".into()), ("size", side.into()), ("resolution", resolution.into())];
    let id = editor.create("terrain.heightfield", Some(root), &terrain)?;
    let run = |command, arguments: &[(&str, Value)]| {
        editor.run_command(command, &[&[("id", id.into())][..], arguments].concat())
    };
    let hills =
        [("seed", seed.into()), ("shape", "hills".into()), ("height", 11.0.into()), ("feature_size", 42.0.into())];
    run("terrain.generate", &hills)?;
    editor.object(id).set("water", true)?;
    editor.object(id).set("water_level", LEVEL - 2.0)?;
    let stroke = |points: &[DVec2], radius: f64, strength: f64, falloff: f64| {
        let points = Value::list(points.iter().map(|&point| raised(point, LEVEL)));
        vec![("points", points), ("radius", radius.into()), ("strength", strength.into()), ("falloff", falloff.into())]
    };
    let level = [("brush", "flatten".into()), ("level", LEVEL.into())];
    for &home in homes {
        let road: Vec<_> = (0..=20).map(|step| home * f64::from(step) / 20.0).collect();
        for stroke in [stroke(&[home], BASE + 8.0, 1.0, 0.35), stroke(&road, 8.0, 1.0, 0.55)] {
            run("terrain.sculpt", &[&level[..], &stroke].concat())?;
        }
        for stroke in [stroke(&[home], 8.0, 0.8, 0.7), stroke(&road, 2.4, 0.6, 0.8)] {
            run("terrain.paint", &[&[("layer", 2_i64.into())][..], &stroke].concat())?;
        }
    }
    Ok(id)
}

fn light(editor: Editor<'_>, root: Id) -> Result {
    let rotation = DQuat::from_rotation_y(-0.7) * DQuat::from_rotation_x(-0.95);
    let sun = [
        (names::NAME, "Sun".into()),
        ("kind", "directional".into()),
        ("intensity", 1.0.into()),
        ("colour", Colour::hex(0xfff2dc).into()),
        (names::POSITION, (DVec3::Y * 20.0).into()),
        (names::ROTATION, rotation.into()),
    ];
    editor.create("core.light", Some(root), &sun)?;
    editor.create("core.environment", Some(root), &[(names::NAME, "Sky".into())]).map(drop)
}

impl Maker<'_> {
    fn put(&self, type_id: &str, name: &str, parent: Id, at: DVec2, values: &[(&str, Value)]) -> Result<Id> {
        let position = (grounded(&self.grid, at) * 100.0).round() / 100.0;
        let own = [(names::NAME, name.into()), (names::POSITION, position.into())];
        self.editor.create(type_id, Some(parent), &[&own[..], values].concat())
    }

    fn group(&self, name: &str, parent: Id) -> Result<Id> {
        self.editor.create("core.group", Some(parent), &[(names::NAME, name.into())])
    }

    fn base(&mut self, root: Id, number: usize, home: DVec2) -> Result {
        let (group, out) = (self.group(&format!("Team {}", TEAM_NAMES[number]), root)?, -home.normalize());
        let team = ("team", Value::from(TEAM_NAMES[number]));
        let commander = ("commander", if number == 1 { "player" } else { "computer" }.into());
        self.put(START, "Start", group, home + DVec2::new(4.5, 3.5), &[team.clone(), commander])?;
        self.put(BUILDING, "Hall", group, home + 0.5, &[team.clone(), ("kind", "hall".into())])?;
        for across in [-1.5, 0.0, 1.5, 3.0] {
            let values = [team.clone(), ("kind", "worker".into()), (names::ROTATION, look::facing(DVec2::Y).into())];
            self.put(UNIT, "Worker", group, home + DVec2::new(across - 0.5, 5.0), &values)?;
        }
        for angle in [-1.2, -0.6, 0.0, 0.6, 1.2] {
            self.put(SITE, "Grove", group, (home - DVec2::from_angle(angle).rotate(out) * 11.0).floor() + 0.5, &[])?;
        }
        self.taken.push((home, BASE));
        Ok(())
    }

    /// Groves, rocks and thickets, off the roads and on ground that has room for them.
    fn wilds(&mut self, root: Id, size: i64) -> Result {
        let group = self.group("Wilds", root)?;
        for attempt in 0..size * size / 40 {
            let at = self.grid.centre([(); 2].map(|()| self.random.i32(0..self.grid.size)).into());
            let is_apart = self.taken.iter().all(|(middle, radius)| middle.distance(at) > radius + 3.5);
            if !is_apart || !self.grid.is_free(self.grid.footprint(at, 5)) {
                continue;
            }
            self.taken.push((at, 4.5));
            if attempt % 3 == 0 {
                self.put(SITE, "Grove", group, at, &[])?;
                continue;
            }
            let (name, look) = if attempt % 3 == 1 { ("Rocks", "rocks") } else { ("Thicket", "thicket") };
            let size = DVec2::new(self.random.u8(3..=6).into(), self.random.u8(2..=3).into());
            let rotation = DQuat::from_rotation_y(self.random.f64() * TAU);
            self.put(
                OBSTACLE,
                name,
                group,
                at,
                &[("look", look.into()), ("size", size.into()), (names::ROTATION, rotation.into())],
            )?;
        }
        Ok(())
    }
}
