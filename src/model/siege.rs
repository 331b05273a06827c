//! Whether a force is enough to take a city.

use super::combat::{CombatRules, Fighter, Site};

/// The cover of any force against a city with no defender.
pub const UNDEFENDED: i64 = i64::MAX;

/// The damage that `attackers` would deal, as a percentage of the garrison's hit points.
///
/// Each attacker in turn deals its rule-of-thumb damage to one defender, and what exceeds that
/// defender's health is wasted. Past the last defender the garrison stands up again, so 200
/// means enough to kill it twice.
pub fn cover_percent(
    rules: &CombatRules,
    attackers: &[Fighter],
    garrison: &[Fighter],
    site: Site,
) -> i64 {
    if attackers.is_empty() {
        return 0;
    }
    if garrison.is_empty() {
        return UNDEFENDED;
    }
    let (mut facing, mut wounds, mut dealt) = (0, 0, 0);
    for attacker in attackers {
        let defender = &garrison[facing];
        let health = 100 * i64::from(defender.hit_points) - wounds;
        let damage = rules.duel(attacker, defender, site).damage_hundredths();
        dealt += damage.min(health);
        wounds += damage;
        if damage >= health {
            (facing, wounds) = ((facing + 1) % garrison.len(), 0);
        }
    }
    dealt / garrison.iter().map(|it| i64::from(it.hit_points)).sum::<i64>()
}
