//! One player's board, with hold, next and figures.

use std::rc::Rc;

use linefall_app::view::{Dealt, Figure, Rank, Skin, Stage};
use yew::prelude::*;

use super::dom::{pixel_ratio, use_numbers};
use super::figures::Figures;
use super::hints::Keys;
use super::paint::Margins;
use super::pictures::{PictureView, Tray};
use super::well::Well;

#[derive(Properties, PartialEq)]
pub struct SeatProps {
    pub stage: Rc<Stage>,
    pub index: usize,
}

#[component]
pub fn Seat(props: &SeatProps) -> Html {
    let seat = &props.stage.seats[props.index];
    let field = &seat.field;
    let slot = use_node_ref();
    let margins = Margins::of(field);
    let numbers = vec![
        ("--columns", field.columns.into()),
        ("--rows", field.rows.into()),
        ("--cell-shape", f64::from(field.cell_width) / 100.0),
        ("--margin-left", margins.left),
        ("--margin-right", margins.right),
        ("--margin-top", margins.top),
        ("--margin-bottom", margins.bottom),
        ("--pixel-ratio", pixel_ratio()),
    ];
    use_numbers(&slot, numbers);

    let (main, others): (Vec<Figure>, Vec<Figure>) =
        seat.figures.iter().cloned().partition(|figure| figure.rank == Rank::Main);
    let wins = props.stage.score.as_ref().and_then(|score| score.wins.get(props.index).copied());
    html! {
        <div ref={slot} class="slot">
            <div class="seat" data-skin={skin_name(field.skin)} data-out={seat.out.then_some("")}>
                if let Some(name) = &seat.name {
                    <Name name={name.clone()} {wins} />
                }
                <Figures class="main-figure" figures={main} />
                <Well stage={props.stage.clone()} index={props.index} />
                <div class="rail">
                    if let Some(hold) = &seat.hold {
                        <Tray class="hold-tray" title="Hold" pieces={vec![hold.clone()]} />
                    }
                    if !seat.next.is_empty() {
                        <Tray class="next-tray" title="Next" pieces={seat.next.clone()} />
                    }
                    <Figures class="other-figures" figures={others} />
                    if !seat.dealt.is_empty() {
                        <DealtList dealt={seat.dealt.clone()} />
                    }
                </div>
                if !seat.keys.is_empty() {
                    <Keys hints={seat.keys.clone()} />
                }
            </div>
        </div>
    }
}

/// What the stylesheet calls `skin`.
fn skin_name(skin: Skin) -> &'static str {
    match skin {
        Skin::Soft => "soft",
        Skin::Gem => "gem",
        Skin::Joined => "joined",
        Skin::Flat => "flat",
        Skin::Snow => "snow",
        Skin::Bench => "bench",
        Skin::Console => "console",
        Skin::Arcade => "arcade",
    }
}

#[derive(Properties, PartialEq)]
struct NameProps {
    name: String,
    wins: Option<u8>,
}

#[component]
fn Name(NameProps { name, wins }: &NameProps) -> Html {
    html! {
        <p class="seat-name">
            <span>{ name }</span>
            if let Some(wins) = wins {
                <b role="img" aria-label={format!("Rounds won: {wins}")}>{ wins }</b>
            }
        </p>
    }
}

#[derive(Properties, PartialEq)]
struct DealtProps {
    dealt: Vec<Dealt>,
}

#[component]
fn DealtList(DealtProps { dealt }: &DealtProps) -> Html {
    html! {
        <ul class="plate dealt" aria-label="Pieces dealt">
            for Dealt { picture, count } in dealt {
                <li><PictureView picture={picture.clone()} />{ count }</li>
            }
        </ul>
    }
}
