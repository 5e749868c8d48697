//! Rows of names and numbers, as aligned text or as CSV.

/// A table of text. Its cells are our own names and numbers, so none needs quoting in CSV.
pub(super) struct TextTable {
    /// The rows, of which the first is the header.
    rows: Vec<Vec<String>>,
}

/// A row of a [`TextTable`], from values of any printable types.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { vec![$($cell.to_string()),+] };
}
pub(super) use row;

impl TextTable {
    /// `header` has commas between its names.
    pub(super) fn new(header: &str, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self { rows: [header.split(',').map(str::to_owned).collect()].into_iter().chain(rows).collect() }
    }

    pub(super) fn as_csv(&self) -> String {
        self.rows.iter().map(|row| row.join(",")).collect::<Vec<_>>().join("\n")
    }
}

impl std::fmt::Display for TextTable {
    /// Columns of numbers are set to the right.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let is_number = |cell: &str| cell.trim_end_matches('%').trim_start_matches('<').parse::<f64>().is_ok();
        let layout = |column: usize| {
            let cells = self.rows.iter().map(|row| &row[column]);
            (cells.clone().map(|cell| cell.chars().count()).max().unwrap_or(0), cells.clone().any(|it| is_number(it)))
        };
        let columns: Vec<_> = (0..self.rows[0].len()).map(layout).collect();
        let line = |row: &Vec<String>| {
            let pad =
                |(cell, &(width, numbers))| if numbers { format!("{cell:>width$}") } else { format!("{cell:width$}") };
            row.iter().zip(&columns).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        f.write_str(&self.rows.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}

/// A value, or an empty cell.
pub(super) fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Formats a share from 0 to 1 as a percentage. A share above 0 is never rounded to 0.
pub(super) fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.0001 { "<0.01%".to_owned() } else { format!("{:.2}%", share * 100.0) }
}
