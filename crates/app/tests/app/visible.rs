//! A view as plain text: all that a player can read, and nothing that they cannot.

use linefall_app::view::{
    Achievement, Analysis, Block, Captioned, Card, Control, Entry, FieldView, Figure, Graded,
    Guide, GuidePart, Home, Listing, Marks, Page, Results, Role, SeatView, Span, Square, Stage,
    View, Widget,
};

pub fn text(view: &View) -> String {
    let mut lines = vec![format!("# {} {}", view.title, controls(&view.bar))];
    lines.extend(view.stage.iter().flat_map(stage));
    match &view.page {
        Page::None => {}
        Page::Blocks(all) => lines.extend(all.iter().flat_map(block)),
        Page::Guide(page) => lines.extend(guide(page)),
        Page::Home(page) => lines.extend(home(page)),
        Page::Results(page) => lines.extend(results(page)),
        Page::Analysis(page) => lines.extend(analysis(page)),
        Page::Room(page) => lines.push(page.heading.clone()),
    }
    if let Some(dialog) = &view.dialog {
        lines.push(format!("== {} ==", dialog.title));
        lines.extend(dialog.blocks.iter().flat_map(block));
    }
    for notice in &view.notices {
        lines.push(format!("! {} {}", notice.text, controls(notice.offer.as_slice())));
    }
    lines.extend(view.warning.iter().map(|warning| format!("!! {warning}")));
    let trimmed: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
    trimmed.join("\n")
}

/// `[Label K]`, with `*` for the primary control and `+` for one that is chosen.
fn control(control: &Control) -> String {
    let mark = match (control.primary, control.chosen) {
        (true, _) => "*",
        (_, Some(true)) => "+",
        _ => "",
    };
    match &control.shortcut {
        Some(shortcut) => format!("[{mark}{} ({})]", control.label, shortcut.label),
        None => format!("[{mark}{}]", control.label),
    }
}

fn controls(all: &[Control]) -> String {
    all.iter().map(control).collect::<Vec<_>>().join(" ")
}

fn figure(figure: &Figure) -> String {
    format!("{}: {}", figure.stat.label(), figure.amount)
}

fn figures(all: &[Figure]) -> String {
    all.iter().map(figure).collect::<Vec<_>>().join(", ")
}

fn marks(marks: &Marks) -> String {
    let earned = marks.earned.map_or("No medal", |medal| medal.name());
    match &marks.next {
        Some(next) => format!("{earned}; {}", next.text),
        None => earned.into(),
    }
}

fn card(card: &Card) -> String {
    let mut parts = vec![format!("{} {}", control(&card.control), card.about)];
    parts.extend(card.best.iter().map(|best| format!("Best {best}")));
    parts.extend(card.marks.iter().map(marks));
    parts.join(" | ")
}

fn achievement(achievement: &Achievement) -> String {
    let mark = if achievement.earned { "Earned" } else { "Not yet" };
    format!("{mark}: {}. {}", achievement.title, achievement.about)
}

fn entry(entry: &Entry) -> Vec<String> {
    let value = match &entry.widget {
        Widget::Switch { on, .. } => if *on { "on" } else { "off" }.into(),
        Widget::Slider(slider) => slider.text.clone(),
        Widget::List(choices) => {
            choices.iter().filter(|choice| choice.chosen).map(|it| it.label.clone()).collect()
        }
        Widget::Line { text, .. } => format!("{text:?}"),
        Widget::Code { text, .. } => format!("{} lines", text.lines().count()),
    };
    let mut lines = vec![format!("{}: {value}", entry.label)];
    if !entry.help.is_empty() {
        lines.push(format!("  {}", entry.help));
    }
    lines.extend(entry.error.iter().map(|error| format!("  Error: {error}")));
    lines
}

fn block(block: &Block) -> Vec<String> {
    match block {
        Block::Heading(text) => vec![format!("## {text}")],
        Block::Text(text, _) | Block::Selectable(text) => vec![text.clone()],
        Block::Buttons(all) | Block::Menu(all) | Block::Tabs(all) => vec![controls(all)],
        Block::Listing(it) => vec![listing(it)],
        Block::Cards(all) => all.iter().map(card).collect(),
        Block::Entry(it) => entry(it),
        Block::Grid(grid) => {
            let cell = |cell: &linefall_app::view::GridCell| if cell.filled { '#' } else { '.' };
            grid.rows.iter().map(|row| row.iter().map(cell).collect()).collect()
        }
        Block::Figures(all) => vec![figures(all)],
        Block::Chart(chart) => vec![format!("Chart: {} {}", chart.title, chart.bars.join(", "))],
        Block::Table(table) => {
            let mut lines = vec![table.columns.join(" | ")];
            for row in &table.rows {
                lines.push(format!("{} {}", row.cells.join(" | "), controls(&row.controls)));
            }
            lines
        }
        Block::Pictures(all) => all.iter().flat_map(captioned).collect(),
        Block::Meter(meter) => vec![meter.label.clone()],
        Block::Gestures(all) => all.iter().map(|hint| hint.text.into()).collect(),
        Block::Achievements(all) => all.iter().map(achievement).collect(),
    }
}

/// A listing's file, and its running line.
fn listing(listing: &Listing) -> String {
    let running = listing.running.and_then(|index| listing.code.lines().nth(index));
    format!("{} > {}", listing.caption, running.unwrap_or_default().trim())
}

fn guide(guide: &Guide) -> Vec<String> {
    let prose = |spans: &Vec<Span>| spans.iter().map(|span| span.text).collect::<String>();
    let mut lines = Vec::from_iter(guide.place.clone());
    for part in &guide.parts {
        match part {
            GuidePart::Heading(text) => lines.push(format!("## {text}")),
            GuidePart::Paragraph(spans) => lines.push(prose(spans)),
            GuidePart::List { items, .. } => lines.extend(items.iter().map(prose)),
            GuidePart::Table(rows) => lines.extend(rows.iter().flatten().map(prose)),
            GuidePart::Listing(it) => lines.push(listing(it)),
            GuidePart::Contents(all) => lines.extend(all.iter().map(|it| control(&it.control))),
            GuidePart::Live(board) => {
                lines.extend([prose(&board.prompt), board.says.clone(), board.values.clone()]);
                lines.extend([controls(&board.keys), controls(&board.steps)]);
                lines.extend(board.sources.iter().map(listing));
            }
        }
    }
    lines.push(controls(&guide.onward));
    lines
}

fn home(home: &Home) -> Vec<String> {
    let mut lines: Vec<String> = home.cards().map(card).collect();
    let week: String = home.daily.week.iter().map(|&done| if done { 'x' } else { '.' }).collect();
    lines.push(format!("Week {week} {}", home.daily.streak_text.as_deref().unwrap_or_default()));
    lines.push(controls(&home.more));
    lines
}

fn results(results: &Results) -> Vec<String> {
    let mut lines = vec![format!("## {}", results.heading)];
    lines.extend(results.headline.iter().map(figure));
    for side in &results.sides {
        lines.push(format!("{} {}: {}", side.name, side.wins, figures(&side.figures)));
    }
    lines.extend(results.remarks.iter().map(|remark| remark.text.clone()));
    for comparison in &results.comparisons {
        let gap = comparison.gap.as_ref().map(|gap| format!("({})", gap.amount));
        lines.push(format!("{} {}", figure(&comparison.other), gap.unwrap_or_default()));
    }
    lines.extend(results.new_medal.map(|medal| format!("New medal: {}", medal.name())));
    lines.extend(results.marks.iter().map(marks));
    lines.extend(results.new_achievements.iter().map(achievement));
    lines.push(controls(&results.next));
    lines.push(controls(&results.more));
    lines.extend(results.detail.iter().flat_map(block));
    lines
}

fn analysis(analysis: &Analysis) -> Vec<String> {
    let graded = |all: &[Graded]| {
        let named = |it: &Graded| format!("{} {}", control(&it.control), it.grade.name());
        all.iter().map(named).collect::<Vec<_>>().join(", ")
    };
    let mut lines = vec![controls(&analysis.players)];
    lines.extend(analysis.accuracy.map(|accuracy| format!("Accuracy: {accuracy}%")));
    lines.push(graded(&analysis.counts));
    lines.push(format!("{} {}", analysis.piece.text, controls(&analysis.steps)));
    lines.push(graded(&analysis.moves));
    lines.extend(analysis.remarks.iter().map(|remark| remark.text.clone()));
    lines.push(controls(&analysis.actions));
    lines.extend(analysis.progress.iter().map(|progress| progress.label.clone()));
    lines.push(analysis.basis.clone());
    lines
}

fn captioned(captioned: &Captioned) -> Vec<String> {
    let picture = &captioned.picture;
    let mut lines = vec![captioned.caption.clone()];
    lines.extend(draw(picture.squares.iter(), picture.columns, |_| false));
    lines
}

fn stage(stage: &Stage) -> Vec<String> {
    let mut lines: Vec<String> = stage.seats.iter().flat_map(seat).collect();
    if let Some(score) = &stage.score {
        let wins: Vec<String> = score.wins.iter().map(u8::to_string).collect();
        lines.push(format!("Score {}, first to {}", wins.join("-"), score.first_to));
    }
    lines.extend(stage.countdown.map(|beats| format!("Countdown {beats}")));
    lines.extend(stage.message.clone());
    lines.extend(stage.gestures.iter().map(|hint| hint.text.to_string()));
    let keys: Vec<String> = stage.keys.iter().map(|it| format!("{} {}", it.key, it.does)).collect();
    if !keys.is_empty() {
        lines.push(keys.join(", "));
    }
    lines
}

fn seat(seat: &SeatView) -> Vec<String> {
    let mut lines = Vec::from_iter(seat.name.clone());
    let next: String = seat.next.iter().map(|picture| picture.label.as_str()).collect();
    let hold = seat.hold.as_ref().map_or("-", |picture| &picture.label);
    lines.push(format!("Hold {hold}, next {next}. {}", figures(&seat.figures)));
    lines.extend(field(&seat.field));
    lines
}

/// The stack as `#`, the piece as `o`, the ghost as `:` and a hint as `?`. Empty rows are left out.
pub fn field(field: &FieldView) -> Vec<String> {
    let all = field.stack.iter().chain(&field.guides).chain(&field.piece);
    draw(all, field.columns, |square| field.piece.contains(square))
}

fn draw<'a>(
    squares: impl Iterator<Item = &'a Square>,
    columns: u8,
    is_falling: impl Fn(&Square) -> bool,
) -> Vec<String> {
    let mut rows = std::collections::BTreeMap::new();
    for square in squares {
        let mark = match square.role {
            Role::Border | Role::Grid => continue,
            Role::Ghost => ':',
            Role::Hint => '?',
            Role::Faded => '+',
            _ if is_falling(square) => 'o',
            _ => '#',
        };
        let row = rows.entry(square.y).or_insert_with(|| vec!['.'; columns.into()]);
        row[square.x as usize] = mark;
    }
    rows.values().rev().map(String::from_iter).collect()
}
