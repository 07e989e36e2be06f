//! A rules file that a form can change, with its comments and its order kept.
//!
//! It works on the text and not on `Rules`, so the form still works while the file has an error.

use std::fmt;
use std::ops::RangeInclusive;

use linefall_engine::{Rgb, limits};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::{Drawing, default_rules};

/// The letters that new pieces take, in order.
const LETTERS: &str = "ABCDEFGHKMNPQRUVWYIJLOSTZX123456789";
/// The name and the offsets of the table of [`Kicks::Nudge`].
const NUDGE: &str = "nudge";
const NUDGE_OFFSETS: &str = "[[0, 0], [1, 0], [-1, 0], [0, 1], [2, 0], [-2, 0]]";

#[derive(Clone, Debug)]
pub struct Document {
    toml: DocumentMut,
}

/// A number of the file that the form has a slider for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    /// The keys that lead to it. If it is a list, its first entry is meant, and the rest follow.
    pub path: &'static [&'static str],
    pub label: &'static str,
    pub unit: &'static str,
    pub range: RangeInclusive<i64>,
    /// How many of the file's units are one of the slider's.
    pub scale: i64,
}

impl Number {
    pub const COLUMNS: Self =
        Self::new(&["field", "columns"], "Columns", "", 4..=limits::COLUMNS as i64);
    pub const ROWS: Self =
        Self::new(&["field", "rows"], "Rows", "", 8..=limits::VISIBLE_ROWS as i64);
    pub const PREVIEWS: Self =
        Self::new(&["deal", "previews"], "Next pieces", "", 0..=limits::PREVIEWS as i64);
    /// Each family counts gravity in its own way. A file has only one of these.
    pub const GRAVITY: [Self; 5] = [
        Self {
            scale: 1000,
            ..Self::new(
                &["family", "continuous", "gravity_us"],
                "Time to fall a row",
                " ms",
                20..=3000,
            )
        },
        Self::new(
            &["family", "stepped", "gravity_frames"],
            "Time to fall a row",
            " frames",
            1..=60,
        ),
        Self::new(
            &["family", "console", "gravity_frames"],
            "Time to fall a row",
            " frames",
            1..=120,
        ),
        Self::new(&["family", "gliding", "fall_px"], "Fall in a tick", " pixels", 1..=30),
        Self::new(&["family", "arcade", "gravity"], "Fall in a frame", "/256 rows", 1..=512),
    ];

    const fn new(
        path: &'static [&'static str],
        label: &'static str,
        unit: &'static str,
        range: RangeInclusive<i64>,
    ) -> Self {
        Self { path, label, unit, range, scale: 1 }
    }
}

/// The ready-made answers to a rotation that does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kicks {
    /// It is refused.
    None,
    /// The piece tries a step or two aside, or one up.
    Nudge,
    /// The modern ruleset's tables.
    Modern,
}

impl Document {
    /// The document, unless `text` is not even TOML.
    pub fn parse(text: &str) -> Option<Self> {
        let mut toml: DocumentMut = text.parse().ok()?;
        // Pieces may be written as a list of inline tables too.
        let pieces = slot(toml.as_table_mut(), "pieces");
        let tables = std::mem::take(pieces).into_array_of_tables().unwrap_or_default();
        *pieces = Item::ArrayOfTables(tables);
        Some(Self { toml })
    }

    pub fn title(&self) -> &str {
        self.get(&["title"]).and_then(Item::as_str).unwrap_or_default()
    }

    pub fn set_title(&mut self, title: &str) {
        self.set(&["title"], title.into());
    }

    pub fn set_about(&mut self, about: &str) {
        self.set(&["about"], about.into());
    }

    /// The value of `number`, if the file has it.
    pub fn number(&self, number: &Number) -> Option<i64> {
        let mut value = self.get(number.path)?.as_value()?.clone();
        let first = amounts(&mut value).first()?.as_integer()?;
        Some(first / number.scale)
    }

    pub fn set_number(&mut self, number: &Number, new: i64) {
        let Some(mut value) = self.get(number.path).and_then(Item::as_value).cloned() else {
            return;
        };
        let mut all = amounts(&mut value);
        let old_first = all.first().and_then(|first| first.as_integer()).unwrap_or(1).max(1);
        let new_first = new * number.scale;
        // The arcade's later speeds are a ladder of their own, so only its first is changed.
        if number.path.contains(&"arcade") {
            all.truncate(1);
        }
        for amount in all {
            let old = amount.as_integer().unwrap_or(old_first);
            let scaled = (old.saturating_mul(new_first) + old_first / 2) / old_first;
            replace(amount, scaled.max(new_first.min(1)).into());
        }
        // A single number may have been 0, which nothing scales.
        self.set(number.path, if value.is_array() { value } else { new_first.into() });
        if *number == Number::COLUMNS {
            self.centre_pieces();
        }
    }

    pub fn piece_count(&self) -> usize {
        self.pieces().map_or(0, ArrayOfTables::len)
    }

    pub fn letter(&self, piece: usize) -> &str {
        self.piece_text(piece, "letter").unwrap_or("?")
    }

    pub fn colour(&self, piece: usize) -> Rgb {
        let text = self.piece_text(piece, "colour").unwrap_or_default();
        Rgb::try_from(text.to_owned()).unwrap_or_default()
    }

    pub fn set_colour(&mut self, piece: usize, colour: Rgb) {
        self.set_in_piece(piece, "colour", Some(colour.to_string().to_uppercase().into()));
    }

    pub fn drawing(&self, piece: usize) -> Drawing {
        Drawing::parse(self.piece_text(piece, "pictures").unwrap_or_default())
    }

    /// Makes `drawing` the piece's one picture, from which the other three are turned.
    pub fn set_drawing(&mut self, piece: usize, drawing: &Drawing) {
        let has_new_size = drawing.size() != self.drawing(piece).size();
        self.set_in_piece(piece, "pictures", Some(drawing.text().into()));
        self.set_in_piece(piece, "rotations", Some(4.into()));
        if has_new_size {
            // These two are only for grids of three.
            self.set_in_piece(piece, "corner_spins", None);
            self.set_in_piece(piece, "centre_column", None);
            self.centre_pieces();
        }
    }

    /// Adds a small piece to paint on, unless there is no room for another.
    pub fn add_piece(&mut self, colour: Rgb) {
        let count = self.piece_count();
        if count >= limits::KINDS {
            return;
        }
        let is_free = |letter: &char| {
            (0..count).all(|piece| !self.letter(piece).eq_ignore_ascii_case(&letter.to_string()))
        };
        let Some(letter) = LETTERS.chars().find(is_free) else { return };
        let kicks = self.piece_text(0, "kicks").map(Value::from);
        let Some(pieces) = self.pieces_mut() else { return };
        pieces.push(Table::new());
        self.set_in_piece(count, "letter", Some(letter.to_string().into()));
        self.set_colour(count, colour);
        self.set_in_piece(count, "kicks", kicks);
        self.set_drawing(count, &Drawing::parse("...\n###\n..."));
        self.deal_any_pieces();
    }

    pub fn remove_piece(&mut self, piece: usize) {
        let count = self.piece_count();
        if count > 1
            && piece < count
            && let Some(pieces) = self.pieces_mut()
        {
            pieces.remove(piece);
            self.deal_any_pieces();
        }
    }

    /// The kicks that every piece has, unless they are the file's own.
    pub fn kicks(&self) -> Option<Kicks> {
        [Kicks::None, Kicks::Nudge, Kicks::Modern].into_iter().find(|&kicks| {
            let mut changed = self.clone();
            changed.set_kicks(kicks);
            (0..self.piece_count()).all(|piece| self.kicks_of(piece) == changed.kicks_of(piece))
        })
    }

    /// The text of the table of kicks that `piece` uses.
    fn kicks_of(&self, piece: usize) -> Option<String> {
        let table = self.get(&["kicks", self.piece_text(piece, "kicks")?])?;
        Some(table.to_string())
    }

    pub fn set_kicks(&mut self, kicks: Kicks) {
        let modern = Self::parse(default_rules().text()).expect("the built-in rules are TOML");
        for piece in 0..self.piece_count() {
            let name = match kicks {
                Kicks::None => None,
                Kicks::Nudge => {
                    let offsets = NUDGE_OFFSETS.parse().expect("this is a TOML list");
                    self.set(&["kicks", NUDGE, "any"], offsets);
                    Some(NUDGE)
                }
                Kicks::Modern => self.copy_kicks(&modern, piece),
            };
            self.set_in_piece(piece, "kicks", name.map(Value::from));
        }
    }

    /// Copies the table of `modern`'s piece that is most like `piece`, and returns its name.
    fn copy_kicks<'a>(&mut self, modern: &'a Self, piece: usize) -> Option<&'a str> {
        let size = self.drawing(piece).size().min(4);
        let like = (0..modern.piece_count()).find(|&other| modern.drawing(other).size() == size)?;
        let name = modern.piece_text(like, "kicks")?;
        let table = modern.get(&["kicks", name])?.as_table_like()?;
        for (turn, offsets) in table.iter() {
            self.set(&["kicks", name, turn], offsets.as_value()?.clone());
        }
        Some(name)
    }

    /// Starts every piece in the middle of the field.
    fn centre_pieces(&mut self) {
        let Some(columns) = self.number(&Number::COLUMNS) else { return };
        let centred = |size: usize| (columns - size as i64) / 2;
        self.set(&["deal", "column"], centred(3).into());
        for piece in 0..self.piece_count() {
            let column = centred(self.drawing(piece).size());
            self.set_in_piece(piece, "column", (column != centred(3)).then(|| column.into()));
        }
    }

    /// The randomizers with tables of their own name particular pieces, so they give way to bags.
    fn deal_any_pieces(&mut self) {
        if !self.get(&["deal", "randomizer"]).is_some_and(Item::is_str) {
            self.set(&["deal", "randomizer"], "bag".into());
        }
    }

    fn pieces(&self) -> Option<&ArrayOfTables> {
        self.get(&["pieces"])?.as_array_of_tables()
    }

    fn pieces_mut(&mut self) -> Option<&mut ArrayOfTables> {
        slot(self.toml.as_table_mut(), "pieces").as_array_of_tables_mut()
    }

    fn piece_text(&self, piece: usize, key: &str) -> Option<&str> {
        find(self.pieces()?.get(piece)?, key)?.as_str()
    }

    /// Gives a piece's `key` a value or, with none, removes it.
    fn set_in_piece(&mut self, piece: usize, key: &str, value: Option<Value>) {
        let Some(table) = self.pieces_mut().and_then(|pieces| pieces.get_mut(piece)) else {
            return;
        };
        match value {
            Some(value) => put(slot(table, key), value),
            None => table.retain(|other, _| !other.eq_ignore_ascii_case(key)),
        }
    }

    fn get(&self, path: &[&str]) -> Option<&Item> {
        let mut item = self.toml.as_item();
        for key in path {
            item = find(item.as_table_like()?, key)?;
        }
        Some(item)
    }

    fn set(&mut self, path: &[&str], value: Value) {
        let mut item = self.toml.as_item_mut();
        for key in path {
            if item.is_none() {
                let mut table = Table::new();
                table.set_implicit(true);
                *item = Item::Table(table);
            }
            let Some(table) = item.as_table_like_mut() else { return };
            item = slot(table, key);
        }
        put(item, value);
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.toml.fmt(f)
    }
}

/// The value of `key` in `table`. The letter case of a rules file's keys does not matter.
fn find<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.iter().find(|(other, _)| other.eq_ignore_ascii_case(key)).map(|(_, item)| item)
}

/// The place of `key` in `table`, which is made if it is not there.
fn slot<'a>(table: &'a mut dyn TableLike, key: &str) -> &'a mut Item {
    let spelt = table.iter().map(|(other, _)| other).find(|other| other.eq_ignore_ascii_case(key));
    let spelt = spelt.unwrap_or(key).to_owned();
    table.entry(&spelt).or_insert(Item::None)
}

fn put(item: &mut Item, value: Value) {
    match item.as_value_mut() {
        Some(old) => replace(old, value),
        None => *item = Item::Value(value),
    }
}

/// Replaces `old`, and keeps the spaces and the comment around it.
fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

/// The numbers in a gravity: itself, a list's entries, or the last of each pair in a list.
fn amounts(value: &mut Value) -> Vec<&mut Value> {
    let Value::Array(entries) = value else { return vec![value] };
    entries.iter_mut().filter_map(last_amount).collect()
}

fn last_amount(entry: &mut Value) -> Option<&mut Value> {
    match entry {
        Value::Array(pair) => pair.iter_mut().last(),
        number => Some(number),
    }
}
