//! What stands between two civs: a relation each way, and at times a war.

use bevy_ecs::prelude::*;
use serde::Serialize;

use super::table::impl_row;
use crate::ids::{CivId, RelationId, WarId};
use crate::model::attitude::Memories;
use crate::model::plotting::Setback;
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
    pub shared_war_turns: i32,
    pub memories: Memories,
    pub history: i32,
    pub setback: Option<Setback>,
}

impl Relation {
    pub fn strangers(id: RelationId) -> Self {
        Self {
            id,
            war: None,
            peace_since: 0,
            treaty_until: 0,
            shared_war_turns: 0,
            memories: Memories::default(),
            history: 0,
            setback: None,
        }
    }
}

/// A war under way. Arrays go by side, and side 0 declared it.
#[derive(Component, Clone, Debug, Serialize)]
pub struct War {
    pub id: WarId,
    pub civs: [CivId; 2],
    pub start_turn: i32,
    /// The last turn with a battle, a capture or pillage.
    pub fought_turn: Option<i32>,
    /// The last turn on which a city fell, or else the first of the war.
    pub captured_turn: i32,
    pub losses: [Losses; 2],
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

    pub fn losses_of(&mut self, civ: CivId) -> &mut Losses {
        &mut self.losses[self.side_of(civ)]
    }
}
