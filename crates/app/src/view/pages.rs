//! The pages that have a shape of their own.

use super::{Analysis, Block, Card, Control, Figure, Guide, Picture, Room, Tone};

/// What a screen shows apart from its stage.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Page {
    /// Nothing: the stage has the whole screen.
    #[default]
    None,
    /// A form or a list, made of general parts.
    Blocks(Vec<Block>),
    /// The first screen.
    Home(Box<Home>),
    /// What came of a game. The stage beside it holds the final boards.
    Results(Box<Results>),
    /// The coach's grades. The stage beside it holds the position.
    Analysis(Box<Analysis>),
    /// A page of the guide.
    Guide(Box<Guide>),
    /// An online room.
    Room(Box<Room>),
}

impl Page {
    /// The controls in it, in reading order.
    pub fn controls(&self) -> Vec<&Control> {
        let mut controls = Vec::new();
        match self {
            Self::None => {}
            Self::Blocks(blocks) => controls.extend(blocks.iter().flat_map(Block::controls)),
            Self::Home(home) => {
                controls.extend(home.cards().map(|card| &card.control));
                controls.extend(&home.more);
            }
            Self::Results(results) => {
                controls.extend(&results.next);
                controls.extend(&results.more);
                controls.extend(results.detail.iter().flat_map(Block::controls));
            }
            Self::Guide(guide) => controls.extend(guide.controls()),
            Self::Room(room) => controls.extend(room.controls()),
            Self::Analysis(analysis) => controls.extend(analysis.controls()),
        }
        controls
    }
}

/// The first screen: things to do.
#[derive(Clone, Debug, PartialEq)]
pub struct Home {
    /// The game that was cut off, if there is one. It comes before all else.
    pub resume: Option<Card>,
    /// Play: the lesson at first, and later the game that was played last.
    pub play: Card,
    /// Today's daily game.
    pub daily: Daily,
    /// Marathon, Sprint, Zen, Versus and Learn.
    pub modes: Vec<Card>,
    /// The two articles' games and the test bench, each with a picture.
    pub originals: Vec<Card>,
    /// The ways to the other screens, each with an icon.
    pub more: Vec<Control>,
}

impl Home {
    /// Every card, in reading order.
    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        let first = self.resume.iter().chain([&self.play, &self.daily.card]);
        first.chain(&self.modes).chain(&self.originals)
    }
}

/// Today's daily game.
#[derive(Clone, Debug, PartialEq)]
pub struct Daily {
    /// Its `best` is today's.
    pub card: Card,
    /// Whether each of the last seven days' games was finished. Today is last.
    pub week: [bool; 7],
    /// The days in a row that were finished, up to today or yesterday.
    pub streak: u32,
    /// The streak in words, if there is one.
    pub streak_text: Option<String>,
}

/// The three marks of a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    /// Within a newcomer's reach.
    Bronze,
    /// For a practised player.
    Silver,
    /// For a strong player.
    Gold,
}

impl Medal {
    /// All three, easiest first.
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "Bronze",
            Self::Silver => "Silver",
            Self::Gold => "Gold",
        }
    }
}

/// How a player stands with a mode's marks.
#[derive(Clone, Debug, PartialEq)]
pub struct Marks {
    /// The best medal earned.
    pub earned: Option<Medal>,
    /// The next one, unless gold is earned.
    pub next: Option<NextMark>,
}

/// The next medal of a mode.
#[derive(Clone, Debug, PartialEq)]
pub struct NextMark {
    /// Which.
    pub medal: Medal,
    /// What it takes, such as `Silver at 1:40`.
    pub text: String,
    /// How near the player's best is, from 0 to 1.
    pub progress: f32,
}

/// Something to have done once.
#[derive(Clone, Debug, PartialEq)]
pub struct Achievement {
    /// Its name.
    pub title: &'static str,
    /// What it takes.
    pub about: &'static str,
    /// Whether the player has done it.
    pub earned: bool,
    /// Leads to where it can be done, until it is.
    pub attempt: Option<Control>,
}

/// How a game's ending should feel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mood {
    /// It set a record.
    Record,
    /// The goal was reached, or the round was won.
    Won,
    /// It was stopped, or drawn.
    #[default]
    Neutral,
    /// The stack reached the top, or the round was lost.
    Lost,
}

/// What came of a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    /// Such as `New record` or `Beginner wins the round`.
    pub heading: String,
    /// How it should feel.
    pub mood: Mood,
    /// The one number. A match has `sides` in its place.
    pub headline: Option<Figure>,
    /// Each player of a match, by name.
    pub sides: Vec<Side>,
    /// Sentences to stand under the number: how it compares, or why it sets no record.
    pub remarks: Vec<Remark>,
    /// The player's best and recent average, before this game.
    pub comparisons: Vec<Comparison>,
    /// How the player now stands with the mode's marks.
    pub marks: Option<Marks>,
    /// The medal that this game earned, if it is new.
    pub new_medal: Option<Medal>,
    /// The achievements that this game earned.
    pub new_achievements: Vec<Achievement>,
    /// The next things to do. The first is the primary one.
    pub next: Vec<Control>,
    /// Lesser things to do.
    pub more: Vec<Control>,
    /// Figures, charts and splits, for below.
    pub detail: Vec<Block>,
}

/// One player of a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    /// Their name.
    pub name: String,
    /// The rounds that they have won.
    pub wins: u8,
    /// Whether they won this one.
    pub won: bool,
    /// Their figures. Every side has the same stats in the same order.
    pub figures: Vec<Figure>,
}

/// A sentence about a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// The sentence.
    pub text: String,
    /// How it should strike the reader.
    pub tone: Tone,
}

/// A result to compare with.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// That result.
    pub other: Figure,
    /// How far this game is from it, in a good or a bad tone. An unfinished race has none.
    pub gap: Option<Figure>,
}

/// All that a shared picture of a result shows.
#[derive(Clone, Debug, PartialEq)]
pub struct ResultPicture {
    /// Such as `Modern · Sprint 40`.
    pub title: String,
    /// Such as `New record`.
    pub heading: String,
    /// The one number.
    pub headline: Figure,
    /// Up to four others.
    pub figures: Vec<Figure>,
    /// The medal that the result is worth.
    pub medal: Option<Medal>,
    /// The final board.
    pub board: Picture,
    /// As [`View::journey`](super::View::journey).
    pub journey: f32,
    /// A sentence to send with the picture.
    pub text: String,
}
