//! Students, rows and policies as serde data, and the vectors.

use std::sync::LazyLock;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::model::{Claim, Row, Student};
use super::policy::{Dialect, Letter, Profile, Rounding, Scale, Ties};
use crate::Vector;
use crate::base::data::as_text;

/// Every grades vector, of both profiles.
///
/// ```
/// use roster_spec::Compare;
/// use roster_spec::grades::{self, Policy};
///
/// # let solve = |input: &str, policy: &Policy| grades::output(&grades::parse(input).unwrap().value, policy);
/// for vector in grades::vectors().iter().filter(|vector| vector.is_plain()) {
///     let (class, policy) = (grades::parse(&vector.input)?.value, Policy::new(vector.profile));
///     let report = solve(&vector.input, &policy);
///     assert_eq!(grades::judge(&class, &report, &policy, Compare::Values), [], "{}", vector.name);
/// }
/// # Ok::<(), roster_spec::Diagnostic>(())
/// ```
pub fn vectors() -> &'static [Vector<Profile>] {
    static VECTORS: LazyLock<Vec<Vector<Profile>>> =
        LazyLock::new(|| crate::base::vector::read(include_str!("../../spec/vectors/grades.json")));
    &VECTORS
}

as_text!(Profile, Rounding, Ties, Dialect, Scale);

impl Serialize for Letter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl Serialize for Student {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Student", 3)?;
        object.serialize_field("first", self.first())?;
        object.serialize_field("last", self.last())?;
        object.serialize_field("scores", &self.scores())?;
        object.end()
    }
}

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Claim::from(*self).serialize(serializer)
    }
}
