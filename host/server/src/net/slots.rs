//! Counts connections, in all and by address.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[derive(Debug, Default)]
struct Counts {
    all: usize,
    by_address: BTreeMap<IpAddr, usize>,
}

pub(super) struct Slots {
    most: usize,
    most_per_address: usize,
    /// If there are none, every loopback address counts as one.
    proxies: Vec<IpAddr>,
    counts: Arc<Mutex<Counts>>,
}

/// One connection's place in the counts, until it is dropped.
pub(super) struct Slot {
    /// `None` for a reverse proxy, which brings everyone's connections.
    pub address: Option<IpAddr>,
    counts: Arc<Mutex<Counts>>,
}

fn lock(counts: &Mutex<Counts>) -> MutexGuard<'_, Counts> {
    counts.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Slots {
    pub fn new(most: usize, most_per_address: usize, proxies: &[IpAddr]) -> Self {
        let proxies = proxies.iter().map(IpAddr::to_canonical).collect();
        Self { most, most_per_address, proxies, counts: Arc::default() }
    }

    fn is_proxy(&self, peer: IpAddr) -> bool {
        if self.proxies.is_empty() { peer.is_loopback() } else { self.proxies.contains(&peer) }
    }

    pub fn admit(&self, peer: IpAddr) -> Option<Slot> {
        let address = match peer.to_canonical() {
            peer if self.is_proxy(peer) => None,
            // One subscriber has a whole /64.
            IpAddr::V6(peer) => Some(Ipv6Addr::from_bits(peer.to_bits() >> 64 << 64).into()),
            peer => Some(peer),
        };
        let mut counts = lock(&self.counts);
        let held = address.map(|address| counts.by_address.get(&address).copied().unwrap_or(0));
        if counts.all >= self.most || held.is_some_and(|held| held >= self.most_per_address) {
            return None;
        }
        counts.all += 1;
        counts.by_address.extend(address.zip(held.map(|held| held + 1)));
        Some(Slot { address, counts: self.counts.clone() })
    }
}

impl Slot {
    /// How long it counts, however soon its connection ends.
    pub fn least_time(&self) -> Duration {
        Duration::from_secs(self.address.is_some().into())
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        counts.all -= 1;
        if let Some(address) = self.address
            && let Some(held @ 2..) = counts.by_address.remove(&address)
        {
            counts.by_address.insert(address, held - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_or_its_network_has_a_share_and_this_machine_has_the_rest() {
        let slots = Slots::new(6, 2, &[]);
        let admit = |address: &str| slots.admit(address.parse().unwrap());
        let mut held = vec![admit("192.0.2.1").unwrap(), admit("::ffff:192.0.2.1").unwrap()];
        assert!(admit("192.0.2.1").is_none());
        held.extend([admit("2001:db8::1").unwrap(), admit("2001:db8::2").unwrap()]);
        assert!(admit("2001:db8::3").is_none());
        held.extend([admit("127.0.0.1").unwrap(), admit("127.0.0.1").unwrap()]);
        assert!(admit("127.0.0.1").is_none());
        held.clear();
        assert!(lock(&slots.counts).by_address.is_empty());
        assert_eq!([(); 3].map(|()| admit("::1")).iter().flatten().count(), 3);
    }
}
