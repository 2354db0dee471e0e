//! Makes a piece's outline and relief, from its shape and its texture and nothing else.
//!
//! Lengths are in widths of the window, from its centre.

use std::f32::consts::{PI, TAU};

use photofinish_protocol::dr_shark::{
    BOX, Felt, Handle, Joint, Outline, Practice, Relief, Shape, Texture, Words,
};
use rand::prelude::*;

use crate::GameRng;

pub(super) type Point = [f32; 2];

/// Half the side of a piece's square body.
const BODY: f32 = 0.27;
/// Half the span of a joint.
const JOINT: f32 = BODY / 2.0;
/// How far a joint reaches from its side.
const DEPTH: f32 = 0.21;
/// The body lies off centre whether or not it has a tab, so that its place does not show which.
const SET_BACK: f32 = 0.09;
const DRIFT: f32 = 0.02;
/// The most that a height strays from its texture's pattern, where 1 is the whole range.
const WEAR: f32 = 0.04;

/// The same `noise` gives the same piece, so that it does not move between views.
pub fn feel(handle: Handle, Words { shape, texture }: Words, noise: u32) -> Felt {
    let rng = &mut GameRng::seed_from_u64(noise.into());
    let tilt = rng.random_range(-45..=45);
    let degrees = f32::from(tilt) + 90.0 * f32::from(rng.random_range(0..4u8));
    let drift: Point = std::array::from_fn(|_| rng.random_range(-DRIFT..DRIFT));
    let mut points = contour(shape).map(|point| {
        let turned = rotate(point, degrees);
        [0, 1].map(|axis| ((0.5 + turned[axis] + drift[axis]) * 255.0).round() as u8)
    });
    points.rotate_left(rng.random_range(0..Outline::POINTS));
    Felt { handle, outline: Outline(points), tilt, relief: relief(texture, rng), words: None }
}

/// Pieces to learn on, with their answers.
pub fn practice(rng: &mut GameRng) -> Practice {
    let mut shapes = Shape::ALL.to_vec();
    shapes.shuffle(rng);
    let mut textures = Texture::ALL.to_vec();
    textures.extend(Texture::ALL.sample(rng, shapes.len() - textures.len()));
    textures.shuffle(rng);
    let sample = |(shape, texture)| {
        let words = Words { shape, texture };
        Felt { words: Some(words), ..feel(Handle(rng.random()), words, rng.random()) }
    };
    let pieces = shapes.into_iter().zip(textures).map(sample).collect();
    Practice { pieces, designs: BOX.to_vec() }
}

/// Clockwise, on a screen whose y points down.
pub(super) fn rotate([x, y]: Point, degrees: f32) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

/// The shape upright. Its longest edges are halved until it has as many points as any other.
pub(super) fn contour(shape: Shape) -> [Point; Outline::POINTS] {
    let [socket, tab] = shape.sides();
    let left = side(socket, -BODY - SET_BACK).into_iter().rev();
    let mut points: Vec<_> = side(tab, BODY - SET_BACK).into_iter().chain(left).collect();
    while points.len() < Outline::POINTS {
        let ends = |at: usize| (points[at], points[(at + 1) % points.len()]);
        let length = |&at: &usize| (gap_squared(ends(at).0, ends(at).1) * 1e6) as u32;
        let longest = (0..points.len()).max_by_key(length).unwrap_or_default();
        let (from, to) = ends(longest);
        points.insert(longest + 1, [from[0].midpoint(to[0]), from[1].midpoint(to[1])]);
    }
    std::array::from_fn(|at| points[at])
}

pub(super) fn gap_squared(from: Point, to: Point) -> f32 {
    let (across, down) = (to[0] - from[0], to[1] - from[1]);
    across * across + down * down
}

/// From top to bottom. A tab and a socket are one cut: both bulge to the right.
fn side(joint: Option<Joint>, x: f32) -> Vec<Point> {
    const ARC_STEPS: u8 = 10;
    let mut points = vec![[x, -BODY]];
    match joint {
        None => {}
        Some(Joint::Pointed) => points.extend([[x, -JOINT], [x + DEPTH, 0.0], [x, JOINT]]),
        Some(Joint::Round) => {
            let centre = DEPTH - JOINT;
            let neck = (centre / JOINT).acos();
            points.extend((0..=ARC_STEPS).map(|step| {
                let angle = neck + 2.0 * (PI - neck) * f32::from(step) / f32::from(ARC_STEPS);
                [x + centre - JOINT * angle.cos(), -JOINT * angle.sin()]
            }));
        }
    }
    points.push([x, BODY]);
    points
}

/// Every texture has about the same mean height, so that a single touch cannot identify it.
fn relief(texture: Texture, rng: &mut GameRng) -> Relief {
    const SIDE: usize = Relief::SIDE;
    const MEAN: f32 = 0.55;
    let [left, top, ripple, swell] = [(); 4].map(|()| rng.random_range(0..SIDE));
    let wave: [f32; SIDE] = std::array::from_fn(|at| (TAU * at as f32 / SIDE as f32).sin());
    Relief::from_fn(|x, y| {
        let (x, y) = ((x + left) % SIDE, (y + top) % SIDE);
        let pattern = match texture {
            Texture::Smooth => 0.0,
            Texture::Grid if x % 4 == 0 || y % 4 == 0 => -0.11,
            Texture::Grid => 0.085,
            Texture::Soft => {
                let phases = [2 * x + y, 3 * y + SIDE - x + ripple, 2 * (x + SIDE - y) + swell];
                0.09 * phases.iter().map(|phase| wave[phase % SIDE]).sum::<f32>()
            }
            Texture::Crocodile => match ((x + 4 * (y / 8)) % 8, y % 8) {
                (0, _) | (_, 0) => -0.21,
                (1 | 7, 1 | 7) => -0.12,
                _ => 0.08,
            },
            Texture::Rough => rng.random_range(-0.36..0.36),
        };
        let height = MEAN + pattern + rng.random_range(-WEAR..WEAR);
        (height * f32::from(Relief::HIGHEST) + 0.5) as u8
    })
}
