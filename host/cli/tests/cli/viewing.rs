//! `orebit view`: what a saved page holds, and whom the server answers. What the page then does is
//! tested in a browser, in `host/viewer/tests`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use orebit_core::Replay;

use crate::support::Folder;

/// A command that serves the page, and is stopped with its test.
struct Served {
    child: Child,
    host: String,
}

impl Served {
    fn start(mut command: Command) -> Self {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut served = Self { child, host: String::new() };
        let mut url = String::new();
        BufReader::new(served.child.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        served.host = url.strip_prefix("http://").unwrap().trim_end().trim_end_matches('/').into();
        served
    }

    /// The status and the body.
    fn ask(&self, request: &str, headers: &str) -> (u16, Vec<u8>) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{request} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n\r\n").unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let body = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        (str::from_utf8(&reply[9..12]).unwrap().parse().unwrap(), reply[body..].into())
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn recorded() -> Folder {
    let folder = Folder::new();
    folder.ok("run idle --seed 1 --ticks 5 --out m.orb");
    folder
}

#[test]
fn the_server_answers_only_its_own_host_and_origin() {
    let folder = recorded();
    let served = Served::start(folder.command("view m.orb --no-open"));
    let host = &served.host;
    assert!(host.starts_with("127.0.0.1:"), "{host}");
    assert_eq!(served.ask("GET /replay", &format!("Host: {host}")), (200, folder.read("m.orb")));
    for (headers, status) in [
        (format!("Host: {host}\r\nOrigin: http://{host}"), 200),
        ("Host: LOCALHOST:8000".into(), 200),
        ("Host: [::1]:8000".into(), 200),
        ("Host: example.test".into(), 403),
        ("Host: localhost.example.test".into(), 403),
        ("Host: 192.0.2.1".into(), 403),
        ("Accept: */*".into(), 403),
        (format!("Host: {host}\r\nOrigin: http://example.test"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {host}\r\nOrigin: null"), 403),
    ] {
        for request in ["GET /", "GET /replay", "GET /notes?seat=1&block=0"] {
            assert_eq!(served.ask(request, &headers).0, status, "{request} with {headers}");
        }
    }
    let (_, notes) = served.ask("GET /notes?seat=9&block=4294967295", &format!("Host: {host}"));
    assert!(String::from_utf8(notes).unwrap().contains("seat 9"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_browser_it_says_so_and_serves_on() {
    let folder = recorded();
    let mut command = folder.command("view m.orb");
    // With no launcher to be found, no real browser can open.
    command.env("PATH", folder.path("nothing")).env_remove("BROWSER");
    let mut served = Served::start(command);
    let mut lines = BufReader::new(served.child.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("No browser could be started")));
    assert_eq!(served.ask("GET /", &format!("Host: {}", served.host)).0, 200);
}

#[test]
fn a_saved_page_has_the_scripts_only_if_asked() {
    let folder = recorded();
    folder.ok("run idle --seed 1 --ticks 5 --no-scripts --out bare.orb");
    folder.ok("view bare.orb --html bare.html --scripts");
    folder.ok("view m.orb --html plain.html");
    folder.ok("view m.orb --html whole.html --scripts");
    assert!(folder.read("plain.html") == folder.read("bare.html"));
    let scripts = folder.read("m.orb").len() - folder.read("bare.orb").len();
    assert!(folder.read("whole.html").len() > folder.read("plain.html").len() + scripts);
}

#[test]
fn the_parts_served_are_replays_that_join_up() {
    let folder = Folder::new();
    folder.ok("run wanderer --set bots=100 --set creatures=0 --seed 1 --ticks 9000 --out m.orb");
    let served = Served::start(folder.command("view m.orb --no-open"));
    let ask = |path: &str| served.ask(&format!("GET {path}"), &format!("Host: {}", served.host));
    let whole = Replay::open(folder.read("m.orb")).unwrap();
    let mut next = 0;
    while next <= 9000 {
        let part = Replay::open(ask(&format!("/part?tick={next}")).1).unwrap();
        let ticks = next..=part.last_tick();
        assert_eq!(part.first_tick(), next);
        assert_eq!(whole.ticks_of_part_with(part.last_tick()), ticks);
        assert!(part.size() < whole.size() * 3 / 4);
        next = part.last_tick() + 1;
    }
    let beyond = ask("/part?tick=9001");
    assert_eq!(beyond, (404, b"there is no tick 9001: the last tick is 9000".into()));
    assert_eq!(ask("/part?tick=-1").0, 400);
    assert!(ask("/replay").1 == folder.read("m.orb"));
}

#[test]
fn a_clip_is_saved_without_logs_and_says_why() {
    let folder = recorded();
    folder.ok("cut m.orb --from 2 --out clip.orb");
    let warning = folder.run("view clip.orb --html logs.html --logs").err;
    assert!(warning.contains("no logs") && warning.contains("starts at tick 2"), "{warning}");
    folder.ok("view clip.orb --html plain.html");
    assert!(folder.read("logs.html") == folder.read("plain.html"));
}

#[test]
fn mistakes_are_named() {
    let folder = recorded();
    let replay = folder.read("m.orb");
    folder.write("text.orb", "hello");
    folder.refuses("view text.orb --no-open", &["text.orb", "not an Orebit replay"]);
    folder.refuses("view m.orb --html ./m.orb", &["--html will not overwrite"]);
    folder.refuses("view m.orb --html no/m.html", &["no/m.html", "cannot write"]);
    assert!(folder.run("dev --port 8000").err.contains("--view"));
    assert!(folder.read("m.orb") == replay);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    folder.refuses(&format!("view m.orb --no-open --port {port}"), &[&format!("127.0.0.1:{port}")]);
}
