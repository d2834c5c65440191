//! Checking a Rust function inside `cargo test`.

use roster_spec::RuleId::*;
use roster_spec::check::{Check, Report, Status};
use roster_spec::grades::Claim;
use roster_spec::grades::{self, Dialect, Policy, Rounding, Student};
use roster_spec::lineup::{self, Case};

use crate::support::by_hand::claim_in_a_tie;
use crate::support::{cases, class, policy, rules};

fn check() -> Check {
    Check::new().cases(50)
}

fn shirts(case: &Case) -> Option<Vec<u32>> {
    lineup::select(case).map(|eleven| eleven.shirts())
}

fn claims(class: &[Student], policy: &Policy) -> Vec<Claim> {
    grades::rank(class, policy).into_iter().map(Claim::from).collect()
}

/// What the report says that the function does instead.
fn advice(report: &Report) -> String {
    format!("{}\n", report.observed().unwrap().message)
}

#[test]
fn right_functions_pass_typed_and_as_text() {
    check().lineup(shirts).assert_pass();
    assert_eq!(check().lineup(shirts).cases(), check().cases(0).lineup(shirts).cases() + 50);
    check().lineup_text(|input| lineup::output(&cases(input))).assert_pass();
    for policy in ["classic", "challenge"].map(policy) {
        check().grades(&policy, |class| claims(class, &policy)).assert_pass();
        check().grades_text(&policy, |input| grades::output(&class(input), &policy)).assert_pass();
    }
}

#[test]
fn the_panic_message_is_the_shrunk_report() {
    let report = check().lineup(|case| {
        let mut eleven = shirts(case)?;
        eleven.swap(9, 10);
        Some(eleven)
    });
    let panic = std::panic::catch_unwind(|| report.assert_pass()).unwrap_err();
    insta::assert_snapshot!("report", panic.downcast_ref::<String>().unwrap());
}

#[test]
fn a_panic_is_a_finding_with_its_message_and_a_shrunk_input() {
    let classic = policy("classic");
    let report = check().grades(&classic, |class| {
        assert!(class.iter().all(|student| student.total() != 377), "no band for 377");
        claims(class, &classic)
    });
    let [finding] = report.findings() else { panic!("{report}") };
    assert_eq!((finding.rule, &*finding.input), (RunExit, "Al Ash 75 75 75 76 76\n"));
    assert!(
        finding.message.contains("in_process.rs") && finding.message.ends_with("no band for 377"),
        "{report}"
    );
}

#[test]
fn shirts_that_nobody_wears_or_none_at_all_break_complete() {
    for eleven in [vec![], vec![1000; 11]] {
        assert_eq!(rules(check().lineup(|_| Some(eleven.clone())).findings()), [LineupComplete]);
    }
}

#[test]
fn the_seed_decides_the_inputs_and_the_dialect_their_form() {
    let sent = |check: Check, profile| {
        let (mut all, policy) = (String::new(), policy(profile));
        let solve = |input: &str| {
            all += input;
            grades::output(&class(input), &policy)
        };
        check.grades_text(&policy, solve).assert_pass();
        all
    };
    assert_eq!(sent(check(), "classic"), sent(check().seed(0), "classic"));
    assert_ne!(sent(check(), "classic"), sent(check().seed(1), "classic"));
    assert!(
        sent(check().dialect(Dialect::Plain), "challenge")
            .lines()
            .all(|line| line.split(' ').count() == 7)
    );
    assert!(
        sent(check(), "challenge")
            .lines()
            .all(|line| line.contains(" , ") && !line.split(' ').any(|word| word == "0"))
    );
}

#[test]
fn a_function_gets_classes_of_the_size_that_is_set_and_still_every_total() {
    let classic = policy("classic");
    let mut totals = std::collections::HashSet::new();
    let report = check().size(2..=30).grades(&classic, |class| {
        assert!((2..=30).contains(&class.len()));
        totals.extend(class.iter().map(Student::total));
        claims(class, &classic)
    });
    report.assert_pass();
    assert_eq!(totals.len(), 501);
}

#[test]
fn a_panic_that_moves_to_an_earlier_squad_while_it_is_shrunk_is_still_reported() {
    // The first panic is at a second squad. From then on, any squad with simplified names panics too.
    let mut calls = 0;
    let mut culprit = None;
    let report = check().size(2..=2).lineup(|case| {
        calls += 1;
        if calls == 20 {
            culprit = Some(case.clone());
        }
        assert!(culprit.as_ref() != Some(case));
        assert!(culprit.is_none() || case.squad().iter().all(|player| player.name() != "Abe"));
        shirts(case)
    });
    assert_eq!(rules(report.findings()), [RunExit]);
}

#[test]
#[should_panic(expected = "the range 0..=0 has no size from 1 to 1000")]
fn a_size_that_holds_nobody_is_refused() {
    let _ = check().size(0..=0);
}

#[test]
fn even_with_no_generated_cases_every_total_and_formation_is_sent() {
    let (mut totals, mut formations) =
        (std::collections::HashSet::new(), std::collections::HashSet::new());
    let classic = policy("classic");
    let rank = |class: &[Student]| {
        totals.extend(class.iter().map(Student::total));
        claims(class, &classic)
    };
    check().cases(0).grades(&classic, rank).assert_pass();
    let select = |case: &Case| shirts(case).inspect(|_| _ = formations.insert(case.formation()));
    check().cases(0).lineup(select).assert_pass();
    assert_eq!((totals.len(), formations.len()), (501, 36));
}

#[test]
fn the_report_says_what_a_grades_function_does_instead() {
    let (classic, mut own) = (policy("classic"), policy("challenge"));
    let challenge = own.clone();
    (own.rounding, own.scale) = (Rounding::Ceil, "A*=95,Pass=40,U=0".parse().unwrap());
    let changed = |change: fn(&mut Claim, u16)| {
        let changed = |row: grades::Row| {
            let mut claim = Claim::from(row);
            change(&mut claim, row.student().total());
            claim
        };
        check().grades(&challenge, |class| {
            grades::rank(class, &challenge).into_iter().map(changed).collect()
        })
    };
    let exact = |student: &Student| {
        let scores = student.scores().map(|score| score.to_string()).join(" ");
        let average = f64::from(student.total()) / 5.0;
        format!("{} {} {average}% F {scores}\n", student.first(), student.last())
    };
    let reports = [
        check().grades(&classic, |class| claims(class, &challenge)),
        check().grades(&classic, |class| claims(class, &own)),
        // It holds 30 students and loses the last of them.
        check().grades(&challenge, |class| {
            claims(&class[..class.len().min(30).saturating_sub(1)], &classic)
        }),
        changed(|claim, total| claim.letter += if total >= 498 { "-" } else { "" }),
        changed(|claim, total| claim.percent += u8::from(total == 252)),
        check().grades_text(&challenge, |input| class(input).iter().map(exact).collect()),
    ];
    insta::assert_snapshot!("instead", reports.iter().map(advice).collect::<Vec<_>>().join("\n"));
    check().grades(&own, |class| claims(class, &own)).assert_pass();
}

#[test]
fn the_function_runs_on_the_tests_own_thread() {
    thread_local!(static IS_BROKEN: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    IS_BROKEN.set(true);
    let shared = std::rc::Rc::new(());
    let report = check().lineup(move |case| {
        shirts(case).filter(|_| !IS_BROKEN.get() || std::rc::Rc::strong_count(&shared) > 1)
    });
    assert_eq!(rules(report.findings()), [LineupImpossible]);
    assert!(!report.to_string().contains("roster-spec"));
}

#[test]
fn typed_rows_get_no_lenient_reading() {
    let classic = policy("classic");
    let changes: [(fn(&mut Claim), _); 4] = [
        (|row| std::mem::swap(&mut row.first, &mut row.last), GradesComplete),
        (|row| row.first.push(','), GradesComplete),
        (|row| row.letter = format!("Some({:?})", row.letter), GradesLetter),
        (|row| row.letter = format!("{:2}", row.letter), GradesLetter),
    ];
    for (change, rule) in changes {
        let report = check().grades(&classic, |class| {
            let mut rows = claims(class, &classic);
            rows.iter_mut().for_each(change);
            rows
        });
        assert_eq!(rules(report.findings()), [rule], "{report}");
    }
}

#[test]
fn only_what_was_answered_is_counted_or_kept() {
    let classic = policy("classic");
    let with = |report: &Report, wanted| {
        let rules = report.rules().iter().filter(|(_, status)| *status == wanted);
        rules.map(|(rule, _)| *rule).collect::<Vec<_>>()
    };
    let silent = check().grades_text(&classic, |_| String::new());
    assert_eq!((silent.cases(), with(&silent, Status::Kept)), (0, vec![RunExit]));

    let first_only =
        check().grades(&classic, |class| claims(&class[..class.len().min(1)], &classic));
    assert_eq!(with(&first_only, Status::NotJudged), [GradesRank, GradesRankTie]);
    assert!(!first_only.to_string().contains("every total"));

    let right = check().lineup(shirts);
    assert_eq!(with(&right, Status::Kept).len(), right.rules().len());

    let never = check().lineup(|_| None);
    assert_eq!(with(&never, Status::Kept), [LineupComplete, RunExit]);

    // One-letter names are in other runs than the one with every total.
    let fussy = check().grades(&classic, |class| {
        assert!(class.iter().all(|student| student.first().len() > 1));
        claims(class, &classic)
    });
    assert!(fussy.to_string().contains("every total") && fussy.cases() > 1501, "{fussy}");
}

#[test]
fn text_that_is_not_judged_is_shown_on_a_pass() {
    let classic = policy("classic");
    let report = check().grades_text(&classic, |input| {
        format!("Final grades\n-----\n{}Bye\n", grades::output(&class(input), &classic))
    });
    report.assert_pass();
    assert_eq!(report.passed_over(), ["Final grades", "Bye"]);
    assert!(report.to_string().ends_with("  output, not judged:\n    Final grades\n    Bye\n"));
}

#[test]
fn a_policy_is_offered_only_after_the_function_has_passed_under_it() {
    let classic = policy("classic");
    for own in ["classic", "challenge"].map(policy) {
        let report = check().grades(&classic, |class| {
            let mut rows = claims(class, &own);
            rows.iter_mut().skip(700).for_each(|row| row.letter = "E".into());
            rows
        });
        let advice = advice(&report);
        assert!(advice.contains("No scale fits") && !advice.contains("policy."), "{advice}");
        assert_eq!(report.observed().unwrap().scale, None);
    }
}

#[test]
fn a_miscounted_record_and_a_wrong_tie_are_two_findings() {
    let report = check().lineup(|case| {
        let mut eleven = lineup::select(case)?.players().to_vec();
        let captain = eleven
            .iter()
            .min_by_key(|one| {
                (
                    std::cmp::Reverse(one.spans()[0].last() - one.spans()[0].first()),
                    claim_in_a_tie(one.shirt()),
                )
            })?
            .shirt();
        eleven.sort_by_key(|one| (one.shirt() != captain, one.role(), one.shirt()));
        Some(eleven.iter().map(|one| one.shirt()).collect())
    });
    assert_eq!(rules(report.findings()), [LineupRecord, LineupCaptainTie]);
}

#[test]
fn letters_that_depend_on_the_class_fit_no_scale() {
    let classic = policy("classic");
    let on_a_curve = check().grades(&classic, |class| {
        let mut rows = claims(class, &classic);
        rows.iter_mut()
            .zip(0..)
            .for_each(|(row, at)| row.letter = ["A", "B?", "C"][3 * at / class.len()].into());
        rows
    });
    let advice = advice(&on_a_curve);
    assert!(advice.contains("No scale fits"), "{advice}");
}

#[test]
fn a_report_shows_how_its_rows_were_read() {
    let challenge = policy("challenge");
    let report = check().grades_text(&challenge, |input| grades::output(&class(input), &challenge));
    let layout = "LAST, FIRST (PERCENT%) (LETTER): SCORES";
    assert!(report.to_string().contains(&format!("\nRows read as: {layout}\n")), "{report}");
    assert_eq!(serde_json::to_value(&report).unwrap()["layout"], layout);
}
