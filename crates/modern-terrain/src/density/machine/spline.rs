//! Splines, one stretch between knots at a time for all the lanes that lie in it.

use worldloom_gamedata::{Knot, Spline};
use worldloom_noise::batch::LANES;

use super::kernels::fill;
use super::{Mask, Run, mask_of};
use crate::density::NodeId;
use crate::density::arithmetic::{between, beyond};

type Singles = [f32; LANES];

impl Run<'_> {
    pub(super) fn spline(&mut self, id: NodeId, spline: &Spline<NodeId>, needed: Mask) {
        let progress = self.state.progress[id];
        // Lanes that are not needed stay within the spline's bounds, and those that were needed before stay exact.
        let needed = needed | progress.exact;
        let anywhere = self.program.bounds[id][0];
        let singles = self.curve(spline, needed);
        let values = &mut self.state.registers[3 * id].0;
        fill(
            self.level,
            self.state.len,
            values,
            #[inline(always)]
            |lane, _| singles[lane].into(),
        );
        super::lanes_of(self.state.all() & !needed).for_each(|lane| self.state.registers[3 * id].0[lane] = anywhere);
    }

    fn curve(&mut self, spline: &Spline<NodeId>, needed: Mask) -> Singles {
        let (along, knots) = match spline {
            Spline::Constant(value) => return [*value; LANES],
            Spline::Curve(along, knots) => (*along, knots),
        };
        self.values(along, needed);
        let (level, len) = (self.level, self.state.len);
        let mut at = [0.0; LANES];
        let wide = &self.state.registers[3 * along].0;
        fill(
            level,
            len,
            &mut at,
            #[inline(always)]
            |lane, _| wide[lane] as f32,
        );

        // Each stretch is written to every lane from its first knot on, and later stretches overwrite it.
        let before = |knot: Option<&Knot<NodeId>>| match knot {
            Some(&Knot { location, .. }) => {
                needed
                    & mask_of(
                        level,
                        len,
                        #[inline(always)]
                        |lane| at[lane] < location,
                    )
            }
            None => needed,
        };
        let mut out = [0.0; LANES];
        let mut previous: Option<Singles> = None;
        let mut passed = 0;
        let mut reached = before(knots.first());
        for (place, knot) in knots.iter().enumerate() {
            let next = before(knots.get(place + 1));
            let (behind, ahead) = (reached & !passed, next & !reached);
            (passed, reached) = (reached, next);
            if behind | ahead == 0 {
                continue;
            }
            let values = self.curve(&knot.value, behind | ahead);
            if behind != 0 {
                match previous.as_ref().filter(|_| place > 0) {
                    Some(earlier) => {
                        let pair = [&knots[place - 1], knot];
                        fill(
                            level,
                            len,
                            &mut out,
                            #[inline(always)]
                            |lane, old| {
                                let new = between(pair, earlier[lane], values[lane], at[lane]);
                                if at[lane] < pair[0].location { old } else { new }
                            },
                        );
                    }
                    None => fill(
                        level,
                        len,
                        &mut out,
                        #[inline(always)]
                        |lane, _| beyond(knot, values[lane], at[lane]),
                    ),
                }
            }
            if ahead == 0 && next == needed {
                break;
            }
            if place + 1 == knots.len() {
                fill(
                    level,
                    len,
                    &mut out,
                    #[inline(always)]
                    |lane, old| {
                        let new = beyond(knot, values[lane], at[lane]);
                        if at[lane] < knot.location { old } else { new }
                    },
                );
            }
            previous = Some(values);
        }
        out
    }
}
