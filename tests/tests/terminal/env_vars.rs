//! The client and the server may be run from one shell.

use std::process::Command;

use clap::CommandFactory;
use photofinish_tests::binary;

#[test]
fn none_of_the_servers_variables_is_unknown_to_the_client() {
    let server = photofinish_server::Config::command();
    let commands = server.get_subcommands().chain([&server]);
    let names: Vec<_> =
        commands.flat_map(|it| it.get_arguments()).filter_map(|flag| flag.get_env()).collect();
    assert!(names.iter().any(|&name| name == "PHOTOFINISH_LISTEN"));
    let mut client = Command::new(binary("photofinish"));
    let output = client.env_clear().envs(names.iter().map(|name| (name, "1"))).output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    assert!(printed.starts_with("photofinish: This needs a terminal."), "{printed}");
}
