//! Who is here, and who gets a message: those in view, those named, or everyone.

use std::collections::BTreeSet;
use std::time::Instant;

use orebit_core::World;
use orebit_core::abi::{Printable, Rules, Seat};
use orebit_protocol::Scope;
use orebit_protocol::wire::{Interface, MAX_CHAT_BYTES, MAX_NAMED, Message};

use super::clients::Clients;
use super::denial::{Denial, refuse};
use super::live_world::LiveWorld;
use crate::registry::{Account, OPERATOR, SeatRegistry};

pub(super) fn say(
    from: Seat,
    scope: Scope,
    text: &str,
    live: &LiveWorld,
    clients: &mut Clients,
    now: Instant,
) -> Result<(), Denial> {
    if text.len() > MAX_CHAT_BYTES || text.trim().is_empty() {
        return refuse(format!("a chat message is 1 to {MAX_CHAT_BYTES} bytes of text"));
    }
    // A second line could pass for someone else's.
    let text = text.lines().collect::<Vec<_>>().join(" ");
    let (scope, audience) = match scope {
        Scope::Local if from == Seat::LEVEL => {
            return refuse("the operator is in nobody's view: use `/shout` or `/tell`");
        }
        Scope::Local => (scope, Some(seats_seeing(live.game().world(), from))),
        scope => resolve(scope, live.registry(), clients)?,
    };
    if !clients.seated(from).is_some_and(|connection| connection.count_chat(now)) {
        return refuse("you are talking too fast: wait a second");
    }
    let audience = audience.map(|seats| seats.into_iter().chain([from]).collect());
    let chat = Interface::Chat { scope, from: live.registry().name_of(from).into(), text };
    deliver(audience, Message::Interface(chat), clients);
    Ok(())
}

/// To these seats, or to everyone, spectators included.
pub(super) fn deliver(audience: Option<BTreeSet<Seat>>, message: Message, clients: &mut Clients) {
    let Some(seats) = audience else { return clients.announce(message) };
    for seat in seats {
        clients.seated(seat).into_iter().for_each(|connection| connection.send(&message));
    }
}

/// The seats that a remote scope names, and the scope with their names as they spell them.
pub(super) fn resolve(
    scope: Scope,
    registry: &SeatRegistry,
    clients: &Clients,
) -> Result<(Scope, Option<BTreeSet<Seat>>), Denial> {
    let Scope::Remote(names) = &scope else { return Ok((scope, None)) };
    if !(1..=MAX_NAMED).contains(&names.len()) {
        return refuse(format!("name from 1 to {MAX_NAMED} players"));
    }
    let seat_of = |name: &String| match name.trim().eq_ignore_ascii_case(OPERATOR) {
        true => Ok(Seat::LEVEL),
        false => seat_named(registry, name),
    };
    let seats: BTreeSet<Seat> = names.iter().map(seat_of).collect::<Result<_, _>>()?;
    if let Some(&away) = seats.iter().find(|&&seat| clients.latest(seat).is_none()) {
        return refuse(format!("{} is away, so nothing was sent", registry.name_of(away)));
    }
    let names = seats.iter().map(|&seat| registry.name_of(seat).into()).collect();
    Ok((Scope::Remote(names), Some(seats)))
}

pub(super) fn seat_named(registry: &SeatRegistry, name: &str) -> Result<Seat, Denial> {
    let shown = Printable(&name[..name.floor_char_boundary(80)]);
    match registry.named(name) {
        Some(seat) => Ok(seat),
        None => refuse(format!("no player is called `{shown}`; `/who` lists them")),
    }
}

/// The players that are in a seat's view, and that have it in theirs. Allies always are.
fn seats_seeing(world: &World, seat: Seat) -> BTreeSet<Seat> {
    let mut seen = Vec::new();
    let own = world.entities_seen(seat, &mut seen);
    let mut seats: BTreeSet<Seat> = seen[own..].iter().map(|entity| entity.owner).collect();
    seats.retain(|&other| {
        other != Seat::LEVEL && seen[..own].iter().any(|it| world.knows(other, it))
    });
    seats
}

/// What follows a player's name in a list, in a game with teams.
pub(super) fn team_suffix(rules: &Rules, seat: Seat) -> String {
    let team = rules.team_of(seat).map(|team| &rules.teams[usize::from(team.0)]);
    team.map_or(String::new(), |team| format!(", team {}", Printable(&team.name)))
}

/// Lists the players. The operator also learns how each connection is doing.
pub(super) fn who(asker: Seat, live: &LiveWorld, clients: &Clients, now: Instant) -> String {
    let is_operator = asker == Seat::LEVEL;
    let line = |(seat, account): (Seat, &Account)| {
        let state = match clients.latest(seat) {
            None => "away".into(),
            Some(_) if !is_operator => "here".into(),
            Some(connection) => connection.health(live.game().world().tick(), now),
        };
        let bot = live.game().script(seat).filter(|_| is_operator || asker == seat);
        let bot = bot.map_or(String::new(), |bot| format!(", running `{}`", Printable(&bot.name)));
        let team = team_suffix(live.game().world().rules(), seat);
        format!("seat {seat}: {}{team}, {state}{bot}", account.name)
    };
    let lines: Vec<String> = live.registry().accounts().map(line).collect();
    if lines.is_empty() { "nobody has a seat".into() } else { lines.join("\n") }
}
