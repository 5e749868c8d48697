//! The shapes that carvers dig.

/// An ellipsoid that is dug.
#[derive(Clone, Copy)]
pub(crate) struct Hollow {
    pub(crate) centre: [f64; 3],
    /// Across and upward.
    pub(crate) radii: [f64; 2],
    /// The steps from here to the tunnel's end.
    pub(crate) steps_left: i32,
}

/// The part of an ellipsoid that is dug.
#[derive(Clone)]
pub(crate) enum Profile {
    /// All above this height, from -1 at its bottom.
    Cave(f64),
    /// A tall shape, narrowed by a factor for each y from the bottom.
    Canyon(Vec<f32>),
}

/// A room, a ravine, or a tunnel with its two branches.
pub(crate) struct Tunnel {
    /// The place of its carver.
    pub(crate) carver: usize,
    pub(crate) profile: Profile,
    /// `None` for a room.
    pub(crate) thickness: Option<f32>,
    pub(crate) hollows: Vec<Hollow>,
    pub(crate) branches: Vec<Self>,
    /// The least and greatest x, then z, of any hollow here or in a branch.
    pub(crate) extent: [[f64; 2]; 2],
}

impl Tunnel {
    pub(super) fn new(
        carver: usize,
        profile: Profile,
        thickness: Option<f32>,
        hollows: Vec<Hollow>,
        branches: Vec<Self>,
    ) -> Self {
        let extent = [0, 1].map(|side| {
            let own = hollows.iter().map(|it| [-1.0, 1.0].map(|sign| it.centre[2 * side] + sign * it.radii[0].abs()));
            let spans = own.chain(branches.iter().map(|it| it.extent[side]));
            spans.fold([f64::MAX, f64::MIN], |all, span| [all[0].min(span[0]), all[1].max(span[1])])
        });
        Self { carver, profile, thickness, hollows, branches, extent }
    }

    /// The slice of one of its hollows at a height. `min_y` is that from which the carver measures.
    #[inline]
    pub(super) fn layer(&self, hollow: &Hollow, y: i32, min_y: i32) -> Layer {
        let up = (f64::from(y) - 0.5 - hollow.centre[1]) / hollow.radii[1];
        match &self.profile {
            Profile::Cave(floor) if up <= *floor => Layer::Outside,
            Profile::Cave(_) => Layer::Cave(up * up),
            Profile::Canyon(ledges) => Layer::Canyon(ledges[(y - min_y - 1) as usize].into(), up * up / 6.0),
        }
    }
}

impl Hollow {
    /// The square of a block's distance from the centre along x (0) or z (2), in radii.
    #[inline]
    pub(super) fn square(&self, axis: usize, at: i32) -> f64 {
        let gap = (f64::from(at) + 0.5 - self.centre[axis]) / self.radii[0];
        gap * gap
    }
}

/// One slice of a hollow.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Outside,
    /// The term of its height.
    Cave(f64),
    /// The factor of its ledge, and the term of its height.
    Canyon(f64, f64),
}

impl Layer {
    /// Whether it holds the block with these [`Hollow::square`]s.
    #[inline]
    pub(super) fn holds(self, [east, south]: [f64; 2]) -> bool {
        match self {
            Self::Outside => false,
            Self::Cave(up) => east + up + south < 1.0,
            Self::Canyon(ledge, up) => (east + south) * ledge + up < 1.0,
        }
    }
}
