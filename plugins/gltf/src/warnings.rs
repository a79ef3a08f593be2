//! Collects warnings, so that a file with one fault many times over does not flood the console.

const MOST: usize = 20;

#[derive(Default)]
pub(crate) struct Warnings {
    kept: Vec<String>,
    overflowed: bool,
}

impl Warnings {
    pub fn add(&mut self, message: impl Into<String>) {
        let message = message.into();
        match self.kept.contains(&message) {
            true => {}
            false if self.kept.len() < MOST => self.kept.push(message),
            false => self.overflowed = true,
        }
    }

    pub fn finish(mut self) -> Vec<String> {
        self.kept.extend(self.overflowed.then(|| format!("only the first {MOST} warnings are shown")));
        self.kept
    }
}
