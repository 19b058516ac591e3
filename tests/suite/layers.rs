//! Each layer imports only from those before it, as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 26] = [
    "rules",
    "platform",
    "search::score",
    "search::points",
    "search::bounds",
    "search::weights",
    "search::vector",
    "search::book",
    "search::limits",
    "search::position",
    "search::eval",
    "search::tree",
    "search::alphabeta",
    "search::solver",
    "search::prover",
    "search::method",
    "search::searchers",
    "search",
    "players",
    "coach",
    "table",
    "formats",
    "rooms",
    "server",
    "gui",
    "train",
];

fn layer(path: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| format!("{path}::").starts_with(&format!("{layer}::")))
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_layer_imports_a_later_one() {
    let (source, mut imports) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), 0);
    for file in sources(&source) {
        let name = file.strip_prefix(&source).unwrap().with_extension("");
        let module: Vec<_> =
            name.iter().filter_map(|part| part.to_str()).filter(|&part| part != "mod").collect();
        let Some(own) = layer(&module.join("::")).filter(|_| !module.contains(&"tests")) else {
            continue;
        };
        for line in fs::read_to_string(&file).unwrap().lines() {
            let Some(path) = line.strip_prefix("use ").map(|path| path.trim_end_matches(';'))
            else {
                continue;
            };
            let (ups, rest) = (path.matches("super::").count(), path.trim_start_matches("super::"));
            let target = match path.strip_prefix("crate::") {
                Some(absolute) => absolute.to_owned(),
                None if ups > 0 => [&module[..module.len() - ups], &[rest]].concat().join("::"),
                None => continue,
            };
            // The window and the server import from the crate's root, as another crate would.
            if matches!(module[0], "gui" | "server") && layer(&target).is_none() {
                continue;
            }
            assert!(layer(&target).is_some_and(|layer| layer <= own), "{}: {line}", file.display());
            imports += 1;
        }
    }
    assert!(imports > 300, "{imports}");
}
