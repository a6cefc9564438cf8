//! A server of the test's own, on a free port of the loopback address.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::run::Folder;

pub(super) struct Server {
    process: Child,
    pub(super) folder: Folder,
    /// `127.0.0.1:port`.
    pub(super) address: String,
}

pub(super) struct Answer {
    pub(super) status: u16,
    pub(super) headers: String,
    body: BufReader<TcpStream>,
}

impl Server {
    pub(super) fn start(flags: &[&str]) -> Self {
        let folder = Folder::new();
        let mut command = folder.command(&["serve", "--port", "0", "--json", "--threads", "1"]);
        let mut process = command.args(flags).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let printed: Value = serde_json::from_str(&line).unwrap();
        let port = printed["url"].as_str().unwrap().strip_prefix("http://127.0.0.1:").unwrap();
        Self { process, folder, address: format!("127.0.0.1:{}", port.trim_end_matches('/')) }
    }

    /// HTTP/1.0 has no chunks to undo.
    pub(super) fn send(&self, request: &str, headers: &[&str], body: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let length = body.len();
        let message =
            format!("{request} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\r\n{body}");
        stream.write_all(message.as_bytes()).unwrap();
        let mut body = BufReader::new(stream);
        let lines = body.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let headers = lines.collect::<Vec<_>>().join("\n");
        Answer { status: headers.split(' ').nth(1).unwrap().parse().unwrap(), headers, body }
    }

    pub(super) fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &[&format!("Host: {}", self.address)], "")
    }

    pub(super) fn ask(&self, question: &impl ToString) -> Answer {
        self.send("POST /ask", &[&format!("Host: {}", self.address)], &question.to_string())
    }

    pub(super) fn evaluate(&self, source: &str) -> Answer {
        self.ask(&line(source))
    }
}

pub(super) fn line(source: &str) -> Value {
    json!({ "line": { "source": source, "definitions": [] } })
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Answer {
    /// Reads on to the first line with this key, and gives what it holds.
    #[track_caller]
    pub(super) fn find(&mut self, key: &str) -> Value {
        let mut passed = Vec::new();
        for line in self.body.by_ref().lines() {
            match serde_json::from_str::<Value>(&line.unwrap()).unwrap() {
                mut line if line.get(key).is_some() => return line[key].take(),
                line => passed.push(line),
            }
        }
        panic!("no {key} in {passed:?}");
    }

    #[track_caller]
    pub(super) fn fails(mut self, status: u16, cause: &str) {
        let failure = self.find("failure");
        assert_eq!(self.status, status, "{failure}");
        assert!(failure["message"].as_str().unwrap().contains(cause), "{failure}");
    }
}
