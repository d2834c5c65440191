//! Measures the memory of a run. Only Linux shows it.

use std::fs;

use super::family::Family;
use super::outcome::MOST_MEMORY;

/// Whether its processes hold too much between them.
pub fn uses_too_much_memory(family: Family) -> bool {
    let resident: u64 = family.members().into_iter().filter_map(resident).sum();
    resident > MOST_MEMORY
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
