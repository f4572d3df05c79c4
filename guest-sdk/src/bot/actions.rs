//! A robot's plain actions: each is checked, sent, and then played out on the board.

use glam::IVec2;
use orebit_abi::legal::{self, Cost, EntityState, Target, ensure};
use orebit_abi::{Dir, EntityId, KindId, Op, Reason, VerbId};

use super::board::{Board, Turn};
use super::entity::Entity;
use super::order::{Aim, Order};
use super::robot::Robot;
use super::surroundings::{Known, narrow, own_state};
use crate::Place;
use crate::geometry::{pos, vec};

impl Robot {
    /// The robot as the checks read it, if it lives.
    #[inline(always)]
    fn actor(&self) -> Result<EntityState<'_>, Reason> {
        ensure(self.is_alive(), Reason::NoActor)?;
        Ok(own_state(self.game.rules(), &self.state))
    }

    #[inline(always)]
    fn known<'a>(&'a self, board: &'a Board) -> Known<'a> {
        Known { rules: self.game.rules(), board }
    }

    /// The player's own entity with this id, or another in sight.
    fn find(&self, id: EntityId) -> Option<Entity> {
        self.game.other(id).or_else(|| self.game.robot(id).map(|ally| ally.entity()))
    }

    #[inline(always)]
    pub(super) fn ready(&self, op: Op, points: u32) -> Result<(), Reason> {
        let actor = self.actor()?;
        actor.may(op)?;
        actor.afford(points).map(drop)
    }

    #[inline(always)]
    fn spend(&self, points: u8) {
        self.state.turn.update(|turn| Turn { points: turn.points - u32::from(points), ..turn });
    }

    #[inline(always)]
    fn commit(&self, points: u8, order: Order) -> Result<(), Reason> {
        self.spend(points);
        self.game.order(order);
        Ok(())
    }

    #[inline(always)]
    fn put(&self, at: IVec2) {
        self.state.entity.update(|entity| Entity { at, ..entity });
    }

    #[inline(always)]
    fn load(&self, cargo: u32) {
        self.state.entity.update(|entity| Entity { cargo, ..entity });
    }

    /// Steps onto free floor, for [`step_points`](Self::step_points).
    pub fn go(&self, dir: Dir) -> Result<(), Reason> {
        self.step(dir)
    }

    /// [`go`](Self::go), for a caller that has just read most of what it checks.
    #[inline(always)]
    pub(super) fn step(&self, dir: Dir) -> Result<(), Reason> {
        let actor = self.actor()?;
        let from = self.at();
        let to = from.step(dir);
        let mut board = self.game.board();
        let points = legal::go(&self.known(&board), &actor, narrow(to))?;
        if actor.kind.solid {
            board.exchange(from, to);
        }
        self.put(to);
        self.commit(points, Order::go(self.id(), dir))
    }

    /// Changes places with the ally on the next tile. Each pays for its own step.
    pub fn swap(&self, dir: Dir) -> Result<(), Reason> {
        let actor = self.actor()?;
        let from = self.at();
        let to = from.step(dir);
        let (points, ally_points) =
            legal::swap(&self.known(&self.game.board()), &actor, narrow(to))?;
        if let Some(own) = self.game.robot_at(to) {
            own.put(from);
            own.spend(ally_points);
        } else if let Some(ally) = self.game.entity_at(to) {
            self.game.board().change_ally(ally.id, |entity, turn| {
                entity.at = from;
                turn.points -= u32::from(ally_points);
            });
        }
        self.game.board().exchange(from, to);
        self.put(to);
        self.commit(points, Order::swap(self.id(), dir))
    }

    /// Mines the tile underfoot or one beside it, for the rules' `mine_points`. It takes a share
    /// of the ore, and wears rock down. A full robot can still dig.
    pub fn mine(&self, at: IVec2) -> Result<(), Reason> {
        // No order can name a farther tile, so the rules have no check for one.
        if self.at().steps_to(at) > 1 {
            self.ready(Op::Mine, self.game.rules().mine_points)?;
            return Err(Reason::OutOfRange);
        }
        let actor = self.actor()?;
        let mut board = self.game.board();
        let mining = legal::mine(&self.known(&board), &actor, narrow(at))?;
        board.guess(at, mining.tile);
        self.load(self.cargo() + mining.taken);
        self.commit(mining.points, Order::mine(self.id(), self.at().dir_to(at)))
    }

    /// Hands up to `amount` ore to an ally beside it, for the rules' `transfer_points`. A base
    /// banks it. Any other receiver pays `receive_points`, and cannot hand it on in this tick.
    pub fn transfer(&self, to: &Robot, amount: u32) -> Result<(), Reason> {
        let transfer = legal::transfer(self.game.rules(), &self.actor()?, to.actor().ok(), amount)?;
        let moved = transfer.amount;
        if let Some(points) = transfer.taker_points {
            to.spend(points);
            to.load(to.cargo() + moved);
            to.state.turn.update(|turn| Turn { received: turn.received + moved, ..turn });
        } else {
            self.game.board().bank += i64::from(moved);
        }
        self.load(self.cargo() - moved);
        self.commit(transfer.points, Order::transfer(self.id(), to.id(), amount))
    }

    /// [`transfer`](Self::transfer) to any entity of the team's. Another seat's base banks the ore
    /// for that seat.
    pub fn give(&self, to: &Entity, amount: u32) -> Result<(), Reason> {
        if let Some(own) = self.game.robot(to.id) {
            return self.transfer(&own, amount);
        }
        let found = self.game.other(to.id);
        let mut board = self.game.board();
        let taker = found.map(|taker| self.known(&board).idle_state(taker));
        let transfer = legal::transfer(self.game.rules(), &self.actor()?, taker, amount)?;
        if let Some(points) = transfer.taker_points {
            board.change_ally(to.id, |entity, turn| {
                entity.cargo += transfer.amount;
                turn.points -= u32::from(points);
            });
        }
        self.load(self.cargo() - transfer.amount);
        self.commit(transfer.points, Order::transfer(self.id(), to.id, amount))
    }

    /// Whether an entity is within its attack's range, judged by where it began the tick.
    #[inline]
    pub fn can_reach(&self, target: &Entity) -> bool {
        legal::reaches(&own_state(self.game.rules(), &self.state), pos(target.at))
    }

    /// Strikes an enemy, once a tick, for the rules' `attack_points`. Range is judged by where
    /// both began the tick, and the damage lands as it ends.
    pub fn attack(&self, target: &Entity) -> Result<(), Reason> {
        let found = self.find(target.id);
        let board = self.game.board();
        let known = self.known(&board);
        let points = legal::attack(&known, &self.actor()?, found.map(|it| known.idle_state(it)))?;
        self.state.turn.update(|turn| Turn { attacked: true, ..turn });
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
        let actor = self.actor()?;
        let mut board = self.game.board();
        let known = self.known(&board);
        let cost = legal::build(&known, &actor, kind)?;
        // Which of the tiles the rules will choose is their secret, so one that suits is enough.
        legal::nearest_free(&known, actor.at, |free| {
            let suits = |&at: &_| legal::site(&known, self.game.kind(kind), at).is_ok();
            ensure(free.iter().any(suits), Reason::TooClose)
        })?;
        self.commit_build(&mut board, cost, kind, None)
    }

    /// Builds on the next tile, for the same price as [`build`](Self::build). Checking a base's
    /// spacing costs about 30 fuel for each entity in sight.
    pub fn build_at(&self, kind: KindId, dir: Dir) -> Result<(), Reason> {
        let actor = self.actor()?;
        let at = actor.at.step(dir);
        let mut board = self.game.board();
        let known = self.known(&board);
        let cost = legal::build(&known, &actor, kind)?;
        legal::site(&known, self.game.kind(kind), at)?;
        if self.game.kind(kind).solid {
            board.reserve(Entity { id: EntityId::NONE, at: vec(at), kind, ..self.entity() });
        }
        self.commit_build(&mut board, cost, kind, Some(dir))
    }

    fn commit_build(
        &self,
        board: &mut Board,
        cost: Cost,
        kind: KindId,
        dir: Option<Dir>,
    ) -> Result<(), Reason> {
        board.bank -= cost.ore;
        board.counts[usize::from(kind.0)] += 1;
        self.commit(cost.points, Order::build(self.id(), kind, dir))
    }

    /// Uses one of the level's own verbs, for that verb's points and ore. `Rules::verb_named`
    /// finds a verb, and the level says what `value` means. The aim must be on the map or in sight,
    /// within the verb's range, and not behind cover. If the level refuses the act,
    /// [`Game::failures`](crate::Game::failures) says why on the next tick.
    pub fn act(&self, verb: VerbId, aim: impl Into<Aim>, value: i32) -> Result<(), Reason> {
        let actor = self.actor()?;
        let aim = aim.into();
        let target = match aim {
            // Only the rules know where the newest entity is.
            Aim::Here | Aim::At(EntityId::NONE | EntityId::NEWEST) => Target::Tile(actor.at),
            Aim::Towards(dir) => Target::Tile(actor.at.step(dir)),
            Aim::Tile(_) if self.game.rules().revision < 2 => return Err(Reason::NotAllowed),
            Aim::Tile(at) => Target::Tile(pos(at)),
            Aim::At(id) => Target::Entity(self.find(id).map(|target| narrow(target.at))),
        };
        let mut board = self.game.board();
        let (cost, _) = legal::act(&self.known(&board), &actor, verb, target)?;
        board.bank -= cost.ore;
        self.commit(cost.points, Order::act(self.id(), verb, aim, value))
    }
}
