//! A wrong solution to Grades, for `check` to find fault with. It rounds up, as the original
//! program seems to at first sight.

use std::io::{Result, stdin};

const LETTERS: [(u32, &str); 10] = [
    (90, "A"),
    (87, "B+"),
    (84, "B"),
    (80, "B-"),
    (77, "C+"),
    (74, "C"),
    (70, "C-"),
    (67, "D+"),
    (64, "D"),
    (60, "D-"),
];

fn main() -> Result<()> {
    let mut rows = Vec::new();
    for line in stdin().lines() {
        let line = line?;
        let words: Vec<&str> = line.split(' ').collect();
        let mut scores: Vec<u32> = words[2..].iter().flat_map(|score| score.parse()).collect();
        scores.sort();
        let percent = scores.iter().sum::<u32>().div_ceil(5);
        let letter = LETTERS.iter().find(|band| percent >= band.0).map_or("F", |band| band.1);
        rows.push((percent, format!("{} {} {percent}% {letter} {scores:?}", words[0], words[1])));
    }
    rows.sort_by_key(|(percent, _)| 100 - percent);
    rows.iter().for_each(|(_, row)| println!("{row}"));
    Ok(())
}
