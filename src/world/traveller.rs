//! Who is moving: the tiles that they may enter, and the steps that each takes.

use super::Realm;
use super::map::{Footing, Map};
use super::unit::{Mission, Stack};
use crate::ids::{CivId, CivSet, IdSet, TileId};
use crate::model::combat::Domain;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gait {
    March,
    /// Over land, through zones of control.
    Slip,
    Sail,
    /// Over water that touches land.
    Coast,
    Fly,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Traveller {
    pub civ: CivId,
    /// The civs whose lands it may walk on, its own included. Borders bar no ship or aircraft.
    pub lands: CivSet,
    /// Those of them whose roads it may use.
    pub roads: CivSet,
    pub gait: Gait,
    /// The most steps that a route may take.
    pub range: i32,
    pub steps_per_move: i32,
}

impl Traveller {
    pub fn is_on_foot(&self) -> bool {
        matches!(self.gait, Gait::March | Gait::Slip)
    }

    pub fn within(self, moves: i32) -> Self {
        Self { range: moves * self.steps_per_move, ..self }
    }

    #[inline(always)]
    pub fn may_enter(&self, map: &Map, id: TileId) -> bool {
        let (tile, is_land) = (map.footing(id), map.footing(id).move_cost > 0);
        // `&` and `|` where a branch could go either way, which costs a search more than the test.
        let is_passable = match self.gait {
            Gait::March | Gait::Slip => {
                is_land & CivSet::of_any(tile.owner).without(self.lands).is_empty()
            }
            Gait::Sail | Gait::Coast if tile.centre => map.berth(id).is_some(),
            Gait::Sail => tile.on_map & !is_land,
            Gait::Coast => map.is_shelf(id),
            Gait::Fly => tile.on_map,
        };
        is_passable & (tile.occupant.unwrap_or(self.civ) == self.civ)
    }

    /// Whether a tile lies in another civ's zone of control, for one who has to heed it.
    #[inline(always)]
    pub fn is_pinned(&self, map: &Map, id: TileId) -> bool {
        self.gait == Gait::March
            && !map.footing(id).centre
                & !map.zones().over(id).without(CivSet::of(self.civ)).is_empty()
    }

    /// Whether it may not enter a tile from one where it is pinned. It may where its own units stand.
    #[inline(always)]
    pub fn is_held(&self, map: &Map, to: TileId) -> bool {
        self.is_pinned(map, to) && (map.footing(to).occupant.is_none() || map.headcount(to) == 0)
    }

    #[inline(always)]
    pub fn may_step(&self, map: &Map, from_pinned: bool, to: TileId) -> bool {
        self.may_enter(map, to) && !(from_pinned && self.is_held(map, to))
    }

    #[inline(always)]
    pub fn steps(&self, from: &Footing, to: &Footing) -> i32 {
        if !self.is_on_foot() {
            return self.steps_per_move;
        }
        let usable = CivSet::of_any(to.owner).without(self.roads).is_empty();
        let by_road = usable & from.road & to.road;
        std::hint::select_unpredictable(by_road, 1, i32::from(to.move_cost) * self.steps_per_move)
    }
}

impl Realm<'_> {
    /// `civ` on the march, free to enter the lands of `others` beside its own and those open to it.
    pub fn traveller(&self, civ: CivId, others: CivSet) -> Traveller {
        let mut welcome = self.civs[civ].open_to;
        welcome.insert(civ);
        let (scenario, lands) = (&self.rules().scenario, welcome.union(others));
        Traveller {
            civ,
            lands,
            roads: if scenario.foreign_roads { lands } else { welcome.without(others) },
            gait: Gait::March,
            range: i32::MAX,
            steps_per_move: scenario.combat.steps_per_move,
        }
    }

    pub fn pilot(&self, civ: CivId) -> Traveller {
        Traveller { gait: Gait::Fly, ..self.traveller(civ, IdSet::default()) }
    }

    /// Only an assault may cross into the lands of a civ that is still just plotted on.
    pub fn traveller_on(&self, stack: &Stack) -> Traveller {
        let civ = &self.civs[stack.owner];
        let gait = match stack.domain {
            Domain::Land if stack.units.iter().all(|&it| self.kind_of(it).ignores_zoc) => {
                Gait::Slip
            }
            Domain::Land => Gait::March,
            Domain::Sea if self.keeps_to_coast(stack) => Gait::Coast,
            Domain::Sea => Gait::Sail,
            Domain::Air => Gait::Fly,
        };
        let assault = matches!(stack.mission, Mission::Assault(_));
        Traveller {
            gait,
            ..self.traveller(civ.id, if assault { civ.targets() } else { civ.enemies })
        }
    }
}
