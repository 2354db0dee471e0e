//! The manual agrees with the program.

use std::process::Command;

#[test]
fn the_manual_lists_every_flag() {
    let help = Command::new(env!("CARGO_BIN_EXE_photofinish-server")).arg("--help").output();
    let help = String::from_utf8(help.unwrap().stdout).unwrap();
    let flags = help.lines().filter_map(|line| line.strip_prefix("      ")?.split(' ').next());
    let flags: Vec<_> = flags.filter(|word| word.starts_with("--")).collect();
    assert!(flags.contains(&"--listen"));
    for flag in flags {
        let row = format!("| `{flag} ");
        assert!(include_str!("../../docs/hosting.md").contains(&row), "no row for {flag}");
    }
}
