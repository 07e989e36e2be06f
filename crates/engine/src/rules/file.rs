//! The one boundary at which the text of a rules file becomes [`Rules`](super::Rules).

use std::sync::Arc;

use serde::Deserialize;

use super::kicks::Kicks;
use super::reader::{self, Fault, Located};
use super::values::Pairs;
use super::{Checked, Look, PieceRules, RulesError, label, pictures, within};
use crate::deal::Randomizer;
use crate::family::{Family, arcade, console, continuous, gliding, stepped};
use crate::{Board, Cell, Kind, Piece, Rgb, limits};

const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    #[serde(deserialize_with = "label")]
    title: String,
    #[serde(default, deserialize_with = "label")]
    about: String,
    look: Look,
    field: Located<FieldTable>,
    deal: DealTable,
    family: FamilyTable,
    kicks: Option<Pairs<String, Kicks>>,
    pieces: Located<Vec<PieceTable>>,
}

fn known_format<'de, D: serde::Deserializer<'de>>(input: D) -> Result<(), D::Error> {
    match u32::deserialize(input)? {
        FORMAT => Ok(()),
        other => Err(serde::de::Error::custom(format!(
            "this version of Linefall reads rules of format {FORMAT}, not {other}"
        ))),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FieldTable {
    #[serde(deserialize_with = "within::<_, _, 4, { limits::COLUMNS as i64 }>")]
    columns: u8,
    #[serde(deserialize_with = "within::<_, _, 4, { limits::VISIBLE_ROWS as i64 }>")]
    rows: u8,
    #[serde(default)]
    ceiling: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DealTable {
    randomizer: Located<RandomizerTable>,
    #[serde(deserialize_with = "within::<_, _, 0, { limits::PREVIEWS as i64 }>")]
    previews: u8,
    #[serde(default)]
    random_rotation: bool,
    column: i8,
    #[serde(deserialize_with = "within::<_, _, 0, 5>")]
    rows_above: i8,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum RandomizerTable {
    Uniform,
    Bag,
    History(HistoryTable),
    Console(ConsoleTable),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HistoryTable {
    start: String,
    first: String,
    rolls: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConsoleTable {
    spawn_ids: [u8; 7],
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum FamilyTable {
    Stepped(stepped::Stepped),
    Gliding(gliding::Gliding),
    Continuous(Box<continuous::Continuous>),
    Console(console::Console),
    Arcade(arcade::Arcade),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PieceTable {
    letter: Located<char>,
    #[serde(default, deserialize_with = "label")]
    name: String,
    colour: Rgb,
    pictures: Located<String>,
    column: Option<i8>,
    kicks: Option<Located<String>>,
    #[serde(default)]
    corner_spins: bool,
    #[serde(default)]
    centre_column: bool,
}

/// The text being read, to turn places in it into line numbers.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl Source<'_> {
    fn line(self, at: usize) -> usize {
        1 + self.0.bytes().take(at).filter(|&byte| byte == b'\n').count()
    }

    fn error(self, at: usize, cause: impl Into<String>) -> RulesError {
        RulesError::Invalid { line: self.line(at), cause: cause.into() }
    }
}

pub(super) fn parse(text: &str) -> Result<Checked, RulesError> {
    if text.len() > limits::RULES_BYTES {
        return Err(RulesError::TooLarge);
    }
    let source = Source(text);
    // TOML allows some in comments, and the text is printed to terminals.
    if let Some(at) = text.find(|c: char| c.is_control() && !c.is_ascii_whitespace()) {
        return Err(source.error(at, "there is a control character; save it as UTF-8 text"));
    }
    let file: File = reader::read(text).map_err(|Fault(fault)| {
        // The message can quote a key, and a key can hold any character.
        source.error(fault.0.unwrap_or(0), fault.1.replace(char::is_control, " "))
    })?;
    let FieldTable { columns, rows, ceiling } = file.field.2;
    let board = Board::new(columns, if ceiling { rows } else { limits::ROWS as u8 });
    let pieces = check_pieces(&file, &board, source)?;
    let randomizer = check_randomizer(&file, &pieces)
        .map_err(|cause| source.error(file.deal.randomizer.0, cause))?;
    let family = match file.family {
        FamilyTable::Console(_) if ceiling => {
            return Err(source.error(file.field.0, "the console family has no ceiling"));
        }
        FamilyTable::Stepped(family) => Family::Stepped(family),
        FamilyTable::Gliding(family) => Family::Gliding(family),
        FamilyTable::Continuous(family) => Family::Continuous(Arc::from(family)),
        FamilyTable::Console(family) => Family::Console(Arc::new(family)),
        FamilyTable::Arcade(family) => Family::Arcade(Arc::new(family)),
    };
    Ok(Checked {
        text: text.into(),
        builtin: None,
        title: file.title,
        about: file.about,
        look: file.look,
        board,
        rows,
        randomizer,
        previews: file.deal.previews,
        random_rotation: file.deal.random_rotation,
        buttons: family.buttons(),
        family,
        pieces,
    })
}

fn check_pieces(file: &File, board: &Board, source: Source) -> Result<Vec<PieceRules>, RulesError> {
    let tables = &file.pieces.2;
    if !(1..=limits::KINDS).contains(&tables.len()) {
        let cause = format!("a ruleset has from 1 to {} pieces", limits::KINDS);
        return Err(source.error(file.pieces.0, cause));
    }
    let mut pieces: Vec<PieceRules> = Vec::new();
    for table in tables {
        let piece = check_piece(table, file, source)?;
        let letter = piece.letter;
        if !letter.is_ascii_alphanumeric() || pieces.iter().any(|other| other.letter == letter) {
            let cause = format!("{letter:?} must be a letter or digit that no other piece has");
            return Err(source.error(table.letter.0, cause));
        }
        // A scenario may start a piece in any picture, and some families never test it there.
        let fits =
            |&shape| board.fits(Piece { shape, kind: Kind(0), rotation: 0, origin: piece.origin });
        if !piece.pictures.iter().all(fits) {
            let cause = format!(
                "{letter} starts outside the field; change `column` or `rows_above` under [deal]"
            );
            return Err(source.error(table.letter.0, cause));
        }
        pieces.push(piece);
    }
    Ok(pieces)
}

fn check_piece(table: &PieceTable, file: &File, source: Source) -> Result<PieceRules, RulesError> {
    let drawn = pictures::parse(&table.pictures.2).map_err(|(offset, cause)| {
        let Located(start, end, text) = &table.pictures;
        // TOML drops a line break that follows the opening quotes, so count from the end.
        let last = source.line(*end);
        let after = text.matches('\n').count().saturating_sub(offset);
        RulesError::Invalid { line: last.saturating_sub(after).max(source.line(*start)), cause }
    })?;
    if (table.corner_spins || table.centre_column) && drawn.size != 3 {
        let cause = "`corner_spins` and `centre_column` need pictures of 3 by 3";
        return Err(source.error(table.pictures.0, cause));
    }
    let kicks = match &table.kicks {
        None => Kicks::default(),
        Some(Located(at, _, name)) => {
            let mut tables = file.kicks.iter().flat_map(|tables| &tables.0);
            let found = tables.find(|(other, _)| other.eq_ignore_ascii_case(name));
            let cause = || format!("there is no table of kicks named {name:?}");
            found.ok_or_else(|| source.error(*at, cause()))?.1.clone()
        }
    };
    let letter = table.letter.2.to_ascii_uppercase();
    Ok(PieceRules {
        letter,
        name: if table.name.is_empty() { letter.into() } else { table.name.clone() },
        colour: table.colour,
        pictures: drawn.shapes,
        size: drawn.size,
        origin: Cell {
            x: table.column.unwrap_or(file.deal.column).clamp(-50, 50),
            y: file.field.2.rows as i8 - 1 + file.deal.rows_above,
        },
        kicks,
        corner_spins: table.corner_spins,
        centre_column: table.centre_column,
    })
}

fn check_randomizer(file: &File, pieces: &[PieceRules]) -> Result<Randomizer, String> {
    let kinds = |letters: &str| -> Result<Vec<Kind>, String> {
        if !(1..=8).contains(&letters.len()) {
            return Err(format!("{letters:?} must name from 1 to 8 pieces"));
        }
        let kind = |letter| super::find(pieces, letter).ok_or(format!("{letter:?} is not a piece"));
        letters.chars().map(kind).collect()
    };
    let is_console = matches!(file.family, FamilyTable::Console(_));
    Ok(match file.deal.randomizer.2 {
        RandomizerTable::Uniform => Randomizer::Uniform,
        RandomizerTable::Bag => Randomizer::Bag,
        RandomizerTable::History(HistoryTable { ref start, ref first, rolls }) => {
            Randomizer::History { start: kinds(start)?, first: kinds(first)?, rolls }
        }
        RandomizerTable::Console(ConsoleTable { spawn_ids }) if is_console && pieces.len() == 7 => {
            Randomizer::Console { spawn_ids }
        }
        RandomizerTable::Console(_) => {
            return Err("the console randomizer needs the console family and seven pieces".into());
        }
    })
}
