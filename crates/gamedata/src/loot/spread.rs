//! Spreading rolled stacks over a container's slots.

use worldloom_noise::JavaRandom;

use crate::draws::{between, shuffle};

/// For how long stacks are split.
#[derive(Clone, Copy)]
pub(super) enum Spread {
    /// PARITY: up to 1.12 the game does not count the stacks that splitting adds, so some may find no slot and be lost.
    WithoutCounting,
    /// Until there is a stack for each slot.
    UntilFull,
}

/// Splits the stacks at random, and gives each a random slot.
pub(super) fn spread<T: Clone>(
    stacks: Vec<T>,
    count: impl Fn(&mut T) -> &mut u8,
    slots: u8,
    rule: Spread,
    random: &mut JavaRandom,
) -> Vec<(u8, T)> {
    let mut free: Vec<u8> = (0..slots).collect();
    shuffle(random, &mut free);
    let (mut divisible, mut done) = (Vec::new(), Vec::new());
    for mut stack in stacks {
        if *count(&mut stack) > 1 { divisible.push(stack) } else { done.push(stack) }
    }
    let single = done.len();
    let taken = |done: &[T], divisible: &[T]| match rule {
        Spread::WithoutCounting => single,
        Spread::UntilFull => done.len() + divisible.len(),
    };
    while taken(&done, &divisible) < free.len() && !divisible.is_empty() {
        let mut rest = divisible.remove(between(random, [0, divisible.len() as i32 - 1]) as usize);
        let mut part = rest.clone();
        *count(&mut part) = between(random, [1, i32::from(*count(&mut rest)) / 2]) as u8;
        *count(&mut rest) -= *count(&mut part);
        for mut stack in [rest, part] {
            if *count(&mut stack) > 1 && random.next_bool() { divisible.push(stack) } else { done.push(stack) }
        }
    }
    done.append(&mut divisible);
    shuffle(random, &mut done);
    free.into_iter().rev().zip(done).collect()
}
