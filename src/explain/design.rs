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
            Spared::Treaty => format!("A treaty shields {subject} through turn {until}."),
            Spared::Ally => format!("It never plots on {subject} while their pact holds."),
            _ => format!("Their last war won it nothing, so it leaves {subject} alone through turn {until}, unless its power grows."),
        }));
        let way = if it.reachable { "a way" } else { "no way" };
        let (tiles, needed) = (counted(it.border_tiles.into(), "tile"), it.neighbour_tiles);
        lines.push(format!(
            "It has {way} to {subject}, with {tiles} of border; {needed} make a neighbour."
        ));
        lines
    }

    fn gate(&self, gate: &Gate) -> [String; 6] {
        let PowerGate { own_power, target_power, limit_percent, passes } = gate.power;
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
            format!(
                "{target_power} is {}under {limit_percent}% of {own_power}",
                if passes { "" } else { "not " }
            ),
            percent(gate.chance_if_free) + &prefers.unwrap_or_default(),
        ]
    }

    /// A table with a row for each kind of war, and the chance in all.
    pub fn gates(&self) -> Vec<String> {
        let header = ["war", "roll", "holds back", "place", "power gate", "plot if free"];
        let gates = table(header, &[1, 2], self.design.gates.iter().map(|it| self.gate(it)));
        let Design { demand_chance_if_free, plot_chance_if_free, plot_chance, .. } = *self.design;
        let mut chance = format!(
            "Chance of a new plot on {} this turn: {}",
            self.subject(),
            percent(plot_chance)
        );
        if plot_chance_if_free > plot_chance {
            chance += &format!(". If it were free to plot: {}", percent(plot_chance_if_free));
        }
        if demand_chance_if_free > 0.0 {
            chance += &format!(", {} of it by a refused demand", percent(demand_chance_if_free));
        }
        chance += ".";
        gates.lines().map(str::to_owned).chain([chance]).collect()
    }

    pub fn bribes(&self) -> String {
        let quote = |it: &Briber| {
            let (civ, Briber { least, offer, .. }) = (self.names.civ(it.civ), it);
            let motive = if it.fights_subject {
                format!(", which fights {},", self.subject())
            } else {
                String::new()
            };
            match it.refusal {
                None => format!("{civ}{motive} can pay the {least} that it takes"),
                _ => format!("{civ}{motive} has {offer} of the {least} that it takes"),
            }
        };
        let bribers = &self.design.bribers;
        let mut heard: Vec<_> = bribers
            .iter()
            .filter(|it| matches!(it.refusal, None | Some(Refusal::TooCheap)))
            .collect();
        heard.sort_by_key(|it| (it.refusal.is_some(), !it.fights_subject));
        if !heard.is_empty() {
            return format!(
                "Open to a bribe: {}.",
                heard.into_iter().map(quote).collect::<Vec<_>>().join("; ")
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
