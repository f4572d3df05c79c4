//! Makes a new world in a data folder, or carries on the one that is there.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use orebit_core::abi::{Printable, Seat};
use orebit_core::{
    Entrant, HostError, Match, MatchError, Natives, Phase, Replay, ReplayError, ReplayWriter,
    Rerun, Script, ScriptRef,
};
use orebit_protocol::Cue;
use orebit_runtime::{Level, METER_VERSION, NEWEST_SEGMENT, Program, Runner, Source, Upload};

use crate::disk::{Disk, SystemDisk};
use crate::folder::{Folder, REGISTRY, SNAPSHOT};
use crate::hub::{Hub, Journal, LiveWorld, Segmenter, weather_of};
use crate::log_files::FoundLog;
use crate::plan::{conflict, misfit, plan_for, unclaimed};
use crate::registry::{self, Digest, SeatRegistry, StoredClock};
use crate::usage::ScriptUsage;
use crate::{Options, ServerError};

const DEFAULT_LEVEL: &str = "frontier";

/// Where a server's world came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// It is new.
    New,
    /// It carries on from a snapshot, with its scripts' memories.
    Snapshot,
    /// It carries on from the log alone, and its scripts start afresh.
    Log,
}

/// What a server found as it started.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// Where the world came from.
    pub origin: Origin,
    /// The level's name.
    pub level: String,
    /// Whether the options named a built-in level, and the world carries on with another build.
    pub keeps_other_build: bool,
    /// The latest tick.
    pub tick: u64,
    /// The tick on which the match ends for good, if it has one.
    pub last_tick: Option<u64>,
    /// How many seats have a player.
    pub players: usize,
    /// How many seats must still be claimed before the clock starts.
    pub awaited: usize,
    /// Whether the clock waits for the operator's `resume`.
    pub paused: bool,
    /// Ticks a second: the options', or else what the operator set in an earlier run.
    pub rate: u32,
    /// Whether a newcomer needs an invitation.
    pub invite_only: bool,
    /// The operator's token, if it is new. It is stored only as a hash.
    pub operator_token: Option<String>,
    /// What could not be carried on, and why.
    pub warnings: Vec<String>,
}

/// Locks the data folder, and gives a hub whose state the folder holds.
pub fn open(options: &Options, now: Instant) -> Result<(Hub, Folder, Opening), ServerError> {
    open_on(Arc::new(SystemDisk), options, now)
}

/// [`open`], on a disk of the caller's own.
pub fn open_on(
    disk: Arc<dyn Disk>,
    options: &Options,
    now: Instant,
) -> Result<(Hub, Folder, Opening), ServerError> {
    let mut folder = Folder::lock(options, disk)?;
    let bad_registry = |what: &str| ServerError::data(&folder.path_of(REGISTRY), what);
    let registry = folder.read(REGISTRY)?.map(|bytes| SeatRegistry::decode(&bytes));
    let registry = registry.transpose().map_err(|what| bad_registry(&what))?;
    let (token, digest) = registry::new_secret()?;
    let mut warnings = Vec::new();
    let (mut hub, origin) = match (folder.log.find()?, registry) {
        (Some(log), Some(mut registry)) => {
            if options.new_operator_token {
                registry.operator = digest;
            }
            carry_on(options, &mut folder, &log, registry, &mut warnings, now)?
        }
        (Some(_), None) => return Err(bad_registry("it is missing, so no player could be let in")),
        (None, Some(registry)) if !registry.seats.is_empty() => {
            return Err(ServerError::data(&folder.path_of(NEWEST_SEGMENT), "it is missing"));
        }
        (None, _) => (create(options, &folder, digest, now)?, Origin::New),
    };
    folder.write(hub.first_batch(now))?;
    let header = hub.game().header();
    let opening = Opening {
        origin,
        level: header.level.clone(),
        keeps_other_build: other_pack(options, hub.game()).is_some(),
        tick: hub.game().world().tick(),
        last_tick: Some(header.rules.ticks).filter(|&last| last != 0),
        players: hub.live().registry().seats.len(),
        awaited: hub.awaited(),
        paused: hub.live().registry().clock.paused,
        rate: hub.live().registry().clock.rate,
        invite_only: hub.live().registry().invite_only,
        operator_token: (origin == Origin::New || options.new_operator_token).then_some(token),
        warnings,
    };
    Ok((hub, folder, opening))
}

fn create(
    options: &Options,
    folder: &Folder,
    operator: Digest,
    now: Instant,
) -> Result<Hub, ServerError> {
    let wanted = &options.plan;
    let level =
        wanted.level.clone().map_or_else(|| Level::load(&options.sandbox, DEFAULT_LEVEL), Ok);
    let level = level.map_err(|error| MatchError::from(HostError(error.to_string())))?;
    let plan = plan_for(wanted, level.plan(wanted.seed.map_or_else(registry::random, Ok)?))?;
    let players = wanted.players.unwrap_or(level.spec.min_players);
    let game = Match::start(plan, level.script(), unclaimed(players))?;

    let mut journal =
        Journal::new(SeatRegistry::new(operator, players), folder.log.size.clone(), now);
    journal.add_module(level.program.code());
    let usage = ScriptUsage::new(game.header().rules.max_players, options);
    let weather = weather_of(game.world());
    let writer =
        ReplayWriter::new(game.header(), METER_VERSION, options.log_scripts).without_index();
    let runner = Runner::start_with(game, writer, Vec::new()).map_err(MatchError::from)?;
    let segmenter = Segmenter::new(options, 0, (0, 0), now);
    Hub::new(LiveWorld::new(runner, journal, segmenter, usage, options)?, weather, options, now)
}

/// The modules in a data folder, each compiled once.
struct ModuleCache<'a> {
    options: &'a Options,
    folder: &'a Folder,
    usage: ScriptUsage,
    programs: BTreeMap<Digest, Program>,
}

impl ModuleCache<'_> {
    fn program(&mut self, seat: Seat, digest: &Digest) -> Result<Program, HostError> {
        if !self.programs.contains_key(digest) {
            let Options { sandbox, admission, .. } = self.options;
            let failed = |cause: &dyn ToString| HostError(cause.to_string());
            let wasm = self.folder.module(digest).map_err(|error| failed(&error))?;
            let program = match seat {
                Seat::LEVEL => sandbox.load(&wasm).map_err(|error| failed(&error))?,
                _ => admission.readmit(sandbox, &Upload::Binary(wasm)).map_err(|it| failed(&it))?,
            };
            self.programs.insert(digest.clone(), program);
        }
        Ok(self.programs[digest].clone())
    }

    fn find(&mut self, seat: Seat, script: &ScriptRef) -> Result<Box<dyn Script>, HostError> {
        let hash = script.hash.ok_or_else(|| HostError("a script has no module".into()))?;
        let program = self.program(seat, &Digest::of_code(hash))?;
        Ok(self.usage.script(seat, &program))
    }

    /// The match as the snapshot has it.
    fn restore(&mut self) -> Result<(Match, Option<Cue>), String> {
        let file = self.folder.read(SNAPSHOT).map_err(|error| error.to_string())?;
        let file = file.ok_or("there is no snapshot")?;
        let (weather, bytes) = crate::snapshot::decode(&file).ok_or("the snapshot is damaged")?;
        let game = Match::restore(bytes, Natives::default(), |seat, it| self.find(seat, it));
        Ok((game.map_err(|error| error.to_string())?, weather))
    }

    /// Brings a restored match to the log's last tick, by its scripts themselves.
    fn catch_up(
        &mut self,
        (game, mut weather): (Match, Option<Cue>),
        replay: &Replay,
    ) -> Result<(Match, Option<Cue>), String> {
        let rerun = || -> Result<Match, ReplayError> {
            let mut rerun = Rerun::resume(replay, game, |seat, it| self.find(seat, it))?;
            while rerun.step(&mut ())? {
                weather = weather_of(rerun.game().world()).or(weather.take());
            }
            Ok(rerun.into_game())
        };
        let game =
            { rerun }().map_err(|error| format!("the snapshot does not fit the log: {error}"))?;
        Ok((game, weather))
    }
}

fn carry_on(
    options: &Options,
    folder: &mut Folder,
    log: &FoundLog,
    registry: SeatRegistry,
    warnings: &mut Vec<String>,
    now: Instant,
) -> Result<(Hub, Origin), ServerError> {
    let path = folder.path_of(NEWEST_SEGMENT);
    let bad_log = |error| ServerError::Log(path.clone(), error);
    let FoundLog { replay, first_tick, end } = log;
    if replay.meter() != METER_VERSION {
        let meter = format!("version {} of the fuel meter", replay.meter());
        return Err(bad_log(ReplayError::Newer(meter)));
    }
    let usage = ScriptUsage::new(replay.header().rules.max_players, options);
    let mut modules =
        ModuleCache { options, folder, usage: usage.clone(), programs: BTreeMap::new() };
    let restored = modules.restore();
    if let Ok((game, _)) = &restored {
        check_reach_of_damage(log, game, &registry).map_err(bad_log)?;
    }
    let (mut game, weather, origin) = match restored.and_then(|it| modules.catch_up(it, replay)) {
        Ok((game, weather)) => (game, weather, Origin::Snapshot),
        Err(why) => {
            warnings.push(format!("{why}, so every script starts afresh"));
            let game = Match::revive(replay, Natives::default(), |seat, it| modules.find(seat, it));
            match game {
                Err(ReplayError::Match(MatchError::Over)) => {
                    return Err(ServerError::Over(options.data.clone()));
                }
                game => (game.map_err(bad_log)?, None, Origin::Log),
            }
        }
    };
    if game.world().phase() != Phase::Running {
        return Err(ServerError::Over(options.data.clone()));
    }
    if let Some(what) = conflict(&options.plan, &game)? {
        return Err(ServerError::Conflict(options.data.clone(), what));
    }

    if end.kept >= options.limits.log_bytes {
        return Err(ServerError::LogFull(options.limits.log_bytes >> 20));
    }
    let writer =
        ReplayWriter::append(replay, game.world(), options.log_scripts).map_err(bad_log)?;
    let mut journal = Journal::new(registry, folder.log.size.clone(), now);
    // Each release rebuilds the built-ins, so their names cannot ask for one build.
    if let Some(level @ Level { program, spec, source, .. }) = other_pack(options, &game)
        && !matches!(source, Source::Builtin(_))
    {
        if let Some(what) = misfit(level, &game)? {
            let what = format!("this pack's level {what}");
            return Err(ServerError::Conflict(options.data.clone(), what));
        }
        game.load(Seat::LEVEL, Entrant::new(&spec.name, program.script()))?;
        journal.add_module(program.code());
        warnings.push("the level's pack has changed, and the new one carries on".into());
    }
    let runner = Runner::resume(game, writer, Vec::new());
    let segmenter =
        Segmenter::new(options, *first_tick, (end.kept, replay.last_tick() - first_tick), now);
    let live = LiveWorld::new(runner, journal, segmenter, usage, options)?;
    let mut hub = Hub::new(live, weather, options, now)?;
    hub.reconcile(|seat, name, bot| {
        let warn = |error| {
            warnings.push(format!("the bot of {} cannot be started: {error}", Printable(name)))
        };
        modules.program(seat, &bot.module).map_err(warn).ok()
    })?;
    // Only now, so that a refusal above leaves the file as it was.
    warnings.splice(..0, folder.log.carry_on(log)?);
    Ok((hub, origin))
}

/// Damage that runs to the log's end wipes out the marks of the writes that it covers. But a snapshot
/// is saved only after its tick is synced, so it can show that more than one write has gone.
fn check_reach_of_damage(
    log: &FoundLog,
    saved: &Match,
    registry: &SeatRegistry,
) -> Result<(), ReplayError> {
    let StoredClock { rate, configured_rate, .. } = registry.clock;
    let (kept, synced) = (log.replay.last_tick(), saved.world().tick());
    // A write has less than a second's ticks.
    let is_beyond_one_write =
        synced.saturating_sub(kept) > 2 * u64::from(rate.max(configured_rate));
    if log.end.is_damaged && is_beyond_one_write && saved.header() == log.replay.header() {
        let what = format!("it cannot be read after tick {kept}, though tick {synced} was written");
        return Err(ReplayError::Damaged(what));
    }
    Ok(())
}

/// The level that the options name, unless the match runs its very pack.
fn other_pack<'a>(options: &'a Options, game: &Match) -> Option<&'a Level> {
    let running = game.script(Seat::LEVEL).and_then(|it| it.hash);
    options.plan.level.as_ref().filter(|level| running != Some(level.program.code().hash()))
}
