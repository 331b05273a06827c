//! From two units and a tile to a [`Duel`]: who may attack, who defends, and every modifier.

use serde::Serialize;

use super::combat::{CombatRules, Domain, Duel, Fighter, Site, Strength};

/// Why an attack cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barred {
    NoAttack,
    NoMoves,
    /// A land unit that is not amphibious is aboard a ship.
    FromShip,
    LandAgainstWater,
    SubmarineAgainstLand,
    /// The tile holds an aircraft in flight, which only a fighter can reach.
    Aloft,
}

/// Something that multiplies a strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Modifier {
    Veteran,
    Promotion,
    Paradrop,
    /// Less than one move is left.
    Tired,
    Raider,
    /// The terrain, with its river.
    Ground,
    Walls,
    Fortress,
    Fortified,
    /// A fighter takes off from its city.
    Scramble,
    AntiMounted,
    AntiAir,
    CoastalDefense,
    AirDefense,
    MissileDefense,
    HelicopterAgainstFighter,
}

/// One link in the chain from a listed strength to the final one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub modifier: Modifier,
    /// Numerator and denominator.
    pub factor: [i32; 2],
    /// The strength once it is applied.
    pub strength: Strength,
}

/// Why a battle is not fought with the listed firepowers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Firepower {
    /// A ship against a land unit: both have 1.
    ShoreBombardment,
    /// The attacker's is multiplied, and the ship's is 1.
    CaughtInPort,
    /// The defender's is 1.
    HelicopterAgainstFighter,
    /// The defender's is 1.
    SubmarineDefending,
}

/// A duel with all that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explained {
    pub duel: Duel,
    pub attack: Vec<Link>,
    pub defense: Vec<Link>,
    pub firepower: Option<Firepower>,
}

/// A strength on its way through the modifiers, with whoever takes note of each.
struct Tally<F>(Strength, F);

impl<F: FnMut(Link)> Tally<F> {
    fn times(&mut self, modifier: Modifier, factor: [i32; 2]) {
        self.0 = self.0.times(factor[0], factor[1]);
        self.1(Link { modifier, factor, strength: self.0 });
    }

    fn percent_if(&mut self, applies: bool, modifier: Modifier, percent: i32) {
        if applies {
            self.times(modifier, [percent, 100]);
        }
    }
}

impl Fighter {
    pub fn is(&self, domain: Domain) -> bool {
        self.abilities.domain == domain
    }

    /// Why it cannot attack `stack` on `site`, if it cannot.
    pub fn barred_from(&self, stack: &[Fighter], site: Site) -> Option<Barred> {
        let (own, on_foot) = (&self.abilities, self.is(Domain::Land));
        let in_flight = |it: &Fighter| it.is(Domain::Air) && !it.abilities.helicopter && !it.aboard;
        if self.attack == 0 {
            Some(Barred::NoAttack)
        } else if self.steps_left == 0 {
            Some(Barred::NoMoves)
        } else if on_foot && site.water {
            Some(Barred::LandAgainstWater)
        } else if on_foot && self.aboard && !own.amphibious {
            Some(Barred::FromShip)
        } else if own.submarine && !site.water {
            Some(Barred::SubmarineAgainstLand)
        } else if !own.fighter && !site.city && stack.iter().any(in_flight) {
            Some(Barred::Aloft)
        } else {
            None
        }
    }

    /// Whether it can take an empty city.
    pub fn can_occupy(&self) -> bool {
        self.is(Domain::Land) || self.abilities.helicopter
    }

    fn scrambles_against(&self, attacker: &Fighter, site: Site) -> bool {
        self.abilities.fighter
            && site.city
            && attacker.is(Domain::Air)
            && !attacker.abilities.missile
    }

    fn firepower_against(&self, defender: &Fighter, site: Site) -> Option<Firepower> {
        if self.is(Domain::Sea) && defender.is(Domain::Land) {
            Some(Firepower::ShoreBombardment)
        } else if defender.is(Domain::Sea) && site.city && !self.is(Domain::Sea) {
            Some(Firepower::CaughtInPort)
        } else if self.abilities.fighter && defender.abilities.helicopter {
            Some(Firepower::HelicopterAgainstFighter)
        } else {
            defender.abilities.submarine.then_some(Firepower::SubmarineDefending)
        }
    }
}

impl CombatRules {
    /// Whether a win can still earn `winner` a promotion.
    pub fn can_promote(&self, winner: &Fighter) -> bool {
        !winner.abilities.missile && winner.promotions < self.max_promotions
    }

    fn promote(&self, tally: &mut Tally<impl FnMut(Link)>, promotions: i32) {
        tally.percent_if(promotions > 0, Modifier::Veteran, self.veteran_percent);
        (1..promotions)
            .for_each(|_| tally.times(Modifier::Promotion, [self.promotion_percent, 100]));
    }

    fn attack(&self, attacker: &Fighter, defender: &Fighter, note: impl FnMut(Link)) -> Strength {
        let mut tally = Tally(Strength::whole(attacker.attack), note);
        self.promote(&mut tally, attacker.promotions);
        tally.percent_if(attacker.paradropped, Modifier::Paradrop, self.paradrop_percent);
        if attacker.steps_left < self.steps_per_move {
            tally.times(Modifier::Tired, [attacker.steps_left, self.steps_per_move]);
        }
        let raids = attacker.abilities.raider && defender.attack == 0;
        tally.percent_if(raids, Modifier::Raider, self.raider_percent);
        tally.0
    }

    /// The one bonus that a defender has from where and how it stands.
    fn position(
        &self,
        attacker: &Fighter,
        defender: &Fighter,
        site: Site,
    ) -> Option<(Modifier, i32)> {
        let sheltered = !attacker.abilities.ignores_walls;
        if defender.scrambles_against(attacker, site) {
            let dogfight = attacker.abilities.fighter;
            Some((
                Modifier::Scramble,
                if dogfight { self.dogfight_percent } else { self.scramble_percent },
            ))
        } else if !defender.is(Domain::Land) {
            None
        } else if site.walls && sheltered && attacker.is(Domain::Land) {
            Some((Modifier::Walls, self.walls_percent))
        } else if site.fortress && sheltered && !attacker.is(Domain::Air) {
            Some((Modifier::Fortress, self.fortress_percent))
        } else {
            defender.fortified.then_some((Modifier::Fortified, self.fortified_percent))
        }
    }

    /// Ground, position and promotions: all of defense but the specials.
    fn standing_defense<F: FnMut(Link)>(
        &self,
        attacker: &Fighter,
        defender: &Fighter,
        site: Site,
        note: F,
    ) -> Tally<F> {
        let mut tally = Tally(Strength::whole(defender.defense), note);
        let ground = site.terrain_percent + if site.river { self.river_percent } else { 0 };
        tally.percent_if(ground != 100, Modifier::Ground, ground);
        if let Some((modifier, percent)) = self.position(attacker, defender, site) {
            tally.times(modifier, [percent, 100]);
        }
        self.promote(&mut tally, defender.promotions);
        tally
    }

    fn anti_air(
        &self,
        tally: &mut Tally<impl FnMut(Link)>,
        attacker: &Fighter,
        defender: &Fighter,
    ) {
        let percent = if attacker.abilities.missile {
            self.anti_missile_percent
        } else {
            self.anti_air_percent
        };
        tally.percent_if(
            defender.abilities.anti_air && attacker.is(Domain::Air),
            Modifier::AntiAir,
            percent,
        );
    }

    fn defense(
        &self,
        attacker: &Fighter,
        defender: &Fighter,
        site: Site,
        note: impl FnMut(Link),
    ) -> Strength {
        let (theirs, own) = (&attacker.abilities, &defender.abilities);
        let mut tally = self.standing_defense(attacker, defender, site, note);
        tally.percent_if(
            own.anti_mounted && theirs.mounted,
            Modifier::AntiMounted,
            self.anti_mounted_percent,
        );
        self.anti_air(&mut tally, attacker, defender);
        let shelled = attacker.is(Domain::Sea) && !defender.is(Domain::Sea);
        tally.percent_if(
            site.coastal_defense && shelled,
            Modifier::CoastalDefense,
            self.coastal_defense_percent,
        );
        let bombed = attacker.is(Domain::Air) && !defender.scrambles_against(attacker, site);
        tally.percent_if(
            site.air_defense && bombed,
            Modifier::AirDefense,
            self.air_defense_percent,
        );
        tally.percent_if(
            site.missile_defense && theirs.missile,
            Modifier::MissileDefense,
            self.missile_defense_percent,
        );
        tally.percent_if(
            own.helicopter && theirs.fighter,
            Modifier::HelicopterAgainstFighter,
            self.helicopter_percent,
        );
        tally.0
    }

    /// The battle that `attacker` would fight against `defender` on `site`.
    pub fn duel(&self, attacker: &Fighter, defender: &Fighter, site: Site) -> Duel {
        let [attacker_firepower, defender_firepower] =
            match attacker.firepower_against(defender, site) {
                None => [attacker.firepower, defender.firepower],
                Some(Firepower::ShoreBombardment) => [1, 1],
                Some(Firepower::CaughtInPort) => [attacker.firepower * self.port_firepower, 1],
                Some(Firepower::HelicopterAgainstFighter | Firepower::SubmarineDefending) => {
                    [attacker.firepower, 1]
                }
            };
        Duel {
            attack: self.attack(attacker, defender, |_| {}),
            defense: self.defense(attacker, defender, site, |_| {}),
            attacker_hp: attacker.hit_points,
            defender_hp: defender.hit_points,
            attacker_firepower,
            defender_firepower,
        }
    }

    /// [`CombatRules::duel`], with each modifier in the order that it applies.
    pub fn explain(&self, attacker: &Fighter, defender: &Fighter, site: Site) -> Explained {
        let (mut attack, mut defense) = (Vec::new(), Vec::new());
        self.attack(attacker, defender, |link| attack.push(link));
        self.defense(attacker, defender, site, |link| defense.push(link));
        let firepower = attacker.firepower_against(defender, site);
        Explained { duel: self.duel(attacker, defender, site), attack, defense, firepower }
    }

    /// How readily a unit steps up: its defense by its share of health, with a few preferences.
    pub(super) fn readiness(&self, attacker: &Fighter, defender: &Fighter, site: Site) -> i64 {
        let mut tally = self.standing_defense(attacker, defender, site, |_| {});
        self.anti_air(&mut tally, attacker, defender);
        let rating = tally.0.eighths() * i64::from(defender.hit_points)
            / i64::from(defender.max_hit_points)
            + i64::from(defender.abilities.anti_mounted);
        let in_port = defender.is(Domain::Sea) && site.city;
        let covers_port = in_port && attacker.is(Domain::Air) && !site.air_defense;
        if covers_port || (defender.abilities.fighter && attacker.abilities.fighter) {
            2 * rating
        } else if in_port {
            rating / 2
        } else {
            rating
        }
    }

    /// Which of a stack steps up: the readiest, the last of equals, and never a passenger at sea.
    pub fn best_defender(
        &self,
        attacker: &Fighter,
        stack: &[Fighter],
        site: Site,
    ) -> Option<usize> {
        let able = (0..stack.len()).filter(|&index| !(stack[index].aboard && site.water));
        able.max_by_key(|&index| self.readiness(attacker, &stack[index], site))
    }
}
