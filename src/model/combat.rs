//! One attacker against one defender: their final strengths, and the hidden rounds.

use super::parameters::parameters;

parameters! {
    /// The multipliers of a land battle.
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
        /// Defense behind city walls.
        walls_percent: i32 = 300, 1..=1000;
        /// Defense in a fortress, where there are no walls.
        fortress_percent: i32 = 200, 1..=1000;
        /// Defense of a fortified unit, where neither walls nor a fortress count.
        fortified_percent: i32 = 150, 1..=1000;
        /// Defense of an anti-mounted unit against a mounted one.
        anti_mounted_percent: i32 = 150, 1..=1000;
        /// Attack of a raider against a unit with attack 0.
        raider_percent: i32 = 800, 1..=1000;
        /// Steps in one move. A road costs one step, and less than a move left weakens an attack.
        steps_per_move: i32 = 3, 1..=12;
    }
}

parameters! {
    /// What sets a unit apart in battle.
    #[derive(Copy)]
    pub struct Abilities {
        /// Anti-mounted units defend better against it.
        mounted: bool = false;
        /// Defends better against mounted units.
        anti_mounted: bool = false;
        /// Walls and fortresses do not count against it.
        ignores_walls: bool = false;
        /// Attacks much harder against units with attack 0.
        raider: bool = false;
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

    fn times(self, numerator: i32, denominator: i32) -> Self {
        Self::from_eighths(u64::from(self.0) * numerator as u64 / denominator as u64)
    }

    fn percent(self, percent: i32) -> Self {
        self.times(percent, 100)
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
    pub abilities: Abilities,
}

/// The tile that a defender stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub terrain_percent: i32,
    pub river: bool,
    pub walls: bool,
    pub fortress: bool,
}

impl CombatRules {
    fn promoted(&self, strength: Strength, promotions: i32) -> Strength {
        if promotions == 0 {
            return strength;
        }
        let veteran = strength.percent(self.veteran_percent);
        (1..promotions).fold(veteran, |it, _| it.percent(self.promotion_percent))
    }

    fn attack(&self, attacker: &Fighter, defender: &Fighter) -> Strength {
        let mut strength = self.promoted(Strength::whole(attacker.attack), attacker.promotions);
        if attacker.steps_left < self.steps_per_move {
            strength = strength.times(attacker.steps_left, self.steps_per_move);
        }
        if attacker.abilities.raider && defender.attack == 0 {
            strength = strength.percent(self.raider_percent);
        }
        strength
    }

    /// Ground, one position bonus and promotions: all of defense but the specials.
    fn standing_defense(&self, attacker: &Fighter, defender: &Fighter, site: Site) -> Strength {
        let ground = site.terrain_percent + if site.river { self.river_percent } else { 0 };
        let sheltered = !attacker.abilities.ignores_walls;
        let position = if site.walls && sheltered {
            self.walls_percent
        } else if site.fortress && sheltered {
            self.fortress_percent
        } else if defender.fortified {
            self.fortified_percent
        } else {
            100
        };
        let placed = Strength::whole(defender.defense).percent(ground).percent(position);
        self.promoted(placed, defender.promotions)
    }

    /// The battle that `attacker` would fight against `defender` on `site`.
    pub fn duel(&self, attacker: &Fighter, defender: &Fighter, site: Site) -> Duel {
        let mut defense = self.standing_defense(attacker, defender, site);
        if defender.abilities.anti_mounted && attacker.abilities.mounted {
            defense = defense.percent(self.anti_mounted_percent);
        }
        Duel {
            attack: self.attack(attacker, defender),
            defense,
            attacker_hp: attacker.hit_points,
            defender_hp: defender.hit_points,
            attacker_firepower: attacker.firepower,
            defender_firepower: defender.firepower,
        }
    }

    /// Which of a stack steps up: the highest defense by share of health, and the last of equals.
    pub fn best_defender(
        &self,
        attacker: &Fighter,
        stack: &[Fighter],
        site: Site,
    ) -> Option<usize> {
        (0..stack.len()).max_by_key(|&index| {
            let defender = &stack[index];
            let eighths = self.standing_defense(attacker, defender, site).0 as i32;
            eighths * defender.hit_points / defender.max_hit_points
                + i32::from(defender.abilities.anti_mounted)
        })
    }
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
