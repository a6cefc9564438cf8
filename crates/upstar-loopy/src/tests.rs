use std::cmp::Ordering;

use proptest::prelude::*;
use upstar_value::{Fate, Player, Store};

use crate::graph::{Equations, Link, Links};
use crate::{FollowerGraph, Loopy, LoopyTables, Node, Sides, SmithLabels, SmithValue};

/// For each vertex, Left's options and Right's.
type Graph = Vec<[Vec<usize>; 2]>;

/// The last vertex has no moves, so that some play ends.
fn any_graph(most: usize) -> impl Strategy<Value = Graph> {
    (1..most).prop_flat_map(|count| {
        let side = || prop::collection::vec(0..=count, 0..3);
        prop::collection::vec([side(), side()], count)
            .prop_map(|graph| [graph, vec![Default::default()]].concat())
    })
}

fn listed<P: Clone + Eq + std::hash::Hash>(
    start: P,
    options: impl Fn(&P, Player) -> Vec<P>,
) -> FollowerGraph {
    let add = |position: &P, player, found: &mut Vec<P>, _: &mut Store| {
        found.extend(options(position, player));
        Ok(())
    };
    FollowerGraph::explore(start, &mut Store::new(), |_, _| Ok(None), add).unwrap()
}

fn lone(graph: &Graph) -> FollowerGraph {
    listed(0, |&vertex, player| graph[vertex][player].clone())
}

fn sum(g: &Graph, h: &Graph) -> FollowerGraph {
    listed([0, 0], |&[a, b], player| {
        g[a][player].iter().map(|&a| [a, b]).chain(h[b][player].iter().map(|&b| [a, b])).collect()
    })
}

/// Bach's carousel, with 0, *, 1 and 1* as vertices of their own.
fn carousel() -> Graph {
    let (zero, star, one, one_star) = (4, 5, 6, 7);
    vec![
        [vec![zero, 1], vec![zero]],
        [vec![one], vec![one, 2]],
        [vec![star, 3], vec![star]],
        [vec![one_star], vec![one_star, 0]],
        [vec![], vec![]],
        [vec![zero], vec![zero]],
        [vec![zero], vec![]],
        [vec![one], vec![one]],
    ]
}

impl Loopy<'_> {
    /// `g >= h` on each side by the definition, for graphs as they stand or for sides.
    fn plainly_at_least(
        &mut self,
        g: Result<&FollowerGraph, Sides>,
        h: Result<&FollowerGraph, Sides>,
    ) -> bool {
        let mut equations = Equations::default();
        let games = [g, h].map(|game| {
            let (graph, start) =
                (game.map_err(|sides| sides.map(Link::Outer)), equations.0.len() as u32);
            graph.map_or_else(
                |sides| sides,
                |graph| {
                    let links = |vertex| -> Links {
                        Player::BOTH.map(|player| {
                            graph
                                .heads(vertex, player)
                                .iter()
                                .map(|head| Link::Inner(start + head))
                                .collect()
                        })
                    };
                    equations.0.extend((0..graph.vertices()).map(links));
                    [Link::Inner(start); 2]
                },
            )
        });
        let holds = |loopy: &mut Self, first| {
            Ok(Player::BOTH.into_iter().all(|side| {
                loopy
                    .is_at_least_by_definition(games.map(|game| game[side].node(first)), side)
                    .unwrap()
            }))
        };
        self.with_draft(&equations, holds).unwrap()
    }

    fn check(&mut self, graph: &FollowerGraph, sides: Sides) {
        assert!(
            self.plainly_at_least(Ok(graph), Err(sides))
                && self.plainly_at_least(Err(sides), Ok(graph))
        );
    }

    /// The value of a game that was exported.
    fn round_trip(&mut self, sides: Sides) -> Sides {
        let (form, root) = self.export(sides).unwrap();
        let leaf = |&vertex: &u32, store: &mut Store| {
            form.short(vertex).map(|value| store.import(value)).transpose()
        };
        let graph = FollowerGraph::explore(root, self.store, leaf, |&vertex, player, found, _| {
            found.extend(form.options(vertex, player));
            Ok(())
        });
        self.sides(&graph.unwrap()).unwrap()
    }
}

/// How the player fares moving first at vertex 0, by iteration.
fn plain_fate(graph: &FollowerGraph, player: Player) -> Fate {
    let mut fates = vec![[Fate::Draw; 2]; graph.vertices() as usize];
    for (vertex, player) in (0..graph.vertices())
        .flat_map(|vertex| Player::BOTH.map(|player| (vertex, player)))
        .cycle()
        .take(4 * fates.len().pow(2))
    {
        fates[vertex as usize][player] = match graph
            .heads(vertex, player)
            .iter()
            .map(|&head| fates[head as usize][!player])
            .min()
        {
            Some(Fate::Draw) => Fate::Draw,
            worst => (worst == Some(Fate::Loss)).into(),
        };
    }
    fates[0][player]
}

proptest! {
    #![proptest_config(upstar_base::seeded(400))]

    #[test]
    fn values_agree_with_the_definition(g in any_graph(7), h in any_graph(5)) {
        let (mut store, mut tables) = (Store::new(), LoopyTables::default());
        let loopy = &mut Loopy::new(&mut store, &mut tables);
        let (graphs, both) = ([lone(&g), lone(&h)], sum(&g, &h));
        let [a, b] = [loopy.sides(&graphs[0])?, loopy.sides(&graphs[1])?];
        let total = loopy.add(a, b)?;
        loopy.check(&graphs[0], a);
        loopy.check(&both, total);
        let order = loopy.compare(a, b)?;
        prop_assert_eq!(order.is_some_and(Ordering::is_ge), loopy.plainly_at_least(Ok(&graphs[0]), Ok(&graphs[1])));
        for player in Player::BOTH {
            prop_assert_eq!(loopy.fate(total, player)?, plain_fate(&both, player));
        }
        // Equal stoppers are one node, however they were reached.
        let negative = loopy.negate(total)?;
        for other in [loopy.sides(&both)?, loopy.round_trip(total), loopy.negate(negative)?] {
            prop_assert_eq!(loopy.compare(other, total)?, Some(Ordering::Equal));
            prop_assert!((0..2).all(|side| other[side] == total[side] || !loopy.is_stopper(other[side]) && !loopy.is_stopper(total[side])));
        }
    }

    #[test]
    fn smiths_values_give_the_outcomes_of_sums(g in any_graph(7), h in any_graph(6)) {
        let [g, h] = [g, h].map(|graph| Vec::from_iter(graph.into_iter().map(|[left, _]| [left.clone(), left])));
        let value = |graph: FollowerGraph| SmithLabels::new(&graph, &mut Store::new()).unwrap().value(&graph, 0);
        let total = value(lone(&g)).plus(&value(lone(&h)));
        prop_assert_eq!(total.fate(), plain_fate(&sum(&g, &h), Player::Left));
        prop_assert_eq!(total, value(sum(&g, &h)));
    }
}

proptest! {
    #![proptest_config(upstar_base::seeded(25))]

    #[test]
    fn a_game_whose_sides_are_no_stoppers_adds_exactly(h in any_graph(3)) {
        let (mut store, mut tables) = (Store::new(), LoopyTables::default());
        let loopy = &mut Loopy::new(&mut store, &mut tables);
        let [a, b] = [loopy.sides(&lone(&carousel()))?, loopy.sides(&lone(&h))?];
        prop_assert!(a.iter().all(|&side| !loopy.is_stopper(side)));
        let total = loopy.add(a, b)?;
        loopy.check(&sum(&carousel(), &h), total);
        let again = loopy.round_trip(total);
        prop_assert_eq!(loopy.compare(again, total)?, Some(Ordering::Equal));
    }
}

#[test]
fn a_large_number_costs_nothing_beside_a_stopper() {
    let (mut store, mut tables) = (Store::new(), LoopyTables::default());
    let loopy = &mut Loopy::new(&mut store, &mut tables);
    let over = loopy.sides(&lone(&vec![[vec![1], vec![0]], Default::default()])).unwrap();
    let large = [Node::from(loopy.store.number(-(1i64 << 60)).unwrap()); 2];
    let sum = loopy.add(over, large).unwrap();
    assert_eq!(loopy.compare(sum, large), Ok(Some(Ordering::Greater)));
    assert_eq!(loopy.stop(sum[0], Player::Left), Ok(large[0]));
    assert_eq!(SmithValue::Infinite([2u8.into()].into()).to_string(), "∞{2}");
}
