//! Which values of its parameters make a bot strongest?

mod range;
mod search;

use std::ops::ControlFlow;

use orebit_runtime::Bot;

use crate::compare::{Comparison, Scorekeeper};
use crate::error::{ArenaError, Event, Listener, Result};
use crate::game::Stage;
use crate::interval::{Estimate, Mean, Sampling};
use crate::job::Digest;
use crate::pairs::{Pair, PairPlayer};
use crate::seats::Seats;
pub use range::ParameterRange;
#[cfg(test)]
pub(crate) use search::normal;
use search::{Budget, Search};

/// A quarter of the games measure the answer, and the rest search for it.
const MEASURING_DIVISOR: u64 = 4;

/// How to tune a bot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TuneOptions {
    /// The search's draws and every map's seed derive from it.
    pub seed: u64,
    /// The most games to play, those that measure the answer included.
    pub games: u64,
    /// How many games to play at once. It changes no result.
    pub threads: usize,
    /// Who fills each seat, as in a comparison.
    pub seats: Option<Seats>,
}

impl TuneOptions {
    /// The fewest games: two pairs to search with, and two to measure with.
    pub const MIN_GAMES: u64 = 8;
    /// The most games.
    pub const MAX_GAMES: u64 = 1_000_000;
}

impl Default for TuneOptions {
    fn default() -> Self {
        Self { seed: 0, games: 1000, threads: 1, seats: None }
    }
}

/// What tuning found, and how it does on seeds that the search never played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// Each varied parameter, with its best value.
    pub best: Vec<(String, String)>,
    /// All the tuned bot's parameters.
    pub params: Vec<(String, String)>,
    /// How many games the search played.
    pub search_games: u64,
    /// The tuned bot against the rivals.
    pub tuned: Comparison,
    /// The bot as it was given against them, on the same seeds. `None` if it is its only rival.
    pub untuned: Option<Comparison>,
    /// What tuning added to the gap in score, seed by seed.
    pub gain: Option<Estimate>,
}

/// What is tuned, and against whom.
struct Tuner<'a> {
    bot: &'a Bot,
    ranges: &'a [ParameterRange],
    rivals: &'a [Bot],
    secret: Digest,
    player: PairPlayer<'a>,
    listener: Listener<'a>,
}

/// Searches the ranges for the values with which a bot does best against its rivals, who take
/// turns by seed. It starts from the bot's own values, or else from the middles of the ranges.
pub fn tune(
    stage: &Stage,
    bot: &Bot,
    ranges: &[ParameterRange],
    rivals: &[Bot],
    options: &TuneOptions,
    listener: Listener<'_>,
) -> Result<Tuning> {
    check_request(ranges, rivals, options)?;
    let is_bot =
        |rival: &Bot| rival.params == bot.params && rival.program.code() == bot.program.code();
    let measures_untuned = !rivals.iter().all(is_bot);
    let measured_bots = 1 + u64::from(measures_untuned);
    let pairs = options.games / 2;
    let budget = Budget::of(pairs - (pairs / MEASURING_DIVISOR).max(2));
    let fresh_seeds = (pairs - budget.samples()) / measured_bots;
    let games = 2 * (budget.samples() + fresh_seeds * measured_bots);
    let player =
        PairPlayer::start(stage, options.seats.as_ref(), options.threads, games, listener)?;
    let secret = Digest::of_seed(options.seed);
    let mut tuner = Tuner { bot, ranges, rivals, secret, player, listener };
    let ends = [0.0, 1.0].map(|end| tuner.bot_at(&vec![end; ranges.len()]));
    [bot].into_iter().chain(&ends).chain(rivals).try_for_each(|bot| tuner.player.check(bot))?;

    let place = tuner.search(budget)?;
    let best = tuner.bot_at(&place);
    let (tuned, gaps) = tuner.measure(&best, fresh_seeds)?;
    let untuned = measures_untuned.then(|| tuner.measure(bot, fresh_seeds)).transpose()?;
    // A bot that plays itself on both sides of a seed has no gap.
    let (untuned, old_gaps) = untuned.unzip();
    let old_gaps = old_gaps.unwrap_or_else(|| vec![Some(0.0); gaps.len()]);
    let mut gain = Mean::default();
    gaps.into_iter()
        .zip(old_gaps)
        .filter_map(|(new, old)| Some(new? - old?))
        .for_each(|it| gain.add(it));
    Ok(Tuning {
        best: tuner.values_at(&place),
        params: best.params,
        search_games: 2 * budget.samples(),
        tuned,
        untuned,
        gain: gain.estimate(Sampling::Fixed),
    })
}

fn check_request(ranges: &[ParameterRange], rivals: &[Bot], options: &TuneOptions) -> Result<()> {
    let is_repeat = |&(place, range): &(usize, &ParameterRange)| {
        ranges[..place].iter().any(|earlier| earlier.name().eq_ignore_ascii_case(range.name()))
    };
    let games = TuneOptions::MIN_GAMES..=TuneOptions::MAX_GAMES;
    Err(ArenaError::Input(if ranges.is_empty() || rivals.is_empty() {
        "tuning needs a parameter to vary, and a rival".into()
    } else if let Some((_, range)) = ranges.iter().enumerate().find(is_repeat) {
        format!("`{}` is varied twice: give it one range", range.name())
    } else if !games.contains(&options.games) {
        format!("tuning takes {} to {} games, not {}", games.start(), games.end(), options.games)
    } else {
        return Ok(());
    }))
}

impl<'a> Tuner<'a> {
    fn values_at(&self, place: &[f64]) -> Vec<(String, String)> {
        let value =
            |(range, &place): (&ParameterRange, _)| (range.name().into(), range.value_at(place));
        self.ranges.iter().zip(place).map(value).collect()
    }

    fn bot_at(&self, place: &[f64]) -> Bot {
        let mut bot = self.bot.clone();
        let is_varied =
            |name: &str| self.ranges.iter().any(|it| it.name().eq_ignore_ascii_case(name));
        bot.params.retain(|(name, _)| !is_varied(name));
        bot.params.extend(self.values_at(place));
        bot
    }

    /// The seed and the rival of one of a series of games.
    fn fixture(&self, series: &str, number: u64) -> (u64, &'a Bot) {
        let rival = &self.rivals[(number % self.rivals.len() as u64) as usize];
        (self.secret.derive_seed(&(series, number)), rival)
    }

    /// Plays a pair for each bot and fixture.
    fn play(&mut self, deals: &[(&Bot, (u64, &Bot))]) -> Result<Vec<Option<Pair>>> {
        let mut pairs = Vec::new();
        let deals = deals.iter().map(|&(bot, (seed, rival))| (seed, [bot, rival]));
        self.player.play(deals, |pair| {
            pairs.push(pair);
            ControlFlow::Continue(())
        })?;
        Ok(pairs)
    }

    /// The best place in the ranges.
    fn search(&mut self, budget: Budget) -> Result<Vec<f64>> {
        let start = |range: &ParameterRange| {
            let own = self.bot.params.iter().rfind(|it| it.0.eq_ignore_ascii_case(range.name()));
            (own.and_then(|(_, value)| range.place_of(value)).unwrap_or(0.5), range.count())
        };
        let mut search =
            Search::new(self.ranges.iter().map(start), self.secret.derive_seed(&"draws"));
        let mut has_warned = false;
        let mut has_signal = false;
        for generation in 0..budget.generations {
            let groups = budget.groups_of(generation);
            let samples = search.draw(groups.clone().count() * budget.group_size);
            let bots: Vec<Bot> = samples.iter().map(|sample| self.bot_at(&sample.place)).collect();
            let fixtures =
                groups.flat_map(|group| vec![self.fixture("search", group); budget.group_size]);
            let pairs = self.play(&bots.iter().zip(fixtures).collect::<Vec<_>>())?;
            let has_fault = |pair: &Pair| pair.games.iter().any(|[own, _]| own.faults > 0);
            let faulty = pairs.iter().position(|pair| pair.as_ref().is_some_and(has_fault));
            if let Some(sample) = faulty.filter(|_| !has_warned) {
                has_warned = true;
                let values = self.values_at(&samples[sample].place);
                let values: Vec<_> =
                    values.iter().map(|(name, it)| format!("{name}={it}")).collect();
                let warning = format!("{} faulted with {}", self.bot.name, values.join(","));
                (self.listener)(Event::Warning(warning));
            }
            // The gap still ranks the samples where all of them win, or all lose.
            let merit = |pair: &Option<Pair>| pair.as_ref().map(|it| (it.half_points(), it.gap()));
            let merits: Vec<_> = pairs.iter().map(merit).collect();
            has_signal |= merits
                .chunks(budget.group_size)
                .any(|group| group.iter().any(|it| *it != group[0]));
            search.learn(&samples, &merits, budget.group_size);
        }
        if !has_signal {
            let warning = "no value that was tried changed a result, so the answer is the start";
            (self.listener)(Event::Warning(warning.into()));
        }
        Ok(search.best())
    }

    /// How a bot does on fresh seeds, and its gap in score on each.
    fn measure(&mut self, bot: &Bot, seeds: u64) -> Result<(Comparison, Vec<Option<f64>>)> {
        let deals: Vec<_> = (0..seeds).map(|number| (bot, self.fixture("fresh", number))).collect();
        let pairs = self.play(&deals)?;
        let mut keeper = Scorekeeper::new(&self.player.seats);
        pairs.iter().for_each(|pair| keeper.count(pair.as_ref()));
        let gaps = pairs.iter().map(|pair| pair.as_ref().map(Pair::gap));
        Ok((keeper.finish(Sampling::Fixed), gaps.collect()))
    }
}
