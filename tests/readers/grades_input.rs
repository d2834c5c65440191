//! Rosters as people type and export them.

use roster_spec::RuleId;
use roster_spec::grades::{self, Student};

const HEADER: &str = "Name,Q1,Q2,Q3,Q4,Q5";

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
        "Bo;Li;90,0;80,00;7.00E+01;060;50%",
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
        (r#"A" , "é ;x""#, r#"A""#, "é ;x"),
        ("=1+1 Student2", "=1+1", "Student2"),
        ("First Last", "First", "Last"),
    ] {
        reads(&format!("{names} 90 80 70 60 50"), first, last, 0);
    }
    reads("First1,Last1,90,80,70,60,50", "First1", "Last1", 0);
    reads("Biology\nMax Marks 90 80 70 60 50", "Max", "Marks", 1);
    reads("Name,,A,B,C,D,E\nGiven,Last,90,80,70,60,50", "Given", "Last", 1);
    reads("Nimi,Patel,90,80,70,60,50", "Nimi", "Patel", 0);
    reads("Nimi,Nome,90,80,70,60,50", "Nimi", "Nome", 0);
    reads("Given Last,90,80,70,60,50", "Given", "Last", 0);
    reads("First,Last,A,B,C,D,E\nFirst,Last,90,80,70,60,50", "First", "Last", 1);
    reads("First Last A B C D E\nGiven,Last,90,80,70,60,50", "Given", "Last", 1);
    reads(",A,B,C,D,E\n\"Last, Given\",90,80,70,60,50", "Given", "Last", 1);
    for input in ["First Last 1 2 3 4 5", "\nFirst Last 1 2 3 4 5"] {
        assert_eq!(grades::parse(input).unwrap().value.len(), 1);
    }
}

#[test]
fn captions_and_a_header_are_ignored_with_a_warning_each() {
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
        "First,Last,6,7,8,9,10",
        "Student,,Essay,Lab,Talk,Quiz,Exam\nFirst,Last,6,7,8,9,10",
        "First,Last,10,20,30,40,50",
        "Name,Surname,1a,1b,2,Essay,3",
        "Student Name   Quiz   Mid Term   Lab   Essay   Final",
        "First,Last,1st,2nd,3rd,4th,5th",
        "First,Last,Score,Score,Score,Score,Score",
        "First Name,Last Name",
        "Name,,Q1,Q2,Q3,Q4,Q5",
        "Name,Name,Q1,Q2,Q3,Q4,Q5",
        "First,Last,Grade,Grade,Grade,Grade,Grade",
        "# first last s1 s2 s3 s4 s5",
        "First,Last,Scores,,,,",
        "First Last Quiz One Quiz Two Midterm Project Final Exam",
        "Grades printed 25 December 2026",
        "Student grades for the spring term",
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
        "Bo Li absent",
        "Bo Li 21 Excused",
        "Bo Li 90 abs 80 sick late",
        "Bo Li abs 90 sick late exc",
        "Bo Li 90-80-70-60-50",
        "Bo Li 90/80/70/60/50",
        "Bo Li 90 80",
        "Bo , Li",
        ",Van Clef,90,80,70,60,50",
        "Jean Luc,,90,80,70,60,50",
        r#""Li, Bo",90,80,70,60,50"#,
        "90 80 70 60 50",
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
        (&("Title\n".repeat(30) + "Al Ash 1 2 3 4 5"), 21),
        ("First,Last,a,b,c,d,e\nBo,Li,A,B,C,D,F", 2),
    ] {
        assert_eq!(grades::parse(input).map_err(|error| error.line()), Err(line), "{input:?}");
    }
}

#[test]
fn a_header_says_which_name_comes_first() {
    for header in [
        "Last Name,First Name,Scores",
        "Surname,Name,A,B,C,D,E",
        "last_name first_name a b c d e",
        "familyName,givenName,1,2,3,4,5",
    ] {
        reads(&format!("{header}\nLi,Bo,90,80,70,60,50"), "Bo", "Li", 1);
    }
}

#[test]
fn one_column_may_hold_both_names() {
    for (title, cell, first, last) in [
        ("Name", "Bo Li", "Bo", "Li"),
        ("Student", "Van Li, Bo Jo", "Bo Jo", "Van Li"),
        ("Student name", "Li, Jr., Bo", "Bo", "Li, Jr."),
        ("Name", "Bo Jo , Li", "Bo Jo", "Li"),
        ("Name (Last, First)", "Li Bo", "Bo", "Li"),
        ("Schüler", "Bo Li", "Bo", "Li"),
        ("Nome Completo", "Bo Li", "Bo", "Li"),
        ("Nombre Del Alumno", "Bo Li", "Bo", "Li"),
    ] {
        reads(&format!("{title};Q1;Q2;Q3;Q4;Q5\n{cell};90;80;70;60;50"), first, last, 1);
    }
}

#[test]
fn the_exports_of_gradebooks_are_read() {
    let five = |each: &dyn Fn(u8) -> String| [1, 2, 3, 4, 5].map(each).join(",");
    let canvas = format!(
        "Student,ID,SIS User ID,SIS Login ID,Section,{},Assignments Current Points,Assignments Unposted Final Score,Imported Work Final Score,Current Score,Final Score,Final Grade\n\
         ,,,,,Manual Posting,,,,,,,,,,\n    Points Possible,,,,,{},(read only),(read only),(read only),(read only),(read only),(read only)\n\
         \"Li, Bo\",17,s17,bli,Biology 1,90.00,80.00,70.00,60.00,50.00,350,70,70,70,70,C\n\"Student, Test\",99,,f00,Biology 1,,,,,,,,,,0,F",
        five(&|nth| format!("Quiz {nth} (471{nth})")),
        five(&|_| "100.00".into()),
    );
    let moodle = format!(
        "First name,Surname,ID number,Institution,Department,Email address,{},Course total (Real),Last downloaded from this course\n\
         Bo,Li,17,,,bo@example.org,90.00,80.00,70.00,60.00,50.00,350.00,1790000000",
        five(&|nth| format!("Assignment: Essay {nth} (Real)")),
    );
    let blackboard = format!(
        "Last Name,First Name,Username,Student ID,Last Access,Availability,Weighted Total [Total Pts: up to 0 Percentage] |7,Total [Total Pts: up to 500 Score] |8,{}\n\
         Li,Bo,bli,17,2026-12-01 10:00:00,Yes,,350.00,90.00,80.00,70.00,60.00,50.00",
        five(&|nth| format!("Test {nth} [Total Pts: 100 Score] |{nth}")),
    );
    let classroom = format!(
        "Last Name,First Name,Email Address,Overall Grade,Group project,Class test,Section 3,Last quiz,Final\nDate,,,,{}\nPoints,,,,{}\nLi,Bo,bo@example.org,70%,90,80,70,60,50",
        five(&|nth| format!("{nth}-Dec-26")),
        five(&|_| "100".into()),
    );
    let gradescope = format!(
        "First Name,Last Name,SID,Email,section_name,{},Total Lateness (H:M:S)\nBo,Li,17,bo@example.org,,{},00:00:00",
        five(&|n| format!(
            "HW{n},HW{n} - Max Points,HW{n} - Submission Time,HW{n} - Lateness (H:M:S)"
        )),
        five(&|nth| format!("{}.0,100.0,2026-12-01 10:00:00 -0800,00:00:00", 100 - 10 * nth)),
    );
    for (export, warnings) in
        [(&canvas, 4), (&moodle, 1), (&blackboard, 1), (&classroom, 3), (&gradescope, 1)]
    {
        reads(export, "Bo", "Li", warnings);
    }
    for (export, old, new) in [
        (canvas, "100.00", "20"),
        (blackboard, "Pts: 100", "Pts: 20"),
        (classroom, "100", "20"),
        (gradescope, ",100.0", ",20"),
    ] {
        // A maximum in a title counts where the cells respect it.
        let export = export.replace("90", "18");
        assert_eq!(
            grades::parse(&export.replace(old, new)).unwrap_err().rule(),
            RuleId::GradesScore,
            "{export}"
        );
    }
}

#[test]
fn a_table_that_could_be_misread_is_refused_with_the_cause() {
    const TWO: &str = "First,Last,Q1,Q2,Q3,Q4";
    for (table, cause) in [
        ("Name,Q1,Q2,Q3,Q4,Q5\nLi,Bo,90,80,70,60,50", "has 7 cells and the header has 6"),
        (&format!("{TWO},Q5,\nBo,Li,90,5,80,70,60,50"), "6 columns could be scores"),
        (
            &format!("{TWO},Q5,Total\nAl,Ash,9,8,7,6,5,35\nBo,Li,9,8,7,6,30"),
            "column 8 `Total` is empty",
        ),
        (&format!("{TWO},Grade\nBo,Li,90,80,70,60,9"), "column 7 `Grade` is far lower"),
        (&format!("{TWO},Final Score\nBo,Li,90,80,70,60,75"), "`Final Score` is the mean"),
        (&format!("{TWO},Quiz average\nBo,Li,90,80,70,60,75"), "`Quiz average` is the mean"),
        (&format!("{TWO},Grade\nBo,Li,90,80,70,60,65\nAl,Ash,9,8,70,60,55"), "may be a result"),
        ("First Last Section Q1 Q2 Q3 Q4\nBo Li 2 80 70 60 50", "4 columns could be scores"),
        ("Jméno,Příjmení,Q1,Q2,Q3,Q4,Q5\nBo,Li,90,80,70,60,50", "whether `Bo` is a first name"),
        ("First,Last,50,50,50,50,50\nBo,Li,45,40,35,48,50", "a maximum of 50"),
        ("Name,A,B,C,D,Essay (125)\nBo Li,90,80,70,60,50", "a maximum of 125"),
        (
            &format!("{TWO},Attendance,Average\nBo,Li,90,80,70,60,99,75"),
            "`Attendance` does not count",
        ),
        ("Name,A,B,Attendance,C,D,Average\nBo Li,50,50,99,50,50,50", "`Attendance` does not count"),
        ("Name,A,B,C,D,Fleiß,Total\nBo Li,90,80,70,60,99,300", "`Fleiß` does not count"),
        ("Marks out of 50\nBo Li 45 40 35 48 50", "a maximum of 50"),
        (&format!("{TWO},Q5\nMax,Marks,100,100,100,100,100\nBo,Li,9,8,7,6,5"), "may hold maxima"),
        (&format!("{TWO},Q5 (20 pts)\nBo,Li,90,80,70,60,5"), "a maximum of 20"),
        ("Name,A (20),B (20),C (20),D (20),E (20)\nBo Li,9,8,7,6,5", "a maximum of 20"),
        ("Name,Q1,Q2,Q3,Q4,Q5\nBo Jo Li,90,80,70,60,50", "as in `Smith, Mary Ann`"),
        ("Name,Q1,Q2,Q3,Q4,Q5\n\"Bo Li, jr\",90,80,70,60,50", "cannot tell the first name"),
        ("Student,Name,A,B,C,D,E\nboli,Bo Li,90,80,70,60,50", "whether `boli` is a first name"),
        ("Name,Student,A,B,C,D,E\nBio Ten,Bo Li,90,80,70,60,50", "whether `Bio Ten` is a first"),
        ("Al Ash,A,B,C,D,F\nBo Li,90,80,70,60,50", "whether `Bo Li` is a first name"),
        ("Name,A,B,C,D,Essay 40 pts (10 percent)\nBo Li,90,80,70,60,35", "a maximum of 40"),
        (&format!("{TWO},Final grade,Nickname\nBo,Li,90,80,70,60,96,B"), "6 columns could be"),
        ("Name,Q1,Q2,Q3,Q4,Q5\n\"Bo Li, Jr.\",90,80,70,60,50", "cannot tell the first name"),
        (
            &format!("{TWO},Q5,Notes\nBo,Li,1,2,3,4,5,\"late\nAl,Ash,1,2,3,4,5,\"ill\""),
            "2:17: grades.input: this quote is not closed",
        ),
        (
            &format!("{TWO},Q5,Notes\nBo,Li,1,2,3,4,5,\"\nAl,Ash,1,2,3,4,5,\""),
            "2:17: grades.input: this quote is not closed",
        ),
        (
            &format!("{TWO},Q5\nBo,\"Li,1,2,3,4,5\nAl,\"Ash,1,2,3,4,5"),
            "2:4: grades.input: this quote is not closed",
        ),
        (
            &format!("{TWO},Notes,Q5\nBo,Li,1,2,3,4,\"late,\ntwice\",5O"),
            "3:8: grades.input: `5O` is not a score",
        ),
    ] {
        let error = grades::parse(table).expect_err(table).to_string();
        assert!(error.contains(cause) && !error.contains("--"), "{table}: {error}");
    }
}

#[test]
fn a_row_under_a_header_may_still_be_typed() {
    for table in [
        "First\t\tLast\tQ1\tQ2\tQ3\tQ4\tQ5\nBo\tLi\t\t\t90\t80\t70\t60\t50",
        "First, Last, Q1, Q2, Q3, Q4, Q5\nBo, \"Li\", 90, 80, 70, 60, 50",
        "First Last Q1 Q2 Q3 Q4 Q5\nBo Li, 90, 80, 70, 60, 50",
        "Name\tQ1\tQ2\tQ3\tQ4\tQ5\nBo Li 90 80 70 60 50",
        ",First,Last,Q1,Q2,Q3,Q4,Q5\n0,Bo,Li,90,80,70,60,50",
        "First,Last,Q1,Q2,Q3,Midterm Score,Final Score,Remarks\nBo,Li,90,80,70,60,50",
    ] {
        reads(table, "Bo", "Li", 1);
    }
}

/// The first names of a table under this header, or the line at which it is refused.
fn first_names(header: &str, rows: &[&str]) -> Result<String, usize> {
    let table = format!("{header}\n{}", rows.join("\n"));
    let class = grades::parse(&table).map_err(|error| error.line())?.value;
    let names: Vec<&str> = class.iter().map(Student::first).collect();
    Ok(names.join(" "))
}

#[test]
fn good_marks_never_make_a_row_suspect() {
    let middle = ["Bo Bay,72,64,81,58,43", "Cy Cox,56,80,67,74,49"];
    for marks in ["100,100,100,100,100", "90,90,85,95,100", "85,85,85,85,85", "72,80,81,74,49"] {
        let best = format!("Al Ash,{marks}");
        let on_top = [&best, middle[0], middle[1]];
        assert_eq!(first_names(HEADER, &on_top).unwrap(), "Al Bo Cy");
        let below = [middle[0], middle[1], &best];
        assert_eq!(first_names(HEADER, &below).unwrap(), "Bo Cy Al");
    }
}

#[test]
fn a_class_may_be_weak_or_written_without_capitals() {
    let weak = ["Al,Ash,50,50,50,50,50", "Bo,Bay,45,40,35,50,50"];
    assert_eq!(first_names("First,Last,Q1,Q2,Q3,Q4,Q5", &weak).unwrap(), "Al Bo");
    let small = ["al ash,90,90,85,95,100", "bo bay,72,64,81,58,43"];
    assert_eq!(first_names(HEADER, &small).unwrap(), "al bo");
}

#[test]
fn maxima_and_means_under_an_unknown_label_are_refused_at_their_row() {
    let [al, bo] = ["Al Ash,45,40,35,48,50", "Bo Bay,31,22,47,30,38"];
    for row in [
        "Point value,50,50,50,50,50",
        "Point Value,100,100,100,100,100",
        "Perfect Score,80,80,80,80,80",
        "max. Punkte,50,50,75,100,100",
        "Erreichbare Punkte,50,50,50,50,50",
        "Moyenne générale,38,31,41,39,44",
        "Note minimale,31,22,35,30,38",
    ] {
        assert_eq!(first_names(HEADER, &[row, al, bo]), Err(2), "{row}");
        assert_eq!(first_names(HEADER, &[al, bo, row]), Err(4), "{row}");
    }
}

#[test]
fn poor_maxima_under_a_label_like_a_name_are_refused_in_a_class_marked_in_fives() {
    let rows = ["Max Punkte,50,50,50,50,50", "Al Ash,45,40,35,50,50", "Bo Bay,30,20,45,30,35"];
    assert_eq!(first_names(HEADER, &rows), Err(2));
}

#[test]
fn an_ordinary_name_needs_no_id_and_may_have_the_means_of_the_others() {
    let best = [",Al Ash,75,75,75,75,75", "17,\"Bay, Bo\",45,40,35,70,51"];
    assert_eq!(first_names("ID,Name,Q1,Q2,Q3,Q4,Q5", &best).unwrap(), "Al Bo");
    let middling = ["Al Ash,91,82,73,64,56", "Bo Bay,71,62,53,44,36", "Cy Cox,81,72,63,54,46"];
    assert_eq!(first_names(HEADER, &middling).unwrap(), "Al Bo Cy");
}

#[test]
fn one_row_of_statistics_does_not_hide_another() {
    let [al, bo, cy] = ["Al Ash,91,82,73,64,56", "Bo Li,71,88,93,54,66", "Cy Wu,61,48,77,94,83"];
    let [means, spread] = ["Moyenne générale,74,73,81,71,68", "Écart type,12,17,8,17,11"];
    assert_eq!(first_names(HEADER, &[al, bo, cy, means, spread]), Err(5));
    assert_eq!(first_names(HEADER, &[al, bo, cy, spread, means]), Err(6));
    assert_eq!(first_names(HEADER, &[al, bo, cy, al, bo, cy, al, bo, cy, means, spread]), Err(11));
}

#[test]
fn two_stray_quotes_never_cost_a_student() {
    let before = "Name,Class,Q1,Q2,Q3,Q4,Q5";
    let after = "Name,Q1,Q2,Q3,Q4,Q5,Comment";
    for (header, rows) in [
        (before, [r#"Bo Li,",71,88,93,54,66"#, r#"Cy Wu,",61,48,77,94,83"#]),
        (before, [r#"Bo Li,",abs,abs,abs,,"#, r#"Cy Wu,",61,48,77,94,83"#]),
        (after, [r#"Al Ash,91,82,73,64,56,""#, r#"Bo Li,71,88,abs,54,66,""#]),
        (after, [r#"Al Ash,91,82,73,64,56,"good"#, r#"Bo Li,71,88,93.5,54,66,fine""#]),
        (after, [r#"Al Ash,91,82,73,64,56,""#, r#"Mary Ann Li,71,88,93,54,66,""#]),
        (after, [r#"Al Ash,91,82,73,64,56,""#, r#"Bo Li,,,,,,""#]),
    ] {
        let error = grades::parse(&format!("{header}\n{}", rows.join("\n"))).unwrap_err();
        assert!(error.to_string().contains("this quote is not closed"), "{rows:?}: {error}");
    }
    let comment = "Al Ash,\"good\nwork, Al\",91,82,73,64,56";
    assert_eq!(first_names(before, &[comment]).unwrap(), "Al");
}

#[test]
fn a_row_max_or_min_is_ignored_only_if_it_sums_up_the_students_above() {
    let [al, bo] = ["Al Ash,41,32,23,44,36", "Bo Li,45,38,33,24,46"];
    for row in ["Max,45,38,33,44,46", "Min,41,32,23,24,36", "Total,86,70,56,68,82"] {
        assert_eq!(first_names(HEADER, &[al, bo, row]).unwrap(), "Al Bo", "{row}");
    }
    for row in
        ["Max,48,50,50,50,50", "Max,150,50,50,50,50", "Max,31,28,13,24,26", "Min,71,88,9,5,6"]
    {
        assert_eq!(first_names(HEADER, &[al, bo, row]), Err(4), "{row}");
        assert_eq!(first_names(HEADER, &[al, row, bo]), Err(3), "{row}");
    }
}

#[test]
fn each_group_may_have_its_own_statistics() {
    let one = "Al Ash,91,82,73,64,56\nMax,91,82,73,64,56";
    let other = "Bo Li,71,88,93,54,66\nMin,71,88,93,54,66\nMax,71,88,93,54,66";
    assert_eq!(first_names(HEADER, &[one, other, "Max,91,88,93,64,66"]).unwrap(), "Al Bo");
}

#[test]
fn a_row_between_two_students_is_never_suspect() {
    let rows = ["Al Ash,91,82,73,64,56", "bell hooks,100,100,100,100,100", "Cy Wu,61,48,77,94,83"];
    assert_eq!(first_names(HEADER, &rows).unwrap(), "Al bell Cy");
}

#[test]
fn a_column_of_whole_names_is_not_taken_for_a_half() {
    for (titles, names) in [
        ("First name,Name", ["Al,Al Ash", "Bo,Bo Li", "Bill,William Wu"]),
        ("Name,Last name", ["Al Ash,ASH", "Bo Li,LI", "William Wu,WU"]),
        ("Name,Sortable name", ["Al Ash,Ash Al", "Bo Li,Li Bo", "William Wu,Wu William"]),
    ] {
        let rows = names.map(|names| format!("{names},90,80,70,60,50")).join("\n");
        let class = grades::parse(&format!("{titles},Q1,Q2,Q3,Q4,Q5\n{rows}")).unwrap().value;
        assert_eq!(class, [student("Al", "Ash"), student("Bo", "Li"), student("William", "Wu")]);
    }
    reads("Name,Name,Q1,Q2,Q3,Q4,Q5\nAl,Van Dyke,90,80,70,60,50", "Al", "Van Dyke", 1);
}

#[test]
fn a_class_or_a_group_may_be_a_small_number_among_words() {
    for (title, word) in [("Class", "9B"), ("Group", "Blue")] {
        let header = format!("{HEADER},{title}");
        let al = format!("Al Ash,91,82,73,64,56,{word}");
        let bo = "Bo Li,71,88,93,54,66,9";
        assert_eq!(first_names(&header, &[&al, bo]).unwrap(), "Al Bo");
        assert_eq!(first_names(&header, &[&al, &al, bo, "Cy Wu,61,48,5,77,94,83"]), Err(5));
    }
}

#[test]
fn a_student_between_a_header_and_its_repetition_is_no_caption() {
    assert_eq!(first_names(HEADER, &["Al Ash,abs,abs,,,", HEADER, "Bo Li,71,88,93,54,66"]), Err(2));
}

#[test]
fn a_comment_may_hold_a_line_of_numbers() {
    for comment in ["redo problems, 1, 2, 4, 7, 9", "Al Ash 80 70 60 50 40"] {
        let rows = [&format!("Al Ash,90,80,70,60,55,\"good\n{comment}\""), "Bo Bay,6,8,7,9,45,"];
        assert_eq!(first_names("Name,Q1,Q2,Q3,Q4,Q5,Comment", &rows).unwrap(), "Al Bo");
    }
}

#[test]
fn a_last_row_max_holds_the_best_marks_unless_it_could_hold_the_maxima() {
    let [al, bo] = ["Al Ash,95,70,85,90,65", "Bo Bay,80,75,100,60,70"];
    assert_eq!(first_names(HEADER, &[al, bo, "Max,95,75,100,90,70"]).unwrap(), "Al Bo");
    assert_eq!(first_names(HEADER, &[al, bo, "Max,100,80,100,100,80"]), Err(4));
    assert_eq!(first_names(HEADER, &["Al Ash,50,50,50,50,50", "Max,50,50,50,50,50"]), Err(3));
}

#[test]
fn a_decimal_comma_is_blamed_on_its_own_row() {
    let shifted = "Bo Bay,90,80,5,70,60,50";
    for (title, cell) in [
        ("Comment", "ok"),
        ("Notes", ""),
        ("Letter grade", "B"),
        ("Status", ""),
        ("Section", "A"),
        ("Bemerkung", "gut"),
    ] {
        let header = format!("Name,Q1,Q2,Q3,Q4,Q5,{title}");
        let sound = format!("Al Ash,90,80,70,60,55,{cell}");
        assert_eq!(first_names(&header, &[&sound, shifted]), Err(3), "{title}");
        assert_eq!(first_names(&header, &[shifted, &sound]), Err(2), "{title}");
    }
    assert_eq!(first_names("Name,Q1,Q2,Q3,Q4,Q5,Comment", &[shifted]), Err(2));

    let absences = ["Al Ash,90,80,70,60,55,", "Bo Bay,90,80,70,60,50,2"];
    assert_eq!(first_names("Name,Q1,Q2,Q3,Q4,Q5,Absences", &absences).unwrap(), "Al Bo");
}

#[test]
fn marks_that_are_said_to_be_out_of_100_may_be_low() {
    let low = ["Al Ash,9,8,7,6,25"; 5];
    assert_eq!(first_names("Name,A,B,C,D,E", &low), Err(1));
    assert!(first_names("Name,A,B,C,D,E\nPoints Possible,100,100,100,100,100", &low).is_ok());
}

#[test]
fn a_total_of_four_quizzes_leaves_the_exam_a_score() {
    for header in ["Name,Q1,Q2,Q3,Q4,Exam,Quiz total", "Name,Q1,Q2,Q3,Q4,Q5,Total"] {
        assert_eq!(first_names(header, &["Al Ash,90,80,70,60,55,300"]).unwrap(), "Al");
    }
}

#[test]
fn a_header_that_comes_again_is_no_student() {
    let header = "First,Last,6,7,8,9,10";
    let rows = ["Al,Ash,90,80,70,60,50", header, "Bo,Bay,90,80,70,60,50"];
    assert_eq!(first_names(header, &rows).unwrap(), "Al Bo");
}
