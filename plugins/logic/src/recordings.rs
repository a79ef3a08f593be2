//! Making a level test of a recorded play-through.

use std::rc::Rc;

use maquette_sdk::graph::End;
use maquette_sdk::pack::names::TEST;
use maquette_sdk::play::System;
use maquette_sdk::prelude::*;

use crate::library::{Library, Wish};
use crate::sheet::Sheet;
use crate::{commands, subgraphs, tidy, wiring};

pub const ON_TEST: &str = "logic.on_test";

pub struct Recordings(pub Rc<Library>);

impl System for Recordings {
    /// The test replays the recording and then has an expectation, selected, for the designer to fill in.
    fn recorded(&mut self, editor: Editor<'_>, recording: &str) -> Result {
        let catalogue = self.0.catalogue(editor)?;
        let test = editor.transact("Make level test", || {
            let test = subgraphs::add_graph(editor, TEST, None, "Play-through")?;
            let add = |type_id, values: &[(&str, Value)]| wiring::add_node(editor, test, type_id, DVec2::ZERO, values);
            let nodes = [
                add(ON_TEST, &[])?,
                add("logic.replay", &[("recording", Value::asset(recording))])?,
                add("logic.expect", &[])?,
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
