//! Which of a server's leaderboards a game belongs on. The server and the player both ask here.

use linefall_engine::replay::{Player, Replay, Timeline};
use linefall_engine::{ConsoleStart, Goal, Rules};
use linefall_protocol::desk::Ranking;

use super::Category;
use crate::modes::{Measure, Mode};
use crate::plan::{DAY, is_arranged};
use crate::settings::line_caps;
use crate::store::Summary;

/// Whether `mode` has leaderboards: it is timed or scored, and played alone from the start with
/// no help.
pub fn has_leaderboard(mode: &Mode) -> bool {
    mode.measure.is_some()
        && mode.help.is_none()
        && !mode.is_versus()
        && mode.lines_before_speed_up.is_none()
}

/// As in `modern/sprint`, `nes/endless/level-18` or `modern/daily/day-20822`.
pub fn leaderboard_name(category: &Category, rules: &Rules, day: u64) -> String {
    let mut name = format!("{}/{}", category.rules, category.mode.as_str());
    if category.level != *rules.family().levels().start() {
        name += &format!("/level-{}", category.level);
    }
    if let Some(height) = category.height {
        name += &format!("/height-{height}");
    }
    if let Some(cap) = category.line_cap {
        name += &format!("/cap-{cap}");
    }
    if Mode::get(&category.mode).daily {
        name += &format!("/day-{day}");
    }
    name
}

/// Where the solo game in `replay` belongs, or in a sentence why it belongs nowhere. `board` is
/// its board as played, and `date` is now, in milliseconds since 1970 began in UTC.
///
/// The replay may be anyone's, so its own word that it had no help is not enough.
pub fn rank_for_leaderboard(
    replay: &Replay,
    board: &Timeline,
    date: u64,
) -> Result<Ranking, String> {
    const NO_LEADERBOARD: &str = "That kind of game has no leaderboard.";
    let game = Summary::of(replay, std::slice::from_ref(board));
    let category = Category::played_in(&game).or(Err(NO_LEADERBOARD))?;
    let mode = Mode::get(&category.mode);
    let rules = board.game().rules();
    let has_usual_cap =
        mode.takes_cap(rules) && line_caps().any(|(cap, _)| game.goal == Goal::Lines(cap));
    let has_its_goal =
        game.goal == mode.goal || has_usual_cap || matches!(game.goal, Goal::TypeB(_));
    if rules.name().is_none() || !has_leaderboard(&mode) || !mode.suits(rules) || !has_its_goal {
        return Err(NO_LEADERBOARD.into());
    }
    let setup = &board.recording().setup;
    if is_arranged(setup) || setup.lines > 0 || setup.console != ConsoleStart::default() {
        return Err("A game that starts from a chosen position cannot be posted.".into());
    }
    if matches!(game.boards[0].seat.player, Player::Bot(_)) {
        return Err("A bot's game cannot be posted.".into());
    }
    // A game that began before midnight may end after it.
    let today = date / DAY;
    if mode.daily && !(today.saturating_sub(1)..=today).contains(&game.seed) {
        return Err("Only today's daily game, or yesterday's, can be posted.".into());
    }
    let value = category.measure.value(&game, 0).filter(|&value| value > 0);
    Ok(Ranking {
        leaderboard: leaderboard_name(&category, rules, game.seed),
        value: value.ok_or("That game has no result to post.")?,
        least_wins: category.measure == Measure::Fastest,
    })
}

#[cfg(test)]
mod tests {
    use linefall_bot::{Aim, Pilot, Strength};
    use linefall_engine::replay::Note;
    use linefall_engine::{Log, Setup, Time, limits};

    use super::*;

    const TODAY: u64 = 20_000;

    fn rank(mode: &str, setup: Setup) -> Result<String, String> {
        let mut board = Timeline::new(&Rules::builtin("modern").unwrap(), &setup).unwrap();
        Pilot::new(Strength::Skilled, 1).play(
            &mut board,
            Aim::Lines,
            limits::GAME,
            &mut Log::new(),
        );
        let note = Note { mode: mode.into(), played_at: setup.seed * DAY, ..Note::default() };
        let ranking = rank_for_leaderboard(&Replay::new(note, &[&board]), &board, TODAY * DAY)?;
        assert_eq!((ranking.value, ranking.least_wins), (board.game().now().millis(), true));
        Ok(ranking.leaderboard)
    }

    #[test]
    fn a_daily_game_counts_only_on_its_day_and_the_next() {
        let daily =
            |seed| rank("daily", Setup { seed, goal: Goal::Sprint(40), ..Setup::default() });
        assert_eq!(daily(TODAY - 1).unwrap(), "modern/daily/day-19999");
        assert!(daily(TODAY + 1).is_err() && daily(TODAY - 2).is_err());
    }

    #[test]
    fn a_chosen_queue_or_a_shorter_goal_is_refused_whatever_the_note_says() {
        let honest = Setup { goal: Goal::Sprint(20), ..Setup::default() };
        assert_eq!(rank("sprint-20", honest.clone()).unwrap(), "modern/sprint-20");
        assert!(rank("sprint", honest.clone()).is_err());
        assert!(rank("sprint-20", Setup { queue: "IIII".into(), ..honest }).is_err());
    }

    #[test]
    fn a_listed_line_cap_has_its_own_leaderboard_and_a_late_start_has_none() {
        let rank_from = |setup: Setup| {
            let setup = Setup { level: Some(9), ..setup };
            let mut board = Timeline::new(&Rules::builtin("nes").unwrap(), &setup).unwrap();
            let end = Time::from_millis(40_000);
            Pilot::new(Strength::Skilled, 1).play(&mut board, Aim::Score, end, &mut Log::new());
            let note = Note { mode: "endless".into(), ..Note::default() };
            rank_for_leaderboard(&Replay::new(note, &[&board]), &board, 0).map(|it| it.leaderboard)
        };
        let rank = |goal, lines| rank_from(Setup { goal, lines, ..Setup::default() });
        assert_eq!(rank(Goal::Endless, 0).unwrap(), "nes/endless/level-9");
        assert_eq!(rank(Goal::Lines(230), 0).unwrap(), "nes/endless/level-9/cap-230");
        assert!(rank(Goal::Lines(231), 0).is_err() && rank(Goal::Endless, 200).is_err());
        let console = ConsoleStart { generator: Some(0), ..ConsoleStart::default() };
        assert!(rank_from(Setup { console, ..Setup::default() }).unwrap_err().contains("chosen"));
    }

    #[test]
    fn a_game_whose_pieces_were_placed_with_no_keys_is_refused() {
        let setup = Setup { in_turns: true, ..Setup::default() };
        let board = Timeline::new(&Rules::builtin("modern").unwrap(), &setup).unwrap();
        let note = Note { mode: "endless".into(), ..Note::default() };
        let refusal = rank_for_leaderboard(&Replay::new(note, &[&board]), &board, 0).unwrap_err();
        assert!(refusal.contains("no leaderboard"), "{refusal}");
    }
}
