//! The parameters that belong to a civ. They layer as default, leader, strategy, seat.

use super::arms::{ArsenalParams, MissileParams, NavyParams};
use super::plan::{BudgetParams, Plan};
use crate::model::attitude::AttitudeParams;
use crate::model::bribe::BribeParams;
use crate::model::dealings::DealingParams;
use crate::model::parameters::parameters;
use crate::model::peace::PeaceParams;
use crate::model::personality::Personality;
use crate::model::plotting::PlottingParams;
use crate::model::strength::StrengthParams;
use crate::model::tribute::TributeParams;
use crate::model::war_score::WarScoreParams;

parameters! {
    /// Everything that one civ can have its own value for.
    pub struct AiParams {
        /// Its strategy. The seed deals several out evenly among the civs.
        strategy: Vec<String> = Vec::new();
        /// Its difficulty level, which `handicap` adds to.
        difficulty: Option<String> = None;
        #[serde(flatten)]
        personality: Personality = Personality::default();
        attitude: AttitudeParams = AttitudeParams::default();
        plotting: PlottingParams = PlottingParams::default();
        dealings: DealingParams = DealingParams::default();
        bribes: BribeParams = BribeParams::default();
        war_score: WarScoreParams = WarScoreParams::default();
        peace: PeaceParams = PeaceParams::default();
        strength: StrengthParams = StrengthParams::default();
        tribute: TributeParams = TributeParams::default();
        army: ArmyParams = ArmyParams::default();
        arsenal: ArsenalParams = ArsenalParams::default();
        navy: NavyParams = NavyParams::default();
        missiles: MissileParams = MissileParams::default();
        economy: EconomyParams = EconomyParams::default();
        budget: BudgetParams = BudgetParams::default();
        plan: Plan = Plan::default();
        handicap: Handicap = Handicap::default();
    }
}

parameters! {
    /// How a civ raises and leads its army.
    pub struct ArmyParams {
        /// Defenders wanted in an inland city.
        garrison: i32 = 1, 0..=100;
        /// Defenders wanted in a frontier city.
        frontier_garrison: i32 = 2, 0..=100;
        /// Defenders wanted in a city that an enemy army nears.
        threatened_garrison: i32 = 3, 0..=100;
        /// Most units that a city keeps for martial law, where that saves entertainers.
        police_garrison: i32 = 2, 0..=100;
        /// Tiles from which an enemy army threatens the city that it marches on.
        threat_range: i32 = 4, 0..=100;
        /// A unit below this share of the best one's worth is replaced as a defender, or kept from marching.
        outdated_percent: i32 = 60, 0..=100;
        /// Offensive units kept in peace for each hundred cities and point of `build_unit_prob`.
        peace_size: i32 = 4, 0..=1000;
        /// Chance in percent that a city builds for the army while plotting or at war.
        war_unit_prob: i32 = 85, 0..=100;
        /// On the eve of war, a city drops a building that has less than this share of its cost.
        mobilise_percent: i32 = 50, 0..=100;
        /// Share of the units built for the army that are the second-best offensive type.
        second_choice_percent: i32 = 30, 0..=100;
        /// A city builds no more for the army once units take this share of its shields.
        upkeep_limit_percent: i32 = 50, 0..=100;
        /// Fewest units that set out against a city.
        min_stack: i32 = 4, 1..=1000;
        /// Most spare units that it calls to the city where its army gathers.
        rally_limit: i32 = 40, 1..=100000;
        /// Damage that an army must promise before it sets out, as a share of the garrison's health.
        launch_cover_percent: i32 = 170, 0..=10000;
        /// The same, for the units beside a city to storm it.
        storm_cover_percent: i32 = 80, 0..=10000;
        /// Units in one column. A column that loses one defence in the open dies whole.
        column_size: i32 = 2, 1..=1000;
        /// Most units that it lets gather on one tile in the open.
        tile_limit: i32 = 4, 1..=1000;
        /// Share of its health that a unit needs to set out.
        fit_percent: i32 = 70, 0..=100;
        /// Turns that a column waits beside a city, or with its way barred, before it gives up.
        patience_turns: i32 = 5, 1..=1000;
        /// Turns after which an army that has not set out looks afresh for an objective or a way.
        retarget_turns: i32 = 8, 1..=1000;
        /// How many of the nearest enemy cities it weighs as objectives.
        objectives_weighed: i32 = 6, 1..=1000;
        /// Tiles of extra march that it accepts for an objective that costs one attacker less.
        tiles_per_attacker: i32 = 1, 0..=1000;
        /// Chance in percent that a lone attack needs; less against a stack that would die whole.
        attack_odds: i32 = 55, 0..=100;
        /// The least chance that it accepts, however much would die.
        min_attack_odds: i32 = 27, 0..=100;
        /// Chance in percent that an attack by a city's last defender needs.
        sortie_odds: i32 = 90, 0..=100;
        /// Tiles from which a city sends its spare units to a threatened one.
        relief_range: i32 = 10, 0..=1000;
        /// Tiles from which a city sends its spare units against an invader.
        intercept_range: i32 = 3, 0..=100;
    }
}

parameters! {
    /// How a civ settles, works its land, builds and researches.
    pub struct EconomyParams {
        /// Worth of one food when a city picks tiles and improvements.
        food_weight: i32 = 5, 0..=100;
        /// Worth of one shield.
        shield_weight: i32 = 4, 0..=100;
        /// Worth of one trade.
        trade_weight: i32 = 2, 0..=100;
        /// Most settlers that it has on the way or being built.
        settlers: i32 = 4, 0..=1000;
        /// Fewest tiles that it leaves between a new city and any other, if the rules allow fewer.
        city_spacing: i32 = 4, 2..=10;
        /// Tiles from a city within which it looks for a site.
        settle_range: i32 = 8, 1..=50;
        /// Site value that each tile of travel costs.
        settle_distance_cost: i32 = 8, 0..=1000;
        /// Least value of a site: the weighted food, shields and trade of its 21 tiles.
        min_site_value: i32 = 40, 1..=10000;
        /// Turns after which a city that found no site or no way to it looks again.
        settle_retry_turns: i32 = 40, 1..=10000;
        /// Chance in percent that a city at peace starts a wonder, if it can finish in time.
        wonder_prob: i32 = 30, 0..=100;
        /// Most turns that a wonder may take.
        wonder_turns: i32 = 40, 0..=10000;
        /// Appeal of a tech for each point of its `ai_value`.
        tech_value_appeal: i32 = 10, 0..=1000;
        /// A draw below this is added to a tech's appeal.
        research_noise: i32 = 40, 0..=10000;
        /// Appeal that each point of `flavor_military` adds to a military tech.
        military_tech_appeal: i32 = 2, 0..=1000;
        /// Appeal that each point adds to a tech on the way to the means for war.
        means_tech_appeal: i32 = 10, 0..=1000;
    }
}

parameters! {
    /// A civ's advantage or burden.
    pub struct Handicap {
        /// Scales the shields that its cities have left after upkeep.
        production_percent: i32 = 100, 0..=1000;
        /// Scales its science.
        science_percent: i32 = 100, 0..=1000;
        /// More citizens in each of its cities that are content unaided, or fewer if negative.
        content_citizens: i32 = 0, -200..=200;
        /// Specials that are put around its capital, such as `Whales,Whales`, while there is room.
        start_specials: Vec<String> = Vec::new();
    }
}
