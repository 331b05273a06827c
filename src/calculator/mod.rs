//! The battle, siege and peace calculators: from words such as `cavalry,veteran`, or a war in a
//! file, to plain reports.
//!
//! ```
//! use casus::calculator::{Answer, Battle};
//!
//! let config = casus::Config::load("standard", &[])?;
//! let battle = Battle::named(&config, "cavalry,veteran", "musketeers,veteran,walls,river")?;
//! let Answer::Odds(odds) = battle.answer(None) else { panic!("cavalry are not nuclear") };
//! assert_eq!((odds.attacker.strength, odds.defender.strength), (12.0, 20.25));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod battle;
mod bring;
mod error;
mod group;
mod odds;
mod peace;
mod place;
mod sample;
mod siege;
mod words;

pub use battle::{Answer, Battle, NuclearStrike, Numbers};
pub use bring::Bring;
pub use error::InputError;
pub use odds::{Ending, Length, Odds, Side, Simulated, Step};
pub use peace::{Prospects, Rolls};
pub use sample::{Chance, Sampling};
pub use siege::{Goal, Losses, Siege, SiegeOdds};

/// The most attackers in a siege, and so the most that it will say to bring.
pub const MAX_ATTACKERS: usize = 1000;
/// The most defenders in a siege.
pub const MAX_DEFENDERS: usize = 100;
