//! One turn of a war's talks, in words.

use crate::model::peace::{
    Hears, PolicyName, Price, Reading, SideReading, Stance, Stand, TributeReading, TributeSum,
};
use crate::model::talks::{Blocked, Ending};
use crate::replay::prose::{figures, score};
use crate::text::{counted, listed, word};

/// The lines that tell a reading. `names` go by side.
pub fn describe_talks(reading: &Reading, names: [&str; 2]) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, side) in names.iter().zip(&reading.sides) {
        lines.push(format!("{name}, by `{}`:", word(side.policy)));
        lines.extend(describe_side(side).into_iter().map(|it| format!("  {it}")));
    }
    if let Some(tribute) = &reading.tribute {
        lines.push(format!(
            "Tribute, from {} to {}:",
            names[tribute.payer],
            names[1 - tribute.payer]
        ));
        lines.extend(describe_tribute(tribute, names).into_iter().map(|it| format!("  {it}")));
    }
    lines.push(verdict(reading, names));
    let clocks = [
        reading.turns_to_stalemate.map(|it| {
            format!("a stalemate after {} with no fighting", counted(it.into(), "more turn"))
        }),
        reading.turns_to_exhaustion.map(|it| {
            format!("exhaustion after {} with no city lost", counted(it.into(), "more turn"))
        }),
    ];
    let clocks: Vec<_> = clocks.into_iter().flatten().collect();
    if reading.blocked.is_some() && !clocks.is_empty() {
        lines.push(format!("It would end regardless in {}.", clocks.join(", or in ")));
    }
    lines
}

fn hundredths(value: i64) -> f64 {
    value as f64 / 100.0
}

fn bonuses(bonuses: &[(&str, i32)]) -> String {
    let held = bonuses.iter().filter(|(_, percent)| *percent != 0);
    held.map(|(name, percent)| format!(", {name} {percent:+}%")).collect()
}

fn describe_side(side: &SideReading) -> Vec<String> {
    let Stance { considers, seeks, cedes, refuses } = side.stance;
    let stances = [
        (considers && !seeks, "considers peace"),
        (seeks, "seeks peace"),
        (cedes && side.policy == PolicyName::WarScore, "may cede cities"),
        (refuses, "refuses peace"),
    ];
    let held: Vec<_> =
        stances.iter().filter(|(holds, _)| *holds).map(|(_, it)| (*it).to_owned()).collect();
    let stance = if held.is_empty() { "wants no peace".to_owned() } else { listed(&held) };
    let forces = &side.forces;
    let offense_bonuses = bonuses(&[("wonders and traits", forces.offense_bonus_percent)]);
    let defense_bonuses = bonuses(&[
        ("far", side.far_percent),
        ("rough terrain", side.rough_percent),
        ("wonders and traits", forces.defense_bonus_percent),
    ]);
    let [offense, defense, enemy_offense, enemy_defense, units, cities] = [
        side.offense,
        side.defense,
        side.enemy_offense,
        side.enemy_defense,
        forces.unit_strength,
        forces.city_strength,
    ]
    .map(hundredths);
    let army = format!("{} of strength {units}", counted(forces.units.into(), "unit"));
    let judged = format!("It {stance}: {}.", figures(side.figures.iter().copied()));
    let terms = format!("It {}.", price(side.stand.price));
    let war_score =
        format!("War score {}, against {}.", score(&side.score_terms), side.enemy_score);
    let strengths = [
        format!(
            "Offense {offense} ({army}, {} of them elite{offense_bonuses}), against a defense of {enemy_defense}.",
            forces.elite_units
        ),
        format!(
            "Defense {defense} (those units, cities {cities}{defense_bonuses}), against an offense of {enemy_offense}."
        ),
    ];
    match side.policy {
        PolicyName::WarScore => [[war_score, judged].as_slice(), &strengths, &[terms]].concat(),
        _ if forces.units == 0 => [[judged].as_slice(), &side.working, &[terms]].concat(),
        _ => {
            let aside = format!(
                "It does not go by its war score of {}, its offense of {offense} or its defense of {defense}.",
                side.score
            );
            [[judged].as_slice(), &side.working, &[terms, aside]].concat()
        }
    }
}

pub fn price(price: Price) -> String {
    match price {
        Price::Demands { points, least: 0 } => {
            format!("asks for {points}, but would sign for nothing")
        }
        Price::Demands { points, least } => format!("demands {points} and settles for {least}"),
        Price::Takes => "takes whatever is offered".to_owned(),
        Price::Even => "asks for no tribute and offers none".to_owned(),
        Price::Offers { points: 0 } => "offers nothing".to_owned(),
        Price::Offers { points } => format!("offers up to {points}"),
    }
}

fn describe_tribute(tribute: &TributeReading, names: [&str; 2]) -> Vec<String> {
    let sum = tribute.sum.map(|TributeSum { base, per_invader, claim }| {
        let [offense, defense] = [claim.receiver_offense, claim.payer_defense].map(hundredths);
        let lead = match claim.lead {
            lead @ ..0 => format!("- {} for the lead of {}", -lead, names[tribute.payer]),
            lead => format!("+ lead {lead} x offense {offense} / defense {defense}"),
        };
        format!(
            "{base} + {per_invader} x {} {lead} = {}.",
            counted(claim.invaders.into(), "invader"),
            tribute.points
        )
    });
    let package = &tribute.package;
    let goods = [
        package.tech.map(|_| "a tech".to_owned()),
        (package.luxuries > 0).then(|| {
            format!(
                "{} {}",
                package.luxuries,
                if package.luxuries == 1 { "luxury" } else { "luxuries" }
            )
        }),
        (package.gold > 0).then(|| format!("{} gold", package.gold)),
    ];
    let cities = tribute.city_sizes.iter().map(|it| format!("a city of size {it}"));
    let goods: Vec<_> = cities.chain(goods.into_iter().flatten()).collect();
    let goods = if goods.is_empty() { "nothing".to_owned() } else { listed(&goods) };
    let TributeReading { value, points, least, .. } = tribute;
    let best =
        format!("Its best package is {goods}, worth {value} of the {points}; {least} would do.");
    sum.into_iter().chain([best]).collect()
}

fn verdict(reading: &Reading, names: [&str; 2]) -> String {
    let Some(blocked) = reading.blocked else {
        let opener = reading.opener.map_or("", |it| names[it]);
        return match reading.ending {
            Some(Ending::Stalemate) => "Peace: it is a stalemate.".to_owned(),
            Some(Ending::Exhaustion) => "Peace: both are exhausted.".to_owned(),
            Some(Ending::Tribute) => {
                format!("Peace: {opener} opens talks, and the tribute is paid.")
            }
            _ if reading.treaty
                && reading
                    .sides
                    .iter()
                    .all(|it| matches!(it.stand.price, Price::Offers { .. })) =>
            {
                format!("Peace: {opener} opens talks. Both would pay, so neither does.")
            }
            _ if reading.treaty => format!("Peace: {opener} opens talks, and the terms are even."),
            _ => format!("Peace: {opener} walks away, with no tribute and no treaty."),
        };
    };
    let stands = reading.sides.each_ref().map(|it| it.stand);
    let best_offer = reading.tribute.as_ref().map(|it| it.value);
    format!(
        "Peace is blocked by `{}`: {}.",
        word(blocked),
        impasse(blocked, names, stands, reading.turns, best_offer)
    )
}

/// Who blocks peace in a war that is `turns` old, and with what numbers.
pub fn impasse(
    reason: Blocked,
    names: [&str; 2],
    stands: [Stand; 2],
    turns: i32,
    best_offer: Option<i64>,
) -> String {
    let sides = || names.into_iter().zip(stands);
    let deaf = |to: Hears| {
        // Of two that are deaf, the one that would not open talks is the one that answers.
        let deaf = sides().filter(|(_, it)| it.hears == to).min_by_key(|(_, it)| it.urge);
        deaf.map_or("", |(name, _)| name)
    };
    let prices = || {
        sides()
            .map(|(name, it)| format!("{name} {}", price(it.price)))
            .collect::<Vec<_>>()
            .join(", but ")
    };
    match reason {
        Blocked::RefusesToTalk => {
            let silent = sides().filter(|(_, it)| turns < it.silent_turns);
            let silent = silent.map(|(name, it)| {
                format!(
                    "{name} will not talk until the war is {} old",
                    counted(it.silent_turns.into(), "turn")
                )
            });
            listed(&silent.collect::<Vec<_>>())
        }
        Blocked::NobodyWantsPeace => "neither side considers or seeks it".to_owned(),
        Blocked::Pressing => format!(
            "{} is not outgunned and has lost no more, so it answers only an enemy that seeks peace",
            deaf(Hears::Suitors)
        ),
        Blocked::Overwhelming => {
            format!("{} is so much stronger that it hears no offer", deaf(Hears::Nobody))
        }
        Blocked::TermsDisputed => prices(),
        Blocked::TributeTooSmall => {
            let receiver = usize::from(stands[1].least() > stands[0].least());
            let (asks, best) = (price(stands[receiver].price), best_offer.unwrap_or(0));
            format!(
                "{} {asks}, but the best that {} puts up is worth {best}",
                names[receiver],
                names[1 - receiver]
            )
        }
        Blocked::NoContact => {
            "they would agree, but neither leader has happened to open talks".to_owned()
        }
    }
}
