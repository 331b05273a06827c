//! One battle, set up from unit names or from numbers.

use serde::Serialize;

use super::error::InputError;
use super::group::{Group, Reader};
use super::odds::{Odds, Step};
use super::place::Place;
use super::sample::Sampling;
use super::words::Vocabulary;
use crate::model::combat::{Duel, Site, Strength};
use crate::model::matchup::{Link, Modifier};
use crate::scenario::Config;
use crate::scenario::rules::NuclearRules;
use crate::text::word;

/// A battle by its final figures, the attacker's first.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    pub strengths: [f64; 2],
    pub hit_points: [i64; 2],
    pub firepower: [i64; 2],
}

/// A battle that can be fought.
#[derive(Clone, Debug)]
pub struct Battle(Answer);

/// What comes of an attack.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Answer {
    #[serde(rename = "battle")]
    Odds(Box<Odds>),
    NuclearStrike(NuclearStrike),
}

/// An attack that has no rounds, and so no odds.
#[derive(Clone, Debug, Serialize)]
pub struct NuclearStrike {
    pub intercepted: bool,
    /// What happens, in words.
    pub outcome: String,
}

impl NuclearStrike {
    pub(super) fn new(missile: &Group, site: Site, rules: &NuclearRules) -> Self {
        let NuclearRules { radius, citizens_percent, .. } = rules;
        let effect = if site.missile_defense {
            "the city's missile defense stops it, and nobody is harmed".to_owned()
        } else {
            format!(
                "unless a missile defense nearby stops it, it kills every unit within a distance \
                 of {radius}, and {citizens_percent}% of the citizens"
            )
        };
        let outcome = format!("{} fights no rounds: {effect}", missile.unit);
        Self { intercepted: site.missile_defense, outcome }
    }
}

impl Battle {
    /// Each side is a unit with its words. The defender's also describe its tile.
    pub fn named(config: &Config, attacker: &str, defender: &str) -> Result<Self, InputError> {
        let (vocabulary, rules) = (&Vocabulary::new(config), &config.scenario.combat);
        let mut place = Place::open(config);
        let attacker = one(Reader { config, vocabulary, name: "attacker", place: None }, attacker)?;
        let reader = Reader { config, vocabulary, name: "defender", place: Some(&mut place) };
        let defender = one(reader, defender)?;
        let site = place.settle("defender", &defender)?;
        attacker.check_attack("attacker", &[defender.fighter], site)?;
        if attacker.fighter.abilities.nuclear {
            let strike = NuclearStrike::new(&attacker, site, &config.scenario.nuclear);
            return Ok(Self(Answer::NuclearStrike(strike)));
        }
        let explained = rules.explain(&attacker.fighter, &defender.fighter, site);
        let mut odds = Odds::of(explained.duel);
        odds.site = Some(place.describe());
        odds.firepower_rule = explained.firepower;
        odds.attacker_spent = attacker.fighter.abilities.missile;
        for (side, group, listed, links) in [
            (&mut odds.attacker, &attacker, attacker.fighter.attack, explained.attack),
            (&mut odds.defender, &defender, defender.fighter.defense, explained.defense),
        ] {
            side.name = Some(group.label.clone());
            side.listed = listed.into();
            side.modifiers = links.into_iter().map(|it| step(it, &place)).collect();
            if !rules.can_promote(&group.fighter) {
                side.promotion = 0.0;
            }
        }
        Ok(Self(Answer::Odds(Box::new(odds))))
    }

    /// Strengths are rounded down to eighths.
    pub fn numbered(numbers: Numbers) -> Result<Self, InputError> {
        let Numbers { strengths: [attack, defense], hit_points, firepower } = numbers;
        if (0.0..0.125).contains(&attack) {
            let problem = "a unit with attack 0 cannot attack";
            return Err(InputError::new("attack", problem, "give a strength of at least 0.125"));
        }
        let duel = Duel {
            attack: strength("attack", attack)?,
            defense: strength("defense", defense)?,
            attacker_hp: points("attacker hp", hit_points[0])?,
            defender_hp: points("defender hp", hit_points[1])?,
            attacker_firepower: points("attacker firepower", firepower[0])?,
            defender_firepower: points("defender firepower", firepower[1])?,
        };
        Ok(Self(Answer::Odds(Box::new(Odds::of(duel)))))
    }

    /// With `sampling`, the odds come with the results of that many real battles.
    pub fn answer(mut self, sampling: Option<Sampling>) -> Answer {
        if let (Answer::Odds(odds), Some(sampling)) = (&mut self.0, sampling) {
            odds.simulate(sampling);
        }
        self.0
    }
}

fn one(mut reader: Reader, text: &str) -> Result<Group, InputError> {
    match &reader.groups(&[text.to_owned()], usize::MAX)?[..] {
        [group] if group.count == 1 => Ok(group.clone()),
        _ => {
            let problem = "a battle has one unit on each side";
            Err(InputError::new(reader.name, problem, "`casus siege` takes many"))
        }
    }
}

fn step(Link { modifier, factor: [numerator, denominator], strength }: Link, at: &Place) -> Step {
    let label = match modifier {
        Modifier::Ground => at.ground_name(),
        Modifier::Tired => format!("{numerator}/{denominator} of a move left"),
        Modifier::Scramble => "fighter in a city".to_owned(),
        Modifier::AntiAir | Modifier::AntiMounted => word(modifier).replace('_', "-"),
        _ => word(modifier).replace('_', " "),
    };
    let factor = f64::from(numerator) / f64::from(denominator);
    Step { modifier, label, factor, strength: strength.value().into() }
}

fn strength(name: &'static str, value: f64) -> Result<Strength, InputError> {
    let most = f64::from(Strength::from_eighths(u64::MAX).value());
    if (0.0..=most).contains(&value) {
        return Ok(Strength::from_eighths((8.0 * value) as u64));
    }
    let help = format!("give a strength from 0 to {most}");
    Err(InputError::new(name, format!("{value:?} is out of range"), help))
}

fn points(name: &'static str, value: i64) -> Result<i32, InputError> {
    const MOST: i64 = 1000;
    if (1..=MOST).contains(&value) {
        return Ok(value as i32);
    }
    Err(InputError::new(name, format!("{value} is out of range"), format!("give 1 to {MOST}")))
}
