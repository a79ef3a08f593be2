//! `mq.log/1`.

use maquette_abi::*;
use maquette_marshal::{put_value, text};

use crate::{Error, Level, table};

table! {
    pub(super) static TABLE: MqLogTable {
        fn write(call, level: MqLevel, message: MqText) {
            let (level, message) = (Level::from_abi(level), text(message)?);
            match call.warnings.filter(|_| level >= Level::Warning) {
                Some(warnings) => warnings.borrow_mut().push(message.into()),
                None => call.plugin.log(level, message),
            }
            Ok(true)
        }
        fn fail(_call, message: MqText) {
            Err(Error::refused(text(message)?))
        }
        fn failure(call, sink: MqValueSink) {
            let message = call.failure.borrow().as_str().into();
            put_value(sink, &message);
            Ok(true)
        }
    }
}
