//! Standings, counted from stored games in the order of the draw.

use std::cmp::Ordering;
use std::time::Duration;

use serde::Serialize;
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::job::{Job, Limit, Outcome, Player, Score};
use crate::store::StoredGame;

/// Wins, draws and losses. A game of four counts once against each rival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// Times ahead of a rival.
    pub wins: u32,
    /// Times level with one.
    pub draws: u32,
    /// Times behind one.
    pub losses: u32,
}

impl Record {
    pub(crate) fn meetings(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, with a draw as half, if there were any to win.
    pub fn share(&self) -> Option<f64> {
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        (self.meetings() > 0).then(|| points / f64::from(self.meetings()))
    }

    fn add(&mut self, order: Ordering) {
        match order {
            Ordering::Less => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Greater => self.losses += 1,
        }
    }
}

impl std::fmt::Display for Record {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{}-{}-{}", self.wins, self.draws, self.losses))
    }
}

/// How one entrant has done.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its name. Untrusted.
    pub name: String,
    /// Its bot's path or built-in's name, as the organiser gave it. No export has it. Untrusted.
    #[serde(skip)]
    pub source: String,
    /// 1 for the best. Tied entrants share a rank.
    pub rank: usize,
    /// Its Weng-Lin rating, which starts at 25.
    pub rating: f64,
    /// The rating's standard deviation.
    pub uncertainty: f64,
    /// Its share of the points, from 0 to 1, which ranks a round robin. `None` with no game scored.
    pub points: Option<f64>,
    /// How many of its games were scored.
    pub games: u32,
    /// Its record against everyone.
    #[serde(flatten)]
    pub record: Record,
    /// How many of its games were not scored.
    pub unscored: u32,
    /// How many of its games were decided by the clock, for it or against it.
    pub decided_by_clock: u32,
    /// How many of its games were decided by a bot passing its share of the log.
    pub decided_by_log: u32,
    /// How many times its script faulted. In all of Orebit's JSON, `faults` is a list.
    #[serde(rename = "fault_count")]
    pub faults: u64,
    /// Its record against each entrant, in the order of the standings.
    pub against: Vec<Record>,
}

/// An entry that was not admitted. Both texts are untrusted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// Its name.
    pub name: String,
    /// Why, for the organiser: it may hold a path.
    pub reason: String,
    /// Why, for the page and the CSV.
    #[serde(skip)]
    pub(crate) public_reason: String,
}

/// A game that was played but does not count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unscored {
    /// The entrants, in the order of their first seats. Untrusted.
    pub players: Vec<String>,
    /// Its seed, in decimal.
    pub seed: String,
    /// Why it does not count. Untrusted.
    pub reason: String,
}

/// A game that counts, in which bots were unloaded for passing a limit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Decided {
    /// The entrants, in the order of their first seats. Untrusted.
    pub players: Vec<String>,
    /// Its seed, in decimal.
    pub seed: String,
    /// The entrants that were unloaded, the first first. Untrusted.
    pub unloaded: Vec<String>,
    /// What happened, in words. Untrusted.
    pub reason: String,
}

impl Decided {
    /// What the clock decided in a game, and what the log's limit did.
    pub(crate) fn of(job: &Job, scores: &[Score]) -> [Option<Self>; 2] {
        let mut sides: Vec<_> = job.names().into_iter().zip(job.side_scores(scores)).collect();
        sides.sort_by_key(|(_, score)| std::cmp::Reverse(score.rank));
        let mut by_limit = [Vec::new(), Vec::new()];
        for (name, score) in sides {
            let Some(unloaded) = score.unloaded else { continue };
            let why = match unloaded.by {
                Limit::Clock(ms) => format!("used the most of {:?}", Duration::from_millis(ms)),
                Limit::Log => "passed its share of the log".into(),
            };
            let reason = format!("{name} {why}, and was unloaded after tick {}", unloaded.tick);
            by_limit[usize::from(unloaded.by == Limit::Log)].push((name, reason));
        }
        by_limit.map(|sides| {
            let (unloaded, reasons): (Vec<_>, Vec<_>) = sides.into_iter().unzip();
            (!unloaded.is_empty()).then(|| Self {
                players: job.names(),
                seed: job.seed.to_string(),
                unloaded,
                reason: reasons.join("; "),
            })
        })
    }
}

/// A tournament's results so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// The level's name.
    pub level: String,
    /// Who fills each seat of a game, as in `ABAB`.
    pub seats: String,
    /// The entrant that plays all the others, if they do not play each other. Untrusted.
    pub gauntlet: Option<String>,
    /// How many games were played and scored.
    pub games: u64,
    /// How many games are drawn up and not yet played.
    pub pending: u64,
    /// Those who play, best first.
    pub standings: Vec<Standing>,
    /// Those who do not.
    pub forfeits: Vec<Forfeit>,
    /// Games in which the seats passed the time limit. A longer limit plays them again.
    pub decided_by_clock: Vec<Decided>,
    /// Games in which a bot passed its share of the log.
    pub decided_by_log: Vec<Decided>,
    /// Games that did not reach their end.
    pub unfinished: Vec<Unscored>,
    /// Games that were played twice, with different results.
    pub desyncs: Vec<Unscored>,
}

impl StoredGame {
    /// Its scores, or why it has none.
    pub(crate) fn scores(&self) -> Result<&[Score], &str> {
        match &self.outcome {
            _ if self.desync.is_some() => Err("two workers gave different results"),
            Outcome::Finished { seats, .. } => Ok(seats),
            Outcome::Unfinished { reason, .. } => Err(reason),
        }
    }
}

impl Results {
    /// Until [`Self::rank`], the standings are in the order of the field.
    pub(crate) fn start(level: &str, field: &[Player], forfeits: Vec<Forfeit>) -> Self {
        let WengLinRating { rating, uncertainty } = WengLinRating::new();
        let standings = field.iter().map(|player| Standing {
            name: player.name.clone(),
            rating,
            uncertainty,
            against: vec![Record::default(); field.len()],
            ..Standing::default()
        });
        Self { level: level.into(), standings: standings.collect(), forfeits, ..Self::default() }
    }

    /// `places` are those in the field of the entrant in each seat.
    pub(crate) fn count(&mut self, job: &Job, places: &[usize], stored: Option<&StoredGame>) {
        let Some(stored) = stored else { return self.pending += 1 };
        let places = &job.by_side(places.iter().copied());
        match stored.scores() {
            Ok(scores) => {
                self.score(places, &job.side_scores(scores));
                let [by_clock, by_log] = Decided::of(job, scores);
                for &place in places {
                    self.standings[place].decided_by_clock += u32::from(by_clock.is_some());
                    self.standings[place].decided_by_log += u32::from(by_log.is_some());
                }
                self.decided_by_clock.extend(by_clock);
                self.decided_by_log.extend(by_log);
            }
            Err(reason) => {
                places.iter().for_each(|&place| self.standings[place].unscored += 1);
                let players = job.names();
                let list =
                    if stored.desync.is_some() { &mut self.desyncs } else { &mut self.unfinished };
                list.push(Unscored { players, seed: job.seed.to_string(), reason: reason.into() });
            }
        }
    }

    fn score(&mut self, places: &[usize], scores: &[Score]) {
        self.games += 1;
        let rating = |&place: &usize| {
            let Standing { rating, uncertainty, .. } = self.standings[place];
            [WengLinRating { rating, uncertainty }]
        };
        let before: Vec<_> = places.iter().map(rating).collect();
        let ranks = scores.iter().map(|score| MultiTeamOutcome::new(score.rank as usize));
        let teams: Vec<_> = before.iter().map(|team| &team[..]).zip(ranks).collect();
        let after = weng_lin_multi_team(&teams, &WengLinConfig::new());
        for ((&place, own), team) in places.iter().zip(scores).zip(after) {
            let standing = &mut self.standings[place];
            standing.rating = team[0].rating;
            standing.uncertainty = team[0].uncertainty;
            standing.games += 1;
            standing.faults = standing.faults.saturating_add(own.faults);
            for (&rival, theirs) in places.iter().zip(scores).filter(|(rival, _)| **rival != place)
            {
                standing.record.add(own.rank.cmp(&theirs.rank));
                standing.against[rival].add(own.rank.cmp(&theirs.rank));
            }
        }
    }

    /// Where all meet all, points are the fair measure, and ratings lean towards the latest games.
    pub(crate) fn rank(mut self, by_rating: bool) -> Self {
        let all = std::mem::take(&mut self.standings);
        let merit = |one: &Standing| {
            one.record.share().map_or(f64::MIN, |share| if by_rating { one.rating } else { share })
        };
        let mut order: Vec<usize> = (0..all.len()).collect();
        order.sort_by(|&a, &b| {
            merit(&all[b]).total_cmp(&merit(&all[a])).then(all[b].rating.total_cmp(&all[a].rating))
        });
        // Past this, the digits depend on the system's `exp`.
        let rounded = |value: f64| (value * 1e3).round() / 1e3;
        let ranked = order.iter().map(|&place| &all[place]).map(|one| Standing {
            rank: 1 + all.iter().filter(|other| merit(other) > merit(one)).count(),
            rating: rounded(one.rating),
            uncertainty: rounded(one.uncertainty),
            points: one.record.share(),
            against: order.iter().map(|&rival| one.against[rival]).collect(),
            ..one.clone()
        });
        Self { standings: ranked.collect(), ..self }
    }
}
