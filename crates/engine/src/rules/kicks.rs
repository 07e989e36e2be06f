//! The offsets that a rotation tries.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::values::Numbers;
use crate::Offset;

/// What a rules file calls a piece's pictures, in order.
const PICTURES: [&str; 4] = ["0", "R", "2", "L"];

/// A key of a table of kicks, such as `0-R`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct Key {
    written: String,
    /// The picture left and the picture reached. `None` is `any`, for all that are not listed.
    pictures: Option<(usize, usize)>,
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        if written.eq_ignore_ascii_case("any") {
            return Ok(Self { written, pictures: None });
        }
        let picture = |name| PICTURES.iter().position(|known| known.eq_ignore_ascii_case(name));
        if let Some((from, to)) = written.split_once('-')
            && let Some(from) = picture(from)
            && let Some(to) = picture(to)
        {
            return Ok(Self { written, pictures: Some((from, to)) });
        }
        Err(format!(
            "{written:?} is not a rotation; write `any`, or two of 0, R, 2 and L, as in `0-R`"
        ))
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<Numbers<i8, 2>>")]
struct Offsets(Vec<Offset>);

impl TryFrom<Vec<Numbers<i8, 2>>> for Offsets {
    type Error = &'static str;

    fn try_from(pairs: Vec<Numbers<i8, 2>>) -> Result<Self, Self::Error> {
        let are_near = pairs.iter().flat_map(|pair| pair.0).all(|step| (-4..=4).contains(&step));
        if pairs.len() > 16 || !are_near {
            return Err("a rotation has at most 16 kicks, each [right, up] by -4 to 4");
        }
        Ok(Self(pairs.iter().map(|&Numbers([right, up])| (right, up)).collect()))
    }
}

/// The offsets for each picture that a rotation leaves and each that it reaches.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "BTreeMap<Key, Offsets>")]
pub(super) struct Kicks([[Vec<Offset>; 4]; 4]);

impl Kicks {
    #[inline]
    pub fn between(&self, from: u8, to: u8) -> &[Offset] {
        &self.0[usize::from(from)][usize::from(to)]
    }
}

/// Every rotation is tried in place only.
impl Default for Kicks {
    fn default() -> Self {
        BTreeMap::new().into()
    }
}

impl From<BTreeMap<Key, Offsets>> for Kicks {
    fn from(table: BTreeMap<Key, Offsets>) -> Self {
        let listed = |pictures| table.iter().find(|(key, _)| key.pictures == pictures);
        let offsets = |from, to| match listed(Some((from, to))).or(listed(None)) {
            Some((_, offsets)) => offsets.0.clone(),
            None => vec![(0, 0)],
        };
        Self(std::array::from_fn(|from| std::array::from_fn(|to| offsets(from, to))))
    }
}
