//! The guards and caps of `upstar serve`. `workbench/tests` drives its page in a browser.

mod server;

use std::io::{self, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use self::server::{Server, line};
use crate::run::{Folder, upstar};

/// It takes years, and little memory.
const ENDLESS: &str = r#"heap("0.007", 1e12)"#;

fn game(position: &str) -> Value {
    json!({ "position": position, "misere": false, "moves": [], "turn": "left" })
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start(&[]);
    let (address, question) = (&server.address, line("1").to_string());
    let (host, origin) = (format!("Host: {address}"), format!("Origin: http://{address}"));
    for own in [&[&*host][..], &[&host, &origin], &["Host: localhost:9"]] {
        assert_eq!(server.send("POST /ask", own, &question).find("result")["value"]["text"], "1");
    }
    let foreign = [
        &[][..],
        &["Host: site.invalid"],
        &["Host: localhost.site.invalid"],
        &["Host: localhost:80@site.invalid"],
        &["Host: site.invalid", "Origin: http://site.invalid"],
        &[&host, "Origin: http://site.invalid"],
        &[&host, "Origin: http://127.0.0.1:9"],
        &[&host, "Origin: null"],
    ];
    for headers in foreign {
        server.send("POST /ask", headers, &question).fails(403, "only its own page");
        server.send("GET /", headers, "").fails(403, "only its own page");
    }
    assert!(server.get("/").headers.contains("content-security-policy: default-src 'none'"));
}

#[test]
fn no_file_is_read_or_written() {
    let server = Server::start(&[]);
    server.folder.write("board.txt", "..");
    server.evaluate("domineering(read('board.txt'))").fails(200, "no file can be read here");
    server.evaluate("solve nim(2) --certificate proof.json").find("failure");
    for path in ["/board.txt", "/page/board.txt", "/page/../board.txt"] {
        assert_eq!(server.get(path).status, 404);
    }
    assert_eq!(server.folder.file_count(), 1);
}

#[test]
fn questions_and_answers_are_capped_in_size() {
    let server = Server::start(&[]);
    server.ask(&" ".repeat((1 << 20) + 1)).fails(413, "at most 1 MiB");
    server.ask(&"{\"line\":").fails(400, "not a question");
    let long = format!("t = '{}'; [{}t]", "a".repeat(100_000), "t,".repeat(170));
    server.evaluate(&long).fails(200, "over 16 MiB");
}

#[test]
fn each_question_has_its_own_time_and_memory() {
    let server = Server::start(&["--timeout", "500ms"]);
    server.evaluate(ENDLESS).fails(200, "time limit");
    let mut cut_short = server.ask(&json!({ "period": { "rules": "0.007", "limit": "1e12" } }));
    assert_eq!(cut_short.find("period")["rules"], "0.007");
    cut_short.fails(200, "time limit");

    let server = Server::start(&["--memory", "40M"]);
    server.evaluate("heap('subtract:1,1000000000', 1e12)").fails(200, "memory limit");
    assert_eq!(server.evaluate("nim(4, 6)").find("result")["value"]["text"], "*2");
}

#[test]
fn five_run_at_once_and_a_dropped_one_makes_room() {
    let server = Server::start(&[]);
    let mut running = Vec::from_iter((0..5).map(|_| server.evaluate(ENDLESS)));
    assert_eq!(running[0].find("progress")["unit"], "heaps");
    server.evaluate("1").fails(503, "5 computations");
    assert_eq!(server.get("/page/catalogue.json").status, 200);
    running.pop();
    // A busy machine may take longer to end a worker than one question waits.
    let admitted = (0..10).map(|_| server.evaluate("1")).find(|reply| reply.status != 503);
    assert_eq!(admitted.unwrap().find("result")["value"]["text"], "1");
}

/// With no server, nothing but the worker itself keeps the time.
#[test]
fn listing_the_moves_of_a_large_board_stops_in_time() {
    let folder = Folder::new();
    let mut command = folder.command(&["serve", "--worker", "--timeout", "300ms"]);
    let mut worker = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(worker.stdin.as_ref().unwrap(), "{}", json!({ "view": game("cram(60, 60)") }))
        .unwrap();
    let answer = io::read_to_string(worker.stdout.take().unwrap()).unwrap();
    assert!(worker.wait().is_ok() && answer.contains("time limit"));
}

#[test]
fn a_worker_ends_when_its_server_has_gone() {
    let folder = Folder::new();
    let mut command = folder.command(&["serve", "--worker", "--timeout", "60s"]);
    let mut worker = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    writeln!(worker.stdin.take().unwrap(), "{}", line(ENDLESS)).unwrap();
    assert_eq!(worker.wait().unwrap().code(), Some(3));
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start(&[]);
    let port = server.address.rsplit(':').next().unwrap();
    upstar(&["serve", "--port", port]).exits(2).complains(&format!("cannot listen on port {port}"));
}

#[test]
fn every_game_can_be_pointed_at() {
    let server = Server::start(&[]);
    let functions = server.get("/page/catalogue.json").find("functions");
    let openings =
        functions.as_array().unwrap().iter().filter_map(|function| function["opening"].as_str());
    let mut boards = 0;
    for opening in openings {
        let view = server.ask(&json!({ "view": game(opening) })).find("view");
        let moves = ["left", "right"].map(|player| view[player]["moves"].as_array().unwrap());
        assert!(moves.iter().any(|moves| !moves.is_empty()), "{opening}");
        assert!(
            moves.into_iter().flatten().all(|choice| choice["gestures"] != json!([])),
            "{opening}"
        );
        if let Some(rows) = view["setup"]["rows"].as_array() {
            let cells: usize = rows.iter().map(|row| row.as_str().unwrap().len()).sum();
            assert_eq!(view["picture"]["targets"].as_array().unwrap().len(), cells, "{opening}");
            assert!(view["pieces"].as_array().unwrap().len() >= 2, "{opening}");
            boards += 1;
        }
    }
    assert!(boards >= 15);
}

#[test]
fn winning_moves_are_found_in_heaps_too_large_to_list() {
    let server = Server::start(&[]);
    let mut answer = server.ask(&json!({ "judge": game("nim(1e30, 5)") }));
    assert_eq!(answer.find("fact")[1]["outcome"][0], "N");
    assert_eq!(answer.find("winning")["moves"][0]["code"], format!("1{}>5", "0".repeat(30)));
}

#[test]
fn the_lines_of_a_worksheet_share_their_tables_but_not_their_variables() {
    let folder = Folder::new();
    let mut command = folder.command(&["serve", "--worker"]);
    let mut worker = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = io::BufRead::lines(io::BufReader::new(worker.stdout.take().unwrap()));
    let mut ask = |source| {
        writeln!(worker.stdin.as_ref().unwrap(), "{}", line(source)).unwrap();
        String::from_iter(
            output.by_ref().map(Result::unwrap).take_while(|report| !report.is_empty()),
        )
    };
    assert!(ask("solve wythoff(9, 9) + *").contains(" positions)"));
    assert!(ask("g = 1").contains("definition"));
    assert!(!ask("solve wythoff(8, 9) + *").contains(" positions)"));
    assert!(ask("g").contains("there is no variable"));
    drop(worker.stdin.take());
    worker.wait().unwrap();
}
