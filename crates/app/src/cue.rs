//! The moments that have a sound.

/// Something that the player should hear. What it sounds like is up to the front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The piece moved sideways.
    Move,
    /// The piece turned.
    Turn,
    /// The piece came to rest by itself.
    Land,
    /// The piece was hard-dropped.
    Drop,
    /// The piece was put on hold.
    Hold,
    /// This many rows cleared. Four and more sound alike.
    Clear(u8),
    /// The piece was spun into place.
    Spin,
    /// A run of clears has reached this length.
    Combo(u8),
    /// The board was cleared of everything.
    Perfect,
    /// A new level began.
    Level,
    /// Garbage rose.
    Garbage,
    /// A beat of the countdown.
    Count,
    /// The countdown ended.
    Go,
    /// The goal was reached.
    Won,
    /// The game was lost.
    Lost,
    /// The player made a slip, or asked for what cannot be done.
    Fault,
    /// The focus moved in a menu.
    Focus,
    /// Something was chosen in a menu.
    Select,
}
