//! A position in the search, and what a placement does to it.

use linefall_engine::family::continuous::{Chain, Clear, Continuous, Pressure};
use linefall_engine::{Board, Kind, Rules, Time};

use super::Aim;
use super::features::Prized;
use crate::moves::{Placement, is_under_cover};
use crate::{Choice, Sight};

/// The points that are worth as much as a row of attack.
pub(crate) const POINTS_A_ROW: f32 = 300.0;

/// With fewer rows than this above the stack, every piece costs something.
const SAFE_ROOM: i32 = 9;
/// The same in versus, where the weights have learned what height costs.
const SAFE_ROOM_IN_VERSUS: i32 = 6;

/// The search looks no further ahead than this, however many pieces it is shown.
const MOST_PREVIEWS: usize = 24;

/// The state between two pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub board: Board,
    /// The board's height, which is too slow to measure each time.
    pub height: u8,
    pub hand: Hand,
    pub chain: Chain,
    pub pressure: Pressure,
    /// The garbage that still waits.
    pub incoming: u8,
    /// The garbage that has entered during the search. Its holes are unknown, so it is not drawn
    /// on the board: it only brings the top nearer.
    pub risen: u8,
    /// The lines or garbage rows that end the game, if the aim is to end it.
    pub left: Option<u8>,
}

/// The held piece, and how far along the queue play has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hand {
    pub hold: Option<Kind>,
    pub next: u8,
}

/// What stays the same throughout one search.
pub(crate) struct Scene<'a> {
    pub rules: &'a Rules,
    pub family: &'a Continuous,
    pub aim: Aim,
    /// Whether a row of attack stands in for its points, under [`Aim::Score`].
    scores_attack: bool,
    /// The falling piece, then the previews.
    pub queue: Vec<Kind>,
    pub bag: &'a [Kind],
    pub prized: Prized,
    /// The lowest row that a new piece takes up.
    entry_row: i32,
    now: Time,
    pub start: Position,
}

impl<'a> Scene<'a> {
    pub fn new(rules: &'a Rules, sight: &'a Sight, aim: Aim) -> Option<Self> {
        let narrow = |count: u32| u8::try_from(count).unwrap_or(u8::MAX);
        let left = match aim {
            Aim::Lines => sight.lines_left.map(narrow),
            Aim::Dig => Some(sight.garbage_rows),
            _ => None,
        };
        let board = sight.board(rules);
        let start = Position {
            board,
            height: board.height() as u8,
            hand: Hand { hold: sight.hold, next: 0 },
            chain: sight.chain,
            pressure: sight.pressure,
            incoming: narrow(sight.incoming),
            risen: 0,
            left: left.filter(|&left| left > 0),
        };
        let mut queue = vec![sight.piece.kind];
        queue.extend(sight.previews.iter().take(MOST_PREVIEWS));
        Some(Self {
            rules,
            family: rules.continuous()?,
            aim,
            scores_attack: false,
            queue,
            bag: &sight.bag,
            prized: Prized::of(rules)?,
            entry_row: rules.kinds().map(|kind| rules.spawn(kind).bottom()).min()?.into(),
            now: Time::from_millis(sight.millis.into()),
            start,
        })
    }

    /// A scene in which to judge a person's play. The bot saves its attack up for one blow, so by
    /// its measure most T-spins come too soon. Here a row counts the same whenever it is sent.
    pub fn steady(rules: &'a Rules, sight: &'a Sight, aim: Aim) -> Option<Self> {
        let scene = Self::new(rules, sight, aim.steady())?;
        Some(Self { scores_attack: aim == Aim::Attack, ..scene })
    }

    /// How many placements can be made with both pieces to choose from in sight.
    pub fn depth(&self) -> usize {
        let fills_hold = self.family.hold && self.start.hand.hold.is_none();
        (self.queue.len() - usize::from(fills_hold)).max(1)
    }

    /// The kind that is placed after pressing hold or not, and the hand that is left.
    #[inline]
    pub fn draw(&self, hand: Hand, hold: bool) -> Option<(Kind, Hand)> {
        let falling = *self.queue.get(usize::from(hand.next))?;
        if !hold {
            return Some((falling, Hand { next: hand.next + 1, ..hand }));
        }
        if let Some(held) = hand.hold {
            return Some((held, Hand { hold: Some(falling), next: hand.next + 1 }));
        }
        let following = *self.queue.get(usize::from(hand.next) + 1)?;
        Some((following, Hand { hold: Some(falling), next: hand.next + 2 }))
    }

    /// The position after `choice`, unless its piece is unseen.
    pub fn after(&self, mut position: Position, choice: Choice) -> Option<(Position, Played)> {
        position.hand = self.draw(position.hand, choice.hold)?.1;
        let played = self.play(&mut position, choice.placement(self.rules));
        Some((position, played))
    }

    /// Locks `placement` in `position`, whose hand has already given the piece.
    #[inline(always)]
    pub fn play(&self, position: &mut Position, placement: Placement) -> Played {
        let Placement { piece, spin } = placement;
        let before = position.chain;
        let Position { left, incoming, pressure, .. } = *position;
        let board = &mut position.board;
        let is_slow = self.aim == Aim::Lines && is_under_cover(board, piece);
        let rows = board.lock(piece);
        position.height = position.height.max(piece.top() as u8 + 1);
        let mut clear = Clear { lines: 0, spin, perfect: false };
        let mut attack = 0;
        let visible = self.rules.rows().saturating_sub(position.risen.into());
        if !rows.is_empty() {
            position.height = board.height() as u8;
            clear.lines = rows.len();
            clear.perfect = position.risen == 0 && position.height == 0;
            attack = self.family.attack(before, clear, self.now).total();
            position.incoming = u16::from(position.incoming).saturating_sub(attack) as u8;
            position.left = left.map(|left| match self.aim {
                Aim::Dig => left - rows.iter().filter(|&y| y < left.into()).count() as u8,
                _ => left.saturating_sub(clear.lines),
            });
        } else {
            let entering = position.incoming.min(self.family.garbage.rows_a_piece);
            position.incoming -= entering;
            position.risen += entering;
        }
        position.chain = self.family.chain_after(before, clear);
        position.pressure = pressure.after(attack);
        let height = f32::from(position.height);
        let gain = match self.aim {
            Aim::Attack => harm(attack.saturating_sub(incoming.into()), pressure),
            Aim::Score if self.scores_attack => f32::from(attack),
            Aim::Score => self.family.points(before, clear, 1) as f32 / POINTS_A_ROW,
            // A tuck or a spin takes about as long as placing another piece.
            Aim::Lines => -f32::from(is_slow) - 0.5 * spoiled_rows(position) - 0.03 * height,
            Aim::Dig => 3.0 * f32::from(left.unwrap_or(0) - position.left.unwrap_or(0)),
            Aim::Survive => -0.2 * height,
        };
        // The search expects no slips, so it must be told to fear the top.
        let safe = if self.aim == Aim::Attack { SAFE_ROOM_IN_VERSUS } else { SAFE_ROOM };
        let peril = (safe - self.room(position)).max(0) as f32;
        let gain = gain - 0.02 * peril * peril;
        Played { gain, locks_out: self.family.locks_out(piece, visible) }
    }

    /// The visible rows above the stack.
    #[inline]
    pub fn room(&self, position: &Position) -> i32 {
        self.rules.rows() as i32 - i32::from(position.height) - i32::from(position.risen)
    }

    /// Whether the next piece cannot enter. If it is unseen, any kind that cannot counts.
    #[inline(always)]
    pub fn is_blocked(&self, position: &Position) -> bool {
        i32::from(position.height) + i32::from(position.risen) > self.entry_row
            && self.is_blocked_at_the_top(position)
    }

    #[cold]
    fn is_blocked_at_the_top(&self, position: &Position) -> bool {
        let lift = position.risen.min(self.rules.rows() as u8 + 1) as i8;
        let blocks = |kind| !position.board.fits(self.rules.spawn(kind).moved((0, -lift)));
        match self.queue.get(usize::from(position.hand.next)) {
            Some(&kind) => blocks(kind),
            None => self.rules.kinds().any(blocks),
        }
    }
}

/// What one placement did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Played {
    /// What it is worth to the aim, at once.
    pub gain: f32,
    pub locks_out: bool,
}

/// What sending so many `rows` does to an opponent who is under `pressure`, beyond what they
/// expected. The figures come from games of the bot against itself.
#[inline]
fn harm(rows: u16, pressure: Pressure) -> f32 {
    // Each attack brings a hole of its own to dig down to.
    let hole = if rows > 0 { 0.25 } else { 0.0 };
    // The fuller a board is, the more each row hurts, and the more a quiet piece helps.
    // The first rows of a large attack fill it for the rest.
    let fullness = pressure.rows() + f32::from(rows.saturating_sub(4)) / 2.0;
    let row = 0.55 + 0.085 * fullness;
    let respite = 0.055 * pressure.rows();
    hole + f32::from(rows) * row - respite
}

/// How many rows have a covered gap.
#[inline]
fn spoiled_rows(position: &Position) -> f32 {
    let mut above = 0;
    let mut count = 0;
    for &row in position.board.rows()[..position.height.into()].iter().rev() {
        count += u8::from(above & !row != 0);
        above |= row;
    }
    count.into()
}
