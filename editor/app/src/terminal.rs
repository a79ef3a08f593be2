//! Results go to stdout, and everything else to stderr.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use maquette_host::{Error, Host, Level, Message, Result};

use crate::progress;

/// The real stdout, once [`reserve_stdout`] has set it aside.
static RESULTS: std::sync::OnceLock<std::fs::File> = std::sync::OnceLock::new();

/// Sends what anything else prints to stderr, so that a plugin's `printf` cannot corrupt results or replies.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn reserve_stdout() -> std::io::Result<()> {
    use std::os::fd::AsFd;
    let results = std::io::stdout().as_fd().try_clone_to_owned()?;
    // SAFETY: both descriptors are the process's own, and stay open.
    if unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) } < 0 {
        return Err(std::io::Error::last_os_error());
    }
    RESULTS.get_or_init(|| results.into());
    Ok(())
}

/// Windows gives each library its own C streams, which cannot be redirected from here.
#[cfg(not(unix))]
pub fn reserve_stdout() -> std::io::Result<()> {
    Ok(())
}

fn results() -> Box<dyn Write> {
    match RESULTS.get() {
        Some(file) => Box::new(file),
        None => Box::new(std::io::stdout().lock()),
    }
}

/// Prints a line, and fails if its reader has gone away.
pub fn print_to_a_reader(line: String) -> Result {
    let _clear = progress::rub_out();
    let written = results().write_all((line + "\n").as_bytes());
    written.map_err(|error| Error::refused(format!("stopped, since stdout cannot be written to: {error}")))
}

/// Prints results, a line each. A reader that has gone away, as `head` does, is no failure.
pub fn print(lines: impl IntoIterator<Item = impl Display>) -> Result {
    let _clear = progress::rub_out();
    let mut out = std::io::BufWriter::new(results());
    match lines.into_iter().try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::refused(format!("cannot write to stdout: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints to stderr. If that fails there is nowhere left to say so.
pub fn note(line: impl Display) {
    let _clear = progress::rub_out();
    writeln!(std::io::stderr(), "{line}").ok();
}

/// Prints what has come to the console, and gives the warnings and errors among it.
pub fn show_messages(host: &Host) -> Vec<String> {
    let messages = host.console().take();
    messages.iter().for_each(show);
    messages.into_iter().filter(|message| message.level > Level::Info).map(|message| message.text).collect()
}

/// Prints the same, but for any message that only repeats the failure which is about to be printed.
pub fn show_messages_before(host: &Host, failure: Option<&Error>) {
    let (messages, failure) = (host.console().take(), failure.map(Error::to_string));
    messages.iter().filter(|message| Some(&message.text) != failure.as_ref()).for_each(show);
}

fn show(message: &Message) {
    note(format_args!("{}: {}", message.level, message.text));
}

/// This program as it was typed, since it may not be on the PATH.
pub fn program() -> String {
    word(Path::new(&std::env::args_os().next().unwrap_or_else(|| "maquette".into())))
}

/// A path as one word for the shell.
pub fn word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let plain = |letter: char| letter.is_alphanumeric() || "/._-:".contains(letter) || std::path::is_separator(letter);
    match text.chars().all(plain) {
        true => text.into(),
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
