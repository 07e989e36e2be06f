//! `linefall simulate`

use std::cell::Cell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use linefall_engine::Rules;
use linefall_engine::scenario::Scenario;

/// The most bytes in one scenario. A file may hold any number of them.
const SCENARIO_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// Scenarios as JSON, one after another; `-` reads standard input
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (name, source): (_, Box<dyn Read>) = match self.file.to_str() {
            Some("-") => ("standard input".into(), Box::new(std::io::stdin())),
            _ => {
                let name = self.file.display().to_string();
                let file = std::fs::File::open(&self.file).context(name.clone())?;
                (name, Box::new(file))
            }
        };
        answer_all(source).context(name)
    }
}

/// Answers each scenario as soon as it has arrived, so that a program can hold a conversation.
fn answer_all(source: impl Read) -> Result<()> {
    let allowance = Cell::new(SCENARIO_BYTES);
    let mut input = BufReader::with_capacity(1 << 16, Limited { source, allowance: &allowance });
    if input.fill_buf()?.starts_with("\u{feff}".as_bytes()) {
        input.consume(3);
    }
    ensure!(!input.fill_buf()?.is_empty(), "it is empty");
    ensure!(
        input.fill_buf()?.trim_ascii_start().first().is_none_or(|&first| first == b'{'),
        "scenarios are JSON objects, one after another, saved as UTF-8"
    );
    let mut loaded = HashMap::new();
    let mut out = std::io::stdout().lock();
    let scenarios = serde_json::Deserializer::from_reader(input).into_iter();
    for (number, scenario) in (1..).zip(scenarios) {
        let answer = || -> Result<String> {
            let scenario: Scenario = scenario?;
            let report = scenario.run(&rules_for(&scenario, &mut loaded)?)?;
            Ok(serde_json::to_string(&report)? + "\n")
        };
        let line = answer().with_context(|| format!("scenario {number}"))?;
        out.write_all(line.as_bytes())?;
        allowance.set(SCENARIO_BYTES);
    }
    Ok(())
}

fn rules_for(scenario: &Scenario, loaded: &mut HashMap<String, Rules>) -> Result<Rules> {
    if let Some(text) = &scenario.rules_text {
        return Rules::parse(text).context("rules_text");
    }
    Ok(match loaded.entry(scenario.rules.clone()) {
        Entry::Occupied(entry) => entry.get().clone(),
        Entry::Vacant(entry) => entry.insert(crate::files::rules(&scenario.rules)?).clone(),
    })
}

/// As `Read::take`, with an allowance that can be renewed while the parser owns the reader.
struct Limited<'a, R> {
    source: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        if self.allowance.get() == 0 {
            let cause = format!("it is past the limit of {} MB", SCENARIO_BYTES >> 20);
            return Err(std::io::Error::other(cause));
        }
        let count = self.source.read(buffer)?;
        self.allowance.update(|left| left.saturating_sub(count as u64));
        Ok(count)
    }
}
