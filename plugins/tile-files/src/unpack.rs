//! Base64 and compressed data, unpacked no further than the size that the file has promised.

use std::borrow::Cow;
use std::io::{self, Read};

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};
use maquette_sdk::{Error, Result};

const LENIENT: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    general_purpose::PAD_INDIFFERENT.with_decode_allow_trailing_bits(true),
);

/// Base64, which may be broken over indented lines.
pub fn base64(text: &str) -> Result<Vec<u8>> {
    let mut letters = Cow::from(text.trim_ascii().as_bytes());
    if letters.iter().any(u8::is_ascii_whitespace) {
        letters.to_mut().retain(|byte| !byte.is_ascii_whitespace());
    }
    LENIENT.decode(&letters).map_err(|error| match error {
        base64::DecodeError::InvalidLength(_) => Error::new("its base64 data is cut short"),
        error => Error::new(format!("its data is not base64: {error}")),
    })
}

/// How bytes are packed.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Packing {
    None,
    Zlib,
    /// Zlib that is flushed and has no end, as ika writes it.
    OpenZlib,
    Gzip,
    Zstd,
}

/// Packed data that should come to a known number of bytes.
pub struct Unpacker<'a> {
    source: Box<dyn Read + 'a>,
    packing: Packing,
    promised: usize,
}

impl<'a> Unpacker<'a> {
    pub fn new(packing: Packing, bytes: &'a [u8], promised: usize) -> Result<Self> {
        let source: Box<dyn Read> = match packing {
            Packing::None => Box::new(bytes),
            Packing::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(bytes)),
            Packing::OpenZlib => Box::new(flate2::bufread::ZlibDecoder::new(up_to_flush(bytes))),
            Packing::Gzip => Box::new(flate2::bufread::GzDecoder::new(bytes)),
            Packing::Zstd => Box::new(ruzstd::decoding::StreamingDecoder::new(bytes).map_err(damaged)?),
        };
        Ok(Self { source, packing, promised })
    }

    /// Fills `bytes` with what comes next.
    pub fn fill(&mut self, bytes: &mut [u8]) -> Result {
        self.source.read_exact(bytes).map_err(|error| self.explain(error))
    }

    /// Checks that the data ends here, and that its checksum is right.
    pub fn finish(mut self) -> Result {
        match self.source.read(&mut [0]) {
            Ok(0) => Ok(()),
            Ok(_) => Err(Error::new(format!("its data unpacks to more than the {} bytes of its size", self.promised))),
            Err(error) if self.packing == Packing::OpenZlib && error.kind() == io::ErrorKind::UnexpectedEof => Ok(()),
            Err(error) => Err(self.explain(error)),
        }
    }

    /// All of it. Memory is taken as the data arrives, not on the file's word.
    pub fn all(mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.len() < self.promised {
            let start = bytes.len();
            bytes.resize(self.promised.min(start + (1 << 20)), 0);
            self.fill(&mut bytes[start..])?;
        }
        self.finish().map(|()| bytes)
    }

    fn explain(&self, error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                Error::new(format!("its data is cut short: it should unpack to {} bytes", self.promised))
            }
            _ => damaged(error),
        }
    }
}

/// Without the stray bytes that base64 with no padding leaves after the flush.
fn up_to_flush(bytes: &[u8]) -> &[u8] {
    let mut shorter = (0..3).filter_map(|stray| bytes.get(..bytes.len().checked_sub(stray)?));
    shorter.find(|bytes| bytes.ends_with(&[0, 0, 0xff, 0xff])).unwrap_or(bytes)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("its compressed data is damaged or cut short: {cause}"))
}
