//! Finds a run's processes, and ends those that left its process group, as a daemon does.
//!
//! On Linux this process adopts every orphan among its descendants, so it can find them among its
//! own children. Elsewhere only the group, or the job object, is ended.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Each run gets its number in this variable, which its helpers inherit. So the end of one run
/// spares the helpers of another.
pub const VARIABLE: &str = "ROSTER_SPEC_RUN";

/// The number and the process id of each run that is under way.
static RUNS: Mutex<Vec<(u64, u32)>> = Mutex::new(Vec::new());

/// Hold this while starting a run, or it may be taken for an orphan.
pub fn runs() -> MutexGuard<'static, Vec<(u64, u32)>> {
    #[cfg(target_os = "linux")]
    std::sync::LazyLock::force(&linux::INHERITED);
    RUNS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn end_run(id: u32) {
    let mut runs = runs();
    runs.retain(|&(_, other)| other != id);
    #[cfg(target_os = "linux")]
    linux::kill_all_but(&runs);
}

/// The process with this id and all that it has started, as far as the system shows them.
pub fn processes(id: u32) -> Vec<u32> {
    cfg_select! { target_os = "linux" => linux::processes(id), _ => vec![id] }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::sync::LazyLock;

    use nix::sys::prctl::set_child_subreaper;
    use nix::sys::signal::{Signal, kill};
    use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
    use nix::unistd::{Pid, getpgid, getpgrp, getpid};

    /// Each death may hand us that process's own children. This bounds a chain of them.
    const MOST_GENERATIONS: usize = 100;

    /// The children that we had before any run, such as a shell's `>(tee log)`.
    pub static INHERITED: LazyLock<Vec<Pid>> = LazyLock::new(|| {
        let _ = set_child_subreaper(true);
        children(getpid())
    });

    fn children(id: Pid) -> Vec<Pid> {
        let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
        let lists = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children")));
        let lists: String = lists.collect();
        lists.split_whitespace().filter_map(|id| id.parse().ok()).map(Pid::from_raw).collect()
    }

    /// The number of the run that started this process, unless it has dropped its variables.
    fn run_of(id: Pid) -> Option<u64> {
        let variables = fs::read(format!("/proc/{id}/environ")).ok()?;
        let number = |one: &str| one.strip_prefix(super::VARIABLE)?.strip_prefix('=')?.parse().ok();
        String::from_utf8_lossy(&variables).split('\0').find_map(number)
    }

    pub fn processes(id: u32) -> Vec<u32> {
        let leader = Pid::from_raw(id as i32);
        let run = run_of(leader);
        let is_its =
            |&id: &Pid| getpgid(Some(id)) == Ok(leader) || (run.is_some() && run_of(id) == run);
        let (mut waiting, mut all) = (children(getpid()), Vec::new());
        waiting.retain(is_its);
        while let Some(id) = waiting.pop() {
            waiting.extend(children(id));
            all.push(id.as_raw() as u32);
        }
        all
    }

    pub fn kill_all_but(running: &[(u64, u32)]) {
        let is_run = |id: Pid| running.iter().any(|&(_, run)| run as i32 == id.as_raw());
        let is_orphan = |&id: &Pid| {
            !INHERITED.contains(&id)
                && !is_run(id)
                && !getpgid(Some(id)).is_ok_and(|group| is_run(group) || group == getpgrp())
        };
        // One whose run is unknown lives until no run is under way.
        let is_needed = |id: Pid| {
            let run = run_of(id);
            running.iter().any(|&(number, _)| run.is_none_or(|run| run == number))
        };
        // This also collects one that has ended by itself. Its own orphans are listed next time round.
        let has_ended =
            |id: Pid| waitpid(id, Some(WaitPidFlag::WNOHANG)) != Ok(WaitStatus::StillAlive);
        let killed = |id: Pid| kill(id, Signal::SIGKILL).and_then(|()| waitpid(id, None)).is_ok();
        let end = |id: Pid| has_ended(id) || (!is_needed(id) && killed(id));
        for _ in 0..MOST_GENERATIONS {
            if children(getpid()).into_iter().filter(is_orphan).filter(|&id| end(id)).count() == 0 {
                return;
            }
        }
    }
}
