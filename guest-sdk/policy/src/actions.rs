//! The choices that a robot has, and the orders that they come to.

use orebit_abi::legal::{self, EntityState, Surroundings, Target, ensure};
use orebit_abi::{Dir, EntityId, KindId, Node, Reason, Rules, VerbId};

use crate::view::View;

/// One robot's choice for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Nothing.
    Wait,
    /// One step.
    Move(Dir),
    /// As many steps as its points and the ground allow, if that is more than one.
    Run(Dir),
    /// Changes places with an ally.
    Swap(Dir),
    /// Mines the next tile, or the one underfoot.
    Mine(Option<Dir>),
    /// Hands all of its cargo to whoever is on the next tile.
    Transfer(Dir),
    /// Strikes the weakest enemy in reach.
    Attack,
    /// Builds on the nearest free tile.
    Build(KindId),
    /// Uses a verb on the next tile, or the one underfoot.
    Use(VerbId, Option<Dir>),
    /// Uses a verb on the nearest entity of another side's that it can.
    UseOnNearest(VerbId),
}

impl Action {
    /// The choices under some rules. Those before the first build are the same for every level.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let dirs = || Dir::ALL.iter().copied();
        let aims = || dirs().map(Some).chain([None]);
        let mut all = vec![Self::Wait];
        all.extend([Self::Move, Self::Run, Self::Swap].into_iter().flat_map(|it| dirs().map(it)));
        all.extend(aims().map(Self::Mine).chain(dirs().map(Self::Transfer)).chain([Self::Attack]));
        let kinds = (0..rules.kinds.len() as u8).map(KindId);
        all.extend(
            kinds.filter(|&id| rules.kinds.iter().any(|it| it.can_build(id))).map(Self::Build),
        );
        for verb in (0..rules.verbs.len() as u8).map(VerbId) {
            all.extend(aims().map(|aim| Self::Use(verb, aim)).chain([Self::UseOnNearest(verb)]));
        }
        all
    }

    /// As in `mine north`.
    pub fn name(self, rules: &Rules) -> String {
        let aim = |dir: Option<Dir>| dir.map_or("here", Dir::name);
        let verb = |id: VerbId| &rules.verbs[usize::from(id.0)].name;
        match self {
            Self::Wait => "wait".into(),
            Self::Move(dir) => format!("move {}", dir.name()),
            Self::Run(dir) => format!("run {}", dir.name()),
            Self::Swap(dir) => format!("swap {}", dir.name()),
            Self::Mine(dir) => format!("mine {}", aim(dir)),
            Self::Transfer(dir) => format!("transfer {}", dir.name()),
            Self::Attack => "attack".into(),
            Self::Build(id) => format!("build {}", rules.kinds[usize::from(id.0)].name),
            Self::Use(id, dir) => format!("use {} {}", verb(id), aim(dir)),
            Self::UseOnNearest(id) => format!("use {} nearest", verb(id)),
        }
    }

    /// Its order, and how many times that is given, if the rules allow it as far as the seat knows.
    #[inline]
    fn order(self, view: &View, actor: &EntityState<'_>) -> Result<(Node, usize), Reason> {
        let (id, rules) = (actor.id, view.rules());
        let node = match self {
            Self::Wait => return Ok((Node::default(), 0)),
            Self::Move(dir) => {
                legal::go(view, actor, actor.at.step(dir)).map(|_| Node::go(id, dir))?
            }
            Self::Run(dir) => {
                let step = |runner: &_| {
                    let &EntityState { at, points, .. } = runner;
                    let cost = legal::go(view, runner, at.step(dir)).ok().filter(|&it| it > 0)?;
                    Some(EntityState {
                        at: at.step(dir),
                        points: points - u32::from(cost),
                        ..*actor
                    })
                };
                let steps = std::iter::successors(step(actor), step).count();
                return ensure(steps > 1, Reason::Blocked).map(|()| (Node::go(id, dir), steps));
            }
            Self::Swap(dir) => {
                legal::swap(view, actor, actor.at.step(dir)).map(|_| Node::swap(id, dir))?
            }
            Self::Mine(dir) => {
                legal::mine(view, actor, actor.aim(dir)).map(|_| Node::mine(id, dir))?
            }
            Self::Transfer(dir) => {
                let taker = view.occupant(actor.at.step(dir)).ok_or(Reason::NoTarget)?;
                legal::transfer(rules, actor, Some(taker), actor.cargo)?;
                Node::transfer(id, taker.id, actor.cargo)
            }
            Self::Attack => {
                let near = view.strangers().filter(|it| legal::reaches(actor, it.record.at));
                let fair =
                    near.filter(|it| legal::attack(view, actor, Some(view.state(it))).is_ok());
                Node::attack(
                    id,
                    fair.min_by_key(|it| it.record.health).ok_or(Reason::NoTarget)?.record.id,
                )
            }
            Self::Build(kind) => {
                legal::build(view, actor, kind)?;
                let suits =
                    |&at: &_| legal::site(view, &rules.kinds[usize::from(kind.0)], at).is_ok();
                legal::nearest_free(view, actor.at, |free| {
                    ensure(free.iter().any(suits), Reason::TooClose)
                })?;
                Node::build(id, kind, None)
            }
            Self::Use(verb, dir) => {
                legal::act(view, actor, verb, Target::Tile(actor.aim(dir)))?;
                Node::act(id, verb, EntityId::NONE, dir, 0)
            }
            Self::UseOnNearest(verb) => {
                let solid = view.strangers().map(|it| view.state(it)).filter(|it| it.kind.solid);
                let fair = solid.filter(|it| {
                    legal::act(view, actor, verb, Target::Entity(Some(it.at))).is_ok()
                });
                let nearest =
                    fair.min_by_key(|it| it.at.distance(actor.at)).ok_or(Reason::NoTarget)?;
                Node::act(id, verb, nearest.id, None, 0)
            }
        };
        Ok((node, 1))
    }
}

impl View {
    /// Writes whether a slot's robot may take each action, as the tick begins. Any slot may wait.
    pub fn write_mask(&self, slot: usize, actions: &[Action], out: &mut [bool]) {
        let Some(actor) = self.robot(slot).map(|robot| self.state(robot)) else {
            out.fill(false);
            return out[0] = true;
        };
        for (allowed, action) in out.iter_mut().zip(actions) {
            *allowed = action.order(self, &actor).is_ok();
        }
    }

    /// Adds the orders for a slot's action, and says whether the mask allows it.
    pub fn order(&self, slot: usize, action: Action, orders: &mut Vec<Node>) -> bool {
        let Some(robot) = self.robot(slot) else { return action == Action::Wait };
        let order = action.order(self, &self.state(robot));
        order.map(|(node, times)| orders.extend(std::iter::repeat_n(node, times))).is_ok()
    }
}
