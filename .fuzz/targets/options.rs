//! A command's options, one on each line: `--set` values, or after a first word those of `--vary`,
//! `--metric` or `--seeds`.
#![no_main]

use casus::lab::{Seeds, Sweep};
use casus_fuzz::{accepted, plan, play, small_scenario, sweep};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines: Vec<String> = text.lines().map(str::to_owned).collect();
    match lines.split_first().map(|(first, rest)| (first.as_str(), rest.to_vec())) {
        Some(("vary", vary)) => plan(&Sweep { vary, ..sweep() }),
        Some(("sample", vary)) => plan(&Sweep { vary, samples: Some(3), ..sweep() }),
        Some(("metric", metrics)) => {
            plan(&Sweep { metrics, vary: vec!["turns=9".into()], ..sweep() })
        }
        Some(("seeds", seeds)) => {
            for seeds in seeds.iter().filter_map(|it| it.parse::<Seeds>().ok()) {
                assert_eq!(seeds.to_string().parse(), Ok(seeds.part(0..seeds.count())));
            }
        }
        _ => {
            let mut recipe = small_scenario();
            recipe.options = lines;
            accepted(recipe.into_config()).into_iter().for_each(play);
        }
    }
});
