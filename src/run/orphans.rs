//! Ends what a run leaves outside its process group, such as the daemon of `setsid server &`.
//!
//! Linux hands an orphan to the nearest ancestor that has asked for them. If this process has, it finds each
//! one among its own children. Only the command asks, since the children of a test are not ours to end.

use std::sync::OnceLock;

use super::family::{Family, children, group_of, has_ended, kill, number_of, wait};

/// Each death may hand us that process's own children. This bounds a chain of them.
const MOST_GENERATIONS: usize = 100;

/// Set once we adopt orphans. It holds the children that we had before, such as a shell's `>(tee log)`.
static EARLIER_CHILDREN: OnceLock<Vec<u32>> = OnceLock::new();

/// From now on, a child of this process that is no run is an orphan, and dies with its run.
pub fn adopt_orphans() {
    // If the system refuses, orphans go elsewhere, and only process groups are ended.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    EARLIER_CHILDREN.get_or_init(|| children(std::process::id()));
}

pub fn are_adopted() -> bool {
    EARLIER_CHILDREN.get().is_some()
}

/// Ends each adopted orphan that none of these runs may still need.
pub fn end_orphans(under_way: &[Family]) {
    let Some(earlier_children) = EARLIER_CHILDREN.get() else { return };
    for _ in 0..MOST_GENERATIONS {
        let mut has_one_ended = false;
        for child in children(std::process::id()) {
            if earlier_children.contains(&child) || !is_orphan(child, under_way) {
                continue;
            }
            if has_ended(child) {
                has_one_ended = true;
            } else if !is_needed(child, under_way) && kill(child) {
                wait(child);
                has_one_ended = true;
            }
        }
        if !has_one_ended {
            return;
        }
    }
}

/// Whether this child is outside our own process group, and outside that of every run.
fn is_orphan(child: u32, under_way: &[Family]) -> bool {
    let group = group_of(child);
    let is_in_a_run = under_way.iter().any(|run| child == run.leader || group == Some(run.leader));
    !is_in_a_run && group != group_of(std::process::id())
}

/// An orphan lives while its run does. One whose run is unknown lives until no run is under way.
fn is_needed(orphan: u32, under_way: &[Family]) -> bool {
    match number_of(orphan) {
        Some(number) => under_way.iter().any(|run| run.number == number),
        None => !under_way.is_empty(),
    }
}
