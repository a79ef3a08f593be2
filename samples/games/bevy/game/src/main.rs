//! A small game on Bevy. It walks and draws; the doors, coins and guard are all the level's logic.

mod player;
#[cfg(feature = "render")]
mod window;

use std::error::Error;
use std::process::ExitCode;

use bevy_app::{App, AppExit, FixedUpdate, Last, Update};
use bevy_ecs::prelude::*;
use bevy_maquette::{Event, Game, LevelEvent, MaquettePlugin, Setup};
use bevy_time::{TimePlugin, TimeUpdateStrategy};

const USAGE: &str = "usage: vault LEVEL [--replay FILE] [--trace FILE] [--record FILE] [--link]";

/// The files to write when the game ends.
#[derive(Resource, Default)]
struct Keeps {
    trace: Option<String>,
    record: Option<String>,
}

/// The last thing that logic said.
#[derive(Resource, Default)]
struct News(String);

fn main() -> ExitCode {
    match run() {
        Ok(AppExit::Success) => ExitCode::SUCCESS,
        Ok(AppExit::Error(code)) => code.get().into(),
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<AppExit, Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let (level, mut setup, mut keeps) = (arguments.next().ok_or(USAGE)?, Setup::default(), Keeps::default());
    while let Some(option) = arguments.next() {
        let mut path = || arguments.next().ok_or(USAGE);
        match option.as_str() {
            "--replay" => setup = setup.replay_file(&path()?)?,
            "--trace" => keeps.trace = Some(path()?),
            "--record" => keeps.record = Some(path()?),
            "--link" => setup = setup.live_link(true),
            _ => return Err(USAGE.into()),
        }
    }
    let game = setup.trace(keeps.trace.is_some()).record(keeps.record.is_some()).open(&level)?;

    let mut app = App::new();
    if game.is_replaying() {
        app.add_plugins(TimePlugin).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        app.add_systems(Update, end_with_the_recording).set_runner(run_flat_out);
    } else {
        #[cfg(feature = "render")]
        app.add_plugins(window::add);
        #[cfg(not(feature = "render"))]
        return Err("To play, build with `--features render`. Without it the game can only --replay.".into());
    }
    app.add_plugins(MaquettePlugin).insert_non_send(game).insert_resource(keeps).init_resource::<News>();
    app.add_systems(FixedUpdate, player::step).add_systems(Update, hear).add_systems(Last, save);
    Ok(app.run())
}

fn run_flat_out(mut app: App) -> AppExit {
    loop {
        app.update();
        if let Some(exit) = app.should_exit() {
            return exit;
        }
    }
}

fn end_with_the_recording(game: NonSend<Game>, mut exit: MessageWriter<AppExit>) {
    if game.is_over() || !game.is_replaying() {
        exit.write(AppExit::Success);
    }
}

fn hear(mut events: MessageReader<LevelEvent>, mut news: ResMut<News>) {
    for LevelEvent(event) in events.read() {
        news.0 = match event {
            Event::Effect(effect) if ["log", "quit"].contains(&effect.name.as_str()) => {
                effect.details.entry("text").and_then(|text| text.as_str()).unwrap_or_default().into()
            }
            Event::Problem(problem) => problem.to_string(),
            _ => continue,
        };
        println!("{}", news.0);
    }
}

fn save(mut exits: ResMut<Messages<AppExit>>, mut game: NonSendMut<Game>, mut keeps: ResMut<Keeps>) {
    if exits.is_empty() {
        return;
    }
    for (path, text) in [(keeps.trace.take(), game.take_trace()), (keeps.record.take(), game.recording().to_string())] {
        if let Some((path, Err(error))) = path.map(|path| (path.clone(), std::fs::write(path, text))) {
            eprintln!("{path}: {error}");
            exits.write(AppExit::error());
        }
    }
}
