//! One call from the game: its handle, its pointers, and a panic that must go no further.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ffi::{CStr, c_char};

use maquette_game::{Event, Game};
use maquette_marshal::{Arena, catch};

use crate::status::{Failure, Outcome};
use crate::{MQG_OK, MQG_PANICKED, MqgStatus};

/// A level that is running.
pub struct MqgGame {
    /// It is borrowed while the game's reader is called, which must not call back.
    pub(crate) running: RefCell<Running>,
    has_panicked: Cell<bool>,
}

pub(crate) struct Running {
    pub game: Game,
    pub events: VecDeque<Event>,
    /// What has been given out since the last tick.
    pub lent: Arena,
}

impl MqgGame {
    pub(crate) fn new(game: Game) -> Self {
        let running = RefCell::new(Running { game, events: VecDeque::new(), lent: Arena::default() });
        Self { running, has_panicked: Cell::new(false) }
    }
}

pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> MqgStatus {
    let panicked = |message| Err(Failure(MQG_PANICKED, format!("the library has a bug: {message}")));
    catch(body).unwrap_or_else(panicked).unwrap_or_else(Failure::publish)
}

/// # Safety
///
/// Unless it is null, `game` must be from `mqg_open`, and still open.
pub(crate) unsafe fn with(game: *mut MqgGame, body: impl FnOnce(&mut Running) -> Outcome) -> MqgStatus {
    // SAFETY: promised by the caller.
    let Some(game) = (unsafe { game.as_ref() }) else { return Failure::misuse("`game` is null").publish() };
    if game.has_panicked.get() {
        return Failure(MQG_PANICKED, "this game has met a bug in the library, and can only be closed".into())
            .publish();
    }
    let status = guard(|| body(&mut *game.running.try_borrow_mut().map_err(|_| busy())?));
    game.has_panicked.set(status == MQG_PANICKED);
    status
}

/// The same for a function that gives text, or null.
pub(crate) unsafe fn text_from(game: *mut MqgGame, body: impl FnOnce(&mut Game) -> Outcome<String>) -> *const c_char {
    let mut lent = std::ptr::null();
    let lend_it = |running: &mut Running| {
        lent = lend(body(&mut running.game)?.as_bytes(), &mut running.lent);
        Ok(MQG_OK)
    };
    // SAFETY: promised by the caller.
    unsafe { with(game, lend_it) };
    lent
}

pub(crate) fn busy() -> Failure {
    Failure::misuse("the game is in the middle of another call")
}

/// A copy that ends with a zero byte.
pub(crate) fn lend(bytes: &[u8], arena: &mut Arena) -> *const c_char {
    if bytes.is_empty() { c"".as_ptr() } else { arena.keep([bytes, &[0]].concat()).0.cast() }
}

/// # Safety
///
/// Unless it is null, `text` must end with a zero byte, and be valid for `'a`.
pub(crate) unsafe fn string<'a>(text: *const c_char, what: &str) -> Outcome<&'a str> {
    if text.is_null() {
        return Err(Failure::misuse(format!("`{what}` is null")));
    }
    // SAFETY: promised by the caller.
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|_| Failure::misuse(format!("`{what}` is not UTF-8")))
}

/// Where to put a result. It holds `empty` unless something better is found.
///
/// # Safety
///
/// Unless it is null, `pointer` must be writable for `'a`.
pub(crate) unsafe fn out<'a, T>(pointer: *mut T, what: &str, empty: T) -> Outcome<&'a mut T> {
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(Failure::misuse(format!("`{what}` is null or misaligned")));
    }
    // SAFETY: promised by the caller.
    unsafe {
        pointer.write(empty);
        Ok(&mut *pointer)
    }
}

#[cfg(test)]
mod tests {
    use maquette_game::Setup;

    use super::*;
    use crate::{MQG_OK, mqg_close, mqg_error, mqg_tick};

    #[test]
    fn a_panic_is_a_status_and_leaves_a_game_that_can_only_be_closed() {
        let empty = br#"{"format": "maquette-scene", "version": 1, "objects": []}"#;
        let game = Setup::default().files(|_: &str| Ok(empty.to_vec())).open("a").unwrap();
        let game = Box::into_raw(Box::new(MqgGame::new(game)));
        // SAFETY: the game is open until the last call.
        unsafe {
            assert_eq!(mqg_tick(game), MQG_OK);
            assert_eq!(with(game, |_| panic!("oh dear")), MQG_PANICKED);
            assert_eq!(CStr::from_ptr(mqg_error()), c"the library has a bug: oh dear");
            assert_eq!(mqg_tick(game), MQG_PANICKED);
            assert_eq!(mqg_close(game), MQG_OK);
        }
    }
}
