//! Whether an action is legal, and what it costs and yields.
//!
//! The core asks of the whole world before it acts, and the SDK of what one seat knows before it
//! sends an order, so the two cannot differ. The order of the checks decides which reason a failure
//! gives, and is part of the world's behaviour. Nothing here is promised to other crates.

use crate::{
    Abilities, Dir, EntityId, Kind, KindId, Op, Pos, Reason, Rules, Seat, Terrain, Tile, VerbId,
    is_line_clear,
};

/// A world, or what one seat knows of it, after the tick's earlier actions.
pub trait Surroundings {
    /// The rules.
    fn rules(&self) -> &Rules;
    /// A tile, unless it is off the map.
    fn tile(&self, at: Pos) -> Option<Tile>;
    /// Whether a tile can be stood on.
    fn ground(&self, at: Pos) -> Ground;
    /// The solid entity on a tile.
    fn occupant(&self, at: Pos) -> Option<EntityState<'_>>;
    /// Whether a solid entity of a kind with spacing stands within so many steps of a tile.
    fn has_spaced_entity(&self, at: Pos, steps: u32) -> bool;
    /// The ore that the acting seat can spend.
    fn bank(&self, seat: Seat) -> i64;
    /// How many of a kind the acting seat has.
    fn count(&self, seat: Seat, kind: KindId) -> u32;
    /// How many units the acting seat has.
    fn fleet(&self, seat: Seat) -> u32;
    /// Whether the world can hold another entity of the acting seat's.
    fn has_capacity(&self, seat: Seat) -> bool;
}

/// Whether a tile can be stood on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Floor, with no solid entity on it.
    Free,
    /// Floor, with a solid entity on it.
    Occupied,
    /// Rock, wall, or off the map.
    Blocked,
}

/// A living entity, part of the way through a tick.
#[derive(Clone, Copy, Debug)]
pub struct EntityState<'a> {
    /// Its id.
    pub id: EntityId,
    /// Whose it is.
    pub owner: Seat,
    /// Its kind's numbers.
    pub kind: &'a Kind,
    /// What it can do, with its statuses.
    pub abilities: Abilities,
    /// Whether it has the flag of a home base.
    pub is_home: bool,
    /// Where it stands.
    pub at: Pos,
    /// Where it began the tick.
    pub start: Pos,
    /// The ore that it carries.
    pub cargo: u32,
    /// How much of that it was handed in this tick.
    pub received: u32,
    /// The action points that it has left.
    pub points: u32,
    /// Whether it has attacked in this tick.
    pub attacked: bool,
    /// Whether it was made in this tick. If so it cannot act, even for no points.
    pub newborn: bool,
}

impl EntityState<'_> {
    /// The next tile in a direction, or the one underfoot.
    #[inline]
    pub fn aim(&self, dir: Option<Dir>) -> Pos {
        dir.map_or(self.at, |dir| self.at.step(dir))
    }

    /// Fails unless it has an action.
    #[inline]
    pub fn may(&self, op: Op) -> Result<(), Reason> {
        if self.abilities.can(op) { Ok(()) } else { Err(why_not(self.kind.can(op))) }
    }

    /// `points`, if it has that many left.
    #[inline]
    pub fn afford(&self, points: u32) -> Result<u8, Reason> {
        ensure(!self.newborn && points <= self.points, Reason::NoPoints)?;
        Ok(points as u8)
    }

    #[inline]
    fn afford_step(&self, rules: &Rules) -> Result<u8, Reason> {
        self.afford(rules.step_points(self.kind, self.cargo))
    }

    #[inline]
    fn room(&self) -> u32 {
        self.kind.cargo.saturating_sub(self.cargo)
    }
}

/// Why an entity lacks an action or a verb.
#[inline]
fn why_not(kind_has_it: bool) -> Reason {
    if kind_has_it { Reason::Prevented } else { Reason::NotAllowed }
}

/// Whether no tile between two places has one of these terrains, given as bits.
#[inline]
pub fn is_clear(world: &impl Surroundings, terrains: u32, from: Pos, to: Pos) -> bool {
    let blocks = |at| world.tile(at).is_some_and(|tile| tile.terrain().bit() & terrains != 0);
    terrains == 0 || is_line_clear(from, to, blocks)
}

/// Fails for a reason, unless a condition holds.
#[inline]
pub fn ensure(holds: bool, otherwise: Reason) -> Result<(), Reason> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// Whether an entity can take damage.
#[inline]
pub fn can_be_hurt(kind: &Kind, is_home: bool) -> bool {
    !is_home && kind.health > 0
}

/// Whether an entity of this kind can step onto a tile, or be made on it.
#[inline]
pub fn stand(world: &impl Surroundings, kind: &Kind, at: Pos) -> Result<(), Reason> {
    match world.ground(at) {
        Ground::Blocked => Err(Reason::Blocked),
        Ground::Occupied if kind.solid => Err(Reason::Occupied),
        _ => Ok(()),
    }
}

/// A step onto the next tile, `to`. Gives the points that it costs.
#[inline(always)]
pub fn go(world: &impl Surroundings, actor: &EntityState<'_>, to: Pos) -> Result<u8, Reason> {
    actor.may(Op::Move)?;
    let points = actor.afford_step(world.rules())?;
    stand(world, actor.kind, to)?;
    Ok(points)
}

/// A swap with whoever is on the next tile, `to`. Gives the actor's points, and then the ally's.
/// Both pay for their step, or a line of allies would carry a load along for nothing.
#[inline(always)]
pub fn swap(
    world: &impl Surroundings,
    actor: &EntityState<'_>,
    to: Pos,
) -> Result<(u8, u8), Reason> {
    actor.may(Op::Swap)?;
    let points = actor.afford_step(world.rules())?;
    let is_floor = |at| world.ground(at) != Ground::Blocked;
    ensure(is_floor(actor.at) && is_floor(to), Reason::Blocked)?;
    let ally = world.occupant(to).ok_or(Reason::NoTarget)?;
    let is_ally = world.rules().are_allies(ally.owner, actor.owner);
    ensure(is_ally && ally.abilities.can(Op::Move) && actor.kind.solid, Reason::WrongTarget)?;
    Ok((points, ally.afford_step(world.rules())?))
}

/// What mining comes to.
#[derive(Clone, Copy, Debug)]
pub struct Mining {
    /// What the miner pays.
    pub points: u8,
    /// The ore that it gains.
    pub taken: u32,
    /// The tile afterwards.
    pub tile: Tile,
}

/// Mining a tile underfoot or beside the actor.
#[inline(always)]
pub fn mine(world: &impl Surroundings, actor: &EntityState<'_>, at: Pos) -> Result<Mining, Reason> {
    actor.may(Op::Mine)?;
    let points = actor.afford(world.rules().mine_points)?;
    let mut tile = world.tile(at).ok_or(Reason::Blocked)?;
    let taken = world.rules().mine_yield(tile.ore).min(actor.room());
    match tile.terrain() {
        Terrain::Floor => {
            ensure(tile.ore > 0, Reason::NoOre)?;
            ensure(taken > 0, Reason::Full)?;
        }
        Terrain::Rock => {
            tile.hardness = tile.hardness.saturating_sub(actor.kind.dig as u8);
            if tile.hardness == 0 {
                tile.terrain = Terrain::Floor as u8;
            }
        }
        Terrain::Wall => return Err(Reason::Blocked),
    }
    tile.ore -= taken;
    Ok(Mining { points, taken, tile })
}

/// What a transfer comes to.
#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    /// What the giver pays.
    pub points: u8,
    /// The ore that changes hands.
    pub amount: u32,
    /// What the taker pays, or `None` if it banks the ore.
    pub taker_points: Option<u8>,
}

/// Handing over up to `most` ore. A taker that is dead or hidden is `None`.
#[inline(always)]
pub fn transfer(
    rules: &Rules,
    giver: &EntityState<'_>,
    taker: Option<EntityState<'_>>,
    most: u32,
) -> Result<Transfer, Reason> {
    giver.may(Op::Transfer)?;
    let points = giver.afford(rules.transfer_points)?;
    let taker = taker.ok_or(Reason::NoTarget)?;
    ensure(
        rules.are_allies(taker.owner, giver.owner) && taker.id != giver.id,
        Reason::WrongTarget,
    )?;
    ensure(giver.at.distance(taker.at) <= 1, Reason::OutOfRange)?;
    // Ore that arrived in this tick stays, or a chain of bots would bank it from any distance.
    let offered = giver.cargo.saturating_sub(giver.received).min(most);
    ensure(offered > 0, Reason::NoOre)?;
    if taker.kind.banks {
        return Ok(Transfer { points, amount: offered, taker_points: None });
    }
    ensure(taker.room() > 0, Reason::Full)?;
    let taker_points = Some(taker.afford(rules.receive_points)?);
    Ok(Transfer { points, amount: offered.min(taker.room()), taker_points })
}

/// An attack. A target that is dead or hidden is `None`. Gives the points that it costs.
#[inline(always)]
pub fn attack(
    world: &impl Surroundings,
    actor: &EntityState<'_>,
    target: Option<EntityState<'_>>,
) -> Result<u8, Reason> {
    let rules = world.rules();
    actor.may(Op::Attack)?;
    ensure(!actor.attacked, Reason::AlreadyAttacked)?;
    let points = actor.afford(rules.attack_points)?;
    let target = target.ok_or(Reason::NoTarget)?;
    let is_enemy = rules.can_harm(actor.owner, target.owner);
    ensure(is_enemy && can_be_hurt(target.kind, target.is_home), Reason::WrongTarget)?;
    ensure(reaches(actor, target.start), Reason::OutOfRange)?;
    ensure(is_clear(world, rules.blocks_shots, actor.start, target.start), Reason::Blocked)?;
    Ok(points)
}

/// Whether an attack reaches a target that began the tick at `start`. It goes by where both began,
/// so that who moves first cannot matter.
#[inline]
pub fn reaches(actor: &EntityState<'_>, start: Pos) -> bool {
    actor.start.distance(start) <= actor.kind.range
}

/// What an action takes from its actor, and from the bank.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// Action points.
    pub points: u8,
    /// Ore.
    pub ore: i64,
}

/// What a verb is used on.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// A tile.
    Tile(Pos),
    /// An entity that stands here, or `None` for one that is dead or hidden.
    Entity(Option<Pos>),
}

/// Using one of the level's verbs. Gives its cost, and the tile that it falls on.
#[inline]
pub fn act(
    world: &impl Surroundings,
    actor: &EntityState<'_>,
    id: VerbId,
    target: Target,
) -> Result<(Cost, Pos), Reason> {
    actor.may(Op::Act)?;
    let verb = world.rules().verbs.get(usize::from(id.0)).ok_or(Reason::Unknown)?;
    ensure(actor.abilities.can_use(id), why_not(actor.kind.can_use(id)))?;
    let cost = Cost { points: actor.afford(verb.points)?, ore: verb.cost.into() };
    ensure(world.bank(actor.owner) >= cost.ore, Reason::CannotAfford)?;
    let place = match target {
        Target::Tile(at) => world.tile(at).map(|_| at).ok_or(Reason::Blocked)?,
        Target::Entity(at) => at.ok_or(Reason::NoTarget)?,
    };
    ensure(actor.at.distance(place) <= verb.range, Reason::OutOfRange)?;
    let cover = if verb.ignores_cover { 0 } else { world.rules().blocks_shots };
    ensure(is_clear(world, cover, actor.at, place), Reason::Blocked)?;
    Ok((cost, place))
}

/// Building one of a kind, wherever that may be. The place is for [`site`] to judge.
#[inline(always)]
pub fn build(
    world: &impl Surroundings,
    builder: &EntityState<'_>,
    id: KindId,
) -> Result<Cost, Reason> {
    builder.may(Op::Build)?;
    let rules = world.rules();
    let kind = rules.kinds.get(usize::from(id.0)).ok_or(Reason::Unknown)?;
    ensure(builder.kind.builds >> id.0 & 1 != 0, Reason::NotAllowed)?;
    let points = builder.afford(rules.build_points)?;
    let ore = kind.price(world.count(builder.owner, id));
    ensure(world.bank(builder.owner) >= ore, Reason::CannotAfford)?;
    ensure(!kind.unit || world.fleet(builder.owner) < rules.max_fleet, Reason::LimitReached)?;
    ensure(world.has_capacity(builder.owner), Reason::LimitReached)?;
    Ok(Cost { points, ore })
}

/// Whether one of a kind can be built on a tile.
pub fn site(world: &impl Surroundings, kind: &Kind, at: Pos) -> Result<(), Reason> {
    stand(world, kind, at)?;
    ensure(kind.spacing == 0 || !world.has_spaced_entity(at, kind.spacing - 1), Reason::TooClose)
}

/// The rules keep `build_reach` at or under this.
const REACH: i16 = 7;
const TILES_IN_REACH: usize = (2 * REACH * (REACH + 1) + 1) as usize;

/// Finds where a build with no direction may go, and lends `choose` those tiles, of which there is
/// at least one.
///
/// They are the free floor nearest the builder by walking distance, through entities but not
/// through rock. So a crowd cannot stop a base from building, and nothing appears behind a wall.
pub fn nearest_free<T>(
    world: &impl Surroundings,
    origin: Pos,
    choose: impl FnOnce(&[Pos]) -> Result<T, Reason>,
) -> Result<T, Reason> {
    // A bit for each tile of the square round the builder.
    let mut visited = [0u16; 2 * REACH as usize + 1];
    let mut first_visit = |at: Pos| {
        let row = &mut visited[(at.y - origin.y + REACH) as usize];
        let bit = 1 << (at.x - origin.x + REACH);
        let is_first = *row & bit == 0;
        *row |= bit;
        is_first
    };
    first_visit(origin);
    let mut crowd = [origin; TILES_IN_REACH];
    let mut free = [origin; TILES_IN_REACH];
    let mut ring = 0..1;
    for _ in 0..world.rules().build_reach {
        let mut crowd_len = ring.end;
        let mut free_len = 0;
        for index in ring.clone() {
            let from = crowd[index];
            for at in Dir::ALL.iter().map(|&dir| from.step(dir)).filter(|&at| first_visit(at)) {
                match world.ground(at) {
                    Ground::Free => {
                        free[free_len] = at;
                        free_len += 1;
                    }
                    Ground::Occupied => {
                        crowd[crowd_len] = at;
                        crowd_len += 1;
                    }
                    Ground::Blocked => {}
                }
            }
        }
        if free_len > 0 {
            return choose(&free[..free_len]);
        }
        ring = ring.end..crowd_len;
    }
    Err(Reason::NoRoom)
}
