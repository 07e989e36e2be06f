//! Taking over the terminal, and giving it back.

use std::io::{self, IsTerminal, stdin, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::{cursor, event, execute, terminal};

/// Pushes flags 1, 2, 4 and 8 of the kitty keyboard protocol, asks which of them took, and asks
/// for the device attributes, which a terminal without the protocol answers too.
const ASK_FOR_RELEASES: &str = if cfg!(unix) { "\x1b[>15u\x1b[?u\x1b[c" } else { "" };
const POP_FLAGS: &str = if cfg!(unix) { "\x1b[<u" } else { "" };

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal, in raw mode on its alternate screen until this is dropped.
pub struct Tty(());

impl Tty {
    /// Fails, with advice, unless a terminal is attached.
    pub fn check() -> Result<()> {
        let dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        ensure!(
            stdin().is_terminal() && stdout().is_terminal() && !dumb,
            "the game needs a terminal, and its input or output is not one; \
             `linefall --help` lists the commands that work without"
        );
        Ok(())
    }

    /// Takes the terminal. A panic on any thread gives it back, and then calls `on_panic`.
    pub fn take(on_panic: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            on_panic();
        }));
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        let tty = Self(());
        // Each screen has its own stack of keyboard flags, so the order matters.
        execute!(
            stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide,
            Print(ASK_FOR_RELEASES),
            event::EnableFocusChange,
            event::EnableBracketedPaste,
        )?;
        Ok(tty)
    }

    /// Clears the keyboard flags and asks for the device attributes. Returns whether it has asked.
    pub fn stop_releases(&self) -> bool {
        cfg!(unix) && execute!(stdout(), Print("\x1b[=0u\x1b[c")).is_ok()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored, because the terminal may have gone.
fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(
            stdout(),
            Print(POP_FLAGS),
            event::DisableBracketedPaste,
            event::DisableFocusChange,
            SetAttribute(Attribute::Reset),
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen,
            cursor::Show,
        );
        let _ = terminal::disable_raw_mode();
    }
}
