//! `--solutions`: the distinct solutions, as a fumen with a page for each.

use anyhow::Result;
use linefall_bot::solver::{Count, MOST_SOLUTIONS, Stop};
use linefall_engine::fumen::{self, Page};
use linefall_engine::{Field, Rules};
use serde_json::Value;

use super::count;
use super::job::{Job, OUT_OF_TIME};

pub struct Listing {
    solutions: usize,
    is_complete: bool,
    /// There is none without a solution.
    fumen: Option<String>,
}

/// Fails, before any search, if a fumen cannot show the field of `rules`.
pub fn check_width(rules: &Rules) -> Result<()> {
    fumen::write(&[Page::new(Field::new(rules))], rules)?;
    Ok(())
}

impl Listing {
    pub fn new(job: &Job, work: &Count, stop: Stop) -> Result<Self> {
        let solutions = work.solutions(stop);
        let board = &job.puzzle.board;
        let field = Field::parse(job.rules, &board.picture(board.height()))?;
        let queues = count(work.queues(), "queue");
        let at_least = if solutions.is_complete { "" } else { "at least " };
        let mut pages = Vec::new();
        for solution in &solutions.list {
            let comment = format!("{at_least}{} of {queues}", solution.queues);
            let mut page = Page { comment, ..Page::new(field.clone()) };
            solution.draw(&mut page.field);
            pages.push(page);
        }
        let fumen = if pages.is_empty() { None } else { Some(fumen::write(&pages, job.rules)?) };
        Ok(Self { solutions: pages.len(), is_complete: solutions.is_complete, fumen })
    }

    /// Adds the list to both forms of an answer.
    pub fn add_to(self, json: &mut Value, text: &mut String) {
        let solutions = count(self.solutions, "distinct solution");
        *text += &if self.is_complete {
            format!("\n\n{solutions}.")
        } else if self.solutions == MOST_SOLUTIONS {
            format!("\n\n{solutions}, which is the most that are listed.")
        } else {
            format!("\n\n{solutions}, and there may be more: {OUT_OF_TIME}.")
        };
        if let Some(fumen) = &self.fumen {
            *text += &format!("\n{fumen}");
        }
        json["solutions"] = self.solutions.into();
        json["all_solutions"] = self.is_complete.into();
        json["fumen"] = self.fumen.into();
    }
}
