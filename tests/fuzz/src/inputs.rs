//! Ways to read a fuzzer's bytes, so that few inputs are refused at the first check.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A sound file with edits: each is two bytes of place, and one to put there.
pub fn edited(sound: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut file = sound.to_vec();
    for &[low, high, byte] in edits.as_chunks().0 {
        file[usize::from(u16::from_le_bytes([low, high])) % sound.len()] = byte;
    }
    file
}

/// [`edited`], for an archive that ends in its checksum, which is put right as a forger would.
pub fn forged(sound: &[u8], edition: &str, edits: &[u8]) -> Vec<u8> {
    let mut file = edited(&sound[..sound.len() - size_of::<u64>()], edits);
    file.extend(xxh3_64_with_seed(&file, xxh3_64(edition.as_bytes())).to_le_bytes());
    file
}

/// The bytes as a list, in which each item follows a byte with its length.
pub fn pieces(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let len = usize::from(*bytes.split_off_first()?);
        bytes.split_off(..len.min(bytes.len()))
    })
}

/// Text in which each byte that is not ASCII stands for one of `words`.
pub fn spelled(bytes: &[u8], words: &[impl AsRef<str>]) -> String {
    let spell = |&byte: &u8| match byte.checked_sub(128) {
        Some(place) => words[usize::from(place) % words.len()].as_ref().to_owned(),
        None => char::from(byte).into(),
    };
    bytes.iter().map(spell).collect()
}
