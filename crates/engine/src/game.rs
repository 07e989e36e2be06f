//! A game, and the three calls that drive it.

use crate::family::arcade::Progress;
use crate::family::continuous::{Chain, ContinuousState, Spin};
use crate::family::{Family, Framed};
use crate::play::Play;
use crate::{
    Board, Button, Buttons, Clearing, Counter, Field, Garbage, Goal, Handling, Input, Kind, Log,
    Outcome, Piece, Rules, Setup, SetupError, Stats, Time, limits,
};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Motion {
    Framed(Framed),
    Continuous(ContinuousState),
}

/// The whole state of one game. It is a few kilobytes, so clone it to go back later.
///
/// ```
/// use linefall_engine::{Game, Log, Rules, Setup, Time};
///
/// let mut game = Game::new(&Rules::builtin("flash")?, &Setup::default())?;
/// let top = game.piece().expect("a piece starts at once").top();
/// game.advance(Time::from_millis(1000), &mut Log::new());
/// assert_eq!(game.piece().map(|piece| piece.top()), Some(top - 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    play: Play,
    motion: Motion,
    down: Buttons,
}

impl Game {
    /// Starts a game at time zero.
    pub fn new(rules: &Rules, setup: &Setup) -> Result<Self, SetupError> {
        let mut play = Play::new(rules, setup)?;
        let down = setup.held.iter().filter(|&button| rules.buttons().has(button)).collect();
        let log = &mut Log::new();
        let motion = match rules.family() {
            Family::Continuous(family) => {
                Motion::Continuous(ContinuousState::new(family, setup, down, &mut play, log)?)
            }
            Family::Stepped(family) => Motion::Framed(Framed::stepped(family, down, &mut play)),
            Family::Gliding(family) => Motion::Framed(Framed::gliding(family, down, &mut play)),
            Family::Console(family) => {
                Motion::Framed(Framed::console(family, down, setup, &mut play))
            }
            Family::Arcade(family) => Motion::Framed(Framed::arcade(family, down, &play)),
        };
        Ok(Self { play, motion, down })
    }

    /// A game that is under way, with `piece` falling on `board` after `lines` lines, for trying
    /// what the keys can do from there. Its counters start afresh, and the pieces that follow are
    /// those of seed 0.
    pub fn posed(
        rules: &Rules,
        handling: Handling,
        board: &Board,
        piece: Piece,
        level: u32,
        lines: u32,
    ) -> Result<Self, SetupError> {
        let mut game = Self::new(rules, &Setup { handling, ..Setup::default() })?;
        let play = &mut game.play;
        play.field = Field::parse(rules, &board.picture(limits::ROWS))?;
        (play.piece, play.level, play.lines) = (Some(piece), level, lines);
        match &mut game.motion {
            Motion::Framed(framed) => framed.skip_opening(),
            Motion::Continuous(state) => state.restart(piece, play),
        }
        Ok(game)
    }

    /// Runs everything that is due up to and including `to`. An earlier time does nothing.
    pub fn advance(&mut self, to: Time, log: &mut Log) {
        while let Some(due) = self.next_deadline().filter(|&due| due <= to) {
            self.play.now = due;
            match &mut self.motion {
                Motion::Framed(framed) => framed.run(self.down, &mut self.play, log),
                Motion::Continuous(state) => state.run(&mut self.play, log),
            }
            if due == self.play.goal.time_limit() {
                let met = matches!(self.play.goal, Goal::Seconds(_));
                self.play.end(if met { Outcome::Won } else { Outcome::Limit }, log);
            }
        }
        if !self.is_over() {
            self.play.now = self.play.now.max(to);
        }
    }

    /// Advances to `at`, then applies `input`. A late stamp counts as the present.
    ///
    /// Continuous rulesets act on it at once; the others on their next frame.
    pub fn apply(&mut self, at: Time, input: Input, log: &mut Log) {
        self.advance(at, log);
        if !self.accepts(input) {
            return;
        }
        match input {
            Input::Press(button) => {
                self.down = self.down.with(button);
                self.play.stats.keys += 1;
                self.play.note_press(button);
            }
            Input::Release(button) => self.down = self.down.without(button),
            Input::Garbage(_) => {}
        }
        match &mut self.motion {
            Motion::Framed(framed) => framed.notice(input),
            Motion::Continuous(state) => state.apply(input, self.down, &mut self.play, log),
        }
        // With a DAS of 0, an input makes a deadline of this same instant.
        self.advance(self.play.now, log);
    }

    /// For play in turns: sets the clock to `at` with nothing falling meanwhile, and locks the
    /// falling piece as `piece`, with `spin`.
    ///
    /// The caller vouches that it can get there. Only continuous rulesets are played in turns;
    /// in the others this does nothing.
    pub fn take_turn(&mut self, at: Time, piece: Piece, spin: Spin, log: &mut Log) {
        if let (Motion::Continuous(state), Some(falling)) = (&mut self.motion, &mut self.play.piece)
        {
            *falling = piece;
            self.play.now = self.play.now.max(at);
            state.lock_as(spin, &mut self.play, log);
        }
    }

    /// When the game next changes by itself, or `None` once it is over.
    pub fn next_deadline(&self) -> Option<Time> {
        let own = match &self.motion {
            Motion::Framed(framed) => Some(framed.deadline()),
            Motion::Continuous(state) => state.deadline(),
        };
        let limit = self.play.goal.time_limit();
        (!self.is_over()).then(|| own.map_or(limit, |own| own.min(limit)))
    }

    /// Whether `input` would change anything.
    pub fn accepts(&self, input: Input) -> bool {
        !self.is_over()
            && match input {
                Input::Press(button) => {
                    self.rules().buttons().has(button) && !self.down.has(button)
                }
                Input::Release(button) => self.down.has(button),
                Input::Garbage(rows) => rows > 0 && self.continuous().is_some(),
            }
    }

    /// Whether a press of `button` now would look, to the next frame, like the last press still held.
    pub fn would_merge(&self, button: Button) -> bool {
        self.framed().is_some_and(|framed| framed.would_merge(button))
    }

    fn continuous(&self) -> Option<&ContinuousState> {
        match &self.motion {
            Motion::Continuous(state) => Some(state),
            Motion::Framed(_) => None,
        }
    }

    fn framed(&self) -> Option<&Framed> {
        match &self.motion {
            Motion::Framed(framed) => Some(framed),
            Motion::Continuous(_) => None,
        }
    }
}

/// What there is to see.
impl Game {
    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.play.rules
    }

    /// What ends the game.
    pub fn goal(&self) -> Goal {
        self.play.goal
    }

    /// The game's clock. It stops when the game ends.
    pub fn now(&self) -> Time {
        self.play.now
    }

    /// Which cells are filled.
    pub fn board(&self) -> &Board {
        self.play.board()
    }

    /// What each cell holds.
    pub fn field(&self) -> &Field {
        &self.play.field
    }

    /// The falling piece. One between two rows reports the upper.
    pub fn piece(&self) -> Option<Piece> {
        self.play.piece
    }

    /// How many pixels the piece is below its row. Only gliding rulesets leave 0.
    pub fn pixels_down(&self) -> u8 {
        self.framed().map_or(0, Framed::pixels_down)
    }

    /// Where the piece would land, if the ruleset shows that.
    pub fn ghost(&self) -> Option<Piece> {
        let shown = match self.rules().family() {
            Family::Continuous(_) => true,
            Family::Arcade(arcade) => self.level() < arcade.ghost_below.into(),
            _ => false,
        };
        self.piece().filter(|_| shown).map(|piece| self.board().dropped(piece))
    }

    /// The pieces that the player can see coming.
    pub fn previews(&self) -> impl ExactSizeIterator<Item = Kind> + '_ {
        self.play.dealer.previews()
    }

    /// The next `count` pieces, the previews first, as a copy of the dealer deals them.
    ///
    /// It is for setting drills: a player cannot see so far, so a bot must not ask. Where
    /// [timing picks the pieces](Rules::deals_by_timing), only the previews are certain.
    ///
    /// ```
    /// use linefall_engine::{Game, Rules, Setup};
    ///
    /// let rules = Rules::builtin("modern")?;
    /// let game = Game::new(&rules, &Setup { queue: "TIOSZJLTT".into(), ..Setup::default() })?;
    /// assert_eq!(game.upcoming(8), rules.queue("IOSZJLTT")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn upcoming(&self, count: usize) -> Vec<Kind> {
        let mut dealer = self.play.dealer.clone();
        (0..count).map(|_| dealer.take(self.rules()).kind).collect()
    }

    /// What is left in the bag after the last preview, as a player can work out by counting.
    /// It is empty at the end of a bag, and where there is no bag.
    pub fn bag(&self) -> impl Iterator<Item = Kind> + use<> {
        self.play.dealer.bag()
    }

    /// The held piece.
    pub fn hold(&self) -> Option<Kind> {
        self.continuous().and_then(|state| state.hold)
    }

    /// Whether the falling piece may be held.
    pub fn can_hold(&self) -> bool {
        self.continuous().is_some_and(|state| state.can_hold)
    }

    /// The combo and back-to-back counts.
    pub fn chain(&self) -> Chain {
        self.continuous().map(|state| state.chain).unwrap_or_default()
    }

    /// Rows on their way from an opponent, in rulesets that take them.
    pub fn garbage(&self) -> Option<&Garbage> {
        self.continuous().map(|state| &state.garbage)
    }

    /// The rows still to dig, with those that have yet to rise, if digging wins the game.
    ///
    /// ```
    /// use linefall_engine::{Game, Goal, Rules, Setup};
    ///
    /// let setup = Setup { goal: Goal::Cheese(100), ..Setup::default() };
    /// let game = Game::new(&Rules::builtin("modern")?, &setup)?;
    /// assert_eq!(game.field().garbage_rows(), 9);
    /// assert_eq!(game.garbage_left(), Some(100));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn garbage_left(&self) -> Option<u32> {
        self.play.garbage_left()
    }

    /// Full rows that are being shown before play goes on.
    pub fn clearing(&self) -> Option<&Clearing> {
        self.play.clearing.as_ref()
    }

    /// The grade and section times, in arcade rulesets.
    pub fn progress(&self) -> Option<Progress<'_>> {
        self.framed()?.progress(&self.play)
    }

    /// The buttons that are down.
    pub fn buttons_down(&self) -> Buttons {
        self.down
    }

    /// The score; 0 in a ruleset that has none.
    pub fn score(&self) -> u64 {
        self.play.score
    }

    /// The rows removed so far.
    pub fn lines(&self) -> u32 {
        self.play.lines
    }

    /// The level; 0 in a ruleset that has none.
    pub fn level(&self) -> u32 {
        self.play.level
    }

    /// Running counts.
    pub fn stats(&self) -> &Stats {
        &self.play.stats
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.play.outcome
    }

    /// Whether the game has ended, won or lost.
    pub fn is_over(&self) -> bool {
        self.play.outcome.is_some()
    }

    /// The ruleset's key-repeat, gravity and lock counters.
    pub fn counters(&self) -> Vec<Counter> {
        match &self.motion {
            Motion::Framed(framed) => framed.counters(&self.play),
            Motion::Continuous(state) => state.counters(&self.play),
        }
    }
}
