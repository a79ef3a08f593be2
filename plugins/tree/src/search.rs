//! Finding objects by name or type.

use maquette_sdk::prelude::*;

use crate::outline::Row;

/// Each object's name and type in lower case, in tree order. It is kept so that a keystroke asks the editor nothing.
pub struct Index(Vec<(Id, String)>);

impl Index {
    pub fn read(editor: Editor<'_>) -> Self {
        Self::new(editor.descendants(None).into_iter().filter_map(|id| {
            let (name, info) = (editor.object(id).name(), editor.object(id).info()?);
            Some((id, [name, info.type_label, info.type_id].join("\n")))
        }))
    }

    fn new(entries: impl Iterator<Item = (Id, String)>) -> Self {
        Self(entries.map(|(id, text)| (id, text.to_lowercase())).collect())
    }

    /// The objects that match every word of `query`.
    pub fn find(&self, query: &str) -> Vec<Row> {
        let query = query.to_lowercase();
        let words: Vec<&str> = query.split_whitespace().collect();
        let found = self.0.iter().filter(|(_, text)| words.iter().all(|word| text.contains(word)));
        found.map(|&(id, _)| Row { id, depth: 0 }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_must_match_in_any_case_and_order() {
        let texts = ["Öl Lamp\nLight", "Lamp post\nMesh", "Sun\nLight"];
        let index = Index::new((0..).zip(texts).map(|(serial, text)| (Id::derived(b"", serial), text.into())));
        let found = |query| index.find(query).iter().map(|row| row.id.serial()).collect::<Vec<_>>();
        assert_eq!([found("LAMP"), found(" light öL "), found("moon")], [vec![0, 1], vec![0], vec![]]);
    }
}
