//! What thumbnails are made from, and their cache on disk.

use maquette_host::{Stamp, ThumbnailCache};

use super::game::{Game, MAIN, MOSS, STONE, WALL};

#[test]
fn a_prefabs_thumbnail_is_kept_until_any_file_behind_it_changes() {
    let game = Game::new();
    game.mossy_wall();
    game.save();
    game.write_scene("prefabs/outer.mq.json", &[MAIN]);
    game.host.new_scene().unwrap();
    let mut cache = ThumbnailCache::new(game.host.folders().thumbnails.clone(), 1 << 20);
    for name in ["prefabs/outer.mq.json", MAIN, WALL, MOSS, STONE] {
        game.host.new_scene().unwrap();
        let portrait = game.host.portrait(game.at("prefabs/outer.mq.json").as_str().unwrap()).unwrap().unwrap();
        assert_eq!(portrait.parts.len(), 1);
        cache.put("outer", b"a\npicture", &portrait.sources).unwrap();
        assert_eq!(cache.get("outer").unwrap().0, b"a\npicture");
        game.sandbox.write(name, [game.sandbox.read(name), b"\n".into()].concat());
        assert_eq!(cache.get("outer"), None, "{name}");
    }
}

#[test]
fn looking_at_a_broken_prefab_is_no_problem_of_the_open_scene() {
    let game = Game::new();
    game.write_scene("prefabs/broken.mq.json", &["models/gone.obj"]);
    game.host.console().take();
    game.host.portrait(game.at("prefabs/broken.mq.json").as_str().unwrap()).unwrap().unwrap();
    assert!(game.host.problems().is_empty() && game.host.console().take().is_empty());
}

#[test]
fn the_cache_stays_within_its_limit_and_ignores_damage() {
    let game = Game::new();
    let (folder, wall) = (game.host.folders().thumbnails.clone(), game.sandbox.path(WALL));
    let (mut cache, sources) = (ThumbnailCache::new(folder.clone(), 20_000), [(wall.clone(), Stamp::of(&wall))]);
    let files = || folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    for number in 0..100 {
        cache.put(&number.to_string(), &[7; 1_000], &sources).unwrap();
        assert!(files().map(|file| file.metadata().unwrap().len()).sum::<u64>() <= 20_000);
    }
    assert!(cache.get("99").is_some() && files().count() > 10);
    files().for_each(|file| std::fs::write(file, b"[[\"\n").unwrap());
    assert_eq!(cache.get("99"), None);
}
