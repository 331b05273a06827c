//! One attacker against one defender: what a battle is fought with, and its hidden rounds.

use serde::{Deserialize, Serialize};

use super::parameters::parameters;

parameters! {
    /// The multipliers of a battle.
    pub struct CombatRules {
        /// Strength of a unit with its first promotion.
        veteran_percent: i32 = 150, 1..=1000;
        /// Strength multiplier of each promotion after the first.
        promotion_percent: i32 = 110, 1..=1000;
        /// Most promotions that a unit can earn.
        max_promotions: i32 = 3, 0..=20;
        /// Promotions that make a unit highly promoted.
        highly_promoted: i32 = 3, 1..=20;
        /// What a river adds to the terrain's defense percent.
        river_percent: i32 = 50, 0..=1000;
        /// Defense of a land unit behind city walls, against a land unit.
        walls_percent: i32 = 300, 1..=1000;
        /// Defense of a land unit in a fortress, where walls do not count and not against aircraft.
        fortress_percent: i32 = 200, 1..=1000;
        /// Defense of a fortified land unit, where neither walls nor a fortress count.
        fortified_percent: i32 = 150, 1..=1000;
        /// Defense of an anti-mounted unit against a mounted one.
        anti_mounted_percent: i32 = 150, 1..=1000;
        /// Attack of a raider against a unit with attack 0.
        raider_percent: i32 = 800, 1..=1000;
        /// Attack on the turn of a paradrop.
        paradrop_percent: i32 = 150, 1..=1000;
        /// Defense of a fighter in a city against a bomber or a helicopter.
        scramble_percent: i32 = 400, 1..=1000;
        /// Defense of a fighter in a city against a fighter.
        dogfight_percent: i32 = 200, 1..=1000;
        /// Defense of a helicopter against a fighter.
        helicopter_percent: i32 = 50, 1..=1000;
        /// Defense of an anti-air unit against aircraft.
        anti_air_percent: i32 = 300, 1..=1000;
        /// Defense of an anti-air unit against missiles.
        anti_missile_percent: i32 = 500, 1..=1000;
        /// Defense against ships in a city with `coastal_defense`, for all but ships.
        coastal_defense_percent: i32 = 200, 1..=1000;
        /// Defense against aircraft and missiles in a city with `air_defense`.
        air_defense_percent: i32 = 200, 1..=1000;
        /// Defense against missiles in a city with `missile_defense`.
        missile_defense_percent: i32 = 200, 1..=1000;
        /// Multiplies the firepower of a land unit or an aircraft that catches a ship in port.
        port_firepower: i32 = 2, 1..=10;
        /// Steps in one move. A road costs one step, and less than a move left weakens an attack.
        steps_per_move: i32 = 3, 1..=12;
    }
}

/// Where a unit moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "simulation", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Domain {
    Land,
    Sea,
    Air,
}

parameters! {
    /// What sets a unit apart in battle.
    #[derive(Copy)]
    pub struct Abilities {
        /// `land`, `sea` or `air`.
        domain: Domain = Domain::Land;
        /// Anti-mounted units defend better against it.
        mounted: bool = false;
        /// Defends better against mounted units.
        anti_mounted: bool = false;
        /// Walls and fortresses do not count against it.
        ignores_walls: bool = false;
        /// Attacks much harder against units with attack 0.
        raider: bool = false;
        /// A land unit that attacks from a ship.
        amphibious: bool = false;
        /// Defends better against aircraft and missiles.
        anti_air: bool = false;
        /// A ship that cannot attack the land, defends with firepower 1, and carries only missiles.
        submarine: bool = false;
        /// An aircraft that attacks others in the air, and defends a city better against them.
        fighter: bool = false;
        /// An aircraft that anyone can attack, that takes empty cities, and that wears out in the air.
        helicopter: bool = false;
        /// An aircraft that its own attack destroys.
        missile: bool = false;
        /// A missile that fights no rounds, but destroys all around its target.
        nuclear: bool = false;
    }
}

/// A battle strength in whole eighths, rounded down after each multiplier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strength(u32);

impl Strength {
    /// Strength stops at 65,536, which keeps the fixed-point odds within 64 bits.
    const MAX_EIGHTHS: u64 = 1 << 19;

    pub fn from_eighths(eighths: u64) -> Self {
        Self(eighths.min(Self::MAX_EIGHTHS) as u32)
    }

    pub fn whole(listed: i32) -> Self {
        Self::from_eighths(listed.max(0) as u64 * 8)
    }

    pub(super) fn times(self, numerator: i32, denominator: i32) -> Self {
        Self::from_eighths(u64::from(self.0) * numerator as u64 / denominator as u64)
    }

    pub(super) fn eighths(self) -> i64 {
        self.0.into()
    }

    /// The faces of the die that this strength rolls.
    pub fn faces(self) -> u32 {
        self.0.max(1)
    }

    /// The strength as people write it, such as 20.25. Exact, since it is in eighths.
    pub fn value(self) -> f32 {
        self.0 as f32 / 8.0
    }
}

/// A unit as a battle sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fighter {
    pub attack: i32,
    pub defense: i32,
    pub hit_points: i32,
    pub max_hit_points: i32,
    pub firepower: i32,
    pub promotions: i32,
    pub fortified: bool,
    /// Steps of movement that it has left this turn.
    pub steps_left: i32,
    /// It came down by parachute this turn.
    pub paradropped: bool,
    /// A ship carries it.
    pub aboard: bool,
    pub abilities: Abilities,
}

/// The tile that a defender stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub terrain_percent: i32,
    pub river: bool,
    pub water: bool,
    pub fortress: bool,
    pub city: bool,
    // The rest is what a city's buildings give.
    pub walls: bool,
    pub coastal_defense: bool,
    pub air_defense: bool,
    pub missile_defense: bool,
}

impl Site {
    /// Flat land with nothing on it.
    pub const OPEN: Self = Self {
        terrain_percent: 100,
        river: false,
        water: false,
        fortress: false,
        city: false,
        walls: false,
        coastal_defense: false,
        air_defense: false,
        missile_defense: false,
    };
}

/// A battle with every multiplier applied. Hit points and firepower are at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duel {
    pub attack: Strength,
    pub defense: Strength,
    pub attacker_hp: i32,
    pub defender_hp: i32,
    pub attacker_firepower: i32,
    pub defender_firepower: i32,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub attacker_won: bool,
    /// The hit points that the winner has left.
    pub winner_hp: i32,
}

impl Duel {
    /// Fights to the death. `roll(n)` must give a uniform number below `n`.
    pub fn fight(&self, mut roll: impl FnMut(u32) -> u32) -> Outcome {
        let (mut attacker_hp, mut defender_hp) = (self.attacker_hp, self.defender_hp);
        while attacker_hp > 0 && defender_hp > 0 {
            if roll(self.attack.faces()) > roll(self.defense.faces()) {
                defender_hp -= self.attacker_firepower;
            } else {
                attacker_hp -= self.defender_firepower;
            }
        }
        Outcome { attacker_won: attacker_hp > 0, winner_hp: attacker_hp.max(defender_hp) }
    }

    /// Whether the winner earns a promotion: the stronger the loser was, the likelier.
    pub fn promotes(&self, outcome: Outcome, roll: impl FnOnce(u32) -> u32) -> bool {
        let loser = if outcome.attacker_won { self.defense } else { self.attack };
        roll(self.attack.faces() + self.defense.faces()) <= loser.faces()
    }
}
