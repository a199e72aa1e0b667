//! Work on a whole pattern, which needs nothing to be kept.

use engine::{Fault, Reply, budget, js};
use quandary::life::{
    self, Format, Pattern, ReadError, Reader, Rect, Renderer, Rule, World, common_name,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

pub fn macrocell(pattern: &Pattern) -> Reply<String> {
    let mut text = Vec::new();
    pattern.write(Format::Macrocell, &mut text)?;
    Ok(String::from_utf8_lossy(&text).into())
}

#[wasm_bindgen(js_name = builtIn, unchecked_return_type = "[name: string, what: string, rle: string][]")]
pub fn built_in() -> JsValue {
    js(json!(Vec::from_iter(life::built_in())))
}

/// Reads a file, in its own rule or else in one that is named.
#[wasm_bindgen(unchecked_return_type = "{ pattern: string; warnings: Replies.Fault[] }")]
pub fn read(text: &[u8], rule: &str) -> Reply {
    let mut reader =
        if rule.trim().is_empty() { Reader::new() } else { Reader::new().world(rule.parse()?) };
    let pattern = reader.read(text).map_err(|error| match error {
        ReadError::Refused(error) => Fault::of(&error),
        other => other.into(),
    })?;
    let warnings = Value::from_iter(reader.warnings().iter().map(|it| Fault::of(it).0));
    Ok(js(json!({ "pattern": macrocell(&pattern)?, "warnings": warnings })))
}

/// A square about the origin, as far as the grid allows.
#[wasm_bindgen]
pub fn soup(rule: &str, side: u16, density: f64, seed: &str) -> Reply<String> {
    let (world, side): (World, i128) = (rule.parse()?, side.into());
    let area = Rect::new(-side / 2, -side / 2, side, side).intersection(world.topology.extent());
    macrocell(&Pattern::soup(
        world,
        area.unwrap_or(Rect::new(0, 0, 0, 0)),
        density,
        engine::seed(seed)?,
    )?)
}

#[wasm_bindgen(unchecked_return_type = "Replies.Identity")]
pub fn identify(pattern: &str, generations: u32) -> Reply {
    let pattern: Pattern = pattern.parse()?;
    let anatomy = pattern.examine(generations.into(), &budget())?;
    let name = |code| common_name(code).filter(|_| pattern.world().rule == Rule::LIFE);
    let lists = anatomy.lists().into_iter().map(|(label, objects)| {
        (label, Vec::from_iter(objects.into_iter().map(|(code, count)| (count, code, name(code)))))
    });
    Ok(js(
        json!({ "kind": anatomy.kind(), "facts": anatomy.facts(), "lists": Vec::from_iter(lists) }),
    ))
}

/// The file that an extension stands for.
#[wasm_bindgen]
pub fn save(pattern: &str, extension: &str) -> Reply<Vec<u8>> {
    let (pattern, mut file): (Pattern, _) = (pattern.parse()?, Vec::new());
    match Format::of_extension(extension) {
        Some(format) => pattern.write(format, &mut file)?,
        None if extension == "gif" => {
            Renderer::new().budget(budget()).gif(&pattern, None, &mut file)?
        }
        None => Renderer::new().png(&pattern, &mut file)?,
    }
    Ok(file)
}
