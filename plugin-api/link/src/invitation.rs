//! Where a game finds the editor, and how each knows the other.

use std::net::{Ipv4Addr, TcpStream};
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use crate::{Connection, ToEditor, ToGame};

/// Of the protocol.
pub const VERSION: u32 = 1;
/// The environment variable that holds the editor's port. There is none for a host, which is always this machine.
pub const PORT_VARIABLE: &str = "MAQUETTE_LINK_PORT";
/// The one that holds the run's token.
pub const TOKEN_VARIABLE: &str = "MAQUETTE_LINK_TOKEN";

pub(crate) const HEADING: &str = "maquette-link";
/// Hexadecimal digits in each half of a token.
const HALF: usize = 32;
/// On loopback a connection is made or refused at once, unless the editor's queue of callers is full.
const PATIENCE: Duration = Duration::from_millis(250);

/// A port and a token. The game proves itself with the token's first half, and the editor with its second.
#[derive(Clone)]
pub struct Invitation {
    port: u16,
    token: String,
}

/// Leaves the token out, so that it reaches no log.
impl fmt::Debug for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Invitation").field("port", &self.port).finish_non_exhaustive()
    }
}

impl Invitation {
    pub(crate) fn fresh(port: u16) -> io::Result<Self> {
        let mut bytes = [0; HALF];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { port, token: bytes.iter().map(|byte| format!("{byte:02x}")).collect() })
    }

    /// From the values of the two variables.
    pub fn new(port: &str, token: &str) -> Result<Self, String> {
        let port = port.parse().ok().filter(|&port| port != 0).ok_or(format!("{PORT_VARIABLE} is not a port"))?;
        if token.len() != 2 * HALF || !token.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(format!("{TOKEN_VARIABLE} is not {} hexadecimal digits", 2 * HALF));
        }
        Ok(Self { port, token: token.into() })
    }

    /// The one that this process was started with. `None` if it was not started by an editor that wants a link.
    pub fn from_environment() -> Option<Result<Self, String>> {
        let variable = |name| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned());
        Some(Self::new(&variable(PORT_VARIABLE)?, &variable(TOKEN_VARIABLE).unwrap_or_default()))
    }

    /// The variables to start a game with.
    pub fn environment(&self) -> [(&'static str, String); 2] {
        [(PORT_VARIABLE, self.port.to_string()), (TOKEN_VARIABLE, self.token.clone())]
    }

    /// Calls the editor. Nothing is taken from whoever answers until they have proved themselves.
    pub fn accept(&self) -> io::Result<Connection<ToGame, ToEditor>> {
        let stream = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, self.port).into(), PATIENCE)?;
        Connection::open(stream, self.games_greeting(), Some(self.editors_greeting()), Arc::new(|| ()))
    }

    pub(crate) fn games_greeting(&self) -> String {
        format!("{HEADING} {VERSION} {}\n", &self.token[..HALF])
    }

    pub(crate) fn editors_greeting(&self) -> String {
        format!("{HEADING} {VERSION} {}\n", &self.token[HALF..])
    }

    /// The version in a game's greeting, if its token is right.
    pub(crate) fn version_in(&self, greeting: &[u8]) -> Option<u32> {
        let words: Vec<&str> = str::from_utf8(greeting).ok()?.split_whitespace().collect();
        let [HEADING, version, proof] = words[..] else { return None };
        version.parse().ok().filter(|_| is_same(proof.as_bytes(), &self.token.as_bytes()[..HALF]))
    }
}

/// Takes as long wherever they differ, so that the time gives nothing away.
pub(crate) fn is_same(one: &[u8], other: &[u8]) -> bool {
    let difference = one.iter().zip(other).fold(0, |all, (one, other)| std::hint::black_box(all | (one ^ other)));
    one.len() == other.len() && difference == 0
}
