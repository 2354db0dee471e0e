//! The client and the server may be run from one shell.

use std::process::Command;

use photofinish_tests::binary;

#[test]
fn none_of_the_servers_variables_is_unknown_to_the_client() {
    let help = Command::new(binary("photofinish-server")).arg("--help").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let words = help.split(|c: char| !c.is_ascii_uppercase() && c != '_');
    let names: Vec<_> = words.filter(|word| word.starts_with("PHOTOFINISH_")).collect();
    assert!(names.contains(&"PHOTOFINISH_LISTEN"));
    let mut client = Command::new(binary("photofinish"));
    let output = client.env_clear().envs(names.iter().map(|name| (name, "1"))).output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    assert!(printed.starts_with("photofinish: This needs a terminal."), "{printed}");
}
