//! The vectors test a solution as `spec/conformance.md` tells a porter to: from the files, with no judge.

use roster_spec::RuleId;
use serde::Deserialize;
use serde_json::Value;

use super::catalogue::{GRADES, GradesMistake, LINEUP, LineupMistake};
use super::grades_program::{self, Row};
use super::lineup_program;
use crate::support::read;

#[derive(Deserialize)]
struct PlainVector {
    profile: Option<String>,
    input: String,
    output: String,
    rows: Option<Vec<Row>>,
}

fn plain_vectors(path: &str) -> Vec<PlainVector> {
    let file: Value = serde_json::from_str(&read(path)).unwrap();
    let mut plain = Vec::new();
    for vector in file["vectors"].as_array().unwrap() {
        if vector.get("warnings").is_none() && vector.get("error").is_none() {
            plain.push(PlainVector::deserialize(vector).unwrap());
        }
    }
    plain
}

fn prints_each_lineup(mistake: LineupMistake, vectors: &[PlainVector]) -> bool {
    vectors.iter().all(|vector| lineup_program::solve(&vector.input, mistake) == vector.output)
}

fn prints_each_report(mistake: GradesMistake, vectors: &[PlainVector]) -> bool {
    vectors.iter().all(|vector| grades_program::solve(&vector.input, mistake) == vector.output)
}

fn gives_all_rows(mistake: GradesMistake, vectors: &[PlainVector]) -> bool {
    vectors.iter().all(|vector| Some(grades_program::rows(&vector.input, mistake)) == vector.rows)
}

#[test]
fn the_outputs_fail_every_wrong_lineup_solution() {
    let vectors = plain_vectors("spec/vectors/lineup.json");
    assert!(prints_each_lineup(LineupMistake::Nothing, &vectors));
    for entry in LINEUP {
        assert!(!prints_each_lineup(entry.mistake, &vectors), "{:?}", entry.mistake);
    }
}

#[test]
fn the_rows_fail_every_grades_solution_with_wrong_values_and_the_outputs_fail_the_rest() {
    let mut vectors = plain_vectors("spec/vectors/grades.json");
    vectors.retain(|vector| vector.profile.as_deref() == Some("classic"));
    assert!(gives_all_rows(GradesMistake::Nothing, &vectors));
    assert!(prints_each_report(GradesMistake::Nothing, &vectors));
    for entry in GRADES {
        let passes = match entry.rule {
            RuleId::GradesLayout => prints_each_report(entry.mistake, &vectors),
            _ => gives_all_rows(entry.mistake, &vectors),
        };
        assert!(!passes, "{:?}", entry.mistake);
    }
}
