//! The built-in games. Each function makes a [`Position`](crate::Position) of one, as the function of
//! that name does in the calculator, whose reference gives the rules.
//!
//! ```
//! use upstar::games::*;
//! use upstar::{Board, Engine, Graph, Limits, Outcome, Player};
//!
//! let (board, limits) = (|rows: &str| rows.parse::<Board>(), &Limits::new());
//! let path = Graph::undirected(3, [[0, 1], [1, 2]])?;
//! let mut engine = Engine::new();
//! for (position, value) in [
//!     (nim([4u8, 6]), "*2"),
//!     (kayles([5u8]), "*4"),
//!     (dawson([9u8]), "*3"),
//!     (heap("0.07".parse()?, [6u8]), "*3"),
//!     (domineering(&Board::empty(2, 2)?)?, "+-1"),
//!     (cram(&Board::empty(3, 4)?)?, "*"),
//!     (clobber(&board("xxo")?)?, "^"),
//!     (cannibal_clobber(&board("xx|x.")?)?, "2"),
//!     (nogo(&board("x..")?)?, "*"),
//!     (amazons(&board("x..o")?)?, "+-1"),
//!     (fission(&board(".|x|.")?)?, "1"),
//!     (konane(&board("xo.o.")?)?, "1"),
//!     (gen_king_dirt(&board("..|.#")?, [1, 0], false), "3"),
//!     (sheep(1, 3, |_, column| if column == 0 { 2 } else { 0 })?, "1"),
//!     (toads(&board("x.xoo")?)?, "^"),
//!     (gen_toads(&board("x..o")?, Gait::new(1..=2, 1, false)?)?, "0"),
//!     (elephants(&board("xx.o")?)?, "{1|0}"),
//!     (toppling_dominoes(&board("xox")?)?, "1/2"),
//!     (clobber_1xn(&board("xo")?)?, "*"),
//!     (nogo_1xn(&board(".x.")?)?, "1"),
//!     (hackenbush(path.clone().with_edge_owner(0, Player::Left)?, limits)?, "1*"),
//!     (col(path.clone(), limits)?, "0"),
//!     (snort(path.clone(), limits)?, "+-2"),
//!     (node_kayles(path.clone(), limits)?, "*2"),
//!     (arc_kayles(path.clone(), limits)?, "*"),
//!     (geography(path, 1, limits)?, "*"),
//!     (game_graph(Graph::directed(2, [[0, 1]])?, 0, limits)?, "*"),
//!     (wythoff(3u8, 5u8), "0"),
//!     (cutcake([[5u8, 12]])?, "2"),
//!     (coins(CoinRule::Turtles, &[false, true]), "*2"),
//!     (chomp(&[3, 2])?, "0"),
//!     (integer_game(-5), "-5"),
//!     (dyadic_rational(upstar::Dyadic::new(3, 1)), "3/2"),
//!     (switch_game(2, 0), "{2|0}"),
//!     (up_star(-3, true), "v3*"),
//! ] {
//!     assert_eq!(engine.value(&position)?, engine.parse_value(value)?, "{position:?}");
//! }
//! assert_eq!(engine.outcome(&hex(&Board::empty(3, 3)?)?)?, Outcome::Next);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// Makes a module of each file, exports its functions, and lists its descriptors.
macro_rules! games {
    ($($file:ident,)*) => {
        $(pub(crate) mod $file; pub use self::$file::*;)*
        pub(crate) static DESCRIPTORS: &[&[crate::catalogue::Descriptor]] = &[$($file::DESCRIPTORS),*];
    };
}

// Under each heading, the reference has the games in this order.
games! {
    domineering,
    cram,
    toads,
    backsliding_toads,
    toppling_dominoes,
    clobber,
    nogo,
    amazons,
    fission,
    konane,
    king_dirt,
    sheep,
    ski_jumps,
    fox_and_geese,
    pattern,
    hackenbush,
    colouring,
    arc_kayles,
    geography,
    game_graph,
    wythoff,
    cutcake,
    maundy_cake,
    coins,
    chomp,
    hex,
    forms,
    heaps,
}
