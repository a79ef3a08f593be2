//! Opening and closing plugins' windows when nobody has asked: as plugins come and go, and for news that they show.

use std::rc::Rc;

use maquette_host::Host;
use maquette_model::{Id, Text, occasions};

use crate::commands;
use crate::desk::Desk;
use crate::layout::Layout;

pub struct PluginWindows {
    /// Each with its plugin's id.
    seen: Vec<(Text, String)>,
    /// Of the plugins that those are from.
    revision: u64,
    /// The node that play was stopped at on the last frame.
    stopped_at: Option<Id>,
}

impl PluginWindows {
    pub fn new(host: &Host) -> Self {
        let seen = host.windows().iter().map(|window| (window.id.clone(), window.plugin.id.clone())).collect();
        Self { seen, revision: host.plugin_revision(), stopped_at: None }
    }

    /// Opens the windows of plugins that have arrived, and closes those of plugins that have left with their project.
    /// One that is only stopped keeps its place. Says whether anything about the plugins has changed.
    pub fn follow(&mut self, host: &Host, desk: &Rc<Desk>, layout: &mut Layout) -> bool {
        let revision = host.plugin_revision();
        // Another project's scene may yet fail to open, and then every window must still be in its place.
        if !host.is_in_scenes_project() || std::mem::replace(&mut self.revision, revision) == revision {
            return false;
        }
        commands::add_for_windows(host, desk);
        for (gone, _) in self.seen.extract_if(.., |(_, owner)| host.plugins().iter().all(|one| one.id != *owner)) {
            layout.close(&gone);
        }
        for window in host.windows() {
            if self.seen.iter().all(|(id, _)| *id != window.id) {
                self.seen.push((window.id.clone(), window.plugin.id.clone()));
                (!window.closed).then(|| layout.add(host, &window.id));
            }
        }
        true
    }

    /// Brings forward the windows that show a breakpoint, a failed level test or conflicts, when one has just come.
    pub fn answer_news(&mut self, host: &Host, layout: &mut Layout) {
        let stopped_at = host.play_state().and_then(|state| state.stopped_at);
        let has_stopped = std::mem::replace(&mut self.stopped_at, stopped_at) != stopped_at && stopped_at.is_some();
        let news = [
            (has_stopped, occasions::BREAKPOINT),
            (host.take_news_of_failed_test(), occasions::FAILED_TEST),
            (host.take_news_of_conflicts(), occasions::CONFLICTS),
        ];
        for (_, occasion) in news.into_iter().filter(|(has_come, _)| *has_come) {
            let wanted = host.windows().into_iter().filter(|window| window.is_raised_on(occasion));
            wanted.for_each(|window| layout.show(host, &window.id));
        }
    }
}
