//! What civs do with each other in peace, and how they draw each other into wars.

mod agreements;
pub mod bribes;
pub mod demands;
pub mod goods;
pub mod script;
mod trades;

use crate::event::Agreement;
use crate::ids::{CivId, Id, IdSet, TechId};
use crate::world::Realm;
use crate::world::dice::{Lot, Lots};

pub fn keep_up_supplies(realm: &mut Realm) {
    realm.in_turn(|it| !it.exports.is_empty()).for_each(|civ| trades::keep_up_supplies(realm, civ));
}

/// Each civ thinks of each kind of dealing with each other civ on a turn that a lot picks.
pub fn deal(realm: &mut Realm) {
    let rules = realm.rules();
    let (lots, civs) = (realm.annals.lots, realm.in_turn(|_| true));

    script::run(realm);
    for civ in civs.clone() {
        let (leader, params) = (&rules.ai(civ).personality, &rules.ai(civ).dealings);
        let (enemies, allies) = (realm.civs[civ].enemies, realm.civs[civ].allies);
        for other in civs.clone().filter(|&it| it != civ && !enemies.contains(it)) {
            let thinks_of = |lot, one_in| lots.hits(lot, Lots::pair(civ, other), one_in);
            if thinks_of(Lot::Borders, leader.contact_rand_open_borders) {
                agreements::review(realm, civ, other, Agreement::OpenBorders);
            }
            if thinks_of(Lot::Pact, leader.contact_rand_defensive_pact) {
                agreements::review(realm, civ, other, Agreement::Pact);
            }
            if thinks_of(Lot::Resources, params.resource_rand) {
                trades::review_resources(realm, civ, other);
            }
            let tech_rand =
                if allies.contains(other) { params.ally_tech_rand } else { params.tech_rand };
            if thinks_of(Lot::Techs, tech_rand) {
                trades::swap_techs(realm, civ, other);
            }
        }
        let thinks_of = |lot, one_in| lots.hits(lot, civ.index(), one_in);
        if thinks_of(Lot::Units, params.unit_gift_rand) {
            trades::arm_an_enemys_enemy(realm, civ);
        }
        if thinks_of(Lot::Help, leader.contact_rand_ask_for_help) {
            demands::ask_for_help(realm, civ);
        }
        if !allies.is_empty() && thinks_of(Lot::AllyWar, params.ally_war_rand) {
            bribes::team_up(realm, civ);
        }
        if !enemies.is_empty() {
            if thinks_of(Lot::WarPlea, leader.contact_rand_join_war) {
                bribes::plead(realm, civ);
            }
            bribes::shop_around(realm, civ, lots);
        }
    }
}

/// Whether one of two civs knows one of `techs`, or the rules ask for none.
fn is_licensed(realm: &Realm, civs: [CivId; 2], techs: IdSet<TechId>) -> bool {
    techs.is_empty() || civs.iter().any(|&it| !realm.civs[it].techs.intersection(techs).is_empty())
}
