//! The live boards, by the names that the guide's Markdown gives them.

use linefall_engine::Button;

use super::Key::{self, Down, Hold, Land, Left, NextPiece, Pixels, Right, Rotate, RotateBack, Up};
use super::bag::Bag;
use super::bench::Gliding;
use super::bot::Chooser;
use super::by_hand::{ByHand, Subject};
use super::clock::Clock;
use super::frames::Frames;
use super::layers::Layers;
use super::pictures::Pictures;
use super::replay::Recorder;
use super::rows::{FullRows, RemoveRows};
use super::{Demo, small};

pub fn named(name: &str) -> Option<Box<dyn Demo>> {
    let flash = || small("flash", 6, 6);
    Some(match name {
        "border" => {
            let keys = &[Left, Right, Down, Up];
            Box::new(
                ByHand::new(flash(), &["....##"], 'O', Subject::IsFilled, keys)
                    .starting_at(0, 0, 3),
            )
        }
        "gravity" => Box::new(Frames::new(6, 6, &[], "OT", &[Key::Frames(10), Key::Frames(1)])),
        "cells" => Box::new(ByHand::new(
            flash(),
            &[],
            'T',
            Subject::Cells,
            &[NextPiece, Left, Right, Down],
        )),
        "pictures" => Box::new(Pictures::new()),
        "blocker" => {
            let rows = ["#.....", "#....#", "##..##"];
            Box::new(ByHand::new(
                flash(),
                &rows,
                'L',
                Subject::Blocker,
                &[Left, Right, Down, Up, Rotate],
            ))
        }
        "landing" => {
            let keys = &[Left, Right, Rotate, Land];
            Box::new(ByHand::new(small("flash", 6, 8), &[], 'T', Subject::Place, keys))
        }
        "refused" => {
            let keys = &[Rotate, Left, Right];
            Box::new(ByHand::new(flash(), &[], 'I', Subject::Blocker, keys).starting_at(0, 3, 4))
        }
        "overflow" => Box::new(ByHand::new(flash(), &[".SSSS."; 6], 'T', Subject::Place, &[Land])),
        "full-rows" => Box::new(FullRows::new()),
        "remove-rows" => Box::new(RemoveRows::new()),
        "bench" => {
            Box::new(Gliding::new(&["##...#"], "T", &[Left, Right, Down, Up, Rotate, NextPiece]))
        }
        "drag" => {
            let rows = ["#.....", "......", ".....#", "#...##"];
            Box::new(Gliding::fine(&rows, "O", &[Left, Right, Pixels(10), Pixels(-10)]))
        }
        "frame" => {
            let keys = &[
                Hold(Button::Left),
                Hold(Button::Right),
                Hold(Button::Clockwise),
                Hold(Button::SoftDrop),
                Key::Frames(1),
                Key::Frames(5),
            ];
            Box::new(Frames::new(6, 6, &["##..##"], "OT", keys))
        }
        "clock" => Box::new(Clock::new()),
        "repeat" => {
            let keys = &[Hold(Button::Right), Key::Frames(1)];
            Box::new(Frames::new(10, 6, &[], "O", keys).showing_repeat())
        }
        "layers" => Box::new(Layers::new()),
        "kicks" => {
            let keys = &[Rotate, RotateBack, Left, Right, Down];
            Box::new(
                ByHand::new(small("modern", 6, 6), &[], 'T', Subject::Kicks, keys)
                    .starting_at(1, -1, 3),
            )
        }
        "bag" => Box::new(Bag::open()),
        "replay" => Box::new(Recorder::new()),
        "bot" => Box::new(Chooser::new()),
        _ => return None,
    })
}
