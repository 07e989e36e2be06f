//! The text of the settings file: reading it as flat keys, and changing one value in place.

use std::ops::Range;

use toml::de::{DeTable, DeValue};
use toml_writer::{ToTomlKey, ToTomlValue};

use super::{Change, Value};

const VERSION: i64 = 1;
/// The most bytes in the file.
const BYTES: usize = 256 << 10;
/// The most keys and tables in it.
const KEYS: usize = 1000;
const BLANK: &str = "\
# Linefall's settings. Edit them here or in the game, which keeps your comments.
version = 1
";

/// Why the file cannot be read or changed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum DocumentError {
    #[error("line {line}: {cause}")]
    Invalid { line: usize, cause: String },
    #[error("it is not UTF-8 text")]
    Encoding,
    #[error("it is past the limit of {} kB or {KEYS} keys", BYTES >> 10)]
    TooLarge,
    #[error("it was written by a newer version of Linefall")]
    Newer,
    #[error("it has no room for `{0}`, or uses part of that name for something else")]
    Clash(String),
}

/// A value, or a table if it has none.
struct Node {
    key: String,
    value: Option<Value>,
    span: Range<usize>,
}

/// A file that can be read.
pub(super) struct Document {
    text: String,
    /// In the order of the text.
    nodes: Vec<Node>,
}

impl Default for Document {
    fn default() -> Self {
        Self::parse(BLANK.as_bytes()).expect("the blank file is valid")
    }
}

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self, DocumentError> {
        if bytes.len() > BYTES {
            return Err(DocumentError::TooLarge);
        }
        let text = str::from_utf8(bytes).map_err(|_| DocumentError::Encoding)?;
        let table = DeTable::parse(text)
            .map_err(|error| invalid(text, error.span().unwrap_or_default(), error.message()))?;
        let mut document = Self { text: text.into(), nodes: Vec::new() };
        document.walk("", table.get_ref())?;
        let version = document.values().find(|node| node.key == "version");
        let Some(span) = version.map(|node| node.span.clone()) else { return Ok(document) };
        match text[span.clone()].trim_matches(['"', '\'']).parse() {
            Ok(VERSION) => Ok(document),
            Ok(VERSION..) => Err(DocumentError::Newer),
            _ => Err(invalid(text, span, "`version` should be 1")),
        }
    }

    fn walk(&mut self, prefix: &str, table: &DeTable) -> Result<(), DocumentError> {
        for (name, item) in table {
            let key = format!("{prefix}{}", name.get_ref().to_ascii_lowercase());
            let span = item.span();
            let value = match item.get_ref() {
                DeValue::Table(table) => self.walk(&format!("{key}."), table).map(|()| None)?,
                _ if self.values().any(|node| node.key == key) => {
                    return Err(invalid(&self.text, span, &format!("`{key}` is given twice")));
                }
                _ => Some(self.value(item)),
            };
            if self.nodes.len() == KEYS {
                return Err(DocumentError::TooLarge);
            }
            let place = self.nodes.partition_point(|node| node.span.start < span.start);
            self.nodes.insert(place, Node { key, value, span });
        }
        Ok(())
    }

    fn value(&self, item: &toml::Spanned<DeValue>) -> Value {
        let text = |item: &toml::Spanned<DeValue>| {
            item.get_ref().as_str().unwrap_or(&self.text[item.span()]).to_owned()
        };
        match item.get_ref() {
            DeValue::Boolean(on) => Value::Bool(*on),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| Value::Text(text(item)), Value::Number),
            DeValue::Array(items) => Value::List(items.iter().map(text).collect()),
            _ => Value::Text(text(item)),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn values(&self) -> impl DoubleEndedIterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.value.is_some())
    }

    pub fn settings(&self) -> Vec<(String, Value)> {
        let settings = self.nodes.iter().filter(|node| node.key != "version");
        settings.filter_map(|node| Some((node.key.clone(), node.value.clone()?))).collect()
    }

    /// Gives a key its value. All the rest of the text stays as it is.
    ///
    /// TOML has many ways to write a table. So edits are tried in order of neatness, and the
    /// first that reads back as it should is taken.
    pub fn set(&mut self, change: &Change) -> Result<(), DocumentError> {
        let edits = match self.values().find(|node| node.key == change.key) {
            Some(node) if node.value.as_ref() == Some(&change.value) => return Ok(()),
            Some(node) => vec![(node.span.clone(), written(&change.value))],
            None => self.insertions(change),
        };
        let mut others = self.settings();
        others.retain(|(key, _)| *key != change.key);
        let apply = |(span, new): (Range<usize>, String)| {
            let text = [&self.text[..span.start], &new, &self.text[span.end..]].concat();
            let edited = Self::parse(text.as_bytes()).ok()?;
            let mut settings = edited.settings();
            let place = settings.iter().position(|(key, _)| *key == change.key)?;
            (settings.remove(place).1 == change.value && settings == others).then_some(edited)
        };
        let edited = edits.into_iter().find_map(apply);
        *self = edited.ok_or_else(|| DocumentError::Clash(change.key.clone()))?;
        Ok(())
    }

    /// The edits that might add a key: in its own table, in a new one, or in one further out.
    fn insertions(&self, Change { key, value, help }: &Change) -> Vec<(Range<usize>, String)> {
        let names: Vec<String> = key.split('.').map(|name| name.to_toml_key()).collect();
        let leaf = names.len() - 1;
        let comment: String = help.lines().flat_map(|line| ["# ", line, "\n"]).collect();
        let pair = |from: usize| format!("{} = {}", names[from..].join("."), written(value));
        let lines = |from: usize| format!("{comment}{}\n", pair(from));

        let mut edits = Vec::new();
        let mut table = key.as_str();
        for depth in (0..=leaf).rev() {
            table = parent(table);
            let child = self.values().rfind(|node| parent(&node.key) == table);
            let header = self.nodes.iter().find(|node| node.key == table);
            for node in [child, header].into_iter().flatten() {
                if self.text[node.span.clone()].starts_with('{') {
                    let inside = node.span.start + 1;
                    edits.push((inside..inside, format!(" {},", pair(depth))));
                }
                let rest = &self.text[node.span.end..];
                let end = node.span.end + rest.find('\n').map_or(rest.len(), |at| at + 1);
                edits.extend((0..=depth).rev().map(|from| self.insertion(end, &lines(from))));
            }
            if depth == leaf && leaf > 0 {
                let section = format!("\n[{}]\n{}", names[..leaf].join("."), lines(leaf));
                edits.push(self.insertion(self.text.len(), &section));
            }
        }
        edits.push(self.insertion(self.text.len() - self.body().len(), &lines(0)));
        edits
    }

    /// Whole `lines` at `at`, with the file's own line ending.
    fn insertion(&self, at: usize, lines: &str) -> (Range<usize>, String) {
        let open = at == self.text.len() && !self.body().is_empty() && !self.text.ends_with('\n');
        let lines = [if open { "\n" } else { "" }, lines].concat();
        (at..at, if self.text.contains("\r\n") { lines.replace('\n', "\r\n") } else { lines })
    }

    fn body(&self) -> &str {
        self.text.trim_start_matches('\u{feff}')
    }
}

fn parent(key: &str) -> &str {
    key.rsplit_once('.').map_or("", |(parent, _)| parent)
}

fn written(value: &Value) -> String {
    // A string stays on one line, so that no line ending can change it.
    let quoted =
        |text: &String| toml_writer::TomlStringBuilder::new(text).as_basic().to_toml_value();
    match value {
        Value::Bool(on) => on.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => quoted(text),
        Value::List(items) => {
            format!("[{}]", items.iter().map(quoted).collect::<Vec<_>>().join(", "))
        }
    }
}

fn invalid(text: &str, span: Range<usize>, cause: &str) -> DocumentError {
    let line = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
    DocumentError::Invalid { line, cause: cause.into() }
}
