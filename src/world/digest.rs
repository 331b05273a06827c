//! The hash of a game's state, which a replay takes after every turn.

use postcard::ser_flavors::Flavor;

use super::Realm;

/// Where postcard writes. Its own `Vec` calls `memcpy` for each number, and most are one byte long.
struct Bytes(Vec<u8>);

impl Flavor for Bytes {
    type Output = Vec<u8>;

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match *bytes {
            [byte] => self.0.push(byte),
            [first, second] => self.0.extend_from_slice(&[first, second]),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<Vec<u8>> {
        Ok(self.0)
    }
}

impl Realm<'_> {
    /// A hash of the whole state, the same on every platform and whatever the storage order.
    pub fn hash(&self) -> u64 {
        let entities = (
            self.civs.in_order(),
            self.cities.in_order(),
            self.units.in_order(),
            self.stacks.in_order(),
            self.relations.in_order(),
            self.wars.in_order(),
        );
        let room = Bytes(Vec::with_capacity(64 * (self.units.count() + self.relations.count())));
        let bytes =
            postcard::serialize_with_flavor(&(&*self.annals, self.map.hash(), entities), room);
        xxhash_rust::xxh3::xxh3_64(&bytes.expect("the state is plain data"))
    }
}
