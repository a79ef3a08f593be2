//! Declaring a system: something that lasts for a run, such as physics.

use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;

use maquette_abi::*;
use maquette_marshal::{FromAbi, sized, text};
use maquette_model::{Id, Value};

use crate::call::{Context, answer, exclusive, keep, kept, lasting_callback, lend, tables};
use crate::{Changes, Editor, Result};

/// Takes part in play mode, on a fork of the scene. A function that fails ends play.
#[expect(unused_variables, reason = "the names document the functions")]
pub trait System: 'static {
    /// Whether it starts after the others, so that it can stand aside if one of them has named the player.
    fn is_fallback(&self) -> bool {
        false
    }

    /// Before logic starts. It may edit the fork, and [name the player](Editor::set_player).
    fn start(&mut self, editor: Editor<'_>) -> Result {
        Ok(())
    }

    /// Before each tick of logic, with what logic and the designer have changed. The first is a reset, and by then
    /// models have loaded. It may not edit, but may [write](Editor::write_in_play).
    fn tick(&mut self, editor: Editor<'_>, seconds: f64, changes: Changes<'_>) -> Result {
        Ok(())
    }

    /// Hears each effect that a node asks for, such as `sound`.
    fn effect(&mut self, editor: Editor<'_>, name: &str, details: &Value, node: Option<Id>) -> Result {
        Ok(())
    }

    /// [Shows](Editor::show_in_hud) things over the game, on each frame. It is called outside play too, for a preview.
    fn draw(&mut self, editor: Editor<'_>) -> Result {
        Ok(())
    }

    /// Play has ended, or is going on to another scene.
    fn stop(&mut self) {}

    /// A play-through has been saved as an asset. It may edit the designer's scene.
    fn recorded(&mut self, editor: Editor<'_>, recording: &str) -> Result {
        Ok(())
    }
}

pub(crate) type Shared = Rc<RefCell<dyn System>>;

pub(crate) fn submit(ctx: Context<'_>, id: &str, system: Shared) -> Result {
    let callback = |call: fn(&mut dyn System, Editor<'_>) -> Result| {
        let system = system.clone();
        lasting_callback(move |ctx| call(&mut *exclusive(&system)?, Editor(ctx)))
    };
    let flags = u32::from(system.borrow().is_fallback()) * MQ_SYSTEM_FALLBACK;
    let abi = MqSystem {
        flags,
        size: size_of::<MqSystem>() as u32,
        id: lend(id),
        start: callback(|system, editor| system.start(editor)),
        tick: Some(tick),
        effect: Some(effect),
        draw: callback(|system, editor| system.draw(editor)),
        stop: callback(|system, _| {
            system.stop();
            Ok(())
        }),
        recorded: Some(recorded),
        user: keep(system),
    };
    // SAFETY: the context is valid.
    ctx.done(unsafe { (tables().registry.add_system)(ctx.raw, &abi) })
}

unsafe fn hook(
    user: *mut c_void,
    ctx: *mut MqContext,
    body: impl FnOnce(&mut dyn System, Editor<'_>) -> Result,
) -> MqStatus {
    // SAFETY: `user` is from `submit`, and the editor promises the context.
    unsafe { answer(ctx, |ctx| body(&mut *exclusive(kept::<Shared>(user))?, Editor(ctx)).map(|()| true)) }
}

unsafe extern "C" fn tick(user: *mut c_void, ctx: *mut MqContext, seconds: f64, changes: *const MqChanges) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe { hook(user, ctx, |system, editor| system.tick(editor, seconds, Changes::new(sized(changes)?)?)) }
}

unsafe extern "C" fn effect(
    user: *mut c_void,
    ctx: *mut MqContext,
    name: MqText,
    details: *const MqValue,
    node: MqId,
) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe {
        hook(user, ctx, |system, editor| match Option::<Value>::from_abi(&details)? {
            Some(details) => system.effect(editor, text(name)?, &details, Id::new(node.run, node.serial)),
            None => Ok(()),
        })
    }
}

unsafe extern "C" fn recorded(user: *mut c_void, ctx: *mut MqContext, recording: MqText) -> MqStatus {
    // SAFETY: the editor promises its arguments.
    unsafe { hook(user, ctx, |system, editor| system.recorded(editor, text(recording)?)) }
}
