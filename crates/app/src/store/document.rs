//! The text of the settings file: reading it as flat keys, and changing one key in place.

use std::ops::Range;

use toml_edit::{DocumentMut, InlineTable, Item, Key, Table, TableLike};

use super::{Change, Value};

const VERSION: i64 = 1;
const MOST_BYTES: usize = 256 << 10;
const MOST_KEYS: usize = 1000;
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

/// Why the file cannot be read or changed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum DocumentError {
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    #[error("it is not UTF-8 text")]
    Encoding,
    #[error("it is past the limit of {} kB or {MOST_KEYS} keys", MOST_BYTES >> 10)]
    TooLarge,
    #[error("it was written by a newer version of Linefall")]
    Newer,
    #[error("the file uses `{0}`, or part of that name, for something else")]
    Clash(String),
}

/// A key that has a value.
struct Setting {
    /// Its dotted name, in lower case.
    key: String,
    /// The names that lead to it, as they were typed.
    path: Vec<String>,
    value: Value,
    /// Where it is in the text, from its last name to the end of its value.
    span: Range<usize>,
    /// Whether it has a line to itself, as it has not in `{ a = 1, b = 2 }`.
    has_own_line: bool,
}

/// A file with no mistake.
#[derive(Default)]
pub(super) struct Document {
    /// With `\n` for each line ending, and no byte order mark.
    text: String,
    has_crlf: bool,
    has_byte_order_mark: bool,
    /// In the order of the text.
    settings: Vec<Setting>,
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, DocumentError> {
        if text.len() > MOST_BYTES {
            return Err(DocumentError::TooLarge);
        }
        let mut document = Self {
            text: text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n"),
            has_crlf: text.contains("\r\n"),
            has_byte_order_mark: text.starts_with(BYTE_ORDER_MARK),
            settings: Vec::new(),
        };
        let parsed = toml_edit::Document::parse(document.text.clone()).map_err(|error| {
            document.mistake_at(error.span().unwrap_or_default().start, error.message())
        })?;
        document.collect(parsed.as_table(), &[], true)?;
        document.settings.sort_by_key(|setting| setting.span.start);
        document.check_version()?;
        Ok(document)
    }

    /// Gathers the settings of `table`, which `path` leads to.
    fn collect(
        &mut self,
        table: &dyn TableLike,
        path: &[String],
        has_own_line: bool,
    ) -> Result<(), DocumentError> {
        for (name, item) in table.iter() {
            let path = [path, &[name.to_owned()]].concat();
            if let Some(inner) = item.as_table_like() {
                self.collect(inner, &path, item.is_table())?;
                continue;
            }
            let key = path.join(".").to_ascii_lowercase();
            let start = table.key(name).and_then(Key::span).unwrap_or_default().start;
            if let Some(other) = self.find(&key) {
                let later = start.max(other.span.start);
                return Err(self.mistake_at(later, &format!("`{key}` is given twice")));
            }
            if self.settings.len() == MOST_KEYS {
                return Err(DocumentError::TooLarge);
            }
            let span = start..item.span().unwrap_or_default().end;
            let value = self.value_of(item);
            let has_own_line = has_own_line && item.is_value();
            self.settings.push(Setting { key, path, value, span, has_own_line });
        }
        Ok(())
    }

    fn value_of(&self, item: &Item) -> Value {
        let as_typed = |span: Option<Range<usize>>| self.text[span.unwrap_or_default()].to_owned();
        let text_of = |value: &toml_edit::Value| match value.as_str() {
            Some(text) => text.to_owned(),
            None => as_typed(value.span()),
        };
        match item.as_value() {
            Some(toml_edit::Value::Boolean(on)) => Value::Bool(*on.value()),
            Some(toml_edit::Value::Integer(number)) => Value::Number(*number.value()),
            Some(toml_edit::Value::Array(items)) => {
                Value::List(items.iter().map(text_of).collect())
            }
            Some(other) => Value::Text(text_of(other)),
            None => Value::Text(as_typed(item.span())),
        }
    }

    fn check_version(&self) -> Result<(), DocumentError> {
        let Some(setting) = self.find("version") else { return Ok(()) };
        let version = match &setting.value {
            Value::Number(number) => Some(*number),
            Value::Text(text) => text.parse().ok(),
            _ => None,
        };
        match version {
            Some(VERSION) => Ok(()),
            Some(VERSION..) => Err(DocumentError::Newer),
            _ => Err(self.mistake_at(setting.span.start, "`version` should be 1")),
        }
    }

    fn mistake_at(&self, place: usize, cause: &str) -> DocumentError {
        let line = self.text.bytes().take(place).filter(|&byte| byte == b'\n').count() + 1;
        DocumentError::Line { line, cause: cause.into() }
    }

    fn find(&self, key: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    /// The file, with the line endings and the byte order mark that it came with.
    pub fn text(&self) -> String {
        self.as_file(&self.text)
    }

    fn as_file(&self, text: &str) -> String {
        let mut file = if self.has_crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        if self.has_byte_order_mark {
            file.insert(0, BYTE_ORDER_MARK);
        }
        file
    }

    pub fn settings(&self) -> Vec<(String, Value)> {
        let settings = self.settings.iter().filter(|setting| setting.key != "version");
        settings.map(|setting| (setting.key.clone(), setting.value.clone())).collect()
    }

    /// Sets or removes one key. The rest of the text stays as it is.
    pub fn change(&mut self, change: &Change) -> Result<(), DocumentError> {
        let old = self.find(&change.key);
        if old.map(|old| &old.value) == change.value.as_ref() {
            return Ok(());
        }
        let text = match old {
            Some(old) if old.has_own_line && change.value.is_none() => {
                self.without_line(old, &comment(&change.help))
            }
            _ => {
                self.edited(old, change).ok_or_else(|| DocumentError::Clash(change.key.clone()))?
            }
        };
        *self = Self::parse(&self.as_file(&text))?;
        Ok(())
    }

    /// The text without a setting and its `help`. toml_edit would drop the player's comments too.
    fn without_line(&self, setting: &Setting, help: &str) -> String {
        let line_start = self.text[..setting.span.start].rfind('\n').map_or(0, |end| end + 1);
        let before = &self.text[..line_start];
        let after = self.text[setting.span.end..].trim_start_matches([' ', '\t']);
        let before = before.strip_suffix(help).unwrap_or(before);
        let after = after.strip_prefix('\n').unwrap_or(after);
        format!("{before}{after}")
    }

    /// The text with `change` made, unless a table has its key's name or a value has its table's.
    fn edited(&self, old: Option<&Setting>, change: &Change) -> Option<String> {
        let mut toml: DocumentMut = self.text.parse().ok()?;
        let path: Vec<String> = match old {
            Some(old) => old.path.clone(),
            None => change.key.split('.').map(String::from).collect(),
        };
        let (name, tables) = path.split_last()?;
        let mut parent = toml.as_item_mut();
        for table in tables {
            parent = inner_table(parent, table)?;
        }
        let takes_comments = parent.is_table();
        let table = parent.as_table_like_mut()?;
        match (&change.value, table.get_mut(name)) {
            (None, _) => _ = table.remove(name),
            (Some(_), Some(item)) if item.is_table_like() => return None,
            (Some(value), Some(item)) => {
                let mut value = to_toml(value);
                *value.decor_mut() = item.as_value()?.decor().clone();
                *item = Item::Value(value);
            }
            (Some(value), None) => {
                table.insert(name, Item::Value(to_toml(value)));
                if takes_comments {
                    table.key_mut(name)?.leaf_decor_mut().set_prefix(comment(&change.help));
                }
            }
        }
        Some(toml.to_string())
    }
}

/// What `parent` has under `name`, in any letter case. If it has nothing, a table is made there.
fn inner_table<'a>(parent: &'a mut Item, name: &str) -> Option<&'a mut Item> {
    let new_table = if parent.is_table() {
        // An implicit table gets a header only once it has keys of its own.
        let mut table = Table::new();
        table.set_implicit(true);
        Item::Table(table)
    } else {
        toml_edit::value(InlineTable::new())
    };
    let parent = parent.as_table_like_mut()?;
    let mut as_typed = name.to_owned();
    if !parent.contains_key(name)
        && let Some((other, _)) = parent.iter().find(|(other, _)| other.eq_ignore_ascii_case(name))
    {
        as_typed = other.to_owned();
    }
    Some(parent.entry(&as_typed).or_insert(new_table))
}

fn comment(help: &str) -> String {
    help.lines().map(|line| format!("# {line}\n")).collect()
}

fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(on) => (*on).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().collect(),
    }
}
