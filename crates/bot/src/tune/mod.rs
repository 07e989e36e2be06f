//! Learning [`Weights`](crate::Weights) from the bot's own play.
//!
//! A search sees further than the weights alone do. So [`practise`] plays a game and notes, for
//! each position, what the searches that followed made of it, and a [`Learner`] moves the weights
//! towards those values. Better weights make a better search, and round it goes.
//!
//! ```
//! use linefall_bot::tune::{self, Learner};
//! use linefall_bot::{Bot, Weights};
//! use linefall_engine::Rules;
//!
//! let rules = Rules::builtin("modern")?;
//! let mut learner = Learner::new(&Weights::builtin());
//! learner.remember(tune::practise(&Bot::new(&rules), 1, 200).lessons);
//! learner.study(1000, 0.001);
//! let bot = Bot::with_weights(&rules, learner.weights().into());
//! # Ok::<(), linefall_engine::RulesError>(())
//! ```

mod learner;
mod lesson;
mod practice;

pub use learner::{Learner, mean};
pub use lesson::Lesson;
pub use practice::{Practice, practise};
