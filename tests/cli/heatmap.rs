use crate::common::*;

fn squares(board: &str) -> (u64, Vec<Vec<u64>>) {
    let heat = parsed(&run(&format!("heatmap {board} -f json")).ok());
    (heat["total"].as_u64().unwrap(), serde_json::from_value(heat["squares"].clone()).unwrap())
}

#[test]
fn it_agrees_with_a_listing_of_random_puzzles() {
    let mut rng = fastrand::Rng::with_seed(22);
    let mut boards: Vec<String> =
        (0..30).map(|_| random_puzzle(rng.usize(4..=12), &mut rng)).collect();
    boards
        .extend(["1", "3", "13", "11 --queen 6,6", "9 --block 1,2 --block 1,8"].map(String::from));
    for (size, given) in [(22, 10), (40, 27)] {
        let squares = run(&format!("{size} --random --seed 1 -f algebraic")).ok();
        let queens = squares.split(' ').take(given).map(|square| format!(" --queen {square}"));
        boards.push(size.to_string() + &queens.collect::<String>());
    }
    for board in boards {
        let size = board.split(' ').next().unwrap().parse().unwrap();
        let (listed, mut expected) =
            (run(&format!("{board} -f list")).stdout, vec![vec![0; size]; size]);
        for solution in listed.lines() {
            valid(solution, size)
                .iter()
                .zip(&mut expected)
                .for_each(|(column, row)| row[column - 1] += 1);
        }
        if listed.is_empty() {
            run(&format!("heatmap {board}")).fails(1, "no solution");
        } else {
            assert_eq!(squares(&board), (listed.lines().count() as u64, expected), "{board}");
        }
    }
}

#[test]
fn each_row_and_column_adds_up_to_the_total() {
    let (total, rows) = squares("15 -j3");
    assert_eq!(total, 2_279_184);
    for line in 0..15 {
        assert_eq!(
            [rows[line].iter().sum::<u64>(), rows.iter().map(|row| row[line]).sum()],
            [total; 2]
        );
    }
    assert_eq!(format!("{}\n", rows[3][5]), run("15 --queen 4,6 -c").ok());
}

#[test]
fn the_formats_have_their_bytes_and_the_picture_marks_what_is_forced() {
    assert_eq!(run("heatmap 4 -f csv").ok(), "0,1,1,0\n1,0,0,1\n1,0,0,1\n0,1,1,0\n");
    assert!(
        run("heatmap -f json")
            .ok()
            .starts_with(r#"{"total":92,"squares":[[4,8,16,18,18,16,8,4],[8,"#)
    );
    assert!(run("heatmap -n 8").ok().starts_with(" 4  8 16 18 18 16  8  4\n 8 16 14"));
    let picture = run("heatmap 4 --queen 1,2 --block 1,1 -f svg").ok();
    let marked = |class| {
        picture.split(class).nth(1).unwrap().split("/>").next().unwrap().matches('M').count()
    };
    assert_eq!([r#"class="forced""#, r#"class="impossible""#].map(marked), [3, 11]);
    for size in [33, 200, 1000] {
        run(&format!("heatmap {size} --queen 1,1")).fails(2, "1000000 solutions at most");
    }
    run("heatmap 31").fails(2, "up to size 30");
    run("heatmap 201 --queen a1 -f svg").fails(2, "up to size 200");
}
