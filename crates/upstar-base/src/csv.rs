//! Text that stays text in a CSV file.

/// A spreadsheet takes `+-1` for a formula and `1/2` for a date, but not after a space, which the
/// language skips.
pub fn csv_cell(text: &str) -> String {
    let is_made_of = |others: &str| {
        text.chars().all(|letter| letter.is_ascii_digit() || others.contains(letter))
    };
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t']) && !is_made_of("-");
    let guard = if is_formula || text.contains('/') && is_made_of("/") { " " } else { "" };
    // Some spreadsheets cut at semicolons, which would lay bare whatever follows one.
    match guard.is_empty() && !text.contains([',', ';', '"', '\n', '\r']) {
        true => text.into(),
        false => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
    }
}
