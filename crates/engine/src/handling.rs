//! How a player likes held keys to behave.

use serde::{Deserialize, Serialize};

/// How fast soft drop is.
///
/// ```
/// # use linefall_engine::{Button, Game, Handling, Input, Log, Rules, Setup, SoftDrop, Time};
/// let rules = Rules::builtin("modern")?;
/// let handling = Handling { soft_drop: SoftDrop::Instant, ..Handling::default() };
/// let setup = Setup { handling, ..Setup::default() };
/// let mut game = Game::new(&rules, &setup)?;
/// game.apply(Time::ZERO, Input::Press(Button::SoftDrop), &mut Log::new());
/// assert_eq!(game.piece(), game.ghost());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub enum SoftDrop {
    /// This many times gravity, from 1.
    Factor(u16),
    /// All the way down at once, without locking.
    Instant,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "soft_drop is a whole factor from 1, or \"instant\"")]
enum Written {
    Factor(std::num::NonZeroU16),
    Word(String),
}

impl TryFrom<Written> for SoftDrop {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Factor(factor) => Ok(Self::Factor(factor.get())),
            Written::Word(word) if word.eq_ignore_ascii_case("instant") => Ok(Self::Instant),
            Written::Word(word) => {
                Err(format!("soft_drop is a factor or \"instant\", not {word:?}"))
            }
        }
    }
}

impl From<SoftDrop> for Written {
    fn from(soft_drop: SoftDrop) -> Self {
        match soft_drop {
            SoftDrop::Factor(factor) => {
                Self::Factor(factor.try_into().unwrap_or(std::num::NonZeroU16::MIN))
            }
            SoftDrop::Instant => Self::Word("instant".into()),
        }
    }
}

/// A player's handling. Only continuous rulesets use it; the others fix their own.
///
/// ```
/// # use linefall_engine::{Button, Game, Handling, Input, Log, Rules, Setup, Time};
/// let rules = Rules::builtin("modern")?;
/// let handling = Handling { das_ms: 100, arr_ms: 0, ..Handling::default() };
/// let setup = Setup { handling, ..Setup::position(&[], "O") };
/// let mut game = Game::new(&rules, &setup)?;
/// game.apply(Time::ZERO, Input::Press(Button::Left), &mut Log::new());
/// game.advance(Time::from_millis(100), &mut Log::new());
/// assert_eq!(game.piece().map(|piece| piece.origin().x), Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Handling {
    /// How long a direction is held before it repeats.
    pub das_ms: u16,
    /// The time between repeats. At 0 the piece slides to the obstacle.
    pub arr_ms: u16,
    /// How fast soft drop is.
    pub soft_drop: SoftDrop,
    /// How long a blocked direction waits after a spawn or a rotation.
    pub das_cut_ms: u16,
    /// A rotation button that is down when a piece appears rotates it.
    pub initial_turn: bool,
    /// Hold, if down when a piece appears, holds it.
    pub initial_hold: bool,
    /// Letting go of one of two held directions makes the other wait a whole DAS.
    pub fresh_das: bool,
    /// Soft drop must be pressed again for each piece.
    pub fresh_soft_drop: bool,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            das_ms: 167,
            arr_ms: 33,
            soft_drop: SoftDrop::Factor(20),
            das_cut_ms: 0,
            initial_turn: false,
            initial_hold: false,
            fresh_das: false,
            fresh_soft_drop: false,
        }
    }
}
