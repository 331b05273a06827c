//! What each kind of memory is worth, and how fast it fades.

use casus::model::attitude::{Acquaintance, Attitude, AttitudeParams};
use casus::model::hits;
use casus::model::memory::{Memories, Memory};
use casus::model::personality::Personality;

use crate::attitude::{stranger, toward};

/// Each kind with its term, what three of it are worth, and its decay, as most leaders have them.
const KINDS: [(Memory, &str, i32, i32); Memory::ALL.len()] = [
    (Memory::DeclaredOnUs, "declared on us", -9, 0),
    (Memory::DeclaredOnFriend, "declared on a friend", -3, 0),
    (Memory::HiredWarAlly, "hired an ally against us", -6, 0),
    (Memory::RazedCity, "razed our city", -7, 0),
    (Memory::NukedUs, "nuked us", -6, 0),
    (Memory::GaveHelp, "gave help", 3, 200),
    (Memory::RefusedHelp, "refused help", -3, 100),
    (Memory::PaidDemand, "paid our demand", 3, 50),
    (Memory::RefusedDemand, "refused our demand", -3, 150),
    (Memory::MadeDemand, "made a demand", -3, 0),
    (Memory::AskedRecently, "asked recently", 0, 20),
    (Memory::JoinedWar, "joined our war", 0, 150),
    (Memory::RefusedWar, "would not join our war", -3, 100),
];

fn remembered_thrice(kind: Memory) -> Acquaintance {
    let mut memories = Memories::default();
    memories[kind] = 3;
    Acquaintance { memories, ..stranger() }
}

#[test]
fn each_kind_of_memory_moves_its_own_term_and_no_other() {
    let blank = toward(stranger()).terms();
    for (kind, words, worth, _) in KINDS {
        let expected = blank.map(|it| if it.0 == words { (words, worth) } else { it });
        assert!(expected.contains(&(words, worth)), "no term is called {words}");
        assert_eq!(toward(remembered_thrice(kind)).terms(), expected);
    }
}

#[test]
fn a_leader_can_put_a_worth_on_the_two_kinds_that_most_do_not() {
    let leader = Personality {
        memory_attitude_percent_made_demand_recent: -50,
        memory_attitude_percent_accepted_join_war: 150,
        ..Personality::default()
    };
    let terms = [Memory::AskedRecently, Memory::JoinedWar].map(|kind| {
        let it = Attitude::new(&leader, &AttitudeParams::default(), &remembered_thrice(kind));
        (it.asked_recently, it.joined_war)
    });
    assert_eq!(terms, [(-1, 0), (0, 4)]);
}

#[test]
fn acts_of_war_and_demands_are_never_forgotten_and_the_rest_fade_at_their_own_rates() {
    for (kind, _, _, decay) in KINDS {
        assert_eq!(kind.decay(&Personality::default()), decay, "{kind:?}");
    }
}

#[test]
fn a_roll_of_one_in_20_hits_a_twentieth_of_the_draws_and_one_in_0_never() {
    // 2^32 / 20 is 214,748,364.8.
    assert_eq!([0, 214_748_364, 214_748_365].map(|it| hits(it, 20)), [true, true, false]);
    assert_eq!([hits(0, 0), hits(u32::MAX, 1)], [false, true]);
}
