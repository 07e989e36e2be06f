//! A room: its door, its lobby, and its matches.

mod choices;
mod hands;
mod lobby;
mod stage;

use std::sync::Arc;

use linefall_bot::Strength;
use linefall_engine::matches::Verdict;
use linefall_engine::replay::Replay;
use linefall_engine::{Button, Time};
use linefall_protocol::client::{Ending, Line, LiveRound, Output};
use linefall_protocol::room::{Introduction, MemberId, Stance, ToRoom, plain_name};
use linefall_protocol::{Client, Refusal, RoomCode, SocketEvent, Terms, encode};

use self::hands::Hands;
use super::{Failure, name_entry, server, typed_name};
use crate::host::{SocketCommand, SocketId, Stroke};
use crate::job::{Answer, JobId};
use crate::keys::{Command, KeyGroup};
use crate::outbox::{Ask, Outbox};
use crate::route::Route;
use crate::screens::parts::page;
use crate::screens::{Screen, Steering};
use crate::settings::NAME;
use crate::sound::Sound;
use crate::state::State;
use crate::store::{Request, Value};
use crate::view::{self, Action, Block, Control, ScreenKind, StageEvent, Tone, View};

/// How long the boards stay in view once a match has ended.
const LAST_LOOK: Time = Time::from_millis(2500);

pub struct RoomScreen {
    code: RoomCode,
    /// Whether to make the room if it does not exist.
    create: bool,
    /// `None` at the door, where the player gives a name.
    client: Option<Client>,
    socket: Option<SocketId>,
    hands: Option<Hands>,
    /// The id of the last round whose end has been sounded.
    ended_round: Option<u64>,
    last_look_until: Option<Time>,
    /// The last round that the player played in.
    record: Option<Arc<Replay>>,
    is_asking_to_leave: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Message {
    Join,
    Stance(Stance),
    Terms(Terms),
    AddBot(Strength),
    Remove(MemberId),
    /// Opens another screen over the room. No match starts meanwhile.
    Visit(Route),
    AskToLeave(bool),
}

impl view::Message for Message {}

impl RoomScreen {
    pub fn new(code: RoomCode, create: bool, state: &State, outbox: &mut Outbox) -> Self {
        let mut screen = Self {
            code,
            create,
            client: None,
            socket: None,
            hands: None,
            ended_round: None,
            last_look_until: None,
            record: None,
            is_asking_to_leave: false,
        };
        if !typed_name(state).is_empty() {
            screen.join(state, outbox);
        }
        screen
    }

    fn join(&mut self, state: &State, outbox: &mut Outbox) {
        let name = plain_name(typed_name(state));
        if typed_name(state).is_empty() {
            // With a name in the settings, a reload goes straight back to the board.
            outbox.set(NAME, Value::Text(name.clone()));
        }
        let id = Some(state.history.profile().id);
        let player = Introduction { name, id, bot: None, handling: state.settings.handling() };
        self.hands = None;
        self.client = Some(Client::new(player, self.create, state.now));
        self.catch_up(state, outbox);
    }

    /// Plays the boards up to the present, and does all that the client asks.
    fn catch_up(&mut self, state: &State, outbox: &mut Outbox) {
        let Some(client) = &mut self.client else { return };
        if let Some(round) = client.round_mut() {
            if self.hands.take_if(|hands| hands.snapshot != round.snapshot()).is_some() {
                outbox.animate(StageEvent::Jumped);
            }
            let hands = self.hands.get_or_insert_with(|| Hands::new(round, outbox));
            hands.run(round, state, outbox);
            hands.report(round, state, outbox);
            if round.has_ended() && self.ended_round != Some(round.note().id) {
                self.ended_round = Some(round.note().id);
                self.last_look_until = Some(state.now + LAST_LOOK);
                outbox.sound(ending_sound(round, hands.person()));
            }
        } else {
            self.hands = None;
        }
        client.tick(state.now);
        if self.last_look_until.take_if(|until| *until <= state.now).is_some()
            && !self.is_on_stage()
        {
            self.is_asking_to_leave = false;
            outbox.ask(Ask::GuardInput);
        }
        self.obey_client(state, outbox);
    }

    fn obey_client(&mut self, state: &State, outbox: &mut Outbox) {
        let Some(client) = &mut self.client else { return };
        for output in client.take_output() {
            match (output, self.socket) {
                (Output::Connect, _) => match server(state) {
                    Some(server) => {
                        self.socket = Some(outbox.open_socket(server.socket(Some(self.code))))
                    }
                    None => client.closed(state.now),
                },
                (Output::Send(message), Some(id)) => {
                    outbox.socket(id, SocketCommand::Send(encode(&message)));
                }
                (Output::Close, Some(id)) => {
                    outbox.socket(id, SocketCommand::Close);
                    self.socket = None;
                }
                (Output::Send(_) | Output::Close, None) => {}
                (Output::Store(replay), _) => {
                    outbox.store(Request::Finish(replay.clone()));
                    self.record = Some(Arc::new(replay));
                }
            }
        }
    }

    /// The round and its players, while the boards are what the screen shows.
    fn on_stage(&self) -> Option<(&LiveRound, &Hands)> {
        let client = self.client.as_ref()?;
        let is_in_room = !matches!(client.line(), Line::Ended(_));
        let is_shown = client.roster().is_playing() || self.last_look_until.is_some();
        if !is_in_room || !is_shown {
            return None;
        }
        client.round().zip(self.hands.as_ref())
    }

    fn is_on_stage(&self) -> bool {
        self.on_stage().is_some()
    }

    /// Whether leaving now would forfeit a match.
    fn has_a_stake(&self) -> bool {
        let is_playing = self.client.as_ref().is_some_and(|client| client.roster().is_playing());
        is_playing && self.on_stage().is_some_and(|(round, _)| round.own_seats().next().is_some())
    }

    /// Why the player is not in the room, and what they can do.
    fn farewell(&self, ending: Ending, state: &State) -> Vec<Block> {
        let is_unknown = ending == Ending::Refused(Refusal::NoRoom);
        let failure = match ending {
            Ending::NoServer => Failure::NoServer,
            _ if is_unknown => {
                Failure::Said(format!("There is no room {}. It may have closed.", self.code))
            }
            _ => Failure::Said(ending.to_string()),
        };
        let mut blocks = failure.blocks(state);
        if self.record.is_some() {
            blocks.push(Block::text("Your rounds in this room are stored under Records."));
        }
        let online = Ask::Replace(Route::Online);
        let again = Control::new("Try again", Message::Join);
        blocks.push(Block::Buttons(if is_unknown {
            vec![Control::new("Type another code", online).primary(), again]
        } else {
            vec![again.primary(), Control::new("Other ways to play", online)]
        }));
        blocks
    }

    fn door(&self, state: &State) -> Vec<Block> {
        let welcome = if self.create {
            "What should the others call you? Your room opens when you join it.".into()
        } else {
            format!("You are invited to room {}.", self.code)
        };
        vec![
            Block::text(welcome),
            name_entry(Some(Message::Join.into()), state),
            Block::Buttons(vec![Control::new("Join", Message::Join).primary()]),
        ]
    }
}

fn ending_sound(round: &LiveRound, person: Option<usize>) -> Sound {
    match (round.verdict(), person) {
        (Some(Verdict::Won(winner)), Some(own)) if winner != own => Sound::Lost,
        _ => Sound::Won,
    }
}

impl Screen for RoomScreen {
    fn route(&self) -> Route {
        Route::Room { code: self.code, create: false }
    }

    fn view(&self, state: &State) -> View {
        let plain = |blocks| page(ScreenKind::Room, "Room", blocks);
        let Some(client) = &self.client else { return plain(self.door(state)) };
        if let Line::Ended(ending) = client.line() {
            return plain(self.farewell(ending, state));
        }
        if let Some((round, hands)) = self.on_stage() {
            return stage::view(self, client, round, hands, state);
        }
        lobby::view(self, client, state).unwrap_or_else(|| plain(vec![Block::aside("Joining…")]))
    }

    fn update(&mut self, action: &Action, state: &State, outbox: &mut Outbox) {
        match (action.read(), &mut self.client) {
            (Some(Message::Join), _) if self.socket.is_none() => self.join(state, outbox),
            (Some(Message::AskToLeave(is_asking)), _) => self.is_asking_to_leave = is_asking,
            (Some(Message::Stance(stance)), Some(client)) => client.send(ToRoom::Stance(stance)),
            (Some(Message::Terms(terms)), Some(client)) => client.send(ToRoom::Terms(terms)),
            (Some(Message::Remove(member)), Some(client)) => client.send(ToRoom::Remove(member)),
            (Some(Message::AddBot(strength)), Some(client)) => {
                client.send(ToRoom::Bots(choices::bots_with(strength, client)));
            }
            (Some(Message::Visit(route)), Some(client)) => {
                if client.member().is_some_and(|member| member.stance == Stance::Ready) {
                    client.send(ToRoom::Stance(Stance::Waiting));
                }
                outbox.open(route);
            }
            _ => {}
        }
        self.obey_client(state, outbox);
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn step_back(&mut self, _: &State, _: &mut Outbox) -> bool {
        let must_ask = self.has_a_stake() && !self.is_asking_to_leave;
        self.is_asking_to_leave |= must_ask;
        must_ask
    }

    fn leave(&mut self, state: &State, outbox: &mut Outbox) {
        if let Some(client) = &mut self.client {
            client.leave(state.now);
        }
        self.obey_client(state, outbox);
    }

    fn is_online(&self) -> bool {
        true
    }

    fn advance(&mut self, state: &State, outbox: &mut Outbox) {
        self.catch_up(state, outbox);
    }

    fn next_wake(&self) -> Option<Time> {
        let client = self.client.as_ref()?;
        let boards =
            client.round().zip(self.hands.as_ref()).and_then(|(round, it)| it.next_wake(round));
        [client.wake(), boards, self.last_look_until].into_iter().flatten().min()
    }

    fn is_moving(&self) -> bool {
        self.on_stage().is_some_and(|(_, hands)| hands.is_running())
    }

    fn steering(&self) -> Option<Steering> {
        if self.is_asking_to_leave {
            return None;
        }
        let (round, hands) = self.on_stage()?;
        Some(Steering::alone(round.boards()[hands.person()?].game().rules()))
    }

    fn game_keys(&self) -> Vec<KeyGroup> {
        // After a match, as on a game's results, a key that steered must press nothing.
        let round = self.client.as_ref().and_then(Client::round);
        round.map(|round| KeyGroup::of(round.boards()[0].game().rules())).into_iter().collect()
    }

    fn steer(
        &mut self,
        _: usize,
        button: Button,
        stroke: Stroke,
        state: &State,
        outbox: &mut Outbox,
    ) {
        let round = self.client.as_mut().and_then(Client::round_mut);
        if let Some((round, hands)) = round.zip(self.hands.as_mut()) {
            hands.steer(round, button, stroke);
        }
        self.catch_up(state, outbox);
    }

    fn command(&mut self, command: Command, _: &State, _: &mut Outbox) {
        self.is_asking_to_leave |= command == Command::Pause && self.has_a_stake();
    }

    fn socket(&mut self, id: SocketId, event: &SocketEvent, state: &State, outbox: &mut Outbox) {
        if self.socket == Some(id)
            && let Some(client) = &mut self.client
        {
            let before = client.roster().clone();
            client.handle(event.clone(), state.now);
            if let Some(news) = lobby::news(&before, client) {
                // News in this tone goes away by itself, as it must over a match.
                outbox.tell(news, Tone::Good, None);
            }
            // To try again after the room has closed is not to make it anew.
            self.create &= client.line() != Line::Joined;
            self.catch_up(state, outbox);
        }
    }

    fn worked(&mut self, id: JobId, answer: &Answer, _: &mut Outbox) {
        if let (Some(hands), Answer::Moves(moves)) = (&mut self.hands, answer) {
            hands.answer(id, moves);
        }
    }

    fn work_failed(&mut self, _: &mut Outbox) {
        self.hands.iter_mut().for_each(Hands::work_failed);
    }
}
