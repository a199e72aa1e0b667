//! The forms in which serde stores the finite comonads: their cells and their focus.

use super::{Ring, Torus};
use crate::stored::{require, stored};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Ring", deny_unknown_fields)]
struct RingForm<Cells> {
    cells: Cells,
    index: usize,
}

stored!([T] Ring<T>,
    |ring| RingForm { cells: ring.cells(), index: ring.index() },
    |form: RingForm<Vec<T>>| {
        let ring = Ring::new(form.cells).ok_or("a ring must have a cell")?;
        require(form.index < ring.cells().len(), "the focus is outside the ring")?;
        Ok(ring.shift(form.index.try_into()?))
    }
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Torus", deny_unknown_fields)]
struct TorusForm<Cells> {
    width: usize,
    cells: Cells,
    index: (usize, usize),
}

stored!([T] Torus<T>,
    |torus| TorusForm { width: torus.size().0, cells: torus.cells(), index: torus.index() },
    |form: TorusForm<Vec<T>>| {
        let torus = Torus::new(form.width, form.cells).ok_or("a torus must have whole rows")?;
        let ((x, y), (width, height)) = (form.index, torus.size());
        require(x < width && y < height, "the focus is outside the torus")?;
        Ok(torus.shift(x.try_into()?, y.try_into()?))
    }
);
