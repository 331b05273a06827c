//! A comparison's verdict and side effects.

use super::figures::{Scale, effects};
use crate::lab::{Aggregate, Comparison, Judgement, Subject, Verdict};
use crate::text::Sheet;

pub fn for_whom(subject: &Subject) -> String {
    match subject {
        Subject::One => " for one civ, in each seat in turn".to_owned(),
        Subject::All => " for the whole game".to_owned(),
        Subject::Leader(_) | Subject::Seat(_) => format!(" for {subject}"),
    }
}

pub fn describe(it: &Comparison) -> String {
    format!("{}\n{}\n\n{}\n\n{}", verdict(it), outcome(it), side_effects(it), notes(it).join("\n"))
}

pub(crate) fn level(it: &Comparison) -> String {
    format!("{}% interval", 100.0 - 100.0 * it.error_rate)
}

pub(crate) fn verdict(it: &Comparison) -> String {
    let Judgement { verdict, margin, .. } = it.judgement;
    let margin = Scale::of(&it.metric, [], Some(margin / 10.0)).gap(margin);
    match verdict {
        Verdict::Better => "BETTER.".to_owned(),
        Verdict::Worse => "WORSE.".to_owned(),
        Verdict::NoDifference => format!("NO DIFFERENCE as large as {margin}."),
        Verdict::Undecided if it.metric.aggregate == Aggregate::Median => {
            "UNDECIDED: a median moves in steps and may never settle; try the mean.".to_owned()
        }
        Verdict::Undecided => {
            format!("UNDECIDED: more games would settle it, or a margin wider than {margin}.")
        }
    }
}

pub(crate) fn outcome(it: &Comparison) -> String {
    let (effect, level) = (it.judgement.effect, level(it));
    let scale = Scale::of_effect(&it.metric, &effect);
    let whose = match &it.subject {
        subject if !subject.narrows(&it.metric) => String::new(),
        Subject::One => " of the changed civ".to_owned(),
        subject => format!(" of {subject}"),
    };
    let change = effect.difference.map(|difference| {
        let (difference, unit) = (scale.signed(difference), scale.gap_unit());
        format!(": {difference}{unit} ({level}: {})", scale.signed_range(effect.interval))
    });
    let (before, after) = (scale.value(effect.baseline), scale.value(effect.candidate));
    format!("{}{whose} goes from {before} to {after}{}.", it.metric, change.unwrap_or_default())
}

pub(crate) fn side_effects(it: &Comparison) -> Sheet {
    effects(["side effect", "baseline", "candidate", "difference", &level(it)], &it.side_effects)
}

pub(crate) fn notes(it: &Comparison) -> Vec<String> {
    let mut lines = Vec::new();
    if it.subject != Subject::All {
        lines.push("Side effects on civs and wars are the changed civ's own.".to_owned());
    }
    lines.push(format!("It took {} games on {} seeds.", it.games, it.seeds));
    lines.extend(
        it.pairing_saving.map(|it| format!("Unpaired games would take {it:.1} times as many.")),
    );
    lines.extend(unchanged(it.unchanged_games));
    lines
}

/// What to say of the share of games that a change left alone.
pub(super) fn unchanged(share: Option<f64>) -> Option<String> {
    share.filter(|&it| it > 0.0).map(|share| match share {
        1.0 => "The change made no game end differently.".to_owned(),
        _ => format!("The change left {:.1}% of the games as they were.", 100.0 * share),
    })
}
