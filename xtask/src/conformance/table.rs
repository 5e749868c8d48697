//! Figures beside their floors and their pinned counts.

use std::fmt;

/// The figures of one topic, printed as Markdown.
#[derive(Default)]
pub(super) struct Table {
    rows: Vec<Row>,
}

struct Row {
    what: String,
    equal: u64,
    total: u64,
    /// In percent; `None` for a figure that only its pin holds.
    floor: Option<f64>,
}

impl Row {
    fn percent(&self) -> f64 {
        100.0 * self.equal as f64 / self.total as f64
    }

    /// A floor over nothing fails, so that a check cannot pass by finding no data.
    fn fails(&self) -> bool {
        self.floor.is_some_and(|floor| self.total == 0 || self.percent() < floor)
    }
}

impl Table {
    /// Adds the figure `equal` of `total`, which must reach `floor` percent if there is one.
    pub(super) fn row(&mut self, what: impl Into<String>, equal: u64, total: u64, floor: impl Into<Option<f64>>) {
        self.rows.push(Row { what: what.into(), equal, total, floor: floor.into() });
    }

    /// How many figures are below their floors.
    pub(super) fn failures(&self) -> usize {
        self.rows.iter().filter(|row| row.fails()).count()
    }

    /// The exact counts, as a file of `xtask/pins` holds them.
    pub(super) fn pins(&self) -> String {
        self.rows.iter().map(|row| format!("{}\t{}\t{}\n", row.equal, row.total, row.what)).collect()
    }

    /// The lines in which the counts differ from `pinned`, marked as in a diff.
    pub(super) fn changes_from(&self, pinned: &str) -> Vec<String> {
        let found = self.pins();
        let only_in = |mark: char, these: &str, those: &str| -> Vec<String> {
            let lone = these.lines().filter(|line| those.lines().all(|other| other != *line));
            lone.map(|line| format!("{mark} {line}")).collect()
        };
        [only_in('-', pinned, &found), only_in('+', &found, pinned)].concat()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.rows.iter().map(|row| row.what.chars().count()).max().unwrap_or(0).max(6);
        writeln!(f, "| {:width$} | {:>19} | {:>7} | {:>5} |      |", "Figure", "Equal", "Share", "Floor")?;
        writeln!(f, "|-{:-<width$}-|{:->21}|{:->9}|{:->7}|------|", "", ":", ":", ":")?;
        for row in &self.rows {
            let count = format!("{}/{}", row.equal, row.total);
            // Rounded down, so that 100% means all.
            let share = (row.equal * 10_000).checked_div(row.total).map(|n| format!("{}.{:02}%", n / 100, n % 100));
            let floor = row.floor.map(|floor| format!("{floor}%"));
            let verdict = if row.fails() { "FAIL" } else { floor.as_ref().map_or("", |_| "ok") };
            let floor = floor.unwrap_or_default();
            let (what, share) = (&row.what, share.unwrap_or_default());
            writeln!(f, "| {what:width$} | {count:>19} | {share:>7} | {floor:>5} | {verdict:4} |")?;
        }
        Ok(())
    }
}
