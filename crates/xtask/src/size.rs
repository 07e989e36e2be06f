//! Holds the site to its size budget.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::site::files_in;

/// The most that may load before a game can be played, in gzipped bytes.
const TO_PLAY_LIMIT: usize = 1_000_000;

/// The most that the whole site may take, in gzipped bytes.
const SITE_LIMIT: usize = 3_000_000;

/// Files in a folder of this name load only when they are wanted. All others count as needed.
const LATER: &str = "later";

/// Prints the sizes of the site in `folder`, and fails if either is over its limit.
pub fn check(folder: &Path) -> Result<()> {
    let mut to_play = 0;
    let mut site = 0;
    for (address, path) in files_in(folder)? {
        let size = gzipped_size(&fs_err::read(path)?)?;
        site += size;
        if !address.split('/').any(|part| part == LATER) {
            to_play += size;
        }
    }
    println!(
        "Gzipped: {} kB before a game can be played, {} kB in all",
        to_play / 1000,
        site / 1000
    );
    ensure!(to_play <= TO_PLAY_LIMIT, "at most {} kB may load before play", TO_PLAY_LIMIT / 1000);
    ensure!(site <= SITE_LIMIT, "the whole site may take at most {} kB", SITE_LIMIT / 1000);
    Ok(())
}

/// What a server that gzips at the default level would send.
fn gzipped_size(bytes: &[u8]) -> Result<usize> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(bytes)?;
    Ok(gzip.finish()?.len())
}

#[cfg(test)]
mod tests {
    use std::hash::{DefaultHasher, Hasher};

    use super::*;

    /// Checks a site of one file, which gzip cannot make smaller.
    fn check_one_file(address: &str, size: usize) -> Result<()> {
        let mut hasher = DefaultHasher::new();
        let mut noise = Vec::new();
        while noise.len() < size {
            hasher.write_u8(1);
            noise.extend(hasher.finish().to_le_bytes());
        }
        let folder = tempfile::tempdir()?;
        fs_err::create_dir(folder.path().join(LATER))?;
        fs_err::write(folder.path().join(address), noise)?;
        check(folder.path())
    }

    #[test]
    fn only_what_loads_later_may_pass_the_first_limit() {
        assert!(check_one_file("game.wasm", 990_000).is_ok());
        assert!(check_one_file("later/guide", 1_010_000).is_ok());
        let error = check_one_file("game.wasm", 1_010_000).unwrap_err();
        assert!(error.to_string().contains("before play"));
    }

    #[test]
    fn the_whole_site_has_a_limit_too() {
        let error = check_one_file("later/guide", 3_010_000).unwrap_err();
        assert!(error.to_string().contains("whole site"));
    }
}
