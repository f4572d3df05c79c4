//! All that `join` shows, for people or as JSON. Whatever a server says is untrusted.

use std::io::IsTerminal;
use std::path::Path;

use orebit_core::Trace;
use orebit_core::abi::Printable;
use orebit_protocol::{About, Client, Notice, Role, Scope};
use orebit_runtime::Picture;
use serde_json::{Value, json};

use super::entities::{self, id_text};
use super::scoreboard::{self, team_name};
use crate::prompt::Terminal;
use crate::{output, report, trace_file};

pub struct Printer {
    as_json: bool,
    /// The link to the server's page.
    page: String,
    has_weather: bool,
    /// The prompt, once it is open.
    pub terminal: Option<Terminal>,
}

impl Printer {
    pub fn new(as_json: bool, page: String) -> Self {
        Self { as_json, page, has_weather: false, terminal: None }
    }

    /// Tells how the connection itself is doing.
    pub fn note(&mut self, text: &str) {
        if !self.above_prompt(&printable(text)) {
            text.split('\n').for_each(output::note);
        }
    }

    /// Says why something was not done, and which line of a file asked for it.
    pub fn refusal(&mut self, cause: &str, line: Option<u64>) -> anyhow::Result<()> {
        let place = line.map_or(String::new(), |number| format!("line {number}: "));
        if !self.above_prompt(&format!("error: {place}{}", Printable(cause))) {
            output::error(format_args!("{place}{cause}"));
        }
        self.json(json!({"kind": "refused", "line": line, "text": cause}))
    }

    pub fn token(&mut self, file: &Path) -> anyhow::Result<()> {
        self.note(&format!("Your seat's token is kept in {}", output::path(file)));
        self.json(json!({"kind": "token", "file": file.to_string_lossy()}))
    }

    /// Call it when the client has been shown the world, for the first time or after a break.
    pub fn welcome(&mut self, client: &Client, again: bool) -> anyhow::Result<()> {
        let Some(about) = client.about() else { return Ok(()) };
        let level = Printable(&about.level);
        let tick = client.tick();
        let verb = if again { "Back in" } else { "Joined" };
        let paused = if client.is_paused() { ", which is paused" } else { "" };
        self.note(&format!("{verb} {level} as {}, on tick {tick}{paused}", who(about)));
        self.json(json!({
            "kind": "welcome", "role": role(about), "seat": seat(about), "name": about.name,
            "level": about.level, "tick": tick, "briefing": client.briefing(),
            "team": team_name(&about.rules, about.seat),
        }))
    }

    pub fn notice(&mut self, client: &Client, notice: Notice) -> anyhow::Result<()> {
        let (text, value) = match notice {
            Notice::Text(text) => (text.clone(), json!({"kind": "text", "text": text})),
            // These stay on one line each, so that nobody can forge another's.
            Notice::Chat { scope, from, text, .. } => {
                let is_own = client.about().is_some_and(|about| about.name == from);
                let (scope, verb, to) = match scope {
                    Scope::Local => ("local", "says".into(), None),
                    Scope::Remote(to) if is_own => {
                        ("remote", format!("tells {}", to.join(", ")), Some(to))
                    }
                    Scope::Remote(to) => ("remote", "tells you".into(), Some(to)),
                    _ => ("global", "shouts".into(), None),
                };
                let line = Printable(&format!("{from} {verb}: {text}")).to_string();
                (
                    line,
                    json!({"kind": "chat", "scope": scope, "from": from, "to": to, "text": text}),
                )
            }
            Notice::Invitation(code) => {
                let link = format!("{}#invitation={code}", self.page);
                let text = format!("invitation: {code}\nits link: {link}");
                (text, json!({"kind": "invitation", "code": code, "link": link}))
            }
            Notice::Log(text) => {
                (format!("log: {}", Printable(&text)), json!({"kind": "log", "text": text}))
            }
            Notice::Loaded(name) => {
                let line = format!("{} is playing", Printable(&name));
                (line, json!({"kind": "loaded", "name": name}))
            }
            Notice::Cue(cue) => {
                // To come in under a clear sky is no news, and animations would drown the rest.
                let is_first = cue.is_weather && !std::mem::replace(&mut self.has_weather, true);
                if (!cue.is_weather || is_first && cue.strength == 0) && !self.as_json {
                    return Ok(());
                }
                let kind = if cue.is_weather { "weather" } else { "animation" };
                let (x, y) = cue.at;
                let line = format!("the weather is now {}", Printable(&cue.name));
                let name = &cue.name;
                let strength = cue.strength;
                (line, json!({"kind": kind, "name": name, "x": x, "y": y, "strength": strength}))
            }
            Notice::Watched(id, record) => {
                let state = record.map(|record| entities::describe(client, &record));
                let state = state.unwrap_or("one is dead or out of sight".into());
                let entity = record.map(|record| entities::to_json(client, &record));
                let line = format!("[{}] watched: {state}", client.tick());
                (line, json!({"kind": "watched", "id": id_text(id), "entity": entity}))
            }
            Notice::Event(event) => {
                let Some(text) = entities::describe_event(client, &event) else { return Ok(()) };
                let value = json!({
                    "kind": "event", "tick": event.tick, "id": id_text(event.entity),
                    "event": event.kind().map(|kind| kind.name()), "text": text,
                });
                (format!("[{}] watched: {text}", event.tick), value)
            }
            // The server tells in words why the move failed, and no guess was drawn.
            Notice::PulledBack(id) => {
                return self.json(json!({"kind": "pulled_back", "id": id_text(id)}));
            }
            Notice::Goodbye(_, text) => return self.json(json!({"kind": "goodbye", "text": text})),
            _ => return Ok(()),
        };
        self.show(&text, value)
    }

    /// Answers `/trace`.
    pub fn trace(&mut self, trace: &Trace, file: &Path) -> anyhow::Result<()> {
        let runs: Vec<_> = trace.runs().iter().map(trace_file::describe).collect();
        let word = output::shell_word(&output::path(file));
        let text = format!("saved {}\nrun it with: orebit debug {word}", runs.join(", and "));
        let runs: Value = trace.runs().iter().map(trace_file::to_json).collect();
        self.show(&text, json!({"kind": "trace", "file": file.to_string_lossy(), "runs": runs}))
    }

    /// Answers `/status`.
    pub fn status(&mut self, client: &Client) -> anyhow::Result<()> {
        let value = json!({
            "kind": "status", "connected": client.is_live(), "tick": client.tick(),
            "paused": client.is_paused(), "rate": client.rate(),
            "ping_ms": client.link().round_trip.as_millis() as u64,
        });
        self.show(&status(client), value)
    }

    /// Answers `/scores`.
    pub fn standings(&mut self, client: &Client) -> anyhow::Result<()> {
        let value = json!({
            "kind": "standings", "standings": scoreboard::players_json(client),
            "teams": scoreboard::teams_json(client), "values": scoreboard::values_json(client),
        });
        self.show(&scoreboard::text(client), value)
    }

    fn show(&mut self, text: &str, value: Value) -> anyhow::Result<()> {
        if self.as_json {
            return self.json(value);
        }
        let text = printable(text);
        if std::io::stdout().is_terminal() && self.above_prompt(&text) {
            return Ok(());
        }
        output::result(text)
    }

    /// The last object: what the client knows as it leaves.
    pub fn summary(&mut self, client: &Client) -> anyhow::Result<()> {
        let Some(about) = client.about() else { return Ok(()) };
        let mut own: Vec<_> =
            client.entities().filter(|entity| Some(entity.owner.0) == seat(about)).collect();
        own.sort_by_key(|entity| entity.id);
        self.json(json!({
            "kind": "summary", "tick": client.tick(), "seat": seat(about),
            "score": client.score(), "bank": client.bank(),
            "entities": own.into_iter().map(|it| entities::to_json(client, it)).collect::<Value>(),
            "standings": scoreboard::players_json(client),
            "teams": scoreboard::teams_json(client), "values": scoreboard::values_json(client),
            "hash": client.world().map(|world| format!("{:016x}", world.hash())),
        }))
    }

    fn json(&self, value: Value) -> anyhow::Result<()> {
        if self.as_json { output::json(&value) } else { Ok(()) }
    }

    fn above_prompt(&mut self, text: &str) -> bool {
        self.terminal.as_mut().is_some_and(|terminal| terminal.print(text))
    }
}

fn status(client: &Client) -> String {
    let Some(about) = client.about().filter(|_| client.is_live()) else {
        return format!("not connected; {} request(s) wait", client.unconfirmed());
    };
    let clock = match client.is_paused() {
        true => "paused".into(),
        false => format!("{} ticks a second", client.rate()),
    };
    let tick = client.tick();
    let ping = client.link().round_trip.as_millis();
    format!("{}: tick {tick}, {clock}, ping {ping} ms", who(about))
}

/// The whole world, for a spectator, who has no console on the server to draw it.
pub fn map(client: &Client) -> String {
    let draw = |world| report::draw(&Picture::whole(world, report::MAP_SIZE));
    let drawn = client.world().map_or_else(|| status(client), draw);
    anstream::adapter::strip_str(&drawn).to_string()
}

fn printable(text: &str) -> String {
    text.split('\n').map(|line| Printable(line).to_string()).collect::<Vec<_>>().join("\n")
}

fn who(about: &About) -> String {
    match about.role {
        Role::Player => {
            let team = team_name(&about.rules, about.seat);
            let team = team.map_or(String::new(), |name| format!(", team {}", Printable(name)));
            format!("{} (seat {}{team})", Printable(&about.name), about.seat)
        }
        Role::Operator => "the operator".into(),
        _ => format!("a spectator, {} ticks behind", about.delay_ticks),
    }
}

fn role(about: &About) -> &'static str {
    match about.role {
        Role::Player => "player",
        Role::Operator => "operator",
        _ => "spectator",
    }
}

fn seat(about: &About) -> Option<u16> {
    (about.role == Role::Player).then_some(about.seat.0)
}
