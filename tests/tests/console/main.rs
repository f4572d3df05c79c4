//! The console, native functions, and the embedding example.

#[expect(dead_code, reason = "its `main` only prints")]
#[path = "../../../host/runtime/examples/embed.rs"]
mod embed;
mod embedding;
mod fort;
mod grammar;
mod natives;
mod yard;
