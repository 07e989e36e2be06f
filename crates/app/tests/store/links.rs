//! Replays as links.

use base64::Engine;
use linefall_app::link::{self, LinkError};
use linefall_engine::limits;
use linefall_engine::replay::ReplayError;

use super::*;

#[test]
fn a_link_is_read_however_it_was_pasted() {
    let code = link::encode(&game(1, 5));
    assert!(code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)));
    let (head, tail) = code.split_at(70);
    for text in [
        code.clone(),
        format!("\u{feff} {head}\r\n  {tail}==\n"),
        format!("https://example.org/?r=other#/watch?r={code}"),
        format!("Beat this: <https://example.org/#/race?speed=2&r={head}\n{tail}&x=1>."),
        format!("(https://example.org/#/race?r={code})"),
    ] {
        assert_eq!(link::decode(&text), Ok(game(1, 5)), "{text}");
    }
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let code = link::encode(&game(1, 5));
    for length in 5..code.len() {
        assert_eq!(
            link::decode(&format!("#/watch?r={}", &code[..length])),
            Err(LinkError::Damaged)
        );
    }
    for text in ["", "https://example.org/#/play?rules=nes", "v115@vhAAgH", "é"] {
        assert_eq!(link::decode(text), Err(LinkError::NotALink));
    }
}

#[test]
fn links_past_the_limits_are_refused() {
    assert_eq!(link::decode(&"A".repeat(link::LIMIT + 1)), Err(LinkError::TooLong));

    let bomb = miniz_oxide::deflate::compress_to_vec(&vec![0; limits::REPLAY_BYTES + 1], 1);
    let track = Some([&bomb[..]; 4]);
    let body = postcard::to_allocvec(&(0_u64, "", false, ["", ""], track, None::<u8>)).unwrap();
    let mut bytes = [b"LNFL\x01", &body[..]].concat();
    bytes.extend(linefall_engine::replay::checksum(0, &bytes).to_le_bytes());
    let code = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bytes);
    assert_eq!(link::decode(&code), Err(LinkError::Replay(ReplayError::TooLarge)));
}
