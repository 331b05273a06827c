//! What a kind of unit is for, and what it can carry, as both follow from its row.

use super::tables::UnitRow;
use crate::model::combat::Domain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Settler,
    Soldier,
    Marine,
    Paratrooper,
    Transport,
    Warship,
    Submarine,
    Carrier,
    Fighter,
    /// Helicopters too.
    Bomber,
    Missile,
    Nuclear,
}

impl UnitRow {
    pub(super) fn role(&self) -> Role {
        let it = &self.abilities;
        match it.domain {
            Domain::Land if self.settles => Role::Settler,
            Domain::Land if self.paradrop > 0 => Role::Paratrooper,
            Domain::Land if it.amphibious => Role::Marine,
            Domain::Land => Role::Soldier,
            Domain::Sea if it.submarine => Role::Submarine,
            Domain::Sea if self.hangar > 0 => Role::Carrier,
            Domain::Sea if self.hold >= self.attack.max(1) => Role::Transport,
            Domain::Sea => Role::Warship,
            Domain::Air if it.nuclear => Role::Nuclear,
            Domain::Air if it.missile => Role::Missile,
            Domain::Air if it.fighter => Role::Fighter,
            Domain::Air => Role::Bomber,
        }
    }

    /// A field that is set but would do nothing, with what it needs.
    pub(super) fn idle_field(&self) -> Option<(&'static str, &'static str)> {
        let it = &self.abilities;
        let land = (self.is(Domain::Land), "`domain: land`");
        let sea = (self.is(Domain::Sea), "`domain: sea`");
        let air = (self.is(Domain::Air), "`domain: air`");
        let unarmed = (self.attack == 0 && !self.offensive, "`attack: 0` and no `offensive`");
        let fields = [
            ("settles", self.settles, land),
            ("settles", self.settles, unarmed),
            ("offensive", self.offensive, land),
            ("alpine", self.alpine, land),
            ("ignores_zoc", self.ignores_zoc, land),
            ("paradrop", self.paradrop > 0, land),
            ("partisan", self.partisan, land),
            ("rises_with", !self.rises_with.is_empty(), (self.partisan, "`partisan: true`")),
            ("amphibious", it.amphibious, land),
            ("hold", self.hold > 0, sea),
            ("hangar", self.hangar > 0, sea),
            ("coastal", self.coastal, sea),
            ("submarine", it.submarine, sea),
            ("fuel", self.fuel > 0, air),
            ("fighter", it.fighter, air),
            ("helicopter", it.helicopter, air),
            ("missile", it.missile, air),
            ("nuclear", it.nuclear, (it.missile, "`missile: true`")),
        ];
        let idle = fields.into_iter().find(|&(_, is_set, (is_met, _))| is_set && !is_met);
        idle.map(|(field, _, (_, need))| (field, need))
    }
}

/// The places that some ships have free.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    hold: i32,
    hangar: i32,
    /// For missiles alone.
    tubes: i32,
}

impl Room {
    pub fn add(&mut self, ship: &UnitRow) {
        self.hold += ship.hold;
        *(if ship.abilities.submarine { &mut self.tubes } else { &mut self.hangar }) += ship.hangar;
    }

    /// Gives a passenger a place, if there is one for it.
    pub fn take(&mut self, passenger: &UnitRow) -> bool {
        let places = match passenger.abilities.domain {
            Domain::Land => &mut self.hold,
            Domain::Air if passenger.abilities.missile && self.tubes > 0 => &mut self.tubes,
            Domain::Air => &mut self.hangar,
            Domain::Sea => return false,
        };
        let is_free = *places > 0;
        *places -= i32::from(is_free);
        is_free
    }
}
