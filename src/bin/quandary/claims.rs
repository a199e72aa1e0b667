//! The files that a command will write. Each is *claimed*, that is, checked and registered, before
//! any work starts, so that a wrong extension or a clash with another file is reported at once.

use crate::drafts::lock;
use crate::failure::Failure;
use quandary::Draft;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

struct Claim {
    flag: &'static str,
    target: PathBuf,
    is_input: bool,
}

static CLAIMS: Mutex<Vec<Claim>> = Mutex::new(Vec::new());

/// The flag whose output file may overwrite the command's input file.
pub const RESULTS: &str = "-o";

/// Extensions that promise something other than text.
const NON_TEXT_EXTENSIONS: [&str; 15] = [
    "bmp", "docx", "eps", "gif", "jpeg", "jpg", "mp4", "pdf", "png", "svg", "tif", "tiff", "webp",
    "xlsx", "zip",
];

/// The formats other than text that a flag can write.
#[derive(Clone, Copy)]
pub struct Writes {
    pub extensions: &'static [&'static str],
    /// What to say to someone who names another kind of file.
    pub advice: &'static str,
}

impl Writes {
    pub const TEXT: Self = Self { extensions: &[], advice: "this command writes text" };
}

pub fn claim(flag: &'static str, path: &Path, writes: Writes) -> Result<(), Failure> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if NON_TEXT_EXTENSIONS.contains(&&*extension) && !writes.extensions.contains(&&*extension) {
        return Err(Failure::Usage(format!(
            "`{flag}` cannot write a .{extension} file: {}",
            writes.advice
        )));
    }
    // Any number of results may go to one device.
    let is_file = path != Path::new("-") && (path.is_file() || !path.exists());
    let Some(target) = Draft::target_of(path).ok().filter(|_| is_file) else { return Ok(()) };
    let mut claims = lock(&CLAIMS);
    if let Some(other) = claims.iter().find(|claim| claim.target == target) {
        return Err(clash(other.flag, &format!("`{flag}`"), path));
    }
    claims.push(Claim { flag, target, is_input: false });
    Ok(())
}

fn clash(flag: &str, other: &str, path: &Path) -> Failure {
    Failure::Usage(format!(
        "`{flag}` and {other} are both {}, and one would overwrite the other",
        path.display()
    ))
}

/// Notes a file that is read. Only the flag `successor` may replace it.
pub fn read(path: &Path, successor: &str) -> Result<(), Failure> {
    let mut claims = lock(&CLAIMS);
    let target = (!claims.is_empty()).then(|| Draft::target_of(path).ok()).flatten();
    match claims.iter_mut().find(|claim| Some(&claim.target) == target.as_ref()) {
        Some(claim) if claim.flag != successor => return Err(clash(claim.flag, "the input", path)),
        Some(claim) => claim.is_input = true,
        None => {}
    }
    Ok(())
}

/// Whether any output file is claimed, so that work must go on even if standard output closes.
pub fn any() -> bool {
    !lock(&CLAIMS).is_empty()
}

pub fn results_replace_input() -> bool {
    lock(&CLAIMS).iter().any(|claim| claim.flag == RESULTS && claim.is_input)
}
