//! A bot's process, which can be suspended and timed, and which cannot make us wait for ever.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(unix)]
use nix::sys::signal::{Signal, killpg};

/// It is killed when dropped. On Unix, so are any processes that it started.
pub struct Process {
    child: Child,
    to: Sender<String>,
    from: Receiver<String>,
}

impl Process {
    /// Runs `command`: a program's path, or words as a shell would split them.
    pub fn spawn(command: &str, errors: Stdio) -> io::Result<Self> {
        let is_path = Path::new(command).is_file();
        let words = if is_path { Some(vec![command.into()]) } else { super::words::split(command) };
        let Some([program, arguments @ ..]) = words.as_deref() else {
            return Err(io::Error::other(
                "the command is empty, or has a quote that is not closed",
            ));
        };
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(|error| {
            if !is_path {
                return error;
            }
            let ways =
                format!("\"./{program}\" for a program, or \"python3 {program}\" for a script");
            io::Error::other(format!("{error}; write a command such as {ways}"))
        })?;
        let mut stdin = child.stdin.take().expect("it is piped");
        let stdout = child.stdout.take().expect("it is piped");
        // Each pipe has its own thread, as a bot may stop reading, or never stop writing.
        let (to, outgoing) = mpsc::channel::<String>();
        thread::spawn(move || {
            outgoing.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (incoming, from) = mpsc::sync_channel(16);
        thread::spawn(move || super::lines(stdout).try_for_each(|line| incoming.send(line)));
        Ok(Self { child, to, from })
    }

    /// Queues `lines`. A bot that has gone is found out when its answer is awaited.
    pub fn send(&self, lines: String) {
        let _ = self.to.send(lines);
    }

    /// The next line, if it comes before `deadline`.
    pub fn receive(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        let wait = deadline.checked_duration_since(Instant::now());
        self.from.recv_timeout(wait.ok_or(RecvTimeoutError::Timeout)?)
    }

    /// Lets it run, or suspends it. Only Unix can; elsewhere it always runs.
    pub fn set_running(&self, _running: bool) {
        #[cfg(unix)]
        let _ = killpg(self.pid(), if _running { Signal::SIGCONT } else { Signal::SIGSTOP });
    }

    #[cfg(unix)]
    fn pid(&self) -> nix::unistd::Pid {
        nix::unistd::Pid::from_raw(self.child.id() as i32)
    }

    /// The processor time that all its threads have used, where the platform tells.
    pub fn processor_time(&self) -> Option<Duration> {
        #[cfg(target_os = "linux")]
        return Some(nix::time::clock_getcpuclockid(self.pid()).ok()?.now().ok()?.into());
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// Whether it is known to be running, or waiting for a processor.
    pub fn is_busy(&self) -> bool {
        let is_runnable = |thread: std::fs::DirEntry| {
            let status = std::fs::read_to_string(thread.path().join("stat")).unwrap_or_default();
            status.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with('R'))
        };
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id()));
        threads.is_ok_and(|threads| threads.flatten().any(is_runnable))
    }

    /// Waits for it to exit, until `deadline`.
    pub fn wait_for_exit(&self, deadline: Instant) {
        while self.receive(deadline).is_ok() {}
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = killpg(self.pid(), Signal::SIGKILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
