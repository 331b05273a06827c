//! How a city's citizens feel, and so whether it riots or celebrates.

use serde::{Deserialize, Serialize};

use super::parameters::parameters;

parameters! {
    /// What luxuries and specialists give, and what a celebration takes.
    pub struct HappinessRules {
        /// Luxury that makes one citizen one step happier.
        luxury_per_step: i32 = 2, 1..=1000;
        /// Luxury that an entertainer gives.
        entertainer_luxury: i32 = 2, 0..=100;
        /// Gold that a taxman gives.
        taxman_gold: i32 = 3, 0..=100;
        /// Science that a scientist gives.
        scientist_science: i32 = 3, 0..=100;
        /// Smallest city that can celebrate.
        celebration_size: i32 = 3, 1..=1000;
        /// Share of its citizens that must be happy, with nobody unhappy.
        celebration_percent: i32 = 50, 1..=100;
    }
}

parameters! {
    /// What a building or a wonder does for the mood of a city.
    #[derive(Copy, Eq)]
    pub struct Comfort {
        /// Unhappy citizens made content.
        content: i32 = 0, -1000..=1000;
        /// Content citizens made happy, or else unhappy ones made content.
        happy: i32 = 0, -1000..=1000;
    }
}

impl std::ops::AddAssign for Comfort {
    fn add_assign(&mut self, other: Self) {
        self.content += other.content;
        self.happy += other.happy;
    }
}

/// All that acts on a city's citizens, in the order that it does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Influences {
    pub size: i32,
    /// Citizens that work no tile. They are neither happy nor unhappy.
    pub specialists: i32,
    /// Citizens that are content unaided. It is below 0 in an empire that is far too large.
    pub born_content: i32,
    pub luxury: i64,
    pub buildings: Comfort,
    /// Citizens that the garrison keeps content.
    pub martial_law: i32,
    /// Citizens that the city's units in the field make unhappy.
    pub war_unhappy: i32,
    pub wonders: Comfort,
}

/// A city's working citizens by how they feel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Morale {
    pub happy: i32,
    pub content: i32,
    pub unhappy: i32,
    /// Those of the unhappy that are two steps from content.
    pub angry: i32,
}

/// What a city's morale comes to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Disorder,
    #[default]
    Calm,
    Celebration,
}

impl HappinessRules {
    pub fn morale(&self, city: &Influences) -> Morale {
        let workers = city.size - city.specialists;
        let grievances = (city.size - city.born_content).max(0);
        // Specialists come from the content citizens first.
        let unhappy = grievances.min(workers);
        let angry = (grievances - city.size).clamp(0, unhappy);
        let mut morale = Morale { happy: 0, content: workers - unhappy, unhappy, angry };
        morale.cheer(city.luxury / i64::from(self.luxury_per_step));
        morale.comfort(city.buildings);
        morale.calm(city.martial_law);
        morale.upset(city.war_unhappy);
        morale.comfort(city.wonders);
        morale
    }

    pub fn order(&self, morale: Morale, size: i32) -> Order {
        if morale.unhappy > morale.happy {
            Order::Disorder
        } else if morale.unhappy == 0
            && size >= self.celebration_size
            && 100 * morale.happy >= self.celebration_percent * size
        {
            Order::Celebration
        } else {
            Order::Calm
        }
    }
}

impl Morale {
    fn comfort(&mut self, comfort: Comfort) {
        self.calm(comfort.content);
        self.cheer(comfort.happy.into());
        self.upset(-comfort.content.min(0) - comfort.happy.min(0));
    }

    /// Each step makes a content citizen happy, or with none left eases an unhappy one.
    fn cheer(&mut self, mut steps: i64) {
        while steps > 0 && self.content + self.unhappy > 0 {
            if self.content == 0 {
                self.calm(1);
            } else {
                (self.content, self.happy) = (self.content - 1, self.happy + 1);
            }
            steps -= 1;
        }
    }

    /// Each step eases an unhappy citizen, the angry ones last.
    fn calm(&mut self, mut steps: i32) {
        while steps > 0 && self.unhappy > 0 {
            if self.unhappy == self.angry {
                self.angry -= 1;
            } else {
                (self.unhappy, self.content) = (self.unhappy - 1, self.content + 1);
            }
            steps -= 1;
        }
    }

    /// Each step makes a content citizen unhappy, or with none left a happy one content.
    fn upset(&mut self, mut steps: i32) {
        while steps > 0 && self.content + self.happy > 0 {
            if self.content == 0 {
                (self.happy, self.content) = (self.happy - 1, 1);
            } else {
                (self.content, self.unhappy) = (self.content - 1, self.unhappy + 1);
            }
            steps -= 1;
        }
    }
}
