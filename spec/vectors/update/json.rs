//! JSON that makes short diffs: each field of a vector has a line, and so has each of its rows.

use std::error::Error;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

/// The file, its list of vectors, a vector and its list of rows are spread over lines. A row is not.
const DEEPEST_SPREAD: usize = 4;

pub fn to_text(value: &impl Serialize) -> Result<String, Box<dyn Error>> {
    let mut bytes = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut bytes, Layout::default()))?;
    Ok(String::from_utf8(bytes)? + "\n")
}

#[derive(Default)]
struct Layout {
    /// How many lists and objects are open.
    depth: usize,
    /// Whether the innermost of them has no item so far.
    is_empty: bool,
}

impl Layout {
    fn open<W: Write + ?Sized>(&mut self, out: &mut W, bracket: char) -> io::Result<()> {
        self.depth += 1;
        self.is_empty = true;
        write!(out, "{bracket}")
    }

    fn start_item<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if !self.is_empty {
            write!(out, ",")?;
        }
        if self.depth <= DEEPEST_SPREAD {
            start_line(out, self.depth)?;
        } else if !self.is_empty {
            write!(out, " ")?;
        }
        self.is_empty = false;
        Ok(())
    }

    fn close<W: Write + ?Sized>(&mut self, out: &mut W, bracket: char) -> io::Result<()> {
        if self.depth <= DEEPEST_SPREAD && !self.is_empty {
            start_line(out, self.depth - 1)?;
        }
        self.depth -= 1;
        self.is_empty = false;
        write!(out, "{bracket}")
    }
}

fn start_line<W: Write + ?Sized>(out: &mut W, depth: usize) -> io::Result<()> {
    write!(out, "\n{}", "  ".repeat(depth))
}

impl Formatter for Layout {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, '[')
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, _: bool) -> io::Result<()> {
        self.start_item(out)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, ']')
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, '{')
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, _: bool) -> io::Result<()> {
        self.start_item(out)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        write!(out, ": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, '}')
    }
}
