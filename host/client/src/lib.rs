//! Puts [`orebit_protocol::Client`] on a real network. A [`Remote`] dials a server's [`Address`],
//! dials again when the connection breaks, and saves the seat's token. It prints nothing.

mod address;
mod error;
mod remote;
mod socket;
mod tokens;

pub use address::Address;
pub use error::ClientError;
pub use remote::{Event, Remote};
