//! `linefall bot`

use std::collections::VecDeque;
use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::Result;
use linefall_bot::moves::{self, Placement};
use linefall_bot::{Aim, Bot, Budget, Sight, Thought, Weights};
use linefall_engine::family::continuous::{Chain, Clear, Pressure};
use linefall_engine::{Board, Kind, Rules, Time, limits};

use crate::tbp::message::{FromBot, Info, Move, Randomizer, Start, ToBot};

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
}

impl Args {
    pub fn run(self) -> Result<()> {
        let weights = match &self.weights {
            Some(path) => super::tune::read_weights(path)?.into(),
            None => Weights::builtin(),
        };
        say(&FromBot::Info(Info {
            name: "Linefall".into(),
            version: env!("CARGO_PKG_VERSION").into(),
            author: "The Linefall authors".into(),
            features: vec!["randomizer".into()],
        }))?;
        let mut player = Player {
            bot: Bot::with_weights(&Rules::builtin("modern")?, weights),
            nodes: self.nodes,
            position: None,
            pressure: Pressure::default(),
            thought: None,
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
    position: Option<Position>,
    /// The pressure when the last position was stopped.
    pressure: Pressure,
    /// What has been found since the position last changed.
    thought: Option<Thought>,
}

impl Player {
    /// Waits for the next message, and meanwhile searches a position that is new.
    fn think_until_spoken_to(&mut self, messages: &Receiver<ToBot>) -> ToBot {
        let mut heard = poll(messages);
        if heard.is_none()
            && self.nodes.is_none()
            && self.thought.is_none()
            && let Some(sight) = self.sight()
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
        let rules = self.bot.rules();
        match (message, &mut self.position) {
            (ToBot::Rules { .. }, _) => return say(&FromBot::Ready),
            (ToBot::Suggest, _) => return self.suggest(),
            (ToBot::Start(start), _) => {
                // A game starts again when garbage lands, which is after a piece with no attack.
                let is_new = start.board.iter().flatten().all(Option::is_none);
                let pressure = if is_new { Pressure::default() } else { self.pressure.after(0) };
                self.position = Some(Position::new(rules, start, pressure));
            }
            (ToBot::Stop, Some(position)) => {
                self.pressure = position.pressure;
                self.position = None;
            }
            (ToBot::Play { r#move }, Some(position)) => position.play(rules, r#move),
            (ToBot::NewPiece { piece }, Some(position)) => position.deal(rules, piece.kind(rules)),
            _ => return Ok(()),
        }
        self.thought = None;
        Ok(())
    }

    fn suggest(&mut self) -> Result<()> {
        let mut thought = self.thought.take().unwrap_or_default();
        if thought.nodes < FEWEST_NODES
            && let Some(sight) = self.sight()
        {
            let budget = Budget::Nodes(self.nodes.unwrap_or(FEWEST_NODES));
            thought = self.bot.think(&sight, Aim::Attack, budget);
        }
        say(&suggestion(self.bot.rules(), &thought))?;
        self.thought = Some(thought);
        Ok(())
    }

    fn sight(&self) -> Option<Sight> {
        self.position.as_ref()?.sight(self.bot.rules())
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

fn suggestion(rules: &Rules, thought: &Thought) -> FromBot {
    let best = thought.ranked.iter().take(SUGGESTED);
    let moves = best.map(|ranked| Move::of(rules, ranked.choice.placement(rules))).collect();
    FromBot::Suggestion { moves, move_info: serde_json::json!({ "nodes": thought.nodes }) }
}

/// The game, as the front end has told of it.
struct Position {
    board: Board,
    hold: Option<Kind>,
    queue: VecDeque<Kind>,
    /// What is left in the bag, if pieces come in bags.
    bag: Option<Vec<Kind>>,
    chain: Chain,
    pressure: Pressure,
}

impl Position {
    fn new(rules: &Rules, start: Start, pressure: Pressure) -> Self {
        let bits = |row: &[Option<String>; 10]| {
            row.iter().rev().fold(0, |bits, cell| (bits << 1) | u16::from(cell.is_some()))
        };
        let bag = match start.randomizer {
            Some(Randomizer::SevenBag { bag_state }) => {
                let is_left = |&kind: &Kind| bag_state.iter().any(|left| left.kind(rules) == kind);
                Some(rules.kinds().filter(is_left).collect())
            }
            _ => None,
        };
        let combo = start.combo.try_into().unwrap_or(u16::MAX);
        Self {
            board: rules.board().with_rows(start.board.iter().map(bits)),
            hold: start.hold.map(|letter| letter.kind(rules)),
            queue: start.queue.iter().map(|letter| letter.kind(rules)).collect(),
            bag,
            chain: Chain { combo, difficult: start.back_to_back.into() },
            pressure,
        }
    }

    fn deal(&mut self, rules: &Rules, kind: Kind) {
        self.queue.push_back(kind);
        if let Some(bag) = &mut self.bag {
            if bag.is_empty() {
                bag.extend(rules.kinds());
            }
            bag.retain(|&left| left != kind);
        }
    }

    fn play(&mut self, rules: &Rules, played: Move) {
        let Some(family) = rules.continuous() else { return };
        let Some(Placement { piece, spin }) = played.placement(rules) else {
            eprintln!("linefall: skipped a move that is off the board");
            return;
        };
        if let Some(falling) = self.queue.pop_front()
            && falling != piece.kind()
        {
            // It went into hold. If hold was empty, the piece placed was the next one.
            if self.hold.is_none() {
                self.queue.pop_front();
            }
            self.hold = Some(falling);
        }
        self.board.place(piece);
        let clear = Clear { lines: self.board.clear().len(), spin, perfect: self.board.is_empty() };
        self.pressure = self.pressure.after(family.attack(self.chain, clear, Time::ZERO).total());
        self.chain = family.chain_after(self.chain, clear);
    }

    /// What there is to see, unless no piece can fall.
    fn sight(&self, rules: &Rules) -> Option<Sight> {
        let falling = *self.queue.front()?;
        let mut sight = Sight {
            rows: self.board.rows().into(),
            piece: moves::entry(rules, &self.board, falling)?.into(),
            hold: self.hold,
            // The protocol cannot say that a piece was swapped for its like.
            can_hold: self.hold.or(self.queue.get(1).copied()) != Some(falling),
            previews: self.queue.iter().skip(1).copied().collect(),
            bag: self.bag.clone().filter(|bag| bag.len() < rules.kinds().len()).unwrap_or_default(),
            chain: self.chain,
            pressure: self.pressure,
            incoming: 0,
            garbage_rows: 0,
            lines: 0,
            lines_left: None,
            level: 1,
            millis: 0,
        };
        sight.see_only(rules, limits::PREVIEWS);
        Some(sight)
    }
}
