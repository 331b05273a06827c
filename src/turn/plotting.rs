//! Each civ at peace rolls for war, and picks a target.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::attitude::{Frontiers, Ranks};
use super::economy::production;
use super::orders::objective;
use crate::event::{Cause, Dropped, Event, Plotted};
use crate::ids::CivId;
use crate::model::plotting::{Plotter, Rival, WarKind};
use crate::world::Realm;
use crate::world::civ::Plot;
use crate::world::dice::Purpose;
use crate::world::unit::Mission;

pub fn plot_wars(mut realm: Realm) {
    let rules = realm.rules();
    let mut rolls = rules.dice.rolls(Purpose::Plot, realm.turn(), 0);
    for id in rules.seats() {
        // Every seat takes its four draws, used or not, so no civ can shift another's.
        let (war_draws, no_war_draw) = ([(); 3].map(|()| rolls.word()), rolls.below(100));
        let (civ, ai) = (&realm.civs[id], rules.ai(id));
        let has_means = civ.means.offensive_types >= ai.plotting.offensive_types
            && ai.war_techs.without(civ.techs).is_empty();
        if !civ.alive || !has_means || civ.at_war() || civ.plot.is_some() {
            continue;
        }
        let army = civ.count_units(rules, |kind| kind.offensive);
        let cities = civ.cities.len() as i32;
        if let Some(kind) = ai.plotting.war_roll(&ai.personality, army, cities, war_draws) {
            pick_target(&mut realm, id, kind, no_war_draw as i32);
        }
    }
}

fn pick_target(realm: &mut Realm, id: CivId, kind: WarKind, no_war_draw: i32) {
    let (ai, turn) = (realm.rules().ai(id), realm.turn());
    let plotter = Plotter {
        leader: &ai.personality,
        params: &ai.plotting,
        kind,
        turn,
        no_war_draw,
        power: realm.power(id),
        land: realm.civs[id].holdings.land,
    };
    let (ranks, frontiers) = (Ranks::new(realm), Frontiers::survey(realm, id));
    let rivals = realm.in_turn(|civ| civ.id != id);
    let nearest_capital = rivals.iter().map(|&it| capitals_apart(realm, id, it)).min().unwrap_or(1);
    let mut valid = SmallVec::<[_; 8]>::new();
    for target in rivals {
        let attitude = frontiers.attitude(realm, &ranks, target);
        let (relation, enemies) = (realm.relation(id, target), realm.civs[target].enemies);
        let rival = Rival {
            mood: ai.attitude.mood(attitude.total()),
            under_treaty: relation.treaty_until >= turn,
            setback: relation.setback,
            power: realm.power(target),
            enemies_power: enemies.iter().map(|it| realm.power(it)).reduce(|a, b| a + b),
            border_tiles: frontiers.border_tiles(target),
            capital_nearness_percent: 100 * nearest_capital / capitals_apart(realm, id, target),
            closeness: closeness(realm, id, target),
        };
        if let Ok(weighed) = plotter.weigh(&rival) {
            valid.push((target, attitude, rival, weighed));
        }
    }
    valid.sort_by_key(|(.., weighed)| Reverse((weighed.priority, weighed.weight)));
    for (target, attitude, rival, weighed) in valid {
        let Some(plan) = objective::plan(realm, id, [target].into_iter().collect()) else {
            continue;
        };
        // An army still out from the last war would skip the preparation, and the senate.
        for &army in realm.civs[id].armies.iter().chain(&realm.civs[id].fleets) {
            let mission = &mut realm.stacks[army].mission;
            if matches!(mission, Mission::Assault(_) | Mission::Invade { .. }) {
                *mission = Mission::Idle;
            }
        }
        let civ = &mut realm.civs[id];
        civ.plot = Some(Plot { target, kind, since: turn, approved: false, vetoes: 0 });
        (civ.campaign, civ.retarget_turn) = (Some(plan), turn + ai.army.retarget_turns);
        realm.journal.record(|| {
            Event::WarPlotted(Box::new(Plotted {
                civ: id,
                target,
                kind,
                cause: Cause::Roll,
                attitude: attitude.total(),
                mood: rival.mood,
                attitude_terms: attitude,
                no_war_prob: weighed.no_war_prob,
                no_war_draw: plotter.shifted_draw(),
                own_power: weighed.gate.own_power,
                allied_power: weighed.gate.own_power - plotter.power,
                target_power: weighed.gate.target_power,
                power_ratio_limit: weighed.gate.limit_percent,
                border_tiles: rival.border_tiles,
                city: plan.objective,
                by_sea: plan.crossing.is_some(),
            }))
        });
        return production::mobilise(realm, id);
    }
}

fn capitals_apart(realm: &Realm, a: CivId, b: CivId) -> i32 {
    let capital = |civ| realm.cities[realm.civs[civ].capital.expect("a living civ")].tile;
    realm.map.distance(capital(a), capital(b))
}

fn closeness(realm: &Realm, civ: CivId, rival: CivId) -> i32 {
    let params = &realm.rules().ai(civ).plotting;
    let theirs: SmallVec<[_; 32]> =
        realm.cities_of(rival).map(|it| realm.map[it.tile].at).collect();
    let ours = realm.cities_of(civ).map(|it| realm.map[it.tile].at);
    let nearest = ours.filter_map(|own| theirs.iter().map(|it| it.distance(own)).min());
    nearest.map(|distance| params.closeness(distance)).sum()
}

pub fn drop_plot(realm: &mut Realm, id: CivId, reason: Dropped) {
    let civ = &mut realm.civs[id];
    if let Some(Plot { target, .. }) = civ.plot.take() {
        civ.campaign = None;
        realm.journal.record(|| Event::PlotDropped { civ: id, target, reason });
    }
}
