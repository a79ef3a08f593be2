//! Copies of a file with one thing wrong in each.

/// What takes a number's place, or overwrites some bytes.
const WORDS: [&[u8]; 8] = [b"-1", b"0", b"4294967295", b"1e308", b"\xff\xff\xff\x7f", b"\0\0\0\0", b"99999", b"\""];

/// Each is cut short, or has a byte, a word or a number changed.
pub fn mutants<'a>(original: &'a [u8], random: &'a mut fastrand::Rng) -> impl Iterator<Item = Vec<u8>> + 'a {
    // Runs of one byte are padding or pixels.
    let places = Vec::from_iter((4..original.len()).filter(|&at| original[at] != original[at - 4]));
    std::iter::repeat_with(move || {
        let (mut bytes, at, word) = (original.to_vec(), places[random.usize(..places.len())], WORDS[random.usize(..8)]);
        match random.u8(..5) {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.u8(..),
            2 => drop(bytes.splice(at..(at + word.len()).min(bytes.len()), word.iter().copied())),
            _ => {
                let digit = (at..bytes.len()).find(|&at| bytes[at].is_ascii_digit()).unwrap_or(at);
                bytes.splice(digit..=digit, word.iter().copied());
            }
        }
        bytes
    })
}
