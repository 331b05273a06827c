//! Production that wars lose, and waste.

use std::sync::Arc;

use casus::Config;
use casus::event::Event;
use casus::lab::Rows;
use casus::replay::Log;

#[test]
fn waste_is_what_a_civ_lost_in_its_own_wars_that_won_it_no_city_and_no_tribute() {
    // A civ's own weights must not reach the figure.
    let options = ["war_score.unit_percent=50".to_owned()];
    let config = Arc::new(Config::load("standard", &options).unwrap());
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 1..=4 {
        let (log, rows) = (Log::play(&config, seed), Rows::play(&config, seed));
        let (mut lost, mut wasted) = ([0; 8], [0; 8]);
        for (_, event) in log.events() {
            let (Event::Peace(end) | Event::WarEnded(end)) = event else { continue };
            let [attacker, defender] = &end.sides;
            let captured = log.events().any(|(_, it)| {
                matches!(it, Event::CityCaptured(it) if it.war_id == end.war_id && it.civ == attacker.civ)
            });
            let paid = end.payer == Some(defender.civ) && end.tribute_value > 0;
            kinds.insert((captured, paid));
            for side in &end.sides {
                assert_eq!(side.losses.unit_cost / 2, side.score_terms.units);
                lost[usize::from(side.civ.0)] += side.losses.unit_cost;
            }
            if !captured && !paid {
                wasted[usize::from(attacker.civ.0)] += attacker.losses.unit_cost;
            }
        }
        assert!(rows.civs.iter().map(|it| it.production_lost).eq(lost));
        assert!(rows.civs.iter().map(|it| it.production_wasted).eq(wasted));
        let fruitless = rows.wars.iter().filter(|it| it.fruitless);
        assert_eq!(
            fruitless.map(|it| it.attacker_production_lost).sum::<i64>(),
            wasted.iter().sum::<i64>()
        );
    }
    assert_eq!(kinds.len(), 4);
}
