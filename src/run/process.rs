//! Starts a program in a process group of its own, or in a job object on Windows, and kills it at the end.

use std::io;
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::family::{Family, VARIABLE, kill};
#[cfg(unix)]
use super::guard::Guard;
use super::orphans;

static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);
static UNDER_WAY: Mutex<Vec<Family>> = Mutex::new(Vec::new());

fn under_way() -> MutexGuard<'static, Vec<Family>> {
    UNDER_WAY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does the work if no run is under way, and lets none start meanwhile.
pub fn when_no_run_is_under_way(work: impl FnOnce()) {
    let runs = under_way();
    if runs.is_empty() {
        work();
    }
}

/// A process and all that it starts. Dropping it kills them.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    pub family: Family,
    #[cfg(unix)]
    _guard: Option<Guard>,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Process> {
        let number = NEXT_NUMBER.fetch_add(1, Ordering::Relaxed);
        command.env(VARIABLE, number.to_string());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());

        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        // The list is locked first, or the end of another run could take the new child for an orphan.
        let mut runs = under_way();
        let child = command.spawn()?;
        let family = Family { leader: child.id(), number };
        runs.push(family);
        Ok(Process {
            child,
            family,
            // Only the `roster-spec` binary adopts orphans. It also handles signals, so it needs no guard.
            #[cfg(unix)]
            _guard: if orphans::are_adopted() { None } else { Guard::over(family.leader) },
        })
    }

    pub fn take_stdout(&mut self) -> ChildStdout {
        self.child.stdout().take().expect("it is piped, and taken once")
    }

    pub fn take_stderr(&mut self) -> ChildStderr {
        self.child.stderr().take().expect("it is piped, and taken once")
    }

    /// How the program itself ended, if it has. A child that it leaves behind may run for ever.
    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.inner_mut().try_wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // While the program lives, even those below it that have left its group can be found, as under
        // `sh -c 'timeout 60 ./main; echo done'`.
        if matches!(self.exit_status(), Ok(None)) {
            for member in self.family.members() {
                kill(member);
            }
        }

        // The group is killed, and then the program itself, which may have moved to another group.
        // Each step fails if there is nothing left to kill.
        let _ = self.child.start_kill();
        let _ = self.child.inner_mut().start_kill();
        let _ = self.child.inner_mut().wait();

        let mut runs = under_way();
        runs.retain(|&run| run != self.family);
        orphans::end_orphans(&runs);
    }
}
