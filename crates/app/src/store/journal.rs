//! The file that follows a game as it is played: a snapshot, and then a step for each piece.

use std::io;

use linefall_engine::matches::Attack;
use linefall_engine::replay::{Replay, ReplayError, Stamped, Timeline};
use linefall_engine::{Input, Log, Match, Time, limits};
use serde::{Deserialize, Serialize};

use super::copies::Game;
use super::files::Files;
use super::frames::{Frames, encode, frame};
use super::{BackEnd, GameId, Listed, Progress, Summary};

pub(super) const FOLDER: &str = "journals";
const EXTENSION: &str = ".journal";
const MAGIC: &[u8] = b"LNFJ";
const VERSION: u8 = 2;

/// A [`Progress`] as it is stored. Version 1 stored only the boards.
#[derive(Serialize, Deserialize)]
struct Step {
    boards: Vec<BoardStep>,
    attacks: Vec<Attack>,
}

#[derive(Serialize, Deserialize)]
struct BoardStep {
    /// Each input, after its millisecond.
    inputs: Vec<(u32, Input)>,
    end_millis: u64,
}

/// A journal's file: `NUMBER-ID.journal`, or in version 1 `NUMBER.journal`. Later ones number higher.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct JournalFile {
    number: u64,
    path: String,
    /// The game that its name tells of.
    pub id: Option<GameId>,
}

impl JournalFile {
    fn parse(file: &Listed) -> Option<Self> {
        let stem = file.name.strip_suffix(EXTENSION)?;
        let number: u32 = stem.split('-').next()?.parse().ok()?;
        let id = stem.split_once('-').and_then(|(_, id)| id.parse().ok());
        Some(Self { number: number.into(), path: format!("{FOLDER}/{}", file.name), id })
    }

    /// Takes this journal, unless a living writer has it.
    pub async fn take<B: BackEnd>(self, back_end: &B) -> io::Result<Option<Slot<B::Lock>>> {
        let lock = back_end.lock(&format!("journal-{}", self.number), false).await?;
        Ok(lock.map(|lock| Slot { file: self, _lock: lock }))
    }
}

/// Every journal, oldest first.
pub(super) async fn list(files: &mut Files<impl BackEnd>) -> io::Result<Vec<JournalFile>> {
    let listed = files.list(FOLDER).await?;
    let mut journals: Vec<_> = listed.iter().filter_map(JournalFile::parse).collect();
    journals.sort();
    Ok(journals)
}

/// A journal's file, with the lock that shows other writers that this one is alive.
pub(super) struct Slot<L> {
    file: JournalFile,
    _lock: L,
}

impl<L> Slot<L> {
    /// A slot that is later than every other.
    async fn fresh(back_end: &impl BackEnd<Lock = L>, id: GameId) -> io::Result<Self> {
        let listed = back_end.list(FOLDER).await?;
        let numbers = listed.iter().filter_map(JournalFile::parse).map(|file| file.number);
        let mut number = numbers.max().unwrap_or(0);
        loop {
            number += 1;
            let path = format!("{FOLDER}/{number}-{id}{EXTENSION}");
            let file = JournalFile { number, path, id: Some(id) };
            let Some(slot) = file.take(back_end).await? else { continue };
            // Another writer may have used this number, and let go of it, since the first listing.
            let listed = back_end.list(FOLDER).await?;
            if listed.iter().filter_map(JournalFile::parse).all(|file| file.number != number) {
                return Ok(slot);
            }
        }
    }

    /// The game in this journal. A journal that holds none is set aside.
    pub async fn recover(&self, files: &mut Files<impl BackEnd<Lock = L>>) -> Option<Game> {
        let path = &self.file.path;
        let bytes = files.read(path).await.ok()??;
        let rebuilt = match rebuild(&bytes) {
            Ok(rebuilt) => rebuilt,
            Err(error) => {
                files.refuse(path, &error).await;
                return None;
            }
        };
        if !rebuilt.is_whole {
            let copied = files.copy_aside(path, &bytes).await;
            // Without that copy, whoever took the journal would destroy its damaged part.
            if let Some(place) = files.check(copied)? {
                files.tell(&format!(
                    "The journal of an unfinished game was damaged. The game is recovered up to \
                     that point, and a copy of the file is set aside as {place}."
                ));
            }
        }
        Some(rebuilt.game)
    }

    pub async fn remove(self, files: &mut Files<impl BackEnd<Lock = L>>) {
        let removed = files.back_end.remove(&self.file.path).await;
        files.check(removed);
    }
}

/// The game in every journal, those of living writers too. `None` is one that could not be read.
pub(super) async fn read_all(files: &mut Files<impl BackEnd>) -> io::Result<Vec<Option<Game>>> {
    let mut games = Vec::new();
    for file in list(files).await? {
        match files.read(&file.path).await {
            Ok(Some(bytes)) => match rebuild(&bytes) {
                Ok(rebuilt) => games.push(Some(rebuilt.game)),
                Err(error) => {
                    files.refuse(&file.path, &error).await;
                    games.push(None);
                }
            },
            Ok(None) => {}
            Err(_) => games.push(None),
        }
    }
    Ok(games)
}

/// This writer's journal.
pub(super) struct Journal<L> {
    pub id: GameId,
    pub slot: Option<Slot<L>>,
    /// What the file should hold.
    bytes: Vec<u8>,
    /// Whether it does. If not, adding to it would leave a gap.
    pub is_written: bool,
    /// Whether its game waits in memory, because it could not be written when it was suspended.
    pub is_suspended: bool,
}

impl<L> Journal<L> {
    /// A journal that starts from `snapshot`, and has yet to be written.
    pub fn new(slot: Option<Slot<L>>, snapshot: &Replay) -> Self {
        let bytes = [MAGIC, &[VERSION], &frame(&snapshot.to_bytes())].concat();
        Self { id: GameId::of(snapshot), slot, bytes, is_written: false, is_suspended: false }
    }

    /// The game so far.
    pub fn game(&self) -> Option<Game> {
        rebuild(&self.bytes).ok().map(|rebuilt| rebuilt.game)
    }

    /// Writes the whole file.
    pub async fn write(&mut self, back_end: &impl BackEnd<Lock = L>) -> io::Result<()> {
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => Slot::fresh(back_end, self.id).await?,
        };
        let written = back_end.write(&slot.file.path, &self.bytes).await;
        self.slot = Some(slot);
        self.is_written = written.is_ok();
        written
    }

    /// Adds a step. Only the first of a run of failures is an error.
    pub async fn add(
        &mut self,
        back_end: &impl BackEnd<Lock = L>,
        progress: &Progress,
    ) -> io::Result<()> {
        let step = frame(&encode(&Step::of(progress)));
        self.bytes.extend(&step);
        let (Some(slot), true) = (&self.slot, self.is_written) else {
            let _ = self.write(back_end).await;
            return Ok(());
        };
        let appended = back_end.append(&slot.file.path, &step).await;
        self.is_written = appended.is_ok();
        match appended {
            // A tab that was frozen can find that another has taken its journal.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.slot = None;
                self.write(back_end).await
            }
            appended => appended,
        }
    }
}

impl Step {
    fn of(progress: &Progress) -> Self {
        let mut boards = Vec::new();
        for board in &progress.boards {
            let inputs = board.inputs.iter().map(|it| (it.millis, it.input)).collect();
            boards.push(BoardStep { inputs, end_millis: board.end.millis() });
        }
        Self { boards, attacks: progress.attacks.clone() }
    }

    fn parse(version: u8, payload: &[u8]) -> postcard::Result<Self> {
        if version == 1 {
            return Ok(Self { boards: postcard::from_bytes(payload)?, attacks: Vec::new() });
        }
        postcard::from_bytes(payload)
    }
}

impl BoardStep {
    fn play(self, board: &mut Timeline) -> Result<(), ReplayError> {
        let last_input = self.inputs.iter().map(|&(millis, _)| millis).max().unwrap_or(0);
        if self.end_millis.max(last_input.into()) > limits::GAME.millis() {
            return Err(ReplayError::TooLarge);
        }
        let mut log = Log::new();
        for (millis, input) in self.inputs {
            board.apply(Stamped { millis, input }.at(), input, &mut log);
        }
        board.advance(Time::from_millis(self.end_millis), &mut log);
        Ok(())
    }
}

struct Rebuilt {
    game: Game,
    /// Whether every byte of the journal was used.
    is_whole: bool,
}

/// Plays a journal up to its first damaged step.
fn rebuild(bytes: &[u8]) -> Result<Rebuilt, ReplayError> {
    let (version, rest) = match bytes.strip_prefix(MAGIC) {
        Some([version @ 1..=VERSION, rest @ ..]) => (*version, rest),
        Some([version, ..]) if *version > VERSION => return Err(ReplayError::Newer),
        _ => return Err(ReplayError::Damaged),
    };
    let mut frames = Frames { rest };
    let snapshot = Replay::from_bytes(frames.next().ok_or(ReplayError::Damaged)?)?;
    let mut boards = snapshot.verify()?;
    let mut round = snapshot.round;
    for payload in &mut frames {
        let step = Step::parse(version, payload).map_err(|_| ReplayError::Damaged)?;
        for (board, board_step) in boards.iter_mut().zip(step.boards) {
            board_step.play(board)?;
        }
        if let Some(attacks) = &mut round.attacks {
            attacks.extend(step.attacks);
        }
    }
    let played = Match::resume(&round, boards)?;
    let replay = Replay { ghost: snapshot.ghost, ..played.replay(snapshot.note) };
    let summary = Summary::of(&replay, played.boards());
    Ok(Rebuilt { game: Game { replay, summary }, is_whole: frames.rest.is_empty() })
}
