//! The app's modules import one another in no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The text of every source file at or under `path`, without its comments.
fn source(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| source(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// For each module in `folder`, the names that follow any of `prefixes` in its source.
fn imports(folder: &str, prefixes: &[&str]) -> Imports {
    let mut imports = Imports::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_string_lossy().into_owned();
        let text = source(&path);
        let mut used = BTreeSet::new();
        for rest in prefixes.iter().flat_map(|prefix| text.split(prefix).skip(1)) {
            let group = rest.strip_prefix('{').and_then(|rest| rest.split('}').next());
            for item in group.map_or(vec![rest], |group| group.split(',').collect()) {
                let name = item.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next();
                used.extend(name.filter(|name| *name != module).map(String::from));
            }
        }
        imports.insert(module, used);
    }
    imports
}

/// The modules that cannot be put in layers, because they are in a circle or rest on one.
fn tangled(mut imports: Imports) -> Vec<String> {
    for _ in 0..imports.len() {
        let left: BTreeSet<String> = imports.keys().cloned().collect();
        imports.retain(|_, used| !used.is_disjoint(&left));
    }
    imports.into_keys().collect()
}

#[test]
fn the_modules_are_in_layers() {
    let mut imports = imports("src", &["crate::"]);
    assert!(imports["app"].contains("screens") && imports["screens"].contains("play"));
    assert_eq!(tangled(imports.clone()), Vec::<String>::new());

    imports.get_mut("view").unwrap().insert("screens".into());
    assert!(tangled(imports).contains(&"view".into()), "a planted circle is found");
}

#[test]
fn no_screen_imports_another() {
    let imports = imports("src/screens", &["super::", "crate::screens::"]);
    let shared = ["mod", "parts", "replays"];
    let is_screen = |name: &String| imports.contains_key(name) && !shared.contains(&name.as_str());
    assert!(imports["home"].contains("parts"));
    for (screen, used) in imports.iter().filter(|(name, _)| is_screen(name)) {
        let others: Vec<_> = used.iter().filter(|name| is_screen(name)).collect();
        assert!(others.is_empty(), "{screen} imports {others:?}");
    }
}
