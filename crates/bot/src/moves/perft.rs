//! Counting sequences of placements, to check a generator and to time it.

use linefall_engine::{Board, Kind};

use super::Generator;

/// How many boards are expanded at a time: enough to fill the lanes, and few enough that their
/// children stay in the cache.
const PARENTS: usize = 32;

/// Replaces the contents of `after` with the board that each placement of `kind` on each of
/// `boards` leaves, once its full rows are gone.
pub fn children(generator: &Generator, boards: &[Board], kind: Kind, after: &mut Vec<Board>) {
    after.clear();
    generator.each(boards, kind, |index, placements| {
        let first = after.len();
        after.resize(first + placements.len(), boards[index]);
        for (board, placement) in after[first..].iter_mut().zip(placements) {
            board.place(placement.piece);
        }
    });
    for board in after {
        board.clear();
    }
}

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
    descend(generator, boards, queue, &mut vec![Vec::new(); queue.len()])
}

fn descend(
    generator: &Generator,
    boards: &[Board],
    queue: &[Kind],
    plies: &mut [Vec<Board>],
) -> u64 {
    match (queue, plies) {
        (&[kind], _) => generator.count(boards, kind),
        (&[kind, ref queue @ ..], [after, plies @ ..]) => {
            let below = |parents| {
                children(generator, parents, kind, after);
                descend(generator, after, queue, plies)
            };
            boards.chunks(PARENTS).map(below).sum()
        }
        _ => boards.len() as u64,
    }
}
