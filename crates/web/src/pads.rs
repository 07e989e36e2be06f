//! Gamepads, as presses and releases of buttons numbered as in the standard mapping.

use gloo_events::EventListener;
use gloo_utils::window;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton, GamepadMappingType};

/// A bit for each button.
type Buttons = u64;

const UP: Buttons = 1 << 12;
const DOWN: Buttons = 1 << 13;
const LEFT: Buttons = 1 << 14;
const RIGHT: Buttons = 1 << 15;

/// An axis presses past the first of these, and releases only inside the second, so that a stick
/// held near the edge does not chatter.
const PRESS_TILT: f64 = 0.55;
const RELEASE_TILT: f64 = 0.35;

/// A hat may come as this one axis, in eight steps clockwise from up, between -1 and 1.
const HAT_AXIS: usize = 9;
const HAT_STEPS: [Buttons; 8] =
    [UP, UP | RIGHT, RIGHT, DOWN | RIGHT, DOWN, DOWN | LEFT, LEFT, UP | LEFT];

/// All the gamepads that are plugged in.
///
/// The left stick, and the hat of a pad that the browser has no mapping for, count as the d-pad:
/// 12 to 15 for up, down, left and right. Such a pad's own buttons from 12 on become 16 and on.
pub struct Pads {
    /// By the browser's number for each pad.
    known: Vec<(u8, Pad)>,
    _connections: EventListener,
}

#[derive(Clone, Copy, Default)]
struct Pad {
    down: Buttons,
    stick: Buttons,
    /// Whether the last two axes have been seen at rest. Triggers, which rest at -1, never are.
    has_hat_pair: bool,
}

impl Pads {
    /// `on_connect` is the cue to start polling. Browsers reveal a pad at its first press.
    pub fn new(on_connect: impl Fn() + 'static) -> Self {
        let connections = EventListener::new(&window(), "gamepadconnected", move |_| on_connect());
        Self { known: Vec::new(), _connections: connections }
    }

    /// Whether to go on polling: a pad is plugged in, or its going is yet to be reported.
    pub fn any(&self) -> bool {
        !self.known.is_empty() || connected().next().is_some()
    }

    /// Each `(pad, button, down)` that has changed since the last call, releases first.
    /// Unplugging a pad releases its buttons.
    pub fn poll(&mut self) -> Vec<(u8, u8, bool)> {
        let read = |gamepad: Gamepad| {
            let number = gamepad.index() as u8;
            (number, find(&self.known, number).after(&gamepad))
        };
        let now: Vec<_> = connected().map(read).collect();
        let mut changes = Vec::new();
        for (pads, others, down) in [(&self.known, &now, false), (&now, &self.known, true)] {
            for &(number, pad) in pads {
                let changed = pad.down & !find(others, number).down;
                let buttons = (0..Buttons::BITS as u8).filter(|button| changed >> button & 1 == 1);
                changes.extend(buttons.map(|button| (number, button, down)));
            }
        }
        self.known = now;
        changes
    }
}

impl Pad {
    fn after(self, gamepad: &Gamepad) -> Self {
        let axes: Vec<f64> = gamepad.axes().iter().filter_map(|axis| axis.as_f64()).collect();
        let is_mapped = gamepad.mapping() == GamepadMappingType::Standard;
        let stick = axes.first_chunk().map_or(0, |&stick| tilted(stick, self.stick));
        let mut pad = Self { down: stick, stick, ..self };

        for (index, button) in (0..).zip(gamepad.buttons().iter()) {
            let number = if is_mapped || index < 12 { index } else { index + 4 };
            let pressed = button.unchecked_into::<GamepadButton>().pressed();
            pad.down |= Buttons::from(pressed).unbounded_shl(number);
        }
        if !is_mapped {
            if let Some(&hat) = axes.get(HAT_AXIS) {
                pad.down |= hat_step(hat);
            } else if let [_, _, _, _, .., x, y] = axes[..] {
                pad.has_hat_pair |= [x, y] == [0.0; 2];
                pad.down |= if pad.has_hat_pair { tilted([x, y], 0) } else { 0 };
            }
        }
        pad
    }
}

fn find(pads: &[(u8, Pad)], number: u8) -> Pad {
    pads.iter().find(|known| known.0 == number).map(|known| known.1).unwrap_or_default()
}

fn connected() -> impl Iterator<Item = Gamepad> {
    // A page may be denied gamepads, and an empty slot holds null.
    let slots = window().navigator().get_gamepads().into_iter().flatten();
    slots.filter(|slot| slot.is_object()).map(Gamepad::unchecked_from_js).filter(Gamepad::connected)
}

fn tilted([x, y]: [f64; 2], before: Buttons) -> Buttons {
    let ways = [(UP, -y), (DOWN, y), (LEFT, -x), (RIGHT, x)].into_iter();
    ways.filter(|&(way, tilt)| tilt > if before & way == 0 { PRESS_TILT } else { RELEASE_TILT })
        .map(|(way, _)| way)
        .sum()
}

/// At rest a hat reads more than 1, and before its first report 0, which is between two steps.
fn hat_step(value: f64) -> Buttons {
    let step = (value + 1.0) * 3.5;
    let is_on_step = (step - step.round()).abs() < 0.2;
    HAT_STEPS.get(step.round() as usize).copied().filter(|_| is_on_step).unwrap_or(0)
}
