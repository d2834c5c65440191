//! A JSON array that is written as its items arrive, one to a line.

use std::io::{self, Write};

use serde::Serialize;

#[derive(Default)]
pub(crate) struct JsonArray {
    started: bool,
}

impl JsonArray {
    pub fn push(&mut self, out: &mut impl Write, item: &impl Serialize) -> io::Result<()> {
        out.write_all(if self.started { b",\n  " } else { b"[\n  " })?;
        self.started = true;
        Ok(serde_json::to_writer(out, item)?)
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(if self.started { b"\n]\n" } else { b"[]\n" })
    }
}
