//! Every `casus` command in the tutorial and the README runs, and prints what the page shows.

use assert_cmd::Command;

use crate::{CASUS, Desk};

/// A `ron` block is saved under the name in its first line. A `text` block quotes the last
/// command's output, with `...` for lines left out. Gives the lines that run other programs.
fn follow(page: &str) -> Vec<&str> {
    let (desk, mut printed, mut others) = (Desk::new(), String::new(), Vec::new());
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("ron", text) => {
                desk.write(text.lines().next().unwrap().trim_start_matches("// "), text)
            }
            ("sh", lines) => {
                for line in lines.lines() {
                    let words = shlex::split(&line.replace("cargo run --release --", "casus"));
                    let Some(("casus", args)) =
                        words.as_ref().unwrap().split_first().map(|it| (&**it.0, it.1))
                    else {
                        others.push(line.split(' ').next().unwrap());
                        continue;
                    };
                    let status = i32::from(line.starts_with("casus replay diff"));
                    [printed, _] = desk.finish(Command::new(CASUS).args(args), status);
                }
            }
            ("text", quoted) => assert_quotes(&printed, quoted),
            (kind, _) => panic!("nothing checks a `{kind}` block"),
        }
    }
    others
}

fn assert_quotes(printed: &str, quoted: &str) {
    let mut rest = printed;
    for passage in quoted.split("...\n") {
        rest = rest.split_once(passage).unwrap_or_else(|| panic!("no\n{passage}in\n{printed}")).1;
    }
}

#[test]
fn the_tutorial_works_as_written() {
    assert_eq!(follow(include_str!("../../docs/tutorial.md")), [""; 0]);
}

#[test]
fn the_readme_works_as_written() {
    assert_eq!(follow(include_str!("../../README.md")), ["./test.sh"]);
}
