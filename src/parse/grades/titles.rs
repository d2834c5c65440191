//! What a title says of its column, and what a label says of its row. The cells have the last word.

const FIRST: &str = "first given forename forenames firstname givenname fname";
const LAST: &str = "last family surname surnames lastname familyname lname";
const NAME: &str = "name names fullname studentname";
const STUDENT: &str = "student students pupil learner";
const BESIDE_A_NAME: &str = "full legal sortable and s f l";

/// A title that ends in one of these is plainly no score, unless it is numbered as `Section 1` is.
const NO_SCORE: &str = "id ids sid uid studentid userid total totals subtotal sum average averages \
    avg mean median overall cumulative gpa rank current unposted weighted";
const GROUPING: &str = "section sections roll no nr num";
/// One that ends in one of these, and is not numbered, may be about the student and not their work.
const ABOUT: &str = "number index class group period year semester cohort team room homeroom seat code \
    level age gender sex status department school count absences lateness submissions position \
    remarks comments notes feedback teacher tutor email username phone";
/// The same, where it is the whole title.
const ABOUT_ALONE: &str = "term time form note course";
/// These say nothing of what a score is for.
const RESULT: &str = "final score grade mark marks points percent percentage result";

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    First,
    Last,
    /// Both names. `says_name` is false for a title such as `Student`, which may also hold an id.
    Name {
        last_leads: bool,
        says_name: bool,
    },
    /// What the score to its left is out of.
    Maximum,
    NoScore,
    /// A score, or else a result of the others, as `Final grade` may be.
    Result,
    /// A score, or else a fact about the student, as `Year` may be.
    About,
    /// Nothing in the title speaks against a score.
    Unknown,
    Untitled,
}

/// A title's words in lower case. They end at punctuation, at digits and at the humps of `camelCase`.
fn words(text: &str) -> Vec<String> {
    let chars: Vec<char> = text.chars().collect();
    let joins = |one: &char, next: &char| {
        let is_a_hump = one.is_lowercase() && next.is_uppercase();
        (one.is_numeric() && next.is_numeric())
            || (one.is_alphabetic() && next.is_alphabetic() && !is_a_hump)
    };
    let words = chars.chunk_by(joins).filter(|word| word[0].is_alphanumeric());
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

fn position(words: &[String], list: &str) -> Option<usize> {
    words.iter().position(|word| is_in(list, word))
}

/// Whether they have a word of `keys`, and no word outside `keys` and `others`.
fn consist_of(words: &[String], keys: &[&str], others: &str) -> bool {
    let is_key = |word: &String| keys.iter().any(|list| is_in(list, word));
    words.iter().any(is_key) && words.iter().all(|word| is_key(word) || is_in(others, word))
}

/// The title without what gradebooks add to it, as in `Quiz 1 (4711)` and `Quiz 1 [20 pts] |4711`.
pub fn stem(title: &str) -> &str {
    let stem = title.split(['(', '[', '|', '（']).next().unwrap_or(title).trim();
    if stem.is_empty() { title } else { stem }
}

pub fn column(title: &str) -> Column {
    let own = words(stem(title));
    if let Some(names) = name_column(&words(title)).or_else(|| name_column(&own)) {
        return names;
    }
    let has = |list| position(&own, list).is_some();
    let is_number = |word: &String| word.starts_with(char::is_numeric);
    let is_numbered = own.iter().any(is_number);
    // The last word that says anything names the thing: `Class test`, `Test average`, `Year of study`.
    let phrase = &own[..position(&own, "of in").unwrap_or(own.len())];
    let noun = phrase.iter().rfind(|word| !is_in(RESULT, word) && !is_number(word));
    let is = |list| noun.is_some_and(|noun| is_in(list, noun));
    let is_an_id = is("number") && (has(STUDENT) || has(NO_SCORE) || has(GROUPING));
    let is_final =
        own.len() > 1 && own[own.len() - 2] == "final" && is_in(RESULT, &own[own.len() - 1]);
    match title {
        "" => Column::Untitled,
        _ if is("max maximum possible out") && !own.last().is_some_and(is_number) => {
            Column::Maximum
        }
        _ if (is(NO_SCORE) && !is_numbered) || is_an_id || title == "#" => Column::NoScore,
        _ if is_final || has(NO_SCORE) => Column::Result,
        _ if is_numbered || consist_of(&own, &["score mark marks"], "") || own == ["final"] => {
            Column::Unknown
        }
        _ if is(GROUPING) => Column::NoScore,
        _ if noun.is_none() => Column::Result,
        _ if is(ABOUT) || consist_of(&own, &[ABOUT_ALONE], RESULT) => Column::About,
        _ => Column::Unknown,
    }
}

/// What a title such as `Homework average` is the average of, unless that is the class or the course.
pub fn averaged(title: &str) -> Option<String> {
    let [of, average] = <[String; 2]>::try_from(words(stem(title))).ok()?;
    (is_in("average avg", &average) && column(&of) == Column::Unknown).then_some(of)
}

fn name_column(words: &[String]) -> Option<Column> {
    let initial = |letter: &str| words.starts_with(&[letter.into(), "name".into()]).then_some(0);
    let first = position(words, FIRST).or(initial("f"));
    let last = position(words, LAST).or(initial("l"));
    let says_name = first.is_some() || position(words, NAME).is_some();
    consist_of(words, &[FIRST, LAST, NAME, STUDENT], BESIDE_A_NAME).then_some(match (first, last) {
        (Some(_), None) => Column::First,
        (None, Some(_)) => Column::Last,
        _ => Column::Name { last_leads: last < first, says_name },
    })
}

/// The last number that a title writes as a maximum: `Q1/20`, `Q1 (20)`, `Essay 20 pts`, `MaxPoints:20`
/// or `Quiz out of 20`. One with four digits is a year or an id.
pub fn stated_maximum(title: &str) -> Option<u32> {
    const UNITS: &str = "pt pts points marks max maximum";
    let says = |text: &str, nth: fn(&[String]) -> Option<&String>| {
        nth(&words(text)).is_some_and(|it| is_in(UNITS, it))
    };
    let numbers =
        title.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|it| !it.is_empty());
    let mut stated = numbers.filter_map(|digits| {
        let (before, after) = title.split_at(digits.as_ptr().addr() - title.as_ptr().addr());
        let after = &after[digits.len()..];
        let number = digits.parse::<f64>().ok().filter(|&it| it > 0.0 && it < 1000.0)?;
        let is_bracketed = before.ends_with(['(', '[']) && after.starts_with([')', ']']);
        let follows =
            before.trim_end().ends_with('/') || before.to_lowercase().ends_with("out of ");
        let has_a_unit = says(before, <[_]>::last)
            || (says(after, <[_]>::first) && !before.ends_with(char::is_alphabetic));
        (!after.starts_with('%') && (follows || has_a_unit || (is_bracketed && number <= 200.0)))
            .then_some(number as u32)
    });
    stated.next_back().filter(|_| position(&words(title), "percent percentage").is_none())
}

/// What a row may be, other than a student.
#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Maxima,
    Dates,
    Statistics,
    /// `Max` or `Total`: the maxima above the students, and statistics below them.
    Either,
    /// No name at all, or Canvas's dummy student.
    Nobody,
}

pub fn label(text: &str) -> Option<Label> {
    let words = words(text);
    let statistics = "average averages avg mean median min minimum lowest highest deviation stdev";
    let whose = "class course section group overall score scores grade standard std";
    let beside_points = "max maximum total of score scores available full";
    let kinds = [
        (Label::Either, "max maximum total totals", "class score scores"),
        (Label::Maxima, "possible points pts out marks", beside_points),
        (Label::Maxima, "max maximum", "mark grade"),
        (Label::Dates, "date dates due", "assigned"),
        (Label::Statistics, statistics, whose),
    ];
    Some(kinds.into_iter().find(|(_, keys, others)| consist_of(&words, &[keys], others))?.0)
}
