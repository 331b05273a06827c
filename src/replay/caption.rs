//! Any one event in words, with no other at hand.

use super::prose::{Prose, blocked};
use crate::event::{Agreement, Battle, Event, Fork, Lapse, Peril, Upheaval, WarEnd};
use crate::ids::{CivId, GovernmentId};
use crate::model::happiness::Order;
use crate::model::talks::Ending;
use crate::text::{counted, listed, word};

impl Prose<'_> {
    /// A headline, and any lines that go under it. The picture's events have none.
    pub fn caption(&self, turn: i32, event: &Event) -> Vec<String> {
        match event {
            Event::WarPlotted(plot) => self.plot(plot),
            Event::Bribe(it) | Event::WarPlea(it) => self.hiring(it),
            Event::Peace(end) | Event::WarEnded(end) => {
                [self.war_end(end)].into_iter().chain(self.settlement(end)).collect()
            }
            _ => Vec::from_iter(
                (self.of_war(turn, event).or_else(|| self.of_dealings(event)))
                    .or_else(|| self.of_home(event))
                    .or_else(|| self.of_the_game(event)),
            ),
        }
    }

    fn of_war(&self, turn: i32, event: &Event) -> Option<String> {
        let names = self.0;
        Some(match *event {
            Event::PlotDropped { civ, target, reason } => self.dropped(civ, target, reason),
            Event::SenateVeto { civ, target, chance, .. } => {
                let (civ, target) = (names.civ(civ), names.civ(target));
                let outlook = match chance {
                    0 => "it sees no grounds for one".to_owned(),
                    _ => format!("it has a {chance}% chance a turn to relent"),
                };
                format!("{civ}'s senate vetoes the war on {target}: {outlook}.")
            }
            Event::WarDeclared(ref war) => self.declaration(turn, war),
            Event::NoRoute { civ } => self.no_route(civ),
            Event::Landing { civ, city, units, .. } => self.landing(civ, city, units.into()),
            Event::Paradrop { civ, city, unit, .. } => {
                format!(
                    "{} drops {} against {}.",
                    names.civ(civ),
                    names.unit(unit),
                    names.city(city)
                )
            }
            Event::Battle(ref battle) => self.battle(battle),
            Event::NuclearStrike(ref strike) => self.nuclear_strike(strike),
            Event::Partisans { civ, city, units, .. } => {
                let partisans = counted(units.into(), "partisan");
                format!("Around {}, {} raises {partisans}.", names.city(city), names.civ(civ))
            }
            Event::UnitLost { civ, unit, cause, .. } => {
                let how = match cause {
                    Peril::Fuel => "for want of fuel",
                    Peril::OpenSea => "on the open sea",
                    Peril::NoPort => "with its port",
                };
                format!("{} loses {} {how}.", names.civ(civ), names.unit(unit))
            }
            Event::Pillaged { civ, gold, .. } => {
                format!("{} pillages {gold} gold.", names.civ(civ))
            }
            Event::CityCaptured(ref it) => self.conquest("takes", it),
            Event::CityDestroyed(ref it) => self.conquest("destroys", it),
            Event::TalksBlocked(ref it) => {
                let [a, b] = it.sides.each_ref().map(|side| names.civ(side.civ));
                format!("No peace between {a} and {b}: {}.", blocked(it.reason))
            }
            _ => return None,
        })
    }

    fn of_dealings(&self, event: &Event) -> Option<String> {
        let names = self.0;
        Some(match *event {
            Event::Agreement { civ, partner, kind, in_force } => {
                let (civ, partner) = (names.civ(civ), names.civ(partner));
                match (kind, in_force) {
                    (Agreement::Pact, true) => {
                        format!("{civ} and {partner} make a defensive pact.")
                    }
                    (Agreement::Pact, false) => {
                        format!("The pact between {civ} and {partner} ends.")
                    }
                    (Agreement::OpenBorders, true) => {
                        format!("{civ} and {partner} open their borders.")
                    }
                    (Agreement::OpenBorders, false) => {
                        format!("The borders between {civ} and {partner} close.")
                    }
                }
            }
            Event::Trade(ref deal) | Event::Gift(ref deal) => self.deal(deal),
            Event::Demand(ref deal) => self.request("demands", "of", deal),
            Event::Plea(ref deal) => self.request("asks for", "from", deal),
            Event::SupplyEnded { civ, partner, resource, reason } => {
                let why = match reason {
                    Lapse::Expired => "its time is up",
                    Lapse::TileLost => "the tile is lost",
                    Lapse::Unpaid => "it goes unpaid",
                    Lapse::Cancelled => "one of them calls it off",
                    Lapse::War => "war ends it",
                };
                let (civ, partner) = (names.civ(civ), names.civ(partner));
                format!("{civ} stops supplying {partner} with {}: {why}.", names.resource(resource))
            }
            Event::Scripted(ref step) => self.step(step),
            Event::Runaway { civ: Some(civ) } => {
                format!("{} runs away with the game, and the others draw together.", names.civ(civ))
            }
            Event::Runaway { civ: None } => "Nobody is running away with the game now.".to_owned(),
            _ => return None,
        })
    }

    fn of_home(&self, event: &Event) -> Option<String> {
        let names = self.0;
        let (civ, deed) = match *event {
            Event::CityFounded { civ, city, overseas, .. } => (
                civ,
                format!("founds {}{}", names.city(city), if overseas { " overseas" } else { "" }),
            ),
            Event::TechLearned { civ, tech } => (civ, format!("learns {}", names.tech(tech))),
            Event::WonderBuilt { civ, city, wonder } => {
                (civ, format!("builds {} in {}", names.building(wonder), names.city(city)))
            }
            Event::CityOrder { civ, city, order } => {
                let mood = match order {
                    Order::Disorder => "falls into disorder",
                    Order::Calm => "is calm again",
                    Order::Celebration => "celebrates",
                };
                return Some(format!("{}'s city {} {mood}.", names.civ(civ), names.city(city)));
            }
            Event::Revolution { civ, from, toward, cause } => {
                return Some(self.revolution(civ, [from, toward], cause));
            }
            Event::GovernmentAdopted { civ, government } => {
                (civ, format!("is now under {}", names.government(government)))
            }
            Event::UnitDisbanded { civ, city, unit, want } => {
                let (unit, city) = (names.unit(unit), names.city(city));
                (civ, format!("disbands {unit}, for want of {} in {city}", word(want)))
            }
            Event::BuildingSold { civ, city, building } => {
                (civ, format!("sells {} in {}", names.building(building), names.city(city)))
            }
            Event::ReligionFounded { civ, city, religion } => {
                (civ, format!("founds {} in {}", names.religion(religion), names.city(city)))
            }
            Event::ReligionSpread { civ, city, religion } => {
                (civ, format!("sees {} spread to {}", names.religion(religion), names.city(city)))
            }
            Event::ReligionAdopted { civ, religion } => {
                (civ, format!("adopts {}", names.religion(religion)))
            }
            _ => return None,
        };
        Some(format!("{} {deed}.", names.civ(civ)))
    }

    fn of_the_game(&self, event: &Event) -> Option<String> {
        let names = self.0;
        Some(match event {
            Event::Seated(it) => {
                let traits = [&it.strategy, &it.difficulty].into_iter().flatten().cloned();
                let policy = format!("the peace policy `{}`", word(it.peace_policy));
                let traits = listed(&traits.chain([policy]).collect::<Vec<_>>());
                format!("{} plays with {traits}.", names.civ(it.civ))
            }
            Event::Eliminated { civ } => format!("{} is eliminated.", names.civ(*civ)),
            Event::GameOver(it) => {
                format!("{} wins by {}.", names.civ(it.winner), word(it.victory))
            }
            Event::Forked(fork) => format!("FORK: the game goes on with {fork}."),
            _ => return None,
        })
    }

    fn revolution(&self, civ: CivId, governments: [GovernmentId; 2], cause: Upheaval) -> String {
        let (civ, [from, toward]) = (self.0.civ(civ), governments.map(|it| self.0.government(it)));
        let overthrow = format!("{civ}, under {from}, starts a revolution for {toward}");
        match cause {
            Upheaval::Choice => format!("{overthrow}."),
            Upheaval::War => format!("{overthrow}, to bear the war."),
            Upheaval::Senate => format!("{overthrow}, to be rid of the senate."),
            Upheaval::Disorder => format!("Riots bring down {civ}'s {from}."),
        }
    }

    fn battle(&self, it: &Battle) -> String {
        let (civ, target) = (self.0.civ(it.civ), self.0.civ(it.target));
        let (attacker, defender) = (self.0.unit(it.attacker), self.0.unit(it.defender));
        let result = if it.attacker_won { "and wins" } else { "and loses" };
        let dead = (it.units_killed > 1).then(|| format!(": {} units die", it.units_killed));
        format!(
            "{civ} attacks {target}'s {defender} with {attacker}, at {:.1} to {:.1}, {result}{}.",
            it.attack,
            it.defense,
            dead.unwrap_or_default()
        )
    }

    fn war_end(&self, end: &WarEnd) -> String {
        let ([a, b], how) = (end.sides.each_ref().map(|it| self.0.civ(it.civ)), self.ending(end));
        match end.ending {
            Ending::GameOver => format!("{a} and {b} are still at war."),
            ending if ending.is_peace() => format!("{a} and {b} make peace: {how}."),
            _ => format!("The war of {a} and {b} ends: {how}."),
        }
    }
}

impl std::fmt::Display for Fork {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let dice = self.seed.map(|it| format!("the dice of seed {it}"));
        match &self.changes.iter().cloned().chain(dice).collect::<Vec<_>>()[..] {
            [] => out.write_str("nothing changed"),
            changes => out.write_str(&listed(changes)),
        }
    }
}
