//! `linefall serve`

use std::io::{IsTerminal, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use linefall_server::{Config, PAGE, SOCKETS_AN_ADDRESS};
use tokio::net::TcpListener;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::leaderboards::LeaderboardsFile;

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
        let stop = stop_signals()?;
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

/// Listens for the signals that stop the server. Each gives the time that is left for rounds.
fn stop_signals() -> Result<UnboundedReceiver<Duration>> {
    #[cfg(unix)]
    let (mut terminate, mut interrupt) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?)
    };
    #[cfg(windows)]
    let (mut terminate, mut interrupt) =
        (tokio::signal::windows::ctrl_break()?, tokio::signal::windows::ctrl_c()?);

    let (sender, receiver) = unbounded_channel();
    tokio::spawn(async move {
        loop {
            let grace = tokio::select! {
                _ = terminate.recv() => {
                    tracing::info!("stopping once the rounds in play have ended");
                    GRACE
                }
                _ = interrupt.recv() => Duration::ZERO,
            };
            if sender.send(grace).is_err() {
                return;
            }
        }
    });
    Ok(receiver)
}
