//! The completions and manual pages that go in a release.

use std::process::Command;

fn linefall(args: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_linefall")).args(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_shell_learns_the_subcommands() {
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        assert!(linefall(&["completions", shell]).contains("simulate"), "{shell}");
    }
}

#[test]
fn the_manual_has_a_page_for_each_subcommand() {
    assert!(linefall(&["man"]).contains(r"linefall\-simulate(1)"));

    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("man 1");
    linefall(&["man", "--into", folder.to_str().unwrap()]);
    for page in ["linefall.1", "linefall-simulate.1", "linefall-replay-verify.1"] {
        assert!(folder.join(page).is_file(), "{page}");
    }
}
