//! Text that the player must copy by hand, such as a link.
//!
//! In a frame, a long link would be cut into lines with borders between them, and could be taller
//! than the window. So its dialog is printed on the normal screen, where it stays one line.

use linefall_app::view::{Block, View};

/// The lines to print in place of a frame, if the view's dialog holds text to select.
pub fn of(view: &View) -> Option<Vec<String>> {
    let dialog = view.dialog.as_ref()?;
    if !dialog.blocks.iter().any(|block| matches!(block, Block::Selectable(_))) {
        return None;
    }
    let mut paragraphs = vec![dialog.title.clone()];
    for block in &dialog.blocks {
        if let Block::Text(text, _) | Block::Selectable(text) = block {
            paragraphs.push(text.clone());
        }
    }
    let mut keys = Vec::new();
    for control in dialog.blocks.iter().flat_map(Block::controls) {
        if let Some(shortcut) = &control.shortcut {
            keys.push(format!("{}: {}", shortcut.label, control.label));
        }
    }
    paragraphs.push(keys.join("   "));

    let text = paragraphs.join("\n\n");
    Some(text.lines().map(|line| line.replace(char::is_control, " ")).collect())
}
