//! An online room: who is here, how to invite a friend, and the host's choices.

use linefall_app::view::{Control, Readiness, Room, RoomMember, Row, Table, Tone};

use super::Sheet;

impl Sheet<'_> {
    pub(super) fn room(&mut self, room: &Room) {
        let tone = if room.tone == Tone::Plain { Tone::Strong } else { room.tone };
        self.paragraph(&room.heading, tone);
        self.paragraph(&room.game, Tone::Quiet);
        self.spare_gap();
        self.buttons(&room.next);
        self.gap();
        self.table(&Table { columns: Vec::new(), rows: room.members.iter().map(row).collect() });

        self.gap();
        let invite = &room.invite;
        self.paragraph(&format!("Room code {}", invite.code), Tone::Strong);
        self.paragraph(&invite.link, Tone::Plain);
        if let Some(caution) = &invite.caution {
            self.paragraph(caution, Tone::Quiet);
        }
        self.buttons(std::slice::from_ref(&invite.share));
        if !room.choices.is_empty() {
            self.gap();
            self.blocks(&room.choices);
        }
    }
}

fn row(member: &RoomMember) -> Row {
    let wins = member.wins.map(|wins| format!("won {wins}")).unwrap_or_default();
    // The row already says whose it is.
    let remove = member.remove.iter().map(|it| Control { label: "Remove".into(), ..it.clone() });
    Row {
        cells: vec![
            member.name.clone(),
            member.role.clone(),
            member.readiness.label().into(),
            wins,
        ],
        tone: match member.readiness {
            Readiness::Ready => Tone::Good,
            Readiness::NotReady => Tone::Plain,
            Readiness::Watching | Readiness::Away => Tone::Quiet,
        },
        controls: remove.collect(),
    }
}
