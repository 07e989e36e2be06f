//! Stored and shared games, as commands reach them.

use std::path::Path;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use linefall_app::link::{self, LinkError};
use linefall_app::settings::Settings;
use linefall_app::store::{Profile, Reply, Request, Store, UserFile};
use linefall_engine::Rules;
use linefall_engine::replay::{Replay, Timeline};

use crate::disk::Disk;

/// The page that a link opens when the player has set no other.
pub const LOCAL_SITE: &str = "http://127.0.0.1:8137/";

/// The rules that any command would take for `name`, or else the player's variant of that name.
pub fn rules(name: &str) -> Result<Rules> {
    crate::files::rules(name).or_else(|error| match saved_variant(name) {
        Some(text) => Rules::parse(&text).context(name.to_owned()),
        None => Err(error),
    })
}

/// The text of the variant whose file or title has this name.
fn saved_variant(name: &str) -> Option<String> {
    let is_wanted = |own: &str| own.to_lowercase() == name.to_lowercase();
    for reply in Home::new().serve(Request::Refresh) {
        let Reply::Files(files) = reply else { continue };
        for (file, text) in files {
            let UserFile::Variant(file_name) = file else { continue };
            let has_title = Rules::parse(&text).is_ok_and(|rules| is_wanted(rules.title()));
            if has_title || is_wanted(&file_name) {
                return Some(text);
            }
        }
    }
    None
}

/// The replay in a file, in a link, or in a file that holds a link, with its boards played through.
pub fn replay(source: &Path) -> Result<(Replay, Vec<Timeline>)> {
    let (name, bytes) = read(source, link::LIMIT)?;
    let replay = Replay::from_bytes(&bytes).context(name.clone())?;
    let boards = replay.verify().context(name)?;
    Ok((replay, boards))
}

/// What to call `source`, and its bytes. A link, given as such or in a file, gives its replay's.
pub fn read(source: &Path, limit: usize) -> Result<(String, Vec<u8>)> {
    if let Some(text) = source.to_str()
        && !source.exists()
    {
        match link::decode(text) {
            // It names a file that is missing, which is reported below.
            Err(LinkError::NotALink) if !text.contains("://") => {}
            decoded => return Ok(("the link".into(), decoded?.to_bytes())),
        }
    }
    let name = source.display().to_string();
    let bytes = crate::files::read(source, limit)?;
    let bytes = match str::from_utf8(&bytes).map(link::decode) {
        Err(_) | Ok(Err(LinkError::NotALink)) => bytes,
        Ok(decoded) => decoded.context(name.clone())?.to_bytes(),
    };
    Ok((name, bytes))
}

/// The player's store, as a command uses it: one request at a time.
pub struct Home {
    pub store: Store<Disk>,
    pub profile: Profile,
    pub settings: Settings,
    pub has_failed_to_save: bool,
    /// How many games the history still lacks.
    unread: usize,
    /// What has gone wrong since this was last taken, as sentences.
    warnings: Vec<String>,
}

impl Home {
    /// A store that has read nothing yet.
    pub fn new() -> Self {
        Self {
            store: Store::new(Disk::home()),
            profile: Profile::default(),
            settings: Settings::default(),
            has_failed_to_save: false,
            unread: 0,
            warnings: Vec::new(),
        }
    }

    /// Serves `request`, and gives the replies that this does not keep for itself.
    pub fn serve(&mut self, request: Request) -> Vec<Reply> {
        let replies = pollster::block_on(self.store.serve(request));
        self.take_in(replies)
    }

    fn take_in(&mut self, replies: Vec<Reply>) -> Vec<Reply> {
        let mut answers = Vec::new();
        for reply in replies {
            match reply {
                Reply::Notice(sentence) => self.warnings.push(sentence),
                Reply::NotSaving(cause) => {
                    self.has_failed_to_save = true;
                    self.warnings.push(format!("Not saving: {cause}."));
                }
                Reply::Profile(profile) => self.profile = profile,
                Reply::Settings(values) => self.settings = Settings::from_values(values),
                Reply::Indexing { left } => self.unread = left,
                answer => answers.push(answer),
            }
        }
        answers
    }

    pub fn read_settings(&mut self) {
        let replies = pollster::block_on(self.store.read_settings());
        self.take_in(replies);
    }

    /// Reads the settings, the profile and the newest games.
    pub fn refresh(&mut self) {
        self.serve(Request::Refresh);
    }

    /// Reads every game that the history lacks.
    pub fn finish_history(&mut self) {
        let bar = ProgressBar::new(self.unread as u64);
        while self.unread > 0 {
            let before = self.unread;
            self.serve(Request::Index);
            bar.inc(before.saturating_sub(self.unread) as u64);
        }
        bar.finish_and_clear();
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    pub fn print_warnings(&mut self) {
        for warning in self.take_warnings() {
            eprintln!("linefall: {warning}");
        }
    }
}
