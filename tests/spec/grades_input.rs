//! Rosters as people type and export them.

use roster_spec::grades::{self, Student};

fn student(first: &str, last: &str) -> Student {
    Student::new(first, last, [90, 80, 70, 60, 50]).unwrap()
}

#[track_caller]
fn reads(input: &str, first: &str, last: &str, warnings: usize) {
    let parsed = grades::parse(input).unwrap_or_else(|error| panic!("{input:?}: {error}"));
    assert_eq!(
        (parsed.value, parsed.warnings.len()),
        (vec![student(first, last)], warnings),
        "{input:?}"
    );
}

#[test]
fn every_way_to_write_a_student_gives_the_same_one() {
    for line in [
        "\u{feff}Bo Li 90 80 70 60 50",
        "Bo , Li 90 80 70 60 50",
        "Bo\t , Li\t90\t80\t70\t60\t50",
        "Bo Li\t\t90\t80\t70\t60\t50",
        "Bo Li,90,80,70,60,50",
        "Bo ,;Li;90;80;70;60;50",
        r#""Bo ,",Li,90,80,70,60,50"#,
        "Bo Li 90, 80, 70, 60, 50",
        "Bo，Li，90，80，70，60，50",
        ",Bo,Li,90,80,70,60,50,,\n,,,,,,\n\"\";\"\"",
        "Bo;Li;90,0;80,00;70.0;060;50%",
        r#""Bo","Li","90","80.0","70,0"," 60 ","50""#,
        r#""Bo" "Li" "90" "80" "70" "60" "50""#,
        r#""Bo Li",90,80,70,60,50"#,
    ] {
        reads(line, "Bo", "Li", 0);
    }
}

#[test]
fn names_keep_their_words_and_punctuation() {
    for (names, first, last) in [
        ("Jean  Luc\tVan Clef", "Jean Luc", "Van Clef"),
        ("Zoë;山田", "Zoë", "山田"),
        (r#"Al,"Ash, Jr.""#, "Al", "Ash, Jr."),
        (r#""Al ""Ace""",Ash"#, r#"Al "Ace""#, "Ash"),
        (r#"Al "Ace" , O'Neil"#, r#"Al "Ace""#, "O'Neil"),
        ("=1+1 Student2", "=1+1", "Student2"),
        ("First Last", "First", "Last"),
    ] {
        reads(&format!("{names} 90 80 70 60 50"), first, last, 0);
    }
    reads("First,Last,90,80,70,60,50", "First", "Last", 0);
    assert_eq!(grades::parse("First Last 1 2 3 4 5").unwrap().value.len(), 1);
}

#[test]
fn titles_and_a_header_are_passed_over_with_a_warning_each() {
    let header = "First name,Last name,Test 1,Test 2,Test 3,Test 4,Test 5";
    for headings in [
        "Final grades",
        "Final grades,,,,,,",
        "Final Grades 2026",
        "Year 9 Maths, spring term",
        "Exported 2026-01-05 10:30\nPrinted 5/1/26",
        "Last term, first draft",
        header,
        "First Last S1 S2 S3 S4 S5",
        "First Name Last Name Score 1 Score 2 Score 3 Score 4 Score 5",
        "First,Last,1,2,3,4,5",
        "First,Last,1st,2nd,3rd,4th,5th",
        "First,Last,Score,Score,Score,Score,Score",
        "Name,Maths,Art,Music,Latin,Sport",
        "Name,Surname,Quiz 1,Quiz 2,Test 1,Test 2,Final",
        "sep=;\nVorname;Nachname;Note 1;Note 2;Note 3;Note 4;Note 5",
        &format!("Teacher,Ms Ash,,,,,\nBiology Period 3\n{header}"),
    ] {
        reads(&format!("{headings}\nBo,Li,90,80,70,60,50"), "Bo", "Li", headings.lines().count());
    }
    assert_eq!(grades::parse(header).unwrap().value, []);
}

#[test]
fn a_mistyped_student_is_an_error_wherever_it_stands() {
    let good = "Al Ash 1 2 3 4 5";
    for bad in [
        "Bo Li 9O 80 70 60 50",
        "Bo Li O9 80 70 60 50",
        "Bo Li 9O 8O 7O 6O 5O",
        "Bo Li 90/100 80/100 70/100 60/100 50/100",
        "Bo Li 90,5 80 70 60 50",
        "Bo Li 90,5 80 70 60",
        "Bo;Li;90,5;80;70;60",
        "Bo,Li,90,5,80,70,60,50",
        "Bo;Li;9 0;80;70;60",
        "Bo Li 1,000 80 70 60 50",
        "Bo,Li,,80,70,60,50",
        "Bo,Li,90,,80,70,60,50",
        "Bo;Li;90;;80;70;60;50",
        "Bo,Li,90,80,70,60,",
        "Bo\tLi\t90\t\t70\t60\t50",
        "Bo,Li,,,,,",
        "Bo,Li,90,,,,",
        "Bo,Li,abs,abs,abs,abs,abs",
        "Bo Li abs abs abs abs abs",
        "Bo Li 90 abs 80 abs 70",
        "Bo Li 90",
        "Bo Li 90 80",
        "Bo , Li",
        ",Van Clef,90,80,70,60,50",
        "Jean Luc,,90,80,70,60,50",
        r#""Li, Bo",90,80,70,60,50"#,
        "90 80 70 60 50",
        "First,Last,9O,80,70,60,50",
    ] {
        for (input, line) in [
            (bad.to_owned(), 1),
            (format!("{bad}\n{good}"), 1),
            (format!("Title\n{bad}\n{good}"), 2),
            (format!("{good}\n{bad}"), 2),
        ] {
            assert_eq!(grades::parse(&input).map_err(|error| error.line()), Err(line), "{input:?}");
        }
    }
}

#[test]
fn text_that_is_no_roster_is_an_error() {
    for (input, line) in [
        ("Dear all,\nthe grades are attached", 1),
        (&"Title\n".repeat(30), 21),
        ("First,Last,a,b,c,d,e\nBo,Li,A,B,C,D,F", 2),
    ] {
        assert_eq!(grades::parse(input).map_err(|error| error.line()), Err(line), "{input:?}");
    }
}

#[test]
fn a_header_with_the_last_name_first_is_an_error() {
    for header in
        ["Last Name,First Name,Scores", "Surname;Name;A;B;C;D;E", "last_name first_name a b c d e"]
    {
        let error = grades::parse(&format!("{header}\nLi,Bo,90,80,70,60,50")).unwrap_err();
        assert!(
            error.to_string().starts_with("1:1: grades.input: the header puts the last name first")
        );
    }
}
