//! One line of the training log. `docs/formats.md` lists them.

use std::fmt;

use linefall_bot::review::Habit;

use crate::store::GameId;

/// Something that happened, and when.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// Milliseconds since 1970 began in UTC.
    pub at: u64,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    /// A try at a built-in puzzle, which had this rating then.
    Puzzle {
        id: String,
        rating: u16,
        mark: Mark,
    },
    /// A built-in puzzle was begun or skipped, so a later solution is no first try.
    Seen {
        id: String,
    },
    /// The daily puzzle of this day was solved.
    Daily {
        day: u64,
    },
    /// A rush has come to this many puzzles.
    Rush {
        solved: u32,
    },
    /// This lesson was finished.
    Lesson {
        id: String,
    },
    /// A try at an opener.
    Opener {
        id: String,
        mark: Mark,
    },
    /// One of the player's games was analysed. Its accuracy is in tenths.
    Analysed {
        game: GameId,
        accuracy: u16,
        habits: Vec<HabitCost>,
    },
    Blunder(Blunder),
    /// A try at a blunder's puzzle.
    Retry {
        game: GameId,
        piece: usize,
        mark: Mark,
    },
}

/// A blunder in one of the player's games.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blunder {
    pub game: GameId,
    /// How many pieces came before it.
    pub piece: usize,
    /// Its position, as a link holds it.
    pub puzzle: String,
}

/// How a try went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Solved,
    /// Solved with a hint or an undo.
    Helped,
    Failed,
}

/// What one kind of mistake did to a game.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HabitCost {
    pub habit: Habit,
    /// How many placements were of that kind.
    pub times: u32,
    /// The accuracy that they cost the game, in tenths.
    pub cost: u32,
}

impl Entry {
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.trim_start_matches('\u{feff}');
        let words: Vec<&str> = line.split_whitespace().collect();
        let (at, words) = words.split_first()?;
        Some(Self { at: at.parse().ok()?, event: Event::parse(words)? })
    }
}

impl Event {
    fn parse(words: &[&str]) -> Option<Self> {
        Some(match *words {
            ["puzzle", id, rating, mark] => Self::Puzzle {
                id: id.into(),
                rating: rating.parse().ok()?,
                mark: Mark::named(mark)?,
            },
            ["seen", id] => Self::Seen { id: id.into() },
            ["daily", day] => Self::Daily { day: day.parse().ok()? },
            ["rush", solved] => Self::Rush { solved: solved.parse().ok()? },
            ["lesson", id] => Self::Lesson { id: id.into() },
            ["opener", id, mark] => Self::Opener { id: id.into(), mark: Mark::named(mark)? },
            ["analysed", game, accuracy, ref habits @ ..] => Self::Analysed {
                game: game.parse().ok()?,
                accuracy: accuracy.parse().ok()?,
                habits: habits
                    .iter()
                    .map(|habit| HabitCost::parse(habit))
                    .collect::<Option<_>>()?,
            },
            ["blunder", game, piece, puzzle] => Self::Blunder(Blunder {
                game: game.parse().ok()?,
                piece: piece.parse().ok()?,
                puzzle: puzzle.into(),
            }),
            ["retry", game, piece, mark] => Self::Retry {
                game: game.parse().ok()?,
                piece: piece.parse().ok()?,
                mark: Mark::named(mark)?,
            },
            _ => return None,
        })
    }
}

impl Mark {
    fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Helped => "helped",
            Self::Failed => "failed",
        }
    }

    fn named(name: &str) -> Option<Self> {
        [Self::Solved, Self::Helped, Self::Failed].into_iter().find(|mark| mark.name() == name)
    }
}

impl HabitCost {
    fn parse(word: &str) -> Option<Self> {
        let (name, numbers) = word.split_once(':')?;
        let (times, cost) = numbers.split_once(':')?;
        let habit = Habit::ALL.into_iter().find(|&habit| name_of(habit) == name)?;
        Some(Self { habit, times: times.parse().ok()?, cost: cost.parse().ok()? })
    }
}

fn name_of(habit: Habit) -> &'static str {
    match habit {
        Habit::Holes => "holes",
        Habit::JaggedStack => "jagged",
        Habit::BlockedWell => "well",
        Habit::UnusedHold => "hold",
        Habit::MissedSpins => "spins",
        Habit::BrokenBackToBack => "back-to-back",
        Habit::NotDigging => "digging",
        Habit::HighStack => "height",
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.at)?;
        match &self.event {
            Event::Puzzle { id, rating, mark } => write!(f, "puzzle {id} {rating} {}", mark.name()),
            Event::Seen { id } => write!(f, "seen {id}"),
            Event::Daily { day } => write!(f, "daily {day}"),
            Event::Rush { solved } => write!(f, "rush {solved}"),
            Event::Lesson { id } => write!(f, "lesson {id}"),
            Event::Opener { id, mark } => write!(f, "opener {id} {}", mark.name()),
            Event::Analysed { game, accuracy, habits } => {
                write!(f, "analysed {game} {accuracy}")?;
                for HabitCost { habit, times, cost } in habits {
                    write!(f, " {}:{times}:{cost}", name_of(*habit))?;
                }
                Ok(())
            }
            Event::Blunder(Blunder { game, piece, puzzle }) => {
                write!(f, "blunder {game} {piece} {puzzle}")
            }
            Event::Retry { game, piece, mark } => write!(f, "retry {game} {piece} {}", mark.name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_is_written_as_it_was_read() {
        let game = "1700000000000-00000000000000ff";
        for line in [
            "5 puzzle k3f9 1200 helped".to_owned(),
            "5 seen k3f9".into(),
            "5 daily 20000".into(),
            "5 rush 12".into(),
            "5 lesson flat".into(),
            "5 opener tki failed".into(),
            format!("5 analysed {game} 874 holes:3:41 well:1:9"),
            format!("5 blunder {game} 17 eJwr"),
            format!("5 retry {game} 17 solved"),
        ] {
            assert_eq!(Entry::parse(&line).map(|entry| entry.to_string()), Some(line));
        }
        assert_eq!(Entry::parse("5 rush many"), None);
    }
}
