//! `linefall serve` and `linefall leaderboards`

use std::io::{IsTerminal, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use linefall_server::{Config, Leaderboards, PAGE, SOCKETS_AN_ADDRESS};
use tokio::net::TcpListener;

use crate::disk::Disk;

/// How long rounds may go on after SIGTERM.
const GRACE: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct Serve {
    /// Where to listen; 0.0.0.0:8137 lets other computers in
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8137")]
    listen: String,
    /// The site's folder [default: `web`, beside this program]
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    #[command(flatten)]
    file: LeaderboardsFile,
    /// Take each client's address from X-Forwarded-For; only if all of them come through a proxy
    #[arg(long)]
    behind_proxy: bool,
    /// The sockets that one address may have; it may have half as many rooms
    #[arg(long, value_name = "N", default_value_t = SOCKETS_AN_ADDRESS as u32, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    sockets_per_address: u32,
}

#[derive(clap::Args)]
pub struct LeaderboardsFile {
    /// The leaderboards' file [default: leaderboards.sqlite, with the stored games]
    #[arg(long, value_name = "FILE")]
    leaderboards: Option<PathBuf>,
}

impl LeaderboardsFile {
    fn path(&self) -> Result<PathBuf> {
        match &self.leaderboards {
            Some(path) => Ok(path.clone()),
            None => Ok(Disk::home().path("leaderboards.sqlite")?),
        }
    }

    fn open_or_make(&self) -> Result<Leaderboards> {
        let path = self.path()?;
        let name = || path.display().to_string();
        std::fs::create_dir_all(path.parent().unwrap_or(&path)).with_context(name)?;
        Leaderboards::open(&path).with_context(name)
    }

    fn open(&self) -> Result<Leaderboards> {
        let path = self.path()?;
        ensure!(path.exists(), "{}: no server has kept leaderboards here", path.display());
        self.open_or_make()
    }
}

impl Serve {
    #[tokio::main]
    pub async fn run(self) -> Result<()> {
        let site = self.site()?;
        let listener = TcpListener::bind(&self.listen).await.with_context(|| {
            format!("cannot listen on {}; choose an address and a port with --listen", self.listen)
        })?;
        let config = Config {
            site,
            leaderboards: self.file.open_or_make()?,
            judge: linefall_app::rank_for_leaderboard,
            behind_proxy: self.behind_proxy,
            sockets_an_address: self.sockets_per_address as usize,
        };
        let stop = stop_signal()?;
        announce(listener.local_addr()?, config.site.is_some())?;
        tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).init();
        Ok(linefall_server::serve(listener, config, stop).await?)
    }

    fn site(&self) -> Result<Option<PathBuf>> {
        if let Some(folder) = &self.site {
            ensure!(folder.join(PAGE).is_file(), "{}: it has no {PAGE}", folder.display());
            return Ok(Some(folder.clone()));
        }
        let beside = std::env::current_exe()?.canonicalize()?.with_file_name("web");
        Ok(beside.join(PAGE).is_file().then_some(beside))
    }
}

/// Prints the addresses at which the server can be reached.
fn announce(address: SocketAddr, has_site: bool) -> Result<()> {
    let mut addresses = vec![address];
    if address.ip().is_unspecified() {
        let mut interfaces = if_addrs::get_if_addrs()?;
        interfaces.retain(|it| it.ip().is_ipv4() || (address.is_ipv6() && !it.is_link_local()));
        interfaces.sort_by_key(if_addrs::Interface::is_loopback);
        addresses = interfaces.iter().map(|it| SocketAddr::new(it.ip(), address.port())).collect();
    }
    let mut out = std::io::stdout();
    for address in addresses {
        writeln!(out, "Play at http://{address}/")?;
    }
    if !has_site {
        eprintln!(
            "There is no site to serve, so only terminals and bots can play, with `linefall join`. \
             To serve browsers too, give --site."
        );
    }
    if address.ip().is_loopback() && out.is_terminal() {
        eprintln!("Only this computer can connect. To let others in, give --listen 0.0.0.0:8137.");
    }
    Ok(())
}

/// Listens for the signals that stop the server. The future gives the time left for rounds.
#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = Duration>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {
                tracing::info!("stopping once the rounds in play have ended");
                GRACE
            }
            _ = interrupt.recv() => Duration::ZERO,
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> Result<impl Future<Output = Duration>> {
    let mut shutdown = tokio::signal::windows::ctrl_break()?;
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        tokio::select! {
            _ = shutdown.recv() => GRACE,
            _ = interrupt.recv() => Duration::ZERO,
        }
    })
}

#[derive(clap::Subcommand)]
pub enum Manage {
    /// Print every leaderboard, with the id of each entry
    List(LeaderboardsFile),
    /// Remove an entry
    Remove {
        /// The entry's id
        id: i64,
        #[command(flatten)]
        file: LeaderboardsFile,
    },
}

impl Manage {
    pub fn run(self) -> Result<()> {
        let mut out = std::io::stdout().lock();
        match self {
            Self::List(file) => {
                let leaderboards = file.open()?;
                for name in leaderboards.names()? {
                    writeln!(out, "{name}\n{:>8} {:>12}  name", "id", "result")?;
                    for entry in leaderboards.best(&name)? {
                        writeln!(out, "{:8} {:12}  {}", entry.id, entry.value, entry.name)?;
                    }
                }
            }
            Self::Remove { id, file } => {
                ensure!(file.open()?.remove(id)?, "there is no entry {id}");
                writeln!(out, "Removed entry {id}.")?;
            }
        }
        Ok(())
    }
}
