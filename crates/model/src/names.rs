//! Matching the names that people type against the names that we know.

/// A typed name that matches nothing, with a valid one that is close, if there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} `{name}`: {hint}")]
pub struct UnknownName {
    what: &'static str,
    name: String,
    hint: String,
}

impl UnknownName {
    /// Reports that `name` is none of the `known` names of a `what`, such as a "biome".
    pub fn new<'a>(what: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const LISTED_IN_FULL: usize = 12;
        let known: Vec<&str> = known.into_iter().collect();
        let typed: String = letters(name).take(64).collect();
        let distance = |candidate: &str| strsim::damerau_levenshtein(&typed, &letters(candidate).collect::<String>());
        let most_typos = (typed.len() / 4).max(2).min(typed.len() / 2);
        let misspelt = known.iter().min_by_key(|name| distance(name)).filter(|name| distance(name) <= most_typos);
        let is_longer_form = |name: &&&str| typed.len() > 3 && letters(name).collect::<String>().contains(&typed);
        let hint = match misspelt.or_else(|| known.iter().find(is_longer_form)) {
            Some(nearest) if misspelt.is_some() || known.len() > LISTED_IN_FULL => format!("did you mean {nearest}?"),
            _ if known.len() > LISTED_IN_FULL => format!("no name is close; some are {}", known[..4].join(", ")),
            _ => format!("choose from {}", known.join(", ")),
        };
        Self { what, name: name.to_owned(), hint }
    }
}

/// The error for a mod's block or biome whose id or name is already taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Collision {
    /// The id is taken.
    #[error("the id {id} belongs to {owner}\nhint: choose a free one{}", free.map(|id| format!(", such as {id}")).unwrap_or_default())]
    Id {
        /// The id.
        id: u16,
        /// The name of the block or biome that has the id.
        owner: String,
        /// The next id that is free.
        free: Option<u16>,
    },
    /// The name is taken.
    #[error("the name {name} belongs to id {owner}\nhint: choose another")]
    Name {
        /// The name.
        name: String,
        /// The id of the block or biome that has the name.
        owner: u16,
    },
}

/// Whether two names are equal but for letter case, word separators and a `minecraft:` prefix.
pub fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    let name = name.trim();
    let name = name.strip_prefix("minecraft:").unwrap_or(name);
    name.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).flat_map(char::to_lowercase)
}

/// Defines a field-less enum whose variants have names that users type.
macro_rules! named_enum {
    ($(#[$meta:meta])* $type:ident, $what:literal {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal $(| $alias:literal)*,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $type {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name as it is typed and printed.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $(if [$name $(, $alias)*].iter().any(|name| $crate::same_name(name, text)) {
                    return Ok(Self::$variant);
                })+
                Err($crate::UnknownName::new($what, text, [$($name),+]))
            }
        }
    };
}
pub(crate) use named_enum;

#[cfg(test)]
mod tests {
    use crate::{Biome, Block, BlockDef, BlockTable, Collision, Dimension};

    #[test]
    fn a_typo_gets_the_nearest_name() {
        let error = BlockTable::stock().find("spunge").unwrap_err();
        assert_eq!(error.to_string(), "unknown block `spunge`: did you mean sponge?");
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        for name in ["all", "diamond_ore"] {
            let error = name.parse::<Biome>().unwrap_err().to_string();
            assert!(error.contains("no name is close"), "{error}");
        }
        assert!("mushroom".parse::<Biome>().unwrap_err().to_string().contains("did you mean mushroom_"));
    }

    #[test]
    fn a_block_answers_to_old_names_new_names_and_numbers() {
        for name in ["log:2", "Tree Trunk:2", "minecraft:birch_log", "17:2"] {
            assert_eq!(BlockTable::stock().find(name), Ok(Block::LOG.with_data(2)));
        }
    }

    #[test]
    fn a_mod_cannot_take_an_id_or_a_name_twice() {
        let mut blocks = BlockTable::clone(BlockTable::stock());
        let (ruby, def) = (Block::new(4095, 3), |name| BlockDef::new(name, [200, 0, 0]));
        blocks.add(ruby, def("ruby")).unwrap();
        assert_eq!((blocks.find("RUBY"), blocks.name(ruby)), (Ok(ruby), "ruby".to_owned()));
        let refusal = blocks.add(Block::DIAMOND_ORE, def("opal")).unwrap_err().to_string();
        assert_eq!(refusal, "the id 56 belongs to diamond_ore\nhint: choose a free one, such as 95");
        assert!(matches!(blocks.add(Block::new(200, 0), def("Rock")), Err(Collision::Name { owner: 1, .. })));
    }

    #[test]
    fn a_short_list_is_given_in_full() {
        let error = "moon".parse::<Dimension>().unwrap_err();
        assert_eq!(error.to_string(), "unknown dimension `moon`: choose from overworld, nether, end");
    }

    #[test]
    fn a_biome_answers_to_every_name_it_has_had() {
        for name in ["extreme_hills", "Mountains", "minecraft:windswept_hills", "ExtremeHills", "3"] {
            assert_eq!(name.parse(), Ok(Biome::WINDSWEPT_HILLS));
        }
    }
}
