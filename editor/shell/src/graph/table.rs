//! `mq.graph/1`: the graph widget as C functions.

#![allow(unsafe_code)]

use maquette_abi::*;
use maquette_host::call::{Call, put_out};
use maquette_host::{Result, table};
use maquette_marshal::graph::with_event;
use maquette_marshal::{Arena, FromAbi, Lend, Misuse, sized, sized_array, text, value_sink};
use maquette_model::graph::{Choice, End, Node, Wire};
use maquette_model::{Id, Text, Value};

use super::board::in_model;
use super::canvas::Update;
use super::{take_keys_if_new, widget_id};
use crate::widgets::{edit_value, with};

/// # Safety
///
/// Each pointer in `abi` must be valid for its length.
unsafe fn update(abi: &MqGraph) -> Result<Update, Misuse> {
    // SAFETY: promised by the caller.
    unsafe {
        let node = |abi: MqGraphNode| Ok((Id::from_abi(&abi.id)?, Node::from_abi(&abi)?));
        let wire = |abi: MqGraphWire| Ok((Id::from_abi(&abi.id)?, Wire::from_abi(&abi)?));
        Ok(Update {
            flags: abi.flags,
            advice: Text::from_abi(&abi.advice)?,
            nodes: sized_array(abi.nodes, abi.node_count).map(|one| node(one?)).collect::<Result<_, Misuse>>()?,
            wires: sized_array(abi.wires, abi.wire_count).map(|one| wire(one?)).collect::<Result<_, Misuse>>()?,
            removed: Vec::from_abi(&abi.removed)?,
            selection: Vec::from_abi(&abi.selection)?,
            shown: Vec::from_abi(&abi.shown)?,
            choices: (sized_array(abi.choices, abi.choice_count).map(|one| Choice::from_abi(&one?)))
                .collect::<Result<_, _>>()?,
            commands: Vec::from_abi(&abi.commands)?,
        })
    }
}

/// Why the plugin refuses a wire, if it does. A failure is a refusal.
///
/// # Safety
///
/// `abi` must be the calling plugin's, and still valid.
unsafe fn refusal(call: &Call<'_>, abi: &MqGraph, from: &End, to: &End) -> Option<Text> {
    let (allows, arena, mut reason) = (abi.allows?, &mut Arena::default(), None);
    let mut note = |value: Result<Value, Misuse>| reason = value.ok().and_then(|value| value.to::<Text>());
    // SAFETY: promised by the caller, and the sink outlasts the call.
    match call.invoke(|ctx| unsafe { allows(abi.user, ctx, from.lend(arena), to.lend(arena), value_sink(&mut note)) }) {
        Ok(true) => None,
        Ok(false) => Some(reason.unwrap_or_else(|| "These pins cannot be wired together".into())),
        Err(error) => Some(error.to_string().into()),
    }
}

table! {
    /// The graph widget that the window lends to plugins.
    pub static TABLE: MqGraphTable {
        fn show(call, graph: *const MqGraph, focus: *mut f64) {
            let (abi, host) = (sized(graph)?, call.host()?);
            let (update, name, mut events) = (update(&abi)?, Text::from_abi(&abi.id)?, Vec::new());
            with(call, |ui, region| {
                // It is out of the desk meanwhile, since the plugin is called back.
                let (desk, key) = (&region.desk, (region.window.clone(), name));
                // The game keeps them until the graph is clicked.
                if !host.is_playing() {
                    take_keys_if_new(ui.ctx(), desk, &region.window);
                }
                let mut canvas = desk.graphs.0.borrow_mut().remove(&key).unwrap_or_default();
                events = canvas.show(
                    ui,
                    widget_id(&key),
                    update,
                    &mut |ui, property, value| edit_value(ui, host, desk, &region.window, property, value),
                    &mut |from, to| refusal(call, &abi, from, to),
                );
                put_out(focus.cast::<[f64; 2]>(), in_model(canvas.focus.to_vec2()).into());
                desk.graphs.0.borrow_mut().insert(key, canvas);
                Ok(())
            })?;
            let Some(hear) = abi.event else { return Ok(true) };
            call.invoke(|_| {
                events.iter().for_each(|event| with_event(event, |event| hear(abi.user, event)));
                MQ_OK
            })
        }
        fn menu(call, id: MqText, body: MqCallback) {
            let name = text(id)?;
            with(call, |ui, region| {
                let (graphs, key, mut stays) = (&region.desk.graphs.0, (region.window.clone(), name.into()), true);
                let menu = graphs.borrow().get(&key).and_then(|one| one.popups.menu(ui, widget_id(&key), &one.camera, &mut stays));
                let drawn = menu.and_then(|menu| menu.show(|ui| region.run(call, ui, body)));
                if let Some(canvas) = graphs.borrow_mut().get_mut(&key).filter(|_| !stays) {
                    canvas.popups.close_menu();
                }
                drawn.map_or(Ok(()), |drawn| drawn.inner)
            })
        }
    }
}
