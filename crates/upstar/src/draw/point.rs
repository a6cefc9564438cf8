//! Points and boxes, with `y` growing downward.
//!
//! Only arithmetic and square roots are used, which round alike on every machine.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

/// A box's left, top, width and height.
pub(super) type Area = [f64; 4];

impl Point {
    pub(super) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The direction, which is to the right if there is none.
    pub(super) fn unit(self) -> Self {
        match self.length() {
            ..1e-9 => Self::new(1.0, 0.0),
            length => self * (1.0 / length),
        }
    }

    /// Turned by a right angle.
    pub(super) fn across(self) -> Self {
        Self::new(self.y, -self.x)
    }

    pub(super) fn shifted(self, x: f64, y: f64) -> Self {
        self + Self::new(x, y)
    }

    /// The box of this size with the point in its middle.
    pub(super) fn area(self, width: f64, height: f64) -> Area {
        [self.x - width / 2.0, self.y - height / 2.0, width, height]
    }
}

/// The point at `t`, from 0 to 1, of a cubic Bézier curve.
pub(super) fn along([a, b, c, d]: [Point; 4], t: f64) -> Point {
    let s = 1.0 - t;
    a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
}

/// The ends of a curve, and the points between that cut it into so many pieces.
pub(super) fn samples(curve: [Point; 4], pieces: u32) -> impl Iterator<Item = Point> {
    (0..=pieces).map(move |step| along(curve, f64::from(step) / f64::from(pieces)))
}

/// The part of a curve up to `t`.
pub(super) fn up_to(curve @ [a, b, c, _]: [Point; 4], t: f64) -> [Point; 4] {
    let mix = |from: Point, to: Point| from + (to - from) * t;
    [a, mix(a, b), mix(mix(a, b), mix(b, c)), along(curve, t)]
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
