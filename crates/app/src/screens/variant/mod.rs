//! The editor of a variant: a form, a piece painter and the file itself. Every change is saved.

mod form;

use std::mem::discriminant;

use linefall_engine::{Game, Log, Rgb, Rules, RulesError, Setup, Time};

use super::Screen;
use super::parts::{NOTHING_TO_UNDO, page, rules_editor, tabs};
use crate::draw;
use crate::host::{Effect, Key, Stroke};
use crate::keys::typed_letter;
use crate::modes::ModeId;
use crate::outbox::{Ask, Outbox};
use crate::plan::Plan;
use crate::route::Route;
use crate::rulesets::{Document, Drawing, Kicks, Number, Variant};
use crate::state::State;
use crate::store::UserFile;
use crate::view::{self, Action, Block, Control, Icon, ScreenKind, Stage, Tone, View};
use crate::words;

const MOST_UNDOS: usize = 200;
/// By this time a game of any family has its first piece.
const FIRST_PIECE: Time = Time::from_millis(40);

pub struct VariantScreen {
    name: String,
    text: String,
    /// The rules of `text`, or what is wrong with it.
    rules: Result<Rules, RulesError>,
    /// The board follows these while `text` has an error.
    last_valid: Option<Rules>,
    undos: Vec<String>,
    /// A run of changes to one entry is one undo.
    last_edit: Option<Edit>,
    tab: Tab,
    /// The place of the piece that is being painted.
    piece: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Game,
    Pieces,
    File,
}

#[derive(Clone, Debug, PartialEq)]
enum Message {
    Tab(Tab),
    Piece(usize),
    Edit(Edit),
    Undo,
    Use(Use),
    SaveFile,
    Delete,
}

impl view::Message for Message {}

/// A change to the file.
#[derive(Clone, Debug, PartialEq)]
enum Edit {
    Text(String),
    Title(String),
    Number(Number, i64),
    Kicks(Kicks),
    Drawing(Drawing),
    Colour(Rgb),
    AddPiece,
    RemovePiece,
}

/// Something that needs the rules to be valid.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Use {
    Play,
    Modes,
    Link,
}

impl Edit {
    /// Whether it only goes on with `last`, as typing and dragging do.
    fn continues(&self, last: &Self) -> bool {
        match (self, last) {
            (Self::Number(number, _), Self::Number(other, _)) => number == other,
            (Self::Text(_) | Self::Title(_), _) => discriminant(self) == discriminant(last),
            _ => false,
        }
    }
}

impl VariantScreen {
    pub fn new(variant: &Variant) -> Self {
        Self {
            name: variant.name.clone(),
            text: variant.text.clone(),
            rules: variant.rules.clone(),
            last_valid: variant.rules.clone().ok(),
            undos: Vec::new(),
            last_edit: None,
            tab: Tab::Game,
            piece: 0,
        }
    }

    fn edit(&mut self, edit: Edit, outbox: &mut Outbox) {
        let is_same_run = self.last_edit.as_ref().is_some_and(|last| edit.continues(last));
        if !is_same_run {
            if self.undos.len() == MOST_UNDOS {
                self.undos.remove(0);
            }
            self.undos.push(self.text.clone());
        }
        // A slider scales from where its drag began, so that passing through a low value rounds nothing.
        let start = self.undos.last().cloned().unwrap_or_default();
        if let Some(text) = self.edited(&start, &edit) {
            self.set_text(text, outbox);
        }
        self.last_edit = Some(edit);
    }

    fn edited(&mut self, text: &str, edit: &Edit) -> Option<String> {
        if let Edit::Text(text) = edit {
            return Some(text.clone());
        }
        let mut document = Document::parse(text)?;
        let changes_shape = matches!(edit, Edit::Drawing(_) | Edit::AddPiece);
        let kicks = if changes_shape { document.kicks() } else { None };
        match edit {
            Edit::Text(_) => {}
            Edit::Title(title) => document.set_title(title),
            Edit::Number(number, value) => document.set_number(number, *value),
            Edit::Kicks(kicks) => document.set_kicks(*kicks),
            Edit::Drawing(drawing) => document.set_drawing(self.piece, drawing),
            Edit::Colour(colour) => document.set_colour(self.piece, *colour),
            Edit::AddPiece => {
                document.add_piece(form::colour_for_piece(document.piece_count()));
                self.piece = document.piece_count().saturating_sub(1);
            }
            Edit::RemovePiece => document.remove_piece(self.piece),
        }
        // Which table of kicks suits a piece depends on its size.
        if let Some(kicks) = kicks
            && document.kicks() != Some(kicks)
        {
            document.set_kicks(kicks);
        }
        Some(document.to_string())
    }

    fn set_text(&mut self, text: String, outbox: &mut Outbox) {
        self.rules = Rules::parse(&text);
        if let Ok(rules) = &self.rules {
            self.last_valid = Some(rules.clone());
        }
        if let Some(document) = Document::parse(&text) {
            self.piece = self.piece.min(document.piece_count().saturating_sub(1));
        }
        self.text = text;
        outbox.ask(Ask::Write(self.file(), Some(self.text.clone())));
    }

    fn file(&self) -> UserFile {
        UserFile::Variant(self.name.clone())
    }

    fn undo(&mut self, outbox: &mut Outbox) {
        self.last_edit = None;
        match self.undos.pop() {
            Some(text) => self.set_text(text, outbox),
            None => outbox.tell(NOTHING_TO_UNDO, Tone::Plain, None),
        }
    }

    fn use_rules(&self, wanted: Use, outbox: &mut Outbox) {
        let rules = match &self.rules {
            Ok(rules) => rules.clone(),
            Err(error) => {
                return outbox.problem(format!("The rules file has an error, at {error}"));
            }
        };
        outbox.ask(match wanted {
            Use::Play => Ask::Open(Route::Play(Plan::of_mode(&rules, &ModeId::ENDLESS))),
            Use::Modes => Ask::Open(Route::Modes(rules)),
            Use::Link => Ask::ShareLink(Route::Modes(rules), "Try my variant of Linefall."),
        });
    }

    fn delete(&self, outbox: &mut Outbox) {
        outbox.ask(Ask::Write(self.file(), None));
        outbox.ask(Ask::Back);
        let undo = Control::new("Undo", Ask::Write(self.file(), Some(self.text.clone())));
        outbox.tell("The variant is deleted.", Tone::Good, Some(undo.icon(Icon::Undo).letter('Z')));
    }

    /// A game that has just begun with the piece that is being painted.
    fn stage(&self, state: &State) -> Option<Stage> {
        let rules = self.last_valid.as_ref()?;
        let kinds = rules.kinds().cycle().skip(self.piece).take(rules.previews() + 1);
        let queue = kinds.map(|kind| rules.piece(kind).letter()).collect();
        let mut game = Game::new(rules, &Setup { queue, ..Setup::default() }).ok()?;
        game.advance(FIRST_PIECE, &mut Log::new());
        let mut seat = draw::seat(&game, state);
        seat.dealt.clear();
        Some(Stage { seats: vec![seat], ..Stage::default() })
    }

    fn tab_blocks(&self, state: &State) -> Vec<Block> {
        let error = self.rules.as_ref().err();
        if self.tab == Tab::File {
            let edit = view::Edit::new(|text| Message::Edit(Edit::Text(text)));
            return vec![rules_editor(&self.text, error, edit), keeping()];
        }
        let mut blocks = Vec::new();
        blocks.extend(error.map(|error| Block::Text(words::sentence(error), Tone::Bad)));
        match Document::parse(&self.text) {
            Some(document) if self.tab == Tab::Game => {
                blocks.extend(form::game(&document));
                blocks.push(keeping());
            }
            Some(document) => {
                blocks.extend(form::pieces(&document, self.piece, self.rules.as_ref().ok(), state));
            }
            None => blocks.push(Block::aside("Mend the file, or undo, and the form will be back.")),
        }
        blocks
    }
}

fn keeping() -> Block {
    Block::Buttons(vec![
        Control::new("Share", Message::Use(Use::Link)).icon(Icon::Share).letter('C'),
        Control::new("Save as a file", Message::SaveFile).letter('F'),
        Control::new("Delete", Message::Delete).icon(Icon::Delete),
    ])
}

impl Screen for VariantScreen {
    fn route(&self) -> Route {
        Route::Variant(self.name.clone())
    }

    fn view(&self, state: &State) -> View {
        let tab = |label, tab| Control::new(label, Message::Tab(tab)).chosen(tab == self.tab);
        let mut blocks = vec![
            tabs(vec![
                tab("Game", Tab::Game),
                tab("Pieces", Tab::Pieces),
                tab("Rules file", Tab::File),
            ]),
            Block::Buttons(vec![
                Control::new("Play", Message::Use(Use::Play))
                    .icon(Icon::Play)
                    .letter('P')
                    .primary(),
                Control::new("Modes", Message::Use(Use::Modes)).letter('M'),
                Control::new("Undo", Message::Undo).icon(Icon::Undo).letter('U'),
            ]),
        ];
        blocks.extend(self.tab_blocks(state));
        let title = self.last_valid.as_ref().map_or(self.name.as_str(), Rules::title);
        View {
            stage: self.stage(state),
            ..page(ScreenKind::Variant, format!("Edit: {title}"), blocks)
        }
    }

    fn update(&mut self, action: &Action, _: &State, outbox: &mut Outbox) {
        let Some(message) = action.read() else { return };
        match message {
            Message::Tab(tab) => self.tab = tab,
            Message::Piece(piece) => self.piece = piece,
            Message::Edit(edit) => self.edit(edit, outbox),
            Message::Undo => self.undo(outbox),
            Message::Use(wanted) => self.use_rules(wanted, outbox),
            Message::SaveFile => {
                let name = format!("{}.toml", self.name);
                outbox.effect(Effect::Download { name, bytes: self.text.clone().into_bytes() });
            }
            Message::Delete => self.delete(outbox),
        }
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn key(&mut self, key: &Key, _: Stroke, _: &State, outbox: &mut Outbox) -> bool {
        let is_undo = key.control && typed_letter(key.letter, &key.code) == Some('z');
        if is_undo {
            self.undo(outbox);
        }
        is_undo
    }
}
