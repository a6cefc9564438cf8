use proptest::prelude::*;

use super::*;
use crate::testing::plain_value;

proptest! {
    #![proptest_config(upstar_base::seeded(150))]

    /// The solver would hide a miss, by trying every cut.
    #[test]
    fn the_cut_to_each_lower_nim_value_is_found(
        text in "0-1( [0-3]-[1-4]){1,3}( [1-6]-[4-9]){0,8}|0-1 1-2 2-3 3-4 4-5 5-6 6-0( [1-6]-[a-d]){0,4}( [a-d]-[e-f]){0,3}",
    ) {
        let (limits, mut store) = (Limits::new(), Store::new());
        let (game, edges) = Hackenbush::new(Graph::parse(&text, Dialect::ColouredEdges, &limits).unwrap(), false, &limits).unwrap();
        let mut known = Default::default();
        for star in 0..green::nim_value(&game.picture, &edges, &limits)? {
            let needed = store.nimber(star)?;
            let options = game.likely_options(&edges, Player::Left, needed, &mut store)?;
            prop_assert_eq!(options.len(), 1);
            let value = match edges.len() {
                0..=8 => Some(plain_value(&game, &options[0], &mut store, &mut known)),
                _ => game.closed_form(&options[0], &mut store)?,
            };
            prop_assert_eq!(value, Some(needed));
        }
    }

    #[test]
    fn the_best_cut_of_a_tree_is_found(
        edges in prop::collection::vec((0..3usize, "[br]"), 1..9),
    ) {
        let edge = |(top, (back, colour)): (usize, &(usize, String))| {
            format!("{}-{top}:{colour} ", top.saturating_sub(back + 1))
        };
        let text: String = (1..).zip(&edges).map(edge).collect();
        let (game, edges) = Hackenbush::new(Graph::parse(&text, Dialect::ColouredEdges, &Limits::new()).unwrap(), false, &Limits::new()).unwrap();
        let (mut store, mut known) = (Store::new(), Default::default());
        let value = plain_value(&game, &edges, &mut store, &mut known);
        prop_assert_eq!(game.closed_form(&edges, &mut store)?, Some(value));
        for player in Player::BOTH {
            let best = game.likely_options(&edges, player, value, &mut store)?;
            for option in game.options(&edges, player) {
                prop_assert!(store.is_as_good(player, known[&best[0]], known[&option])?);
            }
        }
    }
}
