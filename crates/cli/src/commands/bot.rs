//! `linefall bot`

use std::collections::VecDeque;
use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::Result;
use linefall_bot::moves::{self, Placement};
use linefall_bot::{Aim, Bot, Budget, Sight, Thought, Weights};
use linefall_engine::family::continuous::{Chain, Clear};
use linefall_engine::{Board, Kind, Rules, limits};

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
        let weights = self.weights.as_deref().map(super::tune::read_weights).transpose()?;
        let rules = Rules::builtin("modern")?;
        let bot = Bot::with_weights(&rules, weights.map_or_else(Weights::builtin, Into::into));
        let (name, version) = ("Linefall".into(), env!("CARGO_PKG_VERSION").into());
        let author = "The Linefall authors".into();
        say(&FromBot::Info(Info { name, version, author, features: vec!["randomizer".into()] }))?;
        let (messages, mut table, mut thought) = (listen(), None::<Table>, Thought::default());
        let mut is_fresh = false;
        loop {
            let mut next = messages.try_recv();
            let is_quiet = |next: &Result<_, _>| matches!(next, Err(TryRecvError::Empty));
            if is_quiet(&next)
                && self.nodes.is_none()
                && std::mem::take(&mut is_fresh)
                && let Some(sight) = table.as_ref().and_then(|table| table.sight(&rules))
            {
                let mut is_spoken_to = || {
                    if is_quiet(&next) {
                        next = messages.try_recv();
                    }
                    !is_quiet(&next)
                };
                thought = bot.think(&sight, Aim::Attack, Budget::Until(&mut is_spoken_to));
            }
            match (next.or_else(|_| messages.recv()).unwrap_or(ToBot::Quit), &mut table) {
                (ToBot::Quit, _) => return Ok(()),
                (ToBot::Start(start), _) => table = Some(Table::new(&rules, start)),
                (ToBot::Stop, _) => table = None,
                (ToBot::Play { r#move }, Some(table)) => table.play(&rules, r#move),
                (ToBot::NewPiece { piece }, Some(table)) => table.deal(&rules, piece.kind(&rules)),
                (ToBot::Rules { .. }, _) => {
                    say(&FromBot::Ready)?;
                    continue;
                }
                (ToBot::Suggest, table) => {
                    let sight = table.as_ref().and_then(|table| table.sight(&rules));
                    if let Some(sight) = sight.filter(|_| thought.nodes < FEWEST_NODES) {
                        let budget = Budget::Nodes(self.nodes.unwrap_or(FEWEST_NODES));
                        thought = bot.think(&sight, Aim::Attack, budget);
                    }
                    say(&suggestion(&rules, &thought))?;
                    continue;
                }
                _ => continue,
            }
            (thought, is_fresh) = (Thought::default(), true);
        }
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
struct Table {
    board: Board,
    hold: Option<Kind>,
    queue: VecDeque<Kind>,
    /// What is left in the bag, if pieces come in bags.
    bag: Option<Vec<Kind>>,
    chain: Chain,
}

impl Table {
    fn new(rules: &Rules, start: Start) -> Self {
        let bits = |row: &[Option<String>; 10]| {
            row.iter().rev().fold(0, |bits, cell| bits << 1 | u16::from(cell.is_some()))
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
        let (Some(Placement { piece, spin }), Some(family)) =
            (played.placement(rules), rules.continuous())
        else {
            return eprintln!("linefall: skipped a move that is off the board");
        };
        let held = self.queue.pop_front().filter(|&falling| falling != piece.kind());
        if held.is_some_and(|held| self.hold.replace(held).is_none()) {
            self.queue.pop_front();
        }
        self.board.place(piece);
        let clear = Clear { lines: self.board.clear().len(), spin, perfect: self.board.is_empty() };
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
            incoming: 0,
            junk: 0,
            lines: 0,
            lines_left: None,
            level: 1,
            millis: 0,
        };
        sight.see_only(rules, limits::PREVIEWS);
        Some(sight)
    }
}
