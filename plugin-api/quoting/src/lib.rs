//! Text and numbers as other languages spell them, for exporters. Whatever a designer types stays text.

use std::fmt::Write;

pub mod lua;

/// The shortest decimal that reads back as `number`, with no point if it is whole.
pub fn number(number: impl Into<f64> + std::fmt::Debug) -> String {
    let mut text = format!("{number:?}");
    // Without its point, a negative zero would be read as the integer 0.
    if text.ends_with(".0") && text != "-0.0" {
        text.truncate(text.len() - 2);
    }
    text
}

/// Whether a spreadsheet would run `text` as a formula.
pub fn is_formula(text: &str) -> bool {
    let visible = text.trim_start_matches(|one: char| one.is_whitespace() || one.is_control());
    text.starts_with(['\t', '\r']) || visible.starts_with(['=', '+', '-', '@'])
}

/// A quoted CSV cell. An apostrophe goes before text that [`is_formula`].
pub fn csv(text: &str) -> String {
    format!("\"{}{}\"", if is_formula(text) { "'" } else { "" }, text.replace('"', "\"\""))
}

/// A JSON string, with its quotes.
pub fn json(text: &str) -> String {
    quoted(text, |out, one| match one {
        _ if one.is_control() || matches!(one, '\u{2028}' | '\u{2029}') => write!(out, "\\u{:04x}", u32::from(one)),
        _ => out.write_char(one),
    })
}

/// A C string literal of the text's UTF-8, with its quotes, in plain ASCII.
pub fn c(text: &str) -> String {
    quoted(text, |out, one| match one {
        // Two of these can start a trigraph.
        '?' if out.ends_with('?') => out.write_str("\\?"),
        ' '..='~' => out.write_char(one),
        // An octal escape ends after three digits, where a hexadecimal one would swallow what follows.
        _ => one.encode_utf8(&mut [0; 4]).bytes().try_for_each(|byte| write!(out, "\\{byte:03o}")),
    })
}

/// Whether XML 1.0 has any way to hold a character.
pub fn fits_xml(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

/// Text for an XML element or attribute, without quotes. What does not [fit](fits_xml) becomes U+FFFD.
pub fn xml(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for one in text.chars() {
        match one {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\'' => out.push_str("&apos;"),
            _ if !fits_xml(one) => out.push(char::REPLACEMENT_CHARACTER),
            // In an attribute, a parser would turn a tab or a line break into a space.
            _ if one.is_control() => out.push_str(&format!("&#{};", u32::from(one))),
            _ => out.push(one),
        }
    }
    out
}

/// `text` in double quotes, with the escapes that C, JSON and Lua share. `other` spells the rest.
fn quoted(text: &str, other: impl Fn(&mut String, char) -> std::fmt::Result) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for one in text.chars() {
        match one {
            '"' | '\\' => out.extend(['\\', one]),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ => other(&mut out, one).expect("a string takes any text"),
        }
    }
    out.push('"');
    out
}
