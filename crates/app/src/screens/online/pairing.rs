//! Waiting for an opponent. It goes on under a practice game.

use linefall_protocol::SocketEvent;
use linefall_protocol::desk::{Answer, Request};

use super::desk::DeskCall;
use crate::host::SocketId;
use crate::modes::ModeId;
use crate::outbox::{Ask, Outbox};
use crate::plan::Plan;
use crate::route::Route;
use crate::rulesets::default_rules;
use crate::screens::Screen;
use crate::screens::parts::page;
use crate::sound::Sound;
use crate::state::State;
use crate::view::{self, Action, Block, Control, Icon, ScreenKind, Tone, View};

pub struct PairingScreen {
    desk: DeskCall,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct TryAgain;

impl view::Message for TryAgain {}

impl PairingScreen {
    pub fn new(state: &State, outbox: &mut Outbox) -> Self {
        let mut desk = DeskCall::default();
        desk.ask(Request::Pair, state, outbox);
        Self { desk }
    }
}

impl Screen for PairingScreen {
    fn route(&self) -> Route {
        Route::Pairing
    }

    fn view(&self, state: &State) -> View {
        let mut blocks;
        if let Some(failure) = &self.desk.failure {
            blocks = failure.blocks(state);
            blocks.push(Block::Buttons(vec![Control::new("Try again", TryAgain).primary()]));
        } else {
            let practice = Route::Play(Plan::of_mode(&default_rules(), &ModeId::PRACTICE));
            let practise =
                Control::new("Practise meanwhile", practice).icon(Icon::Play).letter('P');
            blocks = vec![
                Block::Text("Waiting for an opponent…".into(), Tone::Strong),
                Block::text(
                    "Your room opens as soon as someone else on this server looks for one.",
                ),
                Block::Buttons(vec![practise.primary()]),
            ];
        }
        page(ScreenKind::Online, "Find an opponent", blocks)
    }

    fn update(&mut self, action: &Action, state: &State, outbox: &mut Outbox) {
        if action.read() == Some(TryAgain) {
            self.desk.ask(Request::Pair, state, outbox);
        }
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn leave(&mut self, _: &State, outbox: &mut Outbox) {
        self.desk.cancel(outbox);
    }

    fn socket(&mut self, id: SocketId, event: &SocketEvent, _: &State, outbox: &mut Outbox) {
        if let Some(Answer::Room(code)) = self.desk.hear(id, event, outbox) {
            outbox.sound(Sound::Go);
            outbox.ask(Ask::Back);
            outbox.open(Route::Room { code, create: true });
            outbox.ask(Ask::GuardInput);
        }
    }
}
