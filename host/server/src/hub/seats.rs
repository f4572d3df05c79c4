//! Seats: what the hub keeps for each, and how one is taken and given up.

use std::collections::VecDeque;

use orebit_core::abi::{Command, EventKind, Node, Queue, Seat};
use orebit_core::{Entrant, Match, MatchError, Sender};
use orebit_protocol::wire::{Interface, Message, Own, Progress, Verdict};
use orebit_protocol::{Cause, SyncMode};
use orebit_runtime::{Console, Program};

use super::connection::{Connection, Stage};
use super::policing::Debts;
use super::uploads::{Bot, Uploads};
use super::{ConnectionId, Hub};
use crate::ledger::{Digest, StoredBot};

/// What the operator is called in chat. No player may be.
pub(super) const OPERATOR: &str = "operator";
/// The most orders that may wait for one seat.
const MAX_WAITING: usize = 256;

/// One run of a client, across its connections.
#[derive(Debug, Default)]
pub(super) struct Session {
    pub secret: Option<Digest>,
    pub progress: Progress,
    /// The number of its latest request.
    pub taken: u64,
    /// The latest verdicts, to repeat if they were lost, each with the batch that it waits for.
    pub verdicts: VecDeque<(u64, Verdict, u64)>,
    /// The same for its latest upload.
    pub loaded: Option<Own>,
}

/// What is kept for a seat while the server runs. The rest is in the ledger and the world.
pub(super) struct Player {
    pub console: Console,
    /// Its latest connection, which may have gone.
    pub connection: Option<ConnectionId>,
    pub session: Session,
    /// The request that gave each order that waits, or 0 for an earlier session's.
    pub orders: VecDeque<u64>,
    pub uploads: Uploads,
    pub bot: Option<Bot>,
    /// The bot that it had, until the new one has had its first tick.
    pub former_bot: Option<Bot>,
    pub debts: Debts,
    /// Its bot's latest fault, and how often in a row it has had that one.
    pub fault: Option<(String, u64)>,
}

impl Player {
    pub fn new(game: &Match, seat: Seat) -> Self {
        let console = Console::new(game, seat).quiet().with_max_waiting(MAX_WAITING);
        Self {
            orders: vec![0; console.waiting(game)].into(),
            console: if seat == Seat::LEVEL { console.with_operator() } else { console },
            connection: None,
            session: Session::default(),
            uploads: Uploads::default(),
            bot: None,
            former_bot: None,
            debts: Debts::default(),
            fault: None,
        }
    }
}

type Find<'a> = dyn FnMut(Seat, &str, &StoredBot) -> Option<Program> + 'a;

impl Hub {
    /// Brings the match into line with the ledger, which a crash can leave ahead of the log.
    /// `find` gives a player's bot, unless it cannot be started.
    pub(crate) fn reconcile(&mut self, find: &mut Find<'_>) -> Result<(), MatchError> {
        let ledger = self.journal.ledger().clone();
        let seats = self.game.world().players().len() as u16;
        for seat in (1..=seats).map(Seat) {
            let is_held = ledger.seats.contains_key(&seat.0) || ledger.unclaimed.contains(&seat.0);
            if self.game.world().is_present(seat) && !is_held {
                self.game.leave(seat)?;
            }
        }
        for (seat, account) in ledger.accounts() {
            self.sit(seat, &account.name)?;
            // Playing the last ticks again was not the bot's doing.
            self.gauges.take_time(seat);
            let running = self.game.script(seat).and_then(|script| {
                let module = Digest::of_code(script.hash?);
                Some(StoredBot { name: script.name.clone(), module, params: script.params.clone() })
            });
            let bot = account.bot.as_ref();
            match bot.and_then(|bot| Some((bot.clone(), find(seat, &account.name, bot)?))) {
                found if running == account.bot => {
                    self.players.entry(seat).and_modify(|it| it.bot = found);
                }
                Some(found) => self.set_bot(seat, Some(found))?,
                // The ledger keeps a bot that cannot be started, since that may pass.
                None => self.game.load(seat, Entrant::unscripted(""))?,
            }
        }
        Ok(())
    }

    /// A seat for a newcomer, or why there is none.
    pub(super) fn free_seat(&self) -> Result<Seat, &'static str> {
        let (world, ledger) = (self.game.world(), self.journal.ledger());
        if let Some(&seat) = ledger.unclaimed.first() {
            return Ok(Seat(seat));
        }
        if world.rules().level_events & EventKind::Joined.bit() == 0 {
            return Err("every seat is taken, and this level makes no more");
        }
        let unused = Some(Seat(world.players().len() as u16 + 1));
        let unused = unused.filter(|seat| u32::from(seat.0) <= world.rules().max_players);
        let is_clear =
            |&seat: &Seat| !world.is_present(seat) && world.owned_by(seat).next().is_none();
        let vacated = || world.players().map(|player| player.seat).find(is_clear);
        unused.or_else(vacated).ok_or("every seat is taken")
    }

    /// Puts a player in a seat of the match, unless the seat is there already.
    pub(super) fn sit(&mut self, seat: Seat, name: &str) -> Result<(), MatchError> {
        if !self.game.world().is_present(seat) {
            self.game.join(seat, Entrant::unscripted(name))?;
            self.clear_purse(seat);
        }
        self.players.insert(seat, Player::new(&self.game, seat));
        let names = Message::Interface(Interface::Names(vec![(seat.0, name.into())]));
        for connection in self.open_connections() {
            if connection.sync == SyncMode::Lockstep || connection.interest.named.contains(&seat) {
                connection.send(&names);
            }
        }
        Ok(())
    }

    /// The core leaves a seat its ore and points, which a newcomer has not earned.
    fn clear_purse(&mut self, seat: Seat) {
        let Some(player) = self.game.world().players().nth(seat.index() - 1) else { return };
        // A node moves at most 32 bits' worth.
        let pieces = |mut left: i64| {
            std::iter::from_fn(move || {
                let piece = left.clamp(-i64::from(i32::MAX), i32::MAX.into());
                left -= piece;
                (piece != 0).then_some(-piece as i32)
            })
            .take(1024)
        };
        let ore = pieces(player.bank).map(|piece| Node::grant(seat, piece));
        let points = pieces(player.score.saturating_sub(player.bank));
        let nodes: Vec<Node> = ore.chain(points.map(|piece| Node::score(seat, piece))).collect();
        if !nodes.is_empty()
            && let Err(why) =
                self.game.submit(Sender::Operator, Queue::Tick, Command::bundle(nodes).nodes())
        {
            self.note(format!("seat {seat} keeps its old score: {why}"));
        }
    }

    /// Ends a player's part in the world. Its connection is left to the caller.
    pub(super) fn vacate(
        &mut self,
        seat: Seat,
        how: &str,
    ) -> Result<Option<ConnectionId>, MatchError> {
        self.game.leave(seat)?;
        self.note(format!("{} {how}", self.name_of(seat)));
        self.journal.edit_ledger().seats.remove(&seat.0);
        self.journal.await_batch();
        Ok(self.players.remove(&seat).and_then(|player| player.connection))
    }

    /// Gives a seat to a connection, and closes the one that had it.
    pub(super) fn attach(&mut self, seat: Seat, id: ConnectionId, secret: Digest) {
        let epoch = self.next_serial();
        let Some(player) = self.players.get_mut(&seat) else { return };
        if let Some(old) =
            player.connection.replace(id).and_then(|old| self.connections.get_mut(&old))
        {
            old.close(Cause::Replaced, "another connection has taken this seat");
        }
        if player.session.secret.as_ref() != Some(&secret) {
            let progress = Progress { epoch, done: 0 };
            player.session = Session { secret: Some(secret), progress, ..Session::default() };
            player.uploads.incoming = None;
            player.orders.iter_mut().for_each(|number| *number = 0);
        }
    }

    /// The open connection that holds a seat.
    pub(super) fn connection_of(&mut self, seat: Seat) -> Option<&mut Connection> {
        let connection = self.connections.get_mut(&self.players.get(&seat)?.connection?)?;
        Some(connection).filter(|connection| connection.stage == Stage::Seated(seat))
    }

    pub(super) fn send_to(&mut self, seat: Seat, own: Own) {
        if let Some(connection) = self.connection_of(seat) {
            connection.send_own(own);
        }
    }

    pub(super) fn name_of(&self, seat: Seat) -> &str {
        self.journal.ledger().seats.get(&seat.0).map_or(OPERATOR, |account| &account.name)
    }
}
