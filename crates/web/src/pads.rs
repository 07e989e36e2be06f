//! Gamepads, as presses and releases of buttons numbered as in the standard mapping.

use std::collections::HashMap;

use gloo_events::EventListener;
use gloo_utils::window;
use linefall_app::PadChange;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton, GamepadMappingType};

const UP: u8 = 12;
const DOWN: u8 = 13;
const LEFT: u8 = 14;
const RIGHT: u8 = 15;

/// A stick presses past the first of these, and releases only inside the second, so that one held
/// near the edge does not chatter.
const PRESS_TILT: f64 = 0.55;
const RELEASE_TILT: f64 = 0.35;

/// A hat may come as this one axis, in eight steps clockwise from up, between -1 and 1.
const HAT_AXIS: usize = 9;
const HAT_STEPS: [&[u8]; 8] =
    [&[UP], &[UP, RIGHT], &[RIGHT], &[DOWN, RIGHT], &[DOWN], &[DOWN, LEFT], &[LEFT], &[UP, LEFT]];

/// All the gamepads that are plugged in.
///
/// The left stick, and the hat of a pad that the browser has no mapping for, count as the d-pad:
/// 12 to 15 for up, down, left and right. Such a pad's own buttons from 12 on become 16 and on.
pub struct Pads {
    /// By the browser's number for each pad.
    known: HashMap<u8, Pad>,
    _connections: EventListener,
}

#[derive(Default)]
struct Pad {
    /// Every button that is down, with the directions of the stick and the hat.
    down: Vec<u8>,
    /// The directions of the stick.
    stick: Vec<u8>,
    /// The last two axes as they last were. They may be a hat, or two triggers.
    last_axes: [f64; 2],
    /// Whether those are known to be a hat.
    has_hat_axes: bool,
}

impl Pads {
    /// `on_connect` is the cue to start polling. Browsers reveal a pad at its first press.
    pub fn new(on_connect: impl Fn() + 'static) -> Self {
        let connections = EventListener::new(&window(), "gamepadconnected", move |_| on_connect());
        Self { known: HashMap::new(), _connections: connections }
    }

    /// Whether the last poll found a pad, so that polling should go on.
    pub fn any(&self) -> bool {
        !self.known.is_empty()
    }

    /// What has changed since the last poll, releases first. Unplugging a pad releases its buttons.
    pub fn poll(&mut self) -> Vec<PadChange> {
        let mut releases = Vec::new();
        let mut presses = Vec::new();
        let mut unplugged = std::mem::take(&mut self.known);
        for gamepad in connected() {
            let number = gamepad.index() as u8;
            let mut pad = unplugged.remove(&number).unwrap_or_default();
            let before = std::mem::take(&mut pad.down);
            pad.read(&gamepad);
            for button in 0..=u8::MAX {
                let down = pad.down.contains(&button);
                if down != before.contains(&button) {
                    let changes = if down { &mut presses } else { &mut releases };
                    changes.push(PadChange { pad: number, button, down });
                }
            }
            self.known.insert(number, pad);
        }
        for (number, pad) in unplugged {
            for button in pad.down {
                releases.push(PadChange { pad: number, button, down: false });
            }
        }
        [releases, presses].concat()
    }
}

impl Pad {
    fn read(&mut self, gamepad: &Gamepad) {
        let is_mapped = gamepad.mapping() == GamepadMappingType::Standard;
        for (index, button) in (0..=u8::MAX - 4).zip(gamepad.buttons()) {
            if button.unchecked_into::<GamepadButton>().pressed() {
                self.down.push(if is_mapped || index < UP { index } else { index + 4 });
            }
        }

        let axes: Vec<f64> = gamepad.axes().iter().filter_map(|axis| axis.as_f64()).collect();
        if let Some(&stick) = axes.first_chunk() {
            self.stick = directions(stick, &self.stick);
            self.down.extend(&self.stick);
        }
        if is_mapped {
            return;
        }
        if let Some(&hat) = axes.get(HAT_AXIS) {
            self.down.extend(hat_step(hat));
        } else if let [_, _, _, _, .., x, y] = axes[..] {
            self.read_last_axes([x, y]);
        }
    }

    /// A trigger reads 0 until it is used, and then rests at -1. Only a hat springs back to 0, so
    /// the axes count once one of them has done that.
    fn read_last_axes(&mut self, axes: [f64; 2]) {
        for (before, now) in self.last_axes.into_iter().zip(axes) {
            if before.abs() == 1.0 && now == 0.0 {
                self.has_hat_axes = true;
            }
        }
        self.last_axes = axes;
        if self.has_hat_axes {
            self.down.extend(directions(axes, &[]));
        }
    }
}

fn connected() -> impl Iterator<Item = Gamepad> {
    // A page may be denied gamepads, and an empty slot holds null.
    let slots = window().navigator().get_gamepads().into_iter().flatten();
    slots.filter(|slot| slot.is_object()).map(Gamepad::unchecked_from_js).filter(Gamepad::connected)
}

/// The directions in which two axes are tilted, given those in which they were.
fn directions([x, y]: [f64; 2], before: &[u8]) -> Vec<u8> {
    let mut directions = Vec::new();
    for (direction, tilt) in [(UP, -y), (DOWN, y), (LEFT, -x), (RIGHT, x)] {
        let needed = if before.contains(&direction) { RELEASE_TILT } else { PRESS_TILT };
        if tilt > needed {
            directions.push(direction);
        }
    }
    directions
}

/// At rest a hat reads more than 1, and before its first report 0, which is between two steps.
fn hat_step(value: f64) -> &'static [u8] {
    let step = (value + 1.0) * 3.5;
    if (step - step.round()).abs() > 0.2 {
        return &[];
    }
    HAT_STEPS.get(step.round() as usize).copied().unwrap_or_default()
}
