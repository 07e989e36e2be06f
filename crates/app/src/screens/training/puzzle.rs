//! One puzzle: a built-in one, the daily one, a blunder of the player's, or one from a link.

use linefall_bot::puzzles::{self, Puzzle, Theme};
use linefall_engine::Rng;
use linefall_engine::task::{Objective, Standing};

use super::drill::{Attempt, Drill, DrillError, DrillScreen, Help, keyed};
use crate::link;
use crate::outbox::{Ask, Outbox};
use crate::play::TaskBoard;
use crate::route::{PuzzleRoute, Route, Source};
use crate::rulesets::default_rules;
use crate::sound::Sound;
use crate::state::State;
use crate::training::{Blunder, Event, Mark};
use crate::view::{self, Action, Block, Control, Icon, Tone};
use crate::words;

/// The next puzzle is one of this many that are nearest to the player's rating.
const NEAREST: usize = 12;
/// The daily puzzle is for everyone, so it is neither trivial nor for experts alone.
const DAILY_RATINGS: std::ops::Range<u16> = 1000..1700;

enum Kind {
    BuiltIn { puzzle: &'static Puzzle, theme: Option<Theme> },
    Daily { puzzle: &'static Puzzle, day: u64 },
    Made { packed: String },
    Blunder(Blunder),
}

struct PuzzleDrill {
    kind: Kind,
    rating_before: u16,
    /// Whether the pieces have run out once already.
    has_failed: bool,
    has_solved: bool,
    /// Whether the log has this puzzle.
    is_seen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Skip;

impl view::Message for Skip {}

pub fn puzzle_screen(
    route: PuzzleRoute,
    state: &State,
    outbox: &mut Outbox,
) -> Result<DrillScreen, DrillError> {
    let kind = Kind::of(route, state, outbox)?;
    let board = match &kind {
        Kind::BuiltIn { puzzle, .. } | Kind::Daily { puzzle, .. } => board_of(puzzle, state),
        Kind::Made { packed } | Kind::Blunder(Blunder { puzzle: packed, .. }) => {
            let (rules, task) = link::unpack_puzzle(packed)?;
            TaskBoard::new(&rules, task, Vec::new(), state)?
        }
    };
    let mut attempt = Attempt::new(board);
    // Its maker should know if it has no solution, before a friend finds that out.
    if matches!(kind, Kind::Made { .. }) {
        attempt.hint.seek(&attempt.board, outbox);
    }
    let is_seen = kind.built_in().is_some_and(|it| state.training.puzzles().contains_key(&*it.id));
    // To open it again is to take its moves back.
    attempt.was_helped = is_seen;
    let rating_before = state.training.rating();
    let drill = PuzzleDrill { kind, rating_before, has_failed: false, has_solved: false, is_seen };
    Ok(DrillScreen::new(drill, attempt))
}

pub fn board_of(puzzle: &Puzzle, state: &State) -> TaskBoard {
    TaskBoard::new(&default_rules(), puzzle.task.clone(), puzzle.solution.clone(), state)
        .expect("tests play every built-in puzzle")
}

/// Everyone's puzzle for `day`.
pub fn daily_puzzle(day: u64) -> &'static Puzzle {
    let all = puzzles::all().iter();
    let middling: Vec<_> = all.filter(|it| DAILY_RATINGS.contains(&it.rating)).collect();
    middling[Rng::new(day, 0).below(middling.len())]
}

/// One of the `candidates` whose ratings are nearest to `rating`.
pub fn near(rating: u16, mut candidates: Vec<&'static Puzzle>, seed: u64) -> &'static Puzzle {
    candidates.sort_by_key(|puzzle| puzzle.rating.abs_diff(rating));
    candidates[Rng::new(seed, 0).below(candidates.len().min(NEAREST))]
}

/// A new puzzle for the player or, once they have tried them all, any.
fn next_puzzle(theme: Option<Theme>, state: &State, outbox: &mut Outbox) -> &'static Puzzle {
    let mut candidates: Vec<_> = puzzles::all().iter().collect();
    if let Some(theme) = theme {
        candidates.retain(|puzzle| puzzle.theme == theme);
    }
    let tried = state.training.puzzles();
    let is_new = |puzzle: &&Puzzle| !tried.contains_key(puzzle.id.as_str());
    if candidates.iter().any(is_new) {
        candidates.retain(is_new);
    }
    near(state.training.rating(), candidates, outbox.new_seed())
}

/// The route to a new puzzle of `theme`.
pub fn new_puzzle(theme: Option<Theme>) -> Route {
    Route::Puzzle(PuzzleRoute::BuiltIn { id: None, theme: theme.map(|it| it.name().into()) })
}

/// What is left to place, and whether hold may help.
pub fn pieces_left(board: &TaskBoard) -> String {
    let left = board.task().pieces - board.played().len();
    if board.task().allows_hold() {
        words::plural(
            left,
            "1 piece to place. You may use hold.",
            "{n} pieces to place. You may use hold.",
        )
    } else {
        words::plural(left, "1 piece to place.", "{n} pieces to place.")
    }
}

impl Kind {
    fn of(route: PuzzleRoute, state: &State, outbox: &mut Outbox) -> Result<Self, DrillError> {
        Ok(match route {
            PuzzleRoute::BuiltIn { id, theme } => {
                let named = |name: String| Theme::named(&name).ok_or(DrillError::Unknown("theme"));
                let theme = theme.map(named).transpose()?;
                let puzzle = match id {
                    Some(id) => puzzles::all().iter().find(|puzzle| puzzle.id == id),
                    None => Some(next_puzzle(theme, state, outbox)),
                };
                Self::BuiltIn { puzzle: puzzle.ok_or(DrillError::Unknown("puzzle"))?, theme }
            }
            PuzzleRoute::Daily => {
                Self::Daily { puzzle: daily_puzzle(state.today()), day: state.today() }
            }
            PuzzleRoute::Made(packed) => Self::Made { packed },
            PuzzleRoute::Blunder { game, piece } => {
                let blunder = state.training.blunder(game, piece);
                Self::Blunder(blunder.ok_or(DrillError::Unknown("game"))?)
            }
        })
    }

    fn built_in(&self) -> Option<&'static Puzzle> {
        match self {
            Self::BuiltIn { puzzle, .. } | Self::Daily { puzzle, .. } => Some(puzzle),
            Self::Made { .. } | Self::Blunder(_) => None,
        }
    }

    /// The route that opens this same puzzle for anyone, on any day.
    fn link(&self) -> Route {
        Route::Puzzle(match self {
            Self::BuiltIn { puzzle, .. } | Self::Daily { puzzle, .. } => {
                PuzzleRoute::BuiltIn { id: Some(puzzle.id.clone()), theme: None }
            }
            Self::Made { packed } | Self::Blunder(Blunder { puzzle: packed, .. }) => {
                PuzzleRoute::Made(packed.clone())
            }
        })
    }

    fn events(&self, mark: Mark) -> Vec<Event> {
        let mut events = Vec::new();
        if let Some(puzzle) = self.built_in() {
            events.push(Event::Puzzle { id: puzzle.id.clone(), rating: puzzle.rating, mark });
        }
        match *self {
            Self::Daily { day, .. } if mark != Mark::Failed => events.push(Event::Daily { day }),
            Self::Blunder(Blunder { game, piece, .. }) => {
                events.push(Event::Retry { game, piece, mark });
            }
            _ => {}
        }
        events
    }

    /// What follows this puzzle.
    fn next(&self) -> Route {
        match self {
            Self::BuiltIn { theme, .. } => new_puzzle(*theme),
            Self::Daily { .. } | Self::Made { .. } => new_puzzle(None),
            Self::Blunder(_) => Route::Blunders,
        }
    }
}

impl PuzzleDrill {
    fn log_as_seen(&mut self, outbox: &mut Outbox) {
        if let Some(puzzle) = self.kind.built_in()
            && !self.is_seen
        {
            self.is_seen = true;
            outbox.log(Event::Seen { id: puzzle.id.clone() });
        }
    }

    fn ratings(&self, board: &TaskBoard, state: &State) -> Option<String> {
        let puzzle = self.kind.built_in()?;
        let rating = state.training.rating();
        let change = i32::from(rating) - i32::from(self.rating_before);
        Some(if board.is_open() {
            format!("Your rating is {rating}.")
        } else if change == 0 {
            format!(
                "This one is rated {}. Only a first try without help changes your {rating}.",
                puzzle.rating
            )
        } else {
            format!("This one is rated {}. You are now {rating} ({change:+}).", puzzle.rating)
        })
    }

    fn buttons(&self, standing: Standing, state: &State) -> Vec<Control> {
        let next = keyed(Control::new("Next puzzle", Ask::Replace(self.kind.next())), "N", state);
        let share = Ask::ShareLink(self.kind.link(), "Can you solve this Linefall puzzle?");
        let share = keyed(Control::new("Share", share).icon(Icon::Share), "S", state);
        let again = Control { label: "Try again".into(), ..Help::Restart.control(state) };
        let mut buttons = match (standing, &self.kind) {
            (Standing::Open, Kind::BuiltIn { .. }) => {
                vec![
                    Help::Hint.control(state),
                    Help::Undo.control(state),
                    keyed(Control::new("Skip", Skip), "N", state),
                ]
            }
            (Standing::Open, _) => {
                vec![Help::Hint.control(state), Help::Undo.control(state), share]
            }
            (Standing::Solved, _) => vec![next.primary(), share],
            (Standing::Failed, Kind::Blunder(_)) => vec![again.primary(), next],
            (Standing::Failed, _) => {
                vec![again.primary(), Help::Undo.control(state), next]
            }
        };
        if let Kind::Blunder(Blunder { game, piece, .. }) = self.kind
            && standing != Standing::Open
        {
            let source = Source::Stored(game);
            let analysis = Route::Review { source, seat: None, piece: Some(piece) };
            buttons.push(keyed(Control::new("See the game", analysis), "V", state));
        }
        buttons
    }
}

impl Drill for PuzzleDrill {
    fn route(&self) -> Route {
        Route::Puzzle(match &self.kind {
            Kind::BuiltIn { puzzle, theme } => PuzzleRoute::BuiltIn {
                id: Some(puzzle.id.clone()),
                theme: theme.map(|theme| theme.name().into()),
            },
            Kind::Daily { .. } => PuzzleRoute::Daily,
            Kind::Made { packed } => PuzzleRoute::Made(packed.clone()),
            Kind::Blunder(blunder) => {
                PuzzleRoute::Blunder { game: blunder.game, piece: blunder.piece }
            }
        })
    }

    fn title(&self) -> String {
        match self.kind {
            Kind::BuiltIn { .. } | Kind::Made { .. } => "Puzzle".into(),
            Kind::Daily { .. } => "Daily puzzle".into(),
            Kind::Blunder(_) => "From your game".into(),
        }
    }

    fn panel(&self, Attempt { board, hint, .. }: &Attempt, state: &State) -> Vec<Block> {
        let objective = &board.task().objective;
        let standing = board.standing();
        let mut blocks = vec![Block::heading(objective.to_string())];
        blocks.push(match (standing, objective) {
            (Standing::Open, _) => {
                hint.words(board, state).unwrap_or_else(|| Block::text(pieces_left(board)))
            }
            (Standing::Solved, _) => Block::Text("Solved.".into(), Tone::Good),
            (Standing::Failed, Objective::Place(_)) => Block::Text(
                "It has a better place. The game's analysis says why.".into(),
                Tone::Bad,
            ),
            (Standing::Failed, _) => Block::Text("The pieces have run out.".into(), Tone::Bad),
        });
        blocks.extend(self.ratings(board, state).map(Block::aside));
        if let Kind::Blunder(blunder) = &self.kind {
            let when = words::ago(blunder.game.played_at, state.calendar());
            blocks.push(Block::aside(format!("You blundered here {when}.")));
        }
        blocks.push(Block::Buttons(self.buttons(standing, state)));
        blocks
    }

    fn hinted(&mut self, outbox: &mut Outbox) {
        self.log_as_seen(outbox);
    }

    fn update(&mut self, action: &Action, _: &mut Attempt, _: &State, outbox: &mut Outbox) {
        if let Some(Skip) = action.read() {
            self.log_as_seen(outbox);
            outbox.replace(self.kind.next());
        }
    }

    fn moved(&mut self, attempt: &mut Attempt, _: &State, outbox: &mut Outbox) {
        let mark = match attempt.board.standing() {
            Standing::Open => return self.log_as_seen(outbox),
            Standing::Solved if attempt.was_helped => Mark::Helped,
            Standing::Solved => Mark::Solved,
            Standing::Failed => Mark::Failed,
        };
        let is_news = match mark {
            Mark::Failed => !self.has_failed && !self.has_solved,
            _ => !self.has_solved,
        };
        if is_news {
            outbox.ask(Ask::Log(self.kind.events(mark)));
        }
        if mark == Mark::Failed {
            self.has_failed = true;
            outbox.sound(Sound::Fault);
        } else {
            self.has_solved = true;
            outbox.sound(Sound::Won);
        }
    }
}
