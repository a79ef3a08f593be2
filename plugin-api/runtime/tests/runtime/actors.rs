//! Actors, messages, and games of several scenes.

use maquette_model::Property;
use maquette_runtime::Scenes;
use maquette_runtime::pack::{Address, Message, NodeType, Topic, Update, Wake};

use crate::*;

/// Logs its life, and counts its ticks in its own data.
fn guard() -> NodeType {
    NodeType::actor("game.guard").input(Property::bool("listens", true)).run_with(|ticks: &mut u32, run, wake| {
        let said = match wake {
            Wake::Start => {
                let listens = run.flag("listens");
                run.listen(Topic::Inbox, listens);
                run.update(Some(Update::default()));
                "starts".into()
            }
            Wake::Message(message) => {
                run.listen(Topic::Inbox, message.name != "hush");
                message.name.to_string()
            }
            Wake::Remove => format!("after {ticks}"),
            _ => {
                *ticks += 1;
                return Ok(());
            }
        };
        let number = run.get(run.about().node, "number").unwrap();
        run.emit("log", [("text", format!("{number} {said}").into())]);
        Ok(())
    })
}

#[test]
fn messages_reach_one_actor_all_of_a_name_or_everyone_whose_inbox_is_open() {
    let mut level = Level { extra: vec![guard()], ..Level::new() };
    let guards = [(1_i64, "Red", true), (2, "Red", true), (3, "Blue", true), (4, "Red", false)];
    let guards = guards.map(|(number, name, listens)| {
        level.add("game.guard", None, with! { number: number, name: name, listens: listens })
    });
    let scene = &mut level.play();
    assert_eq!(logged(scene), ["1 starts", "2 starts", "3 starts", "4 starts"]);
    let mut send = |name, to| {
        scene.input(Input::Message(Message::new(name, 0.0, to)));
        run(scene, 1)
    };
    assert_eq!(send("halt", Address::Object(guards[2])), ["3 halt"]);
    assert_eq!(send("halt", Address::Named("Red".into())), ["1 halt", "2 halt"]);
    assert_eq!(send("hush", Address::Object(guards[0])), ["1 hush"]);
    assert_eq!(send("halt", Address::Everyone), ["2 halt", "3 halt"]);
    scene.input(Input::Remove(guards[1]));
    assert_eq!(run(scene, 5), ["2 after 4"]);
}

#[test]
fn an_actor_can_follow_a_component() {
    let decay = NodeType::actor_with("+game.health").run(|run, _| run.set(run.about().node, "game.health/now", 5_i64));
    let mut level = Level { extra: vec![decay], ..Level::new() };
    let [with, without] = ["With", "Without"].map(|name| level.thing(name, [0.0; 3]));
    level.put(with, "+game.health", 1_i64);
    let scene = level.play();
    assert_eq!([with, without].map(|id| scene.get(id, "game.health/now")), [Some(&Value::Int(5)), None]);
}

#[test]
fn a_graph_hears_its_owners_messages_with_their_sender_and_an_answer_takes_a_tick() {
    let mut level = Level::new();
    let bell = level.thing("Bell", [0.0; 3]);
    level.begin(names::GRAPH, Some(bell));
    let (send, hear) = (
        level.node("send", with! { message: "ring", named: "Bell", value: 3.0 }),
        level.node("on_message", with! { message: "ring" }),
    );
    level.keys(send, &["in"]);
    level.keys(hear, &["ignore"]);
    level.show(hear, "then", hear, "value");
    level.show(hear, "then", hear, "sender");
    level.wire(hear, "then", send, "in");
    let other = level.node("on_message", with! { message: "knock" });
    level.tell(other, &["then"]);
    let (scene, heard) = (&mut level.play(), ["3".to_owned(), format!("#{bell}")]);
    assert_eq!(press(scene, &["in"]), heard);
    assert_eq!(run(scene, 1), heard);
    assert_eq!(press(scene, &["ignore"]), SILENT);
}

#[test]
fn scenes_send_each_other_messages_and_switch() {
    let (mut hall, mut menu, mut cellar) = (Level::new(), Level::new(), Level::new());
    let start = hall.node("on_start", &[]);
    let send = hall.after(start, "then", "send", with! { message: "score", scene: "menu", value: 12.0 });
    let lost = hall.after(send, "then", "send", with! { scene: "attic" });
    hall.after(lost, "then", "switch_scene", with! { scene: Value::asset("cellar.mq.json") });
    let hear = menu.node("on_message", &[]);
    menu.show(hear, "then", hear, "value");
    let start = cellar.node("on_start", &[]);
    cellar.tell(start, &["then"]);
    cellar.after(start, "then", "switch_scene", with! { scene: Value::asset("gone.mq.json") });

    let mut game = Scenes::new(hall.catalogue());
    game.start("level", &hall.world, Options::default());
    game.start("menu", &menu.world, Options::default());
    let load =
        |asset: &str| if asset == "cellar.mq.json" { Ok(cellar.world.clone()) } else { Err("no such file".into()) };
    let (name, mut old) = game.tick(load).pop().unwrap();
    assert_eq!(name, "level");
    assert!(old.take_problems()[0].message.contains("no scene called \"attic\""));
    assert!(game.tick(load).is_empty());
    assert_eq!(game.scenes().map(|(_, scene)| logged(scene)).collect::<Vec<_>>(), [["then"], ["12"]]);
    assert!(game.stop("level").unwrap().take_problems()[0].message.contains("\"gone.mq.json\": no such file"));
    assert!(game.scene("level").is_none());
}
