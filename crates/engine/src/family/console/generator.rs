//! The console's random numbers.

use crate::{Kind, Rng, Setup};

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

    /// Picks a piece as the console does.
    pub fn draw(&mut self, spawn_ids: &[u8; 7]) -> Kind {
        self.draws = self.draws.wrapping_add(1);
        let first = self.high().wrapping_add(self.draws);
        self.choose(spawn_ids, first, Self::step)
    }

    /// Picks a piece in the same way, but with the numbers of `rng`, which timing does not stir.
    pub fn draw_from(&mut self, rng: &mut Rng, spawn_ids: &[u8; 7]) -> Kind {
        let first = rng.below(8) as u8;
        self.choose(spawn_ids, first, |_| rng.below(8) as u8)
    }

    /// Takes the piece that `first` names. If that is a repeat or no piece, `second` decides.
    fn choose(
        &mut self,
        spawn_ids: &[u8; 7],
        first: u8,
        second: impl FnOnce(&mut Self) -> u8,
    ) -> Kind {
        let mut index = first % 8;
        if spawn_ids.get(usize::from(index)).is_none_or(|&id| id == self.last_spawn_id) {
            index = (second(self) % 8).wrapping_add(self.last_spawn_id) % 7;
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

    /// For each piece, the share of the time that each piece follows it.
    fn odds(mut draw: impl FnMut() -> Kind) -> [[f64; 7]; 7] {
        let mut counts = [[0.0; 7]; 7];
        let mut last = draw();
        for _ in 0..700_000 {
            let next = draw();
            counts[last.index()][next.index()] += 1.0;
            last = next;
        }
        counts.map(|row| row.map(|count| count / row.iter().sum::<f64>()))
    }

    #[test]
    fn a_piece_set_has_the_odds_of_the_console_in_a_players_hands() {
        const IDS: [u8; 7] = [2, 7, 8, 10, 11, 14, 18];
        let mut generator = Generator::new(&Setup::default(), true);
        let mut rng = Rng::new(1, 1);
        let console = odds(|| {
            // The frames that a player takes over a piece.
            for _ in 0..30 + rng.below(60) {
                generator.step();
            }
            generator.draw(&IDS)
        });
        let widest_gap = |other: [[f64; 7]; 7]| {
            let pairs = console.as_flattened().iter().zip(other.as_flattened());
            pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
        };
        // The console's odds differ from each other by 1/64 or more, which is 0.016.
        assert!(widest_gap(odds(|| generator.draw_from(&mut rng, &IDS))) < 0.007);
        assert!(widest_gap(odds(|| Kind(rng.below(7) as u8))) > 0.1);
    }
}
