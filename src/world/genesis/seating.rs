//! Who sits where.

use crate::ids::{Id, LeaderId};
use crate::scenario::Config;
use crate::world::dice::{Dice, Purpose};

/// The leader in each seat. The seed deals every seat a leader first; one that the scenario names
/// then takes a single seat's place, so the rest stay as they were dealt.
pub fn draw_leaders(config: &Config, dice: &Dice) -> Vec<LeaderId> {
    let (start, seats) = (&config.start, config.start.seats.len());
    let mut deck: Vec<LeaderId> = (0..config.leaders.len()).map(LeaderId::new).collect();
    dice.rolls(Purpose::Leaders, 0, 0).shuffle(&mut deck);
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
