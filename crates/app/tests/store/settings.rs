//! The settings file, as people write it.

use proptest::prelude::*;

use super::*;

const FILE: &str = "settings.toml";

fn with(text: impl Into<Vec<u8>>) -> Memory {
    let disk = Memory::default();
    disk.put(FILE, text);
    disk
}

fn text_of(disk: &Memory) -> String {
    String::from_utf8(disk.files()[FILE].clone()).unwrap()
}

fn remove(key: &str) -> Request {
    Request::Set(vec![Change { key: key.into(), value: None, help: "Help.".into() }])
}

fn edited(text: &str, request: Request) -> String {
    let disk = with(text);
    assert_eq!(run(&disk, [request]), [], "{text}");
    text_of(&disk)
}

#[test]
fn keys_are_flat_and_in_lower_case_and_values_keep_their_type() {
    let text = "\u{feff}Version = '1'\r\n\r\nsound = true\r\n[Handling]\r\nDAS = 1_00 # quick\r\n\
                arr = 1.5\r\n[keys]\r\nmodern = { left = ['KeyA', 4] }\r\nnes.left = \"É\"\r\n";
    let expected = [
        ("sound", Value::Bool(true)),
        ("handling.das", Value::Number(100)),
        ("handling.arr", Value::Text("1.5".into())),
        ("keys.modern.left", Value::List(vec!["KeyA".into(), "4".into()])),
        ("keys.nes.left", Value::Text("É".into())),
    ];
    assert_eq!(open(&with(text)).settings, expected.map(|(key, value)| (key.to_owned(), value)));
}

#[test]
fn a_change_touches_nothing_else() {
    for (before, key, after) in [
        ("# Mine\n[A]\nB   = 1  # why\nc = 2\n", "a.b", "# Mine\n[A]\nB   = 5  # why\nc = 2\n"),
        ("a = { b = [\n'x',\n], c = 2 }\n", "a.b", "a = { b = 5, c = 2 }\n"),
        ("[A]\nb = 1 # why\n\n[z]\n", "a.c", "[A]\nb = 1 # why\n# Help.\nc = 5\n\n[z]\n"),
        ("[a]\r\nb = 1", "a.c", "[a]\r\nb = 1\r\n# Help.\r\nc = 5\r\n"),
        ("[a]\n[z]\n", "a.c", "[a]\n# Help.\nc = 5\n[z]\n"),
        ("a.b = 1\n", "a.c", "a.b = 1\n# Help.\na.c = 5\n"),
        ("[a.b]\nc = 1\n", "a.d.c", "[a.b]\nc = 1\n\n[a.d]\n# Help.\nc = 5\n"),
        ("\u{feff}[a]\n", "c", "\u{feff}# Help.\nc = 5\n[a]\n"),
        ("", "keys.my rules.left", "[keys.\"my rules\"]\n# Help.\nleft = 5\n"),
    ] {
        assert_eq!(edited(before, set(key, Value::Number(5))), after);
    }
}

#[test]
fn removing_a_key_takes_its_help_and_leaves_the_players_comments() {
    for (before, after) in [
        ("[a]\r\n# Help.\r\nb = 1\r\nc = 2\r\n", "[a]\r\nc = 2\r\n"),
        ("[a]\n# Mine\nB = [\n1,\n] # why\nc = 2\n", "[a]\n# Mine\n# why\nc = 2\n"),
        ("a.b = 1\na.c = 2", "a.c = 2"),
        ("a = { b = 1, c = 2 }\n", "a = { c = 2 }\n"),
        ("[a]\nc = 2", "[a]\nc = 2"),
    ] {
        assert_eq!(edited(before, remove("a.b")), after);
    }
}

#[test]
fn a_wrong_line_is_named_and_the_other_lines_are_used() {
    for (text, cause) in [
        ("[a]\nb = 1\ntheme = dark\nc = 2\n", "line 3"),
        ("\u{feff}theme = dark\r\n[a]\r\nb = 1\r\nc = 2\r\n", "line 1"),
        ("[a]\nb = 1\nB = 3\nc = 2\n", "line 3: `a.b` is given twice"),
        ("[a]\nb = 1\nb = 3\nc = 2\n", "line 3"),
        ("[a]\nb = 1\nc = 2\n[look\nd = 3\n", "line 4"),
        ("[a]\nb = 1\nname = \"open\nc = 2\n", "line 3"),
        ("[a]\nb = 1\nkeys = ['KeyA'\n\nc = 2\n", "line 3"),
        ("[a]\nb = 1\nc = 2\nkeys = ['KeyA',\n\n", "line 4"),
        ("\nversion = 'one'\n[a]\nb = 1\nc = 2\n", "line 2: `version`"),
    ] {
        let disk = with(text);
        let (opened, notices) = open_with_notices(&disk);
        assert_eq!(opened.settings, [number("a.b", 1), number("a.c", 2)], "{text}");
        assert!(matches!(&notices[..], [notice] if notice.contains(cause)), "{text}{notices:?}");
        assert_eq!(text_of(&disk), text);
    }
}

#[test]
fn a_file_that_cannot_be_read_in_full_is_never_changed() {
    let many: String = (0..1001).map(|number| format!("key{number} = 1\n")).collect();
    for (bytes, cause) in [
        (b"theme = dark\n".to_vec(), "line 1"),
        (b"version = 2\n".into(), "newer version"),
        (b"\xff\xfed\0a\0s\0".into(), "UTF-8"),
        (vec![b'#'; 300_000], "limit of 256 kB"),
        (many.into(), "1000 keys"),
        (format!("a = {}", "[".repeat(100_000)).into(), "line 1"),
        (format!("{}a = 1", "a.".repeat(100_000)).into(), "line 1"),
        (b"handling = 3\n".into(), "`handling.das`"),
    ] {
        let disk = with(bytes.clone());
        let notices = notices(&run(&disk, [set("handling.das", Value::Number(5))]));
        assert!(matches!(&notices[..], [notice] if notice.contains(cause)), "{notices:?}");
        assert_eq!(disk.files(), BTreeMap::from([(FILE.into(), bytes)]));
    }
}

#[test]
fn a_change_holds_while_the_file_is_wrong_and_is_written_once_it_is_mended() {
    let disk = with("theme = dark\n");
    let mut store = writer(&disk);
    assert_eq!(store.serve_now(set("das", Value::Number(90))), []);
    assert!(store.serve_now(Request::Refresh).contains(&Reply::Settings(vec![number("das", 90)])));

    disk.put(FILE, "theme = 'dark'\n");
    assert_eq!(store.serve_now(Request::Retry), []);
    assert_eq!(text_of(&disk), "theme = 'dark'\n# Help.\ndas = 90\n");
}

fn any_value() -> impl Strategy<Value = Value> {
    let text = || prop::collection::vec(any::<char>(), 0..6).prop_map(String::from_iter);
    prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        any::<i64>().prop_map(Value::Number),
        text().prop_map(Value::Text),
        prop::collection::vec(text(), 0..3).prop_map(Value::List),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_changes_read_back_in_any_layout(
        layout in prop::sample::select(&[
            "# kept",
            "# kept\r\n[a.b]\r\nx = 1\r\n[b]",
            "a.b.x = 1 # kept\n",
            "a = { b = { x = 1 } } # kept\n",
            "[a] # kept\nb.a.x = 1\n[b.a.b]\n",
            "[A]\n# kept\nB = {\n  x = 1,\n}\n",
        ]),
        changes in prop::collection::vec(
            ("([ab]\\.){0,3}[xy]", prop::option::weighted(0.7, any_value())),
            1..8,
        ),
    ) {
        let disk = with(layout);
        let mut expected = BTreeMap::from_iter(open(&disk).settings);
        for (key, value) in changes {
            let change = Change { key: key.clone(), value: value.clone(), help: "Help.".into() };
            prop_assert_eq!(run(&disk, [Request::Set(vec![change])]), []);
            match value {
                Some(value) => expected.insert(key, value),
                None => expected.remove(&key),
            };
        }
        prop_assert_eq!(BTreeMap::from_iter(open(&disk).settings), expected);
        prop_assert!(text_of(&disk).contains("# kept"));
    }
}
