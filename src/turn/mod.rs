//! The systems, a module for each phase, and the one schedule that orders them.

mod attitude;
mod battle;
mod chronicle;
mod conquest;
mod dealings;
mod declaration;
mod economy;
mod engagements;
mod hazards;
mod inquiry;
mod landing;
mod movement;
mod orders;
mod partisans;
mod plotting;
mod recovery;
mod religion;
mod senate;
mod talks;
mod victory;
mod war_score;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};

use crate::world::journal::Detail;
use crate::world::storage::{self, Storage};
use crate::world::{Realm, audit};

/// The story of a turn, from top to bottom.
pub fn schedule(world: &mut World, detail: Detail) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..ScheduleBuildSettings::default()
    });
    schedule.add_systems(
        (
            system([audit::open_books, begin_turn, economy::run_economies, audit::count_gold]),
            system([
                religion::spread,
                attitude::take_stock,
                dealings::keep_up_supplies,
                audit::enter_instalments,
                dealings::deal,
            ]),
            system([plotting::plot_wars]),
            system([orders::give_orders, movement::march]),
            system([engagements::fight, hazards::take_toll, recovery::heal]),
            system([war_score::keep_score]),
            system([
                talks::negotiate,
                movement::send_trespassers_home,
                victory::judge,
                audit::close_books,
            ]),
            storage::spawn_new_rows,
        )
            .chain(),
    );
    if detail == Detail::Picture {
        chronicle::begin(world);
        schedule.add_systems(chronicle::draw.after(storage::spawn_new_rows));
    }
    schedule
}

/// What turn 0 does once the world is populated.
pub fn open(realm: &mut Realm) {
    declaration::resume_scripted_wars(realm);
    movement::send_trespassers_home(realm);
    economy::open(realm);
    audit::check_start(realm);
}

fn begin_turn(realm: &mut Realm) {
    realm.annals.turn += 1;
    if realm.journal.detail < Detail::Picture {
        realm.map.revised.clear();
    }
    realm.annals.lots = realm.rules().dice.lots(realm.turn());
}

/// Opening the storage takes longer than some phases do, so those that belong together share it.
fn system<const N: usize>(phases: [fn(&mut Realm); N]) -> impl Fn(Storage) {
    move |storage| {
        let mut realm = storage.open();
        phases.iter().for_each(|phase| phase(&mut realm));
    }
}
