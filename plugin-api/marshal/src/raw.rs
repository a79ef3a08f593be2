//! Pointers, sized structs and panics at the boundary.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use maquette_abi::{MqBytes, MqText, MqTexts};
use maquette_model::Text;

use crate::{Arena, FromAbi, Lend};

/// The other side broke a rule of the ABI.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Misuse(pub &'static str);

impl fmt::Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "misuse of the plugin ABI: {}", self.0)
    }
}

impl std::error::Error for Misuse {}

/// Runs `body`, and gives the message of any panic instead of unwinding.
pub fn catch<T>(body: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(body)).map_err(|panic| match panic.downcast::<String>() {
        Ok(message) => *message,
        Err(panic) => panic.downcast_ref::<&str>().copied().unwrap_or("no message").to_owned(),
    })
}

/// The array at `ptr`.
///
/// # Safety
///
/// Unless it is null, `ptr` must be valid for `len` items for `'a`.
#[inline]
pub unsafe fn slice<'a, T>(ptr: *const T, len: usize) -> Result<&'a [T], Misuse> {
    if len == 0 {
        return Ok(&[]);
    }
    if ptr.is_null() || !ptr.is_aligned() || len > isize::MAX as usize / size_of::<T>() {
        return Err(Misuse("an array has a null or misaligned pointer, or an impossible length"));
    }
    // SAFETY: checked above, and promised by the caller.
    Ok(unsafe { std::slice::from_raw_parts(ptr, len) })
}

/// The text, if it is UTF-8.
///
/// # Safety
///
/// As for [`slice()`].
#[inline]
pub unsafe fn text<'a>(text: MqText) -> Result<&'a str, Misuse> {
    // SAFETY: promised by the caller.
    let bytes = unsafe { slice(text.ptr.cast::<u8>(), text.len) }?;
    if bytes.is_ascii() {
        // SAFETY: ASCII is UTF-8. Names nearly always are ASCII, and this check is the quicker.
        return Ok(unsafe { std::str::from_utf8_unchecked(bytes) });
    }
    std::str::from_utf8(bytes).map_err(|_| Misuse("text is not UTF-8"))
}

/// A struct of zeroes, with its `size` set.
///
/// # Safety
///
/// `T` must be one of the ABI's structs that start with `size`, other than a table.
pub unsafe fn blank<T: Copy>() -> T {
    // SAFETY: zero is valid for every field of those structs, and the first is a `u32`.
    unsafe {
        let mut blank: T = std::mem::zeroed();
        std::ptr::from_mut(&mut blank).cast::<u32>().write(size_of::<T>() as u32);
        blank
    }
}

/// Reads a struct that an older or a newer header defined: fields that it lacks are zero, and extra ones are ignored.
///
/// # Safety
///
/// `T` is as for [`blank`]. Unless it is null, `ptr` must be valid for as many bytes as its `size` says.
#[inline]
pub unsafe fn sized<T: Copy>(ptr: *const T) -> Result<T, Misuse> {
    // SAFETY: promised by the caller; the copy is no longer than either struct.
    unsafe {
        let size = declared_size(ptr)?;
        if size >= size_of::<T>() {
            return Ok(ptr.read_unaligned());
        }
        let mut copy: T = std::mem::zeroed();
        ptr.cast::<u8>().copy_to_nonoverlapping(std::ptr::from_mut(&mut copy).cast(), size);
        Ok(copy)
    }
}

/// Fills the caller's struct, as far as its `size` says that it goes, and leaves that as it is.
///
/// # Safety
///
/// As for [`sized`], and `out` must be writable.
pub unsafe fn put_sized<T: Copy>(out: *mut T, value: T) -> Result<(), Misuse> {
    const SIZE: usize = size_of::<u32>();
    // SAFETY: promised by the caller; the copy is no longer than either struct.
    unsafe {
        let rest = declared_size(out)?.min(size_of::<T>()) - SIZE;
        std::ptr::from_ref(&value).cast::<u8>().add(SIZE).copy_to_nonoverlapping(out.cast::<u8>().add(SIZE), rest);
    }
    Ok(())
}

/// Reads an array of such structs, whose stride is the `size` of the first.
///
/// # Safety
///
/// As for [`sized`], for each of the `count` structs, while the iterator is in use.
pub unsafe fn sized_array<T: Copy>(ptr: *const T, count: usize) -> impl Iterator<Item = Result<T, Misuse>> {
    // SAFETY: promised by the caller.
    (0..count).map(move |index| unsafe { sized(ptr.byte_add(index * declared_size(ptr)?)) })
}

unsafe fn declared_size<T>(ptr: *const T) -> Result<usize, Misuse> {
    if ptr.is_null() {
        return Err(Misuse("a pointer to a struct is null"));
    }
    // SAFETY: the callers promise a struct that starts with its size.
    match unsafe { ptr.cast::<u32>().read_unaligned() } {
        size if size >= 8 && size % 4 == 0 => Ok(size as usize),
        _ => Err(Misuse("a struct's `size` is not set")),
    }
}

impl Lend for str {
    type Abi = MqText;

    #[inline]
    fn lend(&self, _: &mut Arena) -> MqText {
        MqText { ptr: self.as_ptr().cast(), len: self.len() }
    }
}

impl Lend for [u8] {
    type Abi = MqBytes;

    fn lend(&self, _: &mut Arena) -> MqBytes {
        MqBytes { ptr: self.as_ptr(), len: self.len() }
    }
}

impl Lend for [Text] {
    type Abi = MqTexts;

    fn lend(&self, arena: &mut Arena) -> MqTexts {
        let texts = self.iter().map(|text| text.lend(arena)).collect();
        let (ptr, len) = arena.keep(texts);
        MqTexts { ptr, len }
    }
}

impl FromAbi<MqText> for Text {
    #[inline]
    unsafe fn from_abi(abi: &MqText) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        unsafe { text(*abi) }.map(Self::new)
    }
}

impl FromAbi<MqTexts> for Vec<Text> {
    unsafe fn from_abi(abi: &MqTexts) -> Result<Self, Misuse> {
        // SAFETY: promised by the caller.
        unsafe { slice(abi.ptr, abi.len)?.iter().map(|text| Text::from_abi(text)).collect() }
    }
}
