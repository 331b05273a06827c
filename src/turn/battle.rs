//! One battle: who defends, how it goes, and who dies.

use super::conquest::{self, Assailant};
use crate::event::{Arm, Battle, Event};
use crate::ids::{Id, TileId, UnitId};
use crate::model::combat::{Domain, Duel, Fighter};
use crate::model::odds::MILLION;
use crate::model::percent_of;
use crate::scenario::UnitKind;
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
    /// `None` where the unit cannot attack, or no enemy defends the tile.
    pub fn new(realm: &Realm, attacker: UnitId, tile: TileId) -> Option<Self> {
        let fighter = realm.units[attacker].fighter(realm.rules(), realm.turn());
        Self::by(realm, attacker, &fighter, tile)
    }

    /// The attack that the unit could make on arriving with a full move.
    pub fn on_arrival(realm: &Realm, attacker: UnitId, tile: TileId) -> Option<Self> {
        let steps_left = realm.rules().scenario.combat.steps_per_move;
        let fighter = realm.units[attacker].fighter(realm.rules(), realm.turn());
        Self::by(realm, attacker, &Fighter { steps_left, ..fighter }, tile)
    }

    fn by(realm: &Realm, attacker: UnitId, fighter: &Fighter, tile: TileId) -> Option<Self> {
        if !realm.is_hostile(realm.units[attacker].owner, tile) {
            return None;
        }
        let combat = &realm.rules().scenario.combat;
        let (stack, site) = (realm.units_at(tile), realm.site(tile));
        let defenders = realm.fighters(&stack);
        if fighter.barred_from(&defenders, site).is_some() {
            return None;
        }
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

    /// The build cost of all that a win would destroy.
    fn prize(&self, realm: &Realm) -> i64 {
        self.at_stake.iter().map(|&it| i64::from(realm.kind_of(it).cost)).sum()
    }

    pub fn expected_prize(&self, realm: &Realm) -> i64 {
        self.prize(realm) * self.perceived_odds(realm) / 100
    }

    /// Whether it is worth making on its own. A missile is lost even by winning.
    pub fn is_worthwhile(&self, realm: &Realm) -> bool {
        let (kind, ai) =
            (realm.kind_of(self.attacker), realm.rules().ai(realm.units[self.attacker].owner));
        match kind.abilities.missile {
            true => self.expected_prize(realm) >= percent_of(kind.cost, ai.missiles.prize_percent),
            false => self.perceived_odds(realm) >= self.odds_needed(realm),
        }
    }

    /// The odds that it needs: lower, the more it could destroy.
    fn odds_needed(&self, realm: &Realm) -> i64 {
        let rules = realm.rules();
        let (risked, prize) = (i64::from(realm.kind_of(self.attacker).cost), self.prize(realm));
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
        let promoted = earned && rules.scenario.combat.can_promote(&winner.fighter(rules, turn));

        let assailant = Assailant::of(realm, attacker.id);
        let arm = arm(&rules[attacker.kind]);
        if arm == Arm::Air && !rules[attacker.kind].abilities.fighter {
            realm.units[attacker.id].end_turn(rules, turn);
        } else {
            realm.units[attacker.id].spend(rules.scenario.combat.steps_per_move, turn);
        }
        realm.stacks[attacker.stack].waited = 0;
        let survivor = &mut realm.units[winner.id];
        survivor.hit_points = outcome.winner_hp;
        survivor.promotions += i32::from(promoted);
        let alive = realm.units.count();
        let lost = realm.disband(&dead);
        let units_killed = (alive - realm.units.count()) as i32;
        if arm == Arm::Missile && outcome.attacker_won {
            realm.disband(&[attacker.id]);
        }
        let war = realm.war_between(attacker.owner, defender.owner);
        war.fought_turn = Some(turn);
        war.losses_of(loser.owner).unit_cost += lost;
        let feats = war.feats_of(winner.owner);
        *if outcome.attacker_won { &mut feats.attacks_won } else { &mut feats.defences_won } += 1;

        let battle = Battle {
            war_id: war.id,
            civ: attacker.owner,
            target: defender.owner,
            at: realm.map[tile].at,
            arm,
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
            units_killed,
            unit_cost: lost,
        };
        realm.journal.record(|| Event::Battle(battle));
        if let Some(city) = realm.map[tile].city() {
            conquest::suffer_attack(realm, city, assailant, outcome.attacker_won);
        }
    }
}

fn arm(kind: &UnitKind) -> Arm {
    match kind.abilities.domain {
        Domain::Land => Arm::Land,
        Domain::Sea => Arm::Sea,
        Domain::Air if kind.abilities.missile => Arm::Missile,
        Domain::Air => Arm::Air,
    }
}

/// Whether the unit, arriving with a full move, would want to attack the tile.
pub fn is_tempting(realm: &Realm, unit: UnitId, tile: TileId) -> bool {
    Attack::on_arrival(realm, unit, tile).is_some_and(|it| it.is_worthwhile(realm))
}
