//! Lowers the density functions of one noise settings to a graph.

use std::collections::HashMap;

use worldloom_gamedata::{
    BlendedScales, DataError, Density, Id, Marker, NoiseSettings, PreliminarySurface, ShaperPart, Shaping, Shift,
    Slide, Spline, Worldgen,
};
use worldloom_model::HeightRange;
use worldloom_noise::Smeared;

use super::arithmetic::Binary::{Add, Div, Mul};
use super::arithmetic::Unary;
use super::graph::Search;
use super::{Graph, Node, NodeId, NoiseList, SURFACE_BIAS, SURFACE_DENSITY};

/// The frequency of the blended noise's finest octave.
const BLENDED_FREQUENCY: f64 = 684.412;

/// The most nodes that one dimension's functions may have.
const MOST_NODES: usize = 20_000;

/// The functions that are read one point at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Barrier,
    Floodedness,
    Spread,
    Lava,
    Erosion,
    Depth,
}

/// The router's functions in the graph.
pub(crate) struct Roots {
    pub(crate) final_density: NodeId,
    pub(crate) preliminary_surface: NodeId,
    pub(crate) climate: [NodeId; 6],
    pub(crate) veins: [NodeId; 3],
    /// In the order of [`Function`].
    pub(crate) singles: [NodeId; 6],
}

pub(crate) struct Linker<'a> {
    worldgen: &'a Worldgen,
    settings: &'a NoiseSettings,
    /// The file of the settings.
    file: &'a str,
    extent: HeightRange,
    noises: &'a mut NoiseList,
    graph: Graph,
    point: [NodeId; 3],
    named: HashMap<&'a Id, NodeId>,
}

type Linked = Result<NodeId, DataError>;

impl<'a> Linker<'a> {
    pub(crate) fn link(
        worldgen: &'a Worldgen,
        settings: &'a NoiseSettings,
        file: &'a str,
        extent: HeightRange,
        noises: &'a mut NoiseList,
    ) -> Result<(Graph, Roots), DataError> {
        let mut graph = Graph::default();
        let point = [0, 1, 2].map(|axis| graph.add(Node::Coordinate(axis)));
        let mut linker = Self { worldgen, settings, file, extent, noises, graph, point, named: HashMap::new() };
        let router = &settings.router;
        let climate @ [_, _, _, erosion, depth, _] = linker.all(&router.climate)?;
        let [barrier, floodedness, spread, lava] = linker.all(&router.aquifer)?;
        let roots = Roots {
            final_density: linker.node(&router.final_density)?,
            preliminary_surface: linker.preliminary_surface()?,
            climate,
            veins: linker.all(&router.veins)?,
            singles: [barrier, floodedness, spread, lava, erosion, depth],
        };
        Ok((linker.graph, roots))
    }

    fn refusal(&self, problem: impl Into<String>) -> DataError {
        DataError::new(self.file, "noise_router", problem)
    }

    fn shaping(&self) -> Result<&'a Shaping, DataError> {
        let problem = "reads a slide, a terrain shaper or a sampling, which only the noise settings of 1.18.2 have";
        self.settings.shaping.as_ref().ok_or_else(|| self.refusal(problem))
    }

    fn all<const N: usize>(&mut self, densities: &'a [Density; N]) -> Result<[NodeId; N], DataError> {
        let mut nodes = [0; N];
        for (node, density) in nodes.iter_mut().zip(densities) {
            *node = self.node(density)?;
        }
        Ok(nodes)
    }

    fn preliminary_surface(&mut self) -> Linked {
        let mut density = match &self.settings.router.preliminary_surface {
            PreliminarySurface::Level(level) => return self.node(level),
            PreliminarySurface::InitialDensity(density) => self.node(density)?,
        };
        if self.settings.shaping.is_some() {
            let biased = self.graph.with(density, Add, SURFACE_BIAS);
            let clamped = self.graph.add(Node::Clamp(biased, [-64.0, 64.0]));
            density = self.slid(clamped)?;
        }
        let density = self.graph.with(density, Add, -SURFACE_DENSITY);
        let upper_bound = self.graph.constant(self.extent.end_y().into());
        let step = self.settings.cell[1];
        self.search(Search { density, upper_bound, lower_bound: self.extent.min_y, step, otherwise: i32::MAX })
    }

    fn search(&mut self, search: Search) -> Linked {
        if self.graph.holds(search.density, |node| matches!(node, Node::TopSurface(_))) {
            return Err(self.refusal("has a search for the surface within the density of another"));
        }
        Ok(self.graph.add(Node::TopSurface(search)))
    }

    fn node(&mut self, density: &'a Density) -> Linked {
        if self.graph.nodes.len() > MOST_NODES {
            return Err(self.refusal(format!("its functions have more than {MOST_NODES} distinct parts")));
        }
        let [x, y, z] = self.point;
        let node = match density {
            Density::Constant(value) => Node::Constant(*value),
            Density::BlendAlpha => Node::Constant(1.0),
            Density::BlendOffset => Node::Constant(0.0),
            Density::Named(id) => return self.named(id),
            Density::Unary(op, operand) => Node::Unary((*op).into(), self.node(operand)?),
            Density::Binary(op, both) => Node::Binary((*op).into(), self.all(both)?),
            Density::Marked(Marker::Interpolated, operand) => Node::Interpolated(self.node(operand)?),
            Density::Marked(Marker::FlatCache, operand) => Node::Flat(self.node(operand)?),
            Density::Marked(_, operand) => return self.node(operand),
            Density::Clamp(operand, range) => Node::Clamp(self.node(operand)?, *range),
            Density::Gradient(heights, values) => Node::Gradient(y, heights.map(f64::from), *values),
            Density::EndIslands => Node::EndIslands([x, z]),
            Density::Noise { noise, xz_scale, y_scale, shift } => {
                let mut point = self.scaled(self.point, Mul, [*xz_scale, *y_scale]);
                if let Some(shift) = shift {
                    let shift = self.all(shift)?;
                    point = [0, 1, 2].map(|axis| self.graph.binary(Add, point[axis], shift[axis]));
                }
                self.noise(noise, point)?
            }
            Density::Shift(kind, noise) => return self.shift(*kind, noise),
            Density::WeirdScaled(rarity, noise, input) => return self.weird_scaled(rarity.steps(), noise, input),
            Density::RangeChoice([min, max], functions) => {
                let [input, inside, outside] = self.all(functions)?;
                Node::Select { input, thresholds: vec![*min, max.max(*min)], branches: vec![outside, inside, outside] }
            }
            Density::IntervalSelect(input, thresholds, functions) => {
                let branches = functions.iter().map(|it| self.node(it)).collect::<Result<_, _>>()?;
                Node::Select { input: self.node(input)?, thresholds: thresholds.clone(), branches }
            }
            Density::Spline(spline) => return self.spline(spline),
            Density::Blended(scales) => return self.blended(*scales),
            Density::TopSurface { density, upper_bound, lower_bound, cell_height } => {
                let (lower_bound, step) = (*lower_bound, *cell_height);
                let density = self.node(density)?;
                let upper_bound = self.node(upper_bound)?;
                return self.search(Search { density, upper_bound, lower_bound, step, otherwise: lower_bound });
            }
            Density::Slide(operand) => return self.node(operand).and_then(|it| self.slid(it)),
            Density::Shaper(part, range, inputs) => Node::Clamp(self.shaper(*part, inputs)?, *range),
        };
        Ok(self.graph.add(node))
    }

    fn named(&mut self, id: &'a Id) -> Linked {
        if let Some(&node) = self.named.get(id) {
            return Ok(node);
        }
        let density = self.worldgen.densities.get(id).ok_or_else(|| self.refusal(format!("no pack defines {id}")))?;
        let node = self.node(density)?;
        self.named.insert(id, node);
        Ok(node)
    }

    /// A point whose x and z are multiplied or divided by one number, and y by another.
    fn scaled(&mut self, point: [NodeId; 3], op: super::arithmetic::Binary, by: [f64; 2]) -> [NodeId; 3] {
        [0, 1, 2].map(|axis| self.graph.with(point[axis], op, by[axis % 2]))
    }

    fn noise(&mut self, id: &Id, point: [NodeId; 3]) -> Result<Node, DataError> {
        Ok(Node::Noise(self.noises.for_density(self.worldgen, id)?, point))
    }

    fn shift(&mut self, kind: Shift, noise: &Id) -> Linked {
        let [x, y, z] = self.scaled(self.point, Mul, [0.25; 2]);
        let zero = self.graph.constant(0.0);
        let point = match kind {
            Shift::Whole => [x, y, z],
            Shift::A => [x, zero, z],
            Shift::B => [z, x, zero],
        };
        let noise = self.noise(noise, point)?;
        let noise = self.graph.add(noise);
        Ok(self.graph.with(noise, Mul, 4.0))
    }

    fn weird_scaled(&mut self, (thresholds, scales): (&[f64], &[f64]), noise: &Id, input: &'a Density) -> Linked {
        let mut branches = Vec::new();
        for &scale in scales {
            let point = self.scaled(self.point, Div, [scale; 2]);
            let noise = self.noise(noise, point)?;
            let noise = self.graph.add(noise);
            let size = self.graph.unary(Unary::Abs, noise);
            branches.push(self.graph.with(size, Mul, scale));
        }
        let input = self.node(input)?;
        Ok(self.graph.add(Node::Select { input, thresholds: thresholds.to_vec(), branches }))
    }

    fn spline(&mut self, spline: &'a Spline<Density>) -> Linked {
        let nodes: Result<Vec<_>, _> = spline.coordinates().into_iter().map(|it| self.node(it)).collect();
        let mut nodes = nodes?.into_iter();
        Ok(self.graph.add(Node::Spline(spline.map(&mut |_| nodes.next().unwrap_or_default(), &|leaf| leaf))))
    }

    fn blended(&mut self, scales: Option<BlendedScales>) -> Linked {
        let BlendedScales { scale, factor, smear } = scales.map_or_else(|| self.shaping().map(|it| it.sampling), Ok)?;
        let frequency = scale.map(|scale| BLENDED_FREQUENCY * scale);
        let (limit, main) = if scales.is_some() {
            let limit = self.scaled(self.point, Mul, frequency);
            (limit, self.scaled(limit, Div, factor))
        } else {
            // PARITY: 1.18.2 counts in cells, and divides the frequency and not the coordinate.
            let cell = self.scaled(self.point, Div, self.settings.cell.map(f64::from));
            let cell = cell.map(|at| self.graph.unary(Unary::Floor, at));
            (self.scaled(cell, Mul, frequency), self.scaled(cell, Mul, [0, 1].map(|it| frequency[it] / factor[it])))
        };
        let step = frequency[1] * smear;
        Ok(self
            .graph
            .add(Node::Blended([Smeared { point: limit, step }, Smeared { point: main, step: step / factor[1] }])))
    }

    fn slid(&mut self, density: NodeId) -> Linked {
        let shaping = self.shaping()?;
        let height = self.settings.cell[1];
        let cell = self.graph.with(self.point[1], Div, height.into());
        let cell = self.graph.unary(Unary::Truncate, cell);
        let from_bottom = self.graph.with(cell, Add, f64::from(-self.extent.min_y / height));
        let downward = self.graph.with(cell, Mul, -1.0);
        let from_top = self.graph.with(downward, Add, f64::from(self.extent.end_y() / height));
        let capped = self.slide(shaping.top_slide, from_top, density);
        Ok(self.slide(shaping.bottom_slide, from_bottom, capped))
    }

    fn slide(&mut self, slide: Slide, cells: NodeId, density: NodeId) -> NodeId {
        if slide.size == 0 {
            return density;
        }
        let graph = &mut self.graph;
        let past = graph.with(cells, Add, f64::from(-slide.offset));
        let share = graph.with(past, Div, slide.size.into());
        let gap = graph.with(density, Add, -slide.target);
        let part = graph.binary(Mul, share, gap);
        let branches = vec![graph.constant(slide.target), graph.with(part, Add, slide.target), density];
        graph.add(Node::Select { input: share, thresholds: vec![0.0, 1.0_f64.next_up()], branches })
    }

    /// PARITY: 1.18.2 folds the weirdness and lowers the offset in f32.
    fn shaper(&mut self, part: ShaperPart, inputs: &'a [Density; 3]) -> Linked {
        let spline = &self.shaping()?.splines[part as usize];
        let [continents, erosion, weirdness] = self.all(inputs)?;
        let graph = &mut self.graph;
        let single = |graph: &mut Graph, x, op, number: f32| {
            let wide = graph.with(x, op, number.into());
            graph.unary(Unary::Single, wide)
        };
        let mut ridges = graph.unary(Unary::Single, weirdness);
        for fold in [2.0 / 3.0, 1.0 / 3.0_f32] {
            let size = graph.unary(Unary::Abs, ridges);
            ridges = single(graph, size, Add, -fold);
        }
        let coordinates = [continents, erosion, weirdness, single(graph, ridges, Mul, -3.0)];
        let value = graph.add(Node::Spline(spline.map(&mut |along| coordinates[*along], &|leaf| leaf)));
        Ok(if part == ShaperPart::Offset { single(graph, value, Add, -0.50375) } else { value })
    }
}
