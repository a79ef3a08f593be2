//! Reads a binary scene's header and chunks, streaming its objects to the sink.

use super::VERSION;
use super::decode::Decoder;
use super::layout::{MAGIC, chunk, claims};
use crate::intake::Intake;
use crate::{Cause, Format, Place, ReadError, SceneSink, limit, text};

const HEADER_BYTES: usize = 12;
/// A chunk's tag and length.
const CHUNK_HEAD_BYTES: usize = 8;
const END_CHUNK_BYTES: usize = 20;

/// Reads a scene into `sink`. After an error the sink may hold part of it, but never anything that failed a checksum.
pub fn read(bytes: &[u8], sink: &mut dyn SceneSink) -> Result<(), ReadError> {
    check_header(bytes)?;
    let (mut decoder, mut intake) = (Decoder::default(), Intake::new(sink));
    let mut offset = HEADER_BYTES;
    loop {
        let (tag, payload) = checked_chunk(bytes, offset)?;
        decoder.enter(payload, offset + CHUNK_HEAD_BYTES);
        read_chunk(tag, &mut decoder, &mut intake).map_err(|cause| decoder.locate(cause))?;
        offset += CHUNK_HEAD_BYTES + payload.len() + size_of::<u32>();
        match tag {
            chunk::END if offset == bytes.len() => return Ok(()),
            chunk::END => return Err(Cause::Corrupt("there is data after the end").at(Place::Byte(offset))),
            _ => {}
        }
    }
}

fn check_header(bytes: &[u8]) -> Result<(), ReadError> {
    let at_start = |cause: Cause| cause.at(Place::Byte(0));
    limit::FILE_BYTES.admit(bytes.len()).map_err(at_start)?;
    let matching = bytes.iter().zip(MAGIC).take_while(|(found, wanted)| found == wanted).count();
    match u32_at(bytes, MAGIC.len()) {
        Some(version) if matching == MAGIC.len() => {
            crate::version::check(version.into(), VERSION).map_err(|cause| cause.at(Place::Byte(MAGIC.len())))
        }
        None if matching > 0 && matching == bytes.len().min(MAGIC.len()) => {
            Err(Cause::Cut.at(Place::Byte(bytes.len())))
        }
        _ if claims(bytes) => {
            let is_converted = matches!(bytes.get(matching), Some(b'\r' | b'\n'));
            let cause = if is_converted { Cause::LineEndings } else { Cause::Corrupt("its signature is damaged") };
            Err(cause.at(Place::Byte(matching)))
        }
        _ => Err(at_start(identify(bytes))),
    }
}

/// What a file without our signature is instead.
fn identify(bytes: &[u8]) -> Cause {
    match text::decode(bytes).map(|text| Format::of_text(&text)) {
        Ok(Some(format)) => Cause::OtherFormat(format),
        Err(ReadError { cause: cause @ (Cause::Empty | Cause::LfsPointer | Cause::Corrupt(_)), .. }) => cause,
        _ => Cause::NotAScene("it does not start with the signature of a binary scene".into()),
    }
}

fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// The tag and payload of the chunk at `offset`.
fn checked_chunk(bytes: &[u8], offset: usize) -> Result<([u8; 4], &[u8]), ReadError> {
    let rest = &bytes[offset..];
    let framed = || {
        let size = (u32_at(rest, 4)? as usize).checked_add(CHUNK_HEAD_BYTES)?;
        Some((*rest.first_chunk()?, rest.get(..size)?, u32_at(rest, size)?))
    };
    let corrupt = |why| Err(Cause::Corrupt(why).at(Place::Byte(offset)));
    match framed() {
        Some((tag, chunk, checksum)) if crc32fast::hash(chunk) == checksum => Ok((tag, &chunk[CHUNK_HEAD_BYTES..])),
        Some(_) => corrupt("the chunk that starts here fails its checksum"),
        // The end is still there, so the file is whole and the length is wrong.
        None if rest.last_chunk::<END_CHUNK_BYTES>().is_some_and(|last| last.starts_with(&chunk::END)) => {
            corrupt("the chunk that starts here claims to be longer than the file")
        }
        None => Err(Cause::Cut.at(Place::Byte(bytes.len()))),
    }
}

fn read_chunk(tag: [u8; 4], decoder: &mut Decoder<'_>, intake: &mut Intake<'_>) -> Result<(), Cause> {
    let [types, objects] = intake.counts();
    match tag {
        chunk::STRINGS => until_done(decoder, Decoder::table_entry),
        chunk::TYPES if objects > 0 => Err(Cause::Corrupt("types come after objects")),
        chunk::TYPES => until_done(decoder, |decoder| intake.declare(decoder.declaration()?)),
        chunk::OBJECTS => until_done(decoder, |decoder| intake.record(decoder.record()?)),
        chunk::END => {
            let claimed = [decoder.array()?, decoder.array()?].map(|count| u32::from_le_bytes(count) as usize);
            match claimed == [types, objects] && decoder.is_done() {
                true => Ok(()),
                false => Err(Cause::Corrupt("it does not hold as many types and objects as its end says")),
            }
        }
        _ => Err(Cause::unknown("chunk", &String::from_utf8_lossy(&tag))),
    }
}

pub(super) fn until_done<'a>(
    decoder: &mut Decoder<'a>,
    mut read_one: impl FnMut(&mut Decoder<'a>) -> Result<(), Cause>,
) -> Result<(), Cause> {
    while !decoder.is_done() {
        read_one(decoder)?;
    }
    Ok(())
}
