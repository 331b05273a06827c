//! The part of a civ's parameters that builds and leads its ships, aircraft and special troops.

use super::role::Role;
use crate::model::parameters::parameters;

parameters! {
    /// What a civ keeps beside its army, each for a hundred cities.
    pub struct ArsenalParams {
        /// Chance in percent that a city builds something that the arsenal is short of.
        build_prob: i32 = 40, 0..=100;
        /// Warships, where it has a rival over the sea.
        warships: i32 = 25, 0..=10000;
        /// Submarines, on the same terms.
        submarines: i32 = 10, 0..=10000;
        /// Carriers, on the same terms.
        carriers: i32 = 6, 0..=10000;
        /// Amphibious units, on the same terms.
        marines: i32 = 20, 0..=10000;
        /// Paratroops.
        paratroopers: i32 = 12, 0..=10000;
        /// Fighters.
        fighters: i32 = 20, 0..=10000;
        /// Bombers and helicopters.
        bombers: i32 = 30, 0..=10000;
        /// Missiles that are not nuclear.
        missiles: i32 = 20, 0..=10000;
        /// Nuclear missiles.
        nuclear_missiles: i32 = 8, 0..=10000;
        /// Fortresses, which frontier cities build on rough ground beside them, and man.
        fortresses: i32 = 8, 0..=10000;
    }
}

impl ArsenalParams {
    /// Each role with the number wanted for a hundred cities, and whether it is for war at sea.
    pub fn wishes(&self) -> [(Role, i32, bool); 9] {
        [
            (Role::Warship, self.warships, true),
            (Role::Submarine, self.submarines, true),
            (Role::Carrier, self.carriers, true),
            (Role::Marine, self.marines, true),
            (Role::Paratrooper, self.paratroopers, false),
            (Role::Fighter, self.fighters, false),
            (Role::Bomber, self.bombers, false),
            (Role::Missile, self.missiles, false),
            (Role::Nuclear, self.nuclear_missiles, false),
        ]
    }
}

parameters! {
    /// How a civ settles and fights over the sea.
    pub struct NavyParams {
        /// Tiles from a port within which it looks for a site on other land.
        colony_range: i32 = 16, 0..=100;
        /// It builds a ship for its settlers while it has fewer than this many that could carry them.
        ferries: i32 = 3, 0..=1000;
        /// Turns that a plot gets on top of `plotting.give_up_turns` where the army must sail.
        crossing_turns: i32 = 20, 0..=10000;
        /// Most places that it builds in ships for an invasion; at 0 it plans none.
        max_berths: i32 = 24, 0..=1000;
        /// Most moves from a beach to the city that it lands against.
        beach_range: i32 = 6, 1..=100;
        /// Tiles of extra voyage that it accepts to spare the army one tile of march from the beach.
        march_tiles: i32 = 4, 0..=1000;
        /// Fewest tiles of a sea that it builds warships for.
        min_sea_tiles: i32 = 40, 0..=250000;
        /// Tiles within which a warship looks for something to attack.
        hunt_range: i32 = 10, 1..=100;
        /// Tiles from an enemy port at which a warship with nothing to attack waits.
        standoff: i32 = 4, 1..=100;
    }
}

parameters! {
    /// When a civ spends a missile.
    pub struct MissileParams {
        /// What a missile must be expected to destroy, as a share of its own cost.
        prize_percent: i32 = 50, 0..=100000;
        /// The same for a nuclear one, after the civ's own losses to it.
        nuclear_prize_percent: i32 = 150, 0..=100000;
        /// Shields that an enemy citizen counts for in that.
        citizen_worth: i32 = 30, 0..=10000;
        /// It aims no nuclear missile where a missile defense would stop it.
        heeds_defenses: bool = true;
    }
}
