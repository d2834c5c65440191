//! What the constructors take and refuse.

use roster_spec::grades::{self, Dialect, Policy, Profile, Scale, Student};
use roster_spec::lineup::{self, Case, Formation, Player, Role, Span};
use roster_spec::{Invalid, RuleId};

use crate::support::{cases, policy, worked_example};

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T, Invalid>, message: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.to_string(), message);
    assert!(message.starts_with(error.rule().as_str()));
}

#[test]
fn a_player_needs_a_shirt_one_printable_word_and_a_span() {
    let player = |shirt, name, spans| {
        Player::new(shirt, name, Role::Striker, vec![Span::new(1, 1).unwrap(); spans])
    };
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
    let with = |squad: &[&[Player]]| Case::new(squad.concat(), case.formation());
    refused(
        with(&[&case.squad()[..1]]),
        "lineup.squad: the squad has 1 player; expected 22 players",
    );
    refused(
        with(&[case.squad(), &case.squad()[..1]]),
        "lineup.squad: the squad has 23 players; expected 22 players",
    );
    refused(
        with(&[&case.squad()[..21], &case.squad()[..1]]),
        "lineup.squad: `PlayerA` already wears shirt 9; expected a different shirt for each player",
    );
    assert_eq!(Formation::new(usize::MAX, 10, 1).unwrap_err().rule(), RuleId::LineupFormation);
}

#[test]
fn the_longest_possible_records_do_not_overflow() {
    let all = cases(
        &worked_example().replace("2 PlayerB M 2004-2006", "2 PlayerB M 0-4294967295 0-4294967295"),
    );
    let captain = lineup::select(&all[0]).unwrap().captain();
    assert_eq!((captain.shirt(), captain.record()), (2, 1 << 33));
    assert_eq!(lineup::judge(&all, &lineup::output(&all), roster_spec::Compare::Exact), []);
}

#[test]
fn a_student_needs_two_names_and_scores_up_to_100() {
    let no_name = |name: &str| {
        format!(
            "grades.input: `{name}` is not a name; expected a first and a last name, neither of them a number"
        )
    };
    refused(Student::new(" ", "Ash", [0; 5]), &no_name(""));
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
fn a_scale_falls_to_zero_with_different_letters() {
    let read = |list: &str| {
        list.parse::<Scale>().map_or_else(|error| error.to_string(), |scale| scale.to_string())
    };
    assert_eq!(read(" A* = 100, Très=1 ,Abcdefghijklmnop=0"), "A*=100,Très=1,Abcdefghijklmnop=0");
    assert_eq!(read(""), "the band `` is not LETTER=MINIMUM, as in A=90,B=80,F=0");
    assert_eq!(read("A=101,F=0"), "the band `A=101` needs a whole minimum from 0 to 100");
    assert_eq!(read("A=89.5,F=0"), "the band `A=89.5` needs a whole minimum from 0 to 100");
    for letter in ["", "+", "1", "A B", "Abcdefghijklmnopq"] {
        let why = "needs a letter such as B, B+ or Pass, of at most 16 characters";
        assert_eq!(read(&format!("{letter}=0")), format!("the band `{letter}=0` {why}"));
    }
    assert_eq!(read("A=90,A=0"), "the band `A=0` repeats a letter");
    for low in ["B=90", "B=91"] {
        let why = "is not below the one before it; list bands from the highest down";
        assert_eq!(read(&format!("A=90,{low},F=0")), format!("the band `{low}` {why}"));
    }
    assert_eq!(read("A=90,F=1"), "the last band must start at 0, as in F=0");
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

#[test]
fn a_rule_id_parses_back_from_its_text() {
    for &rule in RuleId::ALL {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    let refusal = "lineup".parse::<RuleId>().unwrap_err().to_string();
    assert_eq!(
        refusal,
        format!(
            "`lineup` is not one of {}",
            Vec::from_iter(RuleId::ALL.iter().map(|it| it.as_str())).join(", ")
        )
    );
}

#[test]
fn settings_and_values_parse_back_from_their_text() {
    fn back<T: std::str::FromStr<Err: std::fmt::Debug> + ToString + PartialEq>(all: &[T]) -> bool {
        all.iter().all(|value| value.to_string().parse::<T>().unwrap() == *value)
    }
    assert!(back(Profile::ALL) && back(grades::Rounding::ALL) && back(grades::Ties::ALL));
    assert!(back(Dialect::ALL) && back(roster_spec::Compare::ALL) && back(&Role::ALL));
    assert!(back(&[Span::new(1999, 2001).unwrap()]) && back(&[Formation::new(4, 4, 2).unwrap()]));
    assert_eq!(
        "new".parse::<Profile>().unwrap_err().to_string(),
        "`new` is not one of classic, challenge"
    );
    assert_eq!("2-1".parse::<Span>().unwrap_err().rule(), RuleId::LineupSpan);
    assert_eq!("4-4-3".parse::<Formation>().unwrap_err().rule(), RuleId::LineupFormation);
    for text in ["", "G D", "1-2 3-4", "4-4-2 0", "é"] {
        assert!(
            text.parse::<Role>().is_err()
                && text.parse::<Span>().is_err()
                && text.parse::<Formation>().is_err()
        );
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

    let (student, policy) =
        (Student::new("Al", "Ash", [5, 4, 3, 2, 1]).unwrap(), Policy::default());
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
    assert_eq!((&case["formation"], &case["squad"][1]), (&"4-4-2".into(), &player));
    let student =
        serde_json::to_string(&Student::new("Al", "Ash", [5, 4, 3, 2, 1]).unwrap()).unwrap();
    assert_eq!(student, r#"{"first":"Al","last":"Ash","scores":[5,4,3,2,1]}"#);
}
