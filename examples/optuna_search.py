"""Looks for duels with two wars of 30 turns, with Optuna. It takes the number of trials."""

import sys

import optuna

import casus


def distance_from_targets(trial: optuna.Trial) -> float:
    values = {
        "max_war_rand": trial.suggest_int("max_war_rand", 10, 400, log=True),
        "refuse_to_talk_war_threshold": trial.suggest_int("refuse_to_talk_war_threshold", 2, 30),
    }
    # Every trial plays the same seeds, so luck tells them apart less.
    results = casus.batch("duel", seeds=range(1, 101), set=values)
    wars = results.metric("mean(games.wars)").value
    length = results.metric("mean(wars.length)").value
    return (wars / 2 - 1) ** 2 + (length / 30 - 1) ** 2


study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=1))
study.optimize(distance_from_targets, n_trials=int(sys.argv[1]) if sys.argv[1:] else 40)
print(study.best_params)
