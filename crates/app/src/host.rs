//! What passes between the app and a front end, apart from the view.

use linefall_engine::Button;

use crate::store::{Reply, Request, Value};
use crate::{Action, Cue};

/// Which kind of front end runs the app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    /// A page, with a pointer, text fields, sound and pads.
    Browser,
    /// A terminal, with keys alone.
    Terminal,
}

/// What the app must know about the front end that runs it.
#[derive(Clone, Debug)]
pub struct Host {
    /// Which kind it is.
    pub front: Front,
    /// Whether it reports key releases. One that does not sends [`Stroke::Tap`].
    pub releases: bool,
    /// The address of the page that shared links open.
    pub site: String,
    /// A random number, from which every game's seed is drawn.
    pub seed: u64,
    /// Reads the calendar, in milliseconds since 1970 began in UTC.
    pub calendar: fn() -> u64,
}

/// A key of the keyboard.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Key {
    /// Where it is, named as in a `KeyboardEvent`'s `code`: `KeyZ`, `Digit1`, `ArrowLeft`, `Space`.
    pub code: String,
    /// What it types, if it types anything.
    pub letter: Option<char>,
    /// Whether Control or Command is down with it.
    pub control: bool,
}

/// What happened to a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// It went down.
    Down,
    /// It is still down, and the system repeats it.
    Repeat,
    /// It came up.
    Up,
    /// It went down or repeated, and its release will not be reported.
    Tap,
}

/// What happened to a finger or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    /// It went down.
    Down,
    /// It moved while down.
    Move,
    /// It came up.
    Up,
}

/// Something that the front end tells the app.
#[derive(Clone, Debug)]
pub enum Event {
    /// A key. If the app does not use it, it is the front end's, for moving the focus.
    Key(Key, Stroke),
    /// A new value for [`Host::releases`], for a terminal that answers late.
    Releases(bool),
    /// The letters on the keys, by their codes.
    Layout(Vec<(String, char)>),
    /// One poll's changes to pads, as `(pad, button, down)` in the standard mapping.
    Pads(Vec<(u8, u8, bool)>),
    /// A [`TouchButton`](crate::view::TouchButton) went down or came up.
    Button(Button, bool),
    /// A finger or mouse, in columns and rows from the bottom left of the first field.
    Pointer(Contact, f32, f32),
    /// Whether the player is now using a touch screen.
    Touch(bool),
    /// Whether the system asks for reduced motion.
    ReducedMotion(bool),
    /// A control was pressed.
    Press(Action),
    /// A field was changed.
    Set(Action, Value),
    /// The player cannot see or steer the game: the focus is lost, or the window is too small.
    Away,
    /// The address has changed to this fragment.
    Route(String),
    /// The player chose or dropped a file.
    File(Vec<u8>),
    /// The answer to an [`Effect::Store`].
    Stored(Reply),
    /// An answer from an [`Effect::Work`].
    Worked(Vec<u8>),
    /// The front end has something to tell the player.
    Tell(String),
}

/// Which way to move the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Up.
    Up,
    /// Down.
    Down,
    /// Left, or less.
    Left,
    /// Right, or more.
    Right,
}

/// Something that the app asks the front end to do.
#[derive(Debug)]
pub enum Effect {
    /// Serve this from storage, in order and off the input path.
    Store(Request),
    /// Give these bytes to [`job::run`](crate::job::run), in order, on another thread.
    Work(Vec<u8>),
    /// Stop all work that has been asked for.
    StopWork,
    /// Play a sound.
    Sound(Cue),
    /// Move the focus, for a pad.
    Focus(Direction),
    /// Press the control that has the focus, for a pad.
    PressFocused,
    /// Put this on the clipboard.
    Copy(String),
    /// Give the player a file with this name.
    Download(String, Vec<u8>),
    /// Ask the player for a file, and send [`Event::File`].
    ChooseFile,
    /// Leave the program.
    Quit,
}
