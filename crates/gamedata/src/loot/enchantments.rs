//! The enchantments of Java 1.7 to 1.12.

/// The items that an enchantment goes on. A book takes every enchantment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gear {
    Armour,
    Helmet,
    Chestplate,
    Boots,
    Sword,
    Tool,
    Bow,
    Rod,
    Any,
}

/// The highest cost at which a level of an enchantment is offered.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ceiling {
    /// So much above the level's lowest cost.
    Span(i32),
    /// As `Span`, but the span was this wide before Java 1.9, and is one step from then on.
    OldSpan(i32),
    /// 51, and 10 for each level.
    Open,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct EnchantmentDef {
    pub(super) id: u8,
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
    id: u8,
    gear: Gear,
    weight: i32,
    levels: i32,
    costs: [i32; 2],
    ceiling: Ceiling,
    rivals: &'static [u8],
) -> EnchantmentDef {
    EnchantmentDef { id, gear, weight, levels, costs, ceiling, rivals }
}

pub(super) const DEPTH_STRIDER: u8 = 8;
pub(super) const FROST_WALKER: u8 = 9;
pub(super) const BINDING_CURSE: u8 = 10;
pub(super) const SWEEPING: u8 = 22;
const SILK_TOUCH: u8 = 33;
const FORTUNE: u8 = 35;
pub(super) const INFINITY: u8 = 51;
pub(super) const MENDING: u8 = 70;
pub(super) const VANISHING_CURSE: u8 = 71;

/// The enchantments that only a table which asks for treasure gives.
pub(super) const TREASURES: [u8; 4] = [FROST_WALKER, BINDING_CURSE, MENDING, VANISHING_CURSE];

const PROTECTIONS: &[u8] = &[0, 1, 3, 4];
const BANES: &[u8] = &[16, 17, 18];

pub(super) const ENCHANTMENTS: [EnchantmentDef; 30] = {
    use Ceiling::{OldSpan, Open, Span};
    use Gear::{Any, Armour, Boots, Bow, Chestplate, Helmet, Rod, Sword, Tool};
    [
        def(0, Armour, 10, 4, [1, 11], OldSpan(20), PROTECTIONS), // protection
        def(1, Armour, 5, 4, [10, 8], OldSpan(12), PROTECTIONS),  // fire protection
        def(2, Boots, 5, 4, [5, 6], OldSpan(10), &[]),            // feather falling
        def(3, Armour, 2, 4, [5, 8], OldSpan(12), PROTECTIONS),   // blast protection
        def(4, Armour, 5, 4, [3, 6], OldSpan(15), PROTECTIONS),   // projectile protection
        def(5, Helmet, 2, 3, [10, 10], Span(30), &[]),            // respiration
        def(6, Helmet, 2, 1, [1, 0], Span(40), &[]),              // aqua affinity
        def(7, Chestplate, 1, 3, [10, 20], Open, &[]),            // thorns
        def(DEPTH_STRIDER, Boots, 2, 3, [10, 10], Span(15), &[FROST_WALKER]),
        def(FROST_WALKER, Boots, 2, 2, [10, 10], Span(15), &[DEPTH_STRIDER]),
        def(BINDING_CURSE, Armour, 1, 1, [25, 0], Span(25), &[]),
        def(16, Sword, 10, 5, [1, 11], Span(20), BANES),    // sharpness
        def(17, Sword, 5, 5, [5, 8], Span(20), BANES),      // smite
        def(18, Sword, 5, 5, [5, 8], Span(20), BANES),      // bane of arthropods
        def(19, Sword, 5, 2, [5, 20], Open, &[]),           // knockback
        def(20, Sword, 2, 2, [10, 20], Open, &[]),          // fire aspect
        def(21, Sword, 2, 3, [15, 9], Open, &[SILK_TOUCH]), // looting
        def(SWEEPING, Sword, 2, 3, [5, 9], Span(15), &[]),
        def(32, Tool, 10, 5, [1, 10], Open, &[]), // efficiency
        def(SILK_TOUCH, Tool, 1, 1, [15, 0], Open, &[FORTUNE]),
        def(34, Any, 5, 3, [5, 8], Open, &[]), // unbreaking
        def(FORTUNE, Tool, 2, 3, [15, 9], Open, &[SILK_TOUCH]),
        def(48, Bow, 10, 5, [1, 10], Span(15), &[]), // power
        def(49, Bow, 2, 2, [12, 20], Span(25), &[]), // punch
        def(50, Bow, 2, 1, [20, 0], Span(30), &[]),  // flame
        def(INFINITY, Bow, 1, 1, [20, 0], Span(30), &[]),
        def(61, Rod, 2, 3, [15, 9], Open, &[SILK_TOUCH]), // luck of the sea
        def(62, Rod, 2, 3, [15, 9], Open, &[]),           // lure
        def(MENDING, Any, 2, 1, [25, 0], Span(50), &[]),
        def(VANISHING_CURSE, Any, 1, 1, [25, 0], Span(25), &[]),
    ]
};
