//! A released data folder, and released bytes of the protocol. Neither is ever recorded again.

mod desk;
mod folder;
mod listener;
mod streams;
