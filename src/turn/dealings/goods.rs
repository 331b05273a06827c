//! What one civ can hand another, what that is worth, and handing it over.

use super::is_licensed;
use crate::event::{Deal, Dropped, Goods};
use crate::ids::{CivId, IdSet, ResourceId, TechId, UnitId};
use crate::model::dealings::Refusal;
use crate::turn::attitude::{is_worst_enemy, mood};
use crate::turn::economy::research;
use crate::turn::orders::garrison;
use crate::turn::plotting::drop_plot;
use crate::world::Realm;
use crate::world::city::City;
use crate::world::civ::Supply;

/// What a civ has picked out to hand over.
#[derive(Clone, Debug, Default)]
pub struct Parcel {
    pub gold: i64,
    pub techs: Vec<TechId>,
    pub resources: Vec<ResourceId>,
    pub units: Vec<UnitId>,
}

impl Parcel {
    pub fn of_tech(tech: TechId) -> Self {
        Self { techs: vec![tech], ..Self::default() }
    }

    pub fn of_resource(resource: ResourceId) -> Self {
        Self { resources: vec![resource], ..Self::default() }
    }

    /// Whether it holds anything that is handed over once and for all.
    fn has_lump(&self) -> bool {
        self.gold > 0 || !self.techs.is_empty() || !self.units.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        !self.has_lump() && self.resources.is_empty()
    }

    /// In gold, as `judge` values it, with its resources supplied for `turns` or as far as it looks ahead.
    pub fn value(&self, realm: &Realm, judge: CivId, turns: i32) -> i64 {
        let rules = realm.rules();
        let techs: i64 =
            (0..self.techs.len()).map(|ahead| research::price(realm, judge, ahead)).sum();
        let shields: i64 = self.units.iter().map(|&it| i64::from(realm.kind_of(it).cost)).sum();
        let params = &rules.ai(judge).dealings;
        let each_resource =
            i64::from(params.resource_price) * i64::from(turns.min(params.resource_turns));
        self.gold
            + techs
            + shields * i64::from(rules.scenario.cities.buy_gold_per_shield)
            + self.resources.len() as i64 * each_resource
    }

    pub fn listed(&self, realm: &Realm) -> Goods {
        Goods {
            gold: self.gold,
            gold_per_turn: 0,
            techs: self.techs.clone(),
            resources: self.resources.clone(),
            units: self.units.iter().map(|&it| realm.units[it].kind).collect(),
        }
    }
}

/// What two civs would hand each other.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub civ: CivId,
    pub partner: CivId,
    pub gives: Parcel,
    pub gets: Parcel,
    /// For which resources are supplied.
    pub turns: i32,
}

impl Exchange {
    pub fn new(realm: &Realm, [civ, partner]: [CivId; 2], gives: Parcel, gets: Parcel) -> Self {
        Self { civ, partner, gives, gets, turns: realm.rules().ai(civ).dealings.resource_turns }
    }

    /// It must be told before it is carried out, since its units become the other's.
    pub fn told(&self, realm: &Realm, refusal: Option<Refusal>) -> Box<Deal> {
        let (gives, gets) = (self.gives.listed(realm), self.gets.listed(realm));
        Box::new(Deal { civ: self.civ, partner: self.partner, gives, gets, refusal })
    }

    /// Hands over what `civ` gives, as pay that earns no thanks.
    pub fn pay_for_service(&self, realm: &mut Realm) {
        vex_enemies(
            realm,
            self.civ,
            self.partner,
            self.gives.value(realm, self.partner, self.turns),
            false,
        );
        self.hand_over(realm, [self.civ, self.partner], &self.gives, true);
    }

    pub fn carry_out(&self, realm: &mut Realm) {
        let ways = [
            (self.civ, self.partner, &self.gives, &self.gets),
            (self.partner, self.civ, &self.gets, &self.gives),
        ];
        for (from, to, parcel, in_return) in ways.into_iter().filter(|it| !it.2.is_empty()) {
            // Resources earn attitude of their own, turn by turn.
            let surplus = parcel.value(realm, to, 0) - in_return.value(realm, to, self.turns);
            realm.relation_mut(to, from).accounts.given += surplus.max(0);
            vex_enemies(realm, from, to, parcel.value(realm, to, self.turns), in_return.is_empty());
        }
        for (from, to, parcel, in_return) in ways {
            self.hand_over(realm, [from, to], parcel, in_return.has_lump());
        }
    }

    /// A supply that is `prepaid` binds its giver, which could otherwise keep the price and end it by war.
    fn hand_over(&self, realm: &mut Realm, [from, to]: [CivId; 2], parcel: &Parcel, prepaid: bool) {
        realm.civs[from].gold -= parcel.gold;
        realm.civs[to].gold += parcel.gold;
        parcel.techs.iter().for_each(|&tech| research::learn(realm, to, tech));
        let last_turn = Some(realm.turn() + self.turns);
        for &resource in &parcel.resources {
            realm.begin_supply(from, Supply { resource, to, last_turn, gold_per_turn: 0, prepaid });
        }
        if realm.civs[from].plots_on(to) && realm.is_bound(from, to) {
            drop_plot(realm, from, Dropped::Reconciled);
        }
        parcel.units.iter().for_each(|&unit| transfer(realm, unit, to));
    }
}

/// Those whose worst enemy `to` is hold it against `from`.
pub fn vex_enemies(realm: &mut Realm, from: CivId, to: CivId, value: i64, is_gift: bool) {
    for onlooker in realm.in_turn(|it| it.id != from && it.id != to) {
        if is_worst_enemy(realm, onlooker, to, mood(realm, onlooker, to)) {
            let accounts = &mut realm.relation_mut(onlooker, from).accounts;
            *if is_gift {
                &mut accounts.given_to_enemy
            } else {
                &mut accounts.traded_with_enemy
            } += value;
        }
    }
}

/// A unit joins its new owner's nearest city that can support it.
fn transfer(realm: &mut Realm, id: UnitId, to: CivId) {
    let (unit, tile) = (realm.units[id], realm.tile_of(id));
    let remoteness = |city: &&City| {
        (!city.can_support_another(realm.rules()), realm.map.distance(city.tile, tile))
    };
    let home = realm.cities_of(to).min_by_key(remoteness).expect("a living civ").id;
    realm.disband(&[id]);
    let garrison = realm.cities[home].garrison;
    let gift = realm.raise(unit.kind, home, garrison);
    let gift = &mut realm.units[gift];
    (gift.hit_points, gift.promotions) = (unit.hit_points, unit.promotions);
}

/// The techs that `from` could teach `to` now, if the rules let them trade techs.
pub fn teachable(realm: &Realm, from: CivId, to: CivId) -> IdSet<TechId> {
    match is_licensed(realm, [from, to], realm.rules().licences.tech_trade) {
        true => research::learnable(realm, to, realm.civs[from].techs),
        false => IdSet::default(),
    }
}

pub fn best_tech(realm: &Realm, from: CivId, to: CivId) -> Option<TechId> {
    chosen_techs(realm, to, teachable(realm, from, to)).next()
}

/// `choices` in the order that a civ wants them.
pub fn chosen_techs(
    realm: &Realm,
    civ: CivId,
    mut choices: IdSet<TechId>,
) -> impl Iterator<Item = TechId> {
    std::iter::from_fn(move || {
        let tech = (!choices.is_empty()).then(|| research::favourite(realm, civ, choices))??;
        choices.remove(tech);
        Some(tech)
    })
}

/// The resources that `from` has two of and `to` lacks, if the rules let them trade resources.
pub fn wanted_spares(realm: &Realm, from: CivId, to: CivId) -> IdSet<ResourceId> {
    match is_licensed(realm, [from, to], realm.rules().licences.resource_trade) {
        true => realm.civs[from].resources_with(2).without(realm.civs[to].means.resources),
        false => IdSet::default(),
    }
}

/// Up to `count` of the units that a civ's cities can do without.
pub fn spare_units(realm: &Realm, civ: CivId, count: i32) -> Vec<UnitId> {
    realm.cities_of(civ).flat_map(|it| garrison::spare(realm, it)).take(count as usize).collect()
}
