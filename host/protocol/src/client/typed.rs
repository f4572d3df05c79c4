//! Obeys typed lines. Those that start with `/` become requests, and the rest go to the console.

use orebit_console::line::{self, Line};
use orebit_core::abi::{Command, Node, Op, Pos};

use super::{Client, Notice};
use crate::wire::{Action, Ask, Talk};
use crate::{Cue, Role, Scope};

/// What `/help` prints.
pub const TYPED_HELP: &str = line::HELP;
const SPECTATOR_HELP: &str = "A spectator has `/who`, `/watch X,Y`, `/unwatch` and `quit`.";

impl Client {
    /// Obeys a line as a player types it: a command of the console, or one of [`TYPED_HELP`].
    pub fn line(&mut self, line: &str) {
        let is_spectator = self.about().is_some_and(|about| about.role == Role::Spectator);
        match Line::parse(line) {
            Line::Help | Line::SlashHelp if is_spectator => {
                self.notices.push(Notice::Text(SPECTATOR_HELP.into()));
            }
            Line::Blank => {}
            Line::Mistake(why) => self.notices.push(Notice::Refused(why)),
            Line::SlashHelp => self.notices.push(Notice::Text(TYPED_HELP.into())),
            Line::Say(text) => self.chat(Scope::Local, text),
            Line::Tell(names, text) => self.chat(Scope::Remote(names), text),
            Line::Shout(text) => self.chat(Scope::Global, text),
            Line::Who => self.ask(Ask::Interface(Talk::Who), None),
            Line::Watch(at) => self.watch_at(at),
            Line::Unwatch => self.watch(&[], false),
            Line::Logs(show) => self.show_logs(show),
            Line::Unload => {
                self.upload = None;
                self.outbox.forget_upload();
                self.ask(Ask::Own(Action::Unload), None);
            }
            Line::Leave => self.ask(Ask::Own(Action::Leave), None),
            Line::Invite => self.ask(Ask::Interface(Talk::Invite), None),
            Line::Stop(name) => self.ask(Ask::Interface(Talk::Stop(name.into())), None),
            Line::Kick(name) => self.ask(Ask::Interface(Talk::Kick(name.into())), None),
            Line::Weather(kind, names) => {
                let weather = Cue::weather(&kind, (kind != "clear").into());
                self.cue(names.map_or(Scope::Global, Scope::Remote), weather);
            }
            Line::Cue(kind, at) => self.cue(Scope::Local, Cue::animation(kind, (at.x, at.y), 1)),
            // The server alone turns a line into an order, but a plain step is worth predicting.
            Line::Step(op, dir) => {
                let step = if op == Op::Swap { Node::swap } else { Node::go };
                self.send_line(line, Some(step(self.selected, dir).into()));
            }
            _ => self.send_line(line, None),
        }
    }

    fn send_line(&mut self, line: &str, guess: Option<Command>) {
        self.ask(Ask::Own(Action::Line(line::trim(line).into())), guess);
    }

    /// Adds the entity at a place to the watch list, or else the one that is followed.
    fn watch_at(&mut self, at: Option<Pos>) {
        let found = self.entities().find(|it| at.map_or(it.id == self.followed, |at| it.at == at));
        let Some(id) = found.map(|entity| entity.id) else {
            return self.notices.push(Notice::Refused("you see nothing there to watch".into()));
        };
        let mut list = self.watched();
        list.push(id);
        self.watch(&list, self.watch.only);
    }
}
