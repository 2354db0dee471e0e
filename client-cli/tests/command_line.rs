//! The program's help and error messages.

use std::process::{Command, Output};

/// Nothing can listen on port 0.
const NOWHERE: &str = "http://127.0.0.1:0";

fn run(arguments: &[&str], environment: &[(&str, &str)]) -> Output {
    let home = tempfile::tempdir().expect("a temporary folder");
    Command::new(env!("CARGO_BIN_EXE_photofinish"))
        .args(arguments)
        .env_clear()
        .env("HOME", home.path())
        .env("PHOTOFINISH_SERVER", NOWHERE)
        .env("LANG", "en_GB.UTF-8")
        .envs(environment.iter().copied())
        .output()
        .expect("the program runs")
}

fn error_output(arguments: &[&str], environment: &[(&str, &str)]) -> String {
    let output = run(arguments, environment);
    assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
    String::from_utf8_lossy(&output.stderr).into()
}

#[test]
fn each_failure_is_one_line_that_says_what_to_do() {
    for (arguments, advice) in [
        (&[][..], "This needs a terminal."),
        (&["create", "--name", "Ana"], "This needs a terminal."),
        (&["bot", "KRT", "BM"], "Cannot reach http://127.0.0.1:0/"),
        (&["bot", "KRT\x1b[2J"], "“KRT[2J” is not a room."),
        (&["http://127.0.0.1:0/replay/d23025b4344c489f9605"], "Give the whole link"),
        (&["bot", "KRTBM", "--server", "two words"], "is not a server."),
        (&["bot", "KRTBM", "--name", "\u{200b}"], "Type a name"),
    ] {
        let printed = error_output(arguments, &[]);
        assert!(printed.contains(advice) && printed.lines().count() == 1, "{printed}");
    }
}

#[test]
fn a_code_or_a_link_needs_no_command_and_a_misspelt_command_is_no_code() {
    for arguments in [&["wtchb"][..], &["--name", "Ana", "KRT-BM"], &["http://host/r/KRTBM"]] {
        let printed = error_output(arguments, &[]);
        assert!(printed.contains("This needs a terminal."), "{printed}");
    }
    assert!(error_output(&["crate"], &[]).contains("'create'"));
}

#[test]
fn a_bad_flag_is_named_with_what_is_allowed() {
    let level = error_output(&["bot", "KRTBM"], &[("PHOTOFINISH_LEVEL", "expert")]);
    assert!(level.contains("--level") && level.contains("easy, normal or hard"), "{level}");
    let lang = error_output(&["--lang", "tlh"], &[]);
    assert!(lang.contains("--lang") && lang.contains("en or fr"), "{lang}");
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let empty = ["PHOTOFINISH_NAME", "PHOTOFINISH_LANG", "PHOTOFINISH_GAME", "PHOTOFINISH_LEVEL"];
    for arguments in [&["create"][..], &["bot", "KRTBM"]] {
        assert_eq!(
            error_output(arguments, &empty.map(|name| (name, ""))),
            error_output(arguments, &[])
        );
    }
}

#[test]
fn a_variable_is_read_as_an_env_file_holds_it() {
    let plain = [
        ("PHOTOFINISH_SERVER", NOWHERE),
        ("PHOTOFINISH_NAME", "Ana"),
        ("PHOTOFINISH_LANG", "fr"),
        ("PHOTOFINISH_GAME", "dr-shark"),
        ("PHOTOFINISH_LEVEL", "easy"),
    ];
    for (before, after) in [("", "\r"), ("\"", "\"\r"), (" '", "' "), ("\" ", " \"")] {
        for variables in
            [plain, plain.map(|(name, it)| (name, if it == NOWHERE { it } else { "" }))]
        {
            let values = variables.map(|(_, value)| format!("{before}{value}{after}"));
            let held =
                Vec::from_iter(variables.iter().zip(&values).map(|(it, value)| (it.0, &**value)));
            for arguments in [&["create"][..], &["bot", "KRTBM"]] {
                assert_eq!(error_output(arguments, &held), error_output(arguments, &variables));
            }
        }
    }
}

// Elsewhere the locale is not in the environment.
#[cfg(target_os = "linux")]
#[test]
fn the_language_comes_from_the_locale_unless_it_is_given() {
    let french = [("LANG", "fr_FR.UTF-8")];
    assert!(error_output(&[], &french).contains("Il faut un terminal."));
    assert!(error_output(&["--lang", "en"], &french).contains("This needs a terminal."));
}

#[test]
fn no_password_or_key_is_printed_in_the_help() {
    let secrets =
        [("PHOTOFINISH_SERVER", "https://me:hunter2@host"), ("PHOTOFINISH_CREATE_KEY", "hunter2")];
    for arguments in [&["--help"][..], &["-h"], &["join", "--help"], &["help", "bot"]] {
        let help = String::from_utf8(run(arguments, &secrets).stdout).expect("text");
        assert!(help.contains("PHOTOFINISH_SERVER") && !help.contains("hunter2"), "{help}");
    }
}

#[test]
fn no_password_or_key_is_printed_in_an_error() {
    const KEY: &str = "0123456789abcdef0123456789abcdef";
    let (link, host_link) = ("ftp://me:hunter2@host/r/KRTBM", &*format!("host/r/KRT#host={KEY}"));
    let valid = "https://me:hunter2@127.0.0.1:0/r/KRTBM";
    for (arguments, shown) in [
        (&["bot", "KRTBM", "--server", link][..], "ftp://…@host/r/KRTBM"),
        (&["bot", link], "ftp://…@host/r/KRTBM"),
        (&["replay", link], "ftp://…@host/r/KRTBM"),
        (&[link], "ftp://…@host/r/KRTBM"),
        (&["--lang", link], "ftp://…@host/r/KRTBM"),
        (&["bot", "KRTBM", "--server", valid], "https://127.0.0.1:0/"),
        (&["bot", valid], "https://127.0.0.1:0/"),
        (&["replay", valid], "https://…@127.0.0.1:0/r/KRTBM"),
        (&["bot", host_link], "host/r/KRT#…"),
        (&[host_link], "host/r/KRT#…"),
        (&["bot", KEY], "…"),
        (&["solo", link], "unexpected argument"),
        (&["create", "hunter2"], "unexpected argument"),
        (&["create", "--createkey=hunter2"], "'--createkey'"),
        (&["join", "--key=hunter2"], "'--key'"),
        (&["--create-key", "two", "hunter2"], "unrecognized subcommand"),
        (&["join", "--create-key", "--hunter2"], "error"),
    ] {
        for lang in ["en", "fr"] {
            let said = error_output(arguments, &[("PHOTOFINISH_LANG", lang)]);
            assert!(said.contains(shown), "{arguments:?}: {said}");
            assert!(!said.contains("hunter2") && !said.contains(KEY), "{arguments:?}: {said}");
        }
    }
}

#[test]
fn a_misspelt_variable_is_named_first_and_without_its_value() {
    for (lang, unknown) in [("en", "Unknown"), ("fr", "Inconnu")] {
        let variables = [("PHOTOFINISH_CREATEKEY", "hunter2"), ("PHOTOFINISH_LEVEL", "easy")];
        let said = error_output(&["--lang", lang], &variables);
        let first = said.lines().next().expect("a line");
        assert!(first.contains(unknown) && first.contains(": PHOTOFINISH_CREATEKEY."), "{said}");
        assert!(!said.contains("hunter2"), "{said}");
    }
}
