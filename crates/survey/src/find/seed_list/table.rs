//! Finding the seed in each row of a list: past titles, under a header, among other columns.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::cell;
use crate::find::lists::without_comment;

pub(super) const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
/// A header that starts with one of these counts the rows in its first column.
const COUNTERS: [&str; 9] = ["", "#", "no", "no.", "nr", "id", "index", "rank", "row"];

/// What the rows so far have shown of a list's columns.
pub(super) struct Table {
    /// One for each of the delimiters, and then one that only takes quotes off.
    readers: [Reader; 4],
    /// The lines above the first seed, comments included.
    pub(super) headings: Vec<String>,
    /// The seeds' column, from 0.
    pub(super) column: Option<usize>,
    /// Whether a bare comma or space between digits parts thousands. It may part columns instead.
    pub(super) groups_thousands: Option<bool>,
    /// Whether a row has had more than its seed.
    pub(super) has_other_columns: bool,
}

impl Table {
    pub(super) fn new() -> Self {
        let [tab, semicolon, comma] = DELIMITERS;
        let readers = [tab, semicolon, comma, 0].map(|delimiter| ReaderBuilder::new().delimiter(delimiter).build());
        Self { readers, headings: Vec::new(), column: None, groups_thousands: None, has_other_columns: false }
    }

    fn split(&mut self, reader: usize, line: &str) -> Vec<String> {
        let reader = &mut self.readers[reader];
        reader.reset();
        let mut input = line.as_bytes();
        let mut output = vec![0; line.len() + 1];
        let mut len = 0;
        let mut cells = Vec::new();
        loop {
            let (result, read, written) = reader.read_field(input, &mut output[len..]);
            input = &input[read..];
            len += written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    cells.push(String::from_utf8_lossy(&output[..len]).trim().to_owned());
                    len = 0;
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
            }
        }
    }

    /// The last heading, if it has as many columns as this row.
    fn header(&mut self, reader: usize, width: usize) -> Option<Vec<String>> {
        let heading = self.headings.last()?.to_lowercase();
        Some(self.split(reader, &heading)).filter(|names| names.len() == width)
    }

    /// Whether the last heading shows that a row such as `1,234` is one number, or several.
    pub(super) fn header_groups_thousands(&mut self, groups: usize) -> Option<bool> {
        const COMMAS: usize = 2;
        if self.header(COMMAS, groups).is_some_and(|names| seed_column(&names).is_some()) {
            return Some(false);
        }
        self.header(COMMAS, 1).filter(|names| is_seed_name(&names[0])).map(|_| true)
    }

    /// The cell that holds a row's seed, or `None` for a title or a header.
    pub(super) fn seed_cell(&mut self, line: &str) -> Result<Option<String>, String> {
        const UNSPLIT: usize = DELIMITERS.len();
        let said = without_comment(line);
        let is_grouped = self.groups_thousands == Some(true) && cell::groups(said, ',').is_some();
        // A decimal comma in a rounded number must not pass for the end of a seed.
        let is_exponent = said.contains(['e', 'E']) && is_decimal(said);
        let may_split = |reader: &usize| !is_grouped && !is_exponent && line.as_bytes().contains(&DELIMITERS[*reader]);
        let mut unreadable = None;
        for reader in (0..UNSPLIT).filter(may_split).chain([UNSPLIT]) {
            let cells = self.split(reader, line);
            let column = match self.column {
                Some(column) => column,
                None => self.find_column(reader, &cells)?,
            };
            let text = cells.get(column).cloned().unwrap_or_default();
            if cell::parse(&text).is_ok() {
                self.note_row(reader, column, &cells, said);
                return Ok(Some(text));
            }
            if is_decimal(&text) || self.is_under_header(reader, &cells) {
                return Ok(Some(text));
            }
            unreadable = unreadable.or(Some(text).filter(|text| cell::starts_as_number(text)));
        }
        let is_heading = match self.column {
            // A title may start with a number, as in "100 best seeds".
            None => unreadable.is_none() || said.to_lowercase().contains("seed"),
            // Files that were joined repeat their header.
            Some(_) => self.headings.iter().any(|heading| heading == line),
        };
        Ok((!is_heading).then(|| unreadable.unwrap_or_else(|| said.to_owned())))
    }

    /// Whether the row has numbers and stands under a header that names the seeds, so that it is no further title.
    fn is_under_header(&mut self, reader: usize, cells: &[String]) -> bool {
        let header = self.header(reader, cells.len()).filter(|_| cells.len() > 1);
        let has_number = cells.iter().any(|cell| cell::parse(cell).is_ok());
        let column = header.and_then(|names| seed_column(&names));
        column.is_some_and(|column| has_number || cells[column].contains(char::is_numeric))
    }

    fn note_row(&mut self, reader: usize, column: usize, cells: &[String], said: &str) {
        let has_commas = DELIMITERS.get(reader) == Some(&b',') && cells.len() > 1 && said.contains(',');
        self.column = Some(column);
        self.groups_thousands.get_or_insert(!has_commas);
        self.has_other_columns |= cells.iter().filter(|cell| cell::starts_as_number(cell)).count() > 1;
    }

    /// The column that the header calls the seed, or else the first that holds anything.
    fn find_column(&mut self, reader: usize, cells: &[String]) -> Result<usize, String> {
        let first = cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let Some(names) = self.header(reader, cells.len()) else { return Ok(first) };
        if let Some(column) = seed_column(&names) {
            return Ok(column);
        }
        let numbers = cells.iter().filter(|cell| cell::parse(cell).is_ok()).count();
        let is_counter = names.get(first).is_some_and(|name| COUNTERS.contains(&name.as_str()));
        if numbers > 1 && is_counter && names.iter().filter(|name| !name.is_empty()).count() > 1 {
            return Err("the header does not say which column holds the seeds\nhint: name that column `seed`".into());
        }
        Ok(first)
    }
}

/// Whether the text is a number, with a decimal point or a decimal comma.
fn is_decimal(text: &str) -> bool {
    cell::starts_as_number(text) && text.replace(',', ".").parse::<f64>().is_ok()
}

fn is_seed_name(name: &str) -> bool {
    matches!(name.trim_matches(|c: char| !c.is_alphanumeric()), "seed" | "seeds")
}

/// The column called `seed`, or else the first whose name holds that word, as `World seed` does.
fn seed_column(names: &[String]) -> Option<usize> {
    // One name alone in a row is a title, which a spreadsheet has padded to the table's width.
    let is_title = names.iter().filter(|name| !name.is_empty()).count() == 1;
    let holds_the_word = || names.iter().position(|name| name.contains("seed")).filter(|_| !is_title);
    names.iter().position(|name| is_seed_name(name)).or_else(holds_the_word)
}
