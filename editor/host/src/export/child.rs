//! Exporting from the editor. Another process does it, so editing goes on and the bytes are those of the command line.

use std::io::{BufRead, BufReader};
use std::process::{self, Stdio};
use std::sync::mpsc;

use maquette_model::{Arguments, Value};

use super::{ExportEvent, TargetReport};
use crate::tasks::{Progress, Task};
use crate::{Command, Console, Error, Host, Level, Overwrite, Result};

/// An export of a project's saved files, ready to run on any thread.
pub struct ProjectExport {
    command: process::Command,
    console: Console,
}

impl ProjectExport {
    /// Runs it to its end. Its warnings go to the console. Cancelling it leaves the previous export as it was.
    pub fn run(mut self, progress: &Progress) -> Result<Vec<TargetReport>> {
        let failure = |error| Error::refused(format!("the export could not be run: {error}"));
        let mut child = self.command.spawn().map_err(failure)?;
        let (events, notes, console) = (child.stdout.take(), child.stderr.take(), self.console);
        let (errors, heard) = mpsc::channel();
        let listener = std::thread::spawn(move || {
            let mut has_failed = false;
            for line in notes.into_iter().flat_map(|notes| BufReader::new(notes).split(b'\n')).map_while(Result::ok) {
                let line = String::from_utf8_lossy(&line);
                has_failed |= line.starts_with("error: ");
                match line.trim_end().split_once(": ") {
                    Some(("warning", text)) => console.write(Level::Warning, text),
                    Some(("info", text)) => console.write(Level::Info, text),
                    Some(("error", text)) => drop(errors.send(text.to_owned())),
                    // An error may run on for several lines.
                    _ if has_failed => drop(errors.send(line.trim_end().to_owned())),
                    _ => console.write(Level::Info, line.trim_end()),
                }
            }
        });
        let mut reports = Vec::new();
        // Leaving this loop closes the pipe, which tells the child to stop.
        for line in events.into_iter().flat_map(|events| BufReader::new(events).lines()).map_while(Result::ok) {
            match serde_json::from_str(&line) {
                Ok(ExportEvent::Progress(fraction, note)) if progress.report(Some(fraction), &note).is_err() => break,
                Ok(ExportEvent::Done(report)) => reports.push(report),
                _ => {}
            }
        }
        let status = child.wait().map_err(failure)?;
        listener.join().map_err(|_| Error::refused("the export's messages could not be read"))?;
        match heard.try_iter().collect::<Vec<String>>().join("\n") {
            _ if status.success() => Ok(reports),
            errors if errors.is_empty() => Err(Error::refused(format!("the export stopped unexpectedly ({status})"))),
            errors => Err(Error::refused(errors)),
        }
    }
}

impl Host {
    pub(crate) fn add_export_commands(&self) {
        let run = |host: &Host, arguments: &Value| host.save_and_export(Arguments::of(arguments).text("target")?);
        let command = Command::new("project.export", "Save and export the project", run)
            .taking(&["target"])
            .listed("File", "save", "package", "Ctrl+B")
            .with_help("Writes every export target in maquette.toml")
            .enabled_if(|host| host.project_folder().is_some())
            .needing("a scene in a project");
        self.add_command(command);
        self.add_target_commands();
    }

    /// Prepares to write every target of the project that is open, or the one called `only`.
    pub fn project_export(&self, only: Option<&str>) -> Result<ProjectExport> {
        let root = self.chosen_targets(only)?.swap_remove(0).root;
        let beside = self
            .options
            .program_folder
            .as_ref()
            .map(|folder| folder.join(format!("maquette{}", std::env::consts::EXE_SUFFIX)));
        let program = self.options.prober.clone().or(beside);
        let mut command = process::Command::new(program.ok_or_else(|| Error::refused("the program cannot be found"))?);
        command.args(["export", "--json"]).arg(root).args(only.map(|name| format!("--target={name}")));
        command.args(self.trusts_project().then_some("--trust"));
        for folder in &self.options.plugin_folders {
            command.arg("--plugin-dir").arg(folder);
        }
        command.args(self.options.without.iter().map(|id| format!("--without-plugin={id}")));
        command.envs(self.options.folders.home().map(|home| ("MAQUETTE_HOME", home)));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(ProjectExport { command, console: self.console.clone() })
    }

    fn save_and_export(&self, only: Option<&str>) -> Result {
        let export = self.project_export(only)?;
        self.settle()?;
        if self.path().is_some() && self.is_modified() {
            self.save(None, Overwrite::Never)?;
        }
        let root = self.project_folder();
        let is_in_project = |path: &std::path::Path| path.parent().and_then(crate::project::root_of) == root;
        for tab in
            self.scenes().into_iter().filter(|tab| tab.modified && tab.path.as_deref().is_some_and(is_in_project))
        {
            self.console.write(Level::Warning, format!("{} has unsaved edits, which are not exported", tab.title));
        }
        let finish = |host: &Host, reports: Vec<TargetReport>| {
            reports.iter().for_each(|report| host.console.write(Level::Info, format!("Exported {report}")));
            // The status bar shows only the last line.
            if let all @ [_, _, ..] = reports.as_slice() {
                let written: usize = all.iter().map(|report| report.written).sum();
                host.console.write(Level::Info, format!("Exported {} targets; files written: {written}", all.len()));
            }
            Ok(())
        };
        self.start_task(Task::new("Exporting"), |progress| export.run(progress), finish).map(drop)
    }
}
