//! Gives seats to those who are let in, and takes them back, in every part of the hub.

use std::time::Instant;

use orebit_core::MatchError;
use orebit_core::abi::Seat;

use super::connection::{Connection, Stage};
use super::consoles::ReplyTargets;
use super::entrance::{Admitted, Greeting, PendingWelcome};
use super::standings::send_standings;
use super::{ConnectionId, Hub};
use crate::ServerError;
use crate::registry::{self, Digest, Voided};

impl Hub {
    pub(super) fn greet(
        &mut self,
        id: ConnectionId,
        greeting: &Greeting,
        now: Instant,
    ) -> Result<(), ServerError> {
        match self.entrance.admit(greeting, self.live.registry(), || self.live.free_seat(), now) {
            Err((cause, text)) => self.clients.with(id, |connection| connection.close(cause, text)),
            Ok(Admitted::Spectator) => self.welcome(id, None, None, now),
            Ok(Admitted::TokenHolder(seat)) => {
                self.attach(seat, id, &greeting.session);
                self.welcome(id, Some(seat), None, now);
            }
            Ok(Admitted::Newcomer { seat, name, invitation }) => {
                let (token, digest) = registry::new_secret()?;
                let registry = self.live.journal().edit_registry();
                if let Some(invitation) = invitation {
                    registry.invitations.remove(&invitation);
                }
                if registry.enrol(seat, name, digest, greeting.session.clone()) {
                    self.add_seat(seat, name)?;
                    self.live.note(format!("{name} took seat {seat}"));
                }
                self.attach(seat, id, &greeting.session);
                self.clients.with(id, |connection| connection.set_stage(Stage::Seating));
                let batch = self.live.journal().await_batch();
                let joined_tick = self.game().world().tick();
                self.entrance.hold(PendingWelcome {
                    connection: id,
                    seat,
                    token,
                    batch,
                    joined_tick,
                });
                if self.live.registry().unclaimed.is_empty() {
                    self.pacer.start_countdown(now);
                }
            }
        }
        Ok(())
    }

    /// Lets a connection in: to a seat, or else as a spectator.
    pub(super) fn welcome(
        &mut self,
        id: ConnectionId,
        seat: Option<Seat>,
        token: Option<String>,
        now: Instant,
    ) {
        let Self { live, clients, pacer, broadcaster, limits, .. } = self;
        let (progress, loaded) = match seat.and_then(|seat| clients.history(seat)) {
            Some(history) => (history.progress(), history.loaded()),
            None => (clients.new_history().progress(), None),
        };
        clients.with(id, |connection| {
            connection.set_stage(seat.map_or(Stage::Spectating, Stage::Seated));
            broadcaster.welcome(connection, token, progress, live, pacer, limits);
            loaded.into_iter().for_each(|loaded| connection.send_own(loaded));
            connection.keep_alive(limits.idle, now);
        });
        let Some(seat) = seat else { return broadcaster.send_delayed_snapshots(clients, now) };
        if let Some(console) = self.consoles.get(seat) {
            console.refocus(live.game(), &mut ReplyTargets { clients, pacer, now });
        }
        self.bots.owe_report(seat);
        send_standings(live, clients);
        clients.with(id, |connection| connection.refresh(live.game(), live.registry()));
        broadcaster.send_snapshots(live, clients, now);
    }

    fn attach(&mut self, seat: Seat, id: ConnectionId, session: &Digest) {
        if self.clients.attach(seat, id, session.clone()) {
            self.bots.uploads().forget_client(seat);
            self.consoles.get(seat).into_iter().for_each(|console| console.forget_client());
        }
    }

    pub(super) fn add_seat(&mut self, seat: Seat, name: &str) -> Result<(), MatchError> {
        self.live.join(seat, name)?;
        self.consoles.add_seat(seat, &self.live);
        self.police.add_seat(seat);
        self.traces.add_seat(seat, self.live.game_mut());
        self.clients.announce_name(seat, name);
        Ok(())
    }

    /// Ends a player's part in the world, and gives its connection.
    pub(super) fn remove_seat(
        &mut self,
        seat: Seat,
        why: Voided,
    ) -> Result<Option<&mut Connection>, MatchError> {
        self.live.leave(seat, why)?;
        self.consoles.remove_seat(seat);
        self.police.remove_seat(seat);
        self.bots.remove_seat(seat);
        Ok(self.clients.detach(seat))
    }
}
