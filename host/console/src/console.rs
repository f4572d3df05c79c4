//! One seat's console: lines in, commands to the match, and text out. It knows no terminal.

use std::collections::{BTreeMap, BTreeSet};

use orebit_abi::{
    Command, CueKind, EntityId, Node, Op, Pos, Printable, Queue, Rejection, Seat, Variant,
};
use orebit_core::{Match, MatchError, Meta, MetaEvent, Role, Sender, check, describe, walk};

use crate::describe::listing;
use crate::orders::Orders;
use crate::parse::{Parser, Request};
use crate::table::{CommandTable, is_effect};
use crate::view::{ConsoleView, SeenEntities};
use crate::words;

/// The most events, failures and echoes that a quiet console tells of in one tick, each.
const MAX_QUIET_LINES: usize = 16;
/// A larger order is listed by its size alone.
const MAX_DESCRIBED_NODES: usize = 32;

/// What a console has to say, or asks of its host. Its text is safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// One or more lines to show.
    Text(String),
    /// Why a line was refused. Nothing of that line was done.
    Refused(String),
    /// A meta command ran: one for the [`Clock`](crate::Clock), or for a camera.
    Meta(Meta),
    /// The player has asked to stop.
    Quit,
    /// The player has asked to play the match again from the start.
    Restart,
}

/// Turns typed lines into one seat's commands, and tells that seat what it can see and no more.
///
/// The host plays the ticks: call [`Console::before_tick`] and [`Console::after_tick`] around each.
#[derive(Debug)]
pub struct Console {
    seat: Seat,
    operator: bool,
    quiet: bool,
    interactive: bool,
    max_waiting: Option<usize>,
    entities: SeenEntities,
    selected: EntityId,
    /// What the camera is on, if not the selection.
    followed: EntityId,
    orders: Orders,
    /// The order that the tick runs, kept to explain its failures.
    running: Vec<Node>,
    replies: Vec<Reply>,
}

impl Console {
    /// The most bytes in a line.
    pub const MAX_LINE_BYTES: usize = 16 << 10;
    /// The most bytes of orders that wait outside the match's queue: about two million actions.
    pub const MAX_BACKLOG_BYTES: usize = 64 << 20;

    /// A console for a player's seat, with its first bot selected. That of [`Seat::LEVEL`] orders
    /// the level's entities, as the operator.
    pub fn new(game: &Match, seat: Seat) -> Self {
        let mut console = Self {
            seat,
            operator: false,
            quiet: false,
            interactive: false,
            max_waiting: None,
            entities: SeenEntities::default(),
            selected: EntityId::NONE,
            followed: EntityId::NONE,
            orders: Orders::new(Sender::console_of(seat)),
            running: Vec::new(),
            replies: Vec::new(),
        };
        console.entities.look(game.world(), seat);
        console.refocus(game);
        console.replies.clear();
        console
    }

    /// Lets it work the clock, call the level's functions and, from the world's second revision,
    /// change entities and values. This is for a player who also runs the match.
    pub fn with_operator(self) -> Self {
        Self { operator: true, ..self }
    }

    /// Has it tell only of its own orders, and cost nothing in a tick that runs none. This suits a
    /// seat whose script runs a fleet, and whose host shows the world in another way.
    pub fn quiet(self) -> Self {
        Self { quiet: true, ..self }
    }

    /// Has it offer the operator `restart`, and refuse orders and the clock's commands once the match
    /// is over. This suits a person, who is there to be told.
    #[doc(hidden)]
    pub fn interactive(self) -> Self {
        Self { interactive: true, ..self }
    }

    /// Has it refuse an order while this many wait, or while the match's queue is full.
    pub fn with_max_waiting(self, max_waiting: usize) -> Self {
        Self { max_waiting: Some(max_waiting), ..self }
    }

    /// For a server that restarts: it goes on with the numbers and the selection of an earlier run.
    #[doc(hidden)]
    pub fn carry_on(
        &mut self,
        game: &Match,
        numbers: BTreeMap<EntityId, usize>,
        last_number: usize,
        selected: EntityId,
    ) {
        self.entities = SeenEntities::with_numbers(numbers, last_number);
        self.selected = selected;
        self.look(game);
        self.replies.clear();
    }

    /// The numbers for [`Console::carry_on`], and the last that it gave.
    #[doc(hidden)]
    pub fn numbering(&self) -> (&BTreeMap<EntityId, usize>, usize) {
        (self.entities.numbers(), self.entities.last_number())
    }

    /// Takes what it has had to say since the last call.
    pub fn replies(&mut self) -> Vec<Reply> {
        std::mem::take(&mut self.replies)
    }

    /// The entity that takes the orders, or [`EntityId::NONE`] if the seat has none.
    pub fn selected(&self) -> EntityId {
        self.selected
    }

    /// The entity that the camera is on.
    pub fn followed(&self) -> EntityId {
        if self.followed == EntityId::NONE { self.selected } else { self.followed }
    }

    /// The entities in sight, each after the number by which it can be named.
    #[doc(hidden)]
    pub fn numbered(&self, game: &Match) -> Vec<(usize, EntityId)> {
        let view = self.view(game);
        view.seen().filter_map(|entity| Some((view.number(entity.id)?, entity.id))).collect()
    }

    /// How many orders have yet to finish.
    pub fn waiting(&self, game: &Match) -> usize {
        self.orders.count(game)
    }

    /// Obeys one line. A mistake in it is a [`Reply::Refused`]; the error is for a level that
    /// faults in one of its functions, which ends the match.
    pub fn line(&mut self, game: &mut Match, line: &str) -> Result<(), MatchError> {
        if self.quiet {
            self.look(game);
        }
        let done = match self.parse(game, line) {
            Ok(Some(request)) => self.obey(game, request)?,
            Ok(None) => Ok(()),
            Err(mistake) => Err(mistake),
        };
        self.replies.extend(done.err().map(Reply::Refused));
        Ok(())
    }

    /// Notes what is in sight, and moves the selection on if it has died. A [quiet](Console::quiet)
    /// console does so by itself only for a line or an order.
    pub fn look(&mut self, game: &Match) {
        self.entities.look(game.world(), self.seat);
        self.refocus(game);
    }

    /// Queues an order that was not typed, behind those that were. A bad one is a
    /// [`Reply::Refused`].
    pub fn submit(&mut self, game: &mut Match, command: Command) {
        let refused = self.order(game, self.sender(), command).err();
        self.replies.extend(refused.map(Reply::Refused));
    }

    /// Where the last word of an unfinished line starts, and the words that could stand there.
    pub fn complete(&self, game: &Match, line: &str) -> (usize, Vec<String>) {
        let before = line.trim_end_matches(|c| !words::ends_word(c));
        let command = before.rsplit(['{', ';', ':']).next().unwrap_or_default();
        let typed: Vec<&str> = command.split_whitespace().take(Command::MAX_DEPTH * 2).collect();
        let start = line[before.len()..].to_lowercase();
        let mut found = self.table(game).candidates(&self.view(game), &typed);
        found.retain(|word| word.to_lowercase().starts_with(&start));
        found.sort_unstable();
        found.dedup();
        (before.len(), found.iter().map(|word| Printable(word).to_string()).collect())
    }

    /// Hands the match the orders that it has room for. Call it just before each tick.
    pub fn before_tick(&mut self, game: &mut Match) {
        self.submit_backlog(game);
        self.running.clear();
        self.running.extend(game.world().queued(self.orders.sender()).next().into_iter().flatten());
    }

    /// Tells what the tick did to the seat and its orders. Call it just after each tick.
    pub fn after_tick(&mut self, game: &Match) {
        if self.quiet && self.running.is_empty() {
            return;
        }
        let world = game.world();
        let earlier = self.replies.len();
        self.entities.look(world, self.seat);
        let view = self.view(game);
        let events = game.news(self.seat).into_iter().flat_map(|news| &news.events);
        let ordered: BTreeSet<EntityId> = walk(&self.running).map(|(_, it, _)| it.entity).collect();
        let is_ordered = |id: &EntityId| *id != EntityId::NONE && ordered.contains(id);
        let events =
            events.filter(|it| !self.quiet || [it.entity, it.other].iter().any(is_ordered));
        let failures =
            world.failures().iter().filter(|(sender, _)| *sender == self.orders.sender());
        let has_failed = failures.clone().next().is_some();
        let failures = failures.filter_map(|(_, failure)| {
            let (_, node, payload) =
                walk(&self.running).find(|&(index, ..)| index == failure.node as usize)?;
            let reason = Printable(world.rules().explain(failure));
            Some(format!("{} failed: {reason}", view.node(node, payload)))
        });
        // No event tells of a value, or of what happens to another seat's entity.
        let done = match &self.running[..] {
            [node] if node.op().is_some_and(is_effect) && !has_failed => {
                Some(format!("{}: done", view.node(node, &[])))
            }
            _ => None,
        };
        let most = if self.quiet { MAX_QUIET_LINES } else { usize::MAX };
        let events = events.filter_map(|event| view.event(event));
        let lines: Vec<String> = events.take(most).chain(failures.take(most)).collect();
        self.replies.extend(done.into_iter().chain(lines).map(Reply::Text));
        let quiet = self.quiet;
        let sender = self.sender();
        let metas = world.meta().iter().filter(|event| !quiet || event.sender == sender);
        metas.take(most).for_each(|event| self.on_meta_event(game, event));
        self.refocus(game);
        for reply in &mut self.replies[earlier..] {
            if let Reply::Text(text) = reply {
                text.insert_str(0, &format!("[{}] ", world.tick()));
            }
        }
    }

    fn sender(&self) -> Sender {
        Sender::console_of(self.seat)
    }

    fn role(&self) -> Role {
        if self.seat == Seat::LEVEL { Role::Operator } else { Role::Console(self.seat) }
    }

    fn view<'a>(&'a self, game: &'a Match) -> ConsoleView<'a> {
        ConsoleView { world: game.world(), seat: self.seat, entities: &self.entities }
    }

    fn table<'a>(&self, game: &'a Match) -> CommandTable<'a> {
        CommandTable::new(game, self.role(), self.operator, self.interactive)
    }

    fn say(&mut self, text: String) {
        self.replies.push(Reply::Text(text));
    }

    /// Moves the selection and the camera off entities that are gone from sight.
    fn refocus(&mut self, game: &Match) {
        let view = self.view(game);
        let lost = self.followed != EntityId::NONE && view.get(self.followed).is_none();
        let lost = lost.then(|| format!("{} is out of sight", view.label(self.followed)));
        let first = view.own().min_by_key(|entity| !view.kind(entity.kind).unit);
        let next = view.get(self.selected).or(first).map_or(EntityId::NONE, |entity| entity.id);
        if let Some(text) = lost {
            self.say(text);
            self.followed = EntityId::NONE;
            self.replies.push(Reply::Meta(Meta::Follow(EntityId::NONE)));
        }
        if next != self.selected {
            self.obey_meta(game, &Meta::Select(next));
        }
    }

    fn parse(&self, game: &Match, line: &str) -> Result<Option<Request>, String> {
        if line.len() > Self::MAX_LINE_BYTES {
            return Err(format!("the line is past the limit of {} bytes", Self::MAX_LINE_BYTES));
        }
        let words = &words::read(line).collect::<Result<Vec<_>, _>>()?;
        let table = &self.table(game);
        let view = self.view(game);
        let natives = game.natives();
        let actor = view.get(self.selected);
        let parser = Parser { table, natives, view, words, actor, named: false, depth: 0 };
        (!words.is_empty()).then(|| parser.line()).transpose()
    }

    fn obey(
        &mut self,
        game: &mut Match,
        request: Request,
    ) -> Result<Result<(), String>, MatchError> {
        let view = self.view(game);
        let text = match request {
            Request::Order(_) | Request::Clock(_) if self.interactive && game.is_over() => {
                return Ok(Err("the match is over; `restart` plays it again".into()));
            }
            Request::Order(command) => {
                let sender = self.sender_of(&command);
                return Ok(sender.and_then(|sender| self.order(game, sender, command)));
            }
            Request::Meta(command) => return Ok(self.instant(game, self.sender(), command)),
            Request::Clock(node) => return Ok(self.instant(game, Sender::Operator, node.into())),
            Request::Call { name, published, args } => {
                return self.call(game, &name, published, &args);
            }
            Request::Quit => {
                self.replies.push(Reply::Quit);
                return Ok(Ok(()));
            }
            Request::Restart => {
                self.replies.push(Reply::Restart);
                return Ok(Ok(()));
            }
            Request::Map(centre) => {
                let camera = view.get(self.followed()).map_or(Pos::default(), |entity| entity.at);
                view.map(centre.unwrap_or(camera), self.selected)
            }
            Request::Inspect(place, entity) => view.inspect(place, entity),
            Request::List if view.seen().next().is_none() => "nothing is in sight".into(),
            Request::List => view.list(view.seen(), self.selected),
            Request::Status => view.status(),
            Request::Print(text) => text,
            Request::Queue if self.waiting(game) == 0 => "no order waits".into(),
            Request::Queue => {
                let line = |nodes: &[Node]| match nodes.len() {
                    ..=MAX_DESCRIBED_NODES => {
                        view.with_numbers(describe(view.world.rules(), nodes), nodes)
                    }
                    len => format!("an order of {len} nodes"),
                };
                listing(self.orders.iter(game).map(line), self.waiting(game))
            }
            Request::Clear => {
                let count = self.waiting(game);
                self.orders.clear(game);
                format!("dropped {count} order(s)")
            }
        };
        self.say(text);
        Ok(Ok(()))
    }

    /// Who sends a typed order. The operator has no say over a player's entities, nor a player over
    /// the world.
    fn sender_of(&self, command: &Command) -> Result<Sender, String> {
        let ops = || walk(command.nodes()).filter_map(|(_, node, _)| node.op());
        let Some(effect) = ops().find(|&op| is_effect(op)) else { return Ok(self.sender()) };
        let is_neutral =
            |op| matches!(op, Op::Echo | Op::Bundle | Op::Atomic | Op::Branch | Op::Repeat);
        match ops().find(|&op| self.seat != Seat::LEVEL && !is_effect(op) && !is_neutral(op)) {
            Some(op) => Err(format!(
                "`{effect}` is the operator's and `{op}` is your seat's, so they take a line each"
            )),
            None => Ok(Sender::Operator),
        }
    }

    fn order(&mut self, game: &mut Match, sender: Sender, command: Command) -> Result<(), String> {
        check(sender, Queue::Tick, command.nodes()).map_err(|cause| match cause {
            Rejection::RepeatNotAtRoot => {
                "`repeat` and `wait N` cannot be inside a composite".into()
            }
            cause => cause.to_string(),
        })?;
        let waiting = self.waiting(game);
        if self.max_waiting.is_some_and(|most| waiting >= most || self.orders.backlog_bytes() > 0) {
            return Err(format!("{waiting} orders wait already; `clear` drops them"));
        }
        if self.orders.backlog_bytes() + command.bytes().len() > Self::MAX_BACKLOG_BYTES {
            return Err("too many orders wait; `step` plays them, and `clear` drops them".into());
        }
        self.orders.push(sender, command);
        self.submit_backlog(game);
        Ok(())
    }

    fn submit_backlog(&mut self, game: &mut Match) {
        self.replies.extend(self.orders.submit(game).into_iter().map(Reply::Refused));
    }

    fn instant(
        &mut self,
        game: &mut Match,
        sender: Sender,
        command: Command,
    ) -> Result<(), String> {
        if !game.is_over() {
            game.submit(sender, Queue::Instant, command.nodes()).map_err(|why| why.to_string())?;
            self.drain(game);
        } else if let Some((_, node, text)) = walk(command.nodes()).next() {
            // A finished match takes no commands, but its player can still look round.
            let meta = match node.op() {
                Some(Op::Echo) => Meta::Echo(String::from_utf8_lossy(text).into()),
                Some(Op::Select) => Meta::Select(node.entity),
                Some(Op::Follow) => Meta::Follow(node.entity),
                _ => return Ok(()),
            };
            self.obey_meta(game, &meta);
        }
        Ok(())
    }

    fn drain(&mut self, game: &mut Match) {
        game.drain_instant().iter().for_each(|event| self.on_meta_event(game, event));
    }

    fn call(
        &mut self,
        game: &mut Match,
        name: &str,
        published: bool,
        args: &[Variant],
    ) -> Result<Result<(), String>, MatchError> {
        let value = if !published {
            game.call_native(self.role(), name, args)
        } else if game.is_over() {
            Variant::Error(MatchError::Over.to_string())
        } else {
            match game.call_level(name, args) {
                Err(error) if !game.is_over() => Variant::Error(error.to_string()),
                result => result?,
            }
        };
        self.drain(game);
        let text = match value {
            Variant::Error(cause) => return Ok(Err(Printable(&cause).to_string())),
            Variant::Entity(id) => self.view(game).label(id),
            value => value.to_string(),
        };
        self.say(text);
        Ok(Ok(()))
    }

    /// Acts on a meta command, if it is meant for this seat.
    fn on_meta_event(&mut self, game: &Match, event: &MetaEvent) {
        let own = event.sender == self.sender();
        let view = self.view(game);
        let from_level = event.sender.seat() == Seat::LEVEL && !self.quiet;
        let meant = match &event.meta {
            Meta::Echo(_) => own || from_level,
            Meta::Select(id) => own && view.get(*id).is_some_and(|it| it.owner == self.seat),
            Meta::Follow(id) => own && (*id == EntityId::NONE || view.get(*id).is_some()),
            Meta::Cue { kind: CueKind::Weather, .. } => event.weather().is_some() && !self.quiet,
            Meta::Cue { .. } => own,
            _ => self.operator && event.sender == Sender::Operator,
        };
        if meant {
            self.obey_meta(game, &event.meta);
        }
    }

    fn obey_meta(&mut self, game: &Match, meta: &Meta) {
        let view = self.view(game);
        let text = match meta {
            Meta::Echo(text) => Some(Printable(text).to_string()),
            Meta::Select(EntityId::NONE) => Some("you have nothing left".into()),
            Meta::Select(id) => Some(format!("selected {}", view.label(*id))),
            Meta::Follow(EntityId::NONE) => Some("following the selection".into()),
            Meta::Follow(id) => Some(format!("following {}", view.label(*id))),
            Meta::Cue { kind: CueKind::Weather, name, .. } => {
                Some(format!("weather: {}", Printable(name)))
            }
            _ => None,
        };
        match *meta {
            Meta::Select(id) => self.selected = id,
            Meta::Follow(id) => self.followed = id,
            _ => {}
        }
        self.replies.extend(text.map(Reply::Text));
        self.replies.push(Reply::Meta(meta.clone()));
    }
}
