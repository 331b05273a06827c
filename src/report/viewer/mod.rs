//! The replay viewer. All that it shows is worked out here, and its scripts only draw that.

mod entries;
mod scene;
mod wars;

use std::path::Path;

use maud::{Markup, PreEscaped, html};

use super::page::page;
use crate::files::{Draft, WriteError, check_apart};
use crate::replay::Log;

/// One program, in the order that its parts need one another.
const SCRIPT: &str = concat!(
    include_str!("script/common.js"),
    include_str!("script/frame.js"),
    include_str!("script/ground.js"),
    include_str!("script/pieces.js"),
    include_str!("script/map.js"),
    include_str!("script/chart.js"),
    include_str!("script/standings.js"),
    include_str!("script/events.js"),
    include_str!("script/wars.js"),
    include_str!("script/main.js"),
);

const KEYS: [(&str, &str); 8] = [
    ("Space", "play or pause"),
    ("← →", "one turn; with Shift, ten"),
    ("Home End", "the first and the last turn"),
    ("[ ]", "the event before, and the next"),
    ("+ − 0", "zoom in, zoom out, and fit the map"),
    ("/", "search the events"),
    ("Esc", "close what is picked"),
    ("?", "these keys"),
];

/// Writes the page for the game that was read from `file`.
pub fn write_viewer(log: &Log, file: &Path, out: &Path, replace: bool) -> Result<(), WriteError> {
    check_apart(out, [file])?;
    Draft::begin(out, replace)?.finish_with(viewer(log, file).as_bytes())
}

/// The page for one game, which needs no rules. Its title is the name of the `file`.
pub fn viewer(log: &Log, file: &Path) -> String {
    let title = file.file_name().unwrap_or_default().to_string_lossy();
    // In a script element, only a `<` can begin anything but text.
    let data = scene::of(log).to_string().replace('<', "\\u003c");
    let body = html! {
        header {
            span.brand { "CASUS" }
            h1 { (title) }
            span #result .muted { "Seed " (log.seed) " · " (log.result()) }
            button #help .plain popovertarget="keys" { "Keys" }
            dl #keys popover { @for (key, does) in KEYS { dt { kbd { (key) } } dd { (does) } } }
        }
        main { (stage()) (transport(log.last_turn())) div #charts {} }
        (sidebar())
        noscript { "This page needs JavaScript." }
        script #game type="application/json" { (PreEscaped(data)) }
        script type="module" { (PreEscaped(SCRIPT)) }
    };
    page(&title, include_str!("viewer.css"), body)
}

fn stage() -> Markup {
    html! {
        div #stage {
            canvas #map role="img" aria-label="The map" {}
            div #zoom {
                button #zoom-in aria-label="Zoom in" { "+" }
                button #zoom-out aria-label="Zoom out" { "−" }
                button #zoom-fit aria-label="Fit the map" { "Fit" }
            }
            div #tile hidden {}
        }
        div #legend {}
    }
}

fn transport(last_turn: i32) -> Markup {
    html! {
        div #transport {
            button #play {}
            button #back aria-label="One turn back" { "‹" }
            button #forward aria-label="One turn on" { "›" }
            label for="turn" { span.muted { "End of turn " } output #now {} }
            div #timeline {
                div #war-marks {}
                input #turn type="range" min="0" max=(last_turn) value="0" autocomplete="off";
            }
            select #speed aria-label="Speed" {
                @for speed in [2, 5, 10, 25, 60] {
                    option value=(speed) selected[speed == 10] { (speed) " turns/s" }
                }
            }
        }
    }
}

fn sidebar() -> Markup {
    html! {
        aside {
            div #standings { table {
                thead { tr {
                    th { "Civ" } th.number { "Score" } th.number { "Power" } th.number { "Cities" }
                    th { "Fights, plots on" }
                } }
                tbody {}
            } }
            div #tabs role="tablist" {
                button #events-tab role="tab" { "Events" }
                button #wars-tab role="tab" { "Wars" }
            }
            div #events-pane .pane {
                div #topics {}
                div #filters {
                    input #search type="search" placeholder="Search" aria-label="Search the events";
                    select #civ aria-label="Whose events" { option value="" { "All civs" } }
                    output #count .muted {}
                }
                div #events { div {} }
                div #picked hidden {}
            }
            div #wars .pane {}
            div #war .pane {}
        }
    }
}
