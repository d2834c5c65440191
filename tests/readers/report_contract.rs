//! The contract for grade reports, as properties.

use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use roster_spec::Compare;
use roster_spec::RuleId::{self, GradesAverage, GradesComplete, GradesLetter};
use roster_spec::grades::{self, Claim, Policy, Scale, Student};

use crate::support::layouts::{Again, Layout, layouts};
use crate::support::rules;

/// A bare pattern would be compiled anew for each case.
fn matching(pattern: &str) -> impl Strategy<Value = String> + use<> {
    proptest::string::string_regex(pattern).unwrap()
}

/// Any word with any signs. Often it is one that the judge could take for something else.
fn letters() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        matching("[A-F]"),
        matching("[A-Cab]{1,4}"),
        matching("(No|Very|Not)?(Pass|Good|pass)"),
        matching("null|NaN|None|th|out|of"),
        matching("\\p{Alphabetic}{1,13}"),
    ];
    (word, matching("[-+*]{0,3}")).prop_map(|(word, signs)| word + &signs)
}

/// Any legal scale of up to twelve bands.
fn scales() -> impl Strategy<Value = Scale> {
    let letters = btree_set(letters(), 1..=12).prop_map(Vec::from_iter).prop_shuffle();
    (letters, btree_set(1..=100_u8, 11)).prop_filter_map("a legal scale", |(letters, minimums)| {
        let minimums = minimums.into_iter().rev().take(letters.len() - 1).chain([0]);
        let bands =
            letters.iter().zip(minimums).map(|(letter, minimum)| format!("{letter}={minimum}"));
        bands.collect::<Vec<_>>().join(",").parse().ok()
    })
}

/// Any text. Often it is one that the judge could take for something else, or that fills its column.
fn names() -> impl Strategy<Value = String> {
    prop_oneof![
        matching("\\PC{1,12}"),
        matching("[ -~]{1,24}"),
        matching("[-+*a-cA-C015é漢'\" ,;.%=():/]{1,11}"),
        matching("([A-F][+-]? |\\(?[0-9]{1,2}%?\\)? |null |&amp;|&#65;|\\\\u0041|''){1,8}"),
        letters(),
    ]
}

/// A policy with any scale, and a class that is often of one student.
fn classes() -> impl Strategy<Value = (Policy, Vec<Student>)> {
    let policies = (any::<Policy>(), prop::option::of(scales())).prop_map(|(mut policy, scale)| {
        policy.scale = scale.unwrap_or(policy.scale);
        policy
    });
    (policies, select(&[0, 1, 2, 4, 11])).prop_flat_map(|(policy, others)| {
        let parts = (grades::strategy::students(&policy), grades::strategy::classes(&policy));
        let class = parts.prop_map(move |(one, mut more)| {
            more.truncate(others);
            more.insert(0, one);
            more
        });
        (Just(policy), class)
    })
}

/// The class, with these names in the place of some first and last names, as far as they are legal.
fn renamed(mut class: Vec<Student>, names: &[(Index, String)]) -> Vec<Student> {
    for (place, name) in names {
        let place = place.index(2 * class.len());
        let student = &mut class[place / 2];
        let mut both = [student.first(), student.last()];
        both[place % 2] = name;
        if let Ok(new) = Student::new(both[0], both[1], student.scores()) {
            *student = new;
        }
    }
    class
}

/// Up to three lines that are no rows. `@` stands for the names of a student.
fn other_text() -> impl Strategy<Value = String> {
    const WORDS: &[&str] =
        &["Top", "student", "Class", "average", "Beste", "最高", "@", "(@)", "A", "B+"];
    let word = prop_oneof![
        3 => select(WORDS).prop_map(String::from),
        3 => matching("[A-Z]?[aeiou][a-zé]{2,6}"),
        2 => matching("[1-9]?[0-9](\\.[0-9])?%?"),
        1 => matching("20[0-9]{2}-1[0-2]-[12][0-9]|[-=*|]{1,9}"),
    ];
    let line = (vec(word, 1..5), select(&["\n", ":\n", ".\n\n"]));
    let line = line.prop_map(|(words, end)| format!("Note {}{end}", words.join(" ")));
    vec(line, 0..4).prop_map(|lines| lines.concat())
}

#[derive(Clone, Debug)]
enum Change {
    FirstName,
    LastName,
    Percent { by: u8 },
    Letter(String),
    Score { nth: usize, by: u8 },
    Drop,
    Repeat { before: Index },
    Add { before: Index, names: [&'static str; 2], like: Student },
}

fn changes() -> impl Strategy<Value = Change> {
    let names =
        select(&[["Max", "Power"], ["null", "null"], ["Class", "Total"], ["Top", "Student"]]);
    prop_oneof![
        Just(Change::FirstName),
        Just(Change::LastName),
        (1..=100_u8).prop_map(|by| Change::Percent { by }),
        "[A-F][+-]?".prop_map(Change::Letter),
        (0..5_usize, 1..=100_u8).prop_map(|(nth, by)| Change::Score { nth, by }),
        Just(Change::Drop),
        any::<Index>().prop_map(|before| Change::Repeat { before }),
        (any::<Index>(), names, any::<Student>()).prop_map(|(before, names, like)| Change::Add {
            before,
            names,
            like
        }),
    ]
}

fn moved(value: u8, by: u8) -> u8 {
    (value + by) % 101
}

impl Change {
    /// Changes the row with this index. A spare row goes before some row, since after the last one it could
    /// be a summary.
    fn apply(self, rows: &mut Vec<Claim>, index: usize, policy: &Policy) {
        let row = &mut rows[index];
        match self {
            Change::FirstName => row.first.push('x'),
            Change::LastName => row.last.insert(0, 'x'),
            Change::Percent { by } => row.percent = moved(row.percent, by),
            Change::Letter(letter) => row.letter = letter,
            Change::Score { nth, by } => row.scores[nth] = moved(row.scores[nth], by),
            Change::Drop => drop(rows.remove(index)),
            Change::Repeat { before } => rows.insert(before.index(rows.len()), rows[index].clone()),
            Change::Add { before, names, like } => {
                let [first, last] = names.map(String::from);
                let spare = Claim { first, last, ..grades::grade(&like, policy).into() };
                rows.insert(before.index(rows.len()), spare);
            }
        }
    }

    /// The value that it takes out of this row.
    fn removed_value(&self, row: &Claim) -> Option<String> {
        match self {
            Change::FirstName => Some(row.first.clone()),
            Change::LastName => Some(row.last.clone()),
            Change::Percent { .. } => Some(row.percent.to_string()),
            Change::Letter(_) => Some(row.letter.trim_end_matches(['+', '-', '*']).to_owned()),
            Change::Score { nth, .. } => Some(row.scores[*nth].to_string()),
            Change::Drop | Change::Repeat { .. } | Change::Add { .. } => None,
        }
    }
}

/// The whole words and numbers of a text. `Test2: 91.00` has `Test`, `2` and `91`.
fn values_in(text: &str) -> BTreeSet<String> {
    let text = text.replace("\x1b[1;32m", "").replace("\x1b[0m", "");
    let words = text.split(|c: char| !c.is_alphabetic()).map(String::from);
    let digits = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    let numbers = digits.filter_map(|digits| digits.trim_end_matches('.').parse::<f64>().ok());
    words.chain(numbers.map(|number| number.to_string())).collect()
}

#[derive(Clone, Debug)]
enum Twice {
    Letter(Index),
    Percent { by: u8 },
    Score(&'static str),
    ScoreIsThePercentage,
    NameFromAbove,
}

fn repetitions() -> impl Strategy<Value = Twice> {
    prop_oneof![
        any::<Index>().prop_map(Twice::Letter),
        (1..=100_u8).prop_map(|by| Twice::Percent { by }),
        select(&["0", "undefined", "nil"]).prop_map(Twice::Score),
        Just(Twice::ScoreIsThePercentage),
        Just(Twice::NameFromAbove),
    ]
}

impl Twice {
    /// What the row with this index says again, if anything.
    fn again(&self, rows: &[Claim], index: usize, scale: &Scale) -> Option<Again> {
        let row = &rows[index];
        Some(match *self {
            Twice::Letter(band) => {
                let letters: Vec<_> = scale.bands().map(|(letter, _)| letter).collect();
                Again::Letter(band.get(&letters).to_string())
            }
            Twice::Percent { by } => Again::Percent(moved(row.percent, by)),
            Twice::Score(other) => Again::Score(other.to_owned()),
            Twice::ScoreIsThePercentage => Again::Score(row.percent.to_string()),
            // Only the last row has it, since a word that two rows in turn have is a label.
            Twice::NameFromAbove if index > 0 && index + 1 == rows.len() => {
                Again::Name(rows[index - 1].first.clone())
            }
            Twice::NameFromAbove => return None,
        })
    }

    fn rule(&self) -> RuleId {
        match self {
            Twice::Letter(_) => GradesLetter,
            Twice::Percent { .. } => GradesAverage,
            Twice::Score(_) | Twice::ScoreIsThePercentage | Twice::NameFromAbove => GradesComplete,
        }
    }
}

/// Whether the contract lets this row say that too, in a class of this size.
fn is_honest(again: &Again, row: &Claim, class_size: usize) -> bool {
    let total: usize = row.scores.iter().copied().map(usize::from).sum();
    match again {
        Again::Letter(letter) => *letter == row.letter,
        // The lowest score or the highest. And a whole exact average may as well be the row's percentage.
        Again::Percent(percent) => {
            [row.scores[0], row.scores[4]].contains(percent) || total.is_multiple_of(5)
        }
        // The total, the exact average, or a place.
        Again::Score(score) => score.parse().is_ok_and(|score: usize| {
            score == total || 5 * score == total || (1..=class_size).contains(&score)
        }),
        // The student's own name again, or what may as well be a letter.
        Again::Name(name) => *name == row.first || *name == row.last || name.len() == 1,
    }
}

/// A class, and all that stands around the rows of its report.
#[derive(Debug)]
struct Sheet {
    policy: Policy,
    class: Vec<Student>,
    layout: Layout,
    heading: String,
    footer: String,
    /// The index of the row that the heading and the footer may name, and that is changed.
    chosen: usize,
}

fn sheets() -> impl Strategy<Value = Sheet> {
    (classes(), layouts(), other_text(), other_text(), any::<Index>()).prop_map(
        |((policy, class), layout, heading, footer, chosen)| {
            let chosen = chosen.index(class.len());
            let student = grades::rank(&class, &policy)[chosen].student();
            let names = format!("{} {}", student.first(), student.last());
            let [heading, footer] = [heading, footer].map(|text| text.replace('@', &names));
            Sheet { policy, class, layout, heading, footer, chosen }
        },
    )
}

impl Sheet {
    fn right_rows(&self) -> Vec<Claim> {
        grades::rank(&self.class, &self.policy).into_iter().map(Claim::from).collect()
    }

    fn around(&self, rows: &str) -> String {
        format!("{}{rows}\n{}", self.heading, self.footer)
    }

    fn broken(&self, report: &str) -> Vec<RuleId> {
        rules(&grades::judge(&self.class, report, &self.policy, Compare::Values))
    }
}

proptest! {
    #![proptest_config(crate::support::config_for_reports())]

    /// `grades.complete`, `grades.letter`, `grades.layout`
    #[test]
    fn the_oracle_passes_under_any_scale_and_with_any_names(
        (policy, class) in classes(),
        names in vec((any::<Index>(), names()), 0..8),
    ) {
        let class = renamed(class, &names);
        let report = grades::output(&class, &policy);
        prop_assert_eq!(grades::judge(&class, &report, &policy, Compare::Exact), [], "\n{}", report);
    }

    /// `grades.complete`
    #[test]
    fn the_oracles_values_pass_with_any_names(
        mut sheet in sheets(),
        mut names in vec((any::<Index>(), names()), 1..4),
    ) {
        // A name could be read in two ways if it starts as the end of a value does, as in `91 %`, or if these
        // layouts would have to escape it. So could `7% B` in a row that has further fields.
        names.retain(|(_, name)| !name.trim_start_matches([' ', ',', ';']).starts_with(['%', ':', '=']) && !name.contains(['\\', '"']));
        // Markdown would have to escape a name of stars alone.
        names.retain(|(_, name)| !name.trim_matches(['*', ' ']).is_empty());
        sheet.class = renamed(sheet.class, &names);
        sheet.layout = sheet.layout.without_further_fields();
        let report = sheet.around(&sheet.layout.report(&sheet.right_rows()));
        prop_assert_eq!(sheet.broken(&report), [], "\n{}", report);
    }

    /// `grades.complete`
    #[test]
    fn the_oracles_values_pass_and_any_change_to_them_fails(sheet in sheets(), change in changes()) {
        let right = sheet.right_rows();
        let report = sheet.around(&sheet.layout.report(&right));
        prop_assert_eq!(sheet.broken(&report), [], "\n{}", report);

        let mut rows = right.clone();
        change.clone().apply(&mut rows, sheet.chosen, &sheet.policy);
        let report = sheet.around(&sheet.layout.report(&rows));

        // If the very value that was taken out is still printed, another layout may read a right report.
        let still_printed = values_in(&sheet.around(&sheet.layout.further_text(&rows)));
        let removed = change.removed_value(&right[sheet.chosen]);
        if rows != right && !removed.is_some_and(|value| still_printed.contains(&value)) {
            prop_assert_ne!(sheet.broken(&report), [], "\n{}", report);
        }
    }

    /// `grades.average`, `grades.letter`, `grades.complete`
    #[test]
    fn a_field_that_is_said_twice_breaks_its_rule(sheet in sheets(), twice in repetitions()) {
        let rows = sheet.right_rows();
        let again = |index| twice.again(&rows, index, &sheet.policy.scale);
        let report = sheet.around(&sheet.layout.report_with(&rows, again));

        // What the first row has at its ends could be a prompt or a footer, so it takes a later one to be sure.
        let is_at_fault = (1..rows.len()).any(|index| {
            again(index).is_some_and(|again| !is_honest(&again, &rows[index], rows.len()))
        });
        if is_at_fault {
            prop_assert!(sheet.broken(&report).contains(&twice.rule()), "\n{}", report);
        }
    }
}

#[test]
fn the_manuals_examples_of_reports_break_what_it_says() {
    let page = crate::support::read("spec/conformance.md");
    let (_, examples) = page.split_once("For the roster `").unwrap();
    let roster: Vec<&str> = examples.split('`').step_by(2).take(2).collect();
    let class = crate::support::class(&roster.join("\n"));

    let table = examples.split("\n\n").nth(1).unwrap();
    let rows: Vec<&str> = table.lines().skip(2).collect();
    assert_eq!(rows.len(), 13);
    for row in rows {
        let cells: Vec<&str> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        let output = cells[1].replace(" / ", "\n") + "\n";
        let findings = grades::judge(&class, &output, &Policy::default(), Compare::Values);
        let broken: Vec<&str> = findings.iter().map(|finding| finding.rule.as_str()).collect();
        let expected = if cells[2] == "nothing" { Vec::new() } else { vec![cells[2]] };
        assert_eq!(broken, expected, "{row}");
    }
}
