//! The server and its clients joined in memory, in virtual time. Real sockets are tried with the
//! binary, in `host/cli/tests`, and the page in `host/viewer/tests`.

mod bots;
mod clock;
mod cover;
mod crashes;
mod first_version;
mod flags;
mod fragile_disk;
mod frozen;
mod hostile;
mod interest;
mod levels;
mod reports;
mod restarts;
mod seats;
mod segments;
mod sim;
mod spectators;
mod sync;
mod talk;
mod traces;
mod truth;
