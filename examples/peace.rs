//! The peace rules inside another game, which keeps its own armies and losses.
//!
//! `cargo run --example peace --no-default-features` prints what is in `peace.txt`.

use std::io::{self, Write};

use casus::model::peace::{Feats, PeaceParams, Stance};
use casus::model::personality::Personality;
use casus::model::plotting::WarKind;
use casus::model::strength::{Forces, StrengthParams};
use casus::model::talks::{Empire, Outlook, Party, Talks};
use casus::model::tribute::{Assets, TributeParams};
use casus::model::war_score::{Losses, WarScoreParams};

/// Side 0 declared the war.
const NAMES: [&str; 2] = ["Rome", "Carthage"];
/// The model counts strength in hundredths of a point.
const POINT: i64 = 100;

/// What the game keeps for each side. Any parameter can differ between them.
#[derive(Default)]
struct Civ {
    leader: Personality,
    war_score: WarScoreParams,
    peace: PeaceParams,
    strength: StrengthParams,
    tribute: TributeParams,
    units: i32,
    units_in_enemy_lands: i32,
    losses: Losses,
    assets: Assets,
}

impl Civ {
    fn lose_unit(&mut self) {
        self.units -= 1;
        self.losses.unit_cost += 60;
    }

    fn party(&self) -> Party<'_> {
        let mut forces = Forces::default();
        (0..self.units).for_each(|_| forces.add_unit(10 * POINT, false));
        forces.add_city(35 * POINT, 200);
        Party {
            policy: self.peace.chosen_policy(),
            leader: &self.leader,
            war_score: &self.war_score,
            peace: &self.peace,
            strength: &self.strength,
            tribute: &self.tribute,
            pursues_domination: false,
            era_percent: 100,
            losses: self.losses,
            forces,
            units_in_enemy_lands: self.units_in_enemy_lands,
            // Only the `might` and `war_success` policies read these three.
            feats: Feats::default(),
            empire: Empire::default(),
            luck: [0, 0],
        }
    }
}

/// Stands in for the game's own turn.
fn fight(turn: i32, [rome, carthage]: &mut [Civ; 2]) {
    rome.units_in_enemy_lands = turn.min(5);
    if turn % 4 == 0 {
        rome.lose_unit();
    }
    if turn % 2 == 0 {
        carthage.lose_unit();
    }
    if turn == 20 {
        carthage.losses.add_city(4, false);
    }
}

fn mood(stance: Stance) -> &'static str {
    match stance {
        Stance { seeks: true, .. } => "seeks peace",
        Stance { considers: true, .. } => "considers peace",
        _ => "fights on",
    }
}

fn main() -> io::Result<()> {
    let mut out = io::stdout().lock();
    let mut civs = [20, 21].map(|units| Civ { units, ..Civ::default() });
    civs[1].assets = Assets { gold: 600, luxuries: 3, ..Assets::default() };

    // The rules' only memory. Without it stances would flicker around their thresholds.
    let mut outlooks = [Outlook::default(); 2];
    let (mut last_fight, mut last_capture, mut last_news) = (None, 0, None);
    for turn in 1.. {
        let before = civs.each_ref().map(|it| it.losses);
        fight(turn, &mut civs);
        let losses = civs.each_ref().map(|it| it.losses);
        if losses != before {
            last_fight = Some(turn);
        }
        if losses.map(|it| it.cities) != before.map(|it| it.cities) {
            last_capture = turn;
        }

        let talks = Talks {
            parties: civs.each_ref().map(Civ::party),
            kind: WarKind::Limited,
            turns: turn,
            turns_since_fighting: last_fight.map(|it| turn - it),
            turns_since_capture: turn - last_capture,
        };
        outlooks = [0, 1].map(|side| talks.outlook(side, &outlooks[side]));
        let result = talks.negotiate(&outlooks, |payer| civs[payer].assets.clone());

        let news = Some((outlooks.map(|it| it.stance), result.clone()));
        if news == last_news {
            continue;
        }
        last_news = news;
        writeln!(out, "Turn {turn}")?;
        for (side, outlook) in outlooks.iter().enumerate() {
            let score = outlook.scores[side].total();
            writeln!(out, "  {} {}, at a score of {score}.", NAMES[side], mood(outlook.stance))?;
        }
        match result {
            Err(blocked) => writeln!(out, "  Peace is blocked: {blocked:?}.")?,
            Ok(peace) => {
                writeln!(out, "  Peace: {:?}.", peace.ending)?;
                if let Some(paid) = peace.payment {
                    let (payer, gold, luxuries) =
                        (NAMES[paid.payer], paid.package.gold, paid.package.luxuries);
                    let owed = paid.points;
                    writeln!(out, "  {payer} owes {owed}: {gold} gold and {luxuries} luxuries.")?;
                }
                break;
            }
        }
    }
    Ok(())
}
