//! What one civ remembers another to have done.

use std::ops::{Index, IndexMut};

use serde::Serialize;

use super::personality::Personality;

macro_rules! memories {
    ($($kind:ident: $decay:ident, $percent:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Memory {
            $($kind,)*
        }

        impl Memory {
            pub const ALL: [Self; [$(Self::$kind),*].len()] = [$(Self::$kind),*];

            /// One of them fades on one turn in this many; at 0, never.
            pub fn decay(self, leader: &Personality) -> i32 {
                match self {
                    $(Self::$kind => leader.$decay,)*
                }
            }

            fn attitude_percent(self, leader: &Personality) -> i32 {
                match self {
                    $(Self::$kind => leader.$percent,)*
                }
            }
        }
    };
}

memories! {
    DeclaredOnUs: memory_decay_declared_war, memory_attitude_percent_declared_war;
    DeclaredOnFriend: memory_decay_declared_war_on_friend, memory_attitude_percent_declared_war_on_friend;
    HiredWarAlly: memory_decay_hired_war_ally, memory_attitude_percent_hired_war_ally;
    RazedCity: memory_decay_razed_city, memory_attitude_percent_razed_city;
    NukedUs: memory_decay_nuked_us, memory_attitude_percent_nuked_us;
    GaveHelp: memory_decay_give_help, memory_attitude_percent_give_help;
    RefusedHelp: memory_decay_refused_help, memory_attitude_percent_refused_help;
    PaidDemand: memory_decay_accept_demand, memory_attitude_percent_accept_demand;
    RefusedDemand: memory_decay_rejected_demand, memory_attitude_percent_rejected_demand;
    MadeDemand: memory_decay_made_demand, memory_attitude_percent_made_demand;
    AskedRecently: memory_decay_made_demand_recent, memory_attitude_percent_made_demand_recent;
    JoinedWar: memory_decay_accepted_join_war, memory_attitude_percent_accepted_join_war;
    RefusedWar: memory_decay_denied_join_war, memory_attitude_percent_denied_join_war;
}

/// How many of each kind are remembered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Memories([i32; Memory::ALL.len()]);

impl Memories {
    /// The kinds that there are any of.
    pub fn held(&self) -> impl Iterator<Item = Memory> + use<> {
        let mut kinds = self.0.iter().rfold(0u32, |kinds, &count| 2 * kinds + u32::from(count > 0));
        std::iter::from_fn(move || {
            let kind = *Memory::ALL.get(kinds.trailing_zeros() as usize)?;
            kinds &= kinds - 1;
            Some(kind)
        })
    }

    /// What one kind adds to a leader's attitude.
    pub fn attitude(&self, kind: Memory, leader: &Personality) -> i32 {
        self[kind].saturating_mul(kind.attitude_percent(leader)) / 100
    }
}

impl Index<Memory> for Memories {
    type Output = i32;

    fn index(&self, kind: Memory) -> &i32 {
        &self.0[kind as usize]
    }
}

impl IndexMut<Memory> for Memories {
    fn index_mut(&mut self, kind: Memory) -> &mut i32 {
        &mut self.0[kind as usize]
    }
}
