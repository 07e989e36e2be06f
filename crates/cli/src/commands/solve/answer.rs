//! The answer for one queue, in words and as JSON.

use anyhow::Result;
use linefall_bot::solver::{Move, Puzzle, Verdict};
use linefall_engine::family::continuous::Spin;
use linefall_engine::{Field, Kind, Rules};
use serde_json::json;

use super::count;
use super::job::OUT_OF_TIME;
use super::lines::misfit;

pub struct Answer<'a> {
    pub rules: &'a Rules,
    pub puzzle: Puzzle,
    pub verdict: Verdict,
}

impl Answer<'_> {
    fn letter(&self, kind: Kind) -> char {
        self.rules.piece(kind).letter()
    }

    fn queue(&self) -> String {
        self.puzzle.queue.iter().map(|&kind| self.letter(kind)).collect()
    }

    pub fn json(&self) -> serde_json::Value {
        let (solved, moves) = match &self.verdict {
            Verdict::Solved(moves) => (Some(true), moves.as_slice()),
            Verdict::Unsolved => (Some(false), [].as_slice()),
            Verdict::Unknown => (None, [].as_slice()),
        };
        let placements = moves.iter().map(|&Move { hold, placement }| {
            json!({
                "piece": self.letter(placement.piece.kind()),
                "hold": hold,
                "rotation": placement.piece.rotation(),
                "cells": placement.piece.cells().map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
                "spin": placement.spin,
            })
        });
        let mut json = json!({
            "queue": self.queue(),
            "lines": self.puzzle.lines,
            "solved": solved,
            "placements": placements.collect::<Vec<_>>(),
        });
        if solved.is_none() {
            json["unknown"] = true.into();
        }
        json
    }

    /// The queue, and the order in which a solution plays its pieces.
    pub fn line(&self) -> String {
        match &self.verdict {
            Verdict::Solved(moves) => {
                let order = moves.iter().map(|step| self.letter(step.placement.piece.kind()));
                format!("{} solved {}", self.queue(), order.collect::<String>())
            }
            Verdict::Unsolved => format!("{} unsolved", self.queue()),
            Verdict::Unknown => format!("{} unknown", self.queue()),
        }
    }

    /// The moves, or why there are none.
    pub fn text(&self) -> Result<String> {
        let Puzzle { lines, .. } = self.puzzle;
        match &self.verdict {
            Verdict::Solved(moves) => self.pictures(moves),
            Verdict::Unsolved => {
                let cause = misfit(&self.puzzle, 0);
                let cause = cause.as_deref().unwrap_or("every way to play these pieces fails");
                Ok(format!("No perfect clear of {}: {cause}.", count(lines, "line")))
            }
            Verdict::Unknown => Ok(format!(
                "Whether there is a perfect clear of {} is unknown: {OUT_OF_TIME}.",
                count(lines, "line")
            )),
        }
    }

    /// Each move, with the board as it locks.
    fn pictures(&self, moves: &[Move]) -> Result<String> {
        let mut text = format!("A perfect clear of {}.", count(self.puzzle.lines, "line"));
        let mut board = self.puzzle.board;
        for (number, &Move { hold, placement }) in (1..).zip(moves) {
            board.clear();
            let mut field = Field::parse(self.rules, &board.picture(self.puzzle.lines))?;
            field.place(placement.piece, self.rules);
            board = *field.board();
            let hold = if hold { "hold, then " } else { "" };
            let spin = if placement.spin == Spin::None { "" } else { " spin" };
            let letter = self.letter(placement.piece.kind());
            let picture = field.picture(self.rules).join("\n");
            text += &format!("\n\n{number}. {hold}{letter}{spin}\n{picture}");
        }
        Ok(text)
    }
}
