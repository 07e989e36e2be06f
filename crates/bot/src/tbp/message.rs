//! The protocol's messages, and its way of naming a placement.

use linefall_engine::family::continuous::Spin;
use linefall_engine::{Game, Kind, Rules, Tile, limits};
use serde::{Deserialize, Serialize};

use crate::Sight;
use crate::moves::Placement;

/// What a front end says.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    /// Asks whether the bot can play.
    Rules {
        /// How pieces are dealt.
        #[serde(default)]
        randomizer: serde_json::Value,
    },
    /// Sets the position.
    Start(Start),
    /// Asks for moves, at once.
    Suggest,
    /// A move was made.
    Play {
        /// The move.
        r#move: Move,
    },
    /// One more piece has come into sight.
    NewPiece {
        /// Its kind.
        piece: Letter,
    },
    /// Drops the position.
    Stop,
    /// Asks the bot to exit.
    Quit,
    /// Any other message, which is to be skipped.
    #[serde(other)]
    Unknown,
}

/// What a bot says.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    /// Its first message.
    Info(Info),
    /// It can play these rules.
    Ready,
    /// It cannot.
    Error {
        /// Why not.
        #[serde(default)]
        reason: String,
    },
    /// Its answer to [`ToBot::Suggest`].
    Suggestion {
        /// Best first.
        moves: Vec<Move>,
        /// Whatever it likes to tell of its search.
        #[serde(default)]
        move_info: serde_json::Value,
    },
    /// Any other message, which is to be skipped.
    #[serde(other)]
    Unknown,
}

/// Who a bot is.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Info {
    /// Its name.
    pub name: String,
    /// Its version.
    pub version: String,
    /// Who wrote it.
    pub author: String,
    /// The extensions of the protocol that it uses.
    pub features: Vec<String>,
}

/// A position.
#[derive(Debug, Serialize, Deserialize)]
pub struct Start {
    /// The held piece.
    pub hold: Option<Letter>,
    /// The falling piece, then the previews.
    pub queue: Vec<Letter>,
    /// How many pieces in a row have cleared lines.
    pub combo: u32,
    /// Whether the last clear was a difficult one.
    pub back_to_back: bool,
    /// Rows from the floor up. Any string is a block.
    pub board: Vec<[Option<String>; 10]>,
    /// What may come after the queue.
    #[serde(default)]
    pub randomizer: Option<Randomizer>,
}

/// How pieces are dealt.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    /// In bags of one of each kind.
    SevenBag {
        /// What is left after the last of the queue; all seven at the end of a bag.
        bag_state: Vec<Letter>,
    },
    /// In any other way.
    #[serde(other)]
    Unknown,
}

impl Start {
    /// What the player of `game` sees, if a piece is falling. Blocks have their pieces' letters.
    pub fn of(game: &Game) -> Option<Self> {
        let rules = game.rules();
        let mut start = Self::seen(rules, &Sight::of(game)?);
        for (y, row) in start.board.iter_mut().enumerate() {
            for (cell, &tile) in row.iter_mut().zip(game.field().row(y)) {
                if let Tile::Piece(kind) = tile {
                    *cell = Some(rules.piece(kind).letter().into());
                }
            }
        }
        Some(start)
    }

    /// The position of `sight`. Every block is garbage.
    pub fn seen(rules: &Rules, sight: &Sight) -> Self {
        let letter = |&kind: &Kind| Letter::of(rules, kind);
        let row = |y| {
            let bits = sight.rows.get(y).copied().unwrap_or(0);
            std::array::from_fn(|x| (bits >> x & 1 == 1).then(|| "G".into()))
        };
        let mut bag_state: Vec<Letter> = sight.bag.iter().map(letter).collect();
        if bag_state.is_empty() {
            bag_state = Letter::ALL.into();
        }
        Self {
            hold: sight.hold.as_ref().map(letter),
            queue: [&sight.piece.kind].into_iter().chain(&sight.previews).map(letter).collect(),
            combo: sight.chain.combo.into(),
            back_to_back: sight.chain.difficult > 0,
            board: (0..limits::ROWS).map(row).collect(),
            randomizer: Some(Randomizer::SevenBag { bag_state }),
        }
    }
}

/// One of the seven usual pieces. The protocol is spoken only under rules that have just those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is its piece's letter")]
pub enum Letter {
    I,
    O,
    T,
    L,
    J,
    S,
    Z,
}

impl Letter {
    const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::L, Self::J, Self::S, Self::Z];

    /// The letter of `kind`. Panics if it is not a usual piece.
    pub fn of(rules: &Rules, kind: Kind) -> Self {
        let found = Self::ALL.into_iter().find(|letter| letter.kind(rules) == kind);
        found.expect("the protocol is spoken only with the usual pieces")
    }

    /// Its kind under `rules`. Panics if they have no such piece.
    pub fn kind(self, rules: &Rules) -> Kind {
        let kind = rules.kind(b"IOTLJSZ"[self as usize].into());
        kind.expect("the protocol is spoken only with the usual pieces")
    }

    /// The piece's centre cell, from the top left of its grid, in each orientation.
    fn centre(self, orientation: Orientation) -> (i8, i8) {
        let north_east_south_west = match self {
            Self::I => [(1, -1), (2, -1), (2, -2), (1, -2)],
            Self::O => [(0, -1), (0, 0), (1, 0), (1, -1)],
            _ => [(1, -1); 4],
        };
        north_east_south_west[orientation as usize]
    }
}

/// Which way a piece faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Orientation {
    /// As it enters.
    North,
    /// After a clockwise rotation.
    East,
    /// After two.
    South,
    /// After three.
    West,
}

/// Where a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// Its kind.
    pub r#type: Letter,
    /// Which way it faces.
    pub orientation: Orientation,
    /// The column of its centre cell, from 0 at the left.
    pub x: i32,
    /// The row of its centre cell, from 0 at the floor.
    pub y: i32,
}

/// A placement. Hold is used if it names a piece other than the falling one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// Where the piece locks.
    pub location: Location,
    /// The spin that it claims.
    #[serde(default)]
    pub spin: Spin,
}

impl Move {
    /// The move that names a placement.
    pub fn of(rules: &Rules, Placement { piece, spin }: Placement) -> Self {
        use Orientation::*;
        let letter = Letter::of(rules, piece.kind());
        let orientation = [North, East, South, West][usize::from(piece.rotation())];
        let (right, up) = letter.centre(orientation);
        let x = (piece.origin().x + right).into();
        let y = (piece.origin().y + up).into();
        Self { location: Location { r#type: letter, orientation, x, y }, spin }
    }

    /// The placement that it names, unless its centre is off the board.
    pub fn placement(self, rules: &Rules) -> Option<Placement> {
        let Location { r#type: letter, orientation, x, y } = self.location;
        if !(0..rules.columns() as i32).contains(&x) || !(0..limits::ROWS as i32).contains(&y) {
            return None;
        }
        let piece = rules.rotated(rules.spawn(letter.kind(rules)), orientation as u8);
        let origin = piece.origin();
        let (right, up) = letter.centre(orientation);
        let piece = piece.moved((x as i8 - right - origin.x, y as i8 - up - origin.y));
        Some(Placement { piece, spin: self.spin })
    }
}

#[test]
fn every_spelling_names_the_cells_that_the_protocol_gives() {
    use Orientation::*;
    let rules = Rules::builtin("modern").unwrap();
    let north = [
        [(-1, 0), (0, 0), (1, 0), (2, 0)],
        [(0, 0), (1, 0), (0, 1), (1, 1)],
        [(-1, 0), (0, 0), (1, 0), (0, 1)],
        [(-1, 0), (0, 0), (1, 0), (1, 1)],
        [(-1, 0), (0, 0), (1, 0), (-1, 1)],
        [(-1, 0), (0, 0), (0, 1), (1, 1)],
        [(-1, 1), (0, 1), (0, 0), (1, 0)],
    ];
    for (letter, mut cells) in Letter::ALL.into_iter().zip(north) {
        for orientation in [North, East, South, West] {
            let location = Location { r#type: letter, orientation, x: 4, y: 7 };
            let placement = Move { location, spin: Spin::None }.placement(&rules).unwrap();
            let mut found: Vec<_> =
                placement.piece.cells().map(|at| (at.x - 4, at.y - 7)).collect();
            found.sort();
            cells.sort();
            assert_eq!(found, cells, "{location:?}");
            assert_eq!(Move::of(&rules, placement).placement(&rules), Some(placement));
            cells = cells.map(|(x, y)| (y, -x));
        }
    }
}
