//! The numbers that tell one leader from another.

use super::parameters::parameters;

parameters! {
    /// A leader's character, under the names that Civilization IV modders know.
    pub struct Personality {
        /// Attitude toward everyone, before any other term.
        base_attitude: i32 = 0, -100..=100;
        /// Place between warmonger (0) and peacemaker (10); leaders like those near their own.
        base_peace_weight: i32 = 5, 0..=100;
        /// Each game adds a draw below this to the peace weight.
        peace_weight_rand: i32 = 3, 0..=100;
        /// Two leaders gain the lower of their values as attitude toward each other.
        warmonger_respect: i32 = 1, -100..=100;
        /// Attitude toward a civ that ranks far above this one in score.
        worse_rank_difference_attitude_change: i32 = 0, -100..=100;
        /// Attitude toward a civ that ranks far below this one in score.
        better_rank_difference_attitude_change: i32 = 0, -100..=100;
        /// Attitude toward a civ whose borders press as closely as they can.
        close_borders_attitude_change: i32 = -2, -100..=100;
        /// Turns of peace for each point of attitude.
        at_peace_attitude_divisor: i32 = 60, 1..=10000;
        /// Most attitude that years of peace earn.
        at_peace_attitude_change_limit: i32 = 1, 0..=100;
        /// Attitude toward a civ while the two have an enemy in common.
        share_war_attitude_change: i32 = 1, -100..=100;
        /// Turns of shared war for each lasting point of attitude.
        share_war_attitude_divisor: i32 = 8, 1..=10000;
        /// Most lasting attitude that shared wars earn.
        share_war_attitude_change_limit: i32 = 3, 0..=100;
        /// Hundredths of attitude for each war declared on this civ.
        memory_attitude_percent_declared_war: i32 = -300, -10000..=10000;
        /// Hundredths of attitude for each war declared on a friend of this civ.
        memory_attitude_percent_declared_war_on_friend: i32 = -100, -10000..=10000;
        /// Hundredths of attitude for each city of this civ destroyed.
        memory_attitude_percent_razed_city: i32 = -250, -10000..=10000;
        /// Considers total war on one turn in this many, more often with a large army; 0 is never.
        max_war_rand: i32 = 200, 0..=1000000;
        /// Considers a limited war on one turn in this many; 0 is never.
        limited_war_rand: i32 = 120, 0..=1000000;
        /// Considers joining a war on a neighbour on one turn in this many; 0 is never.
        dogpile_war_rand: i32 = 50, 0..=1000000;
        /// Chance in percent to spare a rival that it is furious with.
        no_war_prob_furious: i32 = 0, 0..=100;
        /// Chance in percent to spare a rival that it is annoyed with.
        no_war_prob_annoyed: i32 = 10, 0..=100;
        /// Chance in percent to spare a rival that it is cautious toward.
        no_war_prob_cautious: i32 = 50, 0..=100;
        /// Chance in percent to spare a rival that it is pleased with.
        no_war_prob_pleased: i32 = 90, 0..=100;
        /// Chance in percent to spare a rival that it is friendly with.
        no_war_prob_friendly: i32 = 100, 0..=100;
        /// Total war needs a neighbour's power below this percentage of its own.
        max_war_nearby_power_ratio: i32 = 100, 0..=10000;
        /// Total war needs a distant civ's power below this percentage of its own.
        max_war_distant_power_ratio: i32 = 50, 0..=10000;
        /// Limited war needs a neighbour's power below this percentage of its own.
        limited_war_power_ratio: i32 = 100, 0..=10000;
        /// Total war looks first at neighbours whose border is this percentage of its own land.
        max_war_min_adjacent_land_percent: i32 = 2, 0..=100;
        /// Turns after a declaration in which it will not talk.
        refuse_to_talk_war_threshold: i32 = 8, 0..=10000;
        /// Chance in percent that a city at peace builds a unit for the army.
        build_unit_prob: i32 = 25, 0..=100;
        /// Percentage points that it adds to its real odds when it weighs an attack.
        base_attack_odds_change: i32 = 0, -100..=100;
        /// Taste for military techs, and for those that lead to offensive units.
        flavor_military: i32 = 0, 0..=100;
    }
}
