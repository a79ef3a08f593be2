//! Calling the systems that plugins add to play mode.

#![allow(unsafe_code)]

use std::cell::RefCell;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend};
use maquette_model::{Id, Value};

use super::HudItem;
use crate::call::Call;
use crate::events::with_lent_changes;
use crate::plugins::registry::Hook;
use crate::{Error, Host, Result};

/// The scope of a system's `start`.
pub(crate) struct Starting;

impl Host {
    /// Calls each running system in turn, up to the first that fails.
    fn each_system(&self, mut call: impl FnMut(&Hook<MqSystem>) -> Result<bool>) -> Result {
        let systems = self.registry.borrow().systems.clone();
        systems.iter().filter(|system| system.plugin.is_running()).try_for_each(|system| {
            call(system).map(drop).map_err(|error| Error::refused(format!("the system {}: {error}", system.id)))
        })
    }

    pub(super) fn start_systems(&self) -> Result {
        [0, MQ_SYSTEM_FALLBACK].into_iter().try_for_each(|turn| {
            self.each_system(|system| match system.abi.flags & MQ_SYSTEM_FALLBACK == turn {
                true => optional(&Call::editing(self, &system.plugin).within(&Starting), system.abi.start),
                false => Ok(false),
            })
        })
    }

    pub(super) fn stop_systems(&self) {
        self.console.report(self.each_system(|system| {
            Ok(self.console.report(optional(&Call::reading(self, &system.plugin), system.abi.stop)).is_some())
        }));
    }

    pub(super) fn tick_systems(&self, seconds: f64) -> Result {
        with_lent_changes(&self.play.stirred.take(), |changes| {
            self.each_system(|system| {
                let Some(tick) = system.abi.tick else { return Ok(false) };
                // SAFETY: the function is the plugin's, and the changes outlast the call.
                Call::reading(self, &system.plugin)
                    .invoke(|ctx| unsafe { tick(system.abi.user, ctx, seconds, changes) })
            })
        })
    }

    pub(super) fn tell_systems(&self, name: &str, details: &Value, node: Option<Id>) -> Result {
        let arena = &mut Arena::default();
        let (name, details, node) = (name.lend(arena), details.lend(arena), node.lend(arena));
        self.each_system(|system| {
            let Some(hear) = system.abi.effect else { return Ok(false) };
            // SAFETY: the function is the plugin's, and the arena outlasts the call.
            Call::reading(self, &system.plugin)
                .invoke(|ctx| unsafe { hear(system.abi.user, ctx, name, &details, node) })
        })
    }

    pub(super) fn announce_recording(&self, asset: &str) -> Result {
        let asset = asset.lend(&mut Arena::default());
        self.each_system(|system| {
            let Some(hear) = system.abi.recorded else { return Ok(false) };
            // SAFETY: the function is the plugin's, and the text outlasts the call.
            Call::editing(self, &system.plugin).invoke(|ctx| unsafe { hear(system.abi.user, ctx, asset) })
        })
    }

    /// What systems draw over the game on this frame, from back to front. Outside play it is a preview.
    pub fn hud(&self) -> Vec<HudItem> {
        let items = RefCell::<Vec<HudItem>>::default();
        let draw =
            |system: &Hook<MqSystem>| optional(&Call::reading(self, &system.plugin).within(&items), system.abi.draw);
        self.console.report(self.each_system(draw));
        items.take()
    }
}

fn optional(call: &Call<'_>, callback: MqCallback) -> Result<bool> {
    // SAFETY: the callback is from this plugin's system, which lasts while the plugin runs.
    callback.call.map_or(Ok(false), |_| unsafe { call.run(callback) })
}
