//! The manual agrees with the program.

use std::process::Command;

const MANUAL: &str = include_str!("../../docs/hosting.md");

#[test]
fn the_manual_lists_every_flag() {
    let help = Command::new(env!("CARGO_BIN_EXE_photofinish-server")).arg("--help").output();
    let help = String::from_utf8(help.unwrap().stdout).unwrap();
    let flags = help.lines().filter_map(|line| line.strip_prefix("      ")?.split(' ').next());
    let flags: Vec<_> = flags.filter(|word| word.starts_with("--")).collect();
    assert!(flags.contains(&"--listen"));
    for flag in flags {
        let has_row = |end| MANUAL.contains(&format!("| `{flag}{end}"));
        assert!([" ", "`"].into_iter().any(has_row), "no row for {flag}");
    }
}
