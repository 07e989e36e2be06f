//! The tab for backups, and for files that were set aside.

use super::Message;
use crate::outbox::Ask;
use crate::state::State;
use crate::store::Request;
use crate::view::{Block, Control, Row, Table, Tone};

pub fn view(state: &State) -> Vec<Block> {
    let mut blocks = vec![Block::text(
        "One file holds every game, your settings and your variants. \
         The browser and the terminal both read it.",
    )];
    if state.stored.evictable {
        let text = "This browser has not promised to keep your games, and may clear them if you \
            stay away for a week. Install Linefall as an app, or keep a backup.";
        blocks.push(Block::Text(text.into(), Tone::Bad));
    }
    let mut buttons =
        vec![Control::new("Export everything", Ask::Store(Request::Export)).letter('E')];
    if state.in_browser() {
        buttons.push(Control::new("Import a file", Message::Import).letter('I'));
    }
    blocks.push(Block::Buttons(buttons));
    blocks.push(Block::aside(if state.in_browser() {
        "An import takes a backup, a replay or a rules file, and replaces nothing without asking."
    } else {
        "To import a backup or a replay, run: linefall import FILE"
    }));

    if !state.stored.set_aside.is_empty() {
        let row = |name: &String| Row {
            cells: vec![name.clone()],
            controls: vec![Control::new(
                "Download",
                Ask::Store(Request::ReadSetAside(name.clone())),
            )],
            ..Row::default()
        };
        let rows = state.stored.set_aside.iter().map(row).collect();
        blocks.push(Block::heading("Files that could not be read"));
        blocks.push(Block::Table(Table { columns: vec!["File"], rows }));
    }
    blocks
}
