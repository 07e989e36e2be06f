//! What is said of a result: its heading, its one number, and how it compares.

use linefall_engine::matches::{Contest, Verdict};
use linefall_engine::{Game, Match, Outcome};

use super::ResultsScreen;
use crate::draw::figures;
use crate::modes::Measure;
use crate::plan::Opponent;
use crate::progress::{self, Attempt, Category, NoRecord, Standing, YOU, best_of};
use crate::screens::replays;
use crate::state::State;
use crate::store::Summary;
use crate::view::{
    Amount, Comparison, Figure, Medal, Mood, Rank, Remark, Results, Side, Stat, Tone,
};
use crate::words;

pub fn report(screen: &ResultsScreen, state: &State) -> Results {
    let mut results = Results::default();
    if screen.summary.format.contest == Contest::Solo {
        describe_ending(&mut results, screen.own_board(state).game(), screen);
        describe_race(&mut results, screen, state);
    } else {
        describe_round(&mut results, screen, state);
    }
    if screen.source.id().is_some() {
        describe_record(&mut results, screen, state);
    }
    results
}

fn remark(results: &mut Results, text: impl Into<String>, tone: Tone) {
    results.remarks.push(Remark { text: text.into(), tone });
}

fn describe_ending(results: &mut Results, game: &Game, screen: &ResultsScreen) {
    let (heading, mood) = match game.outcome() {
        Some(Outcome::Won) => ("Finished", Mood::Won),
        Some(Outcome::Lost) => ("Game over", Mood::Lost),
        Some(Outcome::Limit) => ("That is as long as a game can be", Mood::Won),
        None => ("Game ended", Mood::Neutral),
    };
    results.heading = heading.into();
    results.mood = mood;

    let measure = screen.again.mode.measure.unwrap_or(Measure::Score).under(screen.summary.scored);
    let headline = match measure.value(&screen.summary, 0) {
        Some(value) => Figure::new(measure.stat(), measure.amount(value)),
        // A race that was not finished has only its progress to show.
        None => {
            figures::solo(game).into_iter().find(|it| it.stat != Stat::Grade).expect("it has lines")
        }
    };
    results.headline = Some(headline.rank(Rank::Main));
}

fn describe_race(results: &mut Results, screen: &ResultsScreen, state: &State) {
    let Some(ghost) = &screen.ghost else { return };
    let ours = Standing::of(screen.own_board(state).game(), &screen.again.mode);
    let theirs = Standing::of(ghost.game(), &screen.again.mode);
    let (our_text, their_text) = (ours.text(), theirs.text());
    if ours.beats(theirs) {
        remark(
            results,
            format!("You beat the ghost: {our_text} against {their_text}."),
            Tone::Good,
        );
    } else if theirs.beats(ours) {
        remark(results, format!("The ghost wins: {their_text} against {our_text}."), Tone::Plain);
    } else {
        remark(results, format!("A dead heat with the ghost, at {our_text}."), Tone::Plain);
    }
}

fn describe_round(results: &mut Results, screen: &ResultsScreen, state: &State) {
    let round = &screen.round;
    let seats = &screen.source.replay().note.seats;
    let names = replays::names(seats, state);
    results.heading = "Round stopped".into();
    match round.verdict() {
        Some(Verdict::Won(winner)) => {
            let name = &names[winner];
            results.heading = match (name == YOU, round.champion().is_some()) {
                (true, true) => "You win the match".into(),
                (true, false) => "You win the round".into(),
                (false, true) => format!("{name} wins the match"),
                (false, false) => format!("{name} wins the round"),
            };
            let has_lost = name != YOU && names.iter().any(|name| name == YOU);
            results.mood = if has_lost { Mood::Lost } else { Mood::Won };
        }
        Some(Verdict::Draw) => results.heading = "The round is drawn".into(),
        None if is_played_out(round) => results.heading = "The round is drawn".into(),
        None => {}
    }
    for (seat, (name, wins)) in names.into_iter().zip(round.wins()).enumerate() {
        let game = round.boards()[seat].game();
        let is_for_score = round.format().contest == Contest::Score;
        let mut figures = if is_for_score { figures::solo(game) } else { figures::versus(game) };
        figures.retain(|figure| figure.stat != Stat::Time);
        figures.extend(figures::rates(game, game.now().millis()));
        figures.extend(super::detail::feats(game));
        let won = round.verdict() == Some(Verdict::Won(seat));
        results.sides.push(Side { name, wins, won, figures });
    }
    if round.format().contest == Contest::Score
        && let Some(Verdict::Won(winner)) = round.verdict()
    {
        describe_scores(results, round, winner);
    }
    if round.champion().is_none() && !is_played_out(round) {
        remark(
            results,
            format!("First to {} wins the match.", round.format().first_to),
            Tone::Quiet,
        );
    }
}

fn describe_scores(results: &mut Results, round: &Match, winner: usize) {
    let mut scores: Vec<u64> = round.boards().iter().map(|board| board.game().score()).collect();
    let won_with = words::number(scores.remove(winner));
    let next_best = words::number(scores.into_iter().max().unwrap_or(0));
    remark(results, format!("{won_with} points to {next_best}."), Tone::Plain);
}

fn describe_record(results: &mut Results, screen: &ResultsScreen, state: &State) {
    let game = &screen.summary;
    let history = &state.history;
    // Nothing is announced before it is safe, nor from a history that is still being read.
    if history.get(game.id).is_none() {
        return remark(results, "This game is not saved yet.", Tone::Bad);
    }
    if state.stored.unread_games > 0 {
        return remark(results, "Your older games are still being read.", Tone::Quiet);
    }
    if screen.is_fresh {
        results.new_achievements = progress::earned_by(game.id, history);
    }
    let attempt = match Category::of_game(game, history.profile()) {
        Ok((_, attempt)) => Some(attempt),
        Err(NoRecord::Unfinished) => None,
        Err(NoRecord::NoCategory) => return,
        Err(NoRecord::SomeoneElses) => {
            return remark(
                results,
                "This is someone else's game, so it sets no record.",
                Tone::Quiet,
            );
        }
        Err(NoRecord::Assisted) if game.format.contest == Contest::Score => {
            return remark(results, "A match from uneven levels sets no record.", Tone::Quiet);
        }
        Err(NoRecord::Assisted) => {
            return remark(results, "A game with help sets no record.", Tone::Quiet);
        }
        Err(NoRecord::OldDaily) => {
            return remark(results, "Another day's daily sets no record.", Tone::Quiet);
        }
    };
    if let Ok(category) = Category::played_in(game) {
        compare(results, &category, attempt, screen, state);
    }
}

/// Compares `attempt`, if the game counts as one, with the player's others.
fn compare(
    results: &mut Results,
    category: &Category,
    attempt: Option<Attempt>,
    screen: &ResultsScreen,
    state: &State,
) {
    let measure = category.measure;
    // The medals of versus are for beating the bot.
    if measure == Measure::Strongest && !matches!(screen.again.opponent, Opponent::Bot(_)) {
        return;
    }
    let mut others = state.history.attempts(category).to_vec();
    others.retain(|other| other.id != screen.summary.id);
    let best_other = best_of(measure, &others).map(|best| best.value);
    let value = attempt.map(|attempt| attempt.value);

    results.marks = progress::marks(category, state.history.best(category).map(|best| best.value));
    let medal = |value: Option<u64>| progress::medal(category, value?);
    if screen.is_fresh && medal(value) > medal(best_other) {
        results.new_medal = medal(value);
    }
    if measure == Measure::Strongest {
        return;
    }
    let Some(best_other) = best_other else {
        if value.is_some() {
            remark(results, "Your first result in this mode.", Tone::Good);
        }
        return;
    };
    let is_record = value.is_some_and(|value| measure.beats(value, best_other));
    if is_record {
        results.heading = if screen.is_fresh { "New record" } else { "Your record" }.into();
        results.mood = Mood::Record;
    }
    let comparison = |stat, other| Comparison {
        other: Figure::new(stat, measure.amount(other)),
        gap: value.map(|value| measure.gap(value, other)),
    };
    results
        .comparisons
        .push(comparison(if is_record { Stat::OldBest } else { Stat::Best }, best_other));
    if others.len() > 1 {
        results.comparisons.push(comparison(Stat::Average, progress::recent_average(&others)));
    }
    if let Some(sum) = state.history.sum_of_best(category) {
        let other =
            Figure::new(Stat::SumOfBest, Amount::Time(linefall_engine::Time::from_millis(sum)));
        results.comparisons.push(Comparison { other, gap: None });
    }
}

/// The medal that `game` is worth by itself.
pub fn medal_of(game: &Summary, state: &State) -> Option<Medal> {
    let (category, attempt) = Category::of_game(game, state.history.profile()).ok()?;
    progress::medal(&category, attempt.value)
}

/// Whether `round` is a duel of bots in which both have lasted for as long as the referee allows.
fn is_played_out(round: &Match) -> bool {
    round.boards().iter().all(|board| {
        board.recording().setup.in_turns
            && board.game().stats().pieces >= linefall_bot::duel::PIECES
    })
}
