//! The order in which Java walks a `HashMap`, which decides some of the game's random draws.

/// Sorts `items`, given in the order in which they were put, as a `HashMap` of Java 8 or later would list them.
pub fn hash_map_order<T>(items: &mut [T], hash_code: impl Fn(&T) -> i32) {
    let buckets = (items.len() * 4).div_ceil(3).next_power_of_two().max(16) as u32;
    items.sort_by_key(|item| {
        let hash = hash_code(item) as u32;
        (hash ^ hash >> 16) & (buckets - 1)
    });
}

/// `items`, given in the order in which they were put, as a `HashMap` of Java 7 would list them. There a bucket lists
/// its newest entry first, and each doubling of the table reverses that.
pub(crate) fn java_7_order<T>(items: Vec<T>, hash_code: impl Fn(&T) -> u8) -> Vec<T> {
    let empty = |buckets: usize| -> Vec<Vec<T>> { (0..buckets).map(|_| Vec::new()).collect() };
    let bucket = |item: &T, buckets: usize| {
        let hash = hash_code(item);
        usize::from(hash ^ hash >> 7 ^ hash >> 4) % buckets
    };
    let put = |table: &mut Vec<Vec<T>>, item: T| {
        let place = bucket(&item, table.len());
        table[place].insert(0, item);
    };
    let mut table = empty(16);
    for (count, item) in items.into_iter().enumerate() {
        let buckets = table.len();
        if count >= buckets * 3 / 4 && !table[bucket(&item, buckets)].is_empty() {
            let old = std::mem::replace(&mut table, empty(2 * buckets));
            old.into_iter().flatten().for_each(|moved| put(&mut table, moved));
        }
        put(&mut table, item);
    }
    table.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_go_by_bucket_and_then_by_age() {
        let mut few = [17, 2, 1, 65_536];
        hash_map_order(&mut few, |key| *key);
        assert_eq!(few, [17, 1, 65_536, 2]);
        let mut many: Vec<i32> = (5..18).rev().collect();
        hash_map_order(&mut many, |key| *key);
        assert!(many.is_sorted(), "the thirteenth key doubles the table");
    }

    /// Where Java 8's order gives efficiency (32), a save of the 1.7.2 server has a book of protection (0).
    #[test]
    fn java_7_lists_unbreaking_and_protection_first() {
        let enchantments = (0..8).chain(16..22).chain(32..36).chain(48..52).chain(61..63);
        assert_eq!(java_7_order(enchantments.collect(), |id| *id)[..8], [34, 0, 35, 1, 32, 2, 33, 3]);
    }
}
