//! What a form of government gives and costs: rates, support, corruption, unrest and the senate.

use serde::{Deserialize, Serialize};

use super::parameters::parameters;

parameters! {
    /// What all governments have in common.
    pub struct GoverningRules {
        /// The tax and luxury rates are multiples of this.
        rate_step: i32 = 10, 1..=100;
        /// Hundredths of its trade that a city loses for each tile from the capital, before the government's divisor.
        corruption_per_tile: i32 = 15, 0..=1000;
        /// Most tiles that count for corruption; a civ with no palace counts this many everywhere.
        corruption_distance: i32 = 32, 0..=1000;
        /// Most tiles that count for waste of shields.
        waste_distance: i32 = 16, 0..=1000;
        /// A unit in a fortress within this many tiles of an own city is not in the field.
        fortress_range: i32 = 3, 0..=100;
        /// Anarchy ends on the next turn that is a multiple of this.
        anarchy_cycle: i32 = 4, 1..=1000;
        /// Chance in percent that a senate allows a war, for each war that the target has declared.
        senate_per_declaration: i32 = 15, 0..=100;
        /// Added to that chance if the target has declared on this civ.
        senate_grudge: i32 = 25, 0..=100;
        /// The highest that the chance gets.
        senate_limit: i32 = 75, 0..=100;
    }
}

parameters! {
    /// What a government does to each tile that a city works.
    #[derive(Copy)]
    pub struct TileRule {
        /// Trade added to a tile that has some.
        trade: i32 = 0, 0..=50;
        /// Any yield above this loses 1.
        penalty_above: Option<i32> = None, 0..=255;
    }
}

parameters! {
    /// A form of government.
    pub struct Regime {
        /// The highest that any one of the tax, luxury and science rates can be.
        max_rate: i32 = 100, 50..=100;
        /// The science rate counts up to this.
        max_science_rate: i32 = 100, 0..=100;
        /// Scales science.
        science_percent: i32 = 100, 0..=1000;
        /// Revolutions pass through it. It has no taxes, research, building upkeep or celebrations.
        anarchy: bool = false;
        /// Units that each city supports for nothing.
        free_units: i32 = 3, 0..=1000;
        /// More such units for each citizen.
        free_units_per_citizen: i32 = 0, 0..=100;
        /// Food that a settler takes from its city each turn.
        settler_food: i32 = 0, 0..=100;
        /// Unhappy citizens that each unit in a city keeps content.
        martial_law: i32 = 0, 0..=100;
        /// Most units that count for that.
        martial_law_units: i32 = 3, 0..=100;
        /// Citizens that each unit in the field makes unhappy in its home city.
        field_unhappy: i32 = 0, 0..=100;
        /// Units that each city can have in the field before that.
        free_field_units: i32 = 0, 0..=100;
        /// Divides corruption and waste; at 0 there is none.
        corruption_divisor: i32 = 0, 0..=1000;
        /// Divides waste further.
        waste_divisor: i32 = 1, 1..=1000;
        /// Every city counts as this far from the capital.
        fixed_distance: Option<i32> = None, 0..=1000;
        /// Cities count as farther from the capital by the difficulty's `despot_distance`.
        despotic: bool = false;
        /// Scales the difficulty's `empire_size`; at 0 no empire is too large.
        empire_size_percent: i32 = 0, 0..=10000;
        /// Nobody is unhappy.
        always_content: bool = false;
        /// Above 0, a building that makes citizens content has no upkeep and pays this gold for each.
        tithe: i32 = 0, 0..=100;
        /// A city that goes on celebrating grows by one each turn.
        celebration_growth: bool = false;
        /// Share of plots on which a senate votes.
        senate_percent: i32 = 0, 0..=100;
        /// It falls once one city has been in disorder for this many turns running; 0 is never.
        topple_turns: i32 = 0, 0..=1000;
        tiles: TileRule = TileRule::default();
        celebrating_tiles: TileRule = TileRule::default();
    }
}

/// How a civ splits its trade, in percent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rates {
    pub tax: i32,
    pub luxury: i32,
    pub science: i32,
}

/// What a civ holds against the one that it means to attack, as its senate hears it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grounds {
    /// Wars that the target has declared on anyone.
    pub declarations: i32,
    pub declared_on_us: bool,
    /// What the civ's wonders add, in place of a smaller grudge.
    pub mandate: i32,
}

impl Regime {
    /// The allowed rates that come nearest to this luxury and this tax.
    pub fn rates(&self, luxury: i32, tax: i32) -> Rates {
        let luxury = luxury.min(self.max_rate);
        let (left, most_science) = (100 - luxury, self.max_rate.min(self.max_science_rate));
        let tax = tax.max(left - most_science).min(self.max_rate).min(left);
        Rates { tax, luxury, science: (left - tax).min(most_science) }
    }

    /// The units that cost a city of `size` shields, out of those that it supports.
    pub fn paid_units(&self, units: i32, size: i32) -> i32 {
        (units - self.free_units - self.free_units_per_citizen * size).max(0)
    }

    /// Citizens that a city's units in the field make unhappy. `relief` comes off for each unit.
    pub fn war_unhappy(&self, afield: i32, relief: i32) -> i32 {
        (afield - self.free_field_units).max(0) * (self.field_unhappy - relief).max(0)
    }

    /// Content citizens that the size of its empire costs the civ's city at `place`, from 0.
    ///
    /// Past the limit one city after another loses one, the newest first, until at twice the limit
    /// all have; and so on.
    pub fn overreach(&self, empire_size: i32, cities: i32, place: i32) -> i32 {
        let limit = (empire_size * self.empire_size_percent / 100).max(1);
        if self.empire_size_percent == 0 || cities <= limit {
            return 0;
        }
        let in_all = i64::from(cities - limit) * i64::from(cities) / i64::from(limit);
        ((in_all + i64::from(place)) / i64::from(cities)) as i32
    }
}

impl GoverningRules {
    /// The distance that corruption goes by, for a city `tiles` from its civ's palace, if any.
    pub fn distance(&self, regime: &Regime, tiles: Option<i32>, despot_distance: i32) -> i32 {
        let counted =
            |tiles: i32| tiles + i32::from(regime.despotic && tiles > 0) * despot_distance;
        let distance = regime.fixed_distance.or(tiles.map(counted));
        distance.map_or(self.corruption_distance, |it| it.min(self.corruption_distance))
    }

    /// The trade that a city loses, after its buildings have cut `cut_percent` of the loss.
    pub fn corruption(&self, regime: &Regime, trade: i32, distance: i32, cut_percent: i32) -> i32 {
        if regime.corruption_divisor == 0 {
            return 0;
        }
        let lost = i64::from(trade) * i64::from(distance * self.corruption_per_tile)
            / i64::from(100 * regime.corruption_divisor);
        (lost.min(trade.into()) * i64::from(100 - cut_percent) / 100) as i32
    }

    /// The same for shields.
    pub fn waste(&self, regime: &Regime, shields: i32, distance: i32, cut_percent: i32) -> i32 {
        let distance = distance.min(self.waste_distance);
        self.corruption(regime, shields, distance, cut_percent) / regime.waste_divisor
    }

    /// The turn on which the anarchy that begins on `turn` is over.
    pub fn anarchy_ends(&self, turn: i32) -> i32 {
        (turn / self.anarchy_cycle + 1) * self.anarchy_cycle
    }

    /// The chance in percent that a senate allows a war on any one turn.
    pub fn senate_assent(&self, grounds: Grounds) -> i32 {
        let grudge = i32::from(grounds.declared_on_us) * self.senate_grudge;
        let record = grounds.declarations.saturating_mul(self.senate_per_declaration);
        record.saturating_add(grudge.max(grounds.mandate)).min(self.senate_limit)
    }
}
