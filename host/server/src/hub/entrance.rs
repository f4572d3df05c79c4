//! Who is let in, and when a newcomer is welcomed.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use orebit_core::World;
use orebit_core::abi::Seat;
use orebit_protocol::{Cause, Identity, RateLimit, SyncMode};

use super::clients::ConnectionId;
use crate::names;
use crate::registry::{Digest, OPERATOR, SeatRegistry, Voided};

/// A newcomer's welcome waits this long for the level to give it something to order.
const SETTLING_TICKS: u64 = 5;

/// Without invitations, one address can take this many seats at once, and then one each so often.
const JOIN_BURST: u32 = 32;
const JOIN_SPACING: Duration = Duration::from_secs(300);

type Refusal = (Cause, String);

fn refuse<T>(text: impl Into<String>) -> Result<T, Refusal> {
    Err((Cause::Refused, text.into()))
}

/// What a connection says first, and where from.
pub(super) struct Greeting {
    pub identity: Identity,
    pub sync: SyncMode,
    /// Whether its version of the protocol is older than the world's revision.
    pub is_outdated: bool,
    pub session: Digest,
    pub address: Option<IpAddr>,
}

/// What a connection is let in as.
#[derive(Debug, PartialEq)]
pub(super) enum Admitted<'a> {
    TokenHolder(Seat),
    /// With the invitation that it spends.
    Newcomer {
        seat: Seat,
        name: &'a str,
        invitation: Option<Digest>,
    },
    Spectator,
}

/// A newcomer whose seat is on its way to the disk.
pub(super) struct PendingWelcome {
    pub connection: ConnectionId,
    pub seat: Seat,
    pub token: String,
    pub batch: u64,
    pub joined_tick: u64,
}

#[derive(Default)]
pub(super) struct Entrance {
    allows_lockstep: bool,
    allows_spectators: bool,
    /// The addresses that have lately taken seats.
    joins: BTreeMap<IpAddr, RateLimit<Instant>>,
    welcomes: Vec<PendingWelcome>,
}

impl Entrance {
    pub fn new(allows_lockstep: bool, allows_spectators: bool) -> Self {
        Self { allows_lockstep, allows_spectators, ..Self::default() }
    }

    /// `free_seat` gives the seat for a newcomer, or why there is none.
    pub fn admit<'a>(
        &mut self,
        greeting: &'a Greeting,
        registry: &SeatRegistry,
        free_seat: impl FnOnce() -> Result<Seat, &'static str>,
        now: Instant,
    ) -> Result<Admitted<'a>, Refusal> {
        match &greeting.identity {
            Identity::Token(token) => {
                let seat = registry.holder(token).ok_or_else(|| {
                    let why = registry.why_void(token).map(Voided::text);
                    (Cause::UnknownToken, why.unwrap_or("this world knows no such token").into())
                })?;
                if seat != Seat::LEVEL {
                    self.check_player_sync(greeting.sync)?;
                }
                check_version(greeting)?;
                Ok(Admitted::TokenHolder(seat))
            }
            Identity::Newcomer(name, invitation) => {
                self.check_player_sync(greeting.sync)?;
                check_version(greeting)?;
                let name = names::check(name).or_else(refuse)?;
                // Its first welcome was lost on the way, and its token with it.
                if let Some(seat) = registry.named(name)
                    && registry.seats[&seat.0].claim.as_ref() == Some(&greeting.session)
                {
                    return Ok(Admitted::Newcomer { seat, name, invitation: None });
                }
                let invitation = check_invitation(registry, invitation.as_deref())?;
                if registry.named(name).is_some() || name.eq_ignore_ascii_case(OPERATOR) {
                    return refuse(format!(
                        "the name `{name}` is taken: choose another, or give its seat's token"
                    ));
                }
                let seat = free_seat().or_else(refuse)?;
                if let Some(address) = greeting.address.filter(|_| invitation.is_none()) {
                    self.count_join(address, now)?;
                }
                Ok(Admitted::Newcomer { seat, name, invitation })
            }
            Identity::Spectator(_) if !self.allows_spectators => {
                refuse("spectators are not allowed on this server")
            }
            Identity::Spectator(_) if greeting.sync != SyncMode::Lockstep => {
                refuse("spectators are only in lockstep")
            }
            Identity::Spectator(invitation) => {
                check_version(greeting)?;
                check_invitation(registry, invitation.as_deref()).map(|_| Admitted::Spectator)
            }
            _ => refuse("this server knows no such kind of client"),
        }
    }

    fn check_player_sync(&self, sync: SyncMode) -> Result<(), Refusal> {
        if sync == SyncMode::Lockstep && !self.allows_lockstep {
            return refuse(
                "lockstep shows the whole world, and this server does not allow it to players",
            );
        }
        Ok(())
    }

    fn count_join(&mut self, address: IpAddr, now: Instant) -> Result<(), Refusal> {
        let fresh = RateLimit::new(JOIN_SPACING, JOIN_BURST, now);
        if !self.joins.entry(address).or_insert(fresh).take(now) {
            return refuse("your address has taken many seats: try again in a few minutes");
        }
        Ok(())
    }

    pub fn forget_old_joins(&mut self, now: Instant) {
        self.joins.retain(|_, limit| !limit.is_rested(now));
    }

    pub fn hold(&mut self, welcome: PendingWelcome) {
        self.welcomes.push(welcome);
    }

    /// The newcomers whose seats are on the disk, and who need wait no longer for the level.
    pub fn release(&mut self, stored: u64, world: &World, is_paused: bool) -> Vec<PendingWelcome> {
        let is_settled = |it: &PendingWelcome| {
            is_paused
                || world.tick() >= it.joined_tick + SETTLING_TICKS
                || world.owned_by(it.seat).next().is_some()
        };
        self.welcomes.extract_if(.., |it| it.batch <= stored && is_settled(it)).collect()
    }
}

/// Lockstep plays the world in the client, which must therefore know all of its rules.
fn check_version(greeting: &Greeting) -> Result<(), Refusal> {
    if !greeting.is_outdated || greeting.sync != SyncMode::Lockstep {
        return Ok(());
    }
    let why = "this level has rules that your release of Orebit does not know";
    refuse(match greeting.identity {
        Identity::Spectator(_) => {
            format!("{why}, so it cannot spectate: upgrade, or open the server's page in a browser")
        }
        _ => format!("{why}, so it cannot run in lockstep: upgrade, or join in verified mode"),
    })
}

/// Gives the invitation's hash, if one is needed.
fn check_invitation(
    registry: &SeatRegistry,
    invitation: Option<&str>,
) -> Result<Option<Digest>, Refusal> {
    match invitation.map(Digest::of_typed) {
        _ if !registry.invite_only => Ok(None),
        None => refuse("this server needs an invitation: ask its operator for one"),
        Some(digest) if registry.invitations.contains(&digest) => Ok(Some(digest)),
        Some(_) => refuse("that invitation is unknown, or has been used"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn greeting(name: &str, session: &[u8]) -> Greeting {
        Greeting {
            identity: Identity::newcomer(name, None),
            sync: SyncMode::Verified,
            is_outdated: false,
            session: Digest::of(session),
            address: Some([192, 0, 2, 1].into()),
        }
    }

    #[test]
    fn only_the_run_that_asked_for_a_name_can_ask_again_until_it_has_its_token() {
        let mut registry = SeatRegistry::new(Digest::of(b"operator"), 2);
        registry.enrol(Seat(1), "ada", Digest::of(b"token"), Digest::of(b"first"));
        let seat_for = |registry: &SeatRegistry, session: &[u8]| {
            let greeting = greeting(" Ada ", session);
            match Entrance::default().admit(&greeting, registry, || Ok(Seat(2)), Instant::now()) {
                Ok(Admitted::Newcomer { seat, .. }) => Some(seat),
                _ => None,
            }
        };
        assert_eq!(seat_for(&registry, b"first"), Some(Seat(1)));
        assert_eq!(seat_for(&registry, b"second"), None);
        registry.seats.get_mut(&1).unwrap().claim = None;
        assert_eq!(seat_for(&registry, b"first"), None);
    }

    #[test]
    fn an_address_is_charged_for_the_seats_that_it_gets_and_not_for_refusals() {
        let registry = SeatRegistry::new(Digest::of(b"operator"), 0);
        let greeting = greeting("ada", b"");
        let start = Instant::now();
        let mut entrance = Entrance::default();
        let mut is_let_in = |seat, now| entrance.admit(&greeting, &registry, || seat, now).is_ok();
        assert!(!is_let_in(Err("full"), start));
        assert!((0..JOIN_BURST).all(|_| is_let_in(Ok(Seat(1)), start)));
        assert!(!is_let_in(Ok(Seat(1)), start));
        assert!(is_let_in(Ok(Seat(1)), start + JOIN_SPACING));
    }
}
