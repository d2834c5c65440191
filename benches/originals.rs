//! Runs our binary and the original programs in turn on the same input, and holds the ratios to
//! their targets. It needs the originals built into the folder `ROSTER_SPEC_ORIGINALS`, bash for
//! its `time`, and Linux for the memory figures.

mod inputs;
mod measure;

use std::process::ExitCode;
use std::{env, fs};

use measure::{Bench, Targets, ours};

const ORIGINAL_LINEUP: &str = r#""$ORIGINALS/team_arrangement" < squads"#;
/// It reads the file `Grades`.
const ORIGINAL_GRADES: &str = r#"java -cp "$ORIGINALS" C0167_Intermediate"#;

/// Ten times the input may take so many times as long. That is linear growth, with room for the caches.
const LINEAR: f64 = 13.0;

fn lineup(bench: &Bench, targets: &mut Targets) {
    let squads = inputs::squads(100_000);
    bench.write("squads", &squads);
    bench.write("spaced", &squads.replace(' ', "  ").replace('\n', " \n"));
    bench.write("tabbed", &squads.replace(' ', "\t"));
    bench.write("accented", &inputs::accented(&squads));

    let [plain, spaced, tabbed, accented] =
        ["squads", "spaced", "tabbed", "accented"].map(|file| ours(&format!("lineup < {file}")));
    for line in [&plain, &spaced, &tabbed] {
        bench.assert_same(line, ORIGINAL_LINEUP);
    }
    let [plain, spaced, tabbed, accented, original] =
        bench.fastest([&plain, &spaced, &tabbed, &accented, ORIGINAL_LINEUP]);
    targets.times("lineup, plain", [plain.cpu, original.cpu], ..=0.45);
    targets.times("lineup, spare spaces", [spaced.cpu, original.cpu], ..=1.0);
    targets.times("lineup, tabs", [tabbed.cpu, original.cpu], ..=1.0);
    targets.times("lineup, accented names", [accented.cpu, original.cpu], ..=1.0);
    targets.row("lineup, memory", bench.peak_memory("lineup squads"), ..=16.0, "MiB");
}

/// The two ends of plain input.
fn lineup_extremes(bench: &Bench, targets: &mut Targets) {
    let shortest = inputs::squads_with(100_000, |random| random.uppercase().into(), |_| 1);
    let longest =
        inputs::squads_with(30_000, |random| random.uppercase().to_string().repeat(20), |_| 20);

    let answer = ours("lineup < squads");
    for (work, squads) in [("lineup, shortest lines", shortest), ("lineup, longest lines", longest)]
    {
        bench.write("squads", &squads);
        bench.assert_same(&answer, ORIGINAL_LINEUP);
        let times = bench.fastest([&answer, ORIGINAL_LINEUP]);
        targets.times(work, times.map(|seconds| seconds.cpu), ..=1.0);
    }
}

fn lineup_generated(bench: &Bench, targets: &mut Targets) {
    bench.run(&ours("generate lineup --cases 100000 > squads"));
    let answer = ours("lineup < squads");
    let check = ours(r#"check lineup --cases 100000 -- "$ORIGINALS/team_arrangement""#);
    bench.assert_same(&answer, ORIGINAL_LINEUP);

    let [answer, check, original] = bench.fastest([&answer, &check, ORIGINAL_LINEUP]);
    targets.times("lineup, generated", [answer.cpu, original.cpu], ..=0.55);
    targets.times("check lineup", [check.cpu, original.cpu], ..=3.5);
}

fn grades(bench: &Bench, targets: &mut Targets) {
    bench.write("Grades", &inputs::class(10_000));
    let answer = ours("grades Grades");
    bench.assert_same(ORIGINAL_GRADES, &answer);
    let times = bench.fastest([ORIGINAL_GRADES, &answer]).map(|seconds| seconds.wall);
    targets.times("the original against grades", times, 100.0..);

    bench.write("small", &inputs::class(200_000));
    bench.write("large", &inputs::class(2_000_000));
    let times = bench.our_times(["grades large", "grades small"]);
    targets.times("grades, ten times the class", times, ..=LINEAR);
}

/// Judging a large class, against answering it.
fn judge_against_grades(bench: &Bench, targets: &mut Targets) {
    const STUDENTS: usize = 500_000;

    let classes = [
        ("judge grades", inputs::class(STUDENTS)),
        ("judge grades, namesakes", inputs::namesakes(STUDENTS)),
    ];
    for (work, class) in classes {
        bench.write("class", &class);
        bench.run(&ours("grades class > report"));
        let commands = ["judge grades class report", "grades class"];
        targets.times(&format!("{work}, against grades"), bench.our_times(commands), ..=10.0);
        let memory = commands.map(|command| bench.peak_memory(command));
        targets.memory(&format!("{work}, against grades, memory"), memory, ..=8.0);
    }
}

/// A roster, and what a program prints above its right report and as that report.
struct Judged {
    class: String,
    above: String,
    /// What follows `grades FILE` in the line that prints the report.
    options: &'static str,
}

impl Judged {
    fn plain(class: String) -> Judged {
        Judged { class, above: String::new(), options: "" }
    }

    /// Writes the roster to the file of this name, and the output to `NAME.out`.
    fn write(&self, bench: &Bench, name: &str) {
        bench.write(name, &self.class);
        bench.write(&format!("{name}.out"), &self.above);
        bench.run(&ours(&format!("grades {name} {} >> {name}.out", self.options)));
    }
}

fn judge_growth(bench: &Bench, targets: &mut Targets) {
    growth(bench, targets, "the class", 50_000, |count| Judged::plain(inputs::class(count)));
    growth(bench, targets, "the namesakes", 50_000, |count| {
        Judged::plain(inputs::namesakes(count))
    });
    growth(bench, targets, "the twins", 20_000, |count| {
        Judged::plain("Al Ash 1 2 3 4 5\n".repeat(count))
    });
    growth(bench, targets, "the class, in JSON on one line", 50_000, |count| Judged {
        options: r"--format json | tr -d '\n'",
        ..Judged::plain(inputs::class(count))
    });
    growth(bench, targets, "the class, below prompts", 20_000, |count| {
        let class = inputs::class(count);
        Judged { above: inputs::prompts(&class), ..Judged::plain(class) }
    });
    growth(bench, targets, "a line of numbers", 300_000, |count| Judged {
        above: "17 ".repeat(count) + "\n",
        ..Judged::plain(inputs::class(10_000))
    });
}

/// Judging an output of ten times this size, against one of this size.
fn growth(
    bench: &Bench,
    targets: &mut Targets,
    what: &str,
    size: usize,
    make: fn(usize) -> Judged,
) {
    make(size).write(bench, "small");
    make(10 * size).write(bench, "large");
    let times = bench.our_times(["judge grades large large.out", "judge grades small small.out"]);
    targets.times(&format!("judge grades, ten times {what}"), times, ..=LINEAR);
}

/// A short report that can be read in very many ways, against a long one that is right.
fn judge_repeated_rows(bench: &Bench, targets: &mut Targets) {
    Judged::plain(inputs::class(10_000)).write(bench, "class");
    let right = ours("judge grades class class.out");
    // The verdict must be FAIL.
    let repeated = ours("judge grades two repeated > /dev/null; test $? = 1");

    let classes = [
        ("two students", "Al Ash 90 80 70 60 50\nBo Bay 1 2 3 4 5\n"),
        ("two namesakes", "Al Ash 50 50 50 50 50\nAl Ash 51 51 51 51 51\n"),
        ("twins called F", "F F 50 50 50 50 50\nF F 50 50 50 50 50\n"),
    ];
    for (who, class) in classes {
        bench.write("two", class);
        bench.run(&format!("for _ in {{1..50}}; do {}; done > repeated", ours("grades two")));
        let times = bench.fastest([&repeated, &right]).map(|seconds| seconds.cpu);
        targets.times(
            &format!("judge grades, 100 rows for {who}, against 10,000 right"),
            times,
            ..=1.0,
        );
    }
}

type Benchmark = fn(&Bench, &mut Targets);

const BENCHMARKS: [(&str, Benchmark); 7] = [
    ("originals/lineup", lineup),
    ("originals/lineup/extremes", lineup_extremes),
    ("originals/lineup/generated", lineup_generated),
    ("originals/grades", grades),
    ("originals/grades/judge/large", judge_against_grades),
    ("originals/grades/judge/growth", judge_growth),
    ("originals/grades/judge/repeated", judge_repeated_rows),
];

fn main() -> ExitCode {
    let Some(originals) = env::var_os("ROSTER_SPEC_ORIGINALS") else {
        println!("skipped: ROSTER_SPEC_ORIGINALS does not name a folder with the built originals");
        return ExitCode::SUCCESS;
    };
    let folder = tempfile::tempdir().unwrap();
    let bench = Bench { folder: folder.path(), originals: &fs::canonicalize(originals).unwrap() };

    // As with criterion, a word on the command line chooses the benchmarks that have it in their names.
    let words: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut targets = Targets::default();
    for (name, run) in BENCHMARKS {
        if words.iter().all(|word| name.contains(word)) {
            run(&bench, &mut targets);
        }
    }
    if targets.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
