//! CMA-ES over the unit cube, a whole generation at a time.

use cmaes::CMAESOptions;

pub type Point = nalgebra::DVector<f64>;

const FIRST_STEP: f64 = 0.25;

pub struct Search {
    dimensions: usize,
    seed: u64,
    /// Of every point so far, in order.
    losses: Vec<f64>,
}

/// The points to try next, and the middle of the distribution that they are drawn from.
pub struct Generation {
    pub centre: Point,
    pub points: Vec<Point>,
}

/// Mirrors a point at the cube's faces, so that a best value at the end of a range can be found.
fn folded(point: &Point) -> Point {
    point.map(|it| 1.0 - (it.rem_euclid(2.0) - 1.0).abs())
}

impl Search {
    pub fn new(dimensions: usize, seed: u64) -> Self {
        Self { dimensions, seed, losses: Vec::new() }
    }

    /// A little more than is usual, since the losses are noisy.
    pub fn population(&self) -> usize {
        6 + 2 * self.dimensions.next_power_of_two().ilog2() as usize
    }

    /// The library wants each loss before it shows the next point, and the games of a generation
    /// should be played together. So it is run from the start on the known losses, and one
    /// generation further, which costs nothing beside a game.
    pub fn ask(&self) -> Generation {
        let (mut known, mut points) = (self.losses.iter().copied(), Vec::new());
        let loss = |point: &Point| {
            known.next().unwrap_or_else(|| {
                points.push(folded(point));
                0.0
            })
        };
        let options = CMAESOptions::new(vec![0.5; self.dimensions], FIRST_STEP);
        let optimiser = options.population_size(self.population()).seed(self.seed).build(loss);
        let mut optimiser = optimiser.expect("the options are valid");
        // It would stop at losses that look flat, but more games may yet tell them apart.
        for _ in 0..self.losses.len() / self.population() {
            let _ = optimiser.next();
        }
        let centre = folded(optimiser.mean());
        let _ = optimiser.next();
        drop(optimiser);
        Generation { centre, points }
    }

    pub fn tell(&mut self, losses: impl Iterator<Item = f64>) {
        self.losses.extend(losses);
    }
}
