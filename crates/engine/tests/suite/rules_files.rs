//! Rules files as players write them, rightly and wrongly.

use linefall_engine::Button::{Clockwise, HardDrop, Left, Right};
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Field, Rules, RulesError, Setup, board_rows, limits};

use crate::support::person::Person;
use crate::support::{Player, edited, pictures, rules, setup};

const NARROW: &str = include_str!("../data/narrow.toml");

fn played(rules: &Rules) -> Timeline {
    let mut timeline = Timeline::new(rules, &Setup::default()).unwrap();
    Person::new(0).play(&mut timeline, |game| game.stats().pieces == 20);
    timeline
}

#[test]
fn a_players_own_six_columns_and_pieces_clear_a_row() {
    let mut game = Player::with(&Rules::parse(NARROW).unwrap(), &setup(&[], "BBC"));
    assert_eq!(game.tap(&[Left]).push_down().picture(), ["BBB..."]);
    game.tap(&[Right, Right]).push_down().wait(10);
    assert_eq!((game.lines(), game.letter()), (1, 'C'));
}

#[test]
fn a_players_own_kicks_are_tried_in_order() {
    let mut game = Player::with(&Rules::parse(NARROW).unwrap(), &setup(&[], "B"));
    game.tap(&[Clockwise, Left, Left, Left]);
    assert_eq!(game.falling().origin().x, -2);
    assert_eq!(game.tap(&[Clockwise]).falling().origin().x, 0);
}

#[test]
fn a_replay_carries_a_players_own_rules_in_full() {
    let timeline = played(&Rules::parse(NARROW).unwrap());
    assert!(timeline.game().lines() > 5);
    let bytes = Replay::new(Note::default(), &[&timeline]).to_bytes();
    assert_eq!(Replay::from_bytes(&bytes).unwrap().verify().unwrap()[0].game(), timeline.game());
}

#[test]
fn a_copy_of_a_built_in_file_plays_the_same_so_nothing_hangs_on_its_name() {
    for name in Rules::names() {
        let copy = edited(name, &[("title = \"", "title = \"My ")]);
        assert_eq!(copy.name(), None);
        assert_eq!(played(&copy).checksums(), played(&rules(name)).checksums(), "{name}");
    }
}

#[test]
fn crlf_a_byte_order_mark_blank_lines_and_letter_case_change_nothing() {
    let clean = NARROW.replace("\r\n", "\n");
    let saved = [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "  \n\n\t"),
        clean.replace("\"B\"", "\"b\"").replace("#35CFE8", "#35cfe8").replace("any =", "ANY ="),
        clean.replace("columns", "Columns").replace("\"bag\"", "\"BAG\"").replace(".wide", ".Wide"),
        clean.replace("Narrow", "Étroit"),
    ];
    let expected = played(&Rules::parse(&clean).unwrap()).checksums();
    for text in saved {
        assert_eq!(played(&Rules::parse(&text).unwrap()).checksums(), expected, "{text}");
    }
    assert_eq!(Rules::builtin("NES-Pal"), Rules::builtin("nes-pal"));
}

#[test]
fn a_wrong_file_is_refused_with_the_line_and_the_cause() {
    // What is replaced, by what, the line that is blamed, and part of the message.
    let mistakes = [
        ("format = 1", "format = 2", 1, "reads rules of format 1, not 2"),
        ("\"Narrow\"", "\"Narrow", 2, "string"),
        ("\"Narrow\"", "\"\\u001b[2J\"", 2, "one line"),
        ("\"modern\"", "\"moden\"", 4, "unknown variant `moden`, expected one of `modern`"),
        ("columns = 6", "colums = 6", 7, "unknown field `colums`, expected one of `columns`"),
        ("rows = 12", "Columns = 6", 7, "`columns` is given twice"),
        ("columns = 6", "columns = 6.5", 7, "expected a whole number"),
        ("\"bag\"", "\"history\"", 11, "needs a table of its own"),
        ("[30, 1]", "[30, 1, 1]", 17, "a list of 2 numbers"),
        ("columns = 6", "columns = 17", 7, "17 is outside the range 4 to 16"),
        ("columns = 6", "columns = \"6\"", 7, "expected a whole number"),
        ("rows = 12", "", 6, "missing field `rows`"),
        (
            "= \"bag\"",
            ".history = { start = \"Q\", first = \"B\", rolls = 2 }",
            11,
            "'Q' is not a piece",
        ),
        ("column = 1", "column = 4", 28, "B starts outside the field"),
        ("family.stepped", "family.stepping", 16, "unknown field `stepping`"),
        ("[30, 1]", "[30, 0]", 17, "from 1 to 240 frames a second"),
        ("gravity_frames = 15", "gravity_frames = 0", 19, "0 is outside the range 1 to 255"),
        ("# A turn", "# \u{9b}2J", 23, "control character"),
        ("any =", "0-X =", 25, "\"0-X\" is not a rotation"),
        ("[2, 0]", "[9, 0]", 25, "by -4 to 4"),
        ("\"#35CFE8\"", "\"cyan\"", 30, "\"cyan\" is not a colour"),
        ("kicks.wide", "kicks.broad", 31, "no table of kicks named \"wide\""),
        ("###  ..#", "###  ..x", 34, "'x' is not a cell"),
        ("###  ..#", "###  .#", 34, "needs 3 cells"),
        ("###  ..#", "###", 34, "this row has 1 pictures, but the first has 2"),
        ("###  ..#", "...  ..#", 33, "picture 1 has no filled cell"),
        ("columns = 6", "columns\u{a0}= 6", 7, "no-break space"),
        ("\"Narrow\"", "“Narrow”", 2, "curly quote"),
        ("column = 1", "column = 300", 13, "300 is outside the range -128 to 127"),
        ("[2, 0]", "[2, 0.5]", 25, "expected a whole number"),
        ("[field]", "field = 3\n[other]", 6, "expected a table"),
        ("kicks = \"wide\"", "rotations = 3", 31, "`rotations` is 1, 2 or 4"),
        ("kicks = \"wide\"", "rotations = 4", 31, "4 pictures from one, but 2 are drawn"),
        ("\"C\"", "\"b\"", 39, "no other piece has"),
        ("#.  ##  ##  .#", "#.  ##  ##", 44, "1, 2 or 4 pictures"),
    ];
    for ending in ["\n", "\r\n"] {
        for (from, to, blamed, words) in mistakes {
            let text = NARROW.replacen(from, to, 1).lines().collect::<Vec<_>>().join(ending);
            let message = Rules::parse(&text).unwrap_err().to_string();
            let is_right =
                message.starts_with(&format!("line {blamed}: ")) && message.contains(words);
            assert!(is_right, "{to} gave {message}");
        }
    }
}

#[test]
fn a_file_past_the_limits_of_size_or_nesting_is_refused() {
    assert_eq!(Rules::parse(&" ".repeat(limits::RULES_BYTES + 1)), Err(RulesError::TooLarge));
    let nested = format!("a = {}", "[".repeat(limits::RULES_BYTES - 4));
    assert!(matches!(Rules::parse(&nested), Err(RulesError::Invalid { line: 1, .. })));
}

#[test]
fn an_unknown_name_is_answered_with_the_known_ones() {
    assert!(Rules::builtin("snes").unwrap_err().to_string().contains("modern, modern-plus, nes"));
}

#[test]
fn the_largest_numbers_stop_the_score_instead_of_overflowing_it() {
    let greedy = [
        ("columns = 10", "columns = 4"),
        ("column = 3", "column = 0"),
        ("column = 4", "column = 1"),
        ("lines_a_level = 10", "lines_a_level = 1"),
        ("combo = 50", "combo = 65535"),
    ];
    let mut game = Player::with(&edited("modern", &greedy), &setup(&[], &"I".repeat(110_000)));
    for _ in 0..110_000 {
        game.tap(&[HardDrop]).log.events.clear();
    }
    assert_eq!(game.score(), u64::MAX);
}

/// The narrow game with other pieces.
fn with_pieces(pieces: &str) -> Result<Rules, RulesError> {
    let (top, _) = NARROW.split_once("[[pieces]]").unwrap();
    Rules::parse(&format!("{top}{pieces}"))
}

fn piece(letter: char, picture: &str, rotations: u8) -> String {
    format!(
        "[[pieces]]\nletter = '{letter}'\ncolour = '#FF9900'\nrotations = {rotations}\n\
         pictures = '''\n{picture}'''\n"
    )
}

#[test]
fn a_piece_drawn_once_is_rotated_clockwise_into_its_other_pictures() {
    let four = with_pieces(&piece('J', "#..\n###\n...", 4)).unwrap();
    assert_eq!(pictures(&four, 'J'), pictures(&rules("modern"), 'J'));
    let two = with_pieces(&piece('S', ".##\n##.\n...", 2)).unwrap();
    assert_eq!(pictures(&two, 'S'), [".## .#.", "##. .##", "... ..#"]);
}

#[test]
fn a_bag_of_32_kinds_deals_each_once_and_a_33rd_kind_is_refused() {
    let dots = |count| -> String {
        ('A'..='Z').chain('0'..='9').take(count).map(|letter| piece(letter, "#", 1)).collect()
    };
    let rules = with_pieces(&dots(32)).unwrap();
    let game = Player::with(&rules, &Setup::default());
    let mut bag = game.upcoming(31);
    bag.push(game.falling().kind());
    bag.sort();
    assert!(bag.into_iter().eq(rules.kinds()));
    assert!(with_pieces(&dots(33)).unwrap_err().to_string().contains("from 1 to 32 pieces"));
}

#[test]
fn no_wrong_value_in_a_built_in_file_is_explained_with_a_rust_type() {
    let rust_words = ["i8", "u8", "u16", "u32", "i64", "usize", "struct", "tuple", "newtype"];
    for name in Rules::names() {
        let text = rules(name).text().to_owned();
        for (at, _) in text.match_indices(" = ") {
            for wrong in ["\"x\"", "-1", "[\"x\"]", "[[-1, 2]]"] {
                let end = at + text[at..].find('\n').unwrap();
                let changed = format!("{} = {wrong}{}", &text[..at], &text[end..]);
                let message = Rules::parse(&changed).err().map(|error| error.to_string());
                let message = message.unwrap_or_default();
                assert!(!rust_words.iter().any(|word| message.contains(word)), "{message}");
            }
        }
    }
}

#[test]
fn the_pentominoes_are_all_18_and_each_is_five_joined_cells() {
    let rules = Rules::example("pentominoes").unwrap();
    let mut shapes = std::collections::BTreeSet::new();
    for kind in rules.kinds() {
        for rotation in 0..4 {
            let piece = rules.rotated(rules.spawn(kind), rotation);
            let left = piece.cells().map(|cell| cell.x).min().unwrap();
            let piece = piece.moved((-left, -piece.bottom()));
            let joins = piece.cells().map(|cell| piece.joins(cell));
            let edges: u8 = joins.map(|joins| u8::from(joins.right) + u8::from(joins.up)).sum();
            assert!(piece.cells().count() == 5 && edges >= 4, "{piece:?}");
            shapes.insert(piece.cells().collect::<Vec<_>>());
        }
    }
    // There are 63 pentominoes if each way round counts.
    assert_eq!((rules.kinds().len(), shapes.len()), (18, 63));
}

#[test]
fn a_board_is_read_as_other_tools_write_it() {
    let modern = rules("modern");
    let written = [
        "XXXXXX____/XXXXXXX___",
        "4\r\nxxxxxx____\r\nxxxxxxx___\r\n",
        "\u{feff}GGGGGG.... GGGGGGG...",
        "```\n|######....|\n|#######...|\n```",
        "\"XXXXXX____\", \"XXXXXXX___\"",
    ];
    for text in written {
        let field = Field::parse(&modern, &board_rows(text)).unwrap();
        assert_eq!(field.picture(&modern), ["######....", "#######..."], "{text}");
    }
    let pentominoes = Rules::example("pentominoes").unwrap();
    let field = Field::parse(&pentominoes, &["X#__________"]).unwrap();
    assert_eq!(field.picture(&pentominoes), ["X#.........."]);
}
