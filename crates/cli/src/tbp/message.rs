//! The protocol's messages, and its way of naming a placement.

use linefall_bot::moves::Placement;
use linefall_engine::family::continuous::Spin;
use linefall_engine::{Game, Kind, Piece, Rules, Tile, limits};
use serde::{Deserialize, Serialize};

/// What a front end says.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules {
        #[serde(default)]
        randomizer: serde_json::Value,
    },
    Start(Start),
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: Letter,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

/// What a bot says.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    Info(Info),
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<Move>,
        #[serde(default)]
        move_info: serde_json::Value,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Info {
    pub name: String,
    pub version: String,
    pub author: String,
    pub features: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Start {
    pub hold: Option<Letter>,
    /// The falling piece, then the previews.
    pub queue: Vec<Letter>,
    pub combo: u32,
    pub back_to_back: bool,
    /// Rows from the floor up. Any string is a block.
    pub board: Vec<[Option<String>; 10]>,
    #[serde(default)]
    pub randomizer: Option<Randomizer>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    SevenBag {
        /// What is left after the last of the queue; all seven at the end of a bag.
        bag_state: Vec<Letter>,
    },
    #[serde(other)]
    Unknown,
}

impl Start {
    /// What the player of `game` sees.
    pub fn of(game: &Game) -> Self {
        let rules = game.rules();
        let letter = |kind| Letter::of(rules, kind);
        let cell = |tile: Tile| match tile {
            Tile::Empty => None,
            Tile::Piece(kind) => Some(rules.piece(kind).letter().into()),
            _ => Some("G".into()),
        };
        let row = |y| std::array::from_fn(|x| cell(game.field().row(y)[x]));
        let mut bag_state: Vec<Letter> = game.bag().map(letter).collect();
        if bag_state.is_empty() {
            bag_state = Letter::ALL.into();
        }
        let falling = game.piece().map(Piece::kind);
        Self {
            hold: game.hold().map(letter),
            queue: falling.into_iter().chain(game.previews()).map(letter).collect(),
            combo: game.chain().combo.into(),
            back_to_back: game.chain().difficult > 0,
            board: (0..limits::ROWS).map(row).collect(),
            randomizer: Some(Randomizer::SevenBag { bag_state }),
        }
    }
}

/// One of the seven usual pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    pub fn of(rules: &Rules, kind: Kind) -> Self {
        let found = Self::ALL.into_iter().find(|letter| letter.kind(rules) == kind);
        found.expect("the protocol is spoken only with the usual pieces")
    }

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Orientation {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub r#type: Letter,
    pub orientation: Orientation,
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub location: Location,
    #[serde(default)]
    pub spin: Spin,
}

impl Move {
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
