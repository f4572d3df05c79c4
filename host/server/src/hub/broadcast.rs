//! What each client is sent after a tick.

use std::time::Instant;

use orebit_core::abi::{PlayerRecord, Printable, Seat};
use orebit_core::{Match, Meta};
use orebit_protocol::wire::{Interface, Message, Own, Scene};
use orebit_protocol::{Standing, SyncMode};

use super::connection::Connection;
use super::interest::Sight;
use super::scopes::{animations_of, weather_of};
use super::{ConnectionId, Hub};
use crate::ledger::Ledger;

/// A scoreboard of everyone would grow with the whole world.
const LEADERS: usize = 10;
/// The most lines that the level can print for everyone in one tick.
const MAX_ECHOES: usize = 16;

/// Brings a client's view up to date. `player` is its seat's record.
fn show(
    game: &Match,
    ledger: &Ledger,
    connection: &mut Connection,
    player: Option<PlayerRecord>,
    ticked: bool,
) {
    let (world, seat) = (game.world(), connection.seat().unwrap_or(Seat::LEVEL));
    if connection.briefing != world.briefing(seat) {
        connection.briefing = world.briefing(seat).into();
        connection.send(&Message::Scene(Scene::Briefing(world.briefing(seat).into())));
    }
    if connection.sync == SyncMode::Lockstep {
        // Its ticks come with the relay, but `Done` waits for the end of one.
        if !ticked && connection.in_step && connection.seat().is_some() {
            connection.send(&Message::Scene(Scene::Time { tick: world.tick() }));
        }
        return;
    }
    if let Some(player) = player {
        let name_of = &|seat: Seat| Some(ledger.seats.get(&seat.0)?.name.clone());
        let news = game.news(seat).filter(|_| ticked);
        // The level's closing commands come after the last news.
        connection.interest.stale = game.is_over();
        let sight = Sight { world, seat, news, purse: (player.bank, player.score), name_of };
        connection.interest.update(&sight, &mut connection.out);
    }
    connection.send(&Message::Scene(Scene::Time { tick: world.tick() }));
}

impl Hub {
    /// Brings one client's view up to date between ticks.
    pub(super) fn show(&mut self, id: ConnectionId) {
        let Some(connection) = self.connections.get_mut(&id).filter(|it| it.is_open()) else {
            return;
        };
        let player = self.game.world().players().find(|it| Some(it.seat) == connection.seat());
        show(&self.game, self.journal.ledger(), connection, player, false);
    }

    pub(super) fn broadcast(&mut self, now: Instant) {
        let busy = self.players.iter().filter(|(_, player)| !player.orders.is_empty());
        for seat in busy.map(|(&seat, _)| seat).collect::<Vec<_>>() {
            self.players.entry(seat).and_modify(|player| player.console.after_tick(&self.game));
            if let Some(why) = self.pass_on_replies(seat, now, false) {
                self.send_to(seat, Own::Text(why));
            }
            self.finish_orders(seat);
        }
        self.report_scripts();

        let records: Vec<PlayerRecord> = self.game.world().players().collect();
        for connection in self.connections.values_mut().filter(|it| it.is_open()) {
            let index = connection.seat().and_then(|seat| seat.index().checked_sub(1));
            let player = index.and_then(|index| records.get(index)).copied();
            show(&self.game, self.journal.ledger(), connection, player, true);
        }

        let cues = animations_of(self.game.world());
        cues.iter().for_each(|cue| self.play_nearby(cue, false));
        self.relay(&cues);
        if let Some(weather) = weather_of(self.game.world()) {
            self.play_everywhere(weather);
        }
        let of_level = self.game.world().meta().iter().filter(|it| it.sender.seat() == Seat::LEVEL);
        let echoes = of_level.filter_map(|event| match &event.meta {
            Meta::Echo(text) => Some(Message::Interface(Interface::Notice(text.clone()))),
            _ => None,
        });
        for echo in echoes.take(MAX_ECHOES).collect::<Vec<_>>() {
            self.deliver(None, &echo);
        }
    }

    /// Tells each player of its bot's faults, and of its log if it has asked. The operator gets the
    /// level's log.
    fn report_scripts(&mut self) {
        let tick = self.game.world().tick();
        // A bot that refuses its parameters is unloaded, and its player told then.
        let faults = self.game.log().all_faults().filter(|(_, fault)| !fault.refused);
        for (seat, fault) in faults.collect::<Vec<_>>() {
            let text = format!("your bot faulted ({}): {}", fault.kind, Printable(&fault.message));
            let Some(player) = self.players.get_mut(&seat) else { continue };
            // A bot that faults as it starts would say so every few ticks.
            let count = match &mut player.fault {
                Some((last, count)) if *last == text => count,
                other => &mut other.insert((text.clone(), 0)).1,
            };
            *count += 1;
            let again =
                if *count > 1 { format!(", {count} times in a row") } else { String::new() };
            if count.is_power_of_two() {
                self.send_to(seat, Own::Text(format!("[{tick}] {text}{again}")));
            }
        }
        for connection in self.connections.values_mut().filter(|it| it.wants_logs) {
            let lines = connection.seat().map(|seat| &self.game.notes(seat).lines);
            if let Some(lines) = lines.filter(|lines| !lines.is_empty()) {
                connection.send_own(Own::Log(lines.clone()));
            }
        }
    }

    /// Selects something else for each client whose selection is gone, or that had none.
    pub(super) fn refocus(&mut self, now: Instant) {
        let world = self.game.world();
        let lost = self.connections.values().filter_map(|connection| {
            let (seat, (selected, _)) = (connection.seat()?, connection.focus);
            let is_lost = world.entity(selected).is_none() && world.owned_by(seat).next().is_some();
            (is_lost && seat != Seat::LEVEL).then_some(seat)
        });
        for seat in lost.collect::<Vec<_>>() {
            self.look_round(seat, now);
        }
    }

    pub(super) fn look_round(&mut self, seat: Seat, now: Instant) {
        if seat != Seat::LEVEL {
            self.players.entry(seat).and_modify(|player| player.console.look(&self.game));
            self.pass_on_replies(seat, now, false);
        }
    }

    pub(super) fn send_standings(&mut self) {
        let ledger = self.journal.ledger();
        let rows = self.game.world().players().filter_map(|player| {
            let mut row = Standing::default();
            row.name.clone_from(&ledger.seats.get(&player.seat.0)?.name);
            (row.seat, row.score) = (player.seat.0, player.score);
            Some(row)
        });
        let mut rows: Vec<Standing> = rows.collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.score));
        for index in 0..rows.len() {
            rows[index].rank = 1 + rows.partition_point(|row| row.score > rows[index].score) as u16;
        }
        let (leaders, rest) = rows.split_at(rows.len().min(LEADERS));
        for connection in self.connections.values_mut().filter(|it| it.is_open()) {
            let own = rest.iter().find(|row| Some(Seat(row.seat)) == connection.seat());
            if !leaders.iter().chain(own).eq(&connection.standings) {
                connection.standings = leaders.iter().chain(own).cloned().collect();
                let standings = Interface::Standings(connection.standings.clone());
                connection.send(&Message::Interface(standings));
            }
        }
    }
}
