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
    // The further fields.
    Place,
    Id,
    Total,
    ExactAverage,
    Remark,
    NameAgain,
}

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

#[derive(Clone, Debug)]
pub struct Layout {
    form: Form,
    fields: Vec<Field>,
    percent: &'static str,
    score: &'static str,
    between_scores: &'static str,
}

pub fn layouts() -> impl Strategy<Value = Layout> {
    use Field::*;
    let further = subsequence(&[Place, Id, Total, ExactAverage, Remark, NameAgain], 0..=3);
    let fields = further.prop_map(|it| [&[First, Last, Percent, Letter, Scores], &it[..]].concat());
    let percents = select(&["@%", "(@.0 %)", "[0@]"]);
    let scores =
        (select(&["@", "@.00", "Test#: @", "quiz # = @", "@/100"]), select(&[" ", ", ", ";"]));
    (select(FORMS), fields.prop_shuffle(), percents, scores).prop_map(
        |(form, fields, percent, (score, between_scores))| Layout {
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
        let rows: Vec<String> =
            rows.iter().zip(1..).map(|(row, rank)| self.row(row, rank)).collect();
        self.form.report.replace('@', &rows.join(self.form.between_rows))
    }

    /// The report without the five fields that are judged.
    pub fn further_text(&self, rows: &[Claim]) -> String {
        use Field::*;
        let mut layout = self.clone();
        layout.fields.retain(|field| ![First, Last, Percent, Letter, Scores].contains(field));
        layout.report(rows) + self.score
    }

    fn row(&self, row: &Claim, rank: u32) -> String {
        let score = |(score, nth): (&u8, u8)| {
            self.score.replace('#', &nth.to_string()).replace('@', &score.to_string())
        };
        let total: u32 = row.scores.iter().copied().map(u32::from).sum();
        let fields = self.fields.iter().map(|field| match field {
            Field::First => ("first", row.first.clone()),
            Field::Last => ("last", row.last.clone()),
            Field::Percent => ("average", self.percent.replace('@', &row.percent.to_string())),
            Field::Letter => ("grade", row.letter.clone()),
            Field::Place => ("place", rank.to_string()),
            Field::Id => ("id", (1000 + 7 * rank).to_string()),
            Field::Total => ("total", total.to_string()),
            Field::ExactAverage => ("mean", format!("{:.2}", f64::from(total) / 5.0)),
            Field::Remark => ("result", if total >= 300 { "PASS" } else { "try again" }.into()),
            Field::NameAgain => ("student", format!("{} {}", row.first, row.last)),
            Field::Scores => (
                "scores",
                Vec::from_iter(row.scores.iter().zip(1..).map(score)).join(self.between_scores),
            ),
        });
        let fields = fields
            .map(|(label, value)| self.form.field.replace("LABEL", label).replace('@', &value));
        self.form.row.replace('@', &Vec::from_iter(fields).join(self.form.between_fields))
    }
}
