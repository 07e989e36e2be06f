//! What controls do.

use linefall_engine::Rules;

use crate::modes::Mode;
use crate::play;
use crate::screens::{self, Page};
use crate::settings::Setting;
use crate::store::Id;

/// What a control or field does. A front end hands it back without looking inside.
#[derive(Clone, Debug, PartialEq)]
pub struct Action(pub(crate) Do);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Do {
    Back,
    Home,
    Quit,
    Dismiss,
    Open(Page),
    Set(&'static Setting),
    /// Starts a game at once.
    Start(Rules, &'static Mode),
    /// Goes on with the unfinished game.
    Resume,
    WatchStored(Id),
    /// Picks a tab or an item of the screen that is showing.
    Pick(usize),
    Play(play::Act),
    Watch(screens::watch::Act),
    Lab(screens::lab::Act),
    Inspect(screens::inspector::Act),
    Settings(screens::settings::Act),
    Records(screens::records::Act),
    Review(screens::review::Act),
    Versus(screens::versus::Act),
    Bench(linefall_engine::BenchMove),
}

impl From<Do> for Action {
    fn from(action: Do) -> Self {
        Self(action)
    }
}

macro_rules! wrap {
    ($($variant:ident($inner:ty)),*) => {$(
        impl From<$inner> for Action {
            fn from(inner: $inner) -> Self {
                Self(Do::$variant(inner))
            }
        }
    )*};
}

wrap!(
    Open(Page),
    Play(play::Act),
    Watch(screens::watch::Act),
    Lab(screens::lab::Act),
    Inspect(screens::inspector::Act),
    Settings(screens::settings::Act),
    Records(screens::records::Act),
    Review(screens::review::Act),
    Versus(screens::versus::Act)
);
