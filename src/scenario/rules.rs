//! The parameters of the world that feeds the wars. Every civ shares them.

use crate::model::parameters::parameters;

parameters! {
    /// Switches that change the pace of a whole game.
    pub struct RuleOptions {
        /// Every land unit has twice its moves.
        double_moves: bool = false;
        /// Every terrain and special yields twice its food, shields and trade, before improvements.
        double_production: bool = false;
    }
}

parameters! {
    /// Recovery after a turn of rest, as a share of full health.
    pub struct HealingRules {
        /// Healing in the open.
        open_percent: i32 = 10, 0..=100;
        /// Healing in a fortress.
        fortress_percent: i32 = 20, 0..=100;
        /// Extra healing of a land unit near an own city; twice this if the city heals.
        near_city_percent: i32 = 10, 0..=100;
        /// Tiles that count as near.
        near_city_range: i32 = 3, 0..=20;
        /// Healing of a land unit inside a city; a city that heals restores it in full.
        city_percent: i32 = 40, 0..=100;
        /// The same for a ship or an aircraft, which a dockyard or an airfield restores.
        craft_percent: i32 = 20, 0..=100;
    }
}

parameters! {
    /// The dangers of sea and air.
    pub struct HazardRules {
        /// Chance in percent that a coastal ship sinks on ending a turn away from land.
        sink_percent: i32 = 50, 0..=100;
        /// Share of full health that a helicopter loses by flying and not landing.
        helicopter_wear_percent: i32 = 10, 0..=100;
        /// Fewest moves that wounds leave a ship.
        wounded_ship_moves: i32 = 2, 1..=50;
    }
}

parameters! {
    /// What a nuclear missile does.
    pub struct NuclearRules {
        /// Tiles from its target within which every unit dies.
        radius: i32 = 1, 0..=5;
        /// Share of its citizens, rounded down, that a city there loses.
        citizens_percent: i32 = 50, 0..=99;
        /// Chance in percent that it destroys a mine or irrigation. A fortress always goes.
        ruin_percent: i32 = 50, 0..=100;
        /// Tiles from its target within which another civ's `missile_defense` stops it.
        defense_range: i32 = 3, 0..=20;
    }
}

parameters! {
    /// What pillage and conquest do.
    pub struct CaptureRules {
        /// Gold that pillaging one improvement takes from its owner.
        pillage_gold: i32 = 10, 0..=100000;
        /// Scales plunder, which is the city's share of its owner's gold by population.
        plunder_percent: i32 = 100, 0..=100;
        /// Whether a city with no walls loses a citizen with each defender.
        defenders_cost_citizens: bool = true;
        /// Whether a city of size 1 survives capture.
        spare_smallest: bool = true;
        /// Whether the captor learns one tech that the victim knows.
        takes_tech: bool = true;
        /// Scales the number of partisans that rise.
        partisans_percent: i32 = 100, 0..=1000;
    }
}

parameters! {
    /// How cities grow, produce and pay.
    pub struct CityRules {
        /// Fewest tiles that any civ may leave between a new city and another. Each leaves its `economy.city_spacing` if that is more.
        min_distance: i32 = 3, 2..=10;
        /// What food counts for in a site's value, where shields and trade count 1.
        site_food_weight: i32 = 2, 0..=10;
        /// Size at which a city's borders widen from two tiles to three.
        wide_borders_size: i32 = 4, 1..=100;
        /// Tiles from a foreign city within which a city is on the frontier.
        frontier_distance: i32 = 6, 0..=100;
        /// Food that a citizen eats.
        food_per_citizen: i32 = 2, 0..=100;
        /// Food to grow, for each citizen and one more.
        food_to_grow: i32 = 10, 1..=1000;
        /// Largest size with no building that lifts the limit.
        size_limit: i32 = 8, 1..=100;
        /// Fewest shields that a city's own tile yields.
        centre_shields: i32 = 1, 0..=100;
        /// Trade that a river adds to a tile.
        river_trade: i32 = 1, 0..=100;
        /// Bonus to taxes and science for each kind of luxury that a civ has.
        luxury_trade_percent: i32 = 5, 0..=1000;
        /// Shields a turn for each unit beyond those that the government makes free.
        unit_upkeep: i32 = 1, 0..=100;
        /// Share of its shields that a city loses by switching among units, buildings and wonders.
        switch_loss_percent: i32 = 50, 0..=100;
        /// Gold for each missing shield when buying.
        buy_gold_per_shield: i32 = 2, 0..=1000;
        /// Multiplies the price of a wonder.
        buy_wonder_percent: i32 = 200, 0..=10000;
        /// Buying a unit also costs the square of the missing shields over this.
        buy_unit_divisor: i32 = 20, 1..=10000;
        /// Multiplies the price when the city has no shields at all.
        empty_box_percent: i32 = 200, 0..=1000;
        /// Gold for each hundred shields of a building that is sold to pay upkeep.
        sale_gold_percent: i32 = 100, 0..=1000;
        /// Shields that an idle city turns into gold before it looks for work again.
        idle_shields: i32 = 30, 1..=10000;
        /// Gold that it gets for each hundred of them.
        idle_gold_percent: i32 = 50, 0..=1000;
    }
}

parameters! {
    /// Each city improves the tiles that it works, one job at a time.
    pub struct WorksRules {
        /// Turns of work in a road, for each point of the terrain's move cost.
        road_turns: i32 = 2, 1..=1000;
        /// Turns of work in a fortress.
        fortress_turns: i32 = 5, 1..=1000;
        /// Scales the turns that every job takes.
        time_percent: i32 = 150, 1..=10000;
    }
}

parameters! {
    /// How civs are measured: by power for plots, and by score for rank and victory.
    pub struct RatingRules {
        /// Power for each hundred citizens, beside that of units, buildings and techs.
        power_per_hundred_citizens: i32 = 50, 0..=100000;
        /// Score for each citizen.
        score_per_citizen: i32 = 4, 0..=10000;
        /// Score for each land tile.
        score_per_tile: i32 = 1, 0..=10000;
        /// Score for each tech.
        score_per_tech: i32 = 6, 0..=10000;
        /// Score for each wonder.
        score_per_wonder: i32 = 20, 0..=10000;
    }
}

parameters! {
    /// How religions spread, and which one a civ adopts.
    pub struct ReligionRules {
        /// A city with no religion looks for one nearby on one turn in this many; 0 is never.
        spread_rand: i32 = 12, 0..=1000000;
        /// Tiles from which a city spreads its religion.
        range: i32 = 10, 0..=1000;
        /// The same for a holy city.
        holy_city_range: i32 = 20, 0..=1000;
        /// Scales those for a foreign city, unless the borders are open.
        closed_borders_percent: i32 = 70, 0..=1000;
        /// Any city but a holy one takes its civ's religion on one turn in this many; 0 is never.
        conversion_rand: i32 = 40, 0..=1000000;
        /// Turns between a civ's choices of the religion that has most of its citizens.
        review_turns: i32 = 5, 1..=10000;
        /// Scales the citizens of the religion that it has.
        loyalty_percent: i32 = 150, 0..=10000;
        /// Scales those of a religion whose holy city it holds.
        holy_city_percent: i32 = 200, 0..=10000;
    }
}

parameters! {
    /// When a civ is so far ahead that the others, if there are two or more, team up against it.
    pub struct RunawayRules {
        /// It becomes the runaway leader at over this share of the second-best score.
        lead_percent: i32 = 140, 100..=100000;
        /// It stays so until its lead is this many percentage points less.
        hysteresis_percent: i32 = 15, 0..=100000;
        /// No civ counts as one before this turn.
        first_turn: i32 = 80, 0..=10000;
    }
}
