//! `worldloom climate`.

mod at;
mod distances;
mod neighbours;
mod table;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand, ValueEnum};
use indicatif::HumanCount;
use serde_json::Value;
use worldloom_climate::{BiomeBoxes, Evidence, evidence};
use worldloom_model::{Dimension, Game, Height, WorldOptions};
use worldloom_survey::climate::{Explorer, Progress, Sampling, user_cache};

use self::table::TextTable;
use crate::flags::Flags;
use crate::output::{note, progress, write_to};
use crate::session::{Session, describe};

/// Explore the rules that place biomes from 1.18 on; the default game is the newest Bedrock
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom climate neighbours cherry_grove")]
pub(crate) struct ExploreClimate {
    #[command(subcommand)]
    question: Question,
    /// The form of the output
    #[arg(long, global = true, default_value = "text", ignore_case = true)]
    format: AnswerFormat,
    /// Write a file in place of stdout
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Question {
    At(at::At),
    #[command(alias = "neighbors")]
    Neighbours(neighbours::Borders),
    Distances(distances::Gaps),
}

#[derive(Clone, Copy, ValueEnum)]
enum AnswerFormat {
    Text,
    Csv,
    Json,
}

/// An answer in each [`AnswerFormat`].
struct Answer {
    text: String,
    csv: TextTable,
    json: Value,
}

impl ExploreClimate {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let default = Some(session.base.chosen_options().game).filter(|&game| BiomeBoxes::of(game).is_some());
        let base = session.base.clone().game(default.unwrap_or(Game::NEWEST_BEDROCK));
        // Here `--biome` is the question's own.
        let session = &Session::new(Flags { biome: None, ..session.flags.clone() }, base);
        let builder = session.choose(Some(0))?.builder;
        let options = builder.chosen_options();
        let explorer = Explorer::new(options.game)?.world_type(options.world_type);
        // Refuses the options that the game lacks.
        builder.build()?.check_stock_climate(false, Height::Surface)?;
        let subject = Subject { session, options, explorer };
        let answer = match self.question {
            Question::At(question) => question.answer(&subject),
            Question::Neighbours(question) => question.answer(&subject),
            Question::Distances(question) => question.answer(&subject),
        }?;
        let text = match if session.flags.json { AnswerFormat::Json } else { self.format } {
            AnswerFormat::Text => answer.text,
            AnswerFormat::Csv => answer.csv.as_csv(),
            AnswerFormat::Json => answer.json.to_string(),
        };
        write_to(self.output.as_deref(), |out| Ok(writeln!(out, "{text}")?))
    }
}

/// The rules that a question is about.
struct Subject<'a> {
    session: &'a Session,
    options: &'a WorldOptions,
    explorer: Explorer,
}

impl Subject<'_> {
    /// Prints the opening line, which ends with `source`.
    fn announce(&self, dimension: Dimension, source: &str) {
        note!("{}, {dimension}, {source}", describe(self.options));
        if evidence(self.options.game, dimension) == Some(Evidence::Estimate) {
            note!("note: no save confirms these rules in this game, so they are an estimate");
        }
    }
}

/// The size of a sample. `--radius` sets how far each world is read, and `--seed` which worlds those are.
#[derive(Args)]
#[command(about = None, long_about = None)]
struct Sample {
    /// How many worlds are read: that of --seed, and others drawn from it [default: 12; Nether 6, End 3]
    #[arg(long, value_name = "N")]
    seeds: Option<u32>,
    /// Work the table out afresh, and do not keep it
    #[arg(long)]
    no_cache: bool,
}

impl Sample {
    /// Announces the `usual` sample as the flags change it, and has `measure` take it behind a progress bar.
    fn take<T>(
        &self,
        subject: &Subject,
        dimension: Dimension,
        usual: Sampling,
        measure: impl FnOnce(&Explorer, Sampling, Progress) -> T,
    ) -> T {
        let (seed, seeds) = (subject.options.seed, self.seeds.unwrap_or(usual.seeds));
        let radius = subject.session.flags.radius.unwrap_or(usual.radius);
        let others = if seeds > 1 { format!(" and {} drawn from it", seeds - 1) } else { String::new() };
        subject.announce(dimension, &format!("seed {seed}{others}, ±{} blocks about 0,0", HumanCount(radius.into())));
        let explorer = subject.explorer.clone().cache(user_cache().filter(|_| !self.no_cache));
        let bar = progress(0, "parts");
        measure(&explorer, usual.seed(seed).seeds(seeds).radius(radius), &|done, total| {
            bar.set_length(total);
            bar.set_position(done);
        })
    }
}
