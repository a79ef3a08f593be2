//! Runs a template, within limits, and says where it went wrong.

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use maquette_sdk::Export;
use maquette_sdk::model::export::Scene;
use maquette_sdk::prelude::*;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::ValueKind;
use minijinja::{AutoEscape, Environment, ErrorKind, UndefinedBehavior};

use crate::filters::{self, Report};
use crate::scene::Listing;

/// The option that multiplies a template's fuel.
pub const PATIENCE: &str = "patience";
const MOST_BYTES: usize = 1 << 30;
/// Enough for the deepest recursion that MiniJinja allows, whichever thread exports.
const STACK_BYTES: usize = 64 << 20;

/// Where a template is.
pub enum Source {
    BuiltIn { name: &'static str, text: &'static str },
    File(PathBuf),
}

pub fn export(out: Export<'_>, scene: Scene, source: Source) -> Result {
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || render(scene, &source))?;
    let (bytes, warnings) = worker.join().map_err(|_| Error::new("the template engine failed on this template"))??;
    out.output().write_all(&bytes)?;
    warnings.iter().for_each(|warning| out.warn(warning));
    Ok(())
}

fn render(scene: Scene, source: &Source) -> Result<(Vec<u8>, Vec<String>)> {
    let (name, text, folder) = match source {
        Source::BuiltIn { name, text } => ((*name).into(), text.replace("\r\n", "\n"), Path::new("")),
        Source::File(path) => {
            let text = read(path).map_err(|error| Error::new(format!("the template {}: {error}", path.display())))?;
            (path.file_name().unwrap_or_default().to_string_lossy(), text, path.parent().unwrap_or(path))
        }
    };
    let patience = scene.options.get(PATIENCE).and_then(Value::to::<i64>).unwrap_or(1).unsigned_abs();
    let (listing, report) = (Listing::new(scene), Report::default());
    let mut environment = environment(folder.into())?;
    environment.set_fuel(Some(listing.fuel().saturating_mul(patience)));
    filters::add(&mut environment, &report);

    let mut output = Limited(Vec::new());
    let template = environment.template_from_named_str(&name, &text);
    let outcome = template.and_then(|template| template.render_captured_to(listing.context(), &mut output).map(drop));
    outcome.map_err(|error| explain(&error, folder, &name))?;
    Ok((output.0, report.take()))
}

fn environment<'a>(folder: PathBuf) -> Result<Environment<'a>> {
    let mut environment = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build()?;
    environment.set_syntax(syntax);
    // This is what has an error name the undefined expression.
    environment.set_debug(true);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    // Few formats would take Python's `True` and `None`.
    environment.set_formatter(|out, state, value| match value.kind() {
        ValueKind::Bool => Ok(write!(out, "{}", value.is_true())?),
        ValueKind::None => Ok(()),
        _ => minijinja::escape_formatter(out, state, value),
    });
    environment.set_loader(move |name: &str| {
        let refusal = |cause: String| minijinja::Error::new(ErrorKind::BadInclude, format!("{name:?}: {cause}"));
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(refusal("a template can use only files in its own folder, or below it".into()));
        }
        let path = folder.join(name);
        path.is_file().then(|| read(&path).map_err(|error| refusal(error.to_string()))).transpose()
    });
    Ok(environment)
}

/// Line endings become LF, so that an export is the same from any checkout.
fn read(path: &Path) -> Result<String> {
    let bytes = maquette_sdk::read_file(path)?;
    if bytes.trim_ascii().is_empty() {
        return Ok(String::new());
    }
    let text = maquette_codec::text::decode(&bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    let conflict = text.lines().position(|line| line.starts_with("<<<<<<< "));
    conflict.map_or(Ok(text), |at| Err(Error::new(format!("line {}: a git conflict marker was left here", at + 1))))
}

/// The innermost error is the one with the cause and its place.
fn explain(error: &minijinja::Error, folder: &Path, main: &str) -> Error {
    let chain = std::iter::successors(Some(error), |error| std::error::Error::source(*error)?.downcast_ref());
    let chain: Vec<&minijinja::Error> = chain.collect();
    let (inner, placed) = (chain.last().unwrap_or(&error), chain.iter().rfind(|error| error.line().is_some()));
    let cause = match (inner.kind(), inner.detail()) {
        (ErrorKind::OutOfFuel, _) => format!(
            "it was stopped for doing far more work than a scene of this size calls for; look for a runaway loop, or \
             raise the option `{PATIENCE}`"
        ),
        (ErrorKind::WriteFailure, _) => format!("it was stopped for writing more than {} GB", MOST_BYTES >> 30),
        (ErrorKind::InvalidOperation | ErrorKind::UndefinedError, Some(detail)) => detail.into(),
        (kind, Some(detail)) => format!("{kind}: {detail}"),
        (kind, None) => kind.to_string(),
    };
    let file = folder.join(placed.and_then(|error| error.name()).unwrap_or(main));
    let line = placed.and_then(|error| error.line()).map(|line| format!(", line {line}")).unwrap_or_default();
    Error::new(format!("the template {}{line}: {cause}", file.display()))
}

struct Limited(Vec<u8>);

impl Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
