//! One tile: what lies on it, and who holds it.

use crate::event::Position;
use crate::ids::{CityId, CivId, ResourceId, TerrainId};
use crate::scenario::Config;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Improvements {
    pub road: bool,
    pub irrigation: bool,
    pub mine: bool,
    pub fortress: bool,
}

impl Improvements {
    /// The sum of 1 for a road, 2 for irrigation, 4 for a mine and 8 for a fortress.
    pub fn bits(self) -> u8 {
        let Self { road, irrigation, mine, fortress } = self;
        u8::from(road) | u8::from(irrigation) << 1 | u8::from(mine) << 2 | u8::from(fortress) << 3
    }
}

/// What lies on a tile, whoever holds it.
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    pub terrain: TerrainId,
    pub special: Option<u8>,
    pub resource: Option<ResourceId>,
    pub river: bool,
    pub improvements: Improvements,
}

impl Ground {
    pub fn bare(terrain: TerrainId) -> Self {
        let improvements = Improvements::default();
        Self { terrain, special: None, resource: None, river: false, improvements }
    }

    /// Food, shields and trade.
    pub fn yields(&self, config: &Config) -> [u8; 3] {
        let terrain = &config[self.terrain];
        let base = self.special.map_or(terrain.yields, |it| terrain.specials[it as usize].yields);
        let Improvements { road, irrigation, mine, .. } = self.improvements;
        let river_trade = i32::from(self.river) * config.scenario.cities.river_trade;
        [
            base.food + i32::from(irrigation) * terrain.irrigation_food,
            base.shields + i32::from(mine) * terrain.mine_shields,
            base.trade + i32::from(road) * terrain.road_trade + river_trade,
        ]
        .map(|it| it as u8)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub ground: Ground,
    /// The city whose borders it lies in, and that city's owner.
    pub claim: Option<CityId>,
    pub owner: Option<CivId>,
    /// The city that claims it stands on it.
    pub centre: bool,
    // The rest follows from the above, or from the entities.
    pub at: Position,
    pub on_map: bool,
    /// Moves to enter it; 0 for water and the margin.
    pub move_cost: u8,
    pub yields: [u8; 3],
    /// Whose city or units stand here. Two civs never share a tile.
    pub occupant: Option<CivId>,
}

impl Tile {
    pub fn is_land(&self) -> bool {
        self.move_cost > 0
    }

    pub fn footing(&self) -> Footing {
        let Self { owner, occupant, move_cost, centre, on_map, .. } = *self;
        Footing { owner, occupant, move_cost, road: self.ground.improvements.road, centre, on_map }
    }

    pub fn city(&self) -> Option<CityId> {
        self.claim.filter(|_| self.centre)
    }

    /// Its state in a fixed form. A replay hashes every tile each turn, which serde is too slow for.
    pub(super) fn packed(&self) -> [u8; 8] {
        let Ground { terrain, special, resource, river, improvements } = self.ground;
        let present = u8::from(special.is_some()) << 6 | u8::from(resource.is_some()) << 7;
        let flags =
            improvements.bits() | u8::from(river) << 4 | u8::from(self.centre) << 5 | present;
        let [a, b, c, d] = self.claim.map_or(u32::MAX, |it| it.0).to_le_bytes();
        [terrain.0, special.unwrap_or(0), resource.map_or(0, |it| it.0), flags, a, b, c, d]
    }
}

/// What a traveller needs to know of a tile. It is small, so that a long search stays in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footing {
    pub owner: Option<CivId>,
    pub occupant: Option<CivId>,
    pub move_cost: u8,
    pub road: bool,
    pub centre: bool,
    pub on_map: bool,
}
