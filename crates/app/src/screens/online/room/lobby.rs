//! What a room shows between matches.

use linefall_protocol::client::Line;
use linefall_protocol::limits::PLAYERS;
use linefall_protocol::room::{Member, Roster, Stance};
use linefall_protocol::{Client, ServerAddress};

use super::{Message, RoomScreen, choices};
use crate::draw::hints;
use crate::keys::Command;
use crate::outbox::Ask;
use crate::route::{Route, Source};
use crate::screens::online::server;
use crate::screens::parts::back;
use crate::screens::{Screen, replays};
use crate::state::State;
use crate::store::GameId;
use crate::view::{
    Control, Icon, Invite, Page, Readiness, Room, RoomMember, ScreenKind, Tone, View,
};

/// `None` until the room has said who is in it.
pub fn view(screen: &RoomScreen, client: &Client, state: &State) -> Option<View> {
    let own = client.member()?;
    let (terms, rules) = client.terms()?;
    let server = server(state)?;
    let letter = |letters| hints::free_letter(letters, &screen.game_keys(), state);
    let link = server.link(screen.code);
    let share = Ask::ShareUrl(link.clone(), "Play Linefall with me.");
    let is_champion =
        client.roster().standing.as_ref().is_some_and(|standing| {
            standing.champion.is_some() && standing.champion == client.seat()
        });

    let spectators = client.roster().members.iter().filter(|it| it.stance == Stance::Watching);
    let members = players(client).chain(spectators);
    let room = Room {
        heading: heading(client, own),
        tone: if is_champion && own.stance == Stance::Waiting { Tone::Good } else { Tone::Plain },
        game: choices::describe(terms, rules),
        next: next(screen, client, own, state),
        members: members.map(|member| describe(member, own, client)).collect(),
        invite: Invite {
            code: screen.code.to_string(),
            link,
            share: Control::new("Share the link", share).icon(Icon::Share).shortcut(letter("SF")),
            caution: caution(&server),
        },
        choices: if client.is_host() {
            choices::blocks(client, terms, rules, state)
        } else {
            Vec::new()
        },
    };
    Some(View {
        kind: ScreenKind::Room,
        title: "Room".into(),
        bar: vec![Control { label: "Leave".into(), ..back() }],
        announcement: room.heading.clone(),
        page: Page::Room(Box::new(room)),
        ..View::default()
    })
}

fn caution(server: &ServerAddress) -> Option<String> {
    if !server.is_loopback() {
        return None;
    }
    let port = server.port()?;
    Some(format!(
        "This link works only on this computer. For friends, start the server with --listen \
         0.0.0.0:{port}, and open the address that it prints."
    ))
}

/// Who has left since the roster was `before`, and who is host if that has changed.
pub fn news(before: &Roster, client: &Client) -> Option<String> {
    let roster = client.roster();
    let mut sentences = Vec::new();
    for member in &before.members {
        // A host's bots are listed afresh whenever one is added, and go with their host.
        if member.run_by == member.id && roster.member(member.id).is_none() {
            sentences.push(format!("{} has left.", member.name));
        }
    }
    if before.host != roster.host && !before.members.is_empty() {
        sentences.push(match roster.member(roster.host)? {
            _ if client.is_host() => "You are now the host.".into(),
            host => format!("{} is now the host.", host.name),
        });
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// How the last match ended, unless one is being played.
pub fn result(client: &Client) -> Option<String> {
    let standing = client.roster().standing.as_ref().filter(|standing| standing.is_over)?;
    Some(match standing.champion {
        None => "The match was stopped".into(),
        champion if champion == client.seat() => "You win the match".into(),
        Some(seat) => format!("{} wins the match", standing.seats[seat].name),
    })
}

/// The members who have a seat in the next match.
pub fn players(client: &Client) -> impl Iterator<Item = &Member> {
    client.roster().members.iter().filter(|member| member.stance != Stance::Watching)
}

fn heading(client: &Client, own: &Member) -> String {
    if client.line() != Line::Joined {
        return "Connecting again…".into();
    }
    if client.roster().is_playing() {
        return "The next round is about to start".into();
    }
    if own.stance != Stance::Ready
        && let Some(result) = result(client)
    {
        return result;
    }
    let present: Vec<&Member> = players(client).filter(|member| member.present).collect();
    let awaited: Vec<&&Member> = present.iter().filter(|it| it.stance == Stance::Waiting).collect();
    match awaited[..] {
        _ if present.len() < 2 => "Invite a friend to play".into(),
        _ if own.stance == Stance::Waiting => "Press Ready to play".into(),
        [member] => format!("Waiting for {}", member.name),
        _ => "Waiting for the players".into(),
    }
}

fn next(screen: &RoomScreen, client: &Client, own: &Member, state: &State) -> Vec<Control> {
    let letter = |letters| hints::free_letter(letters, &screen.game_keys(), state);
    // After a match this is the restart key, as on a game's results.
    let groups = screen.game_keys();
    let restart_key = groups.first().and_then(|&it| hints::shortcut(it, Command::Restart, state));
    let main_key = restart_key.or(letter("R"));
    let change = |label, stance| Control::new(label, Message::Stance(stance));
    let mut next = Vec::new();
    match own.stance {
        Stance::Waiting => {
            let label = if client.seat().is_some() { "Rematch" } else { "Ready" };
            next.push(change(label, Stance::Ready).icon(Icon::Play).shortcut(main_key).primary());
        }
        Stance::Ready => {
            next.push(change("Not ready", Stance::Waiting).shortcut(main_key).primary())
        }
        Stance::Watching if players(client).count() < PLAYERS => {
            next.push(change("Take a seat", Stance::Waiting).shortcut(main_key).primary());
        }
        Stance::Watching => {}
    }
    if own.stance != Stance::Watching {
        next.push(change("Just watch", Stance::Watching).icon(Icon::Watch).shortcut(letter("WT")));
    }
    if let Some(replay) = &screen.record {
        let source = Source::Loaded(GameId::of(replay), replay.clone());
        let results = Route::Results { source: source.clone(), is_fresh: false };
        next.push(
            Control::new("Last round", Message::Visit(results))
                .icon(Icon::Records)
                .shortcut(letter("GO")),
        );
        if replays::can_be_reviewed(replay) {
            let review = Message::Visit(Route::review(source));
            next.push(Control::new("Analyse", review).icon(Icon::Review).shortcut(letter("VE")));
        }
    }
    next
}

fn describe(member: &Member, own: &Member, client: &Client) -> RoomMember {
    let roster = client.roster();
    let role = match (member.id == own.id, member.id == roster.host) {
        (true, true) => "you, host",
        (true, false) => "you",
        (false, true) => "host",
        (false, false) if member.bot.is_some() => "bot",
        (false, false) => "",
    };
    let readiness = match member.stance {
        _ if !member.present => Readiness::Away,
        Stance::Ready => Readiness::Ready,
        Stance::Waiting => Readiness::NotReady,
        Stance::Watching => Readiness::Watching,
    };
    let mut contestants = roster.standing.iter().flat_map(|standing| &standing.seats);
    let mut remove = None;
    if client.is_host() && member.id != own.id {
        let label = format!("Remove {}", member.name);
        remove = Some(Control::new(label, Message::Remove(member.id)).icon(Icon::Close));
    }
    RoomMember {
        name: member.name.clone(),
        role: role.into(),
        readiness,
        wins: contestants.find(|it| it.member == member.id).map(|it| it.wins),
        remove,
    }
}
