//! Generates the scripts for shell completion.
//!
//! clap's generators expect the first argument to be either a subcommand or a value. Ours may be
//! either one, so each script is patched here.

use super::flags::Flags;
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

pub fn script(shell: Shell) -> String {
    let all = files_only_where_asked(Flags::command()).mut_subcommands(files_only_where_asked);
    let options = all.get_arguments().filter(|argument| !argument.is_positional());
    let plain = Command::new("nqueens").version(env!("CARGO_PKG_VERSION")).args(options.cloned());
    let tools: Vec<&str> = all.get_subcommands().map(Command::get_name).chain(["help"]).collect();
    let script =
        generate(shell, plain.clone().subcommands(all.get_subcommands().cloned()), "nqueens");
    match shell {
        // bash splits a word at `=`, and offers file names whenever it gets no other completion.
        Shell::Bash => {
            let after_equals = r#"[[ $prev == = ]] && prev=${COMP_WORDS[COMP_CWORD-2]}"#;
            let only_first = format!(
                r#"compopt +o default; (( COMP_CWORD > 1 )) && opts=${{opts%% {} *}}"#,
                tools[0]
            );
            let top_level = "if [[ ${cur} == -* || ${COMP_CWORD} -eq 1 ]]";
            script.replacen("cmd=\"\"", &format!("{after_equals}\n    cmd=\"\""), 1).replacen(
                top_level,
                &format!("{only_first}\n            {top_level}"),
                1,
            )
        }
        // If the first argument is no subcommand, a second function takes over, which offers none.
        Shell::Zsh => {
            let other = generate(
                shell,
                plain.arg(Arg::new("N").value_hint(ValueHint::Other)),
                "nqueens_solve",
            );
            let function = other
                .find("_nqueens_solve() {")
                .zip(other.find("\n}\n"))
                .map_or("", |(start, end)| &other[start..end]);
            let choice = format!(
                "if (( CURRENT > 2 )) && [[ $words[2] != ({}) ]]; then _nqueens_solve; return; fi",
                tools.join("|")
            );
            script.replacen(
                "_nqueens() {",
                &format!("{function}\n}}\n\n_nqueens() {{\n    {choice}"),
                1,
            )
        }
        // The main options apply until a subcommand is seen. File names are offered only for the
        // options that take a file.
        Shell::Fish => {
            let solving = format!(r#"-n "not __fish_seen_subcommand_from {}""#, tools.join(" "));
            let with_options = ["-s", "-l"].into_iter().fold(script, |script, option| {
                script.replace(
                    &format!(r#"-n "__fish_nqueens_needs_command" {option}"#),
                    &format!("{solving} {option}"),
                )
            });
            with_options.replace(" -r\n", " -r -f\n")
                + &format!("complete -c nqueens {solving} -f\n")
        }
        _ => script,
    }
}

/// Marks every value that is no file as such. Without that, the generators offer file names for it.
fn files_only_where_asked(command: Command) -> Command {
    command.mut_args(|argument| {
        let is_free =
            argument.get_action().takes_values() && argument.get_possible_values().is_empty();
        if is_free && argument.get_value_hint() == ValueHint::Unknown {
            argument.value_hint(ValueHint::Other)
        } else {
            argument
        }
    })
}

fn generate(shell: Shell, mut command: Command, name: &str) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    String::from_utf8_lossy(&script).into()
}
