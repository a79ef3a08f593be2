//! A client for the program's JSON-RPC.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value as Json, json};

/// A running editor. Dropping it kills the process.
pub struct Rpc {
    /// The process.
    pub child: Child,
    replies: BufReader<ChildStdout>,
    log: tempfile::NamedTempFile,
}

impl Rpc {
    /// Starts a command that serves calls on stdin and stdout.
    pub fn start(command: &mut Command) -> Self {
        let log = tempfile::NamedTempFile::new().expect("a temporary file");
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.reopen().expect("it exists"));
        let mut child = command.spawn().expect("the program starts");
        Self { replies: BufReader::new(child.stdout.take().expect("it is piped")), child, log }
    }

    /// Sends one line. False if the process has gone.
    pub fn send(&mut self, line: &str) -> bool {
        self.child.stdin.as_mut().is_some_and(|stdin| stdin.write_all(format!("{line}\n").as_bytes()).is_ok())
    }

    /// The next whole reply, or `None` if the process has gone.
    pub fn receive(&mut self) -> Option<Json> {
        let mut line = String::new();
        self.replies.read_line(&mut line).ok().filter(|_| line.ends_with('\n'))?;
        Some(serde_json::from_str(&line).unwrap_or_else(|error| panic!("{error} in the reply {line}")))
    }

    /// Makes a call, and gives the whole reply. `None` if the process has gone.
    pub fn exchange(&mut self, method: &str, params: Json) -> Option<Json> {
        self.send(&json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string())
            .then(|| self.receive())?
    }

    /// Makes a call that must succeed, and gives its result.
    #[track_caller]
    pub fn call(&mut self, method: &str, params: Json) -> Json {
        let reply = self.exchange(method, params);
        reply
            .as_ref()
            .and_then(|reply| reply.get("result"))
            .cloned()
            .unwrap_or_else(|| panic!("{method}: {reply:?}\n{}", self.stderr()))
    }

    /// Makes a call that must fail, and gives its message.
    #[track_caller]
    pub fn refusal(&mut self, method: &str, params: Json) -> String {
        let reply = self.exchange(method, params).unwrap_or_default();
        reply["error"]["message"]
            .as_str()
            .unwrap_or_else(|| panic!("{method} did not fail: {reply}\n{}", self.stderr()))
            .into()
    }

    /// All that it has written to stderr.
    pub fn stderr(&self) -> String {
        std::fs::read_to_string(self.log.path()).expect("the log is readable")
    }
}

impl Drop for Rpc {
    fn drop(&mut self) {
        // Either fails only if the process has already been reaped.
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
