//! A limit on how often something may be done.

use linefall_engine::Time;

/// A token bucket: it holds `burst` units at most, and gains `rate` of them a second.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// How long one unit takes to gain.
    unit_micros: u64,
    /// How long the empty bucket takes to fill.
    capacity: Time,
    /// When it will be full again.
    full_at: Time,
}

impl Budget {
    pub fn new(rate: u64, burst: u64) -> Self {
        let unit_micros = 1_000_000 / rate;
        Self { unit_micros, capacity: Time::from_micros(unit_micros * burst), full_at: Time::ZERO }
    }

    /// Takes `units` if it has them.
    pub fn spend(&mut self, units: u64, now: Time) -> bool {
        let full_at = self.full_at.max(now) + Time::from_micros(self.unit_micros * units);
        if full_at > now + self.capacity {
            return false;
        }
        self.full_at = full_at;
        true
    }

    /// Takes `units`, and goes into debt for any that it lacks.
    pub fn owe(&mut self, units: u64, now: Time) {
        self.full_at = self.full_at.max(now) + Time::from_micros(self.unit_micros * units);
    }

    pub fn is_full(&self, now: Time) -> bool {
        self.full_at <= now
    }
}

#[test]
fn a_budget_allows_its_burst_and_then_its_rate() {
    let mut budget = Budget::new(10, 30);
    let spent = |budget: &mut Budget, now| (0..100).filter(|_| budget.spend(1, now)).count();
    assert_eq!(spent(&mut budget, Time::ZERO), 30);
    assert_eq!(spent(&mut budget, Time::from_millis(500)), 5);
    assert_eq!(spent(&mut budget, Time::from_millis(60_000)), 30);
}

#[test]
fn a_debt_is_paid_before_anything_more_is_spent() {
    let mut budget = Budget::new(10, 30);
    budget.owe(40, Time::ZERO);
    assert!(!budget.spend(1, Time::from_millis(1000)));
    assert!(budget.spend(1, Time::from_millis(1100)));
}
