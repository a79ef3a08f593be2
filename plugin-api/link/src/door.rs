//! The editor's port, and the callers who have yet to show a token.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::{Connection, Invitation, ToEditor, ToGame, VERSION, Waker};

/// When there are more, the one that has waited longest goes, so that silent callers cannot keep the game out.
const CALLERS: usize = 32;
const GREETING_BYTES: usize = 128;
const GREETING_TIME: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(20);

/// A game that has shown the token, or why it cannot be linked all the same.
type Arrival = Result<Connection<ToEditor, ToGame>, String>;

/// Listens on a free port of the loopback interface, until it is dropped.
pub struct Door {
    invitation: Invitation,
    arrivals: Receiver<Arrival>,
    /// Dropping the sender ends the thread.
    keeper: Option<(Sender<()>, JoinHandle<()>)>,
}

struct Caller {
    stream: TcpStream,
    said: Vec<u8>,
    since: Instant,
}

impl Door {
    /// Starts listening, with a new token.
    pub fn open(wake: Waker) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let invitation = Invitation::fresh(listener.local_addr()?.port())?;
        let ((arrived, arrivals), (alive, closing), expected) = (mpsc::channel(), mpsc::channel(), invitation.clone());
        let keep = move || {
            let mut callers = VecDeque::new();
            while closing.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                let new = listener.incoming().map_while(Result::ok).take(CALLERS);
                let new = new.filter(|stream| stream.set_nonblocking(true).is_ok());
                callers.extend(new.map(|stream| Caller { stream, said: Vec::new(), since: Instant::now() }));
                for mut caller in std::mem::take(&mut callers) {
                    match caller.has_greeted() {
                        Some(false) => callers.push_back(caller),
                        Some(true) => {
                            let sent = caller.admit(&expected, &wake).and_then(|arrival| arrived.send(arrival).ok());
                            sent.inspect(|()| wake());
                        }
                        None => {}
                    }
                }
                callers.drain(..callers.len().saturating_sub(CALLERS));
            }
        };
        let thread = std::thread::Builder::new().name("live link door".into()).spawn(keep)?;
        Ok(Self { invitation, arrivals, keeper: Some((alive, thread)) })
    }

    /// What a game needs to come in.
    pub fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    /// The next game that has shown the token. A caller without it is dropped unanswered and unannounced.
    pub fn take_arrival(&self) -> Option<Arrival> {
        self.arrivals.try_recv().ok()
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.keeper.take() {
            drop(alive);
            thread.join().ok();
        }
    }
}

impl Caller {
    /// `None` if it never will. It reads byte by byte, so as to take nothing that follows the greeting.
    fn has_greeted(&mut self) -> Option<bool> {
        let mut byte = [0];
        while self.said.len() < GREETING_BYTES {
            match self.stream.read(&mut byte) {
                Ok(1) if byte == *b"\n" => return Some(true),
                Ok(1) => self.said.extend(byte),
                Err(error) if error.kind() == ErrorKind::WouldBlock && self.since.elapsed() < GREETING_TIME => {
                    return Some(false);
                }
                _ => break,
            }
        }
        None
    }

    fn admit(self, expected: &Invitation, wake: &Waker) -> Option<Arrival> {
        Some(match expected.version_in(&self.said)? {
            VERSION => Connection::open(self.stream, expected.editors_greeting(), None, wake.clone())
                .map_err(|error| error.to_string()),
            other => Err(format!("the game speaks version {other} of the link, and this editor version {VERSION}")),
        })
    }
}
