//! Objects and their properties.

use std::ffi::c_char;

use maquette_game::glam::DVec3;
use maquette_game::pack::abi::arguments_in;
use maquette_marshal::{put_sized, sized};

use crate::call::{lend, out, string, with};
use crate::status::Failure;
use crate::{MQG_NOTHING, MQG_OK, MqgGame, MqgId, MqgStatus, MqgValue};

/// What `mqg_object` gives. Its pose is in the world, whatever it is inside.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MqgObject {
    pub size: u32,
    /// The version of its type.
    pub version: u32,
    /// Such as `core.mesh`.
    pub type_id: *const c_char,
    /// It may be empty.
    pub name: *const c_char,
    pub parent: MqgId,
    pub position: [f64; 3],
    /// x, y, z, w.
    pub rotation: [f64; 4],
    pub scale: [f64; 3],
}

/// Gives every object inside one, or in the level if `inside` is none. Each comes before its children.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_objects(
    game: *mut MqgGame,
    inside: MqgId,
    ids: *mut *const MqgId,
    count: *mut usize,
) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            let (count, ids) = (out(count, "count", 0)?, out(ids, "ids", std::ptr::null())?);
            let all = running.game.world().descendants(inside.get()).map(|record| MqgId::of(record.id));
            (*ids, *count) = running.lent.keep(all.collect());
            Ok(MQG_OK)
        })
    }
}

/// Gives the first object of this name, or returns `MQG_NOTHING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_find(game: *mut MqgGame, name: *const c_char, id: *mut MqgId) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            let id = out(id, "id", MqgId::default())?;
            *id = MqgId::of(running.game.find(string(name, "name")?));
            Ok(if id.get().is_some() { MQG_OK } else { MQG_NOTHING })
        })
    }
}

/// Describes an object, or returns `MQG_NOTHING` if it has gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_object(game: *mut MqgGame, id: MqgId, object: *mut MqgObject) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            sized(object)?;
            let world = running.game.world();
            let Some(record) = id.get().and_then(|id| world.record(id)) else { return Ok(MQG_NOTHING) };
            let pose = world.world_pose(record);
            let described = MqgObject {
                size: 0,
                version: record.version,
                type_id: lend(record.type_id.as_bytes(), &mut running.lent),
                name: lend(record.name().as_bytes(), &mut running.lent),
                parent: MqgId::of(record.parent),
                position: pose.position.to_array(),
                rotation: pose.rotation.to_array(),
                scale: pose.scale.to_array(),
            };
            put_sized(object, described)?;
            Ok(MQG_OK)
        })
    }
}

/// Gives a property, or its type's default. Where there is neither, it gives no value and returns `MQG_NOTHING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_get(
    game: *mut MqgGame,
    id: MqgId,
    name: *const c_char,
    value: *mut MqgValue,
) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            let (value, name) = (out(value, "value", MqgValue::none())?, string(name, "name")?);
            let Some(found) = id.get().and_then(|id| running.game.value(id, name)) else { return Ok(MQG_NOTHING) };
            *value = MqgValue::of(found, &mut running.lent);
            Ok(MQG_OK)
        })
    }
}

/// Gives all of an object's properties as a map, defaults included, or returns `MQG_NOTHING` if it has gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_properties(game: *mut MqgGame, id: MqgId, map: *mut MqgValue) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            let map = out(map, "map", MqgValue::none())?;
            let Some(id) = id.get().filter(|&id| running.game.world().contains(id)) else { return Ok(MQG_NOTHING) };
            let all = running.game.properties(id).into_iter().map(|(name, value)| (name.as_str(), value));
            *map = MqgValue::map(all, &mut running.lent);
            Ok(MQG_OK)
        })
    }
}

/// Writes a property at once, or adds it. `position`, `rotation` and `scale` are relative to the parent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_set(
    game: *mut MqgGame,
    id: MqgId,
    name: *const c_char,
    value: *const MqgValue,
) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            let value = value.as_ref().ok_or_else(|| Failure::misuse("`value` is null"))?.copy()?;
            running.game.set(id.require("id")?, string(name, "name")?, value)?;
            Ok(MQG_OK)
        })
    }
}

/// Puts an object at a place in the world, whatever it is inside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_move_to(game: *mut MqgGame, id: MqgId, x: f64, y: f64, z: f64) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            running.game.move_to(id.require("id")?, DVec3::new(x, y, z))?;
            Ok(MQG_OK)
        })
    }
}

/// Asks a query about an object, such as the `height` of terrain. `arguments` is a map, or null. Where nothing answers,
/// or there is nothing to say, it gives no value and returns `MQG_NOTHING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mqg_ask(
    game: *mut MqgGame,
    id: MqgId,
    query: *const c_char,
    arguments: *const MqgValue,
    answer: *mut MqgValue,
) -> MqgStatus {
    // SAFETY: the game promises its pointers.
    unsafe {
        with(game, |running| {
            let map = arguments.as_ref().map(|map| map.copy()).transpose()?;
            let (answer, query) = (out(answer, "answer", MqgValue::none())?, string(query, "query")?);
            let arguments = arguments_in(map.as_ref())?;
            let Some(id) = id.get() else { return Ok(MQG_NOTHING) };
            let Some(found) = running.game.ask(id, query, &arguments)? else { return Ok(MQG_NOTHING) };
            *answer = MqgValue::of(&found, &mut running.lent);
            Ok(MQG_OK)
        })
    }
}
