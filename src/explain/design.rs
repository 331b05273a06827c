//! A rival's design on a civ, in words.

use indexmap::IndexMap;

use super::percent;
use crate::event::Cause;
use crate::finding::{Briber, Design, Gate, Hindrance};
use crate::ids::CivId;
use crate::model::dealings::Refusal;
use crate::model::plotting::{PowerGate, Spared};
use crate::replay::Names;
use crate::replay::prose::{a_war, refused};
use crate::text::{capitalised, counted, listed, table, word};

#[derive(Clone, Copy)]
pub struct DesignText<'a> {
    pub names: &'a Names,
    pub design: &'a Design,
    pub subject: CivId,
}

impl DesignText<'_> {
    fn subject(&self) -> &str {
        self.names.civ(self.subject)
    }

    fn named(&self, civs: impl Iterator<Item = CivId>) -> String {
        listed(&civs.map(|it| self.names.civ(it).to_owned()).collect::<Vec<_>>())
    }

    /// What stands between the two, beside attitude.
    pub fn ties(&self) -> String {
        let (it, ties) = (self.design, &self.design.ties);
        let [own, theirs] =
            ties.religions.map(|it| it.map_or("no religion", |it| self.names.religion(it)));
        let faiths = match own == theirs {
            true if ties.religions[0].is_none() => "Neither has a religion.".to_owned(),
            true => format!("Both follow {own}."),
            false => format!("It follows {own}, and {} {theirs}.", self.subject()),
        };
        let shared = [
            ties.open_borders.then(|| "They have open borders.".to_owned()),
            ties.pact.then(|| "They have a defensive pact.".to_owned()),
            (ties.resources > 0).then(|| {
                format!(
                    "It gets {} from {}.",
                    counted(ties.resources.into(), "resource"),
                    self.subject()
                )
            }),
            Some(it.worst_enemy.map_or("It has no worst enemy.".to_owned(), |it| {
                format!("Its worst enemy is {}.", self.names.civ(it))
            })),
        ];
        [faiths].into_iter().chain(shared.into_iter().flatten()).collect::<Vec<_>>().join(" ")
    }

    /// What matters most about it, in a few words.
    pub fn state(&self) -> String {
        let it = self.design;
        match (it.plot, it.hindrance, it.shield) {
            _ if it.ties.just_declared => "AT WAR from this turn".to_owned(),
            _ if it.called_by.is_some() => "CALLED by an ally".to_owned(),
            _ if it.ties.war.is_some() => format!("AT WAR with {}", self.subject()),
            (Some(plot), ..) if plot.target == self.subject => {
                format!("PLOTS on {}", self.subject())
            }
            (Some(plot), ..) => format!("plots on {}", self.names.civ(plot.target)),
            (_, Some(Hindrance::AtWar), _) => "in another war".to_owned(),
            (_, Some(_), _) => "lacks the means".to_owned(),
            (.., Some(Spared::Treaty)) => "under treaty".to_owned(),
            (.., Some(Spared::Ally)) => "an ally".to_owned(),
            (.., Some(_)) => "chastened".to_owned(),
            _ if !it.reachable => "has no way".to_owned(),
            _ => "free".to_owned(),
        }
    }

    /// Whatever keeps it from a new plot on the subject before any roll.
    pub fn standing(&self) -> Vec<String> {
        let (it, subject) = (self.design, self.subject());
        let mut lines = Vec::new();
        if it.hindrance == Some(Hindrance::AtWar) {
            lines.push(format!(
                "It is at war with {}, and starts no plot until it is at peace.",
                self.named(it.enemies.iter().copied())
            ));
        }
        if let Some(plot) = it.plot {
            let aim = plot
                .city
                .map(|it| format!(", aiming at {}", self.names.city(it)))
                .unwrap_or_default();
            let motive =
                if plot.cause == Cause::RefusedDemand { ", over a refused demand" } else { "" };
            let army = match plot.army_out {
                true => "Its army has set out".to_owned(),
                false if plot.vetoed => {
                    "Its senate has vetoed the war, and must relent or go".to_owned()
                }
                false => format!(
                    "Its army may set out from turn {}, once it is strong enough",
                    plot.ready_turn
                ),
            };
            let (kind, target) = (a_war(plot.kind), self.names.civ(plot.target));
            lines.push(format!(
                "It has plotted {kind} on {target} since turn {}{aim}{motive}. {army}.",
                plot.since
            ));
        }
        let allies = it.allies.iter().copied().filter(|&it| it != self.subject);
        if let Some(ally) = it.called_by.map(|it| self.names.civ(it)) {
            lines.push(format!("Its ally {ally} fights {subject}, the runaway leader, so it will soon join in whatever its attitude and power."));
        } else if allies.clone().count() > 0 && it.ties.war.is_none() {
            lines.push(format!(
                "It has a pact with {}, and fights whoever declares on an ally.",
                self.named(allies)
            ));
        }
        let means = &it.means;
        let techs: Vec<_> =
            means.missing_techs.iter().map(|&it| self.names.tech(it).to_owned()).collect();
        let waits = if techs.is_empty() {
            String::new()
        } else {
            format!(" Its strategy waits for {}.", listed(&techs))
        };
        let types = counted(means.offensive_types.into(), "offensive unit type");
        lines.push(format!("It can build {types} and needs {}.{waits}", means.needed));
        let until = it.shield_until.unwrap_or_default();
        lines.extend(it.shield.map(|shield| match shield {
            Spared::Treaty => format!("A treaty or a deal shields {subject} through turn {until}."),
            Spared::Ally => format!("It never plots on {subject} while their pact holds."),
            _ => format!("Their last war won it nothing, so it leaves {subject} alone through turn {until}, unless its power grows."),
        }));
        let way = if it.reachable { "a way" } else { "no way" };
        let (tiles, needed) = (counted(it.border_tiles.into(), "tile"), it.neighbour_tiles);
        lines.push(format!(
            "It has {way} to {subject}, with {tiles} of border; {needed} make a neighbour."
        ));
        let others = [
            (it.subject_allies_power, format!("{subject}'s allies")),
            (it.subject_enemies_power, format!("{subject}'s enemies")),
            (it.helpers_power, "its own allies".to_owned()),
        ];
        let others: Vec<_> = others
            .iter()
            .filter(|it| it.0 > 0)
            .map(|(power, whose)| format!("{power} from {whose}"))
            .collect();
        let others = if others.is_empty() {
            String::new()
        } else {
            format!(" Gates may add {}.", listed(&others))
        };
        lines.push(format!(
            "Its power is {}, and {subject}'s {}.{others}",
            it.power, it.subject_power
        ));
        lines
    }

    fn gate(&self, gate: &Gate) -> [String; 6] {
        let place = match gate.misplaced {
            None => "passes",
            Some(Spared::NotAtWar) => "not at war",
            Some(_) => "no neighbour",
        };
        let prefers = gate.prefers.map(|it| format!(" (prefers {})", self.names.civ(it)));
        [
            word(gate.kind),
            percent(gate.roll_chance),
            format!("{}%", gate.holds_back_percent),
            place.to_owned(),
            power_gate(gate.power),
            percent(gate.chance_if_free) + &prefers.unwrap_or_default(),
        ]
    }

    fn demand(&self) -> [String; 6] {
        let gate = &self.design.demand;
        let [roll, holds_back, chance] =
            [gate.roll_chance, gate.holds_back_chance, gate.chance_if_free].map(percent);
        [
            "demand".to_owned(),
            roll,
            holds_back,
            word(gate.prospect).replace('_', " "),
            power_gate(gate.power),
            chance,
        ]
    }

    /// A table with a row for each way to a plot, and the chance in all.
    pub fn gates(&self) -> Vec<String> {
        let header = ["war", "roll", "holds back", "target", "power gate", "plot if free"];
        let rows = self.design.gates.iter().map(|it| self.gate(it)).chain([self.demand()]);
        let gates = table(header, &[1, 2], rows);
        let Design { plot_chance_if_free, plot_chance, .. } = *self.design;
        let mut chance = format!(
            "Chance of a new plot on {} this turn: {}",
            self.subject(),
            percent(plot_chance)
        );
        if plot_chance_if_free > plot_chance {
            chance += &format!(". If it were free to plot: {}", percent(plot_chance_if_free));
        }
        chance += ".";
        gates.lines().map(str::to_owned).chain([chance]).collect()
    }

    pub fn bribes(&self) -> String {
        let bribers = &self.design.bribers;
        let quote = |it: &Briber| {
            let motive = if it.tries { "and may try" } else { "but has no cause to" };
            format!("{} could pay the {} that it takes, {motive}", self.names.civ(it.civ), it.least)
        };
        let mut able: Vec<_> = bribers.iter().filter(|it| it.refusal.is_none()).collect();
        able.sort_by_key(|it| !it.tries);
        if !able.is_empty() {
            return format!(
                "It can be bribed: {}.",
                able.into_iter().map(quote).collect::<Vec<_>>().join("; ")
            );
        }
        let short = bribers.iter().filter(|it| it.refusal == Some(Refusal::TooCheap));
        if let Some(Briber { civ, offer, least, .. }) = short.min_by_key(|it| it.least - it.offer) {
            let civ = self.names.civ(*civ);
            return format!(
                "Nobody can afford to bribe it: {civ} comes nearest, with {offer} of the {least} that it takes."
            );
        }
        let mut by_reason = IndexMap::<_, Vec<CivId>>::new();
        for it in bribers {
            by_reason.entry(it.refusal.map_or("", refused)).or_default().push(it.civ);
        }
        let reasons = by_reason
            .iter()
            .map(|(why, civs)| format!("for {}, {why}", self.named(civs.iter().copied())));
        match (self.design.enemies.is_empty(), by_reason.len()) {
            (_, 0) => "There is nobody to bribe it.".to_owned(),
            (false, _) => "Nobody can bribe it while it is at war.".to_owned(),
            (_, 1) => format!("Nobody could bribe it now: {}.", by_reason.keys()[0]),
            _ => format!("Nobody could bribe it now: {}.", reasons.collect::<Vec<_>>().join("; ")),
        }
    }

    /// The smallest changes that rule out a new plot.
    pub fn remedy(&self) -> Option<String> {
        let remedies = self.design.remedies?;
        let by_attitude = remedies
            .attitude
            .map(|it| format!("reach {}: {:+}, or ", capitalised(&word(it.mood)), it.points));
        Some(format!("{}gain {} power", by_attitude.unwrap_or_default(), remedies.power))
    }

    pub fn safety(&self) -> String {
        let is_plotted_on = self.design.plot.is_some_and(|it| it.target == self.subject);
        let caveat = if is_plotted_on {
            " That does not stop the plot under way; a treaty or a pact would."
        } else {
            ""
        };
        match self.remedy() {
            Some(remedy) => format!("To be safe from a new plot: {remedy}.{caveat}"),
            None if self.design.reachable => format!(
                "As attitude and power stand, it cannot start a plot on {}.{}",
                self.subject(),
                caveat.replace("That does", "They do")
            ),
            None => format!("It cannot start a plot on {} without a way there.", self.subject()),
        }
    }

    /// All but the attitude, which callers tell in their own ways.
    pub fn plotting(&self) -> Vec<String> {
        let mut lines = self.standing();
        lines.extend(self.gates());
        if self.design.ties.war.is_none() {
            lines.extend([self.bribes(), self.safety()]);
        }
        lines
    }
}

fn power_gate(PowerGate { own_power, target_power, limit_percent, passes }: PowerGate) -> String {
    format!(
        "{target_power} is {}under {limit_percent}% of {own_power}",
        if passes { "" } else { "not " }
    )
}
