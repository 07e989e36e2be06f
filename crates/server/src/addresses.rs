//! Each network address's share of the server.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use linefall_engine::Time;
use linefall_protocol::Refusal;

use crate::budget::Budget;
use crate::lock;

/// What an address has in use. Each socket and each room holds a [`Permit`], so these are counted
/// by the number of references.
pub struct Share {
    sockets: Permit,
    rooms: Permit,
    most: usize,
    tries: Mutex<Budget>,
}

/// Counts against its address's limit until it is dropped.
#[derive(Clone, Default)]
pub struct Permit(Arc<()>);

impl Permit {
    fn in_use(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }

    fn another(&self, most: usize) -> Result<Self, Refusal> {
        let permit = self.clone();
        if self.in_use() > most { Err(Refusal::Busy) } else { Ok(permit) }
    }
}

impl Share {
    pub fn socket(&self) -> Result<Permit, Refusal> {
        self.sockets.another(self.most)
    }

    pub fn room(&self) -> Result<Permit, Refusal> {
        self.rooms.another(self.most.div_ceil(2))
    }

    /// Counts something that could be a guess at a code or a token, or that makes work.
    pub fn charge(&self, tries: u64, now: Time) -> Result<(), Refusal> {
        if lock(&self.tries).spend(tries, now) { Ok(()) } else { Err(Refusal::Busy) }
    }

    /// Takes `tries` for something that has been done already, even if it has fewer.
    pub fn fine(&self, tries: u64, now: Time) {
        lock(&self.tries).owe(tries, now);
    }
}

pub struct Addresses {
    shares: Mutex<HashMap<IpAddr, Arc<Share>>>,
    /// The sockets that one address may have.
    most: usize,
}

impl Addresses {
    pub fn new(most: usize) -> Self {
        Self { shares: Mutex::default(), most }
    }

    pub fn share_of(&self, address: IpAddr) -> Arc<Share> {
        let most = self.most as u64;
        let new = || {
            let tries = Mutex::new(Budget::new(most.div_ceil(40), 100 + 2 * most));
            let (sockets, rooms) = Default::default();
            Arc::new(Share { sockets, rooms, most: self.most, tries })
        };
        lock(&self.shares).entry(network_of(address)).or_insert_with(new).clone()
    }

    /// Forgets the addresses that have nothing in use and nothing to pay off.
    pub fn forget_idle(&self, now: Time) {
        lock(&self.shares).retain(|_, share| {
            let in_use = share.sockets.in_use() + share.rooms.in_use() > 0;
            in_use || Arc::strong_count(share) > 1 || !lock(&share.tries).is_full(now)
        });
    }
}

/// One subscriber has a whole /64 of IPv6, so that counts as one address.
fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
