//! Where systems put events, knowing nothing of who reads them.

use bevy_ecs::prelude::*;

use super::audit::Books;
use crate::event::Event;
use crate::finding::Findings;

/// How much a game's reader wants. It never changes how the game goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// No events at all.
    Silent,
    /// What happens: cities, plots, battles and peace.
    Story,
    /// Also what is needed to draw each turn.
    Picture,
}

#[derive(Resource)]
pub struct Journal {
    pub detail: Detail,
    /// The events of the turn now being played.
    pub events: Vec<Event>,
    /// Set for a turn whose decisions about one civ are to be laid open.
    pub findings: Option<Findings>,
    /// Open during a turn whose invariants are checked, which takes its events.
    pub books: Option<Books>,
}

impl Journal {
    pub fn record(&mut self, event: impl FnOnce() -> Event) {
        if self.detail > Detail::Silent || self.books.is_some() {
            self.events.push(event());
        }
    }
}
