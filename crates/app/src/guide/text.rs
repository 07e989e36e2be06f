//! The guide's chapters, as data.

use crate::view::{Language, Listing, SpanStyle};

include!(concat!(env!("OUT_DIR"), "/guide.rs"));

#[derive(Debug, PartialEq, Eq)]
pub struct Chapter {
    /// Its file's name, which is also its address.
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub parts: &'static [Part],
}

#[derive(Debug, PartialEq, Eq)]
pub enum Part {
    Heading(&'static str),
    Paragraph(Words),
    List { is_numbered: bool, items: &'static [Words] },
    Table(&'static [&'static [Words]]),
    Listing(Listing),
    Source(Source),
    Contents,
    Live { name: &'static str, is_exercise: bool, prompt: Words },
}

type Words = &'static [Run];

/// Words in one style.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub text: &'static str,
    pub style: SpanStyle,
    /// The name of the chapter that they refer to.
    pub chapter: Option<&'static str>,
}

/// One function of our source. A test keeps the copy equal to it.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    pub function: &'static str,
    pub listing: Listing,
}

/// A line of our source. It is known by some of its text, so it can move within its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub function: &'static str,
    pub text: &'static str,
}

impl Chapter {
    pub fn named(name: &str) -> Option<&'static Self> {
        CHAPTERS.iter().find(|chapter| chapter.name.eq_ignore_ascii_case(name))
    }

    /// Its place in [`CHAPTERS`]. The entry has none.
    pub fn index(&self) -> Option<usize> {
        CHAPTERS.iter().position(|chapter| chapter.name == self.name)
    }

    /// The functions that the live board at `index` of its parts steps through.
    pub fn sources_after(&self, index: usize) -> impl Iterator<Item = &'static Source> + use<> {
        self.parts[index + 1..].iter().map_while(Part::source)
    }

    /// Its listing of `function`.
    pub fn source(&self, function: &str) -> Option<&'static Source> {
        self.parts.iter().filter_map(Part::source).find(|source| source.function == function)
    }
}

impl Part {
    fn source(&self) -> Option<&Source> {
        match self {
            Self::Source(source) => Some(source),
            _ => None,
        }
    }
}

impl Source {
    /// Its listing, with `line` marked as running if it is there.
    pub fn running(&self, line: Option<Line>) -> Listing {
        let mut listing = self.listing;
        if let Some(line) = line
            && line.function == self.function
        {
            listing.running = listing.code.lines().position(|code| code.contains(line.text));
        }
        listing
    }
}
