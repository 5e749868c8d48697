//! The page is embedded, so a change to it must rebuild the crate.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
