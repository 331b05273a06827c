//! A state as tables.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use super::{CityState, State};
use crate::event::Position;
use crate::ids::CivId;
use crate::model::happiness::Order;
use crate::replay::prose::{Prose, a_war, blocked, dated};
use crate::text::{counted, listed, table, word};

fn place(Position(x, y): Position) -> String {
    format!("{x},{y}")
}

impl Display for State<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (turn, events) = (self.turn, self.log.turns.get(self.turn as usize));
        let moment = events.map_or("the game ends".to_owned(), |_| format!("turn {turn} begins"));
        writeln!(out, "Seed {}, as {moment}.\n\n{}", self.log.seed, self.standings())?;
        for section in [self.relations().join("\n"), self.city_list(), self.armies()] {
            if !section.is_empty() {
                writeln!(out, "\n{section}")?;
            }
        }
        let lines =
            events.into_iter().flatten().flat_map(|it| Prose(self.names()).caption(turn, it));
        match &lines.collect::<Vec<_>>()[..] {
            [] => Ok(()),
            lines => writeln!(out).and_then(|()| dated(out, "", turn, lines)),
        }
    }
}

impl State<'_> {
    fn standings(&self) -> String {
        let (names, mut civs) = (self.names(), self.civs.iter().collect::<Vec<_>>());
        civs.sort_by_key(|it| std::cmp::Reverse(it.score));
        let rows = civs.into_iter().map(|it| {
            let [score, power, cities, citizens, units, land, techs] =
                [it.score, it.power, it.cities, it.population, it.units, it.land, it.techs as i64]
                    .map(|it| it.to_string());
            let (government, religion) = match it.eliminated_turn {
                Some(turn) => (format!("out on turn {turn}"), ""),
                None => (
                    names.government(it.government).to_owned(),
                    it.religion.map_or("", |it| names.religion(it)),
                ),
            };
            [
                it.leader.clone(),
                score,
                power,
                cities,
                citizens,
                units,
                land,
                techs,
                government,
                religion.to_owned(),
            ]
        });
        let header = [
            "leader",
            "score",
            "power",
            "cities",
            "citizens",
            "units",
            "land",
            "techs",
            "government",
            "religion",
        ];
        table(header, &[1, 2, 3, 4, 5, 6, 7], rows)
    }

    fn relations(&self) -> Vec<String> {
        let names = self.names();
        let wars = self.wars.values().map(|war| {
            let (it, battles) = (war.declared, counted(war.battles as i64, "battle"));
            let scores = war.scores.map(|[a, b]| format!(", war scores {a} and {b}"));
            let why = war.blocked.map(|it| format!(" In the latest talks, {}.", blocked(it)));
            format!(
                "War {}: {} against {} since turn {}, {battles}{}.{}",
                it.war_id.0,
                names.civ(it.civ),
                names.civ(it.target),
                it.start_turn,
                scores.unwrap_or_default(),
                why.unwrap_or_default()
            )
        });
        let plots = self.civs.iter().filter_map(|civ| {
            let (plot, leader) = (civ.plot?, &civ.leader);
            let (kind, target) = (a_war(plot.kind), names.civ(plot.target));
            Some(format!("{leader} has plotted {kind} on {target} since turn {}.", plot.since))
        });
        let ties = self.civs.iter().filter_map(|civ| {
            let with = |tie: &str, partners: &BTreeSet<CivId>| {
                let partners: Vec<_> =
                    partners.iter().map(|&it| names.civ(it).to_owned()).collect();
                (!partners.is_empty()).then(|| format!("{tie} with {}", listed(&partners)))
            };
            let ties = [with("a pact", &civ.allies), with("open borders", &civ.open_borders)];
            let ties: Vec<_> = ties.into_iter().flatten().collect();
            (!ties.is_empty()).then(|| format!("{} has {}.", civ.leader, ties.join("; ")))
        });
        let runaway = self.runaway.map(|it| format!("{} is the runaway leader.", names.civ(it)));
        wars.chain(plots).chain(runaway).chain(ties).collect()
    }

    fn city_list(&self) -> String {
        let (names, mut cities) = (self.names(), self.cities.values().collect::<Vec<_>>());
        cities.sort_by_key(|it| it.owner);
        let row = |it: &CityState| {
            let notes = [
                it.capital.then(|| "capital".to_owned()),
                it.walls.then(|| "walls".to_owned()),
                (it.order != Order::Calm).then(|| word(it.order)),
                it.religion.map(|it| names.religion(it).to_owned()),
            ];
            [
                names.city(it.city).to_owned(),
                names.civ(it.owner).to_owned(),
                place(it.at),
                it.size.to_string(),
                self.stacks.get(&it.at).map_or(0, |it| it.units).to_string(),
                notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
            ]
        };
        table(["city", "owner", "at", "size", "units", ""], &[2, 3, 4], cities.into_iter().map(row))
    }

    fn armies(&self) -> String {
        let (names, sites) =
            (self.names(), self.cities.values().map(|it| it.at).collect::<BTreeSet<_>>());
        let mut stacks: Vec<_> =
            self.stacks.values().filter(|it| !sites.contains(&it.at)).collect();
        stacks.sort_by_key(|it| it.owner);
        let rows = stacks.iter().map(|it| {
            let host = self.owners.get(&it.at).map_or("", |&it| names.civ(it));
            [names.civ(it.owner), &place(it.at), &it.units.to_string(), names.unit(it.lead), host]
                .map(str::to_owned)
        });
        let header = ["in the field", "at", "units", "led by", "in the lands of"];
        if stacks.is_empty() { String::new() } else { table(header, &[1, 2], rows) }
    }
}
