//! Faces, their corners and their triangles.

use std::fmt::Write;

use super::*;

/// Checks that one face with this outline becomes n - 2 triangles that cover it once and wind as it does.
fn assert_covered(outline: &[DVec3]) {
    let mut text: String = outline.iter().map(|p| format!("v {} {} {}\n", p.x, p.y, p.z)).collect();
    write!(text, "f {}", (1..=outline.len()).map(|index| format!("{index} ")).collect::<String>()).unwrap();
    let triangles = whole(&loaded(text).0);
    assert_eq!(triangles.len(), outline.len() - 2);
    let area: DVec3 = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| a.cross(*b)).sum();
    let parts: Vec<f64> = triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a).dot(area.normalize())).collect();
    assert!(parts.iter().all(|&part| part > -1e-6), "{outline:?}");
    assert!((parts.iter().sum::<f64>() / area.length() - 1.0).abs() < 1e-5, "{outline:?}");
}

#[test]
fn awkward_faces_are_covered_from_any_corner_in_any_plane_and_either_way_round() {
    let dart = vec![[0, 0], [4, 2], [0, 4], [1, 2]];
    let straight_runs = vec![[0, 0], [1, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2], [0, 1]];
    let repeats = vec![[0, 0], [4, 0], [4, 4], [2, 1], [2, 1], [0, 4], [0, 0]];
    let keyhole = vec![[0, 0], [6, 0], [6, 6], [0, 6], [0, 0], [2, 2], [2, 4], [4, 4], [4, 2], [2, 2]];
    for mut shape in [dart, straight_runs, repeats, keyhole] {
        for _ in 0..shape.len() {
            shape.rotate_left(1);
            for (u, v) in [(DVec3::X, DVec3::Y), (DVec3::Y, DVec3::X), (DVec3::Z, DVec3::X), (DVec3::Z, DVec3::Y)] {
                assert_covered(&shape.iter().map(|&[x, y]| u * f64::from(x) + v * f64::from(y)).collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn random_stars_and_skylines_are_covered() {
    let mut dice = Dice(3);
    for count in 4..120 {
        let ray = |at| DVec3::X.rotate_z(f64::from(at) / f64::from(count) * std::f64::consts::TAU);
        assert_covered(&(0..count).map(|at| ray(at) * (1 + dice.below(20)) as f64).collect::<Vec<_>>());
        let mut skyline = vec![DVec3::X * f64::from(count), DVec3::ZERO];
        for x in (0..count).map(f64::from) {
            let height = (1 + dice.below(3)) as f64;
            skyline.extend([DVec3::new(x, height, 0.0), DVec3::new(x + 1.0, height, 0.0)]);
        }
        assert_covered(&skyline);
    }
}

#[test]
fn a_tangled_or_flat_face_still_gives_two_triangles_fewer_than_its_corners() {
    for face in ["1 3 2 4 1 2", "1 1 1 1 1 1", "1 2 1 2 1 2"] {
        assert_eq!(whole(&loaded(format!("{SQUARE}f {face}")).0).len(), 4);
    }
}

#[test]
fn negative_indices_count_back_from_the_face_and_positive_ones_may_look_ahead() {
    let expected = [[DVec3::ZERO, DVec3::X, DVec3::Y]];
    assert_eq!(whole(&loaded(format!("{SQUARE}f -4 -3 -1\nv 9 9 9")).0), expected);
    assert_eq!(whole(&loaded(format!("f 1 2 4\n{SQUARE}")).0), expected);
}

#[test]
fn faces_with_and_without_normals_and_uvs_mix_and_v_is_flipped() {
    let (model, _) = loaded(format!("{SQUARE}vt 0.5 0.25\nvn 0 2 0\nf 1/1/1 2/1/1 3/1/1\nf 1//1 3//1 4//1\nf 1 2 4"));
    let [given, flat] = &model.meshes[..] else { panic!("{model:?}") };
    assert_eq!(given.normals, [[0.0, 1.0, 0.0]; 6]);
    assert_eq!((given.uvs[0], given.uvs[5]), ([0.5, 0.75], [0.0, 1.0]));
    assert!(flat.normals.is_empty() && flat.uvs.is_empty());
}

#[test]
fn a_smoothing_group_shares_normals_only_within_itself() {
    let normals =
        |second| loaded(format!("{SQUARE}v 0 0 1\ns 1\nf 1 2 4\ns {second}\nf 1 5 2")).0.meshes.remove(0).normals;
    let [x, y, z] = normals(1)[0];
    assert!(x == 0.0 && y == z && y > 0.7);
    assert_eq!(normals(2), [[[0.0, 0.0, 1.0]; 3], [[0.0, 1.0, 0.0]; 3]].concat());
}

#[test]
fn vertex_colours_are_srgb_as_fractions_or_bytes() {
    for colour in ["1 0.2 0", "255 51 0"] {
        let colours = loaded(format!("v 0 0 0\nv 1 0 0 {colour}\nv 0 1 0 1\nf 1 2 3")).0.meshes.remove(0).colours;
        assert_eq!((colours[0], colours[1][0], colours[2]), ([1.0; 4], 1.0, [1.0; 4]));
        assert!((colours[1][1] - 0.0331).abs() < 1e-4);
    }
}
