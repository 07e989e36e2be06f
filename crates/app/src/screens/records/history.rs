//! The tab that lists every game.

use std::collections::BTreeSet;

use linefall_engine::matches::{Contest, Verdict};
use linefall_engine::replay::Seat;

use super::Message;
use crate::modes::{Measure, Mode};
use crate::plan::RESTARTED_OPTION;
use crate::progress::YOU;
use crate::route::{Route, Source};
use crate::state::State;
use crate::store::Summary;
use crate::view::{Block, Choice, Control, Entry, Icon, Row, Table, Tone, Widget};
use crate::words;

const GAMES_A_PAGE: usize = 12;

#[derive(Default)]
pub struct HistoryTab {
    pub filter: Filter,
    pub shows_restarts: bool,
    pub page: usize,
}

/// Which games are listed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    Own,
    OtherPeoples,
    /// Those of the mode with this name.
    Mode(String),
    /// Those under rules with this title.
    Rules(String),
}

impl HistoryTab {
    pub fn view(&self, state: &State) -> Vec<Block> {
        if state.history.games().len() == 0 {
            return vec![Block::aside("Every game that you play is kept here.")];
        }
        let games: Vec<&Summary> =
            state.history.games().rev().filter(|game| self.lists(game, state)).collect();
        let pages = games.len().div_ceil(GAMES_A_PAGE).max(1);
        let page = self.page.min(pages - 1);
        let shown = games.iter().skip(page * GAMES_A_PAGE).take(GAMES_A_PAGE);
        let rows = shown.map(|game| row(game, state)).collect();

        let toggle = Message::ShowRestarts(!self.shows_restarts).into();
        let count = words::plural(games.len(), "1 game.", "{n} games.");
        let mut blocks = vec![
            Block::Entry(Entry::new("Show", Widget::List(self.filters(state)))),
            Block::Entry(Entry::new(
                "Restarted games",
                Widget::Switch { on: self.shows_restarts, toggle },
            )),
            Block::Table(Table { columns: vec!["Game", "Result", "Played"], rows }),
        ];
        if pages > 1 {
            blocks.push(Block::aside(format!("{count} Page {} of {pages}.", page + 1)));
            blocks.push(Block::Buttons(vec![
                Control::new("Newer", Message::Page((page + pages - 1) % pages)).letter(','),
                Control::new("Older", Message::Page((page + 1) % pages)).letter('.'),
            ]));
        } else {
            blocks.push(Block::aside(count));
        }
        blocks
    }

    fn lists(&self, game: &Summary, state: &State) -> bool {
        if !self.shows_restarts && game.options.contains_key(RESTARTED_OPTION) {
            return false;
        }
        match &self.filter {
            Filter::All => true,
            Filter::Own => state.history.own_board(game).is_some(),
            Filter::OtherPeoples => state.history.own_board(game).is_none(),
            Filter::Mode(mode) => game.mode == *mode,
            Filter::Rules(title) => game.title == *title,
        }
    }

    fn filters(&self, state: &State) -> Vec<Choice> {
        let choice = |label: &str, filter: Filter| {
            Choice::new(label, filter == self.filter, Message::Filter(filter))
        };
        let mut choices = vec![
            choice("All games", Filter::All),
            choice("Mine", Filter::Own),
            choice("Other people's", Filter::OtherPeoples),
        ];
        let modes: BTreeSet<&str> = state.history.games().map(|game| game.mode.as_str()).collect();
        for mode in modes {
            choices.push(choice(&Mode::title_of(mode), Filter::Mode(mode.into())));
        }
        let titles: BTreeSet<&str> =
            state.history.games().map(|game| game.title.as_str()).collect();
        for title in titles {
            choices.push(choice(&format!("{title} rules"), Filter::Rules(title.into())));
        }
        choices
    }
}

fn row(game: &Summary, state: &State) -> Row {
    let is_own = state.history.own_board(game).is_some();
    let mut title = state.history.title(game);
    if !is_own {
        title = format!("{title} (someone else's)");
    }
    let played = words::ago(game.id.played_at, state.calendar());
    Row {
        cells: vec![title, result(game, state), played],
        tone: if game.assisted || !is_own { Tone::Quiet } else { Tone::Plain },
        controls: vec![
            Control::new("Analyse", Route::review(Source::Stored(game.id))).icon(Icon::Review),
            Control::new("Watch", Route::Watch(Source::Stored(game.id))).icon(Icon::Watch),
            Control::new("Delete", Message::Delete(game.id)).icon(Icon::Delete),
        ],
    }
}

/// How `game` ended, in a few words.
fn result(game: &Summary, state: &State) -> String {
    if game.format.contest != Contest::Solo {
        return round_result(game, state);
    }
    let measure = Mode::stored_as(&game.mode).and_then(|mode| mode.measure);
    let measure = measure.unwrap_or(Measure::Lines).under(game.scored);
    match measure.value(game, 0) {
        Some(value) => measure.text(value),
        None => Measure::Lines.text(game.boards[0].tally.lines.into()),
    }
}

fn round_result(game: &Summary, state: &State) -> String {
    let seats: Vec<&Seat> = game.boards.iter().map(|board| &board.seat).collect();
    let mut names: Vec<String> =
        (0..seats.len()).map(|seat| state.history.name(&seats, seat)).collect();
    match game.verdict {
        Some(Verdict::Won(seat)) => {
            let winner = names.remove(seat);
            let losers: Vec<&str> =
                names.iter().map(|name| if name == YOU { "you" } else { name }).collect();
            format!("{winner} beat {}", losers.join(", "))
        }
        Some(Verdict::Draw) => format!("Drawn: {}", names.join(", ")),
        None => format!("No winner: {}", names.join(", ")),
    }
}
