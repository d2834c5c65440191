//! What a title in the header says of its column.
//!
//! The last word that says anything names the thing. So `Class test` is a test, while `Test class` is a class,
//! which is a fact about the student. A number overrules most such words: `Class 2` may be a test again.

use super::phrase::{List, Phrase};
use super::stated::stated_maximum;

// The titles of names, in English and in some other languages.
const FIRST: List = List(
    "first given forename forenames firstname givenname fname vorname prénom prenom voornaam förnamn \
     fornavn etunimi imię имя ad adı 名",
);
const LAST: List = List(
    "last family surname surnames lastname familyname lname nachname familienname famille apellido \
     apellidos cognome sobrenome apelido achternaam efternamn efternavn etternavn sukunimi nazwisko \
     фамилия soyad soyadı 姓",
);
/// Both names, or else the one that no other column has.
const NAME: List = List(
    "name names fullname studentname student students pupil learner nom nombre nombres nome naam namn \
     navn nimi 姓名 氏名",
);
/// The other words of `Full legal name`, `Name(s)`, `Nom de famille` or `Name 2`.
const BESIDE_A_NAME: List = List("full legal sortable and s f l de y e et und 1 2");

/// Ids, and figures that are worked out from the scores.
const NO_SCORE: List = List(
    "id ids sid uid studentid userid total totals subtotal sum average averages avg mean median overall \
     cumulative gpa rank current unposted weighted min minimum lowest highest",
);
/// No scores, unless they are numbered as `Section 1` is.
const GROUPING: List = List("section sections roll no nr num");
const MAXIMUM: List = List("max maximum possible out");
const REMARKS: List = List("remarks comment comments notes feedback");
/// These may be about the student, and not about their work.
const ABOUT: List = List(
    "number index class group period year semester cohort team room homeroom seat code level age gender \
     sex status department school count absences attendance lateness submissions position teacher tutor \
     email mail address username phone name",
);
/// The same, where they stand alone. `Term` is about the student, and `Mid Term` is a test.
const ABOUT_IF_ALONE: List = List("term time form note course");
/// These do not say what a figure is for.
const VAGUE: List = List("final score grade mark marks points percent percentage result");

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
    /// Any other title, such as `Quiz 1`, `Essay` or `Schüler`. Its column is a score if it holds marks.
    Other,
    Untitled,
}

impl Kind {
    pub fn of(title: &str) -> Kind {
        if title.is_empty() {
            return Kind::Untitled;
        }
        let stem = Phrase::new(stem(title));
        if let Some(name) = name_kind(&Phrase::new(title)).or_else(|| name_kind(&stem)) {
            return name;
        }

        if is_a_category_result(&stem) {
            Kind::Doubtful
        } else if is_about(&stem, MAXIMUM) && stated_maximum(title).is_none() {
            Kind::Maximum
        } else if title == "#" || is_an_id_or_a_result(&stem) {
            Kind::NoScore
        } else if stem.has(NO_SCORE) || is_a_final_grade(&stem) {
            Kind::Doubtful
        } else if is_numbered(&stem) || is_a_bare_score(&stem) {
            Kind::Other
        } else if is_about(&stem, GROUPING) {
            Kind::NoScore
        } else if noun(&stem).is_none() || is_about_the_student(&stem) {
            Kind::Doubtful
        } else {
            Kind::Other
        }
    }

    pub fn is_a_name(self) -> bool {
        matches!(self, Kind::First | Kind::Last | Kind::Name)
    }
}

/// The title without what gradebooks add to it, as in `Quiz 1 (4711)` and `Quiz 1 [20 pts] |4711`.
pub fn stem(title: &str) -> &str {
    let end = title.find(['(', '[', '|', '（']).unwrap_or(title.len());
    let stem = title[..end].trim();
    if stem.is_empty() { title } else { stem }
}

/// Whether it is a title such as `Comment` or `Quiz 5 (Feedback)`.
pub fn is_for_remarks(title: &str) -> bool {
    is_about(&Phrase::new(title), REMARKS)
}

/// Whether a title over both names puts the last one first, as `Name (Last, First)` and `Nom Prénom` do.
pub fn last_name_leads(title: &str) -> bool {
    let title = Phrase::new(title);
    let last = title.position(LAST).or(title.position(NAME));
    let first = title.position(FIRST).or(title.position(NAME));
    matches!((last, first), (Some(last), Some(first)) if last < first)
}

fn name_kind(title: &Phrase) -> Option<Kind> {
    if !title.consists_of(&[FIRST, LAST, NAME], &[BESIDE_A_NAME]) {
        return None;
    }
    let initial = match &title.words[..] {
        [initial, name, ..] if name == "name" => initial.as_str(),
        _ => "",
    };
    let says_first = title.has(FIRST) || initial == "f";
    let says_last = title.has(LAST) || initial == "l";
    Some(match (says_first, says_last) {
        (true, false) => Kind::First,
        (false, true) => Kind::Last,
        _ => Kind::Name,
    })
}

/// The word that names the thing: `test` in `Class test 2 score`, and `year` in `Year of study`.
fn noun(title: &Phrase) -> Option<&str> {
    let end = title.position(List("of")).unwrap_or(title.words.len());
    let noun = title.words[..end].iter().rfind(|word| !VAGUE.has(word) && !is_digits(word))?;
    Some(noun)
}

fn is_about(title: &Phrase, nouns: List) -> bool {
    noun(title).is_some_and(|noun| nouns.has(noun))
}

fn is_digits(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

fn is_numbered(title: &Phrase) -> bool {
    title.words.iter().any(|word| is_digits(word))
}

/// `Quiz average` is a score of its own, unless the quizzes have columns too.
fn is_a_category_result(title: &Phrase) -> bool {
    let [category, _] = &title.words[..] else { return false };
    is_about(title, List("average avg total")) && Kind::of(category) == Kind::Other
}

/// `SIS ID`, `Student number` or `Course total`, but not `Total 1`.
fn is_an_id_or_a_result(title: &Phrase) -> bool {
    if is_about(title, List("number")) {
        return title.has(NAME) || title.has(NO_SCORE) || title.has(GROUPING);
    }
    is_about(title, NO_SCORE) && !is_numbered(title)
}

/// `Final score` may be the score in the final, or the result of the whole course.
fn is_a_final_grade(title: &Phrase) -> bool {
    matches!(&title.words[..], [.., word, last] if word == "final" && VAGUE.has(last))
}

/// `Score`, `Marks` or `Final`.
fn is_a_bare_score(title: &Phrase) -> bool {
    title.consists_of(&[List("score scores mark marks")], &[]) || title.words == ["final"]
}

fn is_about_the_student(title: &Phrase) -> bool {
    is_about(title, ABOUT)
        || is_about(title, REMARKS)
        || title.consists_of(&[ABOUT_IF_ALONE], &[VAGUE])
}
