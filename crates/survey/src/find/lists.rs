//! Files of seeds and of clauses, as people save them.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{FindError, parse_seed};

const MAX_LINE: u64 = 1 << 16;

/// The lines of a text that say something, each with its number, without `#` comments and the spaces around them.
///
/// The text is UTF-8, or UTF-16 with a byte order mark. Lines may end in any system's way.
pub struct Lines<R> {
    text: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    number: usize,
    after_return: bool,
}

impl<R: Read> Lines<R> {
    /// Starts reading.
    pub fn new(reader: R) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self { text: BufReader::new(text), line: Vec::new(), number: 0, after_return: false }
    }

    /// Reads up to the next CR or LF. False at the end of the text.
    fn read_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        loop {
            let bytes = self.text.fill_buf()?;
            let end = bytes.iter().position(|byte| b"\r\n".contains(byte));
            let (len, ending) = (end.unwrap_or(bytes.len()), end.map(|end| bytes[end]));
            self.line.extend_from_slice(&bytes[..len]);
            self.text.consume(len + usize::from(ending.is_some()));
            if self.line.len() as u64 > MAX_LINE {
                let cause =
                    format!("line {} has over {MAX_LINE} bytes\nhint: write one entry on each line", self.number + 1);
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            if ending.is_some() || len == 0 {
                let second_half = self.after_return && self.line.is_empty() && ending == Some(b'\n');
                self.number += usize::from(!second_half);
                self.after_return = ending == Some(b'\r');
                return Ok(ending.is_some() || !self.line.is_empty());
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<(usize, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.read_line() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(cause) => return Some(Err(cause)),
            }
            let line = String::from_utf8_lossy(&self.line);
            // Files that were joined have a byte order mark inside.
            let said = line.split('#').next()?.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if !said.is_empty() {
                return Some(Ok((self.number, said.to_owned())));
            }
        }
    }
}

/// The seeds of a text that has one on each of its [`Lines`].
///
/// ```
/// use worldloom_survey::find::SeedList;
///
/// let text = "\u{feff}# from last night\r\n 404 \r\n\r\n-5  # two villages";
/// assert_eq!(SeedList::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?, [404, -5]);
/// # Ok::<(), worldloom_survey::find::FindError>(())
/// ```
pub struct SeedList<R>(Lines<R>);

impl<R: Read> SeedList<R> {
    /// Starts reading.
    pub fn new(reader: R) -> Self {
        Self(Lines::new(reader))
    }
}

impl<R: Read> Iterator for SeedList<R> {
    type Item = Result<i64, FindError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.0.next()?.map_err(|cause| FindError::Seeds(cause.to_string()));
        Some(line.and_then(|(number, text)| {
            // A spreadsheet quotes a column of text.
            let bare = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(&text);
            parse_seed(bare).map_err(|cause| FindError::Seeds(format!("line {number}: {cause}")))
        }))
    }
}
