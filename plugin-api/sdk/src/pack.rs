//! Nodes, actors and queries. Add them with [`Plugin::node`](crate::Plugin::node).

use std::ffi::c_void;

use maquette_abi::{MqNodeType, MqNodeTypeSink, MqPackTable};
use maquette_marshal::{Arena, Lend, sized};
use maquette_model::{Id, Text, Value};
pub use maquette_pack::*;

use crate::call::{Context, lend, receive, tables};
use crate::{Editor, Error, Result};

pub(crate) fn submit(ctx: Context<'_>, types: Vec<NodeType>) -> Result {
    if types.is_empty() {
        return Ok(());
    }
    let arena = &mut Arena::default();
    // SAFETY: the context is valid, and the arena outlasts the call.
    ctx.done(unsafe { (tables().registry.add_pack)(ctx.raw, &abi::export(types, arena)) })
}

impl Editor<'_> {
    /// Describes the nodes and actors of every running plugin. Keep it until [`Changes`](crate::Changes) is a reset.
    /// One with a role or a pin that is newer than this SDK is left out.
    pub fn catalogue(self) -> Result<Catalogue> {
        type Listed = Vec<NodeType>;
        unsafe extern "C" fn put(user: *mut c_void, node_type: *const MqNodeType) {
            // SAFETY: `user` is the list below, and the editor promises the description.
            unsafe { (*user.cast::<Listed>()).extend(sized(node_type).and_then(|one| abi::import_type(&one))) }
        }
        let (table, mut listed) = (self.0.table::<MqPackTable>()?, Listed::new());
        let sink = MqNodeTypeSink { user: (&raw mut listed).cast(), put: Some(put) };
        // SAFETY: the context is valid, and the list outlasts the call.
        self.0.done(unsafe { (table.node_types)(self.0.raw, sink) })?;
        Catalogue::new(listed).map_err(Error::new)
    }

    /// Asks a [query](NodeType::query) about an object, in or out of play. `None` if nothing answers for that object,
    /// or there is nothing to say.
    pub fn ask(self, object: Id, query: &str, arguments: &[(&str, Value)]) -> Result<Option<Value>> {
        let (table, arena) = (self.0.table::<MqPackTable>()?, &mut Arena::default());
        let (object, arguments) = (Some(object).lend(arena), abi::arguments_as_map(arguments));
        // SAFETY: the context is valid, and the arguments and the arena outlast the call.
        let ask = |sink| unsafe { (table.ask)(self.0.raw, object, lend(query), &arguments.lend(arena), sink) };
        let (status, answer) = receive(ask);
        self.0.check(status).map(|_| answer)
    }
}

impl Objects for Editor<'_> {
    fn type_of(&self, object: Id) -> Option<Text> {
        Some(self.object(object).info()?.type_id)
    }

    fn property(&self, object: Id, name: &str) -> Option<Value> {
        self.object(object).value(name)
    }

    fn parent_of(&self, object: Id) -> Option<Id> {
        self.object(object).info()?.parent
    }

    fn children_of(&self, object: Id) -> Vec<Id> {
        self.children(Some(object))
    }
}
