//! Stored and shared games, as commands reach them.

use std::path::Path;

use anyhow::{Context, Result, bail};
use linefall_app::link::{self, LinkError};
use linefall_app::store::{Reply, Request, Store, Summary};
use linefall_engine::replay::{Replay, ReplayError, Timeline};

use crate::disk::Disk;

/// The replay in a file, in a link, or in a file that holds a link, with its boards played through.
pub fn replay(source: &Path) -> Result<(Replay, Vec<Timeline>)> {
    let (name, replay) = match linked(source)? {
        Some(replay) => ("the link".into(), Ok(replay)),
        None => (source.display().to_string(), parse(&crate::files::read(source, link::LIMIT)?)),
    };
    replay.and_then(|replay| Ok(replay.verify().map(|boards| (replay, boards))?)).context(name)
}

/// The replay in `source`, if that is a link and not a file.
pub fn linked(source: &Path) -> Result<Option<Replay>> {
    let Some(text) = source.to_str().filter(|_| !source.exists()) else { return Ok(None) };
    match link::decode(text) {
        Err(LinkError::NotALink) if !text.contains("://") => Ok(None),
        decoded => Ok(Some(decoded?)),
    }
}

fn parse(bytes: &[u8]) -> Result<Replay> {
    match Replay::from_bytes(bytes) {
        Err(ReplayError::NotAReplay) => match link::decode(&String::from_utf8_lossy(bytes)) {
            Err(LinkError::NotALink) => Err(ReplayError::NotAReplay.into()),
            decoded => Ok(decoded?),
        },
        read => Ok(read?),
    }
}

/// Serves `request` and gives its answer. Notices and failures to save go to standard error.
pub fn ask(store: &mut Store<Disk>, request: Request) -> Option<Reply> {
    let (warnings, answer) = serve(store, request);
    warnings.iter().for_each(|warning| eprintln!("linefall: {warning}"));
    answer
}

/// Serves `request`, and gives what went wrong apart from the answer.
pub fn serve(store: &mut Store<Disk>, request: Request) -> (Vec<String>, Option<Reply>) {
    let (mut warnings, mut answer) = (Vec::new(), None);
    for reply in pollster::block_on(store.serve(request)) {
        match reply {
            Reply::Notice(sentence) => warnings.push(sentence),
            Reply::NotSaving(cause) => warnings.push(format!("Not saving: {cause}.")),
            reply => answer = Some(reply),
        }
    }
    (warnings, answer)
}

/// The player's store, and its games, oldest first.
pub fn open() -> Result<(Store<Disk>, Vec<Summary>)> {
    let mut store = Store::new(Disk::home());
    match ask(&mut store, Request::Refresh) {
        Some(Reply::History(history)) => Ok((store, history)),
        _ => bail!("the stored games could not be listed"),
    }
}
