//! Calls to plugins' own editors for properties.

#![allow(unsafe_code)]

use std::any::Any;

use maquette_abi::{MQ_RESPONSE_CHANGED, MQ_RESPONSE_HELD, MqResponse};
use maquette_marshal::{Arena, Lend, value_sink};
use maquette_model::{Property, Value};

use crate::call::Call;
use crate::{Host, Result};

impl Host {
    /// Has the editor that a property names edit `value`, in the window's `scope`. `None` if no running plugin has it.
    pub fn run_property_editor(
        &self,
        scope: &dyn Any,
        property: &Property,
        value: &mut Value,
    ) -> Result<Option<MqResponse>> {
        let editor = self
            .registry
            .borrow()
            .editors
            .iter()
            .find(|one| one.id == property.editor && one.plugin.is_running())
            .cloned();
        let Some((edit, editor)) = editor.and_then(|editor| Some((editor.abi.edit?, editor))) else { return Ok(None) };
        // Without its name, so that it can build on the usual editor without calling itself.
        let (plain, arena) = (property.clone().editor(""), &mut Arena::default());
        let (abi, old, mut new, mut response) = (plain.lend(arena), value.lend(arena), None, 0);
        let mut receive = |received| new = Some(received);
        let (sink, call) = (value_sink(&mut receive), Call::editing(self, &editor.plugin));
        // SAFETY: the function is the plugin's, and the arguments outlast the call.
        call.within(scope).invoke(|ctx| unsafe { edit(editor.abi.user, ctx, &abi, &old, sink, &mut response) })?;
        let changed = new.transpose()?.map(|new| *value = new).is_some();
        Ok(Some((response & MQ_RESPONSE_HELD) | (u32::from(changed) * MQ_RESPONSE_CHANGED)))
    }
}
