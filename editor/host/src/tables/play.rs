//! `mq.play/1`.

use std::cell::RefCell;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Misuse, put_sized, sized, text};
use maquette_model::glam::{DQuat, DVec2, DVec3};
use maquette_model::visual::Camera;
use maquette_model::{Id, Text, Value};
use maquette_runtime::pack::{Address, Message};
use maquette_runtime::{Input, TICK_RATE};
use maquette_stage::View;

use super::{array, optional, space_of};
use crate::call::put_out;
use crate::play::Starting;
use crate::{Host, HudItem, table};

table! {
    pub(super) static TABLE: MqPlayTable {
        fn status(call, out: *mut MqPlayStatus) {
            let (host, arena) = (call.host()?, &mut Arena::default());
            let session = host.with_session(|one| (one.options.watched, one.options.from_eye, one.player, one.options.seed));
            let Some((state, (watched, from_eye, player, seed))) = host.play_state().zip(session) else { return Ok(false) };
            let (eye, rotation) = host.play.eye.get().map_or((DVec3::ZERO, DQuat::IDENTITY), |eye| (eye.position, eye.rotation));
            let bits = [(state.paused, MQ_PLAY_PAUSED), (watched, MQ_PLAY_WATCHED), (from_eye, MQ_PLAY_FROM_EYE)];
            put_sized(out, MqPlayStatus {
                size: size_of::<MqPlayStatus>() as u32,
                flags: bits.into_iter().map(|(set, bit)| u32::from(set) * bit).sum(),
                time: state.time,
                player: player.lend(arena),
                stopped_at: state.stopped_at.lend(arena),
                eye: eye.into(),
                eye_rotation: rotation.into(),
                view_size: host.play.view_size.get().unwrap_or(maquette_model::hud::screen(0.0)).into(),
                seed,
            })?;
            Ok(true)
        }

        fn is_down(call, key: MqText) {
            let key = text(key)?;
            Ok(call.host()?.with_scene(|scene| scene.is_down(key)) == Some(true))
        }

        fn axis(call, name: MqText, out: *mut f64) {
            let name = text(name)?;
            Ok(call.host()?.with_scene(|scene| scene.axis(name)).map(|value| put_out(out, value)).is_some())
        }

        fn set_player(call, player: MqId) {
            call.scope::<Starting>()?;
            Ok(call.host()?.with_session(|session| session.player = optional(player)).is_some())
        }

        fn write(call, object: MqId, name: MqText, value: *const MqValue, space: MqSpace) {
            let value = Option::<Value>::from_abi(&value)?.ok_or(Misuse("there is no value to write"))?;
            call.host()?.write_in_play(Id::from_abi(&object)?, text(name)?, value, space_of(space)?)
        }

        fn contact(call, trigger: MqId, other: MqId, inside: u32) {
            let (trigger, other) = (Id::from_abi(&trigger)?, Id::from_abi(&other)?);
            let input = if inside == 0 { Input::Leave { trigger, other } } else { Input::Enter { trigger, other } };
            Ok(call.host()?.play_input(input))
        }

        fn use_object(call, object: MqId, user: MqId) {
            Ok(call.host()?.play_input(Input::Use { object: Id::from_abi(&object)?, user: optional(user) }))
        }

        fn show(call, item: *const MqHudItem) {
            call.scope::<RefCell<Vec<HudItem>>>()?.borrow_mut().push(HudItem::from_abi(&sized(item)?)?);
            Ok(true)
        }

        fn activity(call, graph: MqId, sink: MqActivitySink) {
            let graph = Id::from_abi(&graph)?;
            let played = call.host()?.with_scene(|scene| (scene.ticks(), scene.activity(graph)));
            let Some((now, used)) = played.or(call.host()?.game_activity(graph)) else { return Ok(false) };
            for one in used {
                let (arena, age) = (&mut Arena::default(), now.saturating_sub(one.tick) as f64 / f64::from(TICK_RATE));
                sink.put.inspect(|put| put(sink.user, Some(one.wire).lend(arena), age, arena.optional(one.value.as_ref())));
            }
            Ok(true)
        }

        fn set_camera(call, position: *const f64, rotation: *const f64, camera: *const MqCamera) {
            look_through(call.host()?, array(position)?, array(rotation)?, Camera::from_abi(&sized(camera)?)?)
        }

        fn set_controls(call, flags: u32, hint: MqText) {
            let controls = (flags & MQ_CONTROLS_FREE_POINTER != 0, Text::from_abi(&hint)?);
            Ok(call.host()?.with_session(|one| (one.screen.free_pointer, one.screen.hint) = controls).is_some())
        }

        fn ray(call, x: f64, y: f64, out: *mut f64) {
            let ray = call.host()?.view_and_screen().map(|(view, screen)| view.ray(DVec2::new(x, y), screen));
            Ok(ray.map(|ray| put_out(out.cast(), [ray.origin.to_array(), ray.direction.to_array()])).is_some())
        }

        fn project(call, world: *const f64, out: *mut f64) {
            let world = DVec3::from(array(world)?);
            let point = call.host()?.view_and_screen().and_then(|(view, screen)| view.project(world, screen));
            Ok(point.map(|point| put_out(out.cast(), point.to_array())).is_some())
        }

        fn send(call, name: MqText, value: *const MqValue, to: MqId) {
            let value = Option::<Value>::from_abi(&value)?.ok_or(Misuse("there is no value to send"))?;
            let to = optional(to).map_or(Address::Everyone, Address::Object);
            Ok(call.host()?.play_input(Input::Message(Message::new(text(name)?, value, to))))
        }
    }
}

fn look_through(host: &Host, position: [f64; 3], rotation: [f64; 4], camera: Camera) -> crate::Result<bool> {
    let (position, rotation) = (DVec3::from(position), DQuat::from_array(rotation).normalize());
    if !position.is_finite() || !rotation.is_finite() {
        return Err(Misuse("a view needs a finite position and a rotation").into());
    }
    let view = View { position, rotation, projection: camera.projection, near: camera.near, far: camera.far };
    Ok(host.with_session(|session| session.screen.player_view = Some(view)).is_some())
}
