//! Builds the site, and runs `linefall serve` on it.

use std::net::TcpListener;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{in_checkout, web};

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any that is free. Each port has its own saved games
    #[arg(long, default_value_t = 8137)]
    port: u16,
    /// Where to listen instead; 0.0.0.0:8137 lets other computers in
    #[arg(long, value_name = "ADDRESS:PORT", conflicts_with = "port")]
    listen: Option<String>,
    #[command(flatten)]
    build: web::Options,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let address = self.listen.unwrap_or(format!("127.0.0.1:{}", self.port));
        // First, so that a taken port is not reported only after a long build.
        TcpListener::bind(&address)
            .with_context(|| format!("cannot listen on {address}; choose another with --port"))?;
        let site = web::build(self.build)?;
        let mut cargo = Command::new("cargo");
        cargo.current_dir(in_checkout(".")).args(["run", "--package", "linefall", "--"]);
        cargo.args(["serve", "--listen", &address, "--site"]).arg(site);
        hand_over(&mut cargo)
    }
}

/// Becomes `command`, so that a signal meant for the server reaches it.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> Result<()> {
    Err(std::os::unix::process::CommandExt::exec(command)).context("cannot run cargo")
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> Result<()> {
    crate::process::run(command)
}
