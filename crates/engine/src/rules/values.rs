//! Values that check themselves as they are read, so that an error points at their line and says
//! what is allowed there.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// Reads a whole number from `MIN` to `MAX`.
pub(crate) fn within<'de, D, T, const MIN: i64, const MAX: i64>(input: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: TryFrom<i64>,
{
    number_between(input, MIN, MAX)
}

/// Reads any whole number that a `T` holds.
pub(crate) fn number<'de, D: Deserializer<'de>, T: Whole>(input: D) -> Result<T, D::Error> {
    number_between(input, T::LEAST, T::MOST)
}

/// As [`number`], for a key that may be left out.
pub(crate) fn optional_number<'de, D, T>(input: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Whole,
{
    number(input).map(Some)
}

fn number_between<'de, D, T>(input: D, least: i64, most: i64) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: TryFrom<i64>,
{
    let Ok(value) = i64::deserialize(input) else {
        return Err(D::Error::custom(format!("expected a whole number from {least} to {most}")));
    };
    match T::try_from(value) {
        Ok(number) if (least..=most).contains(&value) => Ok(number),
        _ => Err(D::Error::custom(format!("{value} is outside the range {least} to {most}"))),
    }
}

/// A type of whole number, with its range.
pub(crate) trait Whole: TryFrom<i64> + Copy {
    const LEAST: i64 = 0;
    const MOST: i64;
}

impl Whole for i8 {
    const LEAST: i64 = Self::MIN as i64;
    const MOST: i64 = Self::MAX as i64;
}

impl Whole for u8 {
    const MOST: i64 = Self::MAX as i64;
}

impl Whole for u16 {
    const MOST: i64 = Self::MAX as i64;
}

impl Whole for u32 {
    const MOST: i64 = Self::MAX as i64;
}

/// A number in a list.
#[derive(Deserialize)]
#[serde(transparent, bound = "T: Whole")]
struct Number<T>(#[serde(deserialize_with = "number")] T);

/// A list of exactly `N` numbers.
#[derive(Clone, Copy)]
pub(crate) struct Numbers<T, const N: usize>(pub [T; N]);

impl<'de, T: Whole, const N: usize> Deserialize<'de> for Numbers<T, N> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let list = Vec::<Number<T>>::deserialize(input)?;
        if list.len() != N {
            return Err(D::Error::custom(format!("expected a list of {N} numbers")));
        }
        Ok(Self(std::array::from_fn(|index| list[index].0)))
    }
}

/// Reads a [`Table`] of numbers.
pub(crate) fn numbers<'de, D: Deserializer<'de>, T: Whole>(input: D) -> Result<Table<T>, D::Error> {
    let table = Table::<Number<T>>::deserialize(input)?;
    Ok(Table(table.iter().map(|number| number.0).collect()))
}

/// Reads a [`Table`] of pairs of numbers.
pub(crate) fn pairs<'de, D, T>(input: D) -> Result<Table<(T, T)>, D::Error>
where
    D: Deserializer<'de>,
    T: Whole,
{
    let table = Table::<Numbers<T, 2>>::deserialize(input)?;
    Ok(Table(table.iter().map(|&Numbers([first, second])| (first, second)).collect()))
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
    ///
    /// ```
    /// # use linefall_engine::Table;
    /// let table = Table::try_from(vec![10, 20])?;
    /// assert_eq!([table.at(0), table.at(1), table.at(99)], [10, 20, 20]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
