//! What a new project starts as.

use crate::language::{EDITOR_FILE, FLAGS_FILE, JAVASCRIPT_FILE, Language};

/// A starter.
pub struct Template {
    /// The word for it.
    pub noun: &'static str,
    /// Its language.
    pub language: Language,
    /// The file that holds its code, from the project's folder.
    pub source_file: &'static str,
    pub(crate) source: &'static str,
    pub(crate) manifest_file: &'static str,
    pub(crate) manifest: &'static str,
}

impl Template {
    /// A bot that mines, in Rust.
    pub const BOT: Self = Self {
        noun: "bot",
        language: Language::Rust,
        source_file: "src/lib.rs",
        source: include_str!("../templates/bot/lib.rs"),
        manifest_file: "Cargo.toml",
        manifest: include_str!("../templates/bot/Cargo.toml.in"),
    };
    /// A pack of one level, in Rust.
    pub const LEVEL: Self = Self {
        noun: "level",
        source: include_str!("../templates/level/lib.rs"),
        manifest: include_str!("../templates/level/Cargo.toml.in"),
        ..Self::BOT
    };
    /// A bot that mines, in C.
    pub const C_BOT: Self = Self {
        noun: "bot",
        language: Language::C,
        source_file: "src/bot.c",
        source: include_str!("../templates/c/bot.c"),
        manifest_file: FLAGS_FILE,
        manifest: include_str!("../templates/c/compile_flags.txt"),
    };
    /// A bot that mines, in C++.
    pub const CPP_BOT: Self = Self {
        noun: "bot",
        language: Language::Cpp,
        source_file: "src/bot.cpp",
        source: include_str!("../templates/cpp/bot.cpp"),
        manifest_file: FLAGS_FILE,
        manifest: include_str!("../templates/cpp/compile_flags.txt"),
    };
    /// A bot that mines, in Go.
    pub const GO_BOT: Self = Self {
        noun: "bot",
        language: Language::Go,
        source_file: "bot.go",
        source: include_str!("../templates/go/bot.go"),
        manifest_file: "go.mod",
        manifest: include_str!("../templates/go/go.mod"),
    };
    /// A bot that mines, in JavaScript.
    pub const JAVASCRIPT_BOT: Self = Self {
        noun: "bot",
        language: Language::JavaScript,
        source_file: JAVASCRIPT_FILE,
        source: include_str!("../templates/js/bot.js"),
        manifest_file: EDITOR_FILE,
        manifest: include_str!("../templates/js/jsconfig.json"),
    };
}
