//! What a title says of its column, and what a label says of its row.

// The titles of names, in English and in some other languages.
const FIRST: &str = "first given forename forenames firstname givenname fname vorname prénom prenom \
    voornaam förnamn fornavn etunimi imię имя ad adı 名";
const LAST: &str = "last family surname surnames lastname familyname lname nachname familienname famille \
    apellido apellidos cognome sobrenome apelido achternaam efternamn efternavn etternavn sukunimi \
    nazwisko фамилия soyad soyadı 姓";
/// Both names, or else the one that no other column has.
const NAME: &str = "name names fullname studentname student students pupil learner nom nombre nombres nome \
    naam namn navn nimi 姓名 氏名";
const BESIDE_A_NAME: &str = "full legal sortable and s f l de y e et und 1 2";

/// A title that ends in one of these is plainly no score, unless it is numbered as `Section 1` is.
const NO_SCORE: &str = "id ids sid uid studentid userid total totals subtotal sum average averages \
    avg mean median overall cumulative gpa rank current unposted weighted min minimum lowest highest";
const GROUPING: &str = "section sections roll no nr num";
/// One that ends in one of these, and is not numbered, may be about the student and not their work.
const ABOUT: &str = "number index class group period year semester cohort team room homeroom seat code \
    level age gender sex status department school count absences attendance lateness submissions \
    position remarks comment comments notes feedback teacher tutor email mail address username phone name";
/// The same, where it is the whole title.
const ABOUT_ALONE: &str = "term time form note course";
/// These say nothing of what a score is for.
const RESULT: &str = "final score grade mark marks points percent percentage result";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    First,
    Last,
    Name,
    /// What the score beside it is out of.
    Maximum,
    NoScore,
    /// A score, or else a result or a fact about the student, as `Final grade` and `Year` may be.
    Doubtful,
    /// Nothing in the title speaks against a score.
    Score,
    Untitled,
}

impl Kind {
    pub fn is_a_name(self) -> bool {
        matches!(self, Kind::First | Kind::Last | Kind::Name)
    }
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

/// The title without its numbers, which the titles of a series share.
pub fn series(title: &str) -> String {
    title.replace(char::is_numeric, "")
}

pub fn kind(title: &str) -> Kind {
    let all = words(stem(title));
    if let Some(name) = name_kind(&words(title)).or_else(|| name_kind(&all)) {
        return name;
    }
    let has = |list| position(&all, list).is_some();
    let is_number = |word: &String| word.starts_with(char::is_numeric);
    let is_numbered = all.iter().any(is_number);
    // The last word that says anything names the thing: `Class test`, `Test average`, `Year of study`.
    let phrase = &all[..position(&all, "of").unwrap_or(all.len())];
    let noun = phrase.iter().rfind(|word| !is_in(RESULT, word) && !is_number(word));
    let is = |list| noun.is_some_and(|noun| is_in(list, noun));
    let is_an_id = is("number") && (has(NAME) || has(NO_SCORE) || has(GROUPING));
    let is_final = matches!(&all[..], [.., one, last] if one == "final" && is_in(RESULT, last));
    let is_a_score = consist_of(&all, &["score scores mark marks"], "") || all == ["final"];
    let is_about = is(ABOUT) || consist_of(&all, &[ABOUT_ALONE], RESULT);
    match title {
        "" => Kind::Untitled,
        // `Quiz average` is a score of its own, unless the quizzes have columns too.
        _ if all.len() == 2 && is("average avg total") && kind(&all[0]) == Kind::Score => {
            Kind::Doubtful
        }
        _ if is("max maximum possible out") && stated_maximum(title).is_none() => Kind::Maximum,
        _ if (is(NO_SCORE) && !is_numbered) || is_an_id || title == "#" => Kind::NoScore,
        _ if is_final || has(NO_SCORE) => Kind::Doubtful,
        _ if is_numbered || is_a_score => Kind::Score,
        _ if is(GROUPING) => Kind::NoScore,
        _ if noun.is_none() || is_about => Kind::Doubtful,
        _ => Kind::Score,
    }
}

fn name_kind(words: &[String]) -> Option<Kind> {
    let is_short = |initial: &str| words.starts_with(&[initial.into(), "name".into()]);
    let has = |list, initial| position(words, list).is_some() || is_short(initial);
    let kind = match (has(FIRST, "f"), has(LAST, "l")) {
        (true, false) => Kind::First,
        (false, true) => Kind::Last,
        _ => Kind::Name,
    };
    consist_of(words, &[FIRST, LAST, NAME], BESIDE_A_NAME).then_some(kind)
}

/// Whether a title over both names puts the last one first, as `Name (Last, First)` and `Nom Prénom` do.
pub fn last_name_leads(title: &str) -> bool {
    let words = words(title);
    let [first, last, name] = [FIRST, LAST, NAME].map(|list| position(&words, list));
    last.or(name).zip(first.or(name)).is_some_and(|(last, first)| last < first)
}

/// Whether a cell is an address, or a code such as `ST001`.
pub fn is_an_id(cell: &str) -> bool {
    cell.contains('@')
        || (cell.contains(char::is_numeric) && cell.matches(char::is_lowercase).count() < 3)
}

/// The last number that a title writes as a maximum: `Q1/20`, `Q1 (20)`, `Essay 20 pts`, `MaxPoints:20`
/// or `Quiz out of 20`. One with four digits is a year or an id.
pub fn stated_maximum(title: &str) -> Option<f64> {
    const UNITS: &str = "pt pts points marks max maximum maxpoints";
    let is_a_unit = |word: Option<&String>| word.is_some_and(|it| is_in(UNITS, it));
    let numbers = title.split(|c: char| !c.is_ascii_digit() && c != '.');
    let mut stated = numbers.filter_map(|digits| {
        let number = digits.parse::<f64>().ok().filter(|it| (5.0..1000.0).contains(it))?;
        let (before, after) = title.split_at(digits.as_ptr().addr() - title.as_ptr().addr());
        let (before, after) = (before.to_lowercase(), &after[digits.len()..]);
        // Canvas writes each assignment's id in brackets.
        let is_an_id = number > 100.0 && number % 25.0 != 0.0;
        let is_bracketed = before.ends_with(['(', '[']) && after.starts_with([')', ']']);
        let follows = before.trim_end().ends_with('/') || before.ends_with("out of ");
        let has_a_unit = is_a_unit(words(&before).last()) || is_a_unit(words(after).first());
        let is_a_part = before.ends_with(char::is_alphabetic) || after.starts_with('%');
        (!is_a_part && (follows || has_a_unit || (is_bracketed && !is_an_id))).then_some(number)
    });
    stated.next_back().filter(|_| position(&words(title), "percent percentage").is_none())
}

/// What a row may be, other than a student.
#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Maxima,
    Dates,
    Statistics,
    /// `Max` or `Total`: the maxima, or else statistics.
    Total,
    /// The test student that Canvas adds to a class.
    Dummy,
    Nameless,
}

/// Whether a label could be somebody's two names, as `Max Marks` could.
pub fn could_be_a_name(label: &str) -> bool {
    let words = words(label);
    words.len() == 2 && consist_of(&words, &["max min mean mark marks"], "")
}

pub fn label(text: &str) -> Option<Label> {
    let words = words(text);
    let statistics = "average averages avg mean median min minimum lowest highest deviation stdev";
    let whose = "class course section group overall score scores grade standard std";
    let beside_points = "max maximum total of score scores available full";
    let kinds = [
        (Label::Total, "max maximum total totals", "class score scores"),
        (Label::Maxima, "possible points pts out marks", beside_points),
        (Label::Maxima, "max maximum", "mark grade"),
        (Label::Dates, "date dates due", "assigned"),
        (Label::Statistics, statistics, whose),
    ];
    let found = kinds.into_iter().find(|(_, keys, others)| consist_of(&words, &[keys], others));
    let is_the_dummy = words == ["student", "test"] || words == ["test", "student"];
    found.map(|(label, ..)| label).or(is_the_dummy.then_some(Label::Dummy))
}
