//! Numbers as players read them.

use linefall_engine::Time;

/// As in `12,345`.
pub fn number(value: impl Into<u64>) -> String {
    match value.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", number(large / 1000), large % 1000),
    }
}

/// As in `1 line` or `3 lines`.
pub fn count(value: impl Into<u64>, noun: &str) -> String {
    let value = value.into();
    format!("{} {noun}{}", number(value), if value == 1 { "" } else { "s" })
}

/// `top / bottom` to two places, or zero if `bottom` is.
pub fn ratio(top: u64, bottom: u64) -> String {
    let hundredths = (top * 100 + bottom / 2).checked_div(bottom).unwrap_or(0);
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

/// As in `1:05`.
pub fn minutes(time: Time) -> String {
    match time.millis() / 1000 {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// As in `1:05.2`, for a clock that is running.
pub fn running(time: Time) -> String {
    format!("{}.{}", minutes(time), time.millis() / 100 % 10)
}

/// As in `1:05.250`, for a result.
pub fn exact(time: Time) -> String {
    format!("{}.{:03}", minutes(time), time.millis() % 1000)
}

/// How far `time` is from `other`, in seconds with a sign.
pub fn gap(time: Time, other: Time) -> String {
    let sign = if time < other { '-' } else { '+' };
    format!("{sign}{}", ratio(time.millis().abs_diff(other.millis()), 1000))
}

/// How long before `now` the calendar read `then`.
pub fn ago(then: u64, now: u64) -> String {
    match now.saturating_sub(then) / 60_000 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} ago", count(minutes / 60, "hour")),
        minutes => format!("{} ago", count(minutes / 1440, "day")),
    }
}

/// `text` with a capital letter and a full stop.
pub fn sentence(text: impl ToString) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if text.ends_with(['.', '?']) { text } else { text + "." }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_times_read_as_expected() {
        assert_eq!(number(1_002_003_u32), "1,002,003");
        assert_eq!(ratio(2, 3), "0.67");
        assert_eq!(ratio(2, 0), "0.00");
        assert_eq!(exact(Time::from_millis(3_725_050)), "1:02:05.050");
        assert_eq!(gap(Time::from_millis(500), Time::from_millis(1750)), "-1.25");
        assert_eq!(ago(0, 86_400_000), "1 day ago");
    }
}
