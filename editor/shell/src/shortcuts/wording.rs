//! The names of keys in hints. All of them are written for a PC, the editor's and plugins' alike, and shown for this machine.

use std::borrow::Cow;

/// The words after which "Alt" is a key, and not the start of a name such as "Alt route".
const LEADS_TO_A_KEY: [&str; 5] = ["hold", "press", "with", "and", "or"];

/// A hint as it is shown: on a Mac, with Cmd for Ctrl and Option for Alt.
pub fn worded<'a>(ctx: &egui::Context, hint: &'a str) -> Cow<'a, str> {
    if !(hint.contains("Ctrl") || hint.contains("Alt")) || !ctx.os().is_mac() {
        return hint.into();
    }
    let is_gap = |letter: char| !letter.is_alphanumeric();
    let (mut shown, mut is_led) = (String::new(), false);
    for piece in hint.split_inclusive(is_gap) {
        let (word, gap) = piece.split_at(piece.trim_end_matches(is_gap).len());
        shown += match word {
            "Ctrl" => "Cmd",
            "Alt" if is_led || ["+", ":", ")"].contains(&gap) => "Option",
            other => other,
        };
        shown += gap;
        is_led = gap == "+" || LEADS_TO_A_KEY.iter().any(|lead| word.eq_ignore_ascii_case(lead));
    }
    shown.into()
}
