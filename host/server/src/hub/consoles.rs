//! Each seat's console, through which its client gives orders.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use orebit_core::abi::{Command, EntityId, Seat};
use orebit_core::{Match, MatchError, Meta};
use orebit_protocol::wire::{Own, Verdict};
use orebit_runtime::{Console, Reply};

use super::broadcast::set_clock;
use super::clients::Clients;
use super::cues::animation_of;
use super::denial::{Denial, refuse};
use super::live_world::LiveWorld;
use super::pacer::Pacer;
use super::policing::Police;
use crate::registry::StoredConsole;

/// The most orders that may wait for one seat.
const MAX_WAITING: usize = 256;
/// The most numbers of other seats' entities that outlast a restart. The rest get new ones.
const MAX_STORED_STRANGERS: usize = 256;

/// What a client gives its seat's console.
pub(super) enum Input<'a> {
    Line(&'a str),
    Order(Command),
}

/// What a console's replies act on.
pub(super) struct ReplyTargets<'a> {
    pub clients: &'a mut Clients,
    pub pacer: &'a mut Pacer,
    pub now: Instant,
}

pub(super) struct SeatConsole {
    seat: Seat,
    console: Console,
    /// The request that gave each order that waits, or 0 for an earlier client's.
    orders: VecDeque<u64>,
    /// Whether it has answered a client since it was last stored.
    was_used: bool,
}

impl SeatConsole {
    /// Takes the line or the order of a request.
    pub fn command(
        &mut self,
        number: u64,
        input: Input<'_>,
        live: &mut LiveWorld,
        police: &mut Police,
        mut to: ReplyTargets<'_>,
    ) -> Result<Verdict, Denial> {
        police.admit_order(self.seat, to.now)?;
        let bytes = match &input {
            // A line's nodes take several times its own bytes.
            Input::Line(line) => 8 * line.len(),
            Input::Order(order) => order.bytes().len(),
        };
        let game = live.game_mut();
        let before = self.console.waiting(game);
        match input {
            Input::Order(order) => self.console.submit(game, order),
            Input::Line(line) => self.console.line(game, line)?,
        }
        let queued = self.console.waiting(game) > before;
        if queued {
            self.orders.push_back(number);
            police.charge_order(self.seat, bytes);
        }
        let refusal = self.pass_on_replies(game, &mut to, true);
        // `clear` ends orders without a tick, and a client acts on their end only with one.
        if self.finish_orders(game, to.clients)
            && let Some(connection) = to.clients.seated(self.seat)
        {
            connection.refresh(live.game(), live.registry());
        }
        refusal.map_or(Ok(if queued { Verdict::Queued } else { Verdict::Obeyed }), refuse)
    }

    /// Takes back the orders that wait, and tells the client why.
    pub fn drop_orders(
        &mut self,
        why: &str,
        live: &mut LiveWorld,
        mut to: ReplyTargets<'_>,
    ) -> Result<(), MatchError> {
        self.console.line(live.game_mut(), "clear")?;
        self.pass_on_replies(live.game(), &mut to, false);
        self.finish_orders(live.game(), to.clients);
        live.note(format!(
            "the orders of {} were dropped: {why}",
            live.registry().name_of(self.seat)
        ));
        to.clients.send_to(self.seat, Own::Text(format!("your orders were dropped: {why}")));
        Ok(())
    }

    /// Another run of a client has the seat, and knows nothing of the orders that wait.
    pub fn forget_client(&mut self) {
        self.orders.iter_mut().for_each(|number| *number = 0);
    }

    /// Has a player's console select something, if it has lost its selection.
    pub fn refocus(&mut self, game: &Match, to: &mut ReplyTargets<'_>) {
        if self.seat != Seat::LEVEL {
            self.console.look(game);
            self.pass_on_replies(game, to, false);
        }
    }

    /// Selects an entity again for a client that had it selected before a restart.
    pub fn reselect(
        &mut self,
        id: EntityId,
        game: &mut Match,
        mut to: ReplyTargets<'_>,
    ) -> Result<(), MatchError> {
        if id != self.console.selected() {
            self.console.line(game, &format!("select {id}"))?;
            // If it has gone, the client learns that from its focus.
            self.pass_on_replies(game, &mut to, false);
        }
        Ok(())
    }

    fn to_stored(&self, game: &Match) -> StoredConsole {
        let (numbers, last_number) = self.console.numbering();
        let living = numbers.iter().filter_map(|(&id, &number)| {
            Some((game.world().entity(id)?.owner == self.seat, (number as u32, id.0)))
        });
        let (own, mut strangers): (Vec<_>, Vec<_>) = living.partition(|&(is_own, _)| is_own);
        strangers.sort_unstable();
        let kept = own.into_iter().chain(strangers.into_iter().rev().take(MAX_STORED_STRANGERS));
        StoredConsole {
            selected: self.console.selected().0,
            last_number: last_number as u32,
            numbers: kept.map(|(_, entry)| entry).collect(),
        }
    }

    /// Tells the client of the orders that have left its queue, and says whether there were any.
    fn finish_orders(&mut self, game: &Match, clients: &mut Clients) -> bool {
        let finished = self.orders.len().saturating_sub(self.console.waiting(game));
        let Some(number @ 1..) = self.orders.drain(..finished).max() else { return false };
        if let Some(history) = clients.history(self.seat) {
            history.set_done(number);
        }
        clients.send_to(self.seat, Own::Done { number });
        true
    }

    /// Sends on what the console has to say, and gives its refusal if it has one. The animations of
    /// a tick are sent with the tick, so only those of a `typed` line are sent here.
    fn pass_on_replies(
        &mut self,
        game: &Match,
        to: &mut ReplyTargets<'_>,
        typed: bool,
    ) -> Option<String> {
        self.was_used = true;
        let mut refusal = None;
        for reply in self.console.replies() {
            match reply {
                Reply::Text(text) => to.clients.send_to(self.seat, Own::Text(text)),
                Reply::Refused(why) => refusal = Some(why),
                Reply::Quit => to.clients.seated(self.seat).into_iter().for_each(|it| it.quit()),
                Reply::Meta(
                    meta @ (Meta::Pause | Meta::Resume | Meta::Step(_) | Meta::Rate(_)),
                ) => set_clock(&meta, to.pacer, to.clients, to.now),
                Reply::Meta(meta) if typed => {
                    if let Some(cue) = animation_of(game.world(), self.seat, &meta) {
                        cue.play(game.world(), to.clients.all_seated());
                    }
                }
                _ => {}
            }
        }
        if let Some(connection) = to.clients.seated(self.seat) {
            connection.show_focus(self.console.selected(), self.console.followed());
        }
        refusal
    }
}

/// With the operator's, at the level's seat.
#[derive(Default)]
pub(super) struct Consoles(BTreeMap<Seat, SeatConsole>);

impl Consoles {
    pub fn add_seat(&mut self, seat: Seat, live: &LiveWorld) {
        let game = live.game();
        let mut console = Console::new(game, seat).quiet().with_max_waiting(MAX_WAITING);
        if let Some(stored) = live.registry().consoles.get(&seat.0) {
            let numbers =
                stored.numbers.iter().map(|(&number, &id)| (EntityId(id), number as usize));
            let last_number = stored.last_number as usize;
            console.carry_on(game, numbers.collect(), last_number, EntityId(stored.selected));
        }
        let orders = vec![0; console.waiting(game)].into();
        let console = if seat == Seat::LEVEL { console.with_operator() } else { console };
        self.0.insert(seat, SeatConsole { seat, console, orders, was_used: false });
    }

    /// Puts new numbers and selections in the registry, so that a line means the same after a restart.
    pub fn store(&mut self, live: &mut LiveWorld) {
        for it in self.0.values_mut().filter(|it| it.was_used) {
            it.was_used = false;
            let now = (it.console.selected().0, it.console.numbering().1 as u32);
            let stored = live.registry().consoles.get(&it.seat.0);
            if stored.map(|stored| (stored.selected, stored.last_number)) != Some(now) {
                let stored = it.to_stored(live.game());
                live.journal().edit_registry().consoles.insert(it.seat.0, stored);
            }
        }
    }

    pub fn remove_seat(&mut self, seat: Seat) {
        self.0.remove(&seat);
    }

    pub fn get(&mut self, seat: Seat) -> Option<&mut SeatConsole> {
        self.0.get_mut(&seat)
    }

    pub fn before_tick(&mut self, game: &mut Match) {
        self.0.values_mut().for_each(|it| it.console.before_tick(game));
    }

    /// Tells each client what has come of its orders.
    pub fn after_tick(&mut self, game: &Match, mut to: ReplyTargets<'_>) {
        for it in self.0.values_mut().filter(|it| !it.orders.is_empty()) {
            it.console.after_tick(game);
            if let Some(why) = it.pass_on_replies(game, &mut to, false) {
                to.clients.send_to(it.seat, Own::Text(why));
            }
            it.finish_orders(game, to.clients);
        }
    }

    /// Selects something else for each client whose selection is gone, or that had none.
    pub fn refocus(&mut self, game: &Match, mut to: ReplyTargets<'_>) {
        for (&seat, console) in &mut self.0 {
            if let Some(connection) = to.clients.seated(seat)
                && game.world().entity(connection.selected()).is_none()
                && game.world().owned_by(seat).next().is_some()
            {
                console.refocus(game, &mut to);
            }
        }
    }
}
