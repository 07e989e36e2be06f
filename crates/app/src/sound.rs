//! The moments that have a sound.

/// Something that the player should hear. What it sounds like is up to the front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    /// The piece moved sideways.
    Move,
    /// The piece rotated.
    Rotate,
    /// The piece came to rest by itself.
    Land,
    /// The piece was hard-dropped.
    Drop,
    /// The piece was put on hold.
    Hold,
    /// This many rows were cleared.
    Clear(u8),
    /// The piece was spun into place.
    Spin,
    /// This many pieces in a row have cleared rows, from 2.
    Combo(u8),
    /// A difficult clear followed another.
    BackToBack,
    /// The board was cleared of everything.
    Perfect,
    /// A new level began.
    Level,
    /// The player sent garbage.
    Attack,
    /// Garbage is on its way to the player.
    Incoming,
    /// Garbage rose.
    Garbage,
    /// A beat of the countdown.
    Count,
    /// The countdown ended.
    Go,
    /// The goal was reached, or the round was won.
    Won,
    /// The game was lost.
    Lost,
    /// The game set a record.
    Record,
    /// The player made a slip, or asked for what cannot be done.
    Fault,
    /// The focus moved in a menu.
    Focus,
    /// Something was chosen in a menu.
    Select,
}
