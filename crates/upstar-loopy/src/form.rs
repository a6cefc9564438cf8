//! Loopy games that belong to no store, as graphs with moves.

use std::sync::Arc;

use hashbrown::HashMap;
use upstar_base::{Stop, deeper};
use upstar_value::{OwnedValue, Player};

use crate::graph::{Equations, Link};
use crate::names::Look;
use crate::{Loopy, Node, Sides};

/// A graph of games, whose ends are short values. Equal forms need not be equal games, nor the other way round.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LoopyForm(pub(crate) Arc<[FormVertex]>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FormVertex {
    Short(OwnedValue),
    Loopy([Vec<u32>; 2], Look),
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
            let link = |option: &TypedOption| match *option {
                TypedOption::Form(form) => Link::Inner(form),
                TypedOption::Value(sides) => Link::Outer(sides[favoured]),
            };
            let links = forms
                .iter()
                .map(|options| options.each_ref().map(|side| side.iter().map(link).collect()));
            self.side_of_all(&Equations(links.collect()), favoured)
        };
        let values = Vec::from_iter(
            side(Player::Left)?.into_iter().zip(side(Player::Right)?).map(Sides::from),
        );
        let (mut builder, mut vertices) = (FormBuilder::new(self), Vec::new());
        for &sides in &values {
            vertices.push(if builder.loopy.as_stopper(sides).is_some() {
                builder.sides(sides)?
            } else {
                builder.blank()
            });
        }
        for (form, options) in forms.iter().enumerate() {
            for player in Player::BOTH
                .into_iter()
                .filter(|_| builder.loopy.as_stopper(values[form]).is_none())
                .collect::<Vec<_>>()
            {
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
        Self {
            loopy,
            vertices: Vec::new(),
            numbers: HashMap::new(),
            waiting: Vec::new(),
            stops: HashMap::new(),
        }
    }

    fn blank(&mut self) -> u32 {
        self.vertices.push(FormVertex::Loopy(Default::default(), Look::Plain));
        self.vertices.len() as u32 - 1
    }

    fn link(&mut self, tail: u32, player: Player, head: u32) {
        if let FormVertex::Loopy(options, _) = &mut self.vertices[tail as usize]
            && !options[player].contains(&head)
        {
            options[player].push(head);
        }
    }

    fn set_look(&mut self, vertex: u32, look: Look) {
        if let FormVertex::Loopy(_, own) = &mut self.vertices[vertex as usize] {
            *own = look;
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
            for option in self.loopy.options(sides[!player], player)? {
                self.node(option).map(|head| self.link(vertex, player, head))?;
            }
            for option in self.loopy.options(sides[player], player)? {
                let head = self.blank();
                for mover in Player::BOTH {
                    for reply in self.loopy.options(option, mover)? {
                        self.node(reply).map(|end| self.link(head, mover, end))?;
                    }
                }
                self.link(head, !player, dud);
                self.link(vertex, player, head);
            }
        }
        let look = Look::Sided([self.node(sides[0])?, self.node(sides[1])?]);
        self.set_look(vertex, look);
        Ok(())
    }

    fn finish(mut self, root: u32) -> Result<(LoopyForm, u32), Stop> {
        while let Some((vertex, node)) = self.waiting.pop() {
            for player in Player::BOTH {
                let options = self.loopy.options(node, player)?;
                let short = self
                    .loopy
                    .store
                    .sorted(&Vec::from_iter(options.iter().filter_map(|option| option.short())))?;
                for option in short.into_iter().map(Node::from).chain(options) {
                    self.node(option).map(|head| self.link(vertex, player, head))?;
                }
            }
            self.look(node).map(|look| self.set_look(vertex, look))?;
        }
        Ok((LoopyForm(self.vertices.into()), root))
    }
}
