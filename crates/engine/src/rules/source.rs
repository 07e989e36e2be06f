//! The text of a rules file: reading it as TOML, and naming the line of a mistake.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::RulesError;

/// The keys whose value is a name from a fixed list.
const NAMED: [&str; 3] = ["look", "randomizer", "fifth_kick"];

#[derive(Clone, Copy)]
pub(super) struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    /// Reads the text as a `T`, whatever the letter case of its keys and names.
    pub fn read<T: DeserializeOwned>(self) -> Result<T, RulesError> {
        // TOML allows some in comments, and the text is printed to terminals.
        if let Some(at) = self.0.find(|c: char| c.is_control() && !c.is_ascii_whitespace()) {
            return Err(self.error(at, "there is a control character; save it as UTF-8 text"));
        }
        let mut table = DeTable::parse(self.0).map_err(|error| self.syntax_error(&error))?;
        self.lower_table(table.get_mut())?;
        T::deserialize(Deserializer::from(table)).map_err(|error| self.toml_error(&error))
    }

    fn lower_table(self, table: &mut DeTable<'a>) -> Result<(), RulesError> {
        for (key, mut value) in std::mem::take(table) {
            let name = key.get_ref().to_ascii_lowercase();
            if table.contains_key(name.as_str()) {
                return Err(self.error(key.span().start, format!("`{name}` is given twice")));
            }
            // The player names the tables of kicks, and messages quote those names as written.
            if name != "kicks" {
                self.lower_value(&name, value.get_mut())?;
            }
            table.insert(Spanned::new(key.span(), name.into()), value);
        }
        Ok(())
    }

    fn lower_value(self, key: &str, value: &mut DeValue<'a>) -> Result<(), RulesError> {
        match value {
            DeValue::Table(table) => self.lower_table(table)?,
            DeValue::Array(items) => {
                for item in items.iter_mut() {
                    self.lower_value(key, item.get_mut())?;
                }
            }
            DeValue::String(name) if NAMED.contains(&key) => name.to_mut().make_ascii_lowercase(),
            _ => {}
        }
        Ok(())
    }

    /// The line, from 1, that holds byte `at`.
    pub fn line(self, at: usize) -> usize {
        1 + self.0.bytes().take(at).filter(|&byte| byte == b'\n').count()
    }

    /// A mistake at byte `at`.
    pub fn error(self, at: usize, cause: impl Into<String>) -> RulesError {
        RulesError::Invalid { line: self.line(at), cause: cause.into() }
    }

    /// A mistake in `value`.
    pub fn blame<T>(self, value: &Spanned<T>, cause: impl Into<String>) -> RulesError {
        self.error(value.span().start, cause)
    }

    /// A web page or a word processor swaps in characters that look right and are not.
    fn syntax_error(self, error: &toml::de::Error) -> RulesError {
        let at = error.span().map_or(0, |span| span.start);
        let line = self.0.lines().nth(self.line(at) - 1).unwrap_or_default();
        if line.contains('\u{a0}') {
            self.error(at, "there is a no-break space; type an ordinary space")
        } else if line.contains(['“', '”']) {
            self.error(at, "there is a curly quote; type a straight one")
        } else {
            self.toml_error(error)
        }
    }

    fn toml_error(self, error: &toml::de::Error) -> RulesError {
        let at = error.span().map_or(0, |span| span.start);
        // The message can quote a key, and a key can hold any character.
        self.error(at, error.message().replace(char::is_control, " "))
    }
}
