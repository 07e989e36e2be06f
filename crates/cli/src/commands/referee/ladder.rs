//! `linefall ladder`

use std::io::Write;

use anyhow::{Result, ensure};
use linefall_bot::Strength;
use serde::Serialize;

use super::Terms;
use super::games::Referee;
use crate::commands::opponent;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    terms: Terms,
    /// Your bot's command, such as "python3 my_bot.py"
    #[arg(value_name = "CMD")]
    bot: String,
}

/// How far a bot has climbed, in the shape of the `--json` output.
#[derive(Default, Serialize)]
struct Climb {
    name: String,
    /// The strongest opponent from which it won most games.
    beats: Option<Strength>,
    rungs: Vec<Rung>,
}

#[derive(Serialize)]
struct Rung {
    strength: Strength,
    won: u32,
    lost: u32,
    drawn: u32,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut climb = Climb::default();
        for strength in Strength::ALL {
            let name = strength.name().to_lowercase();
            eprintln!("Against {}:", strength.name());
            let referee = Referee {
                terms: &self.terms,
                commands: [opponent::command(&self.bot)?, opponent::command(&name)?],
                think_ms: [self.terms.think_ms; 2],
                title: &name,
                apart: false,
                watch: None,
            };
            let score = referee.play()?;
            let faults = score.faults.iter().filter(|fault| fault.bot == 0).count();
            ensure!(faults < self.terms.games as usize, "your bot was at fault in every game");
            let [won, lost] = score.wins;
            climb.name.clone_from(&score.names[0]);
            climb.rungs.push(Rung { strength, won, lost, drawn: score.draws });
            if 2 * won <= self.terms.games {
                break;
            }
            climb.beats = Some(strength);
        }
        let text = if self.terms.json { serde_json::to_string(&climb)? } else { climb.table() };
        Ok(writeln!(std::io::stdout(), "{text}")?)
    }
}

impl Climb {
    fn table(&self) -> String {
        let mut text = String::from("against     won  lost  drawn\n");
        for Rung { strength, won, lost, drawn } in &self.rungs {
            text += &format!("{:9} {won:5} {lost:5} {drawn:6}\n", strength.name());
        }
        let name = &self.name;
        text += &match (self.beats, self.rungs.last()) {
            (Some(beaten), Some(last)) if beaten != last.strength => {
                format!("{name} beats {}, but not {}.", beaten.name(), last.strength.name())
            }
            (Some(_), _) => format!("{name} beats every built-in strength."),
            (None, _) => format!("{name} does not beat Beginner."),
        };
        text
    }
}
