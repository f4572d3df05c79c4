//! A client on a socket: it joins, rejoins after a break, and looks after the seat's token.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use orebit_protocol::{Cause, Client, Identity, Notice, Role, SyncMode};
use url::Url;

use crate::address::Address;
use crate::error::{ClientError, Result};
use crate::socket::{ReconnectingSocket, SocketEvent};
use crate::tokens::TokenStore;

const GIVE_UP_AFTER: Duration = Duration::from_secs(60);

/// What a [`Remote`] tells its host. All its text is untrusted.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// The client has been shown the world.
    Entered {
        /// Whether this is after a break.
        again: bool,
    },
    /// Any notice of the client's, except for its token and its welcome.
    Notice(Notice),
    /// The token of a new seat was saved in this file.
    TokenSaved(PathBuf),
    /// Something went wrong with the connection or the tokens, and the client carries on.
    Warning(String),
    /// The server will not have the client back.
    Ended(Cause, String),
    /// The client cannot go on.
    Failed(ClientError),
}

/// A client of a server across the network.
pub struct Remote {
    /// Takes requests, and knows the world.
    pub client: Client,
    /// Whether it stops trying once the server has been away for a minute, as it does at first.
    pub gives_up: bool,
    url: Url,
    socket: ReconnectingSocket,
    sync: SyncMode,
    wanted: Identity,
    identity: Identity,
    /// Whom to try next, last first, if the server knows no such token.
    fallbacks: Vec<Identity>,
    tokens: Option<TokenStore>,
    /// The id that the server gave its world.
    world: Option<String>,
    /// Whether the saved claim is new, and no greeting with it has gone unanswered.
    is_claim_new: bool,
    start: Instant,
    has_opened: bool,
    has_entered: bool,
    away_since: Option<Instant>,
    events: Vec<Event>,
}

impl Remote {
    /// A client that dials at its first [`Remote::poll`]. A newcomer first tries the tokens that
    /// are saved for its name and world: in the folder `OREBIT_TOKENS`, or else among the user's data.
    pub fn new(address: &Address, sync: SyncMode, wanted: Identity) -> Result<Self> {
        let url = address.socket.clone();
        let tokens = match &wanted {
            Identity::Newcomer(name, _) => Some(TokenStore::of(&url, name)?),
            _ => None,
        };
        let start = Instant::now();
        Ok(Self {
            client: Client::new(wanted.clone(), sync, new_session()?.to_le_bytes()),
            gives_up: true,
            socket: ReconnectingSocket::new(&url),
            url,
            sync,
            identity: wanted.clone(),
            wanted,
            fallbacks: Vec::new(),
            tokens,
            world: None,
            is_claim_new: false,
            start,
            has_opened: false,
            has_entered: false,
            away_since: Some(start),
            events: Vec::new(),
        })
    }

    /// Whether it has ever been shown the world.
    pub fn has_entered(&self) -> bool {
        self.has_entered
    }

    /// Sends what waits, listens for a moment, and gives [`Remote::events`].
    pub fn poll(&mut self) -> Vec<Event> {
        let exchanged = self.exchange();
        if self.client.is_live() && self.away_since.take().is_some() {
            self.socket.reset_backoff();
            self.events.push(Event::Entered { again: self.has_entered });
            self.has_entered = true;
        }
        let mut events = self.events();
        events.extend(exchanged.err().map(Event::Failed));
        events
    }

    /// What has happened since the last call. A request can be answered without the server.
    pub fn events(&mut self) -> Vec<Event> {
        let handled = self.client.notices().into_iter().try_for_each(|it| self.on_notice(it));
        self.events.extend(handled.err().map(Event::Failed));
        std::mem::take(&mut self.events)
    }

    fn exchange(&mut self) -> Result<()> {
        self.socket.send(&self.client.transmit(self.start.elapsed()));
        match self.socket.poll() {
            Some(SocketEvent::Opened(world)) => self.on_opened(world)?,
            Some(SocketEvent::Data(bytes)) => self.client.receive(self.start.elapsed(), &bytes)?,
            Some(SocketEvent::Lost(cause)) => self.on_lost(&cause)?,
            None => {}
        }
        Ok(())
    }

    fn on_opened(&mut self, world: Option<String>) -> Result<()> {
        let is_first = !std::mem::replace(&mut self.has_opened, true);
        if self.client.about().is_some() {
            if world.as_ref().zip(self.world.as_ref()).is_some_and(|(new, old)| new != old) {
                let text = "another world answers at this address; your token is not for it";
                return self.on_goodbye(Cause::UnknownToken, text.into());
            }
        } else if is_first || world != self.world {
            if let Some(tokens) = &mut self.tokens {
                tokens.set_world(world.as_deref());
                let saved = tokens.list()?.into_iter().rev().map(Identity::Token);
                self.fallbacks = [self.wanted.clone()].into_iter().chain(saved).collect();
                self.try_next()?;
            }
            self.world = world;
        }
        self.client.connected();
        Ok(())
    }

    /// Starts again as the next of the fallbacks.
    fn try_next(&mut self) -> Result<()> {
        let Some(identity) = self.fallbacks.pop() else { return Ok(()) };
        let fresh = new_session()?;
        let session = match (&identity, &self.tokens) {
            // If that cannot be saved, neither can the token, and the user is told then.
            (Identity::Newcomer(..), Some(tokens)) => tokens.claim(fresh).unwrap_or(fresh),
            _ => fresh,
        };
        self.is_claim_new = self.fallbacks.is_empty() && session == fresh;
        self.client = Client::new(identity.clone(), self.sync, session.to_le_bytes());
        self.identity = identity;
        Ok(())
    }

    fn on_notice(&mut self, notice: Notice) -> Result<()> {
        match notice {
            Notice::Token(token) => self.on_token(token),
            Notice::Welcome => self.on_welcome(),
            Notice::Goodbye(cause, text) => self.on_goodbye(cause, text)?,
            notice => self.events.push(Event::Notice(notice)),
        }
        Ok(())
    }

    /// A player who came with a token of their own can come back by name, as a newcomer can.
    fn on_welcome(&mut self) {
        let player = self.client.about().filter(|about| about.role == Role::Player);
        if let Some(about) = player.filter(|_| matches!(self.wanted, Identity::Token(_))) {
            self.tokens = TokenStore::of(&self.url, &about.name).ok();
            self.tokens.iter_mut().for_each(|tokens| tokens.set_world(self.world.as_deref()));
        }
        self.change_tokens(TokenStore::put_first);
    }

    fn on_lost(&mut self, cause: &str) -> Result<()> {
        self.client.disconnected();
        self.is_claim_new = false;
        let url = &self.url;
        if !self.has_opened {
            return Err(ClientError::Network(format!("cannot reach {url}: {cause}")));
        }
        match self.away_since {
            Some(since) if self.gives_up && since.elapsed() > GIVE_UP_AFTER => {
                let text = format!("gave up on {url} after {GIVE_UP_AFTER:?}: {cause}");
                return Err(ClientError::Network(text));
            }
            Some(_) => {}
            None => {
                self.away_since = Some(Instant::now());
                self.warn(format!("Lost the connection ({cause}); trying again"));
            }
        }
        Ok(())
    }

    fn on_goodbye(&mut self, cause: Cause, text: String) -> Result<()> {
        self.socket.hang_up();
        let is_first_try = cause == Cause::UnknownToken && self.client.about().is_none();
        if is_first_try && !self.fallbacks.is_empty() {
            self.try_next()?;
            if self.fallbacks.is_empty() {
                self.warn(format!("The saved token opens no seat ({text}); asking for a new seat. If you have a new token, give it with --token."));
            }
            self.socket = ReconnectingSocket::new(&self.url);
            return Ok(());
        }
        self.events.push(Event::Notice(Notice::Goodbye(cause, text.clone())));
        if cause == Cause::Left {
            self.change_tokens(TokenStore::remove);
        }
        if cause == Cause::Refused && self.is_claim_new {
            self.tokens.iter().for_each(TokenStore::drop_claim);
        }
        if cause.is_passing() {
            return self.on_lost(&text);
        }
        self.events.push(Event::Ended(cause, text));
        Ok(())
    }

    fn on_token(&mut self, token: String) {
        self.identity = Identity::Token(token.clone());
        let Some(tokens) = &self.tokens else { return };
        match tokens.put_first(&token) {
            Ok(()) => self.events.push(Event::TokenSaved(tokens.path())),
            Err(error) => {
                self.warn(format!("{error}; to have this seat again, give --token {token}"));
                self.tokens = None;
            }
        }
    }

    fn change_tokens(&mut self, change: fn(&TokenStore, &str) -> Result<()>) {
        if let (Some(tokens), Identity::Token(token)) = (&self.tokens, &self.identity)
            && let Err(error) = change(tokens, token)
        {
            self.warn(error.to_string());
        }
    }

    fn warn(&mut self, text: impl Into<String>) {
        self.events.push(Event::Warning(text.into()));
    }
}

fn new_session() -> Result<u128> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| ClientError::Host(format!("cannot draw a secret: {error}")))?;
    Ok(u128::from_le_bytes(bytes))
}
