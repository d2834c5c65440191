//! Times lines of bash, and holds the results to their targets.

use std::fmt::Debug;
use std::fs;
use std::ops::RangeBounds;
use std::path::Path;
use std::process::{Command, Stdio};

const OURS: &str = env!("CARGO_BIN_EXE_roster-spec");
const ROUNDS: usize = 15;

#[derive(Clone, Copy)]
pub struct Seconds {
    pub wall: f64,
    /// User and system time, of all processes.
    pub cpu: f64,
}

struct Ran {
    output: Vec<u8>,
    seconds: Seconds,
}

/// Lines run in `folder`. They find our binary in `$OURS`, and the original programs in `$ORIGINALS`.
pub struct Bench<'a> {
    pub folder: &'a Path,
    pub originals: &'a Path,
}

impl Bench<'_> {
    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.join(name), text).unwrap();
    }

    /// Runs a line, which must succeed, for the files that it writes.
    pub fn run(&self, line: &str) {
        self.timed(line);
    }

    pub fn assert_same(&self, one: &str, other: &str) {
        assert!(self.timed(one).output == self.timed(other).output, "{one} and {other} differ");
    }

    /// The least times of these lines, which take turns. Other work on a machine only ever adds time.
    pub fn fastest<const N: usize>(&self, lines: [&str; N]) -> [Seconds; N] {
        let mut least = [Seconds { wall: f64::MAX, cpu: f64::MAX }; N];
        for _ in 0..ROUNDS {
            for (least, line) in least.iter_mut().zip(lines) {
                let seconds = self.timed(&format!("{line} > /dev/null")).seconds;
                least.wall = least.wall.min(seconds.wall);
                least.cpu = least.cpu.min(seconds.cpu);
            }
        }
        least
    }

    /// The least CPU times of our binary with each of these lists of arguments.
    pub fn our_times<const N: usize>(&self, arguments: [&str; N]) -> [f64; N] {
        let lines = arguments.map(ours);
        self.fastest(lines.each_ref().map(String::as_str)).map(|seconds| seconds.cpu)
    }

    fn timed(&self, line: &str) -> Ran {
        let mut bash = Command::new("bash");
        bash.arg("-c").arg(format!("TIMEFORMAT='%3R %3U %3S'; time {{ {line}; }}"));
        bash.current_dir(self.folder);
        bash.env("OURS", OURS).env("ORIGINALS", self.originals).env("LC_ALL", "C");
        let ended = bash.output().unwrap();

        let stderr = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.success(), "{line}: {stderr}");
        let times: Vec<f64> =
            stderr.split_whitespace().map(|time| time.parse().expect(&stderr)).collect();
        let [wall, user, system] = times[..] else { panic!("{line}: {stderr}") };
        Ran { output: ended.stdout, seconds: Seconds { wall, cpu: user + system } }
    }

    /// The most memory that our binary holds with these arguments, in MiB. The system keeps that
    /// figure only while the process lives, so it is read until then.
    pub fn peak_memory(&self, arguments: &str) -> f64 {
        let mut command = Command::new(OURS);
        command.args(arguments.split(' ')).current_dir(self.folder).stdout(Stdio::null());
        let mut child = command.spawn().unwrap();

        let mut peak = None;
        while let Some(kibibytes) = peak_so_far(child.id()) {
            peak = Some(kibibytes);
        }
        assert!(child.wait().unwrap().success());
        peak.unwrap() / 1024.0
    }
}

/// The line that runs our binary with these arguments.
pub fn ours(arguments: &str) -> String {
    format!(r#""$OURS" {arguments}"#)
}

/// In KiB. There is none once the process has ended.
fn peak_so_far(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    rest.split_whitespace().next()?.parse().ok()
}

/// Prints each measurement beside its target.
#[derive(Default)]
pub struct Targets {
    pub missed: usize,
}

impl Targets {
    /// `figure` has what the number is measured in, or what it was made from.
    pub fn row(
        &mut self,
        work: &str,
        number: f64,
        target: impl RangeBounds<f64> + Debug,
        figure: &str,
    ) {
        let is_met = target.contains(&number);
        let verdict = if is_met { "met" } else { "MISSED" };
        println!("{verdict:6} {work}: {number:.2} {figure}; target {target:?}");
        self.missed += usize::from(!is_met);
    }

    pub fn times(
        &mut self,
        work: &str,
        [one, other]: [f64; 2],
        target: impl RangeBounds<f64> + Debug,
    ) {
        self.row(work, one / other, target, &format!("({one:.3} s against {other:.3} s)"));
    }

    pub fn memory(
        &mut self,
        work: &str,
        [one, other]: [f64; 2],
        target: impl RangeBounds<f64> + Debug,
    ) {
        self.row(work, one / other, target, &format!("({one:.1} MiB against {other:.1} MiB)"));
    }
}
