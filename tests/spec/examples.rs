//! Runs every example in the prose. A failure names the line of the page.

use std::fmt::Write;

use roster_spec::grades;
use roster_spec::lineup::{self, Case};
use roster_spec::{Diagnostic, Parsed};

use crate::support::{cases, policy, read, worked_example};

struct Block {
    /// Where it starts, as in `spec/lineup.md:12`.
    place: String,
    text: String,
}

/// The fenced blocks of this kind.
fn blocks(path: &str, kind: &str) -> Vec<Block> {
    let page = read(path);
    let opening = format!("```{kind}\n");
    let mut blocks = Vec::new();
    for (start, _) in page.match_indices(&opening) {
        let line = page[..start].lines().count() + 1;
        let (text, _) = page[start + opening.len()..].split_once("```").unwrap();
        blocks.push(Block { place: format!("{path}:{line}"), text: text.to_owned() });
    }
    assert!(!blocks.is_empty(), "{path} has no {kind} block");
    blocks
}

#[test]
fn the_worked_lineup_has_its_published_answer() {
    let Block { place, text } = &blocks("spec/lineup.md", "worked")[0];
    let (input, output) = text.split_once("=>\n").unwrap();
    assert_eq!(input, worked_example(), "{place}");
    assert_eq!(lineup::output(&cases(input)), output, "{place}");
}

fn first_word(line: &str) -> Option<&str> {
    line.split(' ').next()
}

/// The worked example, in which each of these lines replaces the player with its shirt, or else the formation.
fn changed_example(changes: &str) -> String {
    let worked = worked_example();
    let mut lines: Vec<&str> = worked.lines().collect();
    let formation = lines.iter().position(|&line| line == "4-4-2").unwrap();
    for change in changes.lines() {
        let player = lines.iter().position(|line| first_word(line) == first_word(change));
        lines[player.unwrap_or(formation)] = change;
    }
    lines.join("\n") + "\n"
}

/// An answer as the page writes it on one line, such as `7 15 1 3, warning lineup.limits`.
fn in_short(parsed: Result<Parsed<Vec<Case>>, Diagnostic>) -> String {
    let parsed = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return format!("error {}", error.rule()),
    };
    let mut answer = match lineup::select(&parsed.value[0]) {
        Some(eleven) => eleven.shirts().iter().map(u32::to_string).collect::<Vec<_>>().join(" "),
        None => "IMPOSSIBLE TO ARRANGE".to_owned(),
    };
    for warning in &parsed.warnings {
        write!(answer, ", warning {}", warning.rule()).unwrap();
    }
    answer
}

#[test]
fn each_lineup_example_holds() {
    for Block { place, text } in blocks("spec/lineup.md", "example") {
        let (changes, expected) = text.split_once("=>").expect(&place);
        let input = changed_example(changes);
        assert_ne!(input, worked_example(), "{place} changes nothing");

        // An answer that starts on the next line is the whole output.
        if let Some(output) = expected.strip_prefix('\n') {
            assert_eq!(lineup::output(&cases(&input)), output, "{place}");
        } else {
            assert_eq!(in_short(lineup::parse(&input)), expected.trim(), "{place}");
        }
    }
}

/// An output as the page shows it: with `·` for each space, or else without the spaces at its line ends.
fn as_shown(output: &str, expected: &str) -> String {
    if expected.contains('·') {
        return output.replace(' ', "·");
    }
    output.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}

#[test]
fn each_grades_example_holds() {
    let pages = ["spec/grades.md", "spec/rosters.md"].map(|page| blocks(page, "example"));
    for Block { place, text } in pages.into_iter().flatten() {
        let (input, results) = text.split_once("=> ").expect(&place);
        for result in results.split("=> ") {
            // The heading names a profile, or an error.
            let (heading, expected) = result.split_once('\n').unwrap();
            match grades::parse(input) {
                Ok(parsed) => {
                    let output = grades::output(&parsed.value, &policy(heading));
                    assert_eq!(as_shown(&output, expected), expected, "{place}");
                }
                Err(error) => assert_eq!(format!("error {}", error.rule()), heading, "{place}"),
            }
        }
    }
}

#[test]
fn the_table_of_profiles_is_true() {
    let page = read("spec/grades.md");
    let classic = policy("classic");
    let challenge = policy("challenge");
    for row in [
        format!("| Rounding | `{}` | `{}` |", classic.rounding, challenge.rounding),
        format!("| Scale | `{}` | `{}` |", classic.scale, challenge.scale),
        format!("| Ties | `{}` | `{}` |", classic.ties, challenge.ties),
    ] {
        assert!(page.contains(&row), "spec/grades.md lacks {row}");
    }
}
