//! The exercise at the end of each chapter: a live board, a check, and one answer.

use linefall_bot::classic::{best_landing, judge};
use linefall_engine::{Button, Cell, Piece};

use super::Key::{
    self, Column, Down, Hold, Land, Left, NextPiece, Pixels, Right, Rotate, RotateBack, Up,
};
use super::bag::Bag;
use super::bench::Gliding;
use super::bot::WEIGHTS;
use super::by_hand::{ByHand, Subject};
use super::frames::Frames;
use super::layers::{Layer, Layers};
use super::replay::LostKey;
use super::rows::RowNumber;
use super::{Demo, KeyButton, small, spawn};
use crate::guide::live::Step;
use crate::guide::live::Verdict::{self, Failed, Open, Solved};

struct Exercise<D> {
    demo: D,
    check: fn(&D) -> Verdict,
    answer: &'static [Key],
}

impl<D: Demo> Demo for Exercise<D> {
    fn buttons(&self) -> Vec<KeyButton> {
        self.demo.buttons()
    }

    fn opening(&self) -> Step {
        self.demo.opening()
    }

    fn press(&mut self, key: Key) -> Vec<Step> {
        self.demo.press(key)
    }

    fn can_drag(&self) -> bool {
        self.demo.can_drag()
    }

    fn verdict(&self) -> Verdict {
        (self.check)(&self.demo)
    }

    fn answer(&self) -> &'static [Key] {
        self.answer
    }
}

pub fn named(name: &str) -> Option<Box<dyn Demo>> {
    Some(match name {
        "row-number" => Box::new(row_number()),
        "place-piece" => Box::new(place_piece()),
        "wander" => Box::new(wander()),
        "tuck" => Box::new(tuck()),
        "floor-refuses" => Box::new(floor_refuses()),
        "split-clear" => Box::new(split_clear()),
        "bench-clear" => Box::new(bench_clear()),
        "exact-gap" => Box::new(exact_gap()),
        "early-landing" => Box::new(early_landing()),
        "three-columns" => Box::new(three_columns()),
        "layer-order" => Box::new(layer_order()),
        "fifth-kick" => Box::new(fifth_kick()),
        "last-in-bag" => Box::new(last_in_bag()),
        "lost-key" => Box::new(lost_key()),
        "best-place" => Box::new(best_place()),
        _ => return None,
    })
}

fn solved_if(is_solved: bool, lesson: &'static str) -> Verdict {
    if is_solved { Solved(lesson) } else { Open }
}

fn row_number() -> Exercise<RowNumber> {
    Exercise {
        demo: RowNumber::new(),
        check: |row| {
            solved_if(row.number() == 37, "1 + 4 + 32 is 37. A full row of six would be 63.")
        },
        answer: &[Column(0), Column(2), Column(5)],
    }
}

fn place_piece() -> Exercise<ByHand> {
    let keys = &[Left, Right, Down, Up, Rotate];
    Exercise {
        demo: ByHand::new(small("flash", 6, 7), &[], 'J', Subject::Blocker, keys)
            .starting_at(0, -1, 6),
        check: |board| {
            solved_if(
                board.piece == board.posed(2, 1, 4),
                "Its cells are (2, 2), (3, 2), (4, 2) and (4, 1).",
            )
        },
        answer: &[Right, Right, Down, Down, Rotate, Rotate],
    }
}

fn wander() -> Exercise<ByHand> {
    let keys = &[Left, Right, Rotate];
    Exercise {
        demo: ByHand::new(small("flash", 6, 5), &[], 'I', Subject::Blocker, keys)
            .aiming_at(0, -1, 4),
        check: |board| {
            if board.left_presses > 1 {
                return Failed("That was a second Left. Rotating can move the I too.".into());
            }
            solved_if(board.is_on_target(), "Picture 2 stands one column to the left of picture 0.")
        },
        answer: &[Rotate, Rotate, Left],
    }
}

fn tuck() -> Exercise<ByHand> {
    let rows = ["###...", "......", "......"];
    let keys = &[Left, Right, Down];
    Exercise {
        demo: ByHand::new(small("flash", 6, 6), &rows, 'O', Subject::Blocker, keys)
            .aiming_at(0, -1, 2),
        check: |board| {
            solved_if(
                board.is_on_target(),
                "Players call that a tuck. It needed no code of its own.",
            )
        },
        answer: &[Right, Down, Down, Down, Left, Left, Left],
    }
}

fn floor_refuses() -> Exercise<ByHand> {
    Exercise {
        demo: ByHand::new(
            small("flash", 6, 6),
            &[],
            'I',
            Subject::Blocker,
            &[Left, Right, Down, Rotate],
        ),
        check: |board| {
            let is_floor = board.refused_by.is_some_and(|cell| cell.y < 0);
            solved_if(is_floor, "The upright picture reaches one row lower, which is in the floor.")
        },
        answer: &[Rotate, Down, Down, Down, Rotate],
    }
}

fn split_clear() -> Exercise<ByHand> {
    let rows = ["####..", "#.###.", "#####."];
    Exercise {
        demo: ByHand::new(
            small("flash", 6, 7),
            &rows,
            'L',
            Subject::Blocker,
            &[Left, Right, Rotate, Land],
        ),
        check: |board| match &board.landed {
            None => Open,
            Some(landed) if landed.rows.iter().eq([0, 2]) => {
                Solved("Rows 0 and 2 are full. Row 1 will drop by one, and anything above by two.")
            }
            Some(_) => Failed("That leaves a gap in row 0 or row 2.".into()),
        },
        answer: &[Rotate, Right, Right, Land],
    }
}

fn bench_clear() -> Exercise<Gliding> {
    Exercise {
        demo: Gliding::new(&["#...##", "##.###"], "O", &[NextPiece, Rotate, Left, Right, Down]),
        check: |board| match (board.has_stuck, board.bench.lines()) {
            (false, _) => Open,
            (true, 2) => Solved("It stuck at the first step down that could not move it at all."),
            (true, _) => Failed("It stuck without filling both rows.".into()),
        },
        answer: &[
            NextPiece, NextPiece, Rotate, Rotate, Left, Down, Down, Down, Down, Down, Down, Down,
            Down, Down,
        ],
    }
}

fn exact_gap() -> Exercise<Gliding> {
    let rows = ["##....", "......", "......", "##...."];
    let mut demo = Gliding::fine(&rows, "O", &[Left, Right, Pixels(29), Pixels(1), Pixels(-1)]);
    demo.target = [(0, 2), (1, 2), (0, 1), (1, 1)].map(|(x, y)| Cell { x, y }).into();
    Exercise {
        demo,
        check: |board| {
            let is_in = |piece: Piece| piece.cells().eq(board.target.iter().copied());
            let lesson = "It fits only when pixels_down is 0. In play, 3 pixels a step would give you one chance.";
            solved_if(board.bench.piece().is_some_and(is_in), lesson)
        },
        answer: &[
            Pixels(29),
            Pixels(29),
            Pixels(29),
            Pixels(29),
            Pixels(1),
            Pixels(1),
            Pixels(1),
            Pixels(1),
            Left,
            Left,
        ],
    }
}

fn early_landing() -> Exercise<Frames> {
    let keys = &[Hold(Button::SoftDrop), Key::Frames(1), Key::Frames(5)];
    Exercise {
        demo: Frames::new(6, 7, &[], "OT", keys),
        check: |board| match board.first_landing {
            Some(10) => {
                Solved("Down took it to the floor, but it waited there for gravity's turn.")
            }
            _ if board.frame >= 10 => Failed("On frame 10 it still had room to fall.".into()),
            _ => Open,
        },
        answer: &[Hold(Button::SoftDrop), Key::Frames(5), Key::Frames(5)],
    }
}

fn three_columns() -> Exercise<Frames> {
    const FRAME: Key = Key::Frames(1);
    let mut demo = Frames::new(10, 6, &[], "O", &[Hold(Button::Right), FRAME]).showing_repeat();
    demo.target = Some(spawn(demo.game.rules(), 'O').moved((3, -3)));
    Exercise {
        demo,
        check: |board| {
            let columns = board.game.piece().map_or(0, |piece| piece.origin().x - 3);
            if board.game.stats().keys > 1 {
                Failed("That was a second press. Keep the key down for longer instead.".into())
            } else if columns > 3 {
                Failed("That was four columns. Let go one frame sooner.".into())
            } else {
                solved_if(
                    columns == 3 && board.right_count() == 0,
                    "It moved on frames 1, 4 and 5 of the press.",
                )
            }
        },
        answer: &[
            Hold(Button::Right),
            FRAME,
            FRAME,
            FRAME,
            FRAME,
            FRAME,
            Hold(Button::Right),
            FRAME,
        ],
    }
}

fn layer_order() -> Exercise<Layers> {
    Exercise {
        demo: Layers::new(),
        check: |layers| {
            let place = |layer| layers.painted.iter().position(|&other| other == layer);
            if layers.painted.len() < 4 {
                Open
            } else if place(Layer::Background) != Some(0) {
                Failed("The background has covered what was painted before it.".into())
            } else if place(Layer::Bars) < place(Layer::Board) {
                Failed("The board's blocks have covered the bar.".into())
            } else {
                Solved("The background goes first, and the bars go after the board.")
            }
        },
        answer: &[
            Key::Paint(Layer::Background),
            Key::Paint(Layer::Board),
            Key::Paint(Layer::Piece),
            Key::Paint(Layer::Bars),
        ],
    }
}

fn fifth_kick() -> Exercise<ByHand> {
    let rows = ["##....", "#.....", "#.####", "#..###", "#.####"];
    let keys = &[Left, Right, Down, Up, Rotate, RotateBack];
    Exercise {
        demo: ByHand::new(small("modern", 6, 8), &rows, 'T', Subject::Kicks, keys)
            .aiming_at(1, 0, 2),
        check: |board| {
            solved_if(
                board.is_on_target(),
                "Four kicks failed, and (-1, -2) fitted. That is a T-spin triple.",
            )
        },
        answer: &[Right, Down, Down, Down, Left, Rotate],
    }
}

fn last_in_bag() -> Exercise<Bag> {
    Exercise {
        demo: Bag::nearly_empty(),
        check: |bag| match bag.guess {
            None => Open,
            Some(guess) if guess == bag.next_letter() => {
                Solved("The seventh piece of a bag is never a surprise.")
            }
            Some(guess) => Failed(format!("The {guess} has already come out of this bag.")),
        },
        answer: &[Key::Guess('J')],
    }
}

fn lost_key() -> Exercise<LostKey> {
    Exercise {
        demo: LostKey::new(),
        check: |replay| match replay.agrees() {
            None => Open,
            Some(true) => Solved("The same keys gave the same board, and the same checksum."),
            Some(false) => Failed(
                "The keys were Left, Land, yours, Right, Right, Land, and the T missed the marks."
                    .into(),
            ),
        },
        answer: &[RotateBack],
    }
}

fn best_place() -> Exercise<ByHand> {
    let rows = ["#.....", "#..#..", "##.##."];
    Exercise {
        demo: ByHand::new(
            small("modern", 6, 8),
            &rows,
            'S',
            Subject::Kicks,
            &[Left, Right, Rotate, Land],
        ),
        check: |board| {
            let Some(landed) = &board.landed else { return Open };
            let rules = &board.rules;
            let worth = |piece| judge(rules, landed.on.board(), piece, &WEIGHTS).worth();
            let best =
                best_landing(rules, landed.on.board(), spawn(rules, 'S'), &WEIGHTS).map(worth);
            match best {
                Some(best) if worth(landed.piece) < best => Failed(format!(
                    "That is worth {}, and the best place is worth {best}.",
                    worth(landed.piece)
                )),
                _ => Solved("It is low, and it leaves no hole."),
            }
        },
        answer: &[Rotate, Left, Land],
    }
}
