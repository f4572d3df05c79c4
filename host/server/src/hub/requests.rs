//! What clients send: decoded, checked against the limits and the sender's rights, and confirmed.

use std::time::Instant;

use orebit_core::Meta;
use orebit_core::abi::{Command, EntityId, Printable, Seat};
use orebit_protocol::wire::{self, Action, Ask, Own, Request, Talk, Verdict, Watch};
use orebit_protocol::{Cause, ProtocolError};
use orebit_runtime::Reply;

use super::connection::Stage;
use super::scopes::animation_of;
use super::seats::Player;
use super::{ConnectionId, Hub, Promise};
use crate::ServerError;
use crate::ledger::{self, Digest};

const MAX_INVITATIONS: usize = 4096;

/// What a client gives its seat's console.
enum Input<'a> {
    Line(&'a str),
    Order(Command),
}

/// Why a request was not obeyed.
pub(super) enum Denial {
    /// The client is told, and carries on.
    Refused(String),
    /// The client has broken the protocol.
    Breach(String),
    /// The world cannot go on.
    Fatal(ServerError),
}

impl<E: Into<ServerError>> From<E> for Denial {
    fn from(error: E) -> Self {
        Self::Fatal(error.into())
    }
}

pub(super) fn refuse<T>(text: impl Into<String>) -> Result<T, Denial> {
    Err(Denial::Refused(text.into()))
}

pub(super) fn breach<T>(what: &'static str) -> Result<T, Denial> {
    Err(Denial::Breach(ProtocolError::Malformed(what).to_string()))
}

impl Hub {
    /// Takes bytes from a connection, in pieces of any size. Whatever they are, the error is only
    /// for a world that cannot go on.
    pub fn receive(
        &mut self,
        id: ConnectionId,
        bytes: &[u8],
        now: Instant,
    ) -> Result<(), ServerError> {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.decoder.push(bytes);
        }
        while let Some(connection) = self.connections.get_mut(&id)
            && !matches!(connection.stage, Stage::Closed(_))
            && !self.game.is_over()
        {
            let handled = match connection.decoder.pop() {
                Ok(None) => break,
                Ok(Some(request)) => self.handle(id, request, now),
                Err(error) => Err(Denial::Breach(error.to_string())),
            };
            match (handled, self.connections.get_mut(&id)) {
                (Err(Denial::Fatal(error)), _) => return Err(error),
                (Err(Denial::Breach(text) | Denial::Refused(text)), Some(connection)) => {
                    connection.close(Cause::Misbehaved, text);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn handle(&mut self, id: ConnectionId, request: Request, now: Instant) -> Result<(), Denial> {
        let (Request { number, ask }, server_ms) = (request, self.server_ms(now));
        let Some(connection) = self.connections.get_mut(&id) else { return Ok(()) };
        let (stage, seat) = (connection.stage, connection.seat());
        let ask = match (ask, stage) {
            (Ask::Interface(Talk::Hello { identity, sync, session }), Stage::Greeting) => {
                return Ok(self.greet(id, (identity, sync, Digest::of(&session)), now)?);
            }
            (_, Stage::Greeting | Stage::Seating(_)) => {
                return breach("it comes before the welcome");
            }
            (Ask::Interface(Talk::Pong { server_ms: sent, client_ms, tick }), _) => {
                if !connection.pong(sent, client_ms, server_ms) {
                    return breach("it answers no ping");
                }
                connection.confirmed_tick = tick;
                self.settle_claim(seat);
                return Ok(());
            }
            (ask, _) => ask,
        };
        connection.heard_at = now;
        if !connection.requests.take(now) {
            let limit = self.limits.requests_per_second;
            return Err(Denial::Breach(format!(
                "the client is past the limit of {limit} requests a second"
            )));
        }
        if stage == Stage::Leaving {
            return Ok(());
        }
        let session = seat.and_then(|seat| self.players.get(&seat)).map(|player| &player.session);
        let (verdict, batch) = match session.filter(|session| number <= session.taken) {
            Some(session) => match session.verdicts.iter().find(|(had, ..)| *had == number) {
                Some((_, verdict, batch)) => (verdict.clone(), *batch),
                None => return breach("its number does not rise"),
            },
            None => self.judge(id, seat, number, ask, now)?,
        };
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.owed.push_back((batch, Own::Confirmed { number, verdict }));
        }
        self.confirm(Some(id));
        Ok(())
    }

    /// Obeys a new request, and gives the verdict with the batch that it must wait for.
    fn judge(
        &mut self,
        id: ConnectionId,
        seat: Option<Seat>,
        number: u64,
        ask: Ask,
        now: Instant,
    ) -> Result<(Verdict, u64), Denial> {
        let is_lasting = matches!(
            ask,
            Ask::Own(Action::Unload | Action::Leave)
                | Ask::Interface(Talk::Invite | Talk::Kick(_) | Talk::Stop(_))
        );
        let (verdict, batch) = match self.obey(id, seat, number, ask, now) {
            Err(Denial::Refused(why)) => (Verdict::Refused(why), 0),
            verdict => (verdict?, if is_lasting { self.journal.await_batch() } else { 0 }),
        };
        if let Some(Player { session, .. }) = seat.and_then(|seat| self.players.get_mut(&seat)) {
            session.taken = number;
            session.verdicts.truncate(wire::WINDOW - 1);
            session.verdicts.push_front((number, verdict.clone(), batch));
        }
        Ok((verdict, batch))
    }

    /// A pong follows the welcome, so the client has its token, and its session need open no door.
    fn settle_claim(&mut self, seat: Option<Seat>) {
        let seat = seat.unwrap_or(Seat::LEVEL).0;
        if self.journal.ledger().seats.get(&seat).is_some_and(|account| account.claim.is_some()) {
            self.journal.edit_ledger().seats.entry(seat).and_modify(|account| account.claim = None);
        }
    }

    fn obey(
        &mut self,
        id: ConnectionId,
        seat: Option<Seat>,
        number: u64,
        ask: Ask,
        now: Instant,
    ) -> Result<Verdict, Denial> {
        use Ask::{Interface, Own, Scene, Sync};
        const OPERATOR: Option<Seat> = Some(Seat::LEVEL);
        match (ask, seat) {
            (Interface(Talk::Hello { .. } | Talk::Pong { .. }), _) => {
                return breach("it is a second greeting");
            }
            (Interface(Talk::Who), _) => self.list_players(id, now),
            (Sync(watch), _) => self.watch(id, watch)?,
            (Own(Action::Line(line)), None)
                if ["quit", "exit"].contains(&&*line.trim().to_lowercase()) =>
            {
                self.quit(id);
            }
            (_, None) => return refuse("a spectator can only watch"),

            (Own(Action::Line(line)), Some(seat)) => {
                return self.command(seat, number, Input::Line(&line), now);
            }
            (Own(Action::Order(bytes)), Some(seat)) => {
                let Some(command) = Command::from_bytes(&bytes) else {
                    return refuse("an order must be whole nodes of 32 bytes");
                };
                return self.command(seat, number, Input::Order(command), now);
            }
            (Interface(Talk::Chat(scope, text)), Some(seat)) => {
                self.chat(seat, scope, text, now)?
            }
            (Own(Action::Part(bytes)), Some(seat)) => self.continue_upload(seat, &bytes)?,

            (Own(_), OPERATOR) => {
                return refuse("the operator has no seat: join as a player for that");
            }
            (Own(Action::Upload(head)), Some(seat)) => {
                self.start_upload(seat, number, head, now)?
            }
            (Own(Action::Unload), Some(seat)) => self.unload(seat, "you asked")?,
            (Own(Action::Leave), Some(seat)) => {
                self.vacate(seat, "left")?;
                self.connections.entry(id).and_modify(|it| it.stage = Stage::Leaving);
                self.promises
                    .push((self.journal.await_batch(), Promise::Farewell { connection: id }));
            }

            (Scene(scope, cue), OPERATOR) => self.direct_scene(scope, cue)?,
            (Interface(Talk::Invite), OPERATOR) => self.invite()?,
            (Interface(Talk::Stop(name)), OPERATOR) => {
                self.unload(self.seat_named(&name)?, "the operator stopped it")?;
                self.promise(
                    Seat::LEVEL,
                    wire::Own::Text(format!("the bot of {} is stopped", name.trim())),
                );
            }
            (Interface(Talk::Kick(name)), OPERATOR) => {
                let removed = self.vacate(self.seat_named(&name)?, "was removed")?;
                if let Some(connection) = removed.and_then(|id| self.connections.get_mut(&id)) {
                    connection.close(Cause::Left, "the operator has taken away your seat");
                }
                self.promise(Seat::LEVEL, wire::Own::Text(format!("{} is removed", name.trim())));
            }
            (Scene(..) | Interface(_), Some(_)) => return refuse("only the operator can do that"),
        }
        Ok(Verdict::Obeyed)
    }

    pub(super) fn seat_named(&self, name: &str) -> Result<Seat, Denial> {
        let shown = Printable(&name[..name.floor_char_boundary(80)]);
        let found = self.journal.ledger().named(name);
        found
            .map_or_else(|| refuse(format!("no player is called `{shown}`; `/who` lists them")), Ok)
    }

    /// Hands a seat's console a line or an order.
    fn command(
        &mut self,
        seat: Seat,
        number: u64,
        input: Input<'_>,
        now: Instant,
    ) -> Result<Verdict, Denial> {
        let Some(player) = self.players.get_mut(&seat) else { return refuse("you have no seat") };
        let bytes = match &input {
            // A line's nodes take several times its own bytes.
            Input::Line(line) => 8 * line.len(),
            Input::Order(order) => order.bytes().len(),
        };
        if seat != Seat::LEVEL {
            player.debts.admit_order()?;
        }
        let before = player.console.waiting(&self.game);
        match input {
            Input::Order(order) => player.console.submit(&mut self.game, order),
            Input::Line(line) => player.console.line(&mut self.game, line)?,
        }
        let queued = player.console.waiting(&self.game) > before;
        if queued {
            player.orders.push_back(number);
            player.debts.note_order(bytes);
        }
        let refusal = self.pass_on_replies(seat, now, true);
        // `clear` ends orders without a tick, and a client acts on their end only with one.
        if self.finish_orders(seat)
            && let Some(id) = self.players[&seat].connection
        {
            self.show(id);
        }
        refusal.map_or(Ok(if queued { Verdict::Queued } else { Verdict::Obeyed }), refuse)
    }

    /// Tells a seat of the orders that have left its queue, and says whether there were any.
    pub(super) fn finish_orders(&mut self, seat: Seat) -> bool {
        let Some(player) = self.players.get_mut(&seat) else { return false };
        let finished = player.orders.len().saturating_sub(player.console.waiting(&self.game));
        let Some(number @ 1..) = player.orders.drain(..finished).max() else { return false };
        player.session.progress.done = number;
        self.send_to(seat, Own::Done { number });
        true
    }

    /// Sends on what a console has to say, and gives its refusal if it has one. The animations of a
    /// tick are sent with the tick, so only those of a `typed` line are sent here.
    pub(super) fn pass_on_replies(
        &mut self,
        seat: Seat,
        now: Instant,
        typed: bool,
    ) -> Option<String> {
        let player = self.players.get_mut(&seat)?;
        let (focus, id) =
            ((player.console.selected(), player.console.followed()), player.connection);
        let mut refusal = None;
        for reply in player.console.replies() {
            match reply {
                Reply::Text(text) => self.send_to(seat, Own::Text(text)),
                Reply::Refused(why) => refusal = Some(why),
                Reply::Quit => id.into_iter().for_each(|id| self.quit(id)),
                Reply::Meta(
                    meta @ (Meta::Pause | Meta::Resume | Meta::Step(_) | Meta::Rate(_)),
                ) => {
                    self.set_clock(&meta, now);
                }
                Reply::Meta(meta) if typed => {
                    let cue = animation_of(self.game.world(), seat, &meta);
                    cue.iter().for_each(|cue| self.play_nearby(cue, true));
                }
                _ => {}
            }
        }
        if let Some(connection) = self.connection_of(seat).filter(|it| it.focus != focus) {
            connection.focus = focus;
            connection.send_own(Own::Focus { selected: focus.0.into(), followed: focus.1.into() });
        }
        refusal
    }

    fn quit(&mut self, id: ConnectionId) {
        self.connections.entry(id).and_modify(|it| it.close(Cause::Quit, "goodbye"));
    }

    fn watch(&mut self, id: ConnectionId, watch: Watch) -> Result<(), Denial> {
        if watch.entities.len() > wire::MAX_WATCHED {
            return refuse(format!("a watch list holds at most {} entities", wire::MAX_WATCHED));
        }
        let Some(connection) = self.connections.get_mut(&id) else { return Ok(()) };
        // Any id is taken, and only sight decides what is sent. So the answer tells nothing.
        let mut watched: Vec<EntityId> = watch.entities.into_iter().map(Into::into).collect();
        watched.sort_unstable();
        (connection.interest.watched, connection.interest.only_watched) = (watched, watch.only);
        connection.wants_logs = watch.logs;
        self.show(id);
        Ok(())
    }

    fn invite(&mut self) -> Result<(), Denial> {
        if !self.is_invite_only() {
            return refuse("this server needs no invitations: anyone who can reach it can join");
        }
        if self.journal.ledger().invitations.len() >= MAX_INVITATIONS {
            return refuse(format!("{MAX_INVITATIONS} invitations are unused already"));
        }
        let (secret, digest) = ledger::new_secret()?;
        self.journal.edit_ledger().invitations.insert(digest);
        self.promise(Seat::LEVEL, Own::Invitation(secret));
        Ok(())
    }

    /// Answers a seat's session once all that has been done so far is on the disk.
    pub(super) fn promise(&mut self, seat: Seat, answer: Own) {
        let session = self.players.get(&seat).map_or(0, |player| player.session.progress.epoch);
        self.promises.push((self.journal.await_batch(), Promise::Answer { seat, session, answer }));
    }

    /// For the operator, with how each connection is doing.
    fn list_players(&mut self, id: ConnectionId, now: Instant) {
        let asker = self.connections.get(&id).and_then(|it| it.seat());
        let is_operator = asker == Some(Seat::LEVEL);
        let tick = self.game.world().tick();
        let line = |(seat, account): (Seat, &ledger::Account)| {
            let connection =
                self.players[&seat].connection.and_then(|id| self.connections.get(&id));
            let state = match connection {
                None => "away".into(),
                Some(_) if !is_operator => "here".into(),
                Some(it) => format!(
                    "ping {} ms, idle {} s, confirmed tick {} of {tick}",
                    it.round_trip_ms(),
                    now.saturating_duration_since(it.heard_at).as_secs(),
                    it.confirmed_tick,
                ),
            };
            let shows_bot = is_operator || asker == Some(seat);
            let bot = self.game.script(seat).filter(|_| shows_bot);
            let bot =
                bot.map_or(String::new(), |bot| format!(", running `{}`", Printable(&bot.name)));
            format!("seat {seat}: {}, {state}{bot}", account.name)
        };
        let lines: Vec<String> = self.journal.ledger().accounts().map(line).collect();
        let text = if lines.is_empty() { "nobody has a seat".into() } else { lines.join("\n") };
        self.connections.entry(id).and_modify(|connection| connection.tell(text));
    }
}
