//! The module that runs JavaScript bots: QuickJS, with the Rust SDK's bot interface bound to it.
//!
//! The host appends a bot's source to this module. `orebit.d.ts` declares all that is bound here.
#![cfg(target_os = "wasi")]

mod binding;
mod console;
mod convert;
mod engine;
mod exports;
mod faults;
mod game;
mod geometry;
mod names;
mod orders;
mod records;
mod robot;
mod rules;
mod script;
mod search;
mod services;
mod tasks;
mod waits;

orebit_sdk::export_entries!(script::Interpreter: init => Init, tick => Tick);
