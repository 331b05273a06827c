//! Lays open a civ's plotting, by the same functions that it is about to decide with.

use super::attitude::{attitude, bonds, worst_enemy};
use super::dealings::bribes::{self, Job};
use super::dealings::demands;
use super::orders::campaign;
use super::plotting::{self, hindrance};
use crate::finding::{
    AttitudeRemedy, Briber, DemandGate, DemandProspect, Design, Gate, MeansGate, PlotUnderWay,
    Remedies, Ties,
};
use crate::ids::{CivId, Id};
use crate::model::attitude::Attitude;
use crate::model::plotting::{Plotter, Rival, Spared, WarKind};
use crate::world::Realm;

/// Adds a civ's design on the subject to the findings, if any are wanted. It changes no state.
#[inline]
pub fn note_design(realm: &mut Realm, civ: CivId) {
    let subject = realm.journal.findings.as_ref().map(|it| it.subject);
    if let Some(subject) = subject.filter(|&it| it != civ && realm.civs[it].alive) {
        let design = Inquiry::new(realm, civ, subject).design(realm);
        realm.journal.findings.as_mut().expect("they have a subject").designs.push(design);
    }
}

struct Inquiry {
    civ: CivId,
    subject: CivId,
    rivals: Vec<(CivId, Rival)>,
    /// The subject as a target.
    rival: Rival,
    /// By seat, once it has been looked into.
    reachable: Vec<Option<bool>>,
}

impl Inquiry {
    fn new(realm: &Realm, civ: CivId, subject: CivId) -> Self {
        let rivals = plotting::rivals(realm, civ);
        let (_, rival) =
            *rivals.iter().find(|(it, _)| *it == subject).expect("the subject is alive");
        Self { civ, subject, rivals, rival, reachable: vec![None; realm.rules().leaders.len()] }
    }

    fn can_reach(&mut self, realm: &mut Realm, target: CivId) -> bool {
        *self.reachable[target.index()]
            .get_or_insert_with(|| plotting::way_to(realm, self.civ, target).is_some())
    }

    fn design(mut self, realm: &mut Realm) -> Design {
        let Self { civ: id, subject, rival, .. } = self;
        let rules = realm.rules();
        let ai = rules.ai(id);
        let (hindrance, reachable) = (hindrance(realm, id), self.can_reach(realm, subject));
        let (gates, any_plot_chance) = self.gates(realm);
        let demand = self.demand(realm, if reachable { 1.0 - any_plot_chance } else { 0.0 });
        let plot_chance_if_free =
            gates.iter().map(|it| it.chance_if_free).sum::<f64>() + demand.chance_if_free;
        let call = bribes::call_to_arms(realm, id)
            .filter(|&(leader, _)| leader == subject && ai.dealings.ally_war_rand > 0);
        let bribers = self.bribers(realm);
        let (civ, relation, terms) =
            (&realm.civs[id], realm.relation(id, subject), attitude(realm, id, subject));
        let (bonds, power) = (bonds(rules, civ, &realm.civs[subject]), realm.power(id));
        let shield = plotting::shield(realm, id, &rival).filter(|_| relation.war.is_none());
        Design {
            civ: id,
            attitude: terms.total(),
            mood: rival.mood,
            attitude_terms: terms,
            worst_enemy: worst_enemy(realm, id),
            ties: Ties {
                war: relation.war,
                just_declared: relation
                    .war
                    .is_some_and(|it| realm.wars[it].start_turn == realm.turn()),
                open_borders: bonds.open_borders,
                pact: bonds.pact,
                religions: [id, subject].map(|it| realm.civs[it].religion),
                resources: bonds.resources,
            },
            enemies: civ.enemies.iter().collect(),
            allies: civ.allies.iter().collect(),
            called_by: call.map(|(_, ally)| ally),
            plot: civ.plot.map(|it| PlotUnderWay {
                target: it.target,
                kind: it.kind,
                cause: it.cause,
                since: it.since,
                vetoed: it.is_vetoed(),
                ready_turn: it.since + ai.plotting.preparation_turns(it.kind),
                city: civ.campaign.map(|it| it.objective),
                army_out: civ.campaign.is_some_and(|it| {
                    campaign::assaulting(realm, id, it.objective).next().is_some()
                }),
            }),
            means: MeansGate {
                offensive_types: civ.means.offensive_types,
                needed: ai.plotting.offensive_types,
                missing_techs: ai.war_techs.without(civ.techs).iter().collect(),
            },
            hindrance,
            shield,
            shield_until: match shield {
                Some(Spared::Treaty) => Some(realm.bound_until(id, subject)),
                Some(Spared::LeftAlone) => {
                    rival.setback.map(|it| it.turn + ai.plotting.leave_alone_turns - 1)
                }
                _ => None,
            },
            reachable,
            border_tiles: rival.border_tiles,
            neighbour_tiles: ai.plotting.neighbour_tiles,
            power,
            subject_power: rival.power,
            subject_allies_power: rival.allies_power,
            subject_enemies_power: rival.enemies_power.unwrap_or(0),
            helpers_power: rival.helpers_power,
            demand,
            plot_chance_if_free,
            plot_chance: if hindrance.is_none() { plot_chance_if_free } else { 0.0 },
            gates,
            remedies: self.remedies(realm, &terms).filter(|_| reachable),
            bribers,
        }
    }

    /// The gates of each kind of war, and the chance that the war roll starts a plot on anyone.
    fn gates(&mut self, realm: &mut Realm) -> ([Gate; 3], f64) {
        let (ai, (army, cities)) =
            (realm.rules().ai(self.civ), plotting::army_and_cities(realm, self.civ));
        let odds = ai.plotting.war_odds(&ai.personality, army, cities);
        let (mut unhit, mut any_plot_chance) = (1.0, 0.0);
        let gates = std::array::from_fn(|place| {
            let roll_chance = unhit * odds[place] as f64 / 2f64.powi(32);
            unhit -= roll_chance;
            let plotter = plotting::plotter(realm, self.civ, WarKind::ALL[place], 0);
            let (picks, displaced) = self.picks(realm, &plotter);
            let chance_of = |draws: i32| f64::from(draws) / 100.0 * roll_chance;
            any_plot_chance += chance_of(picks.iter().sum());
            let preferred = (0..displaced.len())
                .filter(|&it| displaced[it] > 0)
                .max_by_key(|&it| displaced[it]);
            Gate {
                kind: plotter.kind,
                roll_chance,
                no_war_prob: ai.personality.no_war_prob(self.rival.mood),
                holds_back_percent: plotter.holds_back_percent(self.rival.mood),
                misplaced: plotter.priority(&self.rival).err(),
                power: plotter.power_gate(&self.rival),
                prefers: preferred.map(CivId::new),
                chance_if_free: chance_of(picks[self.subject.index()]),
            }
        });
        (gates, any_plot_chance)
    }

    /// By seat, the no-war draws on which each civ is picked, and those on which it displaces the subject.
    fn picks(&mut self, realm: &mut Realm, plotter: &Plotter) -> (Vec<i32>, Vec<i32>) {
        let (mut picks, mut displaced) =
            (vec![0; self.reachable.len()], vec![0; self.reachable.len()]);
        for no_war_draw in 0..100 {
            let ranked =
                Plotter { no_war_draw, ..*plotter }.ranked(self.rivals.iter().map(|(_, it)| it));
            let valid: Vec<CivId> =
                ranked.into_iter().map(|(place, _)| self.rivals[place].0).collect();
            if let Some(&picked) = valid.iter().find(|&&it| self.can_reach(realm, it)) {
                picks[picked.index()] += 1;
                displaced[picked.index()] +=
                    i32::from(picked != self.subject && valid.contains(&self.subject));
            }
        }
        (picks, displaced)
    }

    /// `opening` is the chance that a free civ gets as far as thinking of a demand that it could avenge.
    fn demand(&self, realm: &Realm, opening: f64) -> DemandGate {
        let leader = &realm.rules().ai(self.civ).personality;
        let one_in = leader.contact_rand_demand_tribute;
        let roll_chance = if one_in == 0 { 0.0 } else { 1.0 / f64::from(one_in) };
        let prospect =
            match demands::intended(realm, self.civ).filter(|it| it.partner == self.subject) {
                None if self.rival.mood.is_above(leader.demand_tribute_attitude_threshold) => {
                    DemandProspect::TooWellLiked
                }
                None => DemandProspect::NoneInMind,
                Some(it) if demands::answer(realm, &it).is_none() => DemandProspect::WouldPay,
                Some(_) => DemandProspect::WouldRefuse,
            };
        let [sneak, war] = demands::revenge_odds(realm, self.civ, &self.rival);
        let holds_back_chance = f64::from((100 - sneak) * (100 - war)) / 10_000.0;
        let refused = f64::from(prospect == DemandProspect::WouldRefuse);
        DemandGate {
            roll_chance,
            holds_back_chance,
            prospect,
            power: demands::gate(realm, self.civ, &self.rival),
            chance_if_free: opening * roll_chance * refused * (1.0 - holds_back_chance),
        }
    }

    /// Whether the civ could plot on such a rival once it is free to, on the luckiest of draws.
    fn is_exposed(&self, realm: &Realm, rival: Rival) -> bool {
        let rival = Rival { under_treaty: false, allied: false, setback: None, ..rival };
        let (ai, (army, cities)) =
            (realm.rules().ai(self.civ), plotting::army_and_cities(realm, self.civ));
        let odds = ai.plotting.war_odds(&ai.personality, army, cities);
        let by_roll = WarKind::ALL.into_iter().zip(odds).any(|(kind, odds)| {
            odds > 0 && plotting::plotter(realm, self.civ, kind, 99).weigh(&rival).is_ok()
        });
        by_roll
            || (ai.personality.contact_rand_demand_tribute > 0
                && demands::would_bully(realm, self.civ, &rival)
                && demands::revenge_odds(realm, self.civ, &rival) != [0; 2])
    }

    fn remedies(&self, realm: &Realm, terms: &Attitude) -> Option<Remedies> {
        if !self.is_exposed(realm, self.rival) {
            return None;
        }
        let params = &realm.rules().ai(self.civ).attitude;
        let mut better = (terms.total() + 1..=Attitude::LIMIT).map(|it| (it, params.mood(it)));
        let safe = better.find(|&(_, mood)| !self.is_exposed(realm, Rival { mood, ..self.rival }));
        let is_enough = |gain: i64| {
            !self.is_exposed(realm, Rival { power: self.rival.power + gain, ..self.rival })
        };
        let (mut short, mut enough) = (0, 1);
        while !is_enough(enough) {
            (short, enough) = (enough, 2 * enough);
        }
        while enough - short > 1 {
            let middle = short.midpoint(enough);
            *if is_enough(middle) { &mut enough } else { &mut short } = middle;
        }
        let attitude = safe
            .map(|(total, mood)| AttitudeRemedy { mood, points: i64::from(total) - terms.sum() });
        Some(Remedies { attitude, power: enough })
    }

    fn bribers(&self, realm: &mut Realm) -> Vec<Briber> {
        let mut others: Vec<CivId> =
            self.rivals.iter().map(|(it, _)| *it).filter(|&it| it != self.subject).collect();
        others.sort_unstable();
        let briber = |civ: CivId| {
            let job = Job { briber: civ, hireling: self.civ, target: self.subject };
            let offer = job.offer(realm);
            Briber {
                civ,
                tries: realm.rules().ai(civ).personality.declare_war_trade_rand > 0
                    && bribes::worthy_enemies(realm, civ).any(|it| it == self.subject),
                price: job.price(realm),
                least: job.least(realm),
                offer: offer.gives.value(realm, self.civ, offer.turns),
                refusal: job.answer(realm, &offer),
            }
        };
        others.into_iter().map(briber).collect()
    }
}
