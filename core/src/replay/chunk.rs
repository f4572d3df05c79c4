//! Chunks: the checksummed, compressed frames that a replay is made of.

use bytemuck::{Pod, Zeroable};
use orebit_abi::Seat;
use xxhash_rust::xxh3::xxh3_64;

use super::error::{ReplayError, damaged};
use super::source::{ReplaySource, read_up_to};

/// The most bytes in a chunk, before or after compression: a largest module, with room to spare.
pub(super) const MAX_BYTES: usize = 80 << 20;
/// The most ticks in a chunk, which is also the most that a cut-off file loses.
pub(super) const MAX_TICKS: u32 = 256;
pub(super) const FRAME_BYTES: usize = size_of::<Frame>();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Header = 1,
    Ticks = 2,
    Script = 3,
    Faults = 4,
    End = 5,
    Map = 6,
    Rewind = 7,
    Keyframe = 8,
    KeyframeTexts = 9,
    Index = 10,
    Start = 11,
    Write = 12,
}

impl Kind {
    fn from_code(code: u8) -> Option<Self> {
        use Kind::*;
        let first = [Header, Ticks, Script, Faults, End, Map, Rewind];
        let mut all = first.into_iter().chain([Keyframe, KeyframeTexts, Index, Start, Write]);
        all.find(|&kind| kind as u8 == code)
    }

    /// Whether a replay without scripts leaves it out.
    pub fn is_of_scripts(self) -> bool {
        matches!(self, Self::Script | Self::Faults | Self::KeyframeTexts)
    }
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

/// Whether these bytes are a frame that passes its checksum.
pub(super) fn is_frame(bytes: &[u8]) -> bool {
    let frame: Frame = bytemuck::pod_read_unaligned(bytes);
    frame.kind != 0 && frame.codec <= ZSTD && frame.sum() == frame.frame_sum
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
        match compress(raw).filter(|packed| packed.len() < raw.len() && !cfg!(fuzzing)) {
            Some(payload) => Self { codec: ZSTD, raw_len: raw.len() as u32, payload },
            None => Self::stored(raw),
        }
    }

    pub(super) fn stored(raw: &[u8]) -> Self {
        Self { codec: STORED, raw_len: raw.len() as u32, payload: raw.into() }
    }

    pub(super) fn write(&self, out: &mut Vec<u8>, kind: Kind, seat: Seat, ticks: u32) {
        let &Self { codec, raw_len, ref payload } = self;
        let (kind, stored_len, payload_sum) = (kind as u8, payload.len() as u32, xxh3_64(payload));
        let frame =
            Frame { kind, codec, seat, ticks, raw_len, stored_len, payload_sum, frame_sum: 0 };
        out.extend_from_slice(bytemuck::bytes_of(&Frame { frame_sum: frame.sum(), ..frame }));
        out.extend_from_slice(payload);
    }

    pub(super) fn unpack(&self) -> Option<Vec<u8>> {
        let len = self.raw_len as usize;
        let raw = match self.codec {
            STORED => self.payload.clone(),
            _ => decompress(&self.payload, len)?,
        };
        (raw.len() == len).then_some(raw)
    }

    /// The payload, if it is one `u64`.
    pub(super) fn number(&self) -> Option<u64> {
        self.unpack()?.try_into().ok().map(u64::from_le_bytes)
    }
}

/// A chunk whose frame is sound, and whose payload lies within the file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chunk {
    pub kind: Kind,
    pub frame: Frame,
    pub offset: u64,
}

impl Chunk {
    /// The chunk that starts at `offset`, or `None` if the file stops before it is whole.
    pub fn at(source: &dyn ReplaySource, offset: u64) -> Result<Option<Self>, ReplayError> {
        let bytes = read_up_to(source, offset, FRAME_BYTES)?;
        let Ok(frame) = bytemuck::try_pod_read_unaligned::<Frame>(&bytes) else { return Ok(None) };
        if frame.sum() != frame.frame_sum && !cfg!(fuzzing) {
            return Err(corrupt(offset));
        }
        let Some(kind) = Kind::from_code(frame.kind).filter(|_| frame.codec <= ZSTD) else {
            let Frame { kind, codec, .. } = frame;
            return Err(ReplayError::Newer(format!("a chunk of kind {kind} and codec {codec}")));
        };
        if frame.raw_len.max(frame.stored_len) as usize > MAX_BYTES || frame.ticks > MAX_TICKS {
            let limits = format!("{} MiB and {MAX_TICKS} ticks", MAX_BYTES >> 20);
            return Err(damaged(format!(
                "the chunk at byte {offset} is past the limits of {limits}"
            )));
        }
        Ok(Some(Self { kind, frame, offset }).filter(|chunk| chunk.end() <= source.size()))
    }

    /// The chunk that an index or an earlier reading has placed at `offset`.
    pub fn expect(source: &dyn ReplaySource, offset: u64, kind: Kind) -> Result<Self, ReplayError> {
        let chunk = Self::at(source, offset)?.filter(|chunk| chunk.kind == kind);
        chunk.ok_or_else(|| damaged(format!("the chunk at byte {offset} is not the one expected")))
    }

    /// Where the next one starts.
    pub fn end(&self) -> u64 {
        self.offset + FRAME_BYTES as u64 + u64::from(self.frame.stored_len)
    }

    /// Its payload, if that passes its checksum.
    pub fn read(&self, source: &dyn ReplaySource) -> Result<Packed, ReplayError> {
        let Frame { codec, raw_len, stored_len, payload_sum, .. } = self.frame;
        let payload = read_up_to(source, self.offset + FRAME_BYTES as u64, stored_len as usize)?;
        if xxh3_64(&payload) != payload_sum && !cfg!(fuzzing) {
            return Err(corrupt(self.offset));
        }
        Ok(Packed { codec, raw_len, payload })
    }

    pub fn unpack(&self, source: &dyn ReplaySource) -> Result<Vec<u8>, ReplayError> {
        self.read(source)?.unpack().ok_or_else(|| self.malformed())
    }

    pub fn malformed(&self) -> ReplayError {
        damaged(format!("the chunk at byte {} is malformed", self.offset))
    }
}

/// The whole chunks from `offset` on. An error is the last item.
pub(super) fn walk(
    source: &dyn ReplaySource,
    offset: u64,
) -> impl Iterator<Item = Result<Chunk, ReplayError>> {
    let mut next = Some(offset);
    std::iter::from_fn(move || {
        let chunk = Chunk::at(source, next.take()?).transpose()?;
        next = chunk.as_ref().ok().map(Chunk::end);
        Some(chunk)
    })
}

pub(super) fn corrupt(offset: u64) -> ReplayError {
    damaged(format!("the chunk at byte {offset} fails its checksum"))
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
