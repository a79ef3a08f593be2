//! The bytes behind buffer views, each buffer read on first use.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use maquette_sdk::{Error, Result};

use crate::document::{Document, item, within};
use crate::uri::{self, Source};

/// Any number of meshes can share one accessor, so a small file can describe more than memory holds. A file may
/// unpack to this many elements, and `UNPACKED_PER_BYTE` more for each byte of it.
const UNPACKED: u64 = 16 << 20;
const UNPACKED_PER_BYTE: u64 = 8;

pub(crate) struct Buffers<'a> {
    pub document: &'a Document,
    folder: &'a Path,
    binary_chunk: Option<&'a [u8]>,
    loaded: Vec<OnceCell<Rc<Vec<u8>>>>,
    /// Several buffers can name one file.
    files: RefCell<HashMap<PathBuf, Rc<Vec<u8>>>>,
    allowance: Cell<u64>,
    /// About the URIs that have been resolved.
    pub warnings: RefCell<Vec<String>>,
    /// The files that they stand for.
    pub links: RefCell<Vec<PathBuf>>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, binary_chunk: Option<&'a [u8]>, file_bytes: usize, path: &'a Path) -> Self {
        Self {
            document,
            folder: path.parent().unwrap_or(Path::new("")),
            binary_chunk,
            loaded: vec![OnceCell::new(); document.buffers.len()],
            files: RefCell::default(),
            allowance: Cell::new(UNPACKED + UNPACKED_PER_BYTE * file_bytes as u64),
            warnings: RefCell::default(),
            links: RefCell::default(),
        }
    }

    /// What a buffer's or an image's URI stands for.
    pub fn resolve(&self, uri: &str) -> Result<Source> {
        let source = uri::resolve(uri, self.folder)?;
        if let Source::File(path) = &source {
            self.warnings.borrow_mut().extend(uri::wrong_case(uri, self.folder, path));
            self.links.borrow_mut().push(path.clone());
        }
        Ok(source)
    }

    /// Accounts for elements that are about to be allocated.
    pub fn spend(&self, elements: usize) -> Result {
        let left = self.allowance.get().checked_sub(elements as u64);
        self.allowance.set(left.ok_or_else(|| Error::new("the file describes far more data than it holds"))?);
        Ok(())
    }

    /// A view's bytes, and its stride if it has one.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, "buffer view", index)?;
        let number = view.buffer.value();
        let uri = item(&self.document.buffers, "buffer", number)?.uri.as_deref().filter(|uri| !uri.is_empty());
        let buffer = self.buffer(number, uri).map_err(|error| within(format!("buffer {number}"), error))?;
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let end = start.saturating_add(view.byte_length.0);
        if end > buffer.len() as u64 {
            let name = match uri {
                Some(uri) if uri.len() < 1024 && !uri.starts_with("data:") => format!("{uri:?}"),
                _ => format!("buffer {number}"),
            };
            let length = buffer.len();
            return Err(Error::new(format!(
                "{name} is too short: it has {length} bytes, and buffer view {index} needs {end}"
            )));
        }
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0);
        Ok((&buffer[start as usize..end as usize], stride))
    }

    fn buffer(&self, number: usize, uri: Option<&str>) -> Result<&[u8]> {
        let Some(uri) = uri else {
            let chunk = self.binary_chunk.filter(|_| number == 0);
            return chunk.ok_or_else(|| Error::new("it has no URI, and there is no binary chunk for it"));
        };
        if let Some(bytes) = self.loaded[number].get() {
            return Ok(bytes);
        }
        let bytes = match self.resolve(uri)? {
            Source::Data(bytes) => Rc::new(bytes),
            Source::File(path) => self.file(&path).map_err(|error| within(format!("cannot read {path:?}"), error))?,
        };
        Ok(self.loaded[number].get_or_init(|| bytes))
    }

    fn file(&self, path: &Path) -> Result<Rc<Vec<u8>>> {
        if !path.try_exists()? {
            return Err(Error::new("there is no such file; copy it along with the model"));
        }
        let path = path.canonicalize()?;
        if let Some(bytes) = self.files.borrow().get(&path) {
            return Ok(bytes.clone());
        }
        let bytes = maquette_sdk::read_file(&path)?;
        self.allowance.set(self.allowance.get() + UNPACKED_PER_BYTE * bytes.len() as u64);
        Ok(self.files.borrow_mut().entry(path).or_insert(Rc::new(bytes)).clone())
    }
}
