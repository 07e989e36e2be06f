//! What to play, and with whom. A restart follows the same plan.

use linefall_bot::{Aim, Pilot, Strength};
use linefall_engine::family::Family;
use linefall_engine::replay::{Moment, Note, Recording, Replay, Timeline};
use linefall_engine::{Buttons, Goal, Rules, Setup, SetupError};

use super::player::{Driver, Player};
use crate::context::Context;
use crate::modes::{self, Mode, Purpose};
use crate::settings::{CONSOLE_LEVEL, JUNK_HEIGHT, MODERN_LEVEL, Setting};

const DAY: u64 = 24 * 60 * 60 * 1000;

#[derive(Clone, Debug)]
pub enum Company {
    Alone,
    /// The bot plays, and the player watches.
    Demo,
    Bot(Strength),
    Friend,
    /// A recording runs beside the player.
    Ghost(Box<Recording>),
}

#[derive(Clone, Debug)]
pub enum Start {
    Fresh,
    /// This board, queue and goal, with the player's own handling.
    From(Box<Setup>),
    /// The end of this game so far.
    After(Box<Timeline>),
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub rules: Rules,
    pub mode: &'static Mode,
    /// Without one, each start has new pieces.
    pub seed: Option<u64>,
    pub start: Start,
    pub company: Company,
}

/// The settings that choose how a game of `rules` starts. The first is its level.
pub fn start_settings(rules: &Rules) -> &'static [&'static Setting] {
    match rules.family() {
        Family::Console(_) => &[CONSOLE_LEVEL, JUNK_HEIGHT],
        Family::Continuous(_) => &[MODERN_LEVEL],
        _ => &[],
    }
}

impl Plan {
    pub fn new(rules: Rules, mode: &'static Mode) -> Self {
        let company = match mode.purpose {
            Purpose::Versus => Company::Bot(Strength::ALL[0]),
            _ => Company::Alone,
        };
        Self { rules, mode, seed: None, start: Start::Fresh, company }
    }

    pub fn demo(rules: Rules) -> Self {
        Self { company: Company::Demo, ..Self::new(rules, modes::ENDLESS) }
    }

    /// Practice from a position, without gravity where the rules allow that.
    pub fn position(rules: Rules, setup: Setup) -> Self {
        let mode = if modes::ZEN.suits(&rules) { modes::ZEN } else { modes::PRACTICE };
        let start = Start::From(Box::new(Setup { goal: mode.goal, ..setup }));
        Self { start, ..Self::new(rules, mode) }
    }

    pub fn take_over(timeline: &Timeline, moment: Moment) -> Self {
        let mut timeline = Box::new(timeline.clone());
        timeline.rewind(moment);
        // There is nothing to take over once the game has ended, so it goes back a piece.
        while timeline.game().is_over() && timeline.end() > Moment::default() {
            timeline.rewind(timeline.after_pieces(timeline.placed().len().saturating_sub(1)));
        }
        let rules = timeline.game().rules().clone();
        Self { start: Start::After(timeline), ..Self::new(rules, modes::PRACTICE) }
    }

    /// A race against `ghost`, on its pieces.
    pub fn race(ghost: &Timeline, note: &Note) -> Self {
        let recording = ghost.recording().clone();
        let (rules, mut setup) = (recording.rules.clone(), recording.setup.clone());
        if rules.deals_by_timing() {
            let letters =
                ghost.placed().iter().map(|it| rules.piece(it.lock.piece.kind()).letter());
            setup.queue = letters.collect();
        }
        let mode = Mode::named(&note.mode).filter(|mode| mode.measure().is_some());
        Self {
            seed: Some(setup.seed),
            start: Start::From(Box::new(setup)),
            company: Company::Ghost(Box::new(recording)),
            ..Self::new(rules, mode.unwrap_or(modes::ENDLESS))
        }
    }

    /// The plan of an unfinished game.
    pub fn of(replay: &Replay) -> Self {
        let mode = Mode::named(&replay.note.mode).unwrap_or(modes::PRACTICE);
        let rival = replay.note.seats.get(1).map(|seat| &seat.name);
        let bot =
            Strength::ALL.into_iter().find(|bot| rival.is_some_and(|name| name == bot.name()));
        let company = match replay.tracks.len() {
            1 => Company::Alone,
            _ => bot.map_or(Company::Friend, Company::Bot),
        };
        Self { company, ..Self::new(replay.tracks[0].recording.rules.clone(), mode) }
    }

    pub fn is_versus(&self) -> bool {
        matches!(self.company, Company::Bot(_) | Company::Friend)
    }

    /// Whether this is simply a mode of a built-in ruleset, which a link or Play can start.
    pub fn is_plain(&self) -> bool {
        matches!((&self.start, &self.company), (Start::Fresh, Company::Alone))
            && self.rules.name().is_some()
    }

    pub fn people(&self) -> usize {
        match self.company {
            Company::Demo => 0,
            Company::Friend => 2,
            _ => 1,
        }
    }

    /// The names of two boards; none for one.
    pub fn names(&self) -> Vec<String> {
        let names = match self.company {
            Company::Alone | Company::Demo => return Vec::new(),
            Company::Bot(strength) => ["You", strength.name()],
            Company::Friend => ["Player 1", "Player 2"],
            Company::Ghost(_) => ["You", "Ghost"],
        };
        names.map(String::from).into()
    }

    pub fn aim(&self, goal: Goal) -> Aim {
        if self.is_versus() { Aim::Attack } else { Aim::of(goal) }
    }

    /// Whether a game from `setup` may not set a record.
    pub fn is_assisted(&self, setup: &Setup) -> bool {
        let own_goal = setup.goal == self.mode.goal
            || matches!((setup.goal, self.mode.goal), (Goal::TypeB(_), Goal::TypeB(_)));
        let arranged = !setup.board.is_empty() || !setup.queue.is_empty() || setup.hold.is_some();
        self.mode.help().is_some() || arranged || !own_goal
    }

    fn setup(&self, cx: &mut Context) -> Setup {
        let mut setup = match &self.start {
            Start::From(setup) => Setup { held: Buttons::NONE, ..(**setup).clone() },
            _ => self.fresh_setup(cx),
        };
        let daily = (self.mode == modes::DAILY).then(|| cx.calendar() / DAY);
        let seed = if matches!(self.start, Start::Fresh) { daily.or(self.seed) } else { self.seed };
        setup.seed = seed.unwrap_or_else(|| cx.seed());
        setup.handling = cx.settings.handling();
        setup
    }

    fn fresh_setup(&self, cx: &Context) -> Setup {
        let goal = match self.mode.goal {
            Goal::TypeB(_) => Goal::TypeB(cx.settings.number(JUNK_HEIGHT) as u8),
            goal => goal,
        };
        let climbs = [modes::MARATHON, modes::ENDLESS].contains(&self.mode);
        let setting = start_settings(&self.rules).first();
        let setting = setting.filter(|_| climbs || self.rules.continuous().is_none());
        let last = *self.rules.family().levels().end();
        let level = setting.map(|setting| (cx.settings.number(setting) as u32).min(last));
        Setup { goal, level, ..Setup::default() }
    }

    /// Who drives board number `seat`.
    pub fn driver(&self, seat: usize, cx: &mut Context) -> Driver {
        let mut bot = |strength| Driver::Bot(Box::new(Pilot::new(strength, cx.seed())), None);
        match (&self.company, seat) {
            (Company::Demo, _) => bot(Strength::ALL[Strength::ALL.len() - 2]),
            (&Company::Bot(strength), 1) => bot(strength),
            (Company::Ghost(recording), 1) => Driver::Ghost(recording.clone(), 0),
            _ => Driver::Person,
        }
    }

    /// The boards of a new game.
    pub fn players(&self, cx: &mut Context) -> Result<Vec<Player>, SetupError> {
        if let Start::After(timeline) = &self.start {
            return Ok(vec![Player::new((**timeline).clone(), Driver::Person)]);
        }
        let setup = self.setup(cx);
        let player = |seat| {
            let driver = self.driver(seat, cx);
            let setup = match &driver {
                Driver::Person => setup.clone(),
                Driver::Bot(pilot, _) => Setup { handling: pilot.handling(), ..setup.clone() },
                Driver::Ghost(recording, _) => recording.setup.clone(),
            };
            Ok(Player::new(Timeline::new(&self.rules, &setup)?, driver))
        };
        (0..self.names().len().max(1)).map(player).collect()
    }
}
