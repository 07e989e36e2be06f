//! The settings file, as people write it.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;

const FILE: &str = "settings.toml";

fn with(text: impl Into<Vec<u8>>) -> Memory {
    let disk = Memory::default();
    disk.put(FILE, text);
    disk
}

fn edited(text: &str, key: &str) -> String {
    let disk = with(text);
    assert_eq!(run(&disk, [set(key, Value::Number(5))]), [], "{text}");
    String::from_utf8(disk.files()[FILE].clone()).unwrap()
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
        ("a = { b = [\n'x',\n], c = 2 }", "a.b", "a = { b = 5, c = 2 }"),
        ("[a]\nb = 1 # why\n\n[z]\n", "a.c", "[a]\nb = 1 # why\n# Help.\nc = 5\n\n[z]\n"),
        ("[a]\r\nb = 1", "a.c", "[a]\r\nb = 1\r\n# Help.\r\nc = 5\r\n"),
        ("[a]\n[z]\n", "a.c", "[a]\n# Help.\nc = 5\n[z]\n"),
        ("a.b = 1\n", "a.c", "a.b = 1\n# Help.\na.c = 5\n"),
        ("a = { b = 1 }\n", "a.c", "a = { c = 5, b = 1 }\n"),
        ("[a.b]\nc = 1\n", "a.d.c", "[a.b]\nc = 1\n\n[a.d]\n# Help.\nc = 5\n"),
        ("\u{feff}[a]\n", "c", "\u{feff}# Help.\nc = 5\n[a]\n"),
        ("", "keys.my rules.left", "\n[keys.\"my rules\"]\n# Help.\nleft = 5\n"),
    ] {
        assert_eq!(edited(before, key), after);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_set_aside_with_the_cause() {
    let many: String = (0..1001).map(|number| format!("key{number} = 1\n")).collect();
    for (bytes, cause) in [
        (b"[handling]\n\ndas = fast\n".to_vec(), "line 3"),
        (b"das = 1\nDAS = 2\n".into(), "`das` is given twice"),
        (b"\nversion = 'one'".into(), "line 2: `version`"),
        (b"\xff\xfed\0a\0s\0".into(), "UTF-8"),
        (vec![b'#'; 300_000], "limit of 256 kB"),
        (many.into(), "1000 keys"),
        (format!("a = {}", "[".repeat(100_000)).into(), "line 1"),
        (format!("{}a = 1", "a.".repeat(100_000)).into(), "line 1"),
    ] {
        let disk = with(bytes.clone());
        let notices = notices(&run(&disk, [set("a", Value::Bool(true))]));
        assert!(matches!(&notices[..], [notice] if notice.contains(cause)), "{notices:?}");
        assert_eq!(disk.files()["set-aside/settings.toml"], bytes);
        assert_eq!(open(&disk).settings, [("a".into(), Value::Bool(true))]);
    }
}

#[test]
fn a_newer_versions_file_and_a_name_in_other_use_are_not_overwritten() {
    for (text, cause) in [("version = 2\n", "newer version"), ("handling = 3\n", "`handling.das`")]
    {
        let disk = with(text);
        let replies = run(&disk, [set("handling.das", Value::Number(5))]);
        assert!(matches!(replies.last(), Some(Reply::NotSaving(why)) if why.contains(cause)));
        assert_eq!(disk.files(), BTreeMap::from([(FILE.into(), text.into())]));
    }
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
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_changes_read_back_in_any_layout(
        layout in prop::sample::select(&[
            "# kept",
            "# kept\r\n[a.b]\r\nx = 1\r\n[b]",
            "a.b.x = 1 # kept\n",
            "a = { b = { x = 1 } } # kept\n",
            "[a] # kept\nb.a.x = 1\n[b.a.b]\n",
            "[A]\nB = {\n  x = 1, # kept\n}\n",
        ]),
        changes in prop::collection::vec(("([ab]\\.){0,3}[xy]", any_value()), 1..8),
    ) {
        let disk = with(layout);
        let mut expected = BTreeMap::from_iter(open(&disk).settings);
        for (key, value) in changes {
            prop_assert_eq!(run(&disk, [set(&key, value.clone())]), []);
            expected.insert(key, value);
        }
        prop_assert_eq!(BTreeMap::from_iter(open(&disk).settings), expected);
        prop_assert!(String::from_utf8_lossy(&disk.files()[FILE]).contains("# kept"));
    }
}
