//! Who is let in, and what they are told first.

use std::time::{Duration, Instant};

use orebit_core::abi::Seat;
use orebit_protocol::wire::{Interface, Message, Own, Progress, Scene, Welcome};
use orebit_protocol::{Cause, Identity, Role, Scope, SyncMode};

use super::connection::{Allowance, Stage};
use super::seats::OPERATOR;
use super::{ConnectionId, Hub, Promise};
use crate::ServerError;
use crate::ledger::{self, Account, Digest};

const MAX_NAME_CHARS: usize = 24;
/// A newcomer's welcome waits this long for the level to give it something to order.
const SETTLING_TICKS: u64 = 5;

/// Without invitations, one address can take this many seats at once, and then one each so often.
const JOIN_BURST: u32 = 32;
const JOIN_SPACING: Duration = Duration::from_secs(300);

type Refusal = (Cause, String);

fn refusal(text: impl Into<String>) -> Refusal {
    (Cause::Refused, text.into())
}

impl Hub {
    pub(super) fn greet(
        &mut self,
        id: ConnectionId,
        (identity, sync, session): (Identity, SyncMode, Digest),
        now: Instant,
    ) -> Result<(), ServerError> {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.sync = sync;
        }
        let entered = match identity {
            Identity::Token(token) => self.let_back(id, &token, sync, session, now),
            Identity::Newcomer(name, invitation) => {
                match self.find_seat(id, name.trim(), invitation.as_deref(), (sync, &session), now)
                {
                    Ok(seat) => Ok(self.enrol(id, seat, name.trim(), session, now)?),
                    Err(refusal) => Err(refusal),
                }
            }
            Identity::Spectator(invitation) => self.let_watch(id, invitation.as_deref(), sync, now),
            _ => Err(refusal("this server knows no such kind of client")),
        };
        if let (Err((cause, text)), Some(connection)) = (entered, self.connections.get_mut(&id)) {
            connection.close(cause, text);
        }
        Ok(())
    }

    fn check_sync(&self, seat: Seat, sync: SyncMode) -> Result<(), Refusal> {
        if sync == SyncMode::Lockstep && seat != Seat::LEVEL && !self.trusted {
            return Err(refusal(
                "lockstep shows the whole world, and this server does not allow it to players",
            ));
        }
        Ok(())
    }

    /// Gives the invitation's hash, if one is needed.
    fn check_invitation(&self, invitation: Option<&str>) -> Result<Option<Digest>, Refusal> {
        match invitation.map(Digest::of_typed) {
            _ if !self.is_invite_only() => Ok(None),
            None => Err(refusal("this server needs an invitation: ask its operator for one")),
            Some(digest) if self.journal.ledger().invitations.contains(&digest) => Ok(Some(digest)),
            Some(_) => Err(refusal("that invitation is unknown, or has been used")),
        }
    }

    fn let_back(
        &mut self,
        id: ConnectionId,
        token: &str,
        sync: SyncMode,
        session: Digest,
        now: Instant,
    ) -> Result<(), Refusal> {
        let unknown = (Cause::UnknownToken, "this world knows no such token".into());
        let seat = self.journal.ledger().holder(token).ok_or(unknown)?;
        self.check_sync(seat, sync)?;
        self.attach(seat, id, session);
        self.welcome(id, Stage::Seated(seat), None, now);
        Ok(())
    }

    fn let_watch(
        &mut self,
        id: ConnectionId,
        invitation: Option<&str>,
        sync: SyncMode,
        now: Instant,
    ) -> Result<(), Refusal> {
        if self.delay.is_none() || sync != SyncMode::Lockstep {
            let only = if self.delay.is_some() {
                "only in lockstep"
            } else {
                "not allowed on this server"
            };
            return Err(refusal(format!("spectators are {only}")));
        }
        self.check_invitation(invitation)?;
        self.welcome(id, Stage::Spectating, None, now);
        Ok(())
    }

    /// The seat for a newcomer. It spends the invitation.
    fn find_seat(
        &mut self,
        id: ConnectionId,
        name: &str,
        invitation: Option<&str>,
        (sync, session): (SyncMode, &Digest),
        now: Instant,
    ) -> Result<Seat, Refusal> {
        self.check_sync(Seat(1), sync)?;
        let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.');
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || !name.chars().all(is_plain) {
            return Err(refusal(format!(
                "a name is 1 to {MAX_NAME_CHARS} letters, digits, `-`, `_` or `.`, with no spaces"
            )));
        }
        let ledger = self.journal.ledger();
        let holder = ledger.named(name);
        // Its first welcome was lost on the way, and its token with it.
        if let Some(seat) = holder.filter(|it| ledger.seats[&it.0].claim.as_ref() == Some(session))
        {
            return Ok(seat);
        }
        let invitation = self.check_invitation(invitation)?;
        if holder.is_some() || name.eq_ignore_ascii_case(OPERATOR) {
            return Err(refusal(format!(
                "the name `{name}` is taken: choose another, or give its seat's token"
            )));
        }
        let seat = self.free_seat().map_err(refusal)?;
        if let Some(invitation) = invitation {
            self.journal.edit_ledger().invitations.remove(&invitation);
        } else if let Some(address) = self.connections.get(&id).and_then(|it| it.address) {
            let fresh = Allowance::new(JOIN_SPACING, JOIN_BURST, now);
            if !self.joins.entry(address).or_insert(fresh).take(now) {
                return Err(refusal(
                    "your address has taken many seats: try again in a few minutes",
                ));
            }
        }
        Ok(seat)
    }

    /// Seats a newcomer, who is welcomed once that is on the disk.
    fn enrol(
        &mut self,
        id: ConnectionId,
        seat: Seat,
        name: &str,
        session: Digest,
        now: Instant,
    ) -> Result<(), ServerError> {
        let ((token, digest), ledger) = (ledger::new_secret()?, self.journal.edit_ledger());
        ledger.unclaimed.remove(&seat.0);
        if let Some(account) = ledger.seats.get_mut(&seat.0) {
            account.token = digest;
        } else {
            let claim = Some(session.clone());
            ledger
                .seats
                .insert(seat.0, Account { name: name.into(), token: digest, claim, bot: None });
            self.sit(seat, name)?;
            self.note(format!("{name} took seat {seat}"));
        }
        self.attach(seat, id, session);
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.stage = Stage::Seating(seat);
        }
        let promise = Promise::Seat { connection: id, token, tick: self.game.world().tick() };
        self.promises.push((self.journal.await_batch(), promise));
        if self.starts_when_full && self.journal.ledger().unclaimed.is_empty() {
            self.full_since.get_or_insert(now);
        }
        Ok(())
    }

    /// Sends the answers whose batches are on the disk.
    pub(super) fn keep_promises(&mut self, now: Instant) {
        for (batch, promise) in std::mem::take(&mut self.promises) {
            if batch > self.journal.stored || self.is_settling(&promise) {
                self.promises.push((batch, promise));
                continue;
            }
            match promise {
                Promise::Seat { connection, token, .. } => {
                    if let Some(Stage::Seating(seat)) = self.stage_of(connection) {
                        self.welcome(connection, Stage::Seated(seat), Some(token), now);
                    }
                }
                Promise::Answer { seat, session, answer } => {
                    let known = self.players.get_mut(&seat).map(|player| &mut player.session);
                    if let Some(known) = known.filter(|it| it.progress.epoch == session) {
                        if matches!(answer, Own::Loaded { .. }) {
                            known.loaded = Some(answer.clone());
                        }
                        self.send_to(seat, answer);
                    }
                }
                Promise::Farewell { connection } => {
                    if let Some(connection) = self.connections.get_mut(&connection) {
                        connection.close(Cause::Left, "you have given up your seat");
                    }
                }
            }
        }
        self.confirm(None);
    }

    fn stage_of(&self, id: ConnectionId) -> Option<Stage> {
        self.connections.get(&id).map(|connection| connection.stage)
    }

    fn is_settling(&self, promise: &Promise) -> bool {
        let (&Promise::Seat { connection, tick, .. }, world) = (promise, self.game.world()) else {
            return false;
        };
        let Some(Stage::Seating(seat)) = self.stage_of(connection) else { return false };
        !self.clock.is_paused()
            && world.tick() < tick + SETTLING_TICKS
            && world.owned_by(seat).next().is_none()
    }

    fn welcome(&mut self, id: ConnectionId, stage: Stage, token: Option<String>, now: Instant) {
        let progress = match stage {
            Stage::Seated(seat) => self.players[&seat].session.progress,
            _ => Progress { epoch: self.next_serial(), done: 0 },
        };
        let (role, seat, name) = match stage {
            Stage::Seated(Seat::LEVEL) => (Role::Operator, Seat::LEVEL, OPERATOR),
            Stage::Seated(seat) => (Role::Player, seat, self.name_of(seat)),
            _ => (Role::Spectator, Seat::LEVEL, "spectator"),
        };
        let delay = self.delay.as_ref().filter(|_| role == Role::Spectator);
        let loaded = self.players.get(&seat).and_then(|player| player.session.loaded.clone());
        let welcome = Welcome {
            version: orebit_protocol::VERSION,
            role,
            seat: seat.0,
            name: name.into(),
            token,
            level: self.game.header().level.clone(),
            rules: self.game.world().rules().encode(),
            progress,
            requests_per_second: self.limits.requests_per_second,
            max_upload_bytes: self.limits.upload_bytes,
            delay_ticks: delay.map_or(0, |delay| delay.ticks()),
        };
        let (clock, server_ms, awaited) =
            (self.clock_message(), self.server_ms(now), self.head_count().1);
        let Some(connection) = self.connections.get_mut(&id) else { return };
        connection.stage = stage;
        connection.send(&Message::Interface(Interface::Welcome(welcome)));
        connection.send(&clock);
        if let Some(weather) = self.weather.clone() {
            connection.send(&Message::Scene(Scene::Cue(Scope::Global, weather)));
        }
        let is_known = |&(it, _): &(Seat, _)| it == seat || connection.sync == SyncMode::Lockstep;
        let accounts = self.journal.ledger().accounts().filter(is_known);
        let names = accounts.map(|(seat, account)| (seat.0, account.name.clone())).collect();
        connection.send(&Message::Interface(Interface::Names(names)));
        if let Some(delay) = self.delay.as_ref().filter(|it| role == Role::Spectator && !it.is_ripe)
        {
            connection
                .tell(format!("the picture starts once {} ticks have been played", delay.ticks()));
        }
        if awaited > 0 {
            connection.tell(format!("the match starts when {awaited} more player(s) have joined"));
        }
        loaded.into_iter().for_each(|loaded| connection.send_own(loaded));
        connection.ping(now, server_ms);
        if role != Role::Spectator {
            self.look_round(seat, now);
        }
        self.send_standings();
        self.show(id);
        self.start_lockstep(now);
    }
}
