//! Ruined portals.

use worldloom_gamedata::Mirror;
use worldloom_modern_features::RuleTest;
use worldloom_modern_features::templates::{Age, Blackstone, LavaSubmerged, Placing, Processor, Protect, Rule, Rules};
use worldloom_structures::shared::{Portal, PortalSite};

use super::{Named, Stamp, TemplatePiece, ignoring, portal_spread, reach_of};
use crate::coded::prelude::*;

/// The temperature below which snow falls, and a portal has no lava.
const COLD: f32 = 0.15;

const SITES: [(&str, PortalSite); 6] = [
    ("on_land_surface", PortalSite::Land),
    ("partly_buried", PortalSite::PartlyBuried),
    ("on_ocean_floor", PortalSite::SeaFloor),
    ("in_mountain", PortalSite::Mountain),
    ("underground", PortalSite::Underground),
    ("in_nether", PortalSite::Nether),
];

/// One of a structure's `setups`.
pub(super) struct Setup {
    pub(super) site: PortalSite,
    weight: f32,
    air_pocket_chance: f32,
    can_be_cold: bool,
    mossiness: f32,
    pub(super) is_overgrown: bool,
    pub(super) has_vines: bool,
    is_blackstone: bool,
    /// The blocks that features cannot replace.
    pub(super) protected: StateSet,
    age: Arc<dyn Processor>,
}

impl Setup {
    fn read(json: &Json, library: &Library) -> Result<Arc<Self>> {
        let share = |name| Ok(json.get(name)?.within(0.0..=1.0)? as f32);
        let flag = |name| json.get(name)?.bool();
        let mossiness = share("mossiness")?;
        Ok(Arc::new(Self {
            site: json.get("placement")?.choice(&SITES)?,
            weight: json.get("weight")?.within(f32::MIN_POSITIVE.into()..=f32::MAX.into())? as f32,
            air_pocket_chance: share("air_pocket_probability")?,
            can_be_cold: flag("can_be_cold")?,
            mossiness,
            is_overgrown: flag("overgrown")?,
            has_vines: flag("vines")?,
            is_blackstone: flag("replace_with_blackstone")?,
            protected: library.features.tag_named("features_cannot_replace")?,
            age: Arc::new(Age::new(mossiness, &library.features)?),
        }))
    }
}

pub(in crate::coded) struct RuinedPortal {
    setups: Vec<Arc<Setup>>,
    portals: Vec<Named>,
    giants: Vec<Named>,
    reach: u32,
}

impl RuinedPortal {
    pub(in crate::coded) fn read(json: &Json, library: &Library) -> Result<Self> {
        let numbered =
            |name, count| Named::in_folder(library, "ruined_portal", (1..=count).map(|it| format!("{name}_{it}")));
        Ok(Self {
            setups: json.get("setups")?.some(|it| Setup::read(it, library))?,
            portals: numbered("portal", 10)?,
            giants: numbered("giant_portal", 3)?,
            reach: reach_of(library, 2),
        })
    }

    fn draw_setup(&self, random: &mut impl Draws) -> &Arc<Setup> {
        let total: f32 = self.setups.iter().map(|setup| setup.weight).sum();
        let mut left = if self.setups.len() > 1 { random.next_float() } else { 0.0 };
        let drawn = self.setups.iter().find(|setup| {
            left -= setup.weight / total;
            left < 0.0
        });
        drawn.unwrap_or(&self.setups[self.setups.len() - 1])
    }
}

impl Kind for RuinedPortal {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        let mut random = attempt.random.clone();
        let setup = self.draw_setup(&mut random).clone();
        let chance = setup.air_pocket_chance;
        let has_air_pocket = chance == 1.0 || chance != 0.0 && random.chance(chance);
        let templates = if random.chance(0.05) { &self.giants } else { &self.portals };
        let named = random.pick(templates);
        let rotation = Rotation::random(&mut random);
        let mirror = if random.chance(0.5) { Mirror::None } else { Mirror::FrontBack };
        let [width, _, depth] = named.size();
        let stamp =
            named.at(Pose { origin: attempt.chunk.block(0, 0, 0), rotation, mirror, pivot: [width / 2, depth / 2] });
        let stamp =
            stamp.on(Portal { site: setup.site, has_air_pocket, bounds: stamp.bounds(), random }.settle(attempt));

        let origin = stamp.pose.origin;
        let biome = attempt.biome(origin);
        let is_cold = setup.can_be_cold && attempt.terrain.temperature(biome, origin) < COLD;
        attempt.homes.contains(biome).then(|| Box::new(vec![Ruin { stamp, setup, has_air_pocket, is_cold }]) as _)
    }

    fn reach(&self) -> u32 {
        self.reach
    }
}

pub(super) struct Ruin {
    pub(super) stamp: Stamp,
    pub(super) setup: Arc<Setup>,
    has_air_pocket: bool,
    pub(super) is_cold: bool,
}

impl Ruin {
    fn processors(&self) -> Vec<Arc<dyn Processor>> {
        let replace = |old, chance, new: BlockType| {
            Rule::new(RuleTest::new(StateSet::of_blocks([old]), chance), RuleTest::always(), new.state())
        };
        let lava = match (self.setup.site, self.is_cold) {
            (PortalSite::SeaFloor, _) => replace(LAVA, None, MAGMA_BLOCK),
            (_, true) => replace(LAVA, None, NETHERRACK),
            (_, false) => replace(LAVA, Some(0.2), MAGMA_BLOCK),
        };
        let mut rules = vec![replace(GOLD_BLOCK, Some(0.3), AIR), lava];
        rules.extend((!self.is_cold).then(|| replace(NETHERRACK, Some(0.07), MAGMA_BLOCK)));
        let mut processors = vec![
            ignoring(self.has_air_pocket),
            Arc::new(Rules(rules)),
            self.setup.age.clone(),
            Arc::new(Protect(self.setup.protected.clone())),
            Arc::new(LavaSubmerged),
        ];
        processors.extend(self.setup.is_blackstone.then(|| Arc::new(Blackstone) as _));
        processors
    }
}

impl TemplatePiece for Ruin {
    const ID: &str = "minecraft:rupo";
    const ROTATION: &str = "Rotation";

    fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    fn tags(&self) -> Compound {
        let setup = &self.setup;
        compound! {
            "Mirror" => self.stamp.pose.mirror.name(),
            "VerticalPlacement" => SITES.iter().find(|(_, site)| *site == setup.site).map_or("", |(name, _)| name),
            "Properties" => compound! {
                "air_pocket" => self.has_air_pocket, "cold" => self.is_cold, "mossiness" => setup.mossiness,
                "overgrown" => setup.is_overgrown, "replace_with_blackstone" => setup.is_blackstone,
                "vines" => setup.has_vines,
            },
        }
    }

    /// The chunk that holds the portal's middle builds all of it.
    fn build(&self, site: &mut Site) {
        let bounds = self.stamp.bounds();
        if site.clip.contains(centre(bounds)) {
            let processors = self.processors();
            let placing = Placing { clip: site.clip.union(bounds), ..self.stamp.placing(site, &processors) };
            self.stamp.place(site, placing, |_, _, _| {});
            portal_spread::spread(self, site);
        }
    }
}
