//! Reads one page of the guide, and writes each of its parts as a Rust expression.
//!
//! The guide gives three things a meaning beyond Markdown's own:
//!
//! - A listing in `rs` is our source. Its first line names it, as `// PATH: FUNCTION`.
//! - A quotation is a live board or an exercise, named by a comment at its end. The listings of our
//!   source that follow it are those that it steps through.
//! - The numbered list of links to chapters is the table of contents.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub struct Page {
    title: String,
    parts: Vec<String>,
    /// The chapters that it lists.
    pub contents: Vec<Listed>,
}

pub struct Listed {
    pub name: String,
    pub about: String,
}

impl Page {
    pub fn as_rust(&self, name: &str, about: &str) -> String {
        let title = &self.title;
        let parts = self.parts.join(",\n");
        format!(
            "Chapter {{ name: {name:?}, title: {title:?}, about: {about:?}, parts: &[{parts}] }}"
        )
    }
}

pub fn compile(markdown: &str) -> Page {
    let mut page = Page::default();
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES);
    while let Some(Event::Start(tag)) = events.next() {
        let end = Event::End(tag.to_end());
        let inner: Vec<Event> = events.by_ref().take_while(|event| *event != end).collect();
        let part = match tag {
            Tag::Heading { level: HeadingLevel::H1, .. } => {
                page.title = plain(&inner);
                continue;
            }
            Tag::Heading { .. } => format!("Part::Heading({:?})", plain(&inner)),
            Tag::Paragraph => format!("Part::Paragraph({})", words(&inner)),
            Tag::List(first_number) => list(&inner, first_number.is_some(), &mut page.contents),
            Tag::Table(_) => table(&inner),
            Tag::BlockQuote(_) => live_board(&inner),
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) if &*language == "rs" => {
                source(&plain(&inner))
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) => listing(&language, &plain(&inner)),
            other => panic!("the guide has no way to show {other:?}"),
        };
        page.parts.push(part);
    }
    page
}

/// The text of `events`, without its styles.
fn plain(events: &[Event]) -> String {
    let mut text = String::new();
    for event in events {
        if let Event::Text(more) | Event::Code(more) = event {
            text += more;
        }
    }
    text
}

fn words(events: &[Event]) -> String {
    let mut runs = Vec::new();
    let mut style = "Plain";
    let mut chapter = None;
    for event in events {
        let (text, style) = match event {
            Event::Text(text) => (&**text, style),
            Event::Code(text) => (&**text, "Code"),
            Event::SoftBreak => (" ", style),
            other => {
                match other {
                    Event::Start(Tag::Strong) => style = "Strong",
                    Event::Start(Tag::Emphasis) => style = "Emphasis",
                    Event::End(TagEnd::Strong | TagEnd::Emphasis) => style = "Plain",
                    Event::Start(Tag::Link { dest_url, .. }) => chapter = chapter_at(dest_url),
                    Event::End(TagEnd::Link) => chapter = None,
                    _ => {}
                }
                continue;
            }
        };
        runs.push(format!(
            "Run {{ text: {text:?}, style: SpanStyle::{style}, chapter: {chapter:?} }}"
        ));
    }
    format!("&[{}]", runs.join(", "))
}

/// The chapter that a link leads to. Links to the rest of the repository lead nowhere in the game.
fn chapter_at(link: &str) -> Option<&str> {
    link.strip_suffix(".md").filter(|name| !name.contains('/'))
}

fn list(events: &[Event], is_numbered: bool, contents: &mut Vec<Listed>) -> String {
    let items = events.split_inclusive(|event| *event == Event::End(TagEnd::Item));
    for item in items.clone() {
        if let [_, Event::Start(Tag::Link { dest_url, .. }), ..] = item
            && let Some(name) = chapter_at(dest_url)
            && let Some((_, about)) = plain(item).split_once(": ")
        {
            let about = about[..1].to_uppercase() + &about[1..];
            contents.push(Listed { name: name.into(), about });
        } else {
            let items: Vec<String> = items.map(words).collect();
            return format!(
                "Part::List {{ is_numbered: {is_numbered}, items: &[{}] }}",
                items.join(", ")
            );
        }
    }
    "Part::Contents".into()
}

fn table(events: &[Event]) -> String {
    let ends_row =
        |event: &Event| matches!(event, Event::End(TagEnd::TableHead | TagEnd::TableRow));
    let mut rows = Vec::new();
    for row in events.split(ends_row).filter(|row| !row.is_empty()) {
        let cells = row.split_inclusive(|event| *event == Event::End(TagEnd::TableCell));
        rows.push(format!("&[{}]", cells.map(words).collect::<Vec<_>>().join(", ")));
    }
    format!("Part::Table(&[{}])", rows.join(", "))
}

fn live_board(events: &[Event]) -> String {
    let [_, _, Event::Text(label), _, prompt @ .., Event::InlineHtml(comment), _] = events else {
        panic!("a quotation in the guide is a bold label, a prompt and a <!-- name -->");
    };
    let name = comment.trim_start_matches("<!--").trim_end_matches("-->").trim();
    let is_exercise = label.starts_with("Exercise");
    format!(
        "Part::Live {{ name: {name:?}, is_exercise: {is_exercise}, prompt: {} }}",
        words(prompt)
    )
}

/// A listing's first line is its caption, if that is a comment.
fn listing(language: &str, text: &str) -> String {
    let language = match language {
        "js" => "JavaScript",
        "rust" => "Rust",
        _ => "Text",
    };
    let captioned = text.strip_prefix("// ").and_then(|rest| rest.split_once('\n'));
    let (caption, code) = captioned.unwrap_or(("", text));
    format!(
        "Part::Listing(Listing {{ language: Language::{language}, caption: {caption:?}, \
         code: {code:?}, is_source: false, running: None }})"
    )
}

/// A copy of one of our functions, under a comment that names it.
fn source(text: &str) -> String {
    let (head, code) = text.split_once('\n').unwrap_or_default();
    let Some((path, name)) = head.trim_start_matches("// ").split_once(": ") else {
        panic!("a listing in `rs` begins with `// PATH: FUNCTION`, and not {head:?}");
    };
    format!(
        "Part::Source(Source {{ function: {name:?}, listing: Listing {{ language: Language::Rust, \
         caption: {path:?}, code: {code:?}, is_source: true, running: None }} }})"
    )
}
