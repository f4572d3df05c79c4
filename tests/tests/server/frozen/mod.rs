//! A released data folder, and released bytes of the protocol. Neither is ever recorded again.

mod chain;
mod decode;
mod folder;
mod server;
mod streams;
