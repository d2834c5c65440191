//! Brings all that follows from the rules up to date: `cargo run --example update`.
//!
//! It writes the vectors' outputs, and lists a new version. Then it runs every test, and lets them write
//! their snapshots. What has changed is left for review in `git diff`.

mod versions;

use std::error::Error;
use std::fs;
use std::io::Write;
use std::process::{Command, ExitCode};

use roster_spec::grades::{self, Policy, Profile, Student};
use roster_spec::{SPEC_VERSION, Vector, lineup};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let lineup = rewrite("lineup", 1, lineup::vectors(), |_| None, versions::lineup_output)?;
    let grades = rewrite("grades", 2, grades::vectors(), at_the_edge, versions::grades_output)?;
    if versions::listed().iter().all(|line| line[0] != SPEC_VERSION) {
        let mut file = fs::File::options().append(true).open(versions::PATH)?;
        writeln!(file, "{SPEC_VERSION:7} {lineup} {grades}")?;
    }
    let words =
        "test --profile long --tests --no-fail-fast -- --include-ignored --skip originals::";
    let mut tests = Command::new(env!("CARGO"));
    let passed = tests.args(words.split(' ')).env("INSTA_UPDATE", "always").status()?.success();
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// For a vector such as `classic-edge-of-b-plus`: a student at that band's minimum, and one just below.
fn at_the_edge(vector: &Vector<Profile>) -> Option<String> {
    let letter =
        vector.name.split_once("-edge-of-")?.1.replace("-plus", "+").replace("-minus", "-");
    let scale = Policy::new(vector.profile).scale;
    let (_, minimum) = scale.bands().find(|band| band.0.as_str().eq_ignore_ascii_case(&letter))?;
    let class = [
        Student::new("Al", "Ash", [minimum; 5]).ok()?,
        Student::new("Bo", "Bay", [minimum - 1; 5]).ok()?,
    ];
    Some(grades::input(&class, vector.profile.dialect()))
}

/// Rewrites one file, in which each field stands on a line of its own, and gives its checksum. That
/// stands in this column of `versions.txt`.
fn rewrite<P>(
    problem: &str,
    column: usize,
    vectors: &[Vector<P>],
    moved: fn(&Vector<P>) -> Option<String>,
    answer: fn(&Vector<P>, &str) -> Option<String>,
) -> Result<String, Box<dyn Error>> {
    let inputs = Vec::from_iter(vectors.iter().map(|it| moved(it).unwrap_or(it.input.clone())));
    let outputs = Vec::from_iter(vectors.iter().zip(&inputs).map(|(it, input)| answer(it, input)));
    let checksum = versions::checksum(outputs.iter().cloned());
    // A file keeps its version for as long as its answers stay the same.
    let since =
        versions::listed().into_iter().rev().take_while(|line| line[column] == checksum).last();
    let version = since.map_or(SPEC_VERSION.to_owned(), |line| line[0].clone());

    let path = format!("{}/spec/vectors/{problem}.json", env!("CARGO_MANIFEST_DIR"));
    let (mut text, mut count) = (String::new(), 0);
    for line in fs::read_to_string(&path)?.split_inclusive('\n') {
        let (key, old) = line.split_once(": ").unwrap_or_default();
        count += usize::from(key.trim() == r#""name""#);
        let value = match key.trim() {
            r#""spec""# => Some(&version),
            r#""input""# => Some(&inputs[count - 1]),
            r#""output""# => outputs[count - 1].as_ref(),
            _ => None,
        };
        let end = old.rsplit('"').next().unwrap_or_default();
        text += &value.map_or(line.into(), |it| format!("{key}: {}{end}", serde_json::json!(it)));
    }
    fs::write(path, text)?;
    Ok(checksum)
}
