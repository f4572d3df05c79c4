//! A client's whole state, across any number of connections.

mod download;
mod motion;
mod notice;
mod outbox;
mod predict;
mod receive;
mod typed;
mod view;

use std::collections::BTreeMap;
use std::time::Duration;

use orebit_core::abi::{
    Command, EntityId, EntityRecord, Event, Pos, Rules, Seat, StatusRecord, Tile, ValueRecord,
};
use orebit_core::{IVec2, World};

use crate::wire::{self, Action, Ask, Decoder, Message, Request, Talk, UploadHead, Watch};
use crate::{Cue, Identity, ProtocolError, Scope, Standing, SyncMode, TeamStanding, Wait};
use download::Download;
use motion::Motion;
pub use motion::Shown;
pub use notice::{About, Link, Module, Notice};
use outbox::Outbox;
pub use typed::TYPED_HELP;
use view::View;

/// What is left of a request for its bytes, once its number and tags are written.
const PART_BYTES: usize = wire::MAX_REQUEST_BYTES - 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Offline,
    Greeting,
    Open,
}

/// One player, operator or spectator of a live world.
///
/// Requests can be made at any time, and wait while there is no connection. Each is obeyed at most
/// once, however often the connection breaks. Times are counted from any origin that stays fixed.
#[derive(Debug)]
pub struct Client {
    identity: Identity,
    sync: SyncMode,
    session: [u8; 16],
    phase: Phase,
    decoder: Decoder,
    /// The greeting and the pongs, which wait for nothing.
    urgent: Vec<u8>,
    outbox: Outbox,
    /// The module on its way, and the number of its first request.
    upload: Option<(u64, Module)>,
    download: Option<Download>,
    watch: Watch,
    notices: Vec<Notice>,
    link: Link,

    /// Of the protocol, as the latest welcome gave it.
    version: u32,
    about: Option<About>,
    /// The parts of a tick that is still arriving.
    staged: Vec<Message>,
    tick: Option<u64>,
    view: View,
    /// In lockstep: the world, and how many inputs of the next tick it has had.
    world: Option<World>,
    applied: usize,
    events: Vec<Event>,
    predicted: BTreeMap<EntityId, Pos>,
    motion: Motion,

    rate: u32,
    paused: bool,
    wait: Option<Wait>,
    weather: Option<Cue>,
    briefing: String,
    bank: i64,
    score: i64,
    selected: EntityId,
    followed: EntityId,
    names: BTreeMap<Seat, String>,
    standings: Vec<Standing>,
    teams: Vec<TeamStanding>,
}

/// The connection.
impl Client {
    /// A client that is not yet connected. `session` must be random and secret: by it the server
    /// knows what it has had from this client, and that a repeated request for a seat is the same.
    pub fn new(identity: Identity, sync: SyncMode, session: [u8; 16]) -> Self {
        Self {
            sync: if matches!(identity, Identity::Spectator(_)) {
                SyncMode::Lockstep
            } else {
                sync
            },
            identity,
            session,
            phase: Phase::Offline,
            decoder: Decoder::of_messages(),
            urgent: Vec::new(),
            outbox: Outbox::default(),
            upload: None,
            download: None,
            watch: Watch::default(),
            notices: Vec::new(),
            link: Link::default(),
            version: crate::VERSION,
            about: None,
            staged: Vec::new(),
            tick: None,
            view: View::new(&Rules::default()),
            world: None,
            applied: 0,
            events: Vec::new(),
            predicted: BTreeMap::new(),
            motion: Motion::default(),
            rate: 1,
            paused: false,
            wait: None,
            weather: None,
            briefing: String::new(),
            bank: 0,
            score: 0,
            selected: EntityId::NONE,
            followed: EntityId::NONE,
            names: BTreeMap::new(),
            standings: Vec::new(),
            teams: Vec::new(),
        }
    }

    /// Call it when a connection has opened, the first or a later one.
    pub fn connected(&mut self) {
        self.phase = Phase::Greeting;
        self.decoder = Decoder::of_messages();
        self.urgent = wire::preamble();
        self.staged = Vec::new();
        let identity = self.identity.clone();
        let sync = self.sync;
        let session = self.session;
        let ask = Ask::Interface(Talk::Hello { identity, sync, session });
        wire::encode(&Request { number: 0, ask }, &mut self.urgent);
    }

    /// Call it when the connection has closed. The client keeps showing what it last knew.
    pub fn disconnected(&mut self) {
        self.phase = Phase::Offline;
        self.urgent.clear();
    }

    /// The bytes to send now, often none. Call it after each request and each
    /// [`Client::receive`], and every 50 ms or so while [`Client::unconfirmed`] is not 0: it holds
    /// back what would pass the server's limit on rate.
    pub fn transmit(&mut self, now: Duration) -> Vec<u8> {
        let mut out = std::mem::take(&mut self.urgent);
        if self.phase == Phase::Open {
            self.outbox.transmit(now, &mut out);
        }
        out
    }

    /// Takes what it has had to tell since the last call.
    pub fn notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Whether it is connected and welcomed, and has been shown the world.
    pub fn is_live(&self) -> bool {
        self.phase == Phase::Open && self.tick.is_some()
    }

    /// How many requests the server has yet to answer. An upload counts until it plays, and a
    /// trace until it is whole.
    pub fn unconfirmed(&self) -> usize {
        let transfers = usize::from(self.upload.is_some()) + usize::from(self.download.is_some());
        self.outbox.unconfirmed() + transfers
    }

    /// Whether an upload has yet to get its verdict.
    pub fn is_uploading(&self) -> bool {
        self.upload.is_some()
    }

    /// How many orders the server has taken, and not yet run.
    pub fn waiting(&self) -> usize {
        self.outbox.queued()
    }

    /// Its own chat that the server has yet to answer, oldest first.
    #[doc(hidden)]
    pub fn unconfirmed_chat(&self) -> impl Iterator<Item = (&Scope, &str)> {
        self.outbox.chat()
    }

    /// The ping and the clock offset.
    pub fn link(&self) -> Link {
        self.link
    }
}

/// Requests. [`Client::line`] reaches the rest.
impl Client {
    /// Gives an order, which takes its turn among the typed ones.
    pub fn order(&mut self, command: impl Into<Command>) {
        let command = command.into();
        self.ask(Ask::Own(Action::Order(command.bytes().into())), Some(command));
    }

    /// Says something.
    pub fn chat(&mut self, scope: Scope, text: &str) {
        self.ask(Ask::Interface(Talk::Chat(scope, text.into())), None);
    }

    /// Shows weather or an animation to others, as only the operator may.
    pub fn cue(&mut self, scope: Scope, cue: Cue) {
        self.ask(Ask::Scene(scope, cue), None);
    }

    /// Replaces the watch list. The client is told of all that these entities do while it sees
    /// them. With `only`, it is spared the tiles and all other entities but its own.
    pub fn watch(&mut self, entities: &[EntityId], only: bool) {
        if entities.len() > wire::MAX_WATCHED {
            let text = format!("a watch list holds at most {} entities", wire::MAX_WATCHED);
            return self.notices.push(Notice::Refused(text));
        }
        let old = self.watched();
        let mut entities = entities.to_vec();
        entities.sort_unstable();
        entities.dedup();
        for &id in entities.iter().filter(|id| !old.contains(id)) {
            self.notices.push(Notice::Watched(id, self.entity(id)));
        }
        self.watch.entities = entities.into_iter().map(Into::into).collect();
        self.watch.only = only;
        self.ask(Ask::Sync(self.watch.clone()), None);
    }

    /// Asks for the lines that the seat's bot logs, or stops them.
    pub fn show_logs(&mut self, show: bool) {
        self.watch.logs = show;
        self.ask(Ask::Sync(self.watch.clone()), None);
    }

    /// Sends a bot to replace the seat's. [`Notice::Loaded`] or [`Notice::Refused`] follows, unless
    /// a later upload overtakes it.
    pub fn upload(&mut self, module: Module) {
        self.outbox.forget_upload();
        let name = module.name.clone();
        let params = module.params.clone();
        let len = module.bytes.len();
        let head = UploadHead { name, params, is_text: module.is_text, len: len as u64 };
        let head = Ask::Own(Action::Upload(head));
        if self.fits(&head) {
            let number = self.outbox.push(head, None);
            for part in module.bytes.chunks(PART_BYTES) {
                self.outbox.push(Ask::Own(Action::Part(part.into())), None);
            }
            self.upload = Some((number, module));
        }
    }

    fn ask(&mut self, ask: Ask, guess: Option<Command>) {
        if self.fits(&ask) {
            let is_predictable = guess.is_some();
            self.outbox.push(ask, guess);
            if is_predictable {
                self.predict_again();
            }
        }
    }

    /// Refuses here what the server would close the connection for.
    fn fits(&mut self, ask: &Ask) -> bool {
        let mut bytes = Vec::new();
        wire::encode(ask, &mut bytes);
        let fits = bytes.len() <= PART_BYTES;
        if !fits {
            let why = format!("that is too long: it is past the limit of {PART_BYTES} bytes");
            self.refuse([ask], why);
        }
        fits
    }

    /// Tells why these requests were not done, and hands back any chat among them.
    fn refuse<'a>(&mut self, asks: impl IntoIterator<Item = &'a Ask>, why: String) {
        for ask in asks {
            if let Ask::Interface(Talk::Chat(_, text)) = ask {
                self.notices.push(Notice::Unsaid { text: text.clone(), why: why.clone() });
            }
        }
        self.notices.push(Notice::Refused(why));
    }

    /// Predicts from the confirmed view and the orders that have not run. Gives the old prediction.
    fn predict_again(&mut self) -> BTreeMap<EntityId, Pos> {
        let about = self.about.as_ref().filter(|_| self.sync == SyncMode::Predicted);
        let next_tick = self.tick().saturating_add(1);
        let predicted = about.and_then(|it| {
            let orders = self.outbox.guesses();
            predict::predict(&it.rules, &self.view, it.seat, self.bank, next_tick, orders)
        });
        std::mem::replace(&mut self.predicted, predicted.unwrap_or_default())
    }
}

/// What it knows of the world. All of it is confirmed, except in [`Client::draw`].
impl Client {
    /// What the server said as it let the client in.
    pub fn about(&self) -> Option<&About> {
        self.about.as_ref()
    }

    /// The latest tick that it has been shown.
    pub fn tick(&self) -> u64 {
        self.tick.unwrap_or_default()
    }

    /// Ticks a second, while the world runs.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Whether the world is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Why no ticks come, as far as the server tells.
    pub fn wait(&self) -> Option<Wait> {
        self.wait
    }

    /// The tiles that it has seen, as bytes to keep for [`Client::recall_tiles`].
    #[doc(hidden)]
    pub fn explored_tiles(&self) -> Vec<u8> {
        self.view.encode_ground()
    }

    /// Takes the tiles that an earlier client of the seat saw, where this one has seen none. Call it
    /// after the welcome.
    #[doc(hidden)]
    pub fn recall_tiles(&mut self, explored: &[u8]) -> Result<(), ProtocolError> {
        self.view.recall_ground(explored)
    }

    /// The whole world, in lockstep.
    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// A tile as it was last seen.
    pub fn tile(&self, at: IVec2) -> Option<Tile> {
        self.world().map_or_else(|| Some(self.view.tile(at)?.0), |world| world.tile(at))
    }

    /// Whether a tile is in sight now.
    pub fn sees(&self, at: IVec2) -> bool {
        let in_view = || self.view.tile(at).is_some_and(|(_, seen)| seen);
        self.world().map_or_else(in_view, |world| world.tile(at).is_some())
    }

    /// Its own entities, and those in sight.
    pub fn entities(&self) -> impl Iterator<Item = &EntityRecord> {
        self.world.iter().flat_map(World::entities).chain(self.view.entities.values())
    }

    /// One of [`Client::entities`].
    pub fn entity(&self, id: EntityId) -> Option<EntityRecord> {
        self.world().map_or(self.view.entities.get(&id), |world| world.entity(id)).copied()
    }

    /// The statuses of one of [`Client::entities`], in the order of their rows.
    pub fn statuses_of(&self, id: EntityId) -> Vec<StatusRecord> {
        match self.world() {
            Some(world) => world.statuses_of(id).collect(),
            None => self.view.statuses.get(&id).cloned().unwrap_or_default(),
        }
    }

    /// The level's values that it may read and that are not 0, by seat and then by row. The
    /// operator and a spectator read them all.
    pub fn values(&self) -> Vec<ValueRecord> {
        match self.world().zip(self.about()) {
            Some((world, about)) => world.values_seen(about.seat).collect(),
            None => self.view.values.values().copied().collect(),
        }
    }

    /// What happened in sight in the latest tick. Outside lockstep, steps are left out except for
    /// the entities on the watch list.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The entities as they should be drawn at this moment. Call it for each frame.
    ///
    /// Its own are where it predicts them, if it does. The rest trail the latest tick a little, to
    /// move evenly, and hurry when they are more than two ticks behind.
    pub fn draw(&mut self, now: Duration) -> Vec<Shown> {
        let entities =
            self.world.iter().flat_map(World::entities).chain(self.view.entities.values());
        self.motion.draw(now, self.rate, entities, &self.predicted)
    }

    /// How many ticks [`Client::draw`] is behind the latest.
    pub fn lag(&self) -> f64 {
        self.motion.lag()
    }

    /// The watch list.
    pub fn watched(&self) -> Vec<EntityId> {
        self.watch.entities.iter().map(|&id| id.into()).collect()
    }

    /// The entity that typed orders go to, or [`EntityId::NONE`].
    pub fn selected(&self) -> EntityId {
        self.selected
    }

    /// The entity that the console's camera is on, or [`EntityId::NONE`].
    pub fn followed(&self) -> EntityId {
        self.followed
    }

    /// The ore that the seat can spend.
    pub fn bank(&self) -> i64 {
        self.bank
    }

    /// The seat's score.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// The ten best players, and then its own row if that is not among them.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The teams that have had a player, the best first. They come with [`Client::standings`].
    pub fn teams(&self) -> &[TeamStanding] {
        &self.teams
    }

    /// The name of a player whose entities it has been shown. Untrusted.
    pub fn name_of(&self, seat: Seat) -> Option<&str> {
        self.names.get(&seat).map(String::as_str)
    }

    /// The weather.
    pub fn weather(&self) -> Option<&Cue> {
        self.weather.as_ref()
    }

    /// What the level tells the seat. Untrusted.
    pub fn briefing(&self) -> &str {
        &self.briefing
    }
}
