//! Floor plans of the insides of a stronghold's rooms.

use worldloom_model::Block;

use crate::plan::StockPlan;

pub(super) const STANDING_TORCH: Block = Block::TORCH.with_data(5);
/// A torch on the wall to its left, and one on the wall to its right.
pub(super) const LEFT_TORCH: Block = Block::TORCH.with_data(1);
pub(super) const RIGHT_TORCH: Block = Block::TORCH.with_data(2);

const LEGEND: &[(char, Block)] = &[
    ('#', Block::STONE_BRICKS),
    ('c', Block::COBBLESTONE),
    ('=', Block::PLANKS),
    ('B', Block::BOOKSHELF),
    ('|', Block::FENCE),
    ('I', Block::IRON_BARS),
    ('_', Block::SLAB),
    ('s', Block::SLAB.with_data(5)),
    ('S', Block::DOUBLE_SLAB),
    ('^', Block::STONE_BRICK_STAIRS.with_data(3)), // stairs point the way that they rise
    ('v', Block::COBBLESTONE_STAIRS.with_data(2)),
    ('E', Block::LADDER.with_data(4)),
    ('d', Block::IRON_DOOR.with_data(3)),
    ('D', Block::IRON_DOOR.with_data(11)),
    ('i', STANDING_TORCH),
    ('[', LEFT_TORCH),
    (']', RIGHT_TORCH),
    ('n', Block::TORCH.with_data(3)), // on the wall behind it
    ('u', Block::TORCH.with_data(4)), // on the wall before it
    ('~', Block::FLOWING_WATER),
    ('L', Block::FLOWING_LAVA),
];

/// One slice of a stub.
pub(super) static FILLER: StockPlan = StockPlan::new(
    LEGEND,
    "
    #####  #...#  #...#  #...#  #####
    ",
);

pub(super) static CELLS: StockPlan = StockPlan::new(
    LEGEND,
    "
    d---  D---  I---
    ----  ----  ----
    I---  I---  I---
    IIII  IIII  IIII
    I---  I---  I---
    ----  ----  ----
    d---  D---  I---
    ",
);

pub(super) static PILLAR: StockPlan = StockPlan::new(
    LEGEND,
    "
    ___  ---  -u-
    _#_  -#-  ]#[
    ___  ---  -n-
    ",
);

pub(super) static FOUNTAIN: StockPlan = StockPlan::new(
    LEGEND,
    "
    #####  -----  -----  -----
    #---#  -----  -----  -----
    #-#-#  --#--  --#--  --~--
    #---#  -----  -----  -----
    #####  -----  -----  -----
    ",
);

pub(super) static LOFT: StockPlan = StockPlan::new(
    LEGEND,
    "
    ---------  ---------  ccccccccc
    ---------  ---------  c=======c
    ---------  ---------  c=======c
    ---ccc---  ---c-c---  c==ccc==c
    ---c-c---  ---------  c==cic==c
    ---ccc---  ---c-c---  c==ccc==c
    --------E  --------E  c=======E
    ---------  ---------  c=======c
    ---------  ---------  ccccccccc
    ",
);

pub(super) static STRAIGHT_STAIRS: StockPlan = StockPlan::new(
    LEGEND,
    "
    vvv  ---  ---  ---  ---  ---
    ###  vvv  ---  ---  ---  ---
    ---  ###  vvv  ---  ---  ---
    ---  ---  ###  vvv  ---  ---
    ---  ---  ---  ###  vvv  ---
    ---  ---  ---  ---  ###  vvv
    ",
);

pub(super) static SPIRAL_STAIRS: StockPlan = StockPlan::new(
    LEGEND,
    "
    _--  ---  --#  ##_  _--  ---
    #--  ---  --#  ---  #--  ---
    #--  _##  --_  ---  #--  _#-
    ",
);

/// The steps and the bridge.
pub(super) static FIVE_WAYS: StockPlan = StockPlan::new(
    LEGEND,
    "
    ----___-  --------  --------  --------  ---_SSS_
    --------  --------  --------  --------  ---_SSS_
    --------  ----___-  --------  --------  ---_SSS_
    --------  --------  --------  ___-----  -----n--
    --------  --------  --------  --------  --------
    --------  --------  ___-----  --------  --------
    ",
);

pub(super) static ALTAR: StockPlan = StockPlan::new(
    LEGEND,
    "
    -s  --
    s#  -s
    s#  --
    s#  -s
    -s  --
    ",
);

pub(super) static WALL_SHELVES: StockPlan = StockPlan::new(
    LEGEND,
    "
    =----------=  =----------=  =[--------]=  =----------=
    B----------B  B----------B  B----------B  B----------B
    B----------B  B----------B  B----------B  B----------B
    B----------B  B----------B  B----------B  B----------B
    =----------=  =----------=  =[--------]=  =----------=
    B----------B  B----------B  B----------B  B----------B
    B----------B  B----------B  B----------B  B----------B
    B----------B  B----------B  B----------B  B----------B
    =----------=  =----------=  =[--------]=  =----------=
    B----------B  B----------B  B----------B  B----------B
    B----------B  B----------B  B----------B  B----------B
    B----------B  B----------B  B----------B  B----------B
    =----------=  =----------=  =[--------]=  =----------=
    ",
);

pub(super) static STACKS: StockPlan = StockPlan::new(
    LEGEND,
    "
    BB-BB-BB  BB-BB-BB  BB-BB-BB
    --------  --------  --------
    BB-BB-BB  BB-BB-BB  BB-BB-BB
    --------  --------  --------
    BB-BB-BB  BB-BB-BB  BB-BB-BB
    --------  --------  --------
    BB-BB-BB  BB-BB-BB  BB-BB-BB
    --------  --------  --------
    BB-BB-BB  BB-BB-BB  BB-BB-BB
    ",
);

/// A tall library's upper floor and chandelier.
pub(super) static GALLERY: StockPlan = StockPlan::new(
    LEGEND,
    "
    ============  =----------=  =----------=  =----------=  =----------=
    ============  B-||||||---B  B----------B  B----------B  B----------B
    ===----=====  B-|----||--B  B----------B  B----------B  B----------B
    ===-----====  B-|-----||-B  B----------B  B----------B  B----------B
    ===------===  =-|------|-=  =----------=  =----------=  =----------=
    ===------===  B-|------|-B  B----||----B  B----ii----B  B----------B
    ===------===  B-|------|-B  B---||||---B  B---i||i---B  B----||----B
    ===------===  B-|------|-B  B----||----B  B----ii----B  B----------B
    ===------===  =-|------|-=  =----------=  =----------=  =----------=
    ===------===  B-|------|-B  B----------B  B----------B  B----------B
    ===------===  B-|------|-B  B----------B  B----------B  B----------B
    ============  B-||||||||-B  B----------B  B----------B  B----------B
    ============  =----------=  =----------=  =----------=  =----------.
    ",
);

/// The lava, the steps and the barred windows.
pub(super) static PORTAL_ROOM: StockPlan = StockPlan::new(
    LEGEND,
    "
    -----------  -----------  --I-I-I-I--  --I-I-I-I--
    -----------  -----------  -----------  -----------
    -----------  -----------  I---------I  I---------I
    -----------  -----------  -----------  -----------
    ----LLL----  -----------  I---------I  I---------I
    ----LLL----  -----------  -----------  -----------
    ----LLL----  -----------  I---------I  I---------I
    -----------  -----------  -----------  -----------
    -----------  -----------  I---------I  I---------I
    -----------  -----------  ----^^^----  -----------
    -----------  ----^^^----  I---------I  I---------I
    ----^^^----  -----------  -----------  -----------
    -L-------L-  -----------  I---------I  I---------I
    -L-------L-  -----------  -----------  -----------
    -L-------L-  -----------  -----------  -----------
    ",
);
