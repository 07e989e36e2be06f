//! Every stored game, and which of them are the player's own.

use std::collections::{BTreeMap, BTreeSet};

use linefall_engine::replay::{Player, Seat};

use super::{Attempt, Category, best_of};
use crate::modes::Mode;
use crate::plan::{strength_named, title};
use crate::rulesets::builtin_rules;
use crate::store::{BoardSummary, GameId, Profile, Summary};

/// What the player is called beside other players.
pub const YOU: &str = "You";

/// The games that storage has told of.
#[derive(Debug, Default)]
pub struct History {
    games: BTreeMap<GameId, Summary>,
    profile: Profile,
    /// The player's games that count for each record, oldest first.
    attempts: BTreeMap<Category, Vec<Attempt>>,
    /// The keys of the rules that have each title.
    keys_by_title: BTreeMap<String, BTreeSet<String>>,
}

impl History {
    pub fn new(games: Vec<Summary>, profile: Profile) -> Self {
        let mut history = Self { profile, ..Self::default() };
        history.update(games, &[]);
        history
    }

    pub fn update(&mut self, changed: Vec<Summary>, removed: &[GameId]) {
        for id in removed {
            self.games.remove(id);
        }
        self.games.extend(changed.into_iter().map(|game| (game.id, game)));
        self.sort_into_categories();
    }

    pub fn set_profile(&mut self, profile: Profile) {
        if profile != self.profile {
            self.profile = profile;
            self.sort_into_categories();
        }
    }

    fn sort_into_categories(&mut self) {
        self.attempts.clear();
        self.keys_by_title.clear();
        for game in self.games.values() {
            if let Ok((category, attempt)) = Category::of_game(game, &self.profile) {
                self.attempts.entry(category).or_default().push(attempt);
            }
            if game.variant_hash().is_some() {
                let keys = self.keys_by_title.entry(game.title.clone()).or_default();
                keys.insert(game.rules.clone());
            }
        }
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub fn get(&self, id: GameId) -> Option<&Summary> {
        self.games.get(&id)
    }

    /// Every game, oldest first.
    pub fn games(&self) -> impl DoubleEndedIterator<Item = &Summary> + ExactSizeIterator {
        self.games.values()
    }

    /// The board of `game` that the player played, if they played one.
    pub fn own_board<'a>(&self, game: &'a Summary) -> Option<&'a BoardSummary> {
        game.boards.iter().find(|board| self.profile.owns(&board.seat.player))
    }

    /// The player's own games, oldest first.
    pub fn own_games(&self) -> impl DoubleEndedIterator<Item = &Summary> {
        self.games().filter(|game| self.own_board(game).is_some())
    }

    pub fn categories(&self) -> impl Iterator<Item = &Category> {
        self.attempts.keys()
    }

    /// The games that count in `category`, oldest first.
    pub fn attempts(&self, category: &Category) -> &[Attempt] {
        self.attempts.get(category).map_or(&[], Vec::as_slice)
    }

    pub fn best(&self, category: &Category) -> Option<Attempt> {
        best_of(category.measure, self.attempts(category))
    }

    /// The quickest that the player has been between each two splits of a race, added up.
    pub fn sum_of_best(&self, category: &Category) -> Option<u64> {
        let splits = category.split_count()?;
        let mut quickest = vec![u32::MAX; splits];
        for attempt in self.attempts(category) {
            let Some(board) = self.get(attempt.id).and_then(|game| self.own_board(game)) else {
                continue;
            };
            if board.splits.len() + 1 < splits {
                continue;
            }
            let mut before = 0;
            let times = board.splits[..splits - 1].iter().chain([&board.tally.millis]);
            for (best, &time) in quickest.iter_mut().zip(times) {
                *best = time.saturating_sub(before).min(*best);
                before = time;
            }
        }
        if quickest.contains(&u32::MAX) {
            return None;
        }
        Some(quickest.into_iter().map(u64::from).sum())
    }

    /// The title of the rules of `game`, with a tag if other rules have the same one.
    pub fn rules_title(&self, game: &Summary) -> String {
        let Some(hash) = game.variant_hash() else { return game.title.clone() };
        let is_shared = self.keys_by_title.get(&game.title).is_some_and(|keys| keys.len() > 1)
            || builtin_rules().any(|rules| rules.title() == game.title);
        if !is_shared {
            return game.title.clone();
        }
        format!("{} (variant {})", game.title, hash.get(..4).unwrap_or(hash))
    }

    /// As in `NES · Endless, level 18`.
    pub fn title(&self, game: &Summary) -> String {
        let mut title = title(&self.rules_title(game), &Mode::title_of(&game.mode));
        if let Some(cap) = Mode::stored_as(&game.mode).and_then(|mode| mode.cap_in(game.goal)) {
            title += &format!(" to {cap} lines");
        }
        let level = game.start_level.filter(|&level| level != game.first_level);
        match (level, game.goal) {
            (_, linefall_engine::Goal::TypeB(height)) => {
                format!("{title}, level {}, height {height}", level.unwrap_or(game.first_level))
            }
            (Some(level), _) => format!("{title}, level {level}"),
            (None, _) => title,
        }
    }

    /// What to call the player of seat number `index`.
    pub fn name(&self, seats: &[&Seat], index: usize) -> String {
        let seat = seats[index];
        let has_guest = seats.iter().any(|seat| seat.player == Player::Guest);
        if let Player::Bot(name) = &seat.player
            && name != Player::PROGRAM
        {
            return strength_named(name).map_or_else(|| name.clone(), |it| it.name().into());
        }
        // Two people at one keyboard are both "you".
        if self.profile.owns(&seat.player) && !has_guest {
            return YOU.into();
        }
        // Version 1 called the first player "You", whoever reads it.
        if seat.name.is_empty() || seat.name == YOU {
            return format!("Player {}", index + 1);
        }
        seat.name.clone()
    }
}
