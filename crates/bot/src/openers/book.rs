//! Reads openers from TOML.

use linefall_engine::task::Objective;
use linefall_engine::{Rules, board_rows};
use serde::Deserialize;

use super::Opener;
use super::drawing::{Drawing, DrawingError, mirror};
use crate::moves::Generator;
use crate::solver::Solver;

/// A mistake in a file of openers.
#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error(transparent)]
    File(#[from] toml::de::Error),
    #[error("opener {0:?} must begin with a stack, and end with a T-spin or a perfect clear")]
    Stages(String),
    #[error("opener {id:?}: {cause}")]
    Drawing { id: String, cause: DrawingError },
}

/// Every opener, and what it takes to search for their moves.
pub struct Book {
    pub rules: Rules,
    pub generator: Generator,
    pub solver: Solver,
    pub openers: Vec<Opener>,
    plans: Vec<Plan>,
}

/// One opener, one way round.
pub struct Plan {
    id: String,
    pub mirrored: bool,
    /// The first bag, and then the follow-up.
    pub stages: Vec<Stage>,
    pub payoff: Objective,
}

/// One part of a [`Plan`].
pub enum Stage {
    /// Build any one of these.
    Stack(Vec<Drawing>),
    /// Clear this many lines with a T-spin.
    TSpin(u8),
    /// Empty the board by clearing this many lines.
    PerfectClear(u8),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    openers: Vec<WrittenOpener>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenOpener {
    id: String,
    title: String,
    about: String,
    bags: u16,
    stages: Vec<WrittenStage>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum WrittenStage {
    Stack(String),
    TSpin(u8),
    PerfectClear(u8),
}

impl Book {
    /// Reads openers that are written as in `data/openers.toml`.
    pub fn parse(text: &str) -> Result<Self, BookError> {
        let rules = Rules::builtin("modern").expect("it is built in");
        let mut openers = Vec::new();
        let mut plans = Vec::new();
        for written in toml::from_str::<File>(text)?.openers {
            let WrittenOpener { id, title, about, bags, stages: written } = written;
            let payoff = match written.last() {
                Some(WrittenStage::TSpin(lines)) => Objective::TSpin(*lines),
                Some(WrittenStage::PerfectClear(_)) => Objective::PerfectClear,
                Some(WrittenStage::Stack(_)) | None => return Err(BookError::Stages(id)),
            };
            let WrittenStage::Stack(first) = &written[0] else { return Err(BookError::Stages(id)) };
            let Some(picture) = pictures(first).into_iter().next() else {
                return Err(BookError::Stages(id));
            };
            for mirrored in [false, true] {
                let stages = written
                    .iter()
                    .map(|written| stage(&rules, written, mirrored))
                    .collect::<Result<_, _>>()
                    .map_err(|cause| BookError::Drawing { id: id.clone(), cause })?;
                plans.push(Plan { id: id.clone(), mirrored, stages, payoff: payoff.clone() });
            }
            openers.push(Opener { id, title, about, picture, bags });
        }
        let generator = Generator::new(&rules);
        let solver = Solver::new(&rules).expect("modern has the usual pieces");
        Ok(Self { rules, generator, solver, openers, plans })
    }

    /// Opener `id` as it is drawn, and then mirrored.
    pub fn plans(&self, id: &str) -> impl Iterator<Item = &Plan> {
        self.plans.iter().filter(move |plan| plan.id == id)
    }
}

fn stage(rules: &Rules, written: &WrittenStage, mirrored: bool) -> Result<Stage, DrawingError> {
    match written {
        WrittenStage::Stack(text) => {
            let mut drawings = Vec::new();
            for rows in pictures(text) {
                let rows = if mirrored { mirror(&rows) } else { rows };
                drawings.push(Drawing::parse(rules, &rows)?);
            }
            Ok(Stage::Stack(drawings))
        }
        WrittenStage::TSpin(lines) => Ok(Stage::TSpin(*lines)),
        WrittenStage::PerfectClear(lines) => Ok(Stage::PerfectClear(*lines)),
    }
}

/// The rows of each picture in `text`. They stand side by side, and an empty line starts more.
fn pictures(text: &str) -> Vec<Vec<String>> {
    let lines: Vec<Vec<String>> = text.lines().map(board_rows).collect();
    let mut pictures = Vec::new();
    for band in lines.split(Vec::is_empty) {
        for index in 0..band.first().map_or(0, Vec::len) {
            let rows = band.iter().map(|line| line.get(index).cloned().unwrap_or_default());
            pictures.push(rows.skip_while(|row| row.chars().all(|mark| mark == '.')).collect());
        }
    }
    pictures
}

#[cfg(test)]
mod tests {
    use super::Book;

    fn mistake(stages: &str) -> String {
        let text = format!(
            "[[openers]]\nid = 'mine'\ntitle = ''\nabout = ''\nbags = 0\nstages = [{stages}]"
        );
        Book::parse(&text).err().expect("it is wrong").to_string()
    }

    #[test]
    fn a_mistake_is_reported_with_the_openers_id() {
        assert_eq!(
            mistake("{ stack = 'III.I.....' }, { t-spin = 2 }"),
            "opener \"mine\": the cells marked I are not one I piece"
        );
        for stages in ["", "{ t-spin = 2 }", "{ stack = 'IIII......' }"] {
            assert!(mistake(stages).starts_with("opener \"mine\" must begin with a stack"));
        }
    }
}
