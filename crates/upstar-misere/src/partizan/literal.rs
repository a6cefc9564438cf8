//! A literal form that belongs to no store, and its text.

use std::sync::Arc;

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::{LayoutBuilder, Player, PrintStyle, PrintedPart, Store};

use super::{Literal, Literals};

/// The options of each follower of a game, after those that they name. The order depends on the game alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LiteralForm(Arc<[[Vec<u32>; 2]]>);

impl Literals {
    pub fn export(&self, form: Literal, store: &mut Store) -> Result<LiteralForm, Stop> {
        let mut followers = self.followers(&[form], store)?;
        followers.sort_by_key(|&follower| self.at(follower).height);
        let (mut places, mut all) = (HashMap::new(), Vec::new());
        for peers in followers.chunk_by(|&a, &b| self.at(a).height == self.at(b).height) {
            let options = |peer: Literal| {
                let mut options = self
                    .at(peer)
                    .options
                    .each_ref()
                    .map(|side| Vec::from_iter(side.iter().map(|option| places[option])));
                options.iter_mut().for_each(|side: &mut Vec<u32>| side.sort_unstable());
                options
            };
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
        let (store, mut layout) = (&mut Store::new(), LayoutBuilder::default());
        let (mut is_needed, mut parts) = (vec![false; follower as usize + 1], Vec::new());
        let mut integers = Vec::<Option<i64>>::new();
        for [left, right] in &self.0[..is_needed.len()] {
            integers.push(match (&left[..], &right[..]) {
                ([], []) => Some(0),
                (&[only], []) => integers[only as usize].filter(|&n| n >= 0).map(|n| n + 1),
                ([], &[only]) => integers[only as usize].filter(|&n| n <= 0).map(|n| n - 1),
                _ => None,
            });
        }
        let name = |place: usize| {
            integers[place]
                .map(|n| n.to_string())
                .or((self.0[place] == [[0], [0]]).then(|| "*".into()))
        };
        is_needed[follower as usize] = true;
        for place in (0..is_needed.len()).rev() {
            if is_needed[place] && name(place).is_none() {
                self.0[place]
                    .iter()
                    .flatten()
                    .for_each(|&option| is_needed[option as usize] = true);
            }
        }
        for (place, &is_needed) in is_needed.iter().enumerate() {
            let form = || {
                PrintedPart::Form(
                    self.0[place]
                        .each_ref()
                        .map(|side| side.iter().map(|&option| parts[option as usize]).collect()),
                )
            };
            let part = is_needed.then(|| {
                name(place).map_or_else(form, |text| PrintedPart::Word { text, is_compound: false })
            });
            parts
                .push(part.map_or(0, |part| layout.add(part, store).expect("there are no limits")));
        }
        layout.write(PrintStyle::Text, store).expect("there are no limits")
    }
}
