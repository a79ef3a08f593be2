//! Reading the scene and the editor's state.

use std::path::PathBuf;

use maquette_abi::*;
use maquette_marshal::{Arena, Lend, id_sink, value_sink};
use maquette_model::{Id, Text, Value};

use crate::call::{Context, lend, receive, tables};
use crate::{Object, ObjectInfo, Result};

/// How serious a message is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[repr(u32)]
#[non_exhaustive]
pub enum Level {
    /// Worth knowing.
    Info = MQ_LEVEL_INFO,
    /// Probably a mistake.
    Warning = MQ_LEVEL_WARNING,
    /// Certainly one.
    Error = MQ_LEVEL_ERROR,
}

/// The editor and its open scene, for the length of one callback.
#[derive(Clone, Copy)]
pub struct Editor<'a>(pub(crate) Context<'a>);

impl<'a> Editor<'a> {
    /// A handle on an object. If there is no such object, it answers nothing to everything.
    pub fn object(self, id: Id) -> Object<'a> {
        Object::new(self, id)
    }

    /// The children of an object, or of the root, in order.
    pub fn children(self, parent: Option<Id>) -> Vec<Id> {
        let parent = parent.lend(&mut Arena::default());
        // SAFETY: the context is valid, and the sink outlasts the call.
        self.ids(|sink| unsafe { (tables().objects.children)(self.0.raw, parent, sink) })
    }

    /// An object, then its parent, and so on to the top. Nothing for `None`.
    pub fn lineage(self, id: impl Into<Option<Id>>) -> impl Iterator<Item = Id> {
        std::iter::successors(id.into(), move |&id| self.object(id).info()?.parent)
    }

    /// Everything inside an object, or the whole scene, each before its children.
    pub fn descendants(self, parent: Option<Id>) -> Vec<Id> {
        let parent = parent.lend(&mut Arena::default());
        // SAFETY: as above.
        self.ids(|sink| unsafe { (tables().objects.descendants)(self.0.raw, parent, sink) })
    }

    /// The selected objects, with the most recently selected last.
    pub fn selection(self) -> Vec<Id> {
        // SAFETY: as above.
        self.ids(|sink| unsafe { (tables().objects.selection)(self.0.raw, sink) })
    }

    /// The selected objects that are not inside another selected one.
    pub fn selection_roots(self) -> Vec<Id> {
        // SAFETY: as above.
        self.ids(|sink| unsafe { (tables().objects.selection_roots)(self.0.raw, sink) })
    }

    /// Writes to the console.
    pub fn log(self, level: Level, message: impl std::fmt::Display) {
        self.0.log(level as MqLevel, &message.to_string());
    }

    /// One of the user's settings, which last between runs.
    pub fn setting(self, name: &str) -> Option<Value> {
        // SAFETY: as above.
        self.value(|sink| unsafe { (tables().editor.setting)(self.0.raw, lend(name), sink) })
    }

    /// Stores a bool, a number, a text, or a list or map of those. A name that starts with `~` lasts only for this run.
    pub fn set_setting(self, name: &str, value: impl Into<Value>) -> Result {
        let (value, mut arena) = (value.into(), Arena::default());
        // SAFETY: the context is valid, and the value outlasts the call.
        self.0.done(unsafe { (tables().editor.set_setting)(self.0.raw, lend(name), &value.lend(&mut arena)) })
    }

    /// The scene's file, unless it is untitled.
    pub fn scene_path(self) -> Option<PathBuf> {
        // SAFETY: the context is valid, and the sink outlasts the call.
        Some(self.value(|sink| unsafe { (tables().editor.scene_path)(self.0.raw, sink) })?.as_str()?.into())
    }

    /// The absolute path of the file that an asset reference names, if it names one.
    pub fn asset_path(self, asset: &str) -> Option<PathBuf> {
        // SAFETY: as above.
        let path = self.value(|sink| unsafe { (tables().editor.asset_path)(self.0.raw, lend(asset), sink) });
        Some(path?.as_str()?.into())
    }

    /// The kind of asset, such as `model`, that a file of this name is, if any plugin loads it.
    pub fn asset_kind(self, file_name: &str) -> Option<Text> {
        // SAFETY: as above.
        self.value(|sink| unsafe { (tables().editor.asset_kind)(self.0.raw, lend(file_name), sink) })?.to()
    }

    /// The assets that need no file, such as `builtin:cube`.
    pub fn builtin_assets(self) -> Vec<Text> {
        let mut assets = Vec::new();
        let mut add = |value: Result<Value, _>| assets.extend(value.iter().filter_map(Value::as_str).map(Text::new));
        // SAFETY: as above.
        self.0.or_log(unsafe { (tables().editor.builtin_assets)(self.0.raw, value_sink(&mut add)) });
        assets
    }

    /// Whether there is a command with this id.
    pub fn has_command(self, id: &str) -> bool {
        // SAFETY: the context is valid.
        self.0.or_log(unsafe { (tables().editor.has_command)(self.0.raw, lend(id)) })
    }

    /// The id of the modal tool that is in hand.
    pub fn active_tool(self) -> Option<Text> {
        // SAFETY: the context is valid, and the sink outlasts the call.
        self.value(|sink| unsafe { (tables().editor.active_tool)(self.0.raw, sink) })?.to()
    }

    /// Each type that the Create menu lists, as an object of it would describe itself.
    pub fn types(self) -> Vec<ObjectInfo> {
        let mut types = Vec::new();
        // SAFETY: as above.
        self.0.or_log(unsafe { (tables().objects.types)(self.0.raw, crate::object::info_sink(&mut types)) });
        types
    }

    fn ids(self, call: impl FnOnce(MqIdSink) -> MqStatus) -> Vec<Id> {
        let mut ids = Vec::new();
        self.0.or_log(call(id_sink(&mut ids)));
        ids
    }

    #[inline]
    pub(crate) fn value(self, call: impl FnOnce(MqValueSink) -> MqStatus) -> Option<Value> {
        let (status, value) = receive(call);
        value.filter(|_| status == MQ_OK).or_else(|| {
            self.0.or_log(status);
            None
        })
    }
}
