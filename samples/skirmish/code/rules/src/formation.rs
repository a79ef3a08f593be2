//! Where each of a group stands when it is sent somewhere.

use glam::DVec2;

/// The room between neighbours.
const ELBOW_ROOM: f64 = 0.5;

/// One of a group.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// Where it is now.
    pub position: DVec2,
    /// Its size.
    pub radius: f64,
    /// Whether it fights from a distance, and so belongs at the back.
    pub is_ranged: bool,
}

/// Each member's place in a block about `centre`, as near square as can be, which faces the way that they come.
/// They keep their order from front to back and side to side, so that few have to cross.
pub fn places(members: &[Member], centre: DVec2) -> Vec<DVec2> {
    let count = members.len().max(1);
    let middle = members.iter().map(|member| member.position).sum::<DVec2>() / count as f64;
    let forward = (centre - middle).normalize_or(DVec2::NEG_Y);
    let (side, columns) = (forward.perp(), (count as f64).sqrt().ceil() as usize);
    let ahead = |at: usize, way: DVec2| members[at].position.dot(way);
    let width = |at: usize| members[at].radius * 2.0 + ELBOW_ROOM;

    let mut order: Vec<_> = (0..members.len()).collect();
    order.sort_by(|&a, &b| {
        members[a].is_ranged.cmp(&members[b].is_ranged).then(ahead(b, forward).total_cmp(&ahead(a, forward)))
    });
    let (mut places, mut depth) = (vec![centre; members.len()], 0.0);
    for row in order.chunks_mut(columns) {
        row.sort_by(|&a, &b| ahead(a, side).total_cmp(&ahead(b, side)));
        let deep = row.iter().map(|&at| width(at)).fold(0.0, f64::max);
        let mut across = -row.iter().map(|&at| width(at)).sum::<f64>() / 2.0;
        for &at in &*row {
            places[at] += side * (across + width(at) / 2.0) - forward * (depth + deep / 2.0);
            across += width(at);
        }
        depth += deep;
    }
    places.into_iter().map(|place| place + forward * depth / 2.0).collect()
}
