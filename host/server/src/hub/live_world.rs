//! The match and the registry of its seats, which change together and reach the disk together.

use std::time::Instant;

use orebit_core::abi::{Command, EventKind, Node, Printable, Queue, Seat};
use orebit_core::{Entrant, Match, MatchError, ReplayWriter, Sender, SnapshotError, Summary};
use orebit_protocol::Cue;
use orebit_runtime::{METER_VERSION, Program, Runner, ThreadPool, segment_name};

use super::denial::{Denial, refuse};
use super::journal::Journal;
use super::segmenter::Segmenter;
use crate::folder::Batch;
use crate::registry::{self, Digest, SeatRegistry, StoredBot, StoredClock, Voided};
use crate::snapshot::Snapshot;
use crate::usage::ScriptUsage;
use crate::{Options, ServerError};

const MAX_INVITATIONS: usize = 4096;
const IN_MEMORY: &str = "a write to memory cannot fail";

/// A bot as the registry lists it, and its compiled module.
pub(super) type Bot = (StoredBot, Program);

pub(crate) struct LiveWorld {
    /// It records to memory, from where the batches take the log.
    runner: Runner<Vec<u8>>,
    workers: ThreadPool,
    journal: Journal,
    segmenter: Segmenter,
    logs_scripts: bool,
    /// The world can be a tick ahead of it, if that tick has failed.
    recorded_tick: u64,
    /// The tick from which this run of the server carried the world on.
    started_tick: u64,
    usage: ScriptUsage,
    snapshot_tick: Option<u64>,
    /// For whoever runs the server.
    notes: Vec<String>,
}

impl LiveWorld {
    pub fn new(
        runner: Runner<Vec<u8>>,
        journal: Journal,
        segmenter: Segmenter,
        usage: ScriptUsage,
        options: &Options,
    ) -> Result<Self, ServerError> {
        let workers = ThreadPool::new(options.threads).map_err(ServerError::System)?;
        Ok(Self {
            recorded_tick: runner.game().world().tick(),
            started_tick: runner.game().world().tick(),
            runner,
            workers,
            journal,
            segmenter,
            logs_scripts: options.log_scripts,
            usage,
            snapshot_tick: None,
            notes: Vec::new(),
        })
    }

    pub fn game(&self) -> &Match {
        self.runner.game()
    }

    pub fn game_mut(&mut self) -> &mut Match {
        self.runner.game_mut()
    }

    pub fn runner(&mut self) -> &mut Runner<Vec<u8>> {
        &mut self.runner
    }

    pub fn journal(&mut self) -> &mut Journal {
        &mut self.journal
    }

    pub fn registry(&self) -> &SeatRegistry {
        self.journal.registry()
    }

    pub fn usage(&self) -> &ScriptUsage {
        &self.usage
    }

    pub fn started_tick(&self) -> u64 {
        self.started_tick
    }

    pub fn log_bytes(&self) -> u64 {
        self.journal.log_bytes()
    }

    /// The result so far. The log names the seats that a level was built with before anyone has them.
    pub fn summary(&self) -> Summary {
        let mut summary = self.game().summary();
        for (standing, seat) in summary.players.iter_mut().zip(1..) {
            if let Some(account) = self.registry().seats.get(&seat) {
                standing.name.clone_from(&account.name);
            }
        }
        summary
    }

    pub fn note(&mut self, text: String) {
        self.notes.push(format!("[{}] {}", self.game().world().tick(), Printable(&text)));
    }

    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    pub fn step(&mut self, now: Instant) -> Result<(), MatchError> {
        self.runner.step_with(&mut self.workers)?;
        self.journal.add_tick();
        self.recorded_tick = self.game().world().tick();
        if self.recorded_tick == self.segmenter.first_tick() {
            // So that a restart needs no older segment.
            self.snapshot_tick = None;
        } else if self.segmenter.is_due(now) && !self.game().is_over() {
            self.start_segment(now);
        }
        Ok(())
    }

    fn start_segment(&mut self, now: Instant) {
        let previous = segment_name(self.segmenter.first_tick());
        let writer =
            ReplayWriter::following(&previous, self.game(), METER_VERSION, self.logs_scripts);
        let rest = self.runner.change_file(writer.without_index(), Vec::new()).expect(IN_MEMORY);
        self.journal.add_log(rest.unwrap_or_default());
        self.segmenter.start(self.game().world().next_tick(), now);
    }

    pub fn take_batch(&mut self, now: Instant) -> Batch {
        self.runner.flush().expect(IN_MEMORY);
        let log = self.runner.out().map(std::mem::take);
        self.close_batch(log.unwrap_or_default(), now)
    }

    /// The batch with the end record.
    pub fn take_last_batch(&mut self, now: Instant) -> Batch {
        let log = self.runner.close().expect(IN_MEMORY);
        self.close_batch(log.unwrap_or_default(), now)
    }

    fn close_batch(&mut self, log: Vec<u8>, now: Instant) -> Batch {
        let (log, next_segment) = self.segmenter.sort(log, self.recorded_tick);
        self.journal.add_log(log);
        self.journal.take_batch(next_segment, now)
    }

    pub fn is_snapshot_due(&self, period: u64) -> bool {
        let tick = self.game().world().tick();
        self.snapshot_tick.is_none_or(|last| tick >= last.saturating_add(period))
    }

    pub fn snapshot(&mut self, weather: Option<Cue>) {
        match self.game_mut().capture() {
            Err(SnapshotError::MidTick) => return,
            Err(error) => self.note(format!("no snapshot was taken: {error}")),
            Ok(game) => {
                let seats = (0..=self.game().world().players().len() as u16).map(Seat);
                let running = seats.filter_map(|seat| self.game().script(seat)?.hash);
                // A bot that could not be started stays in the registry, for the next try.
                let listed = self.registry().accounts().filter_map(|(_, it)| it.bot.as_ref());
                let modules = running
                    .map(Digest::of_code)
                    .chain(listed.map(|it| it.module.clone()))
                    .collect();
                self.journal.add_snapshot(Snapshot { game, weather, modules });
            }
        }
        self.snapshot_tick = Some(self.game().world().tick());
    }

    /// Makes an invitation.
    pub(super) fn invite(&mut self) -> Result<String, Denial> {
        if !self.registry().invite_only {
            return refuse("this server needs no invitations: anyone who can reach it can join");
        }
        if self.registry().invitations.len() >= MAX_INVITATIONS {
            return refuse(format!("{MAX_INVITATIONS} invitations are unused already"));
        }
        let (secret, digest) = registry::new_secret()?;
        self.journal.edit_registry().invitations.insert(digest);
        Ok(secret)
    }

    /// Replaces a seat's token, and gives the new one.
    pub fn reissue_token(&mut self, seat: Seat) -> Result<String, ServerError> {
        let (token, digest) = registry::new_secret()?;
        self.journal.edit_registry().note_void_token(seat, Voided::Replaced);
        self.journal.edit_registry().seats.entry(seat.0).and_modify(|it| it.token = digest);
        self.end_claim(seat);
        self.note(format!("the seat of {} has a new token", self.registry().name_of(seat)));
        Ok(token)
    }

    /// Sends the clock to the disk if it has changed, and says whether it has.
    pub fn store_clock(&mut self, clock: StoredClock) -> bool {
        let has_changed = self.registry().clock != clock;
        if has_changed {
            self.journal.edit_registry().clock = clock;
            self.journal.await_batch();
        }
        has_changed
    }

    /// From now on only its token opens a seat, and not the session that asked for it.
    pub fn end_claim(&mut self, seat: Seat) {
        if self.registry().seats.get(&seat.0).is_some_and(|account| account.claim.is_some()) {
            self.journal.edit_registry().seats.entry(seat.0).and_modify(|it| it.claim = None);
        }
    }

    /// A seat for a newcomer, or why there is none.
    pub fn free_seat(&self) -> Result<Seat, &'static str> {
        if let Some(&seat) = self.registry().unclaimed.first() {
            return Ok(Seat(seat));
        }
        let world = self.game().world();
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
    pub fn join(&mut self, seat: Seat, name: &str) -> Result<(), MatchError> {
        if !self.game().world().is_present(seat) {
            self.game_mut().join(seat, Entrant::unscripted(name))?;
            self.clear_score(seat);
        }
        Ok(())
    }

    /// The core leaves a seat its ore and points, which a newcomer has not earned.
    fn clear_score(&mut self, seat: Seat) {
        let Some(player) = self.game().world().players().nth(seat.index() - 1) else { return };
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
        let from_bank = if self.game().world().rules().bank_scores { player.bank } else { 0 };
        let points = pieces(player.score.saturating_sub(from_bank));
        let nodes: Vec<Node> = ore.chain(points.map(|piece| Node::score(seat, piece))).collect();
        if !nodes.is_empty()
            && let Err(why) = self.game_mut().submit(
                Sender::Operator,
                Queue::Tick,
                Command::bundle(nodes).nodes(),
            )
        {
            self.note(format!("seat {seat} keeps its old score: {why}"));
        }
    }

    pub fn leave(&mut self, seat: Seat, why: Voided) -> Result<(), MatchError> {
        self.game_mut().leave(seat)?;
        let how = if why == Voided::Kicked { "was removed" } else { "left" };
        self.note(format!("{} {how}", self.registry().name_of(seat)));
        let registry = self.journal.edit_registry();
        registry.note_void_token(seat, why);
        registry.seats.remove(&seat.0);
        registry.consoles.remove(&seat.0);
        self.journal.await_batch();
        Ok(())
    }

    /// Takes out of the match the seats that the registry no longer lists.
    pub fn drop_unlisted_seats(&mut self) -> Result<(), MatchError> {
        let last = self.game().world().players().len() as u16;
        for seat in 1..=last {
            let SeatRegistry { seats, unclaimed, .. } = self.registry();
            let is_listed = seats.contains_key(&seat) || unclaimed.contains(&seat);
            if self.game().world().is_present(Seat(seat)) && !is_listed {
                self.game_mut().leave(Seat(seat))?;
            }
        }
        Ok(())
    }

    /// Keeps what has just happened to a seat's bot, for its player.
    pub fn note_bot_change(&mut self, seat: Seat, what: String) {
        let change = Some((self.game().world().tick(), what));
        self.journal.edit_registry().seats.entry(seat.0).and_modify(|it| it.bot_change = change);
    }

    /// Replaces a seat's bot, or takes it away.
    pub fn set_bot(&mut self, seat: Seat, new: Option<&Bot>) -> Result<(), MatchError> {
        let entrant = new.map_or(Entrant::unscripted(""), |(bot, program)| {
            self.journal.add_module(program.code());
            let mut script = self.usage.script(seat, program);
            script.use_meter(bot.meter);
            let entrant = Entrant::new(&bot.name, script);
            bot.params.iter().fold(entrant, |entrant, (name, value)| entrant.param(name, value))
        });
        self.game_mut().load(seat, entrant)?;
        if let Some(account) = self.journal.edit_registry().seats.get_mut(&seat.0) {
            account.bot = new.map(|(bot, _)| bot.clone());
        }
        self.journal.await_batch();
        Ok(())
    }
}
