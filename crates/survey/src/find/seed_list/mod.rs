//! Lists of seeds, as people and spreadsheets save them.

mod cell;
mod table;

use std::collections::VecDeque;
use std::io::Read;

use self::cell::Digits;
use self::table::{DELIMITERS, Table};
use super::FindError;
use super::lists::{Lines, MAX_LINE, without_comment};

/// More lines of text than this above the first seed are no title.
const MOST_TITLES: usize = 20;
/// How many rows are read ahead to settle what one row leaves open.
const LOOKAHEAD: usize = 1000;
/// So many seeds with more digits than a spreadsheet keeps show that a list has not been through one.
const PROOF_OF_PRECISION: usize = 10;

/// A row of the list, with the number of its first line.
type Row = (usize, String);

/// The seeds of a text that has one in each row: a plain list, or a table that a spreadsheet has saved.
///
/// It passes over comments, titles, a header and other columns, and reads quotes and thousands separators. A number
/// that can be read in two ways, or that a spreadsheet may have rounded, is an error that names its line.
///
/// ```
/// use worldloom_survey::find::SeedList;
///
/// let text = "Last night's finds\r\nName,Seed\r\nIsland,\"1,772,835,215\"\r\n\r\nTwo villages,-5  # the best";
/// assert_eq!(SeedList::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?, [1_772_835_215, -5]);
/// # Ok::<(), worldloom_survey::find::FindError>(())
/// ```
pub struct SeedList<R> {
    lines: Lines<R>,
    table: Table,
    /// The rows and the seeds that have been read ahead.
    rows: VecDeque<Row>,
    seeds: VecDeque<i64>,
    /// The lines of text above the first seed.
    titles: Vec<Row>,
    /// How many seeds have had more digits than a spreadsheet keeps.
    precise: usize,
    has_ended: bool,
}

fn at_line(number: usize, cause: impl std::fmt::Display) -> FindError {
    FindError::Seeds(format!("line {number}: {cause}"))
}

impl<R: Read> SeedList<R> {
    /// Starts reading.
    pub fn new(reader: R) -> Self {
        Self {
            lines: Lines::new(reader),
            table: Table::new(),
            rows: VecDeque::new(),
            seeds: VecDeque::new(),
            titles: Vec::new(),
            precise: 0,
            has_ended: false,
        }
    }

    /// What has been passed over that could have been meant as a seed, in a line for each kind.
    pub fn notes(&self) -> Vec<String> {
        let title = |(number, text): &Row| {
            let start: String = text.chars().take(60).flat_map(char::escape_debug).collect();
            format!("line {number}, `{start}`, is taken for a title or a header")
        };
        let column = self.table.column.filter(|_| self.table.has_other_columns);
        let column = column.map(|column| format!("the seeds are read from column {} alone", column + 1));
        self.titles.iter().map(title).chain(column).collect()
    }

    fn read_line(&mut self) -> Result<Option<Row>, FindError> {
        self.lines.next_raw().map_err(|cause| FindError::Seeds(cause.to_string()))
    }

    /// The next row that has a cell. A quoted cell may span lines.
    fn read_row(&mut self) -> Result<Option<Row>, FindError> {
        while let Some((number, mut line)) = self.read_line()? {
            if line.trim_start().starts_with('#') {
                // A header may start with `#`.
                if self.table.column.is_none() && line.bytes().any(|byte| DELIMITERS.contains(&byte)) {
                    self.table.headings.truncate(MOST_TITLES);
                    self.table.headings.push(line);
                }
                continue;
            }
            while has_open_quote(&line) {
                let more = self.read_line()?.filter(|_| line.len() as u64 <= MAX_LINE);
                let cause = "a quote is never closed\nhint: close it, or remove it";
                line = format!("{line} {}", more.ok_or_else(|| at_line(number, cause))?.1);
            }
            if line.contains(|c: char| !c.is_whitespace() && !",;\"`".contains(c)) {
                return Ok(Some((number, line)));
            }
        }
        Ok(None)
    }

    /// Decides whether `row` is one number or several, if it is like `1,234` and no earlier row has told.
    fn settle_separator(&mut self, (number, line): &Row) -> Result<(), FindError> {
        let Some(width) = bare_groups(line).map(|groups| groups.len()) else { return Ok(()) };
        if self.table.groups_thousands.is_none() {
            self.table.groups_thousands = self.table.header_groups_thousands(width);
        }
        let mut row = line.clone();
        while self.table.groups_thousands.is_none() {
            self.table.groups_thousands = match bare_groups(&row) {
                // Rows of a table are equally wide, and a number of its own has no leading zero.
                Some(groups) if groups.len() != width || groups.iter().any(|it| it.starts_with('0')) => Some(true),
                Some(_) => None,
                None => Some(!without_comment(&row).contains(',')),
            };
            if self.table.groups_thousands.is_some() || self.rows.len() == LOOKAHEAD {
                break;
            }
            let Some(next) = self.read_row()? else { break };
            row.clone_from(&next.1);
            self.rows.push_back(next);
        }
        // Four columns that all have three digits, in every row, are too unlikely.
        if self.table.groups_thousands.is_none() && width < 4 {
            let hint =
                "if it is one seed, write it in plain digits or in quotes; if not, add a header such as seed,x,z";
            return Err(at_line(*number, format!("`{}` may be one number or {width}\nhint: {hint}", line.trim())));
        }
        self.table.groups_thousands.get_or_insert(true);
        Ok(())
    }

    /// The next seed, with the number of its line.
    fn read_seed(&mut self) -> Result<Option<(usize, i64, Digits)>, FindError> {
        loop {
            let Some(row) = self.rows.pop_front().map_or_else(|| self.read_row(), |row| Ok(Some(row)))? else {
                return self.refuse_titles_alone().map(|()| None);
            };
            self.settle_separator(&row)?;
            let (number, line) = row;
            if let Some(text) = self.table.seed_cell(&line).map_err(|cause| at_line(number, cause))? {
                let (seed, digits) = cell::parse(&text).map_err(|cause| at_line(number, cause))?;
                self.precise += usize::from(digits == Digits::Many);
                return Ok(Some((number, seed, digits)));
            }
            if self.table.column.is_none() {
                self.table.headings.push(line.clone());
                self.titles.push((number, line));
                if self.titles.len() > MOST_TITLES {
                    self.refuse_titles_alone()?;
                }
            }
        }
    }

    /// Text with no seed below it is no title.
    fn refuse_titles_alone(&self) -> Result<(), FindError> {
        match self.titles.first().filter(|_| self.table.column.is_none()) {
            Some((number, text)) => cell::parse(text).map(drop).map_err(|cause| at_line(*number, cause)),
            None => Ok(()),
        }
    }

    fn next_seed(&mut self) -> Result<Option<i64>, FindError> {
        if let Some(seed) = self.seeds.pop_front() {
            return Ok(Some(seed));
        }
        let Some((number, seed, digits)) = self.read_seed()? else { return Ok(None) };
        // One exact seed in some thousands ends in such zeros too.
        while digits == Digits::MaybeRounded && self.precise < PROOF_OF_PRECISION {
            let Some((_, later, _)) = self.read_seed()?.filter(|_| self.seeds.len() < LOOKAHEAD) else {
                let sign = if seed < 0 { "-" } else { "" };
                let cause = format!(
                    "`{seed}` looks rounded: a spreadsheet keeps only 15 digits of a number\n\
                     hint: format the column as text before the seeds go in; if this seed is exact, write it as {sign}0{}",
                    seed.unsigned_abs()
                );
                return Err(at_line(number, cause));
            };
            self.seeds.push_back(later);
        }
        Ok(Some(seed))
    }
}

impl<R: Read> Iterator for SeedList<R> {
    type Item = Result<i64, FindError>;

    /// Nothing follows an error.
    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let next = self.next_seed().transpose();
        self.has_ended = !matches!(next, Some(Ok(_)));
        next
    }
}

/// The groups of a row that is nothing but a number with commas or spaces between its thousands.
fn bare_groups(line: &str) -> Option<Vec<&str>> {
    let groups = cell::groups(line, ',').or_else(|| cell::groups(line, ' '));
    groups.filter(|_| !without_comment(line).contains('"'))
}

/// Whether a cell begins with a quote that the line does not close.
fn has_open_quote(line: &str) -> bool {
    let starts_a_cell = |(at, _): (usize, &str)| at == 0 || DELIMITERS.contains(&line.as_bytes()[at - 1]);
    line.matches('"').count() % 2 == 1 && line.match_indices('"').any(starts_a_cell)
}
