//! Where cities could stand: what each site is worth, and how far it is from the nearest city.

use super::{Ground, Improvements, MAX_CLEARANCE, Map, Ring, Tile};
use crate::event::Position;
use crate::ids::{Id, TileId};
use crate::scenario::Config;
use crate::scenario::ai::EconomyParams;
use crate::world::chart::Chart;

impl Map {
    /// Charts the coasts and values every site, once the ground is laid.
    pub fn survey(&mut self, config: &Config) {
        self.chart = Chart::of(self);
        self.surveyed = self.tiles.iter().map(|it| it.ground.improvements).collect();
        self.value_sites(config);
    }

    /// By the land as it was surveyed, whatever has been built on it since.
    pub(in crate::world) fn value_sites(&mut self, config: &Config) {
        let worth = |(tile, &improvements): (&Tile, &Improvements)| {
            let [food, shields, trade] =
                Ground { improvements, ..tile.ground }.yields(config).map(u16::from);
            u16::from(tile.on_map)
                * (config.scenario.cities.site_food_weight as u16 * food + shields + trade)
        };
        let worth: Vec<u16> = self.tiles.iter().zip(&self.surveyed).map(worth).collect();
        for id in self.all() {
            let around = || self.ring(id, Ring::Workable).map(|it| worth[it.index()]).sum::<u16>();
            let habitable = self[id].is_land() && config[self[id].ground.terrain].habitable;
            self.site_values[id.index()] = if habitable { worth[id.index()] + around() } else { 0 };
        }
    }

    pub fn site_value(&self, id: TileId) -> i32 {
        self.site_values[id.index()].into()
    }

    /// A site's value to a civ, less the journey there.
    pub fn site_merit(&self, site: TileId, from: TileId, ai: &EconomyParams) -> i32 {
        self.site_value(site) - ai.settle_distance_cost * self.distance(from, site)
    }

    pub fn clearance(&self, id: TileId) -> i32 {
        self.clearance[id.index()].into()
    }

    /// Counts a city in the clearance of the tiles around it.
    pub fn crowd(&mut self, city: TileId) {
        const REACH: i32 = MAX_CLEARANCE - 1;
        let Position(x, y) = self[city].at;
        let ([left, top], [right, bottom]) = self.corners(city, REACH);
        let across: [u8; 2 * REACH as usize + 1] =
            std::array::from_fn(|it| (left + it as i32).abs_diff(x.into()) as u8);
        for row in top..=bottom {
            let (down, [first, last]) =
                (row.abs_diff(y.into()) as u8, [left, right].map(|it| self.id([it, row]).index()));
            for (clearance, across) in self.clearance[first..=last].iter_mut().zip(across) {
                *clearance = (*clearance).min(across.max(down));
            }
        }
    }

    /// Works the clearance out afresh around a tile whose city is gone.
    pub fn uncrowd(&mut self, site: TileId) {
        for id in self.square(site, MAX_CLEARANCE - 1) {
            self.clearance[id.index()] = MAX_CLEARANCE as u8;
        }
        for id in self.square(site, 2 * (MAX_CLEARANCE - 1)) {
            if self[id].centre {
                self.crowd(id);
            }
        }
    }
}
