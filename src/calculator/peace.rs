//! What the peace rules make of a war in a file, with odds in place of dice.

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::model::peace::{PolicyName, Reading};
use crate::scenario::war::{ROLES, War};

/// Draws that hit and miss any roll whose result is in doubt.
const HIT: u32 = 0;
const MISS: u32 = u32::MAX;

/// One turn's talks. It serializes with its sides named and its strengths in plain points.
#[derive(Debug)]
pub struct Prospects {
    pub names: [String; 2],
    /// For a turn on which each leader that must roll to open talks does so.
    pub reading: Reading,
    /// `None` where no policy rolls.
    pub rolls: Option<Rolls>,
    /// What was taken for granted where the file is silent.
    pub assumptions: Vec<String>,
}

/// What the dice decide on this turn.
#[derive(Clone, Copy, Debug)]
pub struct Rolls {
    /// For each side that rolls: it opens talks on one turn in this many, and at 0 never.
    pub opens_talks_one_in: [Option<i32>; 2],
    /// The chance that the war ends, in any way.
    pub peace: f64,
    /// The part of that in which the attacker just walks away.
    pub walk_away: f64,
}

impl Prospects {
    pub fn of(war: &War) -> Self {
        let reading = read(war, [[HIT, MISS]; 2]);
        let payer = reading.tribute.as_ref().map(|it| &war.sides[it.payer]);
        let penniless = payer.filter(|it| !it.gives_gold);
        let penniless = penniless.map(|it| format!("With no `gold`, {} has none to pay.", it.name));
        Self {
            names: war.sides.each_ref().map(|it| it.name.clone()),
            rolls: Rolls::of(war),
            assumptions: war.assumptions.iter().cloned().chain(penniless).collect(),
            reading,
        }
    }
}

fn read(war: &War, luck: [[u32; 2]; 2]) -> Reading {
    let talks = war.talks(luck);
    let outlooks = [0, 1].map(|side| talks.outlook(side, &war.before[side]));
    talks.read(&outlooks, |payer| war.sides[payer].assets.clone())
}

/// Each way that a roll of one in `one_in` can go, with its chance.
fn outcomes(one_in: Option<i32>) -> Vec<(u32, f64)> {
    match one_in.map(f64::from) {
        Some(one_in @ 2.0..) => vec![(HIT, 1.0 / one_in), (MISS, 1.0 - 1.0 / one_in)],
        _ => vec![(HIT, 1.0)],
    }
}

impl Rolls {
    fn of(war: &War) -> Option<Self> {
        let leaders = war.sides.each_ref().map(|it| {
            (it.player.peace.policy == PolicyName::WarSuccess).then_some(&it.player.personality)
        });
        leaders[0].or(leaders[1])?;
        let opens_talks_one_in = leaders.map(|it| it.map(|it| it.contact_rand_peace_treaty));
        let (mut peace, mut goes_on, mut walk_away) = (0.0, 0.0, 0.0);
        for (whim, of_whim) in outcomes(leaders[0].map(|it| it.make_peace_rand)) {
            for (first, of_first) in outcomes(opens_talks_one_in[0]) {
                for (second, of_second) in outcomes(opens_talks_one_in[1]) {
                    let reading = read(war, [[first, whim], [second, MISS]]);
                    let chance = of_whim * of_first * of_second;
                    *(if reading.blocked.is_some() { &mut goes_on } else { &mut peace }) += chance;
                    if reading.blocked.is_none() && !reading.treaty {
                        walk_away += chance;
                    }
                }
            }
        }
        // The sum of the chances may miss 1 by a rounding error, and a certainty must not.
        Some(Self { opens_talks_one_in, peace: peace / (peace + goes_on), walk_away })
    }
}

impl Serialize for Prospects {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { names, reading, rolls, assumptions } = self;
        let mut document = json!(reading);
        document.as_object_mut().expect("a reading is a group").shift_remove("sides");
        document["opener"] = json!(reading.opener.map(|side| &names[side]));
        if let Some(tribute) = &reading.tribute {
            document["tribute"]["payer"] = json!(names[tribute.payer]);
            document["tribute"]["receiver"] = json!(names[1 - tribute.payer]);
        }
        document["chances"] =
            json!(rolls.map(|it| json!({ "peace": it.peace, "walk_away": it.walk_away })));
        for (side, role) in ROLES.into_iter().enumerate() {
            let mut told = json!(reading.sides[side]);
            told["name"] = json!(names[side]);
            told["opens_talks_one_in"] = json!(rolls.and_then(|it| it.opens_talks_one_in[side]));
            document[role] = told;
        }
        document["assumptions"] = json!(assumptions);
        document.serialize(out)
    }
}
