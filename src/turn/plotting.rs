//! Each civ at peace rolls for war and picks a target, or else may make a demand.

use smallvec::SmallVec;

use super::attitude::{attitude, mood};
use super::dealings::demands;
use super::economy::production;
use super::orders::objective;
use super::{inquiry, senate};
use crate::event::{Cause, Dropped, Event, Plotted};
use crate::finding::Hindrance;
use crate::ids::{CivId, Id};
use crate::model::plotting::{Plotter, PowerGate, Rival, Spared, WarKind};
use crate::world::Realm;
use crate::world::civ::{Campaign, Plot};
use crate::world::dice::{Lot, Purpose};
use crate::world::unit::Mission;

pub fn plot_wars(realm: &mut Realm) {
    let rules = realm.rules();
    let (mut rolls, lots) = (rules.dice.rolls(Purpose::Plot, realm.turn(), 0), realm.annals.lots);
    // Every seat takes its four draws, used or not, so no civ can shift another's.
    let draws: SmallVec<[_; 16]> =
        rules.seats().map(|_| ([(); 3].map(|()| rolls.word()), rolls.below(100) as i32)).collect();
    for id in realm.in_turn(|_| true) {
        inquiry::note_design(realm, id);
        if hindrance(realm, id).is_some() {
            continue;
        }
        let (ai, (war_draws, no_war_draw)) = (rules.ai(id), draws[id.index()]);
        let (army, cities) = army_and_cities(realm, id);
        if let Some(kind) = ai.plotting.war_roll(&ai.personality, army, cities, war_draws) {
            let plotter = plotter(realm, id, kind, no_war_draw);
            pick_target(realm, id, &plotter);
        }
        let one_in = ai.personality.contact_rand_demand_tribute;
        if realm.civs[id].plot.is_none() && lots.hits(Lot::Demand, id.index(), one_in) {
            demands::make(realm, id);
        }
    }
}

/// What keeps a civ from starting any war now.
pub fn hindrance(realm: &Realm, id: CivId) -> Option<Hindrance> {
    let civ = &realm.civs[id];
    if civ.at_war() {
        Some(Hindrance::AtWar)
    } else if civ.plot.is_some() {
        Some(Hindrance::Plotting)
    } else {
        (!has_means(realm, id)).then_some(Hindrance::NoMeans)
    }
}

pub fn has_means(realm: &Realm, id: CivId) -> bool {
    let (civ, ai) = (&realm.civs[id], realm.rules().ai(id));
    civ.means.offensive_types >= ai.plotting.offensive_types
        && ai.war_techs.without(civ.techs).is_empty()
}

/// What the war roll goes by.
pub fn army_and_cities(realm: &Realm, id: CivId) -> (i32, i32) {
    let civ = &realm.civs[id];
    (civ.count_units(realm.rules(), |kind| kind.offensive), civ.cities.len() as i32)
}

pub fn plotter<'r>(realm: &Realm<'r>, id: CivId, kind: WarKind, no_war_draw: i32) -> Plotter<'r> {
    let ai = realm.rules().ai(id);
    Plotter {
        leader: &ai.personality,
        params: &ai.plotting,
        kind,
        turn: realm.turn(),
        no_war_draw,
        power: realm.power(id),
        land: realm.civs[id].holdings.land,
    }
}

/// A possible target of `id`, with all that the gates go by. Its nearness is left out.
pub fn size_up(realm: &Realm, id: CivId, target: CivId) -> Rival {
    let (relation, enemies) = (realm.relation(id, target), realm.civs[target].enemies);
    let teams_up = realm.annals.runaway == Some(target);
    let would_join = |&it: &CivId| {
        teams_up
            && it != target
            && !realm.civs[it].at_war()
            && has_means(realm, it)
            && !realm.is_bound(it, target)
    };
    let helpers = realm.civs[id].allies.iter().filter(would_join);
    let defenders =
        realm.civs[target].allies.iter().filter(|&it| it != id && !realm.is_bound(it, id));
    Rival {
        mood: mood(realm, id, target),
        under_treaty: realm.is_bound(id, target),
        allied: realm.civs[id].allies.contains(target),
        setback: relation.setback,
        power: realm.power(target),
        allies_power: defenders.map(|it| realm.power(it)).sum(),
        enemies_power: enemies.iter().map(|it| realm.power(it)).reduce(|a, b| a + b),
        helpers_power: helpers.map(|it| realm.power(it)).sum(),
        border_tiles: relation.frontier.border_tiles,
        capital_nearness_percent: 0,
        closeness: 0,
    }
}

/// What puts a rival out of a civ's reach, whatever the civ thinks of it.
pub fn shield(realm: &Realm, id: CivId, rival: &Rival) -> Option<Spared> {
    realm.rules().ai(id).plotting.shield(realm.turn(), realm.power(id), rival)
}

/// Every other living civ as a target, in this turn's order.
pub fn rivals(realm: &Realm, id: CivId) -> Vec<(CivId, Rival)> {
    let others = realm.in_turn(|civ| civ.id != id);
    let nearest_capital = others.clone().map(|it| capitals_apart(realm, id, it)).min().unwrap_or(1);
    let rival = |target| Rival {
        capital_nearness_percent: 100 * nearest_capital / capitals_apart(realm, id, target),
        closeness: closeness(realm, id, target),
        ..size_up(realm, id, target)
    };
    others.map(|it| (it, rival(it))).collect()
}

/// The campaign that a civ would open with, if it has a way to the target.
pub fn way_to(realm: &mut Realm, id: CivId, target: CivId) -> Option<Campaign> {
    objective::plan(realm, id, [target].into_iter().collect())
}

fn pick_target(realm: &mut Realm, id: CivId, plotter: &Plotter) {
    let rivals = rivals(realm, id);
    for (place, weighed) in plotter.ranked(rivals.iter().map(|(_, it)| it)) {
        let (target, rival) = rivals[place];
        if let Some(plan) = way_to(realm, id, target) {
            let no_war_roll = (plotter.holds_back_percent(rival.mood), plotter.shifted_draw());
            let motive = Motive {
                cause: Cause::Roll,
                gate: Some(weighed.gate),
                no_war_roll: Some(no_war_roll),
            };
            return begin_plot(realm, id, target, plotter.kind, plan, motive);
        }
    }
}

/// Why a plot begins, and what it has passed.
pub struct Motive {
    pub cause: Cause,
    pub gate: Option<PowerGate>,
    /// The share of draws that would have spared the target, and the draw.
    pub no_war_roll: Option<(i32, i32)>,
}

pub fn begin_plot(
    realm: &mut Realm,
    id: CivId,
    target: CivId,
    kind: WarKind,
    plan: Campaign,
    motive: Motive,
) {
    let (ai, turn, Motive { cause, gate, no_war_roll }) =
        (realm.rules().ai(id), realm.turn(), motive);
    // An army still out from the last war would skip the preparation, and the senate.
    for &army in realm.civs[id].armies.iter().chain(&realm.civs[id].fleets) {
        let mission = &mut realm.stacks[army].mission;
        if matches!(mission, Mission::Assault(_) | Mission::Invade { .. }) {
            *mission = Mission::Idle;
        }
    }
    let senate_draw = senate::draw(realm, id);
    let civ = &mut realm.civs[id];
    civ.plot =
        Some(Plot { target, kind, cause, since: turn, senate_draw, approved: false, vetoes: 0 });
    (civ.campaign, civ.retarget_turn) = (Some(plan), turn + ai.army.retarget_turns);

    let (terms, rival, power) =
        (attitude(realm, id, target), size_up(realm, id, target), realm.power(id));
    let defended = rival.power + rival.allies_power;
    let (own_power, target_power) =
        gate.map_or((power, defended), |it| (it.own_power, it.target_power));
    let (holds_back_percent, no_war_draw) = no_war_roll.unzip();
    realm.journal.record(|| {
        Event::WarPlotted(Box::new(Plotted {
            civ: id,
            target,
            kind,
            cause,
            attitude: terms.total(),
            mood: rival.mood,
            attitude_terms: terms,
            no_war_prob: ai.personality.no_war_prob(rival.mood),
            holds_back_percent,
            no_war_draw,
            own_power,
            allied_power: own_power - power,
            target_power,
            target_allies_power: (i128::from(target_power) * i128::from(rival.allies_power)
                / i128::from(defended.max(1))) as i64,
            power_ratio_limit: gate.map(|it| it.limit_percent),
            border_tiles: rival.border_tiles,
            city: plan.objective,
            by_sea: plan.crossing.is_some(),
        }))
    });
    production::mobilise(realm, id);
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

/// Cancels any plot of either civ on the other.
pub fn reconcile(realm: &mut Realm, a: CivId, b: CivId) {
    for (civ, other) in [(a, b), (b, a)] {
        if realm.civs[civ].plots_on(other) {
            drop_plot(realm, civ, Dropped::Reconciled);
        }
    }
}

/// Binds two civs that are at peace to stay so for `turns` more.
pub fn make_treaty(realm: &mut Realm, a: CivId, b: CivId, turns: i32) {
    let until = realm.relation(a, b).treaty_until.max(realm.turn() + turns);
    realm.relation_mut(a, b).treaty_until = until;
    realm.relation_mut(b, a).treaty_until = until;
    reconcile(realm, a, b);
}
