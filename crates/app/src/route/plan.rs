//! What to play, as the parameters of a link.

use linefall_engine::replay::{Note, Replay, Timeline};

use super::launch::{BotOpponent, Launch, check_level};
use super::read::{Query, RouteError};
use super::write::Address;
use crate::link;
use crate::modes::Mode;
use crate::plan::{Opponent, Plan, Start, strength_named};

impl Query {
    pub(super) fn plan(&self) -> Result<Plan, RouteError> {
        if let Some(replay) = self.replay("after")? {
            let board = &replay.verify()?[0];
            return Ok(Plan::take_over(board, board.end()));
        }
        if let Some(replay) = self.replay("from")? {
            let recording = &replay.tracks[0].recording;
            return Ok(Plan::position(&recording.rules, recording.setup.clone()));
        }
        let opponent = self.word("opponent").unwrap_or_default().to_ascii_lowercase();
        let rules = self.rules()?;
        let mut mode = self.word("mode").map(String::from);
        if opponent == "friend" && mode.is_none() {
            mode = Some(Mode::for_two(&rules).id.as_str().into());
        }
        let launch = Launch {
            rules,
            mode,
            seed: self.number("seed")?,
            level: self.number("level")?,
            line_cap: self.number("cap")?,
            opponent: strength_named(&opponent).map(BotOpponent::Builtin),
        };
        let mut plan = launch.plan()?;
        match opponent.as_str() {
            "friend" if plan.mode.is_versus() => plan.opponent = Opponent::Friend,
            "demo" if !plan.mode.is_versus() => plan.opponent = Opponent::Demo,
            "" => {}
            name if strength_named(name).is_some() => {}
            _ => return Err(RouteError::Name("opponent")),
        }
        plan.options.opponent_level = self.number("level2")?;
        check_level(&plan.rules, plan.options.opponent_level)?;
        plan.options.height = self.number("height")?;
        plan.options.first_to = self.number("rounds")?;
        if let Some(score) = self.word("score") {
            let wins: Result<_, _> = score.split('-').map(str::parse).collect();
            plan.options.wins = wins.map_err(|_| RouteError::Number("score"))?;
        }
        Ok(plan)
    }
}

pub(super) fn plan_address(plan: &Plan) -> Address {
    if let Opponent::Ghost(ghost) = &plan.opponent {
        return Address::new("race").with("r", link::encode(ghost));
    }
    match &plan.start {
        Start::Fresh => {}
        Start::After(replay) => return Address::new("play").with("after", link::encode(replay)),
        Start::Position(setup) => {
            // A position travels as a replay in which nothing has happened yet.
            if let Ok(timeline) = Timeline::new(&plan.rules, setup) {
                let replay = Replay::new(Note::default(), &[&timeline]);
                return Address::new("play").with("from", link::encode(&replay));
            }
        }
    }
    let opponent = match &plan.opponent {
        Opponent::Bot(strength) => strength.name().to_lowercase(),
        Opponent::Friend => "friend".into(),
        Opponent::Demo => "demo".into(),
        Opponent::Nobody | Opponent::Program(_) | Opponent::Ghost(_) => String::new(),
    };
    let wins: Vec<String> = plan.options.wins.iter().map(u8::to_string).collect();
    Address::new("play")
        .with_rules(&plan.rules)
        .with("mode", plan.mode.id.as_str())
        .with_some("seed", plan.options.seed)
        .with_some("level", plan.options.level)
        .with_some("level2", plan.options.opponent_level)
        .with_some("cap", plan.options.line_cap)
        .with_some("height", plan.options.height)
        .with("opponent", opponent)
        .with_some("rounds", plan.options.first_to)
        .with("score", wins.join("-"))
}
