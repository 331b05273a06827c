//! How citizens feel, with Civilization II at Prince as the yardstick.

use casus::model::happiness::{Comfort, HappinessRules, Influences, Order};
use proptest::prelude::*;

use crate::support::seeded;

const TEMPLE: Comfort = Comfort { content: 2, happy: 0 };
const CURE_FOR_CANCER: Comfort = Comfort { content: 0, happy: 1 };

/// Its first four citizens are content, and nothing else acts on it.
fn city(size: i32) -> Influences {
    Influences { size, born_content: 4, ..Influences::default() }
}

/// The happy, the content and the unhappy.
fn moods(city: Influences) -> [i32; 3] {
    let morale = HappinessRules::default().morale(&city);
    [morale.happy, morale.content, morale.unhappy]
}

fn order(city: Influences) -> Order {
    let rules = HappinessRules::default();
    rules.order(rules.morale(&city), city.size)
}

#[test]
fn citizens_past_the_fourth_are_unhappy() {
    assert_eq!([3, 4, 5, 8].map(city).map(moods), [[0, 3, 0], [0, 4, 0], [0, 4, 1], [0, 4, 4]]);
}

#[test]
fn two_luxuries_make_one_citizen_one_step_happier() {
    let with = |luxury| moods(Influences { luxury, ..city(5) });
    assert_eq!([1, 2, 3, 8].map(with), [[0, 4, 1], [1, 3, 1], [1, 3, 1], [4, 0, 1]]);
    // With nobody left content, the unhappy one takes two steps to become happy.
    assert_eq!([10, 12, 1000].map(with), [[4, 1, 0], [5, 0, 0], [5, 0, 0]]);
}

#[test]
fn specialists_come_from_the_content_before_the_unhappy() {
    let with = |specialists| moods(Influences { specialists, ..city(6) });
    assert_eq!([1, 4, 5, 6].map(with), [[0, 3, 2], [0, 0, 2], [0, 0, 1], [0, 0, 0]]);
}

#[test]
fn buildings_and_martial_law_make_the_unhappy_content_but_nobody_happy() {
    let with = |size| moods(Influences { buildings: TEMPLE, martial_law: 1, ..city(size) });
    assert_eq!([8, 7, 5].map(with), [[0, 7, 1], [0, 7, 0], [0, 5, 0]]);
}

#[test]
fn luxury_acts_before_buildings() {
    // Five steps cheer the four content and ease one of three unhappy; the temple calms the rest.
    assert_eq!(moods(Influences { luxury: 10, buildings: TEMPLE, ..city(7) }), [4, 3, 0]);
}

#[test]
fn a_wonder_calms_the_unrest_of_war_and_a_building_does_not() {
    let at_war = Influences { war_unhappy: 2, ..city(4) };
    assert_eq!(moods(Influences { buildings: TEMPLE, ..at_war }), [0, 2, 2]);
    assert_eq!(moods(Influences { wonders: TEMPLE, ..at_war }), [0, 4, 0]);
}

#[test]
fn a_wonder_can_make_a_citizen_happy() {
    assert_eq!(moods(Influences { wonders: CURE_FOR_CANCER, ..city(5) }), [1, 3, 1]);
}

#[test]
fn unhappiness_beyond_the_size_of_a_city_takes_more_to_calm() {
    // Three citizens bear five points of it.
    let with = |martial_law| moods(Influences { born_content: -2, martial_law, ..city(3) });
    assert_eq!([0, 4, 5].map(with), [[0, 0, 3], [0, 2, 1], [0, 3, 0]]);
}

#[test]
fn a_city_riots_when_the_unhappy_outnumber_the_happy() {
    let with = |luxury| order(Influences { luxury, ..city(6) });
    assert_eq!([0, 2, 4].map(with), [Order::Disorder, Order::Disorder, Order::Calm]);
}

#[test]
fn a_celebration_takes_three_citizens_half_of_them_happy_and_none_unhappy() {
    let with = |(size, luxury)| order(Influences { luxury, ..city(size) });
    assert_eq!([(3, 4), (4, 4), (5, 10)].map(with), [Order::Celebration; 3]);
    // Too small; one happy of three; four happy but one unhappy.
    assert_eq!([(2, 4), (3, 2), (5, 8)].map(with), [Order::Calm; 3]);
}

prop_compose! {
    fn any_city()(
        size in 1..=20_i32,
        idle in 0..=6,
        born_content in -6..=6,
        luxury in 0..=40_i64,
        [martial_law, war_unhappy] in [0..=6, 0..=6],
        comforts in [(0..=6, 0..=2), (0..=2, 0..=3)],
    ) -> Influences {
        let [buildings, wonders] = comforts.map(|(content, happy)| Comfort { content, happy });
        let specialists = size.min(idle);
        Influences {
            size, specialists, born_content, luxury, buildings, martial_law, war_unhappy, wonders,
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_citizens_always_add_up(city in any_city()) {
        let moods = moods(city);
        prop_assert!(moods.iter().all(|&it| it >= 0));
        prop_assert_eq!(moods.iter().sum::<i32>() + city.specialists, city.size);
        prop_assert!((0..=moods[2]).contains(&HappinessRules::default().morale(&city).angry));
    }

    #[test]
    fn more_luxury_never_causes_disorder(city in any_city(), more in 1..=10_i64) {
        let richer = Influences { luxury: city.luxury + more, ..city };
        prop_assert!(order(city) == Order::Disorder || order(richer) != Order::Disorder);
    }
}
