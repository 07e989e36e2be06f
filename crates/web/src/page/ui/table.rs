//! Tables.

use linefall_app::view::{Row, Table};
use yew::prelude::*;

use super::{controls, tone_class};

/// With more columns than this, the stylesheet folds each row where room is short.
const NARROW_COLUMNS: usize = 3;

pub fn table(table: &Table) -> Html {
    let has_controls = table.rows.iter().any(|row| !row.controls.is_empty());
    let is_wide = table.columns.len() + usize::from(has_controls) > NARROW_COLUMNS;
    html! {
        <div class={classes!("table", is_wide.then_some("wide"), has_controls.then_some("with-controls"))}>
            <table>
                <thead>
                    <tr>
                        for &column in &table.columns {
                            if column.is_empty() {
                                <td />
                            } else {
                                <th scope="col">{column}</th>
                            }
                        }
                        if has_controls {
                            <td />
                        }
                    </tr>
                </thead>
                <tbody>
                    for (place, it) in table.rows.iter().enumerate() {
                        <tr key={place} class={tone_class(it.tone)}>{cells(it, has_controls)}</tr>
                    }
                </tbody>
            </table>
        </div>
    }
}

fn cells(row: &Row, has_controls: bool) -> Html {
    html! {
        <>
            for cell in &row.cells {
                <td>{cell}</td>
            }
            if has_controls {
                <td class="actions">{controls::buttons("compact", &row.controls)}</td>
            }
        </>
    }
}
