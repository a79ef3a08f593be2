//! Reading a file, and making it the open scene.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use maquette_document::Document;
use maquette_model::{IdSource, Repair, World, limits};
use maquette_storage::{Fingerprint, Journal, Origin};

use super::Format;
use crate::objects::sieve::Sieve;
use crate::tasks::Errands;
use crate::{Error, Host, Level, Result, paths};

/// A whole file, or why not. What is wrong with a file whatever its format is found here.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let failure = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => Error::file(path, "there is no such file"),
        _ => Error::file(path, format!("it cannot be read: {error}")),
    };
    let metadata = std::fs::metadata(path).map_err(failure)?;
    if !metadata.is_file() {
        return Err(Error::file(path, if metadata.is_dir() { "it is a folder" } else { "it is not a regular file" }));
    }
    if metadata.len() > limits::FILE_BYTES {
        return Err(Error::file(path, format!("it is larger than the limit of {} GiB", limits::FILE_BYTES >> 30)));
    }
    let bytes = std::fs::read(path).map_err(failure)?;
    if bytes.is_empty() {
        return Err(Error::file(path, "line 1: the file is empty"));
    }
    if bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        return Err(Error::file(path, "line 1: this is a Git LFS pointer, not the file itself. Run `git lfs pull`"));
    }
    Ok(bytes)
}

/// What a scene that was imported from this file is called.
pub(super) fn import_title(path: &Path) -> String {
    format!("{} (imported)", maquette_model::asset::stem(&paths::file_name(path)))
}

/// A file to read, on any thread.
pub struct Reader {
    path: PathBuf,
    /// Where another tool's format is told that the file is.
    alias: Option<PathBuf>,
    /// The first that reads it wins.
    formats: Vec<Arc<Format>>,
    /// Where it is listed while it reads, if there is no window to run it as a task.
    errands: Option<Errands>,
    sieve: Sieve,
}

/// What a file held, before any plugin's type has seen it.
pub struct SceneFile {
    /// Its absolute path.
    pub path: PathBuf,
    /// What read it.
    pub format: Arc<Format>,
    /// What its format left out or guessed at.
    pub warnings: Vec<String>,
    pub(super) world: World,
    pub(super) repairs: Vec<Repair>,
    pub(super) fingerprint: Fingerprint,
    /// What every record has passed through.
    sieve: Option<Sieve>,
}

impl Reader {
    /// Whether the file is another tool's.
    pub fn is_import(&self) -> bool {
        !self.formats.iter().any(|format| format.is_lossless())
    }

    /// Reads another tool's file as if it were at `path`, which its ids and the files that it names follow from.
    pub fn as_if_at(self, path: &Path) -> Self {
        Self { alias: self.is_import().then(|| path.into()), ..self }
    }

    /// Reads the file. The open scene is not touched.
    pub fn read(self) -> Result<SceneFile> {
        let progress = self.errands.as_ref().map(|all| all.begin(format!("Reading {}", paths::file_name(&self.path))));
        self.read_reporting(progress.as_deref())
    }

    /// The same as a task's work, which stops at the next batch of objects once it is cancelled.
    pub fn read_reporting(self, progress: Option<&crate::tasks::Progress>) -> Result<SceneFile> {
        let (path, bytes) = (&self.path, read_bytes(&self.path)?);
        let mut causes = Vec::new();
        for format in &self.formats {
            let mut sieve = Some(self.sieve.clone());
            match format.read(self.alias.as_ref().unwrap_or(path), &bytes, &mut sieve, progress) {
                Ok((world, repairs, warnings)) => {
                    let (format, fingerprint) = (format.clone(), Fingerprint::of(&bytes));
                    // A repair may have given an object another id.
                    let sieve = sieve.filter(|_| repairs.is_empty());
                    return Ok(SceneFile { path: self.path, format, warnings, world, repairs, fingerprint, sieve });
                }
                Err(error) if self.formats.len() == 1 => return Err(Error::file(path, error)),
                Err(error) => causes.push(format!("\n  as {}: {error}", format.label)),
            }
        }
        Err(Error::file(path, format!("no loaded plugin can read it{}", causes.concat())))
    }
}

impl Host {
    /// Prepares to read a file, in the format that its name asks for, and enters its project. If it is not opened
    /// after all, call [`return_to_project`](Self::return_to_project).
    pub fn reader(&self, path: &Path) -> Result<Reader> {
        let path = paths::locate(path)?;
        // The format may be one of the project's own.
        if path.is_file() {
            self.enter_project(&paths::scene_folder(&path));
        }
        let format = self.format_for(&path, "reads", Format::reads);
        // That a file is missing matters more than that its ending is unknown.
        let format = format
            .map_err(|unknown| if path.is_file() { unknown } else { read_bytes(&path).err().unwrap_or(unknown) })?;
        Ok(self.reader_of(path, vec![format]))
    }

    /// The same, with the plugins of the project that is open, whichever the file belongs to.
    pub(crate) fn reader_in_project(&self, path: &Path) -> Result<Reader> {
        Ok(self.reader_of(path.into(), vec![self.format_for(path, "reads", Format::reads)?]))
    }

    fn reader_of(&self, path: PathBuf, formats: Vec<Arc<Format>>) -> Reader {
        let errands = (!self.is_in_background()).then(|| self.errands());
        Reader { path, alias: None, formats, errands, sieve: Sieve::of(self) }
    }

    /// A scene that the open one uses, migrated, and what is amiss in it. The project stays as it is.
    pub(crate) fn read_aside(&self, path: &Path) -> Result<(World, Vec<String>)> {
        let format = self.format_for(path, "reads a whole scene from", Format::is_lossless)?;
        let SceneFile { world, mut warnings, repairs, .. } = self.reader_of(path.into(), vec![format]).read()?;
        warnings.extend(repairs.iter().map(Repair::to_string));
        Ok((self.adopt(world, &mut warnings), warnings))
    }

    /// The same for a scene whose name may say nothing, as with git's temporary files. Its format is the one that
    /// `name` asks for, or else the first lossless one that can read it.
    pub fn reader_named(&self, path: &Path, name: &Path) -> Result<Reader> {
        let formats = match self.format_for(name, "reads", Format::reads) {
            Ok(format) => vec![format],
            Err(_) => self.formats().into_iter().filter(|format| format.is_lossless()).collect(),
        };
        Ok(self.reader_of(paths::locate(path)?, formats))
    }

    /// Opens a file. If that fails, the open scene stays as it was.
    pub fn open(&self, path: &Path) -> Result {
        self.reader(path)
            .and_then(Reader::read)
            .and_then(|file| self.open_read(file))
            .inspect_err(|_| self.return_to_project())
    }

    /// Enters the open scene's project.
    pub fn return_to_project(&self) {
        self.enter_project(&self.folder());
    }

    /// Makes a file that has been read the open scene. One in another tool's format is untitled, so that Save never
    /// overwrites it.
    pub fn open_read(&self, file: SceneFile) -> Result {
        self.settle()?;
        let kept = file.format.is_lossless();
        let name = paths::file_name(&file.path);
        let origin = Origin {
            title: if kept { name } else { import_title(&file.path) },
            // An import refers back to its file by the name that it was given.
            folder: if kept {
                paths::scene_folder(&file.path)
            } else {
                file.path.parent().unwrap_or(&file.path).into()
            },
            path: kept.then(|| file.path.clone()),
            fingerprint: kept.then_some(file.fingerprint),
        };
        let repairs = file.repairs.clone();
        self.install(self.understand(file), origin);
        self.files.borrow_mut().repairs = repairs;
        super::memory::give_back();
        Ok(())
    }

    /// A file's objects, migrated to the running plugins' types. What is amiss goes to the console.
    pub fn understand(&self, file: SceneFile) -> World {
        let mut warnings = file.warnings;
        warnings.extend(file.repairs.iter().map(Repair::to_string));
        let (world, may_have_unknowns) = self.adopt_and_tell(file.world, file.sieve, &mut warnings);
        if may_have_unknowns {
            warnings.extend(self.unknown_types(&world).into_iter().map(|problem| problem.message));
        }
        for warning in warnings {
            self.console.write(Level::Warning, format!("{}: {warning}", file.path.display()));
        }
        world
    }

    /// Starts an empty, untitled scene.
    pub fn new_scene(&self) -> Result {
        self.settle()?;
        self.install(self.adopt(World::default(), &mut Vec::new()), self.untitled());
        Ok(())
    }

    /// Starts the scene that a plugin offers for start-up, or an empty one if none does.
    pub fn new_startup_scene(&self) -> Result {
        self.new_scene()?;
        let Some(command) = self.commands().into_iter().find(|command| command.startup) else { return Ok(()) };
        self.run_command(&command.id, None)?;
        // It is where the designer starts, not an edit to undo or to recover.
        self.edit(Document::take_committed);
        self.repeatable.take();
        let world = self.document().world().clone();
        self.install(world, self.untitled());
        Ok(())
    }

    /// Finishes everything that is under way, before the scene is saved or replaced.
    pub(crate) fn settle(&self) -> Result {
        self.require_between_edits("a scene cannot be opened or saved")?;
        self.console.report(self.stop_play());
        self.edit(|document| document.finish_gesture(true));
        self.console.report(self.write_journal());
        self.console.report(self.finish_save());
        Ok(())
    }

    /// The journal of the scene that this replaces stays on disk if it has unsaved edits.
    pub(super) fn install(&self, world: World, origin: Origin) {
        let document = Document::new(world, IdSource::random());
        {
            let files = &mut *self.files.borrow_mut();
            (files.saved, files.saved_state) = (document.world().snapshot(), Some(document.state()));
            files.journal = self
                .options
                .safeguards
                .then(|| Journal::start(&self.options.folders.journals, origin.clone(), files.saved.clone()));
            (files.origin, files.serial, files.may_have_new_conflicts) =
                (origin, self.tabs.borrow_mut().next_serial(), true);
            files.context = None;
            files.repairs.clear();
            files.lost_defaults.clear();
            files.deleted = false;
        }
        self.document.replace(document);
        self.adopted_revision.set(self.plugin_revision());
        self.assets.borrow_mut().clear();
        self.veil.borrow_mut().isolated = None;
        self.reload_prefabs();
        self.refresh_everything();
        self.watch_file();
    }
}
