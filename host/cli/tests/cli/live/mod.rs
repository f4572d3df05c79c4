//! `orebit serve` and `orebit join`, over real loopback sockets.
#![cfg(unix)]

#[cfg(target_os = "linux")]
mod addresses;
mod crashes;
mod joining;
mod limits;
mod peer;
mod process_limits;
mod proxy;
mod segments;
mod server;
mod serving;
mod teams;
mod tls;
mod traces;
