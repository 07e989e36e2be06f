//! Steering one piece of a past game to a place of the player's choosing, with no gravity.

use linefall_bot::Choice;
use linefall_bot::moves::Placement;
use linefall_engine::family::continuous::Spin;
use linefall_engine::task::Objective;
use linefall_engine::{Button, Game, Piece, Time, Turn};

use crate::draw::{self, Painter, hints};
use crate::host::Stroke;
use crate::outbox::Outbox;
use crate::play::{TaskBoard, one_piece};
use crate::sound::Sound;
use crate::state::State;
use crate::view::{Role, Stage};

pub enum Steered {
    /// The modern rules can do without gravity, and keep the player's own handling.
    Modern(Box<TaskBoard>),
    /// The others cannot, so the piece is moved a step at a time.
    ByHand(Box<Hand>),
}

pub struct Hand {
    game: Game,
    piece: Piece,
    is_placed: bool,
}

impl Steered {
    pub fn new(position: &Game, state: &State) -> Option<Self> {
        if position.rules().continuous().is_none() {
            let hand = Hand { game: position.clone(), piece: position.piece()?, is_placed: false };
            return Some(Self::ByHand(Box::new(hand)));
        }
        // Any place will do, as the coach judges it afterwards.
        let task = one_piece(position, Objective::Place(Vec::new()))?;
        let board = TaskBoard::new(position.rules(), task, Vec::new(), state).ok()?;
        Some(Self::Modern(Box::new(board)))
    }

    /// Where the piece was put, once it is down.
    pub fn placed(&self) -> Option<Choice> {
        match self {
            Self::Modern(board) => board.played().first().copied(),
            Self::ByHand(hand) if hand.is_placed => {
                Some(Choice::new(false, Placement { piece: hand.piece, spin: Spin::None }))
            }
            Self::ByHand(_) => None,
        }
    }

    pub fn steer(&mut self, button: Button, stroke: Stroke, state: &State, outbox: &mut Outbox) {
        match self {
            Self::Modern(board) => _ = board.steer(button, stroke, state, outbox),
            Self::ByHand(hand) if stroke != Stroke::Up => hand.press(button, outbox),
            Self::ByHand(_) => {}
        }
    }

    pub fn advance(&mut self, state: &State, outbox: &mut Outbox) {
        if let Self::Modern(board) = self {
            board.advance(state, outbox);
        }
    }

    pub fn next_wake(&self) -> Option<Time> {
        match self {
            Self::Modern(board) => board.next_wake(),
            Self::ByHand(_) => None,
        }
    }

    pub fn instructions(&self) -> &'static str {
        match self {
            Self::Modern(_) => "Put the piece where you think it goes. Nothing falls by itself.",
            Self::ByHand(_) => "Steer the piece. Down lowers it, and down again places it.",
        }
    }

    pub fn stage(&self, state: &State) -> Stage {
        let hand = match self {
            Self::Modern(board) => return board.stage(state),
            Self::ByHand(hand) => hand,
        };
        let painter = Painter::of(&hand.game, &state.settings);
        let mut seat = draw::seat(&hand.game, state);
        seat.dealt.clear();
        seat.field.fall = 0.0;
        seat.field.piece = painter.piece(hand.piece, Role::Block);
        seat.field.guides = painter.piece(hand.game.board().dropped(hand.piece), Role::Ghost);
        Stage { seats: vec![seat], ..hints::steering_stage(hand.game.rules(), &[], state) }
    }
}

impl Hand {
    fn press(&mut self, button: Button, outbox: &mut Outbox) {
        let board = self.game.board();
        let landed = board.dropped(self.piece);
        let rotated = |turn| Some(self.game.rules().turn(self.piece, turn, board)?.piece);
        let moved = match button {
            Button::Left => Some(self.piece.moved((-1, 0))),
            Button::Right => Some(self.piece.moved((1, 0))),
            Button::Clockwise => rotated(Turn::Clockwise),
            Button::CounterClockwise => rotated(Turn::CounterClockwise),
            Button::SoftDrop | Button::HardDrop => {
                self.is_placed = button == Button::HardDrop || landed == self.piece;
                Some(landed)
            }
            _ => None,
        };
        if let Some(moved) = moved
            && board.fits(moved)
        {
            self.piece = moved;
            outbox.sound(if self.is_placed { Sound::Drop } else { Sound::Move });
        }
    }
}
