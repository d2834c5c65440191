//! Lineup input as people type it, and the place and words of each message.

use roster_spec::{Diagnostic, lineup};

use crate::support::{cases, worked_example};

const FIRST: &str = "9 PlayerA M 2000-2001 2003-2006";

/// The error, or the warnings.
fn said(input: &str) -> String {
    match lineup::parse(input) {
        Ok(parsed) => {
            parsed.warnings.iter().map(|warning| format!("warning {warning}\n")).collect()
        }
        Err(error) => format!("{error}\n"),
    }
}

#[test]
fn input_as_people_save_it_gives_the_clean_cases() {
    let clean = worked_example();
    let variants = [
        format!("\u{feff}{clean}"),
        clean
            .replace(" M ", " m ")
            .replace(" G ", " g ")
            .replace(" D ", " d ")
            .replace(" S ", " s "),
        clean.replace("9 PlayerA", "009 PlayerA").replace("\n0\n", "\n 00 \n\n\n"),
        clean.replace('\n', &format!("{}\n", " ".repeat(65_000))),
    ];
    for variant in variants {
        assert_eq!((cases(&variant), said(&variant)), (cases(&clean), String::new()));
    }
}

#[test]
fn names_in_any_script_are_kept_and_counted_in_letters() {
    for name in ["Zoë", "山田太郎山田太郎山田太郎", "O'Neil-Day", "-1", &"e\u{301}".repeat(20)]
    {
        let input = worked_example().replace("PlayerA", name);
        assert_eq!((cases(&input)[0].squad()[0].name(), said(&input)), (name, String::new()));
    }
}

#[test]
fn a_line_may_have_64_kib_and_no_more() {
    let padded = |length: usize| {
        worked_example().replace(FIRST, &(FIRST.to_owned() + &" ".repeat(length - FIRST.len())))
    };
    assert_eq!(said(&padded(65_536)), "");
    assert_eq!(
        said(&padded(65_537)),
        "1:1: lineup.input: the line is too long; expected at most 64 KiB in a line\n"
    );
}

#[test]
fn each_kind_of_line_end_counts_as_one_line() {
    for end in ["\n", "\r\n", "\r"] {
        // Enough lines that some CRLF is split between two reads.
        let input = [" ", &end.repeat(70_000), "x"].concat();
        assert_eq!(lineup::parse(&input).unwrap_err().line(), 70_001);
    }
}

#[test]
fn three_warnings_of_each_kind_are_kept() {
    let input =
        worked_example().replace("Player", "PlayerOfTwentyLetters").replace("4-4-2", "5-5-0");
    let lines: Vec<usize> =
        lineup::parse(&input).unwrap().warnings.iter().map(Diagnostic::line).collect();
    assert_eq!(lines, [1, 2, 3, 23]);
}

#[test]
fn what_follows_the_closing_zero_is_not_read() {
    for rest in ["4-4-2", "\0"] {
        let input = worked_example() + rest;
        assert_eq!((cases(&input).len(), said(&input).lines().count()), (1, 1));
    }
}
