//! One request to the server's desk.

use linefall_engine::replay::plain_text;
use linefall_protocol::desk::{Answer, Request};
use linefall_protocol::{SocketEvent, decode, encode};

use super::{Failure, server};
use crate::host::{SocketCommand, SocketId};
use crate::outbox::Outbox;
use crate::state::State;

/// The most characters of a server's own sentence that are shown.
const SENTENCE: usize = 200;

/// The request that a screen is waiting on, or why its last one failed.
#[derive(Default)]
pub struct DeskCall {
    pending: Option<Pending>,
    pub failure: Option<Failure>,
}

struct Pending {
    socket: SocketId,
    request: Request,
}

impl DeskCall {
    pub fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    /// Makes `request`, in place of any that has not been answered.
    pub fn ask(&mut self, request: Request, state: &State, outbox: &mut Outbox) {
        self.cancel(outbox);
        self.failure = None;
        match server(state) {
            Some(server) => {
                self.pending =
                    Some(Pending { socket: outbox.open_socket(server.socket(None)), request });
            }
            None => self.failure = Some(Failure::NoServer),
        }
    }

    pub fn cancel(&mut self, outbox: &mut Outbox) {
        if let Some(pending) = self.pending.take() {
            outbox.socket(pending.socket, SocketCommand::Close);
        }
    }

    /// Follows its socket, and gives the answer when one comes that is not a failure.
    pub fn hear(
        &mut self,
        id: SocketId,
        event: &SocketEvent,
        outbox: &mut Outbox,
    ) -> Option<Answer> {
        let pending = self.pending.as_ref().filter(|pending| pending.socket == id)?;
        let failure = match event {
            SocketEvent::Opened(_) => {
                outbox.socket(id, SocketCommand::Send(encode(&pending.request)));
                return None;
            }
            SocketEvent::Closed => Failure::NoServer,
            SocketEvent::Text(text) => match decode(text).unwrap_or_else(Answer::Refused) {
                Answer::Refused(refusal) => Failure::Said(refusal.to_string()),
                Answer::Declined(reason) => Failure::Said(plain_text(&reason, SENTENCE)),
                answer => {
                    self.cancel(outbox);
                    return Some(answer);
                }
            },
        };
        self.cancel(outbox);
        self.failure = Some(failure);
        None
    }
}
