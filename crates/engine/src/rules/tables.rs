//! The tables of a rules file, as they are written and before they are checked against each other.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::kicks::Kicks;
use super::{Look, Numbers, label, number, optional_number, within};
use crate::family::{arcade, console, continuous, gliding, stepped};
use crate::{Rgb, limits};

const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    #[serde(deserialize_with = "label")]
    pub title: String,
    #[serde(default, deserialize_with = "label")]
    pub about: String,
    pub look: Look,
    pub field: Spanned<FieldTable>,
    pub deal: DealTable,
    pub family: Spanned<FamilyTable>,
    #[serde(default)]
    pub kicks: BTreeMap<String, Kicks>,
    pub pieces: Spanned<Vec<PieceTable>>,
}

fn known_format<'de, D: Deserializer<'de>>(input: D) -> Result<(), D::Error> {
    let format: u32 = number(input)?;
    if format != FORMAT {
        return Err(D::Error::custom(format!(
            "this version of Linefall reads rules of format {FORMAT}, not {format}"
        )));
    }
    Ok(())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(super) struct FieldTable {
    #[serde(deserialize_with = "within::<_, _, 4, { limits::COLUMNS as i64 }>")]
    pub columns: u8,
    #[serde(deserialize_with = "within::<_, _, 4, { limits::VISIBLE_ROWS as i64 }>")]
    pub rows: u8,
    #[serde(default)]
    pub ceiling: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(super) struct DealTable {
    pub randomizer: Spanned<RandomizerTable>,
    #[serde(deserialize_with = "within::<_, _, 0, { limits::PREVIEWS as i64 }>")]
    pub previews: u8,
    #[serde(default)]
    pub random_rotation: bool,
    #[serde(deserialize_with = "number")]
    pub column: i8,
    #[serde(deserialize_with = "within::<_, _, 0, 5>")]
    pub rows_above: i8,
}

/// A name in quotes, or a table under the name for those that have settings.
pub(super) enum RandomizerTable {
    Uniform,
    Bag,
    History(HistoryTable),
    Console(ConsoleTable),
}

impl<'de> Deserialize<'de> for RandomizerTable {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(RandomizerVisitor)
    }
}

struct RandomizerVisitor;

impl<'de> Visitor<'de> for RandomizerVisitor {
    type Value = RandomizerTable;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("\"uniform\", \"bag\", or a table named `history` or `console`")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        match name {
            "uniform" => Ok(RandomizerTable::Uniform),
            "bag" => Ok(RandomizerTable::Bag),
            "history" | "console" => Err(E::custom(format!("`{name}` needs a table of its own"))),
            _ => Err(E::unknown_variant(name, &["uniform", "bag", "history", "console"])),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Settings {
            history: Option<HistoryTable>,
            console: Option<ConsoleTable>,
        }
        let settings = Settings::deserialize(MapAccessDeserializer::new(table))?;
        match (settings.history, settings.console) {
            (Some(history), None) => Ok(RandomizerTable::History(history)),
            (None, Some(console)) => Ok(RandomizerTable::Console(console)),
            _ => Err(A::Error::custom("a ruleset has exactly one randomizer")),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(super) struct HistoryTable {
    pub start: String,
    pub first: String,
    #[serde(deserialize_with = "number")]
    pub rolls: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(super) struct ConsoleTable {
    pub spawn_ids: Numbers<u8, 7>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as [family.stepped]")]
pub(super) struct FamilyTable {
    pub stepped: Option<stepped::Stepped>,
    pub gliding: Option<gliding::Gliding>,
    pub continuous: Option<continuous::Continuous>,
    pub console: Option<console::Console>,
    pub arcade: Option<arcade::Arcade>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub(super) struct PieceTable {
    pub letter: Spanned<char>,
    #[serde(default, deserialize_with = "label")]
    pub name: String,
    pub colour: Rgb,
    pub pictures: Spanned<String>,
    pub rotations: Option<Spanned<Rotations>>,
    #[serde(default, deserialize_with = "optional_number")]
    pub column: Option<i8>,
    pub kicks: Option<Spanned<String>>,
    #[serde(default)]
    pub corner_spins: bool,
    #[serde(default)]
    pub centre_column: bool,
}

/// How many pictures a piece has.
#[derive(Clone, Copy)]
pub(super) struct Rotations(pub usize);

impl<'de> Deserialize<'de> for Rotations {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match usize::deserialize(input) {
            Ok(count @ (1 | 2 | 4)) => Ok(Self(count)),
            _ => Err(D::Error::custom("`rotations` is 1, 2 or 4")),
        }
    }
}
