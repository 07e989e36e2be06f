//! The leaderboards, in SQLite.

use std::path::Path;

use linefall_protocol::ReplayBytes;
use linefall_protocol::desk::{Entry, Ranking};
use rusqlite::{Connection, OptionalExtension, Row, params};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations};

/// How many names a leaderboard shows.
const SHOWN: u32 = 50;
/// How many entries a leaderboard keeps. A name's lesser entries go first.
const KEPT: u32 = 1000;

/// Each change to the tables, oldest first. Never edit one: add another.
const MIGRATIONS: [M; 1] = [M::up(
    "CREATE TABLE entries (
         id INTEGER PRIMARY KEY AUTOINCREMENT,
         leaderboard TEXT NOT NULL,
         name TEXT NOT NULL,
         value INTEGER NOT NULL,
         -- The value, negated where the least wins, so that the greatest merit is always the best.
         merit INTEGER NOT NULL,
         posted_at INTEGER NOT NULL,
         fingerprint TEXT NOT NULL,
         replay BLOB NOT NULL,
         UNIQUE (leaderboard, fingerprint)
     ) STRICT;
     CREATE INDEX entries_by_merit ON entries (leaderboard, merit DESC, id);",
)];

/// The entries of leaderboard ?1, each with its `nth` place among those of its name.
const BY_NAME: &str = "
    SELECT id, name, value, posted_at, merit,
           row_number() OVER (PARTITION BY name ORDER BY merit DESC, id) AS nth
    FROM entries WHERE leaderboard = ?1";

/// Why the leaderboards cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum LeaderboardsError {
    /// A later release has changed the tables.
    #[error("it was written by a newer version of Linefall")]
    Newer,
    /// The tables could not be brought up to date.
    #[error(transparent)]
    Migration(rusqlite_migration::Error),
    /// SQLite failed.
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
}

/// A game that has been played and ranked.
pub(crate) struct Post {
    pub ranking: Ranking,
    pub name: String,
    /// The same for any two copies of one game.
    pub fingerprint: String,
    pub posted_at: u64,
    pub replay: ReplayBytes,
}

/// A server's leaderboards. Several processes may have the same file open.
pub struct Leaderboards(Connection);

impl Leaderboards {
    /// Opens the file at `path`, making it or bringing it up to date if need be.
    pub fn open(path: &Path) -> Result<Self, LeaderboardsError> {
        use rusqlite_migration::Error::MigrationDefinition;
        let mut connection = Connection::open(path)?;
        // A commit is the removal of a journal, which only this level waits for the disk to have.
        connection.pragma_update(None, "synchronous", "EXTRA")?;
        match Migrations::new(MIGRATIONS.into()).to_latest(&mut connection) {
            Ok(()) => Ok(Self(connection)),
            Err(MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead)) => {
                Err(LeaderboardsError::Newer)
            }
            Err(error) => Err(LeaderboardsError::Migration(error)),
        }
    }

    /// The names of the leaderboards that have entries.
    pub fn names(&self) -> Result<Vec<String>, LeaderboardsError> {
        let mut query = self.0.prepare("SELECT DISTINCT leaderboard FROM entries ORDER BY 1")?;
        Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// The best entry of each name on `leaderboard`, best first.
    pub fn best(&self, leaderboard: &str) -> Result<Vec<Entry>, LeaderboardsError> {
        let sql =
            format!("SELECT * FROM ({BY_NAME}) WHERE nth = 1 ORDER BY merit DESC, id LIMIT ?2");
        let mut query = self.0.prepare(&sql)?;
        Ok(query.query_map(params![leaderboard, SHOWN], entry)?.collect::<Result<_, _>>()?)
    }

    /// Removes an entry, and returns whether there was one.
    pub fn remove(&self, id: i64) -> Result<bool, LeaderboardsError> {
        Ok(self.0.execute("DELETE FROM entries WHERE id = ?1", [id])? > 0)
    }

    pub(crate) fn replay(&self, id: i64) -> Result<Option<ReplayBytes>, LeaderboardsError> {
        let sql = "SELECT replay FROM entries WHERE id = ?1";
        Ok(self.0.query_row(sql, [id], |row| row.get(0)).optional()?.map(ReplayBytes))
    }

    /// Stores `post`, and gives the place of its name. A game that is there under another name is
    /// not stored, and has no place.
    pub(crate) fn enter(&self, post: &Post) -> Result<Option<u32>, LeaderboardsError> {
        let Post { ranking, name, fingerprint, posted_at, replay } = post;
        let leaderboard = &ranking.leaderboard;
        let value = i64::try_from(ranking.value).unwrap_or(i64::MAX);
        let merit = if ranking.least_wins { -value } else { value };

        let transaction = self.0.unchecked_transaction()?;
        transaction.execute(
            "INSERT OR IGNORE INTO entries
             (leaderboard, name, value, merit, posted_at, fingerprint, replay)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            params![leaderboard, name, value, merit, *posted_at as i64, fingerprint, replay.0],
        )?;
        let sql = "SELECT name FROM entries WHERE leaderboard = ?1 AND fingerprint = ?2";
        let owner: String =
            transaction.query_row(sql, [leaderboard, fingerprint], |it| it.get(0))?;
        if owner != *name {
            return Ok(None);
        }
        let sql = format!(
            "SELECT place FROM (
                 SELECT name, row_number() OVER (ORDER BY merit DESC, id) AS place
                 FROM ({BY_NAME}) WHERE nth = 1
             ) WHERE name = ?2"
        );
        let place = transaction.query_row(&sql, [leaderboard, name], |row| row.get(0))?;
        let sql = format!(
            "DELETE FROM entries WHERE id IN (
                 SELECT id FROM ({BY_NAME}) ORDER BY nth, merit DESC, id LIMIT -1 OFFSET ?2
             )"
        );
        transaction.execute(&sql, params![leaderboard, KEPT])?;
        transaction.commit()?;
        Ok(Some(place))
    }
}

fn entry(row: &Row) -> rusqlite::Result<Entry> {
    Ok(Entry {
        id: row.get("id")?,
        name: row.get("name")?,
        value: row.get::<_, i64>("value")?.unsigned_abs(),
        posted_at: row.get::<_, i64>("posted_at")?.unsigned_abs(),
    })
}
