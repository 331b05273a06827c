//! Each side of each war takes stock: its forces, its score and its stance.

use smallvec::SmallVec;

use crate::event::{Event, Figures, SideReport};
use crate::ids::{CivId, CivSet, Id};
use crate::model::strength::Forces;
use crate::model::talks::{Outlook, Party, Talks};
use crate::world::dice::{Lot, Lots};
use crate::world::journal::Detail;
use crate::world::relation::War;
use crate::world::{Realm, Rules};

pub fn keep_score(realm: &mut Realm) {
    if realm.wars.count() == 0 {
        return;
    }
    let rules = realm.rules();
    let armies = count_armies(realm);
    for id in realm.wars.ids_where(|_| true) {
        let civs = realm.wars[id].civs;
        let far = are_far_apart(realm, civs);
        let forces = [0, 1].map(|side| {
            let army = Forces { far, ..armies[civs[side].index()] };
            add_homeland(realm, army, civs[side], civs[1 - side])
        });
        let invaders = [0, 1].map(|side| units_in_lands(realm, civs[side], civs[1 - side]));
        let war = &mut realm.wars[id];
        (war.forces, war.units_in_enemy_lands) = (forces, invaders);
        let talks = talks(realm, rules, &realm.wars[id]);
        let war = &mut realm.wars[id];
        war.outlooks = [0, 1].map(|side| talks.outlook(side, &war.outlooks[side]));
        if realm.journal.detail == Detail::Picture {
            let scores = [0, 1].map(|side| war.outlooks[side].scores[side].total());
            let figures = Box::new([0, 1].map(|side| figures(&talks, side, &war.outlooks[side])));
            realm.journal.record(|| Event::WarScore { war_id: id, scores, figures });
        }
    }
}

/// By seat, the units of the civs at war, but for their settlers.
fn count_armies(realm: &Realm) -> Vec<Forces> {
    let rules = realm.rules();
    let mut armies = vec![Forces::default(); rules.leaders.len()];
    let warring: CivSet = realm.in_turn(|it| it.at_war()).collect();
    realm.units.unordered().filter(|it| warring.contains(it.owner)).for_each(|unit| {
        let kind = &rules[unit.kind];
        if !kind.settles {
            let strength = rules.scenario.might.unit_strength(
                kind.attack,
                kind.defense,
                kind.firepower,
                unit.hit_points,
            );
            let elite = kind.siege || unit.promotions >= rules.scenario.combat.highly_promoted;
            armies[unit.owner.index()].add_unit(strength, elite);
        }
    });
    armies
}

fn add_homeland(realm: &Realm, mut forces: Forces, id: CivId, enemy: CivId) -> Forces {
    let (rules, civ) = (realm.rules(), &realm.civs[id]);
    let (might, effects) = (&rules.scenario.might, &civ.means.effects);
    let era_percent = rules[civ.era()].city_strength_percent;
    for city in realm.cities_of(id) {
        forces.add_city(
            might.city_strength(city.size, city.effects.walls, era_percent),
            city.hit_points,
        );
    }
    let smaller = civ.cities.len() < realm.civs[enemy].cities.len();
    Forces {
        rough: 100 * civ.holdings.rough_land >= might.rough_land_percent * civ.holdings.land,
        offense_bonus_percent: effects.offense_percent,
        defense_bonus_percent: effects.defense_percent
            + i32::from(smaller) * effects.defense_against_larger_percent,
        ..forces
    }
}

fn are_far_apart(realm: &Realm, [a, b]: [CivId; 2]) -> bool {
    let far = realm.rules().scenario.might.far_distance;
    let ours: SmallVec<[_; 32]> = realm.cities_of(a).map(|it| realm.map[it.tile].at).collect();
    realm.cities_of(b).all(|city| ours.iter().all(|it| it.distance(realm.map[city.tile].at) >= far))
}

fn units_in_lands(realm: &Realm, civ: CivId, owner: CivId) -> i32 {
    let armies = realm.civs[civ].armies.iter().map(|&it| &realm.stacks[it]);
    armies
        .filter(|it| realm.map[it.tile].owner == Some(owner))
        .map(|it| it.units.len() as i32)
        .sum()
}

/// The war as the model sees it. It borrows only the rules, so the state is free to change.
pub fn talks<'r>(realm: &Realm, rules: &'r Rules, war: &War) -> Talks<'r> {
    let (turn, lots) = (realm.turn(), realm.annals.lots);
    let party = |side: usize| {
        let (ai, pair) = (rules.ai(war.civs[side]), Lots::pair(war.civs[side], war.civs[1 - side]));
        Party {
            policy: ai.peace.chosen_policy(),
            leader: &ai.personality,
            war_score: &ai.war_score,
            peace: &ai.peace,
            strength: &ai.strength,
            tribute: &ai.tribute,
            pursues_domination: ai.pursues_domination,
            era_percent: rules[realm.civs[war.civs[side]].era()].peace_percent,
            losses: war.losses[side],
            forces: war.forces[side],
            units_in_enemy_lands: war.units_in_enemy_lands[side],
            feats: war.feats[side],
            empire: realm.empire(war.civs[side]),
            luck: [Lot::Talks, Lot::WalkAway].map(|it| lots.word(it, pair)),
        }
    };
    Talks {
        parties: [0, 1].map(party),
        kind: war.kind,
        turns: turn - war.start_turn,
        turns_since_fighting: war.fought_turn.map(|it| turn - it),
        turns_since_capture: turn - war.captured_turn,
    }
}

fn figures(talks: &Talks, side: usize, outlook: &Outlook) -> Figures {
    let figures = talks.parties[side].policy.figures(talks, side, outlook);
    figures.into_iter().map(|(name, it)| (name.into(), it)).collect()
}

pub fn side_reports(realm: &Realm, war: &War) -> [SideReport; 2] {
    let talks = talks(realm, realm.rules(), war);
    let stands = talks.stands(&war.outlooks);
    [0, 1].map(|side| {
        let (outlook, balance, party) =
            (&war.outlooks[side], talks.balance(side), &talks.parties[side]);
        SideReport {
            civ: war.civs[side],
            score: outlook.scores[side].total(),
            score_terms: outlook.scores[side],
            losses: party.losses,
            policy: party.peace.policy,
            figures: figures(&talks, side, outlook),
            stance: outlook.stance,
            stand: stands[side],
            outgunned: outlook.outgunned == Some(side),
            offense: balance.offense[0] as f64 / 100.0,
            defense: balance.defense[0] as f64 / 100.0,
            units_in_enemy_lands: war.units_in_enemy_lands[side],
        }
    })
}
