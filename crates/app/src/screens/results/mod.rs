//! What came of a game, and what to do next.

mod detail;
mod report;

use linefall_engine::Match;
use linefall_engine::matches::Contest;
use linefall_engine::replay::{Player, Replay, ReplayError, Timeline};
use linefall_protocol::room::ONLINE_OPTION;

use super::parts::back;
use super::{Screen, Steering, replays};
use crate::draw::{self, Painter, figures, hints};
use crate::keys::{Command, KeyGroup};
use crate::outbox::{Ask, Outbox};
use crate::plan::{Opponent, Plan};
use crate::progress::rank_for_leaderboard;
use crate::route::{Route, Source};
use crate::sound::Sound;
use crate::state::State;
use crate::store::{Request, Summary};
use crate::view::{
    self, Action, Block, Control, Icon, Mood, Page, ResultPicture, Results, ScreenKind, SeatView,
    Stage, StageEvent, StageId, View,
};

pub struct ResultsScreen {
    source: Source,
    round: Match,
    ghost: Option<Timeline>,
    summary: Summary,
    /// The plan that plays again, or plays the next round.
    again: Plan,
    /// Whether the game has only just ended.
    is_fresh: bool,
    /// All but the controls and the detail. It is made again when the history changes.
    report: Results,
    detail: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    Challenge,
    SharePicture,
}

impl view::Message for Message {}

impl ResultsScreen {
    pub fn new(
        source: Source,
        is_fresh: bool,
        state: &State,
        outbox: &mut Outbox,
    ) -> Result<Self, ReplayError> {
        let replay = source.replay().clone();
        let round = Match::from_replay(&replay)?;
        let ghost = replay.ghost.as_ref().map(|track| track.verify()).transpose()?;
        let summary = Summary::of(&replay, round.boards());
        let mut again = Plan::of(&replay);
        if again.is_versus() {
            again.options.wins = if round.champion().is_some() { Vec::new() } else { round.wins() };
        }
        let mut screen = Self {
            source,
            round,
            ghost,
            summary,
            again,
            is_fresh,
            report: Results::default(),
            detail: Vec::new(),
        };
        screen.report = report::report(&screen, state);
        screen.detail = detail::detail(&screen, state);
        if is_fresh {
            screen.celebrate(outbox);
        }
        Ok(screen)
    }

    /// The board that the results are about.
    fn own_board(&self, state: &State) -> &Timeline {
        &self.round.boards()[replays::own_seat(self.source.replay(), state)]
    }

    fn celebrate(&self, outbox: &mut Outbox) {
        match self.report.mood {
            Mood::Record => {
                outbox.animate(StageEvent::Record);
                outbox.sound(Sound::Record);
            }
            Mood::Won => outbox.sound(Sound::Won),
            Mood::Lost => outbox.sound(Sound::Lost),
            Mood::Neutral => {}
        }
    }

    fn next(&self, state: &State) -> Vec<Control> {
        let groups = self.game_keys();
        let letter = |letters| hints::free_letter(letters, &groups, state);
        let label = if !self.again.is_versus() {
            "Play again"
        } else if self.round.champion().is_some() {
            "Rematch"
        } else {
            "Next round"
        };
        let restart_key = hints::shortcut(groups[0], Command::Restart, state).or(letter("R"));
        let again = Control::new(label, Ask::Replace(Route::Play(self.again.clone())));
        let mut next = Vec::new();
        // An online round can be played again only in its room, and a program's game by the program.
        let is_a_programs =
            self.summary.boards[0].seat.player == Player::Bot(Player::PROGRAM.into());
        if !self.summary.options.contains_key(ONLINE_OPTION) && !is_a_programs {
            next.push(again.icon(Icon::Restart).shortcut(restart_key).primary());
        }
        if replays::can_be_reviewed(self.source.replay()) {
            let review = Route::review(self.source.clone());
            next.push(Control::new("Analyse", review).icon(Icon::Review).shortcut(letter("VE")));
        }
        if state.in_browser() && self.has_pieces() && self.report.headline.is_some() {
            let share = Control::new("Share", Message::SharePicture).icon(Icon::Share);
            next.push(share.shortcut(letter("SF")));
        }
        next
    }

    fn more(&self, state: &State) -> Vec<Control> {
        if !self.has_pieces() {
            return Vec::new();
        }
        let groups = self.game_keys();
        let letter = |letters| hints::free_letter(letters, &groups, state);
        let watch = Control::new("Replay", Route::Watch(self.source.clone())).icon(Icon::Watch);
        let mut more = vec![watch.shortcut(letter("WP"))];
        if self.summary.format.contest == Contest::Solo {
            more.push(Control::new("Challenge a friend", Message::Challenge).shortcut(letter("G")));
        }
        if self.can_be_posted(state) {
            let post = Route::Leaderboard {
                plan: self.played(),
                post: Some(self.source.replay().clone()),
            };
            more.push(Control::new("Post online", post).icon(Icon::Online).shortcut(letter("NO")));
        }
        let is_a_persons = !matches!(self.summary.boards[0].seat.player, Player::Bot(_));
        if let Some(id) = self.source.id()
            && is_a_persons
            && state.history.own_board(&self.summary).is_none()
        {
            more.push(Control::new("This is my game", Ask::Store(Request::Claim(id))));
        }
        more
    }

    /// Whether the game is the player's own, and would count on a server's leaderboard.
    fn can_be_posted(&self, state: &State) -> bool {
        let board = &self.round.boards()[0];
        state.history.own_board(&self.summary).is_some()
            && rank_for_leaderboard(self.source.replay(), board, state.calendar()).is_ok()
    }

    /// The plan of the game itself, with no ghost, at the level at which it started.
    fn played(&self) -> Plan {
        let mut plan = Plan::of(&Replay { ghost: None, ..(**self.source.replay()).clone() });
        plan.options.seed = None;
        plan.options.level = Some(self.summary.start_level.unwrap_or(self.summary.first_level));
        plan
    }

    fn has_pieces(&self) -> bool {
        self.summary.boards.iter().any(|board| board.tally.pieces > 0)
    }

    fn stage(&self, state: &State) -> Stage {
        let replay = self.source.replay();
        let format = self.round.format();
        let mut stage = Stage { id: StageId(replay.note.id), ..Stage::default() };
        let names = replays::names(&replay.note.seats, state);
        for (board, name) in self.round.boards().iter().zip(names) {
            let mut seat = draw::seat(board.game(), state);
            // The page beside the board has the figures.
            seat.dealt.clear();
            if format.contest != Contest::Solo || self.ghost.is_some() {
                seat.name = Some(name);
            }
            stage.seats.push(seat);
        }
        if let Some(ghost) = &self.ghost {
            stage
                .seats
                .push(SeatView { name: Some("Ghost".into()), ..draw::seat(ghost.game(), state) });
        }
        stage
    }

    fn picture(&self, state: &State) -> Option<ResultPicture> {
        let game = self.own_board(state).game();
        let headline = self.report.headline.clone()?;
        let title = state.history.title(&self.summary);
        let mut figures = detail::totals(game);
        figures.extend(figures::rates(game, game.now().millis()).into_iter().take(1));
        figures.retain(|figure| figure.stat != headline.stat);
        figures.truncate(4);
        let painter = Painter::of(game, &state.settings);
        Some(ResultPicture {
            text: format!("{title}: {} in Linefall.", headline.amount),
            title,
            heading: self.report.heading.clone(),
            headline,
            figures,
            medal: report::medal_of(&self.summary, state),
            board: painter.board(painter.stack(game.field()), game.rules().rows() as u8, ""),
            journey: draw::journey(game),
        })
    }
}

impl Screen for ResultsScreen {
    fn route(&self) -> Route {
        Route::Results { source: self.source.clone(), is_fresh: false }
    }

    fn view(&self, state: &State) -> View {
        let results = Results {
            next: self.next(state),
            more: self.more(state),
            detail: self.detail.clone(),
            ..self.report.clone()
        };
        let announcement = match &results.headline {
            Some(figure) => {
                format!("{}. {} {}.", results.heading, figure.stat.label(), figure.amount)
            }
            None => format!("{}.", results.heading),
        };
        View {
            kind: ScreenKind::Results,
            title: state.history.title(&self.summary),
            bar: vec![back()],
            stage: Some(self.stage(state)),
            page: Page::Results(Box::new(results)),
            announcement,
            journey: Some(draw::journey(self.own_board(state).game())),
            ..View::default()
        }
    }

    fn update(&mut self, action: &Action, state: &State, outbox: &mut Outbox) {
        match action.read() {
            Some(Message::Challenge) => {
                outbox.ask(replays::share_challenge(self.source.replay(), state));
            }
            Some(Message::SharePicture) => {
                if let Some(picture) = self.picture(state) {
                    outbox.ask(Ask::SharePicture(Box::new(picture)));
                }
            }
            None => {}
        }
    }

    fn is_menu(&self) -> bool {
        !self.is_fresh
    }

    fn game_keys(&self) -> Vec<KeyGroup> {
        let people = if self.again.opponent == Opponent::Friend { 2 } else { 1 };
        Steering { rules: self.again.rules.clone(), people }.key_groups()
    }

    fn history_changed(&mut self, state: &State, outbox: &mut Outbox) {
        let was_record = self.report.mood == Mood::Record;
        self.report = report::report(self, state);
        // Storage was slow, and only now is the record safe to announce.
        if self.is_fresh && !was_record && self.report.mood == Mood::Record {
            self.celebrate(outbox);
        }
    }
}
