//! Simulates feeling a piece: the finger's trail reveals it, and rubbing reduces the noise.
//!
//! Lengths are in samples. The window is [`SIDE`] samples each way, and a sample is half a cell.

use std::{
    f32::consts::TAU,
    time::{Duration, Instant},
};

use photofinish_protocol::dr_shark::{Felt, Hand, Outline, Relief};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

pub const SIDE: usize = 40;
const WIDTH: f32 = SIDE as f32;
const RADIUS: f32 = 8.0;
const FADING: Duration = Duration::from_millis(1500);
/// The finger's top speed in samples a second, so that scribbling reveals no more than tracing.
const SPEED: f32 = 2.5 * WIDTH;
/// After resting this long, the finger jumps to its next target instead of sliding there.
const LIFTED: Duration = Duration::from_millis(400);
const STRIDE: f32 = 2.0;
const DAB: Duration = Duration::from_millis(300);
/// The noise level before and after rubbing for [`SHARPENING`].
const GRAIN: [f32; 2] = [0.20, 0.08];
const SHARPENING: Duration = Duration::from_millis(1500);
/// How often the noise is redrawn. If it were faster, the eye would average it away.
const GRAIN_LIFE: Duration = Duration::from_millis(200);

/// The keys that touch nine spots. They are in the same places on QWERTY, AZERTY and QWERTZ.
pub const ZONE_KEYS: [[char; 3]; 3] = [['e', 'r', 't'], ['d', 'f', 'g'], ['c', 'v', 'b']];
const ZONES: [f32; 3] = [0.22 * WIDTH, 0.5 * WIDTH, 0.78 * WIDTH];

pub type Point = [f32; 2];

pub const CENTRE: Point = [WIDTH / 2.0; 2];

/// What one sample of the window shows. Both numbers are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sample {
    Water { opacity: f32 },
    Piece { opacity: f32, brightness: f32 },
}

pub fn zone(key: char) -> Option<Point> {
    let at = ZONE_KEYS.as_flattened().iter().position(|&it| it == key)?;
    Some([ZONES[at % 3], ZONES[at / 3]])
}

pub fn point_of(hand: Hand) -> Point {
    [hand.x, hand.y].map(|byte| f32::from(byte) / 255.0 * WIDTH)
}

pub fn hand_at(slot: usize, point: Point) -> Hand {
    let [x, y] = point.map(|along| (along / WIDTH * 255.0) as u8);
    Hand { slot: slot as u8, x, y }
}

/// The finger's path as timed points. The last ones may be in the future, while it slides there.
#[derive(Debug, Default)]
pub struct Trail(Vec<(Point, Instant)>);

impl Trail {
    pub fn head_for(&mut self, to: Point, now: Instant) {
        let to = to.map(|along| along.clamp(0.0, WIDTH));
        // Keep the next point, or a mouse that reports often would never move the finger.
        self.0.truncate(self.0.partition_point(|&(_, at)| at <= now) + 1);
        self.0.retain(|&(_, at)| now < at + FADING);
        match self.0.last().filter(|(_, at)| now < *at + LIFTED) {
            None => self.0.push((to, now)),
            Some(&(from, at)) => {
                let length = distance(from, to);
                let strides = (length / STRIDE).ceil().max(1.0);
                self.0.extend((1..=strides as u32).map(|stride| {
                    let part = stride as f32 / strides;
                    let point = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part);
                    (point, at.max(now) + Duration::from_secs_f32(length * part / SPEED))
                }));
            }
        }
    }

    pub fn target(&self) -> Option<Point> {
        self.0.last().map(|&(point, _)| point)
    }

    pub fn is_showing(&self, now: Instant) -> bool {
        self.0.last().is_some_and(|&(_, at)| now < at + FADING)
    }

    /// The opacity of each sample, row by row.
    fn opacities(&self, now: Instant) -> Vec<f32> {
        let mut opacities = vec![0.0f32; SIDE * SIDE];
        for &(centre, at) in self.0.iter().filter(|(_, at)| *at <= now) {
            let left = 1.0 - (now - at).div_duration_f32(FADING).powi(2);
            let span =
                |along: f32| (along - RADIUS) as usize..SIDE.min((along + RADIUS) as usize + 1);
            for y in span(centre[1]) {
                for x in span(centre[0]) {
                    let rim = (RADIUS - distance(centre, middle_of(x, y))).clamp(0.0, 1.0);
                    opacities[y * SIDE + x] = opacities[y * SIDE + x].max(left * rim);
                }
            }
        }
        opacities
    }

    /// The trail as other players see it, with no piece under it.
    pub fn ripples(&self, now: Instant) -> Vec<Sample> {
        self.opacities(now).into_iter().map(|opacity| Sample::Water { opacity }).collect()
    }
}

#[derive(Debug)]
pub struct Finger {
    pub felt: Felt,
    pub trail: Trail,
    /// Whether each sample is on the piece, row by row, with the piece's tilt removed.
    inside: Vec<bool>,
    rubbed: Duration,
    first_touch: Option<Instant>,
    last_touch: Option<Instant>,
}

impl Finger {
    pub fn on(felt: Felt) -> Self {
        let outline = squared_up(&felt.outline, felt.tilt);
        let inside = (0..SIDE * SIDE).map(|at| encloses(&outline, middle_of(at % SIDE, at / SIDE)));
        Self {
            inside: inside.collect(),
            felt,
            trail: Trail::default(),
            rubbed: Duration::ZERO,
            first_touch: None,
            last_touch: None,
        }
    }

    /// Rubbing is measured in elapsed time, so pressing keys faster does not help.
    pub fn rub(&mut self, to: Point, now: Instant) {
        let since = self.last_touch.replace(now).map_or(DAB, |last| now - last);
        let mut samples = self.inside.iter().enumerate();
        if samples.any(|(at, &it)| it && distance(to, middle_of(at % SIDE, at / SIDE)) < RADIUS) {
            self.rubbed += since.min(DAB);
        }
        self.first_touch.get_or_insert(now);
        self.trail.head_for(to, now);
    }

    pub fn is_touched(&self) -> bool {
        self.first_touch.is_some()
    }

    /// The samples, row by row. With a clear touch the whole piece is shown, without noise.
    pub fn samples(&self, now: Instant) -> Vec<Sample> {
        let (opacities, grain) = match self.felt.words {
            Some(_) => (vec![1.0; SIDE * SIDE], 0.0),
            None => {
                let sharpness = self.rubbed.div_duration_f32(SHARPENING).min(1.0);
                (self.trail.opacities(now), GRAIN[0] + (GRAIN[1] - GRAIN[0]) * sharpness)
            }
        };
        let age = self.first_touch.map_or(Duration::ZERO, |first| now - first);
        let draw = age.div_duration_f32(GRAIN_LIFE) as u64;
        let mut chance = SmallRng::seed_from_u64((u64::from(self.felt.handle.0) << 32) | draw);
        let sample = |(at, opacity): (usize, f32)| {
            // The sum of three uniform draws is nearly normal, with a standard deviation of 1.
            let noise: f32 = (0..3).map(|_| chance.random_range(-1.0f32..1.0)).sum();
            if !self.inside[at] {
                return Sample::Water { opacity };
            }
            let height = self.felt.relief.at(at % SIDE, at / SIDE);
            let height = f32::from(height) / f32::from(Relief::HIGHEST) + grain * noise;
            Sample::Piece { opacity, brightness: 0.15 + 0.8 * height.clamp(0.0, 1.0) }
        };
        opacities.into_iter().enumerate().map(sample).collect()
    }
}

fn middle_of(x: usize, y: usize) -> Point {
    [x as f32 + 0.5, y as f32 + 0.5]
}

fn distance(from: Point, to: Point) -> f32 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

/// Removes the piece's tilt, because at this resolution a slanted side hides the joints.
fn squared_up(outline: &Outline, tilt: i8) -> [Point; Outline::POINTS] {
    let (sin, cos) = (-f32::from(tilt)).to_radians().sin_cos();
    let points = outline.0.map(|point| {
        let [x, y] = point.map(|byte| (f32::from(byte) / 255.0 - 0.5) * WIDTH);
        [CENTRE[0] + x * cos - y * sin, CENTRE[1] + x * sin + y * cos]
    });
    // Align the straight sides with the grid, since a side through samples' centres looks ragged.
    let off_grid = [0, 1].map(|axis| {
        let angles = points.map(|point| point[axis] * TAU);
        let sum = |of: fn(f32) -> f32| angles.into_iter().map(of).sum::<f32>();
        sum(f32::sin).atan2(sum(f32::cos)) / TAU
    });
    points.map(|[x, y]| [x - off_grid[0], y - off_grid[1]])
}

/// A point is inside if an odd number of edges lie to its right.
fn encloses(polygon: &[Point], [x, y]: Point) -> bool {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crossed = edges.filter(|(from, to)| {
        (from[1] > y) != (to[1] > y)
            && x < from[0] + (y - from[1]) / (to[1] - from[1]) * (to[0] - from[0])
    });
    crossed.count() % 2 == 1
}

#[cfg(test)]
mod tests {
    use photofinish_games::dr_shark::feel;
    use photofinish_protocol::dr_shark::{Handle, Shape, Texture, Words};

    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn finger() -> Finger {
        let words = Words { shape: Shape::RoundPointed, texture: Texture::Smooth };
        Finger::on(feel(Handle(1), words, 5))
    }

    fn shown(finger: &Finger, now: Instant) -> Vec<f32> {
        let lit = |sample| match sample {
            Sample::Piece { opacity, brightness } if opacity > 0.0 => Some(brightness),
            _ => None,
        };
        finger.samples(now).into_iter().filter_map(lit).collect()
    }

    fn spread(values: &[f32]) -> f32 {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        (values.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / values.len() as f32).sqrt()
    }

    #[test]
    fn a_dab_shows_part_of_a_piece_and_fades() {
        let (mut finger, start) = (finger(), Instant::now());
        assert!(shown(&finger, start).is_empty());
        finger.rub(CENTRE, start);
        let whole = finger.inside.iter().filter(|&&inside| inside).count();
        assert!((50..whole / 2).contains(&shown(&finger, start).len()));
        assert!(shown(&finger, start + FADING).is_empty());
    }

    #[test]
    fn rubbing_for_a_while_clears_the_grain_and_hammering_a_key_does_not() {
        let spread_after = |gap: Duration| {
            let (mut finger, start) = (finger(), Instant::now());
            (0..8).for_each(|dab| finger.rub(CENTRE, start + gap * dab));
            spread(&shown(&finger, start + gap * 7))
        };
        assert!(spread_after(250 * MS) < 0.6 * spread_after(MS));
    }

    #[test]
    fn the_finger_has_a_top_speed() {
        let (mut trail, start) = (Trail::default(), Instant::now());
        trail.head_for([0.0, 20.0], start);
        (1..=20).for_each(|tick| trail.head_for([40.0, 20.0], start + 5 * tick * MS));
        let row = |ms: u32| trail.opacities(start + ms * MS)[20 * SIDE..21 * SIDE].to_vec();
        assert!(row(100)[12] > 0.0 && row(100)[20] == 0.0);
        assert!(row(450)[39] > 0.0);
    }
}
