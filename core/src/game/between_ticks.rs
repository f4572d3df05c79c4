//! What a host can do to a match between ticks. Whatever changes the match is logged.

use std::sync::Arc;

use orebit_abi::{Entry, Node, Printable, Queue, Rejection, Seat, Variant};

use super::driver::{self, Driver};
use super::{Entrant, Match, MatchError, list_levels};
use crate::command::{MetaEvent, Sender};
use crate::log::{Record, TickLog};
use crate::script::{Call, Natives, Role, check_arguments};
use crate::world::{Input, InputError, SeatError};

/// Gives a driver an entrant's script, or none, and logs it.
pub(super) fn install(driver: &mut Driver, log: &mut TickLog, entrant: Entrant) {
    let (seat, script) = (driver.seat(), entrant.into_script());
    if let Some((script, reference)) = &script {
        log.records.push(Record::Load(seat, reference.clone().into()));
        log.code.extend(script.code().map(|code| (seat, code)));
    } else if driver.script.is_some() {
        log.records.push(Record::Unload(seat));
    }
    driver.load(script);
}

impl Match {
    /// Seats a player. The level hears of it after the next tick.
    pub fn join(&mut self, seat: Seat, entrant: Entrant) -> Result<(), MatchError> {
        entrant.check()?;
        self.apply(Input::Join(seat, &entrant.name))?;
        install(&mut self.drivers[seat.index()], &mut self.log, entrant);
        Ok(())
    }

    /// Unseats a player, with its script.
    pub fn leave(&mut self, seat: Seat) -> Result<(), MatchError> {
        Ok(self.apply(Input::Leave(seat))?)
    }

    /// Changes the world from outside, and logs it. Only the match itself can play a tick.
    pub(crate) fn apply(&mut self, input: Input<'_>) -> Result<(), InputError> {
        self.open_log().or(Err(InputError::NotRunning))?;
        let world = Arc::make_mut(&mut self.world);
        match input {
            Input::Resolve(_) | Input::Step(_) | Input::Finish(_) => {
                return Err(InputError::NotRunning);
            }
            Input::Clear(sender) if world.queue_len(sender) == 0 => return Ok(()),
            _ => world.apply(input)?,
        }
        self.log.push(input);
        if let Input::Join(seat, name) = input {
            self.tally.give_seat(seat, name);
        }
        if let Input::Join(seat, _) | Input::Leave(seat) = input {
            self.add_drivers();
            self.drivers[seat.index()].vacate();
        }
        Ok(())
    }

    /// Gives each of the world's seats a driver.
    fn add_drivers(&mut self) {
        for seat in self.drivers.len() as u16..self.world.players.len() as u16 {
            self.drivers.push(Box::new(Driver::new(Seat(seat), &self.header, &self.natives)));
        }
    }

    /// Replaces a seat's script with a fresh one, and empties the old one's queue. An unscripted
    /// entrant unloads it. [`Seat::LEVEL`] takes a pack, which is configured again and carries on
    /// under the old rules and settings, without `prepare`.
    pub fn load(&mut self, seat: Seat, entrant: Entrant) -> Result<(), MatchError> {
        self.load_as(seat, entrant, false)
    }

    fn load_as(&mut self, seat: Seat, mut entrant: Entrant, heir: bool) -> Result<(), MatchError> {
        entrant.check()?;
        self.open_log()?;
        if !self.world.is_present(seat) || (seat == Seat::LEVEL && entrant.script.is_none()) {
            return Err(SeatError::Empty(seat).into());
        }
        if let Some(pack) = entrant.script.as_mut().filter(|_| seat == Seat::LEVEL) {
            // A pack that cannot list the level fails as it is configured, with its own cause.
            let levels = list_levels(&mut **pack).unwrap_or_default();
            if let Some(spec) = levels.into_iter().find(|spec| spec.name == self.level.name) {
                self.level.functions = spec.functions;
            }
        }
        install(&mut self.drivers[seat.index()], &mut self.log, entrant);
        if heir {
            self.drivers[seat.index()].replace_instance(true);
        }
        let world = Arc::make_mut(&mut self.world);
        driver::clear(world, &mut self.log, Sender::script_of(seat), Queue::Tick);
        if seat == Seat::LEVEL {
            let result = self.drivers[0].configure();
            self.broken = result.is_err();
            result.map_err(|stop| MatchError::of_level(self.world.next_tick(), stop))?;
        }
        Ok(())
    }

    /// A match round a world that a replay has just left, in which every script starts afresh.
    /// `scripts` has each seat that had one, in order from the level's, with its new one.
    #[cfg(feature = "store")]
    pub(crate) fn restart_all(
        mut self,
        scripts: impl IntoIterator<Item = (Seat, crate::log::ScriptRef, Option<Box<dyn crate::Script>>)>,
    ) -> Result<Self, MatchError> {
        self.add_drivers();
        // A re-run sees only that scripts were replaced, so all must be as a replacement leaves it.
        self.world.report(&mut self.news);
        self.drivers[0].receive(&self.news);
        self.open_log()?;
        for (seat, reference, script) in scripts {
            match script {
                Some(script) => self.load_as(seat, Entrant::recorded(&reference, script), true)?,
                None => {
                    self.log.records.push(Record::Unload(seat));
                    self.load(seat, Entrant::unscripted(""))?;
                }
            }
        }
        Ok(self)
    }

    /// Has a script watch a seat that has just been taken, until [`Self::promote`].
    #[cfg(feature = "store")]
    pub(crate) fn add_understudy(&mut self, seat: Seat, entrant: Entrant) {
        let driver = &mut self.drivers[seat.index()];
        driver.add_understudy(&self.header, &self.natives, entrant.into_script());
    }

    /// Gives a seat to its first understudy.
    #[cfg(feature = "store")]
    pub(crate) fn promote(&mut self, seat: Seat) -> Result<(), MatchError> {
        self.open_log()?;
        let driver = self.drivers.get_mut(seat.index()).filter(|_| self.world.is_present(seat));
        let new = driver.ok_or(SeatError::Empty(seat))?;
        let old = new.promote().ok_or(SeatError::Empty(seat))?;
        new.open_notes(&self.world);
        let (script, reference) = new.script.as_ref().ok_or(SeatError::Empty(seat))?;
        self.log.records.push(Record::Fork(seat, reference.clone().into()));
        self.log.code.extend(script.code().map(|code| (seat, code)));
        // The same bot carries on with its own queue. Another must not be held up by it.
        if old
            .script
            .is_none_or(|(_, old)| (old.hash, &old.params) != (reference.hash, &reference.params))
        {
            driver::clear(
                Arc::make_mut(&mut self.world),
                &mut self.log,
                Sender::Script(seat),
                Queue::Tick,
            );
        }
        Ok(())
    }

    /// Has a log's results stand in for a seat's native functions in the coming tick.
    #[cfg(feature = "store")]
    pub(crate) fn expect_results(&mut self, seat: Seat, log: &TickLog) {
        self.drivers[seat.index()].expect_results(&log.records);
    }

    /// Queues a command from a console or the operator. An instant one waits for the next tick or
    /// for [`Match::drain_instant`].
    pub fn submit(
        &mut self,
        sender: Sender,
        queue: Queue,
        command: &[Node],
    ) -> Result<(), Rejection> {
        if !sender.is_outside() {
            return Err(Rejection::Forbidden);
        }
        if queue == Queue::Instant {
            return Arc::make_mut(&mut self.world).submit(sender, queue, command);
        }
        self.apply(Input::Submit(sender, command)).map_err(|error| match error {
            InputError::Refused(_, rejection) => rejection,
            _ => Rejection::Absent,
        })
    }

    /// Empties a queue of a console or the operator.
    pub fn clear(&mut self, sender: Sender, queue: Queue) {
        if sender.is_outside() && self.open_log().is_ok() {
            driver::clear(Arc::make_mut(&mut self.world), &mut self.log, sender, queue);
        }
    }

    /// Runs the instant queues now. Nothing is hashed or logged.
    pub fn drain_instant(&mut self) -> Vec<MetaEvent> {
        Arc::make_mut(&mut self.world).drain_instant()
    }

    /// Calls a native function for a console or the operator, and submits its commands.
    pub fn call_native(&mut self, role: Role, name: &str, args: &[Variant]) -> Variant {
        let natives: &Natives = &self.natives;
        let answer = || natives.answer(&self.world, role, name.as_bytes(), &Variant::encode(args));
        let result = self.times.time(role.seat(), answer);
        for (queue, bytes) in &result.commands {
            let command: Vec<Node> =
                bytes.chunks_exact(Node::BYTES).map(bytemuck::pod_read_unaligned).collect();
            if let Err(rejection) = self.submit(Sender::console_of(role.seat()), *queue, &command) {
                return Variant::Error(format!("{name}: {rejection}"));
            }
        }
        first_variant(&result.value)
    }

    /// Calls a function that the level publishes. A wrong name, count or type gives an error value.
    pub fn call_level(&mut self, name: &str, args: &[Variant]) -> Result<Variant, MatchError> {
        let Some(spec) = self.level.functions.iter().find(|spec| spec.name == name) else {
            return Ok(Variant::Error(format!(
                "the level has no function named `{}`",
                Printable(name)
            )));
        };
        if let Err(error) = check_arguments(spec, args) {
            return Ok(Variant::Error(error));
        }
        let request = Variant::encode(&[&[Variant::Text(name.into())], args].concat());
        if request.len() > Call::MAX_NATIVE_BYTES {
            return Err(MatchError::TooLong("a call of the level", Call::MAX_NATIVE_BYTES));
        }
        self.request(request)
    }

    pub(crate) fn request(&mut self, request: Vec<u8>) -> Result<Variant, MatchError> {
        self.open_log()?;
        self.log.records.push(Record::Request(request.clone()));
        self.drivers[0].call.request = request;
        let result = self.direct(Entry::Call);
        self.broken = result.is_err();
        result?;
        let level = &mut self.drivers[0];
        level.call.request.clear();
        level.commit(Arc::make_mut(&mut self.world), &mut self.log);
        Ok(first_variant(&level.call.reply))
    }
}

fn first_variant(bytes: &[u8]) -> Variant {
    match Variant::decode(bytes) {
        Ok(list) => list.into_iter().next().unwrap_or_default(),
        Err(_) => Variant::Error("the reply is not a variant".into()),
    }
}
