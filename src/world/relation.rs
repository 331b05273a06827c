//! What stands between two civs: a relation each way, and at times a war.

use bevy_ecs::prelude::*;
use serde::Serialize;

use super::table::impl_row;
use crate::ids::{CivId, RelationId, WarId};
use crate::model::attitude::{Accounts, Counters};
use crate::model::memory::Memories;
use crate::model::peace::Feats;
use crate::model::plotting::{Setback, WarKind};
use crate::model::strength::Forces;
use crate::model::talks::{Blocked, Outlook};
use crate::model::war_score::Losses;

impl_row!(Relation: RelationId, War: WarId);

/// How one civ stands toward another.
#[derive(Component, Clone, Debug, Serialize)]
pub struct Relation {
    pub id: RelationId,
    pub war: Option<WarId>,
    pub peace_since: i32,
    /// The last turn on which a treaty binds.
    pub treaty_until: i32,
    pub counters: Counters,
    pub accounts: Accounts,
    pub memories: Memories,
    pub history: i32,
    pub setback: Option<Setback>,
    /// By [`Topic`], the first turn on which it raises that again.
    pub next_contact: [i32; 5],
    #[serde(skip)]
    pub frontier: Frontier,
}

/// What a civ raises with another only now and then.
#[derive(Clone, Copy)]
pub enum Topic {
    Borders,
    Pact,
    Demand,
    Help,
    War,
}

/// How another civ's land presses on a civ. It follows from the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frontier {
    /// The other's land tiles that touch this civ's land.
    pub border_tiles: i32,
    /// The other's tiles that this civ's cities could otherwise work.
    pub crowding_tiles: i32,
}

impl Relation {
    pub fn strangers(id: RelationId) -> Self {
        Self {
            id,
            war: None,
            peace_since: 0,
            treaty_until: 0,
            counters: Counters::default(),
            accounts: Accounts::default(),
            memories: Memories::default(),
            history: 0,
            setback: None,
            next_contact: [0; _],
            frontier: Frontier::default(),
        }
    }

    pub fn may_raise(&self, topic: Topic, turn: i32) -> bool {
        self.next_contact[topic as usize] <= turn
    }

    pub fn shelve(&mut self, topic: Topic, until_turn: i32) {
        self.next_contact[topic as usize] = until_turn;
    }
}

/// A war under way. Arrays go by side, and side 0 declared it.
#[derive(Component, Clone, Debug, Serialize)]
pub struct War {
    pub id: WarId,
    pub civs: [CivId; 2],
    pub kind: WarKind,
    pub start_turn: i32,
    /// The last turn with a battle, a capture or pillage.
    pub fought_turn: Option<i32>,
    /// The last turn on which a city fell, or else the first of the war.
    pub captured_turn: i32,
    pub losses: [Losses; 2],
    pub feats: [Feats; 2],
    /// Cities captured, as against destroyed.
    pub cities_taken: [i32; 2],
    pub forces: [Forces; 2],
    pub units_in_enemy_lands: [i32; 2],
    pub outlooks: [Outlook; 2],
    pub blocked: Option<Blocked>,
}

impl War {
    pub fn side_of(&self, civ: CivId) -> usize {
        usize::from(self.civs[1] == civ)
    }

    pub fn feats_of(&mut self, civ: CivId) -> &mut Feats {
        &mut self.feats[self.side_of(civ)]
    }

    pub fn losses_of(&mut self, civ: CivId) -> &mut Losses {
        &mut self.losses[self.side_of(civ)]
    }
}
