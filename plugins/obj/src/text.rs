//! Splits an OBJ or MTL file into statements, whatever its encoding and line endings.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use maquette_sdk::{Error, Result};

pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = match (Encoding::for_bom(bytes), bytes) {
        (Some(marked), _) => marked,
        (None, [1..=127, 0, 1..=127, 0, ..]) => (UTF_16LE, 0),
        (None, [0, 1..=127, 0, 1..=127, ..]) => (UTF_16BE, 0),
        _ => match str::from_utf8(bytes) {
            Ok(text) => return text.into(),
            Err(_) => (WINDOWS_1252, 0),
        },
    };
    encoding.decode_without_bom_handling(&bytes[mark..]).0
}

/// Calls `visit` with each statement's line number, keyword and the rest of it. An error gains the line number.
///
/// The rest keeps any `#`, since `Material #25` is a common name.
pub(crate) fn statements(text: &str, mut visit: impl FnMut(usize, &str, &str) -> Result) -> Result {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    // Some exporters end the file with zeros, or with DOS's end-of-file mark.
    let mut lines = (1..).zip(text.trim_end_matches(['\0', '\x1a']).split(ending).map(str::trim_ascii));
    let mut joined = String::new();
    while let Some((number, mut line)) = lines.next() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if line.ends_with('\\') {
            joined.clear();
            while let Some(start) = line.strip_suffix('\\') {
                joined.extend([start, " "]);
                line = lines.next().map_or("", |(_, next)| next);
            }
            joined.push_str(line);
            line = joined.trim_ascii();
        }
        let (keyword, rest) = first_word(line);
        visit(number, keyword, rest).map_err(|error| Error::new(format!("line {number}: {error}")))?;
    }
    Ok(())
}

/// What to say of a statement for which [`is_conflict_marker`] holds.
pub(crate) const CONFLICT: &str = "a git conflict marker was left here; keep one side's file, or export it again";

/// Whether a statement's keyword is one of the rows of signs that git puts around a conflict.
pub(crate) fn is_conflict_marker(keyword: &str) -> bool {
    keyword.len() >= 7 && b"<|=>".iter().any(|&sign| keyword.bytes().all(|byte| byte == sign))
}

/// The first word of trimmed text, and what follows it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

/// The words before any comment.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}

/// A finite number. Exporters that heed the locale write a decimal comma.
pub(crate) fn number(word: &str) -> Result<f32> {
    let mended = || word.trim_end_matches(',').replace(',', ".").parse().ok();
    let number = word.parse().ok().or_else(mended).filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| Error::new(format!("{} is not a finite number", quoted(word))))
}

/// Text from the file, short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(100).collect::<String>())
}
