//! How an asset reference is spelled: `folder/model.glb`, `model.glb#mesh/3` or `builtin:cube`.
//!
//! A path is relative to the scene's folder and uses `/`.

/// The asset kind of anything that a model loader reads.
pub const MODEL: &str = "model";
/// The asset kind of a PNG, JPEG, TGA, BMP or WebP file.
pub const IMAGE: &str = "image";
/// The asset kind of a surface that models can wear in place of their own.
pub const MATERIAL: &str = "material";
/// The asset kind of a scene, any of which can be placed in another.
pub const PREFAB: &str = "prefab";

/// Splits a reference into its file and its fragment, which is empty for the whole file.
///
/// A fragment is a lower-case word, a slash and a number. Any other `#` is part of the file's name.
pub fn split_fragment(reference: &str) -> (&str, &str) {
    let is_fragment = |text: &str| {
        text.split_once('/').is_some_and(|(word, number)| {
            let is_word = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
            is_word && !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
        })
    };
    reference.rsplit_once('#').filter(|(_, fragment)| is_fragment(fragment)).unwrap_or((reference, ""))
}

/// The scheme of a reference that is no file, such as `builtin`. A single letter is a Windows drive, not a scheme.
pub fn scheme(reference: &str) -> Option<&str> {
    let (scheme, _) = reference.split_once(':')?;
    (scheme.len() > 1 && scheme.bytes().all(|byte| byte.is_ascii_lowercase())).then_some(scheme)
}

/// A short name for the asset: `kit/wall.gltf.glb` gives `wall`, and `builtin:cube` gives `cube`.
pub fn stem(reference: &str) -> &str {
    let (file, _) = split_fragment(reference);
    let name = file.rsplit(['/', '\\', ':']).next().unwrap_or(file);
    let mut stem = name.split_once(".material.").map_or(name, |(before, _)| before);
    while let Some((before, extension)) = stem.rsplit_once('.') {
        // `wall.001.glb` keeps its number.
        if before.is_empty() || extension.len() > 4 || extension.bytes().all(|byte| byte.is_ascii_digit()) {
            break;
        }
        stem = before;
    }
    stem
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_in_a_file_or_folder_name_is_no_fragment() {
        assert_eq!(split_fragment("kit/a.glb#mesh/3"), ("kit/a.glb", "mesh/3"));
        assert_eq!(split_fragment("door #2.glb"), ("door #2.glb", ""));
        assert_eq!(split_fragment("kit#a/3.glb"), ("kit#a/3.glb", ""));
    }

    #[test]
    fn a_windows_drive_is_no_scheme() {
        assert_eq!(["builtin:cube", "c:/kit/a.glb", "a.glb"].map(scheme), [Some("builtin"), None, None]);
    }

    #[test]
    fn a_stem_drops_folders_and_extensions() {
        let stems = ["kit/wall.gltf.glb", "builtin:cube", "wall.001.glb#mesh/1"].map(stem);
        assert_eq!(stems, ["wall", "cube", "wall.001"]);
    }
}
