//! `linefall bot`

use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::Result;
use linefall_bot::tbp::{Follower, FromBot, Info, Move, ToBot};
use linefall_bot::{Aim, Bot, Budget, Choice, Strength, Thought, Weights, think};

use super::words::strength;

/// The least that is searched for a move, however soon it is asked for.
const FEWEST_NODES: u64 = 2000;
/// How many moves are suggested, for a front end whose rules forbid the best.
const SUGGESTED: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// Judge this many positions for each move, and not as many as time allows
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Judge by these weights, as `linefall tune` writes them
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Choose as this opponent does: beginner, casual, skilled, expert or full
    #[arg(long, value_parser = strength, conflicts_with_all = ["nodes", "weights"])]
    strength: Option<Strength>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let weights = match &self.weights {
            Some(path) => crate::files::weights(path)?.into(),
            None => Weights::builtin(),
        };
        say(&FromBot::Info(Info {
            name: match self.strength {
                Some(strength) => format!("Linefall {}", strength.name()),
                None => "Linefall".into(),
            },
            version: env!("CARGO_PKG_VERSION").into(),
            author: "The Linefall authors".into(),
            features: vec!["randomizer".into()],
        }))?;
        let follower = Follower::default();
        let mut player = Player {
            bot: Bot::with_weights(follower.rules(), weights),
            nodes: self.nodes,
            strength: self.strength,
            follower,
            thought: None,
            turns: 0,
        };
        let messages = listen();
        loop {
            match player.think_until_spoken_to(&messages) {
                ToBot::Quit => return Ok(()),
                message => player.hear(message)?,
            }
        }
    }
}

/// Our side of the protocol.
struct Player {
    bot: Bot,
    /// The positions to judge for a move, if not as many as time allows.
    nodes: Option<u64>,
    /// The opponent to choose as, if not the best that time allows.
    strength: Option<Strength>,
    follower: Follower,
    /// What has been found since the position last changed.
    thought: Option<Thought>,
    /// How often the position has changed. It seeds the slips of a strength.
    turns: u64,
}

impl Player {
    /// Waits for the next message, and meanwhile searches a position that is new.
    fn think_until_spoken_to(&mut self, messages: &Receiver<ToBot>) -> ToBot {
        let mut heard = poll(messages);
        if heard.is_none()
            && self.nodes.is_none()
            && self.strength.is_none()
            && self.thought.is_none()
            && let Some(sight) = self.follower.sight()
        {
            let mut is_spoken_to = || {
                if heard.is_none() {
                    heard = poll(messages);
                }
                heard.is_some()
            };
            self.thought =
                Some(self.bot.think(&sight, Aim::Attack, Budget::Until(&mut is_spoken_to)));
        }
        heard.unwrap_or_else(|| messages.recv().unwrap_or(ToBot::Quit))
    }

    fn hear(&mut self, message: ToBot) -> Result<()> {
        match message {
            ToBot::Rules { .. } => return say(&FromBot::Ready),
            ToBot::Suggest => return say(&self.suggestion()),
            message => match self.follower.hear(message) {
                Ok(true) => {
                    self.thought = None;
                    self.turns += 1;
                }
                Ok(false) => {}
                Err(error) => eprintln!("linefall: skipped a message: {error}"),
            },
        }
        Ok(())
    }

    fn suggestion(&mut self) -> FromBot {
        let mut move_info = serde_json::json!({});
        let choices: Vec<Choice> = match self.strength {
            Some(strength) => self.choice_of(strength).into_iter().collect(),
            None => {
                let thought = self.finish_thought();
                move_info["nodes"] = thought.nodes.into();
                thought.ranked.iter().take(SUGGESTED).map(|ranked| ranked.choice).collect()
            }
        };
        let rules = self.follower.rules();
        let moves = choices.iter().map(|choice| Move::of(rules, choice.placement(rules)));
        FromBot::Suggestion { moves: moves.collect(), move_info }
    }

    fn choice_of(&self, strength: Strength) -> Option<Choice> {
        let sight = self.follower.sight()?;
        // The board is part of the seed, or every game would have its slips on the same pieces.
        let seed = self.turns + (sight.board_seed() << 16);
        think(self.follower.rules(), &sight, Aim::Attack, strength, seed)
    }

    /// What has been found, after a search if there has been too little time for one.
    fn finish_thought(&mut self) -> &Thought {
        let thought = self.thought.get_or_insert_default();
        if thought.nodes < FEWEST_NODES
            && let Some(sight) = self.follower.sight()
        {
            let budget = Budget::Nodes(self.nodes.unwrap_or(FEWEST_NODES));
            *thought = self.bot.think(&sight, Aim::Attack, budget);
        }
        thought
    }
}

/// The next message, if one has come. The end of the input counts as `quit`.
fn poll(messages: &Receiver<ToBot>) -> Option<ToBot> {
    match messages.try_recv() {
        Ok(message) => Some(message),
        Err(TryRecvError::Empty) => None,
        Err(TryRecvError::Disconnected) => Some(ToBot::Quit),
    }
}

/// The messages on standard input, read on a thread of their own so that one can stop a search.
fn listen() -> Receiver<ToBot> {
    let (sender, receiver) = mpsc::sync_channel(64);
    let parse = |line: String| {
        let skipped = |error: &serde_json::Error| {
            eprintln!("linefall: skipped a message: {}", error.to_string().escape_debug());
        };
        serde_json::from_str(&line).inspect_err(skipped).ok()
    };
    std::thread::spawn(move || {
        let mut messages = crate::tbp::lines(std::io::stdin()).filter_map(parse);
        messages.try_for_each(|message| sender.send(message).ok())
    });
    receiver
}

fn say(message: &FromBot) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(message)?)?)
}
