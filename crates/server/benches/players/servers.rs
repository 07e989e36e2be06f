//! The two servers. Each prints its address, and serves until its standard input closes.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use axum::serve::ListenerExt;
use futures_util::StreamExt;
use linefall_server::{Config, Leaderboards};
use tokio::net::TcpListener;

use crate::Kind;

#[tokio::main]
pub async fn run(kind: Kind) -> std::io::Result<()> {
    std::thread::spawn(|| {
        let _ = std::io::stdin().read_line(&mut String::new());
        std::process::exit(0);
    });
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("{}", listener.local_addr()?);
    if kind == Kind::Relay {
        let routes = Router::new().route("/socket/{code}", axum::routing::get(relay));
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        return axum::serve(listener, routes.with_state(Waiting::default())).await;
    }
    let config = Config {
        site: None,
        leaderboards: Leaderboards::open(":memory:".as_ref()).map_err(std::io::Error::other)?,
        judge: |_, _, _| Err("Nothing is posted here.".into()),
        behind_proxy: false,
        // Every player has the same address.
        sockets_an_address: 100_000,
    };
    linefall_server::serve(listener, config, tokio::sync::mpsc::unbounded_channel().1).await
}

/// The first socket of each room, until its second comes.
type Waiting = Arc<Mutex<HashMap<String, WebSocket>>>;

/// Passes each message to the room's other socket, unread.
async fn relay(
    State(waiting): State<Waiting>,
    Path(code): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade.read_buffer_size(1024).on_upgrade(async move |socket| {
        let first = {
            let mut waiting = waiting.lock().unwrap();
            let Some(first) = waiting.remove(&code) else {
                waiting.insert(code, socket);
                return;
            };
            first
        };
        let (to_first, from_first) = first.split();
        let (to_second, from_second) = socket.split();
        let _ = tokio::join!(from_first.forward(to_second), from_second.forward(to_first));
    })
}
