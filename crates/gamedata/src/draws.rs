//! Random draws that the game makes in many places.

use worldloom_noise::JavaRandom;

/// A whole number from the first bound to the second. A range of one number takes no draw.
#[inline]
pub fn between(random: &mut JavaRandom, [least, most]: [i32; 2]) -> i32 {
    if least < most { least + random.next_int(most - least + 1) } else { least }
}

/// One of `entries`, each as likely as its weight. Takes no draw if they weigh nothing.
pub fn pick_weighted<'a, T, W: Into<i32>>(
    random: &mut JavaRandom,
    mut entries: impl Iterator<Item = &'a T> + Clone,
    weight: impl Fn(&T) -> W,
) -> Option<&'a T> {
    let total: i32 = entries.clone().map(|entry| weight(entry).into()).sum();
    let mut left = (total > 0).then(|| random.next_int(total))?;
    entries.find(|entry| {
        left -= weight(entry).into();
        left < 0
    })
}

/// Shuffles as Java's `Collections.shuffle` does.
pub fn shuffle<T>(random: &mut JavaRandom, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, random.next_int(last as i32 + 1) as usize);
    }
}
