//! Says who has no row, and quotes the text that comes closest to being theirs.
//!
//! If Al Featherstone is lost, and the report has `Al Feathersto 88% B+ 86 87 88 90 91`, then the scores lead
//! to that line, and the line shows that the name was cut short.

use super::quote::quoted_lines;
use super::reading::Reading;
use super::report::Report;
use super::span::{Side, Span};
use super::text::Text;
use crate::base::text::quoted;
use crate::judge::grades_values::{names_of, violation_of_complete};
use crate::judge::grades_words::missing_row;
use crate::judge::judgement::Violation;
use crate::spec::grades::model::Student;
use crate::spec::grades::relations::sorted;

/// Fewer characters in common with a name may be chance, as for the label `No.` and Noah.
const SHORTEST_CUT_NAME: usize = 3;

/// Some lines, and why they are not the student's row.
struct NearMiss {
    lines: Span,
    why: String,
}

/// The violation for the first student who has no row, if there is one.
pub fn lost_student(report: &Report, reading: &Reading) -> Option<Violation> {
    let mut has_a_row = vec![false; report.class.len()];
    for row in &reading.rows {
        has_a_row[row.student] = true;
    }
    let index = has_a_row.iter().position(|&has_one| !has_one)?;
    let student = &report.class[index];

    let mut evidence = missing_row(report.class, index, reading.rows.len());
    let mut printed = "";
    if let Some(miss) =
        by_scores(report, reading, student).or_else(|| by_names(report, reading, student))
    {
        printed = report.text.get(miss.lines);
        evidence.message += &format!(". {} {}", quoted_lines(printed), miss.why);
    }
    Some(violation_of_complete(report.class, evidence, printed))
}

/// The last list of the student's scores that no row has. An earlier one may be an echo of the input.
fn by_scores(report: &Report, reading: &Reading, student: &Student) -> Option<NearMiss> {
    let text = &report.text;
    let index = report.lists.iter().rposition(|list| {
        sorted(list.scores(text)) == sorted(student.scores()) && reading.is_free(list.span(text))
    })?;
    let scores = report.lists[index].span(text);
    let lines = text.whole_lines(scores);

    // The names are looked for on the lines of the scores, and then on those above too.
    let above = report.room(Side::Before, index).within(text.reach(Side::Before, scores));
    for region in [lines, lines.join(above)] {
        if let Some(mut miss) = names_in(text, region, student) {
            miss.lines = text.whole_lines(miss.lines.join(scores));
            return Some(miss);
        }
    }
    Some(NearMiss { lines, why: "has those scores, but not in a row with those names".to_owned() })
}

/// Where this region has both of the student's names, whole or cut short.
fn names_in(text: &Text, region: Span, student: &Student) -> Option<NearMiss> {
    let [first, last] = names_of(student);
    let mut why = "lacks a percentage, or is laid out unlike the others".to_owned();
    let mut places = Vec::new();
    for [name, other] in [[first, last], [last, first]] {
        if let Some(place) = whole_name(text, region, name, other) {
            places.push(place);
        } else {
            let place = cut_name(text, region, name, other)?;
            why =
                format!("has the name {} cut short, to {}", quoted(name), quoted(text.get(place)));
            places.push(place);
        }
    }
    Some(NearMiss { lines: places[0].join(places[1]), why })
}

/// The last place in the region that has this name. For Bo Bay, `AlBo Bay` does not have `Bo`. But a name may
/// touch the student's other name, as in `BayBo`, or what is left of that after it was cut short.
fn whole_name(text: &Text, region: Span, name: &str, other_name: &str) -> Option<Span> {
    let other_may_be_cut = !text.get(region).contains(other_name);
    let places = text.places_of(name, region).filter(|&place| {
        let starts_well = !text.is_inside_a_token(place.start)
            || text.before(place).ends_with(other_name)
            || other_may_be_cut;
        starts_well && !text.after(place).starts_with(char::is_lowercase)
    });
    places.last()
}

/// The longest start of this name that the region has, where the rest of the name does not follow in any form.
fn cut_name(text: &Text, region: Span, name: &str, other_name: &str) -> Option<Span> {
    let mut longest: Option<Span> = None;
    for (offset, _) in text.get(region).char_indices() {
        let start = region.start + offset;
        let pairs = text.after(Span::at(start)).chars().zip(name.chars());
        let common: String =
            pairs.take_while(|(found, wanted)| found == wanted).map(|(c, _)| c).collect();
        let kept = common.trim_end();
        let place = Span::new(start, start + kept.len());
        let after = text.after(place);

        let stops = !after.starts_with(char::is_alphabetic) || after.starts_with(other_name);
        if kept.chars().count() >= SHORTEST_CUT_NAME
            && kept != other_name
            && stops
            && !has_the_letters_of(after, &name[kept.len()..])
            && longest.is_none_or(|longest| place.length() > longest.length())
        {
            longest = Some(place);
        }
    }
    longest
}

/// Whether the text starts with the rest of a name, but for case and punctuation: ` jones` for `-Jones`.
fn has_the_letters_of(text: &str, rest: &str) -> bool {
    let mut found = letters(text);
    letters(rest).all(|wanted| found.next() == Some(wanted))
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// The last line outside the rows that has both of the student's names.
fn by_names(report: &Report, reading: &Reading, student: &Student) -> Option<NearMiss> {
    let text = &report.text;
    let lines = reading.free_spans(text).flat_map(|free| text.lines_in(free));
    let [first, last] = names_of(student);
    let named = lines.filter(|&line| {
        whole_name(text, line, first, last).is_some()
            && whole_name(text, line, last, first).is_some()
    });
    let why = "has those names, but not with those five scores".to_owned();
    Some(NearMiss { lines: named.last()?, why })
}
