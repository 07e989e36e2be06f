//! What the Lab shows.

use linefall_engine::{Button, RulesError, Tile};

use super::{Act, Lab};
use crate::context::{Context, builtin_rules};
use crate::draw::Painter;
use crate::screens::{page, tabs};
use crate::view::{Block, Control, Input, KeyHint, Role, Seat, Square, Stage, Tone, View};
use crate::words;

fn error(cause: impl ToString) -> Block {
    Block::Text(words::sentence(cause), Tone::Bad)
}

pub fn view(lab: &Lab, cx: &Context) -> View {
    let mut blocks = vec![
        tabs(["Board", "Share", "Rules file"], lab.tab),
        Block::Buttons(vec![
            Control::new("Play from here", Act::Play).key("P").primary(),
            Control::new("Inspect", Act::Inspect).key("I"),
        ]),
    ];
    blocks.extend(match lab.tab {
        0 => board(lab, cx),
        1 => share(lab),
        _ => rules_file(lab),
    });
    // The address keeps the position, so that a reload does too.
    let route = lab.rules.name().and_then(|_| lab.route().ok()).unwrap_or("#/lab".into());
    View { stage: Some(stage(lab, cx)), route, ..page("lab", "Lab", blocks) }
}

fn stage(lab: &Lab, cx: &Context) -> Stage {
    let painter = Painter::new(&lab.rules, 0, &cx.settings);
    let mut well = painter.well(lab.field());
    if let Some(piece) = lab.pages[lab.page].piece {
        well.guides = painter.piece(piece, Role::Hint);
    }
    well.probes.extend(lab.cursor.map(Square::tested));
    let queue = lab.rules.queue(&lab.queue).unwrap_or_default();
    let next = queue.iter().take(5).map(|&kind| painter.preview(kind, Role::Block)).collect();
    let cursor = ["KeyW", "KeyA", "KeyS", "KeyD"].map(|code| cx.labels.of(code)).concat();
    let keys = vec![KeyHint::new(&cursor, "Cursor"), KeyHint::new(cx.labels.of("KeyE"), "Paint")];
    Stage {
        seats: vec![Seat { well, next, ..Seat::default() }],
        keys,
        pointer: true,
        ..Stage::default()
    }
}

fn board(lab: &Lab, cx: &Context) -> Vec<Block> {
    let (rules, painter) = (&lab.rules, Painter::new(&lab.rules, 0, &cx.settings));
    let colour = |kind| painter.preview(kind, Role::Block).squares[0].colour;
    let pieces = rules.kinds().map(|kind| (rules.piece(kind).letter().into(), Tile::Piece(kind)));
    let plain = [(String::from("Junk"), Tile::Garbage), ("Erase".into(), Tile::Empty)];
    let brush = |(label, tile): (String, _)| {
        let swatch = if let Tile::Piece(kind) = tile { Some(colour(kind)) } else { None };
        Control { swatch, ..Control::new(label, Act::Brush(tile)).chosen(tile == lab.brush) }
    };
    let mut titles: Vec<String> = builtin_rules().map(|rules| rules.title().into()).collect();
    let chosen = builtin_rules().position(|other| other == *rules).unwrap_or(titles.len());
    titles.extend((chosen == titles.len()).then(|| format!("{} (edited)", rules.title())));
    let mut blocks = vec![
        Block::heading("Paint"),
        Block::Buttons(plain.into_iter().chain(pieces).map(brush).collect()),
        Block::Buttons(vec![
            Control::new("Undo", Act::Undo).key("U"),
            Control::new("Clear", Act::Clear),
        ]),
        Block::field("Rules", Input::Choice(titles, chosen), Act::Rules),
        Block::field("Queue", Input::Line(lab.queue.clone()), Act::Queue),
    ];
    blocks.extend(rules.queue(&lab.queue).err().map(error));
    if rules.buttons().has(Button::Hold) {
        let hold = lab.hold.map(String::from).unwrap_or_default();
        let wrong = rules.queue(&hold).err().map(error);
        blocks.push(Block::field("Hold", Input::Line(hold), Act::Hold));
        blocks.extend(wrong);
    }
    blocks.push(Block::aside("Type the pieces' letters, such as TIO. Random pieces follow them."));
    blocks
}

fn share(lab: &Lab) -> Vec<Block> {
    let mut blocks = vec![
        Block::Buttons(vec![
            Control::new("Copy link", Act::Link).key("L"),
            Control::new("Copy fumen", Act::CopyFumen).key("M"),
        ]),
        Block::field("Paste a fumen", Input::Line(lab.fumen.0.clone()), Act::Fumen),
    ];
    blocks.extend(lab.fumen.1.as_ref().map(error));
    if lab.pages.len() > 1 {
        blocks.push(Block::heading(format!("Page {} of {}", lab.page + 1, lab.pages.len())));
        blocks.push(Block::Buttons(vec![
            Control::new("Previous page", Act::Page(lab.page.saturating_sub(1))).key(","),
            Control::new("Next page", Act::Page(lab.page + 1)).key("."),
        ]));
    }
    let comment = &lab.pages[lab.page].comment;
    blocks.extend((!comment.is_empty()).then(|| Block::text(comment)));
    blocks
}

fn rules_file(lab: &Lab) -> Vec<Block> {
    let line = match lab.code_error {
        Some(RulesError::Invalid { line, .. }) => Some(line),
        _ => None,
    };
    let fine = || Block::Text("These rules are valid, and in force.".into(), Tone::Good);
    vec![
        lab.code_error.as_ref().map_or_else(fine, error),
        Block::field("Rules file", Input::Code(lab.code.clone(), line), Act::Code),
        Block::Buttons(vec![Control::new("Save as a file", Act::SaveRules)]),
    ]
}
