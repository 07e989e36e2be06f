//! Numbers and times as players read them.

use linefall_engine::Time;

/// As in `12,345`.
pub fn number(value: impl Into<u64>) -> String {
    let value = value.into();
    if value < 1000 {
        return value.to_string();
    }
    format!("{},{:03}", number(value / 1000), value % 1000)
}

/// `one` if `count` is 1, and otherwise `many`, with `{n}` replaced by the count.
///
/// Both are whole, so that they can be translated: `plural(3, "1 game is left.", "{n} games are left.")`.
pub fn plural(count: usize, one: &str, many: &str) -> String {
    let text = if count == 1 { one } else { many };
    text.replace("{n}", &number(count as u64))
}

/// As in `1:05`.
pub fn minutes(time: Time) -> String {
    let seconds = time.millis() / 1000;
    if seconds < 3600 {
        format!("{}:{:02}", seconds / 60, seconds % 60)
    } else {
        format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}

/// As in `1:05.2`, for a clock that is running.
pub fn tenths(time: Time) -> String {
    format!("{}.{}", minutes(time), time.millis() / 100 % 10)
}

/// As in `1:05.250`, for a result.
pub fn exact(time: Time) -> String {
    format!("{}.{:03}", minutes(time), time.millis() % 1000)
}

/// How long before `now` the calendar read `then`. Both are in milliseconds.
pub fn ago(then: u64, now: u64) -> String {
    let minutes = (now.saturating_sub(then) / 60_000) as usize;
    match minutes {
        0 => "just now".into(),
        1..60 => format!("{minutes} min ago"),
        60..1440 => plural(minutes / 60, "1 hour ago", "{n} hours ago"),
        _ => plural(minutes / 1440, "1 day ago", "{n} days ago"),
    }
}

/// An error's message, with a capital letter and a full stop.
pub fn sentence(error: impl ToString) -> String {
    let mut text = error.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if !text.ends_with(['.', '?']) {
        text.push('.');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_times_read_as_expected() {
        assert_eq!(number(1_002_003_u32), "1,002,003");
        assert_eq!(exact(Time::from_millis(3_725_050)), "1:02:05.050");
        assert_eq!(ago(0, 86_400_000), "1 day ago");
        assert_eq!(plural(1200, "1 game", "{n} games"), "1,200 games");
    }
}
