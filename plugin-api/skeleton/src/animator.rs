//! Plays a set's clips for one character: which is on, what follows it, and when its markers pass.

use std::sync::Arc;

use maquette_model::Text;
use maquette_model::rig::Cue;

use crate::{Clip, Set};

/// Sums of ticks fall just short of round numbers.
const MOMENT: f64 = 1e-9;
/// A loop that is shorter than this is a pose to hold.
const SHORTEST_LOOP: f64 = 1e-3;
/// Clips that are asked for faster than they fade would pile up without end.
const MOST_CUES: usize = 6;

/// Whether a clip loops.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Mode {
    /// As its set says.
    #[default]
    AsSet,
    /// It stays at its end.
    Once,
    /// It goes round. Each lap of a family is any of its variants.
    Loop,
}

/// How to play a clip.
#[derive(Clone, PartialEq, Debug)]
pub struct Play {
    /// Whether it loops.
    pub mode: Mode,
    /// Unless this is empty, the clip plays once and hands over to this one, which loops.
    pub then: Text,
    /// Seconds of cross-fade into it, and into what follows.
    pub fade: f64,
    /// 1 for its own pace.
    pub speed: f64,
    /// From its end to its start.
    pub backwards: bool,
}

impl Default for Play {
    fn default() -> Self {
        Self { mode: Mode::AsSet, then: Text::default(), fade: 0.15, speed: 1.0, backwards: false }
    }
}

/// What happened as time went by.
#[derive(Clone, Copy, PartialEq, Debug)]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Event<'a> {
    /// The marker `name` of `clip` passed.
    Marker { clip: &'a str, name: &'a str },
    /// `clip`, which does not loop, reached its end.
    Ended { clip: &'a str },
}

/// The clip that is on, whose cue is the last.
#[derive(Clone, Debug)]
struct Voice {
    asked: Text,
    clip: Arc<Clip>,
    /// Its mode is `Once` or `Loop`.
    play: Play,
    /// Markers are counted off, and not searched for by time, so that none can be met twice or stepped over.
    laps: f64,
    markers_passed: usize,
    has_ended: bool,
}

/// One character's place in its clips. Times are the scene's, in seconds, and must not go back.
#[derive(Clone, Default, Debug)]
pub struct Animator {
    voice: Option<Voice>,
    cues: Vec<Cue>,
    /// When it was paused, and its cues as they were then.
    pause: Option<(f64, Vec<Cue>)>,
    revision: u64,
}

impl Animator {
    /// Starts a clip, or the one of a family's variants that `chance` picks, from 0 to 1. A loop that is on already
    /// goes on. [Advance](Self::advance) to `now` first, since what is cut short fires no more markers.
    pub fn play(&mut self, set: &Set, name: &str, play: Play, now: f64, chance: f64) -> Result<(), String> {
        if !(play.speed.is_finite() && play.speed >= 0.0 && play.fade.is_finite()) {
            return Err(format!("{name:?} cannot be played at a speed of {} with a fade of {}", play.speed, play.fade));
        }
        let variants = set.variants(name);
        let first = variants.first().ok_or_else(|| set.lacks(name))?;
        if !play.then.is_empty() && set.clip(&play.then).is_none() {
            return Err(set.lacks(&play.then));
        }
        let loops = play.then.is_empty() && (play.mode == Mode::Loop || (play.mode == Mode::AsSet && first.looping));
        if loops && self.is_looping(name, play.backwards) {
            self.set_speed(play.speed, now);
        } else {
            let play = Play { mode: if loops { Mode::Loop } else { Mode::Once }, ..play };
            self.begin(&variants, name.into(), play, self.time(now), chance);
        }
        Ok(())
    }

    /// Tells of all that has happened up to `now`, in order and once each, however long ago the last call was.
    pub fn advance(&mut self, set: &Set, now: f64, chance: &mut dyn FnMut() -> f64, tell: &mut dyn FnMut(Event<'_>)) {
        if self.pause.is_some() {
            return;
        }
        while let (Some(voice), Some(cue)) = (self.voice.as_mut().filter(|voice| !voice.has_ended), self.cues.last()) {
            let (played, length) = (cue.played_at(now) + MOMENT, voice.clip.length());
            while let Some((name, time)) = voice.next_marker()
                && voice.laps * length + time <= played
            {
                tell(Event::Marker { clip: &voice.clip.name, name });
                voice.markers_passed += 1;
            }
            let (end, loops) = ((voice.laps + 1.0) * length, voice.play.mode == Mode::Loop);
            if played < end || (loops && length < SHORTEST_LOOP) {
                return;
            }
            if cue.looping {
                (voice.laps, voice.markers_passed) = (voice.laps + 1.0, 0);
                continue;
            }
            let ended = if cue.speed > 0.0 { (cue.since + (end - cue.played) / cue.speed).min(now) } else { now };
            voice.has_ended = true;
            let next = if loops {
                (voice.asked.clone(), voice.play.clone())
            } else {
                tell(Event::Ended { clip: &voice.clip.name });
                let play = Play { mode: Mode::Loop, then: Text::default(), backwards: false, ..voice.play };
                (voice.play.then.clone(), play)
            };
            if !next.0.is_empty() {
                self.begin(&set.variants(&next.0), next.0.clone(), next.1, ended, chance());
            }
        }
    }

    /// Holds the pose, with its fades, and fires nothing, not even a marker at the start of a clip that is begun meanwhile.
    pub fn pause(&mut self, now: f64) {
        if self.pause.is_none() {
            self.pause = Some((now, Vec::new()));
            self.changed();
        }
    }

    /// Goes on from where it was paused.
    pub fn resume(&mut self, now: f64) {
        if let Some((paused, _)) = self.pause.take() {
            self.cues.iter_mut().for_each(|cue| cue.since += now - paused);
            self.changed();
        }
    }

    /// Changes the pace of the clip that is on, and of what follows it.
    pub fn set_speed(&mut self, speed: f64, now: f64) {
        let now = self.time(now);
        if let (Some(voice), Some(cue)) = (&mut self.voice, self.cues.last_mut())
            && speed != cue.speed
            && (0.0..f64::INFINITY).contains(&speed)
        {
            (*cue, voice.play.speed) = (Cue { speed, fade: cue.fade, ..cue.held_at(now) }, speed);
            self.changed();
        }
    }

    /// The clip that is on, or nothing.
    pub fn clip(&self) -> &str {
        self.voice.as_ref().map_or("", |voice| &voice.clip.name)
    }

    /// Whether it has nothing on, or stands at the end of a clip.
    pub fn has_ended(&self) -> bool {
        self.voice.as_ref().is_none_or(|voice| voice.has_ended)
    }

    /// Whether it loops what was asked for by this name.
    pub fn is_looping(&self, name: &str, backwards: bool) -> bool {
        let is_it =
            |voice: &Voice| voice.asked == name && voice.play.mode == Mode::Loop && voice.play.backwards == backwards;
        self.voice.as_ref().is_some_and(is_it)
    }

    /// What poses the model, now and until the [revision](Self::revision) changes.
    pub fn cues(&self) -> &[Cue] {
        self.pause.as_ref().map_or(&self.cues, |(_, held)| held)
    }

    /// Changes whenever the cues do.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn time(&self, now: f64) -> f64 {
        self.pause.as_ref().map_or(now, |(paused, _)| *paused)
    }

    fn changed(&mut self) {
        self.revision += 1;
        if let Some((paused, held)) = &mut self.pause {
            *held = self.cues.iter().map(|cue| cue.held_at(*paused)).collect();
        }
    }

    fn begin(&mut self, variants: &[&Arc<Clip>], asked: Text, play: Play, since: f64, chance: f64) {
        let pick = ((chance * variants.len() as f64) as usize).min(variants.len().saturating_sub(1));
        let Some(&clip) = variants.get(pick) else { return };
        let covered = self.cues.iter().rposition(|cue| cue.weight_at(since) >= 1.0).unwrap_or(0);
        // A variant that is drawn twice running goes round as a loop does, with no fade from its own end.
        let goes_round = |last: &Voice| {
            last.has_ended && last.play == play && play.mode == Mode::Loop && Arc::ptr_eq(&last.clip, clip)
        };
        let covered =
            if play.fade > 0.0 && !self.voice.as_ref().is_some_and(goes_round) { covered } else { self.cues.len() };
        self.cues.drain(..covered.max((self.cues.len() + 1).saturating_sub(MOST_CUES)));
        let (from, to) = if play.backwards { (clip.to, clip.from) } else { (clip.from, clip.to) };
        let (looping, speed, fade) = (play.mode == Mode::Loop && variants.len() == 1, play.speed, play.fade);
        self.cues.push(Cue { from, to, looping, since, speed, weight: 0.0, fade, ..clip.still(0.0) });
        (self.cues[0].weight, self.cues[0].fade) = (1.0, 0.0);
        self.voice = Some(Voice { asked, clip: clip.clone(), play, laps: 0.0, markers_passed: 0, has_ended: false });
        self.changed();
    }
}

impl Voice {
    /// Its name, and how far into the lap it is.
    fn next_marker(&self) -> Option<(&str, f64)> {
        let markers = &self.clip.markers;
        if self.play.backwards {
            let marker = markers.iter().nth_back(self.markers_passed)?;
            Some((&marker.name, self.clip.length() - marker.time))
        } else {
            markers.get(self.markers_passed).map(|marker| (marker.name.as_str(), marker.time))
        }
    }
}
