//! The lines of files of seeds and of clauses, as people save them.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(super) const MAX_LINE: u64 = 1 << 16;

/// The non-empty lines of a text, each with its number, and with `#` comments and surrounding spaces removed.
///
/// The text is UTF-8, or UTF-16 with a byte order mark. Lines may end in LF, CR LF or CR.
pub struct Lines<R> {
    text: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    number: usize,
    after_return: bool,
}

impl<R: Read> Lines<R> {
    /// Starts reading lines from `reader`.
    pub fn new(reader: R) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self { text: BufReader::new(text), line: Vec::new(), number: 0, after_return: false }
    }

    /// The next line with its number, even if it is blank or a comment.
    pub(super) fn next_raw(&mut self) -> io::Result<Option<(usize, String)>> {
        // Files that were joined have a byte order mark inside.
        let has_line = self.read_line()?;
        Ok(has_line.then(|| (self.number, String::from_utf8_lossy(&self.line).replace('\u{feff}', ""))))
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
            let (number, line) = match self.next_raw().transpose()? {
                Ok(line) => line,
                Err(cause) => return Some(Err(cause)),
            };
            let said = without_comment(&line);
            if !said.is_empty() {
                return Some(Ok((number, said.to_owned())));
            }
        }
    }
}

/// The text before any `#`, without the spaces around it.
pub(super) fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}
