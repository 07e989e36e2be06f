//! What a game shows in each of its phases.

use linefall_engine::Game;
use linefall_engine::matches::Contest;

use super::{Best, GameScreen, Message, Phase};
use crate::draw::{self, Painter, figures, hints};
use crate::keys::{Command, KeyGroup};
use crate::modes::ModeId;
use crate::outbox::Ask;
use crate::plan::Opponent;
use crate::play::taken_back;
use crate::progress::{Standing, YOU};
use crate::route::Route;
use crate::screens::parts::{back, settings_for};
use crate::screens::{Screen, replays};
use crate::settings::EXPERT_FIGURES;
use crate::state::State;
use crate::store::rules_key;
use crate::view::{
    Block, Control, Dialog, DialogKind, Figure, Icon, Page, Rank, Role, RoundScore, ScreenKind,
    SeatView, Stage, StageId, Stat, View,
};

const NO_RELEASES: &str = "This terminal sends no key releases, so rotating stops a held move.";
const HELP: [Command; 3] = [Command::Hint, Command::Undo, Command::Redo];
/// Gestures are shown over a player's first few games, for this many pieces of each.
const NEWCOMER_GAMES: usize = 3;
const OPENING_PIECES: u32 = 3;

pub fn view(screen: &GameScreen, state: &State) -> View {
    let game = screen.session.game();
    let mut view = View {
        kind: ScreenKind::Game,
        title: screen.plan.title(),
        stage: Some(stage(screen, state)),
        journey: Some(draw::journey(game)),
        ..View::default()
    };
    match screen.phase {
        Phase::Ready => view.dialog = Some(ready(screen, state)),
        Phase::Paused => view.dialog = Some(paused(screen, state)),
        Phase::ToppedOut => view.dialog = Some(topped_out(screen, state)),
        Phase::Saving { .. } => {}
        Phase::Live { .. } => {
            view.music = Some(draw::music(game, screen.plan.mode.tune, state));
            view.bar.push(command_control(Command::Pause, screen, state).icon(Icon::Pause));
            // Those without keys need buttons for these.
            if state.controls.touch && screen.coach.is_some() {
                for (command, icon) in HELP.into_iter().zip([Icon::Hint, Icon::Undo, Icon::Redo]) {
                    view.bar.push(command_control(command, screen, state).icon(icon));
                }
            }
        }
    }
    if let Some(coach) = &screen.coach
        && let Some(solution) = coach.solution(game, &Painter::of(game, &state.settings))
    {
        view.page = Page::Blocks(vec![Block::Pictures(vec![solution])]);
    }
    view
}

fn stage(screen: &GameScreen, state: &State) -> Stage {
    let plan = &screen.plan;
    let game = screen.session.game();
    let mut stage = match plan.opponent {
        Opponent::Demo | Opponent::Friend => Stage::default(),
        _ => {
            let mut commands = Vec::new();
            if screen.coach.is_some() {
                commands.extend(HELP);
            }
            commands.push(Command::Restart);
            hints::steering_stage(&plan.rules, &commands, state)
        }
    };
    stage.id = StageId(screen.session.note.id);
    stage.seats = seats(screen, state);
    let round = screen.session.round();
    if plan.is_versus() {
        stage.score = Some(RoundScore { wins: round.wins(), first_to: round.format().first_to });
    }
    if let Phase::Live { beats, .. } = screen.phase {
        stage.countdown = (beats > 0).then_some(beats);
        let is_opening = plan.people() > 0 && game.stats().pieces < OPENING_PIECES;
        if is_opening && !state.host.releases {
            stage.message = Some(NO_RELEASES.into());
        }
        if is_opening && state.uses_gestures() && state.history.games().len() < NEWCOMER_GAMES {
            stage.gestures = hints::gestures(&plan.rules);
        }
    }
    if let Some(advice) = screen.coach.as_ref().and_then(|coach| coach.message(game)) {
        stage.message = Some(advice.into());
    }
    if round.format().contest == Contest::Score {
        let games: Vec<&Game> = round.boards().iter().map(|board| board.game()).collect();
        replays::show_lead(&mut stage, &games);
    }
    stage
}

fn seats(screen: &GameScreen, state: &State) -> Vec<SeatView> {
    let round = screen.session.round();
    let contest = round.format().contest;
    let boards = round.boards().iter();
    let mut seats: Vec<SeatView> =
        boards.map(|it| replays::seat(it.game(), contest, state)).collect();
    add_own_extras(&mut seats[0], screen, state);
    if contest != Contest::Solo {
        for (seat, name) in seats.iter_mut().zip(replays::names(&screen.session.note.seats, state))
        {
            seat.name = Some(name);
        }
    }
    if screen.plan.opponent == Opponent::Friend {
        for (seat, group) in seats.iter_mut().zip(KeyGroup::PAIR) {
            seat.keys = hints::key_hints(group, &screen.plan.rules, state);
        }
    }
    if let Some(ghost) = screen.session.ghost() {
        seats[0].name = Some(YOU.into());
        let figures = figures::solo(ghost.game());
        seats.push(SeatView {
            name: Some("Ghost".into()),
            figures,
            ..draw::seat(ghost.game(), state)
        });
    }
    seats
}

/// Adds what only the player's own board has.
fn add_own_extras(seat: &mut SeatView, screen: &GameScreen, state: &State) {
    let game = screen.session.game();
    if screen.hides_next {
        seat.next.clear();
    }
    if let Best::Here(rival) = &screen.best
        && let Some(figure) = rival.figure(game)
    {
        let before_expert = seat.figures.partition_point(|figure| figure.rank != Rank::Expert);
        seat.figures.insert(before_expert, figure);
    }
    let has_finesse = game.rules().continuous().is_some() && state.can_hold_keys();
    if has_finesse && state.settings.is_on(EXPERT_FIGURES) {
        let faults = screen.finesse.faults().saturating_add(taken_back(&screen.session.note));
        seat.figures.push(Figure::count(Stat::FinesseFaults, faults).rank(Rank::Expert));
    }
    if let Some(target) = screen.coach.as_ref().and_then(|coach| coach.target(game)) {
        seat.field.guides.extend(Painter::of(game, &state.settings).piece(target, Role::Hint));
    }
}

/// A control that does what a bound key does, and has that key.
fn command_control(command: Command, screen: &GameScreen, state: &State) -> Control {
    let shortcut = hints::shortcut(screen.game_keys()[0], command, state);
    Control::new(command.label(), Message::Command(command)).shortcut(shortcut)
}

/// Whether a game like this one was cut off, so that the player has probably come back for it.
pub fn offers_resume(screen: &GameScreen, state: &State) -> bool {
    state.stored.waiting.as_ref().is_some_and(|waiting| {
        waiting.mode == screen.plan.mode.id.as_str()
            && waiting.rules == rules_key(&screen.plan.rules)
    })
}

fn ready(screen: &GameScreen, state: &State) -> Dialog {
    let plan = &screen.plan;
    let letter = |letters| hints::free_letter(letters, &screen.game_keys(), state);
    let mut blocks = vec![Block::text(introduction(screen))];
    if let Some(seed) = plan.options.seed
        && plan.rules.deals_by_timing()
        && screen.session.ghost().is_none()
    {
        blocks.push(Block::aside(format!("Piece set {seed}: the same pieces, however you play.")));
    }
    if state.uses_gestures() && plan.people() == 1 {
        blocks.push(Block::Gestures(hints::gestures(&plan.rules)));
    }

    let mut buttons = vec![
        Control::new("Start", Message::Go).icon(Icon::Play),
        Control::new("Modes", Ask::Replace(Route::Modes(plan.rules.clone()))).shortcut(letter("M")),
        back(),
    ];
    if let Some(waiting) = &state.stored.waiting {
        let route = Route::Resume { id: waiting.id, replay: None, otherwise: None };
        let resume = Control::new("Resume your last game", Ask::Replace(route));
        let place = if offers_resume(screen, state) { 0 } else { 1 };
        buttons.insert(place, resume.shortcut(letter("G")));
    }
    buttons[0].primary = true;
    blocks.push(Block::Buttons(buttons));

    let title = if screen.session.ghost().is_some() {
        "Challenge"
    } else if plan.mode.id == ModeId::ENDLESS {
        plan.rules.title()
    } else {
        &plan.mode.title
    };
    let mut dialog = Dialog::new(DialogKind::Ready, title, blocks);
    if !offers_resume(screen, state) {
        dialog.backdrop = Some(Message::Go.into());
    }
    dialog
}

fn introduction(screen: &GameScreen) -> String {
    let plan = &screen.plan;
    if let Some(ghost) = screen.session.ghost() {
        let result = Standing::of(ghost.timeline().game(), &plan.mode);
        return format!("Race a ghost on the same pieces. To beat: {}.", result.text());
    }
    if plan.mode.id == ModeId::ENDLESS {
        plan.rules.about().into()
    } else {
        plan.mode.about.clone()
    }
}

fn paused(screen: &GameScreen, state: &State) -> Dialog {
    let letter = |letters| hints::free_letter(letters, &screen.game_keys(), state);
    let pause_key = hints::shortcut(screen.game_keys()[0], Command::Pause, state);
    let mut blocks = vec![Block::Menu(vec![
        Control::new("Resume", Message::Go).icon(Icon::Play).shortcut(pause_key).primary(),
        command_control(Command::Restart, screen, state).icon(Icon::Restart),
        Control::new("End game", Message::End).icon(Icon::Close).shortcut(letter("EF")),
        Control::new("Settings", settings_for(screen.game_keys()[0], state))
            .icon(Icon::Settings)
            .shortcut(letter("SO")),
        Control::new("Leave", Ask::Back).icon(Icon::Back).shortcut(letter("QT")),
    ])];
    if screen.journal.is_started() {
        blocks.push(Block::aside("If you leave, the game waits for you at home."));
    }
    if state.uses_gestures() && screen.plan.people() == 1 {
        blocks.push(Block::Gestures(hints::gestures(&screen.plan.rules)));
    }
    Dialog::new(DialogKind::Paused, "Paused", blocks)
}

fn topped_out(screen: &GameScreen, state: &State) -> Dialog {
    let end_key = hints::free_letter("EF", &screen.game_keys(), state);
    let blocks = vec![Block::Menu(vec![
        command_control(Command::Undo, screen, state).icon(Icon::Undo).primary(),
        command_control(Command::Restart, screen, state).icon(Icon::Restart),
        Control::new("End game", Message::End).icon(Icon::Close).shortcut(end_key),
    ])];
    Dialog::new(DialogKind::Paused, "Topped out", blocks)
}
