//! Says where and why a JSON file cannot be read.

use maquette_sdk::Error;

/// The keys of Tiled's and LDtk's lists of layers, and of a layer's name in each.
const LAYERS: [(&str, &str); 2] = [("layers", "name"), ("layerInstances", "__identifier")];

/// An error of parsing `file`, with its place first.
pub fn json_fault(file: &str, error: &serde_json::Error) -> Error {
    let (line, column, whole) = (error.line(), error.column(), error.to_string());
    let cause = if error.is_eof() {
        let within = layer_at_end(file).map(|layer| format!("in {layer}: ")).unwrap_or_default();
        format!("{within}the file is cut short")
    } else {
        whole.rsplit_once(" at line ").map_or(&*whole, |cut| cut.0).into()
    };
    Error::new(format!("line {line}, column {column}: {cause}"))
}

/// A list or an object that has not been closed.
#[derive(Default)]
struct Open<'a> {
    /// Of the member that is being read.
    key: &'a str,
    commas: usize,
    /// If it is a layer: its place in its list from 1, and the key of its name.
    layer: Option<(usize, &'static str)>,
    name: Option<&'a str>,
}

/// The innermost layer that is open where sound JSON stops. Tiled writes a layer's name after its cells, so it may
/// have only a number.
fn layer_at_end(file: &str) -> Option<String> {
    let (mut open, mut rest) = (Vec::<Open<'_>>::new(), file);
    while let Some(at) = rest.find(['"', ',', '{', '[', ']', '}']) {
        let mark = rest.as_bytes()[at];
        rest = &rest[at + 1..];
        match (mark, &mut open[..]) {
            (b'"', [.., inner]) => {
                let Some((text, after)) = string(rest) else { break };
                if after.trim_start().starts_with(':') {
                    inner.key = text;
                } else if inner.layer.is_some_and(|(_, key)| key == inner.key) {
                    inner.name = Some(text);
                }
                rest = after;
            }
            (b',', [.., inner]) => inner.commas += 1,
            (b'{', [.., holder, list]) => {
                let known = LAYERS.iter().find(|(key, _)| *key == holder.key);
                let layer = known.map(|(_, name)| (list.commas + 1, *name));
                open.push(Open { layer, ..Open::default() });
            }
            (b'{' | b'[', _) => open.push(Open::default()),
            _ => _ = open.pop(),
        }
    }
    let (layer, place) = open.iter().rev().find_map(|one| Some((one, one.layer?.0)))?;
    Some(layer.name.map_or_else(|| format!("layer {place}, before its name"), |name| format!("layer \"{name}\"")))
}

/// What comes before the quote that closes a string, and what comes after.
fn string(rest: &str) -> Option<(&str, &str)> {
    let mut escaped = false;
    let end = rest.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })?;
    Some((&rest[..end], &rest[end + 1..]))
}
