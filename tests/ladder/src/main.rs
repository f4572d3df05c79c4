//! Measures the balance of `mining` and of `expedition`, or plays pairings of your own.

use std::error::Error;
use std::num::NonZeroU32;
use std::process::ExitCode;

use orebit_ladder::{CHEAP, OPENINGS, RUNGS, Tally, duel};

const USAGE: &str = "usage: ladder [LEVEL] [SEEDS [BOT RIVAL...]], with at least 1 seed";

/// Plays a level's pairings, and lists the targets that they miss.
struct Measurer<'a> {
    level: &'a str,
    seeds: u64,
    missed: Vec<String>,
}

impl Measurer<'_> {
    fn show(&self, bots: [&str; 2], seeds: u64) -> Result<Tally, Box<dyn Error>> {
        let tally = duel(self.level, bots, 1..seeds + 1)?;
        println!("{:>8} v {:8} {tally}", bots[0], bots[1]);
        Ok(tally)
    }

    fn must_take(
        &mut self,
        percent: u64,
        bots: [&str; 2],
        seeds: u64,
    ) -> Result<(), Box<dyn Error>> {
        if !self.show(bots, seeds)?.took(0, percent) {
            self.missed.push(format!("{} took under {percent}% from {}", bots[0], bots[1]));
        }
        Ok(())
    }

    fn mirror(&mut self, bot: &str) -> Result<Tally, Box<dyn Error>> {
        let tally = self.show([bot, bot], 10 * self.seeds)?;
        let [first, second] = tally.wins;
        if first.min(second) * 100 < (first + second) * 47 {
            self.missed.push(format!("a seat took under 47% of {bot}'s decided mirror games"));
        }
        Ok(tally)
    }

    fn mining(&mut self) -> Result<(), Box<dyn Error>> {
        for pairing in RUNGS.into_iter().chain([["champion", "outpost-rush"]]) {
            self.must_take(70, pairing, self.seeds)?;
        }
        let few = self.seeds.div_ceil(4);
        self.must_take(70, ["outpost-rush", "raider"], few)?;
        for cheap in CHEAP {
            self.must_take(70, ["raider", cheap], few)?;
        }
        for rival in ["idle", "wanderer", "miner", "foreman"].into_iter().chain(CHEAP) {
            self.must_take(70, ["champion", rival], self.seeds.div_ceil(10))?;
        }
        self.mirror("miner").map(drop)
    }

    fn expedition(&mut self) -> Result<(), Box<dyn Error>> {
        let mut beaten = [0; 3];
        for sides in [[0, 1], [1, 2], [2, 0]] {
            let tally = self.show(sides.map(|side| OPENINGS[side]), self.seeds)?;
            for (side, opening) in sides.into_iter().enumerate() {
                beaten[opening] += u32::from(tally.wins[side] * 100 > tally.games * 60);
            }
        }
        if let Some(opening) = beaten.iter().position(|&count| count == 2) {
            self.missed.push(format!("{} took over 60% from both others", OPENINGS[opening]));
        }
        self.must_take(90, ["champion", "foreman"], self.seeds)?;
        for cheap in CHEAP {
            self.must_take(70, ["champion", cheap], self.seeds)?;
        }
        let mirror = self.mirror("champion")?;
        if mirror.comebacks * 4 < mirror.games {
            self.missed.push("the leader at half time lost under a quarter of the games".into());
        }
        Ok(())
    }
}

/// Gives the targets that were missed.
fn measure(args: &[String]) -> Result<Vec<String>, Box<dyn Error>> {
    let (level, args) = match args {
        [level, rest @ ..] if level.starts_with(char::is_alphabetic) => (level.as_str(), rest),
        _ => ("mining", args),
    };
    let seeds = args.first().map_or("200", String::as_str).parse().or(Err(USAGE))?;
    let seeds = NonZeroU32::get(seeds).into();
    let mut measurer = Measurer { level, seeds, missed: Vec::new() };
    match args {
        [] | [_] if level.starts_with("expedition") => measurer.expedition()?,
        [] | [_] => measurer.mining()?,
        [_, _] => return Err(USAGE.into()),
        [_, bot, rivals @ ..] => {
            for rival in rivals {
                measurer.show([bot, rival], seeds)?;
            }
        }
    }
    Ok(measurer.missed)
}

fn main() -> ExitCode {
    match measure(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(missed) => {
            missed.iter().for_each(|target| eprintln!("a target was missed: {target}"));
            ExitCode::from(u8::from(!missed.is_empty()))
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
