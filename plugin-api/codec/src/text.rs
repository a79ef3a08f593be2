//! Text files as people save them: encodings, and the accidents that git and editors leave behind.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::excerpt;
use crate::{Cause, Format, Place, ReadError, binary, limit};

/// A file's text, without its byte-order mark. Line endings are left as they are.
///
/// The encoding comes from a byte-order mark, else from the zero bytes of UTF-16, else from an XML declaration, and
/// is otherwise UTF-8. An empty file, one of zeros, a Git LFS pointer and a binary scene are errors. If the text then
/// fails to parse, pass that error through [`explain`].
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let at_start = |cause: Cause| cause.at(Place::START);
    limit::FILE_BYTES.admit(bytes.len()).map_err(at_start)?;
    if binary::claims(bytes) {
        return Err(at_start(Cause::OtherFormat(Format::Binary)));
    }
    if !bytes.is_empty() && bytes.iter().all(|&byte| byte == 0) {
        return Err(at_start(Cause::Corrupt("it is all zero bytes, as a crash or a bad copy leaves; restore a copy")));
    }
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] | [1..0x80, 0, 0, 0, 1..0x80, ..] | [0, 0, 0, 1..0x80, ..] => {
            return Err(at_start(Cause::UnknownEncoding("UTF-32".into())));
        }
        [0xef, 0xbb, 0xbf, rest @ ..] => transcode(rest, UTF_8)?,
        [0xff, 0xfe, rest @ ..] => transcode(rest, UTF_16LE)?,
        [0xfe, 0xff, rest @ ..] => transcode(rest, UTF_16BE)?,
        [1..0x80, 0, ..] => transcode(bytes, UTF_16LE)?,
        [0, 1..0x80, ..] => transcode(bytes, UTF_16BE)?,
        _ => decode_as_declared(bytes)?,
    };
    match text.trim_start_matches(is_filler) {
        "" => Err(at_start(Cause::Empty)),
        start if start.starts_with("version https://git-lfs.github.com/spec/") => Err(at_start(Cause::LfsPointer)),
        _ => Ok(text),
    }
}

/// The text of a settings file of at most `most` bytes. One that is missing or blank is empty.
pub fn read_if_there(path: &Path, most: u64) -> io::Result<String> {
    if !path.try_exists()? {
        return Ok(String::new());
    }
    let file = path.metadata()?;
    if !file.is_file() || file.len() > most {
        return Err(io::Error::other(format!("it must be an ordinary file of at most {} MB", most >> 20)));
    }
    match decode(&std::fs::read(path)?) {
        Err(ReadError { cause: Cause::Empty, .. }) => Ok(String::new()),
        text => text.map(Cow::into_owned).map_err(io::Error::other),
    }
}

/// The innermost cause of an error. An XML parser's outer ones give only a category.
pub fn root_cause(error: &dyn std::error::Error) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error).to_string()
}

/// The real reason why `text` failed to parse, if that is a leftover git conflict marker. Otherwise `error` itself.
///
/// Markers are looked for only after a failure, so a value that merely holds one does no harm.
pub fn explain(text: &str, error: ReadError) -> ReadError {
    if matches!(error.cause, Cause::NewerVersion { .. } | Cause::Refused(_)) {
        return error;
    }
    conflict_line(text).map_or(error, |line| Cause::ConflictMarker.at(Place::Text { line, column: 1 }))
}

/// The line, from 1, of the first git conflict marker in `text`.
pub fn conflict_line(text: &str) -> Option<usize> {
    text.lines().position(is_conflict_marker).map(|index| index + 1)
}

/// Decodes `bytes`, runs `parse` on the text, and explains a failure.
pub(crate) fn parse_as(
    format: Format,
    bytes: &[u8],
    parse: impl FnOnce(&str) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let decoded = decode(bytes)?;
    // Without the zeros that an interrupted write may leave, such a file reads as what it is: cut.
    let text = decoded.trim_end_matches(is_filler);
    parse(text).map_err(|error| match (explain(text, error), Format::of_text(text)) {
        (ReadError { cause: Cause::NotAScene(_), .. }, Some(other)) if other != format => {
            Cause::OtherFormat(other).at(Place::START)
        }
        (error, _) => error,
    })
}

fn is_filler(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\n' | '\0')
}

fn is_conflict_marker(line: &str) -> bool {
    let Some(sign @ ('<' | '|' | '=' | '>')) = line.chars().next() else { return false };
    let label = line.trim_start_matches(sign);
    line.len() - label.len() >= 7 && (label.is_empty() || label.starts_with(' '))
}

fn decode_as_declared(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let Some(label) = declared_encoding(bytes) else { return transcode(bytes, UTF_8) };
    // `encoding_rs` follows browsers in reading this label as Windows-1252; XML does not.
    if label.eq_ignore_ascii_case("iso-8859-1") {
        return Ok(encoding_rs::mem::decode_latin1(bytes));
    }
    match Encoding::for_label_no_replacement(label.as_bytes()) {
        // The declaration was legible as single bytes, so a claim of UTF-16 is stale: .NET writes such files.
        Some(encoding) => transcode(bytes, encoding.output_encoding()),
        None => Err(Cause::UnknownEncoding(excerpt(&label)).at(Place::START)),
    }
}

fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let head = &bytes[..bytes.len().min(1024)];
    match quick_xml::Reader::from_reader(head.trim_ascii_start()).read_event() {
        Ok(quick_xml::events::Event::Decl(declaration)) => Some(declaration.encoding()?.ok()?.into_owned()),
        _ => None,
    }
}

fn transcode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>, ReadError> {
    if encoding == UTF_8
        && let Ok(text) = std::str::from_utf8(bytes)
    {
        return Ok(Cow::Borrowed(text));
    }
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut text, mut rest) = (String::new(), bytes);
    // The end of input is announced in a call of its own, which tells a cut character from a bad one.
    let mut at_end = false;
    let cause = loop {
        text.reserve(64 << 10);
        let (result, used) = decoder.decode_to_string_without_replacement(rest, &mut text, at_end);
        rest = &rest[used..];
        match result {
            DecoderResult::OutputFull => {}
            DecoderResult::InputEmpty if at_end => return Ok(Cow::Owned(text)),
            DecoderResult::InputEmpty => at_end = true,
            DecoderResult::Malformed(..) if at_end => break Cause::Cut,
            DecoderResult::Malformed(..) => break Cause::BadEncoding(encoding.name()),
        }
    };
    Err(cause.at(Place::in_text(&text, text.len())))
}
