//! The bag, and the pieces that have come out of it.

use linefall_engine::{Button, Cell, Game, Goal, Input, Kind, Log, Setup};

use super::{Demo, Key, KeyButton, small};
use crate::guide::live::Step;
use crate::view::Diagram;

pub struct Bag {
    game: Game,
    /// Those dealt from this bag, in order.
    dealt: Vec<Kind>,
    /// Whether the reader must work out what is left.
    is_closed: bool,
    pub guess: Option<char>,
}

impl Bag {
    pub fn open() -> Self {
        let setup = Setup { goal: Goal::Zen, seed: 3, ..Setup::default() };
        let game = Game::new(&small("modern", 10, 20), &setup).expect("zen suits the rules");
        let dealt = game.piece().map(|piece| piece.kind()).into_iter().collect();
        Self { game, dealt, is_closed: false, guess: None }
    }

    /// A bag with one piece left, which cannot be seen.
    pub fn nearly_empty() -> Self {
        let mut bag = Self { is_closed: true, ..Self::open() };
        for _ in 0..5 {
            bag.deal();
        }
        bag
    }

    pub fn next_letter(&self) -> char {
        self.game.rules().piece(self.game.upcoming(1)[0]).letter()
    }

    fn step(&self, in_bag: &[Kind], says: impl Into<String>) -> Step {
        let rules = self.game.rules();
        let mut diagram = Diagram::blank(rules, Cell { x: -1, y: 0 }, Cell { x: 19, y: 13 });
        let shown = if self.is_closed { &[] } else { in_bag };
        let heading = if self.is_closed { "In the bag: ?" } else { "In the bag" };
        for (top, heading, kinds) in [(13, heading, shown), (6, "Dealt", &self.dealt)] {
            diagram = diagram.label(Cell { x: 0, y: top }, heading);
            for (place, &kind) in (0..).zip(kinds) {
                let piece = rules.spawn(kind);
                let right = 5 * (place % 4) - piece.origin().x;
                let up = top - 2 - 3 * (place / 4) - piece.bottom();
                diagram = diagram.piece(rules, piece.moved((right, up)));
            }
        }
        Step::new(diagram, says).values(format!("bag.len() = {}", in_bag.len()))
    }

    /// Drops the falling piece, so that the engine deals another.
    fn deal(&mut self) -> Vec<Step> {
        let mut in_bag: Vec<Kind> = self.game.bag().collect();
        let mut steps = Vec::new();
        if in_bag.is_empty() {
            steps.push(self.step(&in_bag, "The bag is empty.").at("take_from_bag", "is_empty()"));
            self.dealt.clear();
            in_bag.extend(self.game.rules().kinds());
            steps.push(self.step(&in_bag, "Put in one of each.").at("take_from_bag", ".extend("));
        }
        let kind = self.game.upcoming(1)[0];
        for input in [Input::Press(Button::HardDrop), Input::Release(Button::HardDrop)] {
            self.game.apply(self.game.now(), input, &mut Log::new());
        }
        let place = in_bag.iter().take_while(|&&other| other != kind).count();
        let says = format!("Roll a number below {}. It is {place}.", in_bag.len());
        steps.push(self.step(&in_bag, says).at("take_from_bag", "let place"));

        self.dealt.push(kind);
        let in_bag: Vec<Kind> = self.game.bag().collect();
        let says = format!("The {} comes out.", self.game.rules().piece(kind).letter());
        steps.push(self.step(&in_bag, says).at("take_from_bag", ".remove(place)"));
        steps
    }
}

impl Demo for Bag {
    fn buttons(&self) -> Vec<KeyButton> {
        if self.is_closed {
            KeyButton::all(&['I', 'J', 'L', 'O', 'S', 'T', 'Z'].map(Key::Guess))
        } else {
            KeyButton::all(&[Key::Deal])
        }
    }

    fn opening(&self) -> Step {
        let rules = self.game.rules();
        let letters: Vec<String> =
            self.dealt.iter().map(|&kind| rules.piece(kind).letter().into()).collect();
        let in_bag: Vec<Kind> = self.game.bag().collect();
        self.step(&in_bag, format!("Dealt so far: {}.", letters.join(", ")))
    }

    fn press(&mut self, key: Key) -> Vec<Step> {
        let Key::Guess(letter) = key else { return self.deal() };
        self.guess = Some(letter);
        self.is_closed = letter != self.next_letter();
        let step = self.opening();
        self.is_closed = true;
        vec![step]
    }
}
