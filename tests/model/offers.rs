//! No policy signs an absurd deal, or turns down terms of its own.

use casus::model::peace::{Policy, Price, Stance, Stand};
use casus::model::talks::{Blocked, Ending, Outlook, Settlement, Talks};
use casus::model::tribute::{Assets, Package};
use casus::model::war_score::Score;
use proptest::prelude::*;

use crate::ranges::extreme;
use crate::support::{POLICIES, War, ordinary_war, seeded};

/// Sues for peace at a set price, so that a test can put any terms to a real policy.
#[derive(Debug)]
struct Envoy(Price);

impl Policy for Envoy {
    fn stance(&self, _: &Talks, _: usize, _: &[Score; 2], _: Stance) -> Stance {
        Stance { seeks: true, ..Stance::default() }
    }

    fn stand(&self, talks: &Talks, side: usize, _: &Outlook) -> Stand {
        Stand { silent_turns: 0, urge: Some(i64::MAX), ..Stand::at(self.0, talks, side) }
    }

    fn package(&self, _: &Talks, _: usize, _: Stance, points: i64, _: &Assets) -> Package {
        Package { gold: points, ..Package::default() }
    }

    fn figures(&self, _: &Talks, _: usize, _: &Outlook) -> Vec<(&'static str, i64)> {
        Vec::new()
    }
}

/// The answer of `side` to these terms.
fn put_to(war: &War, side: usize, price: Price) -> Result<Settlement, Blocked> {
    war.negotiate_as(1 - side, &Envoy(price))
}

fn exactly(points: i64) -> Price {
    Price::Demands { points, least: points }
}

/// The war under each policy, with each side to answer. Neither forced ending is due.
fn answerers(war: &War) -> impl Iterator<Item = (War, usize)> {
    let mut war = War { turns_since_fighting: Some(0), turns_since_capture: 0, ..war.clone() };
    POLICIES.into_iter().flat_map(move |policy| {
        war = war.clone().under([policy; 2]);
        [(war.clone(), 0), (war.clone(), 1)]
    })
}

/// Hands `author` the terms that it would open with, if any, and expects a peace on those terms.
fn hand_back(mut war: War, author: usize) -> Result<(), TestCaseError> {
    // So that the envoy values a package as its author does.
    war.sides[1 - author].tribute = war.sides[author].tribute.clone();
    let (talks, stand) = (war.talks(), war.stands()[author]);
    if stand.urge.is_none() || war.turns < stand.silent_turns {
        return Ok(());
    }
    let (terms, value) = match stand.price {
        Price::Demands { points, .. } => (Price::Offers { points }, points),
        Price::Takes | Price::Even => (Price::Even, 0),
        Price::Offers { points } => {
            let (party, assets) = (&talks.parties[author], &war.sides[author].assets);
            let stance = war.outlooks()[author].stance;
            let package = party.policy.package(&talks, author, stance, points, assets);
            let value = party.tribute.value(&package, assets);
            (exactly(value), value)
        }
    };
    let paid = put_to(&war, author, terms).map(|it| it.payment.map_or(0, |it| it.value));
    prop_assert_eq!(paid, Ok(value), "{:?} from {:?}", stand, war.sides[author].peace.policy);
    Ok(())
}

#[test]
fn at_an_even_war_a_demand_for_everything_is_refused_and_even_exhaustion_yields_none_of_it() {
    // Long and bloody enough that `war_score` would cede cities, if it owed anything.
    let mut war = War::between_equals();
    for side in &mut war.sides {
        side.assets =
            Assets { gold: 0, luxuries: 5, city_sizes: vec![8, 3], tech_values: vec![700] };
        side.set_gold(5000);
        (side.losses.unit_cost, side.feats.attacks_won) = (4000, 50);
    }
    let everything = exactly(5000 + 5 * 240 + 1800 + 1300 + 700);
    for (war, side) in answerers(&war) {
        assert_eq!(put_to(&war, side, Price::Even).map(|it| it.ending), Ok(Ending::Even));
        assert_eq!(put_to(&war, side, everything), Err(Blocked::TermsDisputed));
        let tired = War { turns: 50, turns_since_capture: 50, ..war };
        assert_eq!(put_to(&tired, side, everything).map(|it| it.payment), Ok(None));
    }
}

#[test]
fn a_beaten_side_meets_a_demand_up_to_what_it_thinks_it_owes_and_not_a_coin_more() {
    for (policy, owed) in POLICIES.into_iter().zip([1850, 2000, 600]) {
        let war = War::lost_in_every_way_by(0).under([policy; 2]);
        let endings = [owed, owed + 1].map(|it| put_to(&war, 0, exactly(it)).map(|it| it.ending));
        assert_eq!(endings, [Ok(Ending::Tribute), Err(Blocked::TributeTooSmall)], "{policy:?}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn insisting_on_more_of_a_demand_never_turns_a_refusal_into_acceptance(
        war in prop_oneof![ordinary_war(), extreme::<War>()],
        points in 0..6000i64,
    ) {
        for (war, side) in answerers(&war) {
            let demands = (0..=8).map(|it| Price::Demands { points, least: points * it / 8 });
            prop_assert!(demands.map(|it| put_to(&war, side, it).is_err()).is_sorted());
        }
    }

    #[test]
    fn raising_a_demand_never_turns_a_refusal_into_acceptance(
        war in prop_oneof![ordinary_war(), extreme::<War>()],
    ) {
        for (war, side) in answerers(&war) {
            let demands = (0..6000).step_by(100).chain([1 << 40, i64::MAX]).map(exactly);
            prop_assert!(demands.map(|it| put_to(&war, side, it).is_err()).is_sorted());
        }
    }

    #[test]
    fn an_offer_handed_back_is_accepted_by_its_author(
        war in prop_oneof![ordinary_war(), extreme::<War>()],
    ) {
        answerers(&war).try_for_each(|(war, author)| hand_back(war, author))?;
    }
}
