//! Runs our binary and the original programs in turn on the same input, and holds the ratios to
//! their targets. It needs the originals built into the folder `ROSTER_SPEC_ORIGINALS`, bash for
//! its `time`, and Linux for the memory figure.

mod inputs;

use std::fmt::Debug;
use std::fs;
use std::ops::RangeBounds;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

const OURS: &str = env!("CARGO_BIN_EXE_roster-spec");
const ROUNDS: usize = 15;

#[derive(Clone, Copy)]
struct Seconds {
    wall: f64,
    cpu: f64,
}

struct Bench<'a> {
    folder: &'a Path,
    originals: &'a Path,
}

impl Bench<'_> {
    /// Runs a line of bash in the folder, and gives its output and what its `time` printed.
    fn run(&self, line: &str) -> (Vec<u8>, Seconds) {
        let mut bash = Command::new("bash");
        bash.args(["-c", &format!("TIMEFORMAT='%3R %3U %3S'; time {line}")])
            .current_dir(self.folder);
        let output = bash
            .env("OURS", OURS)
            .env("ORIGINALS", self.originals)
            .env("LC_ALL", "C")
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{line}: {stderr}");
        let times: Vec<f64> =
            stderr.split_whitespace().map(|time| time.parse().expect(&stderr)).collect();
        (output.stdout, Seconds { wall: times[0], cpu: times[1] + times[2] })
    }

    /// The least times of these lines, which take turns. Other work on a machine only ever adds time.
    fn fastest<const N: usize>(&self, lines: [&str; N]) -> [Seconds; N] {
        let mut least = [Seconds { wall: f64::MAX, cpu: f64::MAX }; N];
        for _ in 0..ROUNDS {
            for (least, line) in least.iter_mut().zip(lines) {
                let Seconds { wall, cpu } = self.run(&format!("{line} > /dev/null")).1;
                *least = Seconds { wall: wall.min(least.wall), cpu: cpu.min(least.cpu) };
            }
        }
        least
    }

    fn assert_same(&self, one: &str, other: &str) {
        assert!(self.run(one).0 == self.run(other).0, "{one} and {other} differ");
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.join(name), text).unwrap();
    }

    /// The most memory that our binary holds with these arguments, in MiB. The system keeps that
    /// figure only while the process lives, so it is read until then.
    fn peak_memory(&self, words: &str) -> f64 {
        let mut command = Command::new(OURS);
        let mut child = command
            .args(words.split(' '))
            .current_dir(self.folder)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let status = format!("/proc/{}/status", child.id());
        let read = || {
            fs::read_to_string(&status)
                .ok()?
                .split("VmHWM:")
                .nth(1)?
                .split_whitespace()
                .next()?
                .parse::<f64>()
                .ok()
        };
        let kibibytes = std::iter::from_fn(read).last().unwrap();
        assert!(child.wait().unwrap().success());
        kibibytes / 1024.0
    }
}

/// What was measured against each target.
struct Results {
    all_met: bool,
}

impl Results {
    /// `figure` has what the number is measured in, and what it was made from.
    fn row(
        &mut self,
        work: &str,
        number: f64,
        target: impl RangeBounds<f64> + Debug,
        figure: String,
    ) {
        let is_met = target.contains(&number);
        println!(
            "{:6} {work}: {number:.2} {figure}; target {target:?}",
            if is_met { "met" } else { "MISSED" }
        );
        self.all_met &= is_met;
    }

    fn ratio(
        &mut self,
        work: &str,
        [one, other]: [f64; 2],
        unit: &str,
        target: impl RangeBounds<f64> + Debug,
    ) {
        self.row(work, one / other, target, format!("({one:.3} {unit} against {other:.3} {unit})"));
    }
}

fn lineup(bench: &Bench, results: &mut Results) {
    const ORIGINAL: &str = r#""$ORIGINALS/team_arrangement" < squads"#;
    let squads = inputs::squads(100_000);
    bench.write("squads", &squads);
    bench.write("spaced", &squads.replace(' ', "  ").replace('\n', " \n"));
    bench.write("tabbed", &squads.replace(' ', "\t"));
    bench.write("accented", &inputs::accented(&squads));
    let files = ["squads", "spaced", "tabbed", "accented"];
    let ours = files.map(|file| format!(r#""$OURS" lineup < {file}"#));
    ours[..3].iter().for_each(|ours| bench.assert_same(ours, ORIGINAL));
    let [plain, spaced, tabbed, accented, original] =
        bench.fastest([&ours[0], &ours[1], &ours[2], &ours[3], ORIGINAL]);
    results.ratio("lineup, plain", [plain.cpu, original.cpu], "s", ..=0.45);
    results.ratio("lineup, spare spaces", [spaced.cpu, original.cpu], "s", ..=1.0);
    results.ratio("lineup, tabs", [tabbed.cpu, original.cpu], "s", ..=1.0);
    results.ratio("lineup, accented names", [accented.cpu, original.cpu], "s", ..=1.0);
    results.row("lineup, memory", bench.peak_memory("lineup squads"), ..=16.0, "MiB".to_owned());

    // The two ends of plain input.
    let shortest = inputs::squads_with(100_000, |random| random.uppercase().into(), |_| 1);
    let longest =
        inputs::squads_with(30_000, |random| random.uppercase().to_string().repeat(20), |_| 20);
    for (work, squads) in [("lineup, shortest lines", shortest), ("lineup, longest lines", longest)]
    {
        bench.write("squads", &squads);
        bench.assert_same(&ours[0], ORIGINAL);
        let times = bench.fastest([&ours[0], ORIGINAL]);
        results.ratio(work, times.map(|time| time.cpu), "s", ..=1.0);
    }

    bench.run(r#""$OURS" generate lineup --cases 100000 > squads"#);
    let check = r#""$OURS" check lineup --cases 100000 -- "$ORIGINALS/team_arrangement""#;
    bench.assert_same(&ours[0], ORIGINAL);
    let [generated, check, original] = bench.fastest([&ours[0], check, ORIGINAL]);
    results.ratio("lineup, generated", [generated.cpu, original.cpu], "s", ..=0.55);
    results.ratio("check lineup", [check.cpu, original.cpu], "s", ..=3.5);
}

fn grades(bench: &Bench, results: &mut Results) {
    for (name, count) in [
        ("Grades", 10_000),
        ("50k", 50_000),
        ("200k", 200_000),
        ("500k", 500_000),
        ("2m", 2_000_000),
    ] {
        bench.write(name, &inputs::class(count));
    }
    let lines = [r#"java -cp "$ORIGINALS" C0167_Intermediate"#, r#""$OURS" grades Grades"#];
    bench.assert_same(lines[0], lines[1]);
    results.ratio(
        "the original against grades",
        bench.fastest(lines).map(|time| time.wall),
        "s",
        100.0..,
    );
    let times = bench.fastest([r#""$OURS" grades 2m"#, r#""$OURS" grades 200k"#]);
    results.ratio("grades, ten times the class", times.map(|time| time.cpu), "s", ..=13.0);

    bench.run(r#"for size in 50k 500k; do "$OURS" grades $size > $size.out; done"#);
    let commands = ["judge grades 500k 500k.out", "judge grades 50k 50k.out", "grades 500k"];
    let lines = commands.map(|command| format!(r#""$OURS" {command}"#));
    let [large, small, answer] = bench.fastest([&lines[0], &lines[1], &lines[2]]);
    results.ratio("judge grades against grades", [large.cpu, answer.cpu], "s", ..=5.0);
    let memory = [commands[0], commands[2]].map(|command| bench.peak_memory(command));
    results.ratio("judge grades against grades, memory", memory, "MiB", ..=4.0);
    results.ratio("judge grades, ten times the class", [large.cpu, small.cpu], "s", ..=13.0);

    // The same on one line: a report in JSON, and a line of numbers above the right report.
    for (size, numbers) in [("50k", 300_000), ("500k", 3_000_000)] {
        bench.run(&format!(r#""$OURS" grades {size} --format json | tr -d '\n' > {size}.json"#));
        bench.write(&format!("{size}.numbers"), &("17 ".repeat(numbers) + "\n"));
    }
    let judged = |files: [&str; 2]| {
        let lines = files.map(|files| format!(r#""$OURS" judge grades {files}"#));
        bench.fastest([&lines[0], &lines[1]]).map(|time| time.cpu)
    };
    let times = judged(["500k 500k.json", "50k 50k.json"]);
    results.ratio("judge grades, JSON on one line, ten times the class", times, "s", ..=13.0);
    bench.run(r#"for size in 50k 500k; do "$OURS" grades Grades >> $size.numbers; done"#);
    let times = judged(["Grades 500k.numbers", "Grades 50k.numbers"]);
    results.ratio("judge grades, ten times a line of numbers", times, "s", ..=13.0);

    // Prompts with names and numbers above the report, and a class that is all one student.
    for (size, count) in [("small", 20_000), ("large", 200_000)] {
        bench.write(size, &inputs::class(count));
        bench.write(&format!("{size}.prompts"), &inputs::prompts(&inputs::class(count)));
        bench.write(&format!("{size}-twins"), &"Al Ash 1 2 3 4 5\n".repeat(count));
        bench.run(&format!(r#""$OURS" grades {size} >> {size}.prompts"#));
        bench.run(&format!(r#""$OURS" grades {size}-twins > {size}-twins.out"#));
    }
    let times = judged(["large large.prompts", "small small.prompts"]);
    results.ratio("judge grades, prompts, ten times the class", times, "s", ..=13.0);
    let times = judged(["large-twins large-twins.out", "small-twins small-twins.out"]);
    results.ratio("judge grades, twins, ten times the class", times, "s", ..=13.0);
}

fn main() -> ExitCode {
    let Some(originals) = std::env::var_os("ROSTER_SPEC_ORIGINALS") else {
        println!("skipped: ROSTER_SPEC_ORIGINALS does not name a folder with the built originals");
        return ExitCode::SUCCESS;
    };
    let folder = tempfile::tempdir().unwrap();
    let bench = Bench { folder: folder.path(), originals: &fs::canonicalize(originals).unwrap() };
    let mut results = Results { all_met: true };
    // As with criterion, a word on the command line chooses the benchmarks that have it in their names.
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    for (name, run) in
        [("originals/lineup", lineup as fn(&_, &mut _)), ("originals/grades", grades)]
    {
        if words.iter().all(|word| name.contains(word)) {
            run(&bench, &mut results);
        }
    }
    if results.all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
