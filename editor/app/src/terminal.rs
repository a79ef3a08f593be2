//! Results go to stdout, and everything else to stderr.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use maquette_host::{Error, Host, Level, Result};

/// Prints results, a line each. A reader that has gone away, as `head` does, is no failure.
pub fn print(lines: impl IntoIterator<Item = impl Display>) -> Result {
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    match lines.into_iter().try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::refused(format!("cannot write to stdout: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints to stderr. If that fails there is nowhere left to say so.
pub fn note(line: impl Display) {
    writeln!(std::io::stderr(), "{line}").ok();
}

/// Prints what has come to the console, and gives the warnings and errors among it.
pub fn show_messages(host: &Host) -> Vec<String> {
    let messages = host.console().take();
    messages.iter().for_each(|message| note(format_args!("{}: {}", message.level, message.text)));
    messages.into_iter().filter(|message| message.level > Level::Info).map(|message| message.text).collect()
}
