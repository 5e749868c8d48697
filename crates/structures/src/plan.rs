//! Buildings drawn as floor plans.

use std::ops::Deref;
use std::sync::OnceLock;

use worldloom_model::Block;

/// The blocks of a building, read from a drawing.
///
/// A drawing shows the storeys side by side, from the ground up, with spaces between them; after an empty line it goes on
/// with the next ones. Each storey is a map of a piece that faces north, so its entrance is in the bottom row. `-`
/// leaves a block as it is, `.` is air, and the legend gives the other signs.
///
/// ```
/// # use worldloom_model::Block;
/// # use worldloom_structures::Plan;
/// let legend = [('c', Block::COBBLESTONE), ('|', Block::FENCE), ('_', Block::SLAB)];
/// let shrine = Plan::parse(&legend, "
///     cccc  |..|  ____
///     cccc  ....  _cc_
///     -cc-  |..|  ____
/// ")?;
/// assert_eq!(shrine.size(), [4, 3, 3]);
/// # Ok::<(), worldloom_structures::PlanError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    size: [i32; 3],
    /// The blocks with their positions, in the order of building.
    cells: Vec<([i16; 3], Block)>,
}

/// Why a drawing is not a valid [`Plan`]. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// A sign that the legend lacks.
    #[error(
        "line {line} of the plan: `{sign}` is not in the legend\nhint: add it, or use `.` for air or `-` for no change"
    )]
    UnknownSign {
        /// The line.
        line: usize,
        /// The sign.
        sign: char,
    },
    /// Storeys of different sizes.
    #[error(
        "line {line} of the plan: the storeys differ in width, length or number\n\
         hint: pad each storey with `-`, and put spaces only between storeys"
    )]
    Ragged {
        /// The line.
        line: usize,
    },
    /// The drawing is empty, or too large.
    #[error("a plan must measure 1 to {} blocks each way, but this one measures {size:?}", Plan::MAX_SIDE)]
    Size {
        /// The drawing's width, height and length.
        size: [usize; 3],
    },
}

impl Plan {
    /// The most blocks that a plan may measure in any direction.
    pub const MAX_SIDE: usize = 128;

    /// Reads a drawing.
    pub fn parse(legend: &[(char, Block)], drawing: &str) -> Result<Self, PlanError> {
        let lines: Vec<(usize, Vec<&str>)> =
            (1..).zip(drawing.lines().map(|line| line.split_whitespace().collect())).collect();
        let bands: Vec<_> = lines.split(|(_, rows)| rows.is_empty()).filter(|band| !band.is_empty()).collect();
        let height = bands.iter().map(|band| band[0].1.len()).sum();
        let [width, length] = bands.first().map_or([0, 0], |band| [band[0].1[0].chars().count(), band.len()]);
        let size = [width, height, length];
        if size.iter().any(|side| !(1..=Self::MAX_SIDE).contains(side)) {
            return Err(PlanError::Size { size });
        }

        let (mut cells, mut floor) = (Vec::new(), 0);
        for band in bands {
            let storeys = band[0].1.len();
            for (z, &(line, ref rows)) in band.iter().rev().enumerate() {
                if band.len() != length || rows.len() != storeys || rows.iter().any(|row| row.chars().count() != width)
                {
                    return Err(PlanError::Ragged { line });
                }
                for (y, row) in (floor..).zip(rows) {
                    for (x, sign) in row.chars().enumerate().filter(|(_, sign)| *sign != '-') {
                        let meaning = legend.iter().chain(&[('.', Block::AIR)]).find(|(known, _)| *known == sign);
                        let (_, block) = meaning.ok_or(PlanError::UnknownSign { line, sign })?;
                        cells.push(([x, y, z].map(|at| at as i16), *block));
                    }
                }
            }
            floor += storeys;
        }
        // Blocks that orient themselves by their neighbours are built last.
        cells.sort_by_key(|&([x, y, z], block)| (crate::canvas::settles(block), y, z, x));
        Ok(Self { size: size.map(|side| side as i32), cells })
    }

    /// The plan's width, height and length.
    pub fn size(&self) -> [i32; 3] {
        self.size
    }

    /// The plan's blocks, each with its position in the piece, in the order of building.
    pub fn cells(&self) -> impl Iterator<Item = ([i32; 3], Block)> {
        self.cells.iter().map(|&(at, block)| (at.map(i32::from), block))
    }
}

/// One of the game's own plans, read when it is first built.
pub(crate) struct StockPlan {
    legend: &'static [(char, Block)],
    drawing: &'static str,
    plan: OnceLock<Plan>,
}

impl StockPlan {
    pub(crate) const fn new(legend: &'static [(char, Block)], drawing: &'static str) -> Self {
        Self { legend, drawing, plan: OnceLock::new() }
    }
}

impl Deref for StockPlan {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        self.plan.get_or_init(|| Plan::parse(self.legend, self.drawing).expect("the tests build every stock plan"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEGEND: &[(char, Block)] = &[('#', Block::STONE)];

    #[test]
    fn storeys_go_on_after_an_empty_line() {
        let plan = Plan::parse(LEGEND, "--  -#\r\n#-  --\r\n\r\n--\r\n-.\r\n").unwrap();
        let cells = [([0, 0, 0], Block::STONE), ([1, 1, 1], Block::STONE), ([1, 2, 0], Block::AIR)];
        assert_eq!((plan.size(), plan.cells().collect::<Vec<_>>()), ([2, 3, 2], cells.to_vec()));
    }

    #[test]
    fn faults_are_named_by_line() {
        assert_eq!(Plan::parse(LEGEND, "##\n#é"), Err(PlanError::UnknownSign { line: 2, sign: 'é' }));
        assert_eq!(Plan::parse(LEGEND, "## ##\n## #"), Err(PlanError::Ragged { line: 2 }));
        assert_eq!(Plan::parse(LEGEND, " \n"), Err(PlanError::Size { size: [0; 3] }));
        assert_eq!(Plan::parse(LEGEND, &"#".repeat(129)), Err(PlanError::Size { size: [129, 1, 1] }));
    }
}
