//! The three files of `spec/vectors`, and how they follow the rules.

use std::error::Error;

use roster_spec::SPEC_VERSION;

use crate::file::{self, VectorFile};
use crate::versions::{self, Version};
use crate::{answers, edges, json};

pub struct Folder {
    lineup: VectorFile,
    grades: VectorFile,
    /// Oldest first. There is at least one.
    versions: Vec<Version>,
}

impl Folder {
    pub fn read() -> Result<Folder, Box<dyn Error>> {
        Ok(Folder {
            lineup: VectorFile::read(file::LINEUP)?,
            grades: VectorFile::read(file::GRADES)?,
            versions: versions::read()?,
        })
    }

    /// Each file's path, and the text that it should have.
    pub fn texts(&self) -> Result<[(&'static str, String); 3], Box<dyn Error>> {
        Ok([
            (file::LINEUP, json::to_text(&self.lineup)?),
            (file::GRADES, json::to_text(&self.grades)?),
            (versions::PATH, versions::to_text(&self.versions)),
        ])
    }

    /// Gives the vectors the answers of the present rules. If some have changed under a version that is
    /// listed, the list stays as it is, and a test asks for a new version.
    pub fn update(&mut self) {
        // These are the present rules' answers to just the vectors that had an answer, so a vector that was
        // added does not count as a change.
        let on_old_vectors = self.present_version();
        let listed = self.newest_version().clone();

        edges::place(&mut self.grades.vectors);
        for vector in self.lineup.vectors.iter_mut().chain(&mut self.grades.vectors) {
            answers::fill_in(vector);
        }

        if listed.name != SPEC_VERSION {
            self.versions.push(self.present_version());
            if on_old_vectors.lineup != listed.lineup {
                self.lineup.spec = SPEC_VERSION.into();
            }
            if on_old_vectors.grades != listed.grades {
                self.grades.spec = SPEC_VERSION.into();
            }
            return;
        }

        // Where a problem's old answers stand, its checksum now covers the added vectors too.
        let present = self.present_version();
        let newest = self.versions.last_mut().expect("versions.txt lists a version");
        if on_old_vectors.lineup == listed.lineup {
            newest.lineup = present.lineup;
        }
        if on_old_vectors.grades == listed.grades {
            newest.grades = present.grades;
        }
    }

    fn present_version(&self) -> Version {
        Version::of(&self.lineup, &self.grades)
    }

    fn newest_version(&self) -> &Version {
        self.versions.last().expect("versions.txt lists a version")
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use roster_spec::SPEC_VERSION;

    use super::Folder;
    use crate::file::StoredVector;

    /// The folder as if the present version had just been listed.
    fn listed() -> Folder {
        let mut folder = Folder::read().unwrap();
        folder.versions = vec![folder.present_version()];
        folder
    }

    #[test]
    fn only_a_new_version_may_change_an_answer() {
        let folder = Folder::read().unwrap();
        assert!(
            *folder.newest_version() == folder.present_version(),
            "These are not the answers of version {SPEC_VERSION}. Review the snapshots. If the change is meant, \
             raise SPEC_VERSION in src/spec/mod.rs, and run `cargo run --example update`."
        );
    }

    #[test]
    fn the_files_are_up_to_date() {
        let mut folder = Folder::read().unwrap();
        folder.update();
        for (path, text) in folder.texts().unwrap() {
            let is_current = fs::read_to_string(path).unwrap() == text;
            assert!(is_current, "{path} is out of date. Run `cargo run --example update`.");
        }
    }

    #[test]
    fn a_mistyped_field_is_refused_and_not_dropped() {
        let right = r#"{"name": "a", "rules": [], "input": "", "rows": [{}], "warnings": []}"#;
        assert!(serde_json::from_str::<StoredVector>(right).is_ok());
        let mistyped = right.replace("warnings", "warning");
        assert!(serde_json::from_str::<StoredVector>(&mistyped).is_err());
    }

    #[test]
    fn a_band_without_a_vector_gets_one() {
        let mut folder = listed();
        let complete = folder.grades.vectors.len();
        folder.grades.vectors.retain(|vector| !vector.name.starts_with("classic-edge-of-"));
        assert!(folder.grades.vectors.len() < complete);
        folder.update();
        assert_eq!(folder.grades.vectors.len(), complete);
    }

    #[test]
    fn an_added_vector_gets_its_answer_and_needs_no_new_version() {
        let mut folder = listed();
        let input = folder.lineup.vectors[0].input.clone();
        folder.lineup.vectors.push(StoredVector { input, ..StoredVector::default() });
        folder.update();
        assert_eq!(folder.lineup.vectors.last().unwrap().output, folder.lineup.vectors[0].output);
        assert_eq!(folder.versions, [folder.present_version()]);
    }

    #[test]
    fn a_changed_answer_is_listed_only_under_a_new_version() {
        let mut folder = listed();
        folder.lineup.spec = "0.9".into();
        folder.grades.spec = "0.9".into();
        folder.versions[0].grades = "other answers".into();
        // An added vector of the other problem is no change of that problem's answers.
        let input = folder.lineup.vectors[0].input.clone();
        folder.lineup.vectors.push(StoredVector { input, ..StoredVector::default() });
        folder.update();
        assert_ne!(*folder.newest_version(), folder.present_version());

        folder.versions[0].name = "0.9".into();
        folder.update();
        assert_eq!(folder.versions[1..], [folder.present_version()]);
        assert_eq!(folder.lineup.spec, "0.9");
        assert_eq!(folder.grades.spec, SPEC_VERSION);
    }
}
