//! Inputs as three columns of bytes, each of which packs well by itself.

use crate::family::continuous::Spin;
use crate::replay::{ReplayError, Stamped};
use crate::{Button, Input, Placing};

/// Most releases are of the button that was pressed last, so that has a code of its own.
const RELEASE_LAST: u16 = 0;
const PRESS: u16 = 1;
const RELEASE: u16 = 32;
const GARBAGE: u16 = 64;
const PLACE: u16 = 512;
const SPINS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];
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
    let mut last_pressed = None;
    let mut last_millis = 0;
    for &Stamped { millis, input } in inputs {
        let gap = millis.saturating_sub(last_millis);
        columns.codes.push(code_of(input, last_pressed));
        columns.coarse.push(gap / FINE);
        columns.fine.push((gap % FINE) as u8);
        last_millis = millis;
        if let Input::Press(button) = input {
            last_pressed = Some(button);
        }
    }
    columns
}

pub(super) fn from_columns(columns: Columns, most: usize) -> Result<Vec<Stamped>, ReplayError> {
    let Columns { codes, coarse, fine } = columns;
    if codes.len() > most {
        return Err(ReplayError::TooLarge);
    }
    if codes.len() != coarse.len() || codes.len() != fine.len() {
        return Err(ReplayError::Damaged);
    }
    let mut inputs = Vec::with_capacity(codes.len());
    let mut last_pressed = None;
    let mut last_millis = 0;
    for (index, &code) in codes.iter().enumerate() {
        let gap = u64::from(coarse[index]) * u64::from(FINE) + u64::from(fine[index]);
        let millis = u32::try_from(u64::from(last_millis) + gap).or(Err(ReplayError::Damaged))?;
        let input = input_of(code, last_pressed).ok_or(ReplayError::Damaged)?;
        inputs.push(Stamped { millis, input });
        last_millis = millis;
        if let Input::Press(button) = input {
            last_pressed = Some(button);
        }
    }
    Ok(inputs)
}

fn code_of(input: Input, last_pressed: Option<Button>) -> u16 {
    match input {
        Input::Release(button) if Some(button) == last_pressed => RELEASE_LAST,
        Input::Release(button) => RELEASE + button as u16,
        Input::Press(button) => PRESS + button as u16,
        Input::Garbage(rows) => GARBAGE + u16::from(rows),
        Input::Place(placing) => PLACE + number_of(placing),
    }
}

fn input_of(code: u16, last_pressed: Option<Button>) -> Option<Input> {
    let button = |index: u16| Button::ALL.get(usize::from(index)).copied();
    match code {
        RELEASE_LAST => last_pressed.map(Input::Release),
        PRESS..RELEASE => button(code - PRESS).map(Input::Press),
        RELEASE..GARBAGE => button(code - RELEASE).map(Input::Release),
        GARBAGE..PLACE => u8::try_from(code - GARBAGE).ok().map(Input::Garbage),
        PLACE.. => placing_of(code - PLACE).map(Input::Place),
    }
}

/// A placing as one number, whose digits are its fields.
fn number_of(Placing { hold, rotation, x, y, spin }: Placing) -> u16 {
    let mut number = spin as u16;
    number = number * 2 + u16::from(hold);
    number = number * 4 + u16::from(rotation % 4);
    number = number * Placing::XS.len() as u16 + u16::from(x.abs_diff(Placing::XS.start));
    number * Placing::YS.len() as u16 + u16::from(y.unsigned_abs())
}

fn placing_of(mut number: u16) -> Option<Placing> {
    let mut digit = |base: usize| {
        let digit = number % base as u16;
        number /= base as u16;
        digit
    };
    let y = digit(Placing::YS.len()) as i8;
    let x = digit(Placing::XS.len()) as i8 + Placing::XS.start;
    let rotation = digit(4) as u8;
    let hold = digit(2) == 1;
    Some(Placing { hold, rotation, x, y, spin: *SPINS.get(usize::from(number))? })
}
