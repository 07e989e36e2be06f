//! Turns a plan into boards, and the note that their replay will carry.

use linefall_bot::{Pilot, Strength};
use linefall_engine::matches::Format;
use linefall_engine::replay::{Moment, Note, Player, ReplayError, Seat, Timeline};
use linefall_engine::{Buttons, Game, Kind, Match, Setup};

use crate::outbox::Outbox;
use crate::plan::{DAY, Opponent, Plan, Start};
use crate::settings::ROUNDS;
use crate::state::State;

/// The strength at which the bot shows a ruleset off: strong, but slow enough to follow.
const DEMO_STRENGTH: Strength = Strength::Expert;
/// The strength whose hands play the moves of a program: about a piece a second.
const PROGRAM_PACE: Strength = Strength::Skilled;

/// The note of a new game of `plan`.
pub fn note(plan: &Plan, state: &State, outbox: &mut Outbox) -> Note {
    let seat = |player| Seat { name: String::new(), player };
    let bot = |strength: Strength| seat(Player::Bot(strength.name().to_lowercase()));
    let own = seat(Player::Person(state.history.profile().id));
    let seats = match &plan.opponent {
        Opponent::Nobody | Opponent::Ghost(_) => vec![own],
        Opponent::Bot(strength) => vec![own, bot(*strength)],
        // The built-in bot stands in, under its own name.
        Opponent::Program(name) if state.program.as_ref() != Some(name) => {
            vec![own, bot(PROGRAM_PACE)]
        }
        Opponent::Program(name) => {
            vec![own, Seat { name: name.clone(), player: Player::Bot(Player::PROGRAM.into()) }]
        }
        Opponent::Friend => vec![own, seat(Player::Guest)],
        Opponent::Demo => vec![bot(DEMO_STRENGTH)],
    };
    let is_uneven = plan.opponent_level(&state.settings) != plan.level(&state.settings);
    Note {
        played_at: state.calendar(),
        id: outbox.new_id(),
        mode: plan.mode.id.as_str().into(),
        options: plan.note_options(),
        assisted: plan.is_assisted() || is_uneven,
        seats,
    }
}

/// The boards of a new game of `plan`, whose note is `note`.
pub fn boards(
    plan: &Plan,
    note: &Note,
    state: &State,
    outbox: &mut Outbox,
) -> Result<Match, ReplayError> {
    if let Start::After(replay) = &plan.start {
        return Match::from_replay(replay);
    }
    let setup = setup(plan, note, state, outbox)?;
    let mut boards = Vec::new();
    for seat in &note.seats {
        let mut setup = setup.clone();
        if !boards.is_empty() {
            setup.level = plan.opponent_level(&state.settings);
        }
        if let Some(strength) = strength_of(&seat.player) {
            setup.handling = Pilot::new(strength, 0).handling();
        }
        boards.push(Timeline::new(&plan.rules, &setup)?);
    }
    if !plan.is_versus() {
        return Ok(Match::new(Format::SOLO, boards));
    }
    let first_to = plan.options.first_to.unwrap_or(state.settings.number(ROUNDS) as u8).max(1);
    // A link can name any score, but a round is played only while nobody has won.
    let wins = plan.options.wins.iter().map(|&wins| wins.min(first_to - 1)).collect();
    let format = Format { contest: plan.mode.contest(), ..Format::versus(first_to) };
    Ok(Match::new(format, boards).with_wins(wins))
}

/// The strength at which the built-in bot stands in for `player`, unless that is a person.
pub fn strength_of(player: &Player) -> Option<Strength> {
    match player {
        Player::Bot(name) if name == Player::PROGRAM => Some(PROGRAM_PACE),
        Player::Bot(name) => Some(crate::plan::strength_named(name).unwrap_or(Strength::Full)),
        Player::Owner | Player::Person(_) | Player::Guest => None,
    }
}

fn setup(
    plan: &Plan,
    note: &Note,
    state: &State,
    outbox: &mut Outbox,
) -> Result<Setup, ReplayError> {
    let mut setup = match (&plan.opponent, &plan.start) {
        (Opponent::Ghost(ghost), _) => same_pieces(&ghost.tracks[0].verify()?),
        (_, Start::Position(position)) => Setup { seed: outbox.new_seed(), ..(**position).clone() },
        _ => {
            let daily = plan.mode.daily.then_some(note.played_at / DAY);
            let chosen_seed = daily.or(plan.options.seed);
            let is_shared = chosen_seed.is_some() || plan.is_versus();
            Setup {
                seed: chosen_seed.unwrap_or_else(|| outbox.new_seed()),
                piece_set: is_shared && plan.rules.deals_by_timing(),
                lines: plan.lines(&state.settings),
                goal: plan.goal(&state.settings),
                level: plan.level(&state.settings),
                ..Setup::default()
            }
        }
    };
    setup.capped_score = false;
    setup.in_turns = false;
    setup.held = Buttons::NONE;
    setup.handling = state.settings.handling();
    Ok(setup)
}

/// A setup that deals the pieces which `ghost` had.
fn same_pieces(ghost: &Timeline) -> Setup {
    let rules = ghost.game().rules();
    let mut setup = ghost.recording().setup.clone();
    // The ghost's timing picked its pieces, so they are listed. A piece set goes on from there.
    if rules.deals_by_timing() && !setup.piece_set {
        setup.queue = pieces_seen(ghost).iter().map(|&kind| rules.piece(kind).letter()).collect();
        setup.piece_set = true;
        // Type B's garbage follows the first two draws, each of which may have stepped the
        // generator once more. Listed pieces do not step it, but each higher seed does.
        let start = ghost.seek(Moment::default());
        for _ in 0..2 {
            if Game::new(rules, &setup).is_ok_and(|game| game.board() != start.board()) {
                setup.seed = setup.seed.wrapping_add(1);
            }
        }
    }
    setup
}

/// Every piece that the player of `board` placed or saw coming, in order.
fn pieces_seen(board: &Timeline) -> Vec<Kind> {
    let game = board.game();
    let mut kinds: Vec<Kind> = board.placed().iter().map(|it| it.lock.piece.kind()).collect();
    // The piece that was falling, or that topped out, was dealt but never placed.
    for kind in game.rules().kinds() {
        let placed = kinds.iter().filter(|&&other| other == kind).count();
        if game.stats().dealt(kind) as usize > placed {
            kinds.push(kind);
        }
    }
    kinds.extend(game.previews());
    kinds
}
