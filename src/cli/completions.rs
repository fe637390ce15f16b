//! Shell completions. The generators expect either a subcommand or a bare word in first place,
//! and we take both, so their scripts need some help.

use super::flags::Flags;
use clap::{Command, CommandFactory};
use clap_complete::Shell;

pub fn script(shell: Shell) -> String {
    let all = Flags::command();
    let options = all.get_arguments().filter(|argument| !argument.is_positional());
    let plain = Command::new("nqueens").version(env!("CARGO_PKG_VERSION")).args(options.cloned());
    let tools: Vec<&str> = all.get_subcommands().map(Command::get_name).chain(["help"]).collect();
    let script =
        generate(shell, plain.clone().subcommands(all.get_subcommands().cloned()), "nqueens");
    match shell {
        // Unless a subcommand comes first, a second function takes over, which knows of none.
        Shell::Zsh => {
            let other = generate(shell, plain.arg(clap::Arg::new("N")), "nqueens_solve");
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
        // Options apply until a subcommand is seen, and only the options that ask for files get them.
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

fn generate(shell: Shell, mut command: Command, name: &str) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    String::from_utf8_lossy(&script).into()
}
