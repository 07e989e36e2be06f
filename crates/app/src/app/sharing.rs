//! Copying and sharing. Success is announced only once the front end has reported it.

use super::App;
use super::dialogs::AppDialog;
use crate::host::{Delivery, Effect, Share};
use crate::route::Route;
use crate::settings::Tab;
use crate::view::{Control, ResultPicture, Tone};

/// What the front end has been asked to deliver.
pub enum Parcel {
    Copied(String),
    SharedLink(String),
    Picture,
}

impl App {
    pub(super) fn copy(&mut self, text: String) {
        self.delivering = Some(Parcel::Copied(text.clone()));
        self.outbox.effect(Effect::Copy(text));
    }

    pub(super) fn share_link(&mut self, route: &Route, text: &str) {
        let Some(site) = self.state.host.site.as_deref().or(self.state.settings.site()) else {
            let settings = Control::new("Set one", Route::settings(Tab::Game)).letter('O');
            let text =
                "A link needs a site to open. Set one under Settings, Game, or share a file.";
            return self.outbox.tell(text, Tone::Bad, Some(settings));
        };
        self.share_url(format!("{site}{}", route.address()), text);
    }

    pub(super) fn share_url(&mut self, url: String, text: &str) {
        // On a desktop, a link is more use on the clipboard than in a share sheet.
        if self.state.host.share_sheet && self.state.controls.touch {
            self.delivering = Some(Parcel::SharedLink(url.clone()));
            self.outbox.effect(Effect::Share(Share::Link { text: text.into(), url }));
        } else {
            self.copy(url);
        }
    }

    pub(super) fn share_picture(&mut self, picture: Box<ResultPicture>) {
        self.delivering = Some(Parcel::Picture);
        self.outbox.effect(Effect::Share(Share::Picture(picture)));
    }

    pub(super) fn delivered(&mut self, delivery: Delivery) {
        let Some(parcel) = self.delivering.take() else { return };
        match (parcel, delivery) {
            (_, Delivery::Cancelled) => {}
            (Parcel::Copied(_), Delivery::Done) => self.outbox.success("It is on your clipboard."),
            (Parcel::Copied(text), _) => {
                let was_refused = delivery == Delivery::Refused;
                self.dialog = Some(AppDialog::CopyByHand { text, was_refused });
            }
            (Parcel::SharedLink(url), Delivery::Refused) => self.copy(url),
            (Parcel::Picture, Delivery::Refused) => {
                self.outbox.problem("The picture could not be shared.");
            }
            // The share sheet has spoken for itself.
            (Parcel::SharedLink(_) | Parcel::Picture, _) => {}
        }
    }
}
