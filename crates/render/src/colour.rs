//! Colour arithmetic, and the greys of a heightmap.

use worldloom_model::HeightRange;

/// Red, green and blue.
pub type Rgb = [u8; 3];

pub(crate) const BLACK: Rgb = [0; 3];
pub(crate) const WHITE: Rgb = [255; 3];
/// The colour of the void: below the End, and outside a finite Nether.
pub(crate) const VOID: Rgb = rgb(0x100c1c);
/// The height that white stands for, in the games whose land is 128 high.
pub(crate) const WHITE_HEIGHT: u32 = 128;

pub(crate) const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

/// `from`, moved toward `to` by a `share` from 0 to 1.
pub(crate) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let share = share.clamp(0.0, 1.0);
    std::array::from_fn(|c| (f32::from(from[c]) * (1.0 - share) + f32::from(to[c]) * share + 0.5) as u8)
}

/// A dark grey that keeps a trace of the colour, for what is not highlighted.
pub(crate) fn faded(colour: Rgb) -> Rgb {
    let grey = (colour.iter().map(|&channel| u16::from(channel)).sum::<u16>() / 10 + 24) as u8;
    mix([grey; 3], colour, 0.08)
}

/// A light colour for something that has none of its own. Neighbouring numbers look unlike.
pub(crate) fn of_number(number: u32) -> Rgb {
    let [red, green, blue, _] = number.wrapping_mul(0x9e37_79b9).to_be_bytes();
    [red, green, blue].map(|channel| 64 + channel / 4 * 3)
}

/// Each channel times its own factor.
pub(crate) fn scaled(colour: Rgb, factors: [f32; 3]) -> Rgb {
    std::array::from_fn(|c| (f32::from(colour[c]) * factors[c] + 0.5) as u8)
}

/// Black at the bottom of `range`, and white at its top.
pub(crate) fn grey_of_height(height: i16, range: HeightRange) -> u8 {
    let above = (i32::from(height) - range.min_y).clamp(0, range.height as i32) as u32;
    ((above * 255 + range.height / 2) / range.height) as u8
}

pub(crate) fn height_of_grey(grey: u8) -> u8 {
    ((u32::from(grey) * WHITE_HEIGHT + 127) / 255) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_height_comes_back_from_its_grey() {
        for height in 0..=128 {
            assert_eq!(height_of_grey(grey_of_height(height.into(), HeightRange::new(0, WHITE_HEIGHT))), height);
        }
    }
}
