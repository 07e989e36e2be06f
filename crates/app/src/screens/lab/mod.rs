//! The Lab: paint a board, choose its pieces and rules, and play, inspect or share it.

mod panel;

use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Cell, Field, Game, Rules, RulesError, Setup, SetupError, Tile, fumen};

use super::inspector::Inspector;
use super::{Screen, place};
use crate::action::Do;
use crate::context::{Context, builtin_rules};
use crate::play::{Plan, Session};
use crate::store::Value;
use crate::view::View;
use crate::{Contact, Effect, Key, Stroke, link};

const MOST_UNDOS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Brush(Tile),
    Rules,
    Queue,
    Hold,
    Fumen,
    Page(usize),
    Code,
    Undo,
    Clear,
    Play,
    Inspect,
    Link,
    CopyFumen,
    SaveRules,
}

pub struct Lab {
    rules: Rules,
    /// Never empty. There are several only when they came from a fumen.
    pages: Vec<fumen::Page>,
    page: usize,
    queue: String,
    hold: Option<char>,
    undos: Vec<(Vec<fumen::Page>, usize)>,
    tab: usize,
    brush: Tile,
    /// What the pointer is painting, while it is down.
    stroke: Option<Tile>,
    /// The cell that the keys paint, once they have been used.
    cursor: Option<Cell>,
    /// The rules file as typed, which may be wrong.
    code: String,
    code_error: Option<RulesError>,
    /// The fumen as typed, and what is wrong with it.
    fumen: (String, Option<fumen::FumenError>),
    inspect_at_once: bool,
}

impl Lab {
    pub fn new(rules: Rules) -> Self {
        Self {
            pages: vec![fumen::Page::new(Field::new(&rules))],
            page: 0,
            queue: String::new(),
            hold: None,
            undos: Vec::new(),
            tab: 0,
            brush: Tile::Garbage,
            stroke: None,
            cursor: None,
            code: rules.text().into(),
            code_error: None,
            fumen: (String::new(), None),
            inspect_at_once: false,
            rules,
        }
    }

    pub fn with(rules: Rules, setup: &Setup, inspect_at_once: bool) -> Result<Self, SetupError> {
        Game::new(&rules, setup)?;
        let pages = vec![fumen::Page::new(Field::parse(&rules, &setup.board)?)];
        let queue = setup.queue.clone();
        Ok(Self { pages, queue, hold: setup.hold, inspect_at_once, ..Self::new(rules) })
    }

    fn field(&self) -> &Field {
        &self.pages[self.page].field
    }

    fn setup(&self) -> Setup {
        let hold = self.hold.filter(|_| self.rules.buttons().has(linefall_engine::Button::Hold));
        let board = self.field().picture(&self.rules);
        Setup { board, queue: self.queue.clone(), hold, ..Setup::default() }
    }

    /// The link that opens this position. A player's own rules travel inside an empty replay.
    fn route(&self) -> Result<String, SetupError> {
        let setup = self.setup();
        let timeline = Timeline::new(&self.rules, &setup)?;
        let Some(name) = self.rules.name() else {
            return Ok(format!(
                "#/lab?r={}",
                link::encode(&Replay::new(Note::default(), &[&timeline]))
            ));
        };
        let board = setup.board.join("/").replace('#', "x");
        let hold = setup.hold.map(String::from).unwrap_or_default();
        let parts = [("board", board), ("queue", setup.queue.replace(' ', "")), ("hold", hold)];
        let parts = parts.into_iter().filter(|(_, value)| !value.is_empty());
        Ok(parts.fold(format!("#/lab?rules={name}"), |route, (key, value)| {
            format!("{route}&{key}={value}")
        }))
    }

    fn remember(&mut self) {
        if self.undos.len() == MOST_UNDOS {
            self.undos.remove(0);
        }
        self.undos.push((self.pages.clone(), self.page));
    }

    /// Changes the rules, and keeps as much of the board as they have room and pieces for.
    fn adopt(&mut self, rules: Rules) {
        let carry = |page: &mut fumen::Page| {
            let mut field = Field::new(&rules);
            for y in 0..page.field.board().height() {
                for (x, &tile) in (0..).zip(page.field.row(y)) {
                    let cell = Cell { x, y: y as i8 };
                    let Tile::Piece(kind) = tile else {
                        field.set(cell, tile);
                        continue;
                    };
                    let same = rules.kind(self.rules.piece(kind).letter());
                    field.set(cell, same.map_or(Tile::Garbage, Tile::Piece));
                }
            }
            (page.field, page.piece) = (field, None);
        };
        self.pages
            .iter_mut()
            .chain(self.undos.iter_mut().flat_map(|(pages, _)| pages))
            .for_each(carry);
        (self.rules, self.brush, self.cursor) = (rules, Tile::Garbage, None);
    }

    fn read_fumen(&mut self, text: String) {
        let read = (!text.trim().is_empty()).then(|| fumen::read(&text, &self.rules));
        self.fumen = (text, None);
        match read {
            Some(Ok(pages)) => {
                self.remember();
                self.pages = pages;
                self.turn_to(0);
            }
            Some(Err(error)) => self.fumen.1 = Some(error),
            None => {}
        }
    }

    /// Shows a page, and takes the pieces from its quiz, or else from the pages that follow.
    fn turn_to(&mut self, page: usize) {
        self.page = page.min(self.pages.len() - 1);
        let pieces = self.pages[self.page..].iter().filter_map(|page| page.piece);
        let letters = pieces.map(|piece| self.rules.piece(piece.kind()).letter()).collect();
        let quiz = self.pages[self.page].quiz();
        (self.queue, self.hold) = quiz.map_or((letters, None), |quiz| (quiz.queue, quiz.hold));
    }

    fn fumen_pages(&self) -> Vec<fumen::Page> {
        let mut pages = self.pages.clone();
        if let [page] = &mut pages[..]
            && !self.queue.is_empty()
            && (page.quiz().is_some() || (page.comment.is_empty() && page.piece.is_none()))
        {
            let queue = self.queue.replace(' ', "").to_ascii_uppercase();
            page.comment = fumen::Quiz { hold: self.hold, queue }.to_string();
        }
        pages
    }

    /// Begins a stroke at `cell`. One that begins on its own colour rubs out.
    fn dab(&mut self, cell: Cell) -> Tile {
        self.remember();
        let under = self.field().row(cell.y as usize)[cell.x as usize];
        let tile = if under == self.brush { Tile::Empty } else { self.brush };
        self.pages[self.page].field.set(cell, tile);
        tile
    }

    fn type_in(&mut self, act: Act, text: String) {
        match act {
            Act::Queue => self.queue = text,
            Act::Hold => self.hold = text.trim().chars().last().map(|c| c.to_ascii_uppercase()),
            Act::Fumen => self.read_fumen(text),
            _ => {
                self.code_error = Rules::parse(&text).map(|rules| self.adopt(rules)).err();
                self.code = text;
            }
        }
    }
}

impl Screen for Lab {
    fn view(&self, cx: &Context) -> View {
        panel::view(self, cx)
    }

    fn act(&mut self, action: Do, value: Option<Value>, cx: &mut Context) {
        let (act, value) = match (action, value) {
            (Do::Pick(tab), _) => return self.tab = tab,
            (Do::Lab(act), Some(Value::Text(text))) => return self.type_in(act, text),
            (Do::Lab(act), value) => (act, value),
            _ => return,
        };
        match act {
            Act::Brush(tile) => self.brush = tile,
            Act::Rules => {
                if let Some(rules) = place(value).and_then(|place| builtin_rules().nth(place)) {
                    (self.code, self.code_error) = (rules.text().into(), None);
                    self.adopt(rules);
                }
            }
            Act::Page(page) => self.turn_to(page),
            Act::Undo => {
                if let Some(before) = self.undos.pop() {
                    (self.pages, self.page) = before;
                }
            }
            Act::Clear => {
                self.remember();
                (self.pages, self.page) = (vec![fumen::Page::new(Field::new(&self.rules))], 0);
            }
            Act::Play => Session::start(Plan::position(self.rules.clone(), self.setup()), cx),
            Act::Inspect => Inspector::open(&self.rules, self.setup(), cx),
            Act::Link => match self.route() {
                Ok(route) => cx.share(&route),
                Err(error) => cx.tell(error),
            },
            Act::CopyFumen => cx.copy_fumen(&self.fumen_pages(), &self.rules),
            Act::SaveRules => {
                cx.effects.push(Effect::Download("rules.toml".into(), self.code.clone().into()));
            }
            Act::Queue | Act::Hold | Act::Fumen | Act::Code => {}
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        if self.inspect_at_once {
            Inspector::open(&self.rules, self.setup(), cx);
        }
    }

    /// W, A, S and D move a cursor, and E paints under it.
    fn key(&mut self, key: &Key, _: Stroke, _: &mut Context) -> bool {
        let Cell { x, y } = self.cursor.unwrap_or(Cell { x: 0, y: 0 });
        let (x, y) = match key.code.as_str() {
            "KeyW" => (x, y + 1),
            "KeyA" => (x - 1, y),
            "KeyS" => (x, y - 1),
            "KeyD" => (x + 1, y),
            "KeyE" => {
                self.dab(Cell { x, y });
                (x, y)
            }
            _ => return false,
        };
        let (right, top) = (self.rules.columns() as i8 - 1, self.rules.rows() as i8 - 1);
        self.cursor = Some(Cell { x: x.clamp(0, right), y: y.clamp(0, top) });
        true
    }

    fn pointer(&mut self, contact: Contact, (x, y): (f32, f32), _: &mut Context) {
        let (columns, rows) = (self.rules.columns() as f32, self.rules.rows() as f32);
        let inside = (0.0..columns).contains(&x) && (0.0..rows).contains(&y);
        let cell = Cell { x: x as i8, y: y as i8 };
        match (contact, self.stroke) {
            (Contact::Down, _) if inside => {
                (self.stroke, self.cursor) = (Some(self.dab(cell)), None)
            }
            (Contact::Move, Some(tile)) if inside => self.pages[self.page].field.set(cell, tile),
            (Contact::Up, _) => self.stroke = None,
            _ => {}
        }
    }
}
