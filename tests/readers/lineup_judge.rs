//! How the lineup judge reads an output, and what it says.

use roster_spec::Compare::{self, *};
use roster_spec::lineup;

use crate::support::{cases, messages, worked_example};

const IMPOSSIBLE: &str = "IMPOSSIBLE TO ARRANGE\n\n";

/// The worked example once for each formation. It cannot play 7-2-1.
fn input(formations: &[&str]) -> String {
    formations
        .iter()
        .map(|formation| worked_example().replace("4-4-2\n0", formation))
        .collect::<String>()
        + "0\n"
}

fn right(formations: &[&str]) -> String {
    lineup::output(&cases(&input(formations)))
}

/// Shirts 7 and 15 change places, which breaks the captaincy and the order.
fn wrong_captain() -> String {
    right(&["4-4-2"]).replace("7 PlayerM S\n15 PlayerP G", "15 PlayerP G\n7 PlayerM S")
}

#[track_caller]
fn judged(formations: &[&str], output: &str, compare: Compare, expected: &[&str]) {
    assert_eq!(messages(&lineup::judge(&cases(&input(formations)), output, compare)), expected);
}

#[test]
fn lines_forgives_what_only_exact_counts() {
    let both = ["4-4-2", "7-2-1"];
    let output = right(&both);
    for (changed, message) in [
        (
            format!("\u{feff}{output}"),
            r"case 1: the output has `\u{feff}7 PlayerM S\n` where the layout has `7 PlayerM S\n`",
        ),
        (
            output.replace('\n', "\r\n"),
            r"case 1: the output has `7 PlayerM S\r\n` where the layout has `7 PlayerM S\n`",
        ),
        (
            output.replace("G\n", "G \n"),
            r"case 1: the output has `15 PlayerP G \n` where the layout has `15 PlayerP G\n`",
        ),
        (output.clone() + "\n", "case 2: the output has an empty line to spare"),
        (output.trim_end().to_owned() + "\n", "case 2: the output lacks an empty line"),
    ] {
        judged(&both, &changed, Lines, &[]);
        judged(&both, &changed, Exact, &[&format!("lineup.layout: {message}")]);
    }
}

#[test]
fn values_forgives_what_lines_counts() {
    for (formation, output, message) in [
        (
            "7-2-1",
            "Impossible  to arrange",
            "`Impossible  to arrange` where the layout has `IMPOSSIBLE TO ARRANGE`",
        ),
        (
            "7-2-1",
            "\nIMPOSSIBLE TO ARRANGE",
            "an empty line where the layout has `IMPOSSIBLE TO ARRANGE`",
        ),
        (
            "4-4-2",
            &right(&["4-4-2"]).replace("7 ", "07 "),
            "`07 PlayerM S` where the layout has `7 PlayerM S`",
        ),
    ] {
        judged(&[formation], output, Values, &[]);
        judged(&[formation], output, Lines, &[&format!("lineup.layout: the output has {message}")]);
    }
}

#[test]
fn no_cases_have_no_output() {
    judged(&[], "\n", Lines, &[]);
    judged(&[], "\n", Exact, &["lineup.layout: the output has an empty line to spare"]);
    judged(
        &[],
        "0\n",
        Values,
        &["lineup.complete: the input has 0 cases and the output has more answers than that"],
    );
}

#[test]
fn a_row_that_is_no_member_breaks_only_complete() {
    for (row, message) in [
        ("PlayerP 15 G", "`PlayerP 15 G` cannot be read as `shirt name role`"),
        ("15 PlayerP G 6", "`15 PlayerP G 6` cannot be read as `shirt name role`"),
        ("16 PlayerP G", "`16 PlayerP G` is listed, but nobody in the squad wears shirt 16"),
        ("15 PlayerP D", "`15 PlayerP D` is listed, but the squad has `15 PlayerP G`"),
        ("15 PlayerQ G", "`15 PlayerQ G` is listed, but the squad has `15 PlayerP G`"),
    ] {
        judged(
            &["4-4-2"],
            &wrong_captain().replace("15 PlayerP G", row),
            Exact,
            &[&format!("lineup.complete: {message}")],
        );
    }
    judged(
        &["7-2-1"],
        "no way\n",
        Exact,
        &["lineup.complete: `no way` cannot be read as `shirt name role`"],
    );
    let begun = "lineup.impossible: 7-2-1 needs 7 defenders and the squad has 6, but the program lists players";
    judged(&["7-2-1"], "15 PlayerP G\n0 (null) D\n", Exact, &[begun]);
}

#[test]
fn answers_are_attributed_until_alignment_is_lost() {
    let captain = "lineup.captain: case 2: shirt 7 has 7 years and shirt 15 has 6, so shirt 7 is captain; the program chose shirt 15";
    let order = "lineup.order: case 2: shirt 1 (defender) belongs above shirt 7 (striker); the program lists them the other way round";
    let three = ["7-2-1", "4-4-2", "4-4-2"];
    let two_answers = IMPOSSIBLE.to_owned() + &wrong_captain();
    let too_few = "lineup.complete: the input has 3 cases and the output has 2 answers";
    judged(&three, &two_answers, Lines, &[captain, order, too_few]);
    // The first answer may be the second case's, so nothing is said of it or of what follows.
    judged(&["4-4-2", "7-2-1", "4-4-2"], &two_answers, Lines, &[too_few]);
    judged(
        &three,
        &format!("oops\n\n{}", wrong_captain()),
        Lines,
        &[&format!("{too_few}; `oops` cannot be read as `shirt name role`")],
    );
    // The last answer that fits may be part of one that is too long.
    let too_many =
        "lineup.complete: the input has 2 cases and the output has more answers than that";
    judged(&three[..2], &(two_answers.clone() + &wrong_captain()), Lines, &[too_many]);
    let too_many =
        "lineup.complete: the input has 3 cases and the output has more answers than that";
    judged(&three, &(two_answers + &wrong_captain().repeat(2)), Lines, &[captain, order, too_many]);
    // An empty line keeps the alignment after a short answer.
    let short = "lineup.complete: case 1: the lineup has 1 player, not 11: shirt 9, `PlayerA`, is missing; shirt 2, `PlayerB`, is missing; shirt 10, `PlayerC`, is missing";
    judged(
        &three[1..],
        &format!("7 PlayerM S\n\n{}", wrong_captain()),
        Lines,
        &[captain, order, short],
    );
}

#[test]
fn rows_with_no_empty_line_are_one_answer_unless_they_divide_into_elevens() {
    let eleven = right(&["4-4-2"]).replace("\n\n", "\n");
    judged(&["4-4-2"; 3], &eleven.repeat(3), Values, &[]);
    let output = eleven.repeat(2) + "7 PlayerM S\n\n" + IMPOSSIBLE;
    judged(
        &["4-4-2", "7-2-1"],
        &output,
        Values,
        &["lineup.complete: case 1: shirt 7 is listed twice"],
    );
}

#[test]
fn a_finding_holds_the_first_case_concerned_and_the_next_for_layout() {
    let formations = ["7-2-1", "4-4-2", "7-2-1", "4-4-2"];
    let output =
        [IMPOSSIBLE, &wrong_captain(), "IMPOSSIBLE TO ARRANGE\n", &wrong_captain()].concat();
    let findings = lineup::judge(&cases(&input(&formations)), &output, Lines);
    let shown: Vec<_> = findings
        .into_iter()
        .map(|finding| (finding.input, finding.expected, finding.actual))
        .collect();
    let one = (input(&["4-4-2"]), right(&["4-4-2"]), wrong_captain());
    let two = (
        input(&formations[2..]),
        right(&formations[2..]),
        format!("IMPOSSIBLE TO ARRANGE\n{}", wrong_captain()),
    );
    assert_eq!(shown, [one.clone(), one, two]);
}

#[test]
fn another_formation_breaks_the_pick() {
    judged(
        &["4-4-2"],
        &right(&["3-5-2"]),
        Exact,
        &["lineup.pick: 4-4-2 plays 4 defenders; the program picked 3"],
    );
}
