//! Typed lines. Those that start with `/` are the connection's, and the rest the console's.

use orebit_core::abi::{Command, Dir, EntityId, Node, Pos};

use super::{Client, Notice};
use crate::wire::{Action, Ask, Talk};
use crate::{Cue, Scope};

/// What `/help` prints.
pub const TYPED_HELP: &str = "\
/say TEXT               speak to those in view
/tell NAME[,NAME] TEXT  speak to those players
/shout TEXT             speak to everyone
/who                    list the players
/watch [X,Y]            report each change of the entity there, or of the one followed
/unwatch                empty the watch list
/logs on|off            show your bot's log
/unload                 stop your bot
/leave                  give up your seat for good; `quit` only disconnects
For the operator:
/invite                 make an invitation, good for one seat
/stop NAME              unload a player's bot
/kick NAME              take away a player's seat
/weather KIND [NAME,..] show weather to those players, or to all
/cue KIND X,Y           play an animation for those who see the place
`help` lists the console's commands.";

impl Client {
    /// Obeys a line as a player types it: a command of the console, or one of [`TYPED_HELP`].
    pub fn line(&mut self, line: &str) {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        match line.strip_prefix('/') {
            _ if line.is_empty() || is_comment(line) => {}
            Some(command) => {
                if let Err(mistake) = self.slash(command) {
                    self.notices.push(Notice::Refused(mistake));
                }
            }
            None => self.ask(Ask::Own(Action::Line(line.into())), self.guess(line)),
        }
    }

    /// The server alone reads a line, but a plain step is worth foreseeing.
    fn guess(&self, line: &str) -> Option<Command> {
        let (verb, dir) = first_word(line);
        let step = match verb.to_lowercase().as_str() {
            "move" | "go" => Node::go,
            "swap" => Node::swap,
            _ => return None,
        };
        Some(step(self.selected, Dir::from_word(dir)?).into())
    }

    fn slash(&mut self, command: &str) -> Result<(), String> {
        let (word, rest) = first_word(command);
        let (word, (first, more)) = (word.to_lowercase(), first_word(rest));
        let names =
            |list: &str| Scope::Remote(list.split(',').map(|name| name.trim().into()).collect());
        let usage = || match TYPED_HELP.lines().find(|row| first_word(row).0 == format!("/{word}"))
        {
            Some(row) => format!("type it as `{}`", row[..24].trim_end()),
            None => format!("there is no command `/{word}`; `/help` lists them"),
        };
        let talk = |talk| Ask::Interface(talk);
        match (word.as_str(), rest.is_empty()) {
            ("say", false) => self.chat(Scope::Local, rest),
            ("shout", false) => self.chat(Scope::Global, rest),
            ("tell", _) if !more.is_empty() => self.chat(names(first), more),
            ("who", true) => self.ask(talk(Talk::Who), None),
            ("watch", _) => {
                let at = (!rest.is_empty()).then(|| place(rest).ok_or_else(usage)).transpose()?;
                let mut list = self.watched();
                list.push(self.entity_at(at).ok_or("you see nothing there to watch")?);
                self.watch(&list, self.watch.only);
            }
            ("unwatch", true) => self.watch(&[], false),
            ("logs", _) if rest.eq_ignore_ascii_case("on") => self.show_logs(true),
            ("logs", _) if rest.eq_ignore_ascii_case("off") => self.show_logs(false),
            ("unload", true) => {
                self.upload = None;
                self.outbox.forget_upload();
                self.ask(Ask::Own(Action::Unload), None);
            }
            ("leave", true) => self.ask(Ask::Own(Action::Leave), None),
            ("invite", true) => self.ask(talk(Talk::Invite), None),
            ("stop", false) => self.ask(talk(Talk::Stop(rest.into())), None),
            ("kick", false) => self.ask(talk(Talk::Kick(rest.into())), None),
            ("weather", false) => {
                let (kind, scope) = (first.to_lowercase(), names(more));
                let scope = if more.is_empty() { Scope::Global } else { scope };
                self.cue(scope, Cue::weather(&kind, (kind != "clear").into()));
            }
            ("cue", false) => {
                let at = place(more).ok_or_else(usage)?;
                self.cue(Scope::Local, Cue::animation(first, (at.x, at.y), 1));
            }
            ("help" | "?", _) => self.notices.push(Notice::Text(TYPED_HELP.into())),
            _ => return Err(usage()),
        }
        Ok(())
    }

    fn entity_at(&self, at: Option<Pos>) -> Option<EntityId> {
        let wanted = |id, place| at.map_or(id == self.followed, |at| at == place);
        self.entities().find(|entity| wanted(entity.id, entity.at)).map(|entity| entity.id)
    }
}

/// A line can also start with an entity's id, as in `#9f2c41d07be3a655: mine`.
fn is_comment(line: &str) -> bool {
    let digits = |rest: &str| rest.bytes().take_while(u8::is_ascii_hexdigit).count();
    line.starts_with("//") || line.strip_prefix('#').is_some_and(|rest| digits(rest) != 16)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

fn place(text: &str) -> Option<Pos> {
    let (x, y) = text.split_once(',')?;
    Some(Pos { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
}
