//! The structures of one dimension, for any seed.

use std::sync::Arc;

use worldloom_gamedata::{GameData, Id, Json};
use worldloom_modern_features::STEPS;
use worldloom_modern_terrain::{Adaptation, Blueprint};

use crate::kind::{Kind, MOST_REACH};
use crate::library::{Biomes, Library, Result, Template};
use crate::set::Set;
use crate::{Starts, coded, jigsaw};

const ADAPTATIONS: [(&str, Option<Adaptation>); 5] = [
    ("none", None),
    ("bury", Some(Adaptation::Bury)),
    ("beard_thin", Some(Adaptation::BeardThin)),
    ("beard_box", Some(Adaptation::BeardBox)),
    ("encapsulate", Some(Adaptation::Encapsulate)),
];

/// One file of `worldgen/structure`.
pub(crate) struct Structure {
    pub(crate) id: Id,
    /// The structure's place among all.
    pub(crate) number: usize,
    pub(crate) step: usize,
    /// The structure's place among those of its step in all dimensions, which gives it its seed.
    pub(crate) index_in_step: usize,
    pub(crate) homes: Biomes,
    pub(crate) adaptation: Option<Adaptation>,
    /// `None` if no set attempts the structure, or if the dimension has none of its biomes.
    pub(crate) kind: Option<Box<dyn Kind>>,
}

pub(crate) struct Catalogue {
    pub(crate) land: Blueprint,
    pub(crate) structures: Vec<Arc<Structure>>,
    pub(crate) sets: Vec<Set>,
    pub(crate) templates: Vec<Template>,
}

/// The structures of one dimension of a release, for any seed. It is immutable and `Sync`, and cloning is cheap.
#[derive(Clone)]
pub struct Structures(pub(crate) Arc<Catalogue>);

impl Structures {
    /// Reads the structures that can start in the biomes of `land`.
    ///
    /// # Errors
    /// If a file is missing or damaged, or uses anything that Worldloom cannot run.
    pub fn new(data: &GameData, land: &Blueprint) -> Result<Self> {
        let library = Library::new(data, land)?;
        let (names, documents) = library.folder("worldgen/structure")?;
        let (set_names, set_documents) = library.folder("worldgen/structure_set")?;
        let sets = set_documents.iter().map(|it| Set::read(&it.root(), &library, &names, &set_names));
        let sets = sets.collect::<Result<Vec<_>>>()?;
        for (first, document) in set_documents.iter().enumerate() {
            check_exclusions(&sets, first, &document.root())?;
        }

        let mut pools = jigsaw::Shelf::default();
        let mut counts = [0; STEPS.len()];
        let steps = Vec::from_iter(STEPS.into_iter().zip(0..));
        let mut structures = Vec::new();
        for (number, (id, document)) in names.into_iter().zip(&documents).enumerate() {
            let json = &document.root();
            let step: usize = json.get("step")?.choice(&steps)?;
            let homes = library.biomes(&json.get("biomes")?)?;
            let adaptation = json.optional("terrain_adaptation").map_or(Ok(None), |it| it.choice(&ADAPTATIONS))?;
            let can_start = !homes.is_empty() && sets.iter().flat_map(|set| &set.members).any(|it| it.0 == number);
            let kind = can_start.then(|| read_kind(json, &library, &mut pools)).transpose()?;
            let index_in_step = counts[step];
            counts[step] += 1;
            structures.push(Arc::new(Structure { id, number, step, index_in_step, homes, adaptation, kind }));
        }
        Ok(Self(Arc::new(Catalogue { land: land.clone(), structures, sets, templates: library.into_templates()? })))
    }

    /// The structures that can start in the dimension, such as `minecraft:village_plains`.
    pub fn ids(&self) -> impl Iterator<Item = &Id> {
        self.0.ids()
    }

    /// The starts of one seed. Nothing is laid out until it is asked for.
    pub fn seeded(&self, seed: i64) -> Starts {
        Starts::new(self.0.clone(), seed)
    }
}

impl Catalogue {
    pub(crate) fn ids(&self) -> impl Iterator<Item = &Id> {
        self.structures.iter().filter(|it| it.kind.is_some()).map(|it| &it.id)
    }

    /// The most chunks from its start at which a structure of a set changes anything. `None` if none can start.
    pub(crate) fn reach(&self, set: &Set) -> Option<u32> {
        let structures = set.members.iter().map(|member| &self.structures[member.0]);
        let reaches = structures.filter_map(|it| Some(it.kind.as_ref()?.reach() + u32::from(it.adaptation.is_some())));
        reaches.max().map(|reach| reach.min(MOST_REACH))
    }
}

fn read_kind(json: &Json, library: &Library, pools: &mut jigsaw::Shelf) -> Result<Box<dyn Kind>> {
    match json.kind()? {
        "jigsaw" => jigsaw::read(json, library, pools),
        kind => coded::read(kind, json, library)?.ok_or_else(|| json.unknown("structure")),
    }
}

/// Refuses sets that keep away from each other in a circle, on which the game would crash, or in a long chain.
fn check_exclusions(sets: &[Set], first: usize, json: &Json) -> Result<()> {
    const LONGEST: usize = 8;
    let chain = std::iter::successors(Some(first), |&set| sets[set].exclusion.map(|(other, _)| other));
    if chain.take(LONGEST + 1).count() <= LONGEST {
        return Ok(());
    }
    let problem = format!("leads in a circle, or through more than {LONGEST} sets");
    Err(json.get("placement")?.get("exclusion_zone")?.error(problem))
}
