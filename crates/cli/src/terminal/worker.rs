//! The thread on which the bot thinks.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};
use linefall_app::{HostEvent, job};
use linefall_bot::{Choice, Sight};
use linefall_engine::Rules;

use super::inbox::{Message, Stop};
use crate::tbp::LiveProgram;

struct Job {
    bytes: Vec<u8>,
    /// How often work had been stopped when it was asked for.
    stops: u64,
}

pub struct Worker {
    jobs: Sender<Job>,
    /// How often work has been stopped. A job from before the last time is no longer wanted.
    stops: Arc<AtomicU64>,
    program: Arc<Program>,
}

/// The program that chooses for the opponent, if there is one; or its fault.
type Program = Mutex<Result<Option<LiveProgram>>>;

impl Worker {
    pub fn start(answers: Sender<Message>, program: Option<LiveProgram>) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let has_program = program.is_some();
        let worker =
            Self { jobs, stops: Arc::default(), program: Arc::new(Mutex::new(Ok(program))) };
        let program = Arc::clone(&worker.program);
        let stops = Arc::clone(&worker.stops);
        thread::spawn(move || {
            let ask = |rules: &Rules, sight: &Sight| ask(&program, rules, sight, &answers);
            let chooser: Option<job::Program> = if has_program { Some(&ask) } else { None };
            for job in queue {
                let wanted = || stops.load(Ordering::SeqCst) == job.stops;
                if wanted() {
                    job::run_with(&job.bytes, chooser, &mut |answer| {
                        wanted() && answers.send(Message::App(HostEvent::Worked(answer))).is_ok()
                    });
                }
            }
        });
        worker
    }

    pub fn ask(&self, bytes: Vec<u8>) {
        // The thread ends only by a panic, which ends the game too.
        let _ = self.jobs.send(Job { bytes, stops: self.stops.load(Ordering::SeqCst) });
    }

    pub fn stop(&self) {
        self.stops.fetch_add(1, Ordering::SeqCst);
    }

    /// Ends the program, which would otherwise outlive this one. Fails if it was at fault.
    pub fn end_program(&self) -> Result<()> {
        let Ok(mut program) = self.program.lock() else { return Ok(()) };
        std::mem::replace(&mut *program, Ok(None)).context("the opponent's program failed")?;
        Ok(())
    }
}

/// The program's move. A fault of its own ends the game.
fn ask(program: &Program, rules: &Rules, sight: &Sight, inbox: &Sender<Message>) -> Option<Choice> {
    let mut program = program.lock().ok()?;
    let Ok(Some(running)) = &mut *program else { return None };
    running.choose(rules, sight).map(Some).unwrap_or_else(|fault| {
        *program = Err(fault);
        // A send fails only when the game is ending anyway.
        let _ = inbox.send(Message::Stop(Stop::ProgramFault));
        None
    })
}
