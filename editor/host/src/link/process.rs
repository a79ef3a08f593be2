//! The game's process: its output, its end, and stopping it.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{Console, Level};

const PAUSE: Duration = Duration::from_millis(30);
/// How long a game has to end by itself, once it is asked to.
const GRACE: Duration = Duration::from_secs(2);
/// A longer line is broken.
const LINE_BYTES: usize = 2_000;
/// When a game is further ahead of the console than this, only the newest of its output is shown.
const BURST_BYTES: u64 = 256 << 10;
/// The file is emptied at this size.
const FILE_BYTES: u64 = 64 << 20;

#[derive(Default)]
struct Flags {
    is_unwanted: AtomicBool,
    has_ended: AtomicBool,
}

/// A game that has been started. Dropping this leaves it running.
pub(super) struct Process(Arc<Flags>);

/// A file with no name, and not a pipe, which would stall the game while the editor is stopped and kill it once the
/// editor has quit.
struct Output {
    file: File,
    /// The start of a line.
    rest: Vec<u8>,
    console: Console,
}

impl Process {
    pub fn start(mut command: Command, console: Console) -> io::Result<Self> {
        let named = tempfile::NamedTempFile::new()?;
        let (writer, file) = (File::options().append(true).open(named.path())?, named.reopen()?);
        command.stdin(Stdio::null()).stderr(writer.try_clone()?).stdout(writer);
        // So that stopping reaches the game behind a launcher, and Ctrl+C on the editor's terminal does not.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let (child, flags) = (command.spawn()?, Arc::<Flags>::default());
        let (shared, mut output) = (flags.clone(), Output { file, rest: Vec::new(), console });
        std::thread::Builder::new().name("game".into()).spawn(move || {
            let status = watch(child, &shared, &mut output);
            output.finish();
            match status {
                Ok(_) if shared.is_unwanted.load(Ordering::Relaxed) => {
                    output.console.write(Level::Info, "The game was stopped")
                }
                Ok(status) if status.success() => {
                    output.console.write(Level::Info, format!("The game has ended ({status})"))
                }
                Ok(status) => output.console.write(Level::Error, format!("The game has failed ({status})")),
                Err(error) => output.console.write(Level::Error, format!("The game cannot be followed: {error}")),
            }
            shared.has_ended.store(true, Ordering::Release);
            output.console.wake();
        })?;
        Ok(Self(flags))
    }

    /// Asks it to end, and kills it if it does not. This does not wait.
    pub fn stop(&self) {
        self.0.is_unwanted.store(true, Ordering::Relaxed);
    }

    pub fn has_ended(&self) -> bool {
        self.0.has_ended.load(Ordering::Acquire)
    }
}

/// Signals are sent from here, before the child is reaped, so its id cannot have become another's.
fn watch(mut child: Child, flags: &Flags, output: &mut Output) -> io::Result<ExitStatus> {
    let mut asked = None;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        match asked {
            None if flags.is_unwanted.load(Ordering::Relaxed) => {
                asked = Some(Instant::now());
                end(&mut child, false);
            }
            Some(since) if since.elapsed() > GRACE => end(&mut child, true),
            _ => {}
        }
        output.show();
        std::thread::sleep(PAUSE);
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn end(child: &mut Child, by_force: bool) {
    // SAFETY: it takes no pointer. The group is the child's own.
    unsafe { libc::killpg(child.id().cast_signed(), if by_force { libc::SIGKILL } else { libc::SIGTERM }) };
}

#[cfg(not(unix))]
fn end(child: &mut Child, _by_force: bool) {
    // It fails only if the child has just ended.
    child.kill().ok();
}

impl Output {
    fn show(&mut self) {
        // What cannot be read now is tried again, and is no reason to lose hold of the game.
        if self.read().is_ok_and(|count| count > 0) {
            let bytes = std::mem::take(&mut self.rest);
            for piece in bytes.split_inclusive(|&byte| byte == b'\n').flat_map(|line| line.chunks(LINE_BYTES)) {
                match piece.ends_with(b"\n") || piece.len() == LINE_BYTES {
                    true => self.write(piece),
                    false => self.rest = piece.into(),
                }
            }
            self.console.wake();
        }
    }

    fn finish(&mut self) {
        self.show();
        self.write(&self.rest);
    }

    fn read(&mut self) -> io::Result<usize> {
        let (at, end) = (self.file.stream_position()?, self.file.metadata()?.len());
        let start = at.max(end.saturating_sub(BURST_BYTES));
        if start > at {
            self.console.write(Level::Warning, format!("{} bytes of the game's output are not shown", start - at));
            self.file.seek(io::SeekFrom::Start(start))?;
            self.rest.clear();
        }
        let count = (&self.file).take(end.saturating_sub(start)).read_to_end(&mut self.rest)?;
        // A game that opens `/dev/stdout` afresh empties the file too.
        if end > FILE_BYTES || end < at {
            self.file.set_len(if end < at { end } else { 0 })?;
            self.file.rewind()?;
        }
        Ok(count)
    }

    fn write(&self, line: &[u8]) {
        let text = plain(&String::from_utf8_lossy(line));
        if !text.trim().is_empty() {
            self.console.write(Level::Info, format!("game: {}", text.trim_end()));
        }
    }
}

/// Without a terminal's colours, links and other controls.
fn plain(line: &str) -> String {
    anstream::adapter::strip_str(line).to_string().replace(char::is_control, " ")
}
