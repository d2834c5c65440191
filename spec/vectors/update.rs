//! Writes the oracle's outputs and the spec's version into the vectors' files, and leaves every other
//! line as it is. Run it with `cargo run --example rewrite_vectors`.
//!
//! It prints the rows that changed. A diff of the files shows far more, as each output is one line.

use std::error::Error;
use std::fs;
use std::path::Path;

use roster_spec::grades::{self, Policy};
use roster_spec::{Diagnostic, SPEC_VERSION, Vector, lineup};
use similar::TextDiff;

fn main() -> Result<(), Box<dyn Error>> {
    rewrite("lineup.json", lineup::vectors(), |vector| {
        Ok(lineup::output(&lineup::parse(&vector.input)?.value))
    })?;
    rewrite("grades.json", grades::vectors(), |vector| {
        Ok(grades::output(&grades::parse(&vector.input)?.value, &Policy::new(vector.profile)))
    })
}

/// Each field stands on a line of its own.
fn rewrite<P>(
    name: &str,
    vectors: &[Vector<P>],
    answer: fn(&Vector<P>) -> Result<String, Diagnostic>,
) -> Result<(), Box<dyn Error>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("spec/vectors").join(name);
    let mut answered = vectors.iter().filter(|vector| vector.output.is_some());
    let mut text = String::new();
    for line in fs::read_to_string(&path)?.split_inclusive('\n') {
        let (key, old) = line.split_once(": ").unwrap_or_default();
        let value = match key.trim() {
            r#""spec""# => SPEC_VERSION.to_owned(),
            r#""output""# => {
                let vector = answered.next().ok_or("an output belongs to no vector")?;
                let output = answer(vector).map_err(|error| format!("{}: {error}", vector.name))?;
                let rows = TextDiff::from_lines(vector.output.as_deref().unwrap_or(""), &*output);
                let name = &vector.name;
                print!("{}", rows.unified_diff().context_radius(0).header(name, name));
                output
            }
            _ => {
                text += line;
                continue;
            }
        };
        let end = old.rsplit('"').next().unwrap_or_default();
        text += &format!("{key}: {}{end}", serde_json::to_string(&value)?);
    }
    if let Some(vector) = answered.next() {
        return Err(
            format!("{name}: each output needs a line of its own, up to {}", vector.name).into()
        );
    }
    Ok(fs::write(path, text)?)
}
