//! The questions that the app asks over any screen.

use super::AppMessage;
use crate::store::Change;
use crate::view::{Block, Control, Dialog, DialogKind};
use crate::words;

pub enum AppDialog {
    /// Shows text that may not have reached the clipboard.
    CopyByHand { text: String, was_refused: bool },
    /// A backup's settings differ from those that the player has chosen here.
    BackupSettings(Vec<Change>),
}

impl AppDialog {
    pub fn view(&self) -> Dialog {
        match self {
            Self::CopyByHand { text, was_refused } => copy_by_hand(text, *was_refused),
            Self::BackupSettings(changes) => backup_settings(changes),
        }
    }
}

fn copy_by_hand(text: &str, was_refused: bool) -> Dialog {
    let explanation = if was_refused {
        "The clipboard was refused. Select this, and copy it yourself."
    } else {
        "Your terminal was asked to copy this. If it did not, select it here."
    };
    let close = Control::new("Close", AppMessage::CloseDialog).escape().primary();
    let blocks =
        vec![Block::text(explanation), Block::Selectable(text.into()), Block::Buttons(vec![close])];
    Dialog::new(DialogKind::Question, "Copy this", blocks)
}

fn backup_settings(changes: &[Change]) -> Dialog {
    let keys: Vec<&str> = changes.iter().take(12).map(|change| change.key.as_str()).collect();
    let blocks = vec![
        Block::text(words::plural(
            changes.len(),
            "One of the backup's settings differs from what you have chosen here.",
            "{n} of the backup's settings differ from what you have chosen here.",
        )),
        Block::aside(keys.join(", ")),
        Block::Buttons(vec![
            Control::new("Keep mine", AppMessage::CloseDialog).escape().primary(),
            Control::new("Use the backup's", AppMessage::TakeBackupSettings).letter('U'),
        ]),
    ];
    Dialog::new(DialogKind::Question, "Which settings?", blocks)
}
