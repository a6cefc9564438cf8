//! Every `console` block in the README and the docs is run, and must print what it shows.
//!
//! `TRYCMD=overwrite cargo test -p upstar-cli docs` brings the pages up to date.

use std::path::Path;
use std::{env, fs};

use tempfile::TempDir;

const FENCE: &str = "```";
const PLAIN: &str = "```unlabelled";

#[test]
fn examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = ["", "docs", "crates/upstar-cli/tests/cli"];
    let files = folders.map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let paths = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages: Vec<_> = paths.filter(|path| path.extension() == Some("md".as_ref())).collect();
    assert!(!pages.is_empty());

    // Trycmd gives a page a scratch folder only if one with the ending `.out` stands beside it,
    // so the pages are run from copies.
    let copies = TempDir::new().unwrap();
    let copy_of = |page: &Path| copies.path().join(page.strip_prefix(&root).unwrap());
    let cases = trycmd::TestCases::new();
    cases.register_bin("upstar", Path::new(env!("CARGO_BIN_EXE_upstar")));
    for page in &pages {
        fs::create_dir_all(copy_of(page).with_extension("out")).unwrap();
        let text = fs::read_to_string(page).unwrap();
        write_shown_files(&text, &copy_of(page).with_extension("in"));
        fs::write(copy_of(page), label_plain_blocks(&text)).unwrap();
        cases.case(copy_of(page));
    }
    cases.run();

    if env::var_os("TRYCMD").is_some_and(|mode| mode == "overwrite") {
        for page in &pages {
            fs::write(page, fs::read_to_string(copy_of(page)).unwrap().replace(PLAIN, FENCE))
                .unwrap();
        }
    }
}

/// A block that comes after "This is `name`:" is a file for the page's examples.
fn write_shown_files(page: &str, folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    for rest in page.replace('\r', "").split("This is `").skip(1) {
        if let Some((name, block)) =
            rest.split_once("`:\n\n```text\n").filter(|halves| !halves.0.contains('`'))
        {
            fs::write(folder.join(name), block.split(FENCE).next().unwrap()).unwrap();
        }
    }
}

/// Trycmd would also run the blocks that name no language.
fn label_plain_blocks(page: &str) -> String {
    let mut inside = false;
    let label = |line: &str| {
        inside ^= line.starts_with(FENCE);
        format!("{}\n", if inside && line == FENCE { PLAIN } else { line })
    };
    page.lines().map(label).collect()
}
