//! Kills a run's processes if our own process dies first, as a test does on Ctrl-C.
//!
//! A run has a process group of its own, so the terminal's signal does not reach it, and the library installs
//! no handler that could pass it on. An endless loop would then run for ever.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// A shell that waits on a pipe from us. The pipe closes when we die, and the shell then kills the group.
pub struct Guard(Child);

impl Guard {
    /// `None` if no shell can be started. The run itself is none the worse for that.
    pub fn over(group: u32) -> Option<Guard> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read line; kill -s KILL -- -$0", &group.to_string()]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, it outlives the Ctrl-C that ends us.
        shell.process_group(0).spawn().ok().map(Guard)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // These fail only if the shell is gone already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
