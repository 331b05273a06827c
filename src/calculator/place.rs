//! The defender's tile, as words describe it.

use super::error::InputError;
use super::group::Group;
use super::words::{Feature, name_at};
use crate::model::combat::{Domain, Site};
use crate::scenario::Config;
use crate::scenario::effects::CityEffects;

pub struct Place<'a> {
    config: &'a Config,
    terrain: Option<usize>,
    river: bool,
    fortress: bool,
    city: Option<CityEffects>,
    /// What the city has, by name.
    buildings: Vec<&'a str>,
}

impl<'a> Place<'a> {
    pub fn open(config: &'a Config) -> Self {
        Self { config, terrain: None, river: false, fortress: false, city: None, buildings: vec![] }
    }

    pub fn city(config: &'a Config) -> Self {
        Self { city: Some(CityEffects::default()), ..Self::open(config) }
    }

    pub fn add(&mut self, name: &'static str, feature: Feature) -> Result<(), InputError> {
        match feature {
            Feature::River => self.river = true,
            Feature::Fortress => self.fortress = true,
            Feature::City => self.city = Some(self.city.unwrap_or_default()),
            Feature::Walls => {
                self.build("walls", CityEffects { walls: true, ..Default::default() })
            }
            Feature::Terrain(terrain) => {
                if let Some(other) = self.terrain.replace(terrain).filter(|&it| it != terrain) {
                    let [first, second] = [other, terrain].map(|it| self.terrain_name(it));
                    let problem = format!("a tile cannot be both {first} and {second}");
                    return Err(InputError::new(name, problem, "name one terrain"));
                }
            }
            Feature::Building(index) => {
                let config = self.config;
                let (called, building) =
                    (name_at(&config.scenario.buildings, index), &config.buildings[index]);
                let mut effects = building.city;
                building.grants.iter().for_each(|&it| effects.add(&config[it].city));
                if effects.shelter(Site::OPEN) == CityEffects::default().shelter(Site::OPEN) {
                    let problem = format!("{called} does nothing for a city under attack");
                    return Err(InputError::new(name, problem, "leave it out"));
                }
                self.build(called, effects);
            }
        }
        Ok(())
    }

    fn build(&mut self, name: &'a str, effects: CityEffects) {
        self.city.get_or_insert_default().add(&effects);
        if !self.buildings.contains(&name) {
            self.buildings.push(name);
        }
    }

    /// The site, once it is known that `defender` can stand there. A ship puts to sea unless told
    /// otherwise.
    pub fn settle(&mut self, name: &'static str, defender: &Group) -> Result<Site, InputError> {
        let (unit, in_city) = (&defender.unit, self.city.is_some());
        let at_sea = defender.fighter.is(Domain::Sea) && !in_city;
        if at_sea && self.terrain.is_none() {
            self.terrain = self.config.terrain.iter().position(|it| it.water);
        }
        let terrain = self.terrain.map(|it| &self.config.terrain[it]);
        let ground = Site {
            terrain_percent: terrain.unwrap_or(&Default::default()).defense_percent,
            water: terrain.map_or(at_sea, |it| it.water),
            river: self.river,
            fortress: self.fortress,
            ..Site::OPEN
        };
        let (called, of_the_land) = (self.ground_name(), self.river || self.fortress);
        let (problem, help) = if at_sea && (!ground.water || of_the_land) {
            (format!("{unit} cannot defend on land"), "add `city` to put the ship in port")
        } else if ground.water && (in_city || of_the_land) {
            (format!("{called} cannot have a city, a fortress or a river"), "name a land terrain")
        } else if in_city && self.fortress {
            ("a city cannot have a fortress".to_owned(), "give it `walls`, or leave one out")
        } else if ground.water && defender.fighter.is(Domain::Land) {
            (
                format!("{unit} cannot defend on {called}"),
                "a passenger never defends; name its ship",
            )
        } else {
            return Ok(self.city.map_or(ground, |it| it.shelter(ground)));
        };
        Err(InputError::new(name, problem, help))
    }

    fn terrain_name(&self, terrain: usize) -> &'a str {
        name_at(&self.config.scenario.terrain, terrain)
    }

    /// The terrain with its river.
    pub fn ground_name(&self) -> String {
        let terrain = self.terrain.map(|it| self.terrain_name(it));
        let parts: Vec<&str> = terrain.into_iter().chain(self.river.then_some("river")).collect();
        parts.join(" and ")
    }

    /// As in `in a city with walls, on a river`.
    pub fn describe(&self) -> String {
        let city = self.city.map(|_| match &self.buildings[..] {
            [] => "in a city".to_owned(),
            [only] => format!("in a city with {only}"),
            [most @ .., last] => format!("in a city with {} and {last}", most.join(", ")),
        });
        let ground = match (self.terrain.map(|it| self.terrain_name(it)), self.river) {
            (Some(terrain), true) => Some(format!("on {terrain} with a river")),
            (Some(terrain), false) => Some(format!("on {terrain}")),
            (None, river) => river.then(|| "on a river".to_owned()),
        };
        let fortress = self.fortress.then(|| "in a fortress".to_owned());
        let parts: Vec<String> = [city, fortress, ground].into_iter().flatten().collect();
        if parts.is_empty() { "in the open".to_owned() } else { parts.join(", ") }
    }
}
