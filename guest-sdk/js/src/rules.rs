//! The rules, as an object that is made once.

use std::cell::OnceCell;

use orebit_sdk::abi::{
    AttributeSpec, Kind, KindId, Op, Rules, Seat, Status, Team, Terrain, TileTag, ValueSpec, Verb,
    VerbId,
};

use crate::binding::{Binding, Bound, bindings, prototype};
use crate::convert::{list, record, to_script};
use crate::engine::{Object, Result, Value};
use crate::game;

thread_local! {
    static RULES: OnceCell<Object> = const { OnceCell::new() };
}

/// `game.rules()`.
pub fn rules() -> Result<Object> {
    RULES.with(|made| match made.get() {
        Some(rules) => Ok(rules.clone()),
        None => make(game::current()?.rules()).map(|rules| made.get_or_init(|| rules).clone()),
    })
}

/// `game.kind(name)`.
pub fn kind(KindId(row): KindId) -> Result<Value> {
    rules()?.get::<_, Object>("kinds")?.get(u32::from(row))
}

impl Bound for Rules {
    const NAME: &str = "Rules";
    const METHODS: &[Binding] = bindings! {
        mineYield(ore: u32) => game::current()?.rules().mine_yield(ore);
        teamOf(seat: Seat) => game::current()?.rules().team_of(seat);
        areAllies(a: Seat, b: Seat) => game::current()?.rules().are_allies(a, b);
        canHarm(attacker: Seat, victim: Seat) => game::current()?.rules().can_harm(attacker, victim);
    };
}

/// The places of a mask's ones.
fn ones(mask: u32) -> impl Iterator<Item = u8> {
    (0..u32::BITS as u8).filter(move |bit| mask >> bit & 1 != 0)
}

fn actions(mask: u32) -> Result<Value> {
    list(ones(mask).filter_map(Op::from_code))
}

fn verbs(mask: u32) -> Result<Value> {
    list(ones(mask).map(VerbId))
}

fn terrains(mask: u32) -> Result<Value> {
    list(ones(mask).filter_map(Terrain::from_code))
}

fn make(rules: &Rules) -> Result<Object> {
    let object = record! {
        revision: rules.revision,
        width: rules.width,
        height: rules.height,
        ticks: rules.ticks,
        cell: rules.cell,
        maxPlayers: rules.max_players,
        maxEntities: rules.max_entities,
        maxFleet: rules.max_fleet,
        movePoints: rules.move_points,
        loadedMovePoints: rules.loaded_move_points,
        minePoints: rules.mine_points,
        transferPoints: rules.transfer_points,
        receivePoints: rules.receive_points,
        attackPoints: rules.attack_points,
        buildPoints: rules.build_points,
        mineDivisor: rules.mine_divisor,
        buildReach: rules.build_reach,
        fuelPerTick: rules.fuel_per_tick,
        fuelPerUnit: rules.fuel_per_unit,
        hardCapBudgets: rules.hard_cap_budgets,
        restartTicks: rules.restart_ticks,
        memoryPages: rules.memory_pages,
        queueCommands: rules.queue_commands,
        queueBytes: rules.queue_bytes,
        logBytes: rules.log_bytes,
        resolves: rules.resolves,
        friendlyFire: rules.friendly_fire,
        blocksSight: terrains(rules.blocks_sight),
        blocksShots: terrains(rules.blocks_shots),
        bankScores: rules.bank_scores,
        workPerTick: rules.work_per_tick,
        workPerUnit: rules.work_per_unit,
        kinds: list(&rules.kinds),
        verbs: list(&rules.verbs),
        attributes: list(&rules.attributes),
        teams: list(&rules.teams),
        statuses: list(&rules.statuses),
        values: list(&rules.values),
        tileTags: list(&rules.tile_tags),
    }?;
    object.set_prototype(Some(&prototype::<Rules>()?))?;
    Ok(object)
}

to_script! {
    &Kind, |kind| record! {
        name: kind.name.as_str(),
        health: kind.health,
        points: kind.points,
        cargo: kind.cargo,
        solid: kind.solid,
        sees: kind.sees,
        unit: kind.unit,
        banks: kind.banks,
        actions: actions(kind.actions),
        builds: list(ones(kind.builds).map(KindId)),
        verbs: verbs(kind.verbs),
        cost: kind.cost,
        costStep: kind.cost_step,
        spacing: kind.spacing,
        damage: kind.damage,
        range: kind.range,
        aura: kind.aura,
        dig: kind.dig,
    };
    &Verb, |verb| record! {
        name: verb.name.as_str(),
        points: verb.points,
        range: verb.range,
        cost: verb.cost,
        ignoresCover: verb.ignores_cover,
    };
    &AttributeSpec, |attribute| record! { name: attribute.name.as_str(), public: attribute.public };
    &Team, |team| record! {
        name: team.name.as_str(),
        seats: list(ones(team.seats).map(|bit| bit + 1)),
    };
    &Status, |status| record! {
        name: status.name.as_str(),
        points: status.points,
        allowedActions: actions(status.allowed_actions),
        forbiddenActions: actions(status.forbidden_actions),
        allowedVerbs: verbs(status.allowed_verbs),
        forbiddenVerbs: verbs(status.forbidden_verbs),
    };
    &ValueSpec, |value| record! {
        name: value.name.as_str(),
        perSeat: value.per_seat,
        visibility: value.visibility.name(),
    };
    &TileTag, |tag| record! { name: tag.name.as_str(), tag: tag.tag };
}
