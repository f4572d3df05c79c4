//! A client on a connection: it gets in, stays in, and looks after the seat's token.

use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use orebit_protocol::{Cause, Client, Identity, Notice, SyncMode};
use url::Url;

use super::connection::{Connection, Event};
use super::screen::Screen;
use super::tokens::Tokens;

/// How long a server may be away, unless someone is at the prompt to decide.
const PATIENCE: Duration = Duration::from_secs(60);

/// What the session must decide on.
pub enum News {
    Refused(String),
    /// The server will not have the client back.
    Ended(Cause, String),
}

pub struct Remote {
    pub client: Client,
    url: Url,
    connection: Connection,
    sync: SyncMode,
    /// Who it says that it is, and whom to try next, last first, if the server knows no such token.
    identity: Identity,
    others: Vec<Identity>,
    tokens: Option<Tokens>,
    start: Instant,
    has_opened: bool,
    has_entered: bool,
    /// Since when it has been without the world.
    away: Option<Instant>,
}

impl Remote {
    /// The saved tokens are tried before `last`.
    pub fn new(
        url: Url,
        sync: SyncMode,
        last: Identity,
        tokens: Option<Tokens>,
    ) -> anyhow::Result<Self> {
        let saved = tokens.as_ref().map(Tokens::list).transpose()?.unwrap_or_default();
        let mut others = vec![last.clone()];
        others.extend(saved.into_iter().rev().map(Identity::Token));
        let identity = others.pop().unwrap_or(last);
        let start = Instant::now();
        Ok(Self {
            client: new_client(&identity, sync)?,
            connection: Connection::new(&url),
            url,
            sync,
            identity,
            others,
            tokens,
            start,
            has_opened: false,
            has_entered: false,
            away: Some(start),
        })
    }

    /// Whether it has ever been shown the world.
    pub fn has_entered(&self) -> bool {
        self.has_entered
    }

    /// Sends what waits, listens for a moment, and shows what it hears.
    pub fn turn(&mut self, screen: &mut Screen) -> anyhow::Result<Vec<News>> {
        self.connection.send(&self.client.transmit(self.start.elapsed()));
        let mut heard = Ok(());
        match self.connection.poll() {
            Some(Event::Opened) => {
                self.has_opened = true;
                self.client.connected();
            }
            Some(Event::Heard(bytes)) => heard = self.client.receive(self.start.elapsed(), &bytes),
            Some(Event::Lost(cause)) => self.lose(cause, screen)?,
            None => {}
        }
        if self.client.is_live() && self.away.take().is_some() {
            self.connection.reset_pause();
            screen.welcome(&self.client, self.has_entered)?;
            self.has_entered = true;
        }
        let news = self.news(screen)?;
        heard.context("cannot follow the server")?;
        Ok(news)
    }

    /// Shows the client's notices, but for those that it gives.
    pub fn news(&mut self, screen: &mut Screen) -> anyhow::Result<Vec<News>> {
        let mut news = Vec::new();
        for notice in self.client.notices() {
            match notice {
                Notice::Token(token) => self.take_token(token, screen)?,
                Notice::Welcome => self.change_tokens(Tokens::keep, screen),
                Notice::Refused(cause) => news.push(News::Refused(cause)),
                Notice::Goodbye(cause, text) => news.extend(self.part(cause, text, screen)?),
                notice => screen.notice(&self.client, notice)?,
            }
        }
        Ok(news)
    }

    fn lose(&mut self, cause: anyhow::Error, screen: &mut Screen) -> anyhow::Result<()> {
        self.client.disconnected();
        match self.away {
            // Once a request for a seat is out, only this client can repeat it and get the token.
            _ if !self.has_opened => bail!("cannot reach {}: {cause:#}", self.url),
            Some(since) if since.elapsed() > PATIENCE && screen.terminal.is_none() => {
                bail!("gave up on {} after {PATIENCE:?}: {cause:#}", self.url)
            }
            Some(_) => {}
            None => {
                self.away = Some(Instant::now());
                screen.note(&format!("Lost the connection ({cause:#}); trying again"));
            }
        }
        Ok(())
    }

    fn part(
        &mut self,
        cause: Cause,
        text: String,
        screen: &mut Screen,
    ) -> anyhow::Result<Option<News>> {
        self.connection.hang_up();
        let is_first_try = cause == Cause::UnknownToken && self.client.about().is_none();
        if let Some(next) = self.others.pop_if(|_| is_first_try) {
            if self.others.is_empty() {
                screen.note("This world has no seat for the saved token; asking for a new one");
            }
            self.client = new_client(&next, self.sync)?;
            (self.identity, self.connection) = (next, Connection::new(&self.url));
            return Ok(None);
        }
        screen.goodbye(&text)?;
        if cause == Cause::Left {
            self.change_tokens(Tokens::forget, screen);
        }
        match cause.is_passing() {
            true => self.lose(anyhow!(text), screen).map(|()| None),
            false => Ok(Some(News::Ended(cause, text))),
        }
    }

    fn take_token(&mut self, token: String, screen: &mut Screen) -> anyhow::Result<()> {
        self.identity = Identity::Token(token.clone());
        let Some(tokens) = &self.tokens else { return Ok(()) };
        if let Err(error) = tokens.keep(&token) {
            screen.note(&format!("{error:#}; to have this seat again, give --token {token}"));
            self.tokens = None;
            return Ok(());
        }
        screen.token(tokens.file())
    }

    fn change_tokens(&self, change: fn(&Tokens, &str) -> anyhow::Result<()>, screen: &mut Screen) {
        if let (Some(tokens), Identity::Token(token)) = (&self.tokens, &self.identity)
            && let Err(error) = change(tokens, token)
        {
            screen.note(&format!("{error:#}"));
        }
    }
}

fn new_client(identity: &Identity, sync: SyncMode) -> anyhow::Result<Client> {
    let mut session = [0; 16];
    getrandom::fill(&mut session).map_err(|error| anyhow!("cannot draw a secret: {error}"))?;
    Ok(Client::new(identity.clone(), sync, session))
}
