//! Units, sites and wars that several topics share.

use casus::model::combat::{Abilities, CombatRules, Domain, Duel, Fighter, Site};
use casus::model::peace::{Feats, PeaceParams, Policy, PolicyName, Stand};
use casus::model::personality::Personality;
use casus::model::plotting::WarKind;
use casus::model::strength::{Forces, StrengthParams};
use casus::model::talks::{Blocked, Empire, Ending, Outlook, Party, Settlement, Talks};
use casus::model::tribute::{Assets, TributeParams};
use casus::model::war_score::{Losses, WarScoreParams};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

/// SplitMix64, so that the rolls never change with a dependency's version.
pub fn dice(mut state: u64) -> impl FnMut(u32) -> u32 {
    move |faces| {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % u64::from(faces)) as u32
    }
}

pub const OPEN: Site = Site::OPEN;
pub const WALLED_RIVER: Site = Site { river: true, city: true, walls: true, ..OPEN };

pub const WARRIORS: Fighter = unit(1, 1, 10);
pub const PHALANX: Fighter = unit(1, 2, 10);
pub const CRUSADERS: Fighter = unit(5, 1, 10);
pub const MUSKETEERS: Fighter = unit(3, 3, 20);
pub const FANATICS: Fighter = unit(4, 4, 20);
pub const ALPINE_TROOPS: Fighter = unit(5, 5, 20);
pub const CAVALRY: Fighter = unit(8, 3, 20);

/// A healthy, unpromoted unit with firepower 1 and a whole move left.
pub const fn unit(attack: i32, defense: i32, hit_points: i32) -> Fighter {
    Fighter {
        attack,
        defense,
        hit_points,
        max_hit_points: hit_points,
        firepower: 1,
        promotions: 0,
        fortified: false,
        steps_left: 3,
        paradropped: false,
        aboard: false,
        abilities: Abilities {
            domain: Domain::Land,
            mounted: false,
            anti_mounted: false,
            ignores_walls: false,
            raider: false,
            amphibious: false,
            anti_air: false,
            submarine: false,
            fighter: false,
            helicopter: false,
            missile: false,
            nuclear: false,
        },
    }
}

pub const fn veteran(fighter: Fighter) -> Fighter {
    Fighter { promotions: 1, ..fighter }
}

pub fn duel(attacker: Fighter, defender: Fighter, site: Site) -> Duel {
    CombatRules::default().duel(&attacker, &defender, site)
}

/// Ten plain units and a city that come to this offense and defense under the default weights.
pub fn forces(offense: i64, defense: i64) -> Forces {
    Forces {
        units: 10,
        unit_strength: 100 * (offense - 10 * 15) / 2,
        city_strength: 100 * (defense - offense),
        ..Forces::default()
    }
}

pub const POLICIES: [PolicyName; 3] =
    [PolicyName::WarScore, PolicyName::Might, PolicyName::WarSuccess];

/// Each policy against itself and against each other, on either side.
pub fn mixes() -> impl Iterator<Item = [PolicyName; 2]> {
    POLICIES.into_iter().flat_map(|first| POLICIES.map(|second| [first, second]))
}

/// A draw that misses any roll but a certain one.
pub const MISS: u32 = u32::MAX;

/// Everything that a [`Party`] borrows, so that a test can change it in place.
#[derive(Clone, Debug, Default)]
pub struct Side {
    pub war_score: WarScoreParams,
    pub peace: PeaceParams,
    pub strength: StrengthParams,
    pub tribute: TributeParams,
    pub leader: Personality,
    pub pursues_domination: bool,
    pub era_percent: i32,
    pub losses: Losses,
    pub forces: Forces,
    pub invaders: i32,
    pub feats: Feats,
    pub empire: Empire,
    pub luck: [u32; 2],
    pub assets: Assets,
}

impl Side {
    pub fn set_gold(&mut self, gold: i64) {
        (self.empire.gold, self.assets.gold) = (gold, gold);
    }
}

#[derive(Clone, Debug)]
pub struct War {
    pub sides: [Side; 2],
    pub kind: WarKind,
    pub turns: i32,
    pub turns_since_fighting: Option<i32>,
    pub turns_since_capture: i32,
}

impl War {
    /// Turn 40, so 400 points each, of a live war in which neither side can break through.
    pub fn between_equals() -> Self {
        let leader = Personality { refuse_to_talk_war_threshold: 0, ..Personality::default() };
        // Under `war_success` the stakes are 400, and peace is worth 400 x 500 / 990: 200.
        let empire =
            Empire { power: 490, cities: 10, population: 120, land: 100, ..Empire::default() };
        // A leader opens talks whenever it wants to, and never thinks of walking away.
        let (forces, luck) = (forces(1000, 2000), [0, MISS]);
        let side = Side { leader, era_percent: 100, forces, empire, luck, ..Side::default() };
        Self {
            sides: [side.clone(), side],
            kind: WarKind::Limited,
            turns: 40,
            turns_since_fighting: Some(0),
            turns_since_capture: 0,
        }
    }

    /// `loser` seeks peace at 1,600 points and owes 1,850: lead 700, ratio 2 and five invaders.
    pub fn lost_by(loser: usize) -> Self {
        let mut war = Self::between_equals();
        war.sides[loser].forces = forces(400, 500);
        war.sides[loser].losses.unit_cost = 700;
        war.sides[1 - loser].invaders = 5;
        war
    }

    /// `loser` has 5,000 gold and has lost by every policy's measure. It would pay 1,850 under
    /// `war_score`, 40% of its gold under `might`, and 750 - 150 under `war_success`.
    pub fn lost_in_every_way_by(loser: usize) -> Self {
        let mut war = Self::lost_by(loser);
        (war.sides[loser].empire.power, war.sides[1 - loser].empire.power) = (600, 1000);
        war.sides[1 - loser].feats.attacks_won = 10;
        war.sides[loser].set_gold(5000);
        war
    }

    pub fn under(mut self, policies: [PolicyName; 2]) -> Self {
        [self.sides[0].peace.policy, self.sides[1].peace.policy] = policies;
        self
    }

    pub fn talks(&self) -> Talks<'_> {
        Talks {
            parties: self.sides.each_ref().map(|side| Party {
                war_score: &side.war_score,
                peace: &side.peace,
                strength: &side.strength,
                tribute: &side.tribute,
                policy: side.peace.chosen_policy(),
                leader: &side.leader,
                feats: side.feats,
                empire: side.empire,
                luck: side.luck,
                pursues_domination: side.pursues_domination,
                era_percent: side.era_percent,
                losses: side.losses,
                forces: side.forces,
                units_in_enemy_lands: side.invaders,
            }),
            kind: self.kind,
            turns: self.turns,
            turns_since_fighting: self.turns_since_fighting,
            turns_since_capture: self.turns_since_capture,
        }
    }

    pub fn outlooks_after(&self, before: &[Outlook; 2]) -> [Outlook; 2] {
        [0, 1].map(|side| self.talks().outlook(side, &before[side]))
    }

    /// How the two see the war, with no earlier turn to remember.
    pub fn outlooks(&self) -> [Outlook; 2] {
        self.outlooks_after(&Default::default())
    }

    pub fn negotiate_with(&self, outlooks: &[Outlook; 2]) -> Result<Settlement, Blocked> {
        self.talks().negotiate(outlooks, |side| self.sides[side].assets.clone())
    }

    /// Plays one turn with `policy` in place of the one that `side` has chosen.
    pub fn negotiate_as(&self, side: usize, policy: &dyn Policy) -> Result<Settlement, Blocked> {
        let mut talks = self.talks();
        talks.parties[side].policy = policy;
        let outlooks = [0, 1].map(|it| talks.outlook(it, &Outlook::default()));
        talks.negotiate(&outlooks, |it| self.sides[it].assets.clone())
    }

    pub fn stands(&self) -> [Stand; 2] {
        self.talks().stands(&self.outlooks())
    }

    pub fn ending(&self) -> Result<Ending, Blocked> {
        self.negotiate().map(|it| it.ending)
    }

    /// The gold that changes hands at the peace.
    pub fn gold_paid(&self) -> Result<i64, Blocked> {
        self.negotiate().map(|it| it.payment.map_or(0, |it| it.package.gold))
    }

    pub fn negotiate(&self) -> Result<Settlement, Blocked> {
        self.negotiate_with(&self.outlooks())
    }
}

/// Wars such as a game has, at the default parameters.
pub fn ordinary_war() -> impl Strategy<Value = War> {
    any::<u64>().prop_map(|seed| {
        let mut roll = dice(seed);
        let mut war = War::between_equals();
        (war.kind, war.turns) = (WarKind::ALL[roll(3) as usize], roll(70) as i32);
        war.turns_since_capture = roll(war.turns as u32 + 1) as i32;
        war.turns_since_fighting = Some(war.turns_since_capture.min(roll(22) as i32));
        for side in &mut war.sides {
            let offense = 200 + 2 * i64::from(roll(700));
            side.forces = forces(offense, offense + i64::from(roll(400)));
            side.leader.refuse_to_talk_war_threshold = roll(10) as i32;
            (side.losses.unit_cost, side.invaders) = (roll(3000).into(), roll(6) as i32);
            (side.empire.power, side.empire.land) = (roll(1500).into(), roll(200) as i32);
            (side.empire.wars, side.feats.attacks_won) = (1 + roll(2) as i32, roll(40) as i32);
            side.luck = [(); 2].map(|()| [0, MISS][roll(2) as usize]);
            side.set_gold(roll(2500).into());
            side.assets.luxuries = roll(4) as i32;
            side.assets.city_sizes = (0..roll(4)).map(|_| 1 + roll(12) as i32).collect();
            side.assets.tech_values = (0..roll(3)).map(|_| 1 + i64::from(roll(900))).collect();
        }
        war
    })
}
