//! A literal form that belongs to no store, and its text.

use std::sync::Arc;

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::{LayoutBuilder, Player, PrintStyle, PrintedPart, Store};

use super::{Literal, Literals};
use crate::listing::by_rank;

/// A game as the list of its followers, each given by the places of its options, which come before it.
/// The order depends on the game alone, so equal lists are the same literal form.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LiteralForm(Arc<[[Vec<u32>; 2]]>);

impl Literals {
    pub fn export(&self, form: Literal, store: &mut Store) -> Result<LiteralForm, Stop> {
        let followers =
            by_rank(&self.followers(&[form], store)?, |form| self.at(form).height.into());
        let (mut places, mut all) = (HashMap::new(), Vec::new());
        for peers in followers.chunk_by(|&a, &b| self.at(a).height == self.at(b).height) {
            let places_of = |side: &Vec<Literal>| {
                let mut side: Vec<u32> = side.iter().map(|option| places[option]).collect();
                side.sort_unstable();
                side
            };
            let options = |peer| self.at(peer).options.each_ref().map(places_of);
            let mut listed = Vec::from_iter(peers.iter().map(|&peer| (options(peer), peer)));
            listed.sort_unstable();
            for (options, peer) in listed {
                places.insert(peer, all.len() as u32);
                all.push(options);
            }
        }
        Ok(LiteralForm(all.into()))
    }
}

impl LiteralForm {
    /// The follower that is the whole game.
    pub fn root(&self) -> u32 {
        self.0.len() as u32 - 1
    }

    pub fn options(&self, follower: u32, player: Player) -> &[u32] {
        &self.0[follower as usize][player]
    }

    pub fn is_impartial(&self) -> bool {
        self.0.iter().all(|[left, right]| left == right)
    }

    /// A follower in braces, in which the canonical forms of integers and of `*` have their names.
    pub fn text(&self, follower: u32) -> String {
        let followers = &self.0[..=follower as usize];
        let mut integers = Vec::<Option<i64>>::new();
        for [left, right] in followers {
            integers.push(match (&left[..], &right[..]) {
                ([], []) => Some(0),
                (&[only], []) => integers[only as usize].filter(|&n| n >= 0).map(|n| n + 1),
                ([], &[only]) => integers[only as usize].filter(|&n| n <= 0).map(|n| n - 1),
                _ => None,
            });
        }
        let name = |place: usize| match integers[place] {
            Some(integer) => Some(integer.to_string()),
            None => (followers[place] == [[0], [0]]).then(|| "*".into()),
        };
        let mut is_needed = vec![false; followers.len()];
        is_needed[follower as usize] = true;
        for (place, sides) in followers.iter().enumerate().rev() {
            if is_needed[place] && name(place).is_none() {
                sides.iter().flatten().for_each(|&option| is_needed[option as usize] = true);
            }
        }
        let (store, mut layout) = (&mut Store::new(), LayoutBuilder::default());
        let mut parts = vec![0; followers.len()];
        for place in (0..followers.len()).filter(|&place| is_needed[place]) {
            let parts_of =
                |side: &Vec<u32>| side.iter().map(|&option| parts[option as usize]).collect();
            let part = match name(place) {
                Some(text) => PrintedPart::Word { text, is_compound: false },
                None => PrintedPart::Form(followers[place].each_ref().map(parts_of)),
            };
            parts[place] = layout.add(part, store).expect("there are no limits");
        }
        layout.write(PrintStyle::Text, store).expect("there are no limits")
    }
}
