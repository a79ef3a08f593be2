//! `mq.editor/1`.

use std::path::PathBuf;

use maquette_abi::*;
use maquette_marshal::{Arena, FromAbi, Lend, put_value, text};
use maquette_model::Value;

use super::optional;
use crate::checks::Checking;
use crate::{Fix, Level, Problem, table};

table! {
    pub(super) static TABLE: MqEditorTable {
        fn run_command(call, id: MqText, arguments: *const MqValue) {
            let (host, id) = (call.editor()?, text(id)?);
            // A plugin may ask to show a window without first asking whether the editor has any.
            if host.options.ui_table.is_some() || !id.starts_with("window.") {
                host.run_command(id, Option::from_abi(&arguments)?)?;
            }
            Ok(true)
        }
        fn has_command(call, id: MqText) {
            Ok(call.host()?.command(text(id)?).is_some())
        }
        fn setting(call, name: MqText, sink: MqValueSink) {
            Ok(call.host()?.setting(text(name)?).map(|value| put_value(sink, &value)).is_some())
        }
        fn set_setting(call, name: MqText, value: *const MqValue) {
            call.host()?.set_setting(text(name)?, Option::<Value>::from_abi(&value)?.as_ref())?;
            Ok(true)
        }
        fn scene_path(call, sink: MqValueSink) {
            Ok(call.host()?.path().map(|path| put_value(sink, &as_text(path))).is_some())
        }
        fn asset_path(call, asset: MqText, sink: MqValueSink) {
            let path = call.host()?.resolve_asset(text(asset)?);
            Ok(path.map(|path| put_value(sink, &as_text(path))).is_some())
        }
        fn asset_kind(call, name: MqText, sink: MqValueSink) {
            Ok(call.host()?.asset_kind(text(name)?).map(|kind| put_value(sink, &kind.into())).is_some())
        }
        fn builtin_assets(call, sink: MqValueSink) {
            call.host()?.builtin_assets().into_iter().for_each(|asset| put_value(sink, &Value::Asset(asset)));
            Ok(true)
        }
        fn problems(call, sink: MqProblemSink) {
            if call.scope::<Checking>().is_ok() {
                return Err(maquette_marshal::Misuse("a check cannot run the checks").into());
            }
            let arena = &mut Arena::default();
            for problem in call.host()?.problems() {
                let fixes = Value::list(problem.fixes.into_iter().map(|Fix { label, command, arguments }| {
                    Value::map([("label", label.into()), ("command", command.into()), ("arguments", arguments)])
                }));
                let abi = MqProblem {
                    size: size_of::<MqProblem>() as u32,
                    level: problem.level as MqLevel,
                    object: problem.object.lend(arena),
                    check: problem.check.lend(arena),
                    message: problem.message.lend(arena),
                    fixes: arena.optional(Some(&fixes)),
                };
                sink.put.inspect(|put| put(sink.user, &abi));
            }
            Ok(true)
        }
        fn report(call, level: MqLevel, object: MqId, message: MqText) {
            let Checking { check, found } = call.scope()?;
            let (level, message) = (Level::from_abi(level), text(message)?.into());
            found.borrow_mut().push(Problem::new(level, optional(object), check, message));
            Ok(true)
        }

        fn offer_fix(call, label: MqText, command: MqText, arguments: *const MqValue) {
            let arguments = Option::from_abi(&arguments)?.unwrap_or_else(|| maquette_model::Kind::Map.blank());
            let fix = Fix { label: text(label)?.into(), command: text(command)?.into(), arguments };
            let mut found = call.scope::<Checking>()?.found.borrow_mut();
            found.last_mut().ok_or(maquette_marshal::Misuse("a fix comes after its problem"))?.fixes.push(fix);
            Ok(true)
        }

        fn active_tool(call, sink: MqValueSink) {
            Ok(call.host()?.active_tool().map(|id| put_value(sink, &id.into())).is_some())
        }
    }
}

fn as_text(path: PathBuf) -> Value {
    path.to_string_lossy().as_ref().into()
}
