//! Who holds each seat, and how the operator left the clock: `seats.json`. It holds hashes of
//! secrets, and never the secrets.
//!
//! It is written before the log, so after a crash it is the later of the two, and the match is
//! brought into line with it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io;

use orebit_core::CodeHash;
use orebit_core::abi::Seat;
use orebit_runtime::{METER_VERSION, Program};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{DATA_VERSION, ServerError, names};

/// What the operator is called in chat. No player may be.
pub(crate) const OPERATOR: &str = "operator";
/// So many void tokens are remembered, to tell their holders why.
const MAX_VOID_TOKENS: usize = 1024;

/// A BLAKE3 hash, in hexadecimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Digest(String);

impl Digest {
    /// Secrets are long and random, so a quick hash is enough, and comparing hashes leaks nothing.
    pub fn of(secret: &[u8]) -> Self {
        blake3::hash(secret).into()
    }

    /// Of a token or an invitation as it was pasted.
    pub fn of_typed(secret: &str) -> Self {
        Self::of(secret.trim().to_ascii_lowercase().as_bytes())
    }

    pub fn of_code(hash: CodeHash) -> Self {
        blake3::Hash::from(hash).into()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<blake3::Hash> for Digest {
    fn from(hash: blake3::Hash) -> Self {
        Self(hash.to_string())
    }
}

impl TryFrom<String> for Digest {
    type Error = blake3::HexError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        blake3::Hash::from_hex(text).map(Self::from)
    }
}

/// A new token or invitation, of 128 random bits, and its hash.
pub(crate) fn new_secret() -> Result<(String, Digest), ServerError> {
    let secret = format!("{:016x}{:016x}", random()?, random()?);
    let digest = Digest::of_typed(&secret);
    Ok((secret, digest))
}

/// It is derived and not drawn, so that a backup from before worlds had ids gets the same one.
fn world_id(first_operator_hash: &str) -> Digest {
    Digest::of(format!("world {first_operator_hash}").as_bytes())
}

pub(crate) fn random() -> Result<u64, ServerError> {
    getrandom::u64().map_err(|error| ServerError::System(io::Error::other(error.to_string())))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredBot {
    pub name: String,
    pub module: Digest,
    pub params: Vec<(String, String)>,
    #[serde(default = "first_meter", skip_serializing_if = "is_first_meter")]
    pub meter: u32,
}

fn first_meter() -> u32 {
    METER_VERSION
}

fn is_first_meter(meter: &u32) -> bool {
    *meter == METER_VERSION
}

impl StoredBot {
    pub fn new(name: &str, program: &Program, params: &[(String, String)]) -> Self {
        let module = Digest::of_code(program.code().hash());
        Self { name: name.into(), module, params: params.into(), meter: program.info().meter }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Account {
    pub name: String,
    pub token: Digest,
    /// The session that asked for the seat, until it is known to have its token.
    pub claim: Option<Digest>,
    pub bot: Option<StoredBot>,
    /// The latest loading or unloading of its bot: the tick that it followed, and what happened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot_change: Option<(u64, String)>,
}

/// Why a token no longer opens a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Voided {
    Left,
    Kicked,
    Replaced,
}

impl Voided {
    /// What the token's holder is told.
    pub fn text(self) -> &'static str {
        match self {
            Self::Left => "you have given up your seat",
            Self::Kicked => "the operator has taken away your seat",
            Self::Replaced => "the operator has given your seat a new token",
        }
    }
}

/// What typed lines mean to a seat's console. Entities are given by their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredConsole {
    pub selected: u64,
    pub last_number: u32,
    pub numbers: BTreeMap<u32, u64>,
}

/// The clock, as far as it outlasts a restart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredClock {
    /// Whether it waits for the operator. Waiting for players is found from the seats.
    pub paused: bool,
    pub rate: u32,
    /// The server's own rate. A start with another one overrides the operator's `rate`.
    pub configured_rate: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeatRegistry {
    version: u32,
    /// Tells this world from any other at its address. It is no secret, and never changes.
    pub world: Digest,
    pub clock: StoredClock,
    pub operator: Digest,
    pub invite_only: bool,
    pub invitations: BTreeSet<Digest>,
    /// The seats that the level was built with, and that nobody has claimed.
    pub unclaimed: BTreeSet<u16>,
    pub seats: BTreeMap<u16, Account>,
    /// The operator's is that of seat 0.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub consoles: BTreeMap<u16, StoredConsole>,
    /// The latest first.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    void_tokens: VecDeque<(Digest, Voided)>,
}

impl SeatRegistry {
    pub fn new(operator: Digest, players: u16) -> Self {
        Self {
            version: DATA_VERSION,
            world: world_id(operator.as_str()),
            clock: StoredClock::default(),
            operator,
            invite_only: false,
            invitations: BTreeSet::new(),
            unclaimed: (1..=players).collect(),
            seats: BTreeMap::new(),
            consoles: BTreeMap::new(),
            void_tokens: VecDeque::new(),
        }
    }

    /// An earlier layout is migrated here, by its version.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let damaged = |error| format!("it is damaged: {error}");
        // An operator may have saved it from an editor.
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        match serde_json::from_slice::<Versioned>(bytes).map_err(damaged)?.version {
            1 => serde_json::from_slice(bytes).and_then(Self::from_version_1).map_err(damaged),
            DATA_VERSION => serde_json::from_slice(bytes).map_err(damaged),
            other => Err(format!(
                "it needs a newer release of Orebit: it has version {other}, and this release \
                 reads up to {DATA_VERSION}"
            )),
        }
    }

    fn from_version_1(mut fields: Map<String, Value>) -> serde_json::Result<Self> {
        let operator = fields.get("operator").and_then(Value::as_str).unwrap_or_default();
        fields.insert("world".into(), json!(world_id(operator)));
        fields.insert("clock".into(), json!(StoredClock::default()));
        fields.insert("version".into(), json!(DATA_VERSION));
        serde_json::from_value(fields.into())
    }

    pub fn encode(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("every key is a number")
    }

    pub fn accounts(&self) -> impl Iterator<Item = (Seat, &Account)> {
        self.seats.iter().map(|(&seat, account)| (Seat(seat), account))
    }

    /// Gives a seat to a newcomer, or a new token to one that asks again. Says whether it is new.
    pub fn enrol(&mut self, seat: Seat, name: &str, token: Digest, session: Digest) -> bool {
        if let Some(account) = self.seats.get_mut(&seat.0) {
            account.token = token;
            return false;
        }
        self.unclaimed.remove(&seat.0);
        let claim = Some(session);
        let account = Account { name: name.into(), token, claim, bot: None, bot_change: None };
        self.seats.insert(seat.0, account);
        true
    }

    /// Call it just before a seat's token is replaced or removed.
    pub fn note_void_token(&mut self, seat: Seat, why: Voided) {
        if let Some(account) = self.seats.get(&seat.0) {
            self.void_tokens.push_front((account.token.clone(), why));
            self.void_tokens.truncate(MAX_VOID_TOKENS);
        }
    }

    pub fn why_void(&self, token: &str) -> Option<Voided> {
        let token = Digest::of_typed(token);
        self.void_tokens.iter().find(|(void, _)| *void == token).map(|&(_, why)| why)
    }

    pub fn name_of(&self, seat: Seat) -> &str {
        self.seats.get(&seat.0).map_or(OPERATOR, |account| &account.name)
    }

    /// The seat of the player with this name, in any letter case.
    pub fn named(&self, name: &str) -> Option<Seat> {
        let name = names::folded(name);
        self.accounts()
            .find(|(_, account)| names::folded(&account.name) == name)
            .map(|(seat, _)| seat)
    }

    /// The seat that a token opens. The operator's is the level's.
    pub fn holder(&self, token: &str) -> Option<Seat> {
        let token = Digest::of_typed(token);
        let player = || self.accounts().find(|(_, it)| it.token == token).map(|(seat, _)| seat);
        (token == self.operator).then_some(Seat::LEVEL).or_else(player)
    }
}
