//! Whatever a player does with tabs, reloads, Back and backups, each game is there exactly once and
//! every best is the true one.

use std::collections::BTreeMap;

use linefall_app::store::Memory;
use linefall_app::view::{Block, ScreenKind};
use linefall_engine::Rng;

use crate::monkey::pick;
use crate::player::Player;

const MODES: [(&str, &str); 3] =
    [("marathon", "Marathon"), ("ultra", "Ultra"), ("endless", "Endless")];

/// A fault that a test plants, to prove that the check can fail.
#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    /// A journal is lost at a reload.
    LoseJournal,
    /// A backup is imported with its games left out.
    ImportNothing,
}

/// What the player has seen: for each game, by the id of its stage, its title and its last score.
type Seen = BTreeMap<u64, (String, u64)>;

/// Notes the game that `tab` is showing, if a piece has been placed in it.
fn look(tab: &Player, seen: &mut Seen) {
    let view = tab.view();
    if view.kind == ScreenKind::Game && !tab.stack().is_empty() {
        let score = tab.figure("Score").replace(',', "").parse().unwrap();
        seen.insert(view.stage.unwrap().id.0, (view.title, score));
    }
}

fn press_if_there(tab: &mut Player, label: &str) {
    if tab.view().controls().iter().any(|control| control.label == label) {
        tab.press(label).begin();
    }
}

fn play(tab: &mut Player, rng: &mut Rng, seen: &mut Seen) {
    press_if_there(tab, "Resume");
    press_if_there(tab, "Resume");
    if !tab.view().playing {
        let (mode, _) = pick(rng, &MODES).unwrap();
        tab.follow(&format!("#/play?mode={mode}")).press("Start").begin();
    }
    // Few enough pieces that no game ends by itself.
    if tab.stack().len() < 20 {
        tab.tap(pick(rng, &["Space", "Home Space", "End Space", "KeyX Space"]).unwrap());
    }
    look(tab, seen);
}

/// Wanders on one machine, and then gathers every backup on another. Returns what was seen, and both.
fn wander(seed: u64, fault: Fault) -> (Seen, [Memory; 2]) {
    let mut rng = Rng::new(seed, 0);
    let disk = Memory::default();
    let mut tabs = [Player::on(&disk, ""), Player::on(&disk, "")];
    let mut seen = Seen::new();
    let mut backups = Vec::new();
    for _ in 0..60 {
        let tab = &mut tabs[rng.below(2)];
        match rng.below(12) {
            0 => _ = tab.back(),
            1 => _ = tab.back().back(),
            2 if fault == Fault::LoseJournal => {
                for name in disk.files().keys().filter(|name| name.starts_with("journals/")) {
                    disk.take(name);
                }
                tab.reload();
            }
            2 => _ = tab.reload(),
            3 if tab.view().playing => _ = tab.end_game(),
            4 if tab.view().playing => _ = tab.tap("KeyR").begin(),
            5 => backups.push(tab.export()),
            6 => _ = pick(&mut rng, &backups).map(|backup| _ = tab.import(&backup)),
            _ => play(tab, &mut rng, &mut seen),
        }
        press_if_there(tab, "Keep mine");
    }
    backups.push(tabs[0].export());
    drop(tabs);

    let mut elsewhere = Player::at("");
    let count = if fault == Fault::ImportNothing { 0 } else { backups.len() };
    for _ in 0..count {
        elsewhere.import(&backups.swap_remove(rng.below(backups.len())));
        press_if_there(&mut elsewhere, "Keep mine");
    }
    (seen, [disk, elsewhere.disk])
}

/// Each game's title and score, as the history lists them, once every waiting game has been ended.
fn listed(disk: &Memory) -> Vec<(String, u64)> {
    for _ in 0..60 {
        let mut player = Player::on(disk, "");
        if !player.sees("[*Resume") {
            break;
        }
        player.press("Resume").press("End game");
    }
    let mut player = Player::on(disk, "#/records?tab=history");
    if player.entries().is_empty() {
        return Vec::new();
    }
    let mut games = Vec::new();
    player.set("Restarted games", "on");
    for page in 1..20 {
        let table = |block| if let Block::Table(table) = block { table.rows } else { Vec::new() };
        for row in player.blocks().into_iter().flat_map(table) {
            games.push((row.cells[0].clone(), row.cells[1].replace(',', "").parse().unwrap()));
        }
        if !player.sees("Older") || player.sees(&format!("Page {page} of {page}.")) {
            break;
        }
        player.press("Older");
    }
    games.sort();
    games
}

fn check(seed: u64, fault: Fault) -> Result<(), String> {
    let (seen, machines) = wander(seed, fault);
    let mut played: Vec<_> = seen.into_values().collect();
    played.sort();
    for disk in &machines {
        let listed = listed(disk);
        if listed != played {
            return Err(format!("played {played:?}\nlisted {listed:?}"));
        }
        let modes = Player::on(disk, "#/modes").text();
        for (_, title) in MODES {
            let best = played.iter().filter(|(game, _)| game.ends_with(title)).map(|it| it.1).max();
            let card = modes.lines().find(|line| line.contains(&format!("{title}]"))).unwrap();
            let shown = card.split(" | ").find_map(|part| part.strip_prefix("Best ")?.parse().ok());
            if shown != best {
                return Err(format!("the best in {title} is {best:?}, and the card says: {card}"));
            }
        }
    }
    Ok(())
}

#[test]
fn each_game_is_there_exactly_once_and_every_best_is_true() {
    let runs = std::env::var("MONKEY_RUNS").map_or(40, |runs| runs.parse().unwrap());
    for seed in 0..runs {
        if let Err(difference) = check(seed, Fault::None) {
            panic!("seed {seed}: {difference}");
        }
    }
}

#[test]
fn a_planted_fault_makes_that_check_fail() {
    for fault in [Fault::LoseJournal, Fault::ImportNothing] {
        assert!((0..10).any(|seed| check(seed, fault).is_err()));
    }
}
