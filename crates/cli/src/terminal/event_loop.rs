//! The main thread: draw a frame, sleep until something happens, act on it, and again.

use std::io::{self, stdout};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::clipboard::CopyToClipboard;
use crossterm::{execute, terminal};
use linefall_app::{App, Delivery, Effect, HostEvent};
use linefall_engine::Time;
use ratatui::layout::Size;

use super::inbox::{Inbox, Message, Stop};
use super::input::{self, Report};
use super::output::{ColourDepth, Output};
#[cfg(unix)]
use super::signals::{self, JobControl};
use super::sockets::Sockets;
use super::ui::Ui;
use super::worker::Worker;
use super::{printout, tty};
use crate::disk::{Disk, Storage};
use crate::tbp::LiveProgram;

/// How long a terminal is given to answer as the program ends.
const LAST_ANSWER: Duration = Duration::from_millis(500);

pub struct EventLoop {
    ui: Ui,
    inbox: Inbox,
    output: Output,
    storage: Storage,
    worker: Worker,
    sockets: Sockets,
    #[cfg(unix)]
    job_control: JobControl,
    began: Instant,
    /// The app's time, from `began`.
    now: Time,
    /// Whether the terminal reports key releases.
    releases: bool,
    /// What is printed on the normal screen, while that shows in place of frames.
    printout: Option<Vec<String>>,
}

impl EventLoop {
    /// Takes the terminal, and starts the other threads.
    pub fn start(app: App, program: Option<LiveProgram>) -> io::Result<Self> {
        let inbox = Inbox::new();
        let replies = inbox.sender();
        let depth = ColourDepth::from_environment();
        let event_loop = Self {
            ui: Ui::new(app, depth),
            output: Output::new(depth),
            storage: Storage::start(Disk::home(), move |reply| {
                // A send fails only when the program is ending.
                let _ = replies.send(Message::App(HostEvent::Stored(reply)));
            }),
            worker: Worker::start(inbox.sender(), program),
            sockets: Sockets::new(inbox.sender()),
            #[cfg(unix)]
            job_control: signals::watch(inbox.sender())?,
            began: Instant::now(),
            now: Time::ZERO,
            releases: false,
            printout: None,
            inbox,
        };
        let panics = event_loop.inbox.sender();
        tty::give_back_on_panic(move || _ = panics.send(Message::Stop(Stop::Panic)));
        tty::take().inspect_err(|_| tty::give_back())?;
        input::watch(event_loop.inbox.sender());
        Ok(event_loop)
    }

    /// Runs until there is a reason to stop.
    pub fn run(&mut self) -> io::Result<Stop> {
        loop {
            self.read_clock(Instant::now())?;
            self.ui.advance(self.now);
            if let Some(stop) = self.carry_out_effects()? {
                return Ok(stop);
            }
            self.show_frame()?;
            // A window that is too small has just paused the game, which must be saved.
            if let Some(stop) = self.carry_out_effects()? {
                return Ok(stop);
            }

            let wake = self.ui.next_frame(self.now);
            let deadline = wake.map(|wake| self.began + Duration::from_micros(wake.micros()));
            for message in self.inbox.wait(deadline) {
                if let Some(stop) = self.receive(message)? {
                    return Ok(stop);
                }
            }
        }
    }

    /// Gives the terminal back, and waits for storage. It fails if something could not be saved,
    /// or if a program was at fault.
    pub fn finish(mut self, stop: Stop) -> Result<()> {
        self.worker.stop();
        self.ui.close(self.now);
        // These fail only if the terminal has been closed, and then there is nothing to put right.
        let _ = self.carry_out_effects();
        let _ = self.end_printout();
        if cfg!(unix) && self.releases && stop == Stop::Quit && tty::stop_releases().is_ok() {
            self.wait_for_attributes();
        }
        tty::give_back();
        self.sockets.finish();
        self.storage.close()?;
        self.worker.end_program()
    }

    /// Reads up to the terminal's answer, or a release on its way would be typed into the shell.
    fn wait_for_attributes(&mut self) {
        let deadline = Instant::now() + LAST_ANSWER;
        while Instant::now() < deadline {
            for message in self.inbox.wait(Some(deadline)) {
                if matches!(message, Message::Terminal { report: Report::Attributes, .. }) {
                    return;
                }
            }
        }
    }

    /// Moves the app's time on to `instant`. It never goes back, though a key can be older.
    fn read_clock(&mut self, instant: Instant) -> io::Result<()> {
        // The game is paused at its old time, so that none of the time while stopped counts.
        #[cfg(unix)]
        if self.job_control.take_continued() {
            self.step_away()?;
            tty::take()?;
        }
        let since = instant.saturating_duration_since(self.began);
        self.now = self.now.max(Time::from_micros(since.as_micros() as u64));
        Ok(())
    }

    /// Pauses the game, and lets the shell have the terminal.
    #[cfg(unix)]
    fn step_away(&mut self) -> io::Result<()> {
        self.ui.tell(self.now, HostEvent::Away);
        self.carry_out_effects()?;
        self.end_printout()?;
        tty::give_back();
        self.output.forget();
        Ok(())
    }

    fn receive(&mut self, message: Message) -> io::Result<Option<Stop>> {
        let at = if let Message::Terminal { at, .. } = message { at } else { Instant::now() };
        self.read_clock(at)?;
        match message {
            Message::Stop(stop) => return Ok(Some(stop)),
            Message::Terminal { report, .. } => match report {
                Report::Interrupt => return Ok(Some(Stop::Quit)),
                // The terminal may have moved what it shows, even if it is back to its old size.
                Report::Resized => self.output.forget(),
                Report::Releases(releases) => {
                    self.releases = releases;
                    self.ui.report(self.now, report);
                }
                _ => self.ui.report(self.now, report),
            },
            Message::App(event) => self.ui.tell(self.now, event),
            #[cfg(unix)]
            Message::Suspend => {
                self.step_away()?;
                self.job_control.suspend()?;
            }
            // Reading the clock has dealt with it.
            #[cfg(unix)]
            Message::Continued => {}
        }
        Ok(None)
    }

    fn show_frame(&mut self) -> io::Result<()> {
        let (width, height) = terminal::size()?;
        let view = self.ui.view();
        let frame = self.ui.draw(self.now, &view, Size { width, height });
        let printout = printout::of(&view);
        if printout != self.printout {
            self.end_printout()?;
            if let Some(lines) = &printout {
                tty::begin_printout(lines)?;
            }
            self.printout = printout;
        }
        if self.printout.is_none() {
            self.output.show(frame, &mut stdout())?;
        }
        Ok(())
    }

    fn end_printout(&mut self) -> io::Result<()> {
        if self.printout.take().is_some() {
            self.output.forget();
            tty::end_printout()?;
        }
        Ok(())
    }

    /// Does what the app has asked for, and says whether that is to quit.
    fn carry_out_effects(&mut self) -> io::Result<Option<Stop>> {
        let mut stop = None;
        let mut copied = None;
        for effect in self.ui.take_effects(self.now) {
            match effect {
                Effect::Store(request) => self.storage.send(request),
                Effect::Work(job) => self.worker.ask(job),
                Effect::StopWork => self.worker.stop(),
                Effect::Copy(text) => copied = Some(text),
                Effect::Download { name, bytes } => self.download(&name, &bytes),
                Effect::Socket(id, command) => self.sockets.obey(id, command),
                Effect::Quit => stop = Some(Stop::Quit),
                // The rest need a speaker, a pad, a share sheet or a browser.
                _ => {}
            }
        }
        // This can fail, and so comes after everything that must be stored.
        if let Some(text) = copied {
            execute!(stdout(), CopyToClipboard::to_clipboard_from(text))?;
            // Many terminals ignore this code, and none says so.
            self.ui.tell(self.now, HostEvent::Delivered(Delivery::Unconfirmed));
        }
        Ok(stop)
    }

    fn download(&mut self, name: &str, bytes: &[u8]) {
        let event = match crate::disk::write_numbered(Path::new(""), name, bytes) {
            Ok(name) => HostEvent::Success(format!("Saved as {name} in the current folder.")),
            Err(error) => HostEvent::Problem(format!("{name} could not be saved: {error}.")),
        };
        self.ui.tell(self.now, event);
    }
}
