//! The form and the piece painter.

use linefall_engine::{Rgb, Rules, limits};

use super::{Edit, Message};
use crate::draw::Painter;
use crate::rulesets::{Document, Kicks, Number};
use crate::state::State;
use crate::view::{self, Block, CellGrid, Choice, Control, Entry, GridCell, Slider, Widget};

/// The colours that the painter offers, each with its name. The first seven are Modern's.
const COLOURS: [(&str, Rgb); 10] = [
    ("Cyan", Rgb::new(0x35CFE8)),
    ("Blue", Rgb::new(0x4C7BF4)),
    ("Orange", Rgb::new(0xFA9A3C)),
    ("Yellow", Rgb::new(0xF7D046)),
    ("Green", Rgb::new(0x5BD46B)),
    ("Purple", Rgb::new(0xB36BF2)),
    ("Red", Rgb::new(0xF2566A)),
    ("White", Rgb::new(0xEDEFF7)),
    ("Pink", Rgb::new(0xF58AD0)),
    ("Lime", Rgb::new(0xB5E04A)),
];

pub fn colour_for_piece(piece: usize) -> Rgb {
    let (_, colour) = COLOURS[piece % COLOURS.len()];
    colour
}

/// The name, size, gravity, previews and kicks.
pub fn game(document: &Document) -> Vec<Block> {
    let edit = view::Edit::new(|title| Message::Edit(Edit::Title(title)));
    let name = Entry::new("Name", Widget::Line { text: document.title().into(), edit });
    let mut blocks = vec![Block::Entry(name)];
    let sizes = [Number::COLUMNS, Number::ROWS, Number::PREVIEWS];
    for number in sizes.into_iter().chain(Number::GRAVITY) {
        if let Some(value) = document.number(&number) {
            blocks.push(slider(number, value));
        }
    }
    blocks.push(kicks(document));
    blocks
}

fn slider(number: Number, value: i64) -> Block {
    let label = number.label;
    let range = number.range.clone();
    let text = format!("{value}{}", number.unit);
    let step = if *range.end() > 1000 { 20 } else { 1 };
    let edit = view::Edit::new(move |value| Message::Edit(Edit::Number(number.clone(), value)));
    Block::Entry(Entry::new(
        label,
        Widget::Slider(Slider { text, step, ..Slider::new(value, range, edit) }),
    ))
}

fn kicks(document: &Document) -> Block {
    let current = document.kicks();
    let mut choices = Vec::new();
    if current.is_none() {
        choices.push(Choice::new("As the file has them", true, Message::Tab(super::Tab::File)));
    }
    for (label, kicks) in
        [("None", Kicks::None), ("A nudge", Kicks::Nudge), ("Modern", Kicks::Modern)]
    {
        choices.push(Choice::new(label, current == Some(kicks), Message::Edit(Edit::Kicks(kicks))));
    }
    let help = "Where a piece may move to when it has no room to rotate.";
    Block::Entry(Entry::new("Kicks", Widget::List(choices)).help(help))
}

/// The list of pieces, and the painter for the one that is `chosen`.
pub fn pieces(
    document: &Document,
    chosen: usize,
    rules: Option<&Rules>,
    state: &State,
) -> Vec<Block> {
    let count = document.piece_count();
    let mut list = Vec::new();
    for piece in 0..count {
        let mut control = Control::new(document.letter(piece), Message::Piece(piece));
        control.swatch = Some(document.colour(piece));
        list.push(control.chosen(piece == chosen));
    }
    let mut changes = Vec::new();
    if count < limits::KINDS {
        changes.push(Control::new("Add a piece", Message::Edit(Edit::AddPiece)).letter('A'));
    }
    if count > 1 {
        changes.push(Control::new("Remove this piece", Message::Edit(Edit::RemovePiece)));
    }
    let mut blocks = vec![Block::Buttons(list), grid(document, chosen)];
    blocks.extend(rules.and_then(|rules| rotations(rules, chosen, state)));
    blocks.extend([
        grid_sizes(document, chosen),
        colours(document, chosen),
        Block::Buttons(changes),
    ]);
    blocks
}

fn grid(document: &Document, piece: usize) -> Block {
    let drawing = document.drawing(piece);
    let mut rows = Vec::new();
    for (row, cells) in drawing.rows.iter().enumerate() {
        let cell = |(column, &filled): (usize, &bool)| GridCell {
            filled,
            toggle: Message::Edit(Edit::Drawing(drawing.toggled(row, column))).into(),
        };
        rows.push(cells.iter().enumerate().map(cell).collect());
    }
    let label = format!("Piece {}", document.letter(piece));
    Block::Grid(CellGrid { label, colour: document.colour(piece), rows })
}

fn grid_sizes(document: &Document, piece: usize) -> Block {
    let drawing = document.drawing(piece);
    let choice = |size| {
        let edit = Message::Edit(Edit::Drawing(drawing.resized(size)));
        Choice::new(format!("{size} by {size}"), size == drawing.size(), edit)
    };
    let entry = Entry::new("Grid", Widget::List((1..=limits::GRID).map(choice).collect()));
    Block::Entry(entry.help("The piece rotates about the middle of its grid."))
}

fn colours(document: &Document, piece: usize) -> Block {
    let own = document.colour(piece);
    let mut choices = Vec::new();
    if COLOURS.iter().all(|&(_, colour)| colour != own) {
        choices.push(Choice::new(own.to_string(), true, Message::Edit(Edit::Colour(own))));
    }
    for (name, colour) in COLOURS {
        choices.push(Choice::new(name, colour == own, Message::Edit(Edit::Colour(colour))));
    }
    Block::Entry(Entry::new("Colour", Widget::List(choices)))
}

/// Each picture of the piece, as the engine has read it.
fn rotations(rules: &Rules, piece: usize, state: &State) -> Option<Block> {
    let kind = rules.kinds().nth(piece)?;
    let painter = Painter::new(rules, &state.settings);
    Some(Block::Pictures(painter.rotations(kind, None)))
}
