//! Values that check themselves as they are read, so that an error points at their line.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Reads a whole number from `MIN` to `MAX`.
pub(crate) fn within<'de, D, T, const MIN: i64, const MAX: i64>(input: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: TryFrom<i64>,
{
    let value = i64::deserialize(input)?;
    let checked = T::try_from(value).ok().filter(|_| (MIN..=MAX).contains(&value));
    checked.ok_or_else(|| outside(value, MIN, MAX))
}

fn outside<E: Error>(value: i64, least: i64, most: i64) -> E {
    E::custom(format!("{value} is outside the range {least} to {most}"))
}

/// A small table whose keys the player chooses.
pub(super) struct Pairs<K, V>(pub Vec<(K, V)>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Pairs<K, V> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Pairs<K, V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Self, A::Error> {
        while let Some(pair) = table.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}

/// Reads one line of text that is safe to show anywhere.
pub(crate) fn label<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    let text = String::deserialize(input)?;
    if text.chars().count() > 120 || text.contains(char::is_control) {
        return Err(D::Error::custom("text must be one line of at most 120 characters"));
    }
    Ok(text)
}

/// A list that is never empty, and whose last entry holds for every later place.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct Table<T>(Vec<T>);

impl<T: Copy> Table<T> {
    /// The entry at `index`, or the last.
    #[inline]
    pub fn at(&self, index: usize) -> T {
        self.0[index.min(self.0.len() - 1)]
    }
}

impl<T> TryFrom<Vec<T>> for Table<T> {
    type Error = &'static str;

    fn try_from(entries: Vec<T>) -> Result<Self, Self::Error> {
        match entries.len() {
            1..=256 => Ok(Self(entries)),
            _ => Err("this list needs from 1 to 256 entries"),
        }
    }
}

impl<T> std::ops::Deref for Table<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}
