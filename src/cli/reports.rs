//! `--save`: which folder each report goes to, and which earlier reports it puts an end to.

use std::collections::HashSet;
use std::path::PathBuf;

use super::args::CheckArgs;
use super::formats;
use super::mark::Mark;
use super::terminal::warn;
use crate::class::entry::Class;
use crate::class::paths::{printable, readable_contents};
use crate::class::saved::{self, EarlierReport};

pub struct Reports<'a> {
    class: &'a Class,
    /// One for each entry, or none without `--save`.
    folders: Vec<PathBuf>,
    /// The reports of earlier checks on programs that the list does not have now.
    others: Vec<EarlierReport>,
}

impl<'a> Reports<'a> {
    pub fn new(class: &'a Class, args: &CheckArgs) -> Reports<'a> {
        let mut reports = Reports { class, folders: Vec::new(), others: Vec::new() };
        let Some(parent) = &args.save else {
            return reports;
        };
        if args.programs.is_none() {
            reports.folders.push(parent.clone());
            return reports;
        }

        let names = class.entries.iter().map(|entry| entry.name.as_str());
        reports.folders = saved::folders(parent, names);
        let current: HashSet<&PathBuf> = reports.folders.iter().collect();
        for folder in readable_contents(parent) {
            if !current.contains(&folder) {
                reports.others.extend(EarlierReport::read(&folder));
            }
        }
        reports
    }

    /// Fails if a file of the user's is in the way of this entry's report.
    pub fn make_sure_of_room(&self, index: usize) -> Result<(), String> {
        if let Some(folder) = self.folders.get(index) {
            saved::saved_before(folder)?;
        }
        Ok(())
    }

    pub fn save(&self, index: usize, mark: &Mark) -> Result<(), String> {
        let Some(folder) = self.folders.get(index) else {
            return Ok(());
        };
        saved::save(folder, &formats::for_author(mark), mark.report.findings())
    }

    /// Removes the reports that the new ones on these entries have made untrue.
    pub fn remove_outdated(&self, indices: &[usize]) {
        for earlier in &self.others {
            let mut entries = indices.iter().map(|&index| &self.class.entries[index]);
            if !entries.any(|entry| self.class.outdates(entry, earlier)) {
                continue;
            }
            if let Err(why) = saved::remove(&earlier.folder) {
                warn(&format!("{} is out of date, but {why}", printable(&earlier.folder)));
            }
        }
    }
}
