//! The game in play, kept as it goes, and brought back when its writer has died.

use std::io;

use linefall_engine::replay::{Replay, ReplayError, Stamped, Timeline};
use linefall_engine::{Input, Log, Time};

use super::files::Files;
use super::frames::{Frames, frame, frame_of};
use super::{BackEnd, Progress, games};

const FOLDER: &str = "journals";
const MAGIC: &[u8] = b"LNFJ";
const VERSION: u8 = 1;

/// For each board, its new inputs and its end, in milliseconds.
type Step = Vec<(Vec<(u32, Input)>, u64)>;

/// A journal's file, and the lock that shows that its writer is alive. Later ones number higher.
pub(super) struct Slot<L> {
    number: u64,
    _lock: L,
}

impl<L> Slot<L> {
    async fn take(back_end: &impl BackEnd<Lock = L>, number: u64) -> io::Result<Option<Self>> {
        let lock = back_end.lock(&format!("journal-{number}"), false).await?;
        Ok(lock.map(|_lock| Self { number, _lock }))
    }

    async fn fresh(back_end: &impl BackEnd<Lock = L>) -> io::Result<Self> {
        let listed = back_end.list(FOLDER).await?;
        let mut number = listed.iter().filter_map(|file| number(&file.name)).max().unwrap_or(0);
        loop {
            number += 1;
            // Since the listing, a writer may have begun here and died.
            if let Some(slot) = Self::take(back_end, number).await?
                && back_end.read(&slot.file()).await?.is_none()
            {
                return Ok(slot);
            }
        }
    }

    fn file(&self) -> String {
        format!("{FOLDER}/{}.journal", self.number)
    }

    pub async fn remove(self, files: &mut Files<impl BackEnd<Lock = L>>) {
        let removed = files.back_end.remove(&self.file()).await;
        files.check(removed);
    }
}

fn number(name: &str) -> Option<u64> {
    name.strip_suffix(".journal")?.parse::<u32>().ok().map(u64::from)
}

/// This writer's journal.
pub(super) struct Journal<L> {
    pub slot: Option<Slot<L>>,
    /// What the file should hold.
    bytes: Vec<u8>,
    /// Whether it does. If not, adding to it would leave a gap.
    written: bool,
}

impl<L> Journal<L> {
    /// A journal that starts from `snapshot`, and has yet to be written.
    pub fn new(slot: Option<Slot<L>>, snapshot: &Replay) -> Self {
        let bytes = [MAGIC, &[VERSION], &frame(&snapshot.to_bytes())].concat();
        Self { slot, bytes, written: false }
    }

    pub async fn write(&mut self, back_end: &impl BackEnd<Lock = L>) -> io::Result<()> {
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => Slot::fresh(back_end).await?,
        };
        back_end.write(&self.slot.insert(slot).file(), &self.bytes).await?;
        self.written = true;
        Ok(())
    }

    /// Adds a step. Only the first of a run of failures is an error.
    pub async fn add(
        &mut self,
        back_end: &impl BackEnd<Lock = L>,
        boards: &[Progress],
    ) -> io::Result<()> {
        let board = |Progress { inputs, end }: &Progress| {
            (inputs.iter().map(|stamped| (stamped.millis, stamped.input)).collect(), end.millis())
        };
        let step = frame_of(&boards.iter().map(board).collect::<Step>());
        self.bytes.extend(&step);
        match &self.slot {
            Some(slot) if self.written => {
                back_end.append(&slot.file(), &step).await.inspect_err(|_| self.written = false)
            }
            _ => self.write(back_end).await.or(Ok(())),
        }
    }
}

/// The game in a journal whose writer has died.
pub(super) struct Orphan<L> {
    pub slot: Slot<L>,
    pub replay: Replay,
}

/// Takes every journal whose writer has died, oldest first.
pub(super) async fn orphans<B: BackEnd>(files: &mut Files<B>) -> Vec<Orphan<B::Lock>> {
    let listed = files.list(FOLDER).await.unwrap_or_default();
    let mut orphans: Vec<Orphan<_>> = Vec::new();
    for number in listed.iter().filter_map(|file| number(&file.name)) {
        let slot = Slot::take(&files.back_end, number).await;
        if let Some(slot) = files.check(slot).flatten()
            && let Some(orphan) = recover(files, slot).await
        {
            orphans.insert(orphans.partition_point(|other| other.slot.number < number), orphan);
        }
    }
    orphans
}

async fn recover<B: BackEnd>(files: &mut Files<B>, slot: Slot<B::Lock>) -> Option<Orphan<B::Lock>> {
    let name = slot.file();
    let bytes = files.read(&name).await.ok()??;
    let (replay, whole) = match rebuild(&bytes) {
        Ok(rebuilt) => rebuilt,
        Err(error) => {
            games::refuse(files, &name, error).await;
            return None;
        }
    };
    if whole < bytes.len() {
        let mend = async {
            let place = files.copy_aside(&name, &bytes).await?;
            files.back_end.write(&name, &bytes[..whole]).await.map(|()| place)
        };
        let mended = mend.await;
        let Some(place) = files.check(mended) else {
            files.leave(&name, &ReplayError::Damaged);
            return None;
        };
        files.tell(format!(
            "An unfinished game's journal was cut short. Its whole part is recovered, and the \
             file is set aside as {place}."
        ));
    }
    Some(Orphan { slot, replay })
}

/// The game in a journal, and how many of its bytes are whole.
fn rebuild(bytes: &[u8]) -> Result<(Replay, usize), ReplayError> {
    let mut frames = match bytes.strip_prefix(MAGIC) {
        Some([VERSION, rest @ ..]) => Frames { rest },
        Some([version, ..]) if *version > VERSION => return Err(ReplayError::Newer),
        _ => return Err(ReplayError::Damaged),
    };
    let snapshot = Replay::from_bytes(frames.next().ok_or(ReplayError::Damaged)?)?;
    let mut timelines = snapshot.verify()?;
    let mut log = Log::new();
    for payload in &mut frames {
        let step: Step = postcard::from_bytes(payload).map_err(|_| ReplayError::Damaged)?;
        for (timeline, (inputs, end)) in timelines.iter_mut().zip(step) {
            for (millis, input) in inputs {
                timeline.apply(Stamped { millis, input }.at(), input, &mut log);
            }
            timeline.advance(Time::from_millis(end), &mut log);
            log.events.clear();
        }
    }
    let timelines: Vec<&Timeline> = timelines.iter().collect();
    Ok((Replay::new(snapshot.note, &timelines), bytes.len() - frames.rest.len()))
}
