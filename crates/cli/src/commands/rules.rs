//! `linefall rules`

use std::io::Write;

use linefall_engine::Rules;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in ruleset, an example or a variant of yours to print, or a rules file to check and print
    name: Option<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut out = std::io::stdout().lock();
        if let Some(name) = self.name {
            return Ok(out.write_all(crate::stored::rules(&name)?.text().as_bytes())?);
        }
        for name in Rules::names() {
            writeln!(out, "{name:12} {}", Rules::builtin(name)?.about())?;
        }
        let examples = Rules::examples();
        let names: Vec<_> = examples.iter().map(|rules| rules.title().to_lowercase()).collect();
        eprintln!("\nExample variants: {}.", names.join(", "));
        Ok(())
    }
}
