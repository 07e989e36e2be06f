//! The chance of a perfect clear on the Lab's board.

use super::work::{Work, WorkError};
use crate::job::{Answer, ClearChance, Job, JobId};
use crate::outbox::Outbox;
use crate::route::Position;
use crate::view::{Block, Tone};
use crate::words;

/// The chance for one position, which is shown for as long as that is on the bench.
pub struct Chance {
    pub position: Position,
    job: JobId,
    answer: Answered,
}

enum Answered {
    NotYet,
    NoClear,
    Found(ClearChance),
}

impl Chance {
    pub fn ask(work: &Work, outbox: &mut Outbox) -> Result<Self, WorkError> {
        let setup = work.checked_setup()?;
        let rules = &work.rules;
        let job = outbox.work(&Job::Chance {
            rules: rules.into(),
            rows: work.field().board().rows().to_vec(),
            queue: rules.queue(&setup.queue)?,
            hold: setup.hold.and_then(|letter| rules.kind(letter)),
        });
        Ok(Self { position: work.position(), job, answer: Answered::NotYet })
    }

    pub fn answer(&mut self, id: JobId, answer: &Answer) {
        if let Answer::Chance(chance) = answer
            && id == self.job
        {
            self.answer = chance.map_or(Answered::NoClear, Answered::Found);
        }
    }

    pub fn blocks(&self) -> Vec<Block> {
        match self.answer {
            Answered::NotYet => vec![Block::aside("Counting...")],
            Answered::NoClear => vec![Block::text(
                "There is none to look for. It takes pieces of one size that add up to 8 lines or fewer.",
            )],
            Answered::Found(chance) => found(chance),
        }
    }
}

fn found(ClearChance { lines, queues, solved, unknown, is_sample }: ClearChance) -> Vec<Block> {
    let share = 100.0 * solved as f32 / queues as f32;
    let lines = words::plural(lines, "1 line", "{n} lines");
    let headline = if unknown > 0 {
        format!("At least {}%, in {lines}.", share.floor())
    } else if is_sample {
        format!("About {share:.0}%, in {lines}.")
    } else {
        format!("{share:.1}%, in {lines}.")
    };
    let mut detail = if is_sample {
        words::plural(queues, "{solved} of 1 sampled queue.", "{solved} of {n} sampled queues.")
    } else {
        words::plural(queues, "{solved} of 1 queue.", "{solved} of {n} queues.")
    };
    detail = detail.replace("{solved}", &words::number(solved as u64));
    if unknown > 0 {
        detail +=
            &words::plural(unknown, " 1 took too long to tell.", " {n} took too long to tell.");
    }
    detail += " New bags follow your queue, and every piece is known in advance.";
    vec![Block::Text(headline, Tone::Strong), Block::aside(detail)]
}
