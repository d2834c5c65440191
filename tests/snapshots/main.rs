//! Snapshots of the rules' behaviour, for review. A change to a rule or a scale shows in them as a
//! short diff. The library alone makes them, and they lie beside this file.

use std::fmt::Write;

use roster_spec::grades::{self, Policy, Profile, Rounding, Student};
use roster_spec::lineup::{self, Case, Player, Role};

#[track_caller]
fn snapshot(name: &str, about: &str, text: String) {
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

/// A player's shirt, with the spans unless they are the one year that most players have.
fn career(player: &Player) -> String {
    let spans = Vec::from_iter(player.spans().iter().map(ToString::to_string)).join(" ");
    format!(" {}({spans})", player.shirt()).replace("(2000-2000)", "")
}

fn squad_and_answer(case: &Case) -> String {
    let mut text = format!("  {}", case.formation());
    for role in Role::ALL {
        let players = case.squad().iter().filter(|player| player.role() == role);
        write!(text, " | {role}{}", String::from_iter(players.map(career))).unwrap();
    }
    let answer = lineup::select(case).map(|eleven| format!("{:?}", eleven.shirts()));
    format!("{text}\n  => {}\n", answer.as_deref().unwrap_or("impossible"))
}

#[test]
fn each_lineup_vector() {
    let mut text = String::new();
    for vector in lineup::vectors() {
        writeln!(text, "{}", vector.name).unwrap();
        match lineup::parse(&vector.input) {
            Ok(parsed) => {
                let mut shown = std::collections::HashSet::new();
                text.extend(
                    parsed.value.iter().map(squad_and_answer).filter(|it| shown.insert(it.clone())),
                );
            }
            Err(error) => {
                let line = vector.input.lines().nth(error.line() - 1).unwrap_or("(the end)");
                writeln!(text, "  line {}: {line}\n  => error {}", error.line(), error.rule())
                    .unwrap();
            }
        }
    }
    let about =
        "Each different squad by role, and then the eleven. A shirt without spans has 2000-2000.";
    snapshot("vectors_lineup", about, text);
}

#[test]
fn each_grades_vector() {
    let mut text = String::new();
    for vector in grades::vectors() {
        let policy = Policy::new(vector.profile);
        writeln!(text, "{} ({})", vector.name, vector.profile).unwrap();
        let answer = match grades::parse(&vector.input) {
            // Such a vector is about the size of the class, and the tables of totals have its grades.
            Ok(parsed) if parsed.value.len() > 100 => {
                let rows = grades::rank(&parsed.value, &policy).len();
                writeln!(text, "  {} students\n  => {rows} rows", parsed.value.len()).unwrap();
                continue;
            }
            Ok(parsed) => {
                grades::rank(&parsed.value, &policy).iter().map(ToString::to_string).collect()
            }
            Err(error) => vec![format!("error {}", error.rule())],
        };
        text.extend(vector.input.lines().map(|line| format!("  {line}\n")));
        text.extend(answer.iter().map(|line| format!("  => {line}\n")));
    }
    snapshot("vectors_grades", "Each roster, and then its rows from the best down.", text);
}
