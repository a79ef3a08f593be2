//! Which tile shows when.

use super::*;

/// Over tiles 2 to 5, which go round the end of the sheet's first row.
fn with_strand(playback: Playback) -> Tileset {
    let strand =
        Strand { first: tile(2, 0).tile(), last: tile(1, 1).tile(), playback, milliseconds: 100, ..Strand::default() };
    Tileset { strands: vec![strand], ..sheet() }
}

fn steps(tileset: &Tileset, start: u32, count: u32) -> Vec<u32> {
    let start = tileset.tile_of_index(start).unwrap();
    (0..count).map(|step| tileset.index_of(tileset.shown(start, f64::from(step) * 0.1)).unwrap()).collect()
}

#[test]
fn strands_run_each_way_and_a_later_tile_stays_ahead() {
    for (playback, from_first, from_second) in [
        (Playback::Forward, [2, 3, 4, 5, 2, 3, 4, 5], [3, 4, 5, 2, 3, 4, 5, 2]),
        (Playback::Backward, [2, 5, 4, 3, 2, 5, 4, 3], [3, 2, 5, 4, 3, 2, 5, 4]),
        (Playback::PingPong, [2, 3, 4, 5, 4, 3, 2, 3], [3, 4, 5, 4, 3, 2, 3, 4]),
    ] {
        let tileset = with_strand(playback);
        assert_eq!((steps(&tileset, 2, 8), steps(&tileset, 3, 8)), (from_first.into(), from_second.into()));
        assert_eq!((steps(&tileset, 1, 3), steps(&tileset, 6, 3)), (vec![1; 3], vec![6; 3]));
    }
}

#[test]
fn a_random_strand_visits_its_own_tiles_and_differs_for_each_start() {
    let tileset = with_strand(Playback::Random);
    let (a, b) = (steps(&tileset, 2, 60), steps(&tileset, 3, 60));
    assert_eq!(std::collections::BTreeSet::from_iter(a.clone()), [2, 3, 4, 5].into());
    assert!(a[0] == 2 && a[1..] != b[1..]);
}

#[test]
fn frames_last_their_own_times_and_may_lead_in_or_stop() {
    let with_frames = |frames: [(u32, u32); 3], loop_from| {
        let frames = frames.map(|(column, milliseconds)| Frame { tile: TileId(column), milliseconds }).into();
        Tileset { tiles: [(TileId(0), Tile { frames, loop_from, ..Tile::default() })].into(), ..sheet() }
    };
    let timed = [(1, 100), (2, 200), (3, 100)];
    assert_eq!(steps(&with_frames(timed, 0), 0, 8), [1, 2, 2, 3, 1, 2, 2, 3]);
    assert_eq!(steps(&with_frames(timed, 1), 0, 8), [1, 2, 2, 3, 2, 2, 3, 2]);
    assert_eq!(steps(&with_frames([(1, 100), (2, 100), (3, 0)], 0), 0, 5), [1, 2, 3, 3, 3]);
    assert_eq!(with_frames(timed, 0).shown_until(TileId(0), 0.55), (TileId(2), Some(0.7)));
}

#[test]
fn render_shows_cells_and_sprites_at_the_time_asked_for_even_once_the_sheet_is_wider() {
    let sprite = Object { position: [8.0, 4.0].into(), shape: Shape::Tile(tile(0, 1)), ..Object::default() };
    let sprites =
        Layer::new("Sprites", Content::Objects(ObjectLayer { objects: vec![sprite], ..ObjectLayer::default() }));
    let layers = vec![layer("Water", &[([0, 0], tile(2, 0)), ([1, 0], tile(3, 0))]), sprites];
    let sandbox = sandbox_with(&Map { tilesets: vec![with_strand(Playback::Forward)], ..map([3, 1], layers) });
    write_sheet(&sandbox, 7, 2);
    let picture = render(&sandbox, "map.mq.json", [12, 4], 0.25);
    let shown = [0, 4, 8].map(|x| picture.get_pixel(x, 0).0);
    assert_eq!(shown, [texel(0, 1, 0, 0), texel(1, 1, 0, 0), texel(2, 0, 0, 0)]);
}

#[test]
fn render_shows_a_time_that_lies_between_two_ticks_of_play() {
    let layers = vec![layer("Water", &[([0, 0], tile(2, 0))])];
    let sandbox = sandbox_with(&Map { tilesets: vec![with_strand(Playback::Forward)], ..map([1, 1], layers) });
    let shown = [0.099, 0.1].map(|time| render(&sandbox, "map.mq.json", [4, 4], time).get_pixel(0, 0).0);
    assert_eq!(shown, [texel(2, 0, 0, 0), texel(3, 0, 0, 0)]);
}
