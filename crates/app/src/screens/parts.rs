//! Parts that several screens are built from.

use linefall_engine::{Rules, RulesError};

use crate::draw::Painter;
use crate::keys::KeyGroup;
use crate::outbox::Ask;
use crate::plan::Plan;
use crate::progress::{Category, marks};
use crate::route::Route;
use crate::settings::{Setting, Tab, Values};
use crate::state::State;
use crate::store::Value;
use crate::view::{
    Action, Block, Card, Choice, Control, Edit, Entry, Icon, Page, ScreenKind, Slider, View, Widget,
};
use crate::words;

pub const NOTHING_TO_UNDO: &str = "Nothing has changed since you opened this screen.";

/// A page of `blocks`, with a heading and a way back.
pub fn page(kind: ScreenKind, title: impl Into<String>, blocks: Vec<Block>) -> View {
    View {
        kind,
        title: title.into(),
        bar: vec![back()],
        page: Page::Blocks(blocks),
        ..View::default()
    }
}

pub fn back() -> Control {
    Control::new("Back", Ask::Back).icon(Icon::Back).escape()
}

/// Gives the first nine of `controls` the digits as their keys.
pub fn number_keys<'a>(controls: impl IntoIterator<Item = &'a mut Control>) {
    for (digit, control) in ('1'..='9').zip(controls) {
        *control = control.clone().letter(digit);
    }
}

/// `tabs`, with the digits as their keys.
pub fn tabs(mut tabs: Vec<Control>) -> Block {
    number_keys(&mut tabs);
    Block::Tabs(tabs)
}

/// A card that starts `plan`, with the player's best in it.
pub fn mode_card(plan: Plan, state: &State) -> Card {
    let mode = plan.mode.clone();
    let category = Category::of_plan(&plan, &state.settings);
    let route = if mode.is_versus() { Route::Versus(plan.rules) } else { Route::Play(plan) };
    let mut card = Card::new(Control::new(&mode.title, route), &mode.about).art(mode.art);
    if let Some(category) = category {
        let best = state.history.best(&category).map(|best| best.value);
        card.best = best.map(|best| category.measure.text(best));
        card.marks = marks(&category, best);
    }
    card
}

/// A card that shows `rules` in their own look.
pub fn rules_card(rules: &Rules, route: Route, state: &State) -> Card {
    let mut card = Card::new(Control::new(rules.title(), route), rules.about());
    card.picture = Some(Painter::new(rules, &state.settings).sample());
    card
}

/// A list of `all`, in which `chosen` is chosen.
pub fn rules_list<A: Into<Action>>(
    all: Vec<Rules>,
    chosen: &Rules,
    choose: impl Fn(Rules) -> A,
) -> Block {
    let mut choices = Vec::new();
    if !all.contains(chosen) {
        let label = format!("{} (edited)", chosen.title());
        choices.push(Choice::new(label, true, choose(chosen.clone())));
    }
    for rules in all {
        choices.push(Choice::new(rules.title(), rules == *chosen, choose(rules.clone())));
    }
    Block::Entry(Entry::new("Rules", Widget::List(choices)))
}

/// The text of a rules file, with its error.
pub fn rules_editor(text: &str, error: Option<&RulesError>, edit: Edit<String>) -> Block {
    let wrong_line = match error {
        Some(RulesError::Invalid { line, .. }) => Some(*line),
        _ => None,
    };
    let widget = Widget::Code { text: text.into(), wrong_line, edit };
    Block::Entry(Entry::new("Rules file", widget).error(error.map(words::sentence)))
}

/// The entry that changes `setting`.
pub fn setting_entry(setting: &'static Setting, state: &State) -> Block {
    let settings = &state.settings;
    let set = move |value| Ask::Set(vec![setting.change(value)]);
    let widget = match setting.values {
        Values::Switch { .. } => {
            let on = settings.is_on(setting);
            Widget::Switch { on, toggle: set(Value::Bool(!on)).into() }
        }
        Values::Range { least, most, step, unit, .. } => {
            let value = settings.number(setting);
            let edit = Edit::new(move |number| set(Value::Number(number)));
            let text = format!("{value}{unit}");
            Widget::Slider(Slider { step, text, ..Slider::new(value, least..=most, edit) })
        }
        Values::Choice(choices) => {
            let choice = |&(word, label): &(&str, &str)| {
                Choice::new(label, word == settings.text(setting), set(Value::Text(word.into())))
            };
            Widget::List(choices.iter().map(choice).collect())
        }
        Values::Text { .. } => Widget::Line {
            text: settings.text(setting).into(),
            edit: Edit::new(move |text| set(Value::Text(text))),
        },
    };
    Block::Entry(Entry::new(setting.label, widget).help(setting.help))
}

/// The settings, at the tab that matters most to someone who plays with these `keys`.
pub fn settings_for(keys: KeyGroup, state: &State) -> Route {
    let tab = match keys {
        _ if state.controls.touch => Tab::Game,
        KeyGroup::Modern => Tab::Handling,
        _ => Tab::Keys,
    };
    Route::Settings { tab, keys }
}
