//! Reports in the formats that only the commands print.

pub mod json;
pub mod junit;
pub mod table;
