//! The panel beside the analysis board.

use linefall_app::view::{Analysis, Control, Grade, Graded, PieceBar, Slider, Tone};
use linefall_engine::Rgb;
use ratatui::layout::Rect;

use super::Sheet;
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::colours::{AMBER, RED, TEAL, VIOLET, ink};
use crate::terminal::draw::text;

/// The remarks keep this many rows, so that the buttons stand still from piece to piece.
const REMARK_ROWS: u16 = 5;
const ORANGE: Rgb = Rgb::new(0xF2_83_3A);

fn colour(grade: Grade) -> Rgb {
    match grade {
        Grade::Best => TEAL,
        Grade::Good => VIOLET,
        Grade::Inaccuracy => AMBER,
        Grade::Mistake => ORANGE,
        Grade::Blunder => RED,
    }
}

/// What stands under a bar, for those who cannot tell its colour.
fn sign(bar: &PieceBar) -> &'static str {
    match bar.grade {
        Some(Grade::Blunder) => "X",
        Some(Grade::Mistake) => "?",
        _ if bar.has_fault => "·",
        _ => "",
    }
}

/// The buttons of `all`, each with its grade's name and colour.
fn named(all: &[Graded]) -> Vec<Control> {
    let name = |Graded { control, grade }: &Graded| Control {
        label: format!("{} {}", control.label, grade.name().to_lowercase()),
        swatch: Some(colour(*grade)),
        ..control.clone()
    };
    all.iter().map(name).collect()
}

impl Sheet<'_> {
    pub(super) fn analysis(&mut self, analysis: &Analysis) {
        if !analysis.players.is_empty() {
            self.tabs(&analysis.players);
        }
        match (&analysis.progress, analysis.accuracy) {
            (Some(progress), _) => self.meter(&progress.label, progress.done),
            (None, Some(accuracy)) => self.heading(&format!("Accuracy {accuracy}%")),
            (None, None) => {}
        }
        self.graph(&analysis.bars, &analysis.piece);
        let line = self.grow(1);
        text::left(&mut self.buffer, line, &analysis.piece.text, self.look.tone(Tone::Strong));
        text::right(&mut self.buffer, line, "← → Step", self.look.quiet());
        self.spare_gap();
        self.tabs(&named(&analysis.moves));

        self.spare_gap();
        let top = self.height();
        for remark in &analysis.remarks {
            self.paragraph(&remark.text, remark.tone);
        }
        self.grow((top + REMARK_ROWS).saturating_sub(self.height()));
        self.buttons(&analysis.actions);
        self.gap();
        self.buttons(&named(&analysis.counts));
        self.spare_gap();
        self.paragraph(&analysis.basis, Tone::Quiet);
    }

    /// How good the position was after each piece, in the colour of that piece's grade.
    fn graph(&mut self, bars: &[PieceBar], piece: &Slider) {
        let rows = if self.has_boxes() { 4 } else { 2 };
        let area = self.grow(rows + 1);
        let columns = bars.len().min(area.width.into());
        for x in 0..columns {
            let shown = &bars[x * bars.len() / columns..(x + 1) * bars.len() / columns];
            let Some(worst) = shown.iter().max_by_key(|bar| (bar.grade, bar.has_fault)) else {
                continue;
            };
            let Some(grade) = worst.grade else { continue };
            let column: Rect = area.after(x as u16).first(1);
            self.chart_column(column.upper(rows), worst.height, colour(grade));
            text::left(&mut self.buffer, column.row(rows), sign(worst), ink(colour(grade)));
        }
        let cursor = piece.value as usize * columns / (piece.most as usize + 1);
        let cursor = area.row(rows).after(cursor as u16);
        text::left(&mut self.buffer, cursor, "▴", self.look.tone(Tone::Strong));
    }
}
