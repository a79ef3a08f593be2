//! Starting a project.

use std::io::Write;
use std::path::{Path, PathBuf};

use maquette_model::{Arguments, Value};

use super::MANIFEST;
use crate::{Asks, Command, Error, Host, Level, Overwrite, Result};

const FOLDERS: [&str; 5] = ["materials", "models", "prefabs", "scenes", "textures"];
/// Without its ending.
const FIRST_SCENE: &str = "scenes/main";
const EXAMPLE_TARGET: &str = r#"
# File > Export targets adds a table like this one. Ctrl+B, or `maquette export`, writes them all.
# [export.game]
# format = "glb"                    # or gltf, json, xml, mqb, lua, or any plugin's
# folder = "export/game"
# scenes = ["scenes"]               # files or folders; every scene if it is left out
# up = "y"                          # or "z"
# handedness = "right"              # or "left"
# unit = "m"                        # or "cm", or a length in metres
# options = { preset = "godot" }    # each format has its own
"#;

pub(crate) fn folder_in(arguments: &Value) -> Result<&Path> {
    let path = Arguments::of(arguments).text("path")?.filter(|path| !path.is_empty());
    path.map(Path::new).ok_or_else(|| Error::refused("give the project's folder as the argument `path`"))
}

impl Host {
    pub(crate) fn add_project_commands(&self) {
        let run = |host: &Host, arguments: &Value| host.new_project(folder_in(arguments)?);
        let mut command = Command::new("project.new", "New empty project…", run)
            .taking(&["path"])
            .listed("File", "project", "folder-plus", "")
            .with_help("Folders for assets, and a scene with nothing in it");
        command.asks = Some(Asks::NewProject);
        self.add_command(command);
    }

    /// Makes a folder, which need not exist, a project, and opens its first scene in a new tab. It replaces no file.
    pub fn new_project(&self, folder: &Path) -> Result {
        self.new_project_from(folder, || Ok(()))
    }

    /// The same, with `template` to fill the first scene unless the folder has one.
    pub(crate) fn new_project_from(&self, folder: &Path, template: impl FnOnce() -> Result) -> Result {
        self.settle()?;
        let start = format!("{FIRST_SCENE}{}", self.usual_format()?.endings[0]);
        let (manifest, scene) = (folder.join(MANIFEST), folder.join(&start));
        if manifest.symlink_metadata().is_ok() {
            return Err(Error::file(folder, "it is a project already. Open it, or choose another folder"));
        }

        let inner = FOLDERS.map(|name| folder.join(name));
        let innermost_first = inner.iter().map(PathBuf::as_path).chain(folder.ancestors());
        let missing: Vec<&Path> = innermost_first.filter(|path| path.symlink_metadata().is_err()).collect();
        let made = inner.iter().try_for_each(|one| std::fs::create_dir_all(one).map_err(|why| Error::file(one, why)));
        made.and_then(|()| self.open_first_scene(&scene, template)).inspect_err(|_| {
            // One that the template has put a file in is refused, and so stays.
            missing.iter().for_each(|folder| drop(std::fs::remove_dir(folder)));
        })?;
        // Last, so that the folder is no project until it is a whole one.
        let text = format!(
            "version = {}\n\n[project]\nstart = \"{start}\"\n{EXAMPLE_TARGET}",
            crate::project::manifest::VERSION
        );
        let written = std::fs::File::create_new(&manifest).and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| Error::file(&manifest, error))?;
        self.return_to_project();
        self.console.write(Level::Info, format!("Made the project {}", folder.display()));
        Ok(())
    }

    fn open_first_scene(&self, scene: &Path, template: impl FnOnce() -> Result) -> Result {
        if scene.symlink_metadata().is_ok() {
            return self.open_in_tab(scene);
        }
        self.in_new_scene(|| template().and_then(|()| self.save(Some(scene), Overwrite::Never)))?;
        // What the template made is where the designer starts, and no edit to undo.
        if self.document().step_counts() != (0, 0) {
            let selection = self.selection();
            self.open(scene)?;
            self.select(&selection);
        }
        Ok(())
    }
}
