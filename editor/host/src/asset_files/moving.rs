//! Renaming and moving assets, with every reference to them.

use std::path::{Path, PathBuf};

use maquette_document::FileChange;
use maquette_model::{Arguments, Value};

use super::plan::{Plan, Renamed, parted};
use super::survey::{Gaps, SceneUses};
use super::{Relocation, counted};
use crate::files::Rewrite;
use crate::project::{MANIFEST, root_of};
use crate::tasks::{Progress, Task};
use crate::{Error, Host, Level, Result, paths};

/// `from` is one path or a list. `to` is the new path of one, or `path` the folder for them all.
pub(super) fn command(host: &Host, arguments: &Value) -> Result {
    let sources = host.assets_meant(arguments, "from")?;
    let mut sources = sources.iter().map(|one| host.file_named(one)).collect::<Result<Vec<_>>>()?;
    sources.sort();
    // What is inside a folder goes with it.
    sources.dedup_by(|later, earlier| later.starts_with(earlier));
    let argument = |name| Arguments::of(arguments).text(name).map(|path| Some(host.folder().join(path?)));
    let mut moves = match (argument("to")?, argument("path")?, &sources[..]) {
        (Some(to), _, [from]) => vec![Relocation { from: from.clone(), to: paths::locate(&paths::tidy(&to))? }],
        (None, Some(folder), _) => {
            let into = |from: &PathBuf| paths::locate(&paths::tidy(&folder).join(paths::file_name(from)));
            sources.iter().map(|from| Ok(Relocation { from: from.clone(), to: into(from)? })).collect::<Result<_>>()?
        }
        _ => return Err(Error::refused("give the new path of one asset as `to`, or a folder for several as `path`")),
    };
    moves.retain(|one| one.from != one.to);
    if moves.is_empty() {
        return Ok(());
    }
    moves.iter().try_for_each(|one| host.allow_move(one))?;
    let survey = host.survey(host.asset_folders(), Gaps::Refuse)?;
    let prepare = move |progress: &Progress| {
        // Read here, where it can be cancelled, they need not be read again as each move is made.
        survey.scenes(progress)?;
        Plan::make(moves, &survey, progress)
    };
    host.start_task(Task::new("Moving assets").in_scene(host), prepare, Host::carry_out).map(drop)
}

impl Host {
    fn allow_move(&self, moved: &Relocation) -> Result {
        let (Relocation { from, to }, folders) = (moved, self.asset_folders());
        let root = folders.first().ok_or_else(|| Error::refused("save the scene first, or open a project"))?;
        let is_ours = |path: &Path| {
            let is_nested = path.starts_with(root) && path.parent().and_then(root_of) != self.project_folder();
            let inside = folders.iter().find_map(|folder| path.strip_prefix(folder).ok());
            !is_nested && inside.is_some_and(|inside| inside != Path::new("") && inside != Path::new(MANIFEST))
        };
        if let Some(path) = [from, to].into_iter().find(|path| !is_ours(path)) {
            return Err(Error::file(path, format!("only the assets inside {} can be moved", root.display())));
        }
        let kind = |path: &Path| {
            let extension = path.extension().map(|extension| extension.to_ascii_lowercase());
            (self.asset_kind(&path.to_string_lossy()), extension)
        };
        let is_default = |value: &Value| match value {
            Value::Asset(reference) => self.resolve_asset(reference).is_some_and(|path| path.starts_with(from)),
            _ => false,
        };
        let cause = if from.is_symlink() {
            "it is a link, which might lead nowhere from its new place".into()
        } else if to.starts_with(from) {
            "a folder cannot move into itself".into()
        } else if paths::file_name(to).starts_with('.') {
            "a name that starts with a dot would hide it".into()
        } else if from.is_file() && kind(from) != kind(to) {
            format!("{} has another ending, so it would be read as something else", paths::file_name(to))
        } else if let Some(owner) =
            self.types().iter().find(|one| one.properties.iter().any(|p| is_default(&p.default)))
        {
            format!("the type {} names it in a default, which a move cannot change", owner.id)
        } else {
            return require_room(moved);
        };
        Err(Error::file(from, cause))
    }

    fn carry_out(&self, Plan { moves, renamed }: Plan) -> Result {
        self.require_between_edits("assets cannot be moved")?;
        self.stop_play()?;
        moves.iter().try_for_each(|one| self.allow_move(one))?;
        let (label, what) = match &moves[..] {
            [one] if one.from.parent() == one.to.parent() => ("Rename", paths::file_name(&one.from)),
            [one] => ("Move", paths::file_name(&one.from)),
            _ => ("Move", counted(moves.len(), "file")),
        };
        let (label, mut updated) = (format!("{label} {what}"), Vec::new());
        self.transact(&label, || {
            let mut make = |moved: &Relocation| -> Result {
                updated.extend(self.relocate(moved)?);
                let change = FileChange::Move { from: moved.from.clone(), to: moved.to.clone() };
                self.edit(|document| document.note_file_change(&label, change));
                Ok(())
            };
            moves.iter().try_for_each(&mut make)?;
            // A loader may find a file by the model's own name, which only trying can tell.
            for Renamed { model, links, namesakes } in &renamed {
                let Some(loader) = self.loader_for(&model.to_string_lossy()) else { continue };
                let found = loader.links(model)?;
                let following: Vec<_> = namesakes.iter().filter(|one| !found.contains(&one.from)).collect();
                following.iter().try_for_each(|one| make(one))?;
                let found = if following.is_empty() { found } else { loader.links(model)? };
                let is_found = |link: &PathBuf| {
                    found.contains(following.iter().find(|one| one.from == *link).map_or(link, |one| &one.to))
                };
                if let Some(lost) = links.iter().find(|link| !is_found(link)) {
                    return Err(parted(model, lost));
                }
            }
            Ok(())
        })?;
        updated.sort();
        updated.dedup();
        let place =
            moves.first().map(|one| if moves.len() == 1 { &one.to } else { one.to.parent().unwrap_or(&one.to) });
        let (place, updated) = (place.map(|path| self.short_path(path)).unwrap_or_default(), updated.len());
        let also = if updated == 0 { String::new() } else { format!(", and updated {}", counted(updated, "file")) };
        self.console.write(Level::Info, format!("Moved {what} to {place}{also}"));
        Ok(())
    }

    /// Carries out a [`FileChange::Move`].
    pub(crate) fn move_asset(&self, from: &Path, to: &Path) -> Result {
        self.relocate(&Relocation { from: from.into(), to: to.into() }).map(drop)
    }

    /// Makes one move, or else changes nothing. Gives the files that it has rewritten.
    fn relocate(&self, moved: &Relocation) -> Result<Vec<PathBuf>> {
        let Relocation { from, to } = moved;
        self.console.report(self.finish_save());
        require_room(moved)?;
        let mut rewrites = self.scenes_touched_by(moved)?;
        let made: Vec<&Path> = to.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
        let unmake = || {
            made.iter().map_while(|folder| std::fs::remove_dir(folder).ok()).for_each(drop);
            self.watch_file();
        };
        if from.is_dir() {
            self.unwatch_folder(from);
        }
        let failure = |error| Error::file(from, format!("it cannot be moved to {}: {error}", to.display()));
        let renamed = to.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::rename(from, to));
        renamed.map_err(failure).inspect_err(|_| unmake())?;
        rewrites.retain_mut(|rewrite| rewrite.follow(moved));
        let written = match self.commit_rewrites(&rewrites) {
            Ok(written) => written,
            Err(error) => {
                let stuck = |cause| Error::file(to, format!("{error}; and it could not be moved back: {cause}"));
                std::fs::rename(to, from).map_err(stuck)?;
                unmake();
                return Err(Error::file(
                    from,
                    format!("it was not moved, since a file that uses it cannot be updated: {error}"),
                ));
            }
        };
        self.console.report(self.move_start_scene(moved));
        self.move_in_open_scenes(moved, &written);
        Ok(written.into_keys().collect())
    }

    fn scenes_touched_by(&self, moved: &Relocation) -> Result<Vec<Rewrite>> {
        let mut folders = self.asset_folders();
        if self.project_folder().is_none() {
            // The scene itself may have been moved, and its folder is all that stands for a project.
            folders.extend(moved.from.ancestors().find(|folder| moved.to.starts_with(folder)).map(PathBuf::from));
        }
        let (mut rewrites, name) = (Vec::new(), paths::file_name(&moved.from));
        for SceneUses { path, format, files } in self.survey(folders, Gaps::Refuse)?.scenes(&Progress::default())? {
            let has_name = |bytes: Vec<u8>| bytes.windows(name.len()).any(|window| window == name.as_bytes());
            match files {
                Ok(files) if files.iter().chain([&path]).any(|file| file.starts_with(&moved.from)) => {
                    rewrites.push(Rewrite::read(path, format)?);
                }
                Ok(_) => {}
                Err(error) if path.starts_with(&moved.from) || std::fs::read(&path).map_or(true, has_name) => {
                    let cause = format!("it was not moved, since a file that may use it cannot be read: {error}");
                    return Err(Error::file(&moved.from, cause));
                }
                Err(error) => self.console.write(Level::Warning, format!("Not searched for uses of {name}: {error}")),
            }
        }
        Ok(rewrites)
    }
}

fn require_room(Relocation { from, to }: &Relocation) -> Result {
    if !from.exists() {
        return Err(Error::file(from, "there is no such file"));
    }
    // Where letter case does not matter, a file is in the way of its own new spelling.
    let is_itself = from.as_os_str().eq_ignore_ascii_case(to) && from.canonicalize().ok() == to.canonicalize().ok();
    match to.is_symlink() || (to.exists() && !is_itself) {
        true => Err(Error::file(to, "there is already something of this name")),
        false => Ok(()),
    }
}
