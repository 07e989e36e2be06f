//! The landscape on the page: behind every screen, and on the cards of modes.

use linefall_app::view::{Art, Theme};
use yew::prelude::*;

use super::scenery::{self, Land, Scene};

/// The journey has this many steps, and a new picture fades in at each.
const STEPS: f32 = 20.0;

/// An address that holds the SVG picture itself.
pub fn address(svg: &str) -> AttrValue {
    format!("data:image/svg+xml,{}", js_sys::encode_uri_component(svg)).into()
}

#[derive(Properties, PartialEq)]
pub struct LandscapeProps {
    pub journey: Option<f32>,
    /// The theme that is showing. It chooses the scene for menus.
    pub theme: Theme,
}

/// The scene that is fading in, and the one under it.
#[derive(Default)]
struct Crossfade {
    over: Option<Scene>,
    under: Option<Scene>,
}

#[component]
pub fn Landscape(LandscapeProps { journey, theme }: &LandscapeProps) -> Html {
    let scene = match (journey, theme) {
        (Some(journey), _) => Scene::along(f64::from((journey * STEPS).round() / STEPS)),
        (None, Theme::Light) => Scene { land: Land::Falls, time: 0.2 },
        (None, Theme::Ember) => Scene { land: Land::Canyon, time: 0.68 },
        (None, Theme::Dark | Theme::Auto) => Scene::along(0.0),
    };
    let crossfade = use_mut_ref(Crossfade::default);
    let mut crossfade = crossfade.borrow_mut();
    if crossfade.over != Some(scene) {
        crossfade.under = crossfade.over.replace(scene);
    }
    html! {
        <div class="landscape" data-menu={journey.is_none().then_some("")}>
            for scene in crossfade.under.into_iter().chain(crossfade.over) {
                <ScenePicture key={format!("{scene:?}")} {scene} />
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct SceneProps {
    scene: Scene,
}

#[component]
fn ScenePicture(SceneProps { scene }: &SceneProps) -> Html {
    html! { <img alt="" src={address(&scene.svg())} /> }
}

#[derive(Properties, PartialEq)]
pub struct ArtworkProps {
    pub art: Art,
}

/// A mode's picture. It may be cropped to any shape.
#[component]
pub fn Artwork(ArtworkProps { art }: &ArtworkProps) -> Html {
    html! { <img class="artwork" alt="" src={address(&scenery::artwork(*art))} /> }
}
