//! The web page as static files, with the generator as WebAssembly.

use std::collections::BTreeMap;
use std::fs;
use std::num::NonZero;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::{cargo, root};

const TARGET: &str = "wasm32-unknown-unknown";
/// The page unpacks the engine itself, so it travels gzipped whatever the host does.
const ENGINE: &str = "engine.wasm.gz";
/// The list of files that the service worker keeps. It also marks a folder as a site.
const LIST: &str = "offline-files.js";
/// A plain host sets no headers, so the policy that keeps everything in the browser is in the page.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; base-uri 'none'; form-action 'none'";

pub(crate) fn write(folder: &Path) -> Result<()> {
    let is_free = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    ensure!(
        is_free || folder.join(LIST).is_file(),
        "{} holds files that are no site\nhint: name a new or empty folder",
        folder.display()
    );
    let mut files = page()?;
    let engine = engine()?;
    let size = engine.len();
    files.insert(ENGINE.to_owned(), engine);
    let digest = files.iter().fold(Sha256::new(), |hash, (name, bytes)| hash.chain_update(name).chain_update(bytes));
    let list = json!({ "version": format!("{:x}", digest.finalize()), "files": files.keys().collect::<Vec<_>>() });
    files.insert(LIST.to_owned(), format!("self.site = {list};\n").into_bytes());
    for (name, bytes) in &files {
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    eprintln!("wrote {} files to {}; the engine takes {size} bytes gzipped", files.len(), folder.display());
    Ok(())
}

/// The page's files by their addresses, with the tags that make it a site.
fn page() -> Result<BTreeMap<String, Vec<u8>>> {
    let (folder, mut files) = (root().join("crates/web/page"), BTreeMap::new());
    for entry in WalkDir::new(&folder) {
        let path = entry?.into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/"), fs::read(&path)?);
        }
    }
    let index = files.get_mut("index.html").context("the page has no index.html")?;
    let tags = format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\" />\n    \
         <link rel=\"preload\" id=\"engine\" href=\"{ENGINE}\" as=\"fetch\" crossorigin />\n    <title>"
    );
    *index = str::from_utf8(index)?.replacen("<title>", &tags, 1).into_bytes();
    Ok(files)
}

/// Builds the WebAssembly, and gives it gzipped.
fn engine() -> Result<Vec<u8>> {
    let mut build = cargo();
    build.args(["build", "--locked", "--package", "worldloom-site", "--profile", "site", "--target", TARGET]);
    let built = build.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit()).output()?;
    ensure!(built.status.success(), "the engine was not built\nhint: it needs `rustup target add {TARGET}`");
    let messages = built.stdout.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
    let mut products = messages.filter_map(|message: Value| Some(message["filenames"][0].as_str()?.to_owned()));
    let path = products.rfind(|path| path.ends_with(".wasm")).context("cargo names no WebAssembly file")?;
    // Zopfli's gzip is 4% smaller than zlib's best. More passes gain little.
    let (options, mut gzip) =
        (zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() }, Vec::new());
    zopfli::compress(options, zopfli::Format::Gzip, &fs::read(path)?[..], &mut gzip)?;
    Ok(gzip)
}
