//! Ctrl-C.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;

use crate::run::{Folder, Run};

fn start(folder: &Folder, args: &[&str]) -> Child {
    let mut command = folder.command(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn press_ctrl_c(child: &Child) {
    kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
}

fn finish(mut child: Child) -> Run {
    // Waiting would close standard input, and so end the command by itself.
    let _open = child.stdin.take();
    child.wait_with_output().unwrap().into()
}

/// Starts a command that makes a checkpoint or a file of rows, and waits until it is listening for
/// Ctrl-C. It has begun to listen by the time it makes that, which touches the folder.
fn start_writing(folder: &Folder, args: &[&str]) -> Child {
    let epoch = std::time::SystemTime::UNIX_EPOCH;
    let watched = std::fs::File::open(folder.path("")).unwrap();
    watched.set_modified(epoch).unwrap();
    let mut child = start(folder, args);
    while watched.metadata().unwrap().modified().unwrap() == epoch {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child
}

#[test]
fn sequence_saves_what_is_known() {
    let folder = Folder::new();
    let line = "sequence 0.007 --to 1e8 --json --output b.txt --checkpoint run";
    let child = start_writing(&folder, &Vec::from_iter(line.split(' ')));
    press_ctrl_c(&child);
    let run = finish(child).exits(3);
    let last_heap = folder.read("b.txt").lines().count() - 1;
    run.has(json!({"stopped": "cancelled", "checked_to": last_heap}));
    assert_eq!(folder.file_count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_in_the_middle_of_a_file_leaves_only_the_old_one() {
    let folder = Folder::new();
    folder.write("b.txt", "old");
    let mut child = start(
        &folder,
        &["sequence", "kayles", "--to", "1e15", "--output", "b.txt", "--timeout", "20s"],
    );
    let counts = format!("/proc/{}/io", child.id());
    while std::fs::read_to_string(&counts).unwrap().contains("wchar: 0\n") {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!((folder.file_count(), &*folder.read("b.txt")), (1, "old"));
}

#[test]
fn period_says_how_far_it_came() {
    let folder = Folder::new();
    let args = ["period", "0.007", "--certificate", "proof.json", "--checkpoint", "run"];
    let child = start_writing(&folder, &args);
    press_ctrl_c(&child);
    finish(child).exits(3).prints("interrupted").prints("No certificate");
    assert_eq!(folder.file_count(), 1);
}

#[test]
fn a_run_saves_its_checkpoint() {
    let (folder, args) = (Folder::new(), ["period", "0.007", "--checkpoint", "run"]);
    let child = start_writing(&folder, &args);
    press_ctrl_c(&child);
    let saved = finish(child).exits(3).complains("the same command resumes").stderr;
    let heap = saved.split_once("at heap ").and_then(|halves| halves.1.split_once(';')).unwrap().0;
    folder
        .run(&[&args[..], &["--timeout", "1ms"]].concat())
        .complains(&format!("Resuming from run at heap {heap}."));
}

#[test]
fn a_sweep_keeps_its_rows_and_resumes() {
    for family in ["octal --digits 3 --limit 1000", "clobber --size 2x5"] {
        let line = format!("sweep {family} --output rows.csv");
        let (folder, unbroken, args) =
            (Folder::new(), Folder::new(), Vec::from_iter(line.split(' ')));
        let child = start_writing(&folder, &args);
        while folder.read("rows.csv").lines().count() < 2 {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        press_ctrl_c(&child);
        // A fast machine may have finished first.
        let stopped = finish(child);
        unbroken.run(&args).exits(0);
        let (rows, all) = (folder.read("rows.csv"), unbroken.read("rows.csv"));
        assert!(rows.ends_with('\n') && all.starts_with(&rows));
        if rows != all {
            stopped.exits(3).prints("The same command resumes");
        }
        folder.run(&args).exits(0);
        assert!(folder.read("rows.csv") == all);
    }
}

#[test]
fn eval_stops_waiting_for_input() {
    let folder = Folder::new();
    let mut child = start(&folder, &["eval"]);
    writeln!(child.stdin.as_mut().unwrap(), "nim(4, 6)").unwrap();
    let mut answer = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "*2\n");
    press_ctrl_c(&child);
    finish(child).exits(3).complains("interrupted");
}

#[test]
fn a_file_that_never_ends_does_not_hold_a_command() {
    for command in ["verify", "batch"] {
        let folder = Folder::new();
        let mut child = start(&folder, &[command, "/dev/stdin", "--json", "--memory", "1G"]);
        // More than a pipe holds, so the command is inside its read when this returns.
        child.stdin.as_mut().unwrap().write_all(&vec![b' '; 1 << 21]).unwrap();
        press_ctrl_c(&child);
        finish(child).exits(3).has(json!({"stopped": "cancelled"}));
    }
}

#[test]
fn a_second_ctrl_c_ends_what_the_first_cannot() {
    let folder = Folder::new();
    let mut child = start(&folder, &["eval", &"9".repeat(100_000)]);
    // The answer is more than a pipe holds, so the command stays inside its write.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    // Signals that arrive together count as one.
    while child.try_wait().unwrap().is_none() {
        press_ctrl_c(&child);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    finish(child).exits(3);
}
