//! A whole game on the engine: `cargo run -p linefall-engine --example game [RULESET]`.
//!
//! The engine holds every rule. A front end only tells it the time and the keys, and draws it.

use std::error::Error;
use std::io::{self, Write};
use std::time::{Duration, Instant, SystemTime};

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::style::{Color, Print, StyledContent, Stylize};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use linefall_engine::{Button, Cell, Game, Input, Log, Piece, Rgb, Rules, Setup, Tile, Time};

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::builtin(&std::env::args().nth(1).unwrap_or("modern".into()))?;
    let seed = SystemTime::UNIX_EPOCH.elapsed()?.as_secs();
    let mut game = Game::new(&rules, &Setup { seed, ..Setup::default() })?;

    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
    let played = play(&mut game);
    execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen)?;
    terminal::disable_raw_mode()?;
    println!("{} lines, {} points", game.lines(), game.score());
    Ok(played?)
}

fn play(game: &mut Game) -> io::Result<()> {
    let start = Instant::now();
    let now = || Time::from_micros(start.elapsed().as_micros() as u64);
    // The game has no deadline once it is over. Until then, sleep until the next one or a key.
    while let Some(deadline) = game.next_deadline() {
        draw(game)?;
        // The log says what happened, for sounds and effects. This game has none.
        let log = &mut Log::new();
        if event::poll(Duration::from_micros((deadline - now()).micros()))?
            && let Some(key) = event::read()?.as_key_press_event()
        {
            if key.code == KeyCode::Esc || key.modifiers == KeyModifiers::CONTROL {
                break;
            }
            // Most terminals never say that a key came up, so every press is a tap.
            if let Some(button) = button_for(key.code) {
                game.apply(now(), Input::Press(button), log);
                game.apply(now(), Input::Release(button), log);
            }
        }
        game.advance(now(), log);
    }
    Ok(())
}

fn button_for(key: KeyCode) -> Option<Button> {
    Some(match key {
        KeyCode::Left => Button::Left,
        KeyCode::Right => Button::Right,
        KeyCode::Down => Button::SoftDrop,
        KeyCode::Up => Button::Clockwise,
        KeyCode::Char('z' | 'Z') => Button::CounterClockwise,
        KeyCode::Char('c' | 'C') => Button::Hold,
        KeyCode::Char(' ') => Button::HardDrop,
        _ => return None,
    })
}

fn draw(game: &Game) -> io::Result<()> {
    let rules = game.rules();
    let mut screen = Vec::new();
    queue!(screen, cursor::MoveTo(0, 0))?;
    // Rows count from the floor. One more is drawn above the field, where pieces start.
    for y in (0..=rules.rows()).rev() {
        queue!(screen, Print('|'))?;
        for x in 0..rules.columns() {
            queue!(screen, Print(look_of(game, Cell { x: x as i8, y: y as i8 })))?;
        }
        queue!(screen, Print("|\r\n"))?;
    }
    let letter = |kind| rules.piece(kind).letter();
    let next: String = game.previews().map(letter).collect();
    let hold = game.hold().map_or('-', letter);
    write!(screen, "lines {}  score {}  hold {hold}  next {next}", game.lines(), game.score())?;
    queue!(screen, Clear(ClearType::UntilNewLine))?;
    write!(screen, "\r\nArrows move and rotate, Z rotates back, Space drops, C holds, Esc quits")?;
    // One write for the whole screen, so that it does not flicker.
    io::stdout().write_all(&screen)?;
    io::stdout().flush()
}

/// The two characters that show `cell`.
fn look_of(game: &Game, cell: Cell) -> StyledContent<&'static str> {
    let covers = |piece: &Piece| piece.cells().any(|own| own == cell);
    let tile = match game.piece() {
        Some(piece) if covers(&piece) => Tile::Piece(piece.kind()),
        _ => game.field().tile(cell),
    };
    match game.rules().colour(tile) {
        Some(Rgb([r, g, b])) => "[]".with(Color::Rgb { r, g, b }),
        None if game.ghost().as_ref().is_some_and(covers) => "::".dim(),
        None => " .".dim(),
    }
}
