//! `linefall man`: manual pages, made from the same text as `--help`.

use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;

#[derive(clap::Args)]
pub struct Args {
    /// Write the page, and one for each subcommand, in this folder
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let command = crate::Cli::command().disable_help_subcommand(true);
        match self.into {
            Some(folder) => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(command, &folder))
                .with_context(|| format!("cannot write manual pages in {}", folder.display())),
            None => Ok(clap_mangen::Man::new(command).render(&mut std::io::stdout())?),
        }
    }
}
