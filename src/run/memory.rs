//! Measures the memory of a run. Only Linux shows it.

use std::fs;

use super::family::Family;
use super::outcome::MOST_MEMORY;

/// Whether its processes hold too much between them. A page that several of them share counts once.
pub fn uses_too_much_memory(family: Family) -> bool {
    // The resident size is quick to read and never too low, so it clears most runs.
    if total(family, resident) <= MOST_MEMORY {
        return false;
    }
    // Pages count twice if a process forks just while they are being counted, so that is done again.
    (0..2).all(|_| total(family, own_share) > MOST_MEMORY)
}

fn total(family: Family, measure: fn(u32) -> Option<u64>) -> u64 {
    family.members().into_iter().filter_map(measure).sum()
}

/// The bytes of a process's pages, with each page divided among the processes that share it. A process may
/// hide this, and then all its pages count.
fn own_share(process: u32) -> Option<u64> {
    figure(&format!("/proc/{process}/smaps_rollup"), "Pss:").or_else(|| resident(process))
}

/// The bytes of all the pages that a process has in memory.
fn resident(process: u32) -> Option<u64> {
    figure(&format!("/proc/{process}/status"), "VmRSS:")
}

/// The bytes that a line such as `VmRSS:   1234 kB` states.
fn figure(file: &str, label: &str) -> Option<u64> {
    let text = fs::read(file).ok()?;
    let text = String::from_utf8_lossy(&text);
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    let kibibytes: u64 = rest.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}
