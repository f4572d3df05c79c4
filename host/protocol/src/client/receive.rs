//! What a client does with each message.

use std::collections::BTreeMap;
use std::time::Duration;

use orebit_core::World;
use orebit_core::abi::{EntityId, EventKind, Pos, Rules, Seat};

use super::view::View;
use super::{About, Client, Link, Notice, Phase};
use crate::error::{ProtocolError, require};
use crate::wire::{
    self, Ask, Change, Input, Interface, Message, Own, Request, Scene, Sync, Talk, Verdict, Welcome,
};
use crate::{Identity, SyncMode};

/// Where those that moved in a tick began it.
type Starts = BTreeMap<EntityId, Pos>;

/// A tick has one of each staged message.
const MAX_STAGED: usize = 8;

impl Client {
    /// Takes bytes from the server, in pieces of any size. After an error, close the connection.
    pub fn receive(&mut self, now: Duration, bytes: &[u8]) -> Result<(), ProtocolError> {
        self.decoder.push(bytes);
        while let Some(message) = self.decoder.pop()? {
            let first = matches!(
                message,
                Message::Interface(
                    Interface::Welcome(_)
                        | Interface::Goodbye(..)
                        | Interface::Ping { .. }
                        | Interface::Notice(_)
                )
            );
            require(first || self.phase == Phase::Open, "it comes before the welcome")?;
            match message {
                // A tick takes effect whole, or an order could show both as run and as predicted.
                Message::Own(Own::Done { .. } | Own::Fleet { .. }) | Message::Sync(_) => {
                    if matches!(message, Message::Own(Own::Done { .. })) {
                        // Several can come while a snapshot is awaited, and the last says it all.
                        self.staged.retain(|it| !matches!(it, Message::Own(Own::Done { .. })));
                    }
                    require(self.staged.len() < MAX_STAGED, "a tick has too many parts")?;
                    self.staged.push(message);
                }
                Message::Own(own) => self.on_own(own)?,
                Message::Scene(scene) => self.on_scene(scene)?,
                Message::Interface(interface) => self.on_interface(now, interface)?,
            }
        }
        Ok(())
    }

    fn on_own(&mut self, own: Own) -> Result<(), ProtocolError> {
        match own {
            Own::Confirmed { number, verdict } => {
                // In lockstep, it does not know the tick until it has its snapshot.
                let queued_after =
                    (verdict == Verdict::Queued).then(|| self.tick.unwrap_or(u64::MAX));
                let ask = self.outbox.confirm(number, queued_after);
                let ask = ask.ok_or(ProtocolError::Malformed("it confirms what was not asked"))?;
                let is_wanted = self.confirm_download(number, &verdict)?;
                if let Verdict::Refused(why) = &verdict
                    && is_wanted
                {
                    self.refuse([&ask], why.clone());
                    self.end_upload(number);
                }
                if verdict != Verdict::Queued {
                    self.revise_prediction();
                }
            }
            Own::Done { number } => self.outbox.done(number),
            Own::Fleet { bank, score, .. } => {
                self.bank = bank;
                self.score = score;
            }
            Own::Text(text) => self.notices.push(Notice::Text(text)),
            Own::Focus { selected, followed } => {
                self.selected = selected.into();
                self.followed = followed.into();
            }
            Own::Loaded { number, refusal } => {
                if let Some(name) = self.end_upload(number) {
                    self.notices.push(refusal.map_or(Notice::Loaded(name), Notice::Refused));
                }
            }
            Own::TracePart { number, len, bytes } => self.on_trace_part(number, len, &bytes)?,
            Own::Invitation(code) => self.notices.push(Notice::Invitation(code)),
            Own::Log(lines) => self.notices.extend(lines.into_iter().map(Notice::Log)),
            Own::TickLog { tick, lines } => {
                self.notices.push(Notice::LogTick(tick));
                self.on_own(Own::Log(lines))?;
            }
            Own::Bot(report) => self.notices.push(Notice::Bot(report)),
            Own::Started { tick } => self.tell_of_lost_orders(tick),
        }
        Ok(())
    }

    /// Gives the upload's name, if this is its number.
    fn end_upload(&mut self, number: u64) -> Option<String> {
        let (_, module) = self.upload.take_if(|(head, _)| *head == number)?;
        self.outbox.forget_upload();
        Some(module.name)
    }

    fn on_scene(&mut self, scene: Scene) -> Result<(), ProtocolError> {
        match scene {
            Scene::Time { tick } => self.play_tick(tick)?,
            Scene::Clock { rate, paused } => {
                self.rate = rate;
                self.paused = paused;
            }
            Scene::Cue(_, cue) => {
                if !cue.is_weather || self.weather.replace(cue.clone()).as_ref() != Some(&cue) {
                    self.notices.push(Notice::Cue(cue));
                }
            }
            Scene::Briefing(text) => self.briefing = text,
            Scene::Waiting(wait) => self.wait = wait,
        }
        Ok(())
    }

    fn on_interface(&mut self, now: Duration, message: Interface) -> Result<(), ProtocolError> {
        match message {
            Interface::Goodbye(cause, text) => {
                self.disconnected();
                self.notices.push(Notice::Goodbye(cause, text));
            }
            Interface::Welcome(welcome) => self.on_welcome(welcome)?,
            Interface::Ping { server_ms, round_trip_ms, offset_ms } => {
                let round_trip = Duration::from_millis(round_trip_ms.into());
                self.link = Link { round_trip, offset_ms };
                let client_ms = now.as_millis() as u64;
                let tick = self.tick.unwrap_or_default();
                let ask = Ask::Interface(Talk::Pong { server_ms, client_ms, tick });
                wire::encode(&Request { number: 0, ask }, &mut self.urgent);
            }
            Interface::Chat { scope, from, text } => {
                self.notices.push(Notice::Chat { scope, from, text });
            }
            Interface::Notice(text) => self.notices.push(Notice::Text(text)),
            Interface::Names(names) => {
                self.names.extend(names.into_iter().map(|(seat, name)| (Seat(seat), name)));
            }
            Interface::Standings(standings) => self.standings = standings,
            Interface::Teams(teams) => {
                let rows = self.about.as_ref().map_or(0, |about| about.rules.teams.len());
                let fits =
                    teams.len() <= rows && teams.iter().all(|it| usize::from(it.team) < rows);
                require(fits, "a team breaks the rules")?;
                self.teams = teams;
            }
        }
        Ok(())
    }

    fn on_welcome(&mut self, welcome: Welcome) -> Result<(), ProtocolError> {
        require(self.phase == Phase::Greeting, "it is a second welcome")?;
        require((1..=crate::VERSION).contains(&welcome.version), "its version was not offered")?;
        let Welcome { role, name, level, delay_ticks, max_upload_bytes, .. } = welcome;
        let rules = Rules::decode(&welcome.rules);
        let rules = rules.or(Err(ProtocolError::Malformed("its rules are not valid")))?;
        match &self.about {
            Some(about) if about.rules == rules => self.view.forget_sight(),
            _ => self.view = View::new(&rules),
        }
        let seat = Seat(welcome.seat);
        self.about = Some(About { role, seat, name, level, rules, delay_ticks, max_upload_bytes });
        self.version = welcome.version;
        self.phase = Phase::Open;
        self.tick = None;
        self.world = None;
        self.wait = None;
        self.teams.clear();
        self.motion = Default::default();
        self.predicted.clear();
        if let Some(token) = welcome.token {
            self.identity = Identity::Token(token.clone());
            self.notices.push(Notice::Token(token));
        }
        self.notices.push(Notice::Welcome);
        let unanswered = self.outbox.resume(welcome.progress, welcome.requests_per_second);
        if let Some(unanswered) = &unanswered {
            self.start_epoch(unanswered);
        }
        if self.watch != wire::Watch::default() {
            self.ask(Ask::Sync(self.watch.clone()), None);
        }
        if let Some((_, module)) = self.upload.take_if(|_| unanswered.is_some()) {
            self.upload(module);
        }
        self.start_download();
        Ok(())
    }

    /// The server has forgotten the session, as after a restart.
    fn start_epoch(&mut self, unanswered: &[Ask]) {
        if let count @ 1.. = unanswered.len() {
            let why = format!(
                "the server has lost track of your last {count} request(s), which may not have been done"
            );
            self.refuse(unanswered, why);
        }
        if self.version < 2 {
            // It will not say how far its log went.
            self.tell_of_lost_orders(0);
        } else if self.selected != EntityId::NONE {
            self.outbox.reselect(self.selected);
        }
    }

    fn tell_of_lost_orders(&mut self, logged_tick: u64) {
        if let count @ 1.. = self.outbox.take_lost(logged_tick) {
            self.notices.push(Notice::Refused(format!(
                "the server has lost track of your last {count} order(s); `queue` lists those that wait"
            )));
        }
    }

    fn play_tick(&mut self, tick: u64) -> Result<(), ProtocolError> {
        let mut starts = Starts::new();
        let is_new = self.tick.replace(tick) != Some(tick);
        let watched: Vec<_> = self.watched().into_iter().map(|id| (id, self.entity(id))).collect();
        self.events.clear();
        for message in std::mem::take(&mut self.staged) {
            match message {
                Message::Own(own) => {
                    if let Own::Fleet { changes, .. } = &own {
                        self.change_entities(changes, &mut starts)?;
                    }
                    self.on_own(own)?;
                }
                Message::Sync(Sync::View(view)) => {
                    self.view.update_ground(&view)?;
                    self.change_entities(&view.changes, &mut starts)?;
                    self.events.extend(view.events.iter().map(|event| event.on_tick(tick)));
                }
                Message::Sync(Sync::Statuses(changed)) => {
                    for (id, statuses) in changed {
                        self.view.set_statuses(id.into(), &statuses)?;
                    }
                }
                Message::Sync(Sync::Values(changed)) => {
                    for value in changed {
                        self.view.set_value(value.into())?;
                    }
                }
                Message::Sync(Sync::Snapshot { world, applied }) => {
                    require(self.sync == SyncMode::Lockstep, "it is for lockstep")?;
                    let rules = self.about.as_ref().map(|about| &about.rules);
                    let world = World::restore(&world).ok().filter(|it| Some(it.rules()) == rules);
                    let world =
                        world.ok_or(ProtocolError::Malformed("its snapshot is unusable"))?;
                    self.world = Some(world);
                    self.applied = applied as usize;
                }
                Message::Sync(Sync::Relay(inputs)) => self.follow(tick, &inputs, &mut starts)?,
                _ => {}
            }
        }
        if is_new {
            self.motion.push(starts);
        }
        // The first revision's events show in the records themselves.
        let later = self.events.iter().filter(|event| !event.is_of_first_revision());
        let told = later.filter(|event| self.watch.entities.contains(&event.entity.into()));
        self.notices.extend(told.copied().map(Notice::Event));
        for (id, before) in watched {
            let now = self.entity(id);
            self.notices.extend((now != before).then_some(Notice::Watched(id, now)));
        }
        self.revise_prediction();
        Ok(())
    }

    fn change_entities(
        &mut self,
        changes: &[Change],
        starts: &mut Starts,
    ) -> Result<(), ProtocolError> {
        for &change in changes {
            if let (id, Some(old)) = self.view.change(change)? {
                starts.insert(id, old.at);
            }
        }
        Ok(())
    }

    /// Plays a tick in lockstep.
    fn follow(
        &mut self,
        tick: u64,
        inputs: &[Input],
        starts: &mut Starts,
    ) -> Result<(), ProtocolError> {
        let world = self.world.as_mut();
        let world = world.ok_or(ProtocolError::Malformed("it comes before the snapshot"))?;
        let mut inputs = inputs.iter().skip(std::mem::take(&mut self.applied));
        if !inputs.all(|input| input.apply(world)) || world.tick() != tick {
            return Err(ProtocolError::Desync(tick));
        }
        for event in world.events() {
            if event.kind() == Some(EventKind::Moved) {
                starts.entry(event.entity).or_insert(event.place);
            }
        }
        self.events.extend_from_slice(world.events());
        let seat = self.about.as_ref().map(|about| about.seat);
        if let Some(player) = world.players().find(|player| Some(player.seat) == seat) {
            self.bank = player.bank;
            self.score = player.score;
        }
        Ok(())
    }

    /// Predicts anew after news from the server, and tells of each move that it has to take back.
    fn revise_prediction(&mut self) {
        let before = self.predict_again();
        for (id, at) in before {
            let now = self.predicted.get(&id).copied().or(self.entity(id).map(|it| it.at));
            self.notices.extend(now.is_some_and(|now| now != at).then_some(Notice::PulledBack(id)));
        }
    }
}
