//! `linefall join`

mod bot;
mod player;

use std::io::Write;

use anyhow::{Context, Result, ensure};
use linefall_app::store::Request;
use linefall_engine::Time;
use linefall_protocol::{Client, Invitation};

use self::player::BotPlayer;
use crate::stored::Home;
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// A room's link; or a server's address, to be paired with whoever is waiting
    link: Invitation,
    /// The name that others see
    #[arg(long)]
    name: Option<String>,
    /// Let a bot play one match: beginner, casual, skilled, expert, full, or a program's command
    #[arg(long, value_name = "STRENGTH|CMD")]
    bot: Option<String>,
    /// Print the bot's rounds as JSON
    #[arg(long, requires = "bot")]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Some(bot) = &self.bot else {
            return terminal::run(|app| {
                app.join(&self.link, self.name);
                Ok(())
            });
        };
        let player = BotPlayer::new(bot).context("--bot")?;
        let server = &self.link.server;
        let code = match self.link.room {
            Some(code) => code,
            None => bot::pair(server)?,
        };
        let client = Client::new(player.introduce(self.name), self.link.room.is_none(), Time::ZERO);
        let mut home = Home::new();
        let rounds = bot::play_match(&server.socket(Some(code)), client, player, |replay| {
            home.serve(Request::Finish(replay));
            home.print_warnings();
        })?;
        let mut out = std::io::stdout();
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&rounds)?)?;
        } else {
            writeln!(out, "Rounds won: {}. Rounds lost: {}.", rounds.won, rounds.lost)?;
        }
        ensure!(!home.has_failed_to_save, "the match could not be stored");
        Ok(())
    }
}
