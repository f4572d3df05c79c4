//! Chunks: the checksummed, compressed frames that a replay is made of.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use orebit_abi::Seat;
use xxhash_rust::xxh3::xxh3_64;

use super::error::{ReplayError, damaged};

/// The most bytes in a chunk, before or after compression: a largest module, with room to spare.
pub(super) const MAX_BYTES: usize = 80 << 20;
/// The most ticks in a chunk, which is also the most that a cut-off file loses.
pub(super) const MAX_TICKS: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Header = 1,
    Ticks = 2,
    Script = 3,
    Faults = 4,
    End = 5,
    Map = 6,
    Rewind = 7,
}

const STORED: u8 = 0;
const ZSTD: u8 = 1;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    kind: u8,
    codec: u8,
    /// Whose script or fault texts it holds.
    pub seat: Seat,
    /// How many ticks it completes.
    pub ticks: u32,
    raw_len: u32,
    stored_len: u32,
    payload_sum: u64,
    /// The frame has a sum of its own, to tell a damaged length from a file that was cut off.
    frame_sum: u64,
}

impl Frame {
    fn sum(&self) -> u64 {
        xxh3_64(bytemuck::bytes_of(&Self { frame_sum: 0, ..*self }))
    }
}

/// A chunk whose checksums have passed.
#[derive(Clone, Debug)]
pub(super) struct Chunk {
    pub kind: Kind,
    pub frame: Frame,
    pub payload: Range<usize>,
    /// If a rewind has taken back its last records: how many of its ticks stand.
    pub ticks_kept: Option<u32>,
}

/// A chunk's payload as it is stored.
#[derive(Debug)]
pub(crate) struct Packed {
    codec: u8,
    raw_len: u32,
    payload: Vec<u8>,
}

impl Packed {
    pub(super) fn new(raw: &[u8]) -> Self {
        // A fuzzer cannot mutate its way through compression.
        let packed = compress(raw).filter(|packed| packed.len() < raw.len() && !cfg!(fuzzing));
        let (codec, payload) = packed.map_or_else(|| (STORED, raw.into()), |packed| (ZSTD, packed));
        Self { codec, raw_len: raw.len() as u32, payload }
    }

    pub(super) fn write(&self, out: &mut Vec<u8>, kind: Kind, seat: Seat, ticks: u32) {
        let &Self { codec, raw_len, ref payload } = self;
        let (kind, stored_len, payload_sum) = (kind as u8, payload.len() as u32, xxh3_64(payload));
        let frame =
            Frame { kind, codec, seat, ticks, raw_len, stored_len, payload_sum, frame_sum: 0 };
        out.extend_from_slice(bytemuck::bytes_of(&Frame { frame_sum: frame.sum(), ..frame }));
        out.extend_from_slice(payload);
    }
}

pub(super) fn write(out: &mut Vec<u8>, kind: Kind, seat: Seat, ticks: u32, raw: &[u8]) {
    Packed::new(raw).write(out, kind, seat, ticks);
}

/// The chunk that starts at `offset`, or `None` if the file stops before it is whole.
pub(super) fn read(file: &[u8], offset: usize) -> Result<Option<Chunk>, ReplayError> {
    let start = offset + size_of::<Frame>();
    let Some(frame) = file.get(offset..start).map(bytemuck::pod_read_unaligned::<Frame>) else {
        return Ok(None);
    };
    let corrupt = || damaged(format!("the chunk at byte {offset} fails its checksum"));
    if frame.sum() != frame.frame_sum && !cfg!(fuzzing) {
        return Err(corrupt());
    }
    let kinds =
        [Kind::Header, Kind::Ticks, Kind::Script, Kind::Faults, Kind::End, Kind::Map, Kind::Rewind];
    let Some(kind) =
        kinds.into_iter().find(|&kind| kind as u8 == frame.kind && frame.codec <= ZSTD)
    else {
        return Err(ReplayError::Newer(format!(
            "a chunk of kind {} and codec {}",
            frame.kind, frame.codec
        )));
    };
    if frame.raw_len.max(frame.stored_len) as usize > MAX_BYTES || frame.ticks > MAX_TICKS {
        let limits = format!("{} MiB and {MAX_TICKS} ticks", MAX_BYTES >> 20);
        return Err(damaged(format!("the chunk at byte {offset} is past the limits of {limits}")));
    }
    let payload = start..start + frame.stored_len as usize;
    match file.get(payload.clone()) {
        None => Ok(None),
        Some(bytes) if xxh3_64(bytes) != frame.payload_sum && !cfg!(fuzzing) => Err(corrupt()),
        Some(_) => Ok(Some(Chunk { kind, frame, payload, ticks_kept: None })),
    }
}

impl Chunk {
    /// How many ticks of the match it completes.
    pub fn ticks(&self) -> u64 {
        let ticks = self.ticks_kept.unwrap_or(self.frame.ticks);
        if self.kind == Kind::Ticks { ticks.into() } else { 0 }
    }

    pub fn unpack(&self, file: &[u8]) -> Result<Vec<u8>, ReplayError> {
        let (payload, len) = (&file[self.payload.clone()], self.frame.raw_len as usize);
        let raw = if self.frame.codec == STORED {
            Some(payload.into())
        } else {
            decompress(payload, len)
        };
        raw.filter(|raw| raw.len() == len).ok_or_else(|| self.malformed())
    }

    pub fn malformed(&self) -> ReplayError {
        let start = self.payload.start - size_of::<Frame>();
        damaged(format!("the chunk at byte {start} is malformed"))
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn compress(raw: &[u8]) -> Option<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(1).ok()?;
    // A column of directions is full of short chance matches, which cost time and save nothing.
    compressor.set_parameter(zstd::zstd_safe::CParameter::MinMatch(7)).ok()?;
    compressor.compress(raw).ok()
}

#[cfg(not(target_arch = "wasm32"))]
fn decompress(packed: &[u8], len: usize) -> Option<Vec<u8>> {
    zstd::bulk::decompress(packed, len).ok()
}

/// A browser only reads replays, so it is spared a compressor.
#[cfg(target_arch = "wasm32")]
fn compress(_: &[u8]) -> Option<Vec<u8>> {
    None
}

#[cfg(target_arch = "wasm32")]
fn decompress(packed: &[u8], len: usize) -> Option<Vec<u8>> {
    let mut raw = vec![0; len];
    let written = ruzstd::decoding::FrameDecoder::new().decode_all(packed, &mut raw).ok()?;
    raw.truncate(written);
    Some(raw)
}
