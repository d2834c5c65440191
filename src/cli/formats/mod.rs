//! The marks of programs, in the formats that only the commands print.

mod csv;
mod json;
mod junit;
mod text;

pub use self::csv::{csv, csv_cell};
pub use self::json::{json, json_list};
pub use self::junit::junit;
pub use self::text::{for_author, table};
