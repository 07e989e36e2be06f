//! The families of rulesets. Each gives the order of work in a frame, or in an instant.
//!
//! A rules file picks one family and sets its numbers. Board, collision, rotation and clearing
//! are the same in all.

pub mod arcade;
pub mod console;
pub mod continuous;
mod framed;
pub mod gliding;
mod key_repeat;
pub mod stepped;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub(crate) use framed::{Framed, Pad};

use crate::{Button, Buttons, FrameRate};

/// A family, with a ruleset's numbers for it.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::family::Family;
/// assert!(matches!(Rules::builtin("nes-pal")?.family(), Family::Console(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    /// A row at a time, as in the Flash article.
    Stepped(stepped::Stepped),
    /// By pixels, as in the JavaScript article.
    Gliding(gliding::Gliding),
    /// No frames: every input acts at its own time.
    Continuous(Arc<continuous::Continuous>),
    /// The 1989 console game.
    Console(Arc<console::Console>),
    /// The 1998 arcade game.
    Arcade(Arc<arcade::Arcade>),
}

impl Family {
    /// The levels at which a game may start. A family without levels has only 0.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert_eq!(Rules::builtin("nes")?.family().levels(), 0..=29);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn levels(&self) -> RangeInclusive<u32> {
        match self {
            Self::Stepped(_) | Self::Gliding(_) => 0..=0,
            Self::Continuous(family) => 1..=family.gravity_us.len() as u32,
            Self::Console(_) => 0..=29,
            Self::Arcade(_) => 0..=arcade::LAST_LEVEL - 1,
        }
    }

    /// Whether the family keeps a score and a level.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert!(!Rules::builtin("flash")?.family().is_scored());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_scored(&self) -> bool {
        !matches!(self, Self::Stepped(_) | Self::Gliding(_))
    }

    pub(crate) fn frame_rate(&self) -> Option<FrameRate> {
        match self {
            Self::Stepped(family) => Some(family.rate),
            Self::Gliding(family) => Some(family.rate),
            Self::Continuous(_) => None,
            Self::Console(family) => Some(family.rate),
            Self::Arcade(family) => Some(family.rate),
        }
    }

    pub(crate) fn buttons(&self) -> Buttons {
        let basic = [Button::Left, Button::Right, Button::SoftDrop, Button::Clockwise];
        let basic = Buttons::from_iter(basic);
        let both_ways = basic.with(Button::CounterClockwise);
        match self {
            Self::Stepped(_) | Self::Gliding(_) => basic,
            Self::Continuous(family) => {
                let mut buttons =
                    both_ways.with(Button::HardDrop).with(Button::LeftWall).with(Button::RightWall);
                if family.hold {
                    buttons = buttons.with(Button::Hold);
                }
                if family.half_turns {
                    buttons = buttons.with(Button::Half);
                }
                buttons
            }
            Self::Console(_) => both_ways.with(Button::Pause),
            Self::Arcade(_) => both_ways,
        }
    }
}
