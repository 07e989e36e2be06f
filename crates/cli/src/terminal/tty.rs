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

/// The test runs itself in a pseudo-terminal, and panics there.
#[cfg(unix)]
#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    use std::io::Read;

    if std::env::var_os("LINEFALL_PANIC").is_some() {
        give_back_on_panic(|| {});
        take().unwrap();
        panic!("on purpose");
    }
    let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    command.env("LINEFALL_PANIC", "1");
    let pair = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut written = String::new();
    // Linux can report the end just before the last bytes arrive, so a second reader follows.
    let reader = || pair.master.try_clone_reader().unwrap();
    reader().chain(reader()).read_to_string(&mut written).unwrap();
    assert!(!child.wait().unwrap().success());
    let (_, after) = written.split_once("\x1b[?1049l").expect("it left the alternate screen");
    // Only a terminal that is out of raw mode adds the carriage return.
    assert!(after.contains("on purpose\r\n"), "{written:?}");
}
