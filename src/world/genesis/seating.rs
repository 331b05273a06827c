//! Who sits where, and plays how.

use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::ids::{Id, LeaderId, numbered};
use crate::scenario::{Config, Player};
use crate::world::dice::{Dice, Purpose};

/// The leader in each seat. The seed deals every seat a leader first; one that the scenario names
/// then takes a single seat's place, so the rest stay as they were dealt.
pub fn draw_leaders(config: &Config, dice: &Dice) -> Vec<LeaderId> {
    let (start, seats) = (&config.start, config.start.seats.len());
    let mut deck: Vec<LeaderId> = (0..config.leaders.len()).map(LeaderId::new).collect();
    // Each seat goes to the name that hashes highest, so a new leader disturbs only a seat it wins.
    let mut rolls = dice.rolls(Purpose::Leaders, 0, 0);
    for seat in 0..seats {
        let salt = u64::from(rolls.word());
        let luck = |&it: &usize| xxh3_64_with_seed(config[deck[it]].name.as_bytes(), salt);
        let luckiest = (seat..deck.len()).max_by_key(luck).expect("a leader for each seat");
        deck.swap(seat, luckiest);
    }
    let seat = |deck: &mut [LeaderId], leader: LeaderId, seat: usize| {
        deck.swap(seat, deck.iter().position(|&it| it == leader).expect("a full deck"));
    };
    for (number, seating) in start.seats.iter().enumerate() {
        if let Some(leader) = seating.leader {
            seat(&mut deck, leader, number);
        }
    }
    let mut offered: Vec<usize> = (0..seats).collect();
    dice.rolls(Purpose::Leaders, 0, 1).shuffle(&mut offered);
    for leader in start.named.iter() {
        if !deck[..seats].contains(&leader) {
            let free = offered.iter().find(|&&number| !start.named.contains(deck[number]));
            seat(&mut deck, leader, *free.expect("a seat for each named leader"));
        }
    }
    deck.truncate(seats);
    deck
}

/// How each seat plays. In a shuffled order, each seat takes from its list the strategy that is
/// scarcest so far, counting the seats that have no choice. The seed breaks ties.
pub fn deal_strategies(config: &Config, dice: &Dice, leaders: &[LeaderId]) -> Vec<Arc<Player>> {
    let lists: Vec<_> =
        numbered(leaders).map(|(seat, &it)| config.strategies_of(it, Some(seat))).collect();
    let mut rolls = dice.rolls(Purpose::Strategy, 0, 0);
    let mut order: Vec<usize> = (0..leaders.len()).collect();
    rolls.shuffle(&mut order);
    order.sort_by_key(|&seat| lists[seat].len() > 1);
    let (mut counts, mut deals) =
        (vec![0; config.scenario.strategies.len()], vec![0; leaders.len()]);
    for seat in order {
        let list = &lists[seat];
        // A strategy that is listed twice is dealt twice as often.
        let plenty = |strategy: usize| {
            counts[strategy] * list.len() / list.iter().filter(|&&it| it == strategy).count()
        };
        if let Some(deal) = (0..list.len()).min_by_key(|&it| (plenty(list[it]), rolls.word())) {
            deals[seat] = deal;
            counts[list[deal]] += 1;
        }
    }
    let seats = numbered(leaders).zip(deals);
    seats.map(|((seat, &leader), deal)| config.player(leader, Some(seat), deal)).collect()
}
