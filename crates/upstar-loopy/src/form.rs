//! Loopy games that belong to no store, as graphs with moves.

use std::sync::Arc;

use hashbrown::HashMap;
use upstar_base::{Stop, deeper};
use upstar_value::{OwnedValue, Player};

use crate::graph::{Equations, Link, Links};
use crate::names::VertexNotation;
use crate::{Loopy, Node, Sides};

/// A graph of games that belongs to no store, whose leaves are short values. A game is such a graph
/// together with a vertex. `==` compares the graphs as they are numbered, and not their values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LoopyForm(pub(crate) Arc<[FormVertex]>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FormVertex {
    Short(OwnedValue),
    Loopy([Vec<u32>; 2], VertexNotation),
}

impl LoopyForm {
    /// The short value that a vertex is, if it is one.
    pub fn short(&self, vertex: u32) -> Option<&OwnedValue> {
        if let FormVertex::Short(value) = &self.0[vertex as usize] { Some(value) } else { None }
    }

    /// Whether both players have the same options throughout.
    pub fn is_impartial(&self) -> bool {
        self.0.iter().all(|vertex| match vertex {
            FormVertex::Short(value) => value.as_nimber().is_some(),
            FormVertex::Loopy([left, right], _) => {
                left.len() == right.len() && left.iter().all(|option| right.contains(option))
            }
        })
    }

    /// A short value has none here.
    pub fn options(&self, vertex: u32, player: Player) -> &[u32] {
        if let FormVertex::Loopy(options, _) = &self.0[vertex as usize] {
            &options[player]
        } else {
            &[]
        }
    }
}

/// An option in braces that may hold labels.
#[derive(Clone, Copy)]
pub enum TypedOption {
    /// Another of the forms that were typed together.
    Form(u32),
    Value(Sides),
}

impl Loopy<'_> {
    /// A game with this value, and its vertex. A stopper has its canonical form.
    pub fn export(&mut self, sides: Sides) -> Result<(LoopyForm, u32), Stop> {
        let mut builder = FormBuilder::new(self);
        builder.sides(sides).and_then(|root| builder.finish(root))
    }

    /// The value of one of some forms that were typed together, and a game with that value. It keeps the
    /// moves that were typed, except where it or a follower is a stopper.
    pub fn typed(
        &mut self,
        forms: &[[Vec<TypedOption>; 2]],
        root: u32,
    ) -> Result<(Sides, (LoopyForm, u32)), Stop> {
        let mut side = |favoured: Player| {
            let mut equations = Equations(vec![Links::default(); forms.len()]);
            for (links, options) in equations.0.iter_mut().flatten().zip(forms.iter().flatten()) {
                links.extend(options.iter().map(|option| match *option {
                    TypedOption::Form(form) => Link::Inner(form),
                    TypedOption::Value(sides) => Link::Outer(sides[favoured]),
                }));
            }
            self.side_of_all(&equations, favoured)
        };
        let (onsides, offsides) = (side(Player::Left)?, side(Player::Right)?);
        let values = Vec::from_iter(onsides.into_iter().zip(offsides).map(Sides::from));
        let (mut builder, mut vertices) = (FormBuilder::new(self), Vec::new());
        for &sides in &values {
            let is_stopper = builder.loopy.as_stopper(sides).is_some();
            vertices.push(if is_stopper { builder.sides(sides)? } else { builder.blank() });
        }
        for (form, options) in forms.iter().enumerate() {
            if builder.loopy.as_stopper(values[form]).is_some() {
                continue;
            }
            for player in Player::BOTH {
                for &option in &options[player] {
                    let head = match option {
                        TypedOption::Form(other) => vertices[other as usize],
                        TypedOption::Value(sides) => builder.sides(sides)?,
                    };
                    builder.link(vertices[form], player, head);
                }
            }
        }
        Ok((values[root as usize], builder.finish(vertices[root as usize])?))
    }

    /// The stopper that a game is equal to, if there is one.
    pub fn as_stopper(&self, [onside, offside]: Sides) -> Option<Node> {
        (onside == offside && self.is_stopper(onside)).then_some(onside)
    }
}

/// Writes stored games out as a [`LoopyForm`], with one vertex for each.
pub(crate) struct FormBuilder<'a, 'l> {
    pub(crate) loopy: &'a mut Loopy<'l>,
    vertices: Vec<FormVertex>,
    numbers: HashMap<Sides, u32>,
    /// The vertices that have no options yet.
    waiting: Vec<(u32, Node)>,
    pub(crate) stops: HashMap<(Node, Player), Node>,
}

impl<'a, 'l> FormBuilder<'a, 'l> {
    fn new(loopy: &'a mut Loopy<'l>) -> Self {
        let (vertices, numbers, waiting, stops) = Default::default();
        Self { loopy, vertices, numbers, waiting, stops }
    }

    fn blank(&mut self) -> u32 {
        self.vertices.push(FormVertex::Loopy(Default::default(), VertexNotation::Plain));
        self.vertices.len() as u32 - 1
    }

    fn link(&mut self, tail: u32, player: Player, head: u32) {
        if let FormVertex::Loopy(options, _) = &mut self.vertices[tail as usize]
            && !options[player].contains(&head)
        {
            options[player].push(head);
        }
    }

    /// Gives the player a move to each of the nodes.
    fn link_nodes(&mut self, tail: u32, player: Player, nodes: &[Node]) -> Result<(), Stop> {
        for &node in nodes {
            let head = self.node(node)?;
            self.link(tail, player, head);
        }
        Ok(())
    }

    fn set_notation(&mut self, vertex: u32, notation: VertexNotation) {
        if let FormVertex::Loopy(_, own) = &mut self.vertices[vertex as usize] {
            *own = notation;
        }
    }

    pub(crate) fn node(&mut self, node: Node) -> Result<u32, Stop> {
        self.sides([node; 2])
    }

    fn sides(&mut self, sides @ [onside, offside]: Sides) -> Result<u32, Stop> {
        if let Some(&vertex) = self.numbers.get(&sides) {
            return Ok(vertex);
        }
        self.loopy.store.step()?;
        let vertex = self.blank();
        self.numbers.insert(sides, vertex);
        match onside.short() {
            _ if sides == Player::BOTH.map(Node::endless) => {
                Player::BOTH.into_iter().for_each(|player| self.link(vertex, player, vertex))
            }
            _ if onside != offside => deeper(|| self.join(vertex, sides))?,
            Some(value) => {
                self.vertices[vertex as usize] = FormVertex::Short(self.loopy.store.export(value)?)
            }
            None => self.waiting.push((vertex, onside)),
        }
        Ok(vertex)
    }

    /// Gives the vertex moves with which it has two different sides.
    ///
    /// Left has her options in the offside, which are gift horses in the onside. She also has those in the onside,
    /// but from each Right may move to `dud`. In the onside that is no help to him, and in the offside it refutes the move.
    /// Right has the same the other way round.
    fn join(&mut self, vertex: u32, sides: Sides) -> Result<(), Stop> {
        let dud = self.sides(Player::BOTH.map(Node::endless))?;
        for player in Player::BOTH {
            let options = self.loopy.options(sides[!player], player)?;
            self.link_nodes(vertex, player, &options)?;
            for option in self.loopy.options(sides[player], player)? {
                let head = self.blank();
                for mover in Player::BOTH {
                    let replies = self.loopy.options(option, mover)?;
                    self.link_nodes(head, mover, &replies)?;
                }
                self.link(head, !player, dud);
                self.link(vertex, player, head);
            }
        }
        let notation = VertexNotation::Sided([self.node(sides[0])?, self.node(sides[1])?]);
        self.set_notation(vertex, notation);
        Ok(())
    }

    fn finish(mut self, root: u32) -> Result<(LoopyForm, u32), Stop> {
        while let Some((vertex, node)) = self.waiting.pop() {
            for player in Player::BOTH {
                let options = self.loopy.options(node, player)?;
                // The short options come first, in the order in which they print.
                let short = Vec::from_iter(options.iter().filter_map(|option| option.short()));
                let short = self.loopy.store.sorted(&short)?.into_iter().map(Node::from);
                self.link_nodes(vertex, player, &Vec::from_iter(short.chain(options)))?;
            }
            let notation = self.notation(node)?;
            self.set_notation(vertex, notation);
        }
        Ok((LoopyForm(self.vertices.into()), root))
    }
}
