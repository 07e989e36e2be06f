//! The WebSockets that the app has open.

use std::collections::BTreeMap;
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;

use linefall_app::{HostEvent, SocketCommand, SocketId};

use super::inbox::Message;
use crate::socket::Socket;

pub struct Sockets {
    open: BTreeMap<SocketId, Socket>,
    /// The threads of those that have been closed, which may still be sending.
    closing: Vec<JoinHandle<()>>,
    inbox: Sender<Message>,
}

impl Sockets {
    pub fn new(inbox: Sender<Message>) -> Self {
        Self { open: BTreeMap::new(), closing: Vec::new(), inbox }
    }

    pub fn obey(&mut self, id: SocketId, command: SocketCommand) {
        match command {
            SocketCommand::Open(url) => {
                let inbox = self.inbox.clone();
                // A send fails only when the program is ending.
                let report =
                    move |event| _ = inbox.send(Message::App(HostEvent::Socket(id, event)));
                self.open.insert(id, Socket::open(url, report));
            }
            SocketCommand::Send(text) => {
                if let Some(socket) = self.open.get(&id) {
                    socket.send(text);
                }
            }
            SocketCommand::Close => {
                self.closing.retain(|thread| !thread.is_finished());
                self.closing.extend(self.open.remove(&id).map(Socket::close));
            }
        }
    }

    /// Waits for the last messages of the closed sockets to leave.
    pub fn finish(self) {
        for thread in self.closing {
            // A thread that panicked has said so itself.
            let _ = thread.join();
        }
    }
}
