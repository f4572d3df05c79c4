//! One environment's match, in which some seats take their orders from outside.
//!
//! Those orders are a console's, so the replay needs no script of theirs to be run again.

use anyhow::{Context, ensure};
use orebit_core::abi::{Command, EntityId, EventKind, Observation, Queue, Rules, Seat, Verdict};
use orebit_core::{Entrant, Match, Observer, Replay, Sender};
use orebit_policy::{Action, Policy, Shape, View};
use orebit_runtime::{Bot, Runner};

use crate::game::Game;

/// What is counted for each robot on each step.
pub const EVENTS: [&str; 7] = ["mined", "banked", "spent", "dealt", "hurt", "died", "failed"];
const MINED: usize = 0;
const BANKED: usize = 1;
const SPENT: usize = 2;
const DEALT: usize = 3;
const HURT: usize = 4;
const DIED: usize = 5;
const FAILED: usize = 6;

/// What is told of each agent on each step.
pub const STATUS: [&str; 8] =
    ["reward", "terminated", "truncated", "seat", "tick", "score", "rank", "verdict"];
pub const VERDICTS: [&str; 4] = ["", "finished", "won", "lost"];

/// What every episode of an environment has in common.
pub struct Setting {
    pub game: Game,
    /// From seat 1. An agent's seat has no bot.
    pub seats: Vec<Option<Bot>>,
    /// Whether the seed moves the agent from the first seat to another.
    pub takes_turns: bool,
    pub shape: Shape,
    pub is_recorded: bool,
    /// The rules that gave the arrays their shapes, and what follows from them.
    pub rules: Rules,
    pub actions: Vec<Action>,
}

impl Setting {
    pub fn entrants(seats: &[Option<Bot>]) -> Vec<Entrant> {
        let entrant =
            |bot: &Option<Bot>| bot.as_ref().map_or(Entrant::unscripted("agent"), Bot::entrant);
        seats.iter().map(entrant).collect()
    }

    pub fn agent_count(&self) -> usize {
        self.seats.iter().filter(|bot| bot.is_none()).count()
    }

    fn seats_for(&self, seed: u64) -> Vec<Option<Bot>> {
        let mut seats = self.seats.clone();
        if self.takes_turns {
            seats[..=(seed % self.seats.len() as u64) as usize].rotate_left(1);
        }
        seats
    }
}

/// One agent's part of each array.
pub struct Outputs<'a> {
    /// Empty if it is not wanted.
    pub map: &'a mut [u8],
    pub windows: &'a mut [u8],
    pub robots: &'a mut [f32],
    pub globals: &'a mut [f32],
    pub mask: &'a mut [bool],
    pub events: &'a mut [i32],
    pub status: &'a mut [i64],
}

struct Agent {
    seat: Seat,
    view: View,
}

pub struct Episode {
    runner: Runner<Vec<u8>>,
    agents: Vec<Agent>,
    observer: Observer,
    /// The replay, once the match is over.
    file: Option<Vec<u8>>,
}

impl Episode {
    pub fn start(setting: &Setting, seed: u64) -> anyhow::Result<Self> {
        let seats = setting.seats_for(seed);
        let game = setting.game.start(seed, Setting::entrants(&seats))?;
        let rules = game.world().rules();
        let Rules { width, height, .. } = setting.rules;
        ensure!(
            *rules == setting.rules
                || (rules.width, rules.height) == (width, height)
                    && Policy::describe(rules) == Policy::describe(&setting.rules),
            "the level gives seed {seed} another size of map, or other kinds, so its arrays have no fixed shape"
        );
        let agent = |seat| Agent { seat, view: View::new(rules, seat, setting.shape) };
        let agents = seats
            .iter()
            .zip(1..)
            .filter(|(bot, _)| bot.is_none())
            .map(|(_, seat)| agent(Seat(seat)))
            .collect();
        let runner =
            Runner::start(game, setting.is_recorded.then(Vec::new), true)?.checking_parameters();
        let mut episode = Self { runner, agents, observer: Observer::default(), file: None };
        (0..episode.agents.len()).for_each(|agent| episode.look(agent, true));
        Ok(episode)
    }

    pub fn game(&self) -> &Match {
        self.runner.game()
    }

    fn look(&mut self, agent: usize, is_first: bool) {
        let (game, Agent { seat, view }) = (self.runner.game(), &mut self.agents[agent]);
        let none = Default::default();
        self.observer.observe(game.world(), *seat, 0, game.news(*seat).unwrap_or(&none), is_first);
        view.update(&Observation::parse(self.observer.bytes()).expect("the core writes it whole"));
    }

    /// Plays a tick. `choices` has a place among the actions for each slot of each agent.
    pub fn step(
        &mut self,
        setting: &Setting,
        choices: &[i64],
        outputs: &mut [Outputs<'_>],
    ) -> anyhow::Result<()> {
        let choices = choices.chunks(setting.shape.slots);
        for ((Agent { seat, view }, choices), out) in
            self.agents.iter().zip(choices).zip(&mut *outputs)
        {
            out.events.fill(0);
            let mut orders = Vec::new();
            for (slot, &choice) in
                choices.iter().enumerate().filter(|&(slot, _)| view.is_filled(slot))
            {
                let is_allowed = view.order(slot, setting.actions[choice as usize], &mut orders);
                out.events[slot * EVENTS.len() + FAILED] = (!is_allowed).into();
            }
            if !orders.is_empty() {
                let bundle = Command::bundle(orders);
                let queued = self.runner.game_mut().submit(
                    Sender::Console(*seat),
                    Queue::Tick,
                    bundle.nodes(),
                );
                queued.map_err(|why| {
                    anyhow::anyhow!("the level's rules refuse seat {seat}'s orders: {why}")
                })?;
            }
        }
        self.runner.step()?;
        for (agent, out) in outputs.iter_mut().enumerate() {
            let before = self.agents[agent].view.score();
            self.count_events(agent, out.events);
            self.look(agent, false);
            self.write(setting, agent, before, out);
        }
        Ok(())
    }

    /// Writes how things stand, with no reward and no events.
    pub fn show(&self, setting: &Setting, outputs: &mut [Outputs<'_>]) {
        for (agent, out) in outputs.iter_mut().enumerate() {
            out.events.fill(0);
            self.write(setting, agent, self.agents[agent].view.score(), out);
        }
    }

    /// Counts by the slots that the actions were for, and only what the seat was told.
    fn count_events(&self, agent: usize, out: &mut [i32]) {
        let Agent { seat, view } = &self.agents[agent];
        let Some(news) = self.game().news(*seat) else { return };
        let mut add = |id: EntityId, column: usize, amount: i32| {
            if let Some(count) = view.slot_of(id).map(|slot| &mut out[slot * EVENTS.len() + column])
            {
                *count = count.saturating_add(amount);
            }
        };
        for event in &news.events {
            match event.kind() {
                Some(EventKind::Mined) => add(event.entity, MINED, event.change),
                Some(EventKind::Banked) => add(event.entity, BANKED, event.change),
                Some(EventKind::Built) => add(event.other, SPENT, event.change),
                Some(EventKind::Died) => add(event.entity, DIED, 1),
                Some(EventKind::Damaged) => {
                    add(event.entity, HURT, event.change);
                    add(event.other, DEALT, event.change);
                }
                _ => {}
            }
        }
        for (sender, failure) in self.game().world().failures() {
            if *sender == Sender::Console(*seat) {
                add(failure.entity, FAILED, 1);
            }
        }
    }

    fn write(&self, setting: &Setting, agent: usize, score_before: i64, out: &mut Outputs<'_>) {
        let (Agent { seat, view }, slots) = (&self.agents[agent], setting.shape.slots);
        if !out.map.is_empty() {
            out.map.copy_from_slice(view.map());
        }
        view.write_globals(out.globals);
        let windows = out.windows.chunks_mut(setting.shape.window_bytes());
        let robots = out.robots.chunks_mut(out.robots.len() / slots);
        let masks = out.mask.chunks_mut(setting.actions.len());
        for (slot, ((window, robot), mask)) in windows.zip(robots).zip(masks).enumerate() {
            view.write_window(slot, window);
            view.write_robot(slot, robot);
            view.write_mask(slot, &setting.actions, mask);
        }
        let (game, world) = (self.game(), self.game().world());
        let is_time_up = game.is_over() && world.tick() == world.rules().ticks;
        let verdict = world.outcome().map_or(0, |outcome| match outcome.verdict {
            Verdict::Won if outcome.winner.is_none_or(|it| world.rules().are_allies(it, *seat)) => {
                2
            }
            Verdict::Won | Verdict::Lost => 3,
            _ => 1,
        });
        let status: [i64; STATUS.len()] = [
            view.score().saturating_sub(score_before),
            (game.is_over() && !is_time_up).into(),
            is_time_up.into(),
            seat.0.into(),
            world.tick() as i64,
            view.score(),
            if game.is_over() { game.summary().players[seat.index() - 1].rank.into() } else { 0 },
            verdict,
        ];
        out.status.copy_from_slice(&status);
    }

    /// The replay up to the latest tick.
    pub fn file(&mut self) -> anyhow::Result<Vec<u8>> {
        if self.game().is_over() && self.file.is_none() {
            self.file = self.runner.close()?;
        }
        if let Some(file) = &self.file {
            return Ok(file.clone());
        }
        self.runner.flush()?;
        let written = self.runner.out().context("it was made with `record=False`")?;
        let (replay, mut file) = (Replay::open(written.clone())?, Vec::new());
        replay.cut(0..=replay.last_tick(), true, &mut file)?;
        Ok(file)
    }
}
