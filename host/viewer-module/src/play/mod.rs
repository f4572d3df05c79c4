//! A client of a live world. `page/play/client.js` has the type of each answer.

mod figures;
mod report;

use std::cell::RefCell;
use std::time::Duration;

use orebit_core::abi::{Dir, EntityId, Node, Op, Pos, Seat, Terrain, VerbId};
use orebit_protocol::{Client, Identity, Module, Notice, Scope, SyncMode};
use orebit_sandbox::javascript_module;
use serde::Deserialize;

use crate::layout;
use crate::scene::{self, Area, Sight};
use crate::{Answer, json_of, parse_id, respond, split_request};

thread_local! {
    static CLIENT: RefCell<Option<PageClient>> = const { RefCell::new(None) };
}
use figures::Figures;

/// The first request, which makes the client.
#[derive(Deserialize)]
pub struct Entry {
    identity: Identity,
    sync: SyncMode,
    session: [u8; 16],
}

/// Each later request. `Receive`, `Upload` and `Recall` come with bytes.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    Connected {},
    Disconnected {},
    Receive {},
    Transmit {},
    Notices {},

    Line {
        text: String,
    },
    Step {
        id: String,
        dir: String,
    },
    Act {
        id: String,
        verb: u8,
        target: Target,
    },
    Chat {
        scope: Scope,
        text: String,
    },
    Watch {
        ids: Vec<String>,
    },
    Logs {
        show: bool,
    },
    Upload {
        name: String,
        /// Its file's ending, in lower case.
        ending: String,
        params: Vec<(String, String)>,
    },
    Trace {},
    #[serde(rename = "trace_file")]
    TraceFile {},
    Explored {},
    Recall {},

    About {},
    Status {},
    Fleet {},
    Inspect {
        id: String,
    },
    Tile {
        x: i32,
        y: i32,
    },
    Tiles {
        area: Area,
        step: i32,
    },
    Sight {
        area: Area,
        step: i32,
    },
    Effects {
        area: Area,
    },

    Frame {},
    Figures {
        area: Area,
    },
    Locate {
        id: String,
    },
    Pick {
        x: f64,
        y: f64,
        reach: f64,
    },
}

/// What a verb is used on.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Dir(String),
    Entity(String),
    Tile(i32, i32),
}

pub struct PageClient {
    client: Client,
    figures: Figures,
    /// The latest trace, until the page takes it.
    trace: Vec<u8>,
}

impl PageClient {
    pub fn new(Entry { identity, sync, session }: Entry) -> Self {
        Self {
            client: Client::new(identity, sync, session),
            figures: Figures::default(),
            trace: Vec::new(),
        }
    }

    pub fn answer(&mut self, request: Request, bytes: &[u8], now: Duration) -> Answer {
        let Self { client, figures, trace } = self;
        match request {
            Request::Connected {} => client.connected(),
            Request::Disconnected {} => client.disconnected(),
            Request::Receive {} => client.receive(now, bytes)?,
            Request::Transmit {} => return Ok(client.transmit(now)),
            Request::Notices {} => {
                let mut reports = Vec::new();
                for notice in client.notices() {
                    reports.extend(report::notice(&notice));
                    if let Notice::Trace(bytes) = notice {
                        *trace = bytes;
                    }
                }
                return json_of(reports);
            }

            Request::Line { text } => client.line(&text),
            Request::Step { id, dir } => self.step(parse_id(id)?, parse_dir(&dir)?, now),
            Request::Act { id, verb, target } => {
                let id = parse_id(id)?;
                let verb = VerbId(verb);
                client.order(match target {
                    Target::Dir(dir) => {
                        Node::act(id, verb, EntityId::NONE, Some(parse_dir(&dir)?), 0)
                    }
                    Target::Entity(other) => Node::act(id, verb, parse_id(other)?, None, 0),
                    Target::Tile(x, y) => Node::aim(id, verb, Pos::new(x, y), 0),
                });
            }
            Request::Chat { scope, text } => client.chat(scope, &text),
            Request::Watch { ids } => {
                client.watch(&ids.into_iter().map(parse_id).collect::<Result<Vec<_>, _>>()?, false);
            }
            Request::Logs { show } => client.show_logs(show),
            Request::Upload { name, ending, params } => {
                let bytes = match &*ending {
                    "js" | "mjs" => javascript_module(&format!("{name}.{ending}"), bytes),
                    _ => bytes.into(),
                };
                let mut module = Module::new(&name, bytes);
                module.is_text = ending == "wat";
                module.params = params;
                client.upload(module);
            }
            Request::Trace {} => client.request_trace(),
            Request::TraceFile {} => return Ok(std::mem::take(trace)),
            Request::Explored {} => return Ok(client.explored_tiles()),
            Request::Recall {} => client.recall_tiles(bytes)?,

            Request::About {} => return json_of(client.about().map(report::about)),
            Request::Status {} => return json_of(report::status(client)),
            Request::Fleet {} => return json_of(report::fleet(client)),
            Request::Inspect { id } => return json_of(report::entity(client, parse_id(id)?)),
            Request::Tile { x, y } => return json_of(report::tile(client, (x, y).into())),
            Request::Tiles { area, step } => {
                let tags = client.about().map_or(&[][..], |about| &about.rules.tile_tags);
                return Ok(scene::tiles(tags, |at| client.tile(at), area, step));
            }
            Request::Sight { area, step } => {
                let sight = |at| if client.sees(at) { Sight::Seen } else { Sight::Unseen };
                return Ok(scene::sight(sight, area, step));
            }
            Request::Effects { area } => {
                // In lockstep, a tick's cues come from its commands and not as notices.
                return json_of(match (client.world(), client.about()) {
                    (Some(world), _) => scene::effects(world, None, Seat::LEVEL, area),
                    (None, Some(about)) => {
                        scene::effects_of(&about.rules, client.events(), None, area).collect()
                    }
                    (None, None) => Vec::new(),
                });
            }

            Request::Frame {} => {
                figures.advance(client, now);
                return json_of(client.tick());
            }
            Request::Figures { area } => return Ok(figures.within(client, area)),
            Request::Locate { id } => return json_of(figures.get(parse_id(id)?).map(|it| it.at)),
            Request::Pick { x, y, reach } => return json_of(figures.near([x, y], reach)),
        }
        json_of(())
    }

    /// Moves an entity on from where it is predicted to be, or digs if rock is in the way and the
    /// game has digging.
    fn step(&mut self, id: EntityId, dir: Dir, now: Duration) {
        self.figures.advance(&mut self.client, now);
        let ahead = self.figures.get(id).map(|shown| shown.entity.at.step(dir));
        let ahead = ahead.and_then(|at| self.client.tile(at.xy().into()));
        let is_rock = ahead.is_some_and(|tile| tile.terrain() == Terrain::Rock);
        let digs =
            is_rock && self.client.about().is_some_and(|it| layout::has(&it.rules, Op::Mine));
        self.client.order(if digs { Node::mine(id, Some(dir)) } else { Node::go(id, dir) });
    }
}

fn parse_dir(word: &str) -> Result<Dir, &'static str> {
    Dir::from_word(word).ok_or("that is not a direction")
}

/// Takes the input as a request to the live world's client: `json_len` bytes of JSON, and then any
/// bytes that go with it. Returns as [`ask`](crate::ask) does.
#[unsafe(no_mangle)]
pub extern "C" fn play(json_len: usize, now_ms: f64) -> isize {
    respond(&CLIENT, |client, bytes| {
        let (json, bytes) = split_request(&bytes, json_len)?;
        let now = Duration::try_from_secs_f64(now_ms / 1000.0)?;
        match client {
            Some(client) => client.answer(serde_json::from_slice(json)?, bytes, now),
            None => {
                *client = Some(PageClient::new(serde_json::from_slice(json)?));
                json_of(())
            }
        }
    })
}
