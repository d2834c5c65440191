//! Each claim is named as a sentence, and cites its rule.

mod grades_relations;
mod grades_rules;
mod lineup_relations;
mod lineup_rules;
