//! The offsets that a turn tries.

use serde::Deserialize;

use super::values::Pairs;
use crate::Offset;

const STATES: [&str; 4] = ["0", "R", "2", "L"];

/// A key of a kick table: a turn such as `0-R`, or `any` for those not listed.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
struct Between(Option<(usize, usize)>);

impl TryFrom<String> for Between {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        if key.eq_ignore_ascii_case("any") {
            return Ok(Self(None));
        }
        let state = |name: &str| STATES.iter().position(|state| state.eq_ignore_ascii_case(name));
        let states = key.split_once('-').and_then(|(from, to)| state(from).zip(state(to)));
        states.map(|states| Self(Some(states))).ok_or_else(|| {
            format!("{key:?} is not a turn; write `any`, or two of 0, R, 2 and L, as in `0-R`")
        })
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<Offset>")]
struct Offsets(Vec<Offset>);

impl TryFrom<Vec<Offset>> for Offsets {
    type Error = &'static str;

    fn try_from(offsets: Vec<Offset>) -> Result<Self, Self::Error> {
        let is_near = |step: i8| (-4..=4).contains(&step);
        if offsets.len() <= 16 && offsets.iter().all(|&(x, y)| is_near(x) && is_near(y)) {
            Ok(Self(offsets))
        } else {
            Err("a turn has at most 16 kicks, each [right, up] by -4 to 4")
        }
    }
}

/// The offsets for each picture that a turn leaves and each that it reaches.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Pairs<Between, Offsets>")]
pub(super) struct Kicks([[Vec<Offset>; 4]; 4]);

impl Kicks {
    #[inline]
    pub fn between(&self, from: u8, to: u8) -> &[Offset] {
        &self.0[usize::from(from)][usize::from(to)]
    }
}

/// Every turn is tried in place only.
impl Default for Kicks {
    fn default() -> Self {
        Pairs(Vec::new()).into()
    }
}

impl From<Pairs<Between, Offsets>> for Kicks {
    fn from(Pairs(table): Pairs<Between, Offsets>) -> Self {
        let get = |turn| table.iter().find(|(between, _)| between.0 == turn);
        let offsets = |from, to| {
            let listed = get(Some((from, to))).or(get(None));
            listed.map_or(vec![(0, 0)], |(_, offsets)| offsets.0.clone())
        };
        Self(std::array::from_fn(|from| std::array::from_fn(|to| offsets(from, to))))
    }
}
