//! Checks the entries of a class side by side, and then has each failure confirmed alone.
//!
//! Two right programs that use the same scratch file in `$HOME` both fail while they run together. So may
//! one that waited for a core, or found the disk full. Alone, each of them passes.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use super::checker::{Checked, Checker};
use super::error::Error;
use super::reports::Reports;
use super::terminal::progress;
use crate::check::examine::Diagnose;
use crate::check::parallel::in_parallel;
use crate::class::entry::{Entry, Source};
use crate::class::paths::real;

/// A check, and how the saving of its report went.
pub struct Done<P: Diagnose> {
    pub checked: Checked<P>,
    pub saved: Result<(), String>,
}

pub struct Schedule<'a, P> {
    pub checker: Checker<'a, P>,
    pub entries: &'a [Entry],
    pub reports: &'a Reports<'a>,
}

impl<P: Diagnose> Schedule<'_, P> {
    /// Checks the entries at these indices, this many at a time.
    pub fn check_all(&self, indices: &[usize], jobs: usize) -> Result<Vec<Done<P>>, Error> {
        let turns = Turns::new(self.entries);
        let first_tries = in_parallel(indices.to_vec(), jobs, |index| {
            let _turn = turns.wait_for(&self.entries[index]);
            show_progress("checking", index, indices);
            self.check(index)
        });
        if jobs == 1 || indices.len() == 1 {
            return first_tries.into_iter().collect();
        }

        let mut all = Vec::new();
        for (&index, first_try) in indices.iter().zip(first_tries) {
            show_progress("confirming", index, indices);
            match first_try {
                Ok(done) if self.stands(index, &done) => all.push(done),
                _ => all.push(self.check(index)?),
            }
        }
        Ok(all)
    }

    /// The report is saved at once, so that an interrupt loses no more than it must.
    fn check(&self, index: usize) -> Result<Done<P>, Error> {
        let checked = self.checker.check(&self.entries[index])?;
        let saved = self.reports.save(index, &checked.mark);
        Ok(Done { checked, saved })
    }

    fn stands(&self, index: usize, done: &Done<P>) -> bool {
        self.checker.confirms(&self.entries[index], &done.checked)
    }
}

fn show_progress(doing: &str, index: usize, chosen: &[usize]) {
    let number = chosen.iter().take_while(|&&other| other != index).count() + 1;
    progress(&format!("{doing} program {number} of {}", chosen.len()));
}

/// Programs that are built and run in the same folder of the user's take turns. This has a lock for each folder.
struct Turns(HashMap<PathBuf, Mutex<()>>);

impl Turns {
    fn new(entries: &[Entry]) -> Turns {
        let mut locks = HashMap::new();
        for entry in entries {
            if let Source::InPlace { folder, .. } = &entry.source {
                locks.insert(real(folder), Mutex::new(()));
            }
        }
        Turns(locks)
    }

    fn wait_for(&self, entry: &Entry) -> Option<MutexGuard<'_, ()>> {
        let Source::InPlace { folder, .. } = &entry.source else {
            return None;
        };
        self.0.get(&real(folder))?.lock().ok()
    }
}
