//! Taking over the terminal, and giving it back.

use std::io::{self, IsTerminal, stdin, stdout};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::{cursor, event, execute, terminal};

/// Turns on all five flags of the kitty keyboard protocol. The normal screen and the alternate one
/// each have a stack of flags, so they are popped before a change of screen, and pushed after it.
const PUSH_FLAGS: &str = if cfg!(unix) { "\x1b[>31u" } else { "" };
const POP_FLAGS: &str = if cfg!(unix) { "\x1b[<u" } else { "" };
/// Asks which flags took, and for the device attributes, which every terminal answers.
const ASK_FOR_FLAGS: &str = if cfg!(unix) { "\x1b[?u\x1b[c" } else { "" };
/// Clears the flags, and asks for the device attributes.
const STOP_RELEASES: &str = "\x1b[=0u\x1b[c";

/// Whether the game has the terminal. It is global because the panic hook must give it back.
static TAKEN: AtomicBool = AtomicBool::new(false);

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

/// Makes a panic on any thread give the terminal back, say what happened, and call `afterwards`.
pub fn give_back_on_panic(afterwards: impl Fn() + Send + Sync + 'static) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back();
        report(panic);
        afterwards();
    }));
}

/// Puts the terminal in raw mode, on its alternate screen.
pub fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    execute!(
        stdout(),
        terminal::EnterAlternateScreen,
        terminal::DisableLineWrap,
        cursor::Hide,
        Print(PUSH_FLAGS),
        Print(ASK_FOR_FLAGS),
        event::EnableFocusChange,
        event::EnableBracketedPaste,
    )
}

/// Prints `lines` on the normal screen, where the terminal itself wraps and scrolls them.
pub fn begin_printout(lines: &[String]) -> io::Result<()> {
    execute!(
        stdout(),
        Print(POP_FLAGS),
        SetAttribute(Attribute::Reset),
        terminal::LeaveAlternateScreen,
        terminal::EnableLineWrap,
        Print(PUSH_FLAGS),
        Print(format!("\r\n{}\r\n", lines.join("\r\n"))),
    )
}

/// Goes back to the alternate screen, which is then blank.
pub fn end_printout() -> io::Result<()> {
    execute!(
        stdout(),
        Print(POP_FLAGS),
        terminal::EnterAlternateScreen,
        terminal::DisableLineWrap,
        Print(PUSH_FLAGS),
    )
}

/// Asks the terminal to report no more releases. It answers with its attributes once it has stopped.
pub fn stop_releases() -> io::Result<()> {
    execute!(stdout(), Print(STOP_RELEASES))
}

/// Leaves the terminal as it was found. Errors are ignored, because it may have been closed.
pub fn give_back() {
    if !TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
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
