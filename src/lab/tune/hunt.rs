//! A search under way: generations of CMA-ES, and then rounds of aiming.

use serde_json::json;

use super::Goal;
use super::aim::{Observed, Slopes};
use super::bench::{Bench, Measured};
use super::search::{Point, Search};
use crate::lab::compare::GAMES_TO_FIND_A_ROW;
use crate::lab::error::{LabError, refusal};
use crate::lab::session::Session;
use crate::lab::{Record, Sample, Seeds};

/// `None` for a point that cannot be played, or at which some metric had no rows.
type Tried = Option<(Observed, Vec<Sample>)>;

pub struct Hunt<'a> {
    pub bench: Bench,
    pub goal: Goal,
    pub session: Session<'a>,
    /// A row for each point tried.
    pub course: Vec<Record>,
    /// Each distinct point, over all the seeds that it has played.
    pub known: Vec<Observed>,
}

impl Hunt<'_> {
    /// Each generation's centre has the luck of its seeds in it, so the result is the mean of the
    /// later ones.
    pub fn evolve(
        &mut self,
        mut search: Search,
        generations: &[Seeds],
    ) -> Result<(Point, Option<Slopes>), LabError> {
        let mut generation = search.ask();
        let (mut later, mut sum, mut weight) = (Vec::new(), &generation.centre * 0.0, 0.0);
        for (done, seeds) in generations.iter().enumerate() {
            let tried = self.try_points(("generation", done + 1), &generation.points, seeds)?;
            if self.known.is_empty() && self.session.games >= GAMES_TO_FIND_A_ROW {
                break;
            }
            search.tell(tried.iter().map(|it| it.as_ref().map_or(f64::MAX, |it| self.loss(&it.0))));
            generation = search.ask();
            if done >= generations.len() / 4 {
                later.push(tried.into_iter().flatten().map(|it| it.0).collect());
            }
            if done >= generations.len() / 2 {
                sum += &generation.centre * seeds.count() as f64;
                weight += seeds.count() as f64;
            }
        }
        let latest = self.known.last().ok_or_else(|| {
            let problem =
                format!("in {} games, no point had a row for every metric", self.session.games);
            refusal(problem, "loosen the conditions, or count the rows with count(...)")
        })?;
        let centre = Some(self.bench.snapped(&(sum / weight))).filter(|it| self.bench.can_play(it));
        Ok((centre.unwrap_or_else(|| latest.point.clone()), Slopes::fit(&later)))
    }

    /// Plays the best point on many seeds, and moves on to whichever point is surest to miss by
    /// least: a step along the slopes, or one that has been played.
    pub fn aim(
        &mut self,
        mut best: Point,
        slopes: Option<Slopes>,
        rounds: &[Seeds],
    ) -> Result<Point, LabError> {
        let mut seen: Vec<Observed> = Vec::new();
        for (number, seeds) in (1..).zip(rounds) {
            let tried = self.try_points(("round", number), std::slice::from_ref(&best), seeds)?;
            let Some((latest, samples)) = tried.into_iter().flatten().next() else { continue };
            let blur = |seeds: f64| self.goal.blur(&samples) * (latest.seeds / seeds).sqrt();
            let miss = |values: &Point| self.goal.loss(values.as_slice()).sqrt();
            let mut choices: Vec<_> = self
                .known
                .iter()
                .map(|it| (miss(&it.values) + blur(it.seeds), it.point.clone()))
                .collect();
            if let Some(slopes) = &slopes {
                // An earlier round tells of this place only where the metrics are near enough to planes.
                seen.retain(|it| {
                    (miss(&slopes.predict(it, &best)) - miss(&latest.values)).abs()
                        <= blur(it.seeds)
                });
                seen.push(latest.clone());
                let level = Observed::mean(&seen).expect("one was just added");
                let step = self.step(slopes, &best, &level, rounds[0].count());
                choices.extend(step.map(|(miss, point)| (miss + blur(level.seeds), point)));
            }
            best =
                choices.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("one was played").1;
        }
        Ok(best)
    }

    /// The point that the slopes lead to, with its likely miss, unless it has had a round's `seeds`
    /// already or cannot be played.
    fn step(
        &self,
        slopes: &Slopes,
        from: &Point,
        level: &Observed,
        seeds: u64,
    ) -> Option<(f64, Point)> {
        let snap = |key: usize, share: f64| self.bench.axes[key].snap(share);
        let step = slopes.step(from, level, snap, |it| self.goal.loss(it));
        let is_known = self.known.iter().any(|it| it.point == step && it.seeds >= seeds as f64);
        // The slopes are trusted for half of the gain that they promise.
        let misses =
            [from, &step].map(|it| self.goal.loss(slopes.predict(level, it).as_slice()).sqrt());
        (!is_known && self.bench.can_play(&step)).then_some(((misses[0] + misses[1]) / 2.0, step))
    }

    fn loss(&self, it: &Observed) -> f64 {
        self.goal.loss(it.values.as_slice())
    }

    fn try_points(
        &mut self,
        (stage, number): (&str, usize),
        points: &[Point],
        seeds: &Seeds,
    ) -> Result<Vec<Tried>, LabError> {
        self.session.watcher.status(&|| format!("{stage} {number}"));
        let measured = self.bench.measure(&mut self.session, points, seeds)?;
        let observe = |(point, Measured { variants, samples }): (&Point, Measured)| {
            let values: Option<Vec<f64>> = samples.iter().map(Sample::value).collect();
            let (point, count) = (self.bench.snapped(point), seeds.count());
            let labels = [
                ("stage", json!(stage)),
                ("number", json!(number)),
                ("variant", json!(variants.first().map(|it| it.number))),
            ];
            let mut record: Record =
                labels.into_iter().map(|(name, it)| (name.to_owned(), it)).collect();
            record.extend(self.bench.values(&point));
            record.insert("games".into(), json!(count * variants.len() as u64));
            let metrics = self.bench.metrics.iter().zip(&samples);
            record.extend(metrics.map(|(metric, it)| (metric.to_string(), json!(it.value()))));
            record.insert("loss".into(), json!(values.as_ref().map(|it| self.goal.loss(it))));
            self.course.push(record);
            Some((Observed { point, values: values?.into(), seeds: count as f64 }, samples))
        };
        let tried: Vec<_> = points.iter().zip(measured).map(observe).collect();
        for (place, (new, _)) in tried.iter().flatten().enumerate() {
            // A point that a generation draws twice has played its seeds only once.
            if tried.iter().flatten().take(place).any(|it| it.0.point == new.point) {
                continue;
            }
            match self.known.iter_mut().find(|it| it.point == new.point) {
                Some(old) => *old = Observed::mean([&*old, new]).expect("there are two"),
                None => self.known.push(new.clone()),
            }
        }
        Ok(tried)
    }
}
