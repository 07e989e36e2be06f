//! How a scenario spells an input.

use serde::{Deserialize, Serialize};

use crate::family::continuous::Spin;
use crate::{Button, Input, Placing};

/// One word of a scenario's inputs.
///
/// ```
/// # use linefall_engine::{Button, Input};
/// # use linefall_engine::scenario::Word;
/// assert_eq!(Word::try_from("+left".to_owned())?, Word::Input(Input::Press(Button::Left)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Word {
    /// `left`: a press and a release.
    Tap(Button),
    /// `+left`, `-left`, `garbage 4` or `place 0 3 1`.
    Input(Input),
}

impl TryFrom<String> for Word {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let button = |name: &str| Button::try_from(name.to_owned());
        if let Some((name, rows)) = word.split_once(' ')
            && name.eq_ignore_ascii_case("garbage")
        {
            let rows = rows.parse().map(std::num::NonZeroU8::get);
            let rows = rows.map_err(|_| format!("{word:?} needs 1 to 255 rows"))?;
            return Ok(Self::Input(Input::Garbage(rows)));
        }
        if let Some((name, rest)) = word.split_once(' ')
            && name.eq_ignore_ascii_case("place")
        {
            let placing = placing(&rest.to_ascii_lowercase()).ok_or_else(|| {
                format!("{word:?} needs a rotation, x and y, and may add hold, and mini or full")
            })?;
            return Ok(Self::Input(Input::Place(placing)));
        }
        Ok(match word.split_at_checked(1) {
            Some(("+", name)) => Self::Input(Input::Press(button(name)?)),
            Some(("-", name)) => Self::Input(Input::Release(button(name)?)),
            _ => Self::Tap(button(&word)?),
        })
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        match word {
            Word::Tap(button) => button.name().into(),
            Word::Input(Input::Press(button)) => format!("+{}", button.name()),
            Word::Input(Input::Release(button)) => format!("-{}", button.name()),
            Word::Input(Input::Garbage(rows)) => format!("garbage {rows}"),
            Word::Input(Input::Place(Placing { hold, rotation, x, y, spin })) => {
                let hold = if hold { " hold" } else { "" };
                let spin = match spin {
                    Spin::None => "",
                    Spin::Mini => " mini",
                    Spin::Full => " full",
                };
                format!("place {rotation} {x} {y}{hold}{spin}")
            }
        }
    }
}

/// Reads what follows `place`.
fn placing(text: &str) -> Option<Placing> {
    let mut words = text.split_whitespace();
    let rotation = words.next()?.parse().ok()?;
    let x = words.next()?.parse().ok()?;
    let y = words.next()?.parse().ok()?;
    let mut placing = Placing { hold: false, rotation, x, y, spin: Spin::None };
    for word in words {
        match word {
            "hold" => placing.hold = true,
            "mini" => placing.spin = Spin::Mini,
            "full" => placing.spin = Spin::Full,
            _ => return None,
        }
    }
    Some(placing)
}
