//! What the fuzz targets share.

use std::time::Duration;

use upstar::lang::{Datum, Function};
use upstar::{Calculator, Error, Limits};

/// Enough for a small computation, and little enough for many runs a second.
pub fn limits() -> Limits {
    Limits::new().with_timeout(Duration::from_millis(20)).with_memory(1 << 30)
}

/// An error must point into the text that caused it.
pub fn check_place(error: &Error, text: &str) {
    assert!(error.span().is_none_or(|span| text.get(span).is_some()), "{error:?}");
}

/// Gives the text to one of the games of these topics. The position must read back from its
/// spelling, and is then solved.
pub fn read_position(topics: &[&str], choice: u8, text: &str) {
    let games = Vec::from_iter(Function::all().filter(|it| topics.contains(&it.topic())));
    let game = games[usize::from(choice) % games.len()];
    let start = if game.signature().contains("start") { ", \"a\"" } else { "" };
    let (source, mut calculator) = (format!("{}(text{start})", game.name()), Calculator::new());
    calculator.set("text", &Datum::Text(text.to_owned()), &Limits::new()).unwrap();
    match calculator.evaluate(&source, &limits()) {
        Ok(Some(Datum::Position(position))) => {
            let engine = &mut upstar::Engine::new();
            let spelling = engine.spell(&position).unwrap();
            assert!(engine.parse_position(&spelling).is_ok(), "{spelling}");
            let _ = calculator.eval(&format!("outcome({source})"), &limits());
        }
        Ok(other) => panic!("{other:?} is no position"),
        Err(error) => check_place(&error, &source),
    }
}
