//! What a clear is worth, in points and in rows sent.

use serde::Deserialize;

use super::{Continuous, Spin};
use crate::Time;
use crate::rules::{Table, number, numbers, optional_number};

/// The counts that one placement hands to the next.
///
/// ```
/// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
/// # use linefall_engine::family::continuous::Chain;
/// let rules = Rules::builtin("modern")?;
/// let mut game = Game::new(&rules, &Setup::position(&[
///     "###....###",
///     "###....###",
/// ], "II"))?;
/// game.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
/// assert_eq!(game.chain(), Chain { combo: 1, difficult: 0 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, Deserialize)]
pub struct Chain {
    /// How many placements in a row have just cleared lines.
    pub combo: u16,
    /// How many clears in a row have been difficult. The next difficult one is back-to-back if any.
    pub difficult: u16,
}

/// What a placement did.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::family::continuous::{Chain, Clear};
/// let rules = Rules::builtin("modern")?;
/// let modern = rules.continuous().ok_or("not continuous")?;
/// let single = Clear { lines: 1, ..Clear::default() };
/// assert_eq!(modern.points(Chain::default(), single, 3), 300);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clear {
    /// The rows that it filled, if any.
    pub lines: u8,
    /// How it came there.
    pub spin: Spin,
    /// Whether it emptied the board.
    pub perfect: bool,
}

/// A value for each kind of placement, by lines cleared from 0.
///
/// ```
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// let modern = rules.continuous().ok_or("not continuous")?;
/// assert_eq!(modern.attack.base.full.at(2), 4); // a T-spin double
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct BySpin {
    /// Without a spin.
    #[serde(deserialize_with = "numbers")]
    pub plain: Table<u16>,
    /// With a mini.
    #[serde(deserialize_with = "numbers")]
    pub mini: Table<u16>,
    /// With a full spin.
    #[serde(deserialize_with = "numbers")]
    pub full: Table<u16>,
}

impl BySpin {
    #[inline]
    fn of(&self, clear: Clear) -> u64 {
        let table = match clear.spin {
            Spin::None => &self.plain,
            Spin::Mini => &self.mini,
            Spin::Full => &self.full,
        };
        table.at(clear.lines.into()).into()
    }
}

/// The points for clears, before the level multiplies them.
///
/// ```
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// let modern = rules.continuous().ok_or("not continuous")?;
/// assert_eq!(modern.score.base.plain.at(4), 800);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct ScoreRules {
    /// For the clear itself. Back-to-back adds half.
    pub base: BySpin,
    /// For each clear before this one in a combo.
    #[serde(deserialize_with = "number")]
    pub combo: u16,
    /// Added for a perfect clear, by lines.
    #[serde(deserialize_with = "numbers")]
    pub perfect: Table<u16>,
    /// Added instead for a back-to-back perfect clear of four lines.
    #[serde(deserialize_with = "number")]
    pub perfect_back_to_back: u16,
}

/// How a combo raises an attack.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::family::continuous::ComboRule;
/// let rules = Rules::builtin("modern-plus")?;
/// let plus = rules.continuous().ok_or("not continuous")?;
/// assert_eq!(plus.attack.combo, ComboRule::Percent(25));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "ComboTable")]
pub enum ComboRule {
    /// Adds this many rows, by the clears before this one.
    Add(Table<u8>),
    /// Each earlier clear adds this percentage, and a long combo sends rows even with singles.
    Percent(u8),
}

/// A [`ComboRule`] as a rules file writes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "`combo.add` or `combo.percent`")]
struct ComboTable {
    #[serde(default, deserialize_with = "some_numbers")]
    add: Option<Table<u8>>,
    #[serde(default, deserialize_with = "optional_number")]
    percent: Option<u8>,
}

fn some_numbers<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<Table<u8>>, D::Error> {
    numbers(input).map(Some)
}

impl TryFrom<ComboTable> for ComboRule {
    type Error = &'static str;

    fn try_from(table: ComboTable) -> Result<Self, Self::Error> {
        match (table.add, table.percent) {
            (Some(rows), None) => Ok(Self::Add(rows)),
            (None, Some(percent)) => Ok(Self::Percent(percent)),
            _ => Err("give exactly one of `combo.add` and `combo.percent`"),
        }
    }
}

/// Attacks grow as a game goes on.
///
/// ```
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern-plus")?;
/// let plus = rules.continuous().ok_or("not continuous")?;
/// assert_eq!(plus.attack.ramp.map(|ramp| ramp.after_seconds), Some(180));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Ramp {
    /// When the growth starts.
    #[serde(deserialize_with = "number")]
    pub after_seconds: u16,
    /// Thousandths added to the multiplier each second.
    #[serde(deserialize_with = "number")]
    pub thousandths_a_second: u8,
}

/// The rows that clears send.
///
/// ```
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// let modern = rules.continuous().ok_or("not continuous")?;
/// assert_eq!(modern.attack.perfect, 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct AttackRules {
    /// For the clear itself.
    pub base: BySpin,
    /// Added when back-to-back.
    #[serde(deserialize_with = "number")]
    pub back_to_back: u8,
    /// How a combo raises that.
    pub combo: ComboRule,
    /// Sent besides for a perfect clear.
    #[serde(deserialize_with = "number")]
    pub perfect: u8,
    /// Breaking a back-to-back count of at least this releases it as rows.
    #[serde(default, deserialize_with = "optional_number")]
    pub surge_from: Option<u8>,
    /// How attacks grow with time, if they do.
    pub ramp: Option<Ramp>,
}

/// The rows that one clear sends, before cancelling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attack {
    /// Released by breaking a long back-to-back chain.
    pub surge: u8,
    /// For the clear, its back-to-back and its combo.
    pub own: u8,
    /// For emptying the board.
    pub perfect: u8,
}

impl Attack {
    /// All the rows.
    ///
    /// ```
    /// # use linefall_engine::family::continuous::Attack;
    /// assert_eq!(Attack { surge: 0, own: 4, perfect: 10 }.total(), 14);
    /// ```
    #[inline]
    pub fn total(self) -> u16 {
        u16::from(self.surge) + u16::from(self.own) + u16::from(self.perfect)
    }

    /// The packets in which they are sent, in order. A surge goes in three.
    ///
    /// ```
    /// # use linefall_engine::family::continuous::Attack;
    /// assert!(Attack { surge: 7, own: 1, perfect: 0 }.packets().eq([2, 2, 3, 1]));
    /// ```
    pub fn packets(self) -> impl Iterator<Item = u8> {
        let third = self.surge / 3 + u8::from(self.surge % 3 == 2);
        let rest = self.surge - 2 * third;
        [third, third, rest, self.own, self.perfect].into_iter().filter(|&rows| rows > 0)
    }
}

impl Continuous {
    /// Whether `clear` keeps a back-to-back chain going.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// # use linefall_engine::family::continuous::Clear;
    /// let rules = Rules::builtin("modern")?;
    /// let modern = rules.continuous().ok_or("not continuous")?;
    /// assert!(modern.is_difficult(Clear { lines: 4, ..Clear::default() }));
    /// assert!(!modern.is_difficult(Clear { lines: 3, ..Clear::default() }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_difficult(&self, clear: Clear) -> bool {
        let perfect = clear.perfect && self.perfect_clear_is_difficult;
        let is_special = clear.spin != Spin::None || perfect;
        clear.lines >= 4 || (clear.lines > 0 && is_special)
    }

    /// The counts after `clear`, given those `before` it.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// # use linefall_engine::family::continuous::{Chain, Clear};
    /// let rules = Rules::builtin("modern")?;
    /// let modern = rules.continuous().ok_or("not continuous")?;
    /// let single = Clear { lines: 1, ..Clear::default() };
    /// let after = modern.chain_after(Chain { combo: 1, difficult: 3 }, single);
    /// assert_eq!(after, Chain { combo: 2, difficult: 0 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn chain_after(&self, before: Chain, clear: Clear) -> Chain {
        if clear.lines == 0 {
            return Chain { combo: 0, ..before };
        }
        Chain {
            combo: before.combo.saturating_add(1),
            difficult: if self.is_difficult(clear) {
                before.difficult.saturating_add(1)
            } else {
                0
            },
        }
    }

    /// The points for `clear` at `level`, given the counts `before` it.
    ///
    /// ```
    /// use linefall_engine::Rules;
    /// use linefall_engine::family::continuous::{Chain, Clear, Spin};
    ///
    /// let rules = Rules::builtin("modern")?;
    /// let modern = rules.continuous().expect("modern is continuous");
    /// let double = Clear { lines: 2, spin: Spin::Full, perfect: false };
    /// assert_eq!(modern.points(Chain::default(), double, 1), 1200);
    /// # Ok::<(), linefall_engine::RulesError>(())
    /// ```
    pub fn points(&self, before: Chain, clear: Clear, level: u32) -> u64 {
        let rules = &self.score;
        let back_to_back = before.difficult > 0 && self.is_difficult(clear);
        let mut base = rules.base.of(clear);
        if back_to_back {
            base += base / 2;
        }
        let combo = if clear.lines > 0 { before.combo } else { 0 };
        let perfect = match clear {
            Clear { perfect: false, .. } => 0,
            Clear { lines: 4.., .. } if back_to_back => rules.perfect_back_to_back,
            Clear { lines, .. } => rules.perfect.at(lines.into()),
        };
        (base + u64::from(rules.combo) * u64::from(combo) + u64::from(perfect)) * u64::from(level)
    }

    /// The rows that `clear` sends at game time `at`, given the counts `before` it.
    ///
    /// ```
    /// # use linefall_engine::{Rules, Time};
    /// # use linefall_engine::family::continuous::{Chain, Clear};
    /// let rules = Rules::builtin("modern")?;
    /// let modern = rules.continuous().ok_or("not continuous")?;
    /// let four = Clear { lines: 4, ..Clear::default() };
    /// let back_to_back = Chain { combo: 0, difficult: 1 };
    /// assert_eq!(modern.attack(back_to_back, four, Time::ZERO).total(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn attack(&self, before: Chain, clear: Clear, at: Time) -> Attack {
        if clear.lines == 0 {
            return Attack::default();
        }
        let rules = &self.attack;
        let difficult = self.is_difficult(clear);
        let combo = u64::from(before.combo);
        let bonus = if difficult && before.difficult > 0 { rules.back_to_back } else { 0 };
        let rows = rules.base.of(clear) + u64::from(bonus);
        let thousandths = match &rules.combo {
            ComboRule::Add(table) => 1000 * (rows + u64::from(table.at(combo as usize))),
            ComboRule::Percent(percent) => {
                let step = 10 * u64::from(*percent) * combo;
                let least = if combo >= 2 { ln_thousandths(1000 + 1250 * combo) } else { 0 };
                least.max(rows * (1000 + step))
            }
        };
        let multiplier = rules.ramp.map_or(1000, |ramp| {
            let seconds = (at.millis() / 1000).saturating_sub(ramp.after_seconds.into());
            1000 + seconds * u64::from(ramp.thousandths_a_second)
        });
        let scaled = |thousandths: u64| {
            u8::try_from(thousandths.saturating_mul(multiplier) / 1_000_000).unwrap_or(u8::MAX)
        };
        let charge = before.difficult.saturating_sub(1);
        let surges = !difficult && rules.surge_from.is_some_and(|from| charge >= from.into());
        Attack {
            surge: if surges { scaled(1000 * u64::from(charge)) } else { 0 },
            own: scaled(thousandths),
            perfect: if clear.perfect { rules.perfect } else { 0 },
        }
    }
}

/// The natural logarithm, with both sides in thousandths. Floats could differ between platforms.
fn ln_thousandths(value: u64) -> u64 {
    const ONE: u64 = 1 << 24;
    let fixed = value * ONE / 1000;
    let mut log2 = u64::from(fixed.ilog2() - ONE.ilog2());
    let mut rest = fixed >> log2;
    // Squaring doubles a logarithm, which brings its next binary digit in front of the point.
    for _ in 0..16 {
        rest = rest * rest / ONE;
        let digit = u64::from(rest >= 2 * ONE);
        log2 = 2 * log2 + digit;
        rest >>= digit;
    }
    log2 * 693_147 / (1000 << 16)
}

#[test]
fn the_integer_logarithm_agrees_with_floats() {
    for combo in 2..1000 {
        let exact = (1.0 + 1.25 * combo as f64).ln() * 1000.0;
        assert!((ln_thousandths(1000 + 1250 * combo) as f64 - exact).abs() < 1.1, "{combo}");
    }
}
