//! Runs every example in the prose. A failure names the line of the page.

use roster_spec::grades::{self, Policy};
use roster_spec::lineup;

use crate::support::{cases, policy, read};

/// The fenced blocks of this kind: where each starts, and its text.
fn blocks(page: &str, kind: &str) -> Vec<(String, String)> {
    let text = read(page);
    let opening = format!("```{kind}\n");
    let blocks: Vec<_> = (text.match_indices(&opening))
        .map(|(at, _)| {
            let body = text[at + opening.len()..].split("```").next().unwrap();
            (format!("{page}:{}", text[..at].lines().count() + 1), body.to_owned())
        })
        .collect();
    assert!(!blocks.is_empty(), "{page} has no {kind} block");
    blocks
}

#[test]
fn the_worked_lineup_has_its_published_answer() {
    let (place, block) = &blocks("spec/lineup.md", "worked")[0];
    let (input, output) = block.split_once("=>\n").unwrap();
    assert_eq!(lineup::output(&cases(input)), output, "{place}");
    assert_eq!(cases(input), cases(&read("spec/examples/lineup.in")));
}

#[test]
fn each_lineup_example_holds() {
    let (_, worked) = &blocks("spec/lineup.md", "worked")[0];
    let worked = worked.split_once("=>").unwrap().0;
    for (place, block) in blocks("spec/lineup.md", "example") {
        let (changes, expected) = block.split_once("=>").unwrap();
        let input = changes.lines().fold(worked.to_owned(), |input, change| {
            let shirt = change.split(' ').next();
            let old =
                worked.lines().find(|line| line.split(' ').next() == shirt).unwrap_or("4-4-2");
            input.replace(&format!("{old}\n"), &format!("{change}\n"))
        });
        assert_ne!(input, worked, "{place} changes nothing");
        let actual = match lineup::parse(&input) {
            Err(error) => format!(" error {}\n", error.rule()),
            Ok(parsed) if expected.starts_with('\n') => {
                format!("\n{}", lineup::output(&parsed.value))
            }
            Ok(parsed) => {
                let answer: String = match lineup::select(&parsed.value[0]) {
                    Some(eleven) => {
                        eleven.shirts().iter().map(|shirt| format!(" {shirt}")).collect()
                    }
                    None => " IMPOSSIBLE TO ARRANGE".to_owned(),
                };
                let warnings =
                    parsed.warnings.iter().map(|warning| format!(", warning {}", warning.rule()));
                answer + &warnings.collect::<String>() + "\n"
            }
        };
        assert_eq!(actual, expected, "{place}");
    }
}

#[test]
fn each_grades_example_holds() {
    for (place, block) in blocks("spec/grades.md", "example") {
        let (input, results) = block.split_once("=> ").expect(&place);
        for result in results.split("=> ") {
            let (terms, expected) = result.split_once('\n').unwrap();
            let output = match grades::parse(input) {
                Ok(parsed) => grades::output(&parsed.value, &policy(terms)),
                Err(error) => {
                    assert_eq!(format!("error {}", error.rule()), terms, "{place}");
                    continue;
                }
            };
            let shown = match expected.contains('·') {
                true => output.replace(' ', "·"),
                false => output.lines().map(|line| line.trim_end().to_owned() + "\n").collect(),
            };
            assert_eq!(shown, expected, "{place}");
        }
    }
}

#[test]
fn the_table_of_profiles_is_true() {
    let page = read("spec/grades.md");
    let row = |title: &str, cell: fn(Policy) -> String| {
        let row = format!(
            "| {title} | `{}` | `{}` |",
            cell(policy("classic")),
            cell(policy("challenge"))
        );
        assert!(page.contains(&row), "spec/grades.md lacks {row}");
    };
    row("Rounding", |policy| policy.rounding.to_string());
    row("Scale", |policy| policy.scale.to_string());
    row("Ties", |policy| policy.ties.to_string());
}
