//! `worldloom find`.

mod gpu;
mod hits;
mod meter;
mod stop;
mod supply;
mod thumbnail;

use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use serde_json::{Map, Value, json};
use worldloom_survey::find::{Checkpoint, FindError, Finder, Lines, Seeds};
use worldloom_world::WorldBuilder;

use self::gpu::GpuChoice;
use self::hits::Hits;
use self::meter::{Meter, forecast};
use self::stop::{INTERRUPTED, Stop};
use self::supply::{SeedFlags, Supply};
use self::thumbnail::Thumbnails;
use crate::output::{note, print};
use crate::session::{Session, describe};

const AFTER_HELP: &str = "\
Clauses:
  [no | COUNT] THING[|THING…] PLACE [y N] [as NAME]
  BIOME[|BIOME…] covers <N% PLACE        (or >N%)
  BIOME borders BIOME PLACE
  all biomes PLACE  |  COUNT biomes PLACE  |  all BIOME|BIOME… PLACE
  BIOME patch of at least N blocks PLACE  |  island [of at most N blocks] PLACE
  ground above Y PLACE                   (or below Y)
  PLACE: at X,Z  |  in X,Z,W,D  |  within R [of X,Z | spawn | NAME]; none for a whole console world
  THING: a biome, a group such as `any ocean`, or anything that `locate` finds, such as village or spawner[mob=zombie]

Examples:
  worldloom find --game java-1.6 --seeds 0..100000 --limit 5 \\
    --where 'village within 200 of spawn as home' --where 'jungle within 800 of home'
  worldloom find --game java-1.12 --any --limit 3 --where '4 swamp_hut within 128 of -72,-72'";

/// Search for seeds whose worlds meet every clause
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Find {
    /// What a world must have; give it once for each clause
    #[arg(long = "where", value_name = "CLAUSE", num_args = 1..)]
    clauses: Vec<String>,
    /// A file of clauses, one on each line
    #[arg(long, value_name = "FILE", alias = "where-file")]
    query: Option<PathBuf>,
    #[command(flatten)]
    seeds: SeedFlags,
    /// Stop at this many hits
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Stop after this long, such as 30s, 10m or 1h30m
    #[arg(long, value_name = "DURATION", allow_hyphen_values = true, value_parser = stop::duration)]
    time: Option<Duration>,
    /// Drop the seeds that match only by an estimate
    #[arg(long)]
    exact_only: bool,
    /// Drop most seeds on a graphics card first; the hits are the same
    #[arg(long)]
    gpu: bool,
    /// Show the plan and the expected time, and do not search
    #[arg(long)]
    explain: bool,
    /// Keep the progress in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Write the hits to this file; a resumed search writes them all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw each hit as DIR/SEED.png
    #[arg(long, value_name = "DIR")]
    thumbnails: Option<PathBuf>,
}

impl Find {
    pub(crate) fn run(mut self, session: &Session) -> Result<ExitCode> {
        self.output.take_if(|path| path.as_os_str() == "-");
        let mut worlds = worlds(session)?;
        // A search that has begun goes on with the options that it was given, even those that its game lacks.
        let resumes = self.checkpoint.as_ref().is_some_and(|path| path.metadata().is_ok_and(|file| file.len() > 0));
        if resumes {
            worlds = worlds.accept_stored();
        }
        let game = worlds.chosen_options().game;
        note!("{}, seeds {}", describe(worlds.chosen_options()), self.seeds.describe(session, game));
        self.check_files()?;
        let (clauses, finder) = self.finder(session, &worlds)?;
        let supply = self.seeds.open(session, game, &finder, self.checkpoint.is_none() && !self.explain)?;
        let card = if self.gpu { GpuChoice::open(&finder)? } else { GpuChoice::default() };
        let in_any_order = self.seeds.is_any_order(session);
        if self.explain {
            let (plan, seeds) = (finder.explain()?, supply.seeds(0)?.len());
            let (words, figures) = forecast(&plan, (!in_any_order).then_some(seeds), self.limit);
            print(if session.flags.json {
                json!({ "plan": plan, "expected": figures }).to_string()
            } else {
                format!("{plan}\n{words}")
            })?;
            return Ok(ExitCode::SUCCESS);
        }

        let thumbnails =
            self.thumbnails.as_deref().map(|dir| Thumbnails::new(dir, worlds.clone(), &session.flags)).transpose()?;
        let (mut key, mut position) = (self.seeds.key.unwrap_or_else(rand::random), (0, 0));
        let mut checkpoint = None;
        if let Some(path) = &self.checkpoint {
            let mut search = self.identity(session, &worlds, &clauses, &supply.seeds(self.seeds.key.unwrap_or(0))?)?;
            search.insert("packs, pictures and preset".to_owned(), finder.inputs_fingerprint().into());
            let opened = Checkpoint::open(path, search, key)?;
            // Check again: a symbolic link may have had no target until the checkpoint was created.
            self.check_files()?;
            (key, position) = (opened.key(), (opened.done(), opened.position().1));
            checkpoint = Some(opened);
        }
        let stop = Stop::arm(self.time)?;
        let mut hits = Hits::open(&finder, self.output.as_deref(), checkpoint, session.flags.json, thumbnails)?;
        let is_piped = matches!(supply, Supply::Piped(_));
        let (mut meter, mut last) = (Meter::new(&finder, position.0, is_piped, in_any_order), None);
        for seeds in supply.portions(key, &stop) {
            let room = self.limit.map_or(u64::MAX, |limit| limit - meter.earlier().1);
            let search = card.assist(finder.search(seeds?)).resume_at(position.0, position.1).limit(room);
            let report =
                |found: &[i64], progress: &_| meter.show(progress, !found.is_empty(), || hits.add(found, progress));
            let end = search.cancel(&stop.flag).run(report)?;
            meter.close_portion(&end);
            last = Some(end);
            if stop.is_set() || end.hits >= room {
                break;
            }
        }
        let (done, found) = meter.earlier();
        let is_at_limit = self.limit.is_some_and(|limit| found >= limit);
        let has_seeds_left =
            if is_piped { stop.is_set() || is_at_limit } else { last.is_none_or(|it| it.has_seeds_left()) };
        meter.finish(last.filter(|_| has_seeds_left && !is_at_limit));
        if has_seeds_left {
            let cause = match (is_at_limit, stop.is_time_up()) {
                (true, _) => "stopped at the limit",
                (_, true) => "stopped, since the time is up",
                _ => "stopped",
            };
            note!("{cause}; {}", self.way_on(session, &supply, key, done, is_at_limit)?);
        }
        let is_interrupted = has_seeds_left && !is_at_limit && !stop.is_time_up();
        Ok(if is_interrupted { ExitCode::from(INTERRUPTED) } else { ExitCode::SUCCESS })
    }

    /// How to go on with a search that has stopped after `done` seeds.
    fn way_on(&self, session: &Session, supply: &Supply, key: u64, done: u128, is_at_limit: bool) -> Result<String> {
        if self.checkpoint.is_some() {
            return Ok(format!(
                "run the same command{} to go on",
                if is_at_limit { " with a higher --limit" } else { "" }
            ));
        }
        let output = if self.output.is_some() { " and another file for -o" } else { "" };
        Ok(format!("to go on, run it again with {}{output}", self.seeds.flags_for_rest(session, supply, key, done)?))
    }

    /// The clauses of the file and of the flags, and their finder.
    fn finder(&self, session: &Session, worlds: &WorldBuilder) -> Result<(Vec<String>, Finder)> {
        let read =
            |path| Lines::new(File::open(path)?).take(Finder::MAX_CLAUSES + 1).collect::<std::io::Result<Vec<_>>>();
        let file = self.query.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
        let lines = self.query.as_ref().map(read).transpose().context(file.clone())?.unwrap_or_default();
        let clauses: Vec<String> = lines.iter().map(|(_, line)| line).chain(&self.clauses).cloned().collect();
        ensure!(!clauses.is_empty(), "no clause was given\nhint: add one, such as --where 'jungle within 500'");
        let mut builder = Finder::builder(worlds.clone()).dimension(session.dimension()?).exact_only(self.exact_only);
        if let Some(y) = session.flags.y {
            builder = builder.y(y);
        }
        match builder.build(&clauses) {
            Err(FindError::Clause(fault)) if fault.index < lines.len() => {
                let line = lines[fault.index].0;
                Err(fault).context(format!("{file}: line {line}"))
            }
            finder => Ok((clauses, finder?)),
        }
    }

    /// Refuses to write one file over another that the search needs.
    fn check_files(&self) -> Result<()> {
        let inputs = [("checkpoint", &self.checkpoint), ("query file", &self.query), ("seed list", &self.seeds.file())];
        for (what, path) in inputs.into_iter().filter_map(|(what, path)| Some((what, path.as_ref()?))) {
            ensure!(
                !hits::is_output(path, self.output.as_deref()),
                "{} is both the {what} and the output file\nhint: send the hits to another file",
                path.display()
            );
        }
        if let Some(path) = self.output.as_deref().filter(|path| self.seeds.is_stdin() && hits::is_stdin(path)) {
            bail!("{} is both the seed list and the output file\nhint: send the hits to another file", path.display());
        }
        Ok(())
    }

    /// The settings that the output depends on. The limit is not one, so that a search can resume with a higher limit.
    fn identity(
        &self,
        session: &Session,
        worlds: &WorldBuilder,
        clauses: &[String],
        seeds: &Seeds,
    ) -> Result<Map<String, Value>> {
        let tidy = |clause: &String| clause.split_whitespace().collect::<Vec<_>>().join(" ");
        let fields = [
            ("world", json!(describe(worlds.chosen_options()))),
            ("clauses", json!(clauses.iter().map(tidy).collect::<Vec<_>>())),
            ("shard", json!(self.seeds.shard())),
            ("seeds", json!(seeds.fingerprint())),
            ("dimension", json!(session.dimension()?.name())),
            ("y", json!(session.flags.y.map(|y| y.to_string()))),
            ("exact-only", json!(self.exact_only)),
            ("json", json!(session.flags.json)),
        ];
        Ok(fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
    }
}

/// The worlds that are searched. A save gives its options, but its spawn belongs to its own seed.
fn worlds(session: &Session) -> Result<WorldBuilder> {
    let builder = session.choose(Some(0))?.builder;
    let mut options = builder.chosen_options().clone();
    options.spawn = session.flags.spawn.map(|[x, z]| (x, z)).or(session.base.chosen_options().spawn);
    Ok(builder.options(options))
}
