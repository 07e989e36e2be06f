//! The one boundary at which the text of a rules file becomes [`Rules`](super::Rules).

use std::sync::Arc;

use super::kicks::Kicks;
use super::pictures::{self, Pictures};
use super::source::Source;
use super::tables::{FamilyTable, File, PieceTable, RandomizerTable};
use super::{Checked, PieceRules, RulesError};
use crate::deal::Randomizer;
use crate::family::Family;
use crate::{Board, Cell, Kind, Piece, limits};

pub(super) fn parse(text: &str) -> Result<Checked, RulesError> {
    if text.len() > limits::RULES_BYTES {
        return Err(RulesError::TooLarge);
    }
    let source = Source(text);
    let file: File = source.read()?;

    let field = file.field.get_ref();
    let lid = if field.ceiling { field.rows } else { limits::ROWS as u8 };
    let board = Board::new(field.columns, lid);
    let Some(family) = only_family(file.family.get_ref()) else {
        return Err(source.blame(&file.family, "a ruleset has exactly one family"));
    };
    if field.ceiling && matches!(family, Family::Console(_)) {
        return Err(source.blame(&file.field, "the console family has no ceiling"));
    }
    let pieces = check_pieces(&file, &board, source)?;
    let randomizer = check_randomizer(file.deal.randomizer.get_ref(), &family, &pieces)
        .map_err(|cause| source.blame(&file.deal.randomizer, cause))?;

    Ok(Checked {
        text: text.into(),
        builtin: None,
        title: file.title,
        about: file.about,
        look: file.look,
        board,
        rows: field.rows,
        randomizer,
        previews: file.deal.previews,
        random_rotation: file.deal.random_rotation,
        buttons: family.buttons(),
        family,
        pieces,
    })
}

fn only_family(table: &FamilyTable) -> Option<Family> {
    let mut given = Vec::new();
    given.extend(table.stepped.map(Family::Stepped));
    given.extend(table.gliding.map(Family::Gliding));
    given.extend(table.continuous.clone().map(Arc::new).map(Family::Continuous));
    given.extend(table.console.clone().map(Arc::new).map(Family::Console));
    given.extend(table.arcade.clone().map(Arc::new).map(Family::Arcade));
    if given.len() == 1 { given.pop() } else { None }
}

fn check_pieces(file: &File, board: &Board, source: Source) -> Result<Vec<PieceRules>, RulesError> {
    let tables = file.pieces.get_ref();
    if !(1..=limits::KINDS).contains(&tables.len()) {
        let cause = format!("a ruleset has from 1 to {} pieces", limits::KINDS);
        return Err(source.blame(&file.pieces, cause));
    }
    let mut pieces: Vec<PieceRules> = Vec::new();
    for table in tables {
        let piece = check_piece(table, file, source)?;
        let letter = piece.letter;
        if !letter.is_ascii_alphanumeric() || pieces.iter().any(|other| other.letter == letter) {
            let cause = format!("{letter:?} must be a letter or digit that no other piece has");
            return Err(source.blame(&table.letter, cause));
        }
        // A scenario may start a piece in any picture, and some families never test it there.
        let fits =
            |&shape| board.fits(Piece { shape, kind: Kind(0), rotation: 0, origin: piece.origin });
        if !piece.pictures.iter().all(fits) {
            let cause = format!(
                "{letter} starts outside the field; change `column` or `rows_above` under [deal]"
            );
            return Err(source.blame(&table.letter, cause));
        }
        pieces.push(piece);
    }
    Ok(pieces)
}

fn check_piece(table: &PieceTable, file: &File, source: Source) -> Result<PieceRules, RulesError> {
    let pictures = check_pictures(table, source)?;
    if (table.corner_spins || table.centre_column) && pictures.size != 3 {
        let cause = "`corner_spins` and `centre_column` need pictures of 3 by 3";
        return Err(source.blame(&table.pictures, cause));
    }
    let letter = table.letter.get_ref().to_ascii_uppercase();
    Ok(PieceRules {
        letter,
        name: if table.name.is_empty() { letter.into() } else { table.name.clone() },
        colour: table.colour,
        pictures: pictures.shapes,
        size: pictures.size,
        origin: Cell {
            x: table.column.unwrap_or(file.deal.column).clamp(-50, 50),
            y: file.field.get_ref().rows as i8 - 1 + file.deal.rows_above,
        },
        kicks: find_kicks(table, file, source)?,
        corner_spins: table.corner_spins,
        centre_column: table.centre_column,
    })
}

/// The pictures as they are drawn, and those that `rotations` adds.
fn check_pictures(table: &PieceTable, source: Source) -> Result<Pictures, RulesError> {
    let text = table.pictures.get_ref();
    let mut pictures = pictures::parse(text).map_err(|mistake| {
        // TOML drops a line break that follows the opening quotes, so count from the end.
        let first_line = source.line(table.pictures.span().start);
        let last_line = source.line(table.pictures.span().end);
        let lines_after = text.matches('\n').count().saturating_sub(mistake.line);
        let line = last_line.saturating_sub(lines_after).max(first_line);
        RulesError::Invalid { line, cause: mistake.cause }
    })?;
    if let Some(rotations) = &table.rotations {
        let wanted = rotations.get_ref().0;
        let drawn = pictures.shapes.len();
        if drawn != 1 && drawn != wanted {
            let cause =
                format!("`rotations` makes {wanted} pictures from one, but {drawn} are drawn");
            return Err(source.blame(rotations, cause));
        }
        pictures.rotate_up_to(wanted);
    }
    Ok(pictures)
}

fn find_kicks(table: &PieceTable, file: &File, source: Source) -> Result<Kicks, RulesError> {
    let Some(wanted) = &table.kicks else { return Ok(Kicks::default()) };
    for (name, kicks) in &file.kicks {
        if name.eq_ignore_ascii_case(wanted.get_ref()) {
            return Ok(kicks.clone());
        }
    }
    Err(source.blame(wanted, format!("there is no table of kicks named {:?}", wanted.get_ref())))
}

fn check_randomizer(
    table: &RandomizerTable,
    family: &Family,
    pieces: &[PieceRules],
) -> Result<Randomizer, String> {
    match table {
        RandomizerTable::Uniform => Ok(Randomizer::Uniform),
        RandomizerTable::Bag => Ok(Randomizer::Bag),
        RandomizerTable::History(history) => Ok(Randomizer::History {
            start: kinds(&history.start, pieces)?,
            first: kinds(&history.first, pieces)?,
            rolls: history.rolls,
        }),
        RandomizerTable::Console(console) => {
            if !matches!(family, Family::Console(_)) || pieces.len() != 7 {
                return Err(
                    "the console randomizer needs the console family and seven pieces".into()
                );
            }
            Ok(Randomizer::Console { spawn_ids: console.spawn_ids.0 })
        }
    }
}

fn kinds(letters: &str, pieces: &[PieceRules]) -> Result<Vec<Kind>, String> {
    if !(1..=8).contains(&letters.len()) {
        return Err(format!("{letters:?} must name from 1 to 8 pieces"));
    }
    let kind =
        |letter| super::pieces::find(pieces, letter).ok_or(format!("{letter:?} is not a piece"));
    letters.chars().map(kind).collect()
}
