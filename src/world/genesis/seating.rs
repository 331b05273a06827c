//! Who sits where, and plays how.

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

/// How each seat plays. A list of strategies is dealt round the seats in a shuffled order, from a
/// drawn place in the list, so that no seat and no strategy is favoured.
pub fn deal_strategies(config: &Config, dice: &Dice, leaders: &[LeaderId]) -> Vec<Player> {
    let mut rolls = dice.rolls(Purpose::Strategy, 0, 0);
    let first = rolls.index(1 << 24);
    let mut deals: Vec<usize> = (first..first + leaders.len()).collect();
    rolls.shuffle(&mut deals);
    let seats = numbered(leaders).zip(deals);
    seats.map(|((seat, &leader), deal)| config.player(leader, Some(seat), deal)).collect()
}
