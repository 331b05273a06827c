//! Which tech a civ finds next.

use crate::event::Event;
use crate::ids::{CivId, Id, IdSet, TechId, numbered};
use crate::scenario::Config;
use crate::world::Realm;
use crate::world::civ::Civ;
use crate::world::dice::Purpose;

/// Spends a civ's science, which is kept in hundredths.
pub fn advance(realm: &mut Realm, id: CivId) {
    loop {
        let cost = 100 * price(realm, id, 0);
        if realm.civs[id].science < cost || !discover(realm, id) {
            return;
        }
        realm.civs[id].science -= cost;
    }
}

/// What a civ's `ahead`th discovery from now would cost it, counting from 0.
pub fn price(realm: &Realm, id: CivId, ahead: usize) -> i64 {
    realm.rules().ai(id).tech_cost.cost(realm.civs[id].discoveries + 1 + ahead as i32, realm.turn())
}

/// Those of `techs` that a civ lacks, and has the requirements for.
pub fn learnable(realm: &Realm, id: CivId, techs: IdSet<TechId>) -> IdSet<TechId> {
    let (rules, known) = (realm.rules(), realm.civs[id].techs);
    techs.without(known).iter().filter(|&it| rules[it].requires.without(known).is_empty()).collect()
}

/// Learns the next tech, unless there is none left.
pub fn discover(realm: &mut Realm, id: CivId) -> bool {
    let (rules, known) = (realm.rules(), realm.civs[id].techs);
    if known.len() == rules.techs.len() {
        return false;
    }
    let open = learnable(realm, id, numbered(&rules.techs).map(|(id, _)| id).collect());
    let tech = favourite(realm, id, open).expect("a tree with no circle always has a next tech");
    learn(realm, id, tech);
    true
}

/// The one of `choices` that appeals most. Those that no ally could teach it come first, and then
/// those on the way to its next goal. The draws go by discovery, not by turn, so a civ that a
/// change slows down still climbs the tree the same way.
pub fn favourite(realm: &Realm, id: CivId, choices: IdSet<TechId>) -> Option<TechId> {
    let (rules, civ) = (realm.rules(), &realm.civs[id]);
    let ai = rules.ai(id);
    let lacks_means = civ.means.offensive_types < ai.plotting.offensive_types;
    let toward_means =
        if lacks_means { way_to_offensive_unit(civ, rules) } else { IdSet::default() };
    let goal = ai.techs.iter().find(|&&it| !civ.techs.contains(it));
    let toward_goal = goal.map(|&it| rules[it].path).unwrap_or_default();
    let allied =
        civ.allies.iter().map(|it| realm.civs[it].techs).fold(IdSet::default(), IdSet::union);
    let mut rolls = rules.dice.nth_rolls(Purpose::Research, 0, id.index(), civ.discoveries as u32);
    let appeals = choices.iter().map(|tech| {
        let warlike = i32::from(rules[tech].military) * ai.economy.military_tech_appeal
            + i32::from(toward_means.contains(tech)) * ai.economy.means_tech_appeal;
        let noise = rolls.below(ai.economy.research_noise as u32) as i32;
        (
            !allied.contains(tech),
            toward_goal.contains(tech),
            ai.economy.tech_value_appeal * rules[tech].ai_value
                + warlike * ai.personality.flavor_military
                + noise,
            tech,
        )
    });
    appeals.max().map(|(.., tech)| tech)
}

/// The techs still missing for the nearest offensive unit, preferring one it has the resource for.
fn way_to_offensive_unit(civ: &Civ, config: &Config) -> IdSet<TechId> {
    let wanted =
        config.units.iter().filter(|it| it.offensive && it.buildable && !civ.has_outgrown(it));
    let ways = wanted.filter_map(|kind| {
        let missing =
            config[kind.tech.filter(|&it| !civ.techs.contains(it))?].path.without(civ.techs);
        let lacks_resource = kind.resource.is_some_and(|it| !civ.means.resources.contains(it));
        Some(((lacks_resource, missing.len()), missing))
    });
    ways.min_by_key(|(length, _)| *length).map(|(_, missing)| missing).unwrap_or_default()
}

pub fn learn(realm: &mut Realm, id: CivId, tech: TechId) {
    let civ = &mut realm.civs[id];
    civ.techs.insert(tech);
    civ.discoveries += 1;
    let ends_a_wonder = !realm.annals.techs.contains(tech)
        && realm.rules().buildings.iter().any(|it| it.wonder && it.obsoleted_by == Some(tech));
    realm.annals.techs.insert(tech);
    for civ in realm.in_turn(|civ| ends_a_wonder || civ.id == id) {
        realm.reckon_means(civ);
    }
    realm.journal.record(|| Event::TechLearned { civ: id, tech });
}
