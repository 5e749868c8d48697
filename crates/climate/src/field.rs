//! One channel of a world, by cell.

use worldloom_model::{Dimension, Game, Height, Scale, WorldOptions};

use crate::{Channel, Climate, Nether, Overworld, evidence};

/// One of the readings behind a dimension's biomes.
///
/// ```
/// use worldloom_climate::{Channel, Dimension, Field, Game, Height, Scale, WorldOptions};
///
/// let options = WorldOptions::new(Game::java(1, 20, 6), 0);
/// let field = Field::new(&options, Dimension::Overworld, Channel::Temperature).unwrap();
/// assert_eq!(field.at(Scale::Quart, 0, 0, Height::Surface), 1182);
/// ```
pub struct Field {
    source: FieldSource,
    channel: Channel,
}

enum FieldSource {
    Overworld(Box<Overworld>),
    Nether(Box<Nether>),
}

impl Field {
    /// The channels that decide a dimension's biomes in a game: all six, the first two, or none.
    pub fn channels(game: Game, dimension: Dimension) -> &'static [Channel] {
        match (dimension, evidence(game, dimension)) {
            (Dimension::Overworld, Some(_)) => &Channel::ALL,
            (Dimension::Nether, Some(_)) => &[Channel::Temperature, Channel::Humidity],
            _ => &[],
        }
    }

    /// The field of one of the dimension's [`channels`](Self::channels).
    pub fn new(options: &WorldOptions, dimension: Dimension, channel: Channel) -> Option<Self> {
        let source = match dimension {
            _ if !Self::channels(options.game, dimension).contains(&channel) => return None,
            Dimension::Overworld => FieldSource::Overworld(Box::new(Overworld::new(options)?)),
            _ => FieldSource::Nether(Box::new(Nether::new(options)?)),
        };
        Some(Self { source, channel })
    }

    /// The reading, times 10,000, of the quart that gives a cell its biome. A block takes the quart that holds it.
    pub fn at(&self, scale: Scale, x: i32, z: i32, y: Height) -> i32 {
        let size = scale.blocks() as i32;
        let quart = |cell: i32, inset: i32| cell.wrapping_mul(size).wrapping_add(inset) >> 2;
        match &self.source {
            FieldSource::Overworld(world) => world.channel(self.channel, quart(x, size / 2), quart(z, size / 2), y),
            FieldSource::Nether(world) => {
                Climate::quantise(world.climate(quart(x, 0), quart(z, 0))[self.channel as usize])
            }
        }
    }
}
