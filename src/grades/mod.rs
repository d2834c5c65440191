//! Averages, letters and ranks a class. The rules in prose are in `spec/grades.md`.
//!
//! Build a class, and hold your own answer against [`rank`]:
//!
//! ```
//! use roster_spec::grades::{self, Policy, Profile, Student};
//!
//! let class = [
//!     Student::new("Valerie", "Vetter", [79, 81, 78, 83, 80])?,
//!     Student::new("Richie", "Rich", [88, 90, 87, 91, 86])?,
//! ];
//! let policy = Policy::new(Profile::Challenge);
//! let best = grades::rank(&class, &policy)[0];
//! assert_eq!((best.student().last(), best.percent(), best.letter().as_str()), ("Rich", 88, "B+"));
//!
//! // The same, from text to text.
//! let class = grades::parse("Richie Rich 88 90 87 91 86")?.value;
//! assert_eq!(grades::output(&class, &policy), "Rich, Richie (88%) (B+): 86 87 88 90 91\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "cli")]
mod explain;
mod heading;
mod model;
pub(crate) mod parse;
mod policy;
#[cfg(feature = "cli")]
pub(crate) mod print;
pub(crate) mod render;
mod rules;
mod student_line;
mod words;

pub use model::{Row, Student};
pub use parse::parse;
pub use policy::{Dialect, Letter, Policy, Profile, Rounding, Scale, Ties};
pub use render::{input, output};
pub use rules::{grade, rank};
