//! What a front end shows. It gives meaning, not pixels.
//!
//! A screen is a [`Stage`] of boards, a [`Page`], or both side by side, and may have a [`Dialog`]
//! over it. The front end lays these out, and moves the focus among their controls.

mod action;
mod analysis;
mod blocks;
mod control;
mod entry;
mod events;
mod field;
mod figure;
mod guide;
mod pages;
mod room;
mod stage;
mod style;

pub(crate) use action::Message;
pub use action::{Action, Edit};
pub use analysis::{Analysis, Grade, Graded, PieceBar};
pub use blocks::{
    Block, Captioned, CellGrid, Chart, ChartMark, Column, GridCell, Meter, Row, Table, Tone,
};
pub(crate) use control::Trigger;
pub use control::{Art, Card, Control, Icon, Shortcut};
pub use entry::{Choice, Entry, Slider, Tick, Widget};
pub use events::{BoardEvent, Clear, StageEvent};
pub use field::{FieldView, Incoming, Picture, Role, Skin, Square};
pub use figure::{Amount, Figure, Rank, Stat};
pub use guide::{
    ChapterLink, Diagram, DiagramCell, DiagramLabel, DiagramPoint, Guide, GuidePart, Language,
    Listing, LiveBoard, Paint, Span, SpanStyle,
};
pub use pages::{
    Achievement, Comparison, Daily, Home, Marks, Medal, Mood, NextMark, Page, Remark,
    ResultPicture, Results, Side,
};
pub use room::{Invite, Readiness, Room, RoomMember};
pub use stage::{
    Dealt, Gesture, GestureHint, KeyHint, RoundScore, SeatView, Stage, StageId, TouchButton,
};
pub use style::{Music, Style, Theme, Tune};

/// One whole screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// Which screen it is.
    pub kind: ScreenKind,
    /// Differs for each screen that is opened. When it changes, or a dialog opens or closes, the
    /// focus goes to the primary control. A new screen starts at its top.
    pub visit: u64,
    /// The heading. The home screen shows the game's logo in its place.
    pub title: String,
    /// Controls beside the heading, such as Back or Pause.
    pub bar: Vec<Control>,
    /// The boards.
    pub stage: Option<Stage>,
    /// The page, or the panel beside the stage.
    pub page: Page,
    /// A dialog over the rest.
    pub dialog: Option<Dialog>,
    /// Things that the player must be told, oldest first.
    pub notices: Vec<Notice>,
    /// A lasting warning, such as that nothing is being saved.
    pub warning: Option<String>,
    /// What a screen reader should say now.
    pub announcement: String,
    /// Whether the keys are steering a piece, so that no control should take the focus by itself.
    pub playing: bool,
    /// How far the landscape's journey has come: from 0 at dawn to 1 at night. Menus have none.
    pub journey: Option<f32>,
    /// The music that should be playing.
    pub music: Option<Music>,
    /// The player's choices of look and sound.
    pub style: Style,
}

impl View {
    /// The controls that can be pressed now: a dialog's if there is one, else all the others.
    pub fn controls(&self) -> Vec<&Control> {
        let mut controls = Vec::new();
        if let Some(dialog) = &self.dialog {
            controls.extend(dialog.blocks.iter().flat_map(Block::controls));
        } else {
            controls.extend(self.page.controls());
            controls.extend(&self.bar);
        }
        for notice in &self.notices {
            controls.extend(&notice.offer);
            controls.push(&notice.dismiss);
        }
        controls
    }
}

/// The screens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScreenKind {
    /// Storage has not opened yet, or a stored game is being read.
    #[default]
    Loading,
    /// The first screen.
    Home,
    /// Every ruleset and variant.
    Rulesets,
    /// One ruleset's modes.
    Modes,
    /// The choice of an opponent.
    Versus,
    /// The ways to learn.
    Learn,
    /// A page of the guide to how the game is built.
    Guide,
    /// The first lesson.
    Lesson,
    /// The JavaScript article's test bench.
    Bench,
    /// A game: ready, in play or paused.
    Game,
    /// What came of a game.
    Results,
    /// The replay viewer.
    Watch,
    /// The analysis board.
    Review,
    /// The player's habits, or their blunders.
    Habits,
    /// The list of lessons.
    Course,
    /// The kinds of puzzle.
    Puzzles,
    /// The list of openers.
    Openers,
    /// A puzzle, a lesson or an opener that is being played.
    Drill,
    /// Progress, achievements, history and backups.
    Records,
    /// The ways to play online, and the wait for an opponent.
    Online,
    /// An online room, between its matches.
    Room,
    /// A server's best games.
    Leaderboard,
    /// The settings.
    Settings,
    /// The board editor.
    Lab,
    /// The editor of a player's own rules.
    Variant,
    /// A game that moves a frame at a time.
    Inspector,
}

impl ScreenKind {
    /// Its name in lower case, for a stylesheet or a test.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A box over the screen. Nothing behind it can be pressed.
#[derive(Clone, Debug, PartialEq)]
pub struct Dialog {
    /// What it is for.
    pub kind: DialogKind,
    /// Its heading.
    pub title: String,
    /// What it holds.
    pub blocks: Vec<Block>,
    /// What a click outside its controls does, if anything.
    pub backdrop: Option<Action>,
}

/// What a dialog is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogKind {
    /// A game waits to start. Its board should stay in plain view.
    Ready,
    /// A game is paused.
    Paused,
    /// The player must choose or read something.
    Question,
}

impl Dialog {
    pub(crate) fn new(kind: DialogKind, title: impl Into<String>, blocks: Vec<Block>) -> Self {
        Self { kind, title: title.into(), blocks, backdrop: None }
    }
}

/// Something that the player is told, in a corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// Whole sentences.
    pub text: String,
    /// [`Tone::Good`] for a success, and [`Tone::Bad`] for a problem.
    pub tone: Tone,
    /// Something to do about it, such as Undo.
    pub offer: Option<Control>,
    /// Puts it away.
    pub dismiss: Control,
}
