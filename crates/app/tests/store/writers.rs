//! Several writers at once, taking turns at random, on a disk that fails now and then.

use std::cell::RefCell;
use std::task::{Context, Waker};

use proptest::prelude::*;

use super::*;

#[derive(Clone, Copy, Debug)]
enum Move {
    /// Places a piece, in a new game if need be.
    Place,
    Finish,
    Suspend,
    Resume,
    Reload,
    Export,
    /// Imports one of the backups that have been made so far.
    Import(usize),
    Set,
}

/// What has really happened, across all the writers.
#[derive(Default)]
struct Truth {
    /// The pieces placed in each game, by its seed.
    pieces: BTreeMap<u64, u64>,
    backups: Vec<Vec<u8>>,
    settings: usize,
}

/// One tab, which sends what the app would.
struct Tab<'a> {
    disk: Memory,
    store: Store<Memory>,
    truth: &'a RefCell<Truth>,
    /// The seed of the game in play.
    playing: Option<u64>,
}

impl Tab<'_> {
    async fn make(&mut self, step: Move) {
        match step {
            Move::Place => self.place().await,
            Move::Finish => {
                if let Some(seed) = self.playing.take() {
                    let pieces = self.truth.borrow().pieces[&seed];
                    self.store.serve(Request::Finish(game(seed, pieces))).await;
                }
            }
            Move::Suspend => {
                self.playing = None;
                self.store.serve(Request::Suspend).await;
            }
            Move::Resume if self.playing.is_none() => self.resume().await,
            Move::Resume => {}
            Move::Reload => {
                self.save_everything().await;
                self.playing = None;
                self.store = Store::new(self.disk.clone());
                self.store.serve(OPEN).await;
            }
            Move::Export => {
                for reply in self.store.serve(Request::Export).await {
                    if let Reply::Exported(Ok(backup)) = reply {
                        self.truth.borrow_mut().backups.push(backup.bytes);
                    }
                }
            }
            Move::Import(which) => {
                let backup = self.truth.borrow().backups.iter().cycle().nth(which).cloned();
                if let Some(backup) = backup {
                    self.store.serve(Request::Import(backup)).await;
                }
            }
            Move::Set => {
                self.truth.borrow_mut().settings += 1;
                let key = format!("key{}", self.truth.borrow().settings);
                self.store.serve(set(&key, Value::Bool(true))).await;
            }
        }
    }

    async fn place(&mut self) {
        let new_seed = self.truth.borrow().pieces.len() as u64 + 1;
        let seed = *self.playing.get_or_insert(new_seed);
        let before = self.truth.borrow().pieces.get(&seed).copied().unwrap_or(0);
        // More pieces in one column would end the game.
        let after = (before + 1).min(8);
        self.truth.borrow_mut().pieces.insert(seed, after);
        let request = match before {
            0 => Request::Begin(game(seed, after)),
            _ => progress(&game(seed, before), &game(seed, after)),
        };
        self.store.serve(request).await;
    }

    async fn resume(&mut self) {
        for reply in self.store.serve(Request::Refresh).await {
            let Reply::Waiting(Some(offered)) = reply else { continue };
            for reply in self.store.serve(Request::Resume(offered.id)).await {
                if let Reply::Resumed(_, replay) = reply
                    && replay == game(offered.seed, self.truth.borrow().pieces[&offered.seed])
                {
                    self.playing = Some(offered.seed);
                }
            }
        }
    }

    /// As a player who is told of an unsaved game, and tries again before leaving.
    async fn save_everything(&mut self) {
        for _ in 0..20 {
            let replies = self.store.serve(Request::Retry).await;
            if !replies.iter().any(|reply| matches!(reply, Reply::NotSaving(_))) {
                return;
            }
        }
        panic!("the disk works again, yet something cannot be saved");
    }
}

/// Runs the tabs a step at a time. Each turn names a tab, and how many calls then fail.
fn play(disk: &Memory, moves: Vec<Vec<Move>>, turns: Vec<(usize, usize)>) -> Truth {
    let truth = RefCell::new(Truth::default());
    let session = async |moves: Vec<Move>| {
        let store = Store::new(disk.clone());
        let mut tab = Tab { disk: disk.clone(), store, truth: &truth, playing: None };
        tab.store.serve(OPEN).await;
        for step in moves {
            tab.make(step).await;
        }
        tab.save_everything().await;
    };
    let mut tabs: Vec<_> = moves.into_iter().map(|moves| Box::pin(session(moves))).collect();
    let calm_turns = (0..100_000).map(|tab| (tab, 0));
    for (tab, failures) in turns.into_iter().chain(calm_turns) {
        if tabs.is_empty() {
            break;
        }
        if failures > 0 {
            disk.fail(disk.steps()..disk.steps() + failures);
        }
        let tab = tab % tabs.len();
        if tabs[tab].as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
            drop(tabs.remove(tab));
        }
    }
    assert!(tabs.is_empty(), "the writers are stuck");
    drop(tabs);
    disk.fail(0..0);
    truth.into_inner()
}

/// Checks that `disk` has each game once and whole, and so has a home made from every backup.
fn check(disk: &Memory, truth: &Truth) -> Result<(), TestCaseError> {
    let games: Vec<Replay> = truth.pieces.iter().map(|(&seed, &n)| game(seed, n)).collect();
    let expected = summaries(&games);
    let mut store = writer(disk);
    let last_backup = export(&mut store);

    // Beginning a game moves the waiting one into the history.
    serve_all(&mut store, [Request::Begin(game(999, 1)), Request::Discard]);
    let opened = open(disk);
    prop_assert_eq!(&opened.history, &expected);
    prop_assert_eq!(opened.settings.len(), truth.settings);

    let mut elsewhere = writer(&Memory::default());
    for backup in [&last_backup].into_iter().chain(&truth.backups) {
        import(&mut elsewhere, backup);
        prop_assert_eq!(&elsewhere.history(), &expected);
    }
    Ok(())
}

fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![
        5 => Just(Move::Place),
        2 => Just(Move::Finish),
        1 => Just(Move::Suspend),
        2 => Just(Move::Resume),
        1 => Just(Move::Reload),
        1 => Just(Move::Export),
        1 => (0..4_usize).prop_map(Move::Import),
        1 => Just(Move::Set),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_game_is_stored_once_and_whole(
        is_private: bool,
        moves in prop::collection::vec(prop::collection::vec(any_move(), 0..25), 1..=3),
        turns in prop::collection::vec(
            (0..3_usize, prop_oneof![30 => Just(0), 1 => 1..6_usize]),
            0..600,
        ),
    ) {
        let disk = if is_private { Memory::private() } else { Memory::default() };
        let truth = play(&disk, moves, turns);
        check(&disk, &truth)?;
    }
}

#[test]
fn the_check_notices_a_game_that_is_lost_or_cut_short() {
    let moves = vec![vec![Move::Place, Move::Place, Move::Finish]];
    let disk = Memory::default();
    let truth = play(&disk, moves, Vec::new());
    assert!(check(&disk, &truth).is_ok());
    disk.put(&file_of(1), game(1, 1).to_bytes());
    assert!(check(&disk, &truth).is_err());
    disk.take(&file_of(1));
    assert!(check(&disk, &truth).is_err());
}
