//! Vectors and rotations.

use maquette_model::glam::DVec3;
use maquette_model::{Property, Value};
use maquette_pack::NodeType;

use crate::pins::*;

pub fn nodes() -> Vec<NodeType> {
    let degrees = |name| number(name).unit("°");
    vec![
        node("make_vector", "Make vector", "vector-three", "A vector from three numbers.")
            .input(number("x"))
            .input(number("y"))
            .input(number("z"))
            .gives(vector("result"), |run| Ok(DVec3::from(["x", "y", "z"].map(|axis| run.number(axis))))),
        node("split_vector", "Split vector", "arrows-split", "A vector's three numbers.")
            .input(vector("vector"))
            .output(number("x"))
            .output(number("y"))
            .output(number("z"))
            .run(|run, _| {
                let numbers = run.vector("vector").to_array();
                ["x", "y", "z"].into_iter().zip(numbers).for_each(|(axis, number)| run.output(axis, number));
                Ok(())
            }),
        binary(node("add_vectors", "Add vectors", "plus", "A plus B."), vector("result"), |a, b| a + b),
        binary(
            node("subtract_vectors", "Subtract vectors", "minus", "The way from B to A."),
            vector("result"),
            |a, b| a - b,
        ),
        node("scale_vector", "Scale vector", "arrows-out-simple", "A vector times a number.")
            .input(vector("vector"))
            .input(Property::number("by", 1.0))
            .gives(vector("result"), |run| Ok(run.vector("vector") * run.number("by"))),
        node("length", "Length", "ruler", "How long a vector is.")
            .input(vector("vector"))
            .gives(number("result"), |run| Ok(run.vector("vector").length())),
        node("direction", "Direction", "compass", "The vector at a length of 1, or zero if it is zero.")
            .input(vector("vector"))
            .gives(vector("result"), |run| Ok(run.vector("vector").normalize_or_zero())),
        binary(
            node("distance", "Distance", "line-segment", "How far apart two points are."),
            number("result"),
            DVec3::distance,
        ),
        binary(node("dot", "Dot product", "dot-outline", "How far two vectors agree."), number("result"), DVec3::dot),
        binary(
            node("cross", "Cross product", "x", "The vector at right angles to both."),
            vector("result"),
            DVec3::cross,
        ),
        node("make_rotation", "Make rotation", "arrow-clockwise", "A turn about Y, then its own X, then its own Z.")
            .input(degrees("yaw").help("About Y"))
            .input(degrees("pitch").help("About its own X"))
            .input(degrees("roll").help("About its own Z"))
            .gives(Property::rotation("result"), |run| {
                Ok(turn(DVec3::Y, run.number("yaw"))
                    * turn(DVec3::X, run.number("pitch"))
                    * turn(DVec3::Z, run.number("roll")))
            }),
        node("rotate_vector", "Rotate vector", "arrows-clockwise", "A vector, turned.")
            .input(vector("vector"))
            .input(Property::rotation("by"))
            .gives(vector("result"), |run| Ok(run.rotation("by").normalize() * run.vector("vector"))),
    ]
}

fn binary<T: Into<Value> + 'static>(node: NodeType, result: Property, work: fn(DVec3, DVec3) -> T) -> NodeType {
    node.input(vector("a")).input(vector("b")).gives(result, move |run| Ok(work(run.vector("a"), run.vector("b"))))
}
