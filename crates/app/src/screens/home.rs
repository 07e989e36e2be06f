//! The first screen: things to do.

use linefall_engine::Rules;
use linefall_protocol::room::ONLINE_OPTION;

use super::Screen;
use super::parts::{mode_card, number_keys, rules_card, settings_for};
use crate::draw::bench_sample;
use crate::keys::KeyGroup;
use crate::modes::ModeId;
use crate::outbox::Ask;
use crate::plan::{DAY, Plan};
use crate::progress::{Attempt, Category, Streak, best_of};
use crate::route::{RecordsTab, Route, Source};
use crate::rulesets::{builtin_rules, default_rules, is_from_an_article};
use crate::settings::LESSON;
use crate::state::State;
use crate::view::{Art, Card, Control, Daily, Home, Icon, Page, ScreenKind, View};
use crate::words;

pub struct HomeScreen;

impl Screen for HomeScreen {
    fn route(&self) -> Route {
        Route::Home
    }

    fn view(&self, state: &State) -> View {
        let rules = modern_rules(state);
        let mut home = Home {
            resume: resume(state),
            play: play(state),
            daily: daily(&rules, state),
            modes: modes(&rules, state),
            originals: originals(state),
            more: more(state),
        };
        home.resume.as_mut().unwrap_or(&mut home.play).control.primary = true;
        number_keys(home.modes.iter_mut().chain(&mut home.originals).map(|card| &mut card.control));
        let page = Page::Home(Box::new(home));
        View { kind: ScreenKind::Home, title: "Linefall".into(), page, ..View::default() }
    }
}

/// Whichever of the built-in modern rulesets the player uses.
fn modern_rules(state: &State) -> Rules {
    let last = state.last_rules();
    if last.name().is_some() && last.continuous().is_some() { last } else { default_rules() }
}

/// The game that was cut off, or else a match that was left between two rounds.
fn resume(state: &State) -> Option<Card> {
    if let Some(game) = &state.stored.waiting {
        let lines = game.boards[0].tally.lines as usize;
        let about = words::plural(lines, "{game}, at 1 line", "{game}, at {n} lines");
        let route = Route::Resume { id: game.id, replay: None, otherwise: None };
        let control = Control::new("Resume", route).icon(Icon::Play).letter('G');
        return Some(Card::new(control, about.replace("{game}", &state.history.title(game))));
    }
    let last = state.history.own_games().next_back()?;
    let was_online = last.options.contains_key(ONLINE_OPTION);
    if was_online || last.verdict.is_none() || last.format.champion(&last.wins).is_some() {
        return None;
    }
    let score: Vec<String> = last.wins.iter().map(u8::to_string).collect();
    let about = format!("{}, at {}", state.history.title(last), score.join("-"));
    let route = Route::Results { source: Source::Stored(last.id), is_fresh: false };
    Some(Card::new(Control::new("Resume", route).icon(Icon::Play).letter('G'), about))
}

fn play(state: &State) -> Card {
    let is_new = state.settings.is_on(LESSON) && state.history.own_games().next().is_none();
    if is_new {
        let control = Control::new("Play", Route::Lesson).icon(Icon::Play).letter('P');
        return Card::new(control, "Starts with a short lesson").art(Art::Marathon);
    }
    let plan = state.last_plan();
    let control = Control::new("Play", Route::Play(plan.clone())).icon(Icon::Play).letter('P');
    Card { control, about: plan.title(), ..mode_card(plan, state) }
}

fn daily(rules: &Rules, state: &State) -> Daily {
    let plan = Plan::of_mode(rules, &ModeId::DAILY);
    let category = Category::of_plan(&plan, &state.settings);
    let mut card = mode_card(plan, state);
    card.control = card.control.letter('D');
    card.best = category.and_then(|category| best_today(&category, state));

    let streak = Streak::of(&state.history);
    let week = streak.week(state.today());
    let [.., is_played] = week;
    card.about = if is_played {
        "Done for today. New pieces come at midnight UTC.".into()
    } else {
        "Today's 40 lines, on the same pieces for everyone.".into()
    };
    let days = streak.current(state.today());
    let streak_text =
        (days > 0).then(|| words::plural(days as usize, "1 day so far", "{n} days in a row"));
    Daily { card, week, streak: days, streak_text }
}

fn best_today(category: &Category, state: &State) -> Option<String> {
    let attempts = state.history.attempts(category).iter().copied();
    let todays: Vec<Attempt> =
        attempts.filter(|it| it.id.played_at / DAY == state.today()).collect();
    Some(category.measure.text(best_of(category.measure, &todays)?.value))
}

fn modes(rules: &Rules, state: &State) -> Vec<Card> {
    let ids = [ModeId::MARATHON, ModeId::SPRINT, ModeId::ZEN, ModeId::VERSUS];
    let mut cards: Vec<Card> =
        ids.iter().map(|id| mode_card(Plan::of_mode(rules, id), state)).collect();
    let about = "A course, puzzles, a coach, and how the game is built.";
    cards.push(Card::new(Control::new("Learn", Route::Learn), about).art(Art::Learn));
    cards
}

/// The articles' games open on their title screens, as the originals did.
fn originals(state: &State) -> Vec<Card> {
    let mut cards = Vec::new();
    for rules in builtin_rules().filter(is_from_an_article) {
        let plan = Plan::of_mode(&rules, &ModeId::ENDLESS);
        let card = rules_card(&rules, Route::Ready(plan.clone()), state);
        let Card { best, marks, .. } = mode_card(plan, state);
        cards.push(Card { best, marks, ..card });
    }
    let about = "The JavaScript article's bench: nothing falls until you move it.";
    let mut bench = Card::new(Control::new("Test bench", Route::Bench), about);
    bench.picture = Some(bench_sample());
    cards.push(bench);
    cards
}

fn more(state: &State) -> Vec<Control> {
    let mut controls = vec![
        Control::new("More modes", Route::Modes(modern_rules(state))).icon(Icon::Modes).letter('M'),
        Control::new("Online", Route::Online).icon(Icon::Online).letter('N'),
        Control::new("Rulesets", Route::Rulesets).icon(Icon::Rulesets).letter('U'),
        Control::new("Records", Route::Records(RecordsTab::default()))
            .icon(Icon::Records)
            .letter('R'),
        Control::new("Lab", Route::Lab(None)).icon(Icon::Lab).letter('B'),
        Control::new("Settings", settings_for(KeyGroup::default(), state))
            .icon(Icon::Settings)
            .letter('S'),
    ];
    if !state.in_browser() {
        controls.push(Control::new("Quit", Ask::Quit).icon(Icon::Close).letter('Q'));
    }
    controls
}
