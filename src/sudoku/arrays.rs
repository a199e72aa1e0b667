//! Grids to and from arrays of numbers, with 0 for a blank.

use super::{Cell, Grid, Shape};

/// Why an array and a [`Grid`] do not convert.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArrayError {
    /// No grid has this many cells.
    #[error("no grid has {0} cells: its side must be from 4 to 25, and not prime")]
    NoShape(usize),
    /// They have different numbers of cells.
    #[error("the array has {array} cells, and the grid has {grid}")]
    Length {
        /// The array's cells.
        array: usize,
        /// The grid's.
        grid: usize,
    },
    /// This cell has a value above the grid's size.
    #[error("{0} holds {1}, which is too large for the grid")]
    Value(Cell, u8),
}

impl Grid {
    /// A grid of any shape from its [`values`](Self::values). The digits may clash.
    ///
    /// # Errors
    /// Unless there is one value for each cell, and none is above the grid's size.
    pub fn from_values(shape: Shape, values: &[u8]) -> Result<Self, ArrayError> {
        check_length(values, shape)?;
        if let Some(index) = values.iter().position(|&value| usize::from(value) > shape.size()) {
            return Err(ArrayError::Value(shape.cell(index), values[index]));
        }
        let mut grid = Self::empty(shape);
        grid.values_mut().copy_from_slice(values);
        Ok(grid)
    }

    fn with_usual_boxes(values: &[u8]) -> Result<Self, ArrayError> {
        let shape = Shape::of_area(values.len()).ok_or(ArrayError::NoShape(values.len()))?;
        Self::from_values(shape, values)
    }

    fn copy_to(&self, array: &mut [u8]) -> Result<(), ArrayError> {
        check_length(array, self.shape()).map(|()| array.copy_from_slice(self.values()))
    }
}

fn check_length(array: &[u8], shape: Shape) -> Result<(), ArrayError> {
    let (array, grid) = (array.len(), shape.area());
    if array == grid { Ok(()) } else { Err(ArrayError::Length { array, grid }) }
}

impl<const CELLS: usize> TryFrom<[u8; CELLS]> for Grid {
    type Error = ArrayError;

    fn try_from(values: [u8; CELLS]) -> Result<Self, ArrayError> {
        Self::with_usual_boxes(&values)
    }
}

impl<const SIZE: usize> TryFrom<[[u8; SIZE]; SIZE]> for Grid {
    type Error = ArrayError;

    fn try_from(rows: [[u8; SIZE]; SIZE]) -> Result<Self, ArrayError> {
        Self::with_usual_boxes(rows.as_flattened())
    }
}

macro_rules! arrays_from {
    ($($Grid:ty),*) => {$(
        impl<const CELLS: usize> TryFrom<$Grid> for [u8; CELLS] {
            type Error = ArrayError;

            fn try_from(grid: $Grid) -> Result<Self, ArrayError> {
                let mut values = [0; CELLS];
                grid.copy_to(&mut values).map(|()| values)
            }
        }

        impl<const SIZE: usize> TryFrom<$Grid> for [[u8; SIZE]; SIZE] {
            type Error = ArrayError;

            fn try_from(grid: $Grid) -> Result<Self, ArrayError> {
                let mut rows = [[0; SIZE]; SIZE];
                grid.copy_to(rows.as_flattened_mut()).map(|()| rows)
            }
        }
    )*};
}

arrays_from!(Grid, &Grid);
