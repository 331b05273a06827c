//! Which government a civ wants, and the anarchy on the way there.

use super::survey::Survey;
use crate::event::{Event, Upheaval};
use crate::ids::{CivId, GovernmentId, numbered};
use crate::model::government::Regime;
use crate::model::percent_of;
use crate::scenario::Player;
use crate::world::Realm;
use crate::world::civ::{Civ, Revolution};

pub fn govern(realm: &mut Realm, id: CivId) {
    let (rules, turn) = (realm.rules(), realm.turn());
    let (ai, civ) = (rules.ai(id), &mut realm.civs[id]);
    let (current, warring) = (civ.state.government, !civ.targets().is_empty());
    let emergency = emergency(civ, &rules[current], ai);
    let state = &mut civ.state;
    // In anarchy a war footing costs no further revolution.
    if warring
        && (emergency.is_some() || state.revolution.is_some() || turn <= state.war_footing_until)
    {
        state.war_footing_until = turn + 1 + ai.plan.demobilise_turns;
    }
    if let Some(Revolution { toward, ends }) = state.revolution {
        if turn >= ends {
            let government = for_war(realm, &realm.civs[id]).unwrap_or(toward);
            adopt(realm, id, government, None);
        }
        return;
    }
    if emergency == Some(Upheaval::Disorder) {
        state.disgraced = Some((current, turn + ai.plan.reign_turns));
        let toward = wanted(realm, &realm.civs[id]).unwrap_or(rules.start.government);
        return revolt(realm, id, toward, Upheaval::Disorder);
    }
    // A government that is no part of its plan goes at the first chance.
    let is_fit_for_war = ai.war_governments.contains(&current);
    let is_planned = is_fit_for_war || ai.governments.contains(&current);
    let is_settled = is_planned && (warring || turn < state.since + ai.plan.reign_turns);
    let civ = &realm.civs[id];
    let forced =
        emergency.filter(|_| !is_fit_for_war).and_then(|cause| Some((for_war(realm, civ)?, cause)));
    let chosen = || Some((wanted(realm, civ).filter(|&it| it != current)?, Upheaval::Choice));
    if let Some((toward, cause)) = forced.or_else(|| (!is_settled).then(chosen)?) {
        revolt(realm, id, toward, cause);
    }
}

fn emergency(civ: &Civ, regime: &Regime, ai: &Player) -> Option<Upheaval> {
    if regime.topple_turns > 0 && civ.state.longest_disorder >= regime.topple_turns {
        Some(Upheaval::Disorder)
    } else if civ.plot.is_some_and(|it| it.vetoes >= ai.plan.vetoes_borne) {
        Some(Upheaval::Senate)
    } else {
        let is_weary = civ.state.weariness_percent >= ai.plan.war_weariness_percent;
        (is_weary && !civ.targets().is_empty()).then_some(Upheaval::War)
    }
}

/// The best government in its plan that it can have.
fn wanted(realm: &Realm, civ: &Civ) -> Option<GovernmentId> {
    for_war(realm, civ).or_else(|| first_open(realm, civ, &realm.rules().ai(civ.id).governments))
}

/// The same among its governments for war, while it is on a war footing.
fn for_war(realm: &Realm, civ: &Civ) -> Option<GovernmentId> {
    let on_war_footing = realm.turn() < civ.state.war_footing_until;
    on_war_footing.then(|| first_open(realm, civ, &realm.rules().ai(civ.id).war_governments))?
}

fn first_open(realm: &Realm, civ: &Civ, governments: &[GovernmentId]) -> Option<GovernmentId> {
    let disgraced = civ.state.disgraced.filter(|&(_, until)| realm.turn() <= until).map(|it| it.0);
    governments.iter().copied().filter(|&it| Some(it) != disgraced).find(|&it| {
        let is_known = civ.means.effects.any_government || civ.knows(realm.rules()[it].tech);
        it == civ.state.government || (is_known && can_support_army(realm, civ, it))
    })
}

/// Whether its units would cost no more than it allows, or than they do now.
fn can_support_army(realm: &Realm, civ: &Civ, government: GovernmentId) -> bool {
    let rules = realm.rules();
    let (mut then, mut now, mut shields) = (0, 0, 0);
    for city in realm.cities_of(civ.id) {
        let paid = rules[government].paid_units(city.supported_units, city.size);
        then += i64::from(paid * rules.scenario.cities.unit_upkeep);
        now += i64::from(city.unit_upkeep(rules));
        shields += i64::from(city.output.shields);
    }
    then <= now.max(percent_of(shields, rules.ai(civ.id).plan.support_limit_percent))
}

fn revolt(realm: &mut Realm, id: CivId, toward: GovernmentId, cause: Upheaval) {
    let (rules, turn, civ) = (realm.rules(), realm.turn(), &mut realm.civs[id]);
    let from = civ.state.government;
    let ends = match civ.means.effects.any_government {
        true => turn + 1,
        false => rules.scenario.governing.anarchy_ends(turn),
    };
    realm.journal.record(|| Event::Revolution { civ: id, from, toward, cause });
    match numbered(&rules.governments).find(|(_, it)| it.anarchy) {
        Some((anarchy, _)) => adopt(realm, id, anarchy, Some(Revolution { toward, ends })),
        None => adopt(realm, id, toward, None),
    }
}

fn adopt(realm: &mut Realm, id: CivId, government: GovernmentId, revolution: Option<Revolution>) {
    let (turn, civ) = (realm.turn(), &mut realm.civs[id]);
    let state = &mut civ.state;
    (state.government, state.revolution, state.since, state.review_turn) =
        (government, revolution, turn, turn);
    // Work that gained nothing under the last government may be worth doing now.
    for &city in &civ.cities {
        realm.cities[city].look_for_work();
    }
    realm.reckon_means(id);
    Survey::all_cities(realm, id);
    realm.journal.record(|| Event::GovernmentAdopted { civ: id, government });
}
