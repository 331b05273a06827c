//! Random scenarios in which much happens soon, as `--set` options. The rules stay as shipped.

use crate::draw::Draw;
use crate::{RULES, positions};

/// Each of these sets is in about a third of the scenarios.
const TEMPERS: [&[&str]; 10] = [
    &["max_war_rand=8", "limited_war_rand=8", "dogpile_war_rand=4"],
    &["no_war_prob_cautious=10", "no_war_prob_pleased=30", "max_war_distant_power_ratio=150"],
    &["contact_rand_demand_tribute=10", "contact_rand_ask_for_help=10"],
    &["contact_rand_defensive_pact=5", "contact_rand_open_borders=4", "base_attitude=4"],
    &["declare_war_trade_rand=3", "contact_rand_join_war=4", "start.gold=3000"],
    &["dealings.resource_rand=4", "dealings.tech_rand=8", "dealings.unit_gift_rand=3"],
    &["runaway.first_turn=15", "runaway.lead_percent=110"],
    &["handicap.production_percent=300", "handicap.science_percent=300"],
    &["strategy=balanced,celebration,monarchy_rush"],
    &["seats.1.peace.policy=might", "seats.2.peace.policy=war_success"],
];

const LATE_ARMS: &str = "Rocketry,Advanced Flight,Combined Arms,Amphibious Warfare,\
                         Guerrilla Warfare,Robotics,Mobile Warfare,The Laser";

/// Some do not leave room for their civs, and are refused.
pub fn world(draw: &mut Draw) -> Vec<String> {
    let turns = draw.within(30..=150);
    let mut options = vec![format!("turns={turns}"), "max_war_rand=20".to_owned()];
    options.extend(if draw.one_in(3) { positions::drawn(draw) } else { generated(draw) });
    options.extend(age(draw));
    for temper in TEMPERS.into_iter().filter(|_| draw.one_in(3)) {
        options.extend(temper.iter().map(|&it| it.to_owned()));
    }
    if draw.one_in(4) {
        options.push(format!("peace.policy={}", draw.among(["might", "war_success"])));
    }
    if draw.one_in(3) {
        options.push(format!("difficulty={}", draw.among(RULES.scenario.difficulties.keys())));
    }
    options
}

fn generated(draw: &mut Draw) -> Vec<String> {
    // The widest span more than one strip of the map's bits.
    let (width, height, civs) = match draw.one_in(50) {
        true => (draw.within(60..=140), draw.within(12..=50), draw.within(2..=24)),
        false => (draw.within(14..=40), draw.within(10..=24), draw.within(2..=6)),
    };
    let mut options = vec![
        format!("map.width={width}"),
        format!("map.height={height}"),
        format!("civs.count={civs}"),
        format!("map.land_percent={}", draw.within(30..=70)),
    ];
    if draw.one_in(3) {
        options.push(format!("map.continents={}", draw.within(1..=civs)));
        options.push(format!("map.islands={}", draw.within(0..=6)));
    }
    if !draw.one_in(3) {
        options.push(format!("start.city_count={}", draw.within(2..=6)));
        options.push(format!("start.city_size={}", draw.within(1..=10)));
        options.push(format!("start.improved={}", draw.one_in(2)));
    }
    options
}

fn age(draw: &mut Draw) -> Vec<String> {
    let rules = &RULES.scenario;
    let era = draw.among(rules.eras.keys());
    let lasting = rules.governments.iter().filter(|it| !it.1.regime.anarchy);
    let mut options =
        vec![format!("start.era={era}"), format!("start.government={}", draw.among(lasting).0)];
    if era == "Modern" && !draw.one_in(3) {
        options.push(format!("start.techs={LATE_ARMS}"));
        options.push("units.Nuclear Missile.wonder=None".to_owned());
    }
    options
}
