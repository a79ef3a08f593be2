//! Lines over a socket. A thread reads and another writes, so whoever holds the connection never waits.

use std::fmt::{self, Display};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::marker::PhantomData;
use std::net::{Shutdown, TcpStream};
use std::str::FromStr;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};

use crate::Waker;
use crate::invitation::is_same;

/// The longest message, with its newline.
pub const LINE_BYTES: usize = 16 << 20;
/// Reading pauses while this much has not been taken, which in time makes the sender hold back.
const UNTAKEN_BYTES: usize = 4 << 20;

/// Why a connection is over.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Closed {
    /// The other side has quit, been killed or hung up.
    Gone,
    /// It sent something that is no message.
    Fault(String),
}

impl Display for Closed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gone => f.write_str("the other side has gone"),
            Self::Fault(cause) => f.write_str(cause),
        }
    }
}

struct State<In> {
    received: Vec<In>,
    received_bytes: usize,
    unsent: String,
    is_writing: bool,
    /// Someone has found it busy, and is to be woken when it is not.
    is_awaited: bool,
    closed: Option<Closed>,
}

struct Shared<In> {
    stream: TcpStream,
    state: Mutex<State<In>>,
    changed: Condvar,
    wake: Waker,
}

/// One side of a link. Dropping it hangs up.
pub struct Connection<In, Out> {
    shared: Arc<Shared<In>>,
    threads: Vec<JoinHandle<()>>,
    sends: PhantomData<fn(Out)>,
}

impl<In: FromStr<Err = String> + Send + 'static, Out: Display> Connection<In, Out> {
    /// Sends `greeting` first, and takes nothing until it has read `expected`.
    pub(crate) fn open(stream: TcpStream, greeting: String, expected: Option<String>, wake: Waker) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        let (received, received_bytes, is_writing, is_awaited, closed) = Default::default();
        let state = Mutex::new(State { received, received_bytes, unsent: greeting, is_writing, is_awaited, closed });
        let shared = Arc::new(Shared { stream, state, changed: Condvar::new(), wake });
        let (reader, writer) = (shared.clone(), shared.clone());
        let mut connection = Self { shared, threads: Vec::new(), sends: PhantomData };
        let thread = || Builder::new().name("live link".into());
        connection.threads.push(thread().spawn(move || reader.close(reader.read(expected)))?);
        connection.threads.push(thread().spawn(move || writer.write())?);
        Ok(connection)
    }

    /// Queues messages. Any that is over [`LINE_BYTES`] is left out, and given back.
    pub fn send(&self, messages: impl IntoIterator<Item = Out>) -> Vec<Out> {
        let (mut lines, mut too_long) = (String::new(), Vec::new());
        for message in messages {
            match format!("{message}\n") {
                line if line.len() > LINE_BYTES => too_long.push(message),
                line => lines += &line,
            }
        }
        let mut state = self.shared.state();
        if state.closed.is_none() {
            state.unsent += &lines;
            self.shared.changed.notify_all();
        }
        too_long
    }

    /// Whether some of what was queued has yet to leave. Sending only when it is not keeps the queue short, however
    /// slow the other side is. After a yes, the waker is called when that changes.
    pub fn is_busy(&self) -> bool {
        let mut state = self.shared.state();
        state.is_awaited = state.is_writing || !state.unsent.is_empty();
        state.is_awaited
    }

    /// The messages since the last call. It fails once they have all been taken and there will be no more.
    pub fn receive(&self) -> Result<Vec<In>, Closed> {
        let mut state = self.shared.state();
        if state.received.is_empty() {
            return state.closed.clone().map_or(Ok(Vec::new()), Err);
        }
        state.received_bytes = 0;
        self.shared.changed.notify_all();
        Ok(std::mem::take(&mut state.received))
    }
}

/// No thread outlives it, since a game may unload the library next.
impl<In, Out> Drop for Connection<In, Out> {
    fn drop(&mut self) {
        self.shared.close(Closed::Gone);
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl<In> Shared<In> {
    fn state(&self) -> MutexGuard<'_, State<In>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if it is closed first.
    fn wait_until(&self, is_ready: impl Fn(&State<In>) -> bool) -> Option<MutexGuard<'_, State<In>>> {
        let state = self.changed.wait_while(self.state(), |state| state.closed.is_none() && !is_ready(state));
        Some(state.unwrap_or_else(PoisonError::into_inner)).filter(|state| state.closed.is_none())
    }

    fn close(&self, why: Closed) {
        self.state().closed.get_or_insert(why);
        // It fails only if the other side has closed it already.
        self.stream.shutdown(Shutdown::Both).ok();
        self.changed.notify_all();
        (self.wake)();
    }

    /// When a write fails, it is left to the reader to close, once it has all that the other side sent.
    fn write(&self) {
        while let Some(mut state) = self.wait_until(|state| !state.unsent.is_empty()) {
            let lines = std::mem::take(&mut state.unsent);
            state.is_writing = true;
            drop(state);
            if (&self.stream).write_all(lines.as_bytes()).is_err() {
                return;
            }
            let mut state = self.state();
            state.is_writing = false;
            if std::mem::take(&mut state.is_awaited) {
                drop(state);
                (self.wake)();
            }
        }
    }
}

impl<In: FromStr<Err = String>> Shared<In> {
    fn read(&self, mut expected: Option<String>) -> Closed {
        let mut reader = BufReader::new(&self.stream);
        loop {
            let (mut line, most) = (Vec::new(), expected.as_ref().map_or(LINE_BYTES, String::len));
            let is_whole =
                reader.by_ref().take(most as u64).read_until(b'\n', &mut line).is_ok() && line.ends_with(b"\n");
            let message = match expected.take() {
                _ if !is_whole && line.len() < most => return Closed::Gone,
                Some(greeting) if is_same(greeting.as_bytes(), &line) => continue,
                Some(_) => return Closed::Fault("whoever answered did not know the token".into()),
                None if !is_whole => Err(format!("it is over {} MB", LINE_BYTES >> 20)),
                None => str::from_utf8(&line).map_err(|_| "it is not UTF-8".into()).and_then(str::parse),
            };
            let message = match message {
                Ok(message) => message,
                Err(cause) => return Closed::Fault(format!("a message could not be read: {cause}")),
            };
            let Some(mut state) = self.wait_until(|state| state.received_bytes < UNTAKEN_BYTES) else {
                return Closed::Gone;
            };
            let is_first = state.received.is_empty();
            state.received_bytes += line.len() + size_of::<In>();
            state.received.push(message);
            drop(state);
            if is_first {
                (self.wake)();
            }
        }
    }
}
