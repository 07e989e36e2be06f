//! Tells the stylesheets of the player's choices, on the page's root element.

use gloo_utils::{document, document_element};
use linefall_app::view::{Style, Theme};

/// Applies `style`, whose theme is no longer [`Theme::Auto`].
pub fn apply(style: Style) {
    let root = document_element();
    _ = root.set_attribute("data-theme", name(style.theme));
    _ = root.class_list().toggle_with_force("still", style.reduced_motion);
    _ = root.class_list().toggle_with_force("left-handed", style.left_handed);
    _ = root.class_list().toggle_with_force("touch", style.touch);
    if let Ok(Some(meta)) = document().query_selector("meta[name=theme-color]") {
        _ = meta.set_attribute("content", bar_colour(style.theme));
    }
}

fn name(theme: Theme) -> &'static str {
    match theme {
        Theme::Auto | Theme::Dark => "dark",
        Theme::Light => "light",
        Theme::Ember => "ember",
    }
}

/// The colour of the browser's own bars.
fn bar_colour(theme: Theme) -> &'static str {
    match theme {
        Theme::Auto | Theme::Dark => "#0e1026",
        Theme::Light => "#cfe6f7",
        Theme::Ember => "#1d1010",
    }
}
