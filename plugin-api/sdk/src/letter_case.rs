//! Telling a designer that a file is named in a letter case that works only on Windows.

use std::path::Path;

/// A warning, if `name` spells `found` in another case. A loader has looked for it from `folder`.
pub fn letter_case_warning(name: &str, folder: &Path, found: &Path) -> Option<String> {
    let below = found.strip_prefix(folder).unwrap_or(found).iter().count();
    // Only the real path has the true spelling where the file system ignores case, but a link's own name is true too.
    let is_linked = found.ancestors().take(below).any(Path::is_symlink);
    let real = if is_linked { found.to_owned() } else { found.canonicalize().ok()? };
    let written = name.rsplit(['/', '\\']).filter(|step| !matches!(*step, "" | "."));
    let steps = written.zip(real.iter().rev().map_while(|step| step.to_str())).take(below);
    let (mut written, mut real): (Vec<_>, Vec<_>) = steps.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).unzip();
    written.reverse();
    real.reverse();
    let (written, real) = (written.join("/"), real.join("/"));
    (written != real)
        .then(|| format!("{written:?} is {real:?} on disk, and the wrong letter case works only on Windows"))
}
