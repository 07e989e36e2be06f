//! A position in the search, and what a placement does to it.

use linefall_engine::family::continuous::{Chain, Clear, Continuous};
use linefall_engine::{Board, Kind, Piece, Rules, Time};

use super::Aim;
use crate::Sight;
use crate::moves::Placement;

/// The points that are worth as much as a row of attack.
pub(crate) const POINTS_A_ROW: f32 = 300.0;

/// The state between two pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub board: Board,
    pub hand: Hand,
    pub chain: Chain,
    /// The garbage that still waits.
    pub incoming: u8,
    /// The garbage that has entered during the search. Its holes are unknown, so it is not drawn
    /// on the board: it only brings the top nearer.
    pub risen: u8,
    /// The lines or junk rows that end the game, if the aim is to end it.
    pub left: Option<u8>,
}

/// The held piece, and how far along the queue play has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hand {
    pub hold: Option<Kind>,
    pub next: u8,
}

/// What stays the same throughout one search.
#[expect(dead_code)]
pub(crate) struct Scene<'a> {
    pub rules: &'a Rules,
    pub family: &'a Continuous,
    pub aim: Aim,
    /// The falling piece, then the previews.
    pub queue: Vec<Kind>,
    pub bag: &'a [Kind],
    now: Time,
    pub start: Position,
}

impl<'a> Scene<'a> {
    pub fn new(rules: &'a Rules, sight: &'a Sight, aim: Aim) -> Option<Self> {
        let narrow = |count: u32| u8::try_from(count).unwrap_or(u8::MAX);
        let left = match aim {
            Aim::Lines => Some(sight.lines_left.map_or(u8::MAX, narrow)),
            Aim::Dig => Some(sight.junk),
            _ => None,
        };
        let start = Position {
            board: sight.board(rules),
            hand: Hand { hold: sight.hold, next: 0 },
            chain: sight.chain,
            incoming: narrow(sight.incoming),
            risen: 0,
            left: left.filter(|&left| left > 0),
        };
        Some(Self {
            rules,
            family: rules.continuous()?,
            aim,
            queue: [sight.piece.kind].iter().chain(&sight.previews).copied().collect(),
            bag: &sight.bag,
            now: Time::from_millis(sight.millis.into()),
            start,
        })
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
        let after = |taken: u8, hold| Hand { hold, next: hand.next + taken };
        match hand.hold {
            _ if !hold => Some((falling, after(1, hand.hold))),
            Some(held) => Some((held, after(1, Some(falling)))),
            None => Some((*self.queue.get(usize::from(hand.next) + 1)?, after(2, Some(falling)))),
        }
    }

    /// Locks `placement` in `position`, whose hand has already given the piece.
    #[inline(always)]
    pub fn play(&self, position: &mut Position, placement: Placement) -> Played {
        let Placement { piece, spin } = placement;
        let before = position.chain;
        let board = &mut position.board;
        let tucked = self.aim == Aim::Lines && is_under_cover(board, piece);
        board.place(piece);
        let touched = board.rows().get(piece.bottom() as usize..=piece.top() as usize);
        let mut clear = Clear { lines: 0, spin, perfect: false };
        let mut attack = 0;
        if touched.is_some_and(|rows| rows.contains(&board.full_row())) {
            let rows = board.clear();
            clear.lines = rows.len();
            clear.perfect = position.risen == 0 && board.is_empty();
            attack = self.family.attack(before, clear, self.now).total();
            position.incoming = u16::from(position.incoming).saturating_sub(attack) as u8;
            position.left = position.left.map(|left| match self.aim {
                Aim::Dig => left - rows.iter().filter(|&y| y < left.into()).count() as u8,
                _ => left.saturating_sub(clear.lines),
            });
        }
        let visible = self.rules.rows().saturating_sub(position.risen.into());
        let locks_out = self.family.locks_out(piece, visible);
        if clear.lines == 0 {
            let entering = position.incoming.min(self.family.garbage.rows_a_piece);
            position.incoming -= entering;
            position.risen += entering;
        }
        position.chain = self.family.chain_after(before, clear);
        let gain = match self.aim {
            Aim::Attack => attack.into(),
            Aim::Score => self.family.points(before, clear, 1) as f32 / POINTS_A_ROW,
            // A tuck or a spin takes about as long as placing another piece.
            Aim::Lines => -1.0 - f32::from(tucked),
            Aim::Dig => -1.0,
            Aim::Survive => 0.0,
        };
        Played { clear, attack, gain, locks_out }
    }

    /// Whether the next piece cannot enter. If it is unseen, any kind that cannot counts.
    pub fn is_blocked(&self, position: &Position) -> bool {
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
#[expect(dead_code)]
pub(crate) struct Played {
    pub clear: Clear,
    pub attack: u16,
    /// What it is worth to the aim, at once.
    pub gain: f32,
    pub locks_out: bool,
}

/// Whether a block lies anywhere above `piece`, so that no plain drop takes it there.
pub(crate) fn is_under_cover(board: &Board, piece: Piece) -> bool {
    piece.cells().any(|cell| {
        let above = board.rows().iter().skip(cell.y as usize);
        above.fold(0, |all, row| all | row) >> cell.x & 1 == 1
    })
}
