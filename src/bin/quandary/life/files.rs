//! Patterns in and out.

use crate::context::Context;
use crate::failure::Failure;
use crate::input::{self, Input};
use crate::output::is_gzip;
use crate::report;
use quandary::life::{self, Format, Pattern, ReadError, Reader, Rect, World};
use serde_json::json;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct PatternArgs {
    /// A file, a built-in name, an apgcode, or RLE itself [default: standard input]
    pub pattern: Option<PathBuf>,
    /// Use this rule and grid, in Golly's spelling: B36/S23, HighLife, B3/S23:T64,64
    #[arg(long)]
    pub rule: Option<World>,
}

impl PatternArgs {
    pub fn load(&self, context: &Context) -> Result<Pattern, Failure> {
        let path = self.pattern.as_deref().unwrap_or(Path::new("-"));
        let input = match (
            path.to_str().filter(|text| is_typed(text) && !path.exists()),
            input::bare_name(path),
        ) {
            (Some(rle), _) => Input::typed(rle),
            (None, Some(name)) => {
                let known =
                    life::built_in().map(|(name, _, rle)| (name, format!("#N {name}\n{rle}")));
                Input::typed(&input::built_in(name, known, "quandary life list")?)
            }
            (None, None) => Input::open(path, &context.budget)?,
        };
        let mut reader = self.rule.map_or_else(Reader::new, |world| Reader::new().world(world));
        let pattern = reader.read(input.text).map_err(|error| match error {
            ReadError::Refused(error) => Failure::Parse(input.name.clone(), error),
            ReadError::Io(error) => Failure::reading(&input.name, error),
            other => Failure::reading(&input.name, io::Error::other(other)),
        })?;
        reader.warnings().iter().for_each(|warning| report::warning(&input.name, warning));
        Ok(pattern)
    }
}

/// Whether an argument looks like RLE or an apgcode.
fn is_typed(text: &str) -> bool {
    text.contains(['!', '$'])
        || text.starts_with('x') && text.contains('_') && !text.contains(['.', '/'])
}

/// The format that a file's name asks for. A name with no extension, such as a device's, gets RLE.
pub fn format_of(path: &Path) -> Result<Format, Failure> {
    let inner = if is_gzip(path) { path.with_extension("") } else { path.to_owned() };
    let format = inner
        .extension()
        .map_or(Some(Format::Rle), |extension| Format::of_extension(&extension.to_string_lossy()));
    format.ok_or_else(|| {
        Failure::Usage(format!(
            "cannot tell what format {} should be: expected .rle, .mc, .cells or .lif",
            path.display()
        ))
    })
}

/// The format that `-o` asks for, if it was given.
pub fn output_format(context: &Context) -> Result<Option<Format>, Failure> {
    context.output_path.as_deref().map(format_of).transpose()
}

/// Writes to the command's output, and says what the format cannot keep.
pub fn write(pattern: &Pattern, format: Format, context: &mut Context) -> Result<(), Failure> {
    let lost = [
        (pattern.world() != World::default(), "rule"),
        (*pattern.generation() != 0, "generation"),
        (format == Format::Life106 && !pattern.comments().is_empty(), "comments"),
    ];
    let lost: Vec<_> =
        lost.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect();
    if matches!(format, Format::Plaintext | Format::Life106) && !lost.is_empty() {
        report::note(&format!(
            "this format does not keep the pattern's {}; .rle and .mc do",
            lost.join(" or ")
        ));
    }
    let in_golly = Rect::new(i32::MIN.into(), i32::MIN.into(), 1 << 32, 1 << 32);
    let rect = pattern.bounds().and_then(|bounds| bounds.to_rect());
    let is_far =
        |rect: Rect| rect.union(in_golly) != in_golly || rect.width().max(rect.height()) >= 1 << 31;
    if format != Format::Macrocell && rect.is_some_and(is_far) {
        report::note("Golly misreads RLE and lists of cells that reach past 2^31; .mc is safe");
    }
    if context.json && context.output_path.as_deref().is_none_or(|path| path == Path::new("-")) {
        let mut text = Vec::new();
        encode(pattern, format, &mut text)?;
        return context.print(json!({ "rle": String::from_utf8_lossy(&text) }), "");
    }
    // A terminal gets the comments as text, whatever they hold.
    if context.out.is_terminal() {
        let mut text = Vec::new();
        encode(pattern, format, &mut text)?;
        return String::from_utf8_lossy(&text)
            .lines()
            .try_for_each(|line| Ok(writeln!(context.out, "{}", report::printable(line))?));
    }
    encode(pattern, format, &mut context.out)
}

pub fn encode(pattern: &Pattern, format: Format, out: &mut dyn Write) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    Ok(pattern.write(format, &mut out).and_then(|()| out.flush())?)
}
