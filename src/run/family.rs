//! Finds the processes that belong to a run, and kills single ones. Only Linux shows them, in `/proc`. Elsewhere none are found.

use std::fs;

/// Each run gets its number in this variable, and all that it starts inherit it. So a process can be traced
/// to its run after it has left the run's process group, as a daemon does.
pub const VARIABLE: &str = "ROSTER_SPEC_RUN";

/// What tells the processes of one run from all others.
#[derive(Clone, Copy, PartialEq)]
pub struct Family {
    /// The id of the process that we started, which is also that of its process group.
    pub leader: u32,
    /// The value of [`VARIABLE`].
    pub number: u64,
}

impl Family {
    /// The ids of its processes: those of our own children that belong to it, and all below them.
    pub fn members(self) -> Vec<u32> {
        let mut waiting = children(std::process::id());
        waiting.retain(|&child| {
            group_of(child) == Some(self.leader) || number_of(child) == Some(self.number)
        });

        let mut members = Vec::new();
        while let Some(member) = waiting.pop() {
            waiting.extend(children(member));
            members.push(member);
        }
        members
    }
}

/// The children of all the threads of a process.
pub fn children(process: u32) -> Vec<u32> {
    let Ok(threads) = fs::read_dir(format!("/proc/{process}/task")) else { return Vec::new() };
    let mut children = Vec::new();
    for thread in threads.flatten() {
        let list = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        children.extend(list.split_whitespace().filter_map(|id| id.parse::<u32>().ok()));
    }
    children
}

/// The id of its process group.
pub fn group_of(process: u32) -> Option<u32> {
    // The file starts `1234 (any name) S 1230 1234`: the id, the name, the state, the parent and the group.
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    let (_, after_the_name) = stat.rsplit_once(')')?;
    after_the_name.split_whitespace().nth(2)?.parse().ok()
}

/// The number of the run that started it, unless it has dropped its variables.
pub fn number_of(process: u32) -> Option<u64> {
    let variables = fs::read(format!("/proc/{process}/environ")).ok()?;
    let variables = String::from_utf8_lossy(&variables);
    let prefix = format!("{VARIABLE}=");
    variables.split('\0').find_map(|variable| variable.strip_prefix(&prefix)?.parse().ok())
}

cfg_select! {
    target_os = "linux" => {
        use nix::sys::signal::{self, Signal};
        use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
        use nix::unistd::Pid;

        /// False if the process is gone, or may not be killed.
        pub fn kill(process: u32) -> bool {
            signal::kill(Pid::from_raw(process.cast_signed()), Signal::SIGKILL).is_ok()
        }

        /// Whether a child of ours has ended. If so, it is also collected.
        pub fn has_ended(child: u32) -> bool {
            let child = Pid::from_raw(child.cast_signed());
            waitpid(child, Some(WaitPidFlag::WNOHANG)) != Ok(WaitStatus::StillAlive)
        }

        /// Waits for a child of ours to end, and collects it.
        pub fn wait(child: u32) {
            // This fails only if it has been collected already.
            let _ = waitpid(Pid::from_raw(child.cast_signed()), None);
        }
    }
    // No process is ever found on other systems, so these are never called.
    _ => {
        pub fn kill(_process: u32) -> bool {
            false
        }

        pub fn has_ended(_child: u32) -> bool {
            false
        }

        pub fn wait(_child: u32) {}
    }
}
