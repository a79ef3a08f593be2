//! Lua's literals, as LuaJIT and Lua 5.1 onwards read them.

use std::fmt::Write;

/// Reserved in one version of Lua or another.
const KEYWORDS: [&str; 24] = [
    "and", "break", "continue", "do", "else", "elseif", "end", "false", "for", "function", "global", "goto", "if",
    "in", "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// A string, with its quotes.
pub fn string(text: &str) -> String {
    crate::quoted(text, |out, one| match one.is_control() {
        // Always three digits, since a digit may follow.
        true => one.encode_utf8(&mut [0; 4]).bytes().try_for_each(|byte| write!(out, "\\{byte:03}")),
        false => out.write_char(one),
    })
}

/// A string of any bytes, in plain ASCII.
pub fn bytes(bytes: &[u8]) -> String {
    let mut out = String::from('"');
    for &byte in bytes {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => out.push(byte.into()),
            _ => out.extend([b'\\', b'0' + byte / 100, b'0' + byte / 10 % 10, b'0' + byte % 10].map(char::from)),
        }
    }
    out + "\""
}

/// What goes before the `=` in a table: `name`, or `["any other text"]`.
pub fn key(name: &str) -> String {
    let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let is_name = is_word && name.starts_with(|first: char| !first.is_ascii_digit()) && !KEYWORDS.contains(&name);
    if is_name { name.into() } else { format!("[{}]", string(name)) }
}

/// Whether LuaJIT's numbers, which are doubles, can tell `whole` from its neighbours.
pub fn fits_number(whole: i64) -> bool {
    whole.unsigned_abs() < 1 << 53
}

/// A number if it [fits](fits_number) one, and otherwise a 64-bit literal, which only LuaJIT reads.
pub fn integer(whole: i64) -> String {
    format!("{whole}{}", if fits_number(whole) { "" } else { "LL" })
}
