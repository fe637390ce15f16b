//! The program in a real terminal. `.ci/run` runs these.

mod common;

use common::*;
use std::process::Command;
use tempfile::TempDir;

/// A shell in a tmux server of its own.
struct Terminal(TempDir);

impl Terminal {
    /// When `command` ends, the shell prints its exit code and whether the modes were restored.
    fn running(command: &str, columns: u32, lines: u32) -> Self {
        let terminal = Self(tempfile::tempdir().unwrap());
        let script = format!(
            "export PATH='{}'; unset NO_COLOR CLICOLOR; trap : INT; modes=$(stty -g); {command}; code=$?; \
             [ $(stty -g) = $modes ] && echo \"exit $code, restored\"; read",
            path()
        );
        let folder = terminal.0.path().to_str().unwrap();
        terminal.tmux(&[
            "new-session",
            "-d",
            "-x",
            &columns.to_string(),
            "-y",
            &lines.to_string(),
            "-c",
            folder,
            "bash",
            "-c",
            &script,
        ]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command
            .args(["-u", "-f", "/dev/null", "-S"])
            .arg(self.0.path().join("socket"))
            .args(arguments);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    }

    fn press(&self, key: &str) {
        self.tmux(&["send-keys", key]);
    }

    fn type_line(&self, line: &str) {
        self.tmux(&["send-keys", "-l", &format!("{line}\r")]);
    }

    /// The screen, once it shows `text`.
    #[track_caller]
    fn showing(&self, text: &str) -> String {
        let mut screen = String::new();
        wait_until(&format!("the screen shows {text:?}"), || {
            let captured = self.tmux(&["capture-pane", "-p", "-J"]);
            screen = captured.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
            screen.contains(text)
        });
        screen
    }

    #[track_caller]
    fn ended_with(&self, code: u8) -> String {
        let screen = self.showing("exit ");
        assert!(screen.contains(&format!("exit {code}, restored")), "{screen}");
        assert_eq!(self.tmux(&["display", "-p", "#{alternate_on} #{cursor_flag}"]), "0 1\n");
        screen
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn boards_are_coloured_and_counted() {
    for (command, is_colored) in
        [("nqueens 4", true), ("NO_COLOR=1 nqueens 4", false), ("CLICOLOR=0 nqueens 4", false)]
    {
        let terminal = Terminal::running(command, 80, 24);
        assert!(terminal.ended_with(0).contains("# # # # # #\n2 solutions\n"));
        assert_eq!(terminal.tmux(&["capture-pane", "-p", "-e"]).contains('\x1b'), is_colored);
    }
}

#[test]
#[ignore = "needs tmux"]
fn long_work_shows_a_bar_with_the_time_left() {
    for command in ["nqueens 21 -c -j1", "nqueens 19 -f list -j1 >/dev/null"] {
        let terminal = Terminal::running(command, 80, 24);
        assert!(terminal.showing(" left").contains("] "));
        terminal.press("C-c");
        terminal.ended_with(130);
    }
}

#[test]
#[ignore = "needs tmux"]
fn progress_needs_no_name_for_the_terminal() {
    Terminal::running("env -u TERM nqueens 24 -c -j1 --progress always", 80, 24)
        .showing("counting size 24: ");
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_c_saves_and_stops_a_shell_loop() {
    for (job, sign) in [
        ("24 -j1 --engine parity --part $k/4", "counting"),
        ("24 -j1 --engine parity --part $k/4 --checkpoint saved", "counting"),
        ("--trace", "playing"),
    ] {
        let terminal = Terminal::running(
            &format!("bash -c 'for k in 1 2 3; do nqueens {job}; echo went on; done'"),
            80,
            24,
        );
        terminal.showing(sign);
        terminal.press("C-c");
        let screen = terminal.ended_with(130);
        assert!(!screen.contains("went on"), "{screen}");
        assert_eq!(screen.contains("to resume"), job.contains("saved"), "{screen}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_animation_obeys_its_keys() {
    let terminal = Terminal::running("nqueens 4 --trace --delay 60000", 80, 24);
    terminal.showing("playing, 60000 ms a step\nspace pause");
    terminal.press("+");
    terminal.showing("30000 ms");
    terminal.press("-");
    terminal.press("Space");
    terminal.showing("paused, 60000 ms");
    terminal.showing("the start");
    (0..9).for_each(|_| terminal.press("s"));
    let screen = terminal.showing("tests 6   placements 2   solutions 0");
    for line in [
        " 1 # * | . . #   fill_from(1): column 1 ",
        " 2 # \\ | ! . #   fill_from(2): column 3 ",
        " 3 # . ? . . #   fill_from(3): column 2 < ",
        ">     if the square is safe:",
        "reject 3,2: the queen at 2,3",
    ] {
        assert!(screen.contains(line), "{screen}");
    }
    (0..2).for_each(|_| terminal.press("Left"));
    let call = terminal.showing("call fill_from(3), while fill_from(2) waits");
    assert!(call.contains(">       fill_from(row + 1)") && call.contains("tests 4 "), "{call}");
    (0..5).for_each(|_| terminal.press("Right"));
    let dead_end = terminal.showing("fill_from(3) returns: a dead end");
    assert!(dead_end.contains(">   return") && dead_end.contains("tests 8 "), "{dead_end}");
    terminal.press("s");
    assert!(terminal.showing("undo: remove the queen at 2,3").contains(">       remove the queen"));
    terminal.press("n");
    terminal.showing("solution: 2 4 1 3");
    terminal.tmux(&["resize-window", "-x", "30", "-y", "8"]);
    terminal.showing("too small");
    terminal.tmux(&["resize-window", "-x", "80", "-y", "24"]);
    terminal.showing("solution: 2 4 1 3");
    terminal.press("q");
    terminal.ended_with(0);
}

#[test]
#[ignore = "needs tmux"]
fn each_strategy_shows_its_idea_without_colour_in_a_small_window() {
    for (job, steps, frame) in [
        (
            "4 --strategy forward-checking",
            6,
            " 2 #     *   #   fill(2): column 3 <\n 3 #   -   - #   0\n 4 #   . -   #   1",
        ),
        ("4 --strategy forward-checking", 8, " 3 # = = = = #   0 < wiped out"),
        ("6 --strategy fewest-first --block 4,1", 2, "row 4 is next: it has the fewest options, 5"),
        ("4 --queen 2,1", 2, "reject 1,1: the given queen at 2,1 (!) attacks it"),
        ("1 --strategy min-conflicts", 3, "the end: min-conflicts found 1 solution"),
        ("4 --strategy min-conflicts --seed 1", 5, " 4 # 2 2 1*0 #   1 <"),
    ] {
        let terminal =
            Terminal::running(&format!("NO_COLOR=1 nqueens --trace --delay 60000 {job}"), 60, 13);
        terminal.showing("playing");
        (0..steps).for_each(|_| terminal.press("s"));
        terminal.showing(frame);
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_pseudocode_fits_beside_size_8_and_gives_way_in_a_smaller_window() {
    for (strategy, last_line) in [
        ("textbook", "remove the queen"),
        ("forward-checking", "remove it; restore"),
        ("fewest-first", "row is the tightest one"),
    ] {
        let terminal =
            Terminal::running(&format!("nqueens 8 --trace --paused --strategy {strategy}"), 80, 24);
        let first = terminal.showing("paused");
        assert!(
            first.contains(last_line) && first.contains("the start") && !first.contains('*'),
            "{first}"
        );
        terminal.press("n");
        terminal.showing("solution: ");
        terminal.press("s");
        terminal.showing("(9) returns: the board is full");
        terminal.tmux(&["resize-window", "-x", "70", "-y", "24"]);
        wait_until("the pseudocode has gone", || !terminal.showing("returns").contains(last_line));
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_end_is_a_frame_from_which_one_can_step_back() {
    let terminal = Terminal::running("nqueens 4 --trace --delay 0 --limit 1", 80, 24);
    terminal.showing(
        "the end: textbook found 1 solution\ntests 26   placements 8   solutions 1\nfinished",
    );
    ["Right", "Space", "n", "Left"].into_iter().for_each(|key| terminal.press(key));
    terminal.showing("solution: 2 4 1 3");
    terminal.press("Right");
    terminal.showing("the end");
    terminal.press("q");
    terminal.ended_with(0);
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_on_every_way_out() {
    for (job, code, last) in [
        ("8 --delay 0", 0, "tests 15720   placements 2056   solutions 92"),
        ("3 --delay 1", 1, "no solution"),
        ("3 --delay 0 --strategy min-conflicts", 2, "gave up"),
    ] {
        let terminal = Terminal::running(&format!("nqueens --trace {job}"), 80, 24);
        terminal.showing("the end");
        terminal.press("q");
        assert!(terminal.ended_with(code).contains(last));
    }
    assert!(
        Terminal::running("nqueens 20 --trace", 80, 24)
            .ended_with(2)
            .contains("the window is too small")
    );
    for (signal, code) in [("", 130), ("INT", 130), ("TERM", 143), ("HUP", 129), ("QUIT", 131)] {
        let terminal = Terminal::running("bash -c 'echo $$ >pid; exec nqueens --trace'", 80, 24);
        terminal.showing("playing");
        match signal {
            "" => terminal.press("C-c"),
            _ => _ = shell(&terminal.0, &format!("kill -{signal} $(cat pid)")).ok(),
        }
        terminal.ended_with(code);
    }
}

#[test]
#[ignore = "needs tmux"]
fn closing_the_window_ends_the_animation() {
    for hangup in ["", "trap \"\" HUP;"] {
        let command =
            format!("{hangup} bash -c 'echo $$ >pid; exec nqueens --trace --delay 60000'");
        let terminal = Terminal::running(&command, 80, 24);
        terminal.showing("playing");
        terminal.tmux(&["kill-server"]);
        let is_alive = "grep -qs 'State:.[^Z]' /proc/$(cat pid)/status";
        wait_until("the program ends", || shell(&terminal.0, is_alive).code != Some(0));
    }
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_z_suspends_an_animation_whose_puzzle_was_piped() {
    let terminal = Terminal::running("PS1='ready> ' bash --norc", 80, 24);
    let screen_modes = || terminal.tmux(&["display", "-p", "#{alternate_on} #{cursor_flag}"]);
    terminal.showing("ready>");
    terminal.type_line(
        "echo 1Q2/4/4/4 | bash -c 'nqueens --puzzle - --trace --delay 60000; echo exit $?'",
    );
    terminal.showing("playing");
    terminal.press("C-z");
    terminal.showing("Stopped");
    assert_eq!(screen_modes(), "0 1\n");
    terminal.type_line("fg");
    terminal.showing("playing");
    assert_eq!(screen_modes(), "1 0\n");
    terminal.press("Space");
    terminal.showing("paused");
    terminal.press("q");
    terminal.showing("exit 0");
    assert_eq!(screen_modes(), "0 1\n");
}

#[test]
#[ignore = "needs tmux, zsh and fish"]
fn tab_completes_in_each_shell() {
    for (shell, set_up) in [
        ("bash --norc", "source <(nqueens completions bash)"),
        ("zsh -f", "autoload -U compinit; compinit -uD; source <(nqueens completions zsh)"),
        (
            "fish --no-config",
            "set fish_autosuggestion_enabled 0; nqueens completions fish | source",
        ),
    ] {
        let terminal = Terminal::running(
            &format!("touch svelte.txt algae.txt parrot.txt; HOME=$PWD {shell}"),
            120,
            24,
        );
        terminal.type_line(&format!("{set_up}; echo set''-up"));
        terminal.showing("set-up");
        for (typed, completed) in [
            ("veri", "verify"),
            ("--cou", "--count"),
            ("verify --a", "verify --all"),
            ("verify --all sv", "verify --all svelte.txt"),
            ("merge --mi", "merge --missing"),
            ("show -f le", "show -f leetcode"),
            ("8 --cou", "8 --count"),
            ("-u 8 --ze", "-u 8 --zero-based"),
            ("8 --format sv", "8 --format svg"),
            ("8 --color al", "8 --color always"),
            ("--engine par", "--engine parity"),
            ("8 --puzzle sv", "8 --puzzle svelte.txt"),
            ("--format=a", "--format=algebraic"),
            ("8 --puzzle=sv", "8 --puzzle=svelte.txt"),
            ("show --format=a", "show --format=algebraic"),
            ("--queen al", "--queen al"),
            ("show --queen=al", "show --queen=al"),
            ("8 ver", "8 ver"),
            ("8 al", "8 al"),
        ] {
            // The mark shows that the shell is done, even if it had nothing to add.
            terminal.tmux(&["send-keys", "-l", &format!("nqueens {typed}\t@")]);
            let screen = terminal.showing("@\n").replace(" @", "@");
            assert!(screen.contains(&format!("nqueens {completed}@\n")), "{shell}: {screen}");
            terminal.press("C-u");
            wait_until("the line is cleared", || !terminal.showing("").contains("@\n"));
        }
    }
}

#[test]
#[ignore = "needs tmux"]
fn one_ctrl_d_ends_typed_input() {
    for (command, typed, code) in [
        ("nqueens verify", Some("2 4 1 3"), 0),
        ("nqueens show", Some("2 4 1 3"), 0),
        ("nqueens --puzzle -", Some("2 _ _ _"), 0),
        ("nqueens verify", None, 2),
        ("nqueens merge", None, 2),
    ] {
        let terminal = Terminal::running(&format!("echo ready; {command}"), 80, 24);
        terminal.showing("ready");
        typed.inspect(|line| terminal.type_line(line));
        terminal.press("C-d");
        terminal.ended_with(code);
    }
}
