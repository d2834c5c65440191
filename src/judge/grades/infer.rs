//! Proposes layouts for a report, from the text around the names of a few students.

use std::cmp::Reverse;
use std::ops::Range;

use memchr::memmem;

use super::layout::{Slot, marks};
use super::register::{Names, Register};
use super::tokens::{Token, around, signed_letter, tokens};
use crate::spec::grades::model::Student;
use crate::spec::grades::policy::Scale;

/// How many bytes on each side of a name may belong to its row.
const REACH: usize = 1500;
/// How many places are tried for each student, and how many of them may yield layouts.
const MOST_PLACES: usize = 400;
const MOST_ROWS: usize = 6;
/// A small class leaves more layouts possible, and each of them is quick to try.
const FEWEST_LAYOUTS: usize = 12;
const ROWS_TO_READ: usize = 2000;
/// With labels such as `Test 1: 88/100`, a score is every third number.
const WIDEST_STRIDE: usize = 4;
/// How many numbers, on each side of the other fields, may be the percentage or the rank.
const REACH_IN_NUMBERS: usize = 3;
const RANK_WORDS: &str = "rank position place";

#[derive(Clone)]
pub struct Proposal<'a> {
    pub slots: Vec<Slot<'a>>,
    /// Where the rows lie that proposed it.
    pub rows: Vec<Range<usize>>,
    /// False if its letter is missing, or is a word such as `null`.
    has_grade: bool,
}

/// The likeliest first, and those with a rank before those that would pass over it.
pub fn proposals<'a>(text: &'a str, register: &Register, scale: &Scale) -> Vec<Proposal<'a>> {
    let mut all = Vec::<Proposal>::new();
    for student in samples(register.class) {
        let rows = places(text, student)
            .map(|names| Window::new(text, names, scale).proposals(register))
            .filter(|proposals| !proposals.is_empty());
        for proposal in rows.take(MOST_ROWS).flatten() {
            match all.iter_mut().find(|other| other.slots == proposal.slots) {
                Some(other) => {
                    other.has_grade |= proposal.has_grade;
                    other.rows.extend(proposal.rows);
                }
                None => all.push(proposal),
            }
        }
    }
    all.sort_by_key(|proposal| Reverse((proposal.has_grade, proposal.rows.len())));
    all.truncate(FEWEST_LAYOUTS.max(ROWS_TO_READ / register.class.len().max(1)));
    // If the one student's row is there twice, a layout that reaches beyond it has slipped.
    if register.class.len() == 1 && !all.is_empty() {
        let twice = all[0].rows.clone();
        all.retain(|Proposal { slots, rows, .. }| {
            let overlaps = |it: &&Range<usize>| it.start < rows[0].end && rows[0].start < it.end;
            let met = Vec::from_iter(twice.iter().filter(overlaps));
            let is_ranked = met.len() == 1 && slots.contains(&Slot::Rank);
            rows.len() >= twice.len() || is_ranked || met.iter().all(|it| **it == rows[0])
        });
    }
    let most_votes = all.first().map_or(0, |proposal| proposal.rows.len());
    all.sort_by_key(|one| {
        (!one.has_grade, 2 * one.rows.len() < most_votes, !one.slots.contains(&Slot::Rank))
    });
    all
}

/// Students whom even a program that loses some is likely to list: the first, the last and the best.
fn samples(class: &[Student]) -> impl Iterator<Item = &Student> {
    let sum = |at: &usize| class[*at].scores().into_iter().map(u32::from).sum::<u32>();
    let best = (0..class.len()).max_by_key(sum).unwrap_or(0);
    let mut indices = vec![0, 1, 2, class.len() / 2, class.len().saturating_sub(1), best];
    indices.sort_unstable();
    indices.dedup();
    indices.into_iter().filter_map(|at| class.get(at))
}

/// Where the student's two names stand near each other, the earlier one first.
fn places(text: &str, student: &Student) -> impl Iterator<Item = [Range<usize>; 2]> {
    let mut names = [student.first(), student.last()];
    let starts = |name| memmem::find_iter(text.as_bytes(), name).take(MOST_PLACES);
    names.sort_by_cached_key(|&name| starts(name).count());
    let [rare, common] = names;
    starts(rare).flat_map(move |start| {
        let anchor = start..start + rare.len();
        let near = around(text, anchor.clone(), REACH + common.len());
        let place = |at: usize| at..at + common.len();
        // A short name is found within longer words too, which would crowd out its own place.
        let is_whole = |at: &usize| {
            place(*at).end == start || !text[place(*at).end..].starts_with(char::is_lowercase)
        };
        let before = text[near.start..start].rmatch_indices(common).map(|(at, _)| near.start + at);
        let after = text[anchor.end..near.end].match_indices(common).map(|(at, _)| anchor.end + at);
        let before = before.filter(is_whole).take(2).map(|at| [place(at), anchor.clone()]);
        let after = after.filter(is_whole).take(2).map(|at| [anchor.clone(), place(at)]);
        let mut pairs: Vec<_> = before.chain(after).collect();
        pairs.sort_by_key(|[one, other]| other.start - one.end);
        pairs
    })
}

/// The tokens around a pair of names, each of which counts as one token.
struct Window<'a, 's> {
    text: &'a str,
    scale: &'s Scale,
    tokens: Vec<Token<'a>>,
    names: [usize; 2],
}

/// Which token fills which slot.
type Fields<'a> = Vec<(usize, Slot<'a>)>;

impl<'a, 's> Window<'a, 's> {
    fn new(text: &'a str, [one, other]: [Range<usize>; 2], scale: &'s Scale) -> Self {
        let whole = around(text, one.start..other.end, REACH);
        let mut all = Vec::new();
        let names = [(whole.start, &one), (one.end, &other)].map(|(from, name)| {
            all.extend(tokens(text, from..name.start));
            all.push(Token { start: name.start, text: &text[name.clone()], value: None });
            all.len() - 1
        });
        all.extend(tokens(text, other.end..whole.end));
        Window { text, scale, tokens: all, names }
    }

    /// Every way to read a row here that leaves nothing but labels between its fields.
    fn proposals(&self, register: &Register) -> Vec<Proposal<'a>> {
        let [one, other] = self.names.map(|at| self.tokens[at]);
        let names = if self.text[one.end()..other.start].contains(char::is_alphanumeric) {
            [Slot::OneName, Slot::OtherName { last_leads: self.last_leads() }]
        } else {
            [Slot::Names; 2]
        };
        let mut proposals = Vec::new();
        for scores in self.own_scores(register) {
            let mut fields: Fields = self.names.into_iter().zip(names).collect();
            fields.extend(scores.into_iter().zip((0..5).map(Slot::Score)));
            // The percentage, the letter and a rank are still to come.
            if !self.can_complete(&fields, 3) {
                continue;
            }
            let with_percent =
                self.with(&fields, Slot::Percent, REACH_IN_NUMBERS, |token| token.value.is_some());
            for fields in with_percent
                .filter(|fields| self.has_fit_percent(fields) && self.can_complete(fields, 2))
            {
                proposals.extend(self.lettered(&fields, register.class.len()));
            }
        }
        proposals
    }

    /// The sets of five evenly spaced numbers that are the scores of a student with these names.
    fn own_scores(&self, register: &Register) -> Vec<[usize; 5]> {
        // A row has no more numbers than its scores, with their labels, and a few besides.
        const MOST_NUMBERS: usize = 6 * WIDEST_STRIDE;
        let numbers: Vec<usize> =
            (0..self.tokens.len()).filter(|&at| self.tokens[at].value.is_some()).collect();
        let [from, to] = self.names.map(|name| numbers.partition_point(|&at| at < name));
        if to - from > MOST_NUMBERS {
            return Vec::new();
        }
        let numbers =
            &numbers[from.saturating_sub(MOST_NUMBERS)..numbers.len().min(to + MOST_NUMBERS)];
        let names = Names::Apart(self.names.map(|at| self.tokens[at].text), None);
        let runs = (1..=WIDEST_STRIDE).flat_map(|stride| {
            let runs = numbers.windows(4 * stride + 1);
            runs.map(move |run| std::array::from_fn(|at| run[at * stride]))
        });
        let is_own = |run: &[usize; 5]| {
            let scores = run.map(|at| self.tokens[at].value.unwrap_or_default() as u8);
            self.names.iter().all(|name| !(run[0]..run[4]).contains(name))
                && !run.iter().any(|&at| self.is_a_bound(at, run[0]))
                && register.find(names, scores).is_some()
        };
        runs.filter(is_own).collect()
    }

    /// The fields with one more, for each token that could fill it: those among the fields, and the
    /// `reach` nearest on each side. Nothing stands among the scores.
    fn with<'f>(
        &self,
        fields: &'f Fields<'a>,
        slot: Slot<'a>,
        reach: usize,
        fits: impl Fn(&Token) -> bool,
    ) -> impl Iterator<Item = Fields<'a>> + 'f {
        let [first, second, last] = [0, 1, 4].map(|nth| index(fields, Slot::Score(nth)));
        // The `1` of `Test 1:` and the `100` of `88/100` are part of the scores.
        let is_out_of = second > first + 1 && self.tokens[first + 1].value == Some(100.0);
        let is_numbered =
            second > first + 2 && first > 0 && self.tokens[second - 1].value == Some(2.0);
        let scores = first - usize::from(is_numbered)..=last + usize::from(is_out_of);
        let extent = extent(fields);
        let is_free = |at: &usize| {
            !scores.contains(at)
                && fields.iter().all(|(used, _)| used != at)
                && fits(&self.tokens[*at])
        };
        let mut free: Vec<usize> = extent.clone().filter(is_free).collect();
        free.extend((extent.end..self.tokens.len()).filter(is_free).take(reach));
        free.extend((0..extent.start).rev().filter(is_free).take(reach));
        free.into_iter().map(move |at| [fields, &[(at, slot)][..]].concat())
    }

    /// A lone percent sign marks the percentage. Without one, a number at either end of the scores is
    /// the percentage only if it could be one, and the punctuation does not group it with them.
    fn has_fit_percent(&self, fields: &Fields) -> bool {
        let [percent, first, last] =
            [Slot::Percent, Slot::Score(0), Slot::Score(4)].map(|slot| index(fields, slot));
        let has_sign = |at: usize| self.tokens[at].has_percent_sign(self.text);
        let is_like_the_middle = |at: usize| self.marks_after(at) == self.marks_after(first + 1);
        let is_a_score = if percent == last + 1 {
            self.tokens[percent].value > Some(100.0)
                || (is_like_the_middle(last) && !is_like_the_middle(first))
        } else {
            percent + 1 == first && is_like_the_middle(percent) && !is_like_the_middle(last - 1)
        };
        let is_a_score = has_sign(first) || has_sign(last) || (is_a_score && last == first + 4);
        has_sign(percent) || !(is_a_score || self.is_a_bound(percent, first))
    }

    /// Completes the fields with a grade or, failing that, with another word or no letter at all.
    fn lettered(&self, fields: &Fields<'a>, class_size: usize) -> Vec<Proposal<'a>> {
        let complete = |fields: Fields<'a>| {
            let ranked = self.with(&fields, Slot::Rank, REACH_IN_NUMBERS, |token| {
                let ends_a_word = self.text[..token.start].ends_with(char::is_alphabetic);
                token.value.is_some()
                    && !token.has_percent_sign(self.text)
                    && !ends_a_word
                    && !token.is_maximum(self.text)
            });
            // A number after the names is more likely a spare one, so it must be a possible rank.
            let is_possible = |ranked: &Fields| {
                let rank = index(ranked, Slot::Rank);
                let value = self.tokens[rank].value.unwrap_or_default();
                rank == extent(ranked).start || (1.0..=class_size as f64).contains(&value)
            };
            let all: Vec<_> = ranked.filter(is_possible).chain([fields.clone()]).collect();
            all.into_iter().filter_map(|fields| self.proposal(&fields))
        };
        // Where dashes stand between the other fields, the one after the letter is no sign.
        let [first, last] =
            [extent(fields).start, extent(fields).end - 1].map(|at| self.tokens[at].start);
        let has_dashes = self.text[first..last].matches(" - ").count() > 1;
        let with_letter = |fits: &dyn Fn(&Token) -> bool| {
            let each = [false, true].into_iter().flat_map(|dash_follows| {
                self.with(fields, Slot::Letter { dash_follows }, 1, move |word| {
                    word.value.is_none()
                        && fits(word)
                        && signed_letter(self.text, *word, dash_follows)
                            .is_some_and(|it| !(has_dashes && self.text[it].ends_with(" -")))
                })
            });
            each.filter(|fields| self.can_complete(fields, 1))
                .flat_map(complete)
                .collect::<Vec<_>>()
        };
        let graded = with_letter(&|word| word.is_grade(self.scale));
        if !graded.is_empty() {
            return graded;
        }
        let others = with_letter(&|word| !names_a_value(self.text, word)).into_iter();
        let others = others.chain(complete(fields.clone()));
        others.map(|proposal| Proposal { has_grade: false, ..proposal }).collect()
    }

    /// The slot of each token from the first field to the last. `None` for one that can be no label.
    fn slots(&self, fields: &Fields<'a>) -> impl Iterator<Item = Option<Slot<'a>>> {
        let field = |at: usize| fields.iter().find(|(used, _)| *used == at).map(|(_, slot)| *slot);
        let label = move |at: usize| {
            let token = &self.tokens[at];
            let numbers_a_score = matches!(field(at + 1), Some(Slot::Score(index))
                if token.value == Some(index as f64 + 1.0) && !token.has_percent_sign(self.text));
            let follows_label = field(at - 1).is_none() && self.tokens[at - 1].value.is_none();
            // The same name again is another row's.
            let is_a_name = self.names.iter().any(|&name| self.tokens[name].text == token.text)
                && !names_a_value(self.text, token);
            let fits =
                !is_a_name && is_label(self.text, &self.tokens, at, follows_label, self.scale);
            (numbers_a_score || fits).then_some(Slot::Label(token.text))
        };
        extent(fields).map(move |at| field(at).or_else(|| label(at)))
    }

    /// Whether so many more fields could account for every token that can be no label.
    fn can_complete(&self, fields: &Fields<'a>, more_fields: usize) -> bool {
        self.slots(fields).filter(Option::is_none).nth(more_fields).is_none()
    }

    /// The layout with these fields, if every token between them can be a label.
    fn proposal(&self, fields: &Fields<'a>) -> Option<Proposal<'a>> {
        let mut slots = self.slots(fields).collect::<Option<Vec<_>>>()?;
        slots.dedup_by(|one, other| *one == Slot::Names && *other == Slot::Names);
        let row =
            self.tokens[extent(fields).start].start..self.tokens[extent(fields).end - 1].end();
        let proposal = Proposal { slots, rows: vec![row], has_grade: true };
        let is_sound = !self.borrows_from_a_neighbour(fields) && !self.has_a_spare(fields);
        is_sound.then_some(proposal)
    }

    /// Whether a number that is no field goes on with the run of scores, or is their average.
    fn has_a_spare(&self, fields: &Fields) -> bool {
        let scores = [0, 1, 2, 3, 4].map(|nth| index(fields, Slot::Score(nth)));
        let [first, second, .., last] = scores;
        let stride = second - first;
        let gap =
            |at: usize| marks(&self.text[self.tokens[at].end()..self.tokens[at + stride].start]);
        let average = scores.iter().flat_map(|&at| self.tokens[at].value).sum::<f64>() / 5.0;
        // Beyond the row's last field, the reader of each row looks for a sixth score.
        let mut all = extent(fields).chain(first.checked_sub(stride));
        all.any(|at| {
            let token = &self.tokens[at];
            let is_set_off = self.text[..token.start]
                .trim_end_matches([' ', '"', '[', '('])
                .ends_with([':', '=', '>']);
            let is_spare = (at + stride == first && gap(at).eq(gap(first)))
                || (at == last + stride && gap(last).eq(gap(first)))
                || (is_set_off
                    && at >= extent(fields).start
                    && token.value.is_some_and(|it| (it - average).abs() < 1.0));
            let is_free =
                fields.iter().all(|(used, _)| *used != at) && !token.is_maximum(self.text);
            is_free && is_spare && token.value.is_some()
        })
    }

    /// Whether a row of several lines would start or end among the values of another line.
    fn borrows_from_a_neighbour(&self, fields: &Fields) -> bool {
        let extent = extent(fields);
        let breaks = |from: usize, to: usize| {
            self.text[self.tokens[from].end()..self.tokens[to].start].contains('\n')
        };
        let continues = |inside: usize, outside: usize| {
            self.tokens.get(outside).is_some_and(|token| {
                let follows_a_word =
                    (1..inside).contains(&outside) && self.tokens[outside - 1].value.is_none();
                let are_numbers = token.value.is_some() && self.tokens[inside].value.is_some();
                (are_numbers || token.value.is_none())
                    && !is_label(self.text, &self.tokens, outside, follows_a_word, self.scale)
                    && !breaks(inside.min(outside), inside.max(outside))
            })
        };
        let [first, last] = [extent.start, extent.end - 1];
        let above = self.tokens[..first].iter().rposition(|token| token.value.is_some());
        let is_lone_number =
            self.tokens[first].value.is_some() && first != index(fields, Slot::Score(0));
        let ends_a_run = is_lone_number && above.is_some_and(|at| !breaks(at, first));
        let goes_on =
            ends_a_run || continues(first, first.wrapping_sub(1)) || continues(last, last + 1);
        goes_on && breaks(first, last)
    }

    /// True for the `100` of `88/100` and of `0-100`, unless the scores from `first` on are joined so.
    fn is_a_bound(&self, at: usize, first: usize) -> bool {
        let is_joined = |at: usize| {
            let gap = &self.text[self.tokens[at].end()..self.tokens[at + 1].start];
            matches!(gap, "/" | "-") && self.tokens[at].value.is_some()
        };
        let is_an_end = self.tokens[at].text == "100" && at > 0 && is_joined(at - 1);
        is_an_end && !(first..first + 4).all(is_joined)
    }

    fn marks_after(&self, at: usize) -> &str {
        self.text[self.tokens[at].end()..self.tokens[at + 1].start].trim()
    }

    /// Whether the label of the later name says that the earlier one is the last name.
    fn last_leads(&self) -> Option<bool> {
        let labels = &self.tokens[self.names[0] + 1..self.names[1]];
        let says = |words: [&str; 3]| {
            let mut labels = labels.iter().map(|label| label.text.to_lowercase());
            labels.any(|label| words.iter().any(|word| label.starts_with(word)))
        };
        let first = says(["first", "given", "forename"]);
        let last = says(["last", "family", "surname"]);
        (first != last).then_some(first)
    }
}

fn extent(fields: &Fields) -> Range<usize> {
    let indices = || fields.iter().map(|&(at, _)| at);
    indices().min().unwrap_or(0)..indices().max().map_or(0, |last| last + 1)
}

fn index(fields: &Fields, slot: Slot) -> usize {
    fields.iter().find(|(_, other)| *other == slot).expect("the slot is filled").0
}

/// True for `Grade:`, `G=`, `"grade":` and the `Q` of `Q1`.
fn names_a_value(text: &str, word: &Token) -> bool {
    let after = text[word.end()..].trim_start_matches(['"', '\'']);
    after.starts_with(|c: char| c == ':' || c == '=' || c.is_ascii_digit())
}

/// Whether the token at this index can be a label. One row cannot show what all rows share, so this
/// keeps a spare letter or score from passing for one.
pub fn is_label(
    text: &str,
    tokens: &[Token],
    at: usize,
    follows_label: bool,
    scale: &Scale,
) -> bool {
    let token = &tokens[at];
    if token.value.is_none() {
        return !token.is_grade(scale) || names_a_value(text, token);
    }
    let before = &text[..token.start];
    let runs_on = tokens.get(at + 1).is_some_and(|next| {
        next.value.is_some() && !text[token.end()..next.start].contains([':', '=', ')', '>'])
    });
    let follows_a_word = |before: &str| before.trim_end().ends_with(char::is_alphabetic);
    // A weight stands in brackets, as in `Quiz (20%)`. Any other percentage is a value.
    let is_value =
        token.has_percent_sign(text) && !before.strip_suffix('(').is_some_and(follows_a_word);
    let is_named = follows_label && !is_value && !tokens[at - 1].is_among(RANK_WORDS);
    token.is_maximum(text)
        || (is_named && (before.ends_with(|c: char| c.is_alphabetic() || c == '_') || !runs_on))
}
