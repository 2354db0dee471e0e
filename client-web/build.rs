//! Cargo notices an embedded file that changes, but not one that is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=.");
}
