//! What passes between the app and a front end, apart from the view.

use linefall_engine::Button;
use linefall_protocol::SocketEvent;

use crate::Sound;
use crate::store::{Reply, Request};
use crate::view::{Action, ResultPicture, StageEvent};

/// Which kind of front end runs the app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    /// A page, with a pointer, sound and pads.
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
    /// The address of the page itself, without a fragment. It is also the server to play
    /// on. A terminal has none, unless it was started with a server's address.
    pub site: Option<String>,
    /// Whether the system has a share sheet for [`Effect::Share`].
    pub share_sheet: bool,
    /// A random number. Every seed and id that the app makes is drawn from it.
    pub seed: u64,
    /// Reads the calendar, in milliseconds since 1970 began in UTC.
    pub calendar: fn() -> u64,
}

/// A key of the keyboard.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Key {
    /// Where it is, named as in a `KeyboardEvent`'s `code`: `KeyZ`, `Digit1`, `ArrowLeft`, `Space`.
    pub code: String,
    /// What it types, if it types anything. Only Shift makes it a capital.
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

/// A pad's button that went down or came up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadChange {
    /// The system's number for the pad.
    pub pad: u8,
    /// The button's number in the standard mapping, where 12 to 15 are up, down, left and right.
    pub button: u8,
    /// Whether it is down now.
    pub down: bool,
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
    /// The system took it, as for a swipe from the edge.
    Cancel,
}

/// A place on the stage, in cells from the bottom left corner of the first field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Columns to the right.
    pub x: f32,
    /// Rows up.
    pub y: f32,
}

/// How an [`Effect::Copy`] or an [`Effect::Share`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// It worked.
    Done,
    /// The system refused. The app then shows the text, to be copied by hand.
    Refused,
    /// There is no way to know, as in a terminal. The app shows the text too.
    Unconfirmed,
    /// The player closed the share sheet.
    Cancelled,
}

/// Names one WebSocket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SocketId(pub u64);

/// What to do with a WebSocket. One that has closed ignores these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketCommand {
    /// Open it, to this `ws` or `wss` address.
    Open(String),
    /// Send this text. It comes only once the socket has opened.
    Send(String),
    /// Close it, once all that was sent has left.
    Close,
}

/// Something that the front end tells the app.
#[derive(Clone, Debug)]
pub enum HostEvent {
    /// A key. Offer the app every key first, unless the player is typing in a text box. A key that
    /// the app uses must do nothing else; any other is the front end's, for moving the focus.
    Key(Key, Stroke),
    /// Releases may have been missed, as they are while Command is down on a Mac.
    ReleaseKeys,
    /// A new value for [`Host::releases`], from a terminal that answers late.
    Releases(bool),
    /// The keys of the player's layout, with the letters that they type.
    Layout(Vec<Key>),
    /// What one poll of the pads found.
    Pads(Vec<PadChange>),
    /// A [`TouchButton`](crate::view::TouchButton) went down or came up.
    TouchButton {
        /// Which one.
        button: Button,
        /// Whether it is down now.
        down: bool,
    },
    /// A finger or a mouse on the stage.
    Pointer(Contact, Point),
    /// Whether the player is now using a touch screen.
    Touch(bool),
    /// Whether the system asks for reduced motion.
    ReducedMotion(bool),
    /// A button was pressed.
    Press(Action),
    /// An [`Entry`](crate::view::Entry) was changed. It is a press that makes no sound.
    Change(Action),
    /// The player cannot see or steer the game: the focus is lost, or the window is too small.
    Away,
    /// The player has come back from elsewhere, where another tab may have stored things.
    Returned,
    /// The player followed a link, with this fragment. It opens on top of what is showing.
    Link(String),
    /// A reload, Back or Forward led to an entry of the browser's history. These are the addresses
    /// that [`Effect::History`] gave for that entry.
    History(Vec<String>),
    /// The player chose or dropped a file.
    File(Vec<u8>),
    /// How the last [`Effect::Copy`] or [`Effect::Share`] ended.
    Delivered(Delivery),
    /// An answer to an [`Effect::Store`].
    Stored(Reply),
    /// An answer from an [`Effect::Work`].
    Worked(Vec<u8>),
    /// The worker has failed, and no job that it was given will be answered.
    WorkFailed,
    /// A socket that an [`Effect::Socket`] opened has done something.
    Socket(SocketId, SocketEvent),
    /// Something went wrong, and this whole sentence says what.
    Problem(String),
    /// Something has worked, and this whole sentence says what.
    Success(String),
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

/// Something to send to a friend.
#[derive(Clone, Debug, PartialEq)]
pub enum Share {
    /// A link, with a sentence that introduces it.
    Link {
        /// The sentence.
        text: String,
        /// The whole address.
        url: String,
    },
    /// A result, to be drawn as a picture. Without a share sheet, it is saved as a file.
    Picture(Box<ResultPicture>),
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
    /// Fetch the code of the later screens, and answer with [`App::add_screens`](crate::App::add_screens).
    FetchScreens,
    /// Play a sound.
    Sound(Sound),
    /// Animate something that has just happened on the stage.
    Animate(StageEvent),
    /// The stack of screens has changed, and these are its addresses, home first. Make the
    /// browser's history hold one entry for each, and stand on the last. It also comes, unchanged,
    /// when the app has not followed a [`HostEvent::History`], as when Back pauses a game.
    History(Vec<String>),
    /// Move the focus, for a pad.
    Focus(Direction),
    /// Press the control that has the focus, for a pad.
    PressFocused,
    /// Put this on the clipboard, and answer with [`HostEvent::Delivered`].
    Copy(String),
    /// Open the share sheet, and answer with [`HostEvent::Delivered`].
    Share(Share),
    /// Give the player a file, and answer with [`HostEvent::Success`] or [`HostEvent::Problem`].
    Download {
        /// The file's name.
        name: String,
        /// What it holds.
        bytes: Vec<u8>,
    },
    /// Ask the player for a file, and send [`HostEvent::File`].
    ChooseFile,
    /// Use a WebSocket, and report what it does with [`HostEvent::Socket`].
    Socket(SocketId, SocketCommand),
    /// Leave the program.
    Quit,
}
