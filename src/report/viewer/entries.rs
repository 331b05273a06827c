//! The viewer's list of events.

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::event::{Event, Position};
use crate::replay::State;
use crate::replay::prose::Prose;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Topic {
    Wars,
    Conquests,
    Battles,
    Talks,
    Deals,
    Growth,
    Politics,
}

impl Topic {
    pub const ALL: [Self; 7] = [
        Self::Wars,
        Self::Conquests,
        Self::Battles,
        Self::Talks,
        Self::Deals,
        Self::Growth,
        Self::Politics,
    ];

    fn of(event: &Event) -> Self {
        use Event::*;
        match event {
            WarPlotted(_)
            | PlotDropped { .. }
            | WarDeclared(_)
            | Peace(_)
            | WarEnded(_)
            | GameOver(_)
            | Forked(_) => Self::Wars,
            CityCaptured(_) | CityDestroyed(_) | NuclearStrike(_) | Eliminated { .. } => {
                Self::Conquests
            }
            Battle(_)
            | Landing { .. }
            | Paradrop { .. }
            | Partisans { .. }
            | Pillaged { .. }
            | UnitLost { .. }
            | NoRoute { .. } => Self::Battles,
            TalksBlocked(_) | Demand(_) | Bribe(_) | WarPlea(_) | Runaway { .. } | Scripted(_) => {
                Self::Talks
            }
            Agreement { .. } | Trade(_) | Gift(_) | Plea(_) | SupplyEnded { .. } => Self::Deals,
            CityFounded { .. } | TechLearned { .. } | WonderBuilt { .. } => Self::Growth,
            _ => Self::Politics,
        }
    }
}

/// Each is its turn, topic, civs, tile, the war that it begins or ends, and its lines.
/// `sites` has each city's tile.
pub fn of_turn(state: &State, sites: &[Option<usize>], turn: i32, events: &[Event]) -> Vec<Json> {
    let entry = |event: &Event| {
        let (fields, lines) = (json!(event), Prose(state.names()).caption(turn, event));
        let id = |field: &Json, table: &str| field[table].as_u64();
        let sides = fields["sides"].as_array().into_iter().flatten().map(|it| &it["civ"]);
        let parties = ["civ", "winner", "partner", "target", "from"].map(|it| &fields[it]);
        let civs: Vec<u64> =
            parties.into_iter().chain(sides).filter_map(|it| id(it, "$civs")).collect();
        let at = || state.place(serde_json::from_value::<Position>(fields["at"].clone()).ok()?);
        let city = || *sites.get(id(&fields["city"], "$cities")? as usize)?;
        let capital = || {
            let civ = *civs.last()?;
            state.place(
                state.cities.values().find(|it| it.capital && u64::from(it.owner.0) == civ)?.at,
            )
        };
        let is_an_end_of_war =
            matches!(event, Event::WarDeclared(_) | Event::Peace(_) | Event::WarEnded(_));
        let war = is_an_end_of_war.then(|| &fields["war_id"]);
        let topic = Topic::ALL.iter().position(|&it| it == Topic::of(event));
        json!([turn, topic, civs, at().or_else(city).or_else(capital), war, lines])
    };
    events.iter().filter(|it| !it.is_picture()).map(entry).collect()
}
