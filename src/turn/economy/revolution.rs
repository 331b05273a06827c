//! Which government a civ wants, and the anarchy on the way there.

use super::survey::Survey;
use crate::event::{Event, Upheaval};
use crate::ids::{CivId, GovernmentId, numbered};
use crate::model::percent_of;
use crate::world::Realm;
use crate::world::civ::{Civ, Revolution};

pub fn govern(realm: &mut Realm, id: CivId) {
    let (rules, turn) = (realm.rules(), realm.turn());
    let (ai, civ) = (rules.ai(id), &mut realm.civs[id]);
    let state = &civ.state;
    if let Some(Revolution { toward, ends }) = state.revolution {
        if turn >= ends {
            adopt(realm, id, toward, None);
        }
        return;
    }
    let (current, warring) = (state.government, !civ.targets().is_empty());
    let topple_turns = rules[current].topple_turns;
    let emergency = if topple_turns > 0 && state.longest_disorder >= topple_turns {
        Some(Upheaval::Disorder)
    } else if civ.plot.is_some_and(|it| it.vetoes >= ai.plan.vetoes_borne) {
        Some(Upheaval::Senate)
    } else {
        (warring && state.weariness_percent >= ai.plan.war_weariness_percent)
            .then_some(Upheaval::War)
    };
    // A government that is no part of its plan goes at the first chance.
    let is_planned = ai.governments.contains(&current) || ai.war_governments.contains(&current);
    let is_settled = is_planned && (warring || turn < state.since + ai.plan.reign_turns);
    if warring && (emergency.is_some() || turn <= state.war_footing_until) {
        civ.state.war_footing_until = turn + 1 + ai.plan.demobilise_turns;
    }
    if emergency.is_none() && is_settled {
        return;
    }
    let (toward, for_war) = wanted(realm, &realm.civs[id]);
    match emergency {
        Some(Upheaval::Disorder) => revolt(realm, id, toward, Upheaval::Disorder),
        _ if toward == current => {}
        Some(cause) if for_war && !ai.war_governments.contains(&current) => {
            revolt(realm, id, toward, cause)
        }
        _ if is_settled => {}
        _ => revolt(realm, id, toward, Upheaval::Choice),
    }
}

/// The best government in its plan that it can have, and whether that is one for war.
fn wanted(realm: &Realm, civ: &Civ) -> (GovernmentId, bool) {
    let (rules, current) = (realm.rules(), civ.state.government);
    let ai = rules.ai(civ.id);
    let is_open = |&&it: &&GovernmentId| {
        let is_known = civ.means.effects.any_government || civ.knows(rules[it].tech);
        it == current || (is_known && can_support_army(realm, civ, it))
    };
    let on_war_footing = realm.turn() < civ.state.war_footing_until;
    let for_war = on_war_footing.then(|| ai.war_governments.iter().find(is_open)).flatten();
    (
        *for_war.or_else(|| ai.governments.iter().find(is_open)).unwrap_or(&current),
        for_war.is_some(),
    )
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
