//! Units of one kind in one state, as words describe them.

use std::mem::discriminant;

use super::error::InputError;
use super::place::Place;
use super::words::{State, TIMES, Vocabulary, Word, name_at};
use crate::model::combat::{Domain, Fighter, Site};
use crate::model::matchup::Barred;
use crate::scenario::{Config, UnitKind};

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub count: usize,
    pub unit: String,
    /// The unit with its state, as in `Cavalry (veteran, 7 hp)`.
    pub label: String,
    pub cost: i32,
    pub fighter: Fighter,
}

/// Every unit of `groups`, in order, were there `counts` of each.
pub fn fighters(groups: &[Group], counts: impl IntoIterator<Item = usize>) -> Vec<Fighter> {
    let each = groups.iter().zip(counts);
    each.flat_map(|(group, count)| std::iter::repeat_n(group.fighter, count)).collect()
}

/// Reads the units of one side.
pub struct Reader<'a, 'b> {
    pub config: &'a Config,
    pub vocabulary: &'a Vocabulary<'a>,
    /// What errors call the side.
    pub name: &'static str,
    /// Where defenders stand. Attackers have no place.
    pub place: Option<&'b mut Place<'a>>,
}

impl Reader<'_, '_> {
    /// The groups in `texts`, each of which may join several with `+`.
    pub fn groups(&mut self, texts: &[String], most: usize) -> Result<Vec<Group>, InputError> {
        let (mut groups, mut pending, mut total) = (Vec::new(), String::new(), 0);
        for text in texts.iter().flat_map(|it| it.split('+')) {
            pending = format!("{pending} {text}");
            // A shell hands over `15 x cavalry` as three texts.
            if text.chars().all(|it| it.is_ascii_digit() || it == ' ' || TIMES.contains(&it)) {
                continue;
            }
            let group = self.group(&std::mem::take(&mut pending))?;
            total = group.count.saturating_add(total);
            if total > most {
                return Err(self.error("too many units", format!("the most is {most} in all")));
            }
            groups.push(group);
        }
        if groups.is_empty() || !pending.trim().is_empty() {
            return Err(self.no_unit(&pending));
        }
        Ok(groups)
    }

    pub fn group(&mut self, text: &str) -> Result<Group, InputError> {
        let (mut units, mut counts, mut states) = (Vec::new(), Vec::new(), Vec::new());
        for (typed, word) in self.vocabulary.read(self.name, text)? {
            match (word, &mut self.place) {
                (Word::Unit(unit), _) => units.push(unit),
                (Word::Count(count), _) => counts.push(count as usize),
                (Word::State(state), _) => states.push((typed, state)),
                (Word::Feature(feature), Some(place)) => place.add(self.name, feature)?,
                (Word::Feature(_), None) => {
                    let problem = format!("`{typed}` describes the defender's tile");
                    return Err(self.error(problem, "move it to the defending side"));
                }
            }
        }
        let (unit, count) = match (&units[..], &counts[..]) {
            ([], _) => return Err(self.no_unit(text)),
            ([_], [0]) => return Err(self.error("a count of 0", "give at least 1")),
            (&[unit], []) => (unit, 1),
            (&[unit], &[count]) => (unit, count),
            _ => {
                let problem = format!("`{}` has more than one unit or count", text.trim());
                return Err(self.error(problem, "`casus siege` takes groups joined with +"));
            }
        };
        let kind = &self.config.units[unit];
        let unit = name_at(&self.config.scenario.units, unit).to_owned();
        let mut fighter = kind.recruit(&self.config.scenario.combat);
        for (place, (typed, state)) in states.iter().enumerate() {
            let clashes =
                |(_, it): &&(String, State)| discriminant(it) == discriminant(state) && it != state;
            if let Some((earlier, _)) = states[..place].iter().find(clashes) {
                return Err(
                    self.error(format!("{unit} has both `{earlier}` and `{typed}`"), "keep one")
                );
            }
            self.apply(*state, kind, &mut fighter)
                .map_err(|help| self.error(format!("`{typed}` does not fit {unit}"), help))?;
        }
        Ok(Group { count, label: self.label(&unit, &fighter), unit, cost: kind.cost, fighter })
    }

    /// Puts `fighter` in `state`, or says why it cannot be.
    fn apply(&self, state: State, kind: &UnitKind, fighter: &mut Fighter) -> Result<(), String> {
        let (rules, attacks) = (&self.config.scenario.combat, self.place.is_none());
        let within = |value: u64, least: i32, most: i32, what: &str| {
            let value = i32::try_from(value).ok().filter(|it| (least..=most).contains(it));
            value.ok_or(format!("it can have {least} to {most} {what}"))
        };
        let promotions = |count: u32| within(count.into(), 0, rules.max_promotions, "promotions");
        let require = |holds: bool, help: &str| holds.then_some(()).ok_or(help.to_owned());
        match state {
            State::Veteran => fighter.promotions = fighter.promotions.max(promotions(1)?),
            State::Promotions(count) => fighter.promotions = promotions(count)?,
            State::HitPoints(count) => {
                fighter.hit_points = within(count.into(), 1, kind.hit_points, "hit points")?;
            }
            State::Moves(numerator, denominator) => {
                require(attacks, "only an attacker's moves count")?;
                let (per_move, parts) = (rules.steps_per_move, u64::from(denominator));
                let steps = u64::from(numerator) * per_move as u64;
                require(
                    steps.is_multiple_of(parts),
                    &format!("moves go in steps of 1/{per_move}"),
                )?;
                fighter.steps_left = within(steps / parts, 0, kind.moves * per_move, "steps")
                    .map_err(|_| format!("its moves go up to {}", kind.moves))?;
            }
            State::Fortified => {
                require(!attacks, "only a defender can be fortified")?;
                require(kind.is(Domain::Land), "only a land unit gains by fortifying")?;
                fighter.fortified = true;
            }
            State::Paradropped => {
                require(attacks, "only an attacker gains by a paradrop")?;
                require(kind.paradrop > 0, "it cannot drop by parachute")?;
                fighter.paradropped = true;
            }
            State::Aboard => {
                require(attacks, "a passenger never defends; name its ship instead")?;
                require(!kind.is(Domain::Sea), "a ship cannot be carried")?;
                fighter.aboard = true;
            }
        }
        Ok(())
    }

    fn label(&self, unit: &str, fighter: &Fighter) -> String {
        let Fighter { promotions, hit_points, steps_left, .. } = *fighter;
        let per_move = self.config.scenario.combat.steps_per_move;
        let states = [
            (promotions == 1, "veteran".to_owned()),
            (promotions > 1, format!("{promotions} promotions")),
            (hit_points < fighter.max_hit_points, format!("{hit_points} hp")),
            (steps_left < per_move, format!("{steps_left}/{per_move} move")),
            (fighter.fortified, "fortified".to_owned()),
            (fighter.paradropped, "paradropped".to_owned()),
            (fighter.aboard, "aboard".to_owned()),
        ];
        let states: Vec<String> = states.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        if states.is_empty() { unit.to_owned() } else { format!("{unit} ({})", states.join(", ")) }
    }

    fn no_unit(&self, text: &str) -> InputError {
        let first = self.config.scenario.units.iter().find(|(_, it)| it.attack > 0);
        let example = first.map_or("NAME", |(name, _)| name);
        let problem = format!("`{}` names no unit", text.trim());
        self.error(problem, format!("name one, as in `{example},veteran`"))
    }

    fn error(&self, problem: impl ToString, help: impl ToString) -> InputError {
        InputError::new(self.name, problem, help)
    }
}

impl Group {
    /// Refuses an attack that the rules bar.
    pub fn check_attack(
        &self,
        name: &'static str,
        stack: &[Fighter],
        site: Site,
    ) -> Result<(), InputError> {
        let Some(barred) = self.fighter.barred_from(stack, site) else { return Ok(()) };
        let (why, help) = match barred {
            Barred::NoAttack => ("with attack 0", "name a unit whose attack is above 0"),
            Barred::NoMoves => ("with no moves left", "give `moves` a value above 0"),
            Barred::FromShip => ("from a ship", "only an amphibious unit can; leave out `aboard`"),
            Barred::LandAgainstWater => (
                "a tile of water",
                "only ships and aircraft can; with `city`, the defender is ashore",
            ),
            Barred::SubmarineAgainstLand => {
                ("the land or a port", "a submarine attacks only units at sea")
            }
            Barred::Aloft => (
                "an aircraft in flight",
                "only a fighter can; add `city` to the defender to catch it on the ground",
            ),
        };
        Err(InputError::new(name, format!("{} cannot attack {why}", self.unit), help))
    }
}
