//! Messages for the designer, from any thread.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use maquette_abi::{MQ_LEVEL_INFO, MQ_LEVEL_WARNING, MqLevel};

/// A plugin that logs on every frame must not fill the memory.
const MAX_WAITING: usize = 10_000;

/// How serious a message is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Level {
    /// Worth knowing.
    Info,
    /// Probably a mistake.
    Warning,
    /// Something failed.
    Error,
}

impl Level {
    pub(crate) fn from_abi(level: MqLevel) -> Self {
        match level {
            MQ_LEVEL_INFO => Self::Info,
            MQ_LEVEL_WARNING => Self::Warning,
            _ => Self::Error,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["info", "warning", "error"][*self as usize])
    }
}

/// One line of the console.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Message {
    /// How serious it is.
    pub level: Level,
    /// What it says.
    pub text: String,
}

type Waker = Box<dyn Fn() + Send + Sync>;

/// Holds messages until the front takes them. Copies share them.
#[derive(Clone, Default)]
pub struct Console {
    waiting: Arc<Mutex<VecDeque<Message>>>,
    waker: Arc<OnceLock<Waker>>,
}

impl Console {
    /// Adds a message.
    pub fn write(&self, level: Level, text: impl fmt::Display) {
        let message = Message { level, text: text.to_string() };
        let mut waiting = self.waiting();
        if waiting.len() == MAX_WAITING {
            waiting.pop_front();
        }
        waiting.push_back(message);
    }

    /// Adds a failure, if `result` is one.
    pub fn report<T>(&self, result: Result<T, impl fmt::Display>) -> Option<T> {
        result.inspect_err(|error| self.write(Level::Error, error)).ok()
    }

    /// The messages since the last call.
    pub fn take(&self) -> Vec<Message> {
        self.waiting().drain(..).collect()
    }

    pub(crate) fn set_waker(&self, waker: Waker) {
        self.waker.get_or_init(|| waker);
    }

    /// Tells a sleeping front that work on another thread has finished.
    pub fn wake(&self) {
        self.waker.get().inspect(|wake| wake());
    }

    fn waiting(&self) -> MutexGuard<'_, VecDeque<Message>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
