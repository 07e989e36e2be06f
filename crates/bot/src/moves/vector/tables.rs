//! A piece's pictures and kicks, restated for sets of positions.
//!
//! A position is the bottom-left corner of the box around a piece's cells. Pictures that differ
//! only by their place in the grid then cover the same cells at the same position.

use linefall_engine::{Kind, Offset, Piece, Rules, Turn};

use super::planes::{Near, Plane};
use crate::moves::Options;

/// How far a row is shifted up, so that a kick either way needs only a left shift.
pub(super) const BIAS: u32 = 4;

/// One offset of a rotation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kick {
    /// The left shift that lines a target row up with a source row shifted by `BIAS`.
    pub shift: u32,
    pub up: isize,
    /// Where the rotated piece fits, in the row that it reaches.
    pub fits: Near,
    /// Where to note that it got there.
    pub arrival: Near,
}

#[derive(Clone, Debug)]
pub(super) struct Turning {
    /// The positions that it starts from.
    pub from: Near,
    pub to: usize,
    pub kicks: Vec<Kick>,
}

/// One picture of a piece.
#[derive(Clone, Debug)]
pub(super) struct Pose {
    /// The piece at position (0, 0).
    pub piece: Piece,
    /// Its cells, as a column and a row from its position.
    pub cells: [(u32, usize); 4],
    height: usize,
    /// Its lowest row with two cells side by side.
    pub pair: Option<usize>,
    /// The columns where it fits between the walls.
    pub open: u16,
    /// The first pose with the same cells.
    pub twin: usize,
    pub turnings: Vec<Turning>,
}

#[derive(Clone, Debug)]
pub(super) struct Tables {
    pub poses: Vec<Pose>,
    /// The position of a new piece.
    pub spawn: (u32, usize),
    /// Whether it then moves down a row, if it can.
    pub drops: bool,
    /// On a stack lower than this, every pose reaches every position near the top of the stack.
    pub open_below: usize,
    /// Rotations that start more than this far above a stack never touch it.
    pub dip: usize,
    /// The most rows that a kick climbs.
    pub climb: usize,
    pub corner_spins: bool,
    pub immobile_spins: bool,
    /// The lowest row that locks out.
    pub limit: usize,
}

fn position(piece: Piece) -> Offset {
    (piece.left(), piece.bottom())
}

impl Pose {
    fn new(rules: &Rules, piece: Piece) -> Option<Self> {
        let (x, y) = position(piece);
        let piece = piece.moved((-x, -y));
        let cells: Vec<_> = piece.cells().map(|cell| (cell.x as u32, cell.y as usize)).collect();
        let right = cells.iter().map(|&(x, _)| x).max()?;
        let mut turnings = Vec::new();
        for turn in Turn::ALL.into_iter().filter(|turn| rules.buttons().has(turn.button())) {
            let turned = rules.turned(piece, turn);
            let kicks = (0..).zip(rules.kicks(piece, turn)).map(|(kick, &offset)| {
                let (right, up) = position(turned.moved(offset));
                let upgrades = rules
                    .continuous()
                    .is_some_and(|family| family.spins.upgrades(turn, kick, offset.1));
                let shift = BIAS.checked_add_signed((-right).into())?;
                let near = |plane| Near::new(plane, turned.rotation().into(), up.into());
                let arrival = near(if upgrades { Plane::Upgraded } else { Plane::Turned })?;
                Some(Kick { shift, up: up.into(), fits: near(Plane::Fits)?, arrival })
            });
            let kicks = kicks.collect::<Option<_>>()?;
            let from = Near::new(Plane::Reached, piece.rotation().into(), 0)?;
            turnings.push(Turning { from, to: turned.rotation().into(), kicks });
        }
        Some(Self {
            piece,
            pair: cells
                .iter()
                .filter(|&&(x, y)| cells.contains(&(x + 1, y)))
                .map(|&(_, y)| y)
                .min(),
            cells: cells.try_into().ok()?,
            height: piece.top() as usize + 1,
            open: rules.board().full_row() >> right,
            twin: 0,
            turnings,
        })
    }

    /// The positions in row `y` where it fits on an empty board.
    #[inline(always)]
    pub fn sky(&self, y: usize) -> u16 {
        if y + self.height <= super::ROWS { self.open } else { 0 }
    }
}

impl Tables {
    /// `None` if the piece does not suit the vector search.
    pub fn new(rules: &Rules, kind: Kind, options: Options) -> Option<Self> {
        let drawn = rules.piece(kind);
        let has_ceiling = rules.board().rows().len() < super::ROWS;
        if has_ceiling || rules.columns() + BIAS as usize > 16 || drawn.centre_column() {
            return None;
        }
        let new = options.spawn(rules, kind);
        let rotations = 0..drawn.pictures().len() as u8;
        let poses = rotations.map(|rotation| Pose::new(rules, rules.rotated(new, rotation)));
        let mut poses = poses.collect::<Option<Vec<_>>>()?;
        for index in 0..poses.len() {
            poses[index].twin = poses.iter().position(|pose| pose.cells == poses[index].cells)?;
        }
        let kicks = poses.iter().flat_map(|pose| &pose.turnings).flat_map(|turn| &turn.kicks);
        let climb = kicks.map(|kick| kick.up).fold(0, isize::max) as usize;
        let dip = dip(&poses);
        let sky = sky(rules, options.entry(rules, &rules.board(), kind)?);
        let spins =
            if options.spins { rules.continuous().map(|family| family.spins) } else { None };
        let immobile_spins = spins.is_some_and(|spins| spins.immobile);
        let corner_spins = spins.is_some() && drawn.corner_spins();
        if let [only] = &mut poses[..]
            && !immobile_spins
            && !corner_spins
        {
            // A piece with one picture that rotates on the spot goes nowhere new.
            let stays = |kick: &Kick| (kick.shift, kick.up) == (BIAS, 0);
            only.turnings.retain(|turning| !turning.kicks.first().is_some_and(stays));
        }
        let locks_out = options.lock_out && rules.continuous().is_some_and(|it| it.lock_out);
        let (x, y) = position(new);
        Some(Self {
            poses,
            spawn: (x as u32, y as usize),
            drops: options.spawn_row.is_none() && rules.continuous().is_some(),
            // Well below the top of the board, which would change the kicks.
            open_below: sky.map_or(0, |sky| (sky.min(super::ROWS / 2) + 1).saturating_sub(dip)),
            dip,
            climb,
            corner_spins,
            immobile_spins,
            limit: if locks_out { rules.rows() } else { super::ROWS },
        })
    }
}

/// The most rows that any kick tried in the open reaches down.
fn dip(poses: &[Pose]) -> usize {
    let mut lowest = 0;
    for pose in poses {
        for turning in &pose.turnings {
            let mut unserved = pose.open << BIAS;
            for kick in &turning.kicks {
                if unserved != 0 {
                    lowest = kick.up.min(lowest);
                }
                unserved &= !(poses[turning.to].open << kick.shift);
            }
        }
    }
    lowest.unsigned_abs()
}

/// The lowest row that `piece` touches as it rotates through its pictures, if it needs no kick.
fn sky(rules: &Rules, mut piece: Piece) -> Option<usize> {
    let mut lowest = piece.bottom();
    for _ in 1..rules.piece(piece.kind()).pictures().len() {
        piece = rules.turn(piece, Turn::Clockwise, &rules.board()).filter(|it| it.kick == 0)?.piece;
        lowest = lowest.min(piece.bottom());
    }
    Some(lowest as usize)
}
