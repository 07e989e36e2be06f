//! Online play: the way in, pairing, rooms and leaderboards. `docs/online.md` is their manual.

mod desk;
mod leaderboard;
mod menu;
mod pairing;
mod room;

pub use leaderboard::LeaderboardScreen;
use linefall_protocol::ServerAddress;
use linefall_protocol::room::plain_name;
pub use menu::OnlineScreen;
pub use pairing::PairingScreen;
pub use room::RoomScreen;

use super::parts::setting_entry;
use crate::settings::{NAME, SERVER};
use crate::state::State;
use crate::view::{Action, Block, Tone};

/// The server to play on: the one that served the page, or else the one in the settings.
fn server(state: &State) -> Option<ServerAddress> {
    state.host.site.as_deref().unwrap_or(state.settings.text(SERVER)).parse().ok()
}

/// The name that the player has given. It may be empty.
fn typed_name(state: &State) -> &str {
    state.launch_name.as_deref().unwrap_or(state.settings.text(NAME)).trim()
}

/// The entry for the player's name. Enter in it does `submit`.
fn name_entry(submit: Option<Action>, state: &State) -> Block {
    if let Some(name) = &state.launch_name {
        return Block::aside(format!("You are playing as {}.", plain_name(name)));
    }
    let mut block = setting_entry(NAME, state);
    if let Block::Entry(entry) = &mut block {
        entry.submit = submit;
    }
    block
}

/// The entry for the server's address, where the player has to give it.
fn server_entry(state: &State) -> Option<Block> {
    state.host.site.is_none().then(|| setting_entry(SERVER, state))
}

/// Why something online could not be done.
#[derive(Clone, Debug, PartialEq)]
enum Failure {
    NoServer,
    /// A whole sentence.
    Said(String),
}

impl Failure {
    fn blocks(&self, state: &State) -> Vec<Block> {
        let cause = match (self, server(state)) {
            (Self::Said(sentence), _) => return vec![Block::Text(sentence.clone(), Tone::Bad)],
            (Self::NoServer, Some(server)) => format!("No Linefall server answered at {server}"),
            (Self::NoServer, None) => "Online play needs the address of a server.".into(),
        };
        let remedy = "Anyone can host one, with no account. Run “linefall serve --listen \
                      0.0.0.0:8137” on a computer, and use the address that it prints.";
        vec![Block::Text(cause, Tone::Bad), Block::text(remedy)]
    }
}
