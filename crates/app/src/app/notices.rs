//! The short messages in a corner, and when each goes.

use linefall_engine::Time;

use super::AppMessage;
use crate::outbox::News;
use crate::view::{Action, Control, Icon, Notice, Shortcut, Tone};

/// How long good news stays, and any news during play.
const BRIEF: Time = Time::from_millis(4000);
/// How long good news stays if there is something to do about it.
const OFFER: Time = Time::from_millis(12_000);
const MOST_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoticeId(u32);

struct Posted {
    id: NoticeId,
    news: News,
    /// When it goes by itself, if it does.
    until: Option<Time>,
    /// Whether the player has done something since it appeared.
    is_seen: bool,
}

#[derive(Default)]
pub struct Notices {
    /// Oldest first.
    posted: Vec<Posted>,
    last_id: NoticeId,
}

impl Notices {
    pub fn post(&mut self, news: News, now: Time) {
        self.posted.retain(|posted| posted.news.text != news.text);
        let until = match (news.tone, &news.offer) {
            (Tone::Good, None) => Some(now + BRIEF),
            (Tone::Good, Some(_)) => Some(now + OFFER),
            _ => None,
        };
        self.last_id.0 += 1;
        self.posted.push(Posted { id: self.last_id, news, until, is_seen: false });
    }

    pub fn dismiss(&mut self, id: NoticeId) {
        self.posted.retain(|posted| posted.id != id);
    }

    /// Removes the notice that offers `action`, which has been taken up.
    pub fn withdraw_offer(&mut self, action: &Action) {
        let is_offered = |offer: &Control| offer.action == *action;
        self.posted.retain(|posted| !posted.news.offer.as_ref().is_some_and(is_offered));
    }

    /// Notes that the player has acted with these notices in view.
    pub fn mark_seen(&mut self) {
        for posted in self.posted.iter_mut().take(MOST_SHOWN) {
            posted.is_seen = true;
        }
    }

    /// The screen has changed. What the player saw on the last one does not follow them.
    pub fn leave_behind(&mut self) {
        self.posted.retain(|posted| !posted.is_seen);
    }

    /// Lets time pass. In play nobody has a hand free to put a notice away.
    pub fn advance(&mut self, now: Time, is_playing: bool) {
        if is_playing {
            for posted in &mut self.posted {
                posted.until.get_or_insert(now + BRIEF);
            }
        }
        self.posted.retain(|posted| posted.until.is_none_or(|until| now < until));
    }

    pub fn next_wake(&self) -> Option<Time> {
        self.posted.iter().filter_map(|posted| posted.until).min()
    }

    pub fn view(&self) -> Vec<Notice> {
        let notice = |posted: &Posted| Notice {
            text: posted.news.text.clone(),
            tone: posted.news.tone,
            offer: posted.news.offer.clone(),
            dismiss: Control::new("Dismiss", AppMessage::Dismiss(posted.id))
                .icon(Icon::Close)
                .shortcut(Some(Shortcut::key("Backspace", "Backspace"))),
        };
        self.posted.iter().take(MOST_SHOWN).map(notice).collect()
    }
}
