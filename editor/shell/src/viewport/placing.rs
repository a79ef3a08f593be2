//! Dropping assets and types in the scene. What is dragged exists from the moment that it enters, as a gesture.

use std::f64::consts::FRAC_PI_2;

use egui::{DragAndDrop, Key, KeyboardShortcut, Modifiers, Pos2};
use maquette_host::{Error, Host, Result};
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::{Id, Pose, Space, Text, Value, names};
use maquette_stage::Hit;

use super::pane::Pane;
use super::selecting::name_of;
use crate::desk::Payload;
use crate::shortcuts;

const DEFAULT_GRID: f64 = 0.5;
/// A surface this near a grid line counts as on it, so that a wall dropped on a thin floor tile lines up with the kit.
const HEIGHT_TOLERANCE: f64 = 0.11;

/// What a viewport can do with a dragged value.
enum Cargo {
    /// It becomes an object that shows it.
    Asset(Text),
    /// An object of this type is made.
    Type(Text),
    /// It is given to the object that it lands on, as a material is.
    Dressing(Text),
}

impl Cargo {
    fn of(host: &Host, value: &Value) -> Option<Self> {
        match value {
            Value::Asset(asset) => Some(Self::of_asset(host, asset)),
            _ => Some(Self::Type(value.entry("type")?.as_str()?.into())),
        }
    }

    fn of_asset(host: &Host, asset: &Text) -> Self {
        let is_dressing = host.asset_kind(asset).is_some_and(|kind| host.taker_of(kind).is_err());
        if is_dressing { Self::Dressing(asset.clone()) } else { Self::Asset(asset.clone()) }
    }

    fn create(&self, host: &Host) -> Result<Id> {
        match self {
            Self::Asset(asset) | Self::Dressing(asset) => host.create_from_asset(asset, None),
            Self::Type(id) => {
                let label = host.types().iter().find(|one| one.id.as_str() == id).map(|one| one.label.clone());
                let label = label.ok_or_else(|| Error::refused(format!("no loaded plugin has the type {id}")))?;
                host.create(id, None, &[(names::NAME, label.into())])
            }
        }
    }
}

#[derive(Default)]
pub struct Placing {
    /// The gesture, and the object once it has been made.
    held: Option<(u64, Option<Id>)>,
    quarter_turns: usize,
    /// What letting go would do.
    pub advice: Option<String>,
}

impl Placing {
    pub fn take_keys(&mut self, ctx: &egui::Context) {
        if self.held.is_some() {
            self.quarter_turns += shortcuts::take_presses(ctx, KeyboardShortcut::new(Modifiers::NONE, Key::E));
        } else if !DragAndDrop::has_any_payload(ctx) {
            self.quarter_turns = 0;
        }
    }

    /// `under` is the viewport that the pointer is over, and where.
    pub fn update(&mut self, ctx: &egui::Context, host: &Host, under: Option<(&Pane, Pos2)>) -> Result {
        self.advice = None;
        let cargo = DragAndDrop::payload::<Payload>(ctx).and_then(|payload| Cargo::of(host, &payload.value));
        let Some((cargo, (pane, pointer))) = cargo.zip(under) else {
            self.held.take().map(|(gesture, _)| host.end_gesture(gesture, false));
            return Ok(());
        };
        let (released, invert) = ctx.input(|input| (input.pointer.any_released(), input.modifiers.command));
        if let Cargo::Dressing(asset) = &cargo {
            let hit = surface(host, pane, pointer);
            let target = hit.map_or("an object".into(), |hit| name_of(host, hit.id));
            self.advice = Some(format!("Drop it on {target}"));
            if !released {
                return Ok(());
            }
            DragAndDrop::clear_payload(ctx);
            return dress(host, hit, asset);
        }
        self.advice = Some("E: turn   Hold Ctrl: the opposite of Snap   Esc: cancel".into());
        self.held = self.held.or_else(|| Some((host.edit(|document| document.begin_gesture("Place"))?, None)));
        let Some((gesture, object)) = &mut self.held else { return Ok(()) };
        let point = landing(host, pane, pointer, *object, invert);
        let placed = host.update_gesture(*gesture, || {
            let id = *object.insert(object.map_or_else(|| cargo.create(host), Ok)?);
            if self.quarter_turns > 0 && host.supports(id, "rotate")? {
                let rotation = DQuat::from_rotation_y((self.quarter_turns % 4) as f64 * FRAC_PI_2);
                let rotation = Pose { rotation, ..Pose::IDENTITY }.tidied().rotation;
                host.set(&[id], names::ROTATION, Some(rotation.into()), Space::World)?;
            }
            host.stand(id, point)
        });
        if !matches!(placed, Ok(true)) || released {
            host.end_gesture(*gesture, placed.is_ok());
            DragAndDrop::clear_payload(ctx);
            self.held = None;
        }
        placed.map(drop)
    }
}

/// Models and prefabs that have been dropped, each with its scene and its place. One waits until it has loaded, since
/// its size says how it stands.
#[derive(Default)]
pub struct Arrivals(Vec<(u64, Text, DVec3)>);

impl Arrivals {
    /// Uses an asset at `pointer`.
    pub fn drop_asset(&mut self, host: &Host, pane: &Pane, pointer: Pos2, asset: Text) -> Result {
        if let Cargo::Dressing(_) = Cargo::of_asset(host, &asset) {
            return dress(host, surface(host, pane, pointer), &asset);
        }
        self.0.push((host.scene_serial(), asset, landing(host, pane, pointer, None, false)));
        Ok(())
    }

    /// Places those that are ready. Says whether any of this scene's is still to come.
    pub fn land(&mut self, host: &Host) -> bool {
        let is_ready = |(scene, asset, _): &mut (u64, Text, DVec3)| {
            let is_idle = host.document().gesture().is_none();
            *scene == host.scene_serial() && is_idle && host.look_of(asset).is_some()
        };
        for (_, asset, point) in self.0.extract_if(.., is_ready) {
            host.console().report(host.transact("Place", || host.stand(host.create_from_asset(&asset, None)?, point)));
        }
        self.0.iter().any(|(scene, ..)| *scene == host.scene_serial())
    }
}

/// Places the argument `asset`, or an object of the argument `type`, where the designer is looking.
pub fn place(host: &Host, arguments: &Value) -> Result {
    let asset = arguments.entry("asset").and_then(Value::as_str).map(|asset| Cargo::Asset(asset.into()));
    let cargo = asset.or_else(|| Cargo::of(host, arguments));
    let cargo = cargo.ok_or_else(|| Error::refused("this command needs the argument `asset` or `type`"))?;
    host.transact("Place", || host.present(cargo.create(host)?))
}

/// The snap step in metres, whether or not snapping is on.
pub fn grid_step(host: &Host) -> f64 {
    let setting = host.setting("snap.grid");
    let step = setting.and_then(|value| maquette_host::plain_json::convert(&value, maquette_model::Kind::Number)?.to());
    step.filter(|&step: &f64| step > 0.0).unwrap_or(DEFAULT_GRID)
}

/// Where the pointer meets a surface, or else the ground, or else is level with what the camera turns about. It is
/// snapped unless `invert` says otherwise.
pub fn landing(host: &Host, pane: &Pane, pointer: Pos2, ignoring: Option<Id>, invert: bool) -> DVec3 {
    let ray = pane.screen.ray(pointer);
    let is_carried = |id| ignoring.is_some() && [Some(id), host.document().world().instance_of(id)].contains(&ignoring);
    let hit = host.cast(ray, &|id| !is_carried(id));
    let ahead = pane.camera.level_with_target(ray);
    let ground = Some(-ray.origin.y / ray.direction.y).filter(|&distance| distance >= 0.0).map(|far| ray.at(far));
    let ground = ground.filter(|point| point.distance(ahead) < pane.camera.distance * 20.0);
    let mut point = hit.map(|hit| hit.point).or(ground).unwrap_or(ahead);
    if host.setting("snap.enabled").and_then(|value| value.to()).unwrap_or(true) != invert {
        let (step, exact) = (grid_step(host), point);
        point = (point / step).round() * step;
        // Along the surface only, or the object would leave it.
        if let Some(across) = hit.map(|hit| hit.normal.abs().max_position())
            && (across != 1 || (point.y - exact.y).abs() > HEIGHT_TOLERANCE)
        {
            point[across] = exact[across];
        }
    }
    (point * 1e4).round() / 1e4 + DVec3::ZERO
}

fn surface(host: &Host, pane: &Pane, pointer: Pos2) -> Option<Hit> {
    host.cast(pane.screen.ray(pointer), &|_| true)
}

fn dress(host: &Host, hit: Option<Hit>, asset: &str) -> Result {
    let (kind, stem) = (host.asset_kind(asset).unwrap_or("asset"), maquette_model::asset::stem(asset));
    let hit = hit.ok_or_else(|| Error::refused(format!("Drop the {kind} {stem} on an object")))?;
    if !host.is_pickable(hit.id) {
        return Err(Error::refused(format!("{} is locked", name_of(host, hit.id))));
    }
    match host.drop_on(&hit, asset)? {
        true => Ok(()),
        false => Err(Error::refused(format!("{} has no use for the {kind} {stem}", name_of(host, hit.id)))),
    }
}
