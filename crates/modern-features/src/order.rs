//! The one order of a dimension's features that agrees with every biome's own. A feature's place in it is its seed.

use std::collections::{BTreeMap, BTreeSet};

/// A feature in a step: the step, then the number that the feature got when it was first met.
pub(crate) type Listing = (usize, usize);

/// Sorts the listings of all biomes as the game does. Fails with a listing that is both before and after another.
pub(crate) fn sort(biomes: &[Vec<Listing>]) -> Result<Vec<Listing>, Listing> {
    let mut successors: BTreeMap<Listing, BTreeSet<Listing>> = BTreeMap::new();
    for listings in biomes {
        for (place, listing) in listings.iter().enumerate() {
            successors.entry(*listing).or_default().extend(listings.get(place + 1));
        }
    }
    // The order is the reverse of that in which a depth-first search leaves the listings.
    let mut left = Vec::new();
    let mut is_open = BTreeMap::new();
    for (&start, next) in &successors {
        if is_open.contains_key(&start) {
            continue;
        }
        is_open.insert(start, true);
        let mut path = vec![(start, next.iter())];
        while let Some((listing, untried)) = path.last_mut() {
            let Some(&next) = untried.next() else {
                is_open.insert(*listing, false);
                left.push(*listing);
                path.pop();
                continue;
            };
            match is_open.get(&next) {
                Some(true) => return Err(next),
                Some(false) => {}
                None => {
                    is_open.insert(next, true);
                    path.push((next, successors[&next].iter()));
                }
            }
        }
    }
    left.reverse();
    Ok(left)
}
