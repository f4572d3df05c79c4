//! Every connection, and which client holds each seat. What is announced to all reaches the seats
//! at once, and is kept for the spectators' feed.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Instant;

use orebit_core::abi::Seat;
use orebit_protocol::Cause;
use orebit_protocol::wire::{Interface, Message, Own};

use super::connection::{Connection, Stage};
use super::history::RequestHistory;
use super::pings::Pings;
use crate::registry::Digest;

/// Names a connection. The host chooses it, and never uses one twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub u64);

/// The client that came to a seat last.
struct SeatHolder {
    /// It may have gone.
    connection: ConnectionId,
    /// The secret that names this run of the client.
    session: Digest,
    history: RequestHistory,
}

pub(super) struct Clients {
    connections: BTreeMap<ConnectionId, Connection>,
    /// With the operator, at the level's seat.
    holders: BTreeMap<Seat, SeatHolder>,
    /// What the spectators' feed has yet to take.
    announcements: Vec<Message>,
    last_epoch: u64,
    /// When the server's clock read 0.
    origin: Instant,
}

impl Clients {
    /// Epochs follow `last_epoch`. It must be random, so that no earlier run has used them.
    pub fn new(last_epoch: u64, origin: Instant) -> Self {
        Self {
            connections: BTreeMap::new(),
            holders: BTreeMap::new(),
            announcements: Vec::new(),
            last_epoch,
            origin,
        }
    }

    pub fn connect(&mut self, id: ConnectionId, address: Option<IpAddr>, rate: u32, now: Instant) {
        self.connections.insert(id, Connection::new(address, rate, Pings::new(self.origin), now));
    }

    pub fn disconnect(&mut self, id: ConnectionId) {
        self.connections.remove(&id);
    }

    pub fn get(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.connections.get_mut(&id)
    }

    /// Does something with a connection, unless it has gone.
    pub fn with(&mut self, id: ConnectionId, act: impl FnOnce(&mut Connection)) {
        self.connections.entry(id).and_modify(act);
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Connection> {
        self.connections.values()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Connection> {
        self.connections.values_mut()
    }

    pub fn retain(&mut self, keep: impl FnMut(&ConnectionId, &mut Connection) -> bool) {
        self.connections.retain(keep);
    }

    /// The players' and the operator's open connections: those that may be shown the present.
    pub fn all_seated(&mut self) -> impl Iterator<Item = &mut Connection> {
        self.iter_mut().filter(|connection| connection.seat().is_some())
    }

    /// Only their feed may show them anything of the world.
    pub fn spectators(&mut self) -> impl Iterator<Item = &mut Connection> {
        self.iter_mut().filter(|connection| connection.stage() == Stage::Spectating)
    }

    /// A seat's connection, at any stage.
    pub fn latest(&self, seat: Seat) -> Option<&Connection> {
        self.connections.get(&self.holders.get(&seat)?.connection)
    }

    /// A seat's connection, if it is open.
    pub fn seated(&mut self, seat: Seat) -> Option<&mut Connection> {
        self.get(self.holders.get(&seat)?.connection).filter(|it| it.seat() == Some(seat))
    }

    pub fn history(&mut self, seat: Seat) -> Option<&mut RequestHistory> {
        Some(&mut self.holders.get_mut(&seat)?.history)
    }

    pub fn new_history(&mut self) -> RequestHistory {
        self.last_epoch += 1;
        RequestHistory::new(self.last_epoch)
    }

    /// Gives a seat to a connection, and closes the one that had it. Says whether this is another
    /// run of a client than had it.
    pub fn attach(&mut self, seat: Seat, connection: ConnectionId, session: Digest) -> bool {
        let former = self.holders.remove(&seat);
        if let Some(replaced) = former.as_ref().and_then(|it| self.get(it.connection)) {
            replaced.close(Cause::Replaced, "another connection has taken this seat");
        }
        let known = former.filter(|it| it.session == session).map(|it| it.history);
        let is_new = known.is_none();
        let history = known.unwrap_or_else(|| self.new_history());
        self.holders.insert(seat, SeatHolder { connection, session, history });
        is_new
    }

    /// Forgets a seat's client, and gives its connection.
    pub fn detach(&mut self, seat: Seat) -> Option<&mut Connection> {
        self.connections.get_mut(&self.holders.remove(&seat)?.connection)
    }

    pub fn send_to(&mut self, seat: Seat, own: Own) {
        if let Some(connection) = self.seated(seat) {
            connection.send_own(own);
        }
    }

    pub fn announce(&mut self, message: Message) {
        self.all_seated().for_each(|connection| connection.send(&message));
        self.announcements.push(message);
    }

    /// Tells who has taken a seat.
    pub fn announce_name(&mut self, seat: Seat, name: &str) {
        let message = Message::Interface(Interface::Names(vec![(seat.0, name.into())]));
        self.all_seated().filter(|it| it.knows(seat)).for_each(|it| it.send(&message));
        self.announcements.push(message);
    }

    pub fn take_announcements(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.announcements)
    }

    /// Answers a seat's client once a batch is on the disk, unless another has taken over by then.
    pub fn send_when_stored(&mut self, seat: Seat, batch: u64, answer: Own) {
        if let Some(history) = self.history(seat) {
            history.hold(batch, answer);
        }
    }

    /// Sends all that waited for the batches up to `stored`.
    pub fn release(&mut self, stored: u64, is_stepping: bool) {
        let answers = self.holders.iter_mut().flat_map(|(&seat, holder)| {
            holder.history.release(stored).into_iter().map(move |answer| (seat, answer))
        });
        for (seat, answer) in answers.collect::<Vec<_>>() {
            self.send_to(seat, answer);
        }
        self.iter_mut().for_each(|connection| connection.release(stored, is_stepping));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_keeps_its_history_only_for_the_same_run_of_a_client() {
        let now = Instant::now();
        let mut clients = Clients::new(100, now);
        let mut attach = |id, session: &[u8]| {
            clients.connect(ConnectionId(id), None, 20, now);
            let is_new = clients.attach(Seat(1), ConnectionId(id), Digest::of(session));
            (is_new, clients.history(Seat(1)).unwrap().progress().epoch)
        };
        assert_eq!(attach(1, b"first"), (true, 101));
        assert_eq!(attach(2, b"first"), (false, 101));
        assert_eq!(attach(3, b"second"), (true, 102));
        let stages: Vec<Stage> = clients.iter().map(Connection::stage).collect();
        let replaced = Stage::Closed(Cause::Replaced);
        assert_eq!(stages, [replaced, replaced, Stage::Greeting]);
    }
}
