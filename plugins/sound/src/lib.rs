//! Plays the sounds that logic asks for, through whichever player the system has. So the build needs no audio
//! library, and with no player or no device the game runs on in silence.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use maquette_sdk::play::System;
use maquette_sdk::prelude::*;

const PLAYER: &str = "sound.player";
/// Tried in turn. `{volume}` is from 0 to 1, `{percent}` to 100 and `{pulse}` to 65536.
const USUAL_PLAYERS: [&str; 5] = [
    "pw-play --volume={volume} {file}",
    "paplay --volume={pulse} {file}",
    "afplay -v {volume} -r {pitch} {file}",
    "ffplay -nodisp -autoexit -loglevel error -volume {percent} {file}",
    "aplay -q {file}",
];
/// A sound on every tick must not start hundreds of processes.
const VOICES: usize = 16;
/// Metres within which a sound is at its full volume.
const NEAR: f64 = 6.0;

fn register(plugin: &mut Plugin) {
    let help = "The command that plays {file} at {volume} and {pitch}. Empty finds one of the usual players";
    plugin.setting(Property::text(PLAYER, "").help(help));
    plugin.system("sound", Sounds::default());
}

#[derive(Clone)]
struct Sound {
    file: PathBuf,
    volume: f64,
    pitch: f64,
    looping: bool,
    node: Option<Id>,
}

struct Voice {
    sound: Sound,
    player: Child,
}

impl Drop for Voice {
    fn drop(&mut self) {
        // Either fails only if the player has already ended and been reaped.
        self.player.kill().and_then(|()| self.player.wait()).ok();
    }
}

#[derive(Default)]
struct Sounds {
    voices: Vec<Voice>,
    /// The files that could not be played in this run, which the console has been told about.
    failed: Vec<PathBuf>,
}

impl Sounds {
    fn play(&mut self, editor: Editor<'_>, sound: Sound) {
        if self.voices.len() >= VOICES || self.failed.contains(&sound.file) {
            return;
        }
        let own = editor.setting(PLAYER).and_then(|value| value.to::<Text>()).filter(|line| !line.trim().is_empty());
        let lines = own.as_deref().map_or(USUAL_PLAYERS.to_vec(), |line| vec![line]);
        let is_there =
            |result: &std::io::Result<Child>| !matches!(result, Err(error) if error.kind() == ErrorKind::NotFound);
        match lines.iter().map(|line| start(line, &sound)).find(is_there) {
            Some(Ok(player)) => self.voices.push(Voice { sound, player }),
            Some(Err(error)) => self.give_up(editor, &sound.file, error),
            None => self.give_up(editor, &sound.file, format!("no player was found. Name one in the setting {PLAYER}")),
        }
    }

    fn give_up(&mut self, editor: Editor<'_>, file: &Path, cause: impl std::fmt::Display) {
        editor.log(Level::Info, format!("{} is silent: {cause}", file.display()));
        self.failed.push(file.into());
    }
}

impl System for Sounds {
    fn tick(&mut self, editor: Editor<'_>, _: f64, _: Changes<'_>) -> Result {
        for mut voice in std::mem::take(&mut self.voices) {
            match voice.player.try_wait() {
                Ok(None) => self.voices.push(voice),
                Ok(Some(end)) if !end.success() => {
                    self.give_up(
                        editor,
                        &voice.sound.file,
                        format!("the player ended with {end}. Is there a sound device?"),
                    );
                }
                Ok(Some(_)) if voice.sound.looping => self.play(editor, voice.sound.clone()),
                Ok(Some(_)) => {}
                Err(error) => self.give_up(editor, &voice.sound.file, error),
            }
        }
        Ok(())
    }

    fn effect(&mut self, editor: Editor<'_>, name: &str, details: &Value, node: Option<Id>) -> Result {
        if name == "stop_sound" {
            self.voices.retain(|voice| voice.sound.node != node);
        }
        let Some(status) = editor.play_status().filter(|status| name == "sound" && status.watched) else {
            return Ok(());
        };
        let file = details.entry("sound").and_then(Value::as_str).and_then(|asset| editor.asset_path(asset));
        let Some(file) = file else { return Ok(()) };
        let number = |name| details.entry(name).and_then(Value::to).unwrap_or(1.0);
        let place = |id| editor.object(id).pose(Space::World).position;
        let source = details.entry("object").and_then(Value::to::<Id>);
        let distance = source.zip(status.player).map_or(0.0, |(source, ear)| place(source).distance(place(ear)));
        let volume = (number("volume") * NEAR / distance.max(NEAR)).clamp(0.0, 1.0);
        let looping = details.entry("looping").and_then(Value::to).unwrap_or(false);
        self.play(editor, Sound { file, volume, pitch: number("pitch"), looping, node });
        Ok(())
    }

    fn stop(&mut self) {
        *self = Self::default();
    }
}

/// No shell is involved, and the file's path is absolute, so it cannot pass for an option.
fn start(line: &str, sound: &Sound) -> std::io::Result<Child> {
    let fill = |word: &str| match word {
        "{file}" => sound.file.clone().into_os_string(),
        _ => word
            .replace("{volume}", &format!("{:.2}", sound.volume))
            .replace("{percent}", &format!("{:.0}", sound.volume * 100.0))
            .replace("{pulse}", &format!("{:.0}", sound.volume * 65536.0))
            .replace("{pitch}", &format!("{:.2}", sound.pitch))
            .into(),
    };
    let mut words = line.split_whitespace().map(fill);
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

export_plugin!("core.sound", register);
