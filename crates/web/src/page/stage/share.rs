//! A result as a picture to share.

use gloo_utils::document;
use js_sys::Promise;
use linefall_app::view::{Medal, Picture, ResultPicture};
use linefall_engine::Rgb;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlImageElement};

use super::colour::{GOLD, WHITE};
use super::geometry::{Area, point};
use super::landscape::address;
use super::paint::{self, Canvas};
use super::scenery::{self, Scene};

/// The picture is square, as chats and feeds crop that least.
const SIDE: f64 = 1200.0;
const BOARD: Area = Area::new(70.0, 190.0, 470.0, 940.0);
const PLATE: Area = Area::new(580.0, 560.0, 550.0, 570.0);
/// Where the words stand on the plate.
const TEXT: Area = Area::new(620.0, 560.0, 470.0, 570.0);
const NIGHT: Rgb = Rgb::new(0x0A0B1C);
const PALE: Rgb = Rgb::new(0xC4C8E8);
const NO_CANVAS: &str = "the browser could not make the picture";

/// Draws `result`, and gives it as a PNG file.
pub async fn result_picture(result: &ResultPicture) -> Result<Blob, JsValue> {
    let landscape = HtmlImageElement::new()?;
    landscape.set_src(&address(&Scene::along(result.journey.into()).svg()));
    JsFuture::from(landscape.decode()).await?;
    JsFuture::from(document().fonts().load("40px Linefall")).await?;

    let canvas = Canvas::new(SIDE, SIDE).ok_or(NO_CANVAS)?;
    // The landscape is wider than the picture, which keeps the side with the sun.
    let width = SIDE * scenery::WIDTH / scenery::HEIGHT;
    let left = SIDE - width;
    canvas
        .pen
        .draw_image_with_html_image_element_and_dw_and_dh(&landscape, left, 0.0, width, SIDE)?;
    draw_board(&canvas, &result.board).ok_or(NO_CANVAS)?;
    write_words(&canvas, result)?;

    let encoded = Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.element.to_blob(&resolve) {
            _ = reject.call1(&JsValue::NULL, &error);
        }
    });
    JsFuture::from(encoded).await?.dyn_into().map_err(|_| NO_CANVAS.into())
}

fn draw_board(canvas: &Canvas, board: &Picture) -> Option<()> {
    let drawn = Canvas::new(1.0, 1.0)?;
    paint::picture(&drawn, board);
    let width = f64::from(drawn.element.width());
    let height = f64::from(drawn.element.height());
    let scale = (BOARD.width / width).min(BOARD.height / height);
    let centre = point(BOARD.centre().x, BOARD.bottom() - height * scale / 2.0);
    let area = Area::around(centre, width * scale, height * scale);

    canvas.colour(WHITE, 0.5);
    canvas.rounded(area.inset(-10.0), 18.0);
    canvas.colour(NIGHT, 1.0);
    canvas.rounded(area.inset(-7.0), 15.0);
    canvas.stamp(&drawn, area);
    Some(())
}

fn write_words(canvas: &Canvas, result: &ResultPicture) -> Result<(), JsValue> {
    let pen = &canvas.pen;
    let style = |font: &str, colour: Rgb| {
        pen.set_font(font);
        canvas.colour(colour, 1.0);
    };
    let write = |text: &str, down: f64| {
        pen.fill_text_with_max_width(text, TEXT.left, TEXT.top + down, TEXT.width)
    };

    style("92px Linefall", WHITE);
    pen.fill_text("Linefall", BOARD.left - 8.0, 132.0)?;
    canvas.colour(NIGHT, 0.86);
    canvas.rounded(Area { height: PLATE.height + 10.0, ..PLATE }, 24.0);

    style("600 30px system-ui, sans-serif", PALE);
    write(&result.title, 66.0)?;
    style("700 46px system-ui, sans-serif", GOLD);
    write(&result.heading, 128.0)?;
    style("104px Linefall", WHITE);
    write(&result.headline.amount.to_string(), 250.0)?;
    style("600 30px system-ui, sans-serif", PALE);
    write(result.headline.stat.label(), 298.0)?;

    for (place, figure) in result.figures.iter().enumerate() {
        let down = 380.0 + 54.0 * place as f64;
        pen.set_text_align("left");
        style("500 30px system-ui, sans-serif", PALE);
        write(figure.stat.label(), down)?;
        pen.set_text_align("right");
        style("38px Linefall", WHITE);
        pen.fill_text(&figure.amount.to_string(), TEXT.right(), TEXT.top + down)?;
    }

    if let Some(medal) = result.medal {
        let badge = Area::around(point(PLATE.right() - 130.0, PLATE.top), 200.0, 60.0);
        canvas.colour(medal_colour(medal), 1.0);
        canvas.rounded(badge, 30.0);
        pen.set_text_align("center");
        style("32px Linefall", NIGHT);
        pen.fill_text(medal.name(), badge.centre().x, badge.bottom() - 18.0)?;
    }
    Ok(())
}

fn medal_colour(medal: Medal) -> Rgb {
    match medal {
        Medal::Bronze => Rgb::new(0xE09A62),
        Medal::Silver => Rgb::new(0xD4DAEA),
        Medal::Gold => GOLD,
    }
}
