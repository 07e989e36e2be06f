//! The WebSockets: who may open one, and what passes on a room's.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::extract::{ConnectInfo, Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::SinkExt;
use linefall_protocol::room::{FromRoom, ToRoom};
use linefall_protocol::{Refusal, RoomCode, VERSION, decode, encode, limits};
use serde::de::DeserializeOwned;
use tokio::time::{Instant, timeout, timeout_at};

use crate::addresses::Share;
use crate::budget::Budget;
use crate::hall::{Joining, Place};
use crate::{Server, desk, lock};

/// How long a socket may take over its first message, or to accept one.
const PATIENCE: Duration = Duration::from_millis(limits::SILENCE.millis());
/// Most messages are far smaller, and the buffer grows for one that is not.
const READ_BUFFER: usize = 1024;

/// A socket's budget, in small batches: enough for a host that plays eight boards.
const UNITS_A_SECOND: u64 = 300;
const UNITS_AT_ONCE: u64 = 1500;
const BYTES_A_UNIT: usize = 256;
/// What a wrong code costs an address, in tries.
const WRONG_CODE: u64 = 10;
/// A client may ping at any time. This many are let pass during one wait for something else.
pub const SPARE_PINGS: u32 = 10;

#[derive(serde::Deserialize)]
pub struct Parameters {
    #[serde(default)]
    version: u32,
}

/// Opens a socket to a room or, without a code, to the desk.
pub async fn open(
    State(server): State<Arc<Server>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    code: Option<Path<RoomCode>>,
    Query(Parameters { version }): Query<Parameters>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_own_origin(&headers) {
        return (StatusCode::FORBIDDEN, "This socket is for this server's own pages.")
            .into_response();
    }
    let forwarded = if server.behind_proxy { forwarded_for(&headers) } else { None };
    let address = forwarded.unwrap_or(peer.ip());
    let share = server.addresses.share_of(address);
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER)
        .max_message_size(limits::MESSAGE_BYTES)
        .max_frame_size(limits::MESSAGE_BYTES);
    upgrade.on_upgrade(move |mut socket| async move {
        let code = code.map(|Path(code)| code);
        if let Err(refusal) = serve(&mut socket, &server, &share, code, version).await {
            tracing::debug!(%address, ?refusal, "refused a socket");
            // The desk's refusal is spelled the same.
            send(&mut socket, encode(&FromRoom::Refused(refusal)).into()).await;
        }
        hang_up(socket).await;
    })
}

/// A browser says which site's page opens a socket. Other clients say nothing.
fn is_own_origin(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let site = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    site.zip(host).is_some_and(|((_, site), host)| site.eq_ignore_ascii_case(host))
}

/// The address that the nearest proxy saw. Any before it are the client's own word.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    list.rsplit(',').next()?.trim().parse().ok()
}

async fn serve(
    socket: &mut WebSocket,
    server: &Arc<Server>,
    share: &Share,
    code: Option<RoomCode>,
    version: u32,
) -> Result<(), Refusal> {
    if version != VERSION {
        return Err(Refusal::Version { server: VERSION });
    }
    let _permit = share.socket()?;
    share.charge(1, server.hall.now())?;
    let Some(code) = code else {
        let request = first_message(socket).await?;
        // Boxed, so that a room's sockets do not each carry space for it.
        let answer = Box::pin(desk::answer(request, socket, server, share)).await?;
        send(socket, encode(&answer).into()).await;
        return Ok(());
    };
    let ToRoom::Join { token, create, player } = first_message(socket).await? else {
        return Err(Refusal::Malformed);
    };
    let joined = server.hall.join(code, Joining { token, create, player }, share);
    if matches!(joined, Err(Refusal::NoRoom)) {
        share.fine(WRONG_CODE, server.hall.now());
    }
    let mut place = joined?;
    let outcome = attend(socket, server, &mut place).await;
    lock(&place.room).disconnect(place.connection, server.hall.now());
    outcome
}

async fn first_message<T: DeserializeOwned>(socket: &mut WebSocket) -> Result<T, Refusal> {
    let deadline = Instant::now() + PATIENCE;
    for _ in 0..=SPARE_PINGS {
        match timeout_at(deadline, socket.recv()).await {
            Ok(Some(Ok(Message::Text(text)))) => return decode(&text),
            Ok(Some(Ok(Message::Ping(_) | Message::Pong(_)))) => {}
            Ok(_) => return Err(Refusal::Malformed),
            Err(_) => return Err(Refusal::Silent),
        }
    }
    Err(Refusal::Flood)
}

/// Carries messages between a socket and its room, until either has had enough.
async fn attend(socket: &mut WebSocket, server: &Server, place: &mut Place) -> Result<(), Refusal> {
    let mut budget = Budget::new(UNITS_A_SECOND, UNITS_AT_ONCE);
    loop {
        tokio::select! {
            queued = place.queue.recv() => {
                let Some(text) = queued else { return Ok(()) };
                if !send(socket, text).await {
                    return Ok(());
                }
            }
            received = socket.recv() => {
                let now = server.hall.now();
                let text = match received {
                    Some(Ok(Message::Text(text))) => text,
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) if budget.spend(1, now) => continue,
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => return Err(Refusal::Flood),
                    Some(Ok(Message::Binary(_)) | Err(_)) => return Err(Refusal::Malformed),
                    Some(Ok(Message::Close(_))) | None => return Ok(()),
                };
                let message = decode(&text)?;
                if !budget.spend(cost(&message, text.len()), now) {
                    return Err(Refusal::Flood);
                }
                lock(&place.room).update(|room| room.receive(place.connection, message, now));
            }
        }
    }
}

/// What a message costs its socket: more if it is long, or makes work for the whole room.
fn cost(message: &ToRoom, bytes: usize) -> u64 {
    let work = match message {
        ToRoom::Batch(_) | ToRoom::Pong => 1,
        ToRoom::Resync => 300,
        _ => 10,
    };
    work + (bytes / BYTES_A_UNIT) as u64
}

/// Sends `text`, and returns whether the socket took it in time.
async fn send(socket: &mut WebSocket, text: Utf8Bytes) -> bool {
    matches!(timeout(PATIENCE, socket.send(Message::Text(text))).await, Ok(Ok(())))
}

/// Closes a socket. Dropping it with messages unread would reset it, and lose its refusal.
async fn hang_up(mut socket: WebSocket) {
    let farewell = async {
        socket.close().await.ok()?;
        while socket.recv().await?.is_ok() {}
        Some(())
    };
    // The client may be gone already, or may never answer.
    let _ = timeout(Duration::from_secs(1), farewell).await;
}
