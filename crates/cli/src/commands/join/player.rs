//! A bot that plays a live board: the built-in one, or a program that chooses its placements.

use anyhow::{Context, Result};
use linefall_bot::{Aim, Pilot, Strength};
use linefall_engine::replay::Timeline;
use linefall_engine::{Log, Time};
use linefall_protocol::client::LiveRound;
use linefall_protocol::room::Introduction;

use crate::commands::opponent::Opponent;
use crate::tbp::LiveProgram;

pub struct BotPlayer {
    pilot: Pilot,
    /// The program that chooses, if the built-in bot does not.
    program: Option<LiveProgram>,
    /// The snapshot that the pilot has followed from.
    snapshot: u32,
}

impl BotPlayer {
    /// The strength that `name` names, or else the program that it runs.
    pub fn new(name: &str) -> Result<Self> {
        let (strength, program) = match Opponent::start(name, None)? {
            Opponent::Builtin(strength) => (strength, None),
            Opponent::Program(program) => (Strength::FULL, Some(*program)),
        };
        Ok(Self { pilot: Pilot::new(strength, 0), program, snapshot: 0 })
    }

    pub fn introduce(&self, name: Option<String>) -> Introduction {
        let strength = self.pilot.strength().name();
        let (usual_name, bot) = match &self.program {
            Some(program) => (program.name().to_owned(), program.name().to_owned()),
            None => (strength.to_owned(), strength.to_lowercase()),
        };
        let name = name.unwrap_or(usual_name);
        Introduction { name, id: None, bot: Some(bot), handling: self.pilot.handling() }
    }

    /// Plays its board up to `now`.
    pub fn play(&mut self, round: &mut LiveRound, now: Time) -> Result<()> {
        let Some(seat) = round.own_seats().next() else { return Ok(()) };
        let Some(time) = round.time(seat, now) else { return Ok(()) };
        if round.snapshot() != self.snapshot {
            self.snapshot = round.snapshot();
            // With the same seed, two bots of one strength would play alike, and always draw.
            let seed = round.note().id.wrapping_add(seat as u64);
            self.pilot = Pilot::new(self.pilot.strength(), seed);
        }
        let aim = Aim::in_contest(round.format().contest, round.boards()[seat].game().goal());
        let mut outcome = Ok(());
        round.play(seat, |board, log| match &mut self.program {
            Some(program) => outcome = follow(program, &mut self.pilot, board, time, log),
            None => self.pilot.play(board, aim, time, log),
        });
        outcome
    }
}

/// Plays `board` up to `to`, with the pilot's hands and the program's choices.
fn follow(
    program: &mut LiveProgram,
    pilot: &mut Pilot,
    board: &mut Timeline,
    to: Time,
    log: &mut Log,
) -> Result<()> {
    loop {
        if let Some(sight) = pilot.question(board.game()) {
            let choice = program.choose(board.game().rules(), &sight);
            pilot.answer(Some(choice.context("the bot's program failed")?));
        }
        let Some(due) = pilot.due(board.game()).filter(|&due| due <= to) else { break };
        board.advance(due, log);
        if let Some(input) = pilot.act(board.game()) {
            board.apply(due, input, log);
        }
    }
    board.advance(to, log);
    Ok(())
}
