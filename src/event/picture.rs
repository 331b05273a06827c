//! The events' picture of the map, for drawing a turn.

use serde::{Deserialize, Serialize};

use super::{Position, hops};
use crate::ids::{CityId, CivId, ResourceId, TerrainId, UnitKindId};
use crate::scenario::tables::Look;

/// What it takes to draw the rules' terrains and units, by their places in the tables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Legend {
    pub terrain: Vec<TerrainKey>,
    pub units: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TerrainKey {
    pub look: Look,
    pub water: bool,
    pub specials: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Army,
    Settler,
    Ship,
    Aircraft,
}

/// The land as the game begins. Tile lists run row by row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapPicture {
    pub width: i32,
    pub height: i32,
    /// Places in the scenario's terrain table.
    pub terrain: Vec<TerrainId>,
    /// 0 for none, else the place among its terrain's specials, from 1.
    pub special: Vec<u16>,
    pub rivers: Vec<Position>,
    pub resources: Vec<(Position, ResourceId)>,
}

impl MapPicture {
    /// Where a tile is in the lists, if it is on the map.
    pub fn place(&self, Position(x, y): Position) -> Option<usize> {
        let (x, y) = (i32::from(x), i32::from(y));
        let is_on_it = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_on_it.then(|| y as usize * self.width as usize + x as usize)
    }
}

/// The picture's lists are columns of equal length, which compress far better than rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Borders {
    #[serde(with = "hops")]
    pub at: Vec<Position>,
    pub owner: Vec<Option<CivId>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Improvements {
    #[serde(with = "hops")]
    pub at: Vec<Position>,
    /// The sum of 1 for a road, 2 for irrigation, 4 for a mine and 8 for a fortress.
    pub improvements: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cities {
    pub city: Vec<CityId>,
    pub owner: Vec<CivId>,
    pub size: Vec<i32>,
    pub walls: Vec<bool>,
    pub capital: Vec<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stacks {
    #[serde(with = "hops")]
    pub at: Vec<Position>,
    pub owner: Vec<CivId>,
    pub units: Vec<i32>,
    /// The costliest unit on the tile.
    pub lead: Vec<UnitKindId>,
    /// Tiles that no longer hold any unit.
    #[serde(with = "hops")]
    pub vacated: Vec<Position>,
}

/// By seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    pub score: Vec<i64>,
    pub power: Vec<i64>,
}
