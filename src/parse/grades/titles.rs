//! What a title says of its column, and what a label says of its row.

const FIRST: &str = "first given forename forenames firstname givenname fname";
const LAST: &str = "last family surname surnames lastname familyname lname";
const NAME: &str = "name names fullname studentname";
const STUDENT: &str = "student students pupil learner";
const BESIDE_A_NAME: &str = "full legal sortable and s f l";

/// Work that is marked. With one of these, only the title's last word can say that it is no score.
const WORK: &str = "quiz quizzes test tests exam exams hw homework assignment assignments lab labs \
    project essay midterm paper task exercise presentation report";
const REMARKS: &str = "remark remarks comment comments notes feedback";
const NEVER_A_SCORE: &str = "id ids sid uid uuid studentid userid email mail address phone username \
    login name total totals subtotal sum average averages avg mean median overall cumulative gpa rank \
    letter status date dob birthday timestamp time lateness submitted submission submissions \
    downloaded access availability institution department gender sex age absences count";
/// These are no score unless they are numbered, as `Section 1` to `Section 5` of an exam are.
const NO_SCORE_UNNUMBERED: &str = "section sections class group period year term semester course \
    cohort team room homeroom form level campus school teacher instructor tutor major program \
    programme number no nr num roll index seat code note position";
/// A title of only these words is a result, as `Grade` and `Final score` are.
const RESULT: &str =
    "final current unposted weighted score grade mark points percent percentage result";
const POINTS: &str = "pts points marks max maximum";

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
    Remarks,
    NoScore,
    /// Nothing in the title speaks against a score.
    Unknown,
    Untitled,
}

/// A title's words in lower case. They end at punctuation, at digits and at the humps of `camelCase`.
#[derive(Clone)]
struct Words(Vec<String>);

impl Words {
    fn new(text: &str) -> Words {
        let chars: Vec<char> = text.chars().collect();
        let joins = |one: &char, next: &char| {
            (one.is_numeric() && next.is_numeric())
                || (one.is_alphabetic()
                    && next.is_alphabetic()
                    && !(one.is_lowercase() && next.is_uppercase()))
        };
        let words = chars.chunk_by(joins).filter(|word| word[0].is_alphanumeric());
        Words(words.map(|word| String::from_iter(word).to_lowercase()).collect())
    }

    fn position(&self, list: &str) -> Option<usize> {
        self.0.iter().position(|word| is_in(list, word))
    }

    fn has(&self, list: &str) -> bool {
        self.position(list).is_some()
    }

    /// Whether it has a word of `keys`, and no word outside `keys` and `others`.
    fn is(&self, keys: &[&str], others: &str) -> bool {
        let is_key = |word: &String| keys.iter().any(|list| is_in(list, word));
        self.0.iter().any(is_key) && self.0.iter().all(|word| is_key(word) || is_in(others, word))
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

/// The title without what gradebooks add to it, as in `Quiz 1 (4711)` and `Quiz 1 [20 pts] |4711`.
pub fn stem(title: &str) -> &str {
    let stem = title.split(['(', '[', '|', '（']).next().unwrap_or(title).trim();
    if stem.is_empty() { title } else { stem }
}

/// `header` is the whole row of titles.
pub fn column(title: &str, header: &str) -> Column {
    let [all, words] = [title, stem(title)].map(Words::new);
    if title.is_empty() {
        return Column::Untitled;
    }
    if let Some(names) = name_column(&all).or_else(|| name_column(&words)) {
        return names;
    }
    let ends_with = |list| words.0.last().is_some_and(|word| is_in(list, word));
    if words.0.ends_with(&["max".into(), "points".into()]) {
        return Column::Maximum;
    }
    let is_no_score = if words.has("final") && words.is(&[RESULT], "") {
        // `Final` is an exam, and so is `Final score` beside a `Midterm score`.
        words.0.len() > 1
            && !header.to_lowercase().contains(&title.to_lowercase().replace("final", "midterm"))
    } else if words.has(WORK) {
        let is_subtotal = words.has("current unposted")
            || (words.0.len() > 2
                && words.0[words.0.len() - 2] == "final"
                && ends_with("score points"));
        ends_with(NEVER_A_SCORE)
            || ends_with(REMARKS)
            || ends_with("section group")
            || is_subtotal
            || (words.has("total average") && ends_with(RESULT))
    } else {
        let is_numbered = words.0.iter().any(|word| word.starts_with(char::is_numeric));
        words.has(NEVER_A_SCORE)
            || words.has(REMARKS)
            || (!is_numbered
                && (words.has(NO_SCORE_UNNUMBERED) && !words.has("work participation")))
            || (words.is(&[RESULT], "") && !words.is(&["score mark"], ""))
            || (words.0.len() > 2
                && words.has("current unposted final")
                && ends_with("score points"))
            || matches!(title, "#" | "%")
    };
    let kind = if words.has(REMARKS) { Column::Remarks } else { Column::NoScore };
    if is_no_score { kind } else { Column::Unknown }
}

fn name_column(words: &Words) -> Option<Column> {
    if !words.is(&[FIRST, LAST, NAME, STUDENT], BESIDE_A_NAME) {
        return None;
    }
    let initial = |letter: &str| words.0.starts_with(&[letter.into(), "name".into()]).then_some(0);
    Some(match (words.position(FIRST).or(initial("f")), words.position(LAST).or(initial("l"))) {
        (Some(_), None) => Column::First,
        (None, Some(_)) => Column::Last,
        (first, last) => {
            Column::Name { last_leads: last < first, says_name: first.is_some() || words.has(NAME) }
        }
    })
}

/// What a title says that its score is out of, as in `Quiz (20 pts)`, `[Total Pts: 20 Score]` and
/// `Quiz out of 20`.
pub fn stated_maximum(title: &str) -> Option<u32> {
    let words = Words::new(title);
    let mut pairs = words.0.array_windows().enumerate().filter_map(|(at, [one, next])| {
        let follows = is_in("pts max", one) || (one == "of" && at > 0 && words.0[at - 1] == "out");
        // In `Quiz 1 points` the number is the quiz's.
        let precedes =
            is_in(POINTS, next) && !stem(title).to_lowercase().contains(&format!("{one} {next}"));
        next.parse().ok().filter(|_| follows).or(one.parse().ok().filter(|_| precedes))
    });
    let after_slash = title
        .trim_end_matches([')', ']'])
        .rsplit_once('/')
        .filter(|(before, _)| before.ends_with([' ', '(']));
    let stated = pairs.next_back().or(after_slash.and_then(|(_, after)| after.trim().parse().ok()));
    stated.filter(|_| !words.has("percent percentage"))
}

/// A row that is no student.
#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Maxima,
    Dates,
    Statistics,
    /// `Max` or `Total`: the maxima above the students, and statistics below them.
    Either,
}

pub fn label(text: &str) -> Option<Label> {
    let words = Words::new(text);
    let statistics = "average averages avg mean median min minimum lowest highest deviation stdev";
    let kinds = [
        (Label::Either, "max maximum total totals", "class score scores"),
        (
            Label::Maxima,
            "possible points pts out marks",
            "max maximum total of score scores available full",
        ),
        (Label::Maxima, "max maximum", "mark grade"),
        (Label::Dates, "date dates due", "assigned"),
        (
            Label::Statistics,
            statistics,
            "class course section group overall score scores grade standard std",
        ),
    ];
    kinds.into_iter().find(|(_, keys, others)| words.is(&[keys], others)).map(|(label, ..)| label)
}
