//! Opening a sample, which is a copy in a folder that the designer chooses the first time.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use maquette_host::{Host, Sample, project_root};
use maquette_model::Value;

use super::Files;
use super::picker::{Picker, Purpose};
use crate::desk::{Desk, Request};

/// The setting that says where its copy is.
fn setting(sample: &Sample) -> String {
    format!("files.samples.{}", sample.name)
}

pub fn add_commands(host: &Host, desk: &Rc<Desk>) {
    for sample in host.samples() {
        let open = desk.command(&format!("file.sample.{}", sample.name), sample.title, move || Request::Sample(sample));
        host.add_command(open.listed("File/Open a sample", "open", "", "").with_help(sample.summary));
    }
}

impl Files {
    pub(super) fn open_sample(&mut self, host: &Host, sample: &'static Sample) {
        let copy = host.setting(&setting(sample)).as_ref().and_then(Value::as_str).map(PathBuf::from);
        match copy.filter(|folder| project_root(folder).as_ref() == Some(folder)) {
            Some(folder) => self.to_open.push_back(folder),
            None => {
                let title = format!("Where shall your copy of {} go?", sample.title);
                self.picker = Some(Picker::new(host, Purpose::Sample(sample), &title));
            }
        }
    }

    pub(super) fn copy_sample(&mut self, host: &Host, sample: &Sample, folder: &Path) {
        let copied = sample.copy_to(folder).map(|()| {
            let root = project_root(folder).unwrap_or(folder.into());
            host.console().report(host.set_setting(&setting(sample), Some(&root.to_string_lossy().as_ref().into())));
            self.to_open.push_back(root);
        });
        self.report(host, "The sample was not copied", copied);
    }
}
