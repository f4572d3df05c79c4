//! One seat's script from tick to tick: its budget, its lateness, its faults and its restarts.

use std::sync::Arc;

use orebit_abi::{Entry, Queue, Rejection, Rules, Seat, Setup};

use crate::command::Sender;
use crate::log::{Header, Record, ScriptRef, TickLog};
use crate::observer::Observer;
use crate::random;
use crate::script::{Call, Fault, Grant, HostError, Natives, Notes, Outbox, Script, Stop};
#[cfg(feature = "store")]
use crate::trace::TraceRecorder;
use crate::view::News;
use crate::world::{Input, World};

/// When a script is next called, and what is owed to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "store", derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize))]
pub(crate) struct Schedule {
    /// Whether the instance has run. Its first call gets a full observation.
    pub started: bool,
    /// Whether it takes over from another instance.
    pub restarted: bool,
    /// Whether it has faulted, and waits for its restart.
    pub down: bool,
    /// The first tick on which it may be called.
    pub ready_at: u64,
    /// The tick on which its latest call's commands enter their queues.
    pub apply_at: Option<u64>,
}

/// A script, and how the log names it.
pub(crate) type NamedScript = (Box<dyn Script>, ScriptRef);

pub(crate) struct Driver {
    pub script: Option<NamedScript>,
    /// The scripts that take the seat over later, in order. Until then each is shown the seat's
    /// observations, and its commands go nowhere.
    pub understudies: Vec<Self>,
    pub call: Call,
    pub news: News,
    pub schedule: Schedule,
    /// What its calls in this tick add to the log.
    pub records: Vec<Record>,
    pub fault: Option<Fault>,
    /// Whether the host gave up on its call in this tick.
    pub overdue: bool,
    #[cfg(feature = "store")]
    pub trace: Option<Box<TraceRecorder>>,
    setup: Setup,
}

impl Driver {
    pub fn new(seat: Seat, header: &Header, natives: &Arc<Natives>) -> Self {
        let mut setup = Setup::default();
        setup.seat = seat;
        setup.players = header.players;
        setup.seed = random::script_seed(header.seed, seat);
        setup.level.clone_from(&header.level);
        setup.settings.clone_from(&header.settings);
        let mut driver = Self::with_setup(setup);
        driver.call.map = header.map.clone().filter(|_| seat == Seat::LEVEL);
        driver.call.natives = Some(natives.clone());
        driver
    }

    /// A driver that knows only what its script is told.
    pub fn with_setup(setup: Setup) -> Self {
        let mut call = Call::worldless();
        call.seat = setup.seat;
        call.seed = setup.seed;
        Self {
            script: None,
            understudies: Vec::new(),
            call,
            news: News::default(),
            schedule: Schedule::default(),
            records: Vec::new(),
            fault: None,
            overdue: false,
            #[cfg(feature = "store")]
            trace: None,
            setup,
        }
    }

    pub fn seat(&self) -> Seat {
        self.call.seat
    }

    /// Forgets all of the player who had the seat.
    pub fn vacate(&mut self) {
        self.load(None);
        #[cfg(feature = "store")]
        self.trace.take();
    }

    /// Takes a fresh script, or none, and forgets the old one's late commands.
    pub fn load(&mut self, script: Option<NamedScript>) {
        let restarted = self.script.is_some();
        self.script = script;
        self.replace_instance(restarted);
        // An understudy starts over whenever its seat's script does, or it could not play as that did.
        self.understudies.iter_mut().for_each(|understudy| understudy.replace_instance(restarted));
    }

    #[cfg(feature = "store")]
    pub fn add_understudy(
        &mut self,
        header: &Header,
        natives: &Arc<Natives>,
        script: Option<NamedScript>,
    ) {
        let understudy = Self::new(self.seat(), header, natives);
        self.understudies.push_mut(understudy).load(script);
    }

    /// Hands the seat to the next understudy, if there is one, and gives the driver that had it.
    #[cfg(feature = "store")]
    pub fn promote(&mut self) -> Option<Self> {
        let mut heir = (!self.understudies.is_empty()).then(|| self.understudies.remove(0))?;
        heir.understudies = std::mem::take(&mut self.understudies);
        heir.call.recorded = std::mem::take(&mut self.call.recorded);
        Some(std::mem::replace(self, heir))
    }

    /// Starts over as a newly loaded script does: a bot with none of the old one's news.
    pub fn replace_instance(&mut self, restarted: bool) {
        self.start_over(restarted);
        if self.seat() != Seat::LEVEL {
            self.news.clear();
        }
    }

    /// Makes the next call a fresh instance's first.
    pub fn start_over(&mut self, restarted: bool) {
        if let Some((script, _)) = &mut self.script {
            script.reset();
        }
        self.call.outboxes.iter_mut().for_each(Outbox::empty);
        self.call.observer = Observer::default();
        self.schedule = Schedule { restarted, ..Schedule::default() };
        self.encode_setup();
    }

    pub fn encode_setup(&mut self) {
        self.setup.params =
            self.script.as_ref().map(|(_, script)| script.params.clone()).unwrap_or_default();
        self.setup.restarted = self.schedule.restarted;
        self.call.setup = self.setup.encode();
    }

    /// Restarts a script that has sat out its fault, and says whether it did.
    pub fn restart_if_due(&mut self, tick: u64) -> bool {
        let due = self.schedule.down && tick >= self.schedule.ready_at;
        if due {
            self.start_over(true);
        }
        due
    }

    /// Keeps its seat's part of a tick's news for the next call. An instance that has not started
    /// gets only the latest.
    pub fn receive(&mut self, by_seat: &[News]) {
        let Some(news) = by_seat.get(self.seat().index()) else { return };
        if !self.schedule.started {
            self.news.clear();
        }
        self.news.append(news);
        self.understudies.iter_mut().for_each(|understudy| understudy.receive(by_seat));
    }

    pub fn is_due(&self, tick: u64) -> bool {
        self.script.is_some() && tick >= self.schedule.ready_at
    }

    /// Forgets the last tick's notes, and grants a new allowance.
    pub fn open_notes(&mut self, world: &World) {
        self.open_notes_under(world.rules());
    }

    pub fn open_notes_under(&mut self, rules: &Rules) {
        self.call.notes = Notes::default();
        self.call.note_bytes_left = rules.log_bytes as usize;
    }

    /// Shows a bot the world, gives it its turn, and schedules what follows.
    pub fn think(&mut self, world: &Arc<World>) -> Result<(), HostError> {
        let (rules, tick) = (world.rules(), world.next_tick());
        let fresh = self.observe(world, Grant::for_bot(rules, world.fleet(self.seat())));
        #[cfg(feature = "store")]
        if let (Some(trace), Some(script)) = (&mut self.trace, &mut self.script) {
            trace.before_turn(tick, script, &self.call, fresh);
        }
        let result = self.take_turn(fresh, Some(world));
        #[cfg(feature = "store")]
        if let Some(trace) = &mut self.trace {
            trace.after_turn(world, &self.call, &self.records, result.as_ref().err());
        }
        match result {
            Ok(late) => self.delay(tick, late),
            Err(Stop::Host(error)) => return Err(error),
            Err(Stop::Overdue) => self.overdue = true,
            Err(Stop::Fault(fault)) => {
                self.start_over(true);
                self.schedule.down = true;
                self.schedule.ready_at = tick.saturating_add(rules.restart_ticks.into());
                self.fault = Some(fault);
            }
        }
        Ok(())
    }

    /// A bot's turn: `init` if it is fresh, and then `tick`. Says how many ticks late it is.
    pub fn take_turn(&mut self, fresh: bool, world: Option<&Arc<World>>) -> Result<u8, Stop> {
        let mut result = Ok(0);
        if fresh {
            let Grant { budget, cap, .. } = self.call.grant;
            self.call.grant.budget = cap;
            result = self.invoke(Entry::Init, world);
            self.call.grant.budget = budget;
        }
        result = result.and_then(|_| self.invoke(Entry::Tick, world));
        if let Err(Stop::Fault(fault)) = &mut result {
            // Or any bot could pass its fault off as the user's mistake, and stop a match.
            fault.refused &= !self.setup.params.is_empty();
        }
        result
    }

    /// Holds back the commands of a call on `tick`, and the next call.
    pub fn delay(&mut self, tick: u64, late: u8) {
        let apply_at = tick.saturating_add(late.into());
        self.schedule.apply_at = Some(apply_at);
        self.schedule.ready_at = apply_at.saturating_add(1);
    }

    /// Has a fresh level read its setup and its map, and reply with its rules.
    pub fn configure(&mut self) -> Result<(), Stop> {
        let map_bytes = self.call.map.as_ref().map_or(0, |map| map.len());
        self.call.grant = Grant::for_level(&Rules::default(), map_bytes);
        self.invoke(Entry::Configure, None).map(drop)
    }

    /// A call of the level, which is never late. An outside call and `resolve` leave the news for
    /// the next tick.
    pub fn direct(&mut self, entry: Entry, world: &Arc<World>) -> Result<(), Stop> {
        let grant = Grant::for_level(world.rules(), world.grid.area());
        if matches!(entry, Entry::Call | Entry::Resolve) {
            let news = (entry == Entry::Resolve).then(|| world.news_for_resolve());
            self.call.grant = grant;
            self.call.observer.observe(
                world,
                Seat::LEVEL,
                grant.budget,
                &news.unwrap_or_default(),
                false,
            );
        } else {
            self.observe(world, grant);
        }
        self.schedule.apply_at = Some(0);
        self.invoke(entry, Some(world)).map(drop)
    }

    /// Builds the observation, and says whether it is the instance's first.
    fn observe(&mut self, world: &World, grant: Grant) -> bool {
        let fresh = !std::mem::replace(&mut self.schedule.started, true);
        self.call.grant = grant;
        self.call.observer.observe(world, self.call.seat, grant.budget, &self.news, fresh);
        self.news.clear();
        fresh
    }

    /// Runs one export and notes it for the log. Says how many ticks late it is.
    pub fn invoke(&mut self, entry: Entry, world: Option<&Arc<World>>) -> Result<u8, Stop> {
        let (seat, call) = (self.call.seat, &mut self.call);
        let Some((script, _)) = &mut self.script else { return Ok(0) };
        call.begin(world.cloned());
        let result = script.run(entry, call);
        call.world = None;
        self.records
            .extend(call.results.drain(..).map(|result| Record::Native(seat, result.into())));
        // The counter is lost in a trap, so every fault costs the same.
        let (fuel, fault) = match &result {
            Ok(()) => (call.fuel_used.min(call.grant.cap), None),
            Err(Stop::Fault(fault)) => (call.grant.cap, Some(fault.kind)),
            Err(Stop::Host(_) | Stop::Overdue) => return result.map(|()| 0),
        };
        let late =
            if fault.is_some() { 0 } else { (fuel.saturating_sub(1) / call.grant.budget) as u8 };
        self.records.push(Record::Call { seat, entry, fuel, late, fault });
        result.map(|()| late)
    }

    /// Whether the latest call's commands are due on `tick`. They are due only once.
    pub fn take_due(&mut self, tick: u64) -> bool {
        self.schedule.apply_at.take_if(|apply_at| *apply_at <= tick).is_some()
    }

    /// Unloads a script whose call was given up. A call changes nothing but its own driver, so all
    /// can be put as if that had been done at `start` in the log, before the tick's restarts.
    pub fn withdraw(&mut self, world: &mut World, log: &mut TickLog, start: usize) {
        let (seat, sender) = (self.seat(), Sender::Script(self.seat()));
        let mut later = log.records.split_off(start);
        let was_cleared = later.contains(&Record::Clear(sender));
        later.retain(|record| ![Record::Restart(seat), Record::Clear(sender)].contains(record));
        log.records.push(Record::Unload(seat));
        log.records.extend(was_cleared.then_some(Record::Clear(sender)));
        clear(world, log, sender, Queue::Tick);
        log.records.append(&mut later);
        self.records.clear();
        self.overdue = false;
        self.load(None);
    }

    /// Logs this tick's calls, and queues the commands that are due.
    pub fn commit(&mut self, world: &mut World, log: &mut TickLog) {
        let (seat, sender) = (self.seat(), Sender::script_of(self.seat()));
        log.records.append(&mut self.records);
        log.faults.extend(self.fault.take().map(|fault| (seat, fault)));
        if !self.take_due(world.next_tick()) {
            return;
        }
        for (&queue, outbox) in Queue::ALL.iter().zip(&mut self.call.outboxes) {
            let is_answer = queue == Queue::Tick && world.is_resolving();
            if outbox.clear && !is_answer {
                clear(world, log, sender, queue);
            }
            for command in outbox.commands() {
                let (taken, input) = if is_answer {
                    (world.add_resolution(command), Input::Resolve(command))
                } else {
                    (world.submit_checked(sender, queue, command), Input::Submit(sender, command))
                };
                // A late command can find less room than it was promised, if the fleet has shrunk.
                match taken {
                    Ok(()) if queue == Queue::Tick => log.push(input),
                    Ok(()) => {}
                    Err(_) => {
                        self.call.rejection = self.call.rejection.or(Some(Rejection::QueueFull))
                    }
                }
            }
            outbox.empty();
        }
    }

    /// An understudy's turn. It hears what the seat's own script heard from native functions, and
    /// its commands go nowhere.
    pub fn rehearse(&mut self, world: &Arc<World>, records: &[Record]) -> Result<(), HostError> {
        let tick = world.next_tick();
        self.restart_if_due(tick);
        if self.is_due(tick) && world.is_present(self.seat()) {
            self.open_notes(world);
            self.expect_results(records);
            self.think(world)?;
        }
        self.records.clear();
        self.fault = None;
        if self.take_due(tick) {
            self.call.outboxes.iter_mut().for_each(Outbox::empty);
        }
        Ok(())
    }

    /// Has this seat's logged results stand in for the native functions.
    pub fn expect_results(&mut self, records: &[Record]) {
        let seat = self.seat();
        self.call.recorded.clear();
        self.call.recorded.extend(records.iter().filter_map(|record| match record {
            Record::Native(caller, result) if *caller == seat => Some((**result).clone()),
            _ => None,
        }));
    }
}

/// Empties a queue, and logs it if that changed the state.
pub(crate) fn clear(world: &mut World, log: &mut TickLog, sender: Sender, queue: Queue) {
    if queue == Queue::Tick && world.queue_len(sender) > 0 {
        log.records.push(Record::Clear(sender));
    }
    world.clear(sender, queue);
}
