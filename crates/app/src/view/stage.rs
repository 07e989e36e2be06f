//! The boards on screen, and what stands beside them.

use linefall_engine::Button;

use super::{FieldView, Figure, Picture};

/// The boards on screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stage {
    /// Names what is being shown. When it changes, drop every animation. A game and its results
    /// have the same one.
    pub id: StageId,
    /// From one to eight. The player's is first.
    pub seats: Vec<SeatView>,
    /// The round score, in a match.
    pub score: Option<RoundScore>,
    /// The beats that are left before play.
    pub countdown: Option<u8>,
    /// A sentence for the player, such as a lesson's next step.
    pub message: Option<String>,
    /// What the keys do. Where two people play, each seat has its own instead.
    pub keys: Vec<KeyHint>,
    /// Gestures to show on the board, for a player who may not know them.
    pub gestures: Vec<GestureHint>,
    /// Buttons for a touch screen.
    pub touch: Vec<TouchButton>,
    /// Whether a pointer on the stage should send [`HostEvent::Pointer`](crate::HostEvent::Pointer).
    pub pointer: bool,
}

/// Names a game on the stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageId(pub u64);

/// How a match stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundScore {
    /// The rounds that each seat has won.
    pub wins: Vec<u8>,
    /// The rounds that win the match.
    pub first_to: u8,
}

/// One player's field and all that goes with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeatView {
    /// Whose it is, when there are several.
    pub name: Option<String>,
    /// The field.
    pub field: FieldView,
    /// The hold box, if the rules have one. Its picture may have no squares.
    pub hold: Option<Picture>,
    /// The coming pieces.
    pub next: Vec<Picture>,
    /// How many of each piece have been dealt, where players expect to see it.
    pub dealt: Vec<Dealt>,
    /// The live figures, most important first.
    pub figures: Vec<Figure>,
    /// This player's own keys, where two people play.
    pub keys: Vec<KeyHint>,
    /// Whether it has topped out.
    pub out: bool,
}

/// How often one kind of piece has been dealt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dealt {
    /// The piece.
    pub picture: Picture,
    /// How often.
    pub count: u32,
}

/// A key, and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyHint {
    /// The key's label, such as `Space` or `←`.
    pub key: String,
    /// What it does, in a word or two.
    pub does: &'static str,
    /// Whether it is down now, in a replay.
    pub down: bool,
}

impl KeyHint {
    pub(crate) fn new(key: impl Into<String>, does: &'static str) -> Self {
        Self { key: key.into(), does, down: false }
    }
}

/// A game button on a touch screen. It sends
/// [`HostEvent::TouchButton`](crate::HostEvent::TouchButton).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TouchButton {
    /// Which.
    pub button: Button,
    /// Its name.
    pub label: &'static str,
}

/// What a finger can do on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gesture {
    /// A drag to the left or right.
    DragSideways,
    /// A tap.
    Tap,
    /// A slow drag down.
    DragDown,
    /// A quick flick down.
    FlickDown,
    /// A flick up.
    FlickUp,
}

/// A gesture, and what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GestureHint {
    /// The gesture, to be drawn.
    pub gesture: Gesture,
    /// The whole hint, such as `Tap to rotate`.
    pub text: &'static str,
}
