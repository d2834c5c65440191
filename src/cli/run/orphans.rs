//! Ends the processes that left their launch's process group, as a daemon does.
//!
//! On Linux this process adopts every orphan among its descendants, so it can find them among its
//! own children. Elsewhere only the group, or the job object, is ended.

use std::sync::{Mutex, MutexGuard, PoisonError};

static LAUNCHES: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// The process ids of the launches under way. Hold this while starting one, or it may be taken
/// for an orphan.
pub(crate) fn launches() -> MutexGuard<'static, Vec<u32>> {
    #[cfg(target_os = "linux")]
    std::sync::LazyLock::force(&linux::INHERITED);
    LAUNCHES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn end_launch(id: u32) {
    let mut launches = launches();
    launches.retain(|&other| other != id);
    #[cfg(target_os = "linux")]
    linux::kill_all_but(&launches);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::sync::LazyLock;

    use nix::sys::prctl::set_child_subreaper;
    use nix::sys::signal::{Signal, kill};
    use nix::sys::wait::waitpid;
    use nix::unistd::{Pid, getpgid, getpgrp};

    /// The children that we had before any launch, such as a shell's `>(tee log)`.
    pub static INHERITED: LazyLock<Vec<Pid>> = LazyLock::new(|| {
        let _ = set_child_subreaper(true);
        children()
    });

    fn children() -> Vec<Pid> {
        let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        let lists: String = threads
            .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
            .collect();
        lists.split_whitespace().filter_map(|id| id.parse().ok()).map(Pid::from_raw).collect()
    }

    pub fn kill_all_but(launches: &[u32]) {
        let is_launch =
            |id: Pid| launches.iter().any(|&launch| i64::from(launch) == i64::from(id.as_raw()));
        let is_spared = |id: Pid| {
            INHERITED.contains(&id)
                || is_launch(id)
                || getpgid(Some(id)).is_ok_and(|group| is_launch(group) || group == getpgrp())
        };
        // Each death may hand us the next generation.
        for _generation in 0..100 {
            let mut orphans = children();
            orphans.retain(|&id| !is_spared(id) && kill(id, Signal::SIGKILL).is_ok());
            if orphans.is_empty() {
                return;
            }
            for orphan in orphans {
                let _ = waitpid(orphan, None);
            }
        }
    }
}
