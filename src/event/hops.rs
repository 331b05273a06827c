//! How a replay stores a list of tiles in reading order: each as the hop from the one before.
//!
//! A hop is the rows down, and then the columns across if that is none, or else the column.
//! Such small numbers compress better than the places do. Text formats, which are only ever
//! written, get the places.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Position;

pub fn serialize<S: Serializer>(tiles: &[Position], serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        return tiles.serialize(serializer);
    }
    let (mut hops, mut last) = (Vec::with_capacity(2 * tiles.len()), Position(0, 0));
    for &tile in tiles {
        let down = tile.1.wrapping_sub(last.1);
        hops.extend([down, if down == 0 { tile.0.wrapping_sub(last.0) } else { tile.0 }]);
        last = tile;
    }
    hops.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Position>, D::Error> {
    let numbers = Vec::<i16>::deserialize(deserializer)?;
    let (hops, []) = numbers.as_chunks() else {
        return Err(D::Error::custom("a list of tiles ends in half a hop"));
    };
    let tiles = hops.iter().scan(Position(0, 0), |last, &[down, across]| {
        let column = if down == 0 { last.0.wrapping_add(across) } else { across };
        *last = Position(column, last.1.wrapping_add(down));
        Some(*last)
    });
    Ok(tiles.collect())
}
