//! An online room: who is here, how to invite a friend, and the host's choices.

use linefall_app::view::{Invite, Readiness, Room, RoomMember};
use qrcode::{Color, EcLevel, QrCode};
use yew::prelude::*;

use super::{blocks, controls, icons, tone_class};

/// The blank modules that a QR code needs on each side.
const QUIET_ZONE: usize = 4;

pub fn room(room: &Room) -> Html {
    html! {
        <div class="room">
            <section class="players">
                <div>
                    <h2 class={tone_class(room.tone)}>{&room.heading}</h2>
                    <p class="quiet">{&room.game}</p>
                </div>
                <ul aria-label="Who is here">{for room.members.iter().map(member)}</ul>
                {controls::buttons("next-steps", &room.next)}
            </section>
            {invite(&room.invite)}
            if !room.choices.is_empty() {
                <section class="terms" aria-label="The game">{blocks::blocks(&room.choices)}</section>
            }
        </div>
    }
}

fn member(member: &RoomMember) -> Html {
    let is_ready = member.readiness == Readiness::Ready;
    html! {
        <li class={is_ready.then_some("ready")}>
            <span class="who">
                <bdi>{&member.name}</bdi>
                <span class="quiet">{&member.role}</span>
            </span>
            if let Some(wins) = member.wins {
                <span class="wins">{wins}<span class="sr">{" won"}</span></span>
            }
            <span class="readiness">
                if is_ready {
                    {icons::drawing(icons::TICK)}
                }
                {member.readiness.label()}
            </span>
            {controls::buttons("compact", member.remove.as_slice())}
        </li>
    }
}

fn invite(invite: &Invite) -> Html {
    html! {
        <section class="invite" aria-label="Invite a friend">
            <LinkPicture link={invite.link.clone()} />
            <dl>
                <dt class="quiet">{"Room code"}</dt>
                <dd>{&invite.code}</dd>
            </dl>
            <p class="link">{&invite.link}</p>
            {controls::button(&invite.share)}
            if let Some(caution) = &invite.caution {
                <p class="quiet">{caution}</p>
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct LinkProps {
    link: AttrValue,
}

/// The link as a QR code. It is a component so that it is worked out only once.
#[component]
fn LinkPicture(LinkProps { link }: &LinkProps) -> Html {
    let Ok(code) = QrCode::with_error_correction_level(link.as_bytes(), EcLevel::L) else {
        return Html::default();
    };
    let mut path = String::new();
    for (index, colour) in code.to_colors().into_iter().enumerate() {
        if colour == Color::Dark {
            let x = QUIET_ZONE + index % code.width();
            let y = QUIET_ZONE + index / code.width();
            path += &format!("M{x} {y}h1v1h-1z");
        }
    }
    let side = code.width() + 2 * QUIET_ZONE;
    html! {
        <svg class="qr" role="img" aria-label="The link as a QR code" viewBox={format!("0 0 {side} {side}")}>
            <path d={path} />
        </svg>
    }
}
