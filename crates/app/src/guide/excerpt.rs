//! Cutting one function out of a source file.

/// The first function in `source` that has `name`, which may be written as `Type::name`.
///
/// The source is formatted, so a function ends at the first brace that is indented as it is.
pub fn function(source: &str, name: &str) -> Option<String> {
    let lines: Vec<&str> = source.lines().collect();
    let (from, name) = match name.split_once("::") {
        Some((owner, name)) => {
            (lines.iter().position(|&line| line == format!("impl {owner} {{"))?, name)
        }
        None => (0, name),
    };
    let is_head = |line: &str| {
        !line.trim_start().starts_with("//")
            && (line.contains(&format!("fn {name}(")) || line.contains(&format!("fn {name}<")))
    };
    let first = (from..lines.len()).find(|&index| is_head(lines[index]))?;
    let indent = " ".repeat(lines[first].len() - lines[first].trim_start().len());
    let last = (first..lines.len()).find(|&index| lines[index] == format!("{indent}}}"))?;

    let mut code = String::new();
    for line in &lines[first..=last] {
        code += line.strip_prefix(&indent).unwrap_or(line);
        code += "\n";
    }
    Some(code)
}
