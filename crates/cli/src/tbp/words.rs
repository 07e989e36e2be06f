//! Splitting a bot's command into its program and arguments.

/// The words of `command`, as this platform's shell would split them. `None` if a quote is left
/// open.
pub fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_as_windows(command) } else { shlex::split(command) }
}

/// On Windows a backslash is part of a path, and only double quotes group words.
fn split_as_windows(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    for character in command.chars() {
        if character == '"' {
            is_quoted = !is_quoted;
            word.get_or_insert_default();
        } else if character.is_whitespace() && !is_quoted {
            words.extend(word.take());
        } else {
            word.get_or_insert_default().push(character);
        }
    }
    words.extend(word);
    if is_quoted { None } else { Some(words) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_backslashes_and_apostrophes_stay_in_a_path() {
        assert_eq!(split_as_windows(r"bots\mine.exe -x").unwrap(), [r"bots\mine.exe", "-x"]);
        assert_eq!(
            split_as_windows(r#""C:\Program Files\py.exe"  \\nas\O'Neil\bot.py """#).unwrap(),
            [r"C:\Program Files\py.exe", r"\\nas\O'Neil\bot.py", ""]
        );
        assert_eq!(split_as_windows(r#""bots\mine.exe -x"#), None);
    }
}
