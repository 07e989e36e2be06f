//! Whole games, menus and commands.

use super::*;

#[test]
fn three_pieces_clear_a_row_and_the_result_is_stored_before_it_is_shown() {
    let home = Home::new();
    let window = home.zen(LEGACY);
    window.place_first();
    window.send(&format!("{RIGHT} "));
    window.floor_is("#######...");
    window.rest();
    window.send(&format!("{} ", RIGHT.repeat(4)));
    window.figure_is("Lines", "1");
    window.end_game();
    window.signal(Signal::SIGKILL);
    let games = home.games();
    assert_eq!((games.len(), &games[0]["lines"]), (1, &1.into()));
}

#[test]
fn a_held_key_clears_a_row_in_an_edited_copy_of_each_articles_game() {
    for name in ["flash", "smooth"] {
        let (home, rules) = (Home::new(), Rules::builtin(name).unwrap());
        let edit = |line| match str::split_once(line, " = ") {
            Some(("columns", _)) => "columns = 4",
            Some(("column", _)) => "column = 0",
            Some(("rows", _)) => "rows = 6",
            _ => line,
        };
        let kept = rules.text().lines().take_while(|&line| line != "[[pieces]]");
        let picture = r#"pictures = "....\n####\n....\n....""#;
        let piece = ["[[pieces]]", "letter = 'I'", "colour = '#999999'", picture];
        let lines: Vec<_> = kept.map(edit).chain(piece).collect();
        std::fs::write(home.path().join("mine.toml"), lines.join("\r\n")).unwrap();
        let window = home.open("play --rules mine.toml", KITTY);
        window.shows("Lines");
        window.send(DOWN);
        window.until("a row", |seen| figure(seen, "Lines").is_some_and(|lines| lines != "0"));
    }
}

#[test]
fn random_keys_and_sizes_end_in_a_clean_exit() {
    let keys =
        ["\r", "\t", " ", "z", "c", "e", "v", "w", "1", "s", LEFT, DOWN, "\x1b[27u", "\x1b[O"];
    for (seed, answer) in [(1, LEGACY), (2, KITTY)] {
        let (home, mut rng) = (Home::new(), Rng::new(seed, 0));
        let mut window = home.zen(answer);
        for step in 0..30 {
            let count = window.seen().bytes.len();
            // Home takes the focus back, so that it never reaches Quit.
            window.send(&format!("{}\x1b[H\x1b[1;1:3H", keys[rng.below(keys.len())]));
            window.resize(20 + 3 * step, 8 + rng.below(30) as u16);
            window.until("a frame", |seen| seen.bytes.len() > count);
        }
        window.send("\x03");
        assert!(window.end().success());
    }
}

#[test]
fn the_menu_is_steered_by_arrows_and_a_setting_is_kept() {
    let home = Home::new();
    let mut window = home.open("", LEGACY);
    window.shows("▸P Play");
    window.send("s");
    window.shows("Repeat delay");
    window.send(&format!("\t\t\r{DOWN}{DOWN}{DOWN}"));
    window.shows("▸Ghost piece");
    window.send(" \x03");
    assert!(window.end().success());
    let settings = std::fs::read_to_string(home.path().join("settings.toml")).unwrap();
    assert!(settings.contains("ghost = false"), "{settings}");
}

#[test]
fn the_bench_moves_by_half_rows_and_clears_a_row() {
    let home = Home::new();
    let window = home.open("", LEGACY);
    window.shows("Test bench");
    window.send(&format!("82{}", DOWN.repeat(5)));
    window.shows("▄▄▄▄▄▄▄▄");
    window.shows("▀▀▀▀▀▀▀▀");
    // The fortieth step lands it, and one more makes it stick.
    window.send(&format!("{}{}", LEFT.repeat(4), DOWN.repeat(36)));
    window.send(&format!("2{}", DOWN.repeat(41)));
    window.floor_is("########....");
    window.send(&format!("2{}{}", RIGHT.repeat(4), DOWN.repeat(41)));
    window.floor_is("............");
}

#[test]
fn a_stored_game_can_be_watched_and_saved_twice() {
    let home = Home::new();
    let window = home.zen(LEGACY);
    window.place_first();
    window.end_game();
    let stored = home.games()[0]["path"].as_str().unwrap().to_owned();

    let mut command = home.command("replay watch");
    command.arg(&stored);
    let viewer = Window(Pty::start(command, (80, 24), LEGACY));
    viewer.floor_is("####......");
    viewer.send("dd");
    viewer.shows("-2.linefall");
    let files = std::fs::read_dir(home.path()).unwrap().map(|entry| entry.unwrap().path());
    let saved: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "linefall")).collect();
    assert_eq!(saved.len(), 2);
    assert_eq!(std::fs::read(&saved[0]).unwrap(), std::fs::read(stored).unwrap());
}

#[test]
fn a_copied_link_is_also_printed_whole_on_one_line() {
    let home = Home::with("[game]\ncountdown = 0\n[share]\nsite = 'https://example.org/'");
    let window = home.zen(LEGACY);
    window.place_first();
    window.end_game();
    let mut command = home.command("replay watch");
    command.arg(home.games()[0]["path"].as_str().unwrap());
    let viewer = Window(Pty::start(command, (60, 24), LEGACY));
    viewer.shows("Link");
    viewer.send("i");
    viewer.shows("Esc: Close");
    assert!(viewer.wrote("\x1b]52;c;"));

    // The parser joins the rows that the terminal wrapped, as a selection does.
    let printed = viewer.seen().parser.screen().contents();
    let link = printed.lines().find(|line| line.starts_with("https://example.org/#/")).unwrap();
    assert!(link.len() > 60, "{link}");
    let verify = std::process::Command::new(LINEFALL).args(["replay", "verify", link]).output();
    assert!(verify.unwrap().status.success(), "{link}");

    viewer.send(ESC);
    viewer.shows("Slower");
}

#[test]
fn a_game_starts_at_the_level_that_is_asked_for() {
    let home = Home::new();
    home.open("play --rules nes --level 18", LEGACY).figure_is("Level", "18");
}

#[test]
fn a_saved_variant_is_played_by_its_name() {
    let home = Home::new();
    let text = Rules::builtin("modern").unwrap().text().replace("\"Modern\"", "\"Own\"");
    std::fs::create_dir(home.path().join("variants")).unwrap();
    std::fs::write(home.path().join("variants/%4Dine.toml"), text).unwrap();
    home.open("play --rules mine", LEGACY).shows("Own");
    home.open("play --rules own", LEGACY).shows("Own");
}

#[test]
fn versus_fits_both_boards_in_80_by_24_and_the_bot_plays() {
    let home = Home::new();
    let window = home.open("play --opponent Expert", LEGACY);
    window.shows("Expert");
    window.until("the bot's first piece", |seen| {
        let rows: Vec<_> =
            lines(seen).into_iter().filter(|line| line.matches('▏').count() == 2).collect();
        rows.len() == 20 && rows[19].split('▕').nth(2).is_some_and(|floor| floor.contains('█'))
    });
    window.send(&format!(" {ESC}"));
    window.shows("Paused");
    window.send("e");
    window.shows("Replay");
    let mut command = home.command("replay watch");
    command.arg(home.games()[0]["path"].as_str().unwrap());
    let viewer = Window(Pty::start(command, (80, 24), LEGACY));
    viewer.until("both boards", |seen| lines(seen).concat().matches('▏').count() == 40);
}

#[test]
fn without_a_terminal_it_says_so() {
    let home = Home::new();
    for arguments in [&[][..], &["play"]] {
        let mut command = std::process::Command::new(LINEFALL);
        let output = command.args(arguments).env("LINEFALL_HOME", home.path()).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains("needs a terminal"));
    }
}

#[test]
fn a_wrong_flag_is_refused_before_the_screen_is_taken() {
    let home = Home::new();
    for (arguments, flag, advice) in [
        ("play --rules flash --mode marathon", "--mode", "endless"),
        ("play --level 999", "--level", "999"),
        ("play --opponent grandmaster", "--opponent", "beginner"),
        ("play --opponent full --mode zen", "--opponent", "versus"),
    ] {
        let mut window = home.open(arguments, LEGACY);
        assert!(!window.end().success());
        window.shows(flag);
        window.shows(advice);
        assert!(!window.wrote("\x1b[?1049h"));
    }
}

#[test]
fn a_program_plays_the_other_board_and_its_fault_is_named() {
    let home = Home::new();
    let against = |bot: &str| {
        let mut command = home.command("play --opponent");
        command.arg(bot);
        Window(Pty::start(command, (100, 30), LEGACY))
    };
    let bot = shlex::try_join([LINEFALL, "bot", "--strength", "casual"]).unwrap();
    let window = against(&bot);
    window.shows("Linefall Casual");
    window.until("the program's first piece to land", |seen| {
        let lines = lines(seen);
        let floor = lines.iter().rfind(|line| line.matches('▕').count() == 2);
        let theirs = floor.and_then(|line| line.rsplit_once('▕')?.1.split_once('▏'));
        theirs.is_some_and(|(inside, _)| inside.contains('█'))
    });

    // It hears only the rules, and then exits.
    let pipeline = format!("echo Farewell >&2; head -n 1 | {bot}");
    let mut window = against(&shlex::try_join(["sh", "-c", &pipeline]).unwrap());
    window.shows("the opponent's program failed");
    window.shows("Farewell");
    assert!(!window.end().success());
}
