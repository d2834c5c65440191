//! The executable specification of two problems: [`lineup`] picks a football eleven and its
//! captain, and [`grades`] averages, letters and ranks a class.

#[macro_use]
mod named;

pub mod grades;
pub mod lineup;

#[cfg(feature = "cli")]
mod caret;
mod compare;
mod diagnostic;
#[cfg(feature = "proptest")]
mod dice;
#[cfg(feature = "proptest")]
mod drawn;
mod error;
mod finding;
#[cfg(feature = "cli")]
mod json_array;
mod lines;
#[cfg(feature = "cli")]
mod reason;
mod rule_id;
mod text;

pub use compare::Compare;
pub use diagnostic::{Diagnostic, Parsed};
pub use error::{BadSetting, Invalid};
pub use finding::Finding;
pub use rule_id::RuleId;
