//! Generated layouts for a report: any order of the fields, in the forms that programs print.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use roster_spec::grades::Claim;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Field {
    First,
    Last,
    Percent,
    Letter,
    Scores,
    Place,
    Id,
    Total,
    ExactAverage,
    Range,
    Remark,
    NameAgain,
}

const JUDGED: [Field; 5] =
    [Field::First, Field::Last, Field::Percent, Field::Letter, Field::Scores];
const FURTHER: [Field; 7] = [
    Field::Place,
    Field::Id,
    Field::Total,
    Field::ExactAverage,
    Field::Range,
    Field::Remark,
    Field::NameAgain,
];

/// What stands around the report, around a row, around a field with its label, and between them.
#[derive(Clone, Copy, Debug)]
struct Form {
    report: &'static str,
    row: &'static str,
    field: &'static str,
    between_fields: &'static str,
    between_rows: &'static str,
}

const fn form(parts: [&'static str; 5]) -> Form {
    let [report, row, field, between_fields, between_rows] = parts;
    Form { report, row, field, between_fields, between_rows }
}

const FORMS: &[Form] = &[
    form(["@\n", "@", "@", " ", "\n"]),
    form(["Report of 2026-12-25\n@\n\nClass average: 71% (C-)\n", "@", "@", "\t", "\n"]),
    form(["Enter 5 scores (0-100): @", "@", "LABEL: @", ", ", "\r\n"]),
    form(["| Name | Score 1 | Score 2 |\n|---|---|\n@\n", "| @ |", "**@**", " | ", "\n"]),
    form(["@\n", "@", "\x1b[1;32m@\x1b[0m", " - ", "\n"]),
    form(["{\"students\":[@],\"count\":7}", "{@}", "\"LABEL\":\"@\"", ",", ","]),
    form(["[\n@\n]\n", "  {\n@\n  }", "    \"LABEL\": \"@\"", ",\n", ",\n"]),
    form(["students:\n@\n", "- @", "LABEL: @", "\n  ", "\n"]),
    form(["<h1>Grades</h1><table>\n@</table>", "<tr>@</tr>", "<td>@</td>", "", "\n"]),
    form(["<class>\n@\n</class>\n", "<student>\n@\n</student>", "<LABEL>@</LABEL>", "\n", "\n"]),
    form(["@\n", "@", "LABEL = @", "\n", "\n\n"]),
    form(["+---+---+\n@\n+---+---+\n", "| @ |", "@", " | ", "\n+---+---+\n"]),
];

/// A field that a row says again, straight after itself.
#[derive(Clone, Debug)]
pub enum Again {
    /// With its label.
    Letter(String),
    /// With its label.
    Percent(u8),
    /// As one more in the list.
    Score(String),
    /// This one stands before the first name.
    Name(String),
}

#[derive(Clone, Debug)]
pub struct Layout {
    form: Form,
    fields: Vec<Field>,
    percent: &'static str,
    score: &'static str,
    between_scores: &'static str,
}

pub fn layouts() -> impl Strategy<Value = Layout> {
    let fields = subsequence(&FURTHER, 0..=3).prop_map(|further| [&JUDGED, &further[..]].concat());
    let percents = select(&["@%", "(@.0 %)", "[0@]"]);
    let scores = select(&["@", "@.00", "Test#: @", "quiz # = @", "@/100", "Q#=@"]);
    let separators = select(&[" ", ", ", ";"]);
    (select(FORMS), fields.prop_shuffle(), percents, scores, separators).prop_map(
        |(form, fields, percent, score, between_scores)| Layout {
            form,
            fields,
            percent,
            score,
            between_scores,
        },
    )
}

impl Layout {
    pub fn report(&self, rows: &[Claim]) -> String {
        self.report_with(rows, |_| None)
    }

    /// The report in which the row with each index also says what `again` gives for it.
    pub fn report_with(&self, rows: &[Claim], again: impl Fn(usize) -> Option<Again>) -> String {
        let mut printed = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            printed.push(self.row(row, index + 1, again(index).as_ref()));
        }
        self.form.report.replace('@', &printed.join(self.form.between_rows))
    }

    /// The report without the five fields that are judged, but with all their labels.
    pub fn further_text(&self, rows: &[Claim]) -> String {
        let mut layout = self.clone();
        layout.fields.retain(|field| FURTHER.contains(field));
        let labels = JUDGED.map(label).join(" ");
        let score_labels: Vec<String> = (1..=5).map(|nth| self.score("", nth)).collect();
        format!("{} {labels} {}", layout.report(rows), score_labels.join(" "))
    }

    pub fn without_further_fields(mut self) -> Layout {
        self.fields.retain(|field| JUDGED.contains(field));
        self
    }

    fn row(&self, row: &Claim, place: usize, again: Option<&Again>) -> String {
        let mut fields = Vec::new();
        for &field in &self.fields {
            let value = self.value(field, row, place);
            let values = match (field, again) {
                (Field::Letter, Some(Again::Letter(other))) => vec![value, other.clone()],
                (Field::Percent, Some(Again::Percent(other))) => {
                    vec![value, self.percent.replace("@]", "@%]").replace('@', &other.to_string())]
                }
                (Field::First | Field::NameAgain, Some(Again::Name(other))) => {
                    vec![format!("{other} {value}")]
                }
                (Field::Scores, Some(Again::Score(other))) => {
                    vec![value + self.between_scores + &self.score(other, 6)]
                }
                _ => vec![value],
            };
            for value in values {
                fields.push(self.form.field.replace("LABEL", label(field)).replace('@', &value));
            }
        }
        self.form.row.replace('@', &fields.join(self.form.between_fields))
    }

    fn value(&self, field: Field, row: &Claim, place: usize) -> String {
        let total: u32 = row.scores.iter().copied().map(u32::from).sum();
        match field {
            Field::First => row.first.clone(),
            Field::Last => row.last.clone(),
            Field::Percent => self.percent.replace('@', &row.percent.to_string()),
            Field::Letter => row.letter.clone(),
            Field::Scores => {
                let numbered = row.scores.iter().zip(1..);
                let scores: Vec<String> =
                    numbered.map(|(score, nth)| self.score(&score.to_string(), nth)).collect();
                scores.join(self.between_scores)
            }
            Field::Place => place.to_string(),
            Field::Id => (1000 + 7 * place).to_string(),
            Field::Total => total.to_string(),
            Field::ExactAverage => format!("{:.2}", f64::from(total) / 5.0),
            Field::Range => format!("{}-{}", row.scores[0], row.scores[4]),
            Field::Remark if total >= 300 => "PASS".to_owned(),
            Field::Remark => "try again".to_owned(),
            Field::NameAgain => format!("{} {}", row.first, row.last),
        }
    }

    fn score(&self, score: &str, nth: u8) -> String {
        self.score.replace('#', &nth.to_string()).replace('@', score)
    }
}

fn label(field: Field) -> &'static str {
    match field {
        Field::First => "first",
        Field::Last => "last",
        Field::Percent => "average",
        Field::Letter => "grade",
        Field::Scores => "scores",
        Field::Place => "place",
        Field::Id => "id",
        Field::Total => "total",
        Field::ExactAverage => "mean",
        Field::Range => "range",
        Field::Remark => "result",
        Field::NameAgain => "student",
    }
}
