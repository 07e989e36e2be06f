//! The console's random numbers.

use crate::{Kind, Setup};

const POWER_ON: u16 = 0x8988;
const PERIOD: u64 = 32_767;

/// A 16-bit shift register that steps on every frame, so the player's timing picks the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Generator {
    value: u16,
    draws: u8,
    last_spawn_id: u8,
}

impl Generator {
    pub fn new(setup: &Setup, seeded: bool) -> Self {
        let value = setup.console.generator.unwrap_or(POWER_ON);
        let mut generator = Self { value, draws: 0, last_spawn_id: 0 };
        if seeded && setup.console.generator.is_none() {
            for _ in 0..setup.seed % PERIOD {
                generator.step();
            }
        }
        generator
    }

    /// Steps once, and returns the new high byte.
    pub fn step(&mut self) -> u8 {
        let bit = ((self.value >> 1) ^ (self.value >> 9)) & 1;
        self.value = (self.value >> 1) | (bit << 15);
        self.high()
    }

    fn high(self) -> u8 {
        (self.value >> 8) as u8
    }

    /// Picks a piece, with one second try if the first is a repeat or out of range.
    pub fn draw(&mut self, spawn_ids: &[u8; 7]) -> Kind {
        self.draws = self.draws.wrapping_add(1);
        let mut index = self.high().wrapping_add(self.draws) % 8;
        if spawn_ids.get(usize::from(index)).is_none_or(|&id| id == self.last_spawn_id) {
            index = (self.step() % 8).wrapping_add(self.last_spawn_id) % 7;
        }
        self.last_spawn_id = spawn_ids[usize::from(index)];
        Kind(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_runs_the_published_values_and_period() {
        let mut generator = Generator::new(&Setup::default(), true);
        let values = [(); 6].map(|()| {
            generator.step();
            generator.value
        });
        assert_eq!(values, [0x44C4, 0x2262, 0x1131, 0x0898, 0x044C, 0x0226]);
        let start = generator;
        let period = (1..).find(|_| {
            generator.step();
            generator == start
        });
        assert_eq!(period, Some(PERIOD));
    }

    #[test]
    fn alternate_draws_and_steps_give_the_published_pieces() {
        let mut generator = Generator::new(&Setup::default(), true);
        let letters = [(); 20].map(|()| {
            let kind = generator.draw(&[2, 7, 8, 10, 11, 14, 18]);
            generator.step();
            b"TJZOSLI"[kind.index()]
        });
        assert_eq!(&letters, b"ZILTJTZTJZOTOZJTJZOT");
    }
}
