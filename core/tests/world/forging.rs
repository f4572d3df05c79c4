//! Takes a replay apart by its documented layout, and puts it together changed.

use xxhash_rust::xxh3::xxh3_64;

pub const PREAMBLE: usize = 12;
pub const FRAME: usize = 32;

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

/// Each chunk's frame and payload.
pub fn chunks(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut rest = &bytes[PREAMBLE..];
    std::iter::from_fn(|| {
        (!rest.is_empty()).then(|| rest.split_off(..FRAME + word(rest, 12)).unwrap().to_vec())
    })
    .collect()
}

/// The file with its chunks changed, and their checksums made good.
pub fn forged(bytes: &[u8], change: impl FnOnce(&mut Vec<Vec<u8>>)) -> Vec<u8> {
    let mut chunks = chunks(bytes);
    change(&mut chunks);
    for chunk in &mut chunks {
        let payload = xxh3_64(&chunk[FRAME..]);
        chunk[16..24].copy_from_slice(&payload.to_le_bytes());
        chunk[24..32].fill(0);
        let frame = xxh3_64(&chunk[..FRAME]);
        chunk[24..32].copy_from_slice(&frame.to_le_bytes());
    }
    [&bytes[..PREAMBLE], &chunks.concat()].concat()
}

/// Replaces the first `old` in a chunk's unpacked payload.
pub fn patch(chunk: &mut Vec<u8>, old: &[u8], new: &[u8]) {
    let mut raw = payload(chunk);
    let at = raw.windows(old.len()).position(|window| window == old).unwrap();
    raw[at..at + old.len()].copy_from_slice(new);
    chunk.truncate(FRAME);
    chunk[1] = 0;
    chunk.copy_within(8..12, 12);
    chunk.extend(raw);
}

/// A chunk's unpacked payload.
pub fn payload(chunk: &[u8]) -> Vec<u8> {
    if chunk[1] == 0 { chunk[FRAME..].to_vec() } else { zstd::decode_all(&chunk[FRAME..]).unwrap() }
}

/// Where each chunk of a kind lies.
pub fn places(bytes: &[u8], kind: u8) -> Vec<std::ops::Range<usize>> {
    let mut end = PREAMBLE;
    let all = chunks(bytes).into_iter().map(|chunk| {
        end += chunk.len();
        (chunk[0], end - chunk.len()..end)
    });
    all.filter(|it| it.0 == kind).map(|it| it.1).collect()
}
