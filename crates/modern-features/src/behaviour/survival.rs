//! Where a block can stand.

use worldloom_model::BlockPos;

use super::climbers::{can_cling, fitted_vine, has_any_side, has_side};
use crate::blocks::BlockType::{self, *};
use crate::blocks::{Family, Fluid, Property, State};
use crate::direction::Direction::{self, Down, Up};
use crate::direction::Step;
use crate::region::Region;
use crate::setting::SkyLight;

/// Kelp, or one of the vines that grow in a line.
pub(super) struct Tendril {
    pub(super) tip: BlockType,
    pub(super) body: BlockType,
    pub(super) growth: Direction,
}

impl Tendril {
    pub(super) fn of(state: State) -> Self {
        let (tip, body, growth) = match state.block() {
            KELP | KELP_PLANT => (KELP, KELP_PLANT, Up),
            TWISTING_VINES | TWISTING_VINES_PLANT => (TWISTING_VINES, TWISTING_VINES_PLANT, Up),
            WEEPING_VINES | WEEPING_VINES_PLANT => (WEEPING_VINES, WEEPING_VINES_PLANT, Down),
            _ => (CAVE_VINES, CAVE_VINES_PLANT, Down),
        };
        Self { tip, body, growth }
    }

    pub(super) fn includes(&self, state: State) -> bool {
        state.is(self.tip) || state.is(self.body)
    }
}

/// The side on which a block that hangs on a wall, a floor or a ceiling is held.
pub(super) fn held_from(state: State) -> Direction {
    let behind = state.facing().map_or(Down, Direction::opposite);
    match state.word(Property::Face) {
        Some("floor") => Down,
        Some("ceiling") => Up,
        _ if state.family() == Family::Lantern && state.flag(Property::Hanging) => Up,
        _ => behind,
    }
}

/// Whether a top has a whole rim, which rails and repeaters need.
fn has_rim(state: State) -> bool {
    state.is_sturdy(Up) || state.family() == Family::Cauldron || matches!(state.block(), HOPPER | COMPOSTER)
}

fn is_flammable(state: State) -> bool {
    const BURNING: [&str; 8] = ["_log", "_wood", "_wool", "_carpet", "_leaves", "bookshelf", "hay_block", "coal_block"];
    const WOODS: [&str; 9] = ["oak", "spruce", "birch", "jungle", "acacia", "cherry", "mangrove", "bamboo", "azalea"];
    let name = state.block().name();
    let is_timber =
        matches!(state.family(), Family::Cube | Family::Slab | Family::Stairs | Family::Fence | Family::Gate);
    let burns = matches!(state.family(), Family::Plant | Family::DryPlant | Family::TallPlant | Family::Azalea)
        || matches!(state.block(), TNT | VINE | DRIED_KELP_BLOCK | TARGET | LECTERN | COMPOSTER | BEEHIVE | BEE_NEST)
        || BURNING.iter().any(|end| name.ends_with(end))
        || is_timber && WOODS.iter().any(|wood| name.contains(wood));
    burns && !state.flag(Property::Waterlogged)
}

impl Region<'_> {
    /// Whether a block could stay at `pos`, given its neighbours.
    pub fn can_survive(&self, state: State, pos: BlockPos) -> bool {
        let tags = self.tags();
        let below = self.get(pos.below());
        let is_upper_half = || state.says(Property::Half, "upper");
        let is_on_lower_half = || below.is(state.block()) && below.says(Property::Half, "lower");
        match state.family() {
            Family::Plant => tags.under_plants.contains(below),
            Family::TallPlant | Family::Crop | Family::Door if is_upper_half() => is_on_lower_half(),
            Family::TallPlant => tags.under_plants.contains(below),
            Family::DryPlant => tags.under_dry_plants.contains(below),
            Family::Crop => self.is_bright() && tags.under_crops.contains(below),
            Family::Stem => tags.under_crops.contains(below),
            Family::Azalea => tags.under_azalea.contains(below),
            Family::Mushroom => tags.under_mushrooms.contains(below) || !self.is_bright() && below.is_opaque(),
            Family::Tendril => {
                let tendril = Tendril::of(state);
                let root = self.get(pos.step(tendril.growth.opposite()));
                let is_barred = tendril.tip == KELP && tags.not_under_kelp.contains(root);
                !is_barred && (tendril.includes(root) || root.is_sturdy(tendril.growth))
            }
            Family::Multiface => {
                let holds = |side| !has_side(state, side) || can_cling(self, pos, side);
                has_any_side(state) && Direction::ALL.into_iter().all(holds)
            }
            Family::Coral | Family::DeadCoral | Family::Door => below.is_sturdy(Up),
            Family::WallCoral | Family::DeadWallCoral | Family::Crystal | Family::WallTorch | Family::Switch => {
                self.is_held(state, pos)
            }
            Family::Speleothem => {
                let growth = if state.says(Property::VerticalDirection, "up") { Up } else { Down };
                let root = self.get(pos.step(growth.opposite()));
                root.is_sturdy(growth)
                    || root.is(state.block()) && root.says(Property::VerticalDirection, growth.name())
            }
            Family::Carpet => !below.is_air(),
            Family::Torch | Family::Candle => below.supports_centre(Up),
            Family::Lantern => self.get(pos.step(held_from(state))).supports_centre(held_from(state).opposite()),
            Family::Sign | Family::Banner | Family::Cake => below.is_solid(),
            Family::WallSign | Family::WallBanner => self.get(pos.step(held_from(state))).is_solid(),
            Family::HangingSign if state.has(Property::Attached) => self.get(pos.above()).supports_centre(Down),
            Family::Rail | Family::Diode => has_rim(below),
            Family::Plate => has_rim(below) || below.supports_centre(Up),
            Family::Slight if is_upper_half() => is_on_lower_half(),
            Family::Slight | Family::Bulky | Family::Low => self.can_survive_by_own_rule(state, pos, below),
            _ => true,
        }
    }

    fn is_bright(&self) -> bool {
        self.setting.has_sky && self.setting.sky_light == SkyLight::Full
    }

    fn is_held(&self, state: State, pos: BlockPos) -> bool {
        let side = held_from(state);
        self.get(pos.step(side)).is_sturdy(side.opposite())
    }

    fn can_survive_by_own_rule(&self, state: State, pos: BlockPos, below: State) -> bool {
        let tags = self.tags();
        let above = || self.get(pos.above());
        let fluid = || self.get(pos).fluid();
        match state.block() {
            SEAGRASS => below.is_sturdy(Up) && !tags.not_under_seagrass.contains(below),
            TALL_SEAGRASS => self.can_survive(SEAGRASS.state(), pos) && self.get(pos).is_full_water(),
            SEA_PICKLE => below.reaches_top() || below.is_sturdy(Up),
            LILY_PAD => {
                (below.fluid() == Fluid::Water || tags.under_lily_pad.contains(below)) && fluid() == Fluid::Empty
            }
            FROGSPAWN => below.fluid() == Fluid::Water && fluid() == Fluid::Empty,
            SNOW if tags.not_under_snow.contains(below) => false,
            SNOW => {
                let is_deep_snow = below.is(SNOW) && below.number(Property::Layers) == Some(8);
                below.has_whole_face(Up) || tags.under_snow.contains(below) || is_deep_snow
            }
            CACTUS => {
                let is_crowded =
                    pos.sides().iter().any(|&it| self.get(it).is_solid() || self.get(it).fluid().is_lava());
                (below.is(CACTUS) || tags.under_cactus.contains(below)) && !is_crowded && !above().is_liquid()
            }
            CACTUS_FLOWER => tags.under_cactus_flower.contains(below) || below.supports_centre(Up),
            SUGAR_CANE => {
                let waters = |state: State| state.fluid().is_water() || tags.beside_sugar_cane.contains(state);
                let is_watered = || pos.below().sides().iter().any(|&it| waters(self.get(it)));
                below.is(SUGAR_CANE) || tags.under_sugar_cane.contains(below) && is_watered()
            }
            BAMBOO | BAMBOO_SAPLING => tags.under_bamboo.contains(below),
            MANGROVE_PROPAGULE if state.flag(Property::Hanging) => tags.over_propagule.contains(above()),
            MANGROVE_PROPAGULE => tags.under_propagule.contains(below),
            WITHER_ROSE => tags.under_wither_rose.contains(below),
            NETHER_WART => tags.under_nether_wart.contains(below),
            NETHER_SPROUTS => tags.under_nether_sprouts.contains(below),
            CRIMSON_ROOTS => tags.under_crimson_roots.contains(below),
            WARPED_ROOTS => tags.under_warped_roots.contains(below),
            CRIMSON_FUNGUS => tags.under_crimson_fungus.contains(below),
            WARPED_FUNGUS => tags.under_warped_fungus.contains(below),
            SMALL_DRIPLEAF => {
                tags.under_small_dripleaf.contains(below)
                    || fluid() == Fluid::Water && tags.under_plants.contains(below)
            }
            BIG_DRIPLEAF => {
                matches!(below.block(), BIG_DRIPLEAF | BIG_DRIPLEAF_STEM) || tags.under_big_dripleaf.contains(below)
            }
            BIG_DRIPLEAF_STEM => {
                let is_rooted = below.is(BIG_DRIPLEAF_STEM) || tags.under_big_dripleaf.contains(below);
                is_rooted && matches!(above().block(), BIG_DRIPLEAF | BIG_DRIPLEAF_STEM)
            }
            SPORE_BLOSSOM => above().supports_centre(Down) && above().family() != Family::Gate && !fluid().is_water(),
            HANGING_ROOTS => above().is_sturdy(Down),
            PALE_HANGING_MOSS => can_cling(self, pos, Up) || above().is(PALE_HANGING_MOSS),
            PALE_MOSS_CARPET if state.flag(Property::Bottom) => !below.is_air(),
            PALE_MOSS_CARPET => below.is(PALE_MOSS_CARPET) && below.flag(Property::Bottom),
            LEAF_LITTER => below.is_sturdy(Up),
            VINE => has_any_side(fitted_vine(self, pos, state)),
            COCOA => state.facing().is_some_and(|side| tags.behind_cocoa.contains(self.get(pos.step(side)))),
            FIRE => below.is_sturdy(Up) || pos.neighbours().iter().any(|&it| is_flammable(self.get(it))),
            SOUL_FIRE => tags.soul_fire_base.contains(below),
            LADDER | TRIPWIRE_HOOK => self.is_held(state, pos),
            REDSTONE_WIRE => below.is_sturdy(Up) || below.is(HOPPER),
            FARMLAND | DIRT_PATH => !above().is_solid() || above().family() == Family::Gate,
            CHORUS_PLANT => self.can_chorus_plant_survive(pos, below),
            CHORUS_FLOWER if below.is(CHORUS_PLANT) || tags.under_chorus_flower.contains(below) => true,
            CHORUS_FLOWER => {
                let sides = pos.sides().map(|it| self.get(it));
                let stalks = sides.iter().filter(|it| it.is(CHORUS_PLANT)).count();
                below.is_air() && stalks == 1 && sides.iter().all(|it| it.is_air() || it.is(CHORUS_PLANT))
            }
            _ => true,
        }
    }

    fn can_chorus_plant_survive(&self, pos: BlockPos, below: State) -> bool {
        let bears = |state: State| state.is(CHORUS_PLANT) || self.tags().under_chorus_plant.contains(state);
        let is_hemmed_in = !below.is_air() && !self.is_air(pos.above());
        let mut branches = pos.sides().into_iter().filter(|&it| self.holds(it, CHORUS_PLANT)).peekable();
        if is_hemmed_in && branches.peek().is_some() {
            return false;
        }
        bears(below) || branches.any(|it| bears(self.get(it.below())))
    }
}
