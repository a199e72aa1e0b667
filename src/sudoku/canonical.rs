//! The least line among a puzzle's equivalents: its *minlex* form.
//!
//! The line is built a row at a time. An *arrangement* is a way to reach the least rows so far, and each is tried
//! with every row that could come next. Digits are numbered as they are met.
//!
//! There are 1,296 orders of the columns, so they are chosen only as needed. Columns that have been blank so far are
//! *loose*: they stand at the left of their stack, in any order, and a stack of them stands at the left of the grid.
//! A column is fixed when it first shows a digit, and only then are its possible places tried.

use super::{Grid, Shape, Solver};
use crate::Stop;

const MOST: usize = Shape::MAX_SIZE;

/// No grid up to 9×9 needs nearly so many at once.
const MOST_ARRANGEMENTS: usize = 1 << 21;

#[derive(Clone, Copy)]
struct Arrangement {
    is_transposed: bool,
    /// As bits: the rows that have been used, and the places that are loose.
    used: u32,
    loose: u32,
    /// The row that was used last.
    row: u8,
    /// By place: the column that stands there.
    columns: [u8; MOST],
    /// By digit: its number, or 0 if it has not been met.
    numbers: [u8; MOST + 1],
    met: u8,
}

/// The search for the next row.
struct Next {
    shape: Shape,
    /// The least that it can be so far, and the arrangements that give that.
    least: [u8; MOST],
    ways: Vec<Arrangement>,
}

impl Solver {
    /// The least grid, as a line with blanks lowest, that a puzzle becomes by renaming digits and by swapping bands,
    /// stacks, rows in a band, columns in a stack and, with square boxes, rows for columns. Two puzzles are
    /// equivalent exactly if this is the same for both. It is `None` for a grid with pencilmarks.
    ///
    /// ```
    /// use quandary::sudoku::Solver;
    ///
    /// let least = Solver::new().canonical(&"4... .... .... .3..".parse()?)?;
    /// assert_eq!(least.map(|grid| grid.to_string()).as_deref(), Some("...........1.2.."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out. Above 9×9, a grid that is nearly full or nearly empty has too many arrangements to
    /// try, and gives [`Stop::Memory`].
    pub fn canonical(&self, puzzle: &Grid) -> Result<Option<Grid>, Stop> {
        if puzzle.is_pencilled() {
            return Ok(None);
        }
        let (shape, size, meter) =
            (puzzle.shape(), puzzle.shape().size(), &mut self.budget.meter());
        let transposed = Vec::from_iter(
            (0..size * size).map(|it| puzzle.values()[it % size * size + it / size]),
        );
        let start = |is_transposed| Arrangement {
            is_transposed,
            used: 0,
            loose: (1 << size) - 1,
            row: 0,
            columns: std::array::from_fn(|place| place as u8),
            numbers: [0; MOST + 1],
            met: 0,
        };
        let mut ways = vec![start(false)];
        ways.extend((shape.box_height() == shape.box_width()).then(|| start(true)));
        let mut next = Next { shape, least: [0; MOST], ways: Vec::new() };
        let mut line = Grid::empty(shape).with_alphabet(puzzle.alphabet());
        for (number, least) in line.values_mut().chunks_mut(size).enumerate() {
            next.least = [u8::MAX; MOST];
            for way in ways.drain(..) {
                meter.poll(|| size_of_val(&*next.ways))?;
                let values = if way.is_transposed { &transposed } else { puzzle.values() };
                let band = usize::from(way.row) / shape.box_height() * shape.box_height();
                let rows = if number % shape.box_height() == 0 {
                    0..size
                } else {
                    band..band + shape.box_height()
                };
                for row in rows.filter(|row| way.used >> row & 1 == 0) {
                    let way = Arrangement { used: way.used | 1 << row, row: row as u8, ..way };
                    next.choose_stack(way, &values[row * size..][..size], 0)?;
                }
            }
            least.copy_from_slice(&next.least[..size]);
            std::mem::swap(&mut ways, &mut next.ways);
        }
        Ok(Some(line))
    }
}

impl Next {
    /// Goes on with a row from the first place of a stack.
    fn choose_stack(&mut self, way: Arrangement, row: &[u8], first: usize) -> Result<(), Stop> {
        let (width, size) = (self.shape.box_width(), self.shape.size());
        let is_loose = |start: &usize| way.loose >> start & ((1 << width) - 1) == (1 << width) - 1;
        if first == size {
            self.ways.push(way);
            return if self.ways.len() > MOST_ARRANGEMENTS { Err(Stop::Memory) } else { Ok(()) };
        } else if !is_loose(&first) {
            return self.choose_column(way, row, first, first + width);
        }
        let loose = (first..size).step_by(width).take_while(is_loose);
        let is_blank = |&start: &usize| {
            way.columns[start..][..width].iter().all(|&it| row[usize::from(it)] == 0)
        };
        let blank = loose.clone().find(is_blank);
        for start in loose.filter(|&start| blank.is_none_or(|blank| blank == start)) {
            let mut way = way;
            (0..width).for_each(|offset| way.columns.swap(first + offset, start + offset));
            self.choose_column(way, row, first, first + width)?;
        }
        Ok(())
    }

    /// Goes on with a row from a place in the stack that stops before `end`.
    fn choose_column(
        &mut self,
        mut way: Arrangement,
        row: &[u8],
        from: usize,
        end: usize,
    ) -> Result<(), Stop> {
        for place in from..end {
            if way.loose >> place & 1 == 1 {
                let mut loose =
                    place..end.min(place + (way.loose >> place).trailing_ones() as usize);
                match loose.clone().find(|&it| row[usize::from(way.columns[it])] == 0) {
                    Some(blank) => way.columns.swap(place, blank),
                    None => {
                        way.loose &= !(1 << place);
                        return loose.try_for_each(|other| {
                            let mut way = way;
                            way.columns.swap(place, other);
                            self.choose_column(way, row, place, end)
                        });
                    }
                }
            }
            let digit = usize::from(row[usize::from(way.columns[place])]);
            if digit > 0 && way.numbers[digit] == 0 {
                way.met += 1;
                way.numbers[digit] = way.met;
            }
            if way.numbers[digit] > self.least[place] {
                return Ok(());
            } else if way.numbers[digit] < self.least[place] {
                self.least[place..].fill(u8::MAX);
                self.least[place] = way.numbers[digit];
                self.ways.clear();
            }
        }
        self.choose_stack(way, row, end)
    }
}
