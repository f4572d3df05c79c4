//! A scratch folder to run the binary in.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

/// A bot that does nothing.
pub const EMPTY_BOT: &str = r#"(module (memory (export "memory") 1) (func (export "tick")))"#;

pub struct Folder(tempfile::TempDir);

/// How a run of the binary ended.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: status.code(), out: text(stdout), err: text(stderr) }
    }
}

/// Runs a command whose output and errors go down a pipe that nobody reads, and gives its status.
pub fn unread(mut command: Command) -> Option<i32> {
    let (_, writer) = std::io::pipe().unwrap();
    command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().code()
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Puts a shell script in `bin`.
    #[cfg(unix)]
    pub fn fake_program(&self, name: &str, script: &str) {
        std::fs::create_dir_all(self.path("bin")).unwrap();
        // A file that this process had open for writing might still be busy when it is run.
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#,
            name,
            script,
        ]);
        assert!(shell.current_dir(self.path("bin")).status().unwrap().success());
    }

    /// Makes `ca.pem`, and under it `leaf.pem` for 127.0.0.1, each with its `.key`.
    pub fn certify(&self) {
        let new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes";
        let leaf = "-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
        for (name, more) in [("ca", ""), ("leaf", leaf)] {
            let words = format!("{new} -subj /CN={name} -keyout {name}.key -out {name}.pem {more}");
            let mut openssl = Command::new("openssl");
            let made = openssl.args(words.split_whitespace()).current_dir(self.0.path()).output();
            assert!(made.as_ref().unwrap().status.success(), "{made:?}");
        }
    }

    /// The binary with these words as arguments. All tests share one cache of compiled modules.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_orebit"));
        command.args(words.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("OREBIT_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command
    }

    /// [`Self::command`], after a line of shell such as `ulimit -f 8`.
    #[cfg(unix)]
    pub fn command_after(&self, line: &str, words: &str) -> Command {
        let orebit = self.command(words);
        let mut shell = Command::new("sh");
        shell.args(["-ec", &format!(r#"{line}; exec "$0" "$@""#)]);
        shell.arg(orebit.get_program()).args(orebit.get_args());
        shell.envs(orebit.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell.current_dir(self.0.path()).stdin(Stdio::null());
        shell
    }

    /// The names in a folder, in order.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn run(&self, words: &str) -> Ran {
        self.command(words).output().unwrap().into()
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, words: &str) -> Ran {
        let ran = self.run(words);
        assert_eq!(ran.code, Some(0), "orebit {words}: {ran:?}");
        ran
    }

    /// Runs a command that must succeed, with `--json`.
    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{words} --json")).out).unwrap()
    }

    /// What the script in seat 1 of a replay logged, as `[TICK] TEXT`.
    #[track_caller]
    pub fn log(&self, replay: &str) -> Vec<String> {
        let out = self.ok(&format!("debug {replay} --seat 1")).out;
        out.lines().filter(|line| line.starts_with('[')).map(String::from).collect()
    }

    /// Runs a command that must exit with 2 and one line that holds each of `parts`.
    #[track_caller]
    pub fn refuses(&self, words: &str, parts: &[&str]) {
        let ran = self.run(words);
        assert_eq!((ran.code, ran.err.lines().count()), (Some(2), 1), "orebit {words}: {ran:?}");
        assert!(
            parts.iter().all(|part| ran.err.contains(part)),
            "orebit {words}: {ran:?} lacks {parts:?}"
        );
    }
}
