//! The result tables and their columns.

use serde::{Deserialize, Serialize};

use super::columns::tables;

tables! {
    GameRow in "games" {
        seed: u64,
        turns: i32,
        winner: String,
        victory: String,
        wars: u32,
        battles: u32,
        cities_captured: u32,
        city_turns: u64,
        unit_turns: u64,
        hash: String,
        plots: u32,
        cities_destroyed: u32,
        disorder_turns: u64,
        cities_founded_overseas: u32,
        landings: u32,
        cities_captured_from_sea: u32,
        sea_battles: u32,
        air_battles: u32,
        missile_battles: u32,
        paradrops: u32,
        nuclear_strikes: u32,
        resource_deals: u32,
        tech_trades: u32,
        unit_gifts: u32,
        open_borders: u32,
        pacts: u32,
        demands: u32,
        demands_refused: u32,
        bribes: u32,
        script_done: u32,
        script_short: u32,
        script_failed: u32,
        seats: usize,
    }

    CivRow in "civs" {
        seed: u64,
        seat: usize,
        leader: String,
        won: bool,
        score: i64,
        eliminated_turn: Option<i32>,
        wars_declared: u32,
        wars_suffered: u32,
        tribute_paid: i64,
        tribute_received: i64,
        plots: u32,
        cities_captured: u32,
        cities: i32,
        population: i32,
        techs: i32,
        strategy: Option<String>,
        difficulty: Option<String>,
        start_value: i32,
        start_specials: usize,
        start_special_names: Option<String>,
        government: String,
        revolutions: u32,
        disorder_turns: u64,
        celebration_turns: u64,
        landmass: u32,
        peace_policy: String,
        religion: Option<String>,
        production_lost: i64,
        production_wasted: i64,
        fruitless_wars: u32,
    }

    WarRow in "wars" {
        seed: u64,
        war_id: u32,
        attacker: String,
        defender: String,
        kind: String,
        cause: String,
        start_turn: i32,
        end_turn: i32,
        length: i64,
        ending: String,
        battles: u32,
        cities_captured: u32,
        attacker_losses: i64,
        defender_losses: i64,
        tribute_value: i64,
        defender_already_at_war: bool,
        payer: Option<String>,
        cities_ceded: i32,
        cities_destroyed: u32,
        landings: u32,
        urged_by: Option<String>,
        attacker_production_lost: i64,
        defender_production_lost: i64,
        attacker_cities_captured: u32,
        fruitless: bool,
    }

    StepRow in "steps" {
        seed: u64,
        step: usize,
        action: String,
        result: String,
        refusal: Option<String>,
    }

    Failed in "failures" {
        seed: u64,
        message: String,
        command: String,
    }

    VariantRow in "variants" {
        changes: String,
    }
}

/// One game's rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    #[serde(flatten)]
    pub game: GameRow,
    pub civs: Vec<CivRow>,
    #[serde(rename = "war_list")]
    pub wars: Vec<WarRow>,
    pub steps: Vec<StepRow>,
}

/// A game's rows, unless it panicked.
pub type Played = Result<Rows, Failed>;
