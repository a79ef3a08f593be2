//! Little-endian fields, read in order.

use std::fmt::Display;

use maquette_sdk::{Error, Result};

/// A place in a binary file, and what is being read there.
pub struct Bytes<'a> {
    all: &'a [u8],
    at: usize,
    part: String,
}

macro_rules! numbers {
    ($($name:ident),*) => {$(
        pub fn $name(&mut self) -> Result<$name> {
            self.array().map($name::from_le_bytes)
        }
    )*};
}

impl<'a> Bytes<'a> {
    pub fn new(all: &'a [u8]) -> Self {
        Self { all, at: 0, part: "the header".into() }
    }

    /// Names what comes next, for errors.
    pub fn enter(&mut self, part: impl Into<String>) {
        self.part = part.into();
    }

    pub fn fault(&self, cause: impl Display) -> Error {
        Error::new(format!("byte {}: {}: {cause}", self.at, self.part))
    }

    /// The file from here on.
    pub fn rest(&self) -> &'a [u8] {
        &self.all[self.at..]
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let cut =
            || self.fault(format!("the file is cut short: {count} bytes should follow, and {} do", self.rest().len()));
        let bytes = self.rest().get(..count).ok_or_else(cut)?;
        self.at += count;
        Ok(bytes)
    }

    pub fn skip(&mut self, count: usize) -> Result {
        self.take(count).map(drop)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into()?)
    }

    numbers!(u8, u16, i16, u32, i32);

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.u8()? != 0)
    }

    pub fn f32(&mut self) -> Result<f64> {
        // By way of text, so that 0.1 stays 0.1.
        let number = f32::from_le_bytes(self.array()?).to_string().parse()?;
        self.finite(number)
    }

    pub fn f64(&mut self) -> Result<f64> {
        let number = f64::from_le_bytes(self.array()?);
        self.finite(number)
    }

    fn finite(&self, number: f64) -> Result<f64> {
        if number.is_finite() { Ok(number) } else { Err(self.fault("a number is not finite")) }
    }

    /// Text in a field of a fixed size, up to its first NUL.
    pub fn padded(&mut self, size: usize) -> Result<String> {
        Ok(text(self.take(size)?.split(|&byte| byte == 0).next().unwrap_or_default()))
    }

    /// Text after a `u16` that gives its length.
    pub fn counted(&mut self) -> Result<String> {
        let length = self.u16()?;
        self.take(length.into()).map(text)
    }
}

/// These formats declare no encoding, and their editors ran on Windows.
pub fn text(bytes: &[u8]) -> String {
    let windows = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
    std::str::from_utf8(bytes).map_or_else(windows, String::from)
}
