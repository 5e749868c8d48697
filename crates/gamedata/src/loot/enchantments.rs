//! The game's enchantments, in the order of its registry.

/// The items that an enchantment goes on. A book takes every enchantment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gear {
    Armour,
    Helmet,
    Chestplate,
    Leggings,
    Boots,
    Sword,
    Tool,
    Bow,
    Rod,
    Trident,
    Crossbow,
    Mace,
    Spear,
    Any,
}

/// The highest cost at which a level of an enchantment is offered.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ceiling {
    /// So much above the level's lowest cost.
    Span(i32),
    /// As `Span`, but the span was this wide before Java 1.9, and is one step from then on.
    OldSpan(i32),
    /// 51, and 10 for each level; from Java 1.21, 50 above the level's lowest cost.
    Open,
    /// The same for every level.
    Fixed(i32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct EnchantmentDef {
    /// The game's id up to 1.12, and one of our own for a later enchantment.
    pub(super) id: u8,
    pub(super) name: &'static str,
    pub(super) gear: Gear,
    pub(super) weight: i32,
    pub(super) levels: i32,
    /// The lowest cost of the first level, and what each further level adds.
    pub(super) costs: [i32; 2],
    pub(super) ceiling: Ceiling,
    /// The enchantments that cannot follow this one.
    pub(super) rivals: &'static [u8],
}

const fn def(
    (id, name): (u8, &'static str),
    gear: Gear,
    weight: i32,
    levels: i32,
    costs: [i32; 2],
    ceiling: Ceiling,
    rivals: &'static [u8],
) -> EnchantmentDef {
    EnchantmentDef { id, name, gear, weight, levels, costs, ceiling, rivals }
}

pub(super) const DEPTH_STRIDER: u8 = 8;
pub(super) const FROST_WALKER: u8 = 9;
pub(super) const BINDING_CURSE: u8 = 10;
/// The first of our own ids.
pub(super) const SOUL_SPEED: u8 = 100;
const SWIFT_SNEAK: u8 = 101;
pub(super) const SWEEPING: u8 = 22;
const SILK_TOUCH: u8 = 33;
const FORTUNE: u8 = 35;
pub(super) const INFINITY: u8 = 51;
pub(super) const MENDING: u8 = 70;
pub(super) const VANISHING_CURSE: u8 = 71;
const LOYALTY: u8 = 102;
const RIPTIDE: u8 = 104;
const CHANNELING: u8 = 105;
const MULTISHOT: u8 = 106;
const PIERCING: u8 = 108;
pub(super) const DENSITY: u8 = 109;
pub(super) const BREACH: u8 = 110;
pub(super) const WIND_BURST: u8 = 111;
pub(super) const LUNGE: u8 = 112;

/// The enchantments that only a table which asks for treasure gives, in the order of the game's tag for random loot.
pub(super) const TREASURES: [u8; 4] = [BINDING_CURSE, VANISHING_CURSE, FROST_WALKER, MENDING];
/// The enchantments that only a table which names them gives.
pub(super) const SECRETS: [u8; 3] = [SOUL_SPEED, SWIFT_SNEAK, WIND_BURST];

const PROTECTIONS: &[u8] = &[0, 1, 3, 4];
const BANES: &[u8] = &[16, 17, 18];
const IMPALING: u8 = 103;
/// From Java 1.21 each of these excludes the others.
pub(super) const DAMAGES: &[u8] = &[16, 17, 18, IMPALING, DENSITY, BREACH];

/// The name of an enchantment, by its id.
pub fn enchantment_name(id: u8) -> Option<&'static str> {
    ENCHANTMENTS.iter().find(|def| def.id == id).map(|def| def.name)
}

#[rustfmt::skip]
pub(super) static ENCHANTMENTS: [EnchantmentDef; 43] = {
    use Ceiling::{Fixed, OldSpan, Open, Span};
    use Gear::{Any, Armour, Boots, Bow, Chestplate, Crossbow, Helmet, Leggings, Mace, Rod, Spear, Sword, Tool, Trident};
    [
        def((0, "protection"), Armour, 10, 4, [1, 11], OldSpan(20), PROTECTIONS),
        def((1, "fire_protection"), Armour, 5, 4, [10, 8], OldSpan(12), PROTECTIONS),
        def((2, "feather_falling"), Boots, 5, 4, [5, 6], OldSpan(10), &[]),
        def((3, "blast_protection"), Armour, 2, 4, [5, 8], OldSpan(12), PROTECTIONS),
        def((4, "projectile_protection"), Armour, 5, 4, [3, 6], OldSpan(15), PROTECTIONS),
        def((5, "respiration"), Helmet, 2, 3, [10, 10], Span(30), &[]),
        def((6, "aqua_affinity"), Helmet, 2, 1, [1, 0], Span(40), &[]),
        def((7, "thorns"), Chestplate, 1, 3, [10, 20], Open, &[]),
        def((DEPTH_STRIDER, "depth_strider"), Boots, 2, 3, [10, 10], Span(15), &[FROST_WALKER]),
        def((FROST_WALKER, "frost_walker"), Boots, 2, 2, [10, 10], Span(15), &[DEPTH_STRIDER]),
        def((BINDING_CURSE, "binding_curse"), Armour, 1, 1, [25, 0], Span(25), &[]),
        def((SOUL_SPEED, "soul_speed"), Boots, 1, 3, [10, 10], Span(15), &[]),
        def((SWIFT_SNEAK, "swift_sneak"), Leggings, 1, 3, [25, 25], Span(50), &[]),
        def((16, "sharpness"), Sword, 10, 5, [1, 11], Span(20), BANES),
        def((17, "smite"), Sword, 5, 5, [5, 8], Span(20), BANES),
        def((18, "bane_of_arthropods"), Sword, 5, 5, [5, 8], Span(20), BANES),
        def((19, "knockback"), Sword, 5, 2, [5, 20], Open, &[]),
        def((20, "fire_aspect"), Sword, 2, 2, [10, 20], Open, &[]),
        def((21, "looting"), Sword, 2, 3, [15, 9], Open, &[SILK_TOUCH]),
        def((SWEEPING, "sweeping_edge"), Sword, 2, 3, [5, 9], Span(15), &[]),
        def((32, "efficiency"), Tool, 10, 5, [1, 10], Open, &[]),
        def((SILK_TOUCH, "silk_touch"), Tool, 1, 1, [15, 0], Open, &[FORTUNE]),
        def((34, "unbreaking"), Any, 5, 3, [5, 8], Open, &[]),
        def((FORTUNE, "fortune"), Tool, 2, 3, [15, 9], Open, &[SILK_TOUCH]),
        def((48, "power"), Bow, 10, 5, [1, 10], Span(15), &[]),
        def((49, "punch"), Bow, 2, 2, [12, 20], Span(25), &[]),
        def((50, "flame"), Bow, 2, 1, [20, 0], Span(30), &[]),
        def((INFINITY, "infinity"), Bow, 1, 1, [20, 0], Span(30), &[]),
        def((61, "luck_of_the_sea"), Rod, 2, 3, [15, 9], Open, &[SILK_TOUCH]),
        def((62, "lure"), Rod, 2, 3, [15, 9], Open, &[]),
        def((LOYALTY, "loyalty"), Trident, 5, 3, [12, 7], Fixed(50), &[]),
        def((IMPALING, "impaling"), Trident, 2, 5, [1, 8], Span(20), &[]),
        def((RIPTIDE, "riptide"), Trident, 2, 3, [17, 7], Fixed(50), &[LOYALTY, CHANNELING]),
        def((CHANNELING, "channeling"), Trident, 1, 1, [25, 0], Fixed(50), &[]),
        def((MULTISHOT, "multishot"), Crossbow, 2, 1, [20, 0], Fixed(50), &[PIERCING]),
        def((107, "quick_charge"), Crossbow, 5, 3, [12, 20], Fixed(50), &[]),
        def((PIERCING, "piercing"), Crossbow, 10, 4, [1, 10], Fixed(50), &[MULTISHOT]),
        def((DENSITY, "density"), Mace, 5, 5, [5, 8], Span(20), &[]),
        def((BREACH, "breach"), Mace, 2, 4, [15, 9], Span(50), &[]),
        def((WIND_BURST, "wind_burst"), Mace, 2, 3, [15, 9], Span(50), &[]),
        def((LUNGE, "lunge"), Spear, 5, 3, [5, 8], Span(20), &[]),
        def((MENDING, "mending"), Any, 2, 1, [25, 0], Span(50), &[]),
        def((VANISHING_CURSE, "vanishing_curse"), Any, 1, 1, [25, 0], Span(25), &[]),
    ]
};
