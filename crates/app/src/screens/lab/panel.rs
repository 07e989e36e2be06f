//! What the Lab shows.

use linefall_engine::{Button, Goal, Tile};

use super::{Edit, LabScreen, Message, Tab, Use, puzzle};
use crate::draw::Painter;
use crate::screens::parts::{page, rules_editor, rules_list, tabs};
use crate::state::State;
use crate::view::{
    self, Block, Control, Entry, Icon, KeyHint, Role, ScreenKind, SeatView, Square, Stage, View,
    Widget,
};
use crate::words;

const QUEUE_SHOWN: usize = 5;

pub fn view(lab: &LabScreen, state: &State) -> View {
    let tab = |label, tab| Control::new(label, Message::Tab(tab)).chosen(tab == lab.tab);
    let mut blocks = vec![
        tabs(vec![
            tab("Board", Tab::Board),
            tab("Share", Tab::Share),
            tab("Puzzle", Tab::Puzzle),
            tab("Rules file", Tab::RulesFile),
        ]),
        Block::Buttons(vec![
            Control::new("Play from here", Message::Use(Use::Play)).letter('P').primary(),
            Control::new("Inspect", Message::Use(Use::Inspect)).letter('I'),
            Control::new("Undo", Message::Undo).icon(Icon::Undo).letter('U'),
        ]),
    ];
    blocks.extend(match lab.tab {
        Tab::Board => board(lab, state),
        Tab::Share => share(lab),
        Tab::Puzzle => puzzle::blocks(&lab.work),
        Tab::RulesFile => rules_file(lab),
    });
    View { stage: Some(stage(lab, state)), ..page(ScreenKind::Lab, "Lab", blocks) }
}

fn stage(lab: &LabScreen, state: &State) -> Stage {
    let work = &lab.work;
    let rules = &work.rules;
    let painter = Painter::new(rules, &state.settings);
    let mut seat = SeatView { field: painter.field(work.field()), ..SeatView::default() };
    if let Some(piece) = work.pages[work.page].piece {
        seat.field.guides = painter.piece(piece, Role::Hint);
    }
    seat.field.probes.extend(lab.cursor.map(Square::tested));

    let setup = lab.position.setup();
    let queue = rules.queue(&setup.queue).unwrap_or_default().into_iter().take(QUEUE_SHOWN);
    seat.next = queue.map(|kind| painter.preview(kind, Role::Block)).collect();
    if rules.buttons().has(Button::Hold) {
        seat.hold = Some(match setup.hold.and_then(|letter| rules.kind(letter)) {
            Some(kind) => painter.preview(kind, Role::Block),
            None => painter.nothing(),
        });
    }

    let mut stage = Stage { seats: vec![seat], pointer: true, ..Stage::default() };
    if !state.controls.touch {
        let labels = &state.controls.labels;
        let cursor = ["KeyW", "KeyA", "KeyS", "KeyD"].map(|code| labels.of(code)).concat();
        stage.keys = vec![KeyHint::new(cursor, "Cursor"), KeyHint::new(labels.of("KeyE"), "Paint")];
    }
    stage
}

/// A text box whose text makes an `edit`.
fn line(label: &str, text: &str, edit: fn(String) -> Edit) -> Entry {
    let edit = view::Edit::new(move |text| Message::Edit(edit(text)));
    Entry::new(label, Widget::Line { text: text.into(), edit })
}

fn brushes(lab: &LabScreen, state: &State) -> Block {
    let rules = &lab.work.rules;
    let painter = Painter::new(rules, &state.settings);
    let brush =
        |label: &str, tile| Control::new(label, Message::Brush(tile)).chosen(tile == lab.brush);
    let mut brushes = vec![brush("Garbage", Tile::Garbage), brush("Erase", Tile::Empty)];
    for kind in rules.kinds() {
        let mut control = brush(&rules.piece(kind).letter().to_string(), Tile::Piece(kind));
        control.swatch = Some(painter.preview(kind, Role::Block).squares[0].colour);
        brushes.push(control);
    }
    Block::Buttons(brushes)
}

fn board(lab: &LabScreen, state: &State) -> Vec<Block> {
    let work = &lab.work;
    let rules = &work.rules;
    let error_in =
        |letters: &str| rules.queue(&letters.replace(',', " ")).err().map(words::sentence);
    let queue = line("Queue", &work.queue, Edit::Queue)
        .help("The first pieces' letters, such as TIO. Random pieces follow them.")
        .error(error_in(&work.queue));
    let mut blocks = vec![brushes(lab, state), Block::Entry(queue)];
    if rules.buttons().has(Button::Hold) {
        blocks.push(Block::Entry(line("Hold", &work.hold, Edit::Hold).error(error_in(&work.hold))));
    }
    blocks.push(Block::Buttons(vec![
        Control::new("Clear the board", Message::Edit(Edit::Clear)),
        Control::new("Perfect-clear chance", Message::FindChance).letter('N'),
    ]));
    if let Some(chance) = &lab.chance
        && chance.position == lab.position
    {
        blocks.extend(chance.blocks());
    }
    let choose = |rules| Message::Edit(Edit::Rules(rules));
    blocks.push(rules_list(state.stored.variants.with_builtins(), rules, choose));
    if Goal::Zen.suits(rules) {
        let toggle = Message::Edit(Edit::Weightless(!work.weightless)).into();
        blocks.push(Block::Entry(Entry::new(
            "Gravity",
            Widget::Switch { on: !work.weightless, toggle },
        )));
    }
    blocks
}

fn share(lab: &LabScreen) -> Vec<Block> {
    let work = &lab.work;
    let error = lab.fumen_error.as_ref().map(words::sentence);
    let mut blocks = vec![
        Block::Buttons(vec![
            Control::new("Copy link", Message::Use(Use::Link)).letter('C'),
            Control::new("Copy fumen", Message::Use(Use::Fumen)).letter('M'),
        ]),
        Block::Entry(line("Paste a fumen", &lab.fumen_text, Edit::Fumen).error(error)),
    ];
    if work.pages.len() > 1 {
        let turn = |label, page| Control::new(label, Message::Edit(Edit::Page(page)));
        blocks.push(Block::heading(format!("Page {} of {}", work.page + 1, work.pages.len())));
        blocks.push(Block::Buttons(vec![
            turn("Previous page", work.page.saturating_sub(1)).letter(','),
            turn("Next page", work.page + 1).letter('.'),
        ]));
    }
    let page = &work.pages[work.page];
    // A quiz is shown as the queue, which the player may have changed since.
    if !page.comment.is_empty() && page.quiz().is_none() {
        blocks.push(Block::text(&page.comment));
    }
    blocks
}

fn rules_file(lab: &LabScreen) -> Vec<Block> {
    let work = &lab.work;
    let edit = view::Edit::new(|text| Message::Edit(Edit::RulesText(text)));
    vec![
        rules_editor(&work.rules_text, work.rules_error.as_ref(), edit),
        Block::Buttons(vec![
            Control::new("Keep as a variant", Message::Use(Use::MakeVariant)),
            Control::new("Save as a file", Message::SaveRulesFile),
        ]),
    ]
}
