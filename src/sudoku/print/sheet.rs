//! A page of lines and text, whatever it is then written as. Lengths are in points, from the top left.

/// The height of a digit, in sizes of its text.
pub const CAP_HEIGHT: f32 = 0.72;

pub struct Sheet {
    pub width: f32,
    pub height: f32,
    /// No line is drawn thinner than this.
    pub thinnest: f32,
    /// What is drawn, from the bottom up.
    pub under: Vec<Path>,
    pub lines: Vec<Line>,
    pub over: Vec<Path>,
    pub labels: Vec<Label>,
}

pub type Point = (f32, f32);

/// Red, green and blue, a byte each.
pub type Colour = u32;
pub const BLACK: Colour = 0;
pub const WHITE: Colour = 0xffffff;
/// Added to a colour that a rule names, which must stay as it is on a dark page.
pub const FIXED: Colour = 1 << 24;

/// A path with round ends and joins, which may be a single point.
pub struct Path {
    pub points: Vec<Point>,
    pub pen: Option<Pen>,
    pub fill: Option<Colour>,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub width: f32,
    pub colour: Colour,
    pub is_dashed: bool,
}

impl Path {
    /// Its points, of which a lone one is given twice so that it is drawn.
    pub fn corners(&self) -> impl Iterator<Item = Point> {
        self.points.iter().cycle().take(self.points.len().max(2)).copied()
    }
}

impl Pen {
    /// The lengths of a dash and of a gap.
    pub fn dashes(self) -> Option<[f32; 2]> {
        self.is_dashed.then_some([3.0 * self.width, 3.5 * self.width])
    }
}

pub struct Line {
    pub ends: [(f32, f32); 2],
    pub thickness: f32,
}

pub struct Label {
    pub text: String,
    /// A point of the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub is_bold: bool,
    pub size: f32,
    /// It shrinks to fit this width.
    pub room: f32,
    pub colour: Colour,
}

/// Which part of a label is at its point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Label {
    pub fn bold(&mut self, is_bold: bool) -> &mut Self {
        self.is_bold = is_bold;
        self
    }

    pub fn within(&mut self, room: f32) -> &mut Self {
        self.room = room;
        self
    }

    pub fn coloured(&mut self, colour: Colour) -> &mut Self {
        self.colour = colour;
        self
    }

    /// Given its text's width at size 1: its size, and where it starts. As it shrinks, its middle stays level.
    pub fn fitted(&self, width: f32) -> (f32, Point) {
        let (size, share) = (self.size.min(self.room / width), self.anchor as u8 as f32 / 2.0);
        (
            size,
            (self.at.0 - share * size * width, self.at.1 - (self.size - size) * CAP_HEIGHT / 2.0),
        )
    }
}

impl Sheet {
    pub fn new((width, height): (f32, f32), thinnest: f32) -> Self {
        let (under, lines, over, labels) = Default::default();
        Self { width, height, thinnest, under, lines, over, labels }
    }

    pub fn label(
        &mut self,
        text: impl ToString,
        at: Point,
        anchor: Anchor,
        size: f32,
    ) -> &mut Label {
        let (text, index) = (text.to_string(), self.labels.len());
        self.labels.push(Label {
            text,
            at,
            anchor,
            is_bold: false,
            size,
            room: f32::MAX,
            colour: BLACK,
        });
        &mut self.labels[index]
    }

    /// Its paths and lines, from the bottom up. Lines of one thickness come together.
    pub fn strokes(&self) -> impl Iterator<Item = Stroke<'_>> {
        let lines = self.lines.chunk_by(|a, b| a.thickness == b.thickness).map(Stroke::Lines);
        self.under.iter().map(Stroke::Path).chain(lines).chain(self.over.iter().map(Stroke::Path))
    }
}

pub enum Stroke<'a> {
    Path(&'a Path),
    /// Black, with square ends. There is at least one.
    Lines(&'a [Line]),
}

impl Stroke<'_> {
    /// Each point, and whether the pen is lifted to reach it.
    pub fn points(&self) -> Vec<(bool, Point)> {
        match self {
            Self::Path(path) => {
                path.corners().enumerate().map(|(index, point)| (index == 0, point)).collect()
            }
            Self::Lines(lines) => lines
                .iter()
                .flat_map(|line| [(true, line.ends[0]), (false, line.ends[1])])
                .collect(),
        }
    }

    pub fn pen(&self) -> Option<Pen> {
        match self {
            Self::Path(path) => path.pen,
            Self::Lines(lines) => {
                Some(Pen { width: lines[0].thickness, colour: BLACK, is_dashed: false })
            }
        }
    }

    pub fn fill(&self) -> Option<Colour> {
        if let Self::Path(path) = self { path.fill } else { None }
    }
}
