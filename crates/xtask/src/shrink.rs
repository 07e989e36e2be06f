//! Lays out the compiled page so that gzip makes less of it. Nothing that it does changes.

use anyhow::{Result, ensure};
use walrus::{FunctionInfo, Module, ModuleConfig};

/// Takes the module, with its functions' names, and the script that loads it.
pub fn shrink(wasm: &[u8], mut script: String) -> Result<(Vec<u8>, String)> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false).function_order(order);
    let mut module = config.parse(wasm)?;
    // Each import's name ends in a hash, which cannot be compressed, and stands in both files.
    for (number, import) in module.imports.iter_mut().enumerate() {
        let long = format!(" {}:", std::mem::replace(&mut import.name, format!("_{number}")));
        ensure!(script.contains(&long), "the script does not define{long}");
        script = script.replace(&long, &format!(" {}:", import.name));
    }
    let is_code = |line: &&str| !["/*", "*", "//"].iter().any(|mark| line.starts_with(mark));
    let lines: Vec<_> = script.lines().map(str::trim).filter(is_code).collect();
    Ok((module.emit_wasm(), lines.join("\n")))
}

/// Functions of one module look alike, and gzip sees only what is near.
fn order(module: &Module, functions: &mut [FunctionInfo]) {
    functions.sort_by_key(|function| {
        module.funcs.get(function.id()).name.as_ref().map(|name| name.trim_start_matches('<'))
    });
}
