//! Turns the Markdown in `guide/` into the data of `src/guide/text.rs`.

mod markdown;

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let entry = markdown::compile(&read("README.md"));
    let mut chapters = String::new();
    for listed in &entry.contents {
        let chapter = markdown::compile(&read(&format!("{}.md", listed.name)));
        chapters += &format!("{},\n", chapter.as_rust(&listed.name, &listed.about));
    }
    let data = format!(
        "/// The page that introduces the guide.\npub static ENTRY: Chapter = {};\n\
         /// The chapters, in order.\npub static CHAPTERS: &[Chapter] = &[\n{chapters}];\n",
        entry.as_rust("", ""),
    );
    fs::write(out.join("guide.rs"), data).expect("OUT_DIR is writable");
}

/// Reads a page of the guide, and has cargo build again when it changes.
fn read(path: &str) -> String {
    let path = Path::new("guide").join(path);
    println!("cargo::rerun-if-changed={}", path.display());
    match fs::read_to_string(&path) {
        Ok(text) => text.replace("\r\n", "\n"),
        Err(error) => panic!("the guide needs {}: {error}", path.display()),
    }
}
