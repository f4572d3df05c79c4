// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.
mod orebit_abi;
mod orebit_arena;
mod orebit_console;
mod orebit_core;
mod orebit_harness;
mod orebit_meter;
mod orebit_protocol;
mod orebit_runtime;
mod orebit_sandbox;
mod orebit_sdk;
mod orebit_server;
mod orebit_viewer;
