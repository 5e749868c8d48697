//! The order in which Java walks a `HashMap`, which decides some of the game's random draws.

/// Sorts `items`, given in the order in which they were put, as a `HashMap` of Java 8 or later would list them.
pub fn hash_map_order<T>(items: &mut [T], hash_code: impl Fn(&T) -> i32) {
    let buckets = (items.len() * 4).div_ceil(3).next_power_of_two().max(16) as u32;
    items.sort_by_key(|item| {
        let hash = hash_code(item) as u32;
        (hash ^ hash >> 16) & (buckets - 1)
    });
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
}
