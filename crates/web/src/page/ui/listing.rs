//! Lines of code, with the running one marked.

use linefall_app::view::{Language, Listing};
use yew::prelude::*;

/// The keywords of both languages, as far as the guide uses them.
const KEYWORDS: [&str; 19] = [
    "break", "const", "continue", "else", "false", "fn", "for", "function", "if", "in", "let",
    "match", "mut", "new", "of", "pub", "return", "true", "while",
];

pub fn listing(listing: &Listing) -> Html {
    let language = match listing.language {
        Language::JavaScript => "JavaScript",
        Language::Rust => "Rust",
        Language::Text => "",
    };
    html! {
        <figure class="listing">
            if listing.language != Language::Text {
                <figcaption><span>{listing.caption}</span><span>{language}</span></figcaption>
            }
            <pre>
                for (index, line) in listing.code.lines().enumerate() {
                    <code
                        data-indent={(line.len() - line.trim_start().len()).min(16).to_string()}
                        aria-current={(listing.running == Some(index)).then_some("step")}
                    >
                        {coloured(line, listing.language)}{"\n"}
                    </code>
                }
            </pre>
        </figure>
    }
}

fn coloured(line: &'static str, language: Language) -> Html {
    if language == Language::Text {
        return html! { {line} };
    }
    let (code, comment) = line.split_at(line.find("// ").unwrap_or(line.len()));
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut parts = Vec::new();
    let mut plain_from = 0;
    let mut at = 0;
    for piece in code.split_inclusive(|c| !is_in_word(c)) {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        if KEYWORDS.contains(&word) && !code[..at].ends_with(['.', ':']) {
            parts.push(html! { <>{&code[plain_from..at]}<b>{word}</b></> });
            plain_from = at + word.len();
        }
        at += piece.len();
    }
    html! {
        <>
            {for parts}
            {&code[plain_from..]}
            if !comment.is_empty() {
                <i>{comment}</i>
            }
        </>
    }
}
