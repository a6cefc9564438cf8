//! What is known of a move that the engine makes or suggests, in words.

use upstar::Fate;

use crate::text::MARKED;

/// `result` is what the move is proved to lead to, and `best` the best that any move does.
pub fn remark(result: Option<Fate>, best: Option<Fate>) -> String {
    let guess = format!("That is a {MARKED}guess{MARKED:#}");
    match (result, best) {
        (Some(Fate::Win), _) => "That wins, with best play.".into(),
        (Some(Fate::Draw), _) => "That keeps a draw.".into(),
        (_, Some(Fate::Loss)) => "Every move loses against best play.".into(),
        (_, Some(Fate::Win)) => format!("{guess}: a winning move exists, but none was found."),
        _ => format!("{guess}: the position was not solved in time."),
    }
}

/// The same for the engine's own move.
pub fn remark_on_reply(result: Option<Fate>, best: Option<Fate>) -> String {
    remark(result, best) + if best == Some(Fate::Loss) { " You can win from here." } else { "" }
}
