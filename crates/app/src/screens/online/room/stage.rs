//! What a room shows during a match.

use linefall_engine::Game;
use linefall_engine::matches::{Contest, Verdict};
use linefall_protocol::Client;
use linefall_protocol::client::{Line, LiveRound};
use linefall_protocol::limits::COMEBACK;

use super::hands::Hands;
use super::{Message, RoomScreen, lobby};
use crate::draw::{self, hints};
use crate::keys::{Command, KeyGroup};
use crate::modes::Mode;
use crate::outbox::Ask;
use crate::plan;
use crate::screens::parts::back;
use crate::screens::replays;
use crate::state::State;
use crate::view::{
    Block, Control, Dialog, DialogKind, Icon, RoundScore, ScreenKind, Stage, StageId, View,
};

pub fn view(
    screen: &RoomScreen,
    client: &Client,
    round: &LiveRound,
    hands: &Hands,
    state: &State,
) -> View {
    let game = round.boards()[hands.order[0]].game();
    let stage = stage(client, round, hands, state);
    let mut view = View {
        kind: ScreenKind::Game,
        title: plan::title(game.rules().title(), &Mode::title_of(&round.note().mode)),
        announcement: stage.message.clone().unwrap_or_default(),
        stage: Some(stage),
        journey: Some(draw::journey(game)),
        ..View::default()
    };
    if hands.is_running() {
        let tune = Mode::stored_as(&round.note().mode).map(|mode| mode.tune).unwrap_or_default();
        view.music = Some(draw::music(game, tune, state));
    }
    if screen.has_a_stake() {
        let key = hints::shortcut(KeyGroup::of(game.rules()), Command::Pause, state);
        view.bar
            .push(Control::new("Leave", Message::AskToLeave(true)).icon(Icon::Close).shortcut(key));
    } else if client.roster().is_playing() {
        view.bar.push(back());
    }
    if screen.is_asking_to_leave {
        let leave_key = hints::free_letter("QT", &[KeyGroup::of(game.rules())], state);
        let blocks = vec![
            Block::text("An online match cannot be paused. If you leave, you forfeit it."),
            Block::Menu(vec![
                Control::new("Keep playing", Message::AskToLeave(false)).escape().primary(),
                Control::new("Leave", Ask::Back).shortcut(leave_key),
            ]),
        ];
        view.dialog = Some(Dialog::new(DialogKind::Question, "Leave the match?", blocks));
    }
    view
}

fn stage(client: &Client, round: &LiveRound, hands: &Hands, state: &State) -> Stage {
    let format = round.format();
    let mut stage = match hands.person() {
        Some(seat) => hints::steering_stage(round.boards()[seat].game().rules(), &[], state),
        None => Stage::default(),
    };
    let contestants = client.roster().standing.as_ref().map_or(&[][..], |it| &it.seats);
    let mut wins = Vec::new();
    for &seat in &hands.order {
        let mut view = replays::seat(round.boards()[seat].game(), format.contest, state);
        view.name = Some(name(round, hands, seat).into());
        view.out |= contestants.get(seat).is_some_and(|contestant| contestant.gone);
        stage.seats.push(view);
        wins.push(contestants.get(seat).map_or(0, |contestant| contestant.wins));
    }
    stage.message = message(client, round, hands);
    if format.contest == Contest::Score {
        let games: Vec<&Game> = hands.order.iter().map(|&it| round.boards()[it].game()).collect();
        replays::show_lead(&mut stage, &games);
    }
    stage.id = StageId(round.note().id);
    stage.score = Some(RoundScore { wins, first_to: format.first_to });
    stage.countdown = hands.countdown;
    stage
}

fn name<'a>(round: &'a LiveRound, hands: &Hands, seat: usize) -> &'a str {
    if hands.person() == Some(seat) { "You" } else { &round.note().seats[seat].name }
}

fn message(client: &Client, round: &LiveRound, hands: &Hands) -> Option<String> {
    if client.line() != Line::Joined {
        return Some("The connection was cut. Connecting again…".into());
    }
    if let Some(result) = lobby::result(client) {
        return Some(result);
    }
    if round.has_ended() {
        return Some(match round.verdict() {
            Some(Verdict::Won(seat)) if hands.person() == Some(seat) => "You win the round".into(),
            Some(Verdict::Won(seat)) => format!("{} wins the round", name(round, hands, seat)),
            Some(Verdict::Draw) | None => "The round is drawn".into(),
        });
    }
    let contestants = &client.roster().standing.as_ref()?.seats;
    if let Some(absent) = contestants.iter().find(|contestant| contestant.awaited) {
        let seconds = COMEBACK.millis() / 1000;
        return Some(format!(
            "{} was cut off, and has up to {seconds} seconds to come back.",
            absent.name
        ));
    }
    match hands.person() {
        None => Some("You are watching this match.".into()),
        Some(seat) if round.boards().len() > 2 && round.boards()[seat].game().is_over() => {
            Some("The others play on.".into())
        }
        Some(_) => None,
    }
}
