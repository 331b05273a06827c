//! The numbers that tell one leader from another.

use super::attitude::Threshold;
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
        /// Attitude toward an enemy that has had more success in their war.
        lost_war_attitude_change: i32 = -1, -100..=100;
        /// Turns of war for each point of attitude lost, as a negative number.
        at_war_attitude_divisor: i32 = -5, -10000..=-1;
        /// Most attitude that turns of war cost.
        at_war_attitude_change_limit: i32 = 5, 0..=100;
        /// Attitude toward a civ of its own religion.
        same_religion_attitude_change: i32 = 1, -100..=100;
        /// Turns of shared religion for each further point.
        same_religion_attitude_divisor: i32 = 10, 1..=10000;
        /// Most attitude that those turns earn.
        same_religion_attitude_change_limit: i32 = 4, 0..=100;
        /// Attitude toward a civ of another religion.
        different_religion_attitude_change: i32 = -1, -100..=100;
        /// Turns of different religions for each further point lost, as a negative number.
        different_religion_attitude_divisor: i32 = -5, -10000..=-1;
        /// Most attitude that those turns cost, as a negative number.
        different_religion_attitude_change_limit: i32 = -1, -100..=0;
        /// Turns of receiving one resource for each point of attitude.
        bonus_trade_attitude_divisor: i32 = 50, 1..=10000;
        /// Most attitude that resources earn.
        bonus_trade_attitude_change_limit: i32 = 2, 0..=100;
        /// Turns of open borders for each point of attitude.
        open_borders_attitude_divisor: i32 = 25, 1..=10000;
        /// Most attitude that open borders earn.
        open_borders_attitude_change_limit: i32 = 2, 0..=100;
        /// Turns of a defensive pact for each point of attitude.
        defensive_pact_attitude_divisor: i32 = 12, 1..=10000;
        /// Most attitude that a pact earns.
        defensive_pact_attitude_change_limit: i32 = 2, 0..=100;
        /// It likes a civ better while both are under this government.
        favorite_government: Option<String> = None;
        /// Attitude while both are under its favourite government.
        favorite_civic_attitude_change: i32 = 1, -100..=100;
        /// Such turns for each further point.
        favorite_civic_attitude_divisor: i32 = 10, 1..=10000;
        /// Most attitude that those turns earn.
        favorite_civic_attitude_change_limit: i32 = 4, 0..=100;
        /// Hundredths of attitude for each war declared on this civ.
        memory_attitude_percent_declared_war: i32 = -300, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_declared_war: i32 = 0, 0..=1000000;
        /// Hundredths of attitude for each war declared on a friend of this civ.
        memory_attitude_percent_declared_war_on_friend: i32 = -100, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_declared_war_on_friend: i32 = 0, 0..=1000000;
        /// Hundredths of attitude for each civ bribed into war on this one.
        memory_attitude_percent_hired_war_ally: i32 = -200, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_hired_war_ally: i32 = 0, 0..=1000000;
        /// Hundredths of attitude for each city of this civ destroyed.
        memory_attitude_percent_razed_city: i32 = -250, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_razed_city: i32 = 0, 0..=1000000;
        /// Hundredths of attitude for each nuclear strike on this civ.
        memory_attitude_percent_nuked_us: i32 = -200, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_nuked_us: i32 = 0, 0..=1000000;
        /// Hundredths of attitude for each plea for help granted.
        memory_attitude_percent_give_help: i32 = 100, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_give_help: i32 = 200, 0..=1000000;
        /// Hundredths of attitude for each plea for help refused.
        memory_attitude_percent_refused_help: i32 = -100, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_refused_help: i32 = 100, 0..=1000000;
        /// Hundredths of attitude for each demand of this civ's that was paid.
        memory_attitude_percent_accept_demand: i32 = 100, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_accept_demand: i32 = 50, 0..=1000000;
        /// Hundredths of attitude for each demand of this civ's that was refused.
        memory_attitude_percent_rejected_demand: i32 = -100, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_rejected_demand: i32 = 150, 0..=1000000;
        /// Hundredths of attitude for each demand made of this civ.
        memory_attitude_percent_made_demand: i32 = -100, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_made_demand: i32 = 0, 0..=1000000;
        /// Hundredths of attitude for each recent demand or plea, which bars the next.
        memory_attitude_percent_made_demand_recent: i32 = 0, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_made_demand_recent: i32 = 20, 0..=1000000;
        /// Hundredths of attitude for each plea to join a war granted.
        memory_attitude_percent_accepted_join_war: i32 = 0, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_accepted_join_war: i32 = 150, 0..=1000000;
        /// Hundredths of attitude for each plea to join a war refused.
        memory_attitude_percent_denied_join_war: i32 = -100, -10000..=10000;
        /// Forgets one of those on one turn in this many; 0 is never.
        memory_decay_denied_join_war: i32 = 100, 0..=1000000;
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
        /// Under `war_success`, opens talks on one turn in this many; 0 is never.
        contact_rand_peace_treaty: i32 = 20, 0..=1000000;
        /// Under `war_success`, thinks of walking away from its war on one turn in this many; 0 is never.
        make_peace_rand: i32 = 20, 0..=1000000;
        /// At war, tries to bribe each other civ on one turn in this many, more often early on; 0 is never.
        declare_war_trade_rand: i32 = 40, 0..=1000000;
        /// Takes no bribe from a civ that it likes this much or less.
        declare_war_refuse_attitude_threshold: Threshold = Threshold::Cautious;
        /// Takes no bribe against a civ that it likes more than this.
        declare_war_them_refuse_attitude_threshold: Threshold = Threshold::Cautious;
        /// Makes a demand on one turn in this many; 0 is never.
        contact_rand_demand_tribute: i32 = 1000, 0..=1000000;
        /// Turns before it makes another of the same civ.
        contact_delay_demand_tribute: i32 = 50, 0..=10000;
        /// Makes demands only of a civ that it likes this much or less.
        demand_tribute_attitude_threshold: Threshold = Threshold::Cautious;
        /// Chance in percent that a refused demand starts a plot.
        demand_rebuked_sneak_prob: i32 = 40, 0..=100;
        /// Chance in percent that it declares at once on a neighbour that refuses.
        demand_rebuked_war_prob: i32 = 10, 0..=100;
        /// Asks a friend for a tech on one turn in this many; 0 is never.
        contact_rand_ask_for_help: i32 = 250, 0..=1000000;
        /// Turns before it asks the same civ again.
        contact_delay_ask_for_help: i32 = 50, 0..=10000;
        /// Neither helps nor asks a civ that it likes this much or less.
        no_give_help_attitude_threshold: Threshold = Threshold::Cautious;
        /// At war, asks a friend to join in on one turn in this many; 0 is never.
        contact_rand_join_war: i32 = 20, 0..=1000000;
        /// Turns before it asks the same civ to join again.
        contact_delay_join_war: i32 = 20, 0..=10000;
        /// Thinks over its borders with each civ on one turn in this many; 0 is never.
        contact_rand_open_borders: i32 = 20, 0..=1000000;
        /// Turns for which it leaves borders as they were last opened or closed.
        contact_delay_open_borders: i32 = 20, 0..=10000;
        /// Opens no borders to a civ that it likes this much or less.
        open_borders_refuse_attitude_threshold: Threshold = Threshold::Annoyed;
        /// Thinks over a pact with each civ on one turn in this many; 0 is never.
        contact_rand_defensive_pact: i32 = 80, 0..=1000000;
        /// Turns after a pact is made or ended in which it leaves that so.
        contact_delay_defensive_pact: i32 = 20, 0..=10000;
        /// Makes no pact with a civ that it likes this much or less.
        defensive_pact_refuse_attitude_threshold: Threshold = Threshold::Pleased;
        /// Chance in percent that a city at peace builds a unit for the army.
        build_unit_prob: i32 = 25, 0..=100;
        /// Percentage points that it adds to its real odds when it weighs an attack.
        base_attack_odds_change: i32 = 0, -100..=100;
        /// Taste for military techs, and for those that lead to offensive units.
        flavor_military: i32 = 0, 0..=100;
    }
}
