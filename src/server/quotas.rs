//! The limits on connections and rates, in all and for each client's address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, StatusCode};

use super::Settings;
use super::refusal::Refusal;

pub(super) struct Quotas {
    settings: Settings,
    clients: Mutex<Clients>,
}

#[derive(Default)]
struct Clients {
    by_address: HashMap<IpAddr, Usage>,
    /// Addresses with nothing to remember are swept out when there are this many.
    sweep_at: usize,
}

/// Each rate is a token bucket, kept as the time at which it will be full again.
struct Usage {
    connections: usize,
    requests: Instant,
    rooms: Instant,
}

/// One of an address's connections, until it is dropped.
pub(super) struct Claim(Arc<Quotas>, IpAddr);

impl Quotas {
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), clients: Mutex::default() }
    }

    pub fn is_proxy(&self, address: IpAddr) -> bool {
        self.settings.proxies.iter().any(|proxy| proxy.to_canonical() == address.to_canonical())
    }

    /// Whom a request is from. Each proxy adds its own peer to the header, so it is believed from
    /// the end for as long as the one who added an address is a named proxy.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter().map(|it| it.to_str().unwrap_or(""));
        let mut forwarded = lines.flat_map(|line| line.split(',')).rev();
        let mut client = peer;
        while self.is_proxy(client)
            && let Some(Ok(address)) = forwarded.next().map(|it| it.trim().parse())
        {
            client = address;
        }
        client
    }

    pub fn claim_connection(self: &Arc<Self>, client: IpAddr) -> Result<Claim, Refusal> {
        let (mut clients, most) = (self.clients(), self.settings.connections_per_address);
        let usage = clients.usage(client);
        if usage.connections >= most {
            return Err(too_many(format_args!("{most} connections at once")));
        }
        usage.connections += 1;
        Ok(Claim(Arc::clone(self), client))
    }

    pub fn count_request(&self, client: IpAddr) -> Result<(), Refusal> {
        let most = self.settings.requests_per_second;
        let is_allowed =
            take(&mut self.clients().usage(client).requests, most, Duration::from_secs(1));
        is_allowed.then_some(()).ok_or_else(|| too_many(format_args!("{most} requests a second")))
    }

    pub fn count_room(&self, client: IpAddr) -> Result<(), Refusal> {
        let most = self.settings.rooms_per_minute;
        let is_allowed =
            take(&mut self.clients().usage(client).rooms, most, Duration::from_secs(60));
        is_allowed.then_some(()).ok_or_else(|| too_many(format_args!("{most} new rooms a minute")))
    }

    fn clients(&self) -> MutexGuard<'_, Clients> {
        self.clients.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clients {
    fn usage(&mut self, address: IpAddr) -> &mut Usage {
        let now = Instant::now();
        if self.by_address.len() >= self.sweep_at {
            self.by_address.retain(|_, it| it.connections > 0 || it.requests.max(it.rooms) > now);
            self.sweep_at = 2 * self.by_address.len() + 100;
        }
        // A home is given a whole /64 of IPv6.
        let address = match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            other => other,
        };
        self.by_address.entry(address).or_insert(Usage {
            connections: 0,
            requests: now,
            rooms: now,
        })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.clients().usage(self.1).connections -= 1;
    }
}

/// Takes a token from a bucket that holds `most`, and fills in a period.
fn take(full_at: &mut Instant, most: u32, period: Duration) -> bool {
    let now = Instant::now();
    let after = period.checked_div(most).map(|cost| now.max(*full_at) + cost);
    after.filter(|&after| after <= now + period).map(|after| *full_at = after).is_some()
}

fn too_many(limit: std::fmt::Arguments) -> Refusal {
    Refusal::new(StatusCode::TOO_MANY_REQUESTS, format!("one address may have at most {limit}"))
}
