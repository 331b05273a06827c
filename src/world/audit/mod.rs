//! The checking mode: what must hold after every turn, worked out apart from the rules that keep it so.

/// Gives up with a description of what is wrong.
macro_rules! ensure {
    ($holds:expr, $($what:tt)+) => {
        if !$holds {
            return Err(format!($($what)+));
        }
    };
}

/// The same, for a figure that has to equal another.
macro_rules! ensure_eq {
    ($found:expr, $expected:expr, $($what:tt)+) => {{
        let (found, expected) = (&$found, &$expected);
        ensure!(found == expected, "{}: {found:?}, not {expected:?}", format_args!($($what)+));
    }};
}

mod books;
mod caches;
mod indexes;
mod pieces;
mod scores;
mod ties;

use std::fmt;

pub use books::Books;

use super::Realm;
use super::journal::Detail;
use crate::ids::{CivId, Id};

/// What is wrong, if anything.
type Checked = Result<(), String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invariant {
    Ties,
    Civs,
    Units,
    Gold,
    Cities,
    WarScore,
    Caches,
}

impl fmt::Display for Invariant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Ties => "wars and agreements are mutual",
            Self::Civs => "each civ is in a legal state",
            Self::Units => "every unit stands somewhere legal",
            Self::Gold => "gold is conserved",
            Self::Cities => "cities are conserved",
            Self::WarScore => "each war score is the sum of its events",
            Self::Caches => "caches equal a rebuild",
        })
    }
}

/// A fault in the simulation itself.
#[derive(Debug, thiserror::Error)]
#[error("on turn {turn} the check that {invariant} failed: {detail}")]
pub struct Breach {
    pub turn: i32,
    pub invariant: Invariant,
    pub detail: String,
}

impl Invariant {
    fn judge(self, realm: &Realm, checked: Checked) -> Result<(), Breach> {
        checked.map_err(|detail| Breach { turn: realm.turn(), invariant: self, detail })
    }
}

/// Checks all that can be told from the state between two turns.
pub fn state(realm: &Realm) -> Result<(), Breach> {
    Invariant::Ties.judge(realm, ties::check(realm))?;
    Invariant::Civs.judge(realm, pieces::check_civs(realm))?;
    Invariant::Units.judge(realm, pieces::check_units(realm))?;
    Invariant::Caches.judge(realm, indexes::check(realm).and_then(|()| caches::check(realm)))
}

fn name<'r>(realm: &Realm<'r>, civ: CivId) -> &'r str {
    let rules = realm.rules();
    &rules[rules.leaders[civ.index()]].name
}

// The phases of a turn. Each does nothing unless the scenario has `check_invariants`.

/// A game that is known to be wrong must not go on, nor be counted.
fn insist(checked: Result<(), Breach>) {
    checked.unwrap_or_else(|breach| panic!("{breach}"));
}

pub(crate) fn check_start(realm: &Realm) {
    if realm.rules().scenario.check_invariants {
        insist(state(realm));
    }
}

pub(crate) fn open_books(realm: &mut Realm) {
    realm.router.is_checked = realm.rules().scenario.check_invariants;
    if realm.router.is_checked {
        realm.journal.books = Some(Books::open(realm));
    }
}

/// Only the economy makes or spends gold, so what it leaves is what has to be conserved.
pub(crate) fn count_gold(realm: &mut Realm) {
    if let Some(mut books) = realm.journal.books.take() {
        books.count_gold(realm);
        realm.journal.books = Some(books);
    }
}

pub(crate) fn enter_instalments(realm: &mut Realm) {
    if let Some(mut books) = realm.journal.books.take() {
        books.enter_instalments(realm);
        realm.journal.books = Some(books);
    }
}

pub(crate) fn close_books(realm: &mut Realm) {
    let Some(books) = realm.journal.books.take() else { return };
    insist(books.close(realm, &realm.journal.events).and_then(|()| state(realm)));
    if realm.journal.detail == Detail::Silent {
        realm.journal.events.clear();
    }
}
