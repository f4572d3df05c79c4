//! Bytes as their changes from the bytes before. An observation lists every player of the world,
//! and little of it changes in a tick. A compressor would take longer than most bots' calls.

use std::cell::Cell;

type Word = [u8; WORD_BYTES];

const WORD_BYTES: usize = 8;
/// Long runs without a change are passed this much at a time.
const BLOCK_BYTES: usize = 256;

/// What turns `old` into `new`, which is nothing if they are the same. It also does so.
pub(super) fn make(old: &mut Vec<u8>, new: &[u8]) -> Vec<u8> {
    thread_local! {
        /// A patch's length is not known beforehand, and to guess would leave the heap full of holes.
        static DRAFT: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
    }
    if old == new {
        return Vec::new();
    }
    let mut patch = DRAFT.take();
    patch.clear();
    put_number(&mut patch, new.len());
    let shared = old.len().min(new.len()) / WORD_BYTES * WORD_BYTES;
    old.resize(new.len(), 0);
    let mut done = 0;
    while done < new.len() {
        let start = done + equal_bytes(&old[done..shared], &new[done..shared]);
        let changed = words(&old[start..shared], &new[start..shared]).position(|(a, b)| a == b);
        let end = changed.map_or(new.len(), |count| start + count * WORD_BYTES);
        if start < end {
            put_number(&mut patch, start - done);
            put_number(&mut patch, end - start);
            patch.extend_from_slice(&new[start..end]);
            old[start..end].copy_from_slice(&new[start..end]);
        }
        done = end;
    }
    let copy = patch.clone();
    DRAFT.set(patch);
    copy
}

/// How far two lists of whole words are the same.
fn equal_bytes(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.chunks_exact(BLOCK_BYTES).zip(b.chunks_exact(BLOCK_BYTES));
    let start = blocks.take_while(|(a, b)| a == b).count() * BLOCK_BYTES;
    start + words(&a[start..], &b[start..]).take_while(|(a, b)| a == b).count() * WORD_BYTES
}

fn words<'a>(a: &'a [u8], b: &'a [u8]) -> impl Iterator<Item = (&'a Word, &'a Word)> {
    a.as_chunks().0.iter().zip(b.as_chunks().0)
}

/// A patch that gives `new` whatever came before.
pub(super) fn make_whole(old: &mut Vec<u8>, new: &[u8]) -> Vec<u8> {
    old.clear();
    if new.is_empty() { vec![0] } else { make(old, new) }
}

/// Fails if the patch is malformed. The bytes grow by no more than the patch's own length.
pub(super) fn apply(bytes: &mut Vec<u8>, mut patch: &[u8]) -> Option<()> {
    if patch.is_empty() {
        return Some(());
    }
    let len = take_number(&mut patch)?;
    let mut at = 0_usize;
    while !patch.is_empty() {
        at = at.checked_add(take_number(&mut patch)?).filter(|&at| at <= bytes.len())?;
        let count = take_number(&mut patch)?;
        let piece = patch.split_off(..count)?;
        bytes.resize(bytes.len().max(at + count), 0);
        bytes[at..at + count].copy_from_slice(piece);
        at += count;
    }
    (len <= bytes.len()).then(|| bytes.truncate(len))
}

fn put_number(patch: &mut Vec<u8>, number: usize) {
    if number < 0x80 {
        return patch.push(number as u8);
    }
    let (bytes, len) = leb128fmt::encode_u64(number as u64).unwrap_or_default();
    patch.extend_from_slice(&bytes[..len]);
}

fn take_number(patch: &mut &[u8]) -> Option<usize> {
    let mut len = 0;
    let number = leb128fmt::decode_uint_slice::<u64, 64>(patch, &mut len).ok()?;
    *patch = &patch[len..];
    number.try_into().ok()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// Mostly zeros, so that two lists share some words.
    fn sparse_bytes() -> impl Strategy<Value = Vec<u8>> {
        (10..500_u32)
            .prop_flat_map(|zeros| vec(prop_oneof![zeros => Just(0), 1 => any::<u8>()], 0..700))
    }

    proptest! {
        #[test]
        fn a_patch_gives_the_new_bytes(old in sparse_bytes(), new in sparse_bytes()) {
            let (mut kept, mut patched) = (old.clone(), old.clone());
            apply(&mut patched, &make(&mut kept, &new)).unwrap();
            prop_assert_eq!([&kept, &patched], [&new; 2]);
            let mut unrelated = vec![7; 50];
            apply(&mut unrelated, &make_whole(&mut old.clone(), &new)).unwrap();
            prop_assert_eq!(unrelated, new);
        }

        #[test]
        fn no_patch_adds_more_than_it_holds(mut bytes in sparse_bytes(), patch in sparse_bytes()) {
            let most = bytes.len() + patch.len();
            apply(&mut bytes, &patch);
            prop_assert!(bytes.len() <= most);
        }
    }

    #[test]
    fn only_the_words_that_changed_are_kept() {
        let mut new = [0; 80];
        new[17] = 9;
        assert_eq!(make(&mut vec![0; 80], &new), [80, 16, 8, 0, 9, 0, 0, 0, 0, 0, 0]);
    }
}
