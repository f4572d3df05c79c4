//! A robot's plain actions: each is checked, sent, and then played out on the board.

use glam::{IVec2, ivec2};
use orebit_abi::{Dir, KindId, Op, Reason, Terrain, Tile, VerbId};

use super::board::{Spot, Turn};
use super::{Aim, Entity, Order, Robot};
use crate::Place;

pub(super) fn ensure(holds: bool, otherwise: Reason) -> Result<(), Reason> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Robot {
    pub(super) fn ready(&self, op: Op, points: u32) -> Result<(), Reason> {
        ensure(self.is_alive(), Reason::NoActor)?;
        ensure(self.kind().can(op), Reason::NotAllowed)?;
        ensure(self.points() >= points, Reason::NoPoints)
    }

    fn spend(&self, points: u32) {
        self.member.turn.update(|turn| Turn { points: turn.points - points, ..turn });
    }

    fn commit(&self, points: u32, order: Order) -> Result<(), Reason> {
        self.spend(points);
        self.game.order(order);
        Ok(())
    }

    fn put(&self, at: IVec2) {
        self.member.entity.update(|entity| Entity { at, ..entity });
    }

    fn load(&self, cargo: u32) {
        self.member.entity.update(|entity| Entity { cargo, ..entity });
    }

    /// A tile never seen passes for floor: the rules will have the last word.
    fn check_free(&self, at: IVec2, solid: bool) -> Result<(), Reason> {
        let spot = *self.game.board().map.get(at).ok_or(Reason::Blocked)?;
        ensure(spot.tile.terrain() == Terrain::Floor, Reason::Blocked)?;
        ensure(spot.who == 0 || !solid, Reason::Occupied)
    }

    /// Steps onto free floor, for [`step_points`](Self::step_points).
    pub fn go(&self, dir: Dir) -> Result<(), Reason> {
        let (from, to, points) = (self.at(), self.at().step(dir), self.step_points());
        self.ready(Op::Move, points)?;
        self.check_free(to, self.kind().solid)?;
        if self.kind().solid {
            self.game.board().exchange(from, to);
        }
        self.put(to);
        self.commit(points, Order::go(self.id(), dir))
    }

    /// Changes places with the ally on the next tile. Each pays for its own step.
    pub fn swap(&self, dir: Dir) -> Result<(), Reason> {
        let (from, to, points) = (self.at(), self.at().step(dir), self.step_points());
        self.ready(Op::Swap, points)?;
        self.check_free(to, false)?;
        ensure(self.game.entity_at(to).is_some(), Reason::NoTarget)?;
        let ally = self.game.robot_at(to).ok_or(Reason::WrongTarget)?;
        ensure(ally.kind().can(Op::Move) && self.kind().solid, Reason::WrongTarget)?;
        ensure(ally.points() >= ally.step_points(), Reason::NoPoints)?;
        self.game.board().exchange(from, to);
        self.put(to);
        ally.put(from);
        ally.spend(ally.step_points());
        self.commit(points, Order::swap(self.id(), dir))
    }

    /// Mines the tile underfoot or one beside it, for the rules' `mine_points`. It takes a share
    /// of the ore, and wears rock down. A full robot can still dig.
    pub fn mine(&self, at: IVec2) -> Result<(), Reason> {
        let rules = self.game.rules();
        self.ready(Op::Mine, rules.mine_points)?;
        ensure(self.at().steps_to(at) <= 1, Reason::OutOfRange)?;
        let mut tile = self.game.tile(at).unwrap_or_default();
        match tile.terrain() {
            Terrain::Floor => {
                ensure(tile.ore > 0, Reason::NoOre)?;
                ensure(!self.is_full(), Reason::Full)?;
            }
            Terrain::Rock => {
                tile.hardness = tile.hardness.saturating_sub(self.kind().dig as u8);
                if tile.hardness == 0 {
                    tile.terrain = Terrain::Floor as u8;
                }
            }
            _ => return Err(Reason::Blocked),
        }
        let taken = rules.mine_yield(tile.ore).min(self.room());
        self.game.board().guess(at, Tile { ore: tile.ore - taken, ..tile });
        self.load(self.cargo() + taken);
        self.commit(rules.mine_points, Order::mine(self.id(), self.at().dir_to(at)))
    }

    /// Hands up to `amount` ore to an ally beside it, for the rules' `transfer_points`. A base
    /// banks it. Any other receiver pays `receive_points`, and cannot hand it on in this tick.
    pub fn transfer(&self, to: &Robot, amount: u32) -> Result<(), Reason> {
        let rules = self.game.rules();
        self.ready(Op::Transfer, rules.transfer_points)?;
        ensure(to.is_alive(), Reason::NoTarget)?;
        ensure(to != self, Reason::WrongTarget)?;
        ensure(self.at().steps_to(to.at()) <= 1, Reason::OutOfRange)?;
        let mut moved = amount.min(self.cargo() - self.member.turn.get().received);
        ensure(moved > 0, Reason::NoOre)?;
        if to.kind().banks {
            self.game.board().bank += i64::from(moved);
        } else {
            ensure(!to.is_full(), Reason::Full)?;
            ensure(to.points() >= rules.receive_points, Reason::NoPoints)?;
            moved = moved.min(to.room());
            to.spend(rules.receive_points);
            to.load(to.cargo() + moved);
            to.member.turn.update(|turn| Turn { received: turn.received + moved, ..turn });
        }
        self.load(self.cargo() - moved);
        self.commit(rules.transfer_points, Order::transfer(self.id(), to.id(), amount))
    }

    /// Whether an entity is within its attack's range, judged by where it began the tick.
    #[inline]
    pub fn can_reach(&self, target: &Entity) -> bool {
        self.member.turn.get().start.steps_to(target.at) <= self.kind().range
    }

    /// Strikes an enemy, once a tick, for the rules' `attack_points`. Range is judged by where
    /// both began the tick, and the damage lands as it ends.
    pub fn attack(&self, target: &Entity) -> Result<(), Reason> {
        let points = self.game.rules().attack_points;
        self.ready(Op::Attack, points)?;
        ensure(!self.member.turn.get().attacked, Reason::AlreadyAttacked)?;
        ensure(target.owner != self.game.seat(), Reason::WrongTarget)?;
        let target = self.game.other(target.id).ok_or(Reason::NoTarget)?;
        ensure(!target.is_home && self.game.kind(target.kind).health > 0, Reason::WrongTarget)?;
        ensure(self.can_reach(&target), Reason::OutOfRange)?;
        self.member.turn.update(|turn| Turn { attacked: true, ..turn });
        self.commit(points, Order::attack(self.id(), target.id))
    }

    /// The first kind that it can build: in `mining`, a bot for a base and a base for a bot.
    pub fn blueprint(&self) -> Option<KindId> {
        (0..self.game.rules().kinds.len() as u8).map(KindId).find(|&id| self.kind().can_build(id))
    }

    /// Builds on the nearest free tile, for [`Game::price`](crate::Game::price) and the rules'
    /// `build_points`. The rules choose the tile, and a later step onto it would fail, so build
    /// after the tick's moves.
    pub fn build(&self, kind: KindId) -> Result<(), Reason> {
        self.check_build(kind)?;
        self.commit_build(kind, None)
    }

    /// Builds on the next tile, for the same price as [`build`](Self::build). Checking a base's
    /// spacing costs about 150 fuel for each tile that near.
    pub fn build_at(&self, kind: KindId, dir: Dir) -> Result<(), Reason> {
        self.check_build(kind)?;
        let (at, numbers) = (self.at().step(dir), self.game.kind(kind));
        self.check_free(at, numbers.solid)?;
        let reach = numbers.spacing as i32 - 1;
        let row = |y: i32| (y.abs() - reach..=reach - y.abs()).map(move |x| at + ivec2(x, y));
        let mut near = (-reach..=reach).flat_map(row).filter_map(|at| self.game.entity_at(at));
        ensure(near.all(|other| self.game.kind(other.kind).spacing == 0), Reason::TooClose)?;
        let apart = |site: &IVec2| site.steps_to(at) >= numbers.spacing;
        ensure(self.game.board().sites.iter().all(apart), Reason::TooClose)?;
        if numbers.solid {
            let mut board = self.game.board();
            board.stand(at, Spot::UNBUILT, true);
            board.sites.extend((numbers.spacing > 0).then_some(at));
        }
        self.commit_build(kind, Some(dir))
    }

    fn check_build(&self, kind: KindId) -> Result<(), Reason> {
        let rules = self.game.rules();
        self.ready(Op::Build, rules.build_points)?;
        let known = usize::from(kind.0) < rules.kinds.len();
        ensure(known && self.kind().can_build(kind), Reason::NotAllowed)?;
        ensure(self.game.bank() >= self.game.price(kind), Reason::CannotAfford)?;
        let board = self.game.board();
        let units = rules.kinds.iter().zip(&board.counts).filter(|(kind, _)| kind.unit);
        let full = units.map(|(_, count)| count).sum::<u32>() >= rules.max_fleet;
        ensure(!(full && self.game.kind(kind).unit), Reason::LimitReached)
    }

    fn commit_build(&self, kind: KindId, dir: Option<Dir>) -> Result<(), Reason> {
        let price = self.game.price(kind);
        let mut board = self.game.board();
        board.bank -= price;
        board.counts[usize::from(kind.0)] += 1;
        self.commit(self.game.rules().build_points, Order::build(self.id(), kind, dir))
    }

    /// Uses one of the level's own verbs, for that verb's points and ore. The level answers on
    /// the next tick. `Rules::verb_named` finds a verb, and the level says what `value` means.
    pub fn act(&self, verb: VerbId, aim: impl Into<Aim>, value: i32) -> Result<(), Reason> {
        let numbers = self.game.rules().verbs.get(usize::from(verb.0)).ok_or(Reason::Unknown)?;
        self.ready(Op::Act, numbers.points)?;
        ensure(self.kind().can_use(verb), Reason::NotAllowed)?;
        ensure(self.game.bank() >= numbers.cost.into(), Reason::CannotAfford)?;
        self.game.board().bank -= i64::from(numbers.cost);
        self.commit(numbers.points, Order::act(self.id(), verb, aim, value))
    }
}
