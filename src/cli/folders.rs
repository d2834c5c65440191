//! The temporary folders that programs run in: a private copy of each submission, and a fresh folder for
//! each run that has an input or an output file.

#[cfg(unix)]
use std::os::unix::fs::{PermissionsExt, symlink};
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as symlink;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::files::{self, names};
use super::submissions::Submission;
use crate::base::text::counted;
use crate::run::Temporary;

const MOST_GIBIBYTES: u64 = 1;
const MOST_FILES: usize = 100_000;
/// A fresh folder has copies of files up to this size, and links to larger ones.
const SMALL_FILE: u64 = 1 << 20;

/// How many levels above its folder a command may lead, as `../lib` leads one.
pub fn levels_up(command: &[String]) -> usize {
    command.iter().map(|word| word.matches("..").count()).max().unwrap_or(0)
}

/// Makes an empty folder in `root` to stand in for the original, and closed to other users if that is.
/// So many levels above it have links to what lies beside the original, so `../lib` leads where it did.
fn stand_in(root: &Path, original: &Path, levels: usize) -> io::Result<PathBuf> {
    #[cfg(unix)]
    if original.ancestors().flat_map(fs::metadata).any(|folder| mode(&folder) & 0o001 == 0) {
        fs::set_permissions(root, fs::Permissions::from_mode(0o700))?;
    }
    let mut path = root.to_owned();
    for above in Vec::from_iter(original.ancestors().take(levels + 1)).into_iter().rev() {
        path.push(above.file_name().unwrap_or("top".as_ref()));
        fs::create_dir(&path)?;
        let names = if above == original { Vec::new() } else { names(above, true) };
        for name in names.iter().filter(|name| !original.starts_with(above.join(name))) {
            symlink(above.join(name), path.join(name))?;
        }
    }
    Ok(path)
}

/// Copies a submission into `root`, and gives the folder in which its program runs. Its commands lead up to
/// `levels` above that folder.
pub fn private_copy(root: &Path, submission: &Submission, levels: usize) -> io::Result<PathBuf> {
    let home = Path::new(".").join(submission.home).canonicalize()?;
    let is_wanted = |entry: &DirEntry| {
        let within = entry.path().strip_prefix(&home).expect("the walk starts there");
        !Temporary::is_one(entry.path()) && submission.needs(within)
    };
    let walk = WalkDir::new(&home).min_depth(1).into_iter().filter_entry(is_wanted);
    let entries = walk.take(MOST_FILES + 1).collect::<Result<Vec<_>, _>>()?;
    let bytes: u64 = entries.iter().flat_map(|it| it.path().metadata()).map(|it| it.len()).sum();
    if entries.len() > MOST_FILES || bytes > MOST_GIBIBYTES << 30 {
        let files = counted(MOST_FILES, "file");
        return Err(io::Error::other(format!("it has more than {MOST_GIBIBYTES} GiB or {files}")));
    }
    let levels = levels.saturating_sub(submission.subfolder.iter().count());
    let copy = stand_in(root, &home, levels)?;
    let moved = |path: &Path| path.strip_prefix(&home).map_or(path.into(), |it| copy.join(it));
    for entry in &entries {
        let path = entry.path();
        let copied = match path.metadata() {
            Ok(it) if it.is_file() => copy_file(path, &moved(path)),
            Ok(_) if entry.file_type().is_dir() => fs::create_dir(moved(path)),
            Ok(it) if it.is_dir() => symlink(moved(&path.canonicalize()?), moved(path)),
            // A pipe, or a link that leads nowhere, has nothing to copy.
            _ => Ok(()),
        };
        copied.map_err(|error| io::Error::other(format!("{}: {error}", files::name(path))))?;
    }
    Ok(copy.join(submission.subfolder))
}

/// The copy has the time of the original, which `make` goes by, and may be written to.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let (original, mut copy) = (from.metadata()?, fs::File::create_new(to)?);
    io::copy(&mut fs::File::open(from)?, &mut copy)?;
    #[cfg(unix)]
    copy.set_permissions(fs::Permissions::from_mode(mode(&original) | 0o600))?;
    copy.set_modified(original.modified()?)
}

/// Its Unix permissions.
fn mode(file: &fs::Metadata) -> u32 {
    cfg_select! { unix => file.permissions().mode() & 0o777, _ => 0 }
}

/// Makes a folder in `root` for one run. It shows all that the original holds, except the run's own files.
pub fn fresh(root: &Path, original: &Path, own: &[PathBuf], levels: usize) -> io::Result<PathBuf> {
    let original = original.canonicalize()?;
    let folder = stand_in(root, &original, levels)?;
    show(&original, &folder, own).map(|()| folder)
}

fn show(from: &Path, to: &Path, except: &[PathBuf]) -> io::Result<()> {
    for name in names(from, true).into_iter().filter(|name| !except.contains(name)) {
        let (from, to) = (from.join(&name), to.join(&name));
        let below = except.iter().flat_map(|path| path.strip_prefix(&name)).map(PathBuf::from);
        // A file that was only just written cannot always be executed, so programs are linked.
        let is_data =
            |it: fs::Metadata| it.is_file() && it.len() <= SMALL_FILE && mode(&it) & 0o111 == 0;
        let is_copied = from.metadata().is_ok_and(is_data) && fs::File::open(&from).is_ok();
        match &Vec::from_iter(below)[..] {
            [] if is_copied => copy_file(&from, &to)?,
            [] => symlink(from, to)?,
            below => fs::create_dir(&to).and_then(|()| show(&from, &to, below))?,
        }
    }
    Ok(())
}

/// The files that this walk finds and that were written after that time, with their sizes.
pub fn written_since(walk: WalkDir, time: SystemTime) -> impl Iterator<Item = (PathBuf, u64)> {
    walk.into_iter().flatten().filter_map(move |entry| {
        let file = entry.metadata().ok().filter(|it| it.is_file())?;
        (file.modified().ok()? > time).then(|| (entry.into_path(), file.len()))
    })
}
