//! Each command on a usual input and on ten times that: `cargo bench -p linefall --bench scale`.

mod games;
#[path = "../../engine/tests/suite/support/person.rs"]
mod person;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Rng, Rules, Setup};
use person::Person;
use wait4::Wait4;

/// What is timed, its usual size, and its arguments. They run in order, in one folder.
const JOBS: [(&str, usize, &str); 9] = [
    ("pieces", 1000, "replay verify game"),
    ("pieces", 1000, "replay export game --to link"),
    ("pieces", 1000, "replay export game --to fumen"),
    ("pieces", 1000, "simulate scenario"),
    ("pieces", 100, "review short"),
    ("queues", 100, "solve --queues queues"),
    ("games", 1000, "replay list --json"),
    ("games", 1000, "export everything"),
    ("games", 1000, "import everything"),
];

fn game(pieces: usize) -> Result<Vec<u8>> {
    // Nobody lasts so long as the speed rises.
    let text = Rules::builtin("modern")?.text().replace("a_level = 10", "a_level = 1000");
    let mut timeline = Timeline::new(&Rules::parse(&text)?, &Setup::default())?;
    Person::new(0).play(&mut timeline, |game| game.stats().pieces as usize >= pieces);
    ensure!(timeline.placed().len() == pieces, "the game ended early");
    Ok(Replay::new(Note::default(), &[&timeline]).to_bytes())
}

/// Eleven pieces from two bags, as at the start of a game.
fn queue(rng: &mut Rng) -> String {
    let mut bag = || {
        let mut left = Vec::from_iter("IJLOSTZ".chars());
        [7, 6, 5, 4, 3, 2, 1].map(|count| left.remove(rng.below(count)))
    };
    [bag(), bag()].concat().into_iter().take(11).chain(['\n']).collect()
}

fn linefall(folder: &Path, arguments: &str) -> Command {
    let home = if arguments.starts_with("import") { folder.join("other") } else { folder.into() };
    let mut command = Command::new(env!("CARGO_BIN_EXE_linefall"));
    command.args(arguments.split(' ')).current_dir(folder).env("LINEFALL_HOME", home);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// The time and peak memory of each job, with its size multiplied by `scale`.
fn measure(scale: usize) -> Result<Vec<String>> {
    let home = games::folder(1000 * scale);
    let (folder, mut rng) = (home.path(), Rng::new(1, 0));
    fs::write(folder.join("game"), game(1000 * scale)?)?;
    fs::write(folder.join("short"), game(100 * scale)?)?;
    fs::write(folder.join("queues"), String::from_iter((0..100 * scale).map(|_| queue(&mut rng))))?;
    let scenario = File::create(folder.join("scenario"))?;
    linefall(folder, "replay export game --to scenario").stdout(scenario).status()?;
    // This makes the index.
    linefall(folder, "replay list").status()?;
    let time = |(unit, size, arguments): (&str, usize, &str)| {
        let start = Instant::now();
        let end = linefall(folder, arguments).spawn()?.wait4()?;
        ensure!(end.status.success(), "{arguments} failed");
        let (millis, megabytes) = (start.elapsed().as_secs_f64() * 1e3, end.rusage.maxrss >> 20);
        Ok(format!("{:6} {unit:6} {millis:8.1} ms {megabytes:4} MB", size * scale))
    };
    JOBS.into_iter().map(time).collect()
}

fn main() -> Result<()> {
    let (usual, large) = (measure(1)?, measure(10)?);
    for (((.., arguments), usual), large) in JOBS.into_iter().zip(usual).zip(large) {
        println!("{arguments:30} {usual}   {large}");
    }
    Ok(())
}
