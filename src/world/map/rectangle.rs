//! A block of tiles, walked row by row.

use crate::ids::TileId;

#[derive(Clone)]
pub struct Rectangle {
    next: u32,
    row_end: u32,
    end: u32,
    columns: u32,
    stride: u32,
}

impl Rectangle {
    /// `stride` is how far apart the ids of two tiles are that lie one above the other.
    pub(super) fn new(first: TileId, last: TileId, columns: u32, stride: u32) -> Self {
        Self { next: first.0, row_end: first.0 + columns, end: last.0 + 1, columns, stride }
    }
}

impl Iterator for Rectangle {
    type Item = TileId;

    #[inline]
    fn next(&mut self) -> Option<TileId> {
        if self.next == self.row_end {
            if self.row_end == self.end {
                return None;
            }
            self.row_end += self.stride;
            self.next = self.row_end - self.columns;
        }
        self.next += 1;
        Some(TileId(self.next - 1))
    }
}
