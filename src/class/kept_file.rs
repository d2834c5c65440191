//! The last guard of a user's file that has the name of the output file.
//!
//! A program in a copy can still reach that file: by an absolute path in its source, or beside a module in a
//! folder that was too large to copy. So the file's contents are kept, and put back if a run changes them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use super::paths::printable;

pub struct KeptFile {
    path: PathBuf,
    contents: Vec<u8>,
    modified: SystemTime,
}

impl KeptFile {
    /// `None` if the user has no such file, or it cannot be read.
    pub fn read(path: PathBuf) -> Option<KeptFile> {
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let contents = fs::read(&path).ok()?;
        Some(KeptFile { path, contents, modified: metadata.modified().ok()? })
    }

    /// Fails if the file has changed. It is then put back as it was.
    pub fn make_sure_it_is_unchanged(&self) -> Result<(), String> {
        if fs::read(&self.path).is_ok_and(|contents| contents == self.contents) {
            return Ok(());
        }
        let fact = format!("the program wrote to your own {}", printable(&self.path));
        let advice = "it must write to the folder that it runs in";
        match self.put_back() {
            Ok(()) => Err(format!("{fact}, which has been put back; {advice}")),
            Err(error) => Err(format!("{fact}, which cannot be put back: {error}")),
        }
    }

    fn put_back(&self) -> io::Result<()> {
        let mut file = File::create(&self.path)?;
        file.write_all(&self.contents)?;
        file.set_modified(self.modified)
    }
}
