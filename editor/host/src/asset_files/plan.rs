//! Deciding what must move together, since the editor cannot change the paths that are inside a model.

use std::path::{Path, PathBuf};

use super::Relocation;
use super::survey::Survey;
use crate::tasks::Progress;
use crate::{Error, Result, paths};

pub(super) struct Plan {
    /// Those that were asked for, and then the files that go along with their models.
    pub moves: Vec<Relocation>,
    pub renamed: Vec<Renamed>,
}

/// A model that gets a new name. Its paths are as they will be after the moves.
pub(super) struct Renamed {
    pub model: PathBuf,
    pub links: Vec<PathBuf>,
    /// How each link that has the model's old name, and that no other model uses, would take the new one.
    pub namesakes: Vec<Relocation>,
}

impl Plan {
    /// Refuses moves that would part a model from one of its files.
    pub(super) fn make(moves: Vec<Relocation>, survey: &Survey, progress: &Progress) -> Result<Self> {
        let mut models = survey.models(progress, |path| moves.iter().any(|one| one.from == path))?;
        let is_alone = |path: &Path| models.iter().any(|(model, links)| model == path && links.is_empty());
        if !moves.iter().all(|one| survey.has_scene(&one.from) || is_alone(&one.from)) {
            models = survey.models(progress, |_| true)?;
        }
        let mut plan = Self { moves, renamed: Vec::new() };
        for (model, links) in &models {
            links.iter().for_each(|link| plan.take_along(model, link));
        }
        for (model, links) in &models {
            let new = plan.after(model);
            if let Some(link) = links.iter().find(|link| way(model, link) != way(&new, &plan.after(link))) {
                return Err(parted(model, link));
            }
            if new.file_name() != model.file_name() {
                let is_namesake = |link: &&PathBuf| {
                    link.with_extension("") == model.with_extension("")
                        && models.iter().all(|(other, its)| other == model || !its.contains(link))
                };
                let namesakes = links.iter().filter(is_namesake).map(|link| Relocation {
                    from: plan.after(link),
                    to: new.with_extension(link.extension().unwrap_or_default()),
                });
                let (namesakes, links) = (namesakes.collect(), links.iter().map(|link| plan.after(link)).collect());
                plan.renamed.push(Renamed { model: new, links, namesakes });
            }
        }
        Ok(plan)
    }

    fn after(&self, path: &Path) -> PathBuf {
        self.moves.iter().find_map(|one| one.of(path)).unwrap_or_else(|| path.into())
    }

    /// A file in or below its model's folder goes where the model does.
    fn take_along(&mut self, model: &Path, link: &Path) {
        let inside = model.parent().and_then(|folder| link.strip_prefix(folder).ok());
        let to = inside.zip(self.after(model).parent()).map(|(inside, folder)| folder.join(inside));
        if let Some(to) = to.filter(|to| to != link && self.after(link) == link) {
            self.moves.push(Relocation { from: link.into(), to });
        }
    }
}

fn way(model: &Path, link: &Path) -> Option<PathBuf> {
    pathdiff::diff_paths(link, model.parent()?)
}

pub(super) fn parted(model: &Path, link: &Path) -> Error {
    let name = paths::file_name(link);
    Error::file(
        model,
        format!(
            "it would lose {name}, which it finds by a path that the editor cannot change. Nothing was moved. Move \
             together all the models that use {name}, or a folder that holds them and it"
        ),
    )
}
