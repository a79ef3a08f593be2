//! JSON-RPC 2.0 on stdin and stdout, one message a line.

mod methods;
mod parameters;

use std::io::BufRead;
use std::sync::mpsc;

use maquette_host::{Error, Host, Level, Result};
use serde_json::{Value as Json, json};

use crate::terminal;

const PARSE_ERROR: i64 = -32700;
const INVALID_REQUEST: i64 = -32600;
const NO_SUCH_METHOD: i64 = -32601;
const INVALID_PARAMETERS: i64 = -32602;
/// The editor could not do what was asked.
const FAILED: i64 = -32000;
/// A save was held back because the file has changed on disk.
const CHANGED_ON_DISK: i64 = -32001;

struct Failure {
    code: i64,
    message: String,
}

impl Failure {
    fn new(code: i64, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(if error.is_changed_on_disk() { CHANGED_ON_DISK } else { FAILED }, error)
    }
}

/// Serves calls until stdin closes. Unsaved edits stay in the journal.
pub fn serve_until_closed(host: &Host) -> Result {
    host.return_to_project();
    host.tick()?;
    terminal::show_messages(host);
    for line in std::io::stdin().lock().split(b'\n') {
        let reply = answer_line(host, &line.map_err(|error| Error::refused(format!("cannot read stdin: {error}")))?);
        terminal::show_messages(host);
        terminal::print(reply)?;
    }
    Ok(())
}

/// A function for the window to call on each frame, which answers the calls that have come in.
pub fn serve_between_frames() -> impl FnMut(&Host) {
    let mut inbox = None;
    move |host| {
        let lines = inbox.get_or_insert_with(|| listen(host));
        for line in lines.try_iter() {
            host.console().report(terminal::print(answer_line(host, &line)));
        }
    }
}

fn listen(host: &Host) -> mpsc::Receiver<Vec<u8>> {
    let ((sender, receiver), console) = (mpsc::channel(), host.console().clone());
    std::thread::spawn(move || {
        for line in std::io::stdin().lock().split(b'\n') {
            let line = line.inspect_err(|error| console.write(Level::Error, format!("cannot read stdin: {error}")));
            let Ok(Ok(())) = line.map(|line| sender.send(line)) else { break };
            console.wake();
        }
    });
    receiver
}

fn answer_line(host: &Host, line: &[u8]) -> Option<Json> {
    let line = line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line).trim_ascii();
    match serde_json::from_slice(line) {
        _ if line.is_empty() => None,
        Err(error) => Some(reply(&Json::Null, Err(Failure::new(PARSE_ERROR, format!("this is not JSON: {error}"))))),
        Ok(Json::Array(batch)) if !batch.is_empty() => {
            let replies: Vec<Json> = batch.iter().filter_map(|request| answer(host, request)).collect();
            (!replies.is_empty()).then_some(Json::Array(replies))
        }
        Ok(request) => answer(host, &request),
    }
}

fn answer(host: &Host, request: &Json) -> Option<Json> {
    let Some(method) = request["method"].as_str() else {
        return Some(reply(
            &request["id"],
            Err(Failure::new(INVALID_REQUEST, "a request is an object with a `method`")),
        ));
    };
    host.catch_up();
    let result = methods::call(host, method, &request["params"]);
    let journalled =
        host.tick().map_err(|error| Failure::new(FAILED, format!("done, but not safe from a crash: {error}")));
    let result = result.and_then(|result| journalled.map(|_| result));
    match (request.get("id"), result) {
        (Some(id), result) => Some(reply(id, result)),
        // A notification gets no reply, so its failure goes to the console.
        (None, result) => {
            host.console().report(result.map_err(|failure| format!("{method}: {}", failure.message))).and(None)
        }
    }
}

fn reply(id: &Json, result: Result<Json, Failure>) -> Json {
    match result {
        Ok(result) => json!({ "jsonrpc": "2.0", "id": id, "result": result }),
        Err(Failure { code, message }) => {
            json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } })
        }
    }
}
