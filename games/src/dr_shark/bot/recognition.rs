//! Reads an outline and a relief, by comparing them with a model of each shape and texture.

use std::sync::LazyLock;

use photofinish_protocol::dr_shark::{Felt, Handle, Outline, Relief, Shape, Texture, Words};

use crate::dr_shark::touch::{self, Point, gap_squared};

type Contour = [Point; Outline::POINTS];
/// How uneven a relief is, then how like itself it is 1, 2 and 4 samples further on.
type TextureFeatures = [f32; 4];

static CONTOURS: LazyLock<Vec<(Shape, Contour)>> = LazyLock::new(|| {
    let rotations = |&shape| {
        let upright = touch::contour(shape);
        [0.0, 90.0, 180.0, 270.0].map(|degrees| (shape, centred(upright, degrees)))
    };
    Shape::ALL.iter().flat_map(rotations).collect()
});

static TEXTURE_FEATURES: LazyLock<Vec<(Texture, TextureFeatures)>> = LazyLock::new(|| {
    let sample = |&texture| {
        let felt = touch::feel(Handle(0), Words { shape: Shape::FlatRound, texture }, 0);
        (texture, texture_features(&felt.relief))
    };
    Texture::ALL.iter().map(sample).collect()
});

/// The shape of the outline, read without error.
pub fn read_shape(felt: &Felt) -> Shape {
    let points = felt.outline.0.map(|point| point.map(|along| f32::from(along) / 255.0));
    let traced = centred(points, -f32::from(felt.tilt));
    nearest(&CONTOURS, |known| {
        let stray = |&point| known.iter().map(|&on| gap_squared(point, on)).fold(1.0, f32::min);
        traced.iter().map(stray).sum()
    })
}

/// The texture of the relief, read without error.
pub fn read_texture(felt: &Felt) -> Texture {
    let rubbed = texture_features(&felt.relief);
    nearest(&TEXTURE_FEATURES, |known| known.iter().zip(rubbed).map(|(a, b)| (a - b).powi(2)).sum())
}

fn nearest<Word: Copy, Model>(known: &[(Word, Model)], gap: impl Fn(&Model) -> f32) -> Word {
    let gaps = known.iter().map(|(word, model)| (*word, gap(model)));
    gaps.fold((known[0].0, f32::MAX), |best, next| if next.1 < best.1 { next } else { best }).0
}

fn centred(points: Contour, degrees: f32) -> Contour {
    let turned = points.map(|point| touch::rotate(point, degrees));
    let middle = [0, 1].map(|axis| {
        let along = || turned.iter().map(|point| point[axis]);
        along().fold(f32::MAX, f32::min).midpoint(along().fold(f32::MIN, f32::max))
    });
    turned.map(|[x, y]| [x - middle[0], y - middle[1]])
}

fn texture_features(relief: &Relief) -> TextureFeatures {
    let cells = || (0..Relief::SIDE).flat_map(|y| (0..Relief::SIDE).map(move |x| (x, y)));
    let count = (Relief::SIDE * Relief::SIDE) as f32;
    let mean = cells().map(|(x, y)| f32::from(relief.at(x, y))).sum::<f32>() / count;
    let bump = |x, y| f32::from(relief.at(x, y)) - mean;
    let likeness =
        |apart| cells().map(|(x, y)| bump(x, y) * bump(x + apart, y)).sum::<f32>() / count;
    let variance = likeness(0);
    let [one, two, four] = [1, 2, 4].map(|apart| likeness(apart) / variance.max(f32::EPSILON));
    [variance.sqrt() / 3.0, one, two, four]
}
