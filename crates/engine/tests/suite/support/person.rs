//! A stand-in for a person, who clears lines under any rules with uneven timing.
//!
//! For each piece it rehearses every way of tapping it into a column on a copy of the game, and
//! plays the one that leaves the tidiest board.

use linefall_engine::replay::Timeline;
use linefall_engine::{Board, Button, Game, Input, Log, Rng, Time};

pub struct Person {
    rng: Rng,
}

/// A copy of the game, and what has been pressed on it.
struct Rehearsal {
    game: Game,
    log: Log,
    rng: Rng,
    inputs: Vec<(Time, Input)>,
}

impl Person {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed, 9) }
    }

    /// Plays until the game is over, or `done` says so between two pieces.
    pub fn play(&mut self, timeline: &mut Timeline, done: impl Fn(&Game) -> bool) {
        let log = &mut Log::new();
        while !timeline.game().is_over() && !done(timeline.game()) {
            let game = timeline.game();
            let rehearsals = plans(game).map(|keys| Rehearsal::new(game, &keys, self.rng.clone()));
            let best = rehearsals.min_by_key(Rehearsal::mess).expect("there is always a plan");
            best.inputs.iter().for_each(|&(at, input)| timeline.apply(at, input, log));
            timeline.advance(best.game.now().ceil_millis(), log);
            self.rng = best.rng;
        }
    }
}

fn plans(game: &Game) -> impl Iterator<Item = Vec<Button>> {
    use Button::{Clockwise, CounterClockwise, Hold, Left, Right};
    let back = match game.rules().buttons().has(CounterClockwise) {
        true => vec![CounterClockwise],
        false => vec![Clockwise; 3],
    };
    let mut starts = vec![vec![], vec![Clockwise], back, vec![Clockwise; 2]];
    if game.can_hold() {
        starts.extend(starts.clone().into_iter().map(|turns| [vec![Hold], turns].concat()));
    }
    let moves =
        (0..=game.rules().columns() / 2).flat_map(|taps| [vec![Left; taps], vec![Right; taps]]);
    moves.skip(1).flat_map(move |taps| {
        starts.clone().into_iter().map(move |start| [start, taps.clone()].concat())
    })
}

impl Rehearsal {
    fn new(game: &Game, keys: &[Button], rng: Rng) -> Self {
        let mut this = Self { game: game.clone(), log: Log::new(), rng, inputs: Vec::new() };
        let drop = [Button::HardDrop, Button::SoftDrop];
        let drop = drop.into_iter().find(|&button| game.rules().buttons().has(button)).unwrap();
        for &key in keys {
            this.after(55..190, Input::Press(key));
            this.after(35..100, Input::Release(key));
        }
        this.after(55..400, Input::Press(drop));
        this.wait_until(|now| now.stats().pieces > game.stats().pieces);
        this.after(1..45, Input::Release(drop));
        this.wait_until(|now| now.piece().is_some() && now.clearing().is_none());
        this
    }

    fn after(&mut self, millis: std::ops::Range<usize>, input: Input) {
        let gap = millis.start + self.rng.below(millis.len());
        let at = self.game.now() + Time::from_millis(gap as u64);
        self.game.apply(at, input, &mut self.log);
        self.inputs.push((at, input));
    }

    fn wait_until(&mut self, done: impl Fn(&Game) -> bool) {
        while !self.game.is_over() && !done(&self.game) {
            self.game.advance(self.game.now() + Time::from_millis(20), &mut self.log);
        }
    }

    fn mess(&self) -> u32 {
        let landing = self.log.locks().map(|lock| lock.piece.top() + lock.piece.bottom()).max();
        2 * landing.unwrap_or(0) as u32 + roughness(self.game.board())
    }
}

/// Counts edges between filled and empty cells, covered cells and the cells of narrow wells.
fn roughness(board: &Board) -> u32 {
    let walls = 1 | 2 << board.width();
    let (mut above, mut covered, mut total) = (0_u32, 0, 0);
    for &row in board.rows().iter().rev() {
        let row = u32::from(row) << 1 | walls;
        let sides = ((row ^ row >> 1) & !(2 << board.width())).count_ones();
        let wells = (!row & row << 1 & row >> 1).count_ones();
        total += 3 * sides + 9 * (row ^ above).count_ones() + 8 * (covered & !row).count_ones();
        total += 4 * wells;
        (above, covered) = (row, covered | row);
    }
    total + 9 * (board.full_row() & !board.rows()[0]).count_ones()
}
