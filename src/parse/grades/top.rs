//! Finds the header among the first lines of a file. The lines above it are captions.
//!
//! Of `Biology`, `First;Last;Q1;Q2;Q3;Q4;Q5` and `Al;Ash;90;80;70;60;50`, the third is the first row, since it
//! has marks. The second has titles for names, so it is the header, and it decides that `;` is the separator.
//! The first is a caption.

use super::captions::{MARKS_OF_A_ROW, MOST_CAPTIONS, has_marks_of_a_row, require_captions};
use super::cells::{Record, Row, Separator};
use super::chosen::Chosen;
use super::{header, records};
use crate::parse::diagnostic::Result;

/// What stands above the rows.
pub struct Top {
    pub captions: Vec<Record>,
    pub header: Option<Row>,
    /// The separator of the rows.
    pub separator: Separator,
}

impl Top {
    /// `lines` are the first lines of the file, the empty ones too.
    pub fn find(lines: &[Record], chosen: Option<&Chosen>) -> Result<Top> {
        let (mut above, first_row) = up_to_the_first_row(lines);
        let first_row = first_row.as_ref();
        above.truncate(MOST_CAPTIONS + 1);

        let header = find_header(&above, first_row, chosen);
        let separator = match (&header, first_row) {
            (Some(header), _) => separator_under(header, first_row),
            (None, Some(row)) if chosen.is_some() => row.separator,
            (None, _) => Separator::Typed,
        };
        match &header {
            Some(header) => above.retain(|line| line.record.number < header.record.number),
            None => require_captions(&above, first_row)?,
        }

        let captions = above.into_iter().map(|line| line.record).collect();
        Ok(Top { captions, header, separator })
    }

    /// How many lines of the file it takes up.
    pub fn lines(&self) -> usize {
        let header = self.header.as_ref().map(|header| &header.record);
        header.or(self.captions.last()).map_or(0, Record::last_number)
    }
}

/// The lines above the first row, and that row if there is one.
fn up_to_the_first_row(lines: &[Record]) -> (Vec<Row>, Option<Row>) {
    let mut above = Vec::new();
    let mut passed = 0;
    while let Some(line) = records::first_row(&lines[passed..]) {
        if has_marks_of_a_row(&line) && header::with_names(&line, &above, None).is_none() {
            return (above, Some(line));
        }
        passed = line.record.last_number();
        above.push(line);
    }
    (above, None)
}

/// Tries the signs of a header, from the surest to the weakest.
fn find_header(lines: &[Row], first_row: Option<&Row>, chosen: Option<&Chosen>) -> Option<Row> {
    // With chosen titles, even `Schüler,6,7,8,9,10` is a header, though it was taken for the first row.
    if let Some(chosen) = chosen
        && !chosen.are_numbers()
        && let Some(header) = lines.iter().chain(first_row).find(|line| chosen.find(line).is_ok())
    {
        return Some(header.clone());
    }

    for (index, line) in lines.iter().enumerate().rev() {
        if let Some(header) = header::with_names(line, &lines[..index], first_row) {
            // If it comes twice, what stands between the two is a student without marks, and no caption.
            let first =
                lines[..index].iter().find(|earlier| earlier.record.text == line.record.text);
            let record = first.unwrap_or(line).record.clone();
            return Some(Row { record, ..header });
        }
    }

    let mut wide = lines.iter().filter(|line| header::has_five_titles(line));
    wide.find(|line| separator_under(line, first_row) == line.separator).cloned()
}

/// The header decides the separator. Only if that finds no scores in the first row, as with a header that was
/// typed above an export, does the row decide.
fn separator_under(header: &Row, first_row: Option<&Row>) -> Separator {
    let Some(row) = first_row else { return header.separator };
    let as_header = row.record.clone().split(header.separator);
    let is_csv = header.separator != Separator::Typed;
    if is_csv && as_header.numbers() >= MARKS_OF_A_ROW { header.separator } else { row.separator }
}
