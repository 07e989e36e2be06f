//! The console's arithmetic, which mixes binary and decimal.

/// The most that the console's six digits can show.
pub const MOST_SCORE: u64 = 999_999;

/// The level once the line count has become `lines`.
///
/// ```
/// # use linefall_engine::family::console::level_after;
/// assert_eq!(level_after(18, 120), 18);
/// assert_eq!(level_after(18, 130), 19);
/// ```
pub fn level_after(level: u32, lines: u32) -> u32 {
    let target = 16 * (lines / 100) + lines / 10 % 10;
    let rises = lines.is_multiple_of(10) && level.wrapping_sub(target) % 256 >= 128;
    (level + u32::from(rises)) % 256
}

/// The score with the points for `push` rows of soft drop.
pub(super) fn with_soft_drop(score: u64, push: u8) -> u64 {
    if push < 2 {
        return score;
    }
    let ending = score % 100;
    let binary = 16 * (ending / 10) + ending % 10 + u64::from(push) - 1;
    let decimal = 10 * (binary / 16) + binary % 16;
    score - ending + if decimal >= 100 { decimal - decimal % 10 } else { decimal }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn soft_drop_points_match_the_worked_examples() {
        assert_eq!(with_soft_drop(0, 11), 10);
        assert_eq!(with_soft_drop(0, 19), 12);
        assert_eq!(with_soft_drop(1234, 1), 1234);
    }

    #[test]
    fn each_start_level_first_rises_where_the_table_says() {
        let first_rise = |start| (1..).find(|&lines| level_after(start, lines) > start);
        let late = [100, 100, 100, 100, 100, 100, 110, 120, 130, 140];
        let expected = (1..=10).map(|level| 10 * level).chain(late).map(Some);
        assert!((0..20).map(first_rise).eq(expected));
    }
}
