//! What an NES player sees and plays.

use linefall_app::Stroke;
use linefall_app::store::Memory;
use linefall_app::view::{Picture, ScreenKind};
use linefall_bot::Strength;
use linefall_engine::replay::Timeline;
use linefall_engine::{Goal, Log, Rules, Setup, limits};

use crate::player::{Player, history};
use crate::recorded::{game, race_link, strangers};

/// The next box for each of the first pieces, with each pushed down after `delay` milliseconds.
fn pieces(player: &mut Player, delay: u64) -> Vec<Vec<Picture>> {
    let mut seen = Vec::new();
    for _ in 0..7 {
        seen.push(player.seat().next);
        push_down(player.wait(delay), "ArrowDown", 0);
    }
    seen
}

/// Holds `key` until the piece of `seat` has landed and the next has come, or its game is over.
fn push_down(player: &mut Player, key: &str, seat: usize) {
    let stack = player.seats()[seat].field.stack.len();
    let has_landed = |player: &Player| {
        let seat = &player.seats()[seat];
        seat.out || (seat.field.stack.len() != stack && !seat.field.piece.is_empty())
    };
    player.stroke(key, Stroke::Down).until(has_landed, |player| _ = player.wait(50));
    player.stroke(key, Stroke::Up).wait(40);
}

fn figure_of(player: &Player, seat: usize, label: &str) -> String {
    let figures = &player.seats()[seat].figures;
    figures.iter().find(|figure| figure.stat.label() == label).unwrap().amount.to_string()
}

fn results(player: &mut Player) -> &mut Player {
    player.until(|it| it.screen() == ScreenKind::Results, |it| _ = it.wait(200)).wait(1000)
}

#[test]
fn a_seed_deals_the_same_pieces_whatever_the_timing() {
    let dealt = |delay| pieces(&mut Player::playing("rules=nes&seed=5"), delay);
    assert_eq!(dealt(0), dealt(170));
}

#[test]
fn a_challenge_repeats_the_pieces_and_garbage_that_the_consoles_generator_gave() {
    let rules = Rules::builtin("nes").unwrap();
    for seed in 0..12 {
        let setup = Setup { seed, goal: Goal::TypeB(1), level: Some(9), ..Setup::default() };
        let mut played = Timeline::new(&rules, &setup).unwrap();
        played.advance(limits::GAME, &mut Log::new());
        let mut friend = Player::at(&race_link(&strangers("type-b", &played)));
        let [own, ghost] = &friend.seats()[..] else { panic!("there is no ghost") };
        assert_eq!(own.field.stack, ghost.field.stack, "seed {seed}");

        // With other timing, it must still end with the same stack.
        friend.press("Start").begin();
        push_down(&mut friend, "ArrowDown", 0);
        let [own, ghost] = &results(&mut friend).seats()[..] else { panic!("there is no ghost") };
        assert_eq!(own.field.stack, ghost.field.stack, "seed {seed}");
    }
}

#[test]
fn the_expert_figures_show_das_and_the_tap_rate_as_they_happen() {
    let mut player = Player::at("#/settings?tab=game");
    player.set("Expert figures", "on").follow("#/play?rules=nes").press("Start").begin();
    assert_eq!([player.figure("DAS"), player.figure("Tap Hz")], ["0/16", "-"]);
    for _ in 0..3 {
        player.stroke("ArrowLeft", Stroke::Down).wait(50).stroke("ArrowLeft", Stroke::Up).wait(50);
    }
    assert_eq!(player.figure("Tap Hz"), "10.02");
    player.stroke("ArrowLeft", Stroke::Down).wait(600);
    assert_eq!(player.figure("DAS"), "16/16");
    player.expect("Burn").expect("Pace").expect("Transition").expect_no("Keys/piece");
}

#[test]
fn the_true_score_is_the_record() {
    // Each I falls straight into a line.
    let text = Rules::builtin("nes").unwrap().text().replace("[0, 40,", "[0, 40000,");
    let setup = Setup { level: Some(29), ..Setup::position(&["###....###"], "I") };
    let mut played = Timeline::new(&Rules::parse(&text).unwrap(), &setup).unwrap();
    played.advance(limits::GAME, &mut Log::new());
    let link = linefall_app::link::encode(&strangers("endless", &played));
    let mut player = Player::at(&format!("#/results?r={link}"));
    assert_eq!(player.figure("Score"), "1,200,000");
    player.expect("4-line rate").expect("Max drought").expect_no("Keys/piece");
}

#[test]
fn a_line_cap_ends_the_game_and_has_records_of_its_own() {
    let goal = Goal::Lines(30);
    let setup = Setup { seed: 3, piece_set: true, level: Some(5), goal, ..Setup::default() };
    let capped = game("nes", &setup, Strength::Expert, 600);
    let disk = Memory::default();
    let mut player = Player::on(&disk, "#/modes?rules=nes");
    player.set("Line cap", "30 lines").follow("#/play?rules=nes&seed=3&level=5");
    player.press("Start").begin();
    assert_eq!(player.figure("Lines"), "0/30");
    player.play_like(&capped).expect("Finished").expect("Endless to 30 lines, level 5");

    // Playing again keeps the cap, and a game without one is not compared with it.
    let mut other = Player::on(&disk, "#/modes?rules=nes");
    other.set("Line cap", "None").follow("#/play?rules=nes&seed=3&level=5").press("Start");
    push_down(other.begin(), "ArrowDown", 0);
    other.end_game().expect("Your first result in this mode.");
    assert_eq!(player.reload().press("Play again").begin().figure("Lines"), "0/30");
}

#[test]
fn transition_starts_ten_lines_before_the_pieces_get_faster_and_counts_none_of_them() {
    for (start, level, lines) in [(18, "18", "120"), (19, "28", "220"), (29, "29", "0")] {
        let mut player = Player::playing(&format!("rules=nes&mode=transition&level={start}"));
        assert_eq!([player.figure("Level"), player.figure("Lines")], [level, lines]);
        push_down(&mut player, "ArrowDown", 0);
        assert_eq!(player.reload().press("Resume").begin().figure("Lines"), lines);
        results(&mut player).expect_no("First light").expect_no("Post online");
        assert_eq!(player.press("Play again").begin().figure("Lines"), lines);
    }
}

#[test]
fn in_a_score_match_the_survivor_chases_through_a_reload_until_the_lead_is_decided() {
    let disk = Memory::default();
    let query = "rules=nes&opponent=friend&rounds=1&level=0&seed=2";
    let mut player = Player::playing_on(&disk, query);
    push_down(&mut player, "KeyS", 0);
    assert_eq!([0, 1].map(|seat| figure_of(&player, seat, "Lead")), ["+12", "-12"]);
    assert_eq!(figure_of(&player, 1, "Quad lead"), "-0.01");
    for _ in 0..20 {
        push_down(&mut player, "KeyS", 0);
    }
    assert!(player.seat().out && player.screen() == ScreenKind::Game);

    // The chaser keeps to the sides, and so has room for more points.
    player.reload().press("Resume").begin();
    for side in ["ArrowLeft", "ArrowRight"].iter().cycle().take(20) {
        if player.screen() == ScreenKind::Game {
            for _ in 0..4 {
                player.tap(side);
            }
            player.stroke("ArrowDown", Stroke::Down).wait(1000).stroke("ArrowDown", Stroke::Up);
        }
    }
    results(&mut player).expect("Player 2 wins the match").expect("4-line rate");
    assert!(!player.seats()[1].out);
    assert!(history(&disk).contains("Player 2 beat Player 1"));
    player.reload().press("Rematch").begin();
    assert_eq!(figure_of(&player, 1, "Lead"), "+0");
}

#[test]
fn the_bot_chases_a_player_who_has_topped_out_and_may_start_at_another_level() {
    let mut player = Player::at("#/modes?rules=nes");
    player.set("Start at level", "29").press("Score match").set("Opponent's level", "0");
    player.press("Skilled").begin();
    assert_eq!([0, 1].map(|seat| figure_of(&player, seat, "Level")), ["29", "0"]);
    assert_eq!(player.seats()[0].next.len(), 1);
    results(&mut player).expect("Skilled wins the round").expect("uneven levels");
    player.press("Next round").begin();
    assert_eq!([0, 1].map(|seat| figure_of(&player, seat, "Level")), ["29", "0"]);
}

#[test]
fn a_link_with_a_cap_or_a_level_that_cannot_be_played_says_so() {
    Player::at("#/play?rules=nes&mode=ultra&cap=30").expect("take a line cap");
    Player::at("#/play?rules=nes&opponent=full&level2=30").expect("30 is not one to start at");
}
