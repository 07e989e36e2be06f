//! The ways to play online. Nothing is sent until one is chosen.

use linefall_protocol::desk::{Answer, Request};
use linefall_protocol::{AddressError, Invitation, SocketEvent};

use super::desk::DeskCall;
use super::{name_entry, server_entry};
use crate::host::SocketId;
use crate::modes::ModeId;
use crate::outbox::Outbox;
use crate::plan::Plan;
use crate::route::Route;
use crate::rulesets::default_rules;
use crate::screens::Screen;
use crate::screens::parts::{number_keys, page};
use crate::settings::SERVER;
use crate::state::State;
use crate::store::Value;
use crate::view::{self, Action, Art, Block, Card, Control, Edit, Entry, ScreenKind, View, Widget};
use crate::words;

#[derive(Default)]
pub struct OnlineScreen {
    desk: DeskCall,
    /// A room's code or link, as it was typed.
    code: String,
    code_error: Option<AddressError>,
}

#[derive(Clone, Debug, PartialEq)]
enum Message {
    MakeRoom,
    TypeCode(String),
    Join,
}

impl view::Message for Message {}

impl OnlineScreen {
    fn join(&mut self, state: &State, outbox: &mut Outbox) -> Result<(), AddressError> {
        let code = match self.code.parse() {
            Ok(Invitation { server, room: Some(code) }) => {
                if state.host.site.is_none() {
                    outbox.set(SERVER, Value::Text(server.to_string()));
                }
                code
            }
            _ => self.code.parse()?,
        };
        outbox.open(Route::Room { code, create: false });
        Ok(())
    }
}

fn cards() -> Vec<Card> {
    let daily = Plan::of_mode(&default_rules(), &ModeId::DAILY);
    let make = Control::new("Make a room", Message::MakeRoom).primary();
    let find = Control::new("Find an opponent", Route::Pairing);
    let leaderboards = Control::new("Leaderboards", Route::Leaderboard { plan: daily, post: None });
    let mut cards = vec![
        Card::new(make, "For two to eight friends, or bots. Share its link or its code.")
            .art(Art::Versus),
        Card::new(find, "Play whoever else is waiting, and practise meanwhile.").art(Art::Sprint),
        Card::new(leaderboards, "The best games on this server, to watch or to race.")
            .art(Art::Daily),
    ];
    number_keys(cards.iter_mut().map(|card| &mut card.control));
    cards
}

impl Screen for OnlineScreen {
    fn route(&self) -> Route {
        Route::Online
    }

    fn view(&self, state: &State) -> View {
        let mut blocks = Vec::new();
        if let Some(failure) = &self.desk.failure {
            blocks.extend(failure.blocks(state));
        }
        blocks.extend(server_entry(state));
        blocks.push(name_entry(None, state));
        blocks.push(Block::Cards(cards()));
        if self.desk.is_pending() {
            blocks.push(Block::aside("Making a room…"));
        }
        blocks.push(Block::heading("Join a room"));
        let line = Widget::Line { text: self.code.clone(), edit: Edit::new(Message::TypeCode) };
        let code =
            Entry::new("Room code", line).help("The code or the link that a friend gave you.");
        let code = Entry { submit: Some(Message::Join.into()), ..code };
        blocks.push(Block::Entry(code.error(self.code_error.map(words::sentence))));
        blocks.push(Block::Buttons(vec![Control::new("Join", Message::Join)]));
        page(ScreenKind::Online, "Online", blocks)
    }

    fn update(&mut self, action: &Action, state: &State, outbox: &mut Outbox) {
        match action.read() {
            Some(Message::MakeRoom) => self.desk.ask(Request::NewRoom, state, outbox),
            Some(Message::TypeCode(text)) => {
                self.code = text;
                self.code_error = None;
            }
            Some(Message::Join) => self.code_error = self.join(state, outbox).err(),
            None => {}
        }
    }

    /// A room that came late would open over whatever the player has gone on to.
    fn away(&mut self, _: &State, outbox: &mut Outbox) {
        self.desk.cancel(outbox);
    }

    fn leave(&mut self, _: &State, outbox: &mut Outbox) {
        self.desk.cancel(outbox);
    }

    fn socket(&mut self, id: SocketId, event: &SocketEvent, _: &State, outbox: &mut Outbox) {
        if let Some(Answer::Room(code)) = self.desk.hear(id, event, outbox) {
            outbox.open(Route::Room { code, create: true });
        }
    }
}
