//! The WebSockets that the app has open.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use gloo_utils::window;
use linefall_app::{HostEvent, SocketCommand, SocketEvent, SocketId, Token};
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Storage, WebSocket};

use super::send;

/// Where each half of the token is kept.
const TOKEN_KEY: &str = "linefall-token";

struct Socket {
    id: SocketId,
    socket: WebSocket,
    _listeners: [EventListener; 3],
}

#[derive(Default)]
pub struct Sockets {
    open: Vec<Socket>,
    /// It is made when the first socket opens.
    token: Option<Token>,
}

impl Sockets {
    pub fn obey(&mut self, id: SocketId, command: SocketCommand) {
        // A socket that fails here is closing, and its event will say so.
        match (command, self.open.iter().find(|open| open.id == id)) {
            (SocketCommand::Open(url), _) => self.open(id, &url),
            (SocketCommand::Send(text), Some(open)) => _ = open.socket.send_with_str(&text),
            (SocketCommand::Close, Some(open)) => {
                let _ = open.socket.close();
                self.open.retain(|open| open.id != id);
            }
            (_, None) => {}
        }
    }

    fn open(&mut self, id: SocketId, url: &str) {
        let report = move |event| send(HostEvent::Socket(id, event));
        let Ok(socket) = WebSocket::new(url) else {
            // The app is in the middle of its effects, so it hears of this afterwards.
            Timeout::new(0, move || report(SocketEvent::Closed)).forget();
            return;
        };
        let token = *self.token.get_or_insert_with(tabs_token);
        let listeners = [
            EventListener::new(&socket, "open", move |_| report(SocketEvent::Opened(token))),
            EventListener::new(&socket, "close", move |_| report(SocketEvent::Closed)),
            EventListener::new(&socket, "message", move |event| {
                let text = event.unchecked_ref::<MessageEvent>().data().as_string();
                report(SocketEvent::Text(text.unwrap_or_default()));
            }),
        ];
        self.open.push(Socket { id, socket, _listeners: listeners });
    }
}

/// The secret by which a room knows this browser and this tab again.
fn tabs_token() -> Token {
    let browser = secret(window().local_storage().ok().flatten());
    // Session storage is this tab's own, and outlives a reload.
    let tab = secret(window().session_storage().ok().flatten());
    Token([browser >> 32, browser, tab >> 32, tab].map(|bits| bits as u32))
}

/// The random number that `storage` keeps, which is made if need be.
fn secret(storage: Option<Storage>) -> u64 {
    let kept = storage.as_ref().and_then(|storage| storage.get_item(TOKEN_KEY).ok()?);
    let number = kept.and_then(|text| text.parse().ok()).unwrap_or_else(random);
    if let Some(storage) = storage {
        // If the browser refuses, only leaving the page loses the seat.
        let _ = storage.set_item(TOKEN_KEY, &number.to_string());
    }
    number
}

fn random() -> u64 {
    let mut bytes = [0; 8];
    let filled = window().crypto().and_then(|it| it.get_random_values_with_u8_array(&mut bytes));
    filled.expect("every browser gives random numbers");
    u64::from_le_bytes(bytes)
}
