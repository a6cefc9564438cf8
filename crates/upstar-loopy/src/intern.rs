//! Storing each graph once. Two vertices are one node if their options are the same nodes.

use upstar_base::Stop;

use crate::graph::{Equations, Link, Links, Vertices, links_to, options_of};
use crate::node::StoredNode;
use crate::{Loopy, Node};

impl Loopy<'_> {
    /// The node of each game as it stands. A stopper among them must be in canonical form.
    pub(crate) fn intern(&mut self, equations: &Equations) -> Result<Vec<Node>, Stop> {
        equations.solve_components(&mut |component| {
            self.store.step()?;
            if component.has_inner_link() {
                return self.intern_cycles(component);
            }
            let options = options_of(&tidy(component.0[0].clone()), 0);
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
        let (count, mut neighbours) = (component.0.len(), Vec::new());
        for node in component.all_links().filter_map(Link::outer) {
            neighbours.extend(self.stored(node).map_or(0..0, |stored| stored.cycles.clone()));
        }
        neighbours.sort_unstable();
        neighbours.dedup();
        let colours = self.colours(&self.joined(&component, &neighbours))?;
        let (colours, stored_colours) = colours.split_at(count);
        let mut stored = vec![None; count + neighbours.len()];
        for (&colour, index) in stored_colours.iter().zip(neighbours) {
            stored[colour as usize] = Some(Node::loopy(index));
        }
        if let Some(nodes) = colours.iter().map(|&colour| stored[colour as usize]).collect() {
            return Ok(nodes);
        }

        // One vertex of each colour, in the order of the colours, gives a key that is the same for
        // every numbering of the component.
        let mut firsts = vec![None; stored.len()];
        for (vertex, &colour) in (0..).zip(colours) {
            firsts[colour as usize].get_or_insert(vertex);
        }
        let members = Vec::from_iter(firsts.into_iter().flatten());
        let rank =
            |&colour: &u32| members.partition_point(|&member| colours[member as usize] < colour);
        let renamed = Vec::from_iter(colours.iter().map(|colour| Link::Inner(rank(colour) as u32)));
        let key = Equations(component.part(&members, &renamed).0.into_iter().map(tidy).collect());
        let first = self.tables.components.get(&key).copied().unwrap_or(self.tables.settled);
        if first == self.tables.settled {
            self.make_room(members.len())?;
            let is_stopper = !key.has_alternating_cycle() && self.has_only_stoppers(&key);
            for links in &key.0 {
                let (mut options, cycles) =
                    (options_of(links, first), first..first + members.len());
                options.iter_mut().for_each(|side| side.sort_unstable());
                self.settle(StoredNode { options, is_stopper, cycles });
            }
            self.tables.components.insert(key, first);
        }
        Ok(renamed.iter().map(|link| link.node(first)).collect())
    }

    /// The equations, and after them those of some stored nodes, whose indices are sorted.
    fn joined(&self, equations: &Equations, indices: &[usize]) -> Equations {
        let mut joined = equations.clone();
        joined.0.extend(indices.iter().map(|&index| links_to(&self.tables.nodes[index].options)));
        for link in joined.0.iter_mut().flatten().flatten() {
            if let Some(index) = link.outer().and_then(Node::index)
                && let Ok(place) = indices.binary_search(&index)
            {
                *link = Link::Inner((equations.0.len() + place) as u32);
            }
        }
        joined
    }

    /// Colour refinement: vertices share a colour until the colours of their options tell them apart.
    /// The colours are ranks, and so do not depend on how the vertices were numbered.
    fn colours(&mut self, equations: &Equations) -> Result<Vec<u32>, Stop> {
        let all = Vec::from_iter(0..equations.0.len() as u32);
        let (mut colours, mut count) = (vec![0; all.len()], 1);
        loop {
            self.store.spend(all.len() as u64)?;
            let renamed = Vec::from_iter(colours.iter().copied().map(Link::Inner));
            let options = equations.part(&all, &renamed).0;
            let signatures =
                Vec::from_iter(colours.iter().copied().zip(options.into_iter().map(tidy)));
            let mut distinct = Vec::from_iter(&signatures);
            distinct.sort_unstable();
            distinct.dedup();
            if std::mem::replace(&mut count, distinct.len()) == distinct.len() {
                return Ok(colours);
            }
            let rank = |signature| distinct.partition_point(|&other| other < signature) as u32;
            colours = signatures.iter().map(rank).collect();
        }
    }
}

/// Sorts each side, and drops its repeats.
fn tidy(mut links: Links) -> Links {
    for side in &mut links {
        side.sort_unstable();
        side.dedup();
    }
    links
}
