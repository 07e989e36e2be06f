//! The placements of a new piece.

use linefall_engine::{Board, Kind, Rules};

use super::Placement;

/// Finds the placements of a new piece. Build one for a ruleset, and keep it.
///
/// ```
/// use linefall_bot::moves::Generator;
/// use linefall_engine::Rules;
///
/// let rules = Rules::builtin("modern")?;
/// let mut found = Vec::new();
/// let t = rules.kind('T').expect("modern has a T");
/// Generator::new(&rules).placements(&rules.board(), t, &mut found);
/// assert_eq!(found.len(), 34);
/// # Ok::<(), linefall_engine::RulesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    rules: Rules,
}

impl Generator {
    /// A generator for pieces that enter as they do in play.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone() }
    }

    /// Replaces the contents of `found` with every placement of a new piece of `kind`, but for
    /// those that would lock out. There is none if the piece is blocked as it enters.
    pub fn placements(&self, board: &Board, kind: Kind, found: &mut Vec<Placement>) {
        found.clear();
        let rules = &self.rules;
        let Some(from) = super::entry(rules, board, kind) else { return };
        found.extend(super::placements(rules, board, from).into_iter().filter(|placement| {
            !rules
                .continuous()
                .is_some_and(|family| family.locks_out(placement.piece, rules.rows()))
        }));
    }

    /// Calls `visit` with the index and the placements of each of `boards`, in any order.
    ///
    /// This is the fastest way to search many boards that want the same piece.
    pub fn each(&self, boards: &[Board], kind: Kind, mut visit: impl FnMut(usize, &[Placement])) {
        let mut found = Vec::new();
        for (index, board) in boards.iter().enumerate() {
            self.placements(board, kind, &mut found);
            visit(index, &found);
        }
    }
}
