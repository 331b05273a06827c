//! Random drawn maps, with cities, units, wars and a script placed on them.

use casus::model::combat::Domain;

use crate::RULES;
use crate::draw::Draw;

type Tile = (usize, usize);

const SEA: char = '~';

struct Board {
    rows: Vec<Vec<char>>,
    leaders: Vec<&'static String>,
    /// Tiles that hold nothing yet.
    free: Vec<Tile>,
    cities: Vec<(&'static String, Tile)>,
}

pub fn drawn(draw: &mut Draw) -> Vec<String> {
    let mut board = Board::new(draw);
    let rows: Vec<String> = board.rows.iter().map(String::from_iter).collect();
    let mut options = vec![format!("map.rows={rows:?}")];
    options.push(list("map.tiles", board.improvements(draw)));
    options.extend(board.found_cities(draw));
    options.push(list("start.units", board.units(draw)));
    options.extend(board.quarrels(draw));
    let steps = (0..draw.within(0..=12)).map(|_| board.step(draw));
    options.push(list("script", steps.flatten().collect()));
    options
}

fn list(key: &str, rows: Vec<String>) -> String {
    format!("{key}=[{}]", Vec::from_iter(rows.iter().map(|it| format!("({it})"))).join(","))
}

fn goods(draw: &mut Draw) -> String {
    let amount = draw.among([1, 2, 3, 200]);
    match draw.among(["gold", "gold", "luxuries", "resources", "techs", "units"]) {
        "gold" => format!("(gold: {})", amount * 40),
        kind => format!("({kind}: {amount})"),
    }
}

impl Board {
    fn new(draw: &mut Draw) -> Self {
        let (width, height) = (draw.within(6..=30), draw.within(4..=16));
        let land = |_| draw.among("ggggggpppffhhmdtisj".chars());
        let tiles: Vec<char> = (0..width * height).map(land).collect();
        let mut rows: Vec<Vec<char>> = tiles.chunks(width).map(Vec::from).collect();
        for _ in 0..draw.within(0..=6) {
            let (x, y) = (draw.within(0..=width - 1), draw.within(0..=height - 1));
            let (across, down) = (draw.within(1..=width / 3), draw.within(1..=height));
            rows.iter_mut()
                .skip(y / 2)
                .take(down)
                .for_each(|row| row[x..width.min(x + across)].fill(SEA));
        }
        let mut leaders = draw.shuffled(RULES.scenario.leaders.keys());
        leaders.truncate(draw.within(2..=6));
        let free = draw.shuffled((0..width).flat_map(|x| (0..height).map(move |y| (x, y))));
        Self { rows, leaders, free, cities: Vec::new() }
    }

    fn is_sea(&self, (x, y): Tile) -> bool {
        self.rows[y][x] == SEA
    }

    fn take_tile(&mut self, sea: bool) -> Option<Tile> {
        let place = self.free.iter().rposition(|&it| self.is_sea(it) == sea)?;
        Some(self.free.remove(place))
    }

    fn improvements(&self, draw: &mut Draw) -> Vec<String> {
        let land = self.free.iter().filter(|&&it| !self.is_sea(it)).take(30);
        let improve = |at: &Tile| match draw
            .among(["river", "road", "fortress", "resource", "resource"])
        {
            "resource" => {
                format!("at: {at:?}, resource: {:?}", draw.among(RULES.scenario.resources.keys()))
            }
            work => format!("at: {at:?}, {work}: true"),
        };
        land.map(improve).collect()
    }

    fn found_cities(&mut self, draw: &mut Draw) -> Vec<String> {
        let buildings = RULES.scenario.buildings.iter().filter(|it| !it.1.palace);
        let mut unbuilt = draw.shuffled(buildings.map(|it| it.0));
        let mut options = Vec::new();
        for owner in self.leaders.clone() {
            for _ in 0..draw.within(1..=4) {
                let Some(at) = self.take_tile(false) else { break };
                let built = unbuilt.split_off(unbuilt.len().saturating_sub(draw.within(0..=5)));
                let (name, size) = (self.cities.len(), draw.within(1..=14));
                options.push(format!(
                    "start.cities.C{name}=(owner: {owner:?}, at: {at:?}, size: {size}, buildings: {built:?})"
                ));
                self.cities.push((owner, at));
            }
        }
        options
    }

    /// A garrison in most cities, and stacks of any kind anywhere that they can be.
    fn units(&mut self, draw: &mut Draw) -> Vec<String> {
        let kinds = &RULES.scenario.units;
        let mut stacks = Vec::new();
        for &(owner, at) in self.cities.iter().filter(|_| !draw.one_in(5)).collect::<Vec<_>>() {
            stacks.push((owner, at, draw.among(kinds.iter().filter(|it| !it.1.is(Domain::Sea)))));
        }
        for _ in 0..draw.within(0..=20) {
            let (owner, kind) = (draw.among(self.leaders.clone()), draw.among(kinds));
            stacks.extend(self.take_tile(kind.1.is(Domain::Sea)).map(|at| (owner, at, kind)));
        }
        let mut rows = Vec::new();
        for (owner, at, (name, kind)) in stacks {
            let (count, promotions) = (draw.within(1..=5), draw.within(0..=1));
            let place = format!("owner: {owner:?}, at: {at:?}, permanent: {}", draw.one_in(2));
            rows.push(format!("{place}, unit: {name:?}, count: {count}, promotions: {promotions}"));
            if kind.hold > 0 {
                let passenger = draw.among(kinds.iter().filter(|it| it.1.is(Domain::Land))).0;
                rows.push(format!("{place}, unit: {passenger:?}, count: {}", kind.hold));
            }
        }
        rows
    }

    fn quarrels(&self, draw: &mut Draw) -> [String; 2] {
        let (mut wars, mut relations) = (Vec::new(), Vec::new());
        for (place, a) in self.leaders.iter().enumerate() {
            for b in &self.leaders[..place] {
                if draw.one_in(3) {
                    let (kind, turns) =
                        (draw.among(["total", "limited", "dogpile"]), draw.among([0, 12, 10_000]));
                    let lost = draw.among([0, 300, 100_000_000]);
                    wars.push(format!(
                        "attacker: {a:?}, defender: {b:?}, kind: {kind}, turns: {turns}, {}_losses: (unit_cost: {lost})",
                        draw.among(["attacker", "defender"])
                    ));
                } else {
                    let (attitude, treaty) =
                        (draw.among([-100, -8, 0, 8, 100]), draw.among([0, 0, 20]));
                    relations.push(format!(
                        "civ: {a:?}, toward: {b:?}, attitude: {attitude}, treaty_turns: {treaty}"
                    ));
                }
            }
        }
        [list("start.wars", wars), list("start.relations", relations)]
    }

    /// `None` for a bribe where there is nobody to bribe.
    fn step(&self, draw: &mut Draw) -> Option<String> {
        let cast = draw.shuffled(&self.leaders);
        let (partner, force) =
            (format!("partner: {:?}", cast[1]), format!("force: {}", draw.one_in(2)));
        let (give, take) = (format!("give: {}", goods(draw)), format!("take: {}", goods(draw)));
        let (actions, fields): (&[&str], _) = match draw.within(0..=6) {
            0 => (&["give"], format!("{partner}, {give}")),
            1 => (&["trade"], format!("{partner}, {give}, {take}, {force}")),
            2 => (&["demand", "ask_for_help"], format!("{partner}, {take}, {force}")),
            3 => (&["open_borders", "make_pact"], format!("{partner}, {force}")),
            4 => (
                &["stop_supplies", "close_borders", "end_pact", "convert", "spread_religion"],
                partner,
            ),
            5 => (&["bribe"], format!("{partner}, target: {:?}, {give}, {force}", cast.get(2)?)),
            _ => (&["plot", "declare_war"], format!("target: {:?}", cast[1])),
        };
        let (turn, action) = (draw.within(1..=25), draw.among(actions));
        Some(format!(
            "turn: {turn}, until: {}, civ: {:?}, action: {action}, {fields}",
            turn + 5,
            cast[0]
        ))
    }
}
