//! One battle: who defends, how it goes, and who dies.

use super::conquest;
use crate::event::{Battle, Event};
use crate::ids::{Id, TileId, UnitId};
use crate::model::combat::{Duel, Fighter};
use crate::model::odds::MILLION;
use crate::world::Realm;
use crate::world::dice::Purpose;
use crate::world::unit::UnitIds;

/// An attack that could be made. The AI weighs, and the dice roll, this same duel.
pub struct Attack {
    attacker: UnitId,
    defender: UnitId,
    tile: TileId,
    /// Those that die if the defender does.
    at_stake: UnitIds,
    duel: Duel,
}

impl Attack {
    /// `None` where the unit cannot attack, or nobody defends the tile.
    pub fn new(realm: &Realm, attacker: UnitId, tile: TileId) -> Option<Self> {
        let fighter = realm.units[attacker].fighter(realm.rules(), realm.turn());
        Self::by(realm, attacker, &fighter, tile)
    }

    fn by(realm: &Realm, attacker: UnitId, fighter: &Fighter, tile: TileId) -> Option<Self> {
        if fighter.attack == 0 || fighter.steps_left == 0 {
            return None;
        }
        let combat = &realm.rules().scenario.combat;
        let (stack, site) = (realm.units_at(tile), realm.site(tile));
        let defenders = realm.fighters(&stack);
        let best = combat.best_defender(fighter, &defenders, site)?;
        let defender = stack[best];
        let sheltered = site.fortress || realm.map[tile].centre;
        Some(Self {
            attacker,
            defender,
            tile,
            at_stake: if sheltered { UnitIds::from_slice(&[defender]) } else { stack },
            duel: combat.duel(fighter, &defenders[best], site),
        })
    }

    /// The chance to win in percent, as the attacker's leader sees it.
    pub fn perceived_odds(&self, realm: &Realm) -> i64 {
        let leader = &realm.rules().ai(realm.units[self.attacker].owner).personality;
        self.duel.win_millionths() * 100 / MILLION + i64::from(leader.base_attack_odds_change)
    }

    /// The odds that this attack needs on its own: lower, the more it could destroy.
    pub fn odds_needed(&self, realm: &Realm) -> i64 {
        let rules = realm.rules();
        let cost = |unit: UnitId| i64::from(rules[realm.units[unit].kind].cost);
        let (risked, prize) =
            (cost(self.attacker), self.at_stake.iter().map(|&it| cost(it)).sum::<i64>());
        let ai = &rules.ai(realm.units[self.attacker].owner).army;
        let floor = ai.min_attack_odds.min(ai.attack_odds);
        (i64::from(ai.attack_odds) * risked / prize.max(risked)).max(floor.into())
    }

    /// Fights it out. `ordinal` counts this turn's earlier battles on the tile.
    pub fn resolve(self, realm: &mut Realm, ordinal: u32) {
        let (rules, turn) = (realm.rules(), realm.turn());
        let Self { tile, duel, .. } = self;
        let (attacker, defender) = (realm.units[self.attacker], realm.units[self.defender]);
        let mut rolls = rules.dice.nth_rolls(Purpose::Battle, turn, tile.index(), ordinal);
        let outcome = duel.fight(|faces| rolls.below(faces));
        let (winner, loser, dead) = if outcome.attacker_won {
            (attacker, defender, self.at_stake)
        } else {
            (defender, attacker, UnitIds::from_slice(&[attacker.id]))
        };
        let earned = realm.civs[winner.owner].means.effects.always_promotes
            || duel.promotes(outcome, |faces| rolls.below(faces));
        let promoted = earned && winner.promotions < rules.scenario.combat.max_promotions;

        realm.units[attacker.id].spend(rules.scenario.combat.steps_per_move, turn);
        realm.stacks[attacker.stack].waited = 0;
        let survivor = &mut realm.units[winner.id];
        survivor.hit_points = outcome.winner_hp;
        survivor.promotions += i32::from(promoted);
        let lost: i64 = dead.iter().map(|&unit| realm.disband(unit)).sum();
        let war = realm.war_between(attacker.owner, defender.owner);
        war.fought_turn = Some(turn);
        war.losses_of(loser.owner).unit_cost += lost;

        let battle = Battle {
            war_id: war.id,
            civ: attacker.owner,
            target: defender.owner,
            at: realm.map[tile].at,
            attacker: attacker.kind,
            defender: defender.kind,
            attack: duel.attack.value(),
            defense: duel.defense.value(),
            attacker_hp: duel.attacker_hp,
            defender_hp: duel.defender_hp,
            attacker_firepower: duel.attacker_firepower,
            defender_firepower: duel.defender_firepower,
            attacker_won: outcome.attacker_won,
            winner_hp: outcome.winner_hp,
            promoted,
            units_killed: dead.len() as i32,
        };
        realm.journal.record(|| Event::Battle(battle));
        if let Some(city) = realm.map[tile].city() {
            conquest::suffer_attack(realm, city, attacker.owner, outcome.attacker_won);
        }
    }
}

/// Whether the unit, arriving with a full move, would want to attack the tile.
pub fn is_tempting(realm: &Realm, unit: UnitId, tile: TileId) -> bool {
    let rules = realm.rules();
    let steps_left = rules.scenario.combat.steps_per_move;
    let rested = Fighter { steps_left, ..realm.units[unit].fighter(rules, realm.turn()) };
    Attack::by(realm, unit, &rested, tile)
        .is_some_and(|it| it.perceived_odds(realm) >= it.odds_needed(realm))
}
