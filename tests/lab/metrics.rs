//! What a metric means, and what is refused.

use casus::lab::{CivRow, Metric, Rows, Sample, WarRow};

use crate::metric;

fn games() -> [Rows; 2] {
    let civ = |leader: &str, won, eliminated_turn| CivRow {
        leader: leader.into(),
        won,
        eliminated_turn,
        ..CivRow::default()
    };
    let war = |length, ending: &str| WarRow { length, ending: ending.into(), ..WarRow::default() };
    let first = Rows {
        civs: vec![civ("Shaka", true, None), civ("Mao Zedong", false, Some(90))],
        wars: vec![war(10, "even"), war(20, "tribute"), war(90, "game_over")],
        ..Rows::default()
    };
    let civs = vec![civ("Shaka", true, None), civ("Mao Zedong", false, None)];
    [first, Rows { civs, wars: vec![war(40, "tribute")], ..Rows::default() }]
}

fn value(text: &str) -> Option<f64> {
    let metric = metric(text);
    let mut sample = Sample::of(&metric);
    for rows in games() {
        let mut values = Vec::new();
        metric.gather(&rows, None, &mut values);
        sample.add_seed(&values);
    }
    sample.value()
}

#[test]
fn each_function_and_condition_gives_the_figure_worked_by_hand() {
    for (text, expected) in [
        ("mean(wars.length)", Some(40.0)),
        ("wars.length", Some(40.0)),
        ("median(wars.length)", Some(30.0)),
        ("sum(wars.length)", Some(80.0)),
        ("count(wars)", Some(2.0)),
        ("count(wars[length>20])", Some(1.0)),
        ("share(wars[ending=tribute])", Some(0.5)),
        ("mean(wars.length[ending!=Game Over, length>=20])", Some(30.0)),
        ("mean(wars.length[length<10])", None),
        ("MEAN( Civs.Won[ leader = mao-zedong ] )", Some(0.0)),
        ("mean(civs.won[leader=Shaka])", Some(1.0)),
        ("mean(civs.eliminated_turn)", Some(90.0)),
        ("share(civs[eliminated_turn=])", Some(0.75)),
        ("share(civs[eliminated_turn!=])", Some(0.25)),
        ("count(civs[won=TRUE])", Some(1.0)),
    ] {
        assert_eq!(value(text), expected, "{text}");
        assert_eq!(metric(&metric(text).to_string()), metric(text));
    }
}

#[test]
fn a_slip_is_refused_with_its_fix_and_never_matches_nothing_in_silence() {
    use miette::Diagnostic;
    let config = serde_json::json!({ "leaders": { "Shaka": {} } });
    for (text, hint) in [
        ("avg(games.wars)", "mean"),
        ("mean(war.length)", "`wars`"),
        ("mean(wars.lenght)", "`length`"),
        ("mean(length)", "`wars.length`"),
        ("mean(games.won)", "`civs.won`"),
        ("mean(civs.won[leader=Shakka])", "`Shaka`"),
        ("share(wars[ending=tribut])", "`tribute`"),
        ("mean(civs.leader)", "share(civs[leader=VALUE])"),
        ("mean(games.seed)", "share("),
        ("median(civs.won)", "mean(civs.won)"),
        ("count(wars.length)", "wars[length=VALUE]"),
        ("mean(wars.length[length>long])", "whole number"),
        ("mean(wars.length[kind>total])", "= or !="),
        ("mean(wars.length[total])", "length>20"),
        ("mean(wars.length", "write a metric"),
        ("", "games"),
    ] {
        let help = Metric::parse(text, &[&config]).unwrap_err().help().unwrap().to_string();
        assert!(help.contains(hint), "{text}: {help}");
    }
}

#[test]
fn an_interval_counts_seeds_and_not_rows() {
    for text in ["mean(wars.length)", "median(wars.length)"] {
        let [single, repeated] = [1, 30].map(|copies| {
            let mut sample = Sample::of(&metric(text));
            (1..=100).for_each(|it| sample.add_seed(&vec![it; copies]));
            sample.reading().interval.unwrap()
        });
        assert!((0..2).all(|end| (single[end] - repeated[end]).abs() < 1e-6), "{text}");
        // 50.5 ± 1.984 × 29.01 / 10, and the 41st to the 61st of a hundred.
        let expected = if text.starts_with("mean") { [44.74, 56.26] } else { [41.0, 60.0] };
        assert!((0..2).all(|end| (single[end] - expected[end]).abs() < 1.01), "{single:?}");
    }
}

#[test]
fn seeds_that_all_agree_give_no_interval() {
    let mut sample = Sample::of(&metric("games.battles"));
    (0..20).for_each(|_| sample.add_seed(&[7]));
    assert_eq!((sample.reading().value, sample.reading().interval), (Some(7.0), None));
}
