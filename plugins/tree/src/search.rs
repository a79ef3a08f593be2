//! Finding objects by name or type.

use maquette_sdk::prelude::*;

use crate::outline::Row;

/// Each object's name and type in lower case, in tree order. It is kept so that a keystroke asks the editor nothing.
#[derive(Default)]
pub struct Index {
    /// Each object, where its name ends in `names`, and its place in `types`.
    entries: Vec<(Id, usize, usize)>,
    names: String,
    /// Each type's id, and the text that finds it.
    types: Vec<(Text, String)>,
}

impl Index {
    pub fn read(editor: Editor<'_>) -> Self {
        let mut index = Self::default();
        for object in editor.descendants(None).into_iter().map(|id| editor.object(id)) {
            if let Some(info) = object.info() {
                index.add(object.id(), &object.name(), &info.type_id, &info.type_label);
            }
        }
        index
    }

    fn add(&mut self, id: Id, name: &str, type_id: &Text, label: &str) {
        let kind = self.types.iter().rposition(|(known, _)| known == type_id).unwrap_or_else(|| {
            self.types.push((type_id.clone(), format!("{label}\n{type_id}").to_lowercase()));
            self.types.len() - 1
        });
        let start = self.names.len();
        if name.is_ascii() {
            self.names.push_str(name);
            self.names[start..].make_ascii_lowercase();
        } else {
            self.names.push_str(&name.to_lowercase());
        }
        self.entries.push((id, self.names.len(), kind));
    }

    /// The objects that match every word of `query`.
    pub fn find(&self, query: &str) -> Vec<Row> {
        let query = query.to_lowercase();
        let words_beyond = |text: &str| query.split_whitespace().filter(|word| !text.contains(word)).collect();
        let wanted: Vec<Vec<&str>> = self.types.iter().map(|(_, text)| words_beyond(text)).collect();
        let mut start = 0;
        let found = self.entries.iter().filter(|&&(_, end, kind)| {
            let name = &self.names[std::mem::replace(&mut start, end)..end];
            wanted[kind].iter().all(|word| name.contains(word))
        });
        found.map(|&(id, ..)| Row { id, depth: 0 }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_must_match_in_any_case_and_order() {
        let mut index = Index::default();
        for (serial, (name, label)) in (0..).zip([("Öl Lamp", "Light"), ("Lamp post", "Mesh"), ("Sun", "Light")]) {
            index.add(Id::derived(b"", serial), name, &label.into(), label);
        }
        let found = |query| index.find(query).iter().map(|row| row.id.serial()).collect::<Vec<_>>();
        assert_eq!([found("LAMP"), found(" light öL "), found("moon")], [vec![0, 1], vec![0], vec![]]);
    }
}
