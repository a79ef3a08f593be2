//! Collects warnings, so that a file with one fault many times over does not flood the console.

const MOST: usize = 20;

/// The warnings about one file: each once, and no more than a designer would read.
#[derive(Default)]
pub struct Warnings {
    kept: Vec<String>,
    overflowed: bool,
}

impl Warnings {
    /// Adds a warning, unless it has been given already.
    pub fn add(&mut self, message: impl Into<String>) {
        let message = message.into();
        match self.kept.contains(&message) {
            true => {}
            false if self.kept.len() < MOST => self.kept.push(message),
            false => self.overflowed = true,
        }
    }

    /// The warnings, and a last one if any were left out.
    pub fn finish(mut self) -> Vec<String> {
        self.kept.extend(self.overflowed.then(|| format!("only the first {MOST} warnings are shown")));
        self.kept
    }
}
