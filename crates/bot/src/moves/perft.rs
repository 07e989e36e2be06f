//! Counting sequences of placements, to check a generator and to time it.

use fearless_simd::dispatch;
use linefall_engine::{Board, Kind};

use super::{Generator, Placement};

/// How many boards of one depth are searched together: a multiple of any processor's lanes, and
/// few enough to stay in its nearest cache.
const BATCH: usize = 128;

/// The number of ways to place all of `queue` in order, summed over `boards`.
///
/// Two ways that leave the same board both count. The last piece is counted but not played.
///
/// ```
/// use linefall_bot::moves::{Generator, Options, perft};
/// use linefall_engine::Rules;
///
/// let rules = Rules::builtin("modern")?;
/// let generator = Generator::with(&rules, Options::PERFT);
/// assert_eq!(perft(&generator, &[rules.board()], &rules.queue("IOL")?), 5266);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn perft(generator: &Generator, boards: &[Board], queue: &[Kind]) -> u64 {
    let mut waiting = vec![Vec::new(); queue.len()];
    let mut nodes = descend(generator, boards, queue, &mut waiting);
    for depth in 1..queue.len() {
        let mut boards = std::mem::take(&mut waiting[depth - 1]);
        nodes += descend(generator, cleared(&mut boards), &queue[depth..], &mut waiting[depth..]);
    }
    nodes
}

/// Counts below `boards`, but for the last few boards of each depth, which are left `waiting`.
fn descend(
    generator: &Generator,
    boards: &[Board],
    queue: &[Kind],
    waiting: &mut [Vec<Board>],
) -> u64 {
    match (queue, waiting) {
        (&[kind], _) => generator.count(boards, kind),
        (&[kind, ref queue @ ..], [children, waiting @ ..]) => {
            let (level, mut nodes) = (generator.level(), 0);
            generator.each(boards, kind, |index, mut placements| {
                while !placements.is_empty() {
                    let room = BATCH - children.len();
                    let (now, later) = placements.split_at(placements.len().min(room));
                    dispatch!(level, _ => place(&boards[index], now, children));
                    if children.len() == BATCH {
                        nodes += descend(
                            generator,
                            dispatch!(level, _ => cleared(children)),
                            queue,
                            waiting,
                        );
                        children.clear();
                    }
                    placements = later;
                }
            });
            nodes
        }
        _ => boards.len() as u64,
    }
}

/// Adds a copy of `board` with each of `placements` on it to `children`.
#[inline(always)]
fn place(board: &Board, placements: &[Placement], children: &mut Vec<Board>) {
    let first = children.len();
    children.extend(placements.iter().map(|_| *board));
    for (child, placement) in children[first..].iter_mut().zip(placements) {
        child.place(placement.piece);
    }
}

#[inline(always)]
fn cleared(boards: &mut [Board]) -> &[Board] {
    for board in &mut *boards {
        board.clear();
    }
    boards
}
