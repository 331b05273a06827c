//! Each war's losses and feats, added up from events, and the scores that follow from them.

use std::collections::BTreeMap;

use super::{Checked, name};
use crate::event::{Battle, Conquest, Event, WarEnd};
use crate::ids::{CivId, WarId};
use crate::model::peace::Feats;
use crate::model::war_score::{Ledger, Losses};
use crate::world::Realm;
use crate::world::relation::War;

/// Each side of each war under way.
pub struct Scores(BTreeMap<(WarId, CivId), (Losses, Feats)>);

impl Scores {
    pub fn open(realm: &Realm) -> Self {
        let sides =
            |war: &War| [0, 1].map(|it| ((war.id, war.civs[it]), (war.losses[it], war.feats[it])));
        Self(realm.wars.unordered().flat_map(sides).collect())
    }

    pub fn close(mut self, realm: &Realm, events: &[Event]) -> Checked {
        events.iter().try_for_each(|event| self.enter(realm, event))?;
        let kept = Self::open(realm).0;
        for key @ (war, civ) in kept.keys().chain(self.0.keys()) {
            ensure_eq!(kept.get(key), self.0.get(key), "{} in {war:?}", name(realm, *civ));
        }
        realm.wars.unordered().try_for_each(|war| check_outlooks(realm, war))
    }

    fn side(&mut self, war: WarId, civ: CivId) -> Result<&mut (Losses, Feats), String> {
        self.0.get_mut(&(war, civ)).ok_or_else(|| format!("{civ:?} does not fight in {war:?}"))
    }

    fn enter(&mut self, realm: &Realm, event: &Event) -> Checked {
        match event {
            Event::WarDeclared(it) => {
                self.0
                    .extend([it.civ, it.target].map(|civ| ((it.war_id, civ), Default::default())));
            }
            Event::Battle(it) => self.enter_battle(realm, it)?,
            Event::NuclearStrike(it) => {
                let feats = &mut self.side(it.war_id, it.civ)?.1;
                feats.nuclear_strikes += i32::from(it.stopped_by.is_none());
                for lost in &it.casualties {
                    self.side(lost.war_id, lost.civ)?.0.unit_cost += lost.unit_cost;
                }
            }
            &Event::Pillaged { war_id, target, gold, .. } => {
                self.side(war_id, target)?.0.gold += gold;
            }
            Event::CityCaptured(it) | Event::CityDestroyed(it) => self.enter_conquest(it)?,
            Event::Peace(it) | Event::WarEnded(it) => self.end_war(it)?,
            _ => {}
        }
        Ok(())
    }

    fn enter_battle(&mut self, realm: &Realm, battle: &Battle) -> Checked {
        let (winner, loser, kind) = match battle.attacker_won {
            true => (battle.civ, battle.target, battle.defender),
            false => (battle.target, battle.civ, battle.attacker),
        };
        let beside_the_loser = battle.unit_cost - i64::from(realm.rules()[kind].cost);
        ensure_eq!(beside_the_loser.cmp(&0), battle.units_killed.cmp(&1), "the cost of {battle:?}");
        self.side(battle.war_id, loser)?.0.unit_cost += battle.unit_cost;
        let feats = &mut self.side(battle.war_id, winner)?.1;
        feats.attacks_won += i32::from(battle.attacker_won);
        feats.defences_won += i32::from(!battle.attacker_won);
        Ok(())
    }

    fn enter_conquest(&mut self, conquest: &Conquest) -> Checked {
        let losses = &mut self.side(conquest.war_id, conquest.from)?.0;
        losses.add_city(conquest.size, conquest.capital);
        losses.unit_cost += conquest.unit_cost;
        losses.gold += conquest.plunder;
        Ok(())
    }

    fn end_war(&mut self, end: &WarEnd) -> Checked {
        for side in &end.sides {
            let losses = self.0.remove(&(end.war_id, side.civ)).map(|it| it.0);
            ensure_eq!(Some(side.losses), losses, "the losses at the end of {:?}", end.war_id);
        }
        Ok(())
    }
}

/// Each side prices both sides' losses by its own weights.
fn check_outlooks(realm: &Realm, war: &War) -> Checked {
    let rules = realm.rules();
    ensure!(war.blocked.is_some(), "{:?} goes on, and no rule is named for that", war.id);
    for (judge, outlook) in war.civs.into_iter().zip(&war.outlooks) {
        for (side, ai) in war.civs.map(|it| rules.ai(it)).into_iter().enumerate() {
            let score = rules.ai(judge).war_score.score(&Ledger {
                losses: war.losses[side],
                turns: realm.turn() - war.start_turn,
                turns_higher: outlook.turns_higher[side],
                outgunned: outlook.outgunned == Some(side),
                start: if ai.pursues_domination { ai.war_score.domination_start } else { 0 },
            });
            ensure_eq!(outlook.scores[side], score, "{:?} to {}", war.id, name(realm, judge));
        }
    }
    Ok(())
}
