//! Snapshots of the rules' behaviour, for review. A change to a rule or a scale shows in them as a
//! short diff. The library alone makes them, and they lie beside this file.

use std::collections::HashSet;
use std::fmt::Write;

use roster_spec::grades::{self, Policy, Profile, Rounding, Student};
use roster_spec::lineup::{self, Case, Player, Role};

/// A larger vector is about the size of its class, and the tables of totals have its grades.
const LARGEST_CLASS_SHOWN: usize = 100;

#[track_caller]
fn snapshot(name: &str, about: &str, text: &str) {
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
    snapshot("original_sample_lineup", about, &format!("-- input\n{input}-- output\n{output}"));
}

#[test]
fn the_original_grades_sample() {
    let input = include_str!("../../spec/examples/grades.in");
    let class = grades::parse(input).unwrap().value;
    let mut text = format!("-- input\n{input}");
    for &profile in Profile::ALL {
        let output = grades::output(&class, &Policy::new(profile));
        write!(text, "-- output, {profile}\n{output}").unwrap();
    }
    let about = "The figures are those of r/dailyprogrammer #167 Intermediate, Final Grades.";
    snapshot("original_sample_grades", about, &text);
}

/// Neighbouring totals that get the same grade.
struct Step {
    highest: u16,
    lowest: u16,
    percent: u8,
    letter: String,
}

impl Step {
    fn has_five_totals(&self) -> bool {
        self.highest - self.lowest + 1 == 5
    }
}

fn student_with_total(total: u16) -> Student {
    let scores = [0, 1, 2, 3, 4].map(|extra| u8::try_from((total + extra) / 5).unwrap());
    Student::new("Al", "Ash", scores).unwrap()
}

/// All totals, from 500 down.
fn steps(policy: &Policy) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for total in (0..=500).rev() {
        let student = student_with_total(total);
        let row = grades::grade(&student, policy);
        let percent = row.percent();
        let letter = row.letter().to_string();
        match steps.last_mut() {
            Some(step) if step.percent == percent && step.letter == letter => step.lowest = total,
            _ => steps.push(Step { highest: total, lowest: total, percent, letter }),
        }
    }
    steps
}

/// A line holds totals with one letter, in which the percentage rises by one for every five totals.
/// So the line fixes the percentage of each of its totals.
fn share_a_line(above: &Step, below: &Step) -> bool {
    above.has_five_totals()
        && below.has_five_totals()
        && above.percent == below.percent + 1
        && above.letter == below.letter
}

fn table(policy: &Policy) -> String {
    let mut text = String::new();
    for line in steps(policy).chunk_by(share_a_line) {
        let top = &line[0];
        let bottom = &line[line.len() - 1];
        let totals = format!("{:3} to {:3}", bottom.lowest, top.highest);
        let percents = format!("{:3}% to {:3}%", bottom.percent, top.percent);
        writeln!(text, "totals {totals}: {percents}  {}", top.letter).unwrap();
    }
    text
}

#[test]
fn every_total_under_each_profile_and_rounding() {
    for &profile in Profile::ALL {
        let mut policy = Policy::new(profile);
        let Policy { rounding, ties, .. } = policy;
        let mut text = format!("The profile rounds by {rounding}, and its ties are {ties}.\n");
        for &rounding in Rounding::ALL {
            policy.rounding = rounding;
            write!(text, "\n-- {rounding}\n{}", table(&policy)).unwrap();
        }
        let about = "Within a line, each percentage has five totals, or else all of them.";
        snapshot(&format!("totals_{profile}"), about, &text);
    }
}

/// A player's shirt, with the spans unless they are the one year that most players have.
fn career(player: &Player) -> String {
    let spans: Vec<String> = player.spans().iter().map(ToString::to_string).collect();
    if spans == ["2000-2000"] {
        return player.shirt().to_string();
    }
    format!("{}({})", player.shirt(), spans.join(" "))
}

fn squad_and_answer(case: &Case) -> String {
    let mut text = format!("  {}", case.formation());
    for role in Role::ALL {
        write!(text, " | {role}").unwrap();
        for player in case.squad().iter().filter(|player| player.role() == role) {
            write!(text, " {}", career(player)).unwrap();
        }
    }
    match lineup::select(case) {
        Some(eleven) => format!("{text}\n  => {:?}\n", eleven.shirts()),
        None => format!("{text}\n  => impossible\n"),
    }
}

fn squads_and_answers(input: &str) -> String {
    let cases = match lineup::parse(input) {
        Ok(parsed) => parsed.value,
        Err(error) => {
            let line = input.lines().nth(error.line() - 1).unwrap_or("(the end)");
            return format!("  line {}: {line}\n  => error {}\n", error.line(), error.rule());
        }
    };
    let mut shown = HashSet::new();
    let mut text = String::new();
    for entry in cases.iter().map(squad_and_answer) {
        if shown.insert(entry.clone()) {
            text += &entry;
        }
    }
    text
}

#[test]
fn each_lineup_vector() {
    let mut text = String::new();
    for vector in lineup::vectors() {
        write!(text, "{}\n{}", vector.name, squads_and_answers(&vector.input)).unwrap();
    }
    let about =
        "Each different squad by role, and then the eleven. A shirt without spans has 2000-2000.";
    snapshot("vectors_lineup", about, &text);
}

fn roster_and_rows(input: &str, policy: &Policy) -> String {
    let mut text = String::new();
    for line in input.lines() {
        writeln!(text, "  {line}").unwrap();
    }
    let class = match grades::parse(input) {
        Ok(parsed) => parsed.value,
        Err(error) => return format!("{text}  => error {}\n", error.rule()),
    };

    let rows = grades::rank(&class, policy);
    if class.len() > LARGEST_CLASS_SHOWN {
        return format!("  {} students\n  => {} rows\n", class.len(), rows.len());
    }
    for row in rows {
        writeln!(text, "  => {row}").unwrap();
    }
    text
}

#[test]
fn each_grades_vector() {
    let mut text = String::new();
    for vector in grades::vectors() {
        writeln!(text, "{} ({})", vector.name, vector.profile).unwrap();
        text += &roster_and_rows(&vector.input, &Policy::new(vector.profile));
    }
    snapshot("vectors_grades", "Each roster, and then its rows from the best down.", &text);
}
