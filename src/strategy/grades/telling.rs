//! The class that shows a program's layout. In its report, no value can be taken for another.

use crate::spec::grades::model::Student;

/// No two scores are equal. None is 5 or less, as the numbers in labels are, and none is within 1 of its
/// student's average, which is never whole. No name looks like a letter or a label, or fills a column.
///
/// Neither the students nor their scores are in order. The first has a letter with a minus, so that even a
/// class of one shows how that is written. The last lies between two bands, where rounding decides the letter.
const STUDENTS: [(&str, &str, [u8; 5]); 8] = [
    ("Nora", "Quill", [87, 70, 92, 76, 83]),
    ("Theo", "Marsh", [56, 29, 64, 38, 49]),
    ("Irma", "Finch", [99, 91, 100, 85, 97]),
    ("Lena", "Voss", [93, 78, 96, 84, 90]),
    ("Omar", "Reyes", [66, 45, 79, 53, 71]),
    ("Hugo", "Pike", [41, 17, 55, 24, 36]),
    ("Mira", "Dunn", [80, 59, 98, 67, 73]),
    ("Ravi", "Holt", [72, 51, 86, 63, 77]),
];

/// Up to so many of those students.
pub(crate) fn telling_class(most: usize) -> Vec<Student> {
    let mut class = Vec::new();
    for (first, last, scores) in STUDENTS.into_iter().take(most) {
        class.push(Student::new(first, last, scores).expect("these are legal"));
    }
    class
}
