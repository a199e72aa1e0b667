//! The forms in which serde stores chromosomes and recipes.

use super::{Chromosome, Parameter, Recipe};
use crate::evolve::Lcg;
use crate::stored::{require, stored};
use crate::sudoku::Shape;
use serde::{Deserialize, Serialize};

// The digits count from 1 here, as a grid's values do.
stored!([] Chromosome,
    |chromosome| Vec::from_iter(chromosome.digits.iter().map(|digit| digit + 1)),
    |values: Vec<u8>| {
        let size = Shape::of_area(values.len()).ok_or("no grid has this many cells")?.size();
        let is_whole = |row: &[u8]| (1..=size as u8).all(|value| row.contains(&value));
        require(values.chunks(size).all(is_whole), "each row must have each digit once")?;
        Ok(Chromosome { digits: values.iter().map(|value| value - 1).collect() })
    }
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Recipe", deny_unknown_fields)]
struct RecipeForm {
    flags: String,
    /// Any such generator again, since its flag does not say where it has got to.
    lcg: Option<Lcg>,
}

fn lcg(recipe: &Recipe) -> Option<&Lcg> {
    recipe.parameters().find_map(|parameter| match parameter {
        Parameter::Generator(lcg) => lcg.as_ref(),
        _ => None,
    })
}

stored!([] Recipe,
    |recipe| RecipeForm { flags: recipe.to_string(), lcg: lcg(recipe).cloned() },
    |form: RecipeForm| {
        let recipe: Recipe = form.flags.parse()?;
        let Some(exact) = form.lcg.filter(|exact| lcg(&recipe) != Some(exact)) else {
            return Ok(recipe);
        };
        let agrees = lcg(&recipe).map(Lcg::constants) == Some(exact.constants());
        require(agrees, "the generator is not the one in the flags")?;
        Ok(recipe.with(Parameter::Generator(Some(exact))))
    }
);
