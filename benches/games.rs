//! The library's main jobs, each on fresh seeds.

use std::sync::Arc;

use casus::lab::Rows;
use casus::replay::Replay;
use casus::{Config, Detail, Game};
use criterion::{Criterion, criterion_group, criterion_main};

fn load() -> Arc<Config> {
    Config::load("standard", &[]).expect("a shipped scenario").into()
}

fn on_fresh_seeds<T>(criterion: &mut Criterion, name: &str, job: impl Fn(u64) -> T) {
    let mut seed = 1_000_000;
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| {
            seed += 1;
            job(seed)
        });
    });
}

fn games(criterion: &mut Criterion) {
    let standard = load();
    criterion.bench_function("load standard", |bencher| bencher.iter(load));
    on_fresh_seeds(criterion, "set up standard", |seed| {
        Game::new(standard.clone(), seed, Detail::Story)
    });
    on_fresh_seeds(criterion, "play standard", |seed| Rows::play(&standard, seed));
    on_fresh_seeds(criterion, "record standard", |seed| Replay::record(&standard, seed).to_bytes());
}

criterion_group! { name = benches; config = Criterion::default().sample_size(20); targets = games }
criterion_main!(benches);
