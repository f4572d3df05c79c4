//! The live server.

/// The version of the data folder's layout that this release writes.
pub const DATA_VERSION: u32 = 1;
