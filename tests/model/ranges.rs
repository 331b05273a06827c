//! Values at one end or the other of every range, mixed at random.

use casus::model::attitude::{
    Accounts, Acquaintance, AttitudeParams, Bonds, Counters, Mood, Threshold,
};
use casus::model::bribe::{BribeParams, Hire};
use casus::model::combat::{Abilities, CombatRules, Domain, Fighter, Site};
use casus::model::dealings::{DealingParams, Request};
use casus::model::memory::{Memories, Memory};
use casus::model::peace::{Feats, Might, PeaceParams, Policies, PolicyName, WarSuccess};
use casus::model::personality::Personality;
use casus::model::plotting::{PlottingParams, Rival, Setback, WarKind};
use casus::model::research::TechCosts;
use casus::model::strength::{Forces, MightRules, StrengthParams};
use casus::model::talks::Empire;
use casus::model::tribute::{Assets, TributeParams};
use casus::model::war_score::{Losses, WarScoreParams};
use proptest::prelude::*;
use proptest::test_runner::TestRng;

use crate::support::{POLICIES, Side, War};

pub const TURNS: i32 = 1_000_000;
pub const COUNT: i32 = 10_000;
pub const POWER: i64 = 1_000_000_000_000;

fn either<T>(rng: &mut TestRng, low: T, high: T) -> T {
    if rng.next_u32() & 1 == 0 { low } else { high }
}

pub trait Ends {
    fn ends(rng: &mut TestRng) -> Self;
}

pub fn extreme<T: Ends + std::fmt::Debug>() -> impl Strategy<Value = T> {
    Just(()).prop_perturb(|(), mut rng| T::ends(&mut rng))
}

/// Every field must be named, so a new parameter does not compile until it has its range here.
macro_rules! ends {
    ($type:ident { $($field:ident: $low:literal..=$high:expr,)* } $(and $($nested:ident),*)?) => {
        impl Ends for $type {
            fn ends(rng: &mut TestRng) -> Self {
                Self { $($field: either(rng, $low, $high),)* $($($nested: Ends::ends(rng),)*)? }
            }
        }
    };
}

// The declared ranges, repeated because the model alone has no schema to read them from.
ends! { CombatRules {
    veteran_percent: 1..=1000, promotion_percent: 1..=1000, max_promotions: 0..=20,
    highly_promoted: 1..=20, river_percent: 0..=1000, walls_percent: 1..=1000,
    fortress_percent: 1..=1000, fortified_percent: 1..=1000, anti_mounted_percent: 1..=1000,
    raider_percent: 1..=1000, paradrop_percent: 1..=1000, scramble_percent: 1..=1000,
    dogfight_percent: 1..=1000, helicopter_percent: 1..=1000, anti_air_percent: 1..=1000,
    anti_missile_percent: 1..=1000, coastal_defense_percent: 1..=1000,
    air_defense_percent: 1..=1000, missile_defense_percent: 1..=1000, port_firepower: 1..=10,
    steps_per_move: 1..=12,
} }
ends! { AttitudeParams {
    rivalry: -100..=100, peace_weight_match: -100..=100, underdogs: -100..=100,
    crowding_percent_per_tile: 0..=100, crowding_percent_limit: 0..=100, neighbour_percent: 0..=100,
    at_war: -100..=100, holy_city: -100..=100, resource_fade_cities: 1..=10_000,
    rival_pacts: -100..=100, fair_trade_value: 1..=1_000_000, enemy_trade_value: 1..=1_000_000,
    enemy_trade_divisor: 1..=1000, trade_limit: 0..=100, runaway: -100..=100,
    common_threat: -100..=100, furious: -100..=100, annoyed: -100..=100, pleased: -100..=100,
    friendly: -100..=100,
} }
ends! { Personality {
    base_attitude: -100..=100, base_peace_weight: 0..=100, peace_weight_rand: 0..=100,
    warmonger_respect: -100..=100, worse_rank_difference_attitude_change: -100..=100,
    better_rank_difference_attitude_change: -100..=100, close_borders_attitude_change: -100..=100,
    at_peace_attitude_divisor: 1..=10_000, at_peace_attitude_change_limit: 0..=100,
    share_war_attitude_change: -100..=100, share_war_attitude_divisor: 1..=10_000,
    share_war_attitude_change_limit: 0..=100, lost_war_attitude_change: -100..=100,
    at_war_attitude_divisor: -10_000..=-1, at_war_attitude_change_limit: 0..=100,
    same_religion_attitude_change: -100..=100, same_religion_attitude_divisor: 1..=10_000,
    same_religion_attitude_change_limit: 0..=100, different_religion_attitude_change: -100..=100,
    different_religion_attitude_divisor: -10_000..=-1,
    different_religion_attitude_change_limit: -100..=0, bonus_trade_attitude_divisor: 1..=10_000,
    bonus_trade_attitude_change_limit: 0..=100, open_borders_attitude_divisor: 1..=10_000,
    open_borders_attitude_change_limit: 0..=100, defensive_pact_attitude_divisor: 1..=10_000,
    defensive_pact_attitude_change_limit: 0..=100, favorite_civic_attitude_change: -100..=100,
    favorite_civic_attitude_divisor: 1..=10_000, favorite_civic_attitude_change_limit: 0..=100,
    memory_attitude_percent_declared_war: -10_000..=10_000,
    memory_decay_declared_war: 0..=1_000_000,
    memory_attitude_percent_declared_war_on_friend: -10_000..=10_000,
    memory_decay_declared_war_on_friend: 0..=1_000_000,
    memory_attitude_percent_hired_war_ally: -10_000..=10_000,
    memory_decay_hired_war_ally: 0..=1_000_000,
    memory_attitude_percent_razed_city: -10_000..=10_000, memory_decay_razed_city: 0..=1_000_000,
    memory_attitude_percent_nuked_us: -10_000..=10_000, memory_decay_nuked_us: 0..=1_000_000,
    memory_attitude_percent_give_help: -10_000..=10_000, memory_decay_give_help: 0..=1_000_000,
    memory_attitude_percent_refused_help: -10_000..=10_000,
    memory_decay_refused_help: 0..=1_000_000,
    memory_attitude_percent_accept_demand: -10_000..=10_000,
    memory_decay_accept_demand: 0..=1_000_000,
    memory_attitude_percent_rejected_demand: -10_000..=10_000,
    memory_decay_rejected_demand: 0..=1_000_000,
    memory_attitude_percent_made_demand: -10_000..=10_000, memory_decay_made_demand: 0..=1_000_000,
    memory_attitude_percent_made_demand_recent: -10_000..=10_000,
    memory_decay_made_demand_recent: 0..=1_000_000,
    memory_attitude_percent_accepted_join_war: -10_000..=10_000,
    memory_decay_accepted_join_war: 0..=1_000_000,
    memory_attitude_percent_denied_join_war: -10_000..=10_000,
    memory_decay_denied_join_war: 0..=1_000_000, max_war_rand: 0..=1_000_000,
    limited_war_rand: 0..=1_000_000, dogpile_war_rand: 0..=1_000_000, no_war_prob_furious: 0..=100,
    no_war_prob_annoyed: 0..=100, no_war_prob_cautious: 0..=100, no_war_prob_pleased: 0..=100,
    no_war_prob_friendly: 0..=100, max_war_nearby_power_ratio: 0..=10_000,
    max_war_distant_power_ratio: 0..=10_000, limited_war_power_ratio: 0..=10_000,
    max_war_min_adjacent_land_percent: 0..=100, refuse_to_talk_war_threshold: 0..=10_000,
    contact_rand_peace_treaty: 0..=1_000_000, make_peace_rand: 0..=1_000_000,
    declare_war_trade_rand: 0..=1_000_000, contact_rand_demand_tribute: 0..=1_000_000,
    contact_delay_demand_tribute: 0..=10_000, demand_rebuked_sneak_prob: 0..=100,
    demand_rebuked_war_prob: 0..=100, contact_rand_ask_for_help: 0..=1_000_000,
    contact_delay_ask_for_help: 0..=10_000, contact_rand_join_war: 0..=1_000_000,
    contact_delay_join_war: 0..=10_000, contact_rand_open_borders: 0..=1_000_000,
    contact_delay_open_borders: 0..=10_000, contact_rand_defensive_pact: 0..=1_000_000,
    contact_delay_defensive_pact: 0..=10_000, build_unit_prob: 0..=100,
    base_attack_odds_change: -100..=100, flavor_military: 0..=100,
} and
    favorite_government, declare_war_refuse_attitude_threshold,
    declare_war_them_refuse_attitude_threshold, demand_tribute_attitude_threshold,
    no_give_help_attitude_threshold, open_borders_refuse_attitude_threshold,
    defensive_pact_refuse_attitude_threshold
}
ends! { DealingParams {
    resource_rand: 0..=1_000_000, resource_price: 0..=100_000, resource_turns: 1..=10_000,
    tech_rand: 0..=1_000_000, ally_tech_rand: 0..=1_000_000, tech_known_percent: 0..=100,
    danger_percent: 0..=100_000, unit_gift_rand: 0..=1_000_000, gift_units: 1..=1000,
    accept_percent: 0..=10_000, demand_gold_percent: 0..=100, demands_remembered: 0..=10_000,
    defiance_percent: 0..=100_000, allowance_per_turn: 0..=100_000, allowance_turns: 0..=10_000,
    allowance_neighbour_percent: 0..=10_000, allowance_padding: 1..=100_000,
    ally_war_rand: 0..=1_000_000, runaway_pact_bands: 0..=5,
} and luxury_threshold, strategic_threshold, tech_threshold }
ends! { BribeParams {
    neighbour_power_percent: 0..=1000, target_city: 0..=10_000, target_citizen: 0..=10_000,
    furious_percent: 0..=10_000, annoyed_percent: 0..=10_000, cautious_percent: 0..=10_000,
    pleased_percent: 0..=10_000, friendly_percent: 0..=10_000, risk_percent: 0..=10_000,
    distant_percent: 0..=10_000, bystander_percent: 0..=10_000, comrade_percent: 0..=10_000,
    success_padding: 1..=10_000, own_city: 0..=10_000, own_citizen: 0..=10_000,
    discount_percent: 0..=50, discount_limit_percent: 0..=50, target_missile: 0..=100_000,
    own_missile: 0..=100_000, at_peace_percent: 0..=10_000, ally_city: 0..=10_000,
    ally_citizen: 0..=10_000, first_turn_percent: 0..=10_000, last_turn_percent: 0..=10_000,
    accept_percent: 0..=1000, worthy_percent: 0..=100_000, techs: 0..=256, eager_turns: 1..=10_000,
    dogpile_turns: 0..=10_000, urgent_turns: 1..=10_000,
} }
ends! { PlottingParams {
    offensive_types: 0..=256, army_odds_percent: 0..=10_000, neighbour_tiles: 0..=10_000,
    total_war_discount_percent: 1..=1000, dogpile_lead_percent: 1..=10_000,
    always_count_enemies: false..=true, limited_no_war_shift: -100..=100,
    dogpile_no_war_shift: -100..=100, border_weight: 0..=1000, capital_weight: 0..=10_000,
    city_weight: 0..=10_000, city_range: 0..=100, dislike_percent: 1..=1000,
    total_preparation_turns: 0..=10_000, limited_preparation_turns: 0..=10_000,
    give_up_turns: 1..=10_000, leave_alone_turns: 0..=10_000,
    leave_alone_growth_percent: 0..=10_000, domination_odds_percent: 100..=100_000,
    domination_no_war_percent: 0..=100,
} }
ends! { TechCosts {
    base: 1..=10_000, mature_techs: 1..=256, turns_per_tech: 1..=10_000, ahead_limit: 0..=10_000,
    ramp_percent: 0..=1000, percent: 1..=10_000,
} }
ends! { MightRules {
    unit_percent: 0..=10_000, city_base: 0..=10_000, city_per_citizen: 0..=10_000,
    city_walls_percent: 0..=1000, city_hit_points: 1..=200, city_damage_per_attack: 0..=200,
    city_recovery: 0..=200, far_distance: 0..=1000, rough_land_percent: 0..=100,
} }
ends! { StrengthParams {
    unit_strength_percent: 0..=10_000, per_unit: 0..=10_000, per_elite_unit: 0..=10_000,
    far_percent: 0..=1000, rough_percent: 0..=1000,
} }
ends! { TributeParams {
    base: 0..=1_000_000, per_invader: 0..=1_000_000, luxury: 1..=1_000_000, city: 1..=1_000_000,
    citizen: 0..=1_000_000, accept_percent: 0..=100,
} }
ends! { WarScoreParams {
    city: 0..=1_000_000, citizen: 0..=1_000_000, capital_percent: 0..=10_000,
    unit_percent: 0..=10_000, gold: 0..=10_000, per_turn: 0..=1_000_000,
    higher_side_extra_per_turn: 0..=1_000_000, outgunned: 0..=1_000_000,
    outgunned_margin_percent: 0..=1000, domination_start: -1_000_000..=1_000_000,
} }
ends! { PeaceParams {
    consider: 0..=100_000_000, seek: 0..=100_000_000, cede: 0..=100_000_000,
    hysteresis: 0..=100_000_000, declarer_refusal_percent: 0..=10_000, stalemate_turns: 0..=10_000,
    unfought_stalemate_turns: 1..=10_000, exhaustion_turns: 0..=10_000,
} and policy, policies }
ends! { Policies {} and might, war_success }
ends! { Might {
    sue_percent: 0..=10_000, refuse_percent: 0..=100_000, offer_percent: 0..=1000,
    hysteresis_percent: 0..=100,
} }
ends! { WarSuccess {
    attack: 0..=1000, defence: 0..=1000, city: 0..=1000, nuclear_strike: 0..=1000,
    base: 0..=100_000, per_city: 0..=1000, per_citizen: 0..=1000, per_success: 0..=1000,
    power_padding: 1..=100_000, lead_percent: 0..=10_000, leading_percent: 0..=1000,
    total_percent: 0..=1000, dogpile_percent: 0..=1000, beaten_percent: 1..=10_000,
    least_refusal_percent: 0..=100, treaty_age: 0..=10_000, accept_percent: 0..=100,
    hysteresis_percent: 0..=100, dogpile_age: 0..=10_000, walk_away_age: 0..=10_000,
    total_walk_away_age: 0..=10_000, even_percent: 0..=100,
} }
ends! { Empire {
    power: 0..=1_000_000_000_000, allies_power: 0..=1_000_000_000_000, cities: 0..=1_000_000,
    population: 0..=100_000_000, land: 0..=1_000_000, gold: 0..=1_000_000_000_000, wars: 0..=1000,
} }
ends! { Feats {
    attacks_won: 0..=1_000_000, defences_won: 0..=1_000_000, nuclear_strikes: 0..=1_000_000,
} }
ends! { Losses {
    cities: 0..=10_000, citizens: 0..=1_000_000, capitals: 0..=10_000,
    capital_citizens: 0..=1_000_000, unit_cost: 0..=100_000_000, gold: 0..=100_000_000,
} }

// What the world feeds the model: the limits of a scenario, or more than a game can reach.
ends! { Abilities {
    mounted: false..=true, anti_mounted: false..=true, ignores_walls: false..=true,
    raider: false..=true, amphibious: false..=true, anti_air: false..=true,
    submarine: false..=true, fighter: false..=true, helicopter: false..=true,
    missile: false..=true, nuclear: false..=true,
} and domain }
ends! { Fighter {
    attack: 0..=1000, defense: 0..=1000, hit_points: 1..=1000, max_hit_points: 1000..=1000,
    firepower: 1..=1000, promotions: 0..=20, fortified: false..=true, steps_left: 1..=600,
    paradropped: false..=true, aboard: false..=false,
} and abilities }
ends! { Site {
    terrain_percent: 1..=1000, river: false..=true, walls: false..=true, fortress: false..=true,
    water: false..=true, city: false..=true, coastal_defense: false..=true,
    air_defense: false..=true, missile_defense: false..=true,
} }
ends! { Bonds {
    resources: 0..=256, open_borders: false..=true, pact: false..=true, common_enemy: false..=true,
    favorite_government: false..=true, their_cities: 0..=COUNT,
} and same_religion }
ends! { Counters {
    same_religion: 0..=TURNS, different_religion: 0..=TURNS, resources: 0..=256 * TURNS,
    open_borders: 0..=TURNS, pact: 0..=TURNS, shared_war: 0..=TURNS, favorite_government: 0..=TURNS,
} }
ends! { Accounts { given: 0..=POWER, given_to_enemy: 0..=POWER, traded_with_enemy: 0..=POWER, } }
ends! { Acquaintance {
    own_peace_weight: 0..=200, their_peace_weight: 0..=200, their_warmonger_respect: -100..=100,
    renown: -100..=100, own_rank: 0..=63, their_rank: 0..=63, civs: 64..=64, civs_alive: 2..=64,
    crowding_tiles: 0..=1_000_000, neighbour: false..=true, turns_known: 0..=TURNS,
    turns: 0..=TURNS, at_war: false..=true, losing: false..=true, holds_holy_city: false..=true,
    their_pacts: 0..=63, they_run_away: false..=true, common_threat: false..=true,
    history: -100..=100,
} and bonds, counters, accounts, memories }
ends! { Side {
    pursues_domination: false..=true, era_percent: 0..=10_000, invaders: 0..=COUNT,
} and leader, war_score, peace, strength, tribute, losses, forces, feats, empire, luck, assets }

ends! { War { turns: 0..=TURNS, turns_since_capture: 0..=TURNS, } and
    sides, kind, turns_since_fighting
}
ends! { Request {
    turn: 0..=TURNS, asked_recently: false..=true, own_power: 0..=POWER, askers_power: 0..=POWER,
    neighbour: false..=true, given: 0..=POWER,
} and mood }
ends! { Hire {
    neighbour: false..=true, own_missiles: 0..=COUNT, target_missiles: 0..=COUNT,
    ally_cities: 0..=1_000_000, ally_citizens: 0..=100_000_000, turn: 0..=TURNS,
    last_turn: 1..=10_000,
} and hireling, briber, target, mood_to_briber, mood_to_target, briber_success }

impl Ends for [Side; 2] {
    fn ends(rng: &mut TestRng) -> Self {
        [Side::ends(rng), Side::ends(rng)]
    }
}

/// For a type with no range: any of these values.
macro_rules! one_of {
    ($($type:ty: $values:expr;)*) => {$(
        impl Ends for $type {
            fn ends(rng: &mut TestRng) -> Self {
                let values = $values;
                values[rng.next_u32() as usize % values.len()].clone()
            }
        }
    )*};
}

one_of! {
    Domain: [Domain::Land, Domain::Sea, Domain::Air];
    Mood: [Mood::Furious, Mood::Friendly];
    Threshold: [Threshold::Never, Threshold::Friendly];
    PolicyName: POLICIES;
    WarKind: WarKind::ALL;
    Option<bool>: [None, Some(false), Some(true)];
    Option<i64>: [None, Some(0), Some(POWER)];
    Option<i32>: [None, Some(0), Some(TURNS)];
    Option<String>: [None, Some("monarchy".to_owned())];
    [u32; 2]: [[0, 0], [0, u32::MAX], [u32::MAX, 0], [u32::MAX; 2]];
}

impl Ends for Memories {
    fn ends(rng: &mut TestRng) -> Self {
        let mut memories = Self::default();
        Memory::ALL.into_iter().for_each(|kind| memories[kind] = either(rng, 0, COUNT));
        memories
    }
}

impl Ends for Forces {
    fn ends(rng: &mut TestRng) -> Self {
        let (rules, unit) = (MightRules::ends(rng), Fighter::ends(rng));
        let strength =
            rules.unit_strength(unit.attack, unit.defense, unit.firepower, unit.hit_points);
        let city = rules.city_strength(200, either(rng, false, true), either(rng, 0, 10_000));
        let [units, cities, offense_bonus_percent, defense_bonus_percent] =
            [(); 4].map(|()| either(rng, 0, COUNT));
        let [far, rough, elite] = [(); 3].map(|()| either(rng, false, true));
        let mut forces =
            Forces { far, rough, offense_bonus_percent, defense_bonus_percent, ..Self::default() };
        (0..units).for_each(|_| forces.add_unit(strength, elite));
        (0..cities).for_each(|_| forces.add_city(city, rules.city_hit_points));
        forces
    }
}

impl Ends for Assets {
    fn ends(rng: &mut TestRng) -> Self {
        let city_sizes = either(rng, vec![], vec![1, 200, 1, 200]);
        let tech_values = either(rng, vec![], vec![1, POWER]);
        Self { gold: either(rng, 0, POWER), luxuries: either(rng, 0, 256), city_sizes, tech_values }
    }
}

impl Ends for Rival {
    fn ends(rng: &mut TestRng) -> Self {
        let [power, own_power, their_power] = [(); 3].map(|()| either(rng, 0, POWER));
        Self {
            mood: either(rng, Mood::Furious, Mood::Friendly),
            under_treaty: false,
            allied: false,
            allies_power: either(rng, 0, POWER),
            helpers_power: either(rng, 0, POWER),
            setback: either(rng, None, Some(Setback { turn: TURNS, own_power, their_power })),
            power,
            enemies_power: either(rng, None, Some(POWER)),
            border_tiles: either(rng, 0, 1_000_000),
            capital_nearness_percent: either(rng, 0, 100),
            closeness: COUNT * PlottingParams::ends(rng).closeness(either(rng, 1, 2000)),
        }
    }
}
