//! Who may link, and what a bad, slow or missing peer costs.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use maquette_game::{Invitation, Setup};

use super::*;

fn call(port: &str, saying: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port.parse().unwrap())).unwrap();
    // It may be hung up on before it has finished.
    stream.write_all(saying).ok();
    stream
}

/// All that comes before the other side hangs up.
fn answer(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).ok();
    String::from_utf8(bytes).unwrap()
}

fn greeting(half: &str) -> String {
    format!("maquette-link 1 {half}\n")
}

#[test]
fn a_caller_without_the_token_learns_nothing_and_disturbs_nothing() {
    let mut studio = Studio::new("");
    let mut game = studio.run();
    let (port, token) = studio.sandbox.invitation().unwrap();
    let silent: Vec<TcpStream> = (0..40).map(|_| call(&port, b"")).collect();
    let wrong = ["", &token[..31], &token[32..], &"0".repeat(32)].map(|half| greeting(half).into_bytes());
    for saying in wrong.into_iter().chain([b"GET / HTTP/1.1\r\n\r\n".into(), vec![0xff; 1 << 20]]) {
        assert_eq!(answer(call(&port, &saying)), "");
    }
    assert_eq!(answer(call(&port, format!("maquette-link 2 {}\n", &token[..32]).as_bytes())), "");
    studio.hears("the game speaks version 2");
    studio.sync(&mut game);
    let mut second = studio.sandbox.linked_game().unwrap();
    studio.sync(&mut second);
    drop(silent);
}

#[test]
fn junk_or_too_much_from_a_game_closes_only_its_connection() {
    let mut studio = Studio::new("");
    let (port, token) = studio.invite();
    let deep = format!("activity {0} 1 {0} 1 {1}\n", studio.graph, "list(".repeat(100_000));
    let faults = [
        (b"dance\n".to_vec(), "\"dance\""),
        (b"\xff\n".into(), "UTF-8"),
        (deep.into(), "deeply"),
        (vec![b'a'; 17 << 20], "16 MB"),
    ];
    for (junk, cause) in faults {
        answer(call(&port, &[greeting(&token[..32]).as_bytes(), &junk].concat()));
        studio.hears("warning: Live link: closed");
        studio.hears(cause);
    }
    let mut game = studio.sandbox.linked_game().unwrap();
    studio.sync(&mut game);
}

#[test]
fn a_game_takes_nothing_from_a_wrong_editor_or_after_junk_and_goes_on() {
    let mut studio = Studio::new("");
    studio.invite();
    let (token, delete) = ("a".repeat(32) + &"b".repeat(32), format!("delete {}\napply 1\n", studio.beacon));
    let cases = [
        (greeting(&token[..32]) + &delete, "did not know the token"),
        (greeting(&token[32..]) + "set nothing\n" + &delete, "could not be read"),
        (greeting(&token[32..]) + &"a".repeat(17 << 20), "over 16 MB"),
    ];
    for (saying, cause) in cases {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let invitation = Invitation::new(&listener.local_addr().unwrap().port().to_string(), &token).unwrap();
        let level = studio.sandbox.path("export/level.mqb");
        let mut game = Setup::default().live_link_with(invitation).open(level.to_str().unwrap()).unwrap();
        let mut stream = listener.accept().unwrap().0;
        stream.write_all(saying.as_bytes()).ok();
        let said = sayings(studio.until(&mut game, |_, game| !game.is_linked()));
        assert!(matches!(&said[..], [problem] if problem.contains(cause)), "{said:?}");
        assert!(game.world().contains(studio.beacon));
    }
}

#[test]
fn a_game_that_has_stopped_reading_holds_nothing_up_and_later_gets_only_the_newest() {
    let mut studio = Studio::new("");
    let (port, token) = studio.invite();
    let stream = call(&port, format!("{}level 7 \"level.mqb\"\n", greeting(&token[..32])).as_bytes());
    studio.hears("reach the game");
    for round in 0..60 {
        studio.set(studio.beacon, "bulk", format!("{round} {}", "x".repeat(1 << 20)));
        studio.tick();
    }
    let reader = std::thread::spawn(|| {
        BufReader::new(stream).lines().map(Result::unwrap).take_while(|line| !line.contains("\"59 x")).count()
    });
    assert!(eventually(|| studio.host.tick().is_ok() && reader.is_finished()));
    assert!(reader.join().unwrap() < 100);
}

#[test]
fn a_value_too_large_to_send_is_named_and_the_link_goes_on() {
    let mut studio = Studio::new("");
    let cube = studio.cube("Tome", None, 0.0);
    let mut game = studio.run();
    studio.set(cube, "bulk", "x".repeat(17 << 20));
    assert_eq!(studio.sync(&mut game), []);
    studio.hears("an edit to \"Tome\"");
}

#[test]
fn stopping_ends_the_link_and_the_next_run_has_another_token() {
    let mut studio = Studio::new("");
    let mut game = studio.run();
    let (_, old) = studio.sandbox.invitation().unwrap();
    studio.command("game.stop");
    assert_eq!(studio.until(&mut game, |_, game| !game.is_linked()), []);
    std::fs::remove_file(studio.sandbox.path("invitation")).unwrap();
    let (port, new) = studio.invite();
    assert!(new.len() == 64 && new != old);
    assert_eq!(answer(call(&port, greeting(&old[..32]).as_bytes())), "");
}
