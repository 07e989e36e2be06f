//! The settings, with a board to try them on.

mod keys;

use keys::KeysTab;
use linefall_engine::{Button, Handling, Time};

use super::parts::{page, setting_entry, tabs};
use super::{Screen, Steering};
use crate::host::{Key, Stroke};
use crate::keys::{Command, KeyGroup};
use crate::outbox::{Ask, Outbox};
use crate::play::Sandbox;
use crate::route::Route;
use crate::settings::{self, ARR, DAS, HANDLING_PRESETS, INSTANT_SOFT_DROP, SOFT_DROP, Tab};
use crate::state::State;
use crate::store::Value;
use crate::view::{self, Action, Block, Control, Music, ScreenKind, Stage, View};

/// Shows every piece's colour.
const SAMPLE: [&str; 4] = ["I.........", "IL......OO", "ILSS...TOO", "JSSZZ.TTTJ"];

pub struct SettingsScreen {
    tab: Tab,
    keys: KeysTab,
    sandbox: Sandbox,
    /// The handling that the sandbox was made with.
    handling: Handling,
    is_trying: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    Tab(Tab),
    Try(bool),
}

impl view::Message for Message {}

impl SettingsScreen {
    pub fn new(tab: Tab, keys: KeyGroup, state: &State) -> Self {
        Self {
            tab: if is_offered(tab, state) { tab } else { Tab::default() },
            keys: KeysTab::new(keys),
            sandbox: Sandbox::new(&SAMPLE, "", state),
            handling: state.settings.handling(),
            is_trying: false,
        }
    }

    fn blocks(&self, state: &State) -> Vec<Block> {
        let offered = Tab::ALL.into_iter().filter(|&tab| is_offered(tab, state));
        let tab = |tab: Tab| Control::new(tab.label(), Message::Tab(tab)).chosen(tab == self.tab);
        let mut blocks = vec![tabs(offered.map(tab).collect())];
        match self.tab {
            Tab::Keys => blocks.extend(self.keys.view(state)),
            Tab::Handling => {
                blocks.push(handling_presets(state));
                blocks.extend(entries(self.tab, state));
                blocks.push(Block::aside(if state.host.releases {
                    "Handling is for the modern rulesets, from your next game."
                } else {
                    "This terminal reports no key releases, so its own key repeat is used."
                }));
            }
            tab => blocks.extend(entries(tab, state)),
        }
        blocks
    }

    fn stage(&self, state: &State) -> Stage {
        let mut stage = self.sandbox.stage(state);
        stage.seats[0].hold = None;
        stage.seats[0].next.clear();
        if self.is_trying { stage } else { Stage { seats: stage.seats, ..Stage::default() } }
    }
}

fn entries(tab: Tab, state: &State) -> Vec<Block> {
    let shown = settings::ALL.iter().filter(|setting| setting.is_on_tab(tab, state.host.front));
    shown.map(|setting| setting_entry(setting, state)).collect()
}

fn is_offered(tab: Tab, state: &State) -> bool {
    tab == Tab::Keys || settings::ALL.iter().any(|setting| setting.is_on_tab(tab, state.host.front))
}

fn handling_presets(state: &State) -> Block {
    let mut controls = Vec::new();
    for preset in &HANDLING_PRESETS {
        let mut changes = vec![
            DAS.change(Value::Number(preset.das)),
            ARR.change(Value::Number(preset.arr)),
            INSTANT_SOFT_DROP.change(Value::Bool(preset.soft_drop.is_none())),
        ];
        changes.extend(preset.soft_drop.map(|factor| SOFT_DROP.change(Value::Number(factor))));
        let is_in_use = state.settings.already_has(&changes);
        controls.push(Control::new(preset.name, Ask::Set(changes)).chosen(is_in_use));
    }
    Block::Buttons(controls)
}

impl Screen for SettingsScreen {
    fn route(&self) -> Route {
        Route::Settings { tab: self.tab, keys: self.keys.group }
    }

    fn view(&self, state: &State) -> View {
        let mut view = page(ScreenKind::Settings, "Settings", self.blocks(state));
        // A page has room to show every setting's effect, and its tabs then keep their place.
        if state.in_browser() || self.tab == Tab::Handling {
            view.stage = Some(self.stage(state));
            if self.is_trying {
                view.bar = vec![Control::new("Stop trying", Message::Try(false)).escape()];
            } else {
                view.bar.push(Control::new("Try it", Message::Try(true)).letter('T'));
            }
        }
        view.dialog = self.keys.dialog();
        if self.tab == Tab::Sound {
            let tune = state.settings.choice(settings::TUNE).unwrap_or_default();
            view.music = Some(Music { tune, layers: 2, danger: false });
        }
        view
    }

    fn update(&mut self, action: &Action, _: &State, _: &mut Outbox) {
        match action.read() {
            Some(Message::Tab(tab)) => {
                self.tab = tab;
                self.is_trying = false;
            }
            Some(Message::Try(is_trying)) => self.is_trying = is_trying,
            None => self.keys.update(action),
        }
    }

    fn step_back(&mut self, _: &State, _: &mut Outbox) -> bool {
        self.keys.stop_waiting() || std::mem::take(&mut self.is_trying)
    }

    fn advance(&mut self, state: &State, outbox: &mut Outbox) {
        self.sandbox.advance(state, outbox);
    }

    fn next_wake(&self) -> Option<Time> {
        self.sandbox.next_wake()
    }

    fn key(&mut self, key: &Key, stroke: Stroke, state: &State, outbox: &mut Outbox) -> bool {
        self.keys.key(key, stroke, state, outbox)
    }

    fn steering(&self) -> Option<Steering> {
        self.is_trying.then(|| Steering::alone(self.sandbox.game().rules()))
    }

    fn steer(
        &mut self,
        _: usize,
        button: Button,
        stroke: Stroke,
        state: &State,
        outbox: &mut Outbox,
    ) {
        self.sandbox.steer(button, stroke, state, outbox);
    }

    fn command(&mut self, command: Command, state: &State, _: &mut Outbox) {
        match command {
            Command::Pause => self.is_trying = false,
            Command::Restart => self.sandbox = Sandbox::new(&SAMPLE, "", state),
            _ => {}
        }
    }

    fn settings_changed(&mut self, state: &State) {
        if state.settings.handling() != self.handling {
            self.handling = state.settings.handling();
            self.sandbox = Sandbox::new(&SAMPLE, "", state);
        }
    }
}
