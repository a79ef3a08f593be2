//! A line on the terminal that says how far long work is.

use std::io::{IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use maquette_host::tasks::{Errands, TaskStatus};

/// Work that is seen twice, this far apart, is shown.
const GLANCE: Duration = Duration::from_millis(125);
/// A longer line could wrap, and then could not be rubbed out.
const WIDTH: usize = 72;

/// How many characters are showing.
static SHOWN: Mutex<usize> = Mutex::new(0);

/// Keeps the line up to date for as long as the program runs, if stderr is a terminal.
pub fn follow(errands: Errands) {
    if !std::io::stderr().is_terminal() {
        return;
    }
    std::thread::spawn(move || {
        let mut was_busy = false;
        loop {
            std::thread::sleep(GLANCE);
            let (mut shown, newest) = (rub_out(), errands.list().pop());
            if let Some(line) = newest.as_ref().filter(|_| was_busy).map(describe) {
                *shown = line.chars().count();
                // If this fails there is nowhere to say so.
                write!(std::io::stderr(), "{line}").ok();
            }
            was_busy = newest.is_some();
        }
    });
}

/// Clears the line, which stays clear until the result is dropped.
pub fn rub_out() -> MutexGuard<'static, usize> {
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let width @ 1.. = std::mem::take(&mut *shown) {
        write!(std::io::stderr(), "\r{:width$}\r", "").ok();
    }
    shown
}

fn describe(TaskStatus { label, fraction, note, .. }: &TaskStatus) -> String {
    let done = fraction.map(|fraction| format!(" {:.0}%", 100.0 * fraction)).unwrap_or_default();
    format!("{label}:{done} {note}").trim_end().chars().take(WIDTH).collect()
}
