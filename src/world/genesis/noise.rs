//! Smooth random fields in whole numbers, so that a map is the same on every platform.

use crate::world::dice::Rolls;
use crate::world::map::Map;

/// A field's values lie within this of zero.
pub const AMPLITUDE: i32 = 1024;

/// A value for each tile, by `TileId`: one layer for each of `sizes`, the tiles across a feature.
/// Each layer counts for half as much as the one before.
pub fn field(map: &Map, sizes: &[i32], rolls: &mut Rolls) -> Vec<i32> {
    const ONE: i32 = 256;
    let mut values = vec![0; map.capacity()];
    for (layer, size) in sizes.iter().map(|&size| size.max(1)).enumerate() {
        let amplitude = AMPLITUDE >> (layer + 1);
        let columns = (map.width / size + 2) as usize;
        let corners: Vec<i32> = (0..columns * (map.height / size + 2) as usize)
            .map(|_| rolls.below(2 * amplitude as u32) as i32 - amplitude)
            .collect();
        let ease = |at: i32| {
            let t = at % size * ONE / size;
            ((at / size) as usize, t * t * (3 * ONE - 2 * t) / (ONE * ONE))
        };
        let blend = |a: i32, b: i32, t: i32| a + (b - a) * t / ONE;
        let across: Vec<_> = (0..map.width).map(ease).collect();
        for y in 0..map.height {
            let (row, down) = ease(y);
            let (above, below) = corners[row * columns..].split_at(columns);
            let line = &mut values[map.id([0, y]).0 as usize..];
            for (value, &(column, t)) in line.iter_mut().zip(&across) {
                let along = |row: &[i32]| blend(row[column], row[column + 1], t);
                *value += blend(along(above), along(below), down);
            }
        }
    }
    values
}
