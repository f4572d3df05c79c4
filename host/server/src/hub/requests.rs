//! What the hub does with each request that a connection sends.

use std::time::Instant;

use orebit_console::line::Line;
use orebit_core::abi::{Command, Seat};
use orebit_protocol::Cause;
use orebit_protocol::wire::{Action, Ask, Own, Request, Talk, Verdict};

use super::connection::{Connection, Stage};
use super::consoles::{Input, ReplyTargets};
use super::denial::{Denial, breach, refuse};
use super::entrance::Greeting;
use super::history::Confirmation;
use super::{ConnectionId, Hub, chat};
use crate::ServerError;
use crate::registry::{Digest, Voided};

impl Hub {
    /// Takes bytes from a connection, in pieces of any size. Whatever they are, the error is only
    /// for a world that cannot go on.
    pub fn receive(
        &mut self,
        id: ConnectionId,
        bytes: &[u8],
        now: Instant,
    ) -> Result<(), ServerError> {
        self.clients.with(id, |connection| connection.receive(bytes));
        while !self.game().is_over()
            && let Some(connection) = self.clients.get(id).filter(|it| !it.is_closed())
            && let Some(request) = connection.next_request().transpose()
        {
            match request.and_then(|request| self.handle(id, request, now)) {
                Ok(()) => {}
                Err(Denial::Fatal(error)) => return Err(error),
                Err(Denial::Breach(text) | Denial::Refused(text)) => {
                    self.clients.with(id, |connection| connection.close(Cause::Misbehaved, text));
                }
            }
        }
        Ok(())
    }

    fn handle(&mut self, id: ConnectionId, request: Request, now: Instant) -> Result<(), Denial> {
        let Some(connection) = self.clients.get(id) else { return Ok(()) };
        let seat = connection.seat();
        match (request.ask, connection.stage()) {
            (Ask::Interface(Talk::Hello { identity, sync, session }), Stage::Greeting) => {
                connection.set_sync(sync);
                let revision = self.live.game().world().rules().revision;
                let greeting = Greeting {
                    identity,
                    sync,
                    is_outdated: !connection.knows_revision(revision),
                    session: Digest::of(&session),
                    address: connection.address(),
                };
                self.greet(id, &greeting, now)?;
            }
            (_, Stage::Greeting | Stage::Seating) => return breach("it comes before the welcome"),
            (Ask::Interface(Talk::Pong { server_ms, client_ms, tick }), _) => {
                connection.pong(server_ms, client_ms, tick, now)?;
                // A pong follows the welcome, so the client has its token.
                if let Some(seat) = seat {
                    self.live.end_claim(seat);
                }
            }
            (Ask::Own(action), _) if connection.version() < action.version() => {
                return breach("it is not of the version that was offered");
            }
            (_, Stage::Leaving { .. }) => connection.count_request(now)?,
            (ask, _) => {
                connection.count_request(now)?;
                let confirmation = self.obey_once(id, seat, request.number, ask, now)?;
                self.clients.with(id, |connection| {
                    connection.owe(confirmation);
                    connection.release(self.stored, self.pacer.is_stepping());
                });
            }
        }
        Ok(())
    }

    /// Obeys a request, unless it has come before.
    fn obey_once(
        &mut self,
        id: ConnectionId,
        seat: Option<Seat>,
        number: u64,
        ask: Ask,
        now: Instant,
    ) -> Result<Confirmation, Denial> {
        if let Some(history) = seat.and_then(|seat| self.clients.history(seat))
            && let Some(known) = history.recall(number)?
        {
            return Ok(known);
        }
        let is_lasting = match &ask {
            Ask::Own(Action::Line(line)) => matches!(Line::parse(line), Line::Token(_)),
            Ask::Own(action) => matches!(action, Action::Unload | Action::Leave),
            Ask::Interface(talk) => matches!(talk, Talk::Invite | Talk::Kick(_) | Talk::Stop(_)),
            _ => false,
        };
        let verdict = self.obey(id, seat, number, ask, now);
        let is_lasting = self.live.store_clock(self.pacer.to_stored()) || is_lasting;
        let (verdict, batch) = match verdict {
            Err(Denial::Refused(why)) => (Verdict::Refused(why), 0),
            verdict => (verdict?, if is_lasting { self.live.journal().await_batch() } else { 0 }),
        };
        let confirmation = Confirmation { number, verdict, batch };
        if let Some(history) = seat.and_then(|seat| self.clients.history(seat)) {
            history.remember(confirmation.clone());
        }
        Ok(confirmation)
    }

    /// Who may ask for what, and which part does it.
    fn obey(
        &mut self,
        id: ConnectionId,
        seat: Option<Seat>,
        number: u64,
        ask: Ask,
        now: Instant,
    ) -> Result<Verdict, Denial> {
        const OPERATOR: Option<Seat> = Some(Seat::LEVEL);
        let Self { live, clients, bots, police, .. } = self;
        match (ask, seat) {
            (Ask::Interface(Talk::Hello { .. } | Talk::Pong { .. }), _) => {
                return breach("it is a second greeting");
            }
            (Ask::Interface(Talk::Who), _) => {
                let list = match seat {
                    Some(seat) => chat::who(seat, live, clients, now),
                    None => self.broadcaster.spectators().map(|it| it.who()).unwrap_or_default(),
                };
                clients.with(id, |connection| connection.tell(list));
            }
            (Ask::Sync(watch), _) => {
                if let Some(connection) = clients.get(id) {
                    connection.watch(watch)?;
                    connection.refresh(live.game(), live.registry());
                }
            }
            (Ask::Own(Action::Line(line)), None) if Line::parse(&line) == Line::Quit => {
                clients.with(id, Connection::quit);
            }
            (_, None) => return refuse("a spectator can only watch"),

            (Ask::Own(Action::Line(line)), Some(seat)) => match Line::parse(&line) {
                Line::Token(name) if seat == Seat::LEVEL => self.reissue_token(name)?,
                Line::Token(_) => return refuse("only the operator can do that"),
                _ => return self.command(seat, number, Input::Line(&line), now),
            },
            (Ask::Own(Action::Order(bytes)), Some(seat)) => {
                let Some(command) = Command::from_bytes(&bytes) else {
                    return refuse("an order must be whole nodes of 32 bytes");
                };
                return self.command(seat, number, Input::Order(command), now);
            }
            (Ask::Own(Action::Reselect(selected)), Some(seat)) => {
                if let Some(console) = self.consoles.get(seat) {
                    let to = ReplyTargets { clients, pacer: &mut self.pacer, now };
                    console.reselect(selected.into(), live.game_mut(), to)?;
                }
            }
            (Ask::Interface(Talk::Chat(scope, text)), Some(seat)) => {
                chat::say(seat, scope, &text, live, clients, now)?;
            }
            (Ask::Own(Action::Part(bytes)), Some(seat)) => {
                if !bots.uploads().add_part(seat, &bytes)? {
                    let why = "the server is busy with other uploads: try again soon";
                    bots.call_off(seat, why, live, clients);
                }
            }

            (Ask::Own(_), OPERATOR) => {
                return refuse("the operator has no seat: join as a player for that");
            }
            (Ask::Own(Action::Upload(head)), Some(seat)) => {
                let admit = |bytes| police.admit_upload(seat, bytes, now);
                bots.uploads().start(seat, number, head, admit, now)?;
            }
            (Ask::Own(Action::Unload), Some(seat)) => {
                bots.stop(seat, "you asked", live, clients)?
            }
            (Ask::Own(Action::Trace), Some(seat)) => {
                self.traces.start(seat, id, live.game(), now)?;
                if let Some(why) = live.game().trace_gap(seat) {
                    let text = format!("the trace has only an earlier fault, since {why}");
                    clients.send_to(seat, Own::Text(text));
                }
                clients.send_to(seat, self.traces.next_part(seat, id, number)?);
            }
            (Ask::Own(Action::NextTracePart), Some(seat)) => {
                clients.send_to(seat, self.traces.next_part(seat, id, number)?);
            }
            (Ask::Own(Action::Leave), Some(seat)) => {
                let batch = live.journal().await_batch();
                if let Some(connection) = self.remove_seat(seat, Voided::Left)? {
                    connection.set_stage(Stage::Leaving { batch });
                }
            }

            (Ask::Scene(scope, cue), OPERATOR) => {
                self.broadcaster.play(scope, cue, live, clients)?
            }
            (Ask::Interface(Talk::Invite), OPERATOR) => {
                let invitation = live.invite()?;
                self.answer_operator(Own::Invitation(invitation));
            }
            (Ask::Interface(Talk::Stop(name)), OPERATOR) => {
                let seat = chat::seat_named(live.registry(), &name)?;
                bots.stop(seat, "the operator stopped it", live, clients)?;
                self.answer_operator(Own::Text(format!("the bot of {} is stopped", name.trim())));
            }
            (Ask::Interface(Talk::Kick(name)), OPERATOR) => {
                let seat = chat::seat_named(live.registry(), &name)?;
                if let Some(connection) = self.remove_seat(seat, Voided::Kicked)? {
                    connection.close(Cause::Left, Voided::Kicked.text());
                }
                self.answer_operator(Own::Text(format!("{} is removed", name.trim())));
            }
            (Ask::Scene(..) | Ask::Interface(_), Some(_)) => {
                return refuse("only the operator can do that");
            }
        }
        Ok(Verdict::Obeyed)
    }

    fn command(
        &mut self,
        seat: Seat,
        number: u64,
        input: Input<'_>,
        now: Instant,
    ) -> Result<Verdict, Denial> {
        let Some(console) = self.consoles.get(seat) else { return refuse("you have no seat") };
        let to = ReplyTargets { clients: &mut self.clients, pacer: &mut self.pacer, now };
        console.command(number, input, &mut self.live, &mut self.police, to)
    }

    /// Gives the operator a new token for a player's seat, which its old one no longer opens.
    fn reissue_token(&mut self, name: &str) -> Result<(), Denial> {
        let seat = chat::seat_named(self.live.registry(), name)?;
        let token = self.live.reissue_token(seat)?;
        if let Some(connection) = self.clients.detach(seat) {
            connection.close(Cause::UnknownToken, Voided::Replaced.text());
        }
        let name = self.live.registry().name_of(seat);
        self.answer_operator(Own::Text(format!("the new token of {name}: {token}")));
        Ok(())
    }

    /// Answers once all that has been done so far is on the disk.
    fn answer_operator(&mut self, answer: Own) {
        self.clients.send_when_stored(Seat::LEVEL, self.live.journal().await_batch(), answer);
    }
}
