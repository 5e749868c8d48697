//! The draws of a carver's numbers and heights.

use worldloom_gamedata::{FloatProvider, HeightProvider, HeightSpread};
use worldloom_model::HeightRange;
use worldloom_noise::JavaRandom;

pub(super) fn float(random: &mut JavaRandom, provider: FloatProvider) -> f32 {
    match provider {
        FloatProvider::Constant(value) => value,
        FloatProvider::Uniform(min, max) => random.next_float() * (max - min) + min,
        FloatProvider::Trapezoid(min, max, plateau) => {
            let slope = (max - min - plateau) / 2.0;
            min + random.next_float() * (max - min - slope) + random.next_float() * slope
        }
    }
}

pub(super) fn height(random: &mut JavaRandom, provider: HeightProvider, anchors: HeightRange) -> i32 {
    let y = |anchor: worldloom_gamedata::Anchor| anchor.resolve(anchors.min_y, anchors.height as i32);
    let ([min, max], spread) = match provider {
        HeightProvider::Constant(anchor) => return y(anchor),
        HeightProvider::Between(ends, spread) => (ends.map(y), spread),
    };
    let span = max - min;
    let mut up_to = |most: i32| random.next_int(most + 1);
    min + match spread {
        _ if span < 0 => 0,
        HeightSpread::Trapezoid(plateau) if plateau < span => {
            let slope = (span - plateau) / 2;
            up_to(span - slope) + up_to(slope)
        }
        HeightSpread::Uniform | HeightSpread::Trapezoid(_) => up_to(span),
        HeightSpread::BiasedToBottom(inner) | HeightSpread::VeryBiasedToBottom(inner) if span < inner => 0,
        HeightSpread::BiasedToBottom(inner) => {
            let most = up_to(span - inner) + inner - 1;
            up_to(most)
        }
        HeightSpread::VeryBiasedToBottom(inner) => {
            // PARITY: here a range of one value takes no draw.
            let mut up_to = |most: i32| if most <= 0 { 0 } else { up_to(most) };
            let first = inner + up_to(span - inner);
            let second = up_to(first - 1);
            up_to(second - 1 + inner)
        }
    }
}
