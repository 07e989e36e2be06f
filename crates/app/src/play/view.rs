//! What a game shows in each of its phases.

use super::plan::Company;
use super::results::Results;
use super::session::Phase;
use super::{Act, Session, pace};
use crate::action::Do;
use crate::context::Context;
use crate::draw::{self, Painter};
use crate::input::{Command, Group};
use crate::screens::Page;
use crate::view::{Block, Control, Figure, KeyHint, Role, Seat, Stage, Tone, View};

const NO_RELEASES: &str = "This terminal sends no key releases, so turning stops a held move.";
const HELP: [Command; 3] = [Command::Hint, Command::Undo, Command::Redo];

pub fn view(session: &Session, cx: &Context) -> View {
    let plan = &session.plan;
    let mode = if plan.people() == 0 { "The bot" } else { plan.mode.title };
    let mut view = View {
        name: "play",
        route: route(session),
        title: Some(super::title(&plan.rules, mode)),
        stage: Some(stage(session, cx)),
        ..View::default()
    };
    let control = |command| command_control(command, session, cx);
    match &session.phase {
        Phase::Ready => (view.name, view.dialog) = ("ready", ready(session, cx)),
        Phase::Paused => (view.name, view.dialog) = ("paused", paused(session, cx)),
        Phase::Over(results, _) => {
            (view.name, view.dialog) = ("results", over(session, results, cx));
            view.announcement.clone_from(&results.announcement);
        }
        Phase::Saving(..) => {}
        Phase::Countdown(..) | Phase::Running { .. } => {
            view.bar.push(control(Command::Pause));
            // Those without keys need buttons for these.
            view.bar.extend(
                HELP.into_iter().filter(|_| cx.touch && session.coach.is_some()).map(control),
            );
            view.style.music = true;
        }
    }
    let game = session.players[0].game();
    let painter = Painter::new(&plan.rules, game.level(), &cx.settings);
    view.blocks.extend(session.coach.as_ref().and_then(|coach| coach.solution(game, &painter)));
    view
}

fn route(session: &Session) -> String {
    let plan = &session.plan;
    let Some(rules) = plan.rules.name().filter(|_| plan.is_plain()) else { return "#/".into() };
    let seed = plan.seed.map(|seed| format!("&seed={seed}")).unwrap_or_default();
    format!("#/play?rules={rules}&mode={}{seed}", plan.mode.name)
}

fn command_control(command: Command, session: &Session, cx: &Context) -> Control {
    let key = cx.key_for(Group::of(&session.plan.rules), command);
    Control::new(command.label(), Act::Command(command)).key(key)
}

fn stage(session: &Session, cx: &Context) -> Stage {
    let (plan, game) = (&session.plan, session.players[0].game());
    let mut extra = Vec::from_iter(HELP.into_iter().filter(|_| session.coach.is_some()));
    extra.push(Command::Restart);
    let mut stage = cx.steering_stage(&plan.rules, &extra);
    match plan.company {
        Company::Demo => stage = Stage::default(),
        Company::Friend => stage.keys = pair_keys(session, cx),
        _ => {}
    }
    stage.seats = (0..session.players.len()).map(|place| seat(session, place, cx)).collect();
    if let Phase::Countdown(left, _) = session.phase {
        stage.banner = Some(left.to_string());
    }
    let fallback = !cx.host.releases && plan.people() > 0 && game.stats().pieces < 3;
    let advice = session.coach.as_ref().and_then(|coach| coach.message(game));
    stage.message = advice.or(fallback.then(|| NO_RELEASES.into()));
    stage
}

/// Each player's keys, as one hint for moving, one for turning and one for hold.
fn pair_keys(session: &Session, cx: &Context) -> Vec<KeyHint> {
    let hints = |(name, group): (String, &'static Group)| {
        let all = cx.key_hints(group, &session.plan.rules, &[]);
        let (moves, rest) = all.split_at(all.len().min(4));
        let keys: Vec<_> = moves.iter().map(|hint| hint.key.as_str()).collect();
        [&[KeyHint::new(&keys.join(" "), &name)], rest].concat()
    };
    session.plan.names().into_iter().zip(Group::PAIR).flat_map(hints).collect()
}

fn seat(session: &Session, place: usize, cx: &Context) -> Seat {
    let player = &session.players[place];
    let (game, name) = (player.game(), session.plan.names().into_iter().nth(place));
    let mut seat = draw::seat(game, &player.feedback, cx);
    if session.plan.is_versus() {
        seat = seat.against(name, game);
        seat.figures = vec![
            Figure::new("Wins", session.wins[place].to_string()).tone(Tone::Strong),
            Figure::new("Sent", game.stats().attack.to_string()),
        ];
        seat.figures.extend(draw::live_pace_figures(game));
    } else if place == 0 {
        let quiet = seat.figures.iter().position(|figure| figure.tone == Tone::Quiet).unwrap_or(0);
        seat.figures
            .splice(quiet..quiet, pace::figures(game, &session.splits, session.best.as_ref()));
        seat.name = name;
    } else {
        seat.name = name;
    }
    if let Some(target) = session.coach.as_ref().and_then(|coach| coach.target(game)) {
        let painter = Painter::new(game.rules(), game.level(), &cx.settings);
        seat.well.guides.extend(painter.piece(target, Role::Hint));
    }
    seat
}

fn ready(session: &Session, cx: &Context) -> Vec<Block> {
    let plan = &session.plan;
    let about = match plan.company {
        Company::Ghost(_) => "Race the ghost, on the same pieces.",
        _ if plan.mode == crate::modes::ENDLESS => plan.rules.about(),
        _ => plan.mode.about,
    };
    let mut buttons = vec![
        Control::new("Start", Act::Go).key("Space").primary(),
        Control::new("Modes", Act::Modes).key("M"),
        Control::new("Menu", Do::Home).key("Esc"),
    ];
    // After a reload, this is the first screen.
    buttons.extend(
        cx.unfinished.as_ref().map(|_| Control::new("Resume your last game", Do::Resume).key("U")),
    );
    vec![Block::heading(plan.rules.title()), Block::text(about), Block::Buttons(buttons)]
}

fn paused(session: &Session, cx: &Context) -> Vec<Block> {
    let resume = Control {
        label: "Resume".into(),
        action: Act::Go.into(),
        ..command_control(Command::Pause, session, cx)
    };
    let menu = vec![
        resume.primary(),
        command_control(Command::Restart, session, cx),
        Control::new("End game", Act::End).key("E"),
        Control::new("Settings", Page::Settings).key("S"),
        Control::new("Leave", Do::Back).key("Q"),
    ];
    vec![Block::heading("Paused"), Block::Menu(menu)]
}

fn over(session: &Session, results: &Results, cx: &Context) -> Vec<Block> {
    let again =
        Control { label: results.again.into(), ..command_control(Command::Restart, session, cx) };
    let mut buttons = vec![again.primary()];
    if session.players[0].game().stats().pieces > 0 {
        let reviewed = session.plan.rules.continuous().is_some();
        buttons.extend(reviewed.then(|| Control::new("Review", Act::Review).key("V")));
        buttons.push(Control::new("Replay", Act::Watch).key("W"));
        let raced = session.plan.mode.measure().is_some();
        buttons.extend(raced.then(|| Control::new("Challenge", Act::Challenge).key("L")));
    }
    buttons.push(Control::new("Leave", Do::Back).key("Esc"));
    let heading = [Block::heading(&results.heading)];
    [&heading, &results.summary[..], &[Block::Buttons(buttons)], &results.detail].concat()
}
