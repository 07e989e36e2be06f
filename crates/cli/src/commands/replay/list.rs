//! `linefall replay list`

use std::io::Write;

use anyhow::Result;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use linefall_app::store::Summary;
use linefall_engine::Goal;
use linefall_engine::matches::Verdict;
use linefall_engine::replay::{Player, Seat};
use serde::Serialize;

use super::{clock, ending};
use crate::stored::Home;

/// A game in `list --json`. Scripts rely on these names.
#[derive(Serialize)]
struct Listing<'a> {
    path: String,
    id: String,
    played_at: u64,
    rules: &'a str,
    title: &'a str,
    mode: &'a str,
    goal: Goal,
    start_level: Option<u32>,
    assisted: bool,
    boards: usize,
    // The result is that of the player's own board, or else of the first.
    ending: &'static str,
    millis: u32,
    score: u64,
    lines: u32,
    level: u32,
    pieces: u32,
    /// Whether the player played any of its boards.
    mine: bool,
    players: Vec<ListedPlayer<'a>>,
    /// The winner's place in `players`.
    winner: Option<usize>,
}

#[derive(Serialize)]
struct ListedPlayer<'a> {
    name: &'a str,
    kind: &'static str,
}

impl<'a> Listing<'a> {
    fn new(game: &'a Summary, home: &Home) -> Self {
        let own = game.boards.iter().find(|board| home.profile.owns(&board.seat.player));
        let tally = own.unwrap_or(&game.boards[0]).tally;
        Self {
            path: home.store.place(game.id).unwrap_or_default(),
            id: home.store.listed_id(game.id).to_string(),
            played_at: game.id.played_at,
            rules: &game.rules,
            title: &game.title,
            mode: &game.mode,
            goal: game.goal,
            start_level: game.start_level,
            assisted: game.assisted,
            boards: game.boards.len(),
            ending: ending(&tally),
            millis: tally.millis,
            score: tally.score,
            lines: tally.lines,
            level: tally.level,
            pieces: tally.pieces,
            mine: own.is_some(),
            players: game.boards.iter().map(|it| ListedPlayer::new(&it.seat, home)).collect(),
            winner: match game.verdict {
                Some(Verdict::Won(seat)) => Some(seat),
                Some(Verdict::Draw) | None => None,
            },
        }
    }

    /// Who played, and who won.
    fn who(&self) -> String {
        let mut names = Vec::new();
        for (seat, player) in self.players.iter().enumerate() {
            let name = match player.kind {
                "me" => "you",
                kind if player.name.is_empty() => kind,
                _ => player.name,
            };
            names.push(if self.winner == Some(seat) {
                format!("{name} (won)")
            } else {
                name.into()
            });
        }
        names.join(", ")
    }
}

impl<'a> ListedPlayer<'a> {
    fn new(seat: &'a Seat, home: &Home) -> Self {
        let (kind, name) = match &seat.player {
            player if home.profile.owns(player) => ("me", &seat.name),
            Player::Bot(strength) if seat.name.is_empty() => ("bot", strength),
            Player::Bot(_) => ("bot", &seat.name),
            _ => ("guest", &seat.name),
        };
        Self { name, kind }
    }
}

pub fn run(json: bool, out: &mut impl Write) -> Result<()> {
    let mut home = Home::new();
    home.refresh();
    home.finish_history();
    home.print_warnings();
    let history = home.store.history();
    let games: Vec<Listing> = history.iter().map(|game| Listing::new(game, &home)).collect();
    if json {
        writeln!(out, "{}", serde_json::to_string(&games)?)?;
    } else if games.is_empty() {
        eprintln!("No games are stored yet.");
    } else {
        write_table(&games, out)?;
    }
    Ok(())
}

fn write_table(games: &[Listing], out: &mut impl Write) -> Result<()> {
    let mut row = |[played, rules, mode, ending, time, lines, score, who, file]: [&str; 9]| {
        let result = format!("{ending:7}  {time:>10}  {lines:>5}  {score:>9}");
        writeln!(out, "{played:16}  {rules:12}  {mode:10}  {result}  {who:24}  {file}")
    };
    row(["Played", "Rules", "Mode", "Ending", "Time", "Lines", "Score", "Players", "File"])?;
    let zone = TimeZone::system();
    for game in games {
        row([
            &date(game.played_at, &zone).unwrap_or_default(),
            game.title,
            game.mode,
            game.ending,
            &clock(game.millis),
            &game.lines.to_string(),
            &game.score.to_string(),
            &game.who(),
            &game.path.replace(char::is_control, "?"),
        ])?;
    }
    Ok(())
}

/// The local date and time, unless it is beyond the calendar.
fn date(millis: u64, zone: &TimeZone) -> Option<String> {
    let at = Timestamp::from_millisecond(millis.try_into().ok()?).ok()?;
    Some(zone.to_datetime(at).strftime("%F %R").to_string())
}
