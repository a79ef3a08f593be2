//! `mq.play/1`.

use std::cell::RefCell;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, Misuse, put_sized, sized, text};
use maquette_model::glam::{DQuat, DVec3};
use maquette_model::visual::Projection;
use maquette_model::{Colour, Id, Text, Value};
use maquette_runtime::{Input, TICK_RATE};
use maquette_stage::View;

use super::{array, optional, space_of};
use crate::call::put_out;
use crate::play::Starting;
use crate::{HudItem, table};

table! {
    pub(super) static TABLE: MqPlayTable {
        fn status(call, out: *mut MqPlayStatus) {
            let (host, arena) = (call.host()?, &mut Arena::default());
            let session = host.with_session(|one| (one.options.watched, one.options.from_eye, one.player));
            let Some((state, (watched, from_eye, player))) = host.play_state().zip(session) else { return Ok(false) };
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

        fn set_view(call, position: *const f64, rotation: *const f64, field: f64) {
            let (position, rotation) = (DVec3::from(array(position)?), DQuat::from_array(array(rotation)?).normalize());
            if !position.is_finite() || !rotation.is_finite() {
                return Err(Misuse("a view needs a finite position and a rotation").into());
            }
            let view = View { position, rotation, projection: Projection::Perspective(field), near: 0.05, far: 5000.0 };
            Ok(call.host()?.with_session(|session| session.screen.player_view = Some(view)).is_some())
        }

        fn show(call, item: *const MqHudItem) {
            let abi = sized(item)?;
            let numbers = [abi.anchor, abi.offset, abi.extent, abi.text_anchor, [abi.text_height; 2]];
            if !numbers.as_flattened().iter().all(|number| number.is_finite()) {
                return Err(Misuse("a HUD item has a number that is not finite").into());
            }
            call.scope::<RefCell<Vec<HudItem>>>()?.borrow_mut().push(HudItem {
                anchor: abi.anchor.into(),
                offset: abi.offset.into(),
                extent: abi.extent.into(),
                fill: Colour(abi.fill),
                image: Text::from_abi(&abi.image)?,
                text: Text::from_abi(&abi.text)?,
                text_colour: Colour(abi.text_colour),
                text_height: abi.text_height,
                text_anchor: abi.text_anchor.into(),
                button: optional(abi.button),
            });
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
    }
}
