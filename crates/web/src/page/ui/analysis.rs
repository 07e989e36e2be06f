//! The panel beside the analysis board.

use linefall_app::view::{Analysis, Grade, Graded, PieceBar, Slider};
use yew::prelude::*;

use super::{blocks, controls, entry, tone_class};

pub fn analysis(analysis: &Analysis) -> Html {
    let accuracy = analysis.accuracy.map_or("-".into(), |accuracy| format!("{accuracy}%"));
    html! {
        <div class="analysis">
            {controls::buttons("tabs", &analysis.players)}
            <div class="overview">
                <dl><dt>{"Accuracy"}</dt><dd>{accuracy}</dd></dl>
                <div class="grades">{for analysis.counts.iter().map(graded)}</div>
            </div>
            {graph(&analysis.bars, &analysis.piece)}
            <div class="stepper">
                <h2>{&analysis.piece.text}</h2>
                {controls::buttons("compact", &analysis.steps)}
            </div>
            <div class="grades moves">{for analysis.moves.iter().map(graded)}</div>
            <div class="remarks" aria-live="polite">
                for remark in &analysis.remarks {
                    <p class={tone_class(remark.tone)}>{&remark.text}</p>
                }
            </div>
            {controls::buttons("buttons", &analysis.actions)}
            if let Some(progress) = &analysis.progress {
                {blocks::meter(progress)}
            } else {
                <p class="quiet basis">{&analysis.basis}</p>
            }
        </div>
    }
}

fn graded(Graded { control, grade }: &Graded) -> Html {
    html! {
        <button
            type="button"
            data-grade={grade.name()}
            aria-pressed={control.chosen.map(|chosen| chosen.to_string())}
            onclick={controls::press(&control.action)}
        >
            <b>{&control.label}</b>{" "}<span>{grade.name()}</span>
        </button>
    }
}

/// A bar for each piece, under a slider that cannot be seen but for its thumb.
fn graph(bars: &[PieceBar], piece: &Slider) -> Html {
    let gap = if bars.len() > 100 { 0.0 } else { 0.1 };
    let path = |grade: Grade| {
        let mut path = String::new();
        for (x, bar) in bars.iter().enumerate().filter(|(_, bar)| bar.grade == Some(grade)) {
            // Even a lost position has a bar, for its colour.
            let height = 15.0 + 75.0 * bar.height;
            path += &format!("M{:.1} 90v-{height:.0}h{}V90z", x as f32 + gap, 1.0 - 2.0 * gap);
        }
        html! { <path data-grade={grade.name()} d={path} /> }
    };
    let mut faults = String::new();
    for (x, _) in bars.iter().enumerate().filter(|(_, bar)| bar.has_fault) {
        faults += &format!("M{x}.2 94h.6v6h-.6z");
    }
    let cursor = bars.len() as f32 * (piece.value as f32 + 0.5) / (piece.most + 1) as f32;
    html! {
        <div class="graph">
            <svg viewBox={format!("0 0 {} 100", bars.len().max(1))} preserveAspectRatio="none" aria-hidden="true">
                {for Grade::ALL.map(path)}
                <path class="faults" d={faults} />
                <path class="cursor" d={format!("M{cursor:.2} 0v100")} />
            </svg>
            <input
                type="range"
                aria-label="Piece"
                aria-valuetext={piece.text.clone()}
                min={piece.least.to_string()}
                max={piece.most.to_string()}
                data-step="1"
                value={piece.value.to_string()}
                oninput={entry::slide(piece)}
            />
        </div>
    }
}
