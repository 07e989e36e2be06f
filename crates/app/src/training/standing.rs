//! What the training log adds up to.

use std::collections::{BTreeMap, BTreeSet};

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::{Blunder, Event, HabitCost, Mark, Training};
use crate::plan::DAY;
use crate::store::GameId;

/// A newcomer's rating is low, and moves quickly.
const FIRST_RATING: Glicko2Rating =
    Glicko2Rating { rating: 1000.0, deviation: 200.0, volatility: 0.06 };
/// How unsure a puzzle's own rating is.
const PUZZLE_DEVIATION: f64 = 80.0;
/// A blunder that was solved comes back once more, after this many days.
const DAYS_TO_SECOND_TRY: u64 = 7;

/// How much of an opener the trainer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guidance {
    /// Where each piece goes.
    Pieces,
    /// Only the finished shape.
    Shape,
    Nothing,
}

/// What analysis found in one game.
pub struct GameReport<'a> {
    /// From 0 to 100.
    pub accuracy: f32,
    pub habits: &'a [HabitCost],
}

impl Training {
    /// The player's puzzle rating at the start, and after each puzzle that counted.
    pub fn ratings(&self) -> &[u16] {
        self.ratings.get_or_init(|| self.rate())
    }

    /// Only the first try at a puzzle counts, and only if it had no help.
    fn rate(&self) -> Vec<u16> {
        let mut player = FIRST_RATING;
        let mut ratings = vec![player.rating as u16];
        let mut tried = BTreeSet::new();
        for event in self.events() {
            let Event::Puzzle { id, rating, mark } = event else { continue };
            let is_first_try = tried.insert(id);
            let outcome = match mark {
                Mark::Solved if is_first_try => Outcomes::WIN,
                Mark::Failed if is_first_try => Outcomes::LOSS,
                _ => continue,
            };
            let puzzle = Glicko2Rating {
                rating: f64::from(*rating),
                deviation: PUZZLE_DEVIATION,
                ..FIRST_RATING
            };
            (player, _) = glicko2(&player, &puzzle, &outcome, &Glicko2Config::new());
            ratings.push(player.rating.round() as u16);
        }
        ratings
    }

    pub fn rating(&self) -> u16 {
        self.ratings().last().copied().unwrap_or_default()
    }

    /// Each puzzle that has been seen, and whether it was ever solved.
    pub fn puzzles(&self) -> BTreeMap<&str, bool> {
        let mut puzzles = BTreeMap::new();
        for event in self.events() {
            match event {
                Event::Puzzle { id, mark, .. } => {
                    *puzzles.entry(id.as_str()).or_default() |= *mark != Mark::Failed;
                }
                Event::Seen { id } => _ = puzzles.entry(id.as_str()).or_default(),
                _ => {}
            }
        }
        puzzles
    }

    pub fn has_solved_daily(&self, day: u64) -> bool {
        self.events().any(|event| *event == Event::Daily { day })
    }

    pub fn best_rush(&self) -> u32 {
        let mut best = 0;
        for event in self.events() {
            if let Event::Rush { solved } = event {
                best = best.max(*solved);
            }
        }
        best
    }

    pub fn has_finished(&self, lesson: &str) -> bool {
        self.events().any(|event| matches!(event, Event::Lesson { id } if id == lesson))
    }

    /// Two clean builds of an opener take some of its guide away, and a miss brings some back.
    pub fn guidance(&self, opener: &str) -> Guidance {
        let mut skill: u8 = 0;
        for event in self.events() {
            match event {
                Event::Opener { id, mark: Mark::Solved } if id == opener => {
                    skill = (skill + 1).min(5)
                }
                Event::Opener { id, mark: Mark::Failed } if id == opener => {
                    skill = skill.saturating_sub(1);
                }
                _ => {}
            }
        }
        match skill {
            0 | 1 => Guidance::Pieces,
            2 | 3 => Guidance::Shape,
            _ => Guidance::Nothing,
        }
    }

    /// Every game that has been analysed, oldest first.
    pub fn reports(&self) -> BTreeMap<GameId, GameReport<'_>> {
        let mut reports = BTreeMap::new();
        for event in self.events() {
            if let Event::Analysed { game, accuracy, habits } = event {
                reports.insert(*game, GameReport { accuracy: f32::from(*accuracy) / 10.0, habits });
            }
        }
        reports
    }

    pub fn blunder(&self, game: GameId, piece: usize) -> Option<Blunder> {
        self.blunders().find(|blunder| blunder.game == game && blunder.piece == piece).cloned()
    }

    fn blunders(&self) -> impl Iterator<Item = &Blunder> {
        self.events().filter_map(|event| match event {
            Event::Blunder(blunder) => Some(blunder),
            _ => None,
        })
    }

    /// The blunders that are due on the day `today`, the latest game's first.
    ///
    /// One is due from the day after its game. A miss brings it back the next day, and it is gone
    /// once it has been solved twice in a row.
    pub fn due_blunders(&self, today: u64) -> Vec<&Blunder> {
        // Two machines may each have analysed a game.
        let mut waiting = BTreeMap::new();
        for blunder in self.blunders() {
            let schedule =
                Schedule { due_on: blunder.game.played_at / DAY + 1, solved_in_a_row: 0 };
            waiting.insert((blunder.game, blunder.piece), (blunder, schedule));
        }
        for entry in &self.entries {
            if let Event::Retry { game, piece, mark } = entry.event
                && let Some((_, schedule)) = waiting.get_mut(&(game, piece))
            {
                schedule.tried(mark, entry.at / DAY);
            }
        }
        let due = waiting.into_values().rev().filter(|(_, schedule)| schedule.is_due(today));
        due.map(|(blunder, _)| blunder).collect()
    }
}

/// When a blunder next comes back.
struct Schedule {
    due_on: u64,
    solved_in_a_row: u32,
}

impl Schedule {
    fn tried(&mut self, mark: Mark, day: u64) {
        if mark == Mark::Solved {
            self.solved_in_a_row += 1;
            self.due_on = day + DAYS_TO_SECOND_TRY;
        } else {
            self.solved_in_a_row = 0;
            self.due_on = day + 1;
        }
    }

    fn is_due(&self, today: u64) -> bool {
        self.due_on <= today && self.solved_in_a_row < 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The days from 0 to 29 on which a blunder of day 1 is due, if each try is marked in turn.
    fn days_due(marks: &[&str]) -> Vec<u64> {
        let game = format!("{DAY}-00000000000000ff");
        let mut training = Training::default();
        training.read(&format!("{DAY} blunder {game} 7 packed"));
        let mut days = Vec::new();
        for day in 0..30 {
            if !training.due_blunders(day).is_empty() {
                training.read(&format!("{} retry {game} 7 {}", day * DAY, marks[days.len()]));
                days.push(day);
            }
        }
        days
    }

    #[test]
    fn a_blunder_comes_back_until_it_is_solved_twice_in_a_row() {
        assert_eq!(days_due(&["solved", "solved"]), [2, 9]);
        let marks = ["failed", "solved", "helped", "solved", "solved"];
        assert_eq!(days_due(&marks), [2, 3, 10, 11, 18]);
    }
}
