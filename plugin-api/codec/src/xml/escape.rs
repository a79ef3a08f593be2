//! Any text in an XML 1.0 attribute.
//!
//! XML has no way to hold most control characters, U+FFFE or U+FFFF, so they are written `\u{1F}`. A backslash means
//! nothing unless `u{` follows it, which leaves Windows paths as they were typed.

use std::borrow::Cow;

use crate::spelling::Spell;

const OPENING: &str = "\\u{";

pub(super) fn put_escaped(out: &mut Vec<u8>, text: &str) {
    let mut written = 0;
    for (at, character) in text.char_indices() {
        let code = u32::from(character);
        let escape: Cow<'_, str> = match character {
            '&' => "&amp;".into(),
            '<' => "&lt;".into(),
            '>' => "&gt;".into(),
            '"' => "&quot;".into(),
            // Legal, but a parser would turn the first three into spaces, and editors mangle the rest.
            '\t' | '\n' | '\r' | '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' => format!("&#{code};").into(),
            '\\' if !text[at..].starts_with(OPENING) => continue,
            '\\' | ..' ' | '\u{fffe}' | '\u{ffff}' => format!("{OPENING}{code:X}}}").into(),
            _ => continue,
        };
        out.put(&text[written..at]);
        out.put(&escape);
        written = at + character.len_utf8();
    }
    out.put(&text[written..]);
}

/// Undoes our own escape in an attribute whose XML references are already resolved.
pub(super) fn unescape(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text;
    }
    let mut pieces = text.split(OPENING);
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match escaped_character(piece) {
            Some((character, rest)) => {
                plain.push(character);
                plain.push_str(rest);
            }
            None => plain.extend([OPENING, piece]),
        }
    }
    plain.into()
}

fn escaped_character(piece: &str) -> Option<(char, &str)> {
    let (digits, rest) = piece.split_once('}')?;
    let is_hex = digits.len() <= 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let code = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?;
    Some((char::from_u32(code)?, rest))
}
