//! Words that several commands read or print.

use linefall_bot::Strength;

/// The strength of this name, or a sentence that lists them.
pub fn strength(name: &str) -> Result<Strength, String> {
    let found = Strength::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let names = Strength::ALL.map(|it| it.name().to_lowercase());
        format!("the strengths are {}", names.join(", "))
    })
}

/// A number with its noun, as in "1 line" and "2 lines".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
