//! A recorded board, at some moment of its game.

use linefall_engine::replay::{Moment, Timeline};
use linefall_engine::{Event, Game, Log, Time};

/// The viewer's boards, a ghost and the player's best game are all played back by this.
pub struct Playback {
    timeline: Timeline,
    game: Game,
    moment: Moment,
}

impl Playback {
    pub fn new(timeline: Timeline) -> Self {
        let moment = Moment::default();
        Self { game: timeline.seek(moment), timeline, moment }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The game as it was at [`Self::moment`].
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn moment(&self) -> Moment {
        self.moment
    }

    pub fn seek(&mut self, moment: Moment) {
        self.moment = moment;
        self.game = self.timeline.seek(moment);
    }

    pub fn seek_time(&mut self, time: Time) {
        self.seek(self.timeline.moment_at(time));
    }

    /// Plays on to `time`, and returns what happened on the way.
    pub fn play_to(&mut self, time: Time) -> Vec<Event> {
        let to = self.timeline.moment_at(time);
        if to < self.moment {
            self.seek(to);
            return Vec::new();
        }
        let mut log = Log::new();
        self.timeline.play_between(&mut self.game, self.moment, to, &mut log);
        self.moment = to;
        log.events
    }
}
