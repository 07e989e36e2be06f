//! Writing a file without replacing another.

use std::io;
use std::path::Path;

use super::write_atomically;

/// The most files of one name that are numbered.
const MOST_COPIES: u32 = 9999;

/// Writes a new file in `folder`, and returns its name, which has a number if `name` was taken.
pub fn write_numbered(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<String> {
    let name = name.replace(|it: char| !it.is_alphanumeric() && !"._-".contains(it), "-");
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    for number in 1..=MOST_COPIES {
        let tried = if number == 1 { name.clone() } else { format!("{stem}-{number}{extension}") };
        let path = folder.join(&tried);
        if path.symlink_metadata().is_err() {
            write_atomically(&path, bytes, false)?;
            return Ok(tried);
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

#[test]
fn a_file_stays_in_its_folder_and_replaces_nothing() {
    let folder = tempfile::TempDir::new().unwrap();
    let save = |name, bytes| write_numbered(folder.path(), name, bytes).unwrap();
    assert_eq!(save("a.toml", b"1"), "a.toml");
    assert_eq!(save("a.toml", b"2"), "a-2.toml");
    assert_eq!(std::fs::read(folder.path().join("a.toml")).unwrap(), b"1");
    assert_eq!(save("../b.toml", b"3"), "..-b.toml");
}
