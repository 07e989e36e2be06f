use linefall_app::store::{Memory, Store};
use linefall_app::view::Block;
use linefall_engine::{Rng, Rules};

use super::input::Decoder;
use super::*;

const ESC: &str = "\x1b";

/// A [`Screen`] with storage in memory, a clock of its own, and no bot.
struct Player {
    screen: Screen,
    decoder: Decoder,
    store: Store<Memory>,
    window: Buffer,
    now: Time,
}

impl Player {
    fn new(settings: &str, depth: Depth) -> Self {
        let site = SITE.into();
        let host = Host { front: Front::Terminal, releases: false, site, seed: 1, calendar: || 0 };
        let memory = Memory::default();
        memory.put("settings.toml", settings);
        let window = Buffer::empty(Rect::new(0, 0, 80, 24));
        let screen = Screen::new(App::new(host), depth);
        let (decoder, store) = (Decoder::default(), Store::new(memory));
        let mut player = Self { screen, decoder, store, window, now: Time::ZERO };
        player.wait(0);
        player
    }

    fn wait(&mut self, millis: u64) {
        self.now = self.now + Time::from_millis(millis);
        self.screen.app.advance(self.now);
        for effect in self.screen.app.take_effects() {
            if let Effect::Store(request) = effect {
                for reply in self.store.serve_now(request) {
                    self.screen.app.handle(self.now, Event::Stored(reply));
                }
            }
        }
        self.window.reset();
        self.screen.draw(self.now, &mut self.window);
    }

    fn press(&mut self, keys: &str) {
        for input in self.decoder.feed(keys.as_bytes()) {
            self.screen.input(self.now, input);
        }
        self.wait(100);
    }

    fn text(&self) -> String {
        let rows = self.window.content.chunks(self.window.area.width.max(1).into());
        rows.flat_map(|row| row.iter().map(|cell| cell.symbol()).chain(["\n"])).collect()
    }

    fn resize(&mut self, columns: usize, rows: usize) {
        self.window.resize(Rect::new(0, 0, columns as u16, rows as u16));
    }
}

#[test]
fn random_keys_sizes_and_focus_changes_find_no_panic_and_no_dead_end() {
    let moves: Vec<_> = "\x1b[A \x1b[B \x1b[B \x1b[C \x1b[D \t \x1b[Z \r \r \x1b[6~ \x1b[F \x1b"
        .split(' ')
        .collect();
    let letters: Vec<_> = "   12345678,.ceghilprstuvwxz".split_inclusive(|_| true).collect();
    let rounds = std::env::var("LINEFALL_ROUNDS").map_or(13, |rounds| rounds.parse().unwrap());
    let mut visited = std::collections::BTreeSet::new();
    for seed in 0..rounds {
        let mut rng = Rng::new(seed, 0);
        let ascii = seed % 4 == 1;
        let mut player = Player::new(
            &format!("[look]\nascii = {ascii}\npatterns = {}", seed % 5 == 0),
            [Depth::True, Depth::Indexed, Depth::None][seed as usize % 3],
        );
        player.press(&"12678vlirsp34"[seed as usize % 13..][..1]);
        for _ in 0..120 {
            match rng.below(20) {
                0 => player.resize(rng.below(60), rng.below(20)),
                1 => player.resize(30 + rng.below(110), 12 + rng.below(40)),
                2 => player.resize(80, 24),
                3 => player.screen.input(player.now, Input::FocusLost),
                4..10 => player.press(letters[rng.below(letters.len())]),
                _ => player.press(moves[rng.below(moves.len())]),
            }
            player.wait(rng.below(300) as u64);
            let view = player.screen.app.view();
            assert!(
                !view.style.ascii || player.text().is_ascii(),
                "seed {seed}:\n{}",
                player.text()
            );
            visited.insert(view.name);
        }
        player.resize(80, 24);
        let reached_home = [ESC, "q"].into_iter().cycle().take(60).any(|key| {
            player.press(key);
            player.screen.app.view().name == "home"
        });
        assert!(reached_home, "seed {seed}:\n{}", player.text());
    }
    assert!(visited.len() >= 12, "{visited:?}");
}

#[test]
fn every_control_of_a_page_can_be_reached_and_seen_in_a_small_window() {
    let mut player = Player::new("", Depth::True);
    player.resize(44, 13);
    let view = player.screen.app.view();
    for control in view.controls() {
        player.wait(0);
        let text = player.text().replace("▸ ", "▸");
        let focused = text.split('▸').nth(1).unwrap_or_default();
        let near: String = focused.chars().take(control.label.len() + 2).collect();
        assert!(near.contains(&control.label), "{}:\n{text}", control.label);
        player.press("\t");
    }
}

#[test]
fn every_mode_of_every_ruleset_has_a_full_board_in_80_by_24() {
    let mut player = Player::new("", Depth::None);
    for rules in Rules::names() {
        let menu = || Event::Route(format!("#/modes?rules={rules}"));
        player.screen.app.handle(player.now, menu());
        let Some(Block::Cards(cards)) = player.screen.app.view().blocks.pop() else {
            panic!("{rules} has no modes");
        };
        for card in cards {
            player.screen.app.handle(player.now, menu());
            player.screen.app.handle(player.now, Event::Press(card.control.action));
            player.wait(1500);
            let text = player.text();
            let rows = text.lines().filter(|line| line.contains(['▕', '▓'])).count();
            assert!(rows >= 20, "{rules}, {}:\n{text}", card.control.label);
        }
    }
}

#[test]
fn the_focus_goes_with_a_tab_that_a_key_chooses() {
    let mut player = Player::new("", Depth::True);
    player.press("s");
    player.press("4");
    assert!(player.text().contains("▸4 Look"), "{}", player.text());
}

#[test]
fn late_hard_drops_leave_the_results_showing() {
    let mut player = Player::new("[game]\ncountdown = 0", Depth::True);
    player.press("1\r");
    (0..30).for_each(|_| player.press(" "));
    assert!(player.text().contains("Game over"), "{}", player.text());
}

#[test]
fn a_held_enter_presses_one_button() {
    let mut player = Player::new("", Depth::True);
    player.press("l\x1b[?15u\x1b[13;1:2u");
    assert_eq!(player.screen.app.view().name, "learn");
    player.press("\x1b[13u");
    assert_ne!(player.screen.app.view().name, "learn");
}

#[test]
fn a_download_stays_in_its_folder_and_replaces_nothing() {
    let folder = tempfile::TempDir::new().unwrap();
    let save = |name, bytes| download(folder.path(), name, bytes).unwrap();
    assert_eq!([save("a.toml", b"1"), save("a.toml", b"2")], ["a.toml", "a-2.toml"]);
    assert_eq!(std::fs::read(folder.path().join("a.toml")).unwrap(), b"1");
    assert_eq!(save("../b.toml", b"3"), "..-b.toml");
}

/// The test runs itself in a pseudo-terminal, and panics there.
#[cfg(unix)]
#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    use std::io::Read;

    if std::env::var_os("LINEFALL_PANIC").is_some() {
        let _tty = Tty::take(|| {}).unwrap();
        panic!("on purpose");
    }
    let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    command.env("LINEFALL_PANIC", "1");
    let pair = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut written = String::new();
    pair.master.try_clone_reader().unwrap().read_to_string(&mut written).unwrap();
    assert!(!child.wait().unwrap().success());
    let (_, after) = written.split_once("\x1b[?1049l").expect("it left the alternate screen");
    // Only a terminal that is out of raw mode adds the carriage return.
    assert!(after.contains("on purpose\r\n"), "{written:?}");
}
