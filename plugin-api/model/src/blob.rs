//! Bulk data, such as tiles or heights, as immutable chunks.

use std::fmt;
use std::iter::Peekable;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Where a chunk lies. Its meaning is the owning plugin's.
pub type ChunkKey = [i32; 3];

/// The most chunks in a page. An edit copies one page, and a pointer to each of the others.
const PAGE: usize = 128;

/// Chunks of equal-sized elements. Copies share the chunks that they have not changed.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Blob {
    /// Bytes in one element, at least 1. Merging compares element by element.
    pub element_size: u32,
    /// Each chunk's length is a multiple of `element_size`.
    pub chunks: Chunks,
}

#[derive(Clone)]
struct Entry {
    key: ChunkKey,
    stamp: u64,
    bytes: Arc<[u8]>,
}

/// Sorted by key, and never empty.
type Page = Arc<Vec<Entry>>;

/// Chunks in the order of their keys. Copying it, changing a copy and comparing the two cost only what differs.
#[derive(Clone, Default)]
pub struct Chunks {
    pages: Arc<Vec<Page>>,
    len: usize,
    bytes: usize,
    stamp: u64,
    /// Divides the length of every chunk that it has held.
    grain: usize,
    /// No chunk is longer.
    ceiling: usize,
}

/// One key at which two sets of chunks differ, with the chunk in each.
pub type ChunkDifference<'a> = (ChunkKey, [Option<&'a Arc<[u8]>>; 2]);

impl Chunks {
    /// No chunks.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many chunks there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no chunk.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The size of all the chunks together.
    pub fn byte_len(&self) -> usize {
        self.bytes
    }

    /// The chunk at `key`.
    pub fn get(&self, key: &ChunkKey) -> Option<&Arc<[u8]>> {
        self.page_from(key).first().filter(|entry| entry.key == *key).map(|entry| &entry.bytes)
    }

    /// Whether there is a chunk at `key`.
    pub fn contains_key(&self, key: &ChunkKey) -> bool {
        self.get(key).is_some()
    }

    /// Adds or replaces a chunk, and gives the one that was there.
    pub fn insert(&mut self, key: ChunkKey, bytes: Arc<[u8]>) -> Option<Arc<[u8]>> {
        self.stamp = new_stamp();
        self.bytes += bytes.len();
        self.grain = greatest_divisor(self.grain, bytes.len());
        self.ceiling = self.ceiling.max(bytes.len());
        let (entry, at) = (Entry { key, stamp: self.stamp, bytes }, self.page_for(&key));
        let pages = Arc::make_mut(&mut self.pages);
        if pages.is_empty() {
            pages.push(Page::default());
        }
        let at = at.min(pages.len() - 1);
        let page = Arc::make_mut(&mut pages[at]);
        match page.binary_search_by_key(&key, |entry| entry.key) {
            Ok(place) => {
                let old = std::mem::replace(&mut page[place], entry).bytes;
                self.bytes -= old.len();
                return Some(old);
            }
            Err(place) => page.insert(place, entry),
        }
        if page.len() > PAGE {
            let upper = page.split_off(PAGE / 2);
            page.shrink_to_fit();
            pages.insert(at + 1, Arc::new(upper));
        }
        self.len += 1;
        None
    }

    /// Removes a chunk, and gives it.
    pub fn remove(&mut self, key: &ChunkKey) -> Option<Arc<[u8]>> {
        let at = self.page_for(key);
        let place = self.pages.get(at)?.binary_search_by_key(key, |entry| entry.key).ok()?;
        let pages = Arc::make_mut(&mut self.pages);
        let old = Arc::make_mut(&mut pages[at]).remove(place).bytes;
        if pages[at].is_empty() {
            pages.remove(at);
        }
        (self.stamp, self.len, self.bytes) = (new_stamp(), self.len - 1, self.bytes - old.len());
        Some(old)
    }

    /// Each key and its chunk.
    pub fn iter(&self) -> ChunkIter<'_> {
        ChunkIter { pages: self.pages.iter(), entries: [].iter(), left: self.len }
    }

    /// The keys.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &ChunkKey> + Clone {
        self.iter().map(|(key, _)| key)
    }

    /// The chunks.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &Arc<[u8]>> + Clone {
        self.iter().map(|(_, bytes)| bytes)
    }

    /// A number that no other contents have had in this library since the program started.
    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    /// The chunks in an inclusive box of keys, each with a number that changes whenever its bytes do.
    pub fn stamps(&self, least: ChunkKey, most: ChunkKey) -> Vec<(ChunkKey, u64)> {
        let mut found = Vec::new();
        let mut from = Some(least).filter(|_| (0..3).all(|axis| least[axis] <= most[axis]));
        // The rest of the page, whose first is mostly the one that is wanted next.
        let mut rest: &[Entry] = &[];
        while let Some(wanted) = from {
            if rest.first().is_none_or(|next| next.key < wanted) {
                rest = self.page_from(&wanted);
            }
            let Some(&Entry { key, stamp, .. }) = rest.split_off_first() else { break };
            let outside = (0..3).find(|&axis| !(least[axis]..=most[axis]).contains(&key[axis]));
            found.extend(outside.is_none().then_some((key, stamp)));
            // The next key in the box raises one axis, and starts those after it again.
            let raise = match outside {
                Some(axis) if key[axis] < least[axis] => Some((axis, least[axis])),
                _ => (0..outside.unwrap_or(3)).rfind(|&axis| key[axis] < most[axis]).map(|axis| (axis, key[axis] + 1)),
            };
            from = raise.map(|(axis, to)| {
                let mut next = least;
                next[..axis].copy_from_slice(&key[..axis]);
                next[axis] = to;
                next
            });
        }
        found
    }

    /// Where this and `other` differ, in order.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = ChunkDifference<'a>> {
        let [ours, theirs] = unshared([&self.pages, &other.pages]);
        let entries = |pages: Vec<&'a Page>| pages.into_iter().flat_map(|page| page.iter()).peekable();
        let mut sides = [entries(ours), entries(theirs)];
        let pairs = std::iter::from_fn(move || {
            let key = sides.iter_mut().filter_map(Peekable::peek).map(|entry| entry.key).min()?;
            Some((key, sides.each_mut().map(|side| side.next_if(|entry| entry.key == key).map(|entry| &entry.bytes))))
        });
        pairs.filter(|(_, pair)| !matches!(pair, [Some(a), Some(b)] if Arc::ptr_eq(a, b) || a == b))
    }

    /// Roughly the memory that it takes beyond what it shares with `other`.
    pub fn bytes_beside(&self, other: &Self) -> usize {
        let [pages, _] = unshared([&self.pages, &other.pages]);
        let entries: usize = pages.iter().map(|page| page.len() * size_of::<Entry>()).sum();
        let chunks: usize = self.differences(other).filter_map(|(_, [own, _])| own).map(|bytes| bytes.len()).sum();
        self.pages.len() * size_of::<Page>() + entries + chunks
    }

    /// True only if every chunk is a whole number of elements, within `limit` bytes. False proves nothing.
    pub(crate) fn surely_fit(&self, element_size: usize, limit: usize) -> bool {
        self.grain.is_multiple_of(element_size) && self.ceiling <= limit
    }

    fn page_for(&self, key: &ChunkKey) -> usize {
        self.pages.partition_point(|page| page.last().is_some_and(|last| last.key < *key))
    }

    /// From the first entry that is not before `key`, to the end of its page.
    fn page_from(&self, key: &ChunkKey) -> &[Entry] {
        let page = self.pages.get(self.page_for(key)).map_or(&[][..], |page| page);
        &page[page.partition_point(|entry| entry.key < *key)..]
    }
}

fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn greatest_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_divisor(b, a % b) }
}

/// The pages of each side that the other lacks.
fn unshared(mut sides: [&[Page]; 2]) -> [Vec<&Page>; 2] {
    let mut kept = [Vec::new(), Vec::new()];
    while let [[ours, our_rest @ ..], [theirs, their_rest @ ..]] = sides {
        if Arc::ptr_eq(ours, theirs) {
            sides = [our_rest, their_rest];
        } else {
            let earlier = usize::from(theirs[0].key < ours[0].key);
            kept[earlier].push(&sides[earlier][0]);
            sides[earlier] = &sides[earlier][1..];
        }
    }
    kept.iter_mut().zip(sides).for_each(|(kept, rest)| kept.extend(rest));
    kept
}

/// Goes through [`Chunks`] in the order of their keys.
#[derive(Clone)]
pub struct ChunkIter<'a> {
    pages: std::slice::Iter<'a, Page>,
    entries: std::slice::Iter<'a, Entry>,
    left: usize,
}

impl<'a> Iterator for ChunkIter<'a> {
    type Item = (&'a ChunkKey, &'a Arc<[u8]>);

    fn next(&mut self) -> Option<Self::Item> {
        if self.entries.len() == 0 {
            self.entries = self.pages.next()?.iter();
        }
        self.left -= 1;
        self.entries.next().map(|entry| (&entry.key, &entry.bytes))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for ChunkIter<'_> {}

impl<'a> IntoIterator for &'a Chunks {
    type Item = (&'a ChunkKey, &'a Arc<[u8]>);
    type IntoIter = ChunkIter<'a>;

    fn into_iter(self) -> ChunkIter<'a> {
        self.iter()
    }
}

impl Extend<(ChunkKey, Arc<[u8]>)> for Chunks {
    fn extend<I: IntoIterator<Item = (ChunkKey, Arc<[u8]>)>>(&mut self, chunks: I) {
        for (key, bytes) in chunks {
            self.insert(key, bytes);
        }
    }
}

impl FromIterator<(ChunkKey, Arc<[u8]>)> for Chunks {
    fn from_iter<I: IntoIterator<Item = (ChunkKey, Arc<[u8]>)>>(chunks: I) -> Self {
        let mut all = Self::default();
        all.extend(chunks);
        all
    }
}

impl<const N: usize> From<[(ChunkKey, Arc<[u8]>); N]> for Chunks {
    fn from(chunks: [(ChunkKey, Arc<[u8]>); N]) -> Self {
        chunks.into_iter().collect()
    }
}

impl PartialEq for Chunks {
    fn eq(&self, other: &Self) -> bool {
        (self.len, self.bytes) == (other.len, other.bytes) && self.differences(other).next().is_none()
    }
}

impl Eq for Chunks {}

impl fmt::Debug for Chunks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}
