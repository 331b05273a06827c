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
use crate::world::{Annals, Realm};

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
            begin_turn,
            economy::run_economies,
            religion::spread,
            attitude::take_stock,
            dealings::deal,
            plotting::plot_wars,
            orders::give_orders,
            movement::march,
            engagements::fight,
            hazards::take_toll,
            recovery::heal,
            war_score::keep_score,
            talks::negotiate,
            movement::expel_trespassers,
            victory::judge,
            Realm::settle,
        )
            .chain(),
    );
    if detail == Detail::Picture {
        chronicle::begin(world);
        schedule.add_systems(chronicle::draw.after(victory::judge).before(Realm::settle));
    }
    schedule
}

/// What turn 0 does once the world is populated.
pub fn open(realm: &mut Realm) {
    declaration::resume_scripted_wars(realm);
    movement::send_trespassers_home(realm);
    economy::open(realm);
}

fn begin_turn(mut annals: ResMut<Annals>) {
    annals.turn += 1;
}
