//! The stages that test where structures are attempted.

use super::shaders::{ShaderStage, constants, look_up, pair};
use crate::find::attempts::Attempts;
use crate::find::constellation::Constellation;
use crate::find::slots::{Demand, Slot};

const THREADS: u32 = 64;
/// The limits on a constellation's shader, past which it would take seconds to compile.
const MOST_SLOTS: usize = 256;
const MOST_SHIFTS: usize = 1024;

pub(super) fn attempts(attempts: &Attempts) -> ShaderStage {
    let (Attempts { grid, offset, place, count }, regions) = (attempts, attempts.regions());
    let values = [
        ("SPACING", format!("{}i", grid.spacing)),
        ("RANGE", format!("{}u", grid.spacing - grid.separation)),
        ("SALT", format!("{}lu", grid.salt as u64)),
        ("OFFSET", format!("{offset}i")),
        ("COUNT", format!("{}u", u32::try_from(*count).unwrap_or(u32::MAX))),
        ("CENTRE", pair(place.centre.0, place.centre.1)),
        ("SQUARED_RADIUS", format!("{}li", place.radius.map_or(i64::MAX, |radius| i64::from(radius).pow(2)))),
        ("FIRST_BLOCK", pair(place.blocks.x, place.blocks.z)),
        ("END_BLOCK", pair(place.blocks.end_x(), place.blocks.end_z())),
        ("FIRST_REGION", pair(regions.x, regions.z)),
        ("END_REGION", pair(regions.end_x(), regions.end_z())),
    ];
    ShaderStage::alone(&(constants(&values) + include_str!("grid.wgsl") + include_str!("attempts.wgsl")), THREADS)
}

/// The test for a constellation at one of `shifts`, as far as Java's RNG places it. `None` if it places none of it.
///
/// A slot's offsets are widened to a rectangle, which needs no table.
pub(super) fn constellation(constellation: &Constellation, shifts: &[i64]) -> Option<ShaderStage> {
    let mut test = BaseTest::default();
    for demand in &constellation.demands {
        if let Some(is_met) = test.is_met(demand) {
            test.require(&is_met);
        }
    }
    let slots: usize = constellation.layouts.iter().flatten().map(|demand| demand.slots.len()).sum();
    if (1..=MOST_SLOTS).contains(&slots) {
        let mut fits = |layout: &Vec<Demand>| {
            Some(layout.iter().map(|demand| test.is_met(demand)).collect::<Option<Vec<_>>>()?.join(" && "))
        };
        if let Some(layouts) = constellation.layouts.iter().map(&mut fits).collect::<Option<Vec<_>>>() {
            test.require(&format!("({})", layouts.join(") || (")));
        }
    }
    if !test.is_telling || shifts.len() > MOST_SHIFTS {
        return None;
    }
    let wgsl = format!(
        "{}{}fn is_base(seed: u64) -> bool {{\n{}return true;\n}}\n\
         fn passes(seed: u64) -> bool {{\n\
         for (var key = 0u; key < {}u; key++) {{ if is_base(seed + shift_of(key)) {{ return true; }} }}\n\
         return false;\n}}\n",
        include_str!("grid.wgsl"),
        look_up("shift_of(key: u32) -> u64", shifts.iter().map(|&shift| format!("{}lu", shift as u64)).collect()),
        test.statements,
        shifts.len(),
    );
    Some(ShaderStage::alone(&wgsl, THREADS))
}

/// The body of the function `is_base`, as it is written.
#[derive(Default)]
struct BaseTest {
    statements: String,
    /// The calls that the variables `cell_0`, `cell_1` and so on hold.
    attempts: Vec<String>,
    is_telling: bool,
}

impl BaseTest {
    fn require(&mut self, expression: &str) {
        self.statements += &format!("if !({expression}) {{ return false; }}\n");
        self.is_telling = true;
    }

    fn is_met(&mut self, demand: &Demand) -> Option<String> {
        let slots = Some(&demand.slots).filter(|slots| (1..=MOST_SLOTS).contains(&slots.len()))?;
        let terms = slots.iter().map(|slot| self.counts(slot)).collect::<Option<Vec<_>>>()?;
        Some(format!("{} >= {}u", terms.join(" + "), demand.count.min(slots.len() + 1)))
    }

    fn counts(&mut self, slot: &Slot) -> Option<String> {
        let (grid, is_triangular) = slot.scatter.java_grid()?;
        let addend = slot.scatter.shift(slot.cell.0, slot.cell.1)?.wrapping_add(grid.salt) as u64;
        let call = format!("attempt(seed + {addend}lu, {}u, {is_triangular})", grid.spacing - grid.separation);
        let number = self.attempts.iter().position(|known| *known == call).unwrap_or_else(|| {
            self.statements += &format!("let cell_{} = {call};\n", self.attempts.len());
            self.attempts.push(call.clone());
            self.attempts.len() - 1
        });
        let along = |axis: usize| slot.counting().map(move |offset| offset[axis]);
        let [west, east, north, south] = [along(0).min()?, along(0).max()?, along(1).min()?, along(1).max()?];
        Some(format!("among(cell_{number}, vec2u({west}u, {north}u), vec2u({east}u, {south}u))"))
    }
}
