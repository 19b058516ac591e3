/// Input as an error message may quote it: short, and on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 32;
    let mut quoted = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == LONGEST => return quoted + "…",
            '"' | '\'' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted
}
