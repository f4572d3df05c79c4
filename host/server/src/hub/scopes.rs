//! Chat and scene messages, and who gets them: those in view, those named, or everyone.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use orebit_core::abi::{CueKind, EntityId, Seat, is_name};
use orebit_core::{IVec2, Meta, MetaEvent, World};
use orebit_protocol::wire::{Interface, MAX_CHAT_BYTES, MAX_NAMED, Message, Scene};
use orebit_protocol::{Cue, Scope, SyncMode};

use super::Hub;
use super::requests::{Denial, refuse};

/// The most animations that are passed on from one tick, and from one player in it.
const MAX_CUES: usize = 256;
const MAX_CUES_PER_PLAYER: usize = 4;

/// The weather that the level or the operator started in the latest tick.
pub(crate) fn weather_of(world: &World) -> Option<Cue> {
    world.meta().iter().rev().find_map(|MetaEvent { sender, meta, .. }| match meta {
        Meta::Cue { kind: CueKind::Weather, name, strength, .. }
            if sender.seat() == Seat::LEVEL =>
        {
            Some(Cue::weather(name, *strength))
        }
        _ => None,
    })
}

/// The animation that a meta command asks for, if its sender sees where that is.
pub(super) fn animation_of(world: &World, sender: Seat, meta: &Meta) -> Option<Cue> {
    let Meta::Cue { kind: CueKind::Animation, name, entity, at, strength, .. } = meta else {
        return None;
    };
    let at = if *entity == EntityId::NONE { *at } else { world.entity(*entity)?.at };
    world.sees(sender, at.xy().into()).then(|| Cue::animation(name, (at.x, at.y), *strength))
}

/// The animations of the latest tick.
pub(super) fn animations_of(world: &World) -> Vec<Cue> {
    let mut counts = BTreeMap::<Seat, usize>::new();
    let cues = world.meta().iter().filter_map(|event| {
        let seat = event.sender.seat();
        let (cue, count) =
            (animation_of(world, seat, &event.meta)?, counts.entry(seat).or_default());
        *count += 1;
        (seat == Seat::LEVEL || *count <= MAX_CUES_PER_PLAYER).then_some(cue)
    });
    cues.take(MAX_CUES).collect()
}

impl Hub {
    pub(super) fn chat(
        &mut self,
        from: Seat,
        scope: Scope,
        text: String,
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
            Scope::Local => (scope, Some(self.seats_seeing(from))),
            scope => self.resolve(scope)?,
        };
        if !self.connection_of(from).is_some_and(|connection| connection.chats.take(now)) {
            return refuse("you are talking too fast: wait a second");
        }
        let audience = audience.map(|seats| seats.into_iter().chain([from]).collect());
        let chat = Interface::Chat { scope, from: self.name_of(from).into(), text };
        self.deliver(audience, &Message::Interface(chat));
        Ok(())
    }

    /// A cue of the operator's.
    pub(super) fn direct_scene(&mut self, scope: Scope, cue: Cue) -> Result<(), Denial> {
        if !is_name(&cue.name) {
            return refuse("the name of a cue is one word of up to 64 bytes");
        }
        match self.resolve(scope)? {
            (Scope::Local, _) => self.play_nearby(&cue, true),
            (Scope::Global, _) => self.play_everywhere(cue),
            (scope, audience) => self.deliver(audience, &Message::Scene(Scene::Cue(scope, cue))),
        }
        Ok(())
    }

    pub(super) fn play_everywhere(&mut self, cue: Cue) {
        if cue.is_weather {
            self.weather = Some(cue.clone());
        }
        self.deliver(None, &Message::Scene(Scene::Cue(Scope::Global, cue)));
    }

    /// Shows a cue to the seats that see its place. Those in lockstep get a tick's with its relay.
    pub(super) fn play_nearby(&mut self, cue: &Cue, also_lockstep: bool) {
        let (world, at) = (self.game.world(), IVec2::new(cue.at.0.into(), cue.at.1.into()));
        let message = Message::Scene(Scene::Cue(Scope::Local, cue.clone()));
        for connection in self.connections.values_mut() {
            if (also_lockstep || connection.sync != SyncMode::Lockstep)
                && connection.seat().is_some_and(|seat| world.sees(seat, at))
            {
                connection.send(&message);
            }
        }
    }

    /// The seats that a remote scope names, and the scope with their names as they spell them.
    fn resolve(&self, scope: Scope) -> Result<(Scope, Option<BTreeSet<Seat>>), Denial> {
        let Scope::Remote(names) = &scope else { return Ok((scope, None)) };
        if !(1..=MAX_NAMED).contains(&names.len()) {
            return refuse(format!("name from 1 to {MAX_NAMED} players"));
        }
        let seat_of = |name: &String| match name.trim().eq_ignore_ascii_case(super::seats::OPERATOR)
        {
            true => Ok(Seat::LEVEL),
            false => self.seat_named(name),
        };
        let seats: BTreeSet<Seat> = names.iter().map(seat_of).collect::<Result<_, _>>()?;
        let is_here = |seat: &Seat| {
            self.players[seat].connection.is_some_and(|id| self.connections.contains_key(&id))
        };
        if let Some(&away) = seats.iter().find(|seat| !is_here(seat)) {
            return refuse(format!("{} is away, so nothing was sent", self.name_of(away)));
        }
        let names = seats.iter().map(|&seat| self.name_of(seat).into()).collect();
        Ok((Scope::Remote(names), Some(seats)))
    }

    /// The players that are in a seat's view, and that have it in theirs.
    fn seats_seeing(&self, seat: Seat) -> BTreeSet<Seat> {
        let (world, mut seen) = (self.game.world(), Vec::new());
        let own = world.entities_seen(seat, &mut seen);
        let mut seats: BTreeSet<Seat> = seen[own..].iter().map(|entity| entity.owner).collect();
        seats.retain(|&other| {
            other != Seat::LEVEL
                && seen[..own].iter().any(|it| world.sees(other, it.at.xy().into()))
        });
        seats
    }

    /// To these seats, or to everyone, spectators included.
    pub(super) fn deliver(&mut self, audience: Option<BTreeSet<Seat>>, message: &Message) {
        match audience {
            None => self.open_connections().for_each(|connection| connection.send(message)),
            Some(seats) => {
                for seat in seats {
                    self.connection_of(seat).into_iter().for_each(|it| it.send(message));
                }
            }
        }
    }
}
