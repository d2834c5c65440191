//! Places in the text of a report.

/// A range of bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// A direction in the text. A row is read outwards from its scores, to both sides.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Before,
    After,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        Span { start, end }
    }

    /// The empty span at this position.
    pub fn at(position: usize) -> Span {
        Span::new(position, position)
    }

    pub fn length(self) -> usize {
        self.end - self.start
    }

    pub fn edge(self, side: Side) -> usize {
        match side {
            Side::Before => self.start,
            Side::After => self.end,
        }
    }

    /// Both spans, and whatever lies between them.
    pub fn join(self, other: Span) -> Span {
        Span::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// What lies between the two, whichever comes first. It is empty if they overlap.
    pub fn gap_to(self, other: Span) -> Span {
        let start = self.end.min(other.end);
        let end = self.start.max(other.start);
        Span::new(start, end.max(start))
    }

    /// The part of this span that lies in the other.
    pub fn within(self, other: Span) -> Span {
        let start = self.start.clamp(other.start, other.end);
        let end = self.end.clamp(other.start, other.end);
        Span::new(start, end)
    }

    /// On which side of the other this span lies.
    pub fn side_of(self, other: Span) -> Side {
        if self < other { Side::Before } else { Side::After }
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// The others must be in the order of the text.
    pub fn overlaps_any(self, others: &[Span]) -> bool {
        let next = others.partition_point(|other| other.end <= self.start);
        others.get(next).is_some_and(|&other| other.overlaps(self))
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Before, Side::After];

    pub fn opposite(self) -> Side {
        match self {
            Side::Before => Side::After,
            Side::After => Side::Before,
        }
    }

    /// Puts items that are in the order of the text into the order in which a walk to this side meets them.
    pub fn nearest_first<T>(self, mut items: Vec<T>) -> Vec<T> {
        if self == Side::Before {
            items.reverse();
        }
        items
    }
}
