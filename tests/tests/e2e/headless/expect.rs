//! Assertions on messages and numbers.

use serde_json::Value as Json;

#[track_caller]
pub fn mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

pub fn is_near(found: &Json, wanted: &Json, tolerance: f64) -> bool {
    match (found, wanted) {
        (Json::Array(found), Json::Array(wanted)) => {
            found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| is_near(a, b, tolerance))
        }
        (Json::Object(_), Json::Object(wanted)) => wanted.iter().all(|(key, b)| is_near(&found[key], b, tolerance)),
        (Json::Number(a), Json::Number(b)) => (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() <= tolerance,
        _ => found == wanted,
    }
}

#[track_caller]
pub fn near(found: &Json, wanted: Json) {
    assert!(is_near(found, &wanted, 1e-6), "{found} is not {wanted}");
}
