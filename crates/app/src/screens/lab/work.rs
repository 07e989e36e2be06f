//! What is on the Lab's bench. Undo keeps whole copies of it, and its address holds all of it.

use linefall_engine::fumen::{self, FumenError, Page, Quiz};
use linefall_engine::{Cell, Field, Goal, Rules, RulesError, Setup, SetupError, Tile};

use crate::route::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Work {
    /// The last rules that had no error.
    pub rules: Rules,
    /// The rules file as it was typed.
    pub rules_text: String,
    pub rules_error: Option<RulesError>,
    /// Never empty. There are several only when they came from a fumen.
    pub pages: Vec<Page>,
    pub page: usize,
    pub queue: String,
    pub hold: String,
    pub weightless: bool,
}

/// Why the position cannot be played or shared.
#[derive(Debug, thiserror::Error)]
pub enum WorkError {
    #[error("the rules file has an error, at {0}")]
    Rules(RulesError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Fumen(#[from] FumenError),
}

impl Work {
    pub fn of(position: Position) -> Self {
        let rules = position.rules;
        let field = Field::parse(&rules, &position.board).unwrap_or_else(|_| Field::new(&rules));
        let pages = position.fumen.and_then(|text| fumen::read(&text, &rules).ok());
        let pages = pages.unwrap_or_else(|| vec![Page::new(field)]);
        Self {
            rules_error: position.wrong_rules.as_deref().and_then(|text| Rules::parse(text).err()),
            rules_text: position.wrong_rules.unwrap_or_else(|| rules.text().into()),
            rules,
            page: position.page.min(pages.len() - 1),
            pages,
            queue: position.queue,
            hold: position.hold,
            weightless: position.weightless,
        }
    }

    pub fn position(&self) -> Position {
        let is_plain = self.pages == [Page::new(self.field().clone())];
        Position {
            rules: self.rules.clone(),
            wrong_rules: self.rules_error.is_some().then(|| self.rules_text.clone()),
            board: self.field().picture(&self.rules),
            queue: self.queue.clone(),
            hold: self.hold.clone(),
            fumen: if is_plain { None } else { fumen::write(&self.pages, &self.rules).ok() },
            page: self.page,
            weightless: self.weightless,
        }
    }

    /// The setup of a game from here, if all that is on screen is valid.
    pub fn checked_setup(&self) -> Result<Setup, WorkError> {
        if let Some(error) = &self.rules_error {
            return Err(WorkError::Rules(error.clone()));
        }
        let mut setup = self.position().setup();
        if self.weightless && Goal::Zen.suits(&self.rules) {
            setup.goal = Goal::Zen;
        }
        linefall_engine::Game::new(&self.rules, &setup)?;
        Ok(setup)
    }

    pub fn field(&self) -> &Field {
        &self.pages[self.page].field
    }

    pub fn paint(&mut self, cell: Cell, tile: Tile) {
        self.pages[self.page].field.set(cell, tile);
    }

    pub fn clear(&mut self) {
        self.pages = vec![Page::new(Field::new(&self.rules))];
        self.page = 0;
    }

    pub fn type_rules(&mut self, text: String) {
        match Rules::parse(&text) {
            Ok(rules) => self.adopt(rules),
            Err(error) => self.rules_error = Some(error),
        }
        self.rules_text = text;
    }

    /// Changes the rules, and keeps as much of the board as they have room and pieces for.
    pub fn adopt(&mut self, rules: Rules) {
        for page in &mut self.pages {
            page.field = carried_over(&page.field, &self.rules, &rules);
            page.piece = None;
        }
        self.rules_text = rules.text().into();
        self.rules_error = None;
        self.rules = rules;
    }

    pub fn read_fumen(&mut self, text: &str) -> Result<(), FumenError> {
        self.pages = fumen::read(text, &self.rules)?;
        self.turn_to(0);
        Ok(())
    }

    /// Shows a page. Its pieces come from its quiz, or else from the pages that follow.
    pub fn turn_to(&mut self, page: usize) {
        self.page = page.min(self.pages.len() - 1);
        let Quiz { hold, queue } = self.own_pieces();
        self.queue = queue;
        self.hold = hold.map(String::from).unwrap_or_default();
    }

    /// The pieces that the page which is showing gives by itself.
    fn own_pieces(&self) -> Quiz {
        self.pages[self.page].quiz().unwrap_or_else(|| {
            let pieces = self.pages[self.page..].iter().filter_map(|page| page.piece);
            let queue = pieces.map(|piece| self.rules.piece(piece.kind()).letter()).collect();
            Quiz { hold: None, queue }
        })
    }

    /// A fumen that gives what is on screen.
    pub fn fumen(&self) -> Result<String, WorkError> {
        let setup = self.checked_setup()?;
        let kinds = self.rules.queue(&setup.queue)?.into_iter();
        let shown = Quiz {
            hold: setup.hold.map(|letter| letter.to_ascii_uppercase()),
            queue: kinds.map(|kind| self.rules.piece(kind).letter()).collect(),
        };
        if shown == self.own_pieces() {
            return Ok(fumen::write(&self.pages, &self.rules)?);
        }
        // The fumen's own pieces and later pages no longer follow from these.
        let mut page = Page::new(self.field().clone());
        if shown.hold.is_some() || !shown.queue.is_empty() {
            page.comment = shown.to_string();
        }
        Ok(fumen::write(&[page], &self.rules)?)
    }
}

/// `field`, which is under the rules `from`, under the rules `to`.
fn carried_over(field: &Field, from: &Rules, to: &Rules) -> Field {
    let mut carried = Field::new(to);
    for y in 0..field.board().height() {
        for (x, &tile) in field.row(y).iter().enumerate() {
            let tile = match tile {
                Tile::Piece(kind) => {
                    to.kind(from.piece(kind).letter()).map_or(Tile::Garbage, Tile::Piece)
                }
                other => other,
            };
            carried.set(Cell { x: x as i8, y: y as i8 }, tile);
        }
    }
    carried
}
