use crate::common::*;

/// OEIS A000170 and A002562, from size 1.
const TOTALS: [u64; 16] =
    [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512];
const CLASSES: [u64; 16] =
    [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752, 285_053, 1_846_955];

fn b_file(counts: &[u64]) -> String {
    (1..).zip(counts).map(|(size, count)| format!("{size} {count}\n")).collect()
}

#[test]
fn every_engine_gives_the_published_counts() {
    for (unique, counts) in [("", TOTALS), ("--unique", CLASSES)] {
        for (engine, last) in
            [("auto", 16), ("parity", 16), ("halves", 16), ("bits", 13), ("grid", 10)]
        {
            let arguments = format!("1..{last} --count {unique} --engine {engine}");
            for path in vector_paths() {
                assert_eq!(run_on(path, &arguments).ok(), b_file(&counts[..last]));
            }
        }
        assert_eq!(run(&format!("1..14 {unique} --reference")).ok(), b_file(&counts[..14]));
        for (engine, threads) in ["halves", "parity"]
            .into_iter()
            .flat_map(|engine| [1, 3, 64].map(|threads| (engine, threads)))
        {
            assert_eq!(
                run(&format!("1..13 -c {unique} --engine {engine} -j{threads}")).ok(),
                b_file(&counts[..13])
            );
        }
    }
}

#[test]
fn a_count_above_32_bits_does_not_wrap() {
    assert_eq!(run("19 --count").ok(), "4968057848\n");
}

#[test]
fn a_limit_stops_a_count_early() {
    for (arguments, count) in [
        ("30 -l 5", 5),
        ("30 -l 20000", 20_000),
        ("30 -l 5 -u", 5),
        ("99 -l 5", 5),
        ("6 -l 5", 4),
        ("3 -l 5", 0),
        ("22 -l 1e7", 10_000_000),
        ("13 -l 1e6", 73_712),
        ("13 -u -l 20000", 9233),
        ("9 --engine halves -l 351", 351),
        ("9 --engine parity -l 351", 351),
        ("17 -l 95815103", 95_815_103),
        ("17 -l 95815105", 95_815_104),
        ("17 -u -l 11977940", 11_977_939),
        ("30 -l 2e6", 2_000_000),
    ] {
        assert_eq!(run(&format!("--count {arguments}")).ok(), format!("{count}\n"), "{arguments}");
    }
}

#[test]
fn stats_name_the_engine_and_the_vector_path() {
    let stats = run_on("portable", "12 -c -j3 --stats").stderr;
    assert!(
        stats.starts_with(
            "engine: parity\nvector path: portable\nthreads: 3\nsolutions: 14200\ntime: "
        ),
        "{stats}"
    );
    let fastest = format!("vector path: {}\n", vector_paths().last().unwrap());
    assert!(run("17 -c --stats").stderr.starts_with(&format!("engine: parity\n{fastest}")));
    for path in vector_paths() {
        for job in ["17 -c", "12 -f list", "20 --queen a1 -l1", "20 --random"] {
            let stats = run_on(path, &format!("{job} --stats")).stderr;
            assert!(stats.contains(&format!("vector path: {path}\n")), "{stats}");
        }
    }
    for path in ["avx2", "avx512", "neon"].iter().filter(|path| !vector_paths().contains(path)) {
        run_on(path, "12 -c").fails(2, "set it to `portable`");
    }
    assert_eq!(run("12 -c --stats --quiet").ok(), "14200\n");
}

#[test]
fn the_least_memory_that_a_refusal_names_is_enough() {
    for job in [
        "18 --count --engine halves",
        "22 --part 1/20000 --engine halves",
        "24 --part 3/677294 --engine halves",
        "18 --count",
        "65 --count --limit 120000",
        "22 --part 2/1000 --engine parity",
        "24 --part 1/8000 --engine parity",
    ] {
        let refusal = run(&format!("{job} --memory 1M"));
        let least: u32 = refusal
            .stderr
            .trim()
            .rsplit(' ')
            .next()
            .unwrap()
            .trim_end_matches('M')
            .parse()
            .unwrap();
        run(&format!("{job} --memory {}M", least - 1)).fails(2, &format!("--memory {least}M"));
        let capped = run(&format!("{job} --memory {least}M -j8 --stats"));
        assert_eq!(
            capped.stdout.split("core_seconds").next(),
            run(job).ok().split("core_seconds").next()
        );
        assert!(capped.stderr.contains("threads: 1\n"), "{capped:?}");
        #[cfg(target_os = "linux")]
        {
            let peak =
                capped.stderr.lines().find_map(|line| line.strip_prefix("peak memory: ")).unwrap();
            assert!(
                peak.trim_end_matches('M').parse::<u32>().unwrap() <= least,
                "{job} took {peak} of {least}M"
            );
        }
    }
    run("65 -c -l 1e8 -j1 --memory 1043M").fails(2, "use at least --memory 33");
    run("4..30 -c --memory 100M").fails(2, "size 30 needs");
    run("22..24 -c -l 10001 --engine halves --memory 60M").fails(2, "size 23 needs");
}

#[test]
fn an_estimate_forecasts_the_count_and_the_cost() {
    assert!(run("12 -u --estimate").ok().contains("count: 1787 (exact"));
    assert!(run("12 --estimate --part 2/7").ok().contains("one part in 7: about "));
    let forecast = run("21 --estimate -q").ok();
    let count: f64 =
        forecast.split("count: about ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!((0.6..1.5).contains(&(count / 314_666_222_712.0)), "{forecast}");
    assert!(
        [
            "core time: about ",
            "time here: about ",
            "memory: at least ",
            "one part in 1000: about ",
            "10 draws: about "
        ]
        .iter()
        .all(|line| forecast.contains(line)),
        "{forecast}"
    );
}

#[test]
fn a_count_can_be_csv_or_json() {
    assert_eq!(run("4..6 --count -f csv").ok(), "size,solutions\n4,2\n5,10\n6,4\n");
    assert_eq!(
        run("4..5 --count -f json").ok(),
        "{\"size\":4,\"solutions\":2}\n{\"size\":5,\"solutions\":10}\n"
    );
    assert_eq!(run("-c --queen b4 -f csv").ok(), "size,solutions\n8,8\n");
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        run_in(&folder, "10 --checkpoint saved -f json").ok(),
        "{\"size\":10,\"solutions\":724}\n"
    );
    run("10 --part 1/2 -f json").fails(2, "one format");
}
