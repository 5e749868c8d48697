//! Functions that are interpolated between the corners of cells. A corner is worked out only when it is wanted.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4};
use worldloom_noise::batch::LANES;

use super::lattice::{Column, Lattice, Numbers};
use super::programs::{FieldPrograms, Gate};
use super::skies::SkySearch;
use crate::Terrain;
use crate::density::{Machine, Order, Reads};
use crate::plan::Plan;

/// The four columns of corners around a block column: north-west, north-east, south-west and south-east.
pub(super) type Posts = [u32; 4];

/// The blocks of one column within one cell.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) posts: Posts,
    pub(super) x: i32,
    pub(super) z: i32,
    /// The cell's place from the bottom, which is also that of its lower corners.
    pub(super) level: u32,
    /// The place of the column that is being made.
    pub(super) column: u32,
}

pub(super) struct Field {
    corners: Machine,
    pub(super) blocks: Machine,
    order: Order,
    inputs: usize,
    /// The corners in a post, which is one more than the cells.
    pub(super) levels: usize,
    cell: [i32; 2],
    bottom: i32,
    /// How far up its cell each block lies.
    ups: Vec<[f64; 4]>,
    posts: Numbers,
    /// For each post, a level from which all its corners are under the gate's ceiling.
    skies: Vec<u32>,
    /// By post and level.
    known: Vec<bool>,
    /// By post, level and input.
    values: Vec<f64>,
    /// The posts and levels that are wanted and not yet worked out.
    queue: Vec<[u32; 2]>,
}

impl Field {
    pub(super) fn new(plan: &Plan, programs: &FieldPrograms) -> Self {
        Self {
            corners: Machine::new(&programs.corners),
            blocks: Machine::new(&programs.blocks),
            order: programs.order,
            inputs: programs.corners.roots.len(),
            levels: plan.extent.height as usize / plan.cell[1] as usize + 1,
            cell: plan.cell,
            bottom: plan.extent.min_y,
            ups: Vec::from_iter((0..plan.cell[1]).map(|up| f64::from(up) / f64::from(plan.cell[1])))
                .as_chunks()
                .0
                .to_vec(),
            posts: Numbers::default(),
            skies: Vec::new(),
            known: Vec::new(),
            values: Vec::new(),
            queue: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.posts.clear();
        self.skies.clear();
        self.known.clear();
    }

    /// The bytes that it holds, roughly.
    pub(super) fn size(&self) -> usize {
        self.known.len() * (8 * self.inputs + 1)
    }

    #[inline]
    pub(super) fn y_of(&self, level: u32) -> i32 {
        self.bottom + level as i32 * self.cell[1]
    }

    #[inline]
    pub(super) fn level_of(&self, y: i32) -> u32 {
        ((y - self.bottom).max(0) / self.cell[1]) as u32
    }

    #[inline]
    fn post(&mut self, column: Column) -> u32 {
        let post = self.posts.of(column);
        if self.known.len() <= post * self.levels {
            self.known.resize((post + 1) * self.levels, false);
            if self.values.len() < self.known.len() * self.inputs {
                self.values.resize(self.known.len() * self.inputs, 0.0);
            }
        }
        post as u32
    }

    /// The posts around a block column. If it is `alone`, a post that has no weight there is not asked for.
    #[inline]
    pub(super) fn posts(&mut self, lattice: &mut Lattice, x: i32, z: i32, alone: bool) -> Posts {
        let width = self.cell[0];
        let [west, north] = [x, z].map(|at| at & -width);
        let [east, south] =
            [(west, x), (north, z)].map(|(side, at)| if alone && at == side { side } else { side + width });
        if [east, south] == [west, north] {
            return [self.post(lattice.column(west, north)); 4];
        }
        [[west, north], [east, north], [west, south], [east, south]].map(|[x, z]| self.post(lattice.column(x, z)))
    }

    /// The number of cells between these posts, from the bottom, above which there is no positive density.
    #[inline]
    pub(super) fn ground_cells(&self, posts: Posts) -> u32 {
        posts.into_iter().fold(0, |sky, post| self.skies[post as usize].max(sky)).min(self.levels as u32 - 1)
    }

    /// Finds the sky of each new post from bounds alone.
    pub(super) fn find_skies(&mut self, terrain: &Terrain, lattice: &Lattice, gate: Option<&Gate>) {
        let columns = &self.posts.columns[self.skies.len()..];
        let known = self.skies.len();
        self.skies.resize(self.posts.columns.len(), self.levels as u32);
        if let Some(gate) = gate {
            let rungs = [self.bottom, self.cell[1]].map(f64::from);
            SkySearch { terrain, lattice, gate, machine: &mut self.corners, rungs }
                .run(columns, &mut self.skies[known..]);
        }
    }

    /// Lowers a post's sky past the corners that are known to be under the ceiling.
    #[inline]
    pub(super) fn tighten_sky(&mut self, post: u32, gate: &Gate) {
        let first = post as usize * self.levels;
        let sky = &mut self.skies[post as usize];
        while *sky > 0 {
            let corner = first + *sky as usize - 1;
            if !self.known[corner] || self.values[corner * self.inputs + gate.input] > gate.ceiling {
                break;
            }
            *sky -= 1;
        }
    }

    /// Asks for one corner of each post.
    #[inline]
    pub(super) fn want(&mut self, posts: &[u32], level: u32) {
        for &post in posts {
            if !std::mem::replace(&mut self.known[post as usize * self.levels + level as usize], true) {
                self.queue.push([post, level]);
            }
        }
    }

    /// Asks for the eight corners of a span's cell.
    #[inline]
    pub(super) fn want_cell(&mut self, span: &Span) {
        self.want(&span.posts, span.level);
        self.want(&span.posts, span.level + 1);
    }

    /// Works out the corners that are wanted.
    pub(super) fn settle(&mut self, terrain: &Terrain, lattice: &Lattice) {
        let mut queue = std::mem::take(&mut self.queue);
        for batch in queue.chunks(LANES) {
            let mut points = [(0, 0); LANES];
            for (point, &[post, level]) in points.iter_mut().zip(batch) {
                *point = (self.posts.columns[post as usize], self.y_of(level));
            }
            lattice.begin(&mut self.corners, batch.len(), |lane| points[lane]);
            for input in 0..self.inputs {
                for (&[post, level], &value) in batch.iter().zip(&self.corners.values(terrain, input, u64::MAX).0) {
                    self.values[(post as usize * self.levels + level as usize) * self.inputs + input] = value;
                }
            }
        }
        queue.clear();
        self.queue = queue;
    }

    /// Starts a batch of `blocks` with one lane for the whole cell of each span, to be asked for bounds.
    pub(super) fn begin_cells(&mut self, terrain: &Terrain, spans: &[Span]) {
        let corners = Corners { values: &self.values, levels: self.levels, inputs: self.inputs };
        self.blocks.begin(spans.len(), Reads::ALL);
        dispatch!(terrain.level(), simd => self.blocks.write_corners(#[inline(always)] |input, [_, lows, highs]| {
            for ((span, low), high) in spans.iter().zip(&mut lows.0).zip(&mut highs.0) {
                let [lower, upper] = corners.of(span, input);
                let [lower, upper] = [f64x4::load_array(simd, lower), f64x4::load_array(simd, upper)];
                // This is 0 unless a corner is NaN or infinite, and then it makes the bounds unknown.
                let doubt = (lower + upper).reduce_sum() * 0.0;
                *low = lower.min(upper).reduce_min() + doubt;
                *high = lower.max(upper).reduce_max() + doubt;
            }
        }));
        let [width, height] = self.cell;
        for axis in 0..3 {
            let Some([_, lows, highs]) = self.blocks.coordinate(axis) else { continue };
            for (lane, span) in spans.iter().enumerate() {
                lows.0[lane] =
                    [span.x & -width, self.bottom + span.level as i32 * height, span.z & -width][axis].into();
                highs.0[lane] = lows.0[lane] + f64::from([width, height][axis % 2] - 1);
            }
        }
    }

    /// The most spans in a batch of [`begin_blocks`](Self::begin_blocks).
    pub(super) fn spans_in_batch(&self) -> usize {
        LANES / self.cell[1] as usize
    }

    /// Starts a batch of `blocks` with one lane for each block of each span, from the bottom.
    pub(super) fn begin_blocks(&mut self, terrain: &Terrain, spans: &[Span]) {
        let [width, height] = self.cell;
        self.blocks.begin(spans.len() * height as usize, Reads::NOTHING);
        for axis in 0..3 {
            let Some([values, ..]) = self.blocks.coordinate(axis) else { continue };
            for (span, values) in spans.iter().zip(values.0.chunks_mut(height as usize)) {
                let first = [span.x, self.bottom + span.level as i32 * height, span.z][axis];
                (0..).zip(values).for_each(|(up, value)| *value = (first + up * (axis as i32 % 2)).into());
            }
        }
        let corners = Corners { values: &self.values, levels: self.levels, inputs: self.inputs };
        let share = |at: i32| f64::from(at & (width - 1)) * (1.0 / f64::from(width));
        let (order, ups) = (self.order, &self.ups[..]);
        dispatch!(terrain.level(), simd => self.blocks.write_corners(#[inline(always)] |input, [out, ..]| {
            let mut out = out.0.as_chunks_mut::<4>().0.iter_mut();
            // The spans of one cell follow one another, and share its corners.
            for spans in spans.chunk_by(|a, b| a.posts == b.posts && a.level == b.level) {
                let [lower, upper] = corners.of(&spans[0], input);
                let [a, b, e, f] = lower;
                let [c, d, g, h] = upper;
                for span in spans {
                    let east = f64x4::splat(simd, share(span.x));
                    let south = f64x4::splat(simd, share(span.z));
                    if order == Order::Xyz {
                        let edges = [edge(east, a, b), edge(east, c, d), edge(east, e, f), edge(east, g, h)];
                        for (up, out) in ups.iter().zip(&mut out) {
                            let up = f64x4::load_array(simd, *up);
                            lerp(south, lerp(up, edges[0], edges[1]), lerp(up, edges[2], edges[3])).store_slice(out);
                        }
                    } else {
                        for (up, out) in ups.iter().zip(&mut out) {
                            let up = f64x4::load_array(simd, *up);
                            let north = lerp(east, edge(up, a, c), edge(up, b, d));
                            lerp(south, north, lerp(east, edge(up, e, g), edge(up, f, h))).store_slice(out);
                        }
                    }
                }
            }
        }));
    }
}

/// The values of a [`Field`]'s corners.
#[derive(Clone, Copy)]
struct Corners<'a> {
    values: &'a [f64],
    levels: usize,
    inputs: usize,
}

impl Corners<'_> {
    /// An input at the lower and at the upper corners of a span's cell.
    #[inline(always)]
    fn of(self, span: &Span, input: usize) -> [[f64; 4]; 2] {
        let mut corners = [[0.0; 4]; 2];
        for (place, post) in span.posts.into_iter().enumerate() {
            let first = (post as usize * self.levels + span.level as usize) * self.inputs + input;
            corners[1][place] = self.values[first + self.inputs];
            corners[0][place] = self.values[first];
        }
        corners
    }
}

#[inline(always)]
fn lerp<S: Simd>(share: f64x4<S>, from: f64x4<S>, to: f64x4<S>) -> f64x4<S> {
    from + share * (to - from)
}

#[inline(always)]
fn edge<S: Simd>(share: f64x4<S>, from: f64, to: f64) -> f64x4<S> {
    share * (to - from) + from
}
