//! From flags to seeds.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use worldloom_model::Game;
use worldloom_survey::find::{FindError, Finder, SeedList, Seeds, parse_seed};

use super::stop::Stop;
use crate::output::note;
use crate::session::Session;

/// Piped seeds are searched in portions of at most this many, or as many as arrive in this time.
const PIPED_SEEDS: usize = 1 << 16;
const PIPED_TIME: Duration = Duration::from_millis(200);

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct SeedFlags {
    /// The seeds from A up to but not including B, a list or a table of them, or - for stdin [default: 0..]
    #[arg(long, value_name = "A..B|FILE|-", allow_hyphen_values = true, group = "source")]
    seeds: Option<String>,
    /// Seeds in whatever order finds hits soonest; it solves for the positions of structures
    #[arg(long)]
    any: bool,
    /// Random seeds, none twice: N of them, or without end
    #[arg(long, value_name = "N", group = "source")]
    random: Option<Option<u64>>,
    /// The number that fixes which seeds --random gives
    #[arg(long, value_name = "N", requires = "random")]
    pub(super) key: Option<u64>,
    /// The seeds that share this one's low 48 bits, or 32 in Bedrock, and so its structures' attempts
    #[arg(long, value_name = "SEED", allow_hyphen_values = true, group = "source", value_parser = parse_seed)]
    sisters: Option<i64>,
    /// The 65,536 seeds that share this one's low 48 bits, in any game
    #[arg(long, value_name = "SEED", allow_hyphen_values = true, group = "source", value_parser = parse_seed)]
    low48: Option<i64>,
    /// Search only part I of N, from 1/N to N/N (0/N is N/N); in order, the parts' hits are those of the whole
    #[arg(long, value_name = "I/N", allow_hyphen_values = true, value_parser = shard)]
    shard: Option<(u32, u32)>,
    /// Pass over the first N seeds, to go on from where a search stopped
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    skip: u128,
}

pub(super) enum Supply {
    Known(Seeds),
    /// Random seeds of a game: how many, the shard, and how many of that are skipped.
    Random(Game, u128, (u32, u32), u128),
    Piped(Receiver<Result<i64, FindError>>),
}

impl SeedFlags {
    pub(super) fn describe(&self, session: &Session, game: Game) -> String {
        let source = match (&self.seeds, self.random, self.family(game)) {
            _ if self.is_any_order(session) => "in any order".to_owned(),
            (Some(text), ..) if text == "-" => "from stdin".to_owned(),
            (Some(text), ..) if self.file().is_some() => format!("from {text}"),
            (Some(range), ..) => range.clone(),
            (_, Some(_), _) => "at random".to_owned(),
            (.., Some((seed, sisters))) => format!("with the low {} bits of {seed}", sisters.shared_bits()),
            _ => session.flags.seed.clone().unwrap_or_else(|| "0..".to_owned()),
        };
        self.shard().map_or(source.clone(), |shard| format!("{source}, shard {shard}"))
    }

    fn names_seeds(&self, session: &Session) -> bool {
        self.seeds.is_some()
            || self.random.is_some()
            || self.sisters.or(self.low48).is_some()
            || session.flags.seed.is_some()
    }

    /// Whether the finder chooses the seeds.
    pub(super) fn is_any_order(&self, session: &Session) -> bool {
        self.any && !self.names_seeds(session)
    }

    /// The flags that give the seeds after the first `done`.
    pub(super) fn flags_for_rest(&self, session: &Session, supply: &Supply, key: u64, done: u128) -> Result<String> {
        let range = if self.names_seeds(session) {
            self.seeds.as_deref().filter(|_| self.file().is_none())
        } else {
            Some("..")
        };
        let end = range
            .and_then(|range| range.split_once(".."))
            .filter(|_| !self.any && self.shard.is_none() && self.skip == 0);
        Ok(match (end, supply.seeds(key)?.skip(done).iter().next(), supply) {
            (Some((_, end)), Some(next), _) => format!("--seeds {next}..{end}"),
            (.., Supply::Random(..)) => format!("--key {key} --skip {}", self.skip + done),
            _ => format!("--skip {}", self.skip + done),
        })
    }

    /// The seed whose sisters are searched, and those sisters.
    fn family(&self, game: Game) -> Option<(i64, Seeds)> {
        let of_game = self.sisters.map(|seed| (seed, Seeds::sisters_in(game, seed)));
        of_game.or(self.low48.map(|seed| (seed, Seeds::sisters(seed))))
    }

    pub(super) fn shard(&self) -> Option<String> {
        self.shard.map(|(number, parts)| format!("{}/{parts}", if number == 0 { parts } else { number }))
    }

    pub(super) fn is_stdin(&self) -> bool {
        self.seeds.as_deref() == Some("-")
    }

    /// The list file, unless `--seeds` has a range, a seed or stdin.
    pub(super) fn file(&self) -> Option<PathBuf> {
        let is_range = |text: &str| text.contains("..") && !text.contains(['/', '\\']);
        let is_literal = |text: &str| (is_range(text) || text.parse::<Seeds>().is_ok()) && !Path::new(text).is_file();
        self.seeds.as_deref().filter(|text| *text != "-" && !is_literal(text)).map(PathBuf::from)
    }

    /// Opens the supply of seeds. With `may_stream`, seeds from stdin are searched as they come, unless there is a
    /// shard, which must count them first.
    pub(super) fn open(&self, session: &Session, game: Game, finder: &Finder, may_stream: bool) -> Result<Supply> {
        let (number, parts) = self.shard.unwrap_or((1, 1));
        if self.any && self.names_seeds(session) {
            note!("note: these seeds are searched in their own order; --any gains only where it chooses the seeds");
        }
        let seeds = match (self.seeds.as_deref(), self.random, self.family(game)) {
            _ if self.is_any_order(session) => finder.any_order(),
            (Some("-"), ..) if may_stream && parts == 1 => return Ok(Supply::Piped(read_ahead(self.skip))),
            (Some("-"), ..) => Seeds::list(seeds_of(io::stdin()).collect::<Result<_, _>>().context("stdin")?),
            (Some(text), ..) => self.file().map_or_else(|| Ok(text.parse()?), |path| read_list(&path))?,
            (_, Some(count), _) => {
                return Ok(Supply::Random(game, count.map_or(u128::MAX, u128::from), (number, parts), self.skip));
            }
            (.., Some((_, sisters))) => sisters,
            _ => match &session.flags.seed {
                Some(text) if text.contains("..") => bail!("--seed takes one seed\nhint: write --seeds {text}"),
                Some(_) => Seeds::list(vec![session.choose(None)?.builder.chosen_options().seed]),
                None => "0..".parse()?,
            },
        };
        Ok(Supply::Known(seeds.in_game(game)?.shard(number, parts)?.skip(self.skip)))
    }
}

impl Supply {
    /// The seeds, as far as they are known. `key` fixes random ones.
    pub(super) fn seeds(&self, key: u64) -> Result<Seeds> {
        Ok(match self {
            Self::Known(seeds) => seeds.clone(),
            Self::Random(game, count, (number, parts), skip) => {
                Seeds::random(key).in_game(*game)?.take(*count).shard(*number, *parts)?.skip(*skip)
            }
            Self::Piped(_) => Seeds::list(Vec::new()),
        })
    }

    /// All the seeds: at once, or from a pipe as they come, until the search is stopped.
    pub(super) fn portions<'a>(&'a self, key: u64, stop: &'a Stop) -> Box<dyn Iterator<Item = Result<Seeds>> + 'a> {
        let Self::Piped(pipe) = self else { return Box::new(std::iter::once(self.seeds(key))) };
        let next = move || loop {
            match pipe.recv_timeout(PIPED_TIME) {
                Err(RecvTimeoutError::Timeout) if !stop.is_set() => {}
                received => return received.ok(),
            }
        };
        Box::new(std::iter::from_fn(next).map(move |first| {
            let end = Instant::now() + PIPED_TIME;
            let more = std::iter::from_fn(|| pipe.recv_timeout(end.checked_duration_since(Instant::now())?).ok());
            let seeds = std::iter::once(first).chain(more).take(PIPED_SEEDS).collect::<Result<_, _>>();
            Ok(Seeds::list(seeds.context("stdin")?))
        }))
    }
}

/// The seeds of a list. With the first, it says what the list has besides.
fn seeds_of(text: impl io::Read) -> impl Iterator<Item = Result<i64, FindError>> {
    let mut list = SeedList::new(text);
    let first = list.next();
    if matches!(first, Some(Ok(_))) {
        list.notes().iter().for_each(|words| note!("note: {words}"));
    }
    first.into_iter().chain(list)
}

/// Reads stdin on a thread that nobody waits for, so that a silent pipe holds up neither the hits nor the end.
fn read_ahead(skip: u128) -> Receiver<Result<i64, FindError>> {
    let (sender, receiver) = sync_channel(PIPED_SEEDS);
    std::thread::spawn(move || {
        let seeds = (0..).zip(seeds_of(io::stdin()));
        seeds.filter(|(number, seed)| *number >= skip || seed.is_err()).try_for_each(|(_, seed)| sender.send(seed).ok())
    });
    receiver
}

fn read_list(path: &Path) -> Result<Seeds> {
    ensure!(
        path.exists(),
        "`{}` is neither a range nor a file\nhint: write a range as 0..1000000, and one seed as --seed 404",
        path.display()
    );
    let read = || anyhow::Ok(seeds_of(File::open(path)?).collect::<Result<_, _>>()?);
    Ok(Seeds::list(read().with_context(|| path.display().to_string())?))
}

fn shard(text: &str) -> Result<(u32, u32)> {
    let numbers =
        text.split_once('/').and_then(|(number, parts)| number.trim().parse().ok().zip(parts.trim().parse().ok()));
    let (number, parts) = numbers.context("expected two whole numbers, as in 3/8")?;
    Seeds::range(0..0).shard(number, parts)?;
    Ok((number, parts))
}
