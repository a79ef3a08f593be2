//! The real file behind a path that is saved to: where it is, whether it may be replaced, and whose it is.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::SaveError;
use crate::fingerprint::is_missing;

/// As many links in a row as Linux follows.
const LINKS: usize = 40;

/// Where `path` leads once its symbolic links are followed. Nothing need be there yet.
pub(crate) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its symbolic links go round in a loop"))
}

/// The folder of an absolute path.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// What is at `real` now, if it may be replaced. Errors name `shown`, the path as the user gave it.
///
/// A rename would get past a file's own protection, and root gets past a folder's, so both are checked here.
pub(crate) fn inspect(real: &Path, shown: &Path) -> Result<Option<Metadata>, SaveError> {
    let path = shown.to_owned();
    let is_forbidden = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
    let old = match fs::metadata(real) {
        Ok(old) if old.is_dir() => return Err(SaveError::IsFolder { path }),
        Ok(old) if !old.is_file() => return Err(SaveError::NotAFile { path }),
        Ok(old) if old.permissions().readonly() || File::options().write(true).open(real).is_err_and(is_forbidden) => {
            return Err(SaveError::ReadOnlyFile { path });
        }
        Ok(old) => Some(old),
        Err(error) if is_missing(&error) => None,
        Err(error) => return Err(SaveError::from_io(path, error)),
    };
    // On Windows a folder's read-only attribute means something else.
    if cfg!(unix) && fs::metadata(folder_of(real)).is_ok_and(|folder| folder.permissions().readonly()) {
        return Err(SaveError::ReadOnlyFolder { path });
    }
    Ok(old)
}

/// Gives `file` the permissions of `old`, and its owner and group as far as this user may.
#[cfg(unix)]
pub(crate) fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let new = file.metadata()?;
    if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
        // Only root may give a file away, and only a member may give it to a group.
        let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    }
    if file.metadata()?.mode() == old.mode() { Ok(()) } else { file.set_permissions(old.permissions()) }
}

/// A new file takes its folder's access list, and a read-only file is never replaced, so there is nothing to copy.
#[cfg(not(unix))]
pub(crate) fn inherit(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// Whether the file has other names, which a replacement does not reach.
#[cfg(unix)]
pub(crate) fn has_hard_links(old: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(old) > 1
}

#[cfg(not(unix))]
pub(crate) fn has_hard_links(_: &Metadata) -> bool {
    false
}
