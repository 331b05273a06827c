//! Wars, treaties, agreements and supplies, as both civs have them.

use super::{Checked, name};
use crate::world::Realm;
use crate::world::civ::Civ;

pub fn check(realm: &Realm) -> Checked {
    for war in realm.wars.unordered() {
        let [a, b] = war.civs;
        ensure_eq!(realm.relation(a, b).war, Some(war.id), "the war of {}", name(realm, a));
    }
    for own in realm.civs.unordered() {
        for other in realm.civs.unordered() {
            let checked = check_war(realm, own, other).and(check_peace(realm, own, other));
            checked.map_err(|what| {
                format!("{} toward {}: {what}", name(realm, own.id), name(realm, other.id))
            })?;
        }
    }
    Ok(())
}

fn check_war(realm: &Realm, own: &Civ, other: &Civ) -> Checked {
    let (relation, reverse) = (realm.relation(own.id, other.id), realm.relation(other.id, own.id));
    ensure_eq!(relation.war, reverse.war, "their war");
    ensure_eq!(own.enemies.contains(other.id), relation.war.is_some(), "their enmity");
    ensure_eq!(relation.treaty_until, reverse.treaty_until, "the end of their treaty");
    if let Some(war) = relation.war {
        let sides = realm.wars.get(war).map(|it| it.civs);
        ensure!(sides.is_some_and(|it| it.contains(&own.id)), "{war:?} is not theirs");
        ensure!(own.alive && own.id != other.id, "they cannot be at war");
        ensure!(relation.treaty_until < realm.turn().max(1), "they fight in spite of a treaty");
    }
    Ok(())
}

fn check_peace(realm: &Realm, own: &Civ, other: &Civ) -> Checked {
    let (is_open, is_allied) = (own.open_to.contains(other.id), own.allies.contains(other.id));
    ensure_eq!(is_open, other.open_to.contains(own.id), "open borders");
    ensure_eq!(is_allied, other.allies.contains(own.id), "a pact");
    let mut sent: Vec<_> =
        own.exports.iter().filter(|it| it.to == other.id).map(|it| it.resource).collect();
    let mut got: Vec<_> = other.imports.iter().filter(|it| it.0 == own.id).map(|it| it.1).collect();
    sent.sort_unstable();
    got.sort_unstable();
    ensure_eq!(got, sent, "the resources that arrive");
    let may_deal =
        own.alive && other.alive && own.id != other.id && !own.enemies.contains(other.id);
    ensure!(may_deal || !(is_open || is_allied || !sent.is_empty()), "they cannot have ties");
    let is_bound = || is_allied || realm.is_bound(own.id, other.id);
    ensure!(!(own.plots_on(other.id) && is_bound()), "it plots in spite of its word");
    Ok(())
}
