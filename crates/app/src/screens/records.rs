//! Records, progress, and the history of all games.

use super::{Screen, page, place, tabs};
use crate::action::Do;
use crate::context::Context;
use crate::modes::Mode;
use crate::records::{self, Contest};
use crate::store::{Request, Summary, Value};
use crate::view::{Block, Chart, Control, Input, Row, Tone, View};
use crate::{Effect, words};

const GAMES_A_PAGE: usize = 12;
const GAMES_A_CHART: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Page(usize),
    Contest,
    Export,
    Import,
}

#[derive(Default)]
pub struct Records {
    tab: usize,
    page: usize,
    contest: usize,
}

fn name(game: &Summary) -> String {
    format!("{} · {}", game.title, Mode::title_of(&game.mode))
}

fn row(game: &Summary, cx: &Context) -> Row {
    Row {
        cells: vec![name(game), records::result(game), words::ago(game.played_at, cx.calendar())],
        tone: if game.assisted { Tone::Quiet } else { Tone::Plain },
        controls: vec![Control::new("Watch", Do::WatchStored(game.id.clone()))],
    }
}

/// Each contest with its best game, the last played first.
fn bests(history: &[Summary]) -> Vec<(Contest, &Summary)> {
    let mut bests: Vec<(Contest, &Summary)> = Vec::new();
    for game in history.iter().rev() {
        match bests.iter_mut().find(|(contest, _)| contest.has(game)) {
            Some((contest, best)) if !contest.measure.beats(best, game) => *best = game,
            Some(_) => {}
            None => bests.extend(Contest::of(game).map(|contest| (contest, game))),
        }
    }
    bests
}

impl Records {
    fn history(&self, cx: &Context) -> Vec<Block> {
        let games = cx.history.iter().rev().skip(self.page * GAMES_A_PAGE).take(GAMES_A_PAGE);
        let rows = games.map(|game| row(game, cx)).collect();
        let pages = cx.history.len().div_ceil(GAMES_A_PAGE);
        let total = words::count(cx.history.len() as u64, "game");
        let mut blocks = vec![
            Block::Table(vec!["Game", "Result", "Played"], rows),
            Block::aside(format!("Page {} of {pages}. {total} in all.", self.page + 1)),
        ];
        if pages > 1 {
            let turn = |label, by| Control::new(label, Act::Page((self.page + by) % pages));
            let turns = vec![turn("Newer", pages - 1).key(","), turn("Older", 1).key(".")];
            blocks.push(Block::Buttons(turns));
        }
        blocks
    }

    fn records(&self, cx: &Context) -> Vec<Block> {
        let bests = bests(&cx.history);
        let Some((contest, _)) = bests.get(self.contest) else {
            return vec![Block::aside("No records yet. Finish a game without help to set one.")];
        };
        let names = bests.iter().map(|(_, best)| name(best)).collect();
        let rows = bests.iter().map(|(_, best)| row(best, cx)).collect();
        vec![
            Block::field("Progress in", Input::Choice(names, self.contest), Act::Contest),
            progress(contest, &cx.history),
            Block::Table(vec!["Game", "Best", "Set"], rows),
        ]
    }
}

fn progress(contest: &Contest, history: &[Summary]) -> Block {
    let latest = history.iter().rev().filter(|game| contest.has(game)).take(GAMES_A_CHART);
    let mut games: Vec<_> = latest.collect();
    games.reverse();
    let value = |game: &&Summary| contest.measure.value(game).unwrap_or(0);
    let ends = games.iter().copied().min_by_key(value).zip(games.iter().copied().max_by_key(value));
    let Some((least, most)) = ends.filter(|_| games.len() > 1) else {
        return Block::aside("Play this again to see your progress.");
    };
    let span = value(&most) - value(&least);
    let height =
        |game| if span == 0 { 0.5 } else { (value(game) - value(&least)) as f32 / span as f32 };
    let best = if contest.measure.beats(least, most) { least } else { most };
    let mark = games.iter().position(|game| game.id == best.id).map(|place| (place, "best".into()));
    Block::Chart(Chart {
        title: format!("Your last {} games", games.len()),
        values: games.iter().map(height).collect(),
        bars: Vec::new(),
        scale: [least, most].map(|game| contest.measure.text(game)),
        marks: mark.into_iter().collect(),
    })
}

fn back_up(cx: &Context) -> Vec<Block> {
    let mut buttons = vec![Control::new("Export everything", Act::Export)];
    buttons.extend(cx.in_browser().then(|| Control::new("Import a file", Act::Import)));
    vec![
        Block::text("One file holds your settings and every game."),
        Block::Buttons(buttons),
        Block::aside("An import takes that file or a single replay, and replaces nothing."),
        Block::aside("In a terminal, import with: linefall import FILE"),
    ]
}

impl Screen for Records {
    fn view(&self, cx: &Context) -> View {
        let mut blocks = vec![tabs(["History", "Records", "Back up"], self.tab)];
        blocks.extend(match self.tab {
            0 if cx.history.is_empty() => {
                vec![Block::aside("Every game that you play is kept here.")]
            }
            0 => self.history(cx),
            1 => self.records(cx),
            _ => back_up(cx),
        });
        page("records", "Records", blocks)
    }

    fn act(&mut self, action: Do, value: Option<Value>, cx: &mut Context) {
        match action {
            Do::Pick(tab) => self.tab = tab,
            Do::Records(Act::Page(page)) => self.page = page,
            Do::Records(Act::Contest) => self.contest = place(value).unwrap_or(0),
            Do::Records(Act::Export) => cx.store(Request::ExportAll),
            Do::Records(Act::Import) => cx.effects.push(Effect::ChooseFile),
            _ => {}
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        cx.store(Request::Refresh);
    }

    fn is_menu(&self) -> bool {
        true
    }
}
