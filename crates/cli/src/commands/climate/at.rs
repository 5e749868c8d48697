//! `worldloom climate at`.

use anyhow::{Result, bail};
use clap::{ArgGroup, Args};
use serde_json::json;
use worldloom_climate::{Channel, Climate, Field};
use worldloom_model::{Dimension, Height, Scale};
use worldloom_survey::climate::Explanation;

use super::table::{TextTable, row};
use super::{Answer, Subject};
use crate::flags::coordinates;

/// The largest climate value that is accepted. No noise reaches this far.
const FARTHEST: f64 = 10.0;

/// Which biome a climate gives, its box, and the nearest other biomes
#[derive(Args)]
#[command(group = ArgGroup::new("place").args(["point", "at"]).required(true))]
#[command(after_help = "Examples:
  worldloom climate at --point 0,0.0335,-0.0951,0,0.0305
  worldloom climate at --seed 262 --at 0,0")]
pub(super) struct At {
    /// Temperature, humidity, continentalness, erosion, weirdness and depth (default 0); in the Nether, the first two
    #[arg(long, value_name = "T,H,C,E,W[,D]", allow_hyphen_values = true, value_parser = readings)]
    point: Option<Readings>,
    /// Take the climate of the 4×4 cell that holds this block, in the world of --seed
    #[arg(long, value_name = "X[,Y],Z", allow_hyphen_values = true, value_parser = place)]
    at: Option<AtBlock>,
    /// How many other biomes are listed
    #[arg(long, default_value = "8", value_name = "N")]
    limit: usize,
}

/// The values of `--point`, times 10,000, in the order typed.
#[derive(Clone)]
struct Readings(Vec<i32>);

#[derive(Clone, Copy)]
struct AtBlock {
    x: i32,
    y: Option<i32>,
    z: i32,
}

fn readings(text: &str) -> Result<Readings, String> {
    let reading = |part: &str| match part.trim().parse::<f64>() {
        Ok(value) if value.abs() <= FARTHEST => Ok((value * f64::from(Climate::UNIT)).round() as i32),
        _ => Err(format!("`{part}` is not a reading within ±{FARTHEST}\nhint: the game's 335 is typed as 0.0335")),
    };
    text.split(',').map(reading).collect::<Result<_, _>>().map(Readings)
}

fn place(text: &str) -> Result<AtBlock, String> {
    match text.split(',').count() {
        3 => coordinates(text).map(|[x, y, z]| AtBlock { x, y: Some(y), z }),
        _ => coordinates(text).map(|[x, z]| AtBlock { x, y: None, z }),
    }
}

impl At {
    pub(super) fn answer(self, subject: &Subject) -> Result<Answer> {
        let dimension = subject.session.dimension()?;
        let channels = Field::channels(subject.options.game, dimension);
        let climate = match (self.point.as_ref().map(|point| &point.0[..]), self.at) {
            _ if channels.is_empty() => bail!("the End has no climate\nhint: use `worldloom info --at X,Y,Z` there"),
            (_, Some(place)) => climate_at(subject, dimension, place)?,
            (Some(&[t, h] | &[t, h, _, _, _] | &[t, h, _, _, _, _]), _) if dimension == Dimension::Nether => {
                Climate([t, h, 0, 0, 0, 0])
            }
            (Some(&[t, h, c, e, w]), _) => Climate([t, h, c, e, 0, w]),
            (Some(&[t, h, c, e, w, d]), _) => Climate([t, h, c, e, d, w]),
            _ => bail!("--point takes five or six readings, or two in the Nether\nhint: give T,H,C,E,W or T,H,C,E,W,D"),
        };
        if self.at.is_none() {
            subject.announce(dimension, "any seed");
        }
        let mut found = match dimension {
            Dimension::Nether => subject.explorer.in_nether(climate),
            _ => subject.explorer.at(climate),
        };
        found.rivals.truncate(self.limit);
        let winner = row![found.biome, found.id, found.distance];
        let rivals = found.rivals.iter().map(|it| row![it.biome, it.biome.0, it.distance]);
        let csv = TextTable::new("biome,id,distance", [winner].into_iter().chain(rivals));
        let mut json = json!(found);
        json["game"] = subject.options.game.to_string().into();
        json["point"] = channels.iter().map(|&channel| (channel.name(), found.point[channel as usize])).collect();
        json["ranges"] = json!(found.ranges[..channels.len()]);
        if self.at.is_some() {
            json["seed"] = subject.options.seed.to_string().into();
        }
        Ok(Answer { text: explain(&found, channels), csv, json })
    }
}

fn climate_at(subject: &Subject, dimension: Dimension, AtBlock { x, y, z }: AtBlock) -> Result<Climate> {
    // Refuses to go on without a seed.
    let world = subject.session.choose(None)?.builder.dimension(dimension).build()?;
    let y = y.map_or(subject.session.y(), Height::At);
    world.check_stock_climate(dimension == Dimension::Overworld, y)?;
    subject.announce(dimension, &format!("seed {}, x {x}, y {y}, z {z}", subject.options.seed));
    let field = |channel| Field::new(subject.options, dimension, channel);
    Ok(Climate(Channel::ALL.map(|channel| field(channel).map_or(0, |field| field.at(Scale::Block, x, z, y)))))
}

fn explain(found: &Explanation, channels: &[Channel]) -> String {
    let verdict = match found.inside {
        true => "inside the winning box".to_owned(),
        false => format!("the nearest, at a distance of {:.4}", found.distance),
    };
    let ranges = found.ranges.iter().zip(found.point).take(channels.len()).map(|(range, value)| {
        row![range.channel, format!("{value:.4}"), format!("{:.4}", range.min), format!("{:.4}", range.max)]
    });
    let rivals = found.rivals.iter().map(|it| row![it.biome, it.biome.0, format!("{:.4}", it.distance)]);
    let (ranges, rivals) =
        (TextTable::new("channel,point,box from,to", ranges), TextTable::new("next nearest,id,distance", rivals));
    format!("{} (id {}): {verdict}\n\n{ranges}\n\n{rivals}", found.biome, found.id)
}
