//! An X server of a test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::{Run, Sandbox};

/// A running Xvfb. Dropping it ends the server.
pub struct Display<'a> {
    server: Child,
    name: String,
    sandbox: &'a Sandbox,
}

impl<'a> Display<'a> {
    /// The screen's width and height.
    pub const SIZE: [usize; 2] = [1280, 720];

    /// Starts a server, whose screen is a file in the sandbox.
    pub fn start(sandbox: &'a Sandbox) -> Self {
        let screen = format!("{}x{}x24", Self::SIZE[0], Self::SIZE[1]);
        let mut xvfb = sandbox.command("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-nocursor", "-screen", "0", &screen, "-fbdir"])
            .arg(sandbox.path(""));
        let mut server = xvfb.stdout(Stdio::piped()).spawn().expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().expect("it is piped")).read_line(&mut number).expect("Xvfb starts");
        Self { server, name: format!(":{}", number.trim()), sandbox }
    }

    /// What `DISPLAY` should be.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs xdotool with these words.
    pub fn xdotool(&self, script: &str) -> Run {
        Run::of(self.sandbox.command("xdotool").env("DISPLAY", &self.name).args(script.split(' ')))
    }

    /// The red, green and blue at a place.
    pub fn pixel(&self, [x, y]: [usize; 2]) -> [u8; 3] {
        // The screen is an XWD file, which ends with its pixels as blue, green, red and a spare byte.
        let screen = self.sandbox.read("Xvfb_screen0");
        let pixel = &screen[screen.len() - 4 * (Self::SIZE[0] * (Self::SIZE[1] - y) - x)..];
        [pixel[2], pixel[1], pixel[0]]
    }
}

impl Drop for Display<'_> {
    fn drop(&mut self) {
        // Either fails only if the server has already gone.
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}
