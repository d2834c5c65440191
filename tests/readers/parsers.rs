//! What the parsers take, what they refuse, and that nothing makes them or the judges panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use roster_spec::RuleId::{self, GradesScore, LineupFormation, LineupSpan, LineupSquad};
use roster_spec::grades::{self, Dialect, Student};
use roster_spec::lineup::strategy::cases;
use roster_spec::lineup::{self, Case};
use roster_spec::{Compare, Diagnostic};

use crate::support::graded_classes;

/// Text that is mostly made of what the parsers look for.
const NOISE: &str =
    "([0-9]{1,11}|[-–,;\"%.+=: \t\n\r\u{a0}\u{feff}\u{1b}\\[\0]|[GDMSAé漢]|First|Last|\\PC){0,12}";

fn blanks() -> impl Strategy<Value = String> {
    "[ \u{a0}\u{3000}]{1,3}"
}

fn line_ends() -> impl Strategy<Value = String> {
    "[ \t]?(\n|\r\n|\r){1,2} ?"
}

/// The rule that a case breaks once one of its lines is changed.
fn refusal(case: &Case, line: usize, change: impl Fn(&str) -> String) -> Option<(RuleId, usize)> {
    let mut lines: Vec<String> =
        lineup::input(std::slice::from_ref(case)).lines().map(String::from).collect();
    lines[line] = change(&lines[line]);
    lineup::parse(&lines.join("\n")).err().map(|error| (error.rule(), error.line() - 1))
}

/// An error points into the text that it is about.
fn is_inside(error: &Diagnostic, text: &str) -> bool {
    error.line() <= text.split(['\n', '\r']).count() + 1
        && error.column() <= text.chars().count() + 1
}

/// The cases of an input, and the line and the rule of each message. An error leaves no cases.
fn outcome(input: &str) -> (Option<Vec<Case>>, Vec<(usize, RuleId)>) {
    let (cases, messages) = match lineup::parse(input) {
        Ok(parsed) => (Some(parsed.value), parsed.warnings),
        Err(error) => (None, vec![error]),
    };
    (cases, messages.iter().map(|message| (message.line(), message.rule())).collect())
}

fn spliced(text: &str, at: Index, noise: &str) -> String {
    let (before, after) = text.split_at(at.index(text.len() + 1));
    [before, noise, after].concat()
}

proptest! {
    #![proptest_config(crate::support::config())]

    /// `lineup.input`, `lineup.limits`
    #[test]
    fn cases_parse_back_from_their_input_with_no_warning(
        all in prop::collection::vec(cases(), 0..3),
    ) {
        let parsed = lineup::parse(&lineup::input(&all)).unwrap();
        prop_assert_eq!((parsed.value, parsed.warnings), (all, vec![]));
    }

    /// `grades.input`
    #[test]
    fn a_class_parses_back_from_its_input_with_no_warning(
        (_, class) in graded_classes(),
        dialect in select(Dialect::ALL),
    ) {
        let parsed = grades::parse(&grades::input(&class, dialect)).unwrap();
        prop_assert_eq!((parsed.value, parsed.warnings), (class, vec![]));
    }

    /// `grades.input`, `grades.complete`
    #[test]
    fn any_valid_name_parses_back_and_is_found_by_the_judge(
        names in ["[-a-cA-C19é漢'\" ,;.%=]{1,6}"; 2],
        (policy, _) in graded_classes(),
        dialect in select(Dialect::ALL),
    ) {
        let class = Vec::from_iter(Student::new(&names[0], &names[1], [50, 60, 70, 80, 90]).ok());
        prop_assert_eq!(&grades::parse(&grades::input(&class, dialect)).unwrap().value, &class);
        prop_assert_eq!(
            grades::judge(&class, &grades::output(&class, &policy), &policy, Compare::Exact),
            []
        );
    }

    /// `lineup.input`
    #[test]
    fn harmless_respacing_changes_no_case(
        case in cases(),
        blank in prop_oneof![blanks(), "\t+"],
        end in line_ends(),
        dash in " ?[-–—−] ?",
    ) {
        let input = lineup::input(std::slice::from_ref(&case))
            .replace(' ', &blank)
            .replace('-', &dash)
            .replace('\n', &end);
        let parsed = lineup::parse(input.trim_end()).unwrap();
        prop_assert_eq!((parsed.value, parsed.warnings), (vec![case], vec![]));
    }

    /// `lineup.input`, `lineup.limits`: a tab at the end of a line keeps it from the fast path.
    #[test]
    fn the_fast_path_for_plain_lines_agrees_with_the_full_parser(
        case in cases(),
        edits in prop::collection::vec((any::<Index>(), 0..2_usize, "[-0-9/: !~\u{7f}\u{1f}éGa]?"), 1..4),
    ) {
        let mut input = lineup::input(&[case]);
        for (at, removed, put) in edits {
            let at = input.floor_char_boundary(at.index(input.len() - 1));
            input.replace_range(at..input.ceil_char_boundary(at + removed), &put);
        }
        prop_assert_eq!(outcome(&input), outcome(&input.replace('\n', "\t\n")));
        prop_assert_eq!(outcome(&input), outcome(&input.replace('\n', " \n")));
        prop_assert_eq!(outcome(&input), outcome(&input.replace('\n', "\r\n")));
    }

    /// `grades.input`
    #[test]
    fn harmless_respacing_changes_no_class(
        (_, class) in graded_classes(),
        gap in prop_oneof![blanks(), "\t+", " ?[,;] ?"],
        end in line_ends(),
    ) {
        let input = grades::input(&class, Dialect::Plain).replace(' ', &gap).replace('\n', &end);
        let parsed = grades::parse(input.trim_end()).unwrap();
        prop_assert_eq!((parsed.value, parsed.warnings), (class, vec![]));
    }

    /// `lineup.squad`
    #[test]
    fn a_lost_or_repeated_player_is_refused(case in cases(), line in 0..22_usize) {
        prop_assert_eq!(refusal(&case, line, |_| String::new()), Some((LineupSquad, 22)));
        prop_assert_eq!(
            refusal(&case, line, |text| format!("{text}\n{text}")),
            Some((LineupSquad, line + 1))
        );
    }

    /// `lineup.span`
    #[test]
    fn a_backward_span_is_refused(
        case in cases(),
        line in 0..22_usize,
        last in 0..9999,
        by in 1..9999,
    ) {
        prop_assert_eq!(
            refusal(&case, line, |text| format!("{text} {}-{last}", last + by)),
            Some((LineupSpan, line))
        );
    }

    /// `lineup.formation`
    #[test]
    fn a_formation_is_taken_exactly_when_it_adds_up_to_ten(
        case in cases(),
        [d, m, s] in [0..8, 0..8, 0..8],
    ) {
        prop_assert_eq!(
            refusal(&case, 22, |_| format!("{d}-{m}-{s}")),
            (d + m + s != 10).then_some((LineupFormation, 22))
        );
    }

    /// `grades.score`
    #[test]
    fn a_score_is_taken_exactly_from_0_to_100(
        score in prop_oneof![-3..3_i64, 97..103_i64, 250..360_i64, any::<i64>()],
        at in 0..5_usize,
    ) {
        let mut scores = [50; 5];
        scores[at] = score;
        let refusal =
            grades::parse(&format!("Al Ash {}", scores.map(|score| score.to_string()).join(" ")))
                .err();
        prop_assert_eq!(
            refusal.map(|error| error.rule()),
            (!(0..=100).contains(&score)).then_some(GradesScore)
        );
    }

    /// `lineup.input`, `grades.input`
    #[test]
    fn arbitrary_bytes_never_panic_a_parser(
        bytes in prop::collection::vec(any::<u8>(), 0..200),
        noise in NOISE,
    ) {
        for text in [&*String::from_utf8_lossy(&bytes), &noise] {
            prop_assert!(lineup::parse(text).err().is_none_or(|error| is_inside(&error, text)));
            prop_assert!(grades::parse(text).err().is_none_or(|error| is_inside(&error, text)));
        }
    }

    /// `lineup.input`, `lineup.complete`
    #[test]
    fn noise_in_a_case_or_its_answer_never_panics(
        case in cases(),
        at in any::<Index>(),
        noise in NOISE,
        compare in select(Compare::ALL),
    ) {
        let case = [case];
        let input = spliced(&lineup::input(&case), at, &noise);
        prop_assert!(lineup::parse(&input).err().is_none_or(|error| is_inside(&error, &input)));
        for finding in lineup::judge(&case, &spliced(&lineup::output(&case), at, &noise), compare) {
            prop_assert_eq!(
                lineup::output(&lineup::parse(&finding.input).unwrap().value),
                finding.expected
            );
        }
    }

    /// `grades.input`, `grades.complete`
    #[test]
    fn noise_in_a_class_or_its_report_never_panics(
        (policy, class) in graded_classes(),
        at in any::<Index>(),
        noise in NOISE,
        compare in select(Compare::ALL),
    ) {
        let input = spliced(&grades::input(&class[..2], Dialect::Comma), at, &noise);
        prop_assert!(grades::parse(&input).err().is_none_or(|error| is_inside(&error, &input)));
        for finding in grades::judge(
            &class,
            &spliced(&grades::output(&class, &policy), at, &noise),
            &policy,
            compare,
        ) {
            prop_assert_eq!(
                grades::output(&grades::parse(&finding.input).unwrap().value, &policy),
                finding.expected
            );
        }
    }
}
