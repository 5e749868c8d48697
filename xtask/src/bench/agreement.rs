//! Whether we and the peer did the same job.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, bail, ensure};

/// How our output must compare with the peer's.
#[derive(Clone, Copy)]
pub(super) enum Agreement {
    /// The same length, and at least this percentage of bytes equal.
    Bytes(f64),
    /// JSON lines that name chunks, of which at least this percentage are in both lists.
    Chunks(f64),
    /// The peer makes another game's world, so only the length can be compared.
    Length,
    /// Each side may give any answers that are right, so only their number can be compared.
    Lines,
    /// Our output goes to a folder, or is of another kind than the peer's.
    Unchecked,
}

impl Agreement {
    /// A few words for the table, or an error if they disagree.
    pub(super) fn check(self, ours: File, theirs: File) -> Result<String> {
        let (length, their_length) = (ours.metadata()?.len(), theirs.metadata()?.len());
        ensure!(their_length > 0, "the peer printed nothing, which shows nothing");
        match self {
            Self::Unchecked => Ok(String::new()),
            Self::Chunks(floor) => {
                let (ours, theirs) = (chunks(ours)?, chunks(theirs)?);
                let odd: Vec<_> = ours.symmetric_difference(&theirs).collect();
                let Some(example) = odd.first() else { return Ok(format!("the same {}", ours.len())) };
                let all = ours.union(&theirs).count();
                let percent = 100.0 * (all - odd.len()) as f64 / all as f64;
                ensure!(percent >= floor, "{} chunks are in one list only, such as {example}", odd.len());
                Ok(format!("{} of {all} in one list only", odd.len()))
            }
            Self::Lines => {
                let [ours, theirs] = [ours, theirs].map(|file| BufReader::new(file).lines().count());
                ensure!(ours == theirs, "we printed {ours} lines and the peer {theirs}");
                Ok(format!("{ours} hits each"))
            }
            _ if length != their_length => bail!("we printed {length} bytes and the peer {their_length}"),
            Self::Length => Ok("same size".to_owned()),
            Self::Bytes(floor) => {
                let mut differing = 0_u64;
                for (ours, theirs) in BufReader::new(ours).bytes().zip(BufReader::new(theirs).bytes()) {
                    differing += u64::from(ours? != theirs?);
                }
                let percent = 100.0 * (length - differing) as f64 / length as f64;
                ensure!(percent >= floor, "{differing} of {length} bytes differ");
                Ok(if differing == 0 { "equal".to_owned() } else { format!("{differing} of {length} bytes differ") })
            }
        }
    }
}

fn chunks(lines: File) -> Result<BTreeSet<String>> {
    let lines = serde_json::Deserializer::from_reader(BufReader::new(lines)).into_iter::<serde_json::Value>();
    lines.map(|line| Ok(line?["chunk"].to_string())).collect()
}
