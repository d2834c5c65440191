//! Chooses what goes into a student's copy, file by file.
//!
//! Each *tree* is a file or a folder that is copied whole: first the student's work, then what the commands
//! name. A link such as `node_modules/.bin/tsc`, whose target lies in a tree, stays a link. A link such as
//! `data -> /course/data` starts a new tree in its place.

use std::collections::{HashSet, VecDeque};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::clutter::is_from_a_tool;
use super::compiled::is_compiled;
use super::copy::{Item, Plan, at, give_up_if_interrupted};
use super::paths::{contents, last_part, link_target, printable, real, real_but_last};
use crate::base::text::counted;
use crate::run::{self, Temporary};

const MOST_GIBIBYTES: u64 = 1;
const MOST_FILES: usize = 100_000;

/// What becomes of compiled files.
#[derive(Clone, Copy, PartialEq)]
pub enum Compiled {
    Copied,
    /// There is a build. If it fails to replace an old file, the program must not pass on that.
    LeftOut,
}

/// What keeps one student's copy clear of the others. All paths are real ones.
#[derive(Default)]
pub struct Bounds {
    /// Each student's work, the list and the reports. No path and no link brings these into another's copy.
    pub private: HashSet<PathBuf>,
    /// The folders that hold several students. If a command names one, the copy has it without its contents.
    pub groups: HashSet<PathBuf>,
}

/// A file or a folder, and where it goes.
#[derive(Clone)]
struct Node {
    /// Its real path, which may end in a link.
    original: PathBuf,
    place: PathBuf,
    compiled: Compiled,
}

pub struct Planner<'a> {
    pub plan: Plan,
    /// One for each file or folder that could not be read, or that is not this student's to have.
    pub warnings: Vec<String>,
    /// The real path of the student's work.
    work: PathBuf,
    /// The real path of the matched file, which may end in a link.
    matched: PathBuf,
    bounds: &'a Bounds,
    /// The top of each tree.
    trees: Vec<Node>,
    waiting: VecDeque<Node>,
    bytes: u64,
}

impl<'a> Planner<'a> {
    pub fn new(work: &Path, matched: &Path, bounds: &'a Bounds) -> Planner<'a> {
        Planner {
            plan: Plan::new(),
            warnings: Vec::new(),
            work: real(work),
            matched: real_but_last(matched),
            bounds,
            trees: Vec::new(),
            waiting: VecDeque::new(),
            bytes: 0,
        }
    }

    /// The original of each tree.
    pub fn originals(&self) -> impl Iterator<Item = &Path> {
        self.trees.iter().map(|tree| tree.original.as_path())
    }

    /// Fails if the copy grows too large.
    pub fn add_tree(
        &mut self,
        original: PathBuf,
        place: PathBuf,
        compiled: Compiled,
    ) -> io::Result<()> {
        self.start_tree(Node { original, place, compiled });
        while let Some(node) = self.waiting.pop_front() {
            give_up_if_interrupted()?;
            match self.add(&node) {
                Ok(()) => {}
                Err(error) if run::is_a_shortage(&error) => return Err(error),
                Err(error) => self.leave_out(&node.original, &error.to_string()),
            }
            self.refuse_if_too_large()?;
        }
        Ok(())
    }

    /// Adds what a command names, unless it lies in the work or in what has been named already.
    pub fn add_named(&mut self, original: &Path, place: PathBuf) -> io::Result<()> {
        if self.is_within_a_tree(&place) {
            return Ok(());
        }
        if self.is_private(original) {
            self.leave_out(original, "it is another student's work, the list or a report");
            return Ok(());
        }
        if original.exists() {
            let added = self.add_tree(original.to_owned(), place, Compiled::Copied);
            return added.map_err(|error| at(original, &error));
        }

        // `-o ../../bin/main` names a file that is yet to be written, in a folder that must be there.
        if let Some(folder) = original.parent()
            && folder.is_dir()
            && let Some(its_place) = place.parent()
        {
            self.plan.entry(its_place.to_owned()).or_insert(Item::Folder(folder.to_owned()));
        }
        Ok(())
    }

    /// Whether a tree decides what is at this place. A tree stops at a group's folder, since
    /// the students in that are not copied.
    fn is_within_a_tree(&self, place: &Path) -> bool {
        for above in place.ancestors() {
            if let Some(Item::Folder(original)) = self.plan.get(above)
                && self.bounds.groups.contains(original)
            {
                return false;
            }
            if self.trees.iter().any(|tree| tree.place == above) {
                return true;
            }
        }
        false
    }

    fn start_tree(&mut self, top: Node) {
        self.trees.push(top.clone());
        self.waiting.push_back(top);
    }

    fn add(&mut self, node: &Node) -> io::Result<()> {
        let is_planned = self.plan.contains_key(&node.place);
        if is_planned || self.is_private(&node.original) || Temporary::is_one(&node.original) {
            return Ok(());
        }

        // Only links, folders and files are copied. A named pipe, say, has no contents.
        let metadata = node.original.symlink_metadata()?;
        if metadata.is_symlink() {
            self.add_link(node)?;
        } else if metadata.is_dir() {
            self.add_folder(node)?;
        } else if metadata.is_file() {
            self.add_file(node, metadata.len())?;
        }
        Ok(())
    }

    fn add_file(&mut self, node: &Node, length: u64) -> io::Result<()> {
        // This fails if the file cannot be read.
        File::open(&node.original)?;
        if node.compiled == Compiled::LeftOut && is_compiled(&node.original) {
            return Ok(());
        }
        self.bytes = self.bytes.saturating_add(length);
        self.plan.insert(node.place.clone(), Item::File(node.original.clone()));
        Ok(())
    }

    fn add_folder(&mut self, node: &Node) -> io::Result<()> {
        self.plan.insert(node.place.clone(), Item::Folder(node.original.clone()));
        if self.bounds.groups.contains(&node.original) {
            return Ok(());
        }

        // The compiled files in `node_modules` are not the student's, and the build may need them.
        let is_installed = is_from_a_tool(&node.original);
        let compiled = if is_installed { Compiled::Copied } else { node.compiled };
        for original in contents(&node.original)? {
            let place = node.place.join(last_part(&original));
            self.waiting.push_back(Node { original, place, compiled });
        }
        Ok(())
    }

    fn add_link(&mut self, node: &Node) -> io::Result<()> {
        let target = link_target(&node.original)?;
        if self.is_private(&target) && node.original == self.matched {
            // The matched file is copied in any case, so that two equal files that a tool has linked both count.
            let link = printable(&node.original);
            self.warnings
                .push(format!("{link} is marked, but is only a link to {}", printable(&target)));
        } else if self.is_private(&target) {
            let why = "it leads to another student's work, the list or a report";
            self.leave_out(&node.original, why);
        } else if let Some(place) = self.place_of(&target) {
            self.plan.insert(node.place.clone(), Item::Link(place));
        } else if target.exists() {
            self.start_tree(Node { original: target, ..node.clone() });
        }
        Ok(())
    }

    /// Where the copy has this original, or would have it.
    fn place_of(&self, original: &Path) -> Option<PathBuf> {
        for tree in &self.trees {
            if let Ok(within) = original.strip_prefix(&tree.original) {
                return Some(tree.place.iter().chain(within).collect());
            }
        }
        // The folders above the work are there already. To follow `up -> ..` would copy the whole class.
        self.work.starts_with(original).then(|| original.to_owned())
    }

    /// Whether it lies in something private, other than what holds this student's own work.
    fn is_private(&self, original: &Path) -> bool {
        let mut apart = original.ancestors().take_while(|above| !self.work.starts_with(above));
        apart.any(|above| self.bounds.private.contains(above))
    }

    fn leave_out(&mut self, original: &Path, why: &str) {
        self.warnings.push(format!("{} is not copied: {why}", printable(original)));
    }

    fn refuse_if_too_large(&self) -> io::Result<()> {
        if self.bytes <= MOST_GIBIBYTES << 30 && self.plan.len() <= MOST_FILES {
            return Ok(());
        }
        let files = counted(MOST_FILES, "file");
        Err(io::Error::other(format!("it has more than {MOST_GIBIBYTES} GiB or {files}")))
    }
}
