//! A plugin's own editor for a property.

use std::ffi::c_void;

use maquette_abi::*;
use maquette_marshal::{FromAbi, Misuse, put_value, sized};
use maquette_model::{Property, Value};

use crate::call::{Context, answer, keep, kept, lend, tables};
use crate::{Result, Ui};

pub(crate) type Edit = Box<dyn Fn(&mut Ui<'_>, &Property, &mut Value) -> Result<bool>>;

pub(crate) fn submit(ctx: Context<'_>, id: &str, function: Edit) -> Result {
    let size = size_of::<MqPropertyEditor>() as u32;
    let abi = MqPropertyEditor { size, id: lend(id), user: keep(function), edit: Some(edit) };
    // SAFETY: the context is valid.
    ctx.done(unsafe { (tables().registry.add_property_editor)(ctx.raw, &abi) })
}

unsafe extern "C" fn edit(
    user: *mut c_void,
    ctx: *mut MqContext,
    property: *const MqProperty,
    value: *const MqValue,
    sink: MqValueSink,
    response: *mut MqResponse,
) -> MqStatus {
    // SAFETY: `user` is from `submit`, and the editor promises the rest.
    unsafe {
        answer(ctx, |ctx| {
            let old = Option::<Value>::from_abi(&value)?.ok_or(Misuse("an editor has no value"))?;
            let (property, mut new) = (Property::from_abi(&sized(property)?)?, old.clone());
            let held = kept::<Edit>(user)(&mut Ui::new(ctx, ctx.table()?), &property, &mut new)?;
            if new != old {
                put_value(sink, &new);
            }
            *response = u32::from(held) * MQ_RESPONSE_HELD;
            Ok(true)
        })
    }
}
