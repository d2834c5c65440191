//! Runs our binary and the original programs in turn on the same input, and holds the ratios to
//! their targets. It needs the originals built into the folder `ROSTER_SPEC_ORIGINALS`, bash for
//! its `time`, and Linux for the memory figure.

mod inputs;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

const OURS: &str = env!("CARGO_BIN_EXE_roster-spec");
const ROUNDS: usize = 9;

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

    /// The median times of these lines, which take turns so that noise hits them alike.
    fn medians<const N: usize>(&self, lines: [&str; N]) -> [Seconds; N] {
        let rounds: Vec<[Seconds; N]> = (0..ROUNDS)
            .map(|_| lines.map(|line| self.run(&format!("{line} > /dev/null")).1))
            .collect();
        let median = |at: usize, time: fn(Seconds) -> f64| {
            let mut times: Vec<f64> = rounds.iter().map(|round| time(round[at])).collect();
            *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
        };
        std::array::from_fn(|at| Seconds {
            wall: median(at, |time| time.wall),
            cpu: median(at, |time| time.cpu),
        })
    }

    /// As `medians`, for two programs that must first prove to print the same.
    fn race(&self, lines: [&str; 2]) -> [Seconds; 2] {
        assert!(self.run(lines[0]).0 == self.run(lines[1]).0, "{lines:?} differ");
        self.medians(lines)
    }
}

/// The most memory that `lineup` has held, in MiB, after reading these squads five times over.
fn peak_memory(squads: &str) -> f64 {
    let mut child = Command::new(OURS)
        .arg("lineup")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let stdin = child.stdin.as_mut().unwrap();
    (0..5).for_each(|_| stdin.write_all(squads.strip_suffix("0\n").unwrap().as_bytes()).unwrap());
    stdin.write_all(b"0\n").unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    assert!(child.wait().unwrap().success());
    let kibibytes = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
    kibibytes.unwrap().parse::<f64>().unwrap() / 1024.0
}

fn main() -> ExitCode {
    let Some(originals) = std::env::var_os("ROSTER_SPEC_ORIGINALS") else {
        println!("skipped: ROSTER_SPEC_ORIGINALS does not name a folder with the built originals");
        return ExitCode::SUCCESS;
    };
    let (folder, squads) = (tempfile::tempdir().unwrap(), inputs::squads(100_000));
    let bench = Bench { folder: folder.path(), originals: &fs::canonicalize(originals).unwrap() };
    fs::write(folder.path().join("squads"), &squads).unwrap();
    for (name, count) in [("Grades", 10_000), ("large", 200_000), ("huge", 2_000_000)] {
        fs::write(folder.path().join(name), inputs::class(count)).unwrap();
    }
    let mut all_met = true;
    let mut row = |work: &str, figure: String, is_met: bool| {
        println!("{:6} {work}: {figure}", if is_met { "met" } else { "MISSED" });
        all_met &= is_met;
    };

    let [ours, theirs] =
        bench.race([r#""$OURS" lineup < squads"#, r#""$ORIGINALS/team_arrangement" < squads"#]);
    let (ratio, size) = (ours.cpu / theirs.cpu, squads.len() / 1_000_000);
    let figure = format!(
        "{ratio:.2} of the original's CPU time ({:.3} s against {:.3} s)",
        ours.cpu, theirs.cpu
    );
    row(&format!("lineup, 100,000 squads, {size} MB"), figure, ratio <= 0.40);

    let memory = peak_memory(&squads);
    row("lineup, 500,000 squads", format!("{memory:.1} MiB"), memory <= 16.0);

    let [ours, theirs] =
        bench.race([r#""$OURS" grades Grades"#, r#"java -cp "$ORIGINALS" C0167_Intermediate"#]);
    let ratio = theirs.wall / ours.wall;
    let figure = format!(
        "{ratio:.0} times as fast as the original ({:.3} s against {:.3} s)",
        ours.wall, theirs.wall
    );
    row("grades, 10,000 students", figure, ratio >= 100.0);

    let [huge, large] = bench.medians([r#""$OURS" grades huge"#, r#""$OURS" grades large"#]);
    let ratio = huge.wall / large.wall;
    let figure =
        format!("{ratio:.1} times the time ({:.3} s against {:.3} s)", huge.wall, large.wall);
    row("grades, 2,000,000 against 200,000 students", figure, ratio <= 13.0);

    let [check] =
        bench.medians([r#""$OURS" check lineup --jobs 2 -- "$ORIGINALS/team_arrangement""#]);
    let rate = 10_000.0 / check.wall;
    row(
        "check lineup, 10,000 squads",
        format!("{rate:.0} squads a second ({:.3} s)", check.wall),
        rate >= 20_000.0,
    );

    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
