//! Running checks, and reporting from one.

use std::ffi::c_void;

use maquette_abi::{MqLevel, MqProblem, MqProblemSink};
use maquette_marshal::{Arena, FromAbi, Lend, sized};
use maquette_model::{Id, Text, Value};

use crate::call::{lend, tables};
use crate::{Editor, Level, Result};

/// Something that a check found wrong with the scene.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// How serious it is.
    pub level: Level,
    /// The object that it is about, if any.
    pub object: Option<Id>,
    /// The id of the check.
    pub check: Text,
    /// What is wrong.
    pub message: Text,
    /// What would mend it.
    pub fixes: Vec<Fix>,
}

/// A command that mends a problem.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, for a button.
    pub label: Text,
    /// The command's id.
    pub command: Text,
    /// Its arguments, by name.
    pub arguments: Vec<(Text, Value)>,
}

impl Fix {
    fn read(fix: &Value) -> Option<Self> {
        let arguments = match fix.entry("arguments") {
            Some(Value::Map(entries)) => entries.iter().map(|(name, value)| (name.clone(), value.clone())).collect(),
            _ => Vec::new(),
        };
        Some(Self { label: fix.entry("label")?.to()?, command: fix.entry("command")?.to()?, arguments })
    }

    /// Runs it.
    pub fn run(&self, editor: Editor<'_>) -> Result {
        let arguments: Vec<_> = self.arguments.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
        editor.run_command(&self.command, &arguments)
    }
}

impl Editor<'_> {
    /// Runs every check. It takes time in proportion to the scene, so not on each frame.
    pub fn problems(self) -> Result<Vec<Problem>> {
        unsafe extern "C" fn put(user: *mut c_void, problem: *const MqProblem) {
            // SAFETY: `user` is the list below, and the editor promises the problem.
            unsafe {
                let Ok(problem) = sized(problem) else { return };
                let levels = [Level::Info, Level::Warning];
                (*user.cast::<Vec<Problem>>()).push(Problem {
                    level: levels.get(problem.level as usize).copied().unwrap_or(Level::Error),
                    object: Id::new(problem.object.run, problem.object.serial),
                    check: Text::from_abi(&problem.check).unwrap_or_default(),
                    message: Text::from_abi(&problem.message).unwrap_or_default(),
                    fixes: match Option::<Value>::from_abi(&problem.fixes) {
                        Ok(Some(Value::List(fixes))) => fixes.iter().filter_map(Fix::read).collect(),
                        _ => Vec::new(),
                    },
                });
            }
        }
        let mut problems: Vec<Problem> = Vec::new();
        let sink = MqProblemSink { user: (&raw mut problems).cast(), put: Some(put) };
        // SAFETY: the context is valid, and the sink outlasts the call.
        self.0.done(unsafe { (tables().editor.problems)(self.0.raw, sink) })?;
        Ok(problems)
    }

    /// Reports a problem. Only in a check.
    pub fn report(self, level: Level, object: Option<Id>, message: impl std::fmt::Display) -> Result {
        let (object, message) = (object.lend(&mut Arena::default()), message.to_string());
        // SAFETY: the context is valid.
        self.0.done(unsafe { (tables().editor.report)(self.0.raw, level as MqLevel, object, lend(&message)) })
    }

    /// Offers a quick fix for the problem that was last reported.
    pub fn offer_fix(self, label: &str, command: &str, arguments: &[(&str, Value)]) -> Result {
        let (arguments, arena) = (Value::map(arguments.iter().cloned()), &mut Arena::default());
        let arguments = arguments.lend(arena);
        // SAFETY: the context is valid, and the arena outlasts the call.
        self.0.done(unsafe { (tables().editor.offer_fix)(self.0.raw, lend(label), lend(command), &arguments) })
    }
}
