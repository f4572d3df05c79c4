//! Write bots and levels for Orebit.

#[doc(hidden)]
pub mod sys;

pub use glam;
pub use orebit_abi as abi;
