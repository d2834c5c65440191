//! What the constructors take and refuse.

use std::fmt::Debug;
use std::str::FromStr;

use roster_spec::grades::{self, Dialect, Policy, Profile, Rounding, Scale, Student, Ties};
use roster_spec::lineup::{self, Case, Formation, Player, Role, Span};
use roster_spec::{Compare, Invalid, RuleId};

use crate::support::{cases, policy, worked_example};

#[track_caller]
fn refused<T: Debug>(result: Result<T, Invalid>, message: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.to_string(), message);
    assert!(message.starts_with(error.rule().as_str()));
}

fn player(shirt: u32, name: &str, spans: usize) -> Result<Player, Invalid> {
    Player::new(shirt, name, Role::Striker, vec![Span::new(1, 1).unwrap(); spans])
}

#[test]
fn a_player_needs_a_shirt_one_printable_word_and_a_span() {
    refused(
        player(0, "Al", 1),
        "lineup.squad: a player wears shirt 0; expected a shirt above zero",
    );
    refused(player(1, "", 1), "lineup.input: `` is no name; expected one word");
    refused(player(1, "Al Ash", 1), "lineup.input: `Al Ash` is no name; expected one word");
    refused(
        player(1, "A\x1b", 1),
        "lineup.input: the name `A\\u{1b}` holds a control character; expected printable characters",
    );
    refused(
        player(1, "Al", 0),
        "lineup.span: `Al` has no span of years; expected a span such as 2001-2004",
    );
    assert_eq!(Span::new(1999, 2001).unwrap().to_string(), "1999-2001");
    refused(
        Span::new(2, 1),
        "lineup.span: the span 2-1 ends before it starts; expected the earlier year first",
    );
}

#[test]
fn a_case_needs_22_different_shirts_and_ten_outfield_places() {
    let case = &cases(&worked_example())[0];
    let squad = case.squad();
    let formation = case.formation();
    refused(
        Case::new(squad[..1].to_vec(), formation),
        "lineup.squad: the squad has 1 player; expected 22 players",
    );
    refused(
        Case::new([squad, &squad[..1]].concat(), formation),
        "lineup.squad: the squad has 23 players; expected 22 players",
    );
    refused(
        Case::new([&squad[..21], &squad[..1]].concat(), formation),
        "lineup.squad: `PlayerA` already wears shirt 9; expected a different shirt for each player",
    );
    assert_eq!(Formation::new(usize::MAX, 10, 1).unwrap_err().rule(), RuleId::LineupFormation);
}

#[test]
fn the_longest_possible_records_do_not_overflow() {
    let longest = "2 PlayerB M 0-4294967295 0-4294967295";
    let all = cases(&worked_example().replace("2 PlayerB M 2004-2006", longest));
    let captain = lineup::select(&all[0]).unwrap().captain();
    assert_eq!((captain.shirt(), captain.record()), (2, 1 << 33));
    assert_eq!(lineup::judge(&all, &lineup::output(&all), Compare::Exact), []);
}

fn no_name(name: &str) -> String {
    let expected = "a first and a last name, neither of them a number";
    format!("grades.input: `{name}` is not a name; expected {expected}")
}

#[test]
fn a_student_needs_two_names_and_scores_up_to_100() {
    for blank in ["", " "] {
        refused(Student::new(blank, "Ash", [0; 5]), &no_name(""));
    }
    for number in ["7", "-7", "+7.5", "7,5%"] {
        refused(Student::new("Al", number, [0; 5]), &no_name(number));
    }
    refused(
        Student::new("Al", &"a".repeat(65536), [0; 5]),
        "grades.input: the name is too long; expected less than 64 KiB",
    );
    refused(
        Student::new("Al", "Ash", [0, 0, 0, 0, 101]),
        "grades.score: the score `101` is out of range; expected 0 to 100",
    );
    for name in ["-", "...", "2Pac", "a7", "x7"] {
        assert_eq!(Student::new(name, name, [100; 5]).unwrap().last(), name);
    }
    let student = Student::new(" Jean\u{a0} Luc ", "Ash", [5, 4, 3, 2, 1]).unwrap();
    assert_eq!(format!("{student:?}"), r#"Student("Jean Luc", "Ash", [5, 4, 3, 2, 1])"#);
    assert_eq!(grades::input(&[student], Dialect::Plain), "Jean Luc , Ash 5 4 3 2 1\n");
}

#[test]
fn a_row_has_the_scores_from_low_to_high_and_its_student_keeps_their_order() {
    let student = Student::new("Al", "Ash", [90, 50, 70, 60, 80]).unwrap();
    let policy = Policy::default();
    let row = grades::grade(&student, &policy);
    assert_eq!(row.scores(), [50, 60, 70, 80, 90]);
    assert_eq!(row.student().scores(), [90, 50, 70, 60, 80]);
}

/// The scale as it displays, or why it is refused.
fn scale(list: &str) -> String {
    match list.parse::<Scale>() {
        Ok(scale) => scale.to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_scale_falls_to_zero_with_different_letters() {
    assert_eq!(scale(" A* = 100, Très=1 ,Abcdefghijklmnop=0"), "A*=100,Très=1,Abcdefghijklmnop=0");
    assert_eq!(scale(""), "the band `` is not LETTER=MINIMUM, as in A=90,B=80,F=0");
    assert_eq!(scale("A=101,F=0"), "the band `A=101` needs a whole minimum from 0 to 100");
    assert_eq!(scale("A=89.5,F=0"), "the band `A=89.5` needs a whole minimum from 0 to 100");
    for letter in ["", "+", "1", "A B", "Abcdefghijklmnopq"] {
        let why = "needs a letter such as B, B+ or Pass, of at most 16 characters";
        assert_eq!(scale(&format!("{letter}=0")), format!("the band `{letter}=0` {why}"));
    }
    assert_eq!(scale("A=90,A=0"), "the band `A=0` repeats a letter");
    for low in ["B=90", "B=91"] {
        let why = "is not below the one before it; list bands from the highest down";
        assert_eq!(scale(&format!("A=90,{low},F=0")), format!("the band `{low}` {why}"));
    }
    assert_eq!(scale("A=90,F=1"), "the last band must start at 0, as in F=0");
}

#[test]
fn the_default_policy_is_classic() {
    assert_eq!(Policy::default(), Policy::new(Profile::Classic));
}

#[test]
fn names_are_padded_in_utf16_units_when_classic_and_in_columns_otherwise() {
    let class = [("𠮷田", "Zoë"), ("Al", "Ash"), ("Bo", &"B".repeat(70))]
        .map(|(first, last)| Student::new(first, last, [1; 5]).unwrap());
    assert_eq!(
        grades::output(&class[..1], &policy("classic")),
        " 𠮷田       Zoë        (1%)  (F ) 1 1 1 1 1 \n"
    );
    assert_eq!(
        grades::output(&class[..2], &policy("challenge")),
        "Zoë, 𠮷田 (1%) (F): 1 1 1 1 1\nAsh, Al   (1%) (F): 1 1 1 1 1\n"
    );
    assert_eq!(grades::output(&class[1..], &policy("challenge")).find('('), Some(61));
}

#[track_caller]
fn assert_each_parses_back<T>(values: &[T])
where
    T: FromStr<Err: Debug> + ToString + PartialEq + Debug,
{
    for value in values {
        assert_eq!(value.to_string().parse::<T>().unwrap(), *value);
    }
}

#[test]
fn a_rule_id_parses_back_from_its_text() {
    assert_each_parses_back(RuleId::ALL);
    let ids: Vec<String> = RuleId::ALL.iter().map(RuleId::to_string).collect();
    let refusal = "lineup".parse::<RuleId>().unwrap_err();
    assert_eq!(refusal.to_string(), format!("`lineup` is not one of {}", ids.join(", ")));
}

#[test]
fn settings_and_values_parse_back_from_their_text() {
    assert_each_parses_back(Profile::ALL);
    assert_each_parses_back(Rounding::ALL);
    assert_each_parses_back(Ties::ALL);
    assert_each_parses_back(Dialect::ALL);
    assert_each_parses_back(Compare::ALL);
    assert_each_parses_back(&Role::ALL);
    assert_each_parses_back(&[Span::new(1999, 2001).unwrap()]);
    assert_each_parses_back(&[Formation::new(4, 4, 2).unwrap()]);

    assert_eq!(
        "new".parse::<Profile>().unwrap_err().to_string(),
        "`new` is not one of classic, challenge"
    );
    assert_eq!("2-1".parse::<Span>().unwrap_err().rule(), RuleId::LineupSpan);
    assert_eq!("4-4-3".parse::<Formation>().unwrap_err().rule(), RuleId::LineupFormation);
    for text in ["", "G D", "1-2 3-4", "4-4-2 0", "é"] {
        assert!(text.parse::<Role>().is_err(), "{text}");
        assert!(text.parse::<Span>().is_err(), "{text}");
        assert!(text.parse::<Formation>().is_err(), "{text}");
    }
}

#[test]
fn values_display_as_their_text_and_debug_in_a_line_for_each_person() {
    let all = cases(&worked_example());
    assert_eq!(format!("{}\n0\n", all[0]), worked_example());
    assert_eq!(format!("{}\n\n", lineup::select(&all[0]).unwrap()), lineup::output(&all));
    let debug = format!("{:#?}", all[0]);
    assert!(debug.starts_with("Case 4-4-2 [\n    Player(9 PlayerA M 2000-2001 2003-2006),\n"));
    assert_eq!(debug.lines().count(), 24);

    let student = Student::new("Al", "Ash", [5, 4, 3, 2, 1]).unwrap();
    let policy = Policy::default();
    assert_eq!(student.to_string(), "Al Ash 5 4 3 2 1");
    assert_eq!(
        format!("{:#?}", grades::grade(&student, &policy)),
        "Row(Al Ash (3%) (F) 1 2 3 4 5)"
    );
    let finding = &grades::judge_rows(&[student], &[], &policy)[0];
    assert_eq!(finding.to_string(), format!("grades.complete: {}", finding.message));
}

#[test]
fn inputs_serialize_under_the_names_that_answers_use() {
    let case = serde_json::to_value(&cases(&worked_example())[0]).unwrap();
    let player =
        serde_json::json!({ "shirt": 2, "name": "PlayerB", "role": "M", "spans": ["2004-2006"] });
    assert_eq!(case["formation"], "4-4-2");
    assert_eq!(case["squad"][1], player);

    let student = Student::new("Al", "Ash", [5, 4, 3, 2, 1]).unwrap();
    let json = serde_json::to_string(&student).unwrap();
    assert_eq!(json, r#"{"first":"Al","last":"Ash","scores":[5,4,3,2,1]}"#);
}
