//! A scenario's script: what is done, what fails, and what is refused on loading.

use casus::Config;
use casus::lab::Rows;

use crate::position::{GANDHI, Position, SHAKA, for_seeds, report, shipped};

fn results(position: Position, steps: &[&str]) -> Vec<String> {
    position.script(steps).told("scripted", "turn step result refusal")
}

#[test]
fn a_gift_waits_until_it_is_whole_and_on_its_last_try_goes_as_it_is() {
    let position =
        Position::at_peace().set("start.civs.Shaka.gold=50").resources(&[("Tea", (21, 4))]);
    let steps = [
        "turn: 2, until: 9, civ: Gandhi, action: give, partner: Shaka, give: (gold: 50)",
        "turn: 4, civ: Shaka, action: give, partner: Gandhi, give: (gold: 50)",
        "turn: 2, until: 9, civ: Gandhi, action: give, partner: Shaka, give: (resources: 4)",
        "turn: 3, civ: Gandhi, action: give, partner: Shaka, give: (tech_names: [Pottery])",
    ];
    assert_eq!(
        results(position, &steps),
        ["3 4 failed nothing_to_deal", "4 2 done null", "5 1 done null", "9 3 short null"]
    );
}

#[test]
fn a_partner_judges_an_offer_by_its_own_rules_unless_it_is_forced() {
    let trade = |gold: i32, rest: &str| {
        let position = Position::at_peace()
            .set("start.civs.Shaka.gold=50")
            .set("start.civs.Gandhi.techs=Pottery")
            .feeling(&[("Gandhi", "Shaka", 10)]);
        let step = format!(
            "turn: 1, civ: Shaka, action: trade, partner: Gandhi, give: (gold: {gold}), take: (techs: 1), {rest}"
        );
        (
            results(position.clone(), &[&step]).concat(),
            position.script(&[&step]).civ(SHAKA, 1).techs.len(),
        )
    };
    // Gandhi's next tech would cost 7.
    assert_eq!(trade(7, ""), ("1 1 done null".into(), 1));
    assert_eq!(trade(6, ""), ("1 1 failed too_cheap".into(), 0));
    assert_eq!(trade(6, "force: true"), ("1 1 done null".into(), 1));
}

#[test]
fn a_scripted_plot_passes_no_gate_and_leads_to_war() {
    let position = Position::at_peace()
        .feeling(&[("Shaka", "Gandhi", 100)])
        .units(&[("Shaka", "Catapult", (3, 4), "count: 8")])
        .script(&["turn: 3, civ: Shaka, action: plot, target: Gandhi, kind: limited"]);
    assert_eq!(position.told("war_plotted", "turn cause power_ratio_limit"), ["3 script null"]);
    assert_eq!(position.told("war_declared", "turn kind cause"), ["12 limited script"]);
}

#[test]
fn a_scripted_bribe_is_refused_or_forced_and_nothing_is_dealt_between_enemies() {
    let position = Position::at_peace().with_third("Asoka").set("start.civs.Shaka.gold=10");
    let steps = [
        "turn: 1, civ: Shaka, action: bribe, partner: Asoka, target: Gandhi",
        "turn: 2, civ: Shaka, action: bribe, partner: Asoka, target: Gandhi, give: (gold: 5), force: true",
        "turn: 3, civ: Asoka, action: give, partner: Gandhi, give: (gold: 5)",
    ];
    assert_eq!(
        results(position, &steps),
        ["1 1 failed attitude", "2 2 done null", "3 3 failed at_war"]
    );
}

#[test]
fn a_civ_can_found_a_religion_and_spread_it() {
    let position = Position::at_peace().set("religion.spread_rand=0").script(&[
        "turn: 2, civ: Shaka, action: convert, religion: islam",
        "turn: 3, civ: Shaka, action: spread_religion, partner: Gandhi",
    ]);
    assert_eq!(
        position.told("religion_adopted", "turn civ religion"),
        ["2 Shaka Islam", "5 Gandhi Islam"]
    );
    assert_eq!(position.design(GANDHI, SHAKA, 5).attitude_terms.same_religion, 1);
}

#[test]
fn a_plan_is_played_in_every_game_of_a_batch_and_its_outcomes_are_counted() {
    let step = "script=[(turn: 40, civ: Gandhi, action: give, partner: Shaka, give: (resources: 4)), \
                (turn: 41, civ: Shaka, action: declare_war, target: Gandhi), \
                (turn: 42, civ: Gandhi, action: close_borders, partner: Shaka)]";
    let config = shipped("standard", &["turns=41", step]);
    let report = report(&for_seeds(1..=30, |seed| Rows::play(&config, seed)));
    let step = &report.script_steps[&1];
    assert_eq!(step.done + step.short + step.failed.values().sum::<u64>(), 30);
    assert!(step.done > 0 && step.short > 0);
    assert_eq!(report.script_steps[&3].failed["game_over"], 30);
    let attack = &report.attacks[0];
    assert_eq!(
        (&*attack.attacker, &*attack.defender, attack.games),
        ("Shaka", "Gandhi", report.script_steps[&2].done)
    );
}

#[test]
fn a_gift_of_luxuries_arms_nobody() {
    let position =
        Position::at_peace().resources(&[("Metal", (21, 4)), ("Metal", (21, 5)), ("Tea", (19, 4))]);
    let given = |goods: &str| {
        let step = format!("turn: 1, civ: Gandhi, action: give, partner: Shaka, give: ({goods})");
        position.clone().script(&[&step]).told("gift", "gives.resources").concat()
    };
    assert_eq!(
        ["luxuries: 2", "resources: 1", "resources: 2"].map(given),
        ["[Tea]", "[Tea]", "[Tea,Metal]"]
    );
}

#[test]
fn a_faulty_step_is_refused_with_its_line_and_a_fix() {
    let cases = [
        ("action: giv, partner: Shaka", "did you mean `give`"),
        ("action: give, partner: Shaka", "needs something in `give`"),
        ("action: give, give: (gold: 1)", "needs something in `partner`"),
        ("action: give, partner: Shakka, give: (gold: 1)", "did you mean `Shaka`"),
        ("action: give, partner: Gandhi, give: (gold: 1)", "one leader twice"),
        ("action: give, partner: Shaka, give: (resource_names: [Teas])", "did you mean `Tea`"),
        ("action: give, partner: Shaka, give: (gold: 1), turns: 5", "no resources"),
        ("action: give, partner: Shaka, give: (gold: 1), until: 4", "before `turn`"),
        ("action: plot, target: Shaka, force: true", "`force` means nothing to `plot`"),
        ("action: give, partner: Shaka, give: (gold: 1, turns: 5)", "one level up"),
        ("action: convert", "needs one religion"),
    ];
    for (fields, hint) in cases {
        let text = format!("(script: [\n(turn: 5, civ: Gandhi, {fields})])");
        let error = Config::from_text("plan.ron", &text, &[]).unwrap_err();
        let message = format!("{error} {}", miette::Diagnostic::help(&error).unwrap());
        assert!(message.contains("plan.ron:2:") && message.contains(hint), "{message}");
    }
}
