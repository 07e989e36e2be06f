//! Inputs as three columns of bytes, each of which packs well by itself.

use crate::replay::{ReplayError, Stamped};
use crate::{Button, Input, limits};

/// Most releases are of the button that was pressed last, so that has a code of its own.
const RELEASE_LAST: u16 = 0;
const PRESS: u16 = 1;
const RELEASE: u16 = 32;
const GARBAGE: u16 = 64;
/// A gap's low bits are noise and its high bits are not, so they are kept apart.
const FINE: u32 = 64;

#[derive(Debug, Default)]
pub(super) struct Columns {
    pub codes: Vec<u16>,
    pub coarse: Vec<u32>,
    pub fine: Vec<u8>,
}

pub(super) fn to_columns(inputs: &[Stamped]) -> Columns {
    let mut columns = Columns::default();
    let (mut last_pressed, mut last_millis) = (None, 0);
    for &Stamped { millis, input } in inputs {
        columns.codes.push(match input {
            Input::Release(button) if Some(button) == last_pressed => RELEASE_LAST,
            Input::Release(button) => RELEASE + button as u16,
            Input::Press(button) => PRESS + *last_pressed.insert(button) as u16,
            Input::Garbage(rows) => GARBAGE + u16::from(rows),
        });
        let gap = millis.saturating_sub(std::mem::replace(&mut last_millis, millis));
        columns.coarse.push(gap / FINE);
        columns.fine.push((gap % FINE) as u8);
    }
    columns
}

pub(super) fn from_columns(columns: Columns) -> Result<Vec<Stamped>, ReplayError> {
    let Columns { codes, coarse, fine } = columns;
    if codes.len() > limits::INPUTS {
        return Err(ReplayError::TooLarge);
    }
    if codes.len() != coarse.len() || codes.len() != fine.len() {
        return Err(ReplayError::Damaged);
    }
    let button = |index: u16| Button::ALL.get(usize::from(index)).copied();
    let (mut last_pressed, mut millis) = (None, 0_u32);
    let read = |((code, coarse), fine): ((u16, u32), u8)| {
        millis = millis.checked_add(coarse.checked_mul(FINE)?)?.checked_add(fine.into())?;
        let input = match code {
            RELEASE_LAST => Input::Release(last_pressed?),
            PRESS..RELEASE => Input::Press(*last_pressed.insert(button(code - PRESS)?)),
            RELEASE..GARBAGE => Input::Release(button(code - RELEASE)?),
            GARBAGE.. => Input::Garbage((code - GARBAGE).try_into().ok()?),
        };
        Some(Stamped { millis, input })
    };
    let inputs = codes.into_iter().zip(coarse).zip(fine).map(read).collect::<Option<_>>();
    inputs.ok_or(ReplayError::Damaged)
}
