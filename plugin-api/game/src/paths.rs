//! Paths as text with `/`, since a game's files need not be on a disk.

use maquette_model::{Text, asset};

/// A path with `/`, without `.`, and with `..` only at its start.
pub(crate) fn tidy(path: &str) -> String {
    let path = path.replace('\\', "/");
    let (root, rest) = path.split_at(path.len() - path.trim_start_matches('/').len());
    let mut parts = Vec::new();
    for part in rest.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    root.to_owned() + &parts.join("/")
}

/// All before a file's name, with its last `/`.
pub(crate) fn folder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The file that a reference names, or `None` if it is empty or built in.
pub(crate) fn resolve(folder: &str, reference: &str) -> Option<String> {
    let (file, _) = asset::split_fragment(reference);
    let is_file = !file.is_empty() && asset::scheme(file).is_none();
    is_file.then(|| if is_absolute(file) { tidy(file) } else { tidy(&format!("{folder}{file}")) })
}

/// A reference from the folder `from`, as it is spelled from `to`. `None` if it needs no change.
pub(crate) fn rebase(reference: &str, from: &str, to: &str) -> Option<Text> {
    let path = resolve(from, reference).filter(|_| !is_absolute(reference))?;
    let shared = to.rmatch_indices('/').map(|(slash, _)| slash + 1).find(|&end| path.starts_with(&to[..end]));
    let (up, down) = match shared.unwrap_or(0) {
        0 if is_absolute(&path) => (0, &path[..]),
        shared => (to[shared..].matches('/').count(), &path[shared..]),
    };
    let dot = if up == 0 && asset::scheme(down).is_some() { "./" } else { "" };
    let fragment = &reference[asset::split_fragment(reference).0.len()..];
    Some(format!("{dot}{}{down}{fragment}", "../".repeat(up)).into())
}

fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || matches!(path.get(1..3), Some(":/" | ":\\"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_leads_to_the_same_file_from_another_folder() {
        let folders = [("", "levels/"), ("prefabs/", ""), ("/a/prefabs/", "/a/levels/"), ("../../b/", "../a/")];
        for (from, to) in folders {
            for reference in ["wall.glb#mesh/2", "../levels/x.png", "kit\\a.obj", "./odd:name"] {
                let moved = rebase(reference, from, to).unwrap();
                assert_eq!(resolve(to, &moved), resolve(from, reference), "{reference} from {from} to {to}");
            }
        }
        assert_eq!(rebase("../levels/a.glb#mesh/2", "prefabs/", "levels/").unwrap(), "a.glb#mesh/2");
        assert_eq!(["builtin:cube", "", "C:/a.glb"].map(|one| rebase(one, "a/", "b/")), [None, None, None]);
    }
}
