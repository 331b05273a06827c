//! Making and ending supplies and agreements, with both civs kept in step.

use super::Realm;
use super::civ::{Civ, Supply};
use crate::event::{Agreement, Event, Lapse};
use crate::ids::{CivId, CivSet};

impl Civ {
    pub fn partners(&self, kind: Agreement) -> CivSet {
        match kind {
            Agreement::OpenBorders => self.open_to,
            Agreement::Pact => self.allies,
        }
    }
}

impl Realm<'_> {
    /// The last turn on which a treaty, or a supply that it has been paid for, keeps a civ from war on another.
    pub fn bound_until(&self, civ: CivId, other: CivId) -> i32 {
        let owed = self.civs[civ].exports.iter().filter(|it| it.to == other && it.prepaid);
        let last_turns = owed.filter_map(|it| Some(it.last_turn? - 1));
        last_turns.fold(self.relation(civ, other).treaty_until, i32::max)
    }

    pub fn is_bound(&self, civ: CivId, other: CivId) -> bool {
        self.bound_until(civ, other) >= self.turn()
    }

    pub fn begin_supply(&mut self, civ: CivId, supply: Supply) {
        self.civs[civ].exports.push(supply);
        self.civs[supply.to].imports.push((civ, supply.resource));
        self.reckon_means(civ);
        self.reckon_means(supply.to);
    }

    /// Ends a civ's export at `place`.
    pub fn end_supply(&mut self, civ: CivId, place: usize, reason: Lapse) {
        let Supply { resource, to, .. } = self.civs[civ].exports.remove(place);
        let imports = &mut self.civs[to].imports;
        imports
            .remove(imports.iter().position(|&it| it == (civ, resource)).expect("it is imported"));
        self.reckon_means(civ);
        self.reckon_means(to);
        self.journal.record(|| Event::SupplyEnded { civ, partner: to, resource, reason });
    }

    /// Ends those of a civ's exports that pass `test`, the newest first, and says if there were any.
    pub fn end_supplies(
        &mut self,
        civ: CivId,
        reason: Lapse,
        test: impl Fn(&Self, &Supply) -> bool,
    ) -> bool {
        let before = self.civs[civ].exports.len();
        for place in (0..before).rev() {
            if test(self, &self.civs[civ].exports[place]) {
                self.end_supply(civ, place, reason);
            }
        }
        self.civs[civ].exports.len() < before
    }

    pub fn set_agreement(&mut self, civ: CivId, partner: CivId, kind: Agreement, in_force: bool) {
        if self.civs[civ].partners(kind).contains(partner) == in_force {
            return;
        }
        for (own, other) in [(civ, partner), (partner, civ)] {
            let own = &mut self.civs[own];
            let partners = match kind {
                Agreement::OpenBorders => &mut own.open_to,
                Agreement::Pact => &mut own.allies,
            };
            if in_force { partners.insert(other) } else { partners.remove(other) }
        }
        self.journal.record(|| Event::Agreement { civ, partner, kind, in_force });
    }

    /// Ends every supply and agreement between two civs.
    pub fn cut_ties(&mut self, civ: CivId, other: CivId) {
        self.end_supplies(civ, Lapse::War, |_, it| it.to == other);
        self.end_supplies(other, Lapse::War, |_, it| it.to == civ);
        self.set_agreement(civ, other, Agreement::OpenBorders, false);
        self.set_agreement(civ, other, Agreement::Pact, false);
    }
}
