//! The part of a civ's parameters that steers its state: what it aims for, and how it governs.

use crate::model::parameters::parameters;

parameters! {
    /// What a civ works toward. A strategy mostly consists of these.
    pub struct Plan {
        /// Techs that it researches before any other, in order.
        techs: Vec<String> = Vec::new();
        /// It plots no war until it knows these.
        war_techs: Vec<String> = Vec::new();
        /// Buildings and wonders that it builds before others.
        buildings: Vec<String> = Vec::new();
        /// The governments that it wants, the best first. With none to be had it keeps the one it has.
        governments: Vec<String> = Vec::new();
        /// The governments that it wants on a war footing, the best first.
        war_governments: Vec<String> = Vec::new();
        /// It adopts no government under which its units would take over this share of its shields.
        support_limit_percent: i32 = 40, 0..=10000;
        /// Turns after adopting a government in which it does not revolt by choice, and for which one that riots toppled stays out.
        reign_turns: i32 = 15, 0..=10000;
        /// It goes on a war footing once its units in the field upset this share of its citizens; at 0, as soon as it plots or fights.
        war_weariness_percent: i32 = 10, 0..=1000;
        /// It also does once its senate has vetoed a war this many times.
        vetoes_borne: i32 = 3, 1..=10000;
        /// Turns with no plot or war after which it leaves the war footing.
        demobilise_turns: i32 = 20, 0..=10000;
    }
}

parameters! {
    /// How a civ sets its rates, keeps order and spends its gold.
    pub struct BudgetParams {
        /// The lowest tax rate that it sets.
        min_tax_rate: i32 = 0, 0..=100;
        /// The lowest luxury rate that it sets.
        min_luxury_rate: i32 = 0, 0..=100;
        /// The highest luxury rate that it sets, unless the lowest is higher.
        max_luxury_rate: i32 = 100, 0..=100;
        /// Turns between its reviews of the luxury rate. A new government or disorder brings one on.
        review_turns: i32 = 8, 1..=10000;
        /// Trade that it would spend on luxuries to put one entertainer back to work.
        entertainer_worth: i32 = 7, 0..=1000;
        /// Trade that it would spend on luxuries for each citizen that celebration adds.
        celebration_worth: i32 = 0, 0..=10000;
        /// Entertainers that a city adds, beyond those that keep order, to grow by celebration.
        celebration_entertainers: i32 = 0, 0..=20;
        /// Largest share of a city's citizens, rounded up, that it makes entertainers to keep order.
        max_entertainers_percent: i32 = 50, 0..=100;
        /// Gold that it likes to hold for each city. It spends what it has beyond that.
        treasury_per_city: i32 = 60, 0..=100000;
        /// Share of trade that it taxes, on top of upkeep, while it holds less.
        savings_percent: i32 = 20, 0..=100;
        /// Share of a project that a city must have built before spare gold buys the rest.
        buy_from_percent: i32 = 25, 1..=100;
        /// It builds nothing that has upkeep while upkeep takes this share of the most that it could tax.
        upkeep_limit_percent: i32 = 70, 0..=1000;
    }
}
