use crate::common::*;

#[test]
fn size_8_takes_the_textbook_number_of_steps() {
    for (arguments, tests, placements) in
        [("--trace -l1", 876, 113), ("--trace --delay 5000", 15_720, 2056)]
    {
        let steps = run(arguments).ok();
        let count = |word| steps.lines().filter(|line| line.starts_with(word)).count();
        assert_eq!((count("place") + count("reject"), count("place")), (tests, placements));
    }
    assert!(run("--trace -l1").ok().ends_with("place 8 4\nsolution 1 5 8 6 3 7 2 4\n"));
}

#[test]
fn the_attacker_is_the_first_met_from_the_left() {
    let steps = run("4 --trace").ok();
    let expected = "place 1 1\nreject 2 1 attacked-by 1 1\nreject 2 2 attacked-by 1 1\nplace 2 3\nreject 3 1 attacked-by 1 1\n\
                    reject 3 2 attacked-by 2 3\nreject 3 3 attacked-by 1 1\nreject 3 4 attacked-by 2 3\nremove 2 3\nplace 2 4\n";
    assert!(steps.starts_with(expected), "{steps}");
    assert!(
        run("4 --trace --zero-based").ok().starts_with("place 0 0\nreject 1 0 attacked-by 0 0\n")
    );
}

#[test]
fn blocked_squares_and_those_that_a_given_queen_attacks_are_blocked() {
    let steps = run("4 --trace --queen 2,4 --block 1,1 -l1").ok();
    assert!(steps.starts_with("reject 1 1 blocked\nplace 1 2\nreject 2 1 blocked\nreject 2 2 blocked\nreject 2 3 blocked\nplace 2 4\n"), "{steps}");
    assert!(steps.ends_with("solution 2 4 1 3\n"));
    assert_eq!(run("3 --trace").code, Some(1));
}
