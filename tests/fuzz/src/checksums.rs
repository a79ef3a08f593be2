//! Mends the lengths and checksums of a mutated file, so that the mutation reaches the code behind them.

/// Both formats start with a signature and a version.
const HEADER: usize = 12;

/// A binary scene in which each chunk runs to the next chunk's tag.
pub fn mend_scene(bytes: &[u8]) -> Vec<u8> {
    mend(bytes, [b"STRS", b"TYPE", b"OBJS", b"END."], 12, |chunk| {
        let end = chunk.len() - 4;
        chunk[4..8].copy_from_slice(&(end as u32 - 8).to_le_bytes());
        seal(chunk);
    })
}

/// A journal in which each entry runs to the next entry's tag, with the scene inside it mended too.
pub fn mend_journal(bytes: &[u8]) -> Vec<u8> {
    mend(bytes, [b"FROM", b"BASE", b"STEP", b"SAVE"], 20, |entry| {
        let (head, payload) = entry.split_at_mut(20);
        if head.starts_with(b"BASE") {
            payload.copy_from_slice(&mend_scene(payload));
        }
        head[4..12].copy_from_slice(&(payload.len() as u64).to_le_bytes());
        head[12..16].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
        seal(head);
    })
}

/// Calls `mend_one` on each piece that starts with a tag and has room for its `framing` bytes.
fn mend(bytes: &[u8], tags: [&[u8; 4]; 4], framing: usize, mend_one: impl Fn(&mut [u8])) -> Vec<u8> {
    let is_tag = |at: &usize| bytes[*at..].first_chunk().is_some_and(|word| tags.contains(&word));
    let (mut mended, mut start) = (bytes.to_vec(), HEADER);
    while start + framing <= bytes.len() {
        let end = (start + framing..bytes.len()).find(is_tag).unwrap_or(bytes.len());
        mend_one(&mut mended[start..end]);
        start = end;
    }
    mended
}

/// Makes the last four bytes the checksum of the rest.
fn seal(bytes: &mut [u8]) {
    let (body, checksum) = bytes.split_last_chunk_mut::<4>().unwrap();
    *checksum = crc32fast::hash(body).to_le_bytes();
}
