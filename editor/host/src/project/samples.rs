//! The sample projects that a program carries, and copying one out to work on.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::MANIFEST;
use crate::{Error, Host, Result};

const PICTURE: &str = ".preview.jpg";

/// A project inside the program.
#[derive(Clone, Copy)]
pub struct Sample {
    /// What the command line calls it, and a good name for its folder.
    pub name: &'static str,
    /// What a person calls it.
    pub title: &'static str,
    /// One short line on what it shows.
    pub summary: &'static str,
    /// Each file's path inside the project, with `/`, and its bytes.
    pub files: &'static [(&'static str, &'static [u8])],
}

impl Sample {
    /// A JPEG of it, if it has one.
    pub fn picture(&self) -> Option<&'static [u8]> {
        self.files.iter().find(|(name, _)| *name == PICTURE).map(|(_, bytes)| *bytes)
    }

    /// Makes `folder`, which must be empty or missing, a copy of the project. A failure leaves it empty.
    pub fn copy_to(&self, folder: &Path) -> Result {
        match std::fs::read_dir(folder).map(|mut entries| entries.next()) {
            Ok(Some(_)) => {
                return Err(Error::file(folder, "this folder is not empty. Choose a new one for the sample"));
            }
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(Error::file(folder, format!("it cannot be the sample's folder: {error}")));
            }
            _ => {}
        }
        self.write(folder).map_err(|error| {
            for top in self.files.iter().filter_map(|(name, _)| Some(folder.join(name.split('/').next()?))) {
                // What was never written cannot be removed, and the first failure is the one to tell.
                std::fs::remove_dir_all(&top).or_else(|_| std::fs::remove_file(&top)).ok();
            }
            Error::file(folder, format!("the sample cannot be copied here: {error}"))
        })
    }

    /// The manifest comes last, so that the folder is no project until it is a whole one.
    fn write(&self, folder: &Path) -> io::Result<()> {
        let (manifest, others): (Vec<_>, Vec<_>) = self.files.iter().copied().partition(|(name, _)| *name == MANIFEST);
        others.into_iter().chain(manifest).try_for_each(|(name, bytes)| {
            let path = folder.join(name);
            path.parent().map(std::fs::create_dir_all).transpose()?;
            std::fs::write(path, bytes)
        })
    }
}

impl Host {
    /// The sample projects that the program carries.
    pub fn samples(&self) -> &'static [Sample] {
        self.options.samples
    }
}
