//! `worldloom completions`.

use crate::support::run;

#[test]
fn each_shell_learns_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = run(&format!("completions {shell}")).ok().stdout();
        for word in ["worldloom", "generate", "neighbours", "no-structures", "exact-only"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn another_shell_is_refused_with_the_list() {
    run("completions csh").refused("zsh");
}
