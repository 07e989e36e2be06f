//! Telling a spin from an ordinary placement.

use crate::{Board, Cell, Rules, Turn, Turned};

/// How a piece came to its place.
///
/// ```
/// # use linefall_engine::family::continuous::Spin;
/// assert!(Spin::None < Spin::Mini && Spin::Mini < Spin::Full);
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    /// No spin.
    #[default]
    None,
    /// A mini spin.
    Mini,
    /// A full spin.
    Full,
}

/// Which fifth kicks make a mini a full spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Upgrade {
    /// All of them.
    Any,
    /// Those that move the piece down.
    Downward,
}

/// Which rotations count as spins.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::family::continuous::{SpinRules, Upgrade};
/// let rules = Rules::builtin("modern")?;
/// let modern = rules.continuous().ok_or("not continuous")?;
/// assert_eq!(modern.spins, SpinRules { fifth_kick: Upgrade::Any, immobile: false });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct SpinRules {
    /// Which fifth kicks make a mini a full spin.
    pub fifth_kick: Upgrade,
    /// Any other rotation that leaves a piece unable to move is a mini.
    pub immobile: bool,
}

impl SpinRules {
    /// Whether kick number `kick` (from 0) of `turn`, which moves `up` rows, upgrades a mini.
    ///
    /// ```
    /// # use linefall_engine::{Rules, Turn};
    /// let rules = Rules::builtin("modern")?;
    /// let modern = rules.continuous().ok_or("not continuous")?;
    /// assert!(modern.spins.upgrades(Turn::Clockwise, 4, -2));
    /// assert!(!modern.spins.upgrades(Turn::Clockwise, 3, -2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn upgrades(self, turn: Turn, kick: u8, up: i8) -> bool {
        turn != Turn::Half && kick == 4 && (self.fifth_kick == Upgrade::Any || up < 0)
    }

    /// Grades a piece that locks where `turned` left it, on `board` as it was before the lock.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules, Turn};
    /// # use linefall_engine::family::continuous::Spin;
    /// let rules = Rules::builtin("modern")?;
    /// let modern = rules.continuous().ok_or("not continuous")?;
    /// let board = *Field::parse(&rules, &[
    ///     "##........",
    ///     "#...######",
    ///     "##.#######",
    /// ])?.board();
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// let upright = rules.rotated(t, 1).moved((-2, -19));
    /// let turned = rules.turn(upright, Turn::Clockwise, &board).ok_or("no room")?;
    /// assert_eq!(modern.spins.grade(&rules, &board, turned), Spin::Full);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(self, rules: &Rules, board: &Board, turned: Turned) -> Spin {
        let Turned { piece, turn, kick, offset } = turned;
        if rules.piece(piece.kind()).corner_spins() {
            let Cell { x, y } = piece.origin();
            // Clockwise from the top left, so rotation n points between corners n and n + 1.
            let corners = [(x, y), (x + 2, y), (x + 2, y - 2), (x, y - 2)]
                .map(|(x, y)| board.is_filled(Cell { x, y }));
            if corners.iter().filter(|&&filled| filled).count() >= 3 {
                let front = usize::from(piece.rotation());
                let faces = corners[front] && corners[(front + 1) % 4];
                let is_full = faces || self.upgrades(turn, kick, offset.1);
                return if is_full { Spin::Full } else { Spin::Mini };
            }
        }
        let steps = [(-1, 0), (1, 0), (0, 1), (0, -1)];
        if self.immobile && !steps.into_iter().any(|step| board.fits(piece.moved(step))) {
            Spin::Mini
        } else {
            Spin::None
        }
    }
}
