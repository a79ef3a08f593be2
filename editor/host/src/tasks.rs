//! Long work in the background.

#[derive(Default)]
pub(crate) struct Tasks {}

impl crate::Host {
    /// Finishes the tasks that have ended, and says whether there were any.
    pub(crate) fn poll_tasks(&self) -> bool {
        false
    }
}
