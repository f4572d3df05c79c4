//! One reader's terminal: a folder, its variables, and what runs in the background.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use regex::Regex;

use super::REPO;
use super::process::Process;

/// How the test, install and benchmark commands start, after any variables that they set.
const NOT_RUN: [&str; 11] = [
    "tests/",
    ".ci/run",
    "cargo test --workspace",
    "cargo test -p orebit-",
    "cargo +nightly fuzz",
    "cargo install",
    "host/cli/release",
    "bench/",
    "cargo bench",
    "cargo run -p orebit-ladder",
    "npm --prefix host/viewer",
];

/// Commands that keep running: how each starts, what it prints once it is ready, and the flags
/// that make it a server on any free port. A server prints its address.
const KEEP_RUNNING: [(&str, &str, Option<&str>); 6] = [
    ("orebit playground", "Ctrl-C", Some("--listen 127.0.0.1:0")),
    ("orebit serve", "://127.0.0.1:", Some("--listen 127.0.0.1:0")),
    ("orebit view", "Ctrl-C", Some("--listen 127.0.0.1:0")),
    ("orebit dev", "Watching", None),
    ("orebit worker", "ready for games", None),
    ("nats-server", "Server is ready", Some("--addr 127.0.0.1 --port -1")),
];

/// A command, and what the page shows with it.
#[derive(Default)]
pub struct Step {
    pub command: String,
    typed: String,
    shown: Option<String>,
}

impl Step {
    /// The commands of an `sh` block. Bash says where each one ends.
    pub fn script(text: &str) -> Result<Vec<Self>> {
        let (mut steps, mut command) = (Vec::new(), String::new());
        for line in text.lines() {
            command += &format!("{line}\n");
            let parsed = Command::new("bash").args(["-n", "-c", &command]).output()?;
            if parsed.stderr.is_empty() && !line.ends_with('\\') {
                steps.push(Self { command: command.trim().into(), ..Self::default() });
                command.clear();
            }
        }
        ensure!(command.is_empty(), "bash cannot read `{command}`");
        Ok(steps)
    }

    /// The commands of a `console` block.
    pub fn session(text: &str) -> Result<Vec<Self>> {
        let mut steps = Vec::new();
        for line in text.lines() {
            if let Some(command) = line.strip_prefix("$ ") {
                steps.push(Self { command: command.into(), ..Self::default() });
                continue;
            }
            let step = steps.last_mut().context("it must start with `$ `")?;
            match line.strip_prefix("> ") {
                Some(typed) => step.typed += &format!("{typed}\n"),
                None => *step.shown.get_or_insert_default() += &format!("{line}\n"),
            }
        }
        Ok(steps)
    }

    /// What its output must match. Columns may be of any width, and ports are not the page's.
    fn expected(&self) -> Regex {
        let line = |line: &str| match line {
            "..." => r"(?:.*\n)*".into(),
            _ => {
                let line = regex::escape(line.trim()).replace(r"\.\.\.", ".*");
                let line = pattern(ADDRESS).replace_all(&line, r"\S+");
                format!(r" *{} *\n", pattern(" +").replace_all(&line, " +"))
            }
        };
        let lines: String = self.shown.as_deref().unwrap_or("...").lines().map(line).collect();
        pattern(&format!(r"\A{lines}\n?\z"))
    }
}

/// An address on the reader's own machines, with or without a pattern's escapes.
const ADDRESS: &str = r"\b(?:127\\?\.0\\?\.0\\?\.1|localhost|HOST):(\d+)";

fn pattern(text: &str) -> Regex {
    Regex::new(text).unwrap()
}

/// Where the latest server listens.
struct Server {
    address: String,
    /// The text that gives its port for a reader: its command, or else its help.
    documented: String,
}

pub struct Shell {
    /// What the latest command printed.
    pub printed: String,
    running: Vec<(String, Process)>,
    server: Option<Server>,
    home: tempfile::TempDir,
}

impl Shell {
    pub fn new() -> Result<Self> {
        let home = tempfile::tempdir()?;
        let path = |name| home.path().join(name);
        fs::create_dir(path("bin"))?;
        fs::create_dir(path("work"))?;
        symlink(env!("CARGO_BIN_EXE_orebit"), path("bin/orebit"))?;
        // No browser opens.
        symlink("/usr/bin/true", path("bin/xdg-open"))?;
        fs::write(path("state"), "cd ~/work")?;
        Ok(Self { printed: String::new(), running: Vec::new(), server: None, home })
    }

    /// Where the reader is.
    pub fn folder(&self) -> Result<PathBuf> {
        Ok(self.answer("pwd")?.trim_end().into())
    }

    /// Runs a command to its end, or until it is ready.
    pub fn run(&mut self, step: &Step, until: Option<&str>) -> Result<()> {
        // The binary under test stands in for a build of the checkout.
        let command = step.command.replace("cargo run --release --", "orebit");
        let program = pattern(r"^(\w+=\S* +)*").replace(&command, "");
        if NOT_RUN.iter().any(|start| program.starts_with(start)) {
            return Ok(());
        }
        let known = KEEP_RUNNING.iter().find(|(start, ..)| program.starts_with(start));
        let known = known.filter(|_| !pattern("--html|--help|playground --out").is_match(&command));
        match (known, until) {
            (Some(&(name, ready, flags)), _) => self.start(step, name, ready, flags),
            (None, Some(ready)) => self.start(step, &command, ready, None),
            (None, None) => self.complete(step, &self.redirect(&command)?),
        }
    }

    /// Stops what still runs, clients before their servers.
    pub fn finish(mut self) -> Result<()> {
        while let Some((name, process)) = self.running.pop() {
            process.stop(&name)?;
        }
        Ok(())
    }

    fn complete(&mut self, step: &Step, command: &str) -> Result<()> {
        let detaches = pattern(r"&\s*(#.*)?$").is_match(command);
        ensure!(!detaches, "nothing would stop it: give it a block of its own, `sh until=WORD`");
        let save = r#"{ export -p; printf 'cd %q\n' "$PWD"; } > ~/state"#;
        let script = format!("{command}\n(exit $?) || exit\n{save}");
        let mut process = Process::start(self.bash(&script), &step.typed)?;
        let code = process.wait(|_| false)?.and_then(|status| status.code());
        self.printed = process.printed();
        let wanted = pattern(r"#.*\bexits (\d)").captures(command);
        let (wanted, printed) = (wanted.map_or(Ok(0), |found| found[1].parse())?, &self.printed);
        ensure!(code == Some(wanted), "it should exit with {wanted}, not {code:?}:\n{printed}");
        let as_shown = step.expected().is_match(&format!("{printed}\n"));
        ensure!(as_shown, "it prints something else:\n{printed}");
        Ok(())
    }

    fn start(&mut self, step: &Step, name: &str, ready: &str, flags: Option<&str>) -> Result<()> {
        if let Some(earlier) = self.running.iter().position(|(other, _)| other == name) {
            self.running.remove(earlier).1.stop(name)?;
        }
        let command = pattern(r"(\s*&)?(\s+#.*)?$").replace(&step.command, "");
        let own_address = pattern(r" --(listen|port)[ =]\S+");
        let changed = match flags {
            Some(flags) => format!("{} {flags}", own_address.replace(&command, "")),
            None => self.redirect(&command)?,
        };
        let mut process = Process::start(self.bash(&format!("exec env {changed}")), &step.typed)?;
        let expected = step.expected();
        let ended =
            process.wait(|printed| printed.contains(ready) && expected.is_match(printed))?;
        self.printed = process.printed();
        ensure!(ended.is_none(), "it ended before it was ready:\n{}", self.printed);
        self.running.push((name.into(), process));
        if flags.is_some() {
            let address = pattern(ADDRESS).find(&self.printed).context("it printed no address")?;
            let documented = match own_address.find(&command) {
                Some(flag) => flag.as_str().into(),
                None => self.answer(&format!("{name} --help"))?,
            };
            self.server = Some(Server { address: address.as_str().into(), documented });
        }
        Ok(())
    }

    /// Aims a command at the page's own server, and refuses one that is aimed anywhere else.
    fn redirect(&self, command: &str) -> Result<String> {
        let (own, mut aimed) = (pattern(ADDRESS), command.to_owned());
        for found in own.captures_iter(command) {
            let server = self.server.as_ref().filter(|it| it.documented.contains(&found[1]));
            let server = server.with_context(|| format!("{} is no server of this page", &found[0]));
            aimed = own.replace_all(command, &server?.address).into();
        }
        for url in pattern(r"\w+://\S*").find_iter(command).map(|url| url.as_str()) {
            ensure!(own.is_match(url), "{url} is no server of this page");
        }
        Ok(aimed)
    }

    fn answer(&self, command: &str) -> Result<String> {
        Ok(String::from_utf8(self.bash(command).output()?.stdout)?)
    }

    /// Bash as the last command left it. Nothing reaches the real home folder but cargo's downloads.
    fn bash(&self, script: &str) -> Command {
        let (home, shared) = (self.home.path(), Path::new(env!("CARGO_TARGET_TMPDIR")));
        let mut bash = Command::new("bash");
        bash.args(["-c", &format!("source ~/state; set -aeuo pipefail\n{script}")]);
        for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            let usual = || env::home_dir().unwrap_or_default().join(folder).into();
            bash.env(name, env::var_os(name).unwrap_or_else(usual));
        }
        for (name, _) in env::vars_os() {
            if ["XDG_", "OREBIT_"].iter().any(|start| name.to_string_lossy().starts_with(start)) {
                bash.env_remove(name);
            }
        }
        // Debian keeps the NATS server in sbin.
        let path = format!("{}/bin:{}:/usr/sbin", home.display(), env::var("PATH").unwrap());
        bash.env("PATH", path).env("HOME", home).env("TMPDIR", home).env("REPO", REPO);
        bash.env("OREBIT_CACHE", shared.join("cache")).env("CARGO_TERM_COLOR", "never");
        bash.env("GOCACHE", shared.join("go"));
        bash.env("CARGO_TARGET_DIR", shared.join("projects"));
        bash
    }
}
