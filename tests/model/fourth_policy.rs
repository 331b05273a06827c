//! A policy that the library knows nothing of, written against the public trait alone.

use casus::model::peace::{Hears, Policy, PolicyName, Price, Stance, Stand};
use casus::model::talks::{Blocked, Ending, Outlook, Talks};
use casus::model::tribute::{Assets, Package};
use casus::model::war_score::Score;

use crate::support::{POLICIES, War};

/// Hears nobody until it has lost a city, and then offers 1,500 points a city, in luxuries.
#[derive(Debug)]
struct Homebody;

fn cities_lost(talks: &Talks, side: usize) -> i64 {
    talks.parties[side].losses.cities.into()
}

impl Policy for Homebody {
    fn stance(&self, talks: &Talks, side: usize, _: &[Score; 2], _: Stance) -> Stance {
        let seeks = cities_lost(talks, side) > 0;
        Stance { seeks, refuses: !seeks, ..Stance::default() }
    }

    fn stand(&self, talks: &Talks, side: usize, outlook: &Outlook) -> Stand {
        let points = 1500 * cities_lost(talks, side);
        Stand {
            urge: outlook.stance.seeks.then_some(points),
            hears: if outlook.stance.refuses { Hears::Nobody } else { Hears::Anyone },
            ..Stand::at(Price::Offers { points }, talks, side)
        }
    }

    fn package(
        &self,
        talks: &Talks,
        side: usize,
        _: Stance,
        points: i64,
        assets: &Assets,
    ) -> Package {
        let luxuries = points / i64::from(talks.parties[side].tribute.luxury);
        Package { luxuries: assets.luxuries.min(luxuries as i32), ..Package::default() }
    }

    fn figures(&self, talks: &Talks, side: usize, _: &Outlook) -> Vec<(&'static str, i64)> {
        vec![("cities_lost", cities_lost(talks, side))]
    }
}

/// Side 0 has lost a city, and 300 less in units, so that `war_score` still demands 1,850.
fn lost_a_city_to(winner: PolicyName) -> War {
    let mut war = War::lost_in_every_way_by(0).under([winner; 2]);
    let loser = &mut war.sides[0];
    (loser.losses.cities, loser.losses.unit_cost, loser.assets.luxuries) = (1, 400, 10);
    war
}

#[test]
fn a_new_policy_buys_peace_from_each_of_the_three_in_its_own_coin() {
    let paid = POLICIES.map(|winner| {
        let peace = lost_a_city_to(winner).negotiate_as(0, &Homebody).expect("a peace");
        peace.payment.map(|it| (it.package.luxuries, it.package.gold))
    });
    // 1,500 points are 6 luxuries, but `war_success` asks only 870 - 150, which is 3.
    assert_eq!(paid, [Some((6, 0)), Some((6, 0)), Some((3, 0))]);
}

#[test]
fn a_new_policy_can_refuse_each_of_the_three_but_not_outlast_a_stalemate() {
    for loser in POLICIES {
        let mut war = War::lost_in_every_way_by(0).under([loser; 2]);
        assert_eq!(war.negotiate_as(1, &Homebody), Err(Blocked::Overwhelming));
        war.turns_since_fighting = Some(20);
        assert_eq!(war.negotiate_as(1, &Homebody).map(|it| it.ending), Ok(Ending::Stalemate));
    }
}

#[test]
fn a_new_policy_keeps_its_leaders_refusal_to_talk() {
    let mut war = lost_a_city_to(PolicyName::Might);
    war.sides[0].leader.refuse_to_talk_war_threshold = 21;
    assert_eq!(war.negotiate_as(0, &Homebody), Err(Blocked::RefusesToTalk));
}

#[test]
fn a_reading_shows_a_new_policys_own_figures() {
    let war = lost_a_city_to(PolicyName::Might);
    let mut talks = war.talks();
    talks.parties[0].policy = &Homebody;
    let outlooks = [0, 1].map(|it| talks.outlook(it, &Outlook::default()));
    let reading = talks.read(&outlooks, |it| war.sides[it].assets.clone());
    assert_eq!(reading.sides[0].figures, [("cities_lost", 1)]);
}
