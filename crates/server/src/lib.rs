//! Hosts Linefall's rooms, leaderboards and site on one port.
//!
//! All that a [`room`] decides is free of I/O. The rest of this crate carries its messages over
//! WebSockets, and keeps each address within its limits. `docs/online.md` is the manual.

mod addresses;
mod budget;
mod desk;
mod hall;
mod leaderboards;
pub mod room;
mod site;
mod socket;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use axum::Router;
use axum::routing::get;
use axum::serve::ListenerExt;
pub use leaderboards::{Leaderboards, LeaderboardsError};
use linefall_engine::replay::{Replay, Timeline};
use linefall_protocol::desk::Ranking;
pub use site::PAGE;
use tokio::net::TcpListener;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::addresses::Addresses;
use crate::desk::Desk;
use crate::hall::Hall;
use crate::room::Room;

/// The sockets that one address may have, unless the owner chooses otherwise.
pub const SOCKETS_AN_ADDRESS: usize = 200;

/// How long sockets are given to send their last messages, once the rooms have closed.
const FAREWELL: Duration = Duration::from_secs(2);

/// Says which leaderboard a solo game belongs on, or in a sentence why none. It is given the
/// replay, its board as played, and the date in milliseconds since 1970.
pub type Judge = fn(&Replay, &Timeline, u64) -> Result<Ranking, String>;

/// What a server is run with.
pub struct Config {
    /// The folder of the site, if it serves one.
    pub site: Option<PathBuf>,
    /// Where results are kept.
    pub leaderboards: Leaderboards,
    /// Ranks the games that are posted.
    pub judge: Judge,
    /// Whether to take a client's address from the `X-Forwarded-For` header.
    pub behind_proxy: bool,
    /// The sockets that one address may have. Its other limits follow from this.
    pub sockets_an_address: usize,
}

/// What every request shares.
struct Server {
    hall: Hall,
    desk: Desk,
    addresses: Addresses,
    site: Option<PathBuf>,
    behind_proxy: bool,
}

/// Serves on `listener` until `stop` gives the time for which rounds may still go on. It may then
/// give a shorter one.
pub async fn serve(
    listener: TcpListener,
    config: Config,
    stop: UnboundedReceiver<Duration>,
) -> std::io::Result<()> {
    let server = Arc::new(Server {
        hall: Hall::new(),
        desk: Desk::new(config.leaderboards, config.judge),
        addresses: Addresses::new(config.sockets_an_address),
        site: config.site,
        behind_proxy: config.behind_proxy,
    });
    let routes = Router::new()
        .route("/health", get(async || "ok\n"))
        .route("/socket", get(socket::open))
        .route("/socket/{code}", get(socket::open))
        .fallback(get(site::serve))
        .with_state(server.clone());
    // Small messages must leave at once. A socket that cannot be set so has already closed.
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    let http = axum::serve(listener, routes.into_make_service_with_connect_info::<SocketAddr>());
    // It listens to the end, so that a player who is cut off can come back to the last round.
    tokio::select! {
        failed = http => failed,
        () = run_rooms(&server, stop) => Ok(()),
    }
}

async fn run_rooms(server: &Server, mut stop: UnboundedReceiver<Duration>) {
    let hall = &server.hall;
    let mut ticks = tokio::time::interval(Duration::from_millis(room::TICK.millis()));
    ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let mut grace = loop {
        tokio::select! {
            Some(grace) = stop.recv() => break grace,
            _ = ticks.tick() => {
                hall.update_all(Room::tick);
                server.addresses.forget_idle(hall.now());
            }
        }
    };

    hall.close();
    server.desk.close();
    hall.update_all(Room::close);
    let stopped = Instant::now();
    while !hall.is_empty() && stopped.elapsed() < grace + FAREWELL {
        ticks.tick().await;
        if let Ok(sooner) = stop.try_recv() {
            grace = grace.min(stopped.elapsed() + sooner);
        }
        hall.update_all(if stopped.elapsed() < grace { Room::tick } else { Room::close_at_once });
    }
}

/// Locks `mutex`, even if a thread panicked with it: one room's fault must not stop the server.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn random() -> u64 {
    getrandom::u64().expect("the system gives random numbers")
}

/// The date, in milliseconds since 1970 began in UTC.
fn calendar() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}
