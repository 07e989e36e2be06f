//! Stored and shared games, as commands reach them.

use std::path::Path;

use anyhow::{Context, Result, bail};
use linefall_app::link::{self, LinkError};
use linefall_app::store::{Reply, Request, Store, Summary};
use linefall_engine::replay::{Replay, Timeline};

use crate::disk::Disk;

/// The replay in a file, in a link, or in a file that holds a link, with its boards played through.
pub fn replay(source: &Path) -> Result<(Replay, Vec<Timeline>)> {
    let (name, bytes) = read(source, link::LIMIT)?;
    let replay = Replay::from_bytes(&bytes).context(name.clone())?;
    let boards = replay.verify().context(name)?;
    Ok((replay, boards))
}

/// What to call `source`, and its bytes. A link, given as such or in a file, gives its replay's.
pub fn read(source: &Path, limit: usize) -> Result<(String, Vec<u8>)> {
    if let Some(text) = source.to_str().filter(|_| !source.exists()) {
        match link::decode(text) {
            Err(LinkError::NotALink) if !text.contains("://") => {}
            decoded => return Ok(("the link".into(), decoded?.to_bytes())),
        }
    }
    let (name, bytes) = (source.display().to_string(), crate::files::read(source, limit)?);
    let bytes = match str::from_utf8(&bytes).map(link::decode) {
        Err(_) | Ok(Err(LinkError::NotALink)) => bytes,
        Ok(decoded) => decoded.context(name.clone())?.to_bytes(),
    };
    Ok((name, bytes))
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
