//! A logic node, which the graph editor lists beside the stock ones, and an actor, which needs no graph.

use maquette_sdk::pack::{NodeType, Pin, Topic, Wake};
use maquette_sdk::prelude::*;

use crate::torch;

pub fn register(plugin: &mut Plugin) {
    plugin.node(
        NodeType::new("dungeon.dice", "Roll dice")
            .category("Dungeon")
            .icon("dice-six")
            .help("Rolls some dice, and adds them up.")
            .input(Pin::flow("roll"))
            .input(Property::int("dice", 2).range(1.0..=100.0))
            .input(Property::int("sides", 6).range(2.0..=100.0))
            .output(Pin::flow("then"))
            .output(Property::int("total", 0))
            .run(|run, _wake| {
                let (dice, sides) = (run.int("dice"), run.number("sides"));
                let total: i64 = (0..dice).map(|_| 1 + (run.random() * sides) as i64).sum();
                run.output("total", total);
                run.fire("then");
                Ok(())
            }),
    );
    // Every torch goes out when it is sent the message `douse`.
    plugin.node(NodeType::actor(torch::TYPE).run(|run, wake| {
        match wake {
            Wake::Start => run.listen(Topic::Inbox, true),
            Wake::Message(message) if message.name == "douse" => run.set(run.about().node, "lit", false)?,
            _ => {}
        }
        Ok(())
    }));
}
