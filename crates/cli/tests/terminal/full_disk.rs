//! A disk that is really full: a small one in memory, mounted where only the game can see it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::process::Command;

use super::*;

/// Mounts the disk over `$LINEFALL_HOME`, and runs the rest of its arguments.
const MOUNT: &str = r#"mount -t tmpfs -o size=128k none "$LINEFALL_HOME" && exec "$@""#;
const UNSHARE: [&str; 6] = ["unshare", "--map-root-user", "--mount", "sh", "-c", MOUNT];

struct FullDisk {
    window: Window,
    /// The game's home folder. It stays within reach for as long as this is open.
    folder: File,
    _home: Home,
}

impl FullDisk {
    /// Ends a game of one piece with no room to store it. Gives `None` where mounting is refused.
    fn end_a_game() -> Option<Self> {
        let home = Home::new();
        let mut trial = Command::new(UNSHARE[0]);
        trial.args(&UNSHARE[1..]).args(["sh", "true"]).env("LINEFALL_HOME", home.path());
        if !trial.status().is_ok_and(|status| status.success()) {
            eprintln!("skipped: this system does not let a user mount a disk");
            return None;
        }
        let mut command = home.command(ZEN);
        command.get_argv_mut().splice(..0, UNSHARE.into_iter().chain(["sh"]).map(Into::into));
        let window = Window(Pty::start(command, (80, 24), LEGACY));
        window.floor_is("...::::...");

        let seen_by_game = format!("/proc/{}/root{}", window.process(), home.path().display());
        let disk = Self { window, folder: File::open(seen_by_game).unwrap(), _home: home };
        let mut filler = File::create(disk.path("filler")).unwrap();
        let error = io::copy(&mut io::repeat(1).take(1 << 20), &mut filler).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::StorageFull);

        disk.window.place_first();
        disk.window.end_game();
        disk.window.shows("Not saving: No space left on device");
        Some(disk)
    }

    fn path(&self, name: &str) -> PathBuf {
        format!("/proc/self/fd/{}/{name}", self.folder.as_raw_fd()).into()
    }
}

#[test]
fn a_game_is_saved_at_the_end_if_there_is_room_by_then() {
    let Some(mut disk) = FullDisk::end_a_game() else { return };
    fs::remove_file(disk.path("filler")).unwrap();
    disk.window.send("\x03");
    assert!(disk.window.end().success());

    let games: Vec<_> = fs::read_dir(disk.path("games")).unwrap().flatten().collect();
    let [game] = &games[..] else { panic!("{games:?}") };
    let replay = linefall_engine::replay::Replay::from_bytes(&fs::read(game.path()).unwrap());
    assert_eq!(replay.unwrap().tracks[0].tally.pieces, 1);
}

#[test]
fn the_end_says_that_a_game_is_lost_if_there_is_still_no_room() {
    let Some(mut disk) = FullDisk::end_a_game() else { return };
    disk.window.send("\x03");
    assert_eq!(disk.window.end().exit_code(), 1);
    disk.window.shows("1 game could not be saved: No space left on device");
    assert_eq!(fs::read_dir(disk.path("games")).unwrap().count(), 0, "half a file is left");
}
