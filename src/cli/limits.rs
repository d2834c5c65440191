//! What a run may take of the machine's memory and disk. Only Linux shows how much it does take.

use std::fs;
use std::sync::atomic::AtomicBool;

use super::orphans;

pub const MOST_OUTPUT: u64 = 64 << 20;
const MOST_MEMORY_IN_KIB: u64 = 2 << 20;

/// Whether a run has filled the temporary folder. That may have made other programs fail.
pub static HAS_FILLED_THE_DISK: AtomicBool = AtomicBool::new(false);

/// Whether the disk of the temporary folder has next to no room.
pub fn is_disk_full() -> bool {
    cfg_select! {
        target_os = "linux" => nix::sys::statvfs::statvfs(&std::env::temp_dir())
            .is_ok_and(|disk| disk.blocks() > 0 && disk.blocks_available() < 16),
        _ => false,
    }
}

/// Whether the processes of the run with this id hold too much memory between them.
pub fn uses_too_much_memory(id: u32) -> bool {
    let resident = |id: &u32| {
        let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    orphans::processes(id).iter().filter_map(resident).sum::<u64>() > MOST_MEMORY_IN_KIB
}

/// Whether one of them has a file open for writing that is past the limit on output.
pub fn writes_too_much(id: u32) -> bool {
    let open = |id: u32| fs::read_dir(format!("/proc/{id}/fd")).into_iter().flatten().flatten();
    let links = orphans::processes(id).into_iter().flat_map(open);
    // The link to an open file is itself writable only if the file was opened for writing.
    let written = links.filter(|link| link.metadata().is_ok_and(|it| !it.permissions().readonly()));
    written.flat_map(|link| link.path().metadata()).any(|it| it.is_file() && it.len() > MOST_OUTPUT)
}
