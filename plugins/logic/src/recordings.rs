//! Making a level test of a recorded play-through.

use std::rc::Rc;

use maquette_sdk::graph::End;
use maquette_sdk::pack::Objects;
use maquette_sdk::pack::names::{PROPERTY, TEST, VALUE};
use maquette_sdk::play::System;
use maquette_sdk::prelude::*;

use crate::library::{Library, Wish};
use crate::sheet::Sheet;
use crate::{commands, subgraphs, tidy, wiring};

pub const ON_TEST: &str = "logic.on_test";

pub struct Recordings(pub Rc<Library>);

impl System for Recordings {
    fn tick(&mut self, editor: Editor<'_>, _: f64, changes: Changes<'_>) -> Result {
        self.0.witness.watch(editor, &self.0, changes)
    }

    /// The test replays the recording and then expects what the play achieved. That node is selected, to be checked.
    fn recorded(&mut self, editor: Editor<'_>, recording: &str) -> Result {
        let catalogue = self.0.catalogue(editor)?;
        let is_node = |id| editor.type_of(id).is_some_and(|type_id| catalogue.get(&type_id).is_some());
        let expected = match self.0.witness.outcome(editor, |id| !is_node(id)) {
            Some((id, name, value)) => vec![("object", id.into()), (PROPERTY, name.into()), (VALUE, value)],
            None => Vec::new(),
        };
        let test = editor.transact("Make level test", || {
            let test = subgraphs::add_graph(editor, TEST, None, "Play-through")?;
            let add = |type_id, values: &[(&str, Value)]| wiring::add_node(editor, test, type_id, DVec2::ZERO, values);
            let nodes = [
                add(ON_TEST, &[])?,
                add("logic.replay", &[("recording", Value::asset(recording))])?,
                add("logic.expect", &expected)?,
            ];
            for pair in nodes.windows(2) {
                wiring::connect(editor, &catalogue, &End::new(pair[0], "then"), &End::new(pair[1], "in"))?;
            }
            tidy::tidy(editor, &catalogue, &Sheet::read(editor, &catalogue, test), &nodes.into(), None)?;
            editor.select(&nodes[2..]).map(|()| test)
        })?;
        self.0.wish(Wish::FitAll);
        commands::show(editor, &self.0, test)
    }
}
