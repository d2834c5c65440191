//! The words for each fault that the grades relations find.

use crate::base::text::{counted, joined, quoted};
use crate::spec::grades::model::{Claim, Student};
use crate::spec::grades::relations::{Fault, Incomplete, rounds};

/// How `grades.complete` is broken.
pub struct Evidence {
    pub message: String,
    /// The indices of the students who show it. There are none if it concerns nobody in particular.
    pub students: Vec<usize>,
}

/// What is wrong with a row or with two neighbours, in words that follow the students' names.
pub fn describe(fault: &Fault) -> String {
    match *fault {
        Fault::Average { total, rounding, claimed } => {
            let average = f64::from(total) / 5.0;
            let right = (0..=100).find(|&percent| rounds(total, percent, rounding));
            let right = right.expect("every total rounds to some percentage");
            format!(
                "has a total of {total} and an average of {average}, so `{rounding}` gives {right}%; \
                 the program printed {claimed}%"
            )
        }
        Fault::Letter { row, right, minimum } => {
            let percent = row.percent;
            let printed =
                if row.letter.is_empty() { "no letter".to_owned() } else { quoted(&row.letter) };
            format!(
                "has {percent}%, in the band `{right}` that starts at {minimum}; \
                 the program printed {printed}"
            )
        }
        Fault::Rank { above, below } => format!("although {above}% is less than {below}%"),
        Fault::RankTie { percent } => {
            format!("although both have {percent}% and the input has them the other way round")
        }
        Fault::ScoreOrder { scores } => {
            format!("has the scores listed as {}, not from low to high", joined(scores, " "))
        }
    }
}

/// Why these claims are not one row for each student. `owners` says whose row each claim is.
pub fn incomplete(
    class: &[Student],
    claims: &[Claim],
    owners: &[Option<usize>],
    fault: &Incomplete,
) -> Evidence {
    match *fault {
        Incomplete::SpareRow { claim } => spare_row(class, &claims[claim], owners),
        Incomplete::MissingRow { student } => missing_row(class, student, claims.len()),
    }
}

/// A row that is nobody's has wrong scores, is a second copy, or has wrong names.
fn spare_row(class: &[Student], claim: &Claim, owners: &[Option<usize>]) -> Evidence {
    let named = namesakes(class, &claim.first, &claim.last);
    let Some(&first_named) = named.first() else {
        let first = quoted(&claim.first);
        let last = quoted(&claim.last);
        let message =
            format!("nobody in the input has the first name {first} and the last name {last}");
        return Evidence { message, students: Vec::new() };
    };

    let name = full_name(&class[first_named]);
    let mut has_a_row = vec![false; class.len()];
    for &owner in owners.iter().flatten() {
        has_a_row[owner] = true;
    }
    let Some(&student) = named.iter().find(|&&student| !has_a_row[student]) else {
        let message = format!("{name} has a row too many");
        return Evidence { message, students: vec![first_named] };
    };

    let scored = joined(class[student].scores(), " ");
    let listed = joined(claim.scores, " ");
    let message = format!("{name} scored {scored}; the program lists {listed}");
    Evidence { message, students: vec![student] }
}

/// The student with this index is not in a report that has so many rows.
pub fn missing_row(class: &[Student], student: usize, rows: usize) -> Evidence {
    let student = &class[student];
    let name = full_name(student);
    let scores = joined(student.scores(), " ");
    let all = counted(class.len(), "row");
    Evidence {
        message: format!(
            "there is no row for {name}, who scored {scores}; the report has {rows} of {all}"
        ),
        students: namesakes(class, student.first(), student.last()),
    }
}

/// The indices of the students who have exactly these names.
fn namesakes(class: &[Student], first: &str, last: &str) -> Vec<usize> {
    let indices = 0..class.len();
    indices.filter(|&index| class[index].first() == first && class[index].last() == last).collect()
}

pub fn full_name(student: &Student) -> String {
    quoted(&format!("{} {}", student.first(), student.last()))
}
