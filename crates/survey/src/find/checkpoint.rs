//! The file from which a search resumes.
//!
//! The file's first line says, in JSON, which search it belongs to. The second is the state: it has a fixed length, and
//! is overwritten by a single write. The rest is all the text that the search has printed. Text is synced to disk
//! before the state counts it, so the two agree whenever the process or the machine stops.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Progress;

const FORMAT: &str = "worldloom find checkpoint";
const VERSION: u32 = 1;
const STATE_BYTES: usize = 200;
const MAX_HEADER_BYTES: u64 = 1 << 22;

/// Why a checkpoint cannot be used. The file is left as it was.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct CheckpointError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a checkpoint of `worldloom find`\nhint: name a file that does not exist yet")]
    Foreign,
    #[error(
        "this checkpoint has format version {0}, and this program reads {VERSION}\nhint: use the Worldloom that wrote it"
    )]
    Version(u64),
    #[error("this checkpoint is damaged or cut short\nhint: restore it, or delete it to start again")]
    Damaged,
    #[error("another search is using this checkpoint\nhint: give each search, and each shard, a file of its own")]
    InUse,
    #[error(
        "this checkpoint is from another query: it has {what} {there}, not {here}\n\
         hint: repeat that search, or name another file to start this one"
    )]
    OtherSearch { what: String, there: String, here: String },
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    search: Map<String, Value>,
    key: u64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct State {
    done: u128,
    hits: u64,
    /// The length of the stored text.
    bytes: u64,
    /// How many bytes of the text are known to have reached the output.
    printed: u64,
    /// The length of the output file when only `printed` bytes had reached it; `None` if the output is not a file.
    output: Option<u64>,
}

/// A file with a search's progress and output so far, safe from `kill -9` and power cuts. It is locked while open.
///
/// For each batch of hits, [`record`](Self::record) their text, print it, and call [`mark_printed`](Self::mark_printed).
pub struct Checkpoint {
    path: PathBuf,
    file: File,
    key: u64,
    /// The offset of the state line in the file.
    start: u64,
    state: State,
}

impl Checkpoint {
    /// Opens the checkpoint of a search, or starts one where the file is missing or empty.
    ///
    /// `search` holds all that the output depends on. `key` is kept for [random seeds](super::Seeds::random).
    pub fn open(path: &Path, search: Map<String, Value>, key: u64) -> Result<Self, CheckpointError> {
        let open = || {
            let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            // Other lock errors are ignored: some cluster file systems have no locks, and a search should still run.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(Cause::InUse);
            }
            if !file.metadata()?.is_file() {
                return Err(Cause::Foreign);
            }
            if file.metadata()?.len() == 0 {
                let header = Header { format: FORMAT.to_owned(), version: VERSION, search: search.clone(), key };
                file.write_all(format!("{}\n{}", json(&header), State::default().line()).as_bytes())?;
                file.sync_data()?;
                file.rewind()?;
            }
            Self::read(path, file, &search)
        };
        open().map_err(|cause| CheckpointError { path: path.to_owned(), cause })
    }

    fn read(path: &Path, file: File, search: &Map<String, Value>) -> Result<Self, Cause> {
        let (mut reader, mut line) = (BufReader::new(&file), Vec::new());
        let start = (&mut reader).take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? as u64;
        let is_ours = line.get(..64).unwrap_or(&line).windows(FORMAT.len()).any(|part| part == FORMAT.as_bytes());
        let header: Value =
            serde_json::from_slice(&line).map_err(|_| if is_ours { Cause::Damaged } else { Cause::Foreign })?;
        match header["version"].as_u64() {
            _ if header["format"] != FORMAT => return Err(Cause::Foreign),
            Some(version) if version != u64::from(VERSION) => return Err(Cause::Version(version)),
            _ => {}
        }
        let header: Header = serde_json::from_value(header).map_err(|_| Cause::Damaged)?;
        if let Some(what) =
            search.keys().chain(header.search.keys()).find(|&key| search.get(key) != header.search.get(key))
        {
            let value = |search: &Map<String, Value>| search.get(what).unwrap_or(&Value::Null).to_string();
            return Err(Cause::OtherSearch { what: what.clone(), there: value(&header.search), here: value(search) });
        }
        let mut line = [0; STATE_BYTES];
        let state = reader.read_exact(&mut line).ok().and_then(|()| serde_json::from_slice::<State>(&line).ok());
        let room = file.metadata()?.len().saturating_sub(start + STATE_BYTES as u64);
        let is_sound =
            |state: &State| state.printed <= state.bytes && state.bytes <= room && u128::from(state.hits) <= state.done;
        Ok(Self {
            path: path.to_owned(),
            key: header.key,
            start,
            state: state.filter(is_sound).ok_or(Cause::Damaged)?,
            file,
        })
    }

    /// The key for random seeds that the checkpoint was started with.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The seeds done and the hits found, for [`Search::resume`](super::Search::resume).
    pub fn position(&self) -> (u64, u64) {
        (self.state.done.try_into().unwrap_or(u64::MAX), self.state.hits)
    }

    /// The seeds done, in full, for [`Search::resume_at`](super::Search::resume_at).
    pub fn done(&self) -> u128 {
        self.state.done
    }

    /// Stores the text of new hits, and the progress that includes them. `output` is the length of the file that the
    /// text is about to be added to, if it goes to a file.
    pub fn record(&mut self, text: &str, progress: &Progress, output: Option<u64>) -> Result<(), CheckpointError> {
        if !text.is_empty() {
            self.at(self.text_start() + self.state.bytes, |mut file| {
                file.write_all(text.as_bytes())?;
                file.sync_data()
            })?;
        }
        let bytes = self.state.bytes + text.len() as u64;
        self.store(State { done: progress.position, hits: progress.hits, bytes, output, ..self.state })
    }

    /// Notes that all the text has reached the output.
    pub fn mark_printed(&mut self) -> Result<(), CheckpointError> {
        self.store(State { printed: self.state.bytes, ..self.state })
    }

    /// All the output text that has been recorded so far.
    pub fn text(&self) -> Result<impl Read + '_, CheckpointError> {
        self.at(self.text_start(), |file| Ok(file.take(self.state.bytes)))
    }

    /// The text that was being printed when the search was killed. If the output is a file, `output` is its length, and
    /// text that has arrived there is left out. A pipe has no length, so its reader may get these hits twice.
    pub fn unprinted(&self, output: Option<u64>) -> Result<Vec<u8>, CheckpointError> {
        let State { bytes, printed, output: before, .. } = self.state;
        let arrived = output.zip(before).and_then(|(now, before)| now.checked_sub(before));
        // If the output has grown by more than our text, it is another file, or something else writes to it.
        let first = printed + arrived.filter(|arrived| *arrived <= bytes - printed).unwrap_or(0);
        let mut text = vec![0; (bytes - first) as usize];
        self.at(self.text_start() + first, |mut file| file.read_exact(&mut text))?;
        Ok(text)
    }

    fn text_start(&self) -> u64 {
        self.start + STATE_BYTES as u64
    }

    fn store(&mut self, state: State) -> Result<(), CheckpointError> {
        self.at(self.start, |mut file| file.write_all(state.line().as_bytes()))?;
        self.state = state;
        Ok(())
    }

    fn at<'a, T>(&'a self, offset: u64, work: impl FnOnce(&'a File) -> io::Result<T>) -> Result<T, CheckpointError> {
        let done = (&self.file).seek(SeekFrom::Start(offset)).and_then(|_| work(&self.file));
        done.map_err(|cause| CheckpointError { path: self.path.clone(), cause: cause.into() })
    }
}

impl State {
    fn line(&self) -> String {
        format!("{:1$}\n", json(self), STATE_BYTES - 1)
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("its keys are strings")
}
