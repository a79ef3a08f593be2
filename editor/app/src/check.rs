//! `maquette check`.

use std::path::Path;

use maquette_host::{Host, Level, Problem, Result};
use serde_json::{Value as Json, json};

use crate::{Verdict, terminal};

struct Finding {
    file: String,
    object_name: Option<String>,
    problem: Problem,
}

pub fn run(host: &Host, path: &Path, as_json: bool) -> Result<Verdict> {
    terminal::show_messages(host);
    let scenes = host.project_scenes(path)?.unwrap_or_else(|| vec![path.into()]);
    let mut findings = Vec::new();
    for scene in &scenes {
        findings.extend(check(host, scene));
    }
    if as_json {
        terminal::print([findings.iter().map(Finding::to_json).collect::<Json>()])?;
    } else {
        terminal::print(findings.iter().map(Finding::to_line))?;
        terminal::note(format_args!("problems: {}; scenes checked: {}", findings.len(), scenes.len()));
    }
    Ok(if findings.iter().any(|found| found.problem.level > Level::Info) { Verdict::Problems } else { Verdict::Fine })
}

fn check(host: &Host, scene: &Path) -> Vec<Finding> {
    let about_file = |level, message| Problem { level, object: None, check: "file".into(), message, fixes: Vec::new() };
    let opened = host.reader(scene).and_then(|reader| reader.read()).and_then(|file| {
        let warnings = file.warnings.clone();
        host.open_read(file).map(|()| warnings)
    });
    let problems: Vec<Problem> = match opened {
        Ok(mut warnings) => {
            // A reader may say on opening what a check says of the object.
            let problems = host.problems();
            warnings
                .retain(|warning| !problems.iter().any(|one| one.object.is_some() && warning.ends_with(&one.message)));
            warnings.into_iter().map(|one| about_file(Level::Warning, one)).chain(problems).collect()
        }
        Err(error) => {
            terminal::note(format_args!("error: {error}"));
            let cause = if let maquette_host::Error::File { cause, .. } = error { cause } else { error.to_string() };
            vec![about_file(Level::Error, cause)]
        }
    };
    // The console has only the same news again.
    host.console().take();
    let name = |problem: &Problem| Some(host.document().world().record(problem.object?)?.describe());
    let finding = |problem| Finding { file: scene.display().to_string(), object_name: name(&problem), problem };
    problems.into_iter().map(finding).collect()
}

impl Finding {
    fn to_line(&self) -> String {
        let object = self.object_name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        format!("{}: {}: {object}{}", self.file, self.problem.level, self.problem.message)
    }

    fn to_json(&self) -> Json {
        let Problem { level, object, check, message, .. } = &self.problem;
        let (level, object) = (level.to_string(), object.map(|id| id.to_string()));
        json!({ "file": self.file, "level": level, "check": check.as_str(), "object": object, "message": message })
    }
}
