//! `orebit join`.

use std::fs::{self, File};
use std::io::{PipeWriter, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use orebit_core::Record;
#[cfg(target_os = "linux")]
use orebit_protocol::Notice;
use orebit_protocol::wire::{Input, Interface, Message, Own, Sync};
use orebit_protocol::{Identity, SyncMode::Verified};
use serde_json::Value;

use super::peer::{COUNTER, Peer};
use super::proxy::Proxy;
use super::server::{Server, until, verified_log};
use crate::background::Background;
use crate::support::{EMPTY_BOT, Folder, Ran};

fn command(folder: &Folder, words: &str) -> Command {
    let mut command = folder.command(&format!("join {words}"));
    command.env("OREBIT_TOKENS", folder.path("tokens")).env_remove("OREBIT_TOKEN");
    command.env("USER", "grace");
    command
}

pub fn pipe(folder: &Folder, words: &str, input: impl AsRef<[u8]>) -> Ran {
    folder.write("commands", input);
    let mut command = command(folder, words);
    command.stdin(File::open(folder.path("commands")).unwrap());
    Background::start(command).finish()
}

/// One whose input stays open, once it has joined.
fn stay(folder: &Folder, words: &str) -> (Background, PipeWriter) {
    let ((reader, writer), mut command) = (std::io::pipe().unwrap(), command(folder, words));
    command.stdin(reader);
    let mut player = Background::start(command);
    player.wait_for("Joined");
    (player, writer)
}

pub fn objects(ran: &Ran) -> Vec<Value> {
    ran.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// The last object of a session that must succeed.
#[track_caller]
pub fn summary(folder: &Folder, words: &str, input: &str) -> Value {
    let ran = pipe(folder, &format!("{words} --json"), input);
    assert_eq!(ran.code, Some(0), "{ran:?}");
    objects(&ran).pop().filter(|last| last["kind"] == "summary").unwrap()
}

#[track_caller]
fn assert_fails(ran: &Ran, part: &str) {
    assert!(ran.code == Some(2) && ran.err.contains(part), "{ran:?} lacks `{part}`");
}

fn saved_tokens(folder: &Folder) -> Vec<String> {
    let files = fs::read_dir(folder.path("tokens")).unwrap().map(|file| file.unwrap().path());
    let read = |path| {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
        fs::read_to_string(path).unwrap()
    };
    files.map(read).collect::<String>().lines().map(Into::into).collect()
}

#[test]
fn a_bot_plays_on_and_every_form_of_the_address_finds_the_seat_again() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--rate 200");
    let (url, address) = (&server.url, &server.address);
    assert_eq!(summary(&folder, url, "")["seat"], 1);
    let ran = pipe(&folder, &format!("{url} --name ada --bot miner,return_at=800"), "");
    assert!(ran.code == Some(0) && ran.out.contains("miner is playing\n"), "{ran:?}");
    assert!(ran.err.contains("Joined frontier as ada (seat 2)"), "{ran:?}");

    let forms = [address.into(), format!("WS://{address}/play"), format!("{url}?a#invitation=x")];
    for form in forms {
        assert_eq!(summary(&folder, &format!("{form} --name Ada"), "")["seat"], 2, "{form}");
    }
    until("the miner scores", || {
        summary(&folder, &format!("{url} --name ada"), "wait 20")["score"].as_i64()
            > summary(&folder, url, "")["score"].as_i64()
    });
    assert_eq!(saved_tokens(&folder).len(), 2);
    server.close();
    let log = verified_log(&folder, "");
    assert!(log.iter().any(|(_, it)| matches!(it, Record::Join(_, name) if name == "grace")));
    let given = [("return_at".to_owned(), "800".to_owned())];
    assert!(log.iter().any(|(_, it)| matches!(it, Record::Load(_, bot) if bot.params == given)));
}

#[test]
fn each_sync_mode_ends_where_the_log_does_through_cut_and_merged_messages() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--rate 100 --trusted --spectators 5");
    let proxy = Proxy::before(&server, |_| {});
    let (url, mut ends) = (&proxy.url, Vec::new());
    summary(&folder, &format!("{url} --name rival --bot wanderer"), "");
    for mode in ["verified", "predicted", "lockstep"] {
        let words = format!("{url} --name {mode} --sync {mode}");
        let before = summary(&folder, &words, "");
        let after = summary(&folder, &words, "repeat 30 move north\nmove east\nmove south\nmine");
        assert_ne!(before["entities"], after["entities"]);
        assert_eq!(after["hash"].is_string(), mode == "lockstep");
        ends.push(after);
    }
    ends.push(summary(&folder, &format!("{url} --spectate"), ""));
    assert!(ends[3]["hash"].is_string() && ends[3]["seat"].is_null());
    server.close();

    let replay = orebit_core::Replay::open(folder.read("world/world.orb")).unwrap();
    for end in ends {
        let mut playback = orebit_core::Playback::new(&replay).unwrap();
        playback.play_to(end["tick"].as_u64().unwrap()).unwrap();
        let world = playback.world();
        assert!(end["hash"].is_null() || end["hash"] == format!("{:016x}", world.hash()), "{end}");
        let own = world.entities().filter(|entity| end["seat"] == entity.owner.0);
        let mut real: Vec<_> = own.map(|it| (it.id.0, it.at.x, it.at.y, it.cargo)).collect();
        real.sort_unstable();
        let real = real.iter().map(|(id, x, y, cargo)| format!("\"{id:016x}\" {x} {y} {cargo}"));
        let shown = end["entities"].as_array().unwrap().iter();
        let shown = shown.map(|it| format!("{} {} {} {}", it["id"], it["x"], it["y"], it["cargo"]));
        assert_eq!(shown.collect::<Vec<_>>(), real.collect::<Vec<_>>());
    }
}

#[test]
fn a_file_is_played_line_by_line_however_it_was_saved() {
    let folder = Folder::new();
    folder.write("my bot.wat", EMPTY_BOT);
    let server = Server::create(&folder, "--rate 100");
    let clean = "wait 3\n{ echo 1 }\necho 2\n# 3\n\n/upload my bot.wat\n/status\nquit\necho 4\n";
    let odd = clean.replace("/upload", " /UPLOAD\t").replace("quit", "Quit ");
    for input in
        [clean.into(), clean.replace('\n', "\r"), format!("\u{feff}{odd}").replace('\n', "\r\n")]
    {
        let ran = pipe(&folder, &server.url, &input);
        assert_eq!(ran.code, Some(0), "{ran:?}");
        let mut lines = ran.out.lines();
        for end in ["] 1", "2", "my bot is playing", " ms"] {
            assert!(lines.any(|line| line.ends_with(end)), "{ran:?} lacks `{end}`");
        }
        assert!(ran.out.lines().all(|line| line != "4"), "{ran:?}");
    }

    let (long, chat) = ("x".repeat(100_000), "y".repeat(2000));
    let input = format!("mine\n\nmvoe n\n/sya hi\n/upload no.wasm\n{long}\n/say {chat}\n/help");
    let ran = pipe(&folder, &format!("{} --json", server.url), input);
    assert_fails(&ran, "line 3: `mvoe` is not a command; did you mean `move`?");
    let refused = objects(&ran).into_iter().filter(|object| object["kind"] == "refused");
    assert_eq!(refused.map(|it| it["line"].as_u64().unwrap()).collect::<Vec<_>>(), [3, 4, 5, 6, 7]);
    assert!(ran.out.contains("/upload BOT") && ran.out.contains("/shout TEXT"), "{ran:?}");
    assert_fails(&pipe(&folder, &server.url, b"\xff\xfem\0i\0"), "save the file as UTF-8");
}

#[test]
fn a_paused_world_keeps_a_files_orders_for_the_operator_to_play() {
    let folder = Folder::new();
    let server = Server::create(&folder, "");
    let as_operator = |line: &str| {
        let mut operator = command(&folder, &format!("{} --json", server.url));
        folder.write("commands", line);
        operator.env("OREBIT_TOKEN", server.operator_token.as_ref().unwrap());
        operator.stdin(File::open(folder.path("commands")).unwrap());
        let ran = Background::start(operator).finish();
        assert!(ran.code == Some(0) && objects(&ran)[0]["role"] == "operator", "{ran:?}");
    };
    summary(&folder, &server.url, "");
    as_operator("pause");
    let ran = pipe(&folder, &server.url, "mine\nmine\nqueue");
    assert!(ran.code == Some(0) && ran.out.matches("1: mine").count() == 2, "{ran:?}");
    assert!(ran.err.contains("2 order(s) still wait"), "{ran:?}");
    assert_fails(&pipe(&folder, &server.url, "resume"), "line 1: ");

    as_operator("resume");
    assert!(pipe(&folder, &server.url, "wait\nqueue").out.contains("no order waits"));
}

#[test]
fn what_cannot_work_exits_with_the_cause() {
    let folder = Folder::new();
    // The near end of a connection is a port that is ours, and on which nothing listens.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let held = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let closed = held.local_addr().unwrap();
    assert_fails(&pipe(&folder, &closed.to_string(), ""), "cannot reach ws://127.0.0.1:");
    for address in ["ftp://127.0.0.1/", "127.0.0.1:port", "http://"] {
        assert_fails(&pipe(&folder, address, ""), "is not a server's address");
    }

    let server = Server::create(&folder, "");
    let _ada = Peer::newcomer(&server, "ada");
    folder.write("mute.wat", "(module)");
    for (words, part) in [
        ("--bot mnier", "there is no bot `mnier`"),
        ("--bot mute.wat", "mute.wat"),
        ("--name ADA", "taken"),
        ("--token guess", "token"),
        ("--spectate", "spectators"),
        ("--sync lockstep", "lockstep"),
    ] {
        assert_fails(&pipe(&folder, &format!("{} {words}", server.url), ""), part);
    }
    assert_fails(&pipe(&folder, &format!("{}nowhere/", server.url), ""), "404");
    assert_fails(&pipe(&folder, &format!("https://{}", server.address), ""), "cannot reach wss:");
    assert!(!folder.path("tokens").exists(), "one of them took a seat");
    assert_fails(&pipe(&folder, &format!("{} --bot miner,retrun=1", server.url), ""), "retrun");
    assert_fails(&pipe(&folder, &server.url, "/unload"), "grace has no bot");
}

#[test]
fn an_invitation_comes_by_a_flag_or_in_the_link() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--invite-only");
    let operator = format!("{}#token={}", server.url, server.operator_token.as_ref().unwrap());
    let said = pipe(&folder, &operator, "/invite\n/invite").out;
    let codes: Vec<_> = said.lines().filter_map(|line| line.strip_prefix("invitation: ")).collect();
    assert_fails(&pipe(&folder, &server.url, ""), "invitation");
    let link = format!("{}#invitation={}", server.url, codes[0]);
    assert!(said.contains(&format!("its link: {link}\n")), "{said}");
    assert_eq!(summary(&folder, &link, "")["seat"], 1);
    assert_eq!(summary(&folder, &link, "")["seat"], 1, "a used link still opens its own seat");
    assert_fails(&pipe(&folder, &format!("{link} --name ada"), ""), "invitation");
    let words = format!("{link} --name ada --invitation {}", codes[1]);
    assert_eq!(summary(&folder, &words, "")["seat"], 2);
}

#[test]
fn it_comes_back_by_itself_after_a_stop_and_after_a_crash() {
    let folder = Folder::new();
    folder.write("counter.wat", COUNTER);
    let mut server = Server::create(&folder, "");
    let proxy = Proxy::before(&server, |_| {});
    let (mut player, mut input) = stay(&folder, &proxy.url);
    for signal in ["TERM", "KILL"] {
        proxy.aim(None);
        server.stop(signal);
        player.wait_for("Lost the connection");
        writeln!(input, "echo after {signal}").unwrap();
        server = Server::resume(&folder, "");
        proxy.aim(Some(&server));
        player.wait_for("Back in frontier as grace (seat 1)");
        // Its refusal shows that the line before it has been answered.
        writeln!(input, "/nothing").unwrap();
        player.wait_for("/nothing");
    }
    writeln!(input, "/upload counter.wat").unwrap();
    drop(input);
    let ran = player.finish();
    assert_fails(&ran, "2 line(s) were refused");
    for line in ["after TERM\n", "after KILL\n", "counter is playing\n"] {
        assert_eq!(ran.out.matches(line).count(), 1, "{ran:?}");
    }
}

#[test]
fn a_token_is_forgotten_with_its_seat_and_kept_for_another_world() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let (first, second) = (Server::create(&folder, ""), Server::create(&elsewhere, ""));
    let (proxy, _ada) = (Proxy::before(&first, |_| {}), Peer::newcomer(&second, "ada"));
    for (server, seat) in [(&first, 1), (&second, 2), (&first, 1), (&second, 2)] {
        proxy.aim(Some(server));
        assert_eq!(summary(&folder, &proxy.url, "")["seat"], seat);
    }
    let mut tokens = saved_tokens(&folder);
    let opens =
        |token: &String| Peer::enter(&second, Identity::Token(token.into()), Verified).is_ok();
    tokens.sort_by_cached_key(opens);
    let [there, here] = tokens.try_into().unwrap();
    // Only the try just above, and none of the joins, showed a world another's token.
    let refused = |server: &Server| server.metric(r#"orebit_closed_total{cause="unknown_token"}"#);
    until("the try is counted", || refused(&second) > 0);
    assert_eq!((refused(&first), refused(&second)), (0, 1));

    let (player, _input) = stay(&folder, &proxy.url);
    assert_eq!(summary(&folder, &format!("{} --token {here}", proxy.url), "")["seat"], 2);
    assert_fails(&player.finish(), "the server closed the connection");
    let (player, _input) = stay(&folder, &proxy.url);
    Peer::operator(&second).line("/kick grace").unwrap();
    assert_fails(&player.finish(), "the server closed the connection");
    assert_eq!(saved_tokens(&folder), [there]);

    proxy.aim(Some(&first));
    assert_eq!(summary(&folder, &proxy.url, "/leave")["seat"], 1);
    assert_eq!(saved_tokens(&folder), [""; 0]);
}

#[test]
fn the_tokens_that_an_earlier_release_saved_still_open_their_seats() {
    let folder = Folder::new();
    let server = Server::create(&folder, "");
    let token = Peer::newcomer(&server, "grace").token().unwrap();
    let key = blake3::hash(format!("ws://{}/play grace", server.address).as_bytes());
    let name = format!("tokens/{}", &key.to_hex()[..24]);
    fs::create_dir(folder.path("tokens")).unwrap();
    folder.write(&name, format!("0123\n{token}\n"));
    assert_eq!(summary(&folder, &server.url, "")["seat"], 1);
    assert_eq!(summary(&folder, &server.url, "/leave")["seat"], 1);
    assert_eq!(saved_tokens(&folder), ["0123"]);
}

#[test]
fn a_join_that_dies_before_it_has_its_token_can_be_repeated() {
    static SPOILS_WELCOMES: AtomicBool = AtomicBool::new(true);
    let folder = Folder::new();
    let server = Server::create(&folder, "--invite-only");
    let operator = format!("{}#token={}", server.url, server.operator_token.as_ref().unwrap());
    let said = pipe(&folder, &operator, "/invite").out;
    let code = said.lines().find_map(|line| line.strip_prefix("invitation: ")).unwrap();
    let proxy = Proxy::before(&server, |message| {
        if let Message::Interface(Interface::Welcome(welcome)) = message
            && SPOILS_WELCOMES.load(Ordering::Relaxed)
        {
            welcome.version = 0;
        }
    });
    let words = format!("{} --invitation {code}", proxy.url);
    assert_fails(&pipe(&folder, &words, ""), "cannot follow the server");
    SPOILS_WELCOMES.store(false, Ordering::Relaxed);
    // A refusal on the way does not cost it its claim.
    assert_fails(&pipe(&folder, &format!("{words} --sync lockstep"), ""), "lockstep");
    assert_eq!(summary(&folder, &words, "")["seat"], 1);
    let [old] = saved_tokens(&folder).try_into().unwrap();

    let said = pipe(&folder, &operator, "/token grace").out;
    let new = said.lines().find_map(|line| line.strip_prefix("the new token of grace: ")).unwrap();
    assert_eq!(summary(&folder, &format!("{} --token {new}", proxy.url), "")["seat"], 1);
    assert_fails(&pipe(&folder, &format!("{} --token {old}", proxy.url), ""), "a new token");
    assert_eq!(summary(&folder, &words, "")["seat"], 1, "the new token was saved");
}

#[test]
fn a_spectator_gets_the_map_and_players_the_scores_as_a_match_ends() {
    let folder = Folder::new();
    let server = Server::resume(&folder, "--level mining --players 2 --ticks 40 --spectators 0");
    let ran = pipe(&folder, &format!("{} --spectate", server.url), "map\nmine");
    assert_fails(&ran, "line 2: a spectator can only watch");
    assert!(ran.out.contains("+---") && ran.out.contains("B base"), "{ran:?}");

    let mut first = command(&folder, &format!("{} --bot miner", server.url));
    first.env("USER", "Ada Lovelace");
    assert!(Background::start(first).finish().err.contains("as Ada-Lovelace (seat 1)"));
    let mut operator = Peer::operator(&server);
    operator.line("pause").unwrap();
    let (player, _input) = stay(&folder, &server.url);
    operator.line("resume").unwrap();
    let ran = player.finish();
    assert!(ran.code == Some(0) && ran.err.contains("the match is over"), "{ran:?}");
    assert!(ran.out.ends_with("Ada-Lovelace\n   2     2         0  grace\n"), "{ran:?}");
    assert_eq!(server.finish().code, Some(0));
}

#[test]
fn a_wrong_hash_in_lockstep_is_a_difference() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--trusted");
    let proxy = Proxy::before(&server, |message| {
        if let Message::Sync(Sync::Relay(inputs)) = message
            && let Some(Input::Step(hash)) = inputs.last_mut()
        {
            *hash ^= 1;
        }
    });
    let ran = pipe(&folder, &format!("{} --sync lockstep", proxy.url), "wait 5");
    assert!(ran.code == Some(1) && ran.err.contains("parts from the server's on tick"), "{ran:?}");
}

#[test]
fn all_that_a_server_says_stays_text() {
    const CODES: &str = "\x1b[2J\r\u{9b}\u{202e}";
    let folder = Folder::new();
    let server = Server::create(&folder, "");
    let proxy = Proxy::before(&server, |message| match message {
        Message::Interface(Interface::Welcome(welcome)) => {
            (welcome.name, welcome.level) = (CODES.into(), CODES.into());
        }
        Message::Interface(Interface::Chat { from, text, .. }) => {
            (*from, *text) = (CODES.into(), format!("{CODES}\nforged"));
        }
        Message::Interface(Interface::Goodbye(_, text)) | Message::Own(Own::Text(text)) => {
            *text += CODES;
        }
        _ => {}
    });
    let ran = pipe(&folder, &proxy.url, "echo hi\n/shout hi\n/status\n/leave");
    let all = format!("{}{}", ran.out, ran.err);
    assert!(ran.code == Some(0) && !all.contains(['\x1b', '\r', '\u{9b}', '\u{202e}']), "{ran:?}");
    assert!(all.contains(r"hi\u{1b}[2J\r") && all.contains(r"\nforged"), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_a_prompt_with_history_and_chat_above_it() {
    let folder = Folder::new();
    let server = Server::create(&folder, "");
    let mut ada = Peer::newcomer(&server, "ada");
    let ((reader, mut keys), mut script) = (std::io::pipe().unwrap(), Command::new("sh"));
    let line = r#"stty rows 40 cols 100; exec "$OREBIT" join "$URL" --name grace"#;
    script.args(["-c", r#"exec script --quiet --return --command "$0" /dev/null >&2"#, line]);
    script.env("OREBIT", env!("CARGO_BIN_EXE_orebit")).env("URL", &server.url);
    script.env("OREBIT_TOKENS", folder.path("tokens")).env("SHELL", "/bin/sh").env("TERM", "xterm");
    script.stdin(reader);
    let mut terminal = Background::start(script);
    terminal.wait_for("`/help`");
    let is_chat = |it: &&Notice| matches!(it, Notice::Chat { from, .. } if from == "grace");
    for (typed, count) in [("/sho\thi\r", 1), ("\x1b[A\r", 2)] {
        write!(keys, "{typed}").unwrap();
        ada.until(|ada| ada.heard.iter().filter(is_chat).count() == count);
    }
    write!(keys, "qu").unwrap();
    until("chat clears the prompt's line for itself", || {
        let mut lines = std::iter::repeat_with(|| terminal.wait_for(""));
        ada.line("/tell grace hello").is_ok()
            && lines.find(|line| line.contains("hello")).unwrap().contains("\x1b[Kada tells you")
    });
    write!(keys, "it\r").unwrap();
    // On a slow machine the prompt comes back before the session ends, and asks for a last Enter.
    std::thread::spawn(move || {
        while write!(keys, "\r").is_ok() {
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
    });
    let ran = terminal.finish();
    assert_eq!(ran.code, Some(0), "{ran:?}");
}
