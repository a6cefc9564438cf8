//! Storing each graph once. Two vertices are one node if their options are the same nodes.

use hashbrown::HashMap;
use upstar_base::Stop;

use crate::graph::{Equations, Link, Links, Vertices};
use crate::node::{NodeOptions, StoredNode};
use crate::{Loopy, Node};

impl Loopy<'_> {
    /// The node of each game as it stands. A stopper among them must be in canonical form.
    pub(crate) fn intern(&mut self, equations: &Equations) -> Result<Vec<Node>, Stop> {
        equations.solve_components(|component| {
            self.store.step()?;
            if component.all_links().any(|link| link.inner().is_some()) {
                return self.intern_cycles(component);
            }
            let options = tidy(component.0[0].clone())
                .map(|side| side.into_iter().filter_map(Link::outer).collect());
            if let Some(node) =
                self.tables.forms.get(&options).copied().or(self.short_form(&options)?)
            {
                return Ok(vec![node]);
            }
            self.make_room(1)?;
            let is_stopper = self.has_only_stoppers(&component);
            Ok(vec![self.settle(StoredNode { options, is_stopper, cycles: 0..0 })])
        })
    }

    pub(crate) fn has_only_stoppers(&self, equations: &Equations) -> bool {
        equations.all_links().filter_map(Link::outer).all(|node| self.is_stopper(node))
    }

    fn settle(&mut self, stored: StoredNode) -> Node {
        let node = Node::loopy(self.tables.settled);
        self.tables.forms.insert(stored.options.clone(), node);
        self.tables.nodes.push(stored);
        self.tables.settled += 1;
        node
    }

    fn intern_cycles(&mut self, component: Equations) -> Result<Vec<Node>, Stop> {
        // The component may be a stored one that is partly unrolled, and then it leads into that.
        let (count, outer) = (component.0.len(), component.all_links().filter_map(Link::outer));
        let mut neighbours = Vec::from_iter(
            outer.filter_map(|node| self.stored(node)).flat_map(|stored| stored.cycles.clone()),
        );
        neighbours.sort_unstable();
        neighbours.dedup();
        let colours = self.colours(&self.joined(&component, &neighbours))?;
        let stored: HashMap<u32, usize> =
            colours[count..].iter().copied().zip(neighbours).collect();
        if stored.contains_key(&colours[0]) {
            return Ok(colours[..count].iter().map(|colour| Node::loopy(stored[colour])).collect());
        }

        let mut members = Vec::from_iter(0..count as u32);
        members.sort_by_key(|&member| colours[member as usize]);
        members.dedup_by_key(|member| colours[*member as usize]);
        let rank = |vertex: u32| {
            members.partition_point(|&member| colours[member as usize] < colours[vertex as usize])
        };
        let code = component.part(&members, |vertex| Link::Inner(rank(vertex) as u32));
        let code = Equations(code.0.into_iter().map(tidy).collect());
        let first = self.tables.components.get(&code).copied().unwrap_or(self.tables.settled);
        if first == self.tables.settled {
            self.make_room(members.len())?;
            let is_stopper = !code.has_alternating_cycle() && self.has_only_stoppers(&code);
            for links in &code.0 {
                let mut options: NodeOptions =
                    links.each_ref().map(|side| side.iter().map(|link| link.node(first)).collect());
                options.iter_mut().for_each(|side| side.sort_unstable());
                self.settle(StoredNode {
                    options,
                    is_stopper,
                    cycles: first..first + members.len(),
                });
            }
            self.tables.components.insert(code, first);
        }
        Ok((0..count as u32).map(|vertex| Node::loopy(first + rank(vertex))).collect())
    }

    /// The equations, and after them those of some stored nodes, whose indices are sorted.
    fn joined(&self, equations: &Equations, indices: &[usize]) -> Equations {
        let link = |node: Node| {
            let place = node.index().and_then(|index| indices.binary_search(&index).ok());
            place.map_or(Link::Outer(node), |place| Link::Inner((equations.0.len() + place) as u32))
        };
        let own = equations.0.iter().map(|links| {
            links
                .each_ref()
                .map(|side| side.iter().map(|&old| old.outer().map_or(old, link)).collect())
        });
        let stored = indices.iter().map(|&index| {
            self.tables.nodes[index]
                .options
                .each_ref()
                .map(|side| side.iter().copied().map(link).collect())
        });
        Equations(own.chain(stored).collect())
    }

    /// Colours the vertices alike until their options tell them apart. The colours are ranks, and so do
    /// not depend on how the vertices were numbered.
    fn colours(&mut self, equations: &Equations) -> Result<Vec<u32>, Stop> {
        let all = Vec::from_iter(0..equations.0.len() as u32);
        let (mut colours, mut count) = (vec![0; all.len()], 1);
        loop {
            self.store.spend(all.len() as u64)?;
            let options = equations.part(&all, |vertex| Link::Inner(colours[vertex as usize])).0;
            let looks = Vec::from_iter(colours.iter().copied().zip(options.into_iter().map(tidy)));
            let mut distinct = Vec::from_iter(&looks);
            distinct.sort_unstable();
            distinct.dedup();
            if std::mem::replace(&mut count, distinct.len()) == distinct.len() {
                return Ok(colours);
            }
            colours = looks
                .iter()
                .map(|look| distinct.partition_point(|&other| other < look) as u32)
                .collect();
        }
    }
}

fn tidy(mut links: Links) -> Links {
    for side in &mut links {
        side.sort_unstable();
        side.dedup();
    }
    links
}
