//! How a call went, and why it failed.

use std::cell::RefCell;
use std::ffi::{CString, c_char};

use maquette_game::{Error, Fault};
use maquette_marshal::Misuse;

/// How a call went. Negative is a failure.
pub type MqgStatus = i32;
/// Done, or yes.
pub const MQG_OK: MqgStatus = 0;
/// No failure, but nothing to give: no such object or property, or no more events.
pub const MQG_NOTHING: MqgStatus = 1;
/// The call broke a rule: a null pointer, bad UTF-8, an unknown kind, or a `size` that is not set.
pub const MQG_MISUSE: MqgStatus = -1;
/// A file is missing, or could not be read.
pub const MQG_UNREADABLE: MqgStatus = -2;
/// A file is damaged, past a limit, or not what it should be.
pub const MQG_BAD_FILE: MqgStatus = -3;
/// A file is in a newer version of its format.
pub const MQG_NEWER_FILE: MqgStatus = -4;
/// A pack of nodes could not be added.
pub const MQG_BAD_PACK: MqgStatus = -5;
/// The object has gone, or its property cannot hold the value.
pub const MQG_REFUSED: MqgStatus = -6;
/// The library has a bug. The game that it happened in can only be closed.
pub const MQG_PANICKED: MqgStatus = -7;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Why this thread's last failure happened. It is never null, and is valid until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn mqg_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version of this header: 1, and one more whenever something is added.
#[unsafe(no_mangle)]
pub extern "C" fn mqg_version() -> u32 {
    1
}

pub(crate) type Outcome<T = MqgStatus> = Result<T, Failure>;

pub(crate) struct Failure(pub MqgStatus, pub String);

impl Failure {
    pub(crate) fn misuse(message: impl Into<String>) -> Self {
        Self(MQG_MISUSE, message.into())
    }

    /// Keeps the message for `mqg_error`, and gives the status.
    pub(crate) fn publish(self) -> MqgStatus {
        let message = CString::new(self.1.replace('\0', "\\0")).unwrap_or_default();
        // It fails only while the thread is ending, when nobody can ask.
        MESSAGE.try_with(|kept| kept.replace(message)).ok();
        self.0
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.fault {
            Fault::Unreadable => MQG_UNREADABLE,
            Fault::BadFile => MQG_BAD_FILE,
            Fault::NewerFile => MQG_NEWER_FILE,
            Fault::BadPack => MQG_BAD_PACK,
            _ => MQG_REFUSED,
        };
        Self(status, error.message)
    }
}

impl From<Misuse> for Failure {
    fn from(misuse: Misuse) -> Self {
        Self::misuse(misuse.0)
    }
}
