//! Fumens. `data/fumen.jsonl` holds strings with the pages that the npm package tetris-fumen 1.1.3
//! reads in them. That package also wrote them, but for the one of version 1.10.

use linefall_engine::fumen::{self, FumenError, Page, Quiz};
use linefall_engine::replay::Timeline;
use linefall_engine::scenario::PieceReport;
use linefall_engine::{Button, Field, Input, Log, Rules, Setup, Time, limits};
use serde_json::{Value, json};

const ONE_PAGE: &str = "v115@bhC8DeC8JeRQJ";

fn modern() -> Rules {
    Rules::builtin("modern").unwrap()
}

fn cases() -> impl Iterator<Item = Value> {
    include_str!("../data/fumen.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

fn describe(pages: &[Page], rules: &Rules) -> Value {
    let describe = |page: &Page| {
        let piece = page.piece.map(|piece| PieceReport::new(piece, rules));
        json!({
            "field": page.field.picture(rules).join("/"),
            "piece": piece.map(|piece| (piece.kind, piece.cells)),
            "locks": page.locks,
            "comment": page.comment,
        })
    };
    pages.iter().map(describe).collect()
}

fn commented(comment: &str) -> Page {
    Page { comment: comment.into(), ..Page::new(Field::new(&modern())) }
}

fn round_trip(pages: &[Page]) -> Vec<Page> {
    fumen::read(&fumen::write(pages, &modern()).unwrap(), &modern()).unwrap()
}

#[test]
fn we_read_what_the_npm_package_reads_whatever_the_rulesets_pictures() {
    for rules in ["modern", "nes", "master"].map(|name| Rules::builtin(name).unwrap()) {
        for case in cases() {
            let pages = fumen::read(case["fumen"].as_str().unwrap(), &rules).unwrap();
            assert_eq!(describe(&pages, &rules), case["pages"], "{}", case["name"]);
        }
    }
}

#[test]
fn what_we_write_reads_back_the_same() {
    for case in cases() {
        let pages = fumen::read(case["fumen"].as_str().unwrap(), &modern()).unwrap();
        assert_eq!(round_trip(&pages), pages, "{}", case["name"]);
    }
}

#[test]
fn comments_and_long_runs_are_written_as_the_npm_package_writes_them() {
    for case in cases().skip(1).take(2) {
        let theirs = case["fumen"].as_str().unwrap();
        let ours = fumen::write(&fumen::read(theirs, &modern()).unwrap(), &modern()).unwrap();
        assert_eq!(ours, theirs.replace('?', ""), "{}", case["name"]);
    }
}

#[test]
fn a_link_reads_as_the_fumen_in_it() {
    let bare = fumen::read(ONE_PAGE, &modern());
    for link in [
        "https://fumen.zui.jp/?m115@bhC8De?C8JeRQJ#english.js",
        "https://example.org/#?d=v115%40bhC8De%3FC8JeRQJ&lng=en",
        "\u{feff} v115@bhC8De\r\nC8JeRQJ\r\n",
    ] {
        assert!(fumen::is_fumen(link));
        assert_eq!(fumen::read(link, &modern()), bare, "{link}");
    }
    assert!(!fumen::is_fumen("###....###"));
}

#[test]
fn a_quiz_gives_the_hold_and_the_queue() {
    let quiz = Quiz { hold: Some('S'), queue: "TIO".into() };
    assert_eq!(commented("#Q=[s](T) IO; clear it").quiz(), Some(quiz));
    assert_eq!(commented("#Q=[SS](T)").quiz(), None);
    assert_eq!(commented("Opening").quiz(), None);
}

#[test]
fn comments_lose_control_characters() {
    // The npm package wrote this from "a\u{1b}[2Jb\nc".
    let pages = fumen::read("v115@vhAAgWOAhYWzBl/89AqzM2ABlBAA", &modern()).unwrap();
    assert_eq!(pages[0].comment, "a[2Jb c");
    assert_eq!(round_trip(&[commented("a\u{7}\u{9b}b")])[0].comment, "ab");
}

#[test]
fn a_comment_that_is_too_long_is_cut_between_characters() {
    assert_eq!(round_trip(&[commented(&"🙂".repeat(400))])[0].comment, "🙂".repeat(4095 / 12));
}

#[test]
fn a_cut_fumen_is_refused() {
    for length in "v115@".len()..ONE_PAGE.len() {
        assert_eq!(fumen::read(&ONE_PAGE[..length], &modern()), Err(FumenError::Damaged(1)));
    }
    assert_eq!(fumen::read("v120@vhAAgH", &modern()), Err(FumenError::NotAFumen));
}

#[test]
fn a_piece_in_the_wall_is_refused() {
    assert_eq!(fumen::read("v115@vhARAA", &modern()), Err(FumenError::Damaged(1)));
}

#[test]
fn rules_of_another_width_are_refused() {
    let smooth = Rules::builtin("smooth").unwrap();
    assert_eq!(fumen::read(ONE_PAGE, &smooth), Err(FumenError::Width(12)));
    assert_eq!(
        fumen::write(&[Page::new(Field::new(&smooth))], &smooth),
        Err(FumenError::Width(12))
    );
}

#[test]
fn blocks_above_a_ceiling_are_refused() {
    let tall = Page::new(Field::parse(&modern(), &["#........."; 21]).unwrap());
    let text = fumen::write(&[tall], &modern()).unwrap();
    assert_eq!(fumen::read(&text, &Rules::builtin("flash").unwrap()), Err(FumenError::Unsuited(1)));
}

#[test]
fn too_many_pages_are_refused() {
    let run = format!("vh/{}", "AAA".repeat(64));
    let text = format!("v115@{}", run.repeat(limits::FUMEN_PAGES / 64 + 1));
    assert_eq!(fumen::read(&text, &modern()), Err(FumenError::Size));
}

#[test]
fn a_game_gives_a_page_for_each_piece_even_at_one_instant() {
    let setup = Setup { board: vec!["###....###".into()], queue: "IOT".into(), ..Setup::default() };
    let (mut timeline, log) = (Timeline::new(&modern(), &setup).unwrap(), &mut Log::new());
    assert_eq!(fumen::pages(&timeline).len(), 1);
    for input in [Input::Press, Input::Release, Input::Press] {
        timeline.apply(Time::from_millis(5), input(Button::HardDrop), log);
    }
    timeline.advance(Time::from_millis(18_000), log);
    let pages = round_trip(&fumen::pages(&timeline));
    let fields: Vec<_> = pages.iter().map(|page| page.field.picture(&modern()).join("/")).collect();
    assert_eq!(fields, ["###....###", "", "....OO..../....OO...."]);
    assert!(pages.iter().map(|page| page.piece).eq(log.locks().map(|lock| Some(lock.piece))));
}

#[test]
fn a_fumen_is_found_in_what_a_chat_puts_around_it() {
    let modern = modern();
    let bare = "v115@bhC8DeC8JeRQJvhAVQJ";
    let expected = fumen::read(bare, &modern).unwrap();
    assert_eq!(expected.len(), 2);
    let pasted = [
        "<https://fumen.zui.jp/?F>",
        "[my opener](https://fumen.zui.jp/?F)",
        "try https://fumen.zui.jp/?F.",
        "https://fumen.zui.jp/?F nice setup, right?",
        "https://fumen.zui.jp/?F\r\nsent from my phone",
        "F hmm...",
        "`F`",
        "||F||",
        "“F”",
        "「F」",
        "<https://fumen.zui.jp/?F|fumen.zui.jp>",
    ];
    for around in pasted {
        assert_eq!(
            fumen::read(&around.replace('F', bare), &modern),
            Ok(expected.clone()),
            "{around}"
        );
    }
    assert_eq!(fumen::read("v115@bhC8DeC8JeRQJ\nvhAVQJ", &modern), Ok(expected));
    for cut in ["<v115@bhC8DeC8JeRQJvhA>", "v115@bhC8DeC8JeRQJ...", "v115@bhC8DeC8JeRQJ…"] {
        assert_eq!(fumen::read(cut, &modern), Err(FumenError::Damaged(2)), "{cut}");
    }
}
