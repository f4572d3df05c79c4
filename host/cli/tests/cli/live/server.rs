//! A real `orebit serve` on a free loopback port, with its data in the folder `world`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use orebit_core::{Record, Replay};
use serde_json::Value;

use crate::support::{Folder, Ran};

pub const PATIENCE: Duration = Duration::from_secs(120);
pub const SERVE: &str = "serve --listen 127.0.0.1:0 --data world --json";
/// A small world with 16 plots, in which only players act.
pub const NEW: &str = "--set size=96 --set wildlife=0 --seed 7";

/// Waits for a condition.
#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came to this: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The records of a stopped server's log, with their ticks, once it has passed `verify`.
#[track_caller]
pub fn verified_log(folder: &Folder, flags: &str) -> Vec<(u64, Record)> {
    folder.ok(&format!("verify world/world.orb {flags}"));
    let (replay, mut records) = (Replay::open(folder.read("world/world.orb")).unwrap(), Vec::new());
    replay.check_whole().unwrap();
    replay.scan(|tick, record| records.push((tick, record.clone()))).unwrap();
    records
}

pub struct Server {
    child: Child,
    errors: PathBuf,
    pub url: String,
    /// `HOST:PORT`.
    pub address: String,
    /// Only a new world tells it.
    pub operator_token: Option<String>,
    pub first_tick: u64,
}

impl Server {
    #[track_caller]
    pub fn create(folder: &Folder, flags: &str) -> Self {
        Self::resume(folder, &format!("{NEW} {flags}"))
    }

    #[track_caller]
    pub fn resume(folder: &Folder, flags: &str) -> Self {
        Self::launch(folder, folder.command(&format!("{SERVE} {flags}"))).unwrap()
    }

    /// The error is for one that ends before it listens.
    pub fn launch(folder: &Folder, mut command: Command) -> Result<Self, Ran> {
        let (file, errors) =
            tempfile::NamedTempFile::new_in(folder.path("")).unwrap().keep().unwrap();
        let child = command.stdout(Stdio::piped()).stderr::<File>(file).spawn().unwrap();
        let (url, address) = Default::default();
        let mut server = Self { child, errors, url, address, operator_token: None, first_tick: 0 };
        let mut line = String::new();
        BufReader::new(server.child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let Ok(first) = serde_json::from_str::<Value>(&line) else { return Err(server.finish()) };
        server.url = first["url"].as_str().unwrap().into();
        server.address = server.url.trim_start_matches("http://").trim_end_matches('/').into();
        server.operator_token = first["operator_token"].as_str().map(Into::into);
        server.first_tick = first["tick"].as_u64().unwrap();
        Ok(server)
    }

    /// What it has written to standard error so far.
    pub fn said(&self) -> String {
        fs::read_to_string(&self.errors).unwrap()
    }

    /// The status and body of the answer to a GET, with headers that end in CRLF.
    pub fn get(&self, path: &str, headers: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let host = format!("Host: {}\r\n", self.address);
        let host = if headers.contains("Host:") { "" } else { &host };
        let request = format!("GET {path} HTTP/1.0\r\n{host}{headers}\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.into())
    }

    /// The value of the series with this name and these labels, which is 0 until it is counted.
    pub fn metric(&self, series: &str) -> u64 {
        let (_, text) = self.get("/metrics", "");
        let value = text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' '));
        value.map_or(0, |value| value.parse().unwrap())
    }

    /// Sends it a signal, and waits for its end.
    pub fn stop(self, signal: &str) -> Ran {
        let kill = format!("kill -{signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.finish()
    }

    /// Stops it as a service manager does.
    #[track_caller]
    pub fn close(self) {
        let ran = self.stop("TERM");
        assert_eq!(ran.code, Some(0), "{ran:?}");
    }

    /// Ends it at once, as `kill -9` does.
    pub fn crash(self) {
        drop(self);
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    pub fn finish(mut self) -> Ran {
        until("the server ends", || self.has_ended());
        let mut out = String::new();
        self.child.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        Ran { code: self.child.wait().unwrap().code(), out, err: self.said() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
        if std::thread::panicking() {
            eprintln!("the server said:\n{}", self.said());
        }
    }
}
