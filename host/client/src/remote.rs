//! A client on a socket: it joins, rejoins after a break, and looks after the seat's token.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use orebit_protocol::{Cause, Client, Identity, Notice, SyncMode};
use url::Url;

use crate::address::Address;
use crate::error::{ClientError, Result};
use crate::socket::{ReconnectingSocket, SocketEvent};
use crate::tokens::TokenFile;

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
    identity: Identity,
    /// Whom to try next, last first, if the server knows no such token.
    fallbacks: Vec<Identity>,
    tokens: Option<TokenFile>,
    start: Instant,
    has_opened: bool,
    has_entered: bool,
    away_since: Option<Instant>,
    events: Vec<Event>,
}

impl Remote {
    /// A client that dials at its first [`Remote::poll`]. A newcomer first tries the tokens that
    /// are saved under its name: in the folder `OREBIT_TOKENS`, or else among the user's data.
    pub fn new(address: &Address, sync: SyncMode, wanted: Identity) -> Result<Self> {
        let url = address.socket.clone();
        let tokens = match &wanted {
            Identity::Newcomer(name, _) => Some(TokenFile::of(&url, name)?),
            _ => None,
        };
        let saved = tokens.as_ref().map(TokenFile::list).transpose()?.unwrap_or_default();
        let mut fallbacks = vec![wanted.clone()];
        fallbacks.extend(saved.into_iter().rev().map(Identity::Token));
        let identity = fallbacks.pop().unwrap_or(wanted);
        let start = Instant::now();
        Ok(Self {
            client: new_client(&identity, sync)?,
            gives_up: true,
            socket: ReconnectingSocket::new(&url),
            url,
            sync,
            identity,
            fallbacks,
            tokens,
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
            Some(SocketEvent::Opened) => {
                self.has_opened = true;
                self.client.connected();
            }
            Some(SocketEvent::Data(bytes)) => self.client.receive(self.start.elapsed(), &bytes)?,
            Some(SocketEvent::Lost(cause)) => self.on_lost(&cause)?,
            None => {}
        }
        Ok(())
    }

    fn on_notice(&mut self, notice: Notice) -> Result<()> {
        match notice {
            Notice::Token(token) => self.on_token(token),
            Notice::Welcome => self.change_tokens(TokenFile::put_first),
            Notice::Goodbye(cause, text) => self.on_goodbye(cause, text)?,
            notice => self.events.push(Event::Notice(notice)),
        }
        Ok(())
    }

    fn on_lost(&mut self, cause: &str) -> Result<()> {
        self.client.disconnected();
        let url = &self.url;
        // Once a request for a seat is out, only this client can repeat it and get the token.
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
        if let Some(next) = self.fallbacks.pop_if(|_| is_first_try) {
            if self.fallbacks.is_empty() {
                self.warn("This world has no seat for the saved token; asking for a new one");
            }
            self.client = new_client(&next, self.sync)?;
            self.identity = next;
            self.socket = ReconnectingSocket::new(&self.url);
            return Ok(());
        }
        self.events.push(Event::Notice(Notice::Goodbye(cause, text.clone())));
        if cause == Cause::Left {
            self.change_tokens(TokenFile::remove);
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
            Ok(()) => self.events.push(Event::TokenSaved(tokens.path().into())),
            Err(error) => {
                self.warn(format!("{error}; to have this seat again, give --token {token}"));
                self.tokens = None;
            }
        }
    }

    fn change_tokens(&mut self, change: fn(&TokenFile, &str) -> Result<()>) {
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

fn new_client(identity: &Identity, sync: SyncMode) -> Result<Client> {
    let mut session = [0; 16];
    getrandom::fill(&mut session)
        .map_err(|error| ClientError::Host(format!("cannot draw a secret: {error}")))?;
    Ok(Client::new(identity.clone(), sync, session))
}
