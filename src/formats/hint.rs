use crate::rules::excerpt;

/// A hint that names the choice closest to a misspelt word, or nothing if none is close.
pub(super) fn nearest(word: &str, choices: &[&str]) -> String {
    const CLOSE_ENOUGH: f64 = 0.7;
    let word = excerpt(word).to_lowercase();
    choices
        .iter()
        .map(|choice| (choice, strsim::jaro_winkler(&word, choice)))
        .filter(|&(_, likeness)| likeness > CLOSE_ENOUGH)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(choice, _)| format!(" (did you mean `{choice}`?)"))
        .unwrap_or_default()
}
