//! Snapshots of the rules' behaviour, for review. A change to a rule or a scale shows in them as a
//! short diff. The library alone makes them, and they lie beside this file.

use std::fmt::Write;

use roster_spec::grades::{self, Policy, Profile, Rounding, Student};
use roster_spec::{SPEC_VERSION, lineup};

/// A line of a stored snapshot that this text has changed or lost, unless the version has moved too.
/// A line that is only added, as for a new vector, changes no answer.
fn changed_line<'a>(stored: &'a str, text: &str) -> Option<&'a str> {
    let mut old = stored.lines().skip_while(|line| !line.starts_with("spec ")).map(str::trim_end);
    let mut new = text.lines().map(str::trim_end);
    (old.next() == new.next()).then(|| old.find(|&line| !new.any(|it| it == line)))?
}

#[test]
fn only_a_new_version_may_change_an_answer() {
    let stored = "---\nsource: here\n---\nspec 1.2\na: 1\nb: 2\n";
    assert_eq!(changed_line(stored, "spec 1.2\na: 1\nb: 3\n"), Some("b: 2"));
    assert_eq!(changed_line(stored, "spec 1.2\nb: 2\n"), Some("a: 1"));
    assert_eq!(changed_line(stored, "spec 1.3\na: 1\nb: 3\n"), None);
    assert_eq!(changed_line(stored, "spec 1.2\na: 1\nnew: 0\nb: 2\n"), None);
}

/// The version is looked at first, so that no tool can accept a changed answer under the old one.
#[track_caller]
fn snapshot(name: &str, about: &str, text: String) {
    let text = format!("spec {SPEC_VERSION}\n{text}");
    let path = format!("{}/tests/snapshots/{name}.snap", env!("CARGO_MANIFEST_DIR"));
    if let Some(line) = changed_line(&std::fs::read_to_string(path).unwrap_or_default(), &text) {
        panic!(
            "an answer has changed, but SPEC_VERSION in src/spec/mod.rs is still {SPEC_VERSION}. \
             Raise it, and then review the snapshots. {name}.snap had the line:\n{line}"
        );
    }
    insta::with_settings!({
        snapshot_path => ".",
        prepend_module_to_snapshot => false,
        omit_expression => true,
        description => about,
    }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn the_original_lineup_sample() {
    let input = include_str!("../../spec/examples/lineup.in");
    let output = lineup::output(&lineup::parse(input).unwrap().value);
    let about = "The figures are those of the statement of UVa 1219, Team Arrangement.";
    snapshot("original_sample_lineup", about, format!("-- input\n{input}-- output\n{output}"));
}

#[test]
fn the_original_grades_sample() {
    let input = include_str!("../../spec/examples/grades.in");
    let (class, mut text) = (grades::parse(input).unwrap().value, format!("-- input\n{input}"));
    for &profile in Profile::ALL {
        write!(text, "-- output, {profile}\n{}", grades::output(&class, &Policy::new(profile)))
            .unwrap();
    }
    let about = "The figures are those of r/dailyprogrammer #167 Intermediate, Final Grades.";
    snapshot("original_sample_grades", about, text);
}

/// A line for each run of totals with one letter, in which the percentage rises by one for every
/// five totals. So the line fixes the percentage of each of its totals.
fn table(policy: &Policy) -> String {
    let graded = |total: u16| {
        let scores =
            [0, 100, 200, 300, 400].map(|before| total.saturating_sub(before).min(100) as u8);
        let student = Student::new("Al", "Ash", scores).unwrap();
        let row = grades::grade(&student, policy);
        (total, row.percent(), row.letter().to_string())
    };
    let all = Vec::from_iter((0..=500).rev().map(graded));
    let steps =
        Vec::from_iter(all.chunk_by(|above, below| (above.1, &above.2) == (below.1, &below.2)));
    let is_regular = |above: &&[(u16, u8, String)], below: &&[(u16, u8, String)]| {
        (above.len(), below.len()) == (5, 5)
            && above[0].1 == below[0].1 + 1
            && above[0].2 == below[0].2
    };
    let line = |run: &[&[(u16, u8, String)]]| {
        let ((highest, most, letter), (lowest, least, _)) =
            (&run[0][0], run.concat().pop().unwrap());
        format!("totals {lowest:3} to {highest:3}: {least:3}% to {most:3}%  {letter}\n")
    };
    steps.chunk_by(is_regular).map(line).collect()
}

#[test]
fn every_total_under_each_profile_and_rounding() {
    for &profile in Profile::ALL {
        let own = Policy::new(profile);
        let mut text =
            format!("The profile rounds by {}, and its ties are {}.\n", own.rounding, own.ties);
        for &rounding in Rounding::ALL {
            let mut policy = own.clone();
            policy.rounding = rounding;
            write!(text, "\n-- {rounding}\n{}", table(&policy)).unwrap();
        }
        let about = "Within a line, each percentage has five totals, or else all of them.";
        snapshot(&format!("totals_{profile}"), about, text);
    }
}

/// The first few answers. A hash stands for the others, so that a change to them still shows.
fn abridged(answers: Vec<String>) -> String {
    const SHOWN: usize = 4;
    let (shown, rest) = answers.split_at(answers.len().min(SHOWN));
    let hash = rest
        .concat()
        .bytes()
        .fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    match (shown, rest.len()) {
        ([], _) => "no answer".to_owned(),
        (_, 0) => shown.join(" | "),
        (_, more) => format!("{} | {more} more, hash {hash:08x}", shown.join(" | ")),
    }
}

#[test]
fn each_lineup_vector() {
    let answer = |case: &lineup::Case| match lineup::select(case) {
        Some(eleven) => {
            format!("{:?}, the captain with {}", eleven.shirts(), eleven.captain().record())
        }
        None => "impossible".to_owned(),
    };
    let mut text = String::new();
    for vector in lineup::vectors() {
        let answers = match lineup::parse(&vector.input) {
            Ok(parsed) => abridged(parsed.value.iter().map(answer).collect()),
            Err(error) => format!("error {}", error.rule()),
        };
        writeln!(text, "{}: {answers}", vector.name).unwrap();
    }
    snapshot("vectors_lineup", "Shirts with the captain first, and the captain's years.", text);
}

#[test]
fn each_grades_vector() {
    let mut text = String::new();
    for vector in grades::vectors() {
        let policy = Policy::new(vector.profile);
        let answers = match grades::parse(&vector.input) {
            Ok(parsed) => abridged(
                grades::rank(&parsed.value, &policy).iter().map(ToString::to_string).collect(),
            ),
            Err(error) => format!("error {}", error.rule()),
        };
        writeln!(text, "{}: {answers}", vector.name).unwrap();
    }
    snapshot("vectors_grades", "Rows from the best down, under the vector's profile.", text);
}
