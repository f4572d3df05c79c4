//! Values to bytes and back with rkyv, always validated.

use rkyv::api::high::{HighSerializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::de::Pool;
use rkyv::rancor::{Failure, Panic, ResultExt, Strategy};
use rkyv::ser::allocator::ArenaHandle;
use rkyv::util::AlignedVec;
use rkyv::{Archive, Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The most that one value should hold, well inside the 2 GiB that rkyv's offsets reach.
pub(crate) const MAX_BYTES: u64 = 1 << 30;

/// Writing to memory fails only past rkyv's reach.
pub(crate) fn encode<T>(value: &T) -> AlignedVec
where
    T: for<'a> Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, Panic>>,
{
    rkyv::to_bytes::<Panic>(value).always_ok()
}

pub(crate) fn decode<T>(bytes: &[u8]) -> Option<T>
where
    T: Archive,
    T::Archived:
        for<'a> CheckBytes<HighValidator<'a, Failure>> + Deserialize<T, Strategy<Pool, Failure>>,
{
    let mut aligned = AlignedVec::<16>::with_capacity(bytes.len());
    aligned.extend_from_slice(bytes);
    rkyv::from_bytes::<T, Failure>(&aligned).ok()
}

/// With another `edition` mixed in, the bytes fail like damaged ones.
fn checksum(bytes: &[u8], edition: &str) -> [u8; 8] {
    xxh3_64_with_seed(bytes, xxh3_64(edition.as_bytes())).to_le_bytes()
}

/// [`encode`], with a checksum.
pub(crate) fn seal<T>(value: &T, edition: &str) -> Vec<u8>
where
    T: for<'a> Serialize<HighSerializer<Vec<u8>, ArenaHandle<'a>, Panic>>,
{
    let mut bytes = rkyv::api::high::to_bytes_in::<_, Panic>(value, Vec::new()).always_ok();
    bytes.extend(checksum(&bytes, edition));
    bytes
}

pub(crate) fn unseal<T>(bytes: &[u8], edition: &str) -> Option<T>
where
    T: Archive,
    T::Archived:
        for<'a> CheckBytes<HighValidator<'a, Failure>> + Deserialize<T, Strategy<Pool, Failure>>,
{
    let (bytes, _) =
        bytes.split_last_chunk().filter(|(bytes, sum)| checksum(bytes, edition) == **sum)?;
    decode(bytes)
}
