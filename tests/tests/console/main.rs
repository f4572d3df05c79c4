//! The console, native functions, and the embedding examples.

#[expect(dead_code, reason = "its `main` only prints")]
#[path = "../../../host/runtime/examples/embed.rs"]
mod embed;
mod embedding;
mod fort;
mod grammar;
mod natives;
mod owners;
#[expect(dead_code, reason = "its `main` only prints")]
#[path = "../../../host/runtime/examples/rollback.rs"]
mod rollback;
mod yard;
