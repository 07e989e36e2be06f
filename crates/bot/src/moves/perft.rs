//! Counting sequences of placements, to check a generator and to time it.

use fearless_simd::dispatch;
use linefall_engine::{Board, Kind};

use super::Generator;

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
        let boards = std::mem::take(&mut waiting[depth - 1]);
        nodes += descend(generator, &boards, &queue[depth..], &mut waiting[depth..]);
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
            let level = generator.level();
            let mut nodes = 0;
            generator.each(boards, kind, |index, mut placements| {
                while !placements.is_empty() {
                    let room = BATCH - children.len();
                    let (now, later) = placements.split_at(placements.len().min(room));
                    let pieces = now.iter().map(|placement| &placement.piece);
                    dispatch!(level, _ => boards[index].branch(pieces, children));
                    if children.len() == BATCH {
                        nodes += descend(generator, children, queue, waiting);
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
