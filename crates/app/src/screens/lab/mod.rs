//! The Lab: paint a board, choose its pieces and rules, and play, inspect or share it.

mod chance;
mod panel;
mod puzzle;
mod work;

use std::mem::{Discriminant, discriminant};

use chance::Chance;
use linefall_engine::fumen::FumenError;
use linefall_engine::{Cell, Rules, Tile};
use work::{Work, WorkError};

use super::Screen;
use super::parts::NOTHING_TO_UNDO;
use crate::host::{Contact, Effect, Key, Point, Stroke};
use crate::job::{Answer, JobId};
use crate::outbox::{Ask, Outbox};
use crate::plan::Plan;
use crate::route::{Position, Route};
use crate::state::State;
use crate::store::UserFile;
use crate::view::{self, Action, Tone, View};

const MOST_UNDOS: usize = 200;

pub struct LabScreen {
    work: Work,
    /// The position of `work`, which is costly to make for a long fumen.
    position: Position,
    undos: Vec<Work>,
    /// The text box that was typed in last. A run of typing in one box is one undo.
    typing_in: Option<Discriminant<Edit>>,
    tab: Tab,
    brush: Tile,
    drag: Option<Drag>,
    /// The cell that the keys paint, once they have been used.
    cursor: Option<Cell>,
    /// The fumen box as it was typed, and what is wrong with it.
    fumen_text: String,
    fumen_error: Option<FumenError>,
    chance: Option<Chance>,
}

/// A pointer that is painting.
#[derive(Clone, Copy)]
struct Drag {
    tile: Tile,
    last: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Board,
    Share,
    Puzzle,
    RulesFile,
}

#[derive(Clone, Debug, PartialEq)]
enum Message {
    Tab(Tab),
    Brush(Tile),
    Edit(Edit),
    Undo,
    Use(Use),
    SaveRulesFile,
    FindChance,
}

impl view::Message for Message {}

/// A change to the work, which can be undone.
#[derive(Clone, Debug, PartialEq)]
enum Edit {
    Rules(Rules),
    RulesText(String),
    Queue(String),
    Hold(String),
    Fumen(String),
    Page(usize),
    Weightless(bool),
    Clear,
}

/// Something that is done with the work, and needs all of it to be valid.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Use {
    Play,
    Inspect,
    Link,
    Fumen,
    MakeVariant,
}

impl LabScreen {
    pub fn new(position: Option<Position>, state: &State) -> Self {
        let draft = match state.stored.lab_draft.as_deref().map(Route::parse) {
            Some(Ok(Route::Lab(draft))) => draft,
            _ => None,
        };
        let position =
            position.or(draft.clone()).unwrap_or_else(|| Position::new(state.last_rules()));
        let work = Work::of(position);
        // A link has covered the player's own work, and Undo brings that back.
        let undos = draft.map(Work::of).into_iter().filter(|draft| *draft != work).collect();
        Self {
            position: work.position(),
            work,
            undos,
            typing_in: None,
            tab: Tab::Board,
            brush: Tile::Garbage,
            drag: None,
            cursor: (!state.in_browser()).then_some(Cell { x: 0, y: 0 }),
            fumen_text: String::new(),
            fumen_error: None,
            chance: None,
        }
    }

    fn remember(&mut self, before: Work) {
        if self.undos.len() == MOST_UNDOS {
            self.undos.remove(0);
        }
        self.undos.push(before);
        self.typing_in = None;
    }

    /// Follows a change to the work, and stores it.
    fn changed(&mut self, outbox: &mut Outbox) {
        if self.work.rules != self.position.rules {
            self.brush = Tile::Garbage;
            self.cursor = self.cursor.map(|cursor| self.clamped(cursor));
        }
        self.position = self.work.position();
        outbox.ask(Ask::Write(UserFile::LabDraft, Some(self.route().address())));
    }

    fn edit(&mut self, edit: Edit, outbox: &mut Outbox) {
        let before = self.work.clone();
        let kind = discriminant(&edit);
        let is_typing = matches!(edit, Edit::RulesText(_) | Edit::Queue(_) | Edit::Hold(_));
        match edit {
            Edit::Rules(rules) => self.work.adopt(rules),
            Edit::RulesText(text) => {
                // Rules that were valid only in passing must not cost the board its columns.
                let is_same_run = self.typing_in == Some(kind);
                if let Some(start) = self.undos.last()
                    && is_same_run
                {
                    self.work = start.clone();
                }
                self.work.type_rules(text);
            }
            Edit::Queue(text) => self.work.queue = text,
            Edit::Hold(text) => self.work.hold = text,
            Edit::Fumen(text) => {
                let is_blank = text.trim().is_empty();
                self.fumen_error = if is_blank { None } else { self.work.read_fumen(&text).err() };
                self.fumen_text = text;
            }
            Edit::Page(page) => self.work.turn_to(page),
            Edit::Weightless(weightless) => self.work.weightless = weightless,
            Edit::Clear => self.work.clear(),
        }
        if self.work == before {
            return;
        }
        if self.typing_in != Some(kind) {
            self.remember(before);
        }
        self.typing_in = is_typing.then_some(kind);
        self.changed(outbox);
    }

    fn undo(&mut self, outbox: &mut Outbox) {
        if let Some(before) = self.undos.pop() {
            self.work = before;
            self.typing_in = None;
            self.fumen_text.clear();
            self.fumen_error = None;
            self.changed(outbox);
        } else {
            outbox.tell(NOTHING_TO_UNDO, Tone::Plain, None);
        }
    }

    fn ask_for(&self, wanted: Use) -> Result<Ask, WorkError> {
        let setup = self.work.checked_setup()?;
        let rules = &self.work.rules;
        Ok(match wanted {
            Use::Play => Ask::Open(Route::Play(Plan::position(rules, setup))),
            Use::Inspect => Ask::Open(Route::Inspector(Position::of(rules.clone(), &setup))),
            Use::Link => Ask::ShareLink(self.route(), "A position in Linefall."),
            Use::Fumen => Ask::Copy(self.work.fumen()?),
            Use::MakeVariant => Ask::MakeVariant(rules.clone()),
        })
    }

    /// Begins to paint at `cell`, and returns with what. Beginning on the brush's own tile rubs out.
    fn dab(&mut self, cell: Cell) -> Tile {
        self.remember(self.work.clone());
        let tile =
            if self.work.field().tile(cell) == self.brush { Tile::Empty } else { self.brush };
        self.work.paint(cell, tile);
        tile
    }

    /// Paints every cell between the last point of `drag` and `to`, since a quick pointer jumps.
    fn drag_to(&mut self, drag: Drag, to: Point) {
        const STEPS: u8 = 64;
        for step in 0..=STEPS {
            let part = f32::from(step) / f32::from(STEPS);
            let x = drag.last.x + (to.x - drag.last.x) * part;
            let y = drag.last.y + (to.y - drag.last.y) * part;
            if let Some(cell) = self.cell_at(Point { x, y }) {
                self.work.paint(cell, drag.tile);
            }
        }
        self.drag = Some(Drag { last: to, ..drag });
    }

    fn cell_at(&self, at: Point) -> Option<Cell> {
        let cell = Cell { x: at.x.floor() as i8, y: at.y.floor() as i8 };
        (self.clamped(cell) == cell).then_some(cell)
    }

    fn clamped(&self, cell: Cell) -> Cell {
        let rules = &self.work.rules;
        Cell {
            x: cell.x.clamp(0, rules.columns() as i8 - 1),
            y: cell.y.clamp(0, rules.rows() as i8 - 1),
        }
    }
}

impl Screen for LabScreen {
    fn route(&self) -> Route {
        Route::Lab(Some(self.position.clone()))
    }

    fn view(&self, state: &State) -> View {
        panel::view(self, state)
    }

    fn update(&mut self, action: &Action, _: &State, outbox: &mut Outbox) {
        let Some(message) = action.read() else { return };
        match message {
            Message::Tab(tab) => self.tab = tab,
            Message::Brush(tile) => self.brush = tile,
            Message::Edit(edit) => self.edit(edit, outbox),
            Message::Undo => self.undo(outbox),
            Message::Use(wanted) => match self.ask_for(wanted) {
                Ok(ask) => outbox.ask(ask),
                Err(error) => outbox.problem(error),
            },
            Message::FindChance => match Chance::ask(&self.work, outbox) {
                Ok(chance) => self.chance = Some(chance),
                Err(error) => outbox.problem(error),
            },
            Message::SaveRulesFile => {
                let bytes = self.work.rules_text.clone().into_bytes();
                outbox.effect(Effect::Download { name: "rules.toml".into(), bytes });
            }
        }
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn worked(&mut self, id: JobId, answer: &Answer, _: &mut Outbox) {
        if let Some(chance) = &mut self.chance {
            chance.answer(id, answer);
        }
    }

    fn work_failed(&mut self, _: &mut Outbox) {
        self.chance = None;
    }

    /// W, A, S and D move a cursor, and E paints under it.
    fn key(&mut self, key: &Key, _: Stroke, _: &State, outbox: &mut Outbox) -> bool {
        if key.control {
            let is_undo = crate::keys::typed_letter(key.letter, &key.code) == Some('z');
            if is_undo {
                self.undo(outbox);
            }
            return is_undo;
        }
        let mut cursor = self.cursor.unwrap_or(Cell { x: 0, y: 0 });
        match key.code.as_str() {
            "KeyW" => cursor.y += 1,
            "KeyA" => cursor.x -= 1,
            "KeyS" => cursor.y -= 1,
            "KeyD" => cursor.x += 1,
            "KeyE" => {
                self.dab(cursor);
                self.changed(outbox);
            }
            _ => return false,
        }
        self.cursor = Some(self.clamped(cursor));
        true
    }

    fn pointer(&mut self, contact: Contact, at: Point, _: &State, outbox: &mut Outbox) {
        match (contact, self.drag) {
            (Contact::Down, _) => {
                if let Some(cell) = self.cell_at(at) {
                    self.drag = Some(Drag { tile: self.dab(cell), last: at });
                    self.cursor = None;
                }
            }
            (Contact::Move, Some(drag)) => self.drag_to(drag, at),
            (Contact::Up | Contact::Cancel, Some(_)) => {
                self.drag = None;
                self.changed(outbox);
            }
            (_, None) => {}
        }
    }
}
